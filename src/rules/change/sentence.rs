//! A sentence's tokens by what they are to a change: figures, dates, words and marks.

use std::ops::Range;

use super::factor::Factor;
use crate::figure::Figure;
use crate::figure::text::is_one_of;
use crate::prose::{Tag, Tokens, Word};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind<'a> {
    Figure(&'a Figure),
    Word(Word),
    Year(u32),
    /// Any other part of a date, or the length of a period.
    Date,
    /// Also a colon or a dash.
    Comma,
    Open,
    Close,
    Arrow,
    /// Arithmetic, a range, code or a semicolon: no statement reaches across it.
    Opaque,
}

#[derive(Debug, Clone)]
pub struct Token<'a> {
    pub kind: Kind<'a>,
    pub range: Range<usize>,
    /// Its place among the passage's tokens.
    pub index: usize,
}

pub struct Sentence<'a> {
    pub all: &'a Tokens,
    /// Those of its passage.
    pub factors: &'a [Factor],
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Sentence<'a> {
    /// Beyond either end, `Opaque`.
    pub fn kind(&self, at: usize) -> Kind<'a> {
        self.tokens.get(at).map_or(Kind::Opaque, |token| token.kind)
    }

    pub fn before(&self, at: usize) -> Kind<'a> {
        self.kind(at.wrapping_sub(1))
    }

    pub fn is(&self, at: usize, word: Word) -> bool {
        self.kind(at) == Kind::Word(word)
    }

    pub fn spelling(&self, at: usize) -> &'a str {
        let token = self.tokens.get(at);
        token.map_or("", |token| &self.all.text[token.range.clone()])
    }

    #[inline]
    pub fn spells(&self, at: usize, list: &[&str]) -> bool {
        let first = |token: &Token| self.all.text.as_bytes().get(token.range.start).copied();
        let initial = self
            .tokens
            .get(at)
            .and_then(first)
            .unwrap_or(0)
            .to_ascii_lowercase();
        let may_start =
            |word: &&str| word.as_bytes().first() == Some(&initial) || !initial.is_ascii();
        list.iter().any(may_start) && is_one_of(self.spelling(at), list)
    }

    pub fn mentions(&self, mut within: Range<usize>, list: &[&str]) -> bool {
        within.any(|at| self.spells(at, list))
    }

    pub fn index(&self, at: usize) -> usize {
        self.tokens.get(at).map_or(usize::MAX, |token| token.index)
    }

    pub fn has(&self, at: usize, tag: Tag) -> bool {
        self.all.has(self.index(at), tag)
    }

    pub fn has_any(&self, mut within: Range<usize>, tag: Tag) -> bool {
        within.any(|at| self.has(at, tag))
    }

    pub fn factor(&self, at: usize) -> Option<&'a Factor> {
        factor_at(self.factors, self.tokens.get(at)?.range.start)
    }

    /// Whether a word only tells how a level came about: `the 500 that we sold`.
    pub fn narrates(&self, at: usize) -> bool {
        let is_past = self.is(at, Word::Other)
            && self.spelling(at).len() > 4
            && self.spelling(at).ends_with("ed");
        (is_past || self.has(at, Tag::Narrating)) && !self.has(at, Tag::Notional)
    }

    /// Whether the word at `at` was already used before the token `limit`.
    pub fn repeats(&self, at: usize, limit: usize) -> bool {
        let stem = |at| self.spelling(at).trim_end_matches('s');
        (0..limit.min(at)).any(|earlier| stem(earlier).eq_ignore_ascii_case(stem(at)))
    }

    /// Whether this is an `as` that gives a reason, and not that of `as of` or `as compared to`.
    pub fn opens_clause(&self, at: usize) -> bool {
        self.spells(at, &["as"]) && !self.is(at + 1, Word::Of) && !self.is(at + 1, Word::Versus)
    }

    /// Whether `and` stands inside a name, as in `sales and marketing`.
    pub fn joins_words(&self, at: usize) -> bool {
        self.before(at) == Kind::Word(Word::Other) && self.is(at + 1, Word::Other)
    }

    /// Whether a token only says when, or names the subject again.
    pub fn is_idle(&self, at: usize, subject_ends: usize) -> bool {
        use Word::*;
        match self.kind(at) {
            Kind::Year(_) | Kind::Date => true,
            Kind::Word(Article | Preposition | Period | Filler | Of | Go) => true,
            Kind::Word(Other) if self.has(at, Tag::Generic) => true,
            Kind::Word(Other | Outcome | Per | Start | End) => self.repeats(at, subject_ends),
            Kind::Word(And) => self.joins_words(at) && self.repeats(at, subject_ends),
            _ => false,
        }
    }
}

pub fn factor_at(factors: &[Factor], byte: usize) -> Option<&Factor> {
    let next = factors.partition_point(|it| it.figure.range.end <= byte);
    factors.get(next).filter(|it| it.figure.range.start <= byte)
}
