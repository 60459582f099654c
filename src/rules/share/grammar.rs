//! Three neighbouring numbers, and the words between them, as a part, a whole and a rate.
//!
//! ```text
//! pair  = part ("/" | [noun] ("of" | "out of" | "in") ["the"]) whole [noun]
//! share = pair ("(" | "," | "or") rate                     18 of 72 trees (25%)
//!       | rate [noun] ("(" | ",") pair                     25% of trees (18/72)
//!       | part [noun] "(" rate [")"] "of" whole            18 (25%) of 72
//!       | "of" whole noun "," part [noun] "(" rate ")"     Of the 72 trees, 18 (25%), and so on
//!       | pair "is" rate | part "is" rate "of" whole       18 is 25% of 72
//!       | rate "of" whole [noun] "is" part                 25% of 72 is 18
//! ```

use std::ops::Range;
use std::sync::LazyLock;

use crate::figure::{Form, Unit};
use crate::prose::{Endings, Gap, Kind, Mention, Tag, Tokens, Word};

/// More words than these after a number are a clause of their own.
const LONGEST_NOUN: usize = 8;

#[rustfmt::skip]
const LINKS: &[(Link, &[&str])] = &[
    (Link::OutOf, &["out of"]),
    (Link::CloseOf, &[") of", ") out of", "] of"]),
    (Link::Of, &["of"]),
    (Link::Is, &["is equal to", "is", "equals", "comes to", "would be", "gives", ", which is", ", that is"]),
    (Link::Or, &[", or", "or"]),
    (Link::Open, &["(", "["]),
    (Link::Comma, &[",", ";"]),
    (Link::Slash, &["/"]),
    (Link::In, &["in"]),
];

/// These may stand between a link and its number, and change nothing.
#[rustfmt::skip]
const PADDING: &[&str] = &[
    "the", "all", "a total of", "these", "those", "our", "its", "their", "only", "just", "exactly",
    "n / n =", "n =", "i . e . ,", "i . e .", "or", "~", "≈",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Slash,
    Of,
    OutOf,
    In,
    Open,
    CloseOf,
    Comma,
    Or,
    Is,
}

/// All that stands between two numbers.
#[derive(Debug, Clone)]
pub struct Joint {
    /// The words after the first number.
    pub noun: Range<usize>,
    pub link: Link,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// The rate restates a pair, before or after it.
    Restated,
    /// The whole opens the sentence, and the part follows it.
    WholeFirst,
    /// A sentence that works out the rate.
    GivesRate,
    /// A sentence that works out the part.
    GivesPart,
}

pub struct Share<'a> {
    pub part: &'a Mention,
    pub whole: &'a Mention,
    pub rate: &'a Mention,
    pub order: Order,
    /// What joins the part to the whole, if they are neighbours.
    pub pair: Option<Link>,
    /// The words that a rate or a pair in brackets follows.
    pub noun: Range<usize>,
    /// Its places among the sentence's numbers.
    pub numbers: Range<usize>,
    pub tokens: Range<usize>,
}

/// The shares among a sentence's numbers. No number is in two.
pub fn shares<'a>(tokens: &Tokens, numbers: &'a [Mention]) -> Vec<Share<'a>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at + 3 <= numbers.len() {
        let share = share(tokens, numbers, at);
        // In `Of 90 trees, 18 (25%) of 72 pruned` the nearer whole is meant.
        let yields = |it: &Share| {
            it.order == Order::WholeFirst && self::share(tokens, numbers, at + 1).is_some()
        };
        let share = share.filter(|it| !yields(it));
        at += if share.is_some() { 3 } else { 1 };
        let whole = share
            .as_ref()
            .filter(|it| it.order == Order::WholeFirst)
            .map(|it| it.whole);
        found.extend(share);
        while let Some(next) = whole.and_then(|whole| next_part(tokens, numbers, at, whole)) {
            found.push(next);
            at += 2;
        }
    }
    found
}

