//! How prose spells a day: whether that is a given one, and how it would spell another.

use std::ops::Range;

use serde::Serialize;

use super::date::{month_named, tokens};
use super::words::{DATE_FILLERS, MONTHS, WEEKDAYS, folded};
use crate::core::Date;
use crate::figure::text::{BARRIER, in_case_of, is_space};
use crate::figure::{Locale, is_ordinal_ending, month_name, ordinals};

/// What prose may add to the words of a data file's date.
const FILLERS: &[&str] = &["the", "on", "am", "den", "dem", "le", "el", "il", "o", "º"];
/// The languages of [`WEEKDAYS`], in its order.
const WEEKDAY_LANGUAGES: [&str; 4] = ["en", "de", "fr", "es"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Day,
    /// `twenty-fourth`.
    DayName,
    /// The `th` of `24th`.
    Ending,
    Month,
    MonthName,
    Weekday,
    Year,
    /// A number that is a day or a month, in an order that nothing settles.
    Either,
    Other,
}

#[derive(Debug, Clone, Serialize)]
struct Part {
    kind: Kind,
    text: String,
    /// Whether it is only the start of a name.
    short: bool,
    #[serde(skip)]
    start: usize,
    #[serde(skip)]
    number: i64,
}

/// A whole day, or only some of it: `March 24`, `March 2026`, `Tuesday`.
#[derive(Debug, Clone, Serialize)]
pub struct DaySpelling {
    parts: Vec<Part>,
    /// Whether a day or a month has two digits.
    padded: bool,
    #[serde(skip)]
    locale: Locale,
    /// Whether only the size of its numbers tells the day from the month.
    #[serde(skip)]
    is_loose: bool,
}

impl DaySpelling {
    /// Nothing where `text` holds anything but a date.
    pub fn read(text: &str, locale: Locale) -> Option<Self> {
        let mut parts: Vec<Part> = Vec::new();
        let mut start = 0;
        while let Some(token) = tokens(&text[start..]).next().filter(|_| text.len() <= 80) {
            let named = ordinals::in_words(text, start).filter(|_| locale.is_english());
            let (kind, number, end) = match named {
                Some(day) => (Kind::DayName, day.value.to_i64()?, day.range.end),
                None => {
                    let (kind, number) = kind_of(token, parts.last(), locale)?;
                    (kind, number, start + token.len())
                }
            };
            let names = match kind {
                Kind::MonthName => MONTHS[number as usize - 1],
                _ => WEEKDAYS,
            };
            let own = (kind == Kind::MonthName).then(|| month_name(locale, number as usize - 1));
            let short =
                !names.contains(&&*folded(token)) && own.flatten() != Some(&token.to_lowercase());
            let text = text[start..end].into();
            parts.push(Part {
                kind,
                text,
                short,
                start,
                number,
            });
            start = end;
        }
        let mut spelling = Self {
            parts,
            padded: false,
            locale,
            is_loose: false,
        };
        spelling.place_numbers()?;
        let count = |kinds: &[Kind]| {
            spelling
                .parts
                .iter()
                .filter(|it| kinds.contains(&it.kind))
                .count()
        };
        let days = count(&[Kind::Day, Kind::DayName]);
        let counts = [
            days,
            count(&[Kind::Month, Kind::MonthName]),
            count(&[Kind::Year]),
            count(&[Kind::Weekday]),
        ];
        let is_date =
            counts.iter().all(|it| *it <= 1) && (counts.contains(&1) || spelling.is_ambiguous());
        // `the fourth Tuesday` counts weeks.
        let words: Vec<_> = spelling
            .parts
            .iter()
            .filter(|it| !it.text.trim().is_empty())
            .collect();
        let counts_weeks = (words.windows(2)).any(|it| {
            matches!(it[0].kind, Kind::DayName | Kind::Ending) && it[1].kind == Kind::Weekday
        });
        (is_date && !counts_weeks).then_some(spelling)
    }

