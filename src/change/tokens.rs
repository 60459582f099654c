//! A passage as sentences of words, figures and marks.

use std::ops::Range;

use super::lexicon::{ABBREVIATIONS, SEQUELS, Word};
use crate::document::{HARD_BREAK, Passage};
use crate::figure::text::{BARRIER, is_letter, is_minus, is_one_of, run};
use crate::figure::{Figure, Form, NotFigure, Numeral};

/// A longer run of text is no sentence. The limit keeps the time linear.
const LONGEST_SENTENCE: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind<'a> {
    Figure(&'a Figure),
    Word(Word),
    Year(i64),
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
}

pub struct Sentence<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    pub is_question: bool,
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
        token.map_or("", |token| &self.text[token.range.clone()])
    }

    pub fn spells(&self, at: usize, list: &[&str]) -> bool {
        is_one_of(self.spelling(at), list)
    }

    pub fn mentions(&self, mut within: Range<usize>, list: &[&str]) -> bool {
        within.any(|at| self.spells(at, list))
    }

    /// Whether the word at `at` was already used before the token `limit`.
    pub fn repeats(&self, at: usize, limit: usize) -> bool {
        let stem = |at| self.spelling(at).trim_end_matches('s');
        (0..limit.min(at)).any(|earlier| stem(earlier).eq_ignore_ascii_case(stem(at)))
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
            Kind::Word(Other | Outcome(_) | Per | Start | End) => self.repeats(at, subject_ends),
            Kind::Word(And) => self.joins_words(at) && self.repeats(at, subject_ends),
            _ => false,
        }
    }
}

/// The sentences that may state a change.
pub fn sentences<'a>(passage: &'a Passage, numerals: &'a [Numeral]) -> Vec<Sentence<'a>> {
    let text = passage.text.as_str();
    let mut sentences = Vec::new();
    let mut tokens: Vec<Token> = Vec::with_capacity(64);
    let mut finish = |tokens: &mut Vec<Token<'a>>, is_question| {
        if tokens.len() <= LONGEST_SENTENCE && may_state_change(tokens) {
            let mut sentence = Sentence {
                text,
                tokens: tokens.clone(),
                is_question,
            };
            settle(&mut sentence);
            sentences.push(sentence);
        }
        tokens.clear();
    };
    let mut numerals = numerals.iter().map(numeral_token).peekable();
    let mut maths = passage.maths.iter().peekable();
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        if c == ' ' {
            at += 1;
            continue;
        }
        let next_numeral = numerals.peek().map_or(text.len(), |n| n.range.start);
        let mut end = at + c.len_utf8();
        if let Some(math) = maths.next_if(|math| math.range.start <= end) {
            let inside =
                std::iter::from_fn(|| numerals.next_if(|n| n.range.start < math.range.end));
            let tex = text[math.range.clone()].trim();
            let alone = inside.last().filter(|n| text[n.range.clone()] == *tex);
            end = math.range.end + BARRIER.len_utf8();
            tokens.push(alone.unwrap_or(Token {
                kind: Kind::Opaque,
                range: at..end,
            }));
        } else if let Some(numeral) = numerals.next_if(|n| n.range.start <= at) {
            end = numeral.range.end.max(end);
            tokens.push(numeral);
        } else if c == '.'
            && SEQUELS
                .iter()
                .any(|words| text[end..].trim_start().starts_with(words))
        {
            let (kind, range) = (Kind::Comma, at..end);
            tokens.push(Token { kind, range });
        } else if ends_sentence(text, at, c, tokens.last()) {
            finish(&mut tokens, c == '?');
        } else if let Some((kind, length)) = word_or_mark(&text[at..next_numeral], c) {
            end = at + length;
            let range = at..end;
            tokens.push(Token { kind, range });
        }
        at = end;
    }
    finish(&mut tokens, false);
    sentences
}

