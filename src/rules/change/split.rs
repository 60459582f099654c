//! A passage to its sentences: each token gets its kind, and what adds nothing is dropped.

use std::ops::Range;

use smallvec::SmallVec;

use super::factor::Factor;
use super::sentence::{Kind, Sentence, Token, factor_at};
use crate::figure::{Figure, Form, NotFigure, Numeral, likely_year};
use crate::prose::{self, Tag, Text, Tokens, Word};

/// A longer run of text is no sentence. The limit keeps the time linear.
const LONGEST_SENTENCE: usize = 400;

const ARROWS: [&str; 3] = ["->", "→", "⟶"];

/// The sentences that may state a change. One that opens with `That is a` goes on with the last.
pub fn sentences<'a>(text: &'a Text, factors: &'a [Factor]) -> Vec<Sentence<'a>> {
    let all = text.tokens();
    let goes_on = |at: usize| {
        let article = at + 1 + usize::from(all.word(at + 1) == Word::Link);
        all.spells(at, &["that", "that's", "that’s", "this"]) && all.spells(article, &["a", "an"])
    };
    let (mut sentences, mut parts) = (Vec::new(), SmallVec::<[Range<usize>; 2]>::new());
    for range in all.sentences() {
        parts.push(range.clone());
        if goes_on(range.end) {
            continue;
        }
        let whole = parts[0].start..range.end;
        if has_word_of_change(all, factors, whole.clone()) {
            let tokens = joined(text, factors, &parts, whole.len());
            if tokens.len() <= LONGEST_SENTENCE && may_state_change(&tokens, factors) {
                let mut sentence = Sentence {
                    all,
                    factors,
                    tokens,
                };
                settle(&mut sentence);
                sentences.push(sentence);
            }
        }
        parts.clear();
    }
    sentences
}

/// The tokens of some sentences, with a comma in place of each full stop between them.
fn joined<'a>(
    text: &'a Text,
    factors: &'a [Factor],
    parts: &[Range<usize>],
    count: usize,
) -> Vec<Token<'a>> {
    let mut tokens: Vec<Token> = Vec::with_capacity(count);
    for (nth, part) in parts.iter().enumerate() {
        if nth > 0 {
            let (index, range) = (
                part.start - 1,
                text.tokens().before(part.start).range.clone(),
            );
            tokens.push(Token {
                kind: Kind::Comma,
                range,
                index,
            });
        }
        for at in part.clone() {
            let read_to = tokens.last().map_or(0, |last| last.range.end);
            if let Some(token) = token(text, factors, at).filter(|it| it.range.start >= read_to) {
                tokens.push(token);
            }
        }
    }
    tokens
}

/// Without one, [`may_state_change`] would not hold, and the tokens need no kinds.
fn has_word_of_change(all: &Tokens, factors: &[Factor], mut sentence: Range<usize>) -> bool {
    let bytes = all.bytes(sentence.clone());
    let next = factors.partition_point(|it| it.figure.range.end <= bytes.start);
    factors
        .get(next)
        .is_some_and(|it| it.figure.range.start < bytes.end)
        || sentence.any(|at| {
            is_of_change(all.word(at))
                || all.spells(at, &["instead"])
                || (!all.is_word(at) && all.spells(at, &ARROWS))
        })
}

fn is_of_change(word: Word) -> bool {
    word.is_directed() || matches!(word, Word::From | Word::Versus | Word::End)
}

/// Nothing for what has no meaning here. Each token of a numeral gives the whole of it.
fn token<'a>(text: &'a Text, factors: &'a [Factor], index: usize) -> Option<Token<'a>> {
    let all = text.tokens();
    let own = all.get(index);
    let numeral = text
        .numeral_at(&own.range)
        .filter(|_| own.kind != prose::Kind::Symbol);
    let (mut kind, mut range) = match numeral {
        _ if let Some(Factor { figure, .. }) = factor_at(factors, own.range.start) => {
            (Kind::Figure(figure), figure.range.clone())
        }
        Some(Numeral::Figure(figure)) => (Kind::Figure(figure), figure.range.clone()),
        Some(Numeral::Other(
            NotFigure::Version | NotFigure::Address | NotFigure::TooLong,
            range,
        )) => (Kind::Opaque, range.clone()),
        Some(Numeral::Other(_, range)) => (Kind::Date, range.clone()),
        None if own.tex => (Kind::Opaque, own.range.clone()),
        None => (word_or_mark(all, index)?, own.range.clone()),
    };
    // Math is read only where it is one figure.
    if let Some(math) = text.passage.math_at(own.range.start)
        && all.text[math.range.clone()].trim() != &all.text[range.clone()]
    {
        (kind, range) = (Kind::Opaque, math.range.clone());
    }
    Some(Token { kind, range, index })
}

fn word_or_mark(all: &Tokens, at: usize) -> Option<Kind<'static>> {
    let is_word = all.is_word(at)
        && !all
            .spelling(at)
            .starts_with(crate::figure::text::is_currency_sign);
    Some(match (all.kind(at), all.spelling(at)) {
        _ if all.phrase(at, "instead of").is_some() => Kind::Word(Word::Versus),
        _ if is_word => Kind::Word(all.word(at)),
        (prose::Kind::Open(_), _) => Kind::Open,
        (prose::Kind::Close(_), _) => Kind::Close,
        (prose::Kind::Slash, _) => Kind::Word(Word::Per),
        (_, mark) if ARROWS.contains(&mark) => Kind::Arrow,
        (_, "," | ":" | "—") => Kind::Comma,
        // `…; an increase of 5%`
        (_, ";") if all.word(at + 1) == Word::Article && all.word(at + 2) == Word::Noun => {
            Kind::Comma
        }
        (_, "&") => Kind::Word(Word::Other),
        (_, "." | "!" | "?" | "\"" | "“" | "”" | "'" | "‘" | "’" | "~" | "≈") => {
            return None;
        }
        (_, "–" | "-") if !all.is_tight(at + 1) => Kind::Comma,
        (prose::Kind::Minus, mark) if mark != "−" && all.is_word(at + 1) => return None,
        _ => Kind::Opaque,
    })
}