    /// Tells which of the short numbers is the day, the month and the year.
    fn place_numbers(&mut self) -> Option<()> {
        let parts = &mut self.parts;
        let has = |parts: &[Part], kind| parts.iter().position(|it| it.kind == kind);
        let open: Vec<usize> = (0..parts.len())
            .filter(|at| parts[*at].kind == Kind::Either)
            .collect();
        let (year, is_named) = (
            has(parts, Kind::Year),
            has(parts, Kind::MonthName).is_some(),
        );
        // `24.03.`, and `3月24日`, whose marks say what each number is.
        let mark = |at: usize| parts.get(at + 1).map_or("", |it| &it.text);
        let is_dotted = open.first().is_some_and(|at| mark(*at) == ".");
        let is_marked = open
            .first()
            .is_some_and(|at| matches!(mark(*at), "月" | "월"));
        let is_year_first = year.is_some() && year < open.first().copied();
        let kinds: &[Kind] = match open[..] {
            [] => &[],
            [_] if is_marked || (year.is_some() && !is_named) => &[Kind::Month],
            [_] => &[Kind::Day],
            [_, _] if is_named => &[Kind::Day, Kind::Year],
            [a, b] | [a, b, _] if !is_named => {
                let by_size = ((parts[a].number > 12) != (parts[b].number > 12))
                    .then_some(parts[b].number > 12);
                let by_form =
                    (is_year_first || is_marked || is_dotted).then_some(is_year_first || is_marked);
                let settled = by_form.or(self.locale.puts_month_first);
                self.is_loose = settled.is_none()
                    || (by_form.is_none() && by_size.is_some_and(|it| Some(it) != settled));
                match by_form.or(by_size).or(settled) {
                    Some(true) => &[Kind::Month, Kind::Day, Kind::Year],
                    Some(false) => &[Kind::Day, Kind::Month, Kind::Year],
                    None if parts[a].number == parts[b].number => {
                        &[Kind::Month, Kind::Day, Kind::Year]
                    }
                    None => &[Kind::Either, Kind::Either, Kind::Year],
                }
            }
            _ => return None,
        };
        let short = || open.iter().take(2).map(|at| &parts[*at].text);
        self.padded = short().any(|it| it.starts_with('0'))
            || (!is_named
                && !is_marked
                && (is_year_first || is_dotted)
                && short().all(|it| it.len() == 2));
        for (at, kind) in open.iter().zip(kinds) {
            parts[*at].kind = *kind;
        }
        Some(())
    }

    /// Whether readers differ on which of its numbers is the month.
    pub fn is_ambiguous(&self) -> bool {
        self.parts.iter().any(|it| it.kind == Kind::Either)
    }

    pub fn has_day(&self) -> bool {
        (self.parts.iter()).any(|it| matches!(it.kind, Kind::Day | Kind::DayName))
    }

    pub fn names_month(&self) -> bool {
        self.parts.iter().any(|it| it.kind == Kind::MonthName)
    }

    pub fn is(&self, day: Date) -> bool {
        let fits = |part: &Part| part.number_on(day).is_none_or(|it| it == part.number);
        !self.is_ambiguous() && self.parts.iter().all(fits)
    }

    /// What must change for it to spell `day`. Nothing where we lack a word for that, or where it
    /// could then be read as another day.
    pub fn changes(&self, day: Date) -> Option<Vec<(Range<usize>, String)>> {
        let is_ordered = self
            .parts
            .iter()
            .filter(|it| matches!(it.kind, Kind::Day | Kind::Month));
        let would_be_ambiguous = day.day() <= 12 && day.day() != day.month();
        let shows_order = is_ordered.map(|it| it.number).any(|it| it > 12);
        if self.is_ambiguous() || (self.is_loose && (would_be_ambiguous || !shows_order)) {
            return None;
        }
        let mut changes: Vec<(Range<usize>, String)> = Vec::new();
        for part in &self.parts {
            let Some(number) = part.number_on(day).filter(|it| *it != part.number) else {
                continue;
            };
            changes.push((
                part.start..part.start + part.text.len(),
                self.write(part, number)?,
            ));
        }
        Some(changes)
    }

