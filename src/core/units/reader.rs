//! Reading the words of a unit.
//!
//! ```text
//! unit    = ["Δ"] (product | noun)? (per [amount] ("(" product ")" | product | noun))*
//! product = term (("·" | "*" | " ") term)*             a space only between symbols
//! term    = ["square" | "cubic"] name [power | "squared" | "cubed"]
//! per     = "/" | "per" | "a" | "an" | "each" | "every" | "monthly" and its like
//! ```
//!
//! A noun that is no unit, as in `pages per hour` and `$5 per share`, counts things and is left out.

use compact_str::CompactString;

use super::dimension::WHOLE;
use super::table::{Meanings, Names, is_stranger, meanings};
use super::wording::RAISED_DIGITS;
use crate::core::Number;
use crate::scan::run;

const MOST_TERMS: usize = 8;
/// In letters, of up to two bytes each.
const LONGEST_WORD: usize = 40;
/// Words after which `in` is still an inch.
const AFTER_INCHES: [&str; 10] = [
    "tall", "wide", "long", "high", "deep", "thick", "by", "x", "and", "of",
];
/// Words that may part a number from its unit.
const MORE: [&str; 7] = [
    "more",
    "fewer",
    "extra",
    "further",
    "additional",
    "whole",
    "full",
];
#[rustfmt::skip]
const ADVERBS: [(&str, &str); 8] = [
    ("annual", "year"), ("p.a", "year"),
    ("hourly", "h"), ("daily", "day"), ("weekly", "week"), ("monthly", "month"), ("yearly", "year"), ("annually", "year"),
];
/// The words that a `per` may open with, beside [`ADVERBS`].
const PER: [&str; 7] = ["per", "a", "an", "each", "every", "in", "over"];
const POWERS: [(&str, i32); 4] = [("square", 2), ("sq", 2), ("cubic", 3), ("cu", 3)];
const AMOUNTS: [(&str, i32); 7] = [
    ("hundred", 2),
    ("thousand", 3),
    ("million", 6),
    ("billion", 9),
    ("k", 3),
    ("K", 3),
    ("M", 6),
];

pub struct Reader<'a> {
    pub text: &'a str,
    pub at: usize,
    pub names: Option<&'a dyn Names>,
    pub terms: Vec<(&'static Meanings, i32)>,
}

/// A space, or a line's end where it has wrapped.
fn is_gap(c: char) -> bool {
    c.is_whitespace() && !matches!(c, '\r' | '\u{2028}')
}

fn is_in_word(c: char) -> bool {
    match c.is_ascii() {
        true => c.is_ascii_alphabetic() || c == '$',
        false => {
            c.is_lowercase()
                || c.is_uppercase()
                || matches!(c, '°' | '′' | '″' | '℃' | '℉' | '¢'..='¥' | '฿' | '\u{20A0}'..='\u{20C0}' | '＄' | '￡' | '￥')
        }
    }
}

