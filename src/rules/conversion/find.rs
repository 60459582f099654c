//! Finding a quantity that is given twice.
//!
//! ```text
//! claim    = amount [adjective] "(" amount ((";" | "," | "or") amount)* ")"
//!          | amount ("=" | "≈" | "is" | "equals") amount
//!          | "a" unit ("has" | "is") amount  |  "there are" amount "in a" unit
//! amount   = [quantity ("–" | "to" | "by")] quantity
//! quantity = figure unit (figure unit)*
//! ```

use std::ops::Range;
use std::sync::Arc;

use crate::core::units::meanings;
use crate::document::HARD_BREAK;
use crate::figure::text::{BARRIER, first_word, is_digit, is_one_of, is_space, last_word};
use crate::figure::{Figure, Reader, read_words, units};
use crate::prose::Text;

pub const JOINTS: [&str; 10] = ["–", "-", "--", "to", "and", "or", "by", "×", "x", "±"];
const ADJECTIVES: [&str; 7] = ["long", "wide", "high", "tall", "deep", "thick", "away"];
const ARTICLES: [&str; 5] = ["a", "an", "one", "each", "every"];
/// Words after which a new clause starts.
const OPENERS: [&str; 8] = [
    "since", "because", "as", "that", "so", "and", "but", "remember",
];
/// How far back the first amount's number may start, where it is in words.
const LOOK_BACK: usize = 60;

/// One quantity, or the two ends of a range.
#[derive(Clone)]
pub struct Amount {
    pub figures: Vec<Figure>,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Brackets,
    /// The first amount is exact.
    Equals,
}

pub fn amounts(text: &Text) -> Vec<Amount> {
    let (mut all, prose) = (Vec::<Amount>::new(), text.as_str());
    for figure in text.figures() {
        if all
            .last()
            .is_some_and(|it| figure.digits.start < it.range.end)
        {
            continue;
        }
        let reader = Reader::of(
            text.locale,
            text.passage.math_at(figure.digits.start).is_some(),
        );
        let figure = reader
            .mixed(prose, figure)
            .unwrap_or_else(|| figure.clone());
        let range = figure.range.start..figure.end();
        match all.last_mut() {
            Some(last)
                if prose
                    .get(last.range.end..range.start)
                    .is_some_and(|it| JOINTS.contains(&it.trim())) =>
            {
                let bare = last
                    .figures
                    .iter_mut()
                    .rev()
                    .take_while(|it| it.unit.is_none());
                let unit = figure
                    .unit
                    .as_deref()
                    .map(|it| Arc::new(it.clone().unwritten()));
                bare.for_each(|it| it.unit.clone_from(&unit));
                last.range.end = range.end;
                last.figures.push(figure);
            }
            _ => all.push(Amount {
                figures: vec![figure],
                range,
            }),
        }
    }
    all
}

/// The text without a hedge at its end.
fn without_hedge<'t>(text: &Text, before: &'t str) -> &'t str {
    let before = before.trim_end_matches(|c| is_space(c) || c == BARRIER);
    let is_hedged = Reader::prose(text.locale).is_hedge(before) && !before.ends_with('≈');
    let rest = if is_hedged {
        last_word(before.trim_end_matches(['.', '~'])).1
    } else {
        before
    };
    let rest = if before.ends_with('~') {
        before.trim_end_matches('~')
    } else {
        rest
    };
    let gaps = ["\\,", "\\;", "\\"];
    (gaps.iter()).fold(rest.trim_end(), |rest, gap| {
        rest.strip_suffix(gap).unwrap_or(rest).trim_end()
    })
}

fn opens_clause(before: &str) -> bool {
    let before = before.trim_end_matches(|c| is_space(c) || c == BARRIER);
    let (word, rest) = last_word(before.trim_end_matches(','));
    let is_opener = is_one_of(word, &OPENERS)
        && !rest.trim_end().ends_with(is_digit)
        && !units::is_known(last_word(rest).0);
    is_opener || before.is_empty() || before.ends_with(['.', '!', '?', ';', '(', '=', HARD_BREAK])
}

fn ends_clause(after: &str) -> bool {
    let after = after.trim_start_matches(|c| is_space(c) || c == BARRIER || c == '}');
    let rest = after.trim_start_matches([',', '.']).trim_start();
    let rest = rest.strip_prefix("and ").unwrap_or(rest);
    let ends = after.is_empty()
        || after.starts_with(['.', ',', ';', ')', '!', '=', HARD_BREAK])
        || is_one_of(first_word(after).0, &["and", "so", "long"]);
    // `1 hour, 30 minutes of it` goes on.
    ends && (after.starts_with('.') || !rest.starts_with(is_digit))
}

