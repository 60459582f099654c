//! The tokens that prose and TeX are both read into. Every character that is not a space becomes
//! part of one, so whatever the parser does not know still stands beside what it does.

use std::ops::Range;

use crate::document::Passage;
use crate::figure::text::{BARRIER, is_digit, is_minus, run};
use crate::figure::{ELLIPSES, Figure, Locale, Reader};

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
    pub gap: Gap,
    pub tex: bool,
}

pub struct Tokens<'a> {
    pub text: &'a str,
    pub locale: Locale,
    list: Vec<Token>,
    figures: Vec<Figure>,
    /// For the next token.
    gap: Gap,
    tex: bool,
}

/// Stands before the first token and after the last.
static EDGE: Token = Token {
    kind: Kind::Stop,
    range: 0..0,
    gap: Gap::Break,
    tex: false,
};

impl<'a> Tokens<'a> {
    pub fn of(passage: &'a Passage, locale: Locale) -> Self {
        let mut tokens = Self {
            text: &passage.text,
            locale,
            list: Vec::with_capacity(passage.text.len() / 3),
            figures: Vec::with_capacity(8),
            gap: Gap::Break,
            tex: false,
        };
        let mut from = 0;
        let mark = BARRIER.len_utf8();
        for math in &passage.maths {
            tokens.read_prose(from..math.range.start.saturating_sub(mark).max(from));
            tokens.widen_gap(Gap::Break);
            tokens.tex = true;
            tokens.read_tex(math.range.clone());
            tokens.tex = false;
            tokens.widen_gap(if math.display { Gap::Break } else { Gap::Space });
            from = math.range.end + mark;
        }
        tokens.read_prose(from.min(passage.text.len())..passage.text.len());
        tokens
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn get(&self, index: usize) -> &Token {
        self.list.get(index).unwrap_or(&EDGE)
    }

    pub fn before(&self, index: usize) -> &Token {
        self.get(index.wrapping_sub(1))
    }

    pub fn kind(&self, index: usize) -> Kind {
        self.get(index).kind
    }

    pub fn spelling(&self, index: usize) -> &'a str {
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

    pub(super) fn last_kind(&self) -> Kind {
        self.before(self.len()).kind
    }

    /// The kind of the last token, if the next one will touch it.
    pub(super) fn touching(&self) -> Option<Kind> {
        (self.gap == Gap::None).then(|| self.last_kind())
    }

    pub(super) fn widen_gap(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    /// Adds a token and returns where it ends.
    pub(super) fn push(&mut self, kind: Kind, range: Range<usize>) -> usize {
        let (end, tex) = (range.end, self.tex);
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        self.list.push(Token {
            kind,
            range,
            gap,
            tex,
        });
        end
    }

    /// Adds the figure whose digits start at `at`, reading no further than `within`.
    pub(super) fn push_number(&mut self, at: usize, within: Range<usize>) -> usize {
        let reader = Reader {
            locale: self.locale,
            tex: self.tex,
            fractions: false,
        };
        let text = &self.text[within.clone()];
        let digits = &self.text[at..within.end];
        let Some(figure) = reader.at(text, at - within.start) else {
            let length = run(digits, |c| is_digit(c) || c == '.');
            let end = self.text.ceil_char_boundary(at + length.max(1));
            return self.push(Kind::Foreign, at..end);
        };
        let mut figure = figure.moved(within.start);
        // A leading zero marks binary, a clock or a code; `0x` marks hexadecimal.
        if (digits.strip_prefix('0')).is_some_and(|rest| {
            rest.starts_with(is_digit)
                || (rest.starts_with(['x', 'X']) && rest[1..].starts_with(char::is_alphanumeric))
        }) {
            return self.push(Kind::Foreign, at..at + run(digits, char::is_alphanumeric));
        }
        if figure.signed && !figure.style.sign_after_prefix {
            let signed = &self.text[figure.range.clone()];
            figure.range.start += run(signed, |c| is_minus(c) || c == '+' || c.is_whitespace());
            (figure.value, figure.signed) = (figure.value.abs(), false);
        }
        // The currency has been read as tokens already.
        while let Some(token) = (self.list).pop_if(|token| token.range.start >= figure.range.start)
        {
            self.gap = token.gap;
        }
        let mut range = figure.range.clone();
        if figure.cut_off {
            let rest = &self.text[range.end..within.end];
            let dots = ELLIPSES.iter().find(|dots| rest.starts_with(**dots));
            range.end += dots.map_or(0, |dots| dots.len());
        }
        self.figures.push(figure);
        self.push(Kind::Number(self.figures.len() - 1), range)
    }
}