/// The `28 (70%)` of `Of the 40 pupils, 12 (30%) walk and 28 (70%) ride`.
fn next_part<'a>(
    tokens: &Tokens,
    numbers: &'a [Mention],
    at: usize,
    whole: &'a Mention,
) -> Option<Share<'a>> {
    let [last, part, rate] = numbers.get(at - 1..at + 2)? else {
        return None;
    };
    let (joint, end) = (joint(tokens, part, rate)?, rate.tokens.end);
    let between = last.tokens.end + 1..part.tokens.start;
    let narrows = |at: usize| {
        !(tokens.is_word(at) || tokens.spells(at, &[","]))
            || tokens.spells(
                at,
                &["of", "among", "whom", "which", "who", "with", "including"],
            )
    };
    let is_listed = tokens.spells(between.end - 1, &[",", "and", "while"])
        && !between.clone().any(narrows)
        && tokens.word(end + 1) != Word::Of;
    (is_listed
        && joint.link == Link::Open
        && matches!(tokens.kind(end), Kind::Close(_))
        && rate.figure.is_rate()
        && !part.figure.is_rate())
    .then(|| Share {
        part,
        whole,
        rate,
        order: Order::WholeFirst,
        pair: None,
        noun: joint.noun,
        numbers: at..at + 2,
        tokens: part.tokens.start..end,
    })
}

/// The numbers of a sentence, with the `3/4` of `3/4 of 80` as one.
pub fn numbers(tokens: &Tokens, sentence: Range<usize>) -> Vec<Mention> {
    let mut numbers = tokens.numbers(sentence);
    numbers.dedup_by(|below, above| {
        let (slash, end) = (above.tokens.end, below.tokens.end);
        let is_fraction = tokens.kind(slash) == Kind::Slash
            && slash + 2 == end
            && tokens.word(end) == Word::Of
            && tokens.kind(end + 1).is_number()
            && [&above.figure, &below.figure]
                .iter()
                .all(|it| it.range == it.digits);
        let value = || above.figure.value.checked_div(&below.figure.value);
        let Some(value) = is_fraction.then(value).flatten() else {
            return false;
        };
        (above.figure.value, above.figure.style.form) = (value, Form::Fraction { mixed: false });
        (above.figure.range.end, above.tokens.end) = (below.figure.range.end, end);
        true
    });
    numbers
}

fn share<'a>(tokens: &Tokens, numbers: &'a [Mention], at: usize) -> Option<Share<'a>> {
    use Link::*;
    let [a, b, c] = numbers.get(at..at + 3)? else {
        return None;
    };
    let rates = [a, b, c].map(is_rate);
    (rates.iter().filter(|it| **it).count() == 1).then_some(())?;
    let (first, second) = (joint(tokens, a, b)?, joint(tokens, b, c)?);
    let (start, end) = (a.tokens.start, c.tokens.end);
    let closes = |at: usize| matches!(tokens.kind(at), Kind::Close(_));
    let pauses = |at: usize| closes(at) || tokens.spells(at, &[",", ";"]);
    let noun_end = end
        + (end..end + 3)
            .take_while(|at| is_plain(tokens, *at))
            .count();
    let (part, whole, rate, order) = match (rates, first.link, second.link) {
        ([_, _, true], _, link) if is_pair(tokens, a, &first, b) => {
            let order = match link {
                Open if pauses(end) => Order::Restated,
                Comma if pauses(end) && is_in_brackets(tokens, start) => Order::Restated,
                Or if !tokens.is_word(end) || second.noun.is_empty() => Order::Restated,
                Is if !tokens.is_word(end) => Order::GivesRate,
                _ => return None,
            };
            (a, b, c, order)
        }
        ([true, ..], Open | Comma, _) if is_pair(tokens, b, &second, c) && pauses(noun_end) => {
            (first.link == Open || (first.noun.is_empty() && is_in_brackets(tokens, start)))
                .then_some((b, c, a, Order::Restated))?
        }
        ([_, true, _], Open, CloseOf) if second.noun.is_empty() => (a, c, b, Order::Restated),
        ([_, true, _], Open, Of) if second.noun.is_empty() && closes(noun_end) => {
            (a, c, b, Order::Restated)
        }
        ([_, true, _], Is, Of) if second.noun.is_empty() => (a, c, b, Order::GivesRate),
        ([true, ..], Of, Is) if first.noun.is_empty() => (c, b, a, Order::GivesPart),
        ([_, _, true], Comma, Open) if opens_with_of(tokens, start) && pauses(end) => {
            (b, a, c, Order::WholeFirst)
        }
        _ => return None,
    };
    let (pair, noun) = match rates {
        [_, _, true] => (
            (order != Order::WholeFirst).then_some(first.link),
            second.noun,
        ),
        [true, ..] => (
            (order != Order::GivesPart).then_some(second.link),
            first.noun,
        ),
        _ => (None, first.noun),
    };
    let is_percent = rate.figure.is_rate();
    let is_amount = |it: &Mention| !it.figure.is_rate() && !is_signed(tokens, it);
    ((is_percent || order == Order::GivesPart)
        && is_amount(part)
        && is_amount(whole)
        && !is_signed(tokens, rate))
    .then_some(Share {
        part,
        whole,
        rate,
        order,
        pair,
        noun,
        numbers: at..at + 3,
        tokens: start..end,
    })
}

