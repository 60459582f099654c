//! Reading one figure from where its digits start.
//!
//! ```text
//! figure = [hedge] [sign] [currency] [sign] number [scale] [unit | currency]
//! number = decimal [power] | [whole] fraction
//! ```

use super::style::{MARKS, RAISED_DIGITS};
use super::text::*;
use super::vocabulary::{self, ATTACHED_SCALES, CURRENCY_CODES, MONEY_SCALES, Vocabulary};
use super::{Figure, Form, Locale, Style, Unit};
use crate::core::Number;

/// How to read a text: in which language, and whether it is TeX.
#[derive(Debug, Clone, Copy)]
pub struct Reader {
    pub locale: Locale,
    pub tex: bool,
    /// Whether `1/3` is one figure. Where it is not, the caller sees 1, a slash and 3.
    pub fractions: bool,
}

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

impl Reader {
    pub fn prose(locale: Locale) -> Self {
        Self {
            locale,
            tex: false,
            fractions: true,
        }
    }

    pub fn tex(locale: Locale) -> Self {
        Self {
            locale,
            tex: true,
            fractions: false,
        }
    }

    pub fn of(locale: Locale, is_tex: bool) -> Self {
        if is_tex {
            Self::tex(locale)
        } else {
            Self::prose(locale)
        }
    }

