//! The parts of the grammar that read one operand: its fraction, and the words of its unit.

use std::ops::Range;

use super::expr::{Expr, Label, Node};
use super::parse::{Parser, operator, share_in_brackets};
use crate::core::Number;
use crate::figure::text::is_letter;
use crate::figure::{Figure, Form, is_ordinal_ending, units};
use crate::prose::{Gap, Kind, Tag};

/// More words than these between a number and an operator are a sentence, not a unit.
const MOST_UNIT_WORDS: usize = 10;

impl Parser<'_> {
    /// A figure, a fraction or a mixed number.
    pub(super) fn number(&mut self) -> Option<Figure> {
        if let Some((fraction, end)) = self.fraction(self.at) {
            // To a carpenter `1-1/2` is one and a half.
            let is_hyphenated = self.tokens.is_tight(self.at)
                && self.tokens.spelling(self.at.wrapping_sub(1)) == "-"
                && self.tokens.is_tight(self.at - 1)
                && !self.tokens.get(self.at).tex;
            let stands_alone = self.kind(end).is_relation();
            self.ambiguous |= is_hyphenated && !stands_alone;
            if fraction.style.suffix.is_empty() {
                self.at = end;
                return Some(fraction);
            }
        }
        let whole = self
            .tokens
            .figure(self.at)
            .filter(|_| self.kind(self.at).is_number())?;
        self.at += 1;
        let from = self.at + usize::from(self.tokens.spelling(self.at) == "and");
        if is_whole(whole)
            && whole.style.suffix.is_empty()
            && self.tokens.get(from).gap <= Gap::Space
            && let Some((mut mixed, end)) = self.fraction(from)
            && mixed.written() < Number::ONE
        {
            mixed.value = &mixed.value + &whole.value.shift(mixed.style.exponent);
            (mixed.range.start, mixed.digits.start) = (whole.range.start, whole.digits.start);
            mixed.style.prefix = whole.style.prefix.clone();
            mixed.style.form = Form::Fraction { mixed: true };
            self.at = end;
            return Some(mixed);
        }
        Some(whole.clone())
    }

    /// `3/4` or `\frac{3}{4}` in whole numbers, and the token after it.
    fn fraction(&self, at: usize) -> Option<(Figure, usize)> {
        let tokens = self.tokens;
        let (above, below, end) = if self.kind(at) == Kind::Frac {
            let (above, next) = self.braced_number(at + 1)?;
            let (below, end) = self.braced_number(next)?;
            (above, below, end)
        } else {
            let in_chain = tokens.before(at).kind == Kind::Slash && tokens.is_tight(at);
            let is_fraction = self.kind(at + 1) == Kind::Slash
                && self.kind(at + 2).is_number()
                && tokens.is_tight(at + 1)
                && tokens.is_tight(at + 2)
                && !in_chain
                && !matches!(
                    self.kind(at + 3),
                    Kind::Caret | Kind::Raised(_) | Kind::Factorial
                );
            is_fraction.then_some((at, at + 2, at + 3))?
        };
        let (above, below) = (tokens.figure(above)?, tokens.figure(below)?);
        let is_plain = |figure: &Figure| is_whole(figure) && !figure.has_currency();
        let is_braced_with_unit = self.kind(at) == Kind::Frac && !below.style.suffix.is_empty();
        if !is_plain(above)
            || !is_plain(below)
            || !above.style.suffix.is_empty()
            || is_braced_with_unit
        {
            return None;
        }
        let mut fraction = below.clone();
        fraction.value = (above.value.checked_div(&below.written())?).shift(below.style.exponent);
        fraction.range = tokens.bytes(at..end);
        fraction.digits = fraction.range.start..fraction.range.end - below.style.suffix.len();
        fraction.style.form = Form::Fraction { mixed: false };
        fraction.hedged = above.hedged;
        Some((fraction, end))
    }

    /// The token of the number in `{3}` or `3`, and the token after it all.
    fn braced_number(&self, at: usize) -> Option<(usize, usize)> {
        match (self.kind(at), self.kind(at + 2)) {
            (Kind::Number(_), _) => Some((at, at + 1)),
            (Kind::Open('{'), Kind::Close('{')) => Some((at + 1, at + 3)),
            _ => None,
        }
    }

    /// The words after an operand. They are passed over only if the arithmetic goes on after them.
    pub(super) fn unit_words(&mut self) -> Range<usize> {
        let start = self.at;
        let mut end = start;
        while end - start < MOST_UNIT_WORDS
            && let Some(length) = self.unit_word(end, end == start)
        {
            end += length;
        }
        let next = self.kind(end);
        if next.is_relation()
            || matches!(next, Kind::Close(_))
            || operator(self.tokens, end).is_some()
        {
            self.at = end;
        }
        start..end
    }

    pub(super) fn label(&self, operand: &Expr, words: &Range<usize>) -> Label {
        let own = match &operand.node {
            Node::Figure(figure) if figure.unit.is_some() => Some(figure.end()),
            _ => None,
        };
        let is_later = |end: usize| {
            self.tokens.get(words.end).range.start < end && words.end < self.tokens.len()
        };
        match own {
            // `100 m/100 s` is a division.
            Some(end) if is_later(end) && self.kind(words.end) == Kind::Slash => Label::Misplaced,
            Some(end) if self.tokens.before(words.end).range.end <= end => Label::Unit,
            None if words.is_empty() => Label::Unit,
            None if words
                .clone()
                .any(|at| !units::measures(self.tokens.spelling(at)).is_empty()) =>
            {
                Label::Misplaced
            }
            _ => Label::Noun,
        }
    }

    /// How many tokens at `at` carry a unit on.
    fn unit_word(&self, at: usize, is_first: bool) -> Option<usize> {
        let tokens = self.tokens;
        let (word, next) = (tokens.spelling(at), self.kind(at + 1));
        if tokens.get(at).gap > Gap::Space {
            return None;
        }
        let is_unit_letter = |at: usize| units::is_letter(tokens.spelling(at));
        match self.kind(at) {
            Kind::Slash if next == Kind::Word || is_unit_letter(at + 1) => Some(2),
            _ if operator(tokens, at).is_some() => None,
            // `2xy` is algebra, where `2kg` is a weight.
            Kind::Word if is_first && tokens.is_tight(at) && word.starts_with(is_letter) => {
                let is_place = is_ordinal_ending(word) && tokens.before(at - 1).kind.is_relation();
                (word.len() > 3 || units::is_known(word) || is_place).then_some(1)
            }
            Kind::Word if word == "of" && is_first && next.starts_operand() => None,
            Kind::Word => (!tokens.has(at, Tag::Clause)).then_some(1),
            Kind::Symbol if word == "a" => {
                (next == Kind::Word && !tokens.is_tight(at)).then_some(1)
            }
            Kind::Symbol if is_first => {
                let is_acronym = word.len() > 1 && next == Kind::Word && !tokens.is_tight(at);
                (is_unit_letter(at) || is_acronym).then_some(1)
            }
            Kind::Symbol => {
                (is_unit_letter(at) || (word.len() > 1 && word.chars().all(is_letter))).then_some(1)
            }
            Kind::Raised(2 | 3) if !is_first => Some(1),
            Kind::Caret if !is_first && matches!(tokens.spelling(at + 1), "2" | "3") => Some(2),
            Kind::Open('(') if share_in_brackets(tokens, at).is_some() => Some(3),
            // An aside in words: `5 (apples)`.
            Kind::Open('(') if !tokens.is_tight(at) && next == Kind::Word => {
                let length = (1..MOST_UNIT_WORDS).find(|n| self.kind(at + n) != Kind::Word)?;
                (self.kind(at + length) == Kind::Close('(')).then_some(length + 1)
            }
            _ => None,
        }
    }
}

fn is_whole(figure: &Figure) -> bool {
    figure.style.form == Form::Decimal && figure.style.places == 0 && !figure.signed
}
