//! Years, days, dates and times. Each test gives the length of what it finds.

use super::place::{Place, after_plural};
use super::text::*;
use super::units;
use super::vocabulary::{CLOCK_WORDS, ORDINAL_ENDINGS};
use crate::core::units::Spelled;

const LIKELY_YEARS: std::ops::RangeInclusive<u32> = 1800..=2100;

impl Place<'_> {
    /// English `may` and `march` are months only with a capital.
    fn is_month(&self, word: &str) -> bool {
        (word.starts_with(char::is_uppercase) || !self.locale.is_english())
            && self.knows(word, |words| words.months)
    }

    fn ends_with_month(&self, before: &str) -> bool {
        let before = before.trim_end_matches(is_space);
        let (word, rest) = last_word(before.trim_end_matches('-'));
        match before.strip_suffix('.').map(last_word) {
            Some((short, _)) => {
                short.len() <= 4
                    && !matches!(short, "May" | "June" | "July")
                    && self.is_month(short)
            }
            None if is_one_of(word, &["de", "of"]) => self.is_month(last_word(rest).0),
            None => self.is_month(word),
        }
    }

    pub fn year(&self) -> Option<usize> {
        let year = as_year(self.whole).filter(|_| !is_measured(self.after))?;
        if let Some(length) = year_span(self) {
            return Some(length);
        }
        let (word, rest) = last_word(self.before);
        if self.knows(word, |words| words.before_year) {
            let is_quantity = is_odds(word, rest, year) || counts(year, self.after);
            return (!is_quantity).then_some(4);
        }
        // `March 2020`, `March 23, 2020` and `March 23rd, 2020`.
        let undated = self.before.trim_end_matches(|c| is_space(c) || c == ',');
        let (ending, unordered) = last_word(undated);
        let day = if is_one_of(ending, ORDINAL_ENDINGS) {
            unordered
        } else {
            undated
        };
        let month = day.trim_end_matches(|c: char| c.is_ascii_digit() || c == '–');
        let has_day = (1..=7).contains(&(day.len() - month.len()));
        (self.ends_with_month(self.before)
            || (has_day && self.ends_with_month(month))
            || self.ends_with_day_and_month(undated))
        .then_some(4)
    }

    /// `3 March` and `3rd of March`. Without the day, `in March, 2000 came` may be a count.
    fn ends_with_day_and_month(&self, before: &str) -> bool {
        let (month, mut rest) = last_word(before);
        for skipped in [&["of"], ORDINAL_ENDINGS] {
            let (word, earlier) = last_word(rest);
            rest = if is_one_of(word, skipped) {
                earlier
            } else {
                rest
            };
        }
        self.is_month(month) && rest.trim_end().ends_with(is_digit)
    }

    pub fn day(&self) -> Option<usize> {
        let is_day = |digits: &str| {
            digits.len() <= 2 && digits.parse().is_ok_and(|d: u8| (1..=31).contains(&d))
        };
        if !is_day(self.whole) {
            return None;
        }
        let second = self.after.strip_prefix(is_minus).unwrap_or_default();
        let (last_day, beyond) = second.split_at(run(second, |c| c.is_ascii_digit()));
        let after = if is_day(last_day) { beyond } else { self.after };
        let point = if self.locale.is_english() { '-' } else { '.' };
        let (word, rest) = first_word(after.strip_prefix([point, '-']).unwrap_or(after));
        let word = if word == "de" {
            first_word(rest).0
        } else {
            word
        };
        (self.ends_with_month(self.before) || self.is_month(word))
            .then(|| self.rest.len() - after.len())
    }
}

pub(super) fn numeric_date(place: &Place) -> Option<usize> {
    let mark = place.after.chars().next();
    let mark = mark.filter(|c| matches!(c, '/' | '.') || (is_minus(*c) && *c != '−'))?;
    let field = |text: &'_ str| {
        let rest = text.strip_prefix(mark)?;
        let length = run(rest, |c| c.is_ascii_digit());
        Some((rest[..length].parse::<u32>().ok()?, length))
    };
    let first: u32 = place.whole.parse().ok()?;
    let (second, second_length) = field(place.after)?;
    let two_parts = place.whole.len() + mark.len_utf8() + second_length;
    let Some((third, third_length)) = field(&place.rest[two_parts..]) else {
        let is_month = "-‐‑".contains(mark) && second_length == 2 && (1..=12).contains(&second);
        return (is_month && as_year(place.whole).is_some_and(|year| year > 1600))
            .then_some(two_parts);
    };
    let fits = |month: u32, day: u32| (1..=12).contains(&month) && (1..=31).contains(&day);
    let year_first = place.whole.len() == 4 && fits(second, third);
    let short_year =
        third_length == 2 && (mark == '/' || (mark == '.' && place.locale.decimal == ','));
    let year_last =
        (third_length == 4 || short_year) && (fits(first, second) || fits(second, first));
    let length = two_parts + mark.len_utf8() + third_length;
    (year_first || year_last).then(|| length + stamp_length(&place.rest[length..]))
}