/// A quick test that spares most sentences the grammar.
fn may_state_change(tokens: &[Token]) -> bool {
    let (mut figures, mut has_direction, mut has_pair) = (0, false, false);
    for token in tokens {
        match token.kind {
            Kind::Figure(_) => figures += 1,
            Kind::Arrow | Kind::Word(Word::From | Word::Versus | Word::End) => has_pair = true,
            Kind::Word(word) => has_direction |= word.direction().is_some(),
            _ => {}
        }
    }
    figures >= 2 && (has_pair || has_direction)
}

fn numeral_token(numeral: &Numeral) -> Token<'_> {
    let (kind, range) = match numeral {
        Numeral::Figure(figure) => (Kind::Figure(figure), &figure.range),
        Numeral::Other(NotFigure::Version | NotFigure::Address | NotFigure::TooLong, range) => {
            (Kind::Opaque, range)
        }
        Numeral::Other(_, range) => (Kind::Date, range),
    };
    let range = range.clone();
    Token { kind, range }
}

fn ends_sentence(text: &str, at: usize, c: char, last: Option<&Token>) -> bool {
    let is_abbreviation = |token: &Token| {
        let word = &text[token.range.clone()];
        let is_initial = word.len() == 1 && word.starts_with(char::is_uppercase);
        token.range.end == at && (is_initial || is_one_of(word, ABBREVIATIONS))
    };
    matches!(c, '!' | '?' | '•' | HARD_BREAK) || (c == '.' && !last.is_some_and(is_abbreviation))
}

/// The token that `text` starts with, and its length. Nothing for what has no meaning here.
fn word_or_mark(text: &str, first: char) -> Option<(Kind<'static>, usize)> {
    if first.is_alphabetic() {
        let length = run(text, |c| {
            c.is_alphabetic() || is_letter(c) || matches!(c, '\'' | '’')
        });
        return Some((Kind::Word(Word::of(&text[..length])), length));
    }
    if text.starts_with("->") {
        return Some((Kind::Arrow, 2));
    }
    let kind = match first {
        '→' | '⟶' => Kind::Arrow,
        ',' | ':' | '—' => Kind::Comma,
        '(' | '[' => Kind::Open,
        ')' | ']' => Kind::Close,
        '/' => Kind::Word(Word::Per),
        '°' | '&' | BARRIER => Kind::Word(Word::Other),
        '.' | '"' | '“' | '”' | '\'' | '‘' | '’' | '~' | '≈' | '\u{200B}'..='\u{200D}' => {
            return None;
        }
        _ if first.is_whitespace() => return None,
        _ if is_minus(first) && first != '−' && text[first.len_utf8()..].starts_with(is_letter) =>
        {
            return None;
        }
        '–' | '-' if text[first.len_utf8()..].starts_with(char::is_whitespace) => Kind::Comma,
        _ => Kind::Opaque,
    };
    Some((kind, first.len_utf8()))
}

/// Decides what depends on a token's neighbours, and drops what adds nothing.
fn settle(sentence: &mut Sentence) {
    let kinds: Vec<_> = (0..sentence.tokens.len())
        .map(|at| in_context(sentence, at))
        .collect();
    let mut kinds = kinds.into_iter();
    sentence.tokens.retain_mut(|token| {
        let kind = kinds.next().flatten();
        kind.map(|kind| token.kind = kind).is_some()
    });
    drop_asides(sentence);
}

