//! Digits that measure nothing: addresses, dates, times, versions, names, ordinals and labels.
//!
//! Each test is as narrow as it can be, since what it takes is never checked.

use std::ops::Range;

use super::text::*;
use super::vocabulary::{self, CLOCK_WORDS, DETERMINERS, ORDINAL_ENDINGS, Vocabulary};
use super::{Figure, Form, NotFigure, Numeral, Reader};

/// How far back the words before a number are read, which keeps the scan linear.
const LOOK_BACK: usize = 80;

const FILE_ENDINGS: [&str; 14] = [
    ".md", ".csv", ".pdf", ".html", ".png", ".jpg", ".svg", ".txt", ".toml", ".json", ".xlsx",
    ".com", ".org", ".net",
];

pub(super) struct Classifier<'a> {
    text: &'a str,
    reader: Reader,
    /// The last run of non-blank text that was found to be no address.
    plain_until: usize,
    /// The next number of an inline list `(1) … (2) …`.
    next_marker: u32,
    has_second_marker: Option<bool>,
    /// Where a label in the plural last ended: `Steps 2`, then `and 3`.
    plural_label_end: Option<usize>,
}

/// The text around a number's digits.
struct Place<'a> {
    before: &'a str,
    /// From the first digit on.
    rest: &'a str,
    /// The leading digits.
    whole: &'a str,
    /// What follows them.
    after: &'a str,
}

impl<'a> Classifier<'a> {
    pub fn new(text: &'a str, reader: Reader) -> Self {
        Self {
            text,
            reader,
            plain_until: 0,
            next_marker: 1,
            has_second_marker: None,
            plural_label_end: None,
        }
    }

    pub fn classify(&mut self, figure: Figure) -> Numeral {
        let at = figure.digits.start;
        if self.reader.tex {
            return match tex_length(&self.text[figure.digits.end..], &self.text[..at]) {
                true => Numeral::Other(NotFigure::Label, figure.digits),
                false => Numeral::Figure(figure),
            };
        }
        if let Some(address) = self.address(at) {
            return Numeral::Other(NotFigure::Address, at..address.end);
        }
        let rest = &self.text[at..];
        let (whole, after) = rest.split_at(run(rest, |c| c.is_ascii_digit()));
        let before = &self.text[self.text.floor_char_boundary(at.saturating_sub(LOOK_BACK))..at];
        let place = Place {
            before,
            rest,
            whole,
            after,
        };
        match self.kind(&place, &figure) {
            Some((kind, length)) => Numeral::Other(kind, at..at + length),
            None => Numeral::Figure(figure),
        }
    }

    fn kind(&mut self, place: &Place, figure: &Figure) -> Option<(NotFigure, usize)> {
        let as_kind = |kind| move |length| (kind, length);
        if !figure.style.prefix.is_empty() || place.whole.is_empty() {
            return None;
        }
        let by_shape = (name(place).map(as_kind(NotFigure::Name)))
            .or_else(|| numeric_date(place, self.reader).map(as_kind(NotFigure::Date)))
            .or_else(|| time(place).map(as_kind(NotFigure::Time)))
            .or_else(|| version(place, figure).map(as_kind(NotFigure::Version)))
            .or_else(|| ordinal(place).map(as_kind(NotFigure::Ordinal)));
        if by_shape.is_some() || figure.signed || !figure.style.suffix.is_empty() {
            return by_shape;
        }
        let label = self.label(place, figure).map(as_kind(NotFigure::Label));
        if label.is_some() || figure.digits.len() != place.whole.len() {
            return label;
        }
        (self.year(place).map(as_kind(NotFigure::Year)))
            .or_else(|| self.day(place).map(as_kind(NotFigure::Date)))
            .or_else(|| self.marker(place).map(as_kind(NotFigure::Marker)))
    }

    fn knows(&self, word: &str, list: impl Fn(&Vocabulary) -> &[&str]) -> bool {
        !word.is_empty() && vocabulary::of(self.reader.locale).any(|v| is_one_of(word, list(v)))
    }

    fn address(&mut self, at: usize) -> Option<Range<usize>> {
        if at < self.plain_until {
            return None;
        }
        let in_word = |c: char| c.is_ascii_graphic() || is_letter(c);
        let start = self.text[..at].trim_end_matches(in_word).len();
        let end = at + run(&self.text[at..], in_word);
        self.plain_until = end;
        let word = self.text[start..end].trim_matches(|c: char| c.is_ascii_punctuation());
        let is_mail = |(_, host): (&str, &str)| host.starts_with(is_letter) && host.contains('.');
        let is_address = word.contains(is_letter)
            && (word.contains("://")
                || word.starts_with("www.")
                || word.split_once('@').is_some_and(is_mail)
                || word
                    .split('/')
                    .any(|part| FILE_ENDINGS.iter().any(|e| part.ends_with(e))));
        is_address.then_some(start..end)
    }