    fn write(&self, part: &Part, number: i64) -> Option<String> {
        let (is_english, at) = (self.locale.is_english(), (number - 1).max(0) as usize);
        let name = |new: &str| {
            let new = if part.short {
                is_english.then(|| &new[..3])?
            } else {
                new
            };
            Some(in_case_of(&part.text, new))
        };
        match part.kind {
            Kind::Year => Some(format!("{number:00$}", part.text.len())),
            // The first of a month is `1er` in French, and `1º` in Italian and Portuguese.
            Kind::Day
                if number == 1
                    && matches!(self.locale.language(), "fr" | "it" | "pt")
                    && self.names_month() =>
            {
                None
            }
            Kind::Day | Kind::Month => Some(format!("{number:00$}", 1 + usize::from(self.padded))),
            Kind::DayName => {
                ordinals::to_words(&number.into(), part.text.starts_with(char::is_uppercase))
            }
            Kind::Ending => is_english.then(|| ordinals::ending(number).into()),
            // `May.` would end a sentence.
            Kind::MonthName
                if number == 5
                    && self
                        .parts
                        .iter()
                        .any(|it| it.start == part.start + part.text.len() && it.text == ".") =>
            {
                None
            }
            Kind::MonthName => name(month_name(self.locale, at)?),
            Kind::Weekday => {
                // That list has no accents.
                let names = weekdays(self.locale).filter(|_| self.locale.language() != "es")?;
                name(names[at])
            }
            Kind::Either | Kind::Other => None,
        }
    }
}

impl Part {
    /// What it would be on that day. An ending goes with its day's number.
    fn number_on(&self, day: Date) -> Option<i64> {
        Some(match self.kind {
            Kind::Day | Kind::DayName | Kind::Ending => day.day().into(),
            Kind::Month | Kind::MonthName => day.month().into(),
            Kind::Weekday => day.weekday().to_monday_one_offset().into(),
            Kind::Year if self.text.len() == 4 => day.year().into(),
            Kind::Year => (day.year() % 100).into(),
            Kind::Either | Kind::Other => return None,
        })
    }
}

fn weekdays(locale: Locale) -> Option<&'static [&'static str]> {
    let row = WEEKDAY_LANGUAGES
        .iter()
        .position(|it| *it == locale.language())?;
    WEEKDAYS.chunks(7).nth(row)
}

fn kind_of(token: &str, before: Option<&Part>, locale: Locale) -> Option<(Kind, i64)> {
    if let Ok(number) = token.parse() {
        let is_year = token.len() == 4 || before.is_some_and(|it| matches!(&*it.text, "'" | "’"));
        return Some((if is_year { Kind::Year } else { Kind::Either }, number))
            .filter(|_| is_year || token.len() <= 2);
    }
    let word = folded(token);
    let starts = |name: &&str| word.len() >= 2 && name.starts_with(&word);
    let month = month_named(&word)
        .filter(|it| !locale.is_english() || starts(&MONTHS[*it as usize - 1][0]));
    let weekday = weekdays(locale).and_then(|names| names.iter().position(starts));
    let is_mark =
        |c: char| is_space(c) || c.is_whitespace() || c == BARRIER || "-/.,('’–‐‑".contains(c);
    Some(match before {
        Some(day) if day.kind == Kind::Either && is_ordinal_ending(token) => {
            (Kind::Ending, day.number)
        }
        _ if let Some(month) = month => (Kind::MonthName, month),
        _ if token.chars().all(is_mark) || [DATE_FILLERS, FILLERS].concat().contains(&&*word) => {
            (Kind::Other, 0)
        }
        _ => (Kind::Weekday, weekday? as i64 + 1),
    })
}
