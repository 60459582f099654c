//! The words that multiply a figure: its scale, and percent and its like.

use super::text::*;
use super::vocabulary::{self, MONEY_SCALES, is_currency_code};
use super::{Locale, Reader, Unit, units};

/// A scale at the start of a text.
#[derive(Debug, Clone, Copy)]
pub struct Scale {
    pub length: usize,
    pub power: i32,
    /// Otherwise it may be a unit, as the `M` of `5 M` may, unless the figure is money.
    pub is_sure: bool,
}

const TEX_GAPS: [&str; 8] = ["\\,", "\\ ", "\\;", "\\!", "~", " ", "\\text{", "\\mathrm{"];

/// How accountants head a column of thousands.
const THOUSANDS: [&str; 3] = ["000", "000s", "'000"];

impl Reader {
    /// What `find` makes of the words that open `text`, after a space or inside TeX's `\text{}`,
    /// and where they end.
    fn opening<T>(
        self,
        text: &str,
        find: impl FnOnce(&str) -> Option<(usize, T)>,
    ) -> Option<(usize, T)> {
        let mut rest = (text.strip_prefix(|c| is_space(c) || c == '-')).unwrap_or(text);
        let mut braced = false;
        if self.tex {
            while let Some(gap) = TEX_GAPS.iter().find(|gap| rest.starts_with(**gap)) {
                braced |= gap.ends_with('{');
                rest = &rest[gap.len()..];
            }
            rest = (rest.strip_prefix('\\').filter(|it| it.starts_with('%'))).unwrap_or(rest);
        }
        // No such word starts with a digit, an operator or a bracket.
        rest.starts_with(|c: char| {
            c.is_alphabetic() || c == '%' || !(c.is_ascii() || is_minus(c) || c == '×')
        })
        .then_some(())?;
        let (length, meaning) = find(rest)?;
        let closing = usize::from(braced && rest[length..].starts_with('}'));
        Some((text.len() - rest.len() + length + closing, meaning))
    }

    /// The percent sign or the like that `text` opens with, and its length.
    pub fn rate(self, text: &str) -> Option<(usize, Unit)> {
        self.opening(text, |rest| {
            let own = || {
                let mut own =
                    (self.locale.words().iter()).filter(|it| it.power.is_none() && !it.leads);
                own.find_map(|it| Some((word_at(rest, it.spelling)?, Unit::Percent)))
            };
            let listed = vocabulary::of(self.locale).find_map(|words| first_at(rest, words.units));
            listed.map(|(length, _, unit)| (length, unit)).or_else(own)
        })
    }

    /// The scale that `text` opens with. `thousand million` is one.
    pub fn scale(self, text: &str) -> Option<Scale> {
        let mut scale = self.one_scale(text)?;
        while let Some(next) = self.one_scale(&text[scale.length..])
            && next.is_sure
            && next.power > scale.power
        {
            (scale.length, scale.power) = (scale.length + next.length, scale.power + next.power);
        }
        // `96 Tsd. €`
        let after = &text[scale.length..];
        let undotted = after.strip_prefix('.').unwrap_or(after);
        let next = undotted.strip_prefix(is_space).unwrap_or(undotted);
        let is_sign = |rest: &str| !rest.starts_with(|c| is_digit(c) || is_letter(c));
        if next.strip_prefix(is_currency_sign).is_some_and(is_sign) {
            (scale.length, scale.is_sure) = (text.len() - undotted.len(), true);
        }
        scale.is_sure |= is_currency_code(first_word(next).0);
        Some(scale)
    }

    fn one_scale(self, text: &str) -> Option<Scale> {
        let (length, (name, power, is_attached)) = self.opening(text, |rest| {
            let mut own = self.locale.words().iter().filter(|it| !it.leads);
            let (length, name, power) = own
                .find_map(|it| first_at(rest, &[(it.spelling, it.power?)]))
                .or_else(|| vocabulary::of(self.locale).find_map(|it| first_at(rest, it.scales)))
                .or_else(|| first_at(rest, MONEY_SCALES))?;
            Some((length, (name, power, rest.len() == text.len())))
        })?;
        let (rest, is_short) = (&text[length..], is_short(name));
        // `$5 T-shirts`, `$9 B&B`, `$5 m²` and `3 hundred-dollar bills` have no scale.
        let joins = rest
            .strip_prefix(['-', '&'])
            .is_some_and(|it| it.starts_with(is_letter));
        if (joins && ((is_short && !is_attached) || power == 2))
            || (is_short && rest.starts_with(['²', '³']))
        {
            return None;
        }
        let is_sure = match name {
            "k" | "K" | "M" => is_attached,
            "mn" | "bn" => true,
            _ => {
                let is_own = || self.locale.words().iter().any(|it| it.spelling == name);
                let needs_money = MONEY_SCALES.iter().any(|it| it.0 == name) && !is_own();
                !is_short && !needs_money && !units::is_known(name)
            }
        };
        // In TeX a letter that stands apart is a variable.
        let is_variable = self.tex && is_short && !is_attached && !text[..length].contains('{');
        (!is_variable).then_some(Scale {
            length,
            power,
            is_sure,
        })
    }

