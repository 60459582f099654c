//! Numbers in English words: `twelve`, `twenty-five percent`, `two thirds`.

use super::spelling::{SMALL_NUMBERS, TENS, below_hundred};
use super::text::{first_word, is_one_of, last_word};
use super::{Figure, Form, Locale, Reader, Style};
use crate::core::Number;

const MULTIPLIERS: [&str; 2] = ["hundred", "dozen"];

const LARGE: [(&str, i64); 3] = [
    ("billion", 1_000_000_000),
    ("million", 1_000_000),
    ("thousand", 1_000),
];

#[rustfmt::skip]
const PARTS: [(&str, i64); 11] = [
    ("half", 2), ("third", 3), ("quarter", 4), ("fourth", 4), ("fifth", 5), ("sixth", 6),
    ("seventh", 7), ("eighth", 8), ("ninth", 9), ("tenth", 10), ("hundredth", 100),
];

/// The next word after a space or a hyphen, and the text after it.
fn next_word(text: &str) -> (&str, &str) {
    first_word(text.strip_prefix('-').unwrap_or(text))
}

fn tens_and_units(text: &str) -> Option<(i64, &str)> {
    let (word, rest) = next_word(text);
    let value = below_hundred(word)?;
    let (second, beyond) = next_word(rest);
    match below_hundred(second) {
        Some(units @ 1..=9) if value >= 20 => Some((value + units, beyond)),
        _ => Some((value, rest)),
    }
}

fn without_and(text: &str) -> &str {
    match next_word(text) {
        ("and", rest) => rest,
        _ => text,
    }
}

/// `a` counts as one only before a word that it can multiply.
fn below_thousand(text: &str) -> Option<(i64, &str)> {
    let (word, rest) = next_word(text);
    let multiplies = |word: &str| {
        is_one_of(word, &MULTIPLIERS) || LARGE.iter().chain(&PARTS).any(|(name, _)| *name == word)
    };
    let (value, rest) = match is_one_of(word, &["a", "an"]) && multiplies(next_word(rest).0) {
        true => (1, rest),
        false => tens_and_units(text)?,
    };
    Some(match next_word(rest) {
        ("dozen", rest) => (value * 12, rest),
        ("hundred", rest) => match tens_and_units(without_and(rest)) {
            Some((more, rest)) => (value * 100 + more, rest),
            None => (value * 100, rest),
        },
        _ => (value, rest),
    })
}

/// A last scale word with nothing after it is left to be read as the figure's scale.
fn whole(text: &str) -> Option<(i64, &str)> {
    let (mut group, mut rest) = below_thousand(text)?;
    let mut total = 0;
    for (name, size) in LARGE {
        let (word, beyond) = next_word(rest);
        if word != name {
            continue;
        }
        match below_thousand(without_and(beyond)) {
            Some(next) => (total, (group, rest)) = (total + group * size, next),
            None if total > 0 => return Some((total + group * size, beyond)),
            None => break,
        }
    }
    Some((total + group, rest))
}

/// A number in words starts with one of these, or with `a` and one of these.
pub fn number_names() -> impl Iterator<Item = &'static str> {
    let sizes = LARGE.iter().chain(&PARTS).map(|(name, _)| *name);
    (SMALL_NUMBERS.into_iter().chain(TENS).chain(MULTIPLIERS)).chain(sizes)
}

/// The number in words that starts at `at`.
pub fn read_words(text: &str, at: usize) -> Option<Figure> {
    let start = &text[at..];
    let ratio = |above: i64, below: i64| Number::from(above).checked_div(&below.into());
    let mut form = Form::Fraction { mixed: false };
    let (value, rest) = match first_word(start) {
        (word, rest) if word.eq_ignore_ascii_case("half") => {
            let is_scale = |text: &&str| LARGE.iter().any(|it| it.0 == first_word(text).0);
            (
                ratio(1, 2)?,
                rest.strip_prefix(" a").filter(is_scale).unwrap_or(rest),
            )
        }
        _ => {
            let (count, rest) = whole(start)?;
            let (word, beyond) = next_word(rest);
            let singular = if count == 1 {
                Some(word)
            } else {
                word.strip_suffix('s')
            };
            // `four quarters` are periods or coins; `three quarters` is a share.
            let part = PARTS
                .iter()
                .find(|(name, size)| Some(*name) == singular && count < *size);
            if let Some((_, size)) = part {
                (ratio(count, *size)?, beyond)
            } else if let Some(beyond) = rest.strip_prefix(" and a half") {
                (ratio(count * 2 + 1, 2)?, beyond)
            } else {
                form = Form::Words {
                    capital: start.starts_with(char::is_uppercase),
                };
                (count.into(), rest)
            }
        }
    };
    let digits = at..text.len() - rest.len();
    let mut figure = Figure {
        range: digits.clone(),
        digits,
        value,
        precision: 0,
        style: Style {
            form,
            ..Style::plain(Locale::ENGLISH)
        }
        .into(),
        unit: None,
        parts: None,
        signed: false,
        hedged: false,
        cut_off: false,
    };
    if let (word, before) = last_word(&text[..at])
        && is_one_of(word, &["minus", "negative"])
    {
        (figure.range.start, figure.signed) = (before.len(), true);
        figure.value = -figure.value;
    }
    let reader = Reader::prose(Locale::ENGLISH);
    reader.take_suffix(text, &mut figure);
    figure.unit = reader.unit_after(&figure, &text[figure.range.end..]);
    figure.hedged = reader.is_hedge(&text[..figure.range.start]);
    Some(figure)
}
