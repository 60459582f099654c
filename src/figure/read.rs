//! Reading one figure from where its digits start.
//!
//! ```text
//! figure = [hedge] [sign] [currency] [sign] number [scale] [unit | currency]
//! number = decimal [power] | [whole] fraction
//! ```

use super::style::MARKS;
use super::text::*;
use super::{Figure, Form, Locale, Reader, Style};
use crate::core::Number;
use crate::core::units::RAISED_DIGITS;

pub const ELLIPSES: [&str; 5] = ["…", "...", "\\ldots", "\\dots", "\\cdots"];

/// How many groups of two digits a figure may have. It bounds the search in `10,11,12,…`.
const MOST_PAIRS: usize = 20;

#[rustfmt::skip]
const VULGAR_FRACTIONS: [(char, i64, i64); 15] = [
    ('½', 1, 2), ('⅓', 1, 3), ('⅔', 2, 3), ('¼', 1, 4), ('¾', 3, 4), ('⅕', 1, 5), ('⅖', 2, 5),
    ('⅗', 3, 5), ('⅘', 4, 5), ('⅙', 1, 6), ('⅚', 5, 6), ('⅛', 1, 8), ('⅜', 3, 8), ('⅝', 5, 8),
    ('⅞', 7, 8),
];

pub(super) fn vulgar_fraction(c: char) -> Option<Number> {
    let (_, above, below) = VULGAR_FRACTIONS.into_iter().find(|row| row.0 == c)?;
    Number::from(above).checked_div(&below.into())
}

/// Reads a text that is one figure and nothing else, such as a table cell. Parentheses around
/// all of it negate it.
pub fn read_one(text: &str, locale: Locale) -> Option<Figure> {
    Reader::prose(locale).whole(text)
}

impl Reader {
    /// The figure whose digits, or bare decimal point, start at `at`, with what stands around
    /// them. It does not ask whether they are a date or a label. Nothing if there are too many.
    pub fn at(self, text: &str, at: usize) -> Option<Figure> {
        let mut figure = self.decimal(text, at)?;
        let lead = self.word_before(text, at);
        let start = lead.map_or_else(|| self.currency_before(text, at), |(start, _)| start);
        // `$80/100` is a division, but `$½` is an amount.
        let fractions = self.fractions && start == at;
        Self { fractions, ..self }.take_fraction(text, &mut figure);
        if figure.style.form == Form::Decimal {
            self.take_power(text, &mut figure);
        }
        figure.range = start..figure.digits.end;
        if start < at {
            figure.style.prefix = text[start..at].into();
        }
        self.take_sign(text, &mut figure);
        if lead.is_some() || figure.style.prefix.contains('%') {
            figure.take_leading(lead.and_then(|(_, power)| power));
        } else {
            self.take_suffix(text, &mut figure);
        }
        figure.unit = (self.unit_before(&figure, text))
            .or_else(|| self.unit_after(&figure, &text[figure.range.end..]));
        figure.hedged = self.is_hedge(&text[..figure.range.start]);
        Some(figure)
    }

    /// The figure that is all of `text`, spaces aside. Parentheses around all of it negate it.
    pub fn whole(self, text: &str) -> Option<Figure> {
        let at = text.find(|c| is_digit(c) || vulgar_fraction(c).is_some())?;
        let figure = self.at(text, self.with_bare_point(text, at))?;
        let figure = figure.negated_by_parentheses(text);
        let around = [&text[..figure.range.start], &text[figure.range.end..]];
        around
            .iter()
            .all(|side| side.trim().is_empty())
            .then_some(figure)
    }

    /// Moves back over the point of `.75`.
    pub(super) fn with_bare_point(self, text: &str, at: usize) -> usize {
        let ends_something = |c: char| c.is_alphanumeric() || ".)]%".contains(c) || c == BARRIER;
        match text[..at].strip_suffix('.') {
            Some(before) if self.locale.decimal == '.' && !before.ends_with(ends_something) => {
                at - 1
            }
            _ => at,
        }
    }

    /// Where the whole digits that start at `at` end, with all their groups.
    pub(super) fn end_of_groups(self, text: &str, at: usize) -> usize {
        let first = run(&text[at..], is_digit);
        let groups = self.groups(&text[at..], first);
        at + groups.map_or(first, |(_, length, _)| length)
    }