fn in_context<'a>(sentence: &Sentence<'a>, at: usize) -> Option<Kind<'a>> {
    let previous = at.wrapping_sub(1);
    let year = |at| as_year(sentence.spelling(at));
    Some(match sentence.kind(at) {
        Kind::Figure(_) | Kind::Date if let Some(year) = year(at) => Kind::Year(year),
        Kind::Figure(_) if is_operand(sentence, at) => Kind::Opaque,
        Kind::Figure(figure) if is_duration(sentence, at, figure) => Kind::Date,
        Kind::Figure(figure) if matches!(figure.style.form, Form::Fraction { .. }) => Kind::Opaque,
        Kind::Comma if sentence.before(at) == Kind::Date && year(at + 1).is_some() => return None,
        Kind::Word(Word::And) if year(previous).and(year(at + 1)).is_some() => return None,
        Kind::Word(_)
            if sentence.is(previous, Word::Versus) && sentence.spells(at, &["to", "with"]) =>
        {
            return None;
        }
        Kind::Word(Word::Break) if sentence.spells(at, &["between"]) && year(at + 1).is_some() => {
            Kind::Date
        }
        Kind::Word(Word::Break)
            if sentence.is(at + 1, Word::Versus) && sentence.spells(at, &["when"]) =>
        {
            return None;
        }
        Kind::Comma
            if year(previous).and(year(at + 2)).is_some() && sentence.is(at + 1, Word::And) =>
        {
            return None;
        }
        Kind::Word(Word::And)
            if sentence.before(at) == Kind::Comma
                && year(at.wrapping_sub(2)).and(year(at + 1)).is_some() =>
        {
            return None;
        }
        Kind::Word(Word::To) if sentence.spells(previous, &["amounted"]) => return None,
        kind => kind,
    })
}

fn as_year(digits: &str) -> Option<i64> {
    let year = digits.parse().ok()?;
    (digits.len() == 4 && (1800..=2100).contains(&year)).then_some(year)
}

/// Whether a figure is part of a sum or a range, or is negated as `$(5)`.
fn is_operand(sentence: &Sentence, at: usize) -> bool {
    let is_figure = |at| {
        matches!(
            sentence.kind(at),
            Kind::Figure(_) | Kind::Open | Kind::Close
        )
    };
    let joins = |mark: usize, beyond: usize| match sentence.spelling(mark) {
        "=" | "+" | "*" | "×" | "÷" | "^" | "±" | "−" | "<" | ">" | "≤" | "≥" => true,
        "-" | "–" | "/" | "x" | "times" => is_figure(beyond),
        ":" => {
            is_figure(beyond)
                && sentence.tokens[mark].range.end == sentence.tokens[mark + 1].range.start
        }
        "(" => sentence.spelling(beyond) == "$",
        _ => false,
    };
    joins(at + 1, at + 2) || joins(at.wrapping_sub(1), at.wrapping_sub(2))
}

/// `the 12 months` and `in 5 years`, but not `from 5 years`.
fn is_duration(sentence: &Sentence, at: usize, figure: &Figure) -> bool {
    let previous = at.wrapping_sub(1);
    figure.digits == figure.range
        && sentence.is(at + 1, Word::Period)
        && sentence.spells(
            previous,
            &["the", "in", "over", "last", "past", "first", "same"],
        )
}

/// Takes out brackets such as `(14% of sales)`, which state no change of their own.
fn drop_asides(sentence: &mut Sentence) {
    let mut open = None;
    let mut at = 0;
    while at < sentence.tokens.len() {
        match (sentence.kind(at), open) {
            (Kind::Open, _) => open = Some(at),
            (Kind::Close, Some(start)) => {
                open = None;
                if is_aside(sentence, start + 1..at) {
                    sentence.tokens.drain(start..=at);
                    at = start;
                    continue;
                }
            }
            _ => {}
        }
        at += 1;
    }
}

fn is_aside(sentence: &Sentence, inside: Range<usize>) -> bool {
    let has = |test: fn(Kind) -> bool| inside.clone().any(|at| test(sentence.kind(at)));
    let states_change = has(|kind| match kind {
        Kind::Word(word) => word.direction().is_some() || matches!(word, Word::From | Word::Versus),
        Kind::Figure(figure) => figure.signed,
        kind => kind == Kind::Arrow,
    });
    let has_figure = has(|kind| matches!(kind, Kind::Figure(_)));
    // Words alone after a percentage qualify it: `5% (after inflation)`.
    let qualifies = !has_figure
        && !sentence.spells(inside.start, &["flat", "unchanged"])
        && matches!(sentence.before(inside.start - 1), Kind::Figure(figure) if figure.is_rate());
    !states_change
        && !qualifies
        && has(|kind| matches!(kind, Kind::Word(word) if !matches!(word, Word::Or | Word::Filler)))
}