    /// Where the word starts that stands before the digits at `at` and scales them, as in
    /// `yüzde 20`; and its power, unless it means percent.
    pub(super) fn word_before(self, text: &str, at: usize) -> Option<(usize, Option<i32>)> {
        let mut leading = self.locale.words().iter().filter(|it| it.leads);
        leading.find_map(|word| {
            let before = trim_end(&text[..at], is_space);
            let start = before.len().checked_sub(word.spelling.len())?;
            let stands = word_at(before.get(start..)?, word.spelling).is_some()
                && !before[..start].ends_with(char::is_alphabetic);
            (stands && !is_short(word.spelling)).then_some((start, word.power))
        })
    }

    /// The unit and the power that a column's header gives its figures: `Sales ($m)`, `Move, %`.
    pub fn unit_of_header(self, header: &str) -> Option<(Unit, i32)> {
        let mut words = header.split(|c: char| !c.is_alphabetic());
        let is_money = header.contains(is_currency_sign) || words.any(is_currency_code);
        let mut starts = header.char_indices().filter(|(at, c)| {
            let last = header[..*at].chars().next_back();
            let is_inside = c.is_alphanumeric() && last.is_some_and(char::is_alphanumeric);
            !is_space(*c) && !is_inside
        });
        starts.find_map(|(at, _)| {
            let (before, rest) = header.split_at(at);
            // In `At 5%` the sign belongs to a figure of the header's own.
            if before.trim_end().ends_with(is_digit) || last_word(before).0 == "per" {
                return None;
            }
            let is_thousands = THOUSANDS.contains(&rest.trim_end_matches([')', ']']))
                && !before.trim_end_matches([',', '.']).ends_with(is_digit);
            let scale = self
                .scale(rest)
                .filter(|it| is_money || !is_short(&rest[..it.length]) || it.power > 6);
            let power = scale.filter(|it| it.is_sure || is_money).map(|it| it.power);
            let rate = self.rate(rest).map(|(_, unit)| (unit, unit.exponent()));
            rate.or(power
                .or(is_thousands.then_some(3))
                .map(|it| (Unit::Plain, it)))
        })
    }
}

/// One or two letters, in a script that needs more to make a word.
fn is_short(name: &str) -> bool {
    name.chars().nth(2).is_none() && name.chars().all(|c| c.is_alphabetic() && c < '\u{3000}')
}

/// The first of these words that `text` opens with: its length there, and its entry.
#[inline]
fn first_at<T: Copy>(text: &str, words: &[(&'static str, T)]) -> Option<(usize, &'static str, T)> {
    let first = *text.as_bytes().first()?;
    let may_match = |name: &str| !first.is_ascii() || (name.as_bytes()[0] ^ first) & !0x20 == 0;
    (words.iter().filter(|it| may_match(it.0)))
        .find_map(|(name, meaning)| Some((word_at(text, name)?, *name, *meaning)))
}

/// The length of `name` at the start of `text`, unless the text's word goes on. Only a short name
/// has a letter case of its own.
fn word_at(text: &str, name: &str) -> Option<usize> {
    let is_cased = is_short(name) && !matches!(name, "pp" | "bp" | "bn" | "mn");
    let length = match is_cased {
        true => text.starts_with(name).then_some(name.len())?,
        false => phrase_at(text, name)?,
    };
    // From Thai on, most scripts put no space between words.
    let ends_word = is_cased || name.ends_with(|c: char| c.is_alphabetic() && c < '\u{E00}');
    let goes_on = |c: char| (c.is_alphabetic() && c < '\u{3000}') || (is_cased && is_digit(c));
    (!(ends_word && text[length..].starts_with(goes_on))).then_some(length)
}

impl Locale {
    /// Each word for a scale or a rate, with its power of ten. Letters such as `m` need money.
    pub fn multipliers(self, is_money: bool) -> impl Iterator<Item = (&'static str, i32)> {
        let listed = vocabulary::of(self).flat_map(|words| {
            let rates = words
                .units
                .iter()
                .map(|(word, unit)| (*word, unit.exponent()));
            rates.chain(words.scales.iter().copied())
        });
        let letters = MONEY_SCALES.iter().copied().filter(move |_| is_money);
        let own = self
            .words()
            .iter()
            .map(|it| (it.spelling, it.power.unwrap_or(-2)));
        listed.chain(letters).chain(own.collect::<Vec<_>>())
    }
}
