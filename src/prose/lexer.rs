//! Prose to tokens.

use std::ops::Range;

use super::lexicon::{Sense, Tag};
use super::token::{Gap, Kind, Token, Tokens};
use crate::document::HARD_BREAK;
use crate::figure::text::{
    BARRIER, is_currency_sign, is_digit, is_letter, is_minus, is_space, run, trim_end,
};
use crate::figure::{ELLIPSES, Figure, Form, Locale, NotFigure, Numeral, Reader, is_currency_code};
use crate::figure::{is_ordinal_ending, units};

/// Marks of several characters, longest first.
#[rustfmt::skip]
const MARKS: &[(&str, Kind)] = &[
    ("===", Kind::Equals), ("==>", Kind::Stop), ("...", Kind::Foreign), ("==", Kind::Equals),
    ("=>", Kind::Stop), ("->", Kind::Stop), ("--", Kind::Foreign), ("~=", Kind::Foreign),
    ("=~", Kind::Approx), ("!=", Kind::Foreign), ("<=", Kind::Foreign), (">=", Kind::Foreign),
    ("+=", Kind::Foreign), ("-=", Kind::Foreign), ("*=", Kind::Foreign), ("/=", Kind::Foreign),
    (":=", Kind::Stop), ("<<", Kind::Foreign), (">>", Kind::Foreign), ("//", Kind::Foreign),
    ("..", Kind::Foreign), ("**", Kind::Caret),
];

const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub struct Lexer<'a, 'n> {
    pub text: &'a str,
    pub tokens: Tokens,
    /// Whether it is reading TeX.
    pub tex: bool,
    locale: Locale,
    numerals: &'n [Numeral],
    /// For the next token.
    gap: Gap,
}

impl<'a, 'n> Lexer<'a, 'n> {
    pub fn new(text: &'a str, numerals: &'n [Numeral], locale: Locale) -> Self {
        let tokens = Tokens {
            text: text.into(),
            list: Vec::with_capacity(text.len() / 4 + 1),
            figures: Vec::with_capacity(numerals.len()),
            ..Tokens::default()
        };
        Self {
            text,
            tokens,
            tex: false,
            locale,
            numerals,
            gap: Gap::Break,
        }
    }

    pub(super) fn last_kind(&self) -> Kind {
        self.tokens.before(self.tokens.len()).kind
    }

    /// The kind of the last token, if the next one will touch it.
    fn touching(&self) -> Option<Kind> {
        (self.gap == Gap::None).then(|| self.last_kind())
    }