impl<'a> Reader<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Whether it opens with an ordinary word, and no `per` follows that. Most text does.
    pub fn has_no_unit(&self) -> bool {
        let word = |text: &'a str| {
            let text = &text[run(text, is_gap)..];
            text.split_at(run(text, |c| c.is_ascii_alphabetic()))
        };
        let is_per = |word: &str| PER.contains(&word) || ADVERBS.iter().any(|it| it.0 == word);
        let (first, rest) = word(self.rest());
        let (second, beyond) = word(rest);
        self.names.is_none()
            && !first.is_empty()
            && (rest.is_empty() || rest.starts_with([' ', '\n', ',', '.']))
            && !beyond.starts_with(['/', '.'])
            && !is_per(first)
            && !is_per(second)
            && !MORE.contains(&first)
            && !POWERS.iter().any(|it| it.0.eq_ignore_ascii_case(first))
            && is_stranger(first)
    }

    /// Reads all that `read` does, or nothing.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (at, known) = (self.at, self.terms.len());
        let found = read(self)
            .filter(|_| self.terms.len() <= MOST_TERMS && self.at <= MOST_TERMS * LONGEST_WORD);
        if found.is_none() {
            self.at = at;
            self.terms.truncate(known);
        }
        found
    }

    #[inline]
    fn skip(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let (start, end) = (self.at, self.at + 2 * LONGEST_WORD);
        self.at += run(&self.text[start..self.text.floor_char_boundary(end)], test);
        &self.text[start..self.at]
    }

    #[inline]
    fn eat(&mut self, mark: &str) -> bool {
        let found = self.rest().starts_with(mark);
        self.at += if found { mark.len() } else { 0 };
        found
    }

    /// What stands before any `per`. Says whether it is marked as a difference.
    pub fn head(&mut self) -> bool {
        let is_difference = self.attempt(|it| {
            it.skip(|c| is_gap(c) || c == '-');
            it.attempt(|it| {
                (MORE.contains(&it.word()) && !it.skip(is_gap).is_empty()).then_some(())
            });
            if it.eat("(") {
                return (it.product(1).is_some() && it.eat(")")).then_some(false);
            }
            let is_difference = it.eat("Δ") || it.eat("∆");
            (it.attempt(|it| it.product(1)).or_else(|| it.noun())).map(|()| is_difference)
        });
        is_difference == Some(true)
    }

    /// The next word, after any space.
    fn word(&mut self) -> &'a str {
        self.skip(is_gap);
        self.skip(is_in_word)
    }

    fn noun(&mut self) -> Option<()> {
        let word = self.word();
        let is_per = word == "per"
            || ADVERBS.iter().any(|it| it.0 == word)
            || matches!(word, "each" | "every");
        (word.len() > 2
            && !is_per
            && !matches!(
                word,
                "and" | "for" | "the" | "over" | "than" | "with" | "after" | "within"
            ))
        .then_some(())
    }

    /// Two symbols with nothing between them: the `kgK` of `J/kgK`.
    fn run_together(&mut self) -> Option<()> {
        let word = self.skip(is_in_word);
        let symbol = |it: &str| meanings(it).filter(|it| it.is_symbol && !it.is_weak);
        let mut seams = word.match_indices(|c: char| c.is_uppercase() || c == '°');
        let both = seams.find_map(|(at, _)| Some([symbol(&word[..at])?, symbol(&word[at..])?]))?;
        self.terms.extend(both.map(|it| (it, -WHOLE)));
        Some(())
    }

    fn product(&mut self, sign: i32) -> Option<()> {
        self.attempt(|it| it.term(sign))
            .or_else(|| (sign < 0).then(|| self.run_together())?)?;
        let next = |it: &mut Self| {
            // Below the line, `GB-month` and `m²K` are products too.
            let is_tight =
                it.text[..it.at].ends_with(RAISED_DIGITS) && it.rest().starts_with(is_in_word);
            let is_dot = ["·", "⋅", "*"].iter().any(|dot| it.eat(dot))
                || (sign < 0 && (is_tight || it.eat("-")));
            let is_spaced = !is_dot && !it.skip(is_gap).is_empty() && !it.rest().starts_with("in");
            let (last, _) = *it.terms.last()?;
            it.term(sign)?;
            let are_symbols = [last, it.terms.last()?.0]
                .iter()
                .all(|it| it.is_symbol && !it.is_weak);
            (is_dot || (is_spaced && are_symbols)).then_some(())
        };
        while self.attempt(next).is_some() {}
        Some(())
    }

    fn term(&mut self, sign: i32) -> Option<()> {
        let before = self.attempt(|it| {
            let word = it.skip(is_in_word);
            let (_, power) = POWERS.iter().find(|it| it.0.eq_ignore_ascii_case(word))?;
            it.skip(|c| is_gap(c) || c == '.' || c == '-');
            Some(power * WHOLE)
        });
        let meanings = self.name()?;
        let power = before
            .or_else(|| self.attempt(Self::power))
            .unwrap_or(WHOLE);
        self.terms.push((meanings, sign * power));
        (!self.rest().starts_with(['&', '_'])).then_some(())
    }

    /// The longest name of up to three words.
    fn name(&mut self) -> Option<&'static Meanings> {
        let start = self.at;
        let own = self.names.and_then(|names| names.opening(self.rest()));
        let word = self.skip(is_in_word);
        (own.is_some() || !(word.is_empty() || is_stranger(word))).then_some(())?;
        let mut spelling = CompactString::from(word);
        let mut found = meanings(&spelling)
            .map(|it| (self.at, it))
            .filter(|_| self.stands_alone(&spelling));
        let mut goes_on = !spelling.is_empty() && super::table::opens_a_name(&spelling);
        while goes_on
            && let joint = self.skip(|c| is_gap(c) || "-·.".contains(c))
            && (1..=3).contains(&joint.len())
            && joint != "."
        {
            let word = self.skip(is_in_word);
            spelling.extend([" ", word]);
            found = meanings(&spelling).map(|it| (self.at, it)).or(found);
            goes_on = !word.is_empty() && super::table::opens_a_name(&spelling);
        }
        let own = own.map(|(length, it)| (start + length, it));
        let (end, found) = [found, own]
            .into_iter()
            .flatten()
            .max_by_key(|it| (it.0, it.1.is_symbol))?;
        self.at = end;
        Some(found)
    }

    /// `5 t-shirts`, `3 A's` and `4 in total` have no unit.
    fn stands_alone(&self, word: &str) -> bool {
        let rest = self.rest();
        let next = rest.trim_start();
        let next = &next[..next
            .find(|c: char| !c.is_alphanumeric())
            .unwrap_or(next.len())];
        let is_joined = rest
            .strip_prefix(['-', '\'', '’', '.'])
            .is_some_and(|it| it.starts_with(char::is_alphabetic));
        let is_preposition = word.eq_ignore_ascii_case("in")
            && rest.starts_with(is_gap)
            && !next.is_empty()
            && !AFTER_INCHES.contains(&next);
        !(is_preposition || (word.len() == 1 && is_joined))
    }

    /// In twelfths: `²`, `⁻¹`, `^2`, `^{-1}`, `^(1/2)`, the 2 of `km2`, and `squared`.
    fn power(&mut self) -> Option<i32> {
        let size = |digits: &str| {
            digits
                .parse::<i32>()
                .ok()
                .filter(|it| (1..=24).contains(it))
        };
        if self.eat("^") {
            let close = [("(", ")"), ("{", "}")]
                .into_iter()
                .find(|it| self.eat(it.0));
            let sign = if self.eat("-") || self.eat("−") {
                -WHOLE
            } else {
                WHOLE
            };
            let above = sign * size(self.skip(|c| c.is_ascii_digit()))?;
            let below = if close.is_some() && self.eat("/") {
                size(self.skip(|c| c.is_ascii_digit()))?
            } else {
                1
            };
            return (close.is_none_or(|it| self.eat(it.1)) && above % below == 0)
                .then_some(above / below);
        }
        let sign = if self.eat("⁻") { -WHOLE } else { WHOLE };
        let raised = self.skip(|c| RAISED_DIGITS.contains(&c));
        if !raised.is_empty() {
            let digits = raised
                .chars()
                .filter_map(|c| RAISED_DIGITS.iter().position(|it| *it == c));
            return Some(sign * size(&digits.map(|it| it.to_string()).collect::<String>())?);
        }
        // `5m30s` and `5ft2in` are mixed forms.
        match self.skip(|c| c.is_ascii_digit()) {
            "" => [("squared", 2), ("cubed", 3)]
                .into_iter()
                .find(|it| {
                    self.attempt(|own| (own.word() == it.0).then_some(()))
                        .is_some()
                })
                .map(|it| it.1 * WHOLE),
            digit @ ("2" | "3") if !self.rest().starts_with(is_in_word) => {
                Some(size(digit)? * WHOLE)
            }
            _ => None,
        }
    }

    /// A `per` and what follows it. Gives its amount: the 100 of `per 100 km`.
    pub fn divisor(&mut self) -> Option<Number> {
        self.skip(is_gap);
        let is_slash = self.eat("/");
        let own = self
            .names
            .and_then(|names| names.per(self.rest()))
            .filter(|_| !is_slash);
        self.at += own.unwrap_or(0);
        let mut word = match is_slash || own.is_some() {
            true => "per",
            false if self.eat("p.a") => "p.a",
            false => self.skip(char::is_alphabetic),
        };
        // `$240 in a year` is a price, but `60 minutes in an hour` is a sentence.
        if matches!(word, "in" | "over") && self.terms.is_empty() {
            word = Some(self.word()).filter(|it| matches!(*it, "a" | "an"))?;
        }
        if let Some((_, unit)) = ADVERBS.iter().find(|it| it.0 == word) {
            self.terms.push((meanings(unit)?, -WHOLE));
            return Some(Number::ONE);
        }
        let is_per = word == "per";
        (is_per || matches!(word, "a" | "an" | "each" | "every")).then_some(())?;
        let is_tight = self.skip(is_gap).is_empty();
        if !is_per {
            return self
                .term(-1)
                .filter(|()| self.terms.last().is_some_and(|it| !it.0.is_symbol))
                .map(|()| Number::ONE);
        }
        let digits = self.attempt(|it| {
            Number::parse(&it.skip(|c| c.is_ascii_digit() || c == ',').replace(',', ""))
        });
        // `80/100` is a fraction, and `5 km / 2 h` a division.
        let power = (digits.as_ref().map_or(0, Number::magnitude)).max(0);
        (digits.as_ref())
            .is_none_or(|it| {
                *it == Number::decimal(1, power)
                    && (!is_slash
                        || (is_tight && !self.terms.is_empty() && power > 0)
                        || self.rest().starts_with(['k', 'K', 'M']))
            })
            .then_some(())?;
        let scale = self.attempt(|it| {
            it.skip(is_gap);
            let (word, power) = AMOUNTS.into_iter().find(|own| it.eat(own.0))?;
            // The `K` of `J/K` is a kelvin, and the `M` of `$3/MTok` and `$3/M tokens` a million.
            let is_counted = it
                .rest()
                .trim_start()
                .get(..3)
                .is_some_and(|it| it.eq_ignore_ascii_case("tok") || it == "req");
            let stands = !it.rest().starts_with(is_in_word) && (word.len() > 1 || digits.is_some());
            (stands || is_counted).then_some(power)
        });
        let amount = Number::decimal(1, power + scale.unwrap_or(0));
        let units = self.attempt(|it| {
            it.skip(is_gap);
            let is_open = it.eat("(");
            it.product(-1)?;
            (!is_open || it.eat(")")).then_some(())
        });
        let found = units.or_else(|| {
            let is_acronym = self
                .rest()
                .trim_start()
                .chars()
                .take(4)
                .skip(1)
                .any(char::is_uppercase);
            self.attempt(Self::noun)?;
            // `per person-hour`, `per vCPU hour`
            self.attempt(|it| {
                (it.eat("-") || (is_acronym && it.eat(" "))).then(|| it.product(-1))?
            });
            Some(())
        });
        (found.is_some() || (amount != Number::ONE && (!is_slash || self.rest().is_empty())))
            .then_some(amount)
    }
}