/// The amount that the one at `at` gives again.
pub fn partner(text: &Text, amounts: &[Amount], at: usize) -> Option<(Amount, Link)> {
    let (prose, own) = (text.as_str(), &amounts[at]);
    let (before, after) = (
        without_hedge(text, &prose[..own.range.start]),
        &prose[own.range.end..],
    );
    let earlier = |at: usize, end: usize| {
        amounts[..at]
            .last()
            .filter(|it| {
                prose
                    .get(it.range.end..end)
                    .is_some_and(|it| it.chars().all(|c| is_space(c) || c == BARRIER))
            })
            .cloned()
    };
    if let Some((opening, open)) = bracket_before(text, amounts, at) {
        let (word, rest) = last_word(&prose[..open]);
        let end = if is_one_of(word, &ADJECTIVES) {
            rest.trim_end_matches('-').len()
        } else {
            open
        };
        let first = earlier(opening, end).or_else(|| in_words(text, end))?;
        return Some((first, Link::Brackets));
    }
    (ends_clause(after) || after.starts_with(" in ")).then_some(())?;
    let (verb, subject) = last_word(before);
    if let Some(rest) = after
        .strip_prefix(" in ")
        .filter(|_| verb == "are" && last_word(subject).0.eq_ignore_ascii_case("there"))
    {
        let (article, rest) = first_word(rest);
        let (name, beyond) = first_word(rest);
        let start = own.range.end + " in ".len();
        let is_whole = is_one_of(article, &ARTICLES)
            && ends_clause(beyond)
            && opens_clause(last_word(subject).1);
        return one_of(name, start..prose.len() - beyond.len())
            .filter(|_| is_whole)
            .map(|it| (it, Link::Equals));
    }
    let signed = ["=", "≈", "\\approx"]
        .iter()
        .find_map(|it| before.strip_suffix(it));
    let subject = signed.or(is_one_of(
        verb,
        &["is", "has", "have", "equals", "equal", "contains"],
    )
    .then_some(subject))?;
    let end = subject.trim_end_matches(['&', ' ']).len();
    let first = earlier(at, end).or_else(|| {
        let (name, rest) = last_word(subject);
        let (article, rest) = last_word(rest);
        one_of(name, rest.len()..end).filter(|_| is_one_of(article, &ARTICLES))
    })?;
    (ends_clause(after) && opens_clause(&prose[..first.range.start]))
        .then_some((first, Link::Equals))
}

/// If brackets hold nothing but amounts, among them this one: the first of those, and the bracket.
fn bracket_before(text: &Text, amounts: &[Amount], at: usize) -> Option<(usize, usize)> {
    let prose = text.as_str();
    let lead = |at: usize| {
        let before = without_hedge(text, &prose[..amounts[at].range.start]);
        ["or", "i.e.", "=", "≈"].iter().fold(before, |rest, it| {
            rest.strip_suffix(it).unwrap_or(rest).trim_end()
        })
    };
    let follows = |at: &usize| {
        lead(*at).trim_end_matches([';', ',', '/']).trim_end().len() == amounts[at - 1].range.end
    };
    let first = at - (1..=at).rev().take(2).take_while(follows).count();
    let last = at + (at + 1..amounts.len()).take(2).take_while(follows).count();
    let open = lead(first).strip_suffix('(')?.len();
    prose[amounts[last].range.end..]
        .trim_start_matches([BARRIER, '.'])
        .starts_with(')')
        .then_some((first, open))
}

/// The amount in words that ends here: `two hours`.
fn in_words(text: &Text, end: usize) -> Option<Amount> {
    let prose = &text.as_str()[..end];
    let near = text.tokens().within(&(end.saturating_sub(LOOK_BACK)..end));
    let start = text.tokens().get(near.start).range.start.min(end);
    let figure = text.number_words(&(start..end)).pop()?;
    let range = figure.range.start..figure.end();
    (figure.unit.is_some() && prose.get(range.end..)?.trim().is_empty()).then(|| Amount {
        figures: vec![figure],
        range,
    })
}

/// One of the unit that has this name.
fn one_of(name: &str, range: Range<usize>) -> Option<Amount> {
    meanings(name).filter(|it| !it.is_symbol && !it.is_weak)?;
    Some(Amount {
        figures: vec![read_words(&format!("one {name}"), 0)?],
        range,
    })
}
