//! What stands around a figure's digits: a hedge, a sign, a currency, a scale and a unit.

use super::text::*;
use super::vocabulary::{self, is_currency_code};
use super::{Figure, Reader, Unit};

impl Reader {
    /// Where the currency before the digits starts, with any sign between them; else `at`.
    pub(super) fn currency_before(self, text: &str, at: usize) -> usize {
        let before = &text[..at];
        let unsigned = before
            .strip_suffix(|c| is_minus(c) || c == '+')
            .unwrap_or(before);
        let spaced = unsigned.strip_suffix(is_space);
        let leads = |c| is_currency_sign(c) || (c == '%' && self.locale.puts_percent_first());
        let Some(rest) = spaced.unwrap_or(unsigned).strip_suffix(leads) else {
            let rest = trim_end(before, is_letter);
            let touches = rest.len() < at && is_currency_code(&before[rest.len()..]);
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
        if self.tex
            && let (word, rest) = last_word(before)
            && !word.is_empty()
            && rest.ends_with('\\')
        {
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
        let (mut end, mut exponent) = (from, 0);
        // `1.2B` is no count of bytes.
        let is_money = || {
            !figure.style.prefix.is_empty()
                || (figure.style.places > 0 && text[from..].starts_with('B'))
                || follows_money(&text[..figure.range.start])
        };
        if let Some(scale) = self
            .scale(&text[from..])
            .filter(|it| it.is_sure || is_money())
        {
            (end, exponent) = (from + scale.length, scale.power);
        } else if let Some((length, unit)) = self.rate(&text[from..]) {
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
        if end > from {
            figure.style.suffix = text[from..end].into();
            figure.rescale(exponent);
        }
        figure.range.end = end;
    }

    /// Whether `before` ends in a hedge.
    pub fn is_hedge(self, before: &str) -> bool {
        let before = trim_end(before, |c| is_space(c) || c == BARRIER || c == '&');
        if !before
            .ends_with(|c: char| matches!(c, 'a'..='z' | 'A'..='Z' | '.' | '~') || !c.is_ascii())
        {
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

/// Whether `before` ends in `USD ` or in `$1–`, either of which makes the next figure an amount.
fn follows_money(before: &str) -> bool {
    match before.strip_suffix(is_minus) {
        Some(low) => (low.trim_end_matches(|c: char| is_digit(c) || ".,".contains(c)))
            .ends_with(is_currency_sign),
        None => is_currency_code(last_word(before).0),
    }
}

impl Figure {
    /// Takes its prefix as a scale of this power, or else as a percent sign.
    pub(super) fn take_leading(&mut self, power: Option<i32>) {
        self.style.leads = true;
        self.style.unit = power.map_or(Unit::Percent, |_| Unit::Plain);
        self.rescale(power.unwrap_or(Unit::Percent.exponent()));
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
