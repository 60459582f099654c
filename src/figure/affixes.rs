//! What stands around a figure's digits: a hedge, a sign, a currency, a scale and a unit.

use super::text::*;
use super::units::{self, Measures};
use super::vocabulary::{self, ATTACHED_SCALES, CURRENCY_CODES, MONEY_SCALES, Vocabulary};
use super::{Figure, Reader, Unit};

impl Reader {
    /// Where the currency before the digits starts, with any sign between them; else `at`.
    pub(super) fn currency_before(self, text: &str, at: usize) -> usize {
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

    pub(super) fn take_sign(self, text: &str, figure: &mut Figure) {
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

    /// The unit that `after` opens with. In TeX it takes `\text{kg}`, since a letter is a variable.
    pub fn measures_after(self, after: &str) -> Measures {
        if !self.tex {
            return units::opening(after.strip_prefix('-').unwrap_or(after));
        }
        let is_gap = |c: char| is_space(c) || "\\,;!~".contains(c);
        let command = after.trim_start_matches(is_gap);
        let unit = ["text{", "mathrm{"]
            .iter()
            .find_map(|it| command.strip_prefix(it));
        unit.map_or(&[], |unit| units::opening(unit.trim_start_matches(is_gap)))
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