/// A percentage, or a fraction in words.
pub fn is_rate(number: &Mention) -> bool {
    let style = &number.figure.style;
    matches!(style.unit, Unit::Percent | Unit::PerMille)
        || (style.form == Form::Fraction { mixed: false } && style.exponent == 0)
}

fn is_signed(tokens: &Tokens, number: &Mention) -> bool {
    let start = number.tokens.start;
    let is_sign = matches!(tokens.before(start).kind, Kind::Plus | Kind::Minus);
    number.figure.signed || (is_sign && tokens.is_tight(start))
}

/// A word that may be a noun, or describe one.
pub fn is_plain(tokens: &Tokens, at: usize) -> bool {
    tokens.is_word(at) && !tokens.word(at).ends_phrase() && !tokens.has(at, Tag::Clause)
}

pub fn joint(tokens: &Tokens, left: &Mention, right: &Mention) -> Option<Joint> {
    static ENDINGS: LazyLock<Endings> =
        LazyLock::new(|| Endings::of(LINKS.iter().flat_map(|it| it.1).chain(PADDING)));
    let (start, end) = (left.tokens.end, right.tokens.start);
    let last = end.checked_sub(1)?;
    (tokens.has(last, Tag::Hedge) || ENDINGS.include(tokens.spelling(last))).then_some(())?;
    let is_one_line = (start..end).all(|at| tokens.get(at).gap < Gap::Break || tokens.get(at).tex);
    is_one_line.then_some(())?;
    let reaches = |mut at: usize| {
        while at < end {
            let hedge = tokens.has(at, Tag::Hedge).then_some(at + 1);
            at = hedge.or_else(|| PADDING.iter().find_map(|it| tokens.phrase(at, it)))?;
        }
        (at == end).then_some(())
    };
    for at in (start..end).take(LONGEST_NOUN + 1) {
        let fits = |phrase: &&str| tokens.phrase(at, phrase).and_then(reaches).is_some();
        if let Some((link, _)) = LINKS.iter().find(|(_, phrases)| phrases.iter().any(fits)) {
            let noun = start..at;
            return Some(Joint { noun, link: *link });
        }
        tokens.is_word(at).then_some(())?;
    }
    None
}

fn is_pair(tokens: &Tokens, part: &Mention, joint: &Joint, whole: &Mention) -> bool {
    let is_short = joint.noun.len() <= 2 && joint.noun.clone().all(|at| is_plain(tokens, at));
    match joint.link {
        Link::Slash => joint.noun.is_empty(),
        Link::OutOf => is_short,
        // `5 boxes of 12` are no share of 12.
        Link::Of => {
            joint.noun.is_empty() || (is_short && tokens.word(joint.noun.end + 1) == Word::Article)
        }
        // `1 in 8`, but not `5 in 30 days` or `1 in 2020`.
        Link::In => {
            let size = whole.figure.value.to_i64();
            let is_ratio = matches!(size, Some(2..=10 | 100 | 1000))
                || (part.figure.value == 1.into() && matches!(size, Some(..1000)));
            joint.noun.is_empty() && is_ratio && whole.figure.unit.is_none()
        }
        _ => false,
    }
}

fn is_in_brackets(tokens: &Tokens, start: usize) -> bool {
    let before = tokens.sentence_around(&(start..start + 1)).start..start;
    let mut brackets = before.rev().map(|at| tokens.kind(at));
    matches!(
        brackets.find(|it| matches!(it, Kind::Open(_) | Kind::Close(_))),
        Some(Kind::Open(_))
    )
}

/// Whether a clause opens with `Of the`, `Out of` or `Among` before this token.
fn opens_with_of(tokens: &Tokens, start: usize) -> bool {
    let mut at = start.wrapping_sub(1);
    at = at.wrapping_sub(usize::from(tokens.spells(at, PADDING)));
    let first = at.wrapping_sub(usize::from(tokens.spells(at.wrapping_sub(1), &["out"])));
    tokens.spells(at, &["of", "among"]) && tokens.before(first).kind == Kind::Stop
}
