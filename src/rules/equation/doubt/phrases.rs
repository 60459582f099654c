//! Whether the words inside an equation that fails are more than the names of units.

use super::conversion::measures_at;
use crate::core::Number;
use crate::figure::Figure;
use crate::prose::{Tag, Word};
use crate::rules::equation::expr::Expr;
use crate::rules::equation::failure::Failure;

impl Failure<'_> {
    /// The words before the relation may be what it sets: `a 3x3 kernel with stride = 2`.
    pub(super) fn assigns_a_name(&self) -> bool {
        let tokens = self.tokens;
        let words = self.left.tokens.end..self.left.next;
        let Some(last) = words.clone().next_back() else {
            return false;
        };
        let is_result_named = Self::has_words(self.claim.right)
            || self.claim.right.figures().any(Figure::has_currency);
        let is_unit = measures_at(tokens, last).next().is_some()
            || words
                .clone()
                .any(|at| matches!(tokens.spelling(at), "/" | "per" | "("));
        let is_repeated = words
            .clone()
            .any(|at| tokens.spelling(at) == tokens.spelling(self.span.end));
        let has_others = (self.claim.left.parts())
            .any(|part| !part.words.is_empty() && part.words != words)
            || self.claim.left.figures().any(Figure::has_currency);
        let is_borne_out = match words.len() {
            1 => {
                has_others
                    || tokens.spelling(last).ends_with('s')
                    || !tokens.spelling(last).is_ascii()
            }
            2 => has_others || (is_result_named && self.is_near()),
            _ => is_result_named && (has_others || self.is_near()),
        };
        !(is_unit || is_repeated || is_borne_out)
    }

    /// Words that were taken for a unit may be arithmetic: `3 squared`, `1/2 of the price + 3`.
    pub(super) fn words_operate(&self) -> bool {
        let parts = self.claim.left.parts().chain(self.claim.right.parts());
        parts.filter(|part| !part.words.is_empty()).any(|part| {
            let words: Vec<_> = (part.words.clone())
                .map(|at| self.tokens.spelling(at))
                .collect();
            let changes_value = match words[..] {
                ["to", "the", "power", ..] => true,
                ["and", _, _, ..] => self.tokens.has(part.words.start + 2, Tag::OperatesAfter),
                // `13 fifth-graders` are no fifths.
                _ => {
                    self.tokens.has(part.words.start, Tag::OperatesAfter) && !words[0].contains('-')
                }
            };
            let is_operand = part.words.start < self.span.end;
            changes_value || (is_operand && self.names_another_quantity(part, &words))
        })
    }

    fn names_another_quantity(&self, operand: &Expr, words: &[&str]) -> bool {
        let is_share =
            (operand.figure()).is_some_and(|figure| figure.is_rate() || figure.value < Number::ONE);
        let is_amount = |term: &&Expr| !term.is_rate() && term.figure().is_some();
        let is_first = operand.words.start == self.span.start + 1;
        let follows_result = is_first && self.tokens.before(self.span.start).kind.is_relation();
        // These start a phrase for some other quantity: `3 times his age`.
        let points = |at: usize| {
            let is_article =
                self.tokens.word(at) == Word::Article && !self.tokens.spells(at, &["a", "an"]);
            is_article || self.tokens.spells(at, &["this", "as", "what"])
        };
        let opens_phrase = match words {
            ["times", word, ..] => !matches!(*word, "a" | "per" | "/" | "each" | "on" | "in"),
            ["of", word, ..] => is_share && !matches!(*word, "a" | "an"),
            _ => points(operand.words.start),
        };
        opens_phrase
            || (operand.is_rate() && self.working.terms().iter().any(is_amount))
            || words
                .iter()
                .any(|word| matches!(*word, "than" | "plus" | "minus" | "twice"))
            || (operand.words.start..operand.words.end - 1)
                .any(|at| self.tokens.word(at) == Word::And && (follows_result || points(at + 1)))
    }
}