    /// The figure whose digits, or bare decimal point, start at `at`, with what stands around
    /// them. It does not ask whether they are a date or a label. Nothing if there are too many.
    pub fn at(self, text: &str, at: usize) -> Option<Figure> {
        let mut figure = self.decimal(text, at)?;
        let start = self.currency_before(text, at);
        if start == at {
            self.take_fraction(text, &mut figure);
        }
        if figure.style.form == Form::Decimal {
            self.take_power(text, &mut figure);
        }
        figure.range = start..figure.digits.end;
        figure.style.prefix = text[start..at].into();
        self.take_sign(text, &mut figure);
        self.take_suffix(text, &mut figure);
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
            (',', false) => &[","],
            _ => &["."],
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
            style,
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
        let mut marks = MARKS.iter().filter(|mark| mark.as_bytes()[0] == next);
        marks.find_map(|&mark| {
            if !text[first..].starts_with(mark) || !self.may_group(mark) {
                return None;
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
            Some((
                mark,
                end?,
                self.locale.indian && (pairs > 0 || triples == 1),
            ))
        })
    }

    fn may_group(self, mark: &str) -> bool {
        match mark {
            "," => self.locale.group == ',',
            "." => self.locale.group == '.',
            "’" | "'" => self.locale.group == '’',
            "{,}" | ",\\!" => self.tex && self.locale.decimal != ',',
            "{.}" => self.tex && self.locale.group == '.',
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

    /// Where the currency before the digits starts, with any sign between them; else `at`.
    fn currency_before(self, text: &str, at: usize) -> usize {
        let before = &text[..at];
        let unsigned = before
            .strip_suffix(|c| is_minus(c) || c == '+')
            .unwrap_or(before);
        let spaced = unsigned.strip_suffix(is_space);
        let Some(rest) = spaced.unwrap_or(unsigned).strip_suffix(is_currency_sign) else {
            let rest = trim_end(before, is_letter);
            let touches = rest.len() < at && CURRENCY_CODES.contains(&&before[rest.len()..]);
            return if touches { rest.len() } else { at };
        };
        // In `80 € 96 €` and `5$-6$` the sign belongs to the figure before.
        if unsigned.len() < before.len() || spaced.is_some() {
            let previous = rest.strip_suffix(is_space).unwrap_or(rest);
            if previous.ends_with(is_digit) {
                return at;
            }
        }
        let rest = if self.tex {
            rest.strip_suffix('\\').unwrap_or(rest)
        } else {
            rest
        };
        let country = rest.trim_end_matches(|c: char| c.is_ascii_uppercase());
        match rest.len() - country.len() <= 3 && !country.ends_with(is_letter) {
            true => country.len(),
            false => rest.len(),
        }
    }

    fn take_sign(self, text: &str, figure: &mut Figure) {
        let is_sign = |c: &char| is_minus(*c) || *c == '+';
        let before = &text[..figure.range.start];
        let before = if self.tex { before.trim_end() } else { before };
        let sign = if let Some(sign) = figure.style.prefix.chars().last().filter(is_sign) {
            figure.style.prefix = figure.style.prefix.trim_end_matches(sign).into();
            figure.style.sign_after_prefix = true;
            sign
        } else if let Some(sign) = before.chars().last().filter(is_sign)
            && let start = before.len() - sign.len_utf8()
            && !self.ends_in_operand(&before[..start])
        {
            figure.range.start = start;
            sign
        } else {
            if self.tex {
                figure.style.minus = '-';
            }
            return;
        };
        figure.signed = true;
        figure.style.plus = sign == '+';
        if sign != '+' {
            figure.style.minus = sign;
            figure.value = -&figure.value;
        }
    }

    /// After an operand, a dash joins or subtracts and is no sign.
    fn ends_in_operand(self, before: &str) -> bool {
        let before = if self.tex { before.trim_end() } else { before };
        let (word, rest) = last_word(before);
        if self.tex && !word.is_empty() && rest.ends_with('\\') {
            return ![
                "times", "cdot", "div", "approx", "to", "le", "ge", "leq", "geq", "quad",
            ]
            .contains(&word);
        }
        before.ends_with(|c: char| {
            is_letter(c) || c.is_numeric() || is_currency_sign(c) || ")]}%°-".contains(c)
        }) || before.ends_with("+/")
    }

    pub(super) fn take_suffix(self, text: &str, figure: &mut Figure) {
        let from = figure.digits.end;
        if text
            .as_bytes()
            .get(from)
            .is_none_or(|next| b".,;:)".contains(next))
        {
            return;
        }
        // The commonest unit, unless it goes on as `% points`.
        if let Some(rest) = text[from..].strip_prefix('%')
            && !rest.chars().take(2).any(|c| matches!(c, 'p' | 'P'))
        {
            (figure.style.unit, figure.style.suffix) = (Unit::Percent, "%".into());
            figure.range.end = from + 1;
            return figure.rescale(Unit::Percent.exponent());
        }
        let mut end = from;
        let mut exponent = 0;
        let attached = text[from..]
            .starts_with(char::is_alphabetic)
            .then(|| attached_scale(text, figure))
            .flatten();
        if let Some((name, power)) = attached {
            (end, exponent) = (from + name.len(), *power);
        } else if let Some((length, power)) = scale_of_currency(&text[from..])
            .or_else(|| self.phrase(&text[from..], |words| words.scales))
        {
            (end, exponent) = (from + length, power);
        } else if let Some((length, unit)) = self.phrase(&text[from..], |words| words.units) {
            (end, exponent, figure.style.unit) = (from + length, unit.exponent(), unit);
        }
        let spaced = text[end..].strip_prefix(is_space).unwrap_or(&text[end..]);
        if figure.style.prefix.is_empty()
            && exponent >= 0
            && let Some(rest) = spaced.strip_prefix(is_currency_sign)
            && !rest.starts_with(|c| is_digit(c) || is_letter(c))
            && !(rest.starts_with(['.', '-', '−'])
                && rest.chars().nth(1).is_some_and(is_digit)
                && spaced.len() < text.len() - end)
        {
            end = text.len() - rest.len();
        }
        figure.range.end = end;
        figure.style.suffix = text[from..end].into();
        figure.rescale(exponent);
    }

    /// The first of `phrases` that `text` starts with, after a space or inside TeX's `\text{}`.
    fn phrase<T: Copy + 'static>(
        self,
        text: &str,
        phrases: impl Fn(&Vocabulary) -> &'static [(&'static str, T)],
    ) -> Option<(usize, T)> {
        let mut rest = text
            .strip_prefix(|c| is_space(c) || c == '-')
            .unwrap_or(text);
        let mut braced = false;
        if self.tex {
            let skips = ["\\,", "\\ ", "\\;", "\\!", "~", " ", "\\text{", "\\mathrm{"];
            while let Some(skip) = skips.iter().find(|skip| rest.starts_with(**skip)) {
                braced |= skip.ends_with('{');
                rest = &rest[skip.len()..];
            }
            rest = rest
                .strip_prefix('\\')
                .filter(|r| r.starts_with('%'))
                .unwrap_or(rest);
        }
        let first = rest.bytes().next()?.to_ascii_lowercase();
        let (length, meaning) = vocabulary::of(self.locale).find_map(|words| {
            let mut likely = phrases(words)
                .iter()
                .filter(|it| it.0.as_bytes()[0] == first);
            likely.find_map(|(phrase, meaning)| Some((phrase_at(rest, phrase)?, *meaning)))
        })?;
        let closing = usize::from(braced && rest[length..].starts_with('}'));
        Some((text.len() - rest.len() + length + closing, meaning))
    }