    fn decimal(self, text: &str, at: usize) -> Option<Figure> {
        let mut style = Style::plain(self.locale);
        let mut end = at + run(&text[at..], is_digit);
        let leading = count_digits(&text[at..end]);
        match self.groups(&text[at..], end - at) {
            Some((mark, length, indian)) => {
                (style.group, style.indian, end) = (mark, indian, at + length)
            }
            None if leading > 3 => style.group = "",
            None if self.tex => {
                style.group = if self.locale.group == ',' {
                    "{,}"
                } else {
                    "\\,"
                }
            }
            None => {}
        }

        let marks: &[&'static str] = match (self.locale.decimal, self.tex) {
            (',', true) => &["{,}", ",", "."],
            (',', false) if self.locale.has_point_too() => &[",", "."],
            (',', false) => &[",", "٫"],
            _ => &[".", "٫"],
        };
        let point = marks.iter().find(|mark| {
            (text[end..].strip_prefix(**mark)).is_some_and(|rest| rest.starts_with(is_digit))
        });
        style.decimal = point.unwrap_or(&marks[0]);
        if point.is_some() {
            let from = end + style.decimal.len();
            end = from + run(&text[from..], is_digit);
            style.places = count_digits(&text[from..end]) as u32;
            style.bare_point = leading == 0;
        }
        style.zero = text[at..end].chars().find_map(zero_of).unwrap_or('0');
        if matches!(style.zero, '٠' | '۰') && point.is_none() {
            style.decimal = "٫";
        }
        if matches!(style.zero, '٠' | '۰') && leading <= 3 && !text[at..end].contains([',', '.'])
        {
            style.group = "٬";
        }
        let value = match end == at {
            true => vulgar_fraction(text[at..].chars().next()?).map(|_| Number::ZERO)?,
            false => value_of(&text[at..end], style.places)?,
        };
        let trails_off = text[end..].starts_with(['…', '.', '\\'])
            && ELLIPSES.iter().any(|dots| text[end..].starts_with(dots));
        Some(Figure {
            range: at..end,
            digits: at..end,
            value,
            precision: style.places as i32,
            cut_off: style.places > 0 && trails_off,
            style: style.into(),
            unit: None,
            parts: None,
            signed: false,
            hedged: false,
        })
    }

    /// The group mark after the `first` bytes of digits, the length with all its groups, and
    /// whether larger figures are to be grouped the Indian way.
    fn groups(self, text: &str, first: usize) -> Option<(&'static str, usize, bool)> {
        let next = *text.as_bytes().get(first)?;
        // No mark is longer than three bytes, and a group follows it.
        let beyond = text.as_bytes()[first + 1..].iter().take(3);
        if !beyond
            .into_iter()
            .any(|byte| byte.is_ascii_digit() || !byte.is_ascii())
            || !(1..=3).contains(&count_digits(&text[..first]))
            || text.starts_with('0')
        {
            return None;
        }
        for &mark in &MARKS {
            if mark.as_bytes()[0] != next
                || !text[first..].starts_with(mark)
                || !self.may_group(mark)
            {
                continue;
            }
            let (mut at, mut end, mut pairs, mut triples) = (first, None, 0, 0);
            while let Some(rest) = text[at..].strip_prefix(mark) {
                let length = run(rest, is_digit);
                at += mark.len() + length;
                match count_digits(&rest[..length]) {
                    3 => (end, triples) = (Some(at), triples + 1),
                    2 if self.locale.indian && triples == 0 && pairs < MOST_PAIRS => pairs += 1,
                    _ => break,
                }
            }
            if let Some(end) = end {
                return Some((mark, end, self.locale.indian && (pairs > 0 || triples == 1)));
            }
        }
        None
    }

    fn may_group(self, mark: &str) -> bool {
        match mark {
            "," | "." | "،" | "⹁" => mark.starts_with(|c| self.locale.groups_with(c)),
            "’" | "'" => self.locale.groups_with('’'),
            "٬" => true,
            "{,}" | ",\\!" => self.tex && self.locale.decimal != ',',
            "{.}" => self.tex && self.locale.groups_with('.'),
            _ => self.tex || mark.starts_with(is_space),
        }
    }

    fn take_fraction(self, text: &str, figure: &mut Figure) {
        let end = figure.digits.end;
        if figure.style.places > 0 {
            return;
        }
        let gap = text[end..]
            .chars()
            .next()
            .filter(|c| is_space(*c))
            .map_or(0, char::len_utf8);
        let rest = &text[end + gap..];
        if !rest.starts_with(|c: char| c == '/' || c.is_ascii_digit() || !c.is_ascii()) {
            return;
        }
        let (value, end, mixed) = if let Some(c) = rest.chars().next()
            && !c.is_ascii()
            && let Some(part) = vulgar_fraction(c)
        {
            (&figure.value + &part, end + gap + c.len_utf8(), true)
        } else if !self.fractions {
            return;
        } else if let Some((value, end)) = self.fraction(text, figure.digits.start) {
            (value, end, false)
        } else if gap > 0
            && let Some((part, end)) = self.fraction(text, end + gap)
            && part < Number::ONE
        {
            (&figure.value + &part, end, true)
        } else {
            return;
        };
        (figure.value, figure.digits.end) = (value, end);
        figure.style.form = Form::Fraction { mixed };
    }

