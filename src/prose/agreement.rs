//! The English words that follow a figure's value: `a` or `an`, and a plural.

use std::ops::Range;

use super::lexicon::{Tag, Word};
use super::token::{Gap, Kind, Tokens};
use crate::figure::text::{is_digit, is_minus};
use crate::figure::{Figure, units};

/// A stretch of a passage, and what it should read.
pub type Change = (Range<usize>, String);

#[rustfmt::skip]
const IRREGULAR: &[(&str, &str)] = &[
    ("person", "people"), ("child", "children"), ("man", "men"), ("woman", "women"),
    ("foot", "feet"), ("tooth", "teeth"), ("mouse", "mice"), ("die", "dice"), ("half", "halves"),
    ("loaf", "loaves"), ("leaf", "leaves"), ("life", "lives"), ("knife", "knives"),
    ("shelf", "shelves"), ("penny", "pence"), ("bus", "buses"), ("bonus", "bonuses"),
    ("movie", "movies"), ("cookie", "cookies"), ("calorie", "calories"), ("pie", "pies"),
    ("tie", "ties"), ("tomato", "tomatoes"), ("potato", "potatoes"), ("quiz", "quizzes"),
    ("sheep", "sheep"), ("fish", "fish"), ("series", "series"), ("species", "species"),
    ("hertz", "hertz"), ("yen", "yen"), ("yuan", "yuan"), ("cache", "caches"),
];

const VERBS: &[(&str, &str)] = &[("is", "are"), ("was", "were"), ("has", "have")];

/// How many words may name what a figure counts: `3 ripe red apples`.
const LONGEST_NAME: usize = 3;

/// The change to an article before `range`, once that reads `new`.
pub fn article(tokens: &Tokens, range: &Range<usize>, new: &str) -> Option<Change> {
    let first = tokens.within(range).start;
    let is_sign =
        |at| matches!(tokens.kind(at), Kind::Minus | Kind::Plus) && tokens.is_tight(at + 1);
    let at = first.checked_sub(1 + usize::from(is_sign(first.wrapping_sub(1))))?;
    let old = tokens.spelling(at);
    // A capital within a sentence is a name: `plan A 8%`.
    let opens = !tokens.is_word(at.wrapping_sub(1));
    if !(matches!(old, "a" | "an") || (matches!(old, "A" | "An") && opens)) || tokens.get(at).tex {
        return None;
    }
    let wants_n = at + 1 == first && opens_with_vowel(new);
    (wants_n != (old.len() == 2)).then(|| {
        (
            tokens.get(at).range.clone(),
            [&old[..1], if wants_n { "n" } else { "" }].concat(),
        )
    })
}

fn opens_with_vowel(text: &str) -> bool {
    let lower = text.to_lowercase();
    let Some(at) = text
        .find(is_digit)
        .filter(|_| !text.starts_with(char::is_alphabetic))
    else {
        let is_consonant = ["one", "eu", "uni", "us", "ut"]
            .iter()
            .any(|it| lower.starts_with(it));
        return (lower.starts_with(['a', 'e', 'i', 'o', 'u']) && !is_consonant)
            || lower.starts_with("hour");
    };
    let digits = &text[at..];
    let whole = digits.len() - digits.trim_start_matches(is_digit).len();
    let is_spoken_first = !text[..at].contains(|c| is_minus(c) || c == '+' || c == '.');
    is_spoken_first
        && (digits.starts_with('8') || (whole % 3 == 2 && matches!(&digits[..2], "11" | "18")))
}

/// The tokens that may name what a figure counts or measures.
pub fn counted_words(tokens: &Tokens, figure: &Figure) -> Range<usize> {
    let start = tokens.within(&figure.range).end;
    let names = |at: &usize| {
        let (token, word) = (tokens.get(*at), tokens.word(*at));
        let is_noun = matches!(
            word,
            Word::Other | Word::Period | Word::Noun | Word::Outcome | Word::Change
        ) || tokens.spells(*at, &["more", "full"]);
        is_noun && tokens.is_word(*at) && token.gap < Gap::Break && !tokens.has(*at, Tag::Clause)
    };
    start..start + (start..start + LONGEST_NAME).take_while(names).count()
}