    pub(super) fn widen_gap(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    /// Adds a token and returns where it ends.
    pub(super) fn push(&mut self, kind: Kind, range: Range<usize>) -> usize {
        let (end, tex) = (range.end, self.tex);
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        let spelling = &self.text[range.clone()];
        let sense = match kind {
            Kind::Word => Sense::of(spelling),
            Kind::Symbol => Sense::of(spelling.trim_end_matches(is_digit)),
            _ => Sense::UNKNOWN,
        };
        let not_figure = kind.is_number().then(|| self.not_figure(&range)).flatten();
        self.tokens.list.push(Token {
            initial: spelling.bytes().next().unwrap_or(0).to_ascii_lowercase(),
            kind,
            range,
            gap,
            tex,
            sense,
            not_figure,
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
        let read = || reader.at(text, at - within.start);
        let known = self
            .known_figure(at)
            .filter(|_| text.len() == self.text.len());
        debug_assert!(known.is_none() || known == read().as_ref());
        let Some(figure) = known.cloned().or_else(read) else {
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
        while let Some(token) =
            (self.tokens.list).pop_if(|token| token.range.start >= figure.range.start)
        {
            self.gap = token.gap;
        }
        let mut range = figure.range.clone();
        if figure.cut_off {
            let rest = &self.text[range.end..within.end];
            let dots = ELLIPSES.iter().find(|dots| rest.starts_with(**dots));
            range.end += dots.map_or(0, |dots| dots.len());
        }
        self.tokens.figures.push(figure);
        self.push(Kind::Number(self.tokens.figures.len() - 1), range)
    }

    /// The figure that has been read here already, unless it was then made one with its neighbour:
    /// as a fraction, or as an end of a range.
    fn known_figure(&self, at: usize) -> Option<&'n Figure> {
        let position = (self.numerals).partition_point(|it| it.digits().start < at);
        let figure = self.numerals.get(position)?.figure()?;
        let (before, after) = (
            &self.text[..figure.range.start],
            &self.text[figure.range.end..],
        );
        let is_alone = !before.ends_with(is_minus)
            && !after.starts_with(is_minus)
            && !trim_end(before, is_space).ends_with('–')
            && !after[run(after, is_space)..].starts_with('–');
        (figure.digits.start == at && figure.style.form == Form::Decimal && is_alone)
            .then_some(figure)
    }

    fn not_figure(&self, digits: &Range<usize>) -> Option<NotFigure> {
        let next = (self.numerals).partition_point(|it| it.digits().end <= digits.start);
        match self.numerals.get(next)? {
            Numeral::Other(kind, range) if range.start < digits.end => Some(*kind),
            _ => None,
        }
    }

    fn end_sentence(&mut self) {
        self.tokens.sentence_starts.push(self.tokens.len());
    }

    /// Whether a full stop here, with this text after it, only shortens a word.
    fn is_shortening(&self, after: &str) -> bool {
        let last = self.tokens.len().wrapping_sub(1);
        let word = self.tokens.spelling(last);
        let is_initial = word.len() == 1
            && self.tokens.is_word(last)
            && (word.starts_with(char::is_uppercase)
                || after.starts_with(is_letter)
                || self.tokens.spelling(last.wrapping_sub(1)) == ".");
        self.gap == Gap::None && (is_initial || self.tokens.has(last, Tag::Abbreviation))
    }

    pub(super) fn read_prose(&mut self, within: Range<usize>) {
        let mut at = within.start;
        while at < within.end {
            at = match self.text.as_bytes()[at] {
                b' ' => {
                    self.widen_gap(Gap::Space);
                    at + 1
                }
                b'a'..=b'z' | b'A'..=b'Z' => self.read_word(at, &self.text[at..within.end]),
                _ => self.read_one(at, within.clone()),
            };
        }
    }

    /// Reads the token or the space at `at`, and returns where it ends.
    pub(super) fn read_one(&mut self, at: usize, within: Range<usize>) -> usize {
        let rest = &self.text[at..within.end];
        let Some(c) = rest.chars().next() else {
            return within.end;
        };
        let after = &rest[c.len_utf8()..];
        let end = at + c.len_utf8();
        if c.is_whitespace() {
            self.widen_gap(match c {
                HARD_BREAK => Gap::Break,
                '\n' => Gap::Line,
                _ => Gap::Space,
            });
            if c == HARD_BREAK {
                self.end_sentence();
            }
            return end;
        }
        let ends_operand = matches!(self.touching(), Some(Kind::Number(_) | Kind::Close(_)));
        let bare_point = c == '.' && after.starts_with(is_digit) && !ends_operand;
        // After a word, an ordinal is one more: `5 m at the 1st turn`.
        if self.last_kind() == Kind::Word
            && let digits @ 1.. = run(rest, is_digit)
            && let length = run(rest, char::is_alphanumeric)
            && is_ordinal_ending(&rest[digits..length])
        {
            return self.push(Kind::Word, at..at + length);
        }
        if is_digit(c) || matches!(c, '¼'..='¾' | '⅐'..='⅞') || bare_point {
            return self.push_number(at, within);
        }
        if !c.is_ascii() && (c == '⁻' || RAISED.contains(c)) {
            return self.read_raised(at, rest);
        }
        if c == '°' {
            return self.push(Kind::Word, at..end + run(after, is_letter));
        }
        if c.is_alphabetic() {
            return self.read_word(at, rest);
        }
        if after.starts_with(|c: char| c.is_ascii_punctuation())
            && let Some((mark, kind)) = MARKS.iter().find(|(mark, _)| rest.starts_with(mark))
        {
            return self.push(*kind, at..at + mark.len());
        }
        let Some(kind) = self.mark(c, after) else {
            return end;
        };
        let is_stop = matches!(c, '!' | '?') || (c == '.' && !self.is_shortening(after));
        self.push(kind, at..end);
        if c == '•' || (is_stop && kind == Kind::Stop) {
            self.end_sentence();
        }
        end
    }

    /// What one character of punctuation is; nothing if it changes no meaning.
    fn mark(&self, c: char, after: &str) -> Option<Kind> {
        let follows_number = self.touching().is_some_and(Kind::is_number);
        let closes = follows_number || matches!(self.touching(), Some(Kind::Close(_)));
        let goes_on = after[run(after, char::is_whitespace)..]
            .starts_with(['=', '≈', '+', '*', '×', '·', '/', '÷', ')']);
        let last = self.tokens.before(self.tokens.len());
        Some(match c {
            '=' | '＝' => Kind::Equals,
            '≈' | '≃' | '≅' => Kind::Approx,
            '+' | '＋' => Kind::Plus,
            '-' if follows_number && units::is_known(&after[..run(after, is_letter)]) => {
                return None;
            }
            _ if is_minus(c) => Kind::Minus,
            '*' | '×' | '·' | '⋅' | '∙' | '∗' | '✕' | '✖' => Kind::Times,
            '÷' => Kind::Divide,
            '/' | '⁄' | '∕' => Kind::Slash,
            '^' => Kind::Caret,
            '%' => Kind::Percent,
            '√' => Kind::Root,
            '(' | '[' => Kind::Open(c),
            ')' => Kind::Close('('),
            ']' => Kind::Close('['),

            '\u{AD}'
            | '\u{200B}'..='\u{200F}'
            | '\u{2060}'..='\u{2064}'
            | '\u{FE0F}'
            | '\u{FEFF}' => return None,
            BARRIER => Kind::Symbol,
            '!' if closes && goes_on => Kind::Factorial,
            '~' if self.last_kind().is_relation() => return None,
            // An abbreviation's point: `5 lb. + 3 lb.`
            '.' if self.touching() == Some(Kind::Word)
                && (goes_on || self.is_abbreviation(after)) =>
            {
                return None;
            }
            ':' if follows_number && self.follows_label() => Kind::Stop,
            // A time, a ratio, another language's decimals, or repeating ones: `0.(3)`.
            '.' | ',' | ':' if closes && after.starts_with(is_digit) => Kind::Foreign,
            '.' if follows_number && after.starts_with('(') => Kind::Foreign,
            ':' if !closes && last.kind.is_number() => Kind::Foreign,
            // Feet and inches, or minutes of arc.
            '\'' | '’' | '"' | '”'
                if follows_number && (goes_on || after.starts_with(is_digit)) =>
            {
                Kind::Foreign
            }
            '.' | ',' | ':' | ';' | '!' | '?' | '"' | '\'' | '<' | '>' | '≤' | '≥' => {
                Kind::Stop
            }
            _ if is_currency_sign(c) && after.starts_with('(') => return None,
            _ if is_currency_sign(c) => Kind::Word,
            _ if c.is_ascii() || is_notation(c) => Kind::Foreign,
            _ => Kind::Stop,
        })
    }

    /// In `Day 3:20`, the 3 is a label and not an hour.
    fn follows_label(&self) -> bool {
        let word = self.tokens.spelling(self.tokens.len().wrapping_sub(2));
        word.starts_with(char::is_uppercase) && crate::figure::is_label_word(word)
    }

    /// Whether the last word is a short unit, and the sentence goes on after its point.
    fn is_abbreviation(&self, after: &str) -> bool {
        let word = self.tokens.spelling(self.tokens.len().wrapping_sub(1));
        let is_unit =
            word.len() <= 3 && (units::is_known(word) || matches!(word, "sq" | "cu" | "fl"));
        is_unit
            && after
                .trim_start_matches(' ')
                .starts_with(char::is_lowercase)
    }

    fn read_raised(&mut self, at: usize, rest: &str) -> usize {
        let digits = rest.strip_prefix('⁻').unwrap_or(rest);
        let length = run(digits, |c| RAISED.contains(c));
        let sign = if digits.len() < rest.len() { -1 } else { 1 };
        let size = digits[..length].chars().try_fold(0_i64, |sum, c| {
            let digit = RAISED.chars().position(|raised| raised == c)?;
            sum.checked_mul(10)?.checked_add(digit as i64)
        });
        let kind = (size.filter(|_| length > 0)).map_or(Kind::Foreign, |n| Kind::Raised(sign * n));
        self.push(kind, at..at + rest.len() - digits.len() + length)
    }

    fn read_word(&mut self, at: usize, rest: &str) -> usize {
        let mut length = run(rest, char::is_alphabetic);
        while let Some(more) = rest[length..].strip_prefix(['-', '\'', '’', '&'])
            && let letters @ 1.. = run(more, char::is_alphabetic)
            && (length > 1 || letters > 1 || !rest[length..].starts_with('-'))
        {
            length = rest.len() - more.len() + letters;
        }
        let (word, after) = rest.split_at(length);
        if is_currency_code(word)
            && after.trim_start().starts_with(is_digit)
            && !self.last_kind().is_number()
        {
            return at + length;
        }
        if word.ends_with(is_letter) && after.starts_with(is_digit) && !matches!(word, "x" | "X") {
            return self.push(Kind::Symbol, at..at + run(rest, char::is_alphanumeric));
        }
        let mut letters = word.chars();
        let is_one_letter = letters.next().is_some_and(is_letter) && letters.as_str().is_empty();
        let is_element =
            word.len() == 2 && word.starts_with(char::is_uppercase) && self.last_kind().is_number();
        let is_name = (is_element || (word.len() <= 4 && letters.any(char::is_uppercase)))
            && !units::is_known(word)
            && !word.contains('&');
        let plural_owner = word.ends_with('s') && after.starts_with(['\'', '’']);
        let kind = match is_one_letter || is_name {
            true => Kind::Symbol,
            false => Kind::Word,
        };
        let end = self.push(kind, at..at + length);
        self.text
            .ceil_char_boundary(end + usize::from(plural_owner))
    }
}

/// Whether a character outside ASCII belongs to mathematics, not to punctuation or decoration.
fn is_notation(c: char) -> bool {
    matches!(c,
        '±' | '¬' | '…' | '•' | '‰' | '′'..='‷' | '\u{300}'..='\u{36F}' | '\u{2070}'..='\u{209F}'
        | '\u{2200}'..='\u{230B}' | '\u{27C0}'..='\u{27EF}' | '\u{2980}'..='\u{2AFF}')
}
