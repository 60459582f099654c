//! The tokens that prose and TeX are both read into. Every character that is not a space becomes
//! part of one, so whatever the parser does not know still stands beside what it does.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::lexicon::{Sense, Tag, Word};
use crate::figure::text::{is_one_of, looks_plural};
use crate::figure::{Figure, NotFigure};
use crate::scan::key;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// An index of the figures. A sign before it is a token of its own.
    Number(usize),
    Plus,
    Minus,
    Times,
    Divide,
    Slash,
    Caret,
    /// An exponent in raised digits.
    Raised(i64),
    Percent,
    Factorial,
    Root,
    Frac,
    Binom,
    Open(char),
    Close(char),
    Equals,
    Approx,
    Word,
    /// A name in algebra, chemistry or code: `n`, `AB`, `H2O`.
    Symbol,
    /// Punctuation that arithmetic cannot run across.
    Stop,
    /// Notation that is not read, such as `±` or `\sum`.
    Foreign,
}

impl Kind {
    pub fn is_relation(self) -> bool {
        matches!(self, Self::Equals | Self::Approx)
    }

    pub fn is_operator(self) -> bool {
        use Kind::*;
        matches!(self, Plus | Minus | Times | Divide | Slash | Caret)
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Number(_))
    }

    pub fn starts_operand(self) -> bool {
        use Kind::*;
        matches!(self, Number(_) | Open(_) | Root | Frac | Binom)
    }
}

/// What stands between a token and the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    /// The end of a line of prose, which may only have wrapped.
    Line,
    /// A new line or column of TeX, or the start of a formula.
    Break,
}

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
    /// Its first byte in lower case, at which most comparisons end.
    pub(super) initial: u8,
    pub gap: Gap,
    pub tex: bool,
    pub sense: Sense,
    /// For digits that are a date, a label or the like.
    pub not_figure: Option<NotFigure>,
}

#[derive(Debug, Default)]
pub struct Tokens {
    pub text: String,
    pub(super) list: Vec<Token>,
    pub(super) figures: Vec<Figure>,
    /// The first token of each sentence after the first.
    pub(super) sentence_starts: Vec<usize>,
}

/// The last words of some phrases, which show at once where none of them ends.
pub struct Endings(FxHashSet<u128>);

impl Endings {
    pub fn of<'p>(phrases: impl Iterator<Item = &'p &'p str>) -> Self {
        let last = |phrase: &&str| key(phrase.rsplit(' ').next()?);
        Self(phrases.filter_map(last).collect())
    }

    pub fn include(&self, word: &str) -> bool {
        key(word).is_none_or(|it| self.0.contains(&it))
    }
}

/// Stands before the first token and after the last.
static EDGE: Token = Token {
    kind: Kind::Stop,
    range: 0..0,
    initial: 0,
    gap: Gap::Break,
    tex: false,
    sense: Sense::UNKNOWN,
    not_figure: None,
};

/// How many tokens on either side of a claim may bear on it, which keeps the time linear.
const REACH: usize = 60;

impl Tokens {
    pub fn len(&self) -> usize {
        self.list.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &Token {
        self.list.get(index).unwrap_or(&EDGE)
    }

    pub fn before(&self, index: usize) -> &Token {
        self.get(index.wrapping_sub(1))
    }

    pub fn kind(&self, index: usize) -> Kind {
        self.get(index).kind
    }

    #[inline]
    pub fn spelling(&self, index: usize) -> &str {
        &self.text[self.get(index).range.clone()]
    }

    pub fn figure(&self, index: usize) -> Option<&Figure> {
        match self.kind(index) {
            Kind::Number(figure) => Some(&self.figures[figure]),
            _ => None,
        }
    }

    /// Whether the token touches the one before it.
    pub fn is_tight(&self, index: usize) -> bool {
        self.get(index).gap == Gap::None
    }

    /// The bytes from one token up to, and without, another.
    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.get(tokens.start).range.start..self.before(tokens.end).range.end
    }

    /// The tokens that reach into these bytes.
    pub fn within(&self, bytes: &Range<usize>) -> Range<usize> {
        let start = self.list.partition_point(|it| it.range.end <= bytes.start);
        let end = self.list.partition_point(|it| it.range.start < bytes.end);
        start..end.max(start)
    }

    /// Whether the token is a word, of one letter or more, and not in a formula.
    pub fn is_word(&self, index: usize) -> bool {
        let token = self.get(index);
        token.kind == Kind::Word || (token.kind == Kind::Symbol && !token.tex)
    }

    /// Whether it may be a noun in the plural.
    pub fn is_plural(&self, index: usize) -> bool {
        self.kind(index) == Kind::Word && looks_plural(self.spelling(index))
    }

    pub fn word(&self, index: usize) -> Word {
        self.get(index).sense.word
    }

    pub fn has(&self, index: usize, tag: Tag) -> bool {
        self.get(index).sense.has(tag)
    }

    pub fn mentions(&self, mut within: Range<usize>, tag: Tag) -> bool {
        within.any(|at| self.has(at, tag))
    }

    #[inline]
    fn may_start(&self, index: usize, words: &str) -> bool {
        let initial = self.get(index).initial;
        initial == words.bytes().next().unwrap_or(0) || !initial.is_ascii()
    }

    /// Whether the token is one of these, which are in lower case.
    #[inline]
    pub fn spells(&self, index: usize, list: &[&str]) -> bool {
        list.iter().any(|it| self.may_start(index, it)) && is_one_of(self.spelling(index), list)
    }

    /// Where a phrase in lower case ends, if it starts at this token.
    #[inline]
    pub fn phrase(&self, index: usize, phrase: &str) -> Option<usize> {
        self.may_start(index, phrase)
            .then(|| self.whole_phrase(index, phrase))?
    }

    fn whole_phrase(&self, index: usize, phrase: &str) -> Option<usize> {
        let (mut at, mut rest) = (index, phrase);
        loop {
            let (word, after) = rest.split_at(rest.bytes().take_while(|it| *it != b' ').count());
            is_one_of(self.spelling(at), &[word]).then_some(())?;
            at += 1;
            match after.strip_prefix(' ') {
                Some(more) => rest = more,
                None => return Some(at),
            }
        }
    }

    /// The tokens of each sentence, with the mark that ends it.
    pub fn sentences(&self) -> impl Iterator<Item = Range<usize>> {
        let ends = self.sentence_starts.iter().copied().chain([self.len()]);
        let sentences = ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end));
        sentences.filter(|sentence| !sentence.is_empty())
    }

    /// These tokens, and those near enough to bear on them.
    pub fn around(&self, claim: &Range<usize>) -> Range<usize> {
        claim.start.saturating_sub(REACH)..self.len().min(claim.end + REACH)
    }

    /// As much of that as is in their own sentence.
    pub fn sentence_around(&self, claim: &Range<usize>) -> Range<usize> {
        let (starts, near) = (&self.sentence_starts, self.around(claim));
        let earlier = &starts[..starts.partition_point(|at| *at <= claim.start)];
        let next = starts.get(starts.partition_point(|at| *at < claim.end));
        near.start.max(*earlier.last().unwrap_or(&0))..near.end.min(*next.unwrap_or(&near.end))
    }
}