/// The changes to a noun and its verb where a figure becomes 1, or ceases to be. Nothing if the
/// noun cannot be told. `is_own` knows the words that name the figure's value.
pub fn plurals(
    tokens: &Tokens,
    figure: &Figure,
    new: &str,
    is_own: impl Fn(&str) -> bool,
) -> Option<Vec<Change>> {
    let is_one = |digits: &str| {
        ["1", "one"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(digits))
    };
    let (own, words) = (tokens.within(&figure.range), counted_words(tokens, figure));
    let to_one = is_one(new);
    let is_symbol = |word: &str| {
        word.len() <= 3
            && !units::measures(word).is_empty()
            && !matches!(word, "day" | "cup" | "ton" | "bit")
    };
    // In `a 1 year loan` and `1-year loan` the noun is an adjective.
    let is_adjective =
        tokens.spells(own.start.wrapping_sub(1), &["a", "an"]) || tokens.is_tight(own.end);
    let is_count =
        figure.range == figure.digits && !is_adjective && !is_symbol(tokens.spelling(own.end));
    if is_one(&tokens.text[figure.digits.clone()]) == to_one || words.is_empty() || !is_count {
        return Some(Vec::new());
    }
    let irregular = |at| {
        IRREGULAR
            .iter()
            .find(|(one, many)| tokens.spells(at, &[if to_one { many } else { one }]))
    };
    let is_known =
        |at: &usize| units::is_known(tokens.spelling(*at)) || is_own(tokens.spelling(*at));
    let noun = match to_one {
        true => words
            .clone()
            .find(|at| tokens.is_plural(*at) || irregular(*at).is_some()),
        false => {
            let is_noun = |at: &usize| {
                !tokens.is_plural(*at)
                    && !["ed", "ly"]
                        .iter()
                        .any(|it| tokens.spelling(*at).ends_with(it))
            };
            let alone = Some(words.start).filter(|_| words.len() == 1);
            Some(words.clone().find(is_known).or(alone).filter(is_noun)?)
        }
    };
    let Some(noun) = noun else {
        return Some(Vec::new());
    };
    // After a sentence's first noun comes its verb, which may have to change too.
    let opens = !tokens.is_word(own.start.wrapping_sub(1));
    let verb = match tokens.spells(own.start.wrapping_sub(2), &["there"]) {
        true => Some(own.start - 1),
        false => Some(noun + 1).filter(|_| opens),
    };
    let change = |at: usize, (one, many): &(&str, &str)| {
        (
            tokens.get(at).range.clone(),
            if to_one { one } else { many }.to_string(),
        )
    };
    let verb = verb.and_then(|at| {
        Some(change(
            at,
            VERBS
                .iter()
                .find(|(one, many)| tokens.spelling(at) == if to_one { *many } else { *one })?,
        ))
    });
    let word = tokens.spelling(noun);
    let noun = match irregular(noun) {
        Some(forms) if word.starts_with(char::is_lowercase) => change(noun, forms),
        Some(_) => return None,
        None if opens && words.end > noun + 1 => return None,
        None => (
            tokens.get(noun).range.clone(),
            if to_one { singular(word) } else { plural(word) },
        ),
    };
    Some([noun].into_iter().chain(verb).collect())
}

fn plural(word: &str) -> String {
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|it| word.ends_with(it)) => format!("{word}es"),
        _ => format!("{word}s"),
    }
}

fn singular(word: &str) -> String {
    match word.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None if ["sses", "xes", "ches", "shes"]
            .iter()
            .any(|it| word.ends_with(it)) =>
        {
            word[..word.len() - 2].into()
        }
        None => word[..word.len() - 1].into(),
    }
}
