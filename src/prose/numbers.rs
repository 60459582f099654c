//! A sentence's numbers, in digits and in words, each with its tokens.

use std::ops::Range;

use super::lexicon::Tag;
use super::token::Tokens;
use crate::figure::{Figure, NotFigure, read_words};

#[derive(Debug, Clone)]
pub struct Mention {
    pub figure: Figure,
    pub tokens: Range<usize>,
    /// For digits that may be a date, a label or the like.
    pub not_figure: Option<NotFigure>,
}

impl Tokens {
    /// Whether a number may start at this token, in digits or in words.
    #[inline]
    pub fn may_start_number(&self, at: usize) -> bool {
        self.kind(at).is_number()
            || self.has(at, Tag::Number)
            || (self.has(at + 1, Tag::Number) && self.spells(at, &["a", "an"]))
    }

    /// The number that starts at this token. The `3` of `3/4` is one of its own.
    pub fn mention(&self, at: usize) -> Option<Mention> {
        let token = self.get(at);
        let (figure, end) = match self.figure(at) {
            Some(figure) => (figure.clone(), at + 1),
            None if self.is_word(at) && !token.tex && self.may_start_number(at) => {
                let figure = read_words(&self.text, token.range.start)?;
                let own = self.within(&figure.range);
                // `one-off` is no number.
                (self.before(own.end).range.end == figure.range.end).then_some((figure, own.end))?
            }
            None => return None,
        };
        Some(Mention {
            figure,
            tokens: at..end,
            not_figure: token.not_figure,
        })
    }

    /// Every number among these tokens, in order.
    pub fn numbers(&self, within: Range<usize>) -> Vec<Mention> {
        let (mut found, mut at) = (Vec::new(), within.start);
        while let Some(start) = (at..within.end).find(|at| self.may_start_number(*at)) {
            let mention = self.mention(start);
            at = mention.as_ref().map_or(start + 1, |it| it.tokens.end);
            if let Some(mention) = mention {
                found.push(mention);
            }
        }
        found
    }
}