    /// Whether `before` ends in a hedge.
    pub fn is_hedge(self, before: &str) -> bool {
        let before = trim_end(before, |c| is_space(c) || c == BARRIER || c == '&');
        if before.is_empty() {
            return false;
        }
        if let Some(rest) = before.strip_suffix(['~', '∼', '～']) {
            return !self.tex && !rest.ends_with(|c| is_digit(c) || c == '%');
        }
        let abbreviated = before.strip_suffix('.');
        let (mut word, mut rest) = last_word(abbreviated.unwrap_or(before));
        // `Roughly a 30% gain` is hedged, but `a lesson about a 30% gain` is not.
        if is_one_of(word, &["a", "an"])
            && let earlier = last_word(rest)
            && is_one_of(earlier.0, &["roughly", "approximately"])
        {
            (word, rest) = earlier;
        }
        if abbreviated.is_some() && !is_one_of(word, &["approx", "ca"]) {
            return false;
        }
        before.ends_with(['≈', '≃'])
            || (rest.ends_with('\\') && matches!(word, "sim" | "simeq"))
            || vocabulary::of(self.locale).any(|words| is_one_of(word, words.hedges))
    }
}

/// The `k` of `5k`, or the `m` of `$5m`, and its power.
fn attached_scale(text: &str, figure: &Figure) -> Option<&'static (&'static str, i32)> {
    let is_money = !figure.style.prefix.is_empty() || follows_money(&text[..figure.range.start]);
    let money = if is_money { MONEY_SCALES } else { &[] };
    ATTACHED_SCALES.iter().chain(money).find(|(name, _)| {
        (text[figure.digits.end..].strip_prefix(name)).is_some_and(|rest| {
            !name.is_ascii() || !rest.starts_with(|c| is_letter(c) || is_digit(c))
        })
    })
}

/// Whether `before` ends in `USD ` or in `$1–`, either of which makes the next figure an amount.
fn follows_money(before: &str) -> bool {
    match before.strip_suffix(is_minus) {
        Some(low) => (low.trim_end_matches(|c: char| is_digit(c) || ".,".contains(c)))
            .ends_with(is_currency_sign),
        None => CURRENCY_CODES.contains(&last_word(before).0),
    }
}

/// The length and the power of the ` k` in `5 k€`.
fn scale_of_currency(after: &str) -> Option<(usize, i32)> {
    let rest = after.strip_prefix(is_space)?;
    rest.chars().take(3).find(|c| is_currency_sign(*c))?;
    let (name, power) = ATTACHED_SCALES.iter().find(|(name, _)| {
        (rest.strip_prefix(name)).is_some_and(|sign| sign.starts_with(is_currency_sign))
    })?;
    Some((after.len() - rest.len() + name.len(), *power))
}

/// The length of the `e` or `× 10^` that `text` starts with, what closes the power, and whether
/// its digits are raised.
fn power_opening(text: &str) -> Option<(usize, &'static str, bool)> {
    if text.starts_with(['e', 'E']) {
        return Some((1, "", false));
    }
    let spaced = &text[run(text, is_space)..];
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
    match digits().try_fold(0, append) {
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

impl Figure {
    pub(super) fn rescale(&mut self, exponent: i32) {
        self.value = self.value.shift(exponent);
        self.precision -= exponent;
        self.style.exponent = exponent;
    }

    /// Takes in parentheses that stand around all of `text`, as accountants write a minus.
    pub fn negated_by_parentheses(mut self, text: &str) -> Self {
        let (before, after) = (
            text[..self.range.start].trim(),
            text[self.range.end..].trim(),
        );
        let currency = before
            .strip_suffix('(')
            .filter(|c| c.trim().chars().all(is_currency_sign));
        let unit = after
            .strip_prefix(')')
            .filter(|unit| matches!(unit.trim(), "" | "%"));
        let (Some(currency), Some(unit), false) = (currency, unit, self.signed) else {
            return self;
        };
        if !currency.is_empty() {
            self.style.prefix = currency.into();
        }
        if !unit.is_empty() && self.style.exponent == 0 {
            (self.style.unit, self.style.suffix) = (Unit::Percent, "%".into());
            self.rescale(-2);
        }
        self.range = text.len() - text.trim_start().len()..text.trim_end().len();
        self.value = -self.value;
        (self.signed, self.style.parentheses) = (true, true);
        self
    }
}
