//! A sentence's numbers, in digits and in words, each with its tokens.

use std::ops::Range;

use super::token::Tokens;
use crate::figure::{Figure, NotFigure, may_start_number, read_words};

#[derive(Debug, Clone)]
pub struct Mention {
    pub figure: Figure,
    pub tokens: Range<usize>,
    /// For digits that may be a date, a label or the like.
    pub not_figure: Option<NotFigure>,
}

impl Tokens {
    /// The number that starts at this token. The `3` of `3/4` is one of its own.
    pub fn mention(&self, at: usize) -> Option<Mention> {
        let token = self.get(at);
        let (figure, end) = match self.figure(at) {
            Some(figure) => (figure.clone(), at + 1),
            None if self.is_word(at) && !token.tex && may_start_number(self.spelling(at)) => {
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
        while at < within.end {
            let mention = self.mention(at);
            at = mention.as_ref().map_or(at + 1, |it| it.tokens.end);
            found.extend(mention);
        }
        found
    }
}