/// The `T09:30:00.5+01:00` that ends an ISO date.
fn stamp_length(text: &str) -> usize {
    match text.strip_prefix('T') {
        Some(clock) if clock.get(2..3) == Some(":") => {
            1 + run(clock, |c| c.is_ascii_digit() || ":.+-".contains(c))
        }
        _ => 0,
    }
}

pub(super) fn time(place: &Place) -> Option<usize> {
    let hour: u32 = place
        .whole
        .parse()
        .ok()
        .filter(|hour| *hour <= 24 && place.whole.len() <= 2)?;
    if place.after.is_empty() || place.after.starts_with('%') {
        return None;
    }
    let clock = place.rest.len() - after_minutes(place.after).len();
    // `9.30am` and `9–11 am` are times only because of the word.
    let near = &place.rest[..place.rest.floor_char_boundary("10:30–11:30".len())];
    let digits = run(near, |c| matches!(c, '0'..='9' | '.' | ':' | '–' | '-'));
    let beyond = &place.rest[digits..];
    let spaced = beyond.strip_prefix(is_space).unwrap_or(beyond);
    let is_clock_word = |word: &&str| phrase_at(spaced, word).is_some();
    let ends_in_digit = place.rest[..digits].ends_with(is_digit);
    match hour <= 12 && ends_in_digit && CLOCK_WORDS.iter().any(is_clock_word) {
        true => Some(digits),
        false => (clock > place.whole.len()).then_some(clock),
    }
}

fn after_minutes(mut text: &str) -> &str {
    while let Some(rest) = text.strip_prefix(':')
        && run(rest, |c| c.is_ascii_digit()) == 2
        && rest.as_bytes()[0] < b'6'
    {
        text = &rest[2..];
    }
    text
}

pub(super) fn as_year(digits: &str) -> Option<u32> {
    digits
        .parse()
        .ok()
        .filter(|year| digits.len() == 4 && (1000..2200).contains(year))
}

/// Four digits that may well be a year, with no word to say so.
pub fn likely_year(digits: &str) -> Option<u32> {
    as_year(digits).filter(|year| LIKELY_YEARS.contains(year))
}

/// Whether labels such as `2021`, `2022` are a run of years.
pub fn are_years<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let years = labels
        .map(as_year)
        .collect::<Option<Vec<_>>>()
        .unwrap_or_default();
    let follows = |pair: &[u32]| pair[0] >= 1500 && (pair[0] + 1..=pair[0] + 10).contains(&pair[1]);
    years.len() > 1 && years.windows(2).all(follows)
}

/// `1500 mL` is no year, but `2008 dollars` and `in 2020 hours fell` may be.
fn is_measured(after: &str) -> bool {
    let measures = units::first_of(Spelled::opening(after, None, None).as_ref());
    !measures.is_empty() && !measures.iter().any(units::is_everyday)
}

/// `in 1200 shares` counts them, where `in 2008 prices fell` and `in 2008 dollars` give a year.
fn counts(number: u32, after: &str) -> bool {
    let Some(rest) = after_plural(after) else {
        return false;
    };
    let (noun, next) = (first_word(after).0, first_word(rest).0);
    let has_no_verb = next.is_empty() || is_one_of(next, &["of", "at", "each", "per", "for"]);
    match LIKELY_YEARS.contains(&number) {
        true => {
            has_no_verb
                && number.is_multiple_of(50)
                && !is_one_of(noun, &["dollars", "prices", "terms"])
        }
        false => has_no_verb || number.is_multiple_of(50),
    }
}

/// `2008–2009`, `2008–09` and `2008/09`.
pub(super) fn year_span(place: &Place) -> Option<usize> {
    let first = as_year(place.whole)?;
    let rest = place
        .after
        .strip_prefix(" – ")
        .or_else(|| place.after.strip_prefix("--"));
    let joins = |c: char| (is_minus(c) && c != '−') || "—/".contains(c);
    let rest = rest.or_else(|| place.after.strip_prefix(joins))?;
    let (digits, beyond) = rest.split_at(run(rest, |c| c.is_ascii_digit()));
    let last = match digits.len() {
        2 => first / 100 * 100 + digits.parse::<u32>().ok()?,
        _ => as_year(digits)?,
    };
    let are_round = first.is_multiple_of(500) && last.is_multiple_of(500);
    // A slash joins only a year and the next, and otherwise divides.
    let divides = place.after.starts_with('/') && last != first + 1;
    let is_quantity = beyond.starts_with('%')
        || is_measured(beyond)
        || (counts(first, beyond) && counts(last, beyond));
    (last > first && !are_round && !divides && !is_quantity)
        .then(|| place.rest.len() - beyond.len())
}

/// `1 in 2000` gives odds, where `96 in 2008` gives a year.
fn is_odds(preposition: &str, before: &str, year: u32) -> bool {
    let before = before.trim_end_matches(is_space);
    let (word, rest) = last_word(before);
    let count = &before[before
        .trim_end_matches(|c: char| !c.is_whitespace() && c != '(')
        .len()..];
    let is_few =
        count.len() == 1 && count.starts_with(is_digit) || super::spelling::is_number_word(count);
    let is_chance = is_one_of(word, &["chance", "chances"]) && !rest.is_empty();
    preposition.eq_ignore_ascii_case("in")
        && (count == "1" || is_chance || (is_few && year.is_multiple_of(100)))
}