    /// English `may` and `march` are months only with a capital.
    fn is_month(&self, word: &str) -> bool {
        (word.starts_with(char::is_uppercase) || !self.reader.locale.is_english())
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

    fn year(&self, place: &Place) -> Option<usize> {
        let year = as_year(place.whole)?;
        if let Some(length) = year_span(place, year) {
            return Some(length);
        }
        let (word, rest) = last_word(place.before);
        if self.knows(word, |words| words.before_year) {
            return (!is_odds(word, rest, year)).then_some(4);
        }
        // `March 2020`, `March 23, 2020` and `March 23rd, 2020`.
        let undated = place.before.trim_end_matches(|c| is_space(c) || c == ',');
        let (ending, unordered) = last_word(undated);
        let day = if is_one_of(ending, ORDINAL_ENDINGS) {
            unordered
        } else {
            undated
        };
        let month = day.trim_end_matches(|c: char| c.is_ascii_digit() || c == '–');
        let has_day = (1..=7).contains(&(day.len() - month.len()));
        (self.ends_with_month(place.before) || (has_day && self.ends_with_month(month)))
            .then_some(4)
    }

    fn day(&self, place: &Place) -> Option<usize> {
        let is_day = |digits: &str| {
            digits.len() <= 2 && digits.parse().is_ok_and(|d: u8| (1..=31).contains(&d))
        };
        if !is_day(place.whole) {
            return None;
        }
        let second = place.after.strip_prefix(is_minus).unwrap_or_default();
        let (last_day, beyond) = second.split_at(run(second, |c| c.is_ascii_digit()));
        let after = if is_day(last_day) {
            beyond
        } else {
            place.after
        };
        let point = if self.reader.locale.is_english() {
            '-'
        } else {
            '.'
        };
        let (word, rest) = first_word(after.strip_prefix([point, '-']).unwrap_or(after));
        let word = if word == "de" {
            first_word(rest).0
        } else {
            word
        };
        (self.ends_with_month(place.before) || self.is_month(word))
            .then(|| place.rest.len() - after.len())
    }

    fn label(&mut self, place: &Place, figure: &Figure) -> Option<usize> {
        let at = figure.digits.start;
        let length = dotted(place.rest).0;
        let spaced = figure.style.group.starts_with(is_space);
        if place.whole.len() > 3
            || (figure.digits.len() > length && !spaced)
            || figure.style.form != Form::Decimal
        {
            return None;
        }
        let before = place.before.trim_end_matches(is_space);
        let abbreviated = before.strip_suffix('.');
        let (word, rest) = last_word(abbreviated.unwrap_or(before));
        let singular = word
            .strip_suffix('s')
            .filter(|word| self.knows(word, |v| v.labels));
        let between = self.plural_label_end.and_then(|end| self.text.get(end..at));
        let continues = between.is_some_and(|text| {
            text.len() < 12
                && matches!(text.trim(), "and" | "," | ", and" | "to" | "or" | "–" | "-")
        });
        let capital = word.starts_with(char::is_uppercase);
        let is_label = if before.ends_with(['#', '§', '№']) {
            true
        } else if abbreviated.is_some() {
            matches!(word, "No" | "p" | "pp")
                || is_one_of(word, &["fig", "eq", "ch", "sec", "abb", "nr"])
        } else {
            // `Figure 3.2` is a label, but `line 3.25` may be a measure.
            (singular.is_some() || self.knows(word, |words| words.labels))
                && (capital
                    || length == place.whole.len()
                    || is_one_of(word, &["version", "section"]))
                && (capital || !is_noun_phrase(rest))
        };
        self.plural_label_end =
            (continues || (is_label && singular.is_some())).then_some(at + length);
        (is_label || continues).then_some(length)
    }

    fn marker(&mut self, place: &Place) -> Option<usize> {
        let cited = place
            .before
            .strip_suffix('[')
            .is_some_and(|before| before.ends_with(|c: char| is_letter(c) || ".,]".contains(c)));
        if (cited || place.before.ends_with("[^")) && place.after.starts_with(']') {
            return Some(place.whole.len());
        }
        let listed = place.before.ends_with('(')
            && place.after.starts_with(") ")
            && place.whole.parse() == Ok(self.next_marker)
            && *self
                .has_second_marker
                .get_or_insert_with(|| self.text.contains("(2) "));
        self.next_marker += u32::from(listed);
        listed.then_some(place.whole.len())
    }
}

/// Whether the word after `before` is counted or pointed at, and so labels nothing.
fn is_noun_phrase(before: &str) -> bool {
    let (word, rest) = last_word(before);
    let counted = word.is_empty() && rest.trim_end_matches('-').ends_with(is_digit);
    counted || is_one_of(word, DETERMINERS) || super::words::is_number_word(word)
}

/// `\\[2pt]`, `\hspace{1em}`, `\tag{3}` and the like lay a formula out.
fn tex_length(after: &str, before: &str) -> bool {
    let commands = [
        "\\tag{",
        "\\label{",
        "\\ref{",
        "\\eqref{",
        "\\sqrt[",
        "\\begin{alignat}{",
    ];
    let units = ["pt]", "em]", "ex]", "mm]", "pt}", "em}", "ex}", "mu}"];
    commands.iter().any(|command| before.ends_with(command))
        || units.iter().any(|unit| after.starts_with(unit))
}

/// `Q4`, `v1.2`, `x_1` and `COVID-19`, but not the 12 of `4x12`.
fn name(place: &Place) -> Option<usize> {
    let is_times = |rest: &str| rest.ends_with(|c| is_digit(c) || c == ')');
    let touches = place.before.ends_with(is_letter)
        && !place.before.strip_suffix(['x', 'X']).is_some_and(is_times);
    let subscript = place
        .before
        .strip_suffix('_')
        .is_some_and(|rest| rest.ends_with(char::is_alphanumeric));
    let acronym = place.before.strip_suffix('-').is_some_and(|rest| {
        let word = last_word(rest).0;
        rest.ends_with(is_letter) && word.len() > 1 && word.chars().all(char::is_uppercase)
    });
    (touches || subscript || acronym).then(|| dotted(place.rest).0)
}

/// The length of digits joined by points, and how many parts they have.
fn dotted(text: &str) -> (usize, usize) {
    let (mut end, mut parts) = (run(text, |c| c.is_ascii_digit()), 1);
    while let Some(rest) = text[end..].strip_prefix('.')
        && let length @ 1.. = run(rest, |c| c.is_ascii_digit())
    {
        (end, parts) = (end + 1 + length, parts + 1);
    }
    (end, parts)
}

fn version(place: &Place, figure: &Figure) -> Option<usize> {
    let (length, parts) = dotted(place.rest);
    (parts > 2 && length > figure.digits.len()).then_some(length)
}

fn numeric_date(place: &Place, reader: Reader) -> Option<usize> {
    let mark = place.after.chars().next();
    let mark = mark.filter(|c| "/.".contains(*c) || (is_minus(*c) && *c != '−'))?;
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
        third_length == 2 && (mark == '/' || (mark == '.' && reader.locale.decimal == ','));
    let year_last =
        (third_length == 4 || short_year) && (fits(first, second) || fits(second, first));
    (year_first || year_last).then_some(two_parts + mark.len_utf8() + third_length)
}

fn time(place: &Place) -> Option<usize> {
    let hour: u32 = place
        .whole
        .parse()
        .ok()
        .filter(|hour| *hour <= 24 && place.whole.len() <= 2)?;
    let clock = place.rest.len() - after_minutes(place.after).len();
    let spaced = place.after.strip_prefix(is_space).unwrap_or(place.after);
    let has_word = || {
        hour <= 12
            && CLOCK_WORDS
                .iter()
                .any(|word| phrase_at(spaced, word).is_some())
    };
    (clock > place.whole.len() || has_word()).then_some(clock)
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

/// `3rd`, and the decade `1990s`.
fn ordinal(place: &Place) -> Option<usize> {
    let ending = &place.after[..run(place.after, is_letter)];
    let is_decade = ending == "s" && place.whole.ends_with('0') && as_year(place.whole).is_some();
    (is_decade || is_one_of(ending, ORDINAL_ENDINGS)).then(|| place.whole.len() + ending.len())
}

fn as_year(digits: &str) -> Option<u32> {
    digits
        .parse()
        .ok()
        .filter(|year| digits.len() == 4 && (1000..2200).contains(year))
}

/// `2008–2009` and `2008–09`.
fn year_span(place: &Place, first: u32) -> Option<usize> {
    let rest = place
        .after
        .strip_prefix(" – ")
        .or_else(|| place.after.strip_prefix("--"));
    let rest = rest.or_else(|| place.after.strip_prefix(|c| is_minus(c) && c != '−'))?;
    let (digits, beyond) = rest.split_at(run(rest, |c| c.is_ascii_digit()));
    let last = match digits.len() {
        2 => first / 100 * 100 + digits.parse::<u32>().ok()?,
        _ => as_year(digits)?,
    };
    let are_round = first.is_multiple_of(500) && last.is_multiple_of(500);
    (last > first && !are_round && !beyond.starts_with('%'))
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
        count.len() == 1 && count.starts_with(is_digit) || super::words::is_number_word(count);
    let is_chance = is_one_of(word, &["chance", "chances"]) && !rest.is_empty();
    preposition.eq_ignore_ascii_case("in")
        && (count == "1" || is_chance || (is_few && year.is_multiple_of(100)))
}