    fn fraction(self, text: &str, at: usize) -> Option<(Number, usize)> {
        let slash = at + run(&text[at..], |c| c.is_ascii_digit());
        let rest = text[slash..]
            .strip_prefix(['/', '⁄'])
            .filter(|r| r.starts_with(is_digit))?;
        let below = self.decimal(text, text.len() - rest.len())?;
        let in_chain =
            text[..at].ends_with('/') || text[below.digits.end..].starts_with(['/', '^']);
        if in_chain || below.style.places > 0 {
            return None;
        }
        let value = Number::parse(&text[at..slash])?.checked_div(&below.value)?;
        Some((value, below.digits.end))
    }

    fn take_power(self, text: &str, figure: &mut Figure) {
        let rest = &text[figure.digits.end..];
        let Some((open, close, raised)) = power_opening(rest) else {
            return;
        };
        let after = &rest[open..];
        let sign = after
            .chars()
            .next()
            .filter(|c| is_minus(*c) || "+⁻".contains(*c));
        let from = sign.map_or(0, char::len_utf8);
        let digit = |c: char| match raised {
            true => RAISED_DIGITS.iter().position(|d| *d == c).map(|d| d as u32),
            false => c.to_digit(10),
        };
        let to = from + run(&after[from..], |c| digit(c).is_some());
        let goes_on = rest[..open].len() == 1 && after[to..].starts_with(is_letter);
        if !(1..=3).contains(&after[from..to].chars().count())
            || !after[to..].starts_with(close)
            || goes_on
        {
            return;
        }
        let size = after[from..to]
            .chars()
            .filter_map(digit)
            .fold(0, |sum, d| sum * 10 + d as i32);
        let power = if sign.is_some_and(|c| c != '+') {
            -size
        } else {
            size
        };
        figure.value = figure.value.shift(power);
        figure.precision -= power;
        figure.digits.end += open + to + close.len();
        let open = rest[..open].into();
        figure.style.form = Form::Scientific {
            open,
            close,
            raised,
        };
    }
}

/// The length of the `e` or `× 10^` that `text` starts with, what closes the power, and whether
/// its digits are raised.
fn power_opening(text: &str) -> Option<(usize, &'static str, bool)> {
    if text.starts_with(['e', 'E']) {
        return Some((1, "", false));
    }
    let spaced = &text[run(text, is_space)..];
    spaced
        .starts_with(['×', 'x', '·', '⋅', '*', '\\'])
        .then_some(())?;
    let rest = (spaced.strip_prefix(['×', 'x', '·', '⋅', '*']))
        .or_else(|| spaced.strip_prefix("\\times"))
        .or_else(|| spaced.strip_prefix("\\cdot"))?;
    let rest = rest.trim_start_matches(is_space).strip_prefix("10")?;
    let forms = [("^{", "}"), ("^(", ")"), ("^", ""), ("", "")];
    let (open, close) = forms.into_iter().find(|(open, _)| rest.starts_with(open))?;
    Some((text.len() - rest.len() + open.len(), close, open.is_empty()))
}

/// Quicker on a few bytes than counting characters is.
fn count_digits(digits: &str) -> usize {
    digits.bytes().filter(|byte| byte & 0xC0 != 0x80).count()
}

/// The number that digits of any script make, whatever marks stand among them.
fn value_of(written: &str, places: u32) -> Option<Number> {
    let digits = || {
        written
            .chars()
            .filter_map(|c| Some(c as u32 - zero_of(c)? as u32))
    };
    let append = |sum: i64, digit: u32| sum.checked_mul(10)?.checked_add(digit.into());
    let units = match written.is_ascii() {
        true => (written.bytes().filter(u8::is_ascii_digit))
            .try_fold(0, |sum, it| append(sum, (it - b'0').into())),
        false => digits().try_fold(0, append),
    };
    match units {
        Some(units) if places < 19 => Some(Number::decimal(units, -(places as i32))),
        _ => {
            let mut plain: String = digits()
                .filter_map(|digit| char::from_digit(digit, 10))
                .collect();
            plain.insert(plain.len() - places as usize, '.');
            Number::parse(&plain)
        }
    }
}