/// A quick test that spares most sentences the grammar.
fn may_state_change(tokens: &[Token], factors: &[Factor]) -> bool {
    let is_figure = |it: &&Token| matches!(it.kind, Kind::Figure(_));
    let tells = |token: &Token| match token.kind {
        Kind::Figure(_) => factor_at(factors, token.range.start).is_some(),
        Kind::Word(word) => is_of_change(word),
        kind => kind == Kind::Arrow,
    };
    tokens.iter().filter(is_figure).nth(1).is_some() && tokens.iter().any(tells)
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
    read_dated_asides(sentence);
    drop_asides(sentence);
}

fn in_context<'a>(sentence: &Sentence<'a>, at: usize) -> Option<Kind<'a>> {
    let previous = at.wrapping_sub(1);
    let year = |at| likely_year(sentence.spelling(at));
    let is_day =
        |at: usize| sentence.has(at, Tag::ShortPeriod) && sentence.kind(at + 1) == Kind::Date;
    Some(match sentence.kind(at) {
        kind if sentence.factor(at).is_some() => kind,
        Kind::Figure(_) | Kind::Date if let Some(year) = year(at) => Kind::Year(year),
        Kind::Figure(_) if is_operand(sentence, at) => Kind::Opaque,
        Kind::Figure(figure) if is_duration(sentence, at, figure) => Kind::Date,
        Kind::Figure(figure) if matches!(figure.style.form, Form::Fraction { .. }) => Kind::Opaque,
        // The commas around `respectively` part nothing.
        Kind::Comma if sentence.spells(at + 1, &["respectively"]) => return None,
        Kind::Comma
            if sentence.spells(previous, &["respectively"]) && sentence.is(at + 1, Word::Of) =>
        {
            return None;
        }
        Kind::Comma if sentence.before(at) == Kind::Date && year(at + 1).is_some() => return None,
        Kind::Word(Word::And)
            if year(previous).is_some() && (year(at + 1).is_some() || is_day(at + 1)) =>
        {
            return None;
        }
        // `net income attributable to owners`
        Kind::Word(Word::Break) if is_attributed(sentence, at) => Kind::Word(Word::Other),
        Kind::Word(Word::To) if is_attributed(sentence, previous) => Kind::Word(Word::Preposition),
        Kind::Word(Word::Break)
            if sentence.spells(at, &["resulting", "resulted"])
                && sentence.spells(at + 1, &["in"])
                && sentence.is(at + 2, Word::Article) =>
        {
            Kind::Word(Word::Link)
        }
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
        Kind::Word(Word::To)
            if sentence.spells(
                previous,
                &[
                    "amounted",
                    "amounting",
                    "equating",
                    "equates",
                    "translating",
                    "translates",
                ],
            ) =>
        {
            return None;
        }
        kind => kind,
    })
}

fn is_attributed(sentence: &Sentence, at: usize) -> bool {
    let noun = at.wrapping_sub(1 + usize::from(sentence.before(at) == Kind::Close));
    sentence.spells(at, &["attributable"])
        && (sentence.has(noun, Tag::Polarity) || sentence.spells(noun, &["earnings"]))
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
        "(" => sentence.all.text[..sentence.tokens[mark].range.start]
            .trim_end()
            .ends_with('$'),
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

/// Accounts write `£5m (2021: £4m)` for `£5m, against £4m in 2021`.
fn read_dated_asides(sentence: &mut Sentence) {
    for open in 0..sentence.tokens.len() {
        let is_date = |at: &usize| sentence.is_idle(*at, 0);
        if sentence.kind(open) == Kind::Open
            && let mark = open + 1 + (open + 1..).take_while(is_date).count()
            && matches!(sentence.before(mark), Kind::Year(_))
            && sentence.kind(mark) == Kind::Comma
            && matches!(sentence.kind(mark + 1), Kind::Figure(_))
            && sentence.kind(mark + 2) == Kind::Close
        {
            sentence.tokens[open].kind = Kind::Word(Word::Versus);
            sentence.tokens[mark].kind = Kind::Date;
            sentence.tokens[mark + 2].kind = Kind::Comma;
        }
    }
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
        Kind::Word(word) => word.is_directed() || matches!(word, Word::From | Word::Versus),
        Kind::Figure(figure) => figure.signed,
        kind => kind == Kind::Arrow,
    }) || inside.clone().any(|at| sentence.factor(at).is_some());
    let has_figure = has(|kind| matches!(kind, Kind::Figure(_)));
    // Words alone after a percentage qualify it: `5% (after inflation)`.
    let qualifies = !has_figure
        && !sentence.spells(inside.start, &["flat", "unchanged"])
        && matches!(sentence.before(inside.start - 1), Kind::Figure(figure) if figure.is_rate());
    !states_change
        && !qualifies
        && has(|kind| matches!(kind, Kind::Word(word) if !matches!(word, Word::Or | Word::Filler)))
}
