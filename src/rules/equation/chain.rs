//! Finding the runs of arithmetic that relations join, and dropping each that is only part of a
//! side: the `2 + 3` of `n × 2 + 3 = 11`.

use std::ops::Range;

use super::parse::{Run, parse, share_in_brackets};
use crate::figure::Figure;
use crate::figure::text::is_letter;
use crate::prose::{Gap, Kind, Tag, Tokens};

/// How many words before a side are searched for an operator that waits for it.
const LOOK_BACK: usize = 6;

/// Each list of two or more whole sides with a relation between neighbours. `dropped` gets the
/// bytes of any other arithmetic beside a relation.
pub fn chains(tokens: &Tokens, mut dropped: impl FnMut(Range<usize>)) -> Vec<Vec<Run>> {
    let mut chains: Vec<Vec<Run>> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let run = can_start(tokens, at).then(|| parse(tokens, at..tokens.len()));
        let Some(run) = run.flatten() else {
            at += 1;
            continue;
        };
        at = run.next;
        let relation = relation_before(tokens, run.tokens.start);
        if relation.is_none() && !tokens.kind(run.next).is_relation() {
            continue;
        }
        if !starts_cleanly(tokens, run.tokens.start) || !ends_cleanly(tokens, &run) {
            dropped(tokens.bytes(run.tokens));
            continue;
        }
        match chains.last_mut() {
            Some(chain) if chain.last().map(|last| last.next) == relation => chain.push(run),
            _ => chains.push(vec![run]),
        }
    }
    let parts = chains.extract_if(.., |chain| chain.len() < 2 || is_unclosed(tokens, chain));
    parts
        .flatten()
        .for_each(|run| dropped(tokens.bytes(run.tokens)));
    chains
}

/// The relation that the side at `start` follows, with any hedge between them.
pub fn relation_before(tokens: &Tokens, start: usize) -> Option<usize> {
    let last = start.checked_sub(1)?;
    let at = last.checked_sub(usize::from(tokens.has(last, Tag::Hedge)))?;
    tokens.kind(at).is_relation().then_some(at)
}

fn can_start(tokens: &Tokens, at: usize) -> bool {
    match tokens.kind(at) {
        // With a space after it, a sign in prose is a dash or a bullet.
        Kind::Plus | Kind::Minus => {
            tokens.get(at).tex || tokens.is_tight(at + 1) || tokens.before(at).kind.is_relation()
        }
        kind => kind.starts_operand(),
    }
}

fn starts_cleanly(tokens: &Tokens, start: usize) -> bool {
    let (first, before) = (tokens.get(start), tokens.before(start));
    let is_signed = matches!(first.kind, Kind::Plus | Kind::Minus);
    let apart = first.gap >= Gap::Line && !is_signed;
    let spaced = first.gap >= Gap::Space;
    match before.kind {
        _ if share_in_brackets(tokens, start).is_some() => false,
        Kind::Stop | Kind::Equals | Kind::Approx | Kind::Open(_) => true,
        Kind::Word => {
            let joined = !spaced && tokens.spelling(start - 1).ends_with(is_letter);
            !joined && (apart || !follows_operator(tokens, start))
        }
        Kind::Symbol => {
            let is_times = matches!(tokens.spelling(start - 1), "x" | "X");
            spaced && !is_times && (apart || first.kind.is_number())
        }
        Kind::Close(_) => apart || (spaced && !before.tex && !is_signed),
        // A percent sign ends its figure, where the ` %` of `7 % 5` may be a remainder.
        Kind::Number(_)
            if !before.tex
                && tokens
                    .figure(start - 1)
                    .is_some_and(|it| it.is_rate() && !it.style.suffix.starts_with(' ')) =>
        {
            apart || (spaced && !is_signed)
        }
        Kind::Minus => spaced && !before.tex && is_dash(tokens, start - 1),
        kind if kind.is_operator() => false,
        Kind::Foreign => apart && first.gap == Gap::Break && !(before.tex && first.tex),
        _ => apart,
    }
}

/// Whether a minus with a space after it follows prose, and so may be punctuation.
fn is_dash(tokens: &Tokens, at: usize) -> bool {
    matches!(tokens.before(at).kind, Kind::Word | Kind::Stop) || tokens.get(at).gap >= Gap::Line
}

/// Whether a token is a word that starts no new clause.
pub fn is_filler(tokens: &Tokens, at: usize) -> bool {
    let word = tokens.spelling(at);
    (tokens.kind(at) == Kind::Word || word == "a") && !tokens.has(at, Tag::Clause)
}

/// Whether only a few words part this token from an operator, as in `3 + all other 2 + 4 = 9`.
fn follows_operator(tokens: &Tokens, start: usize) -> bool {
    let before_words = |at: usize| {
        (0..at)
            .rev()
            .take(LOOK_BACK)
            .find(|at| !is_filler(tokens, *at))
    };
    before_words(start).is_some_and(|at| match tokens.kind(at) {
        Kind::Plus | Kind::Times | Kind::Divide => true,
        // In `a 4-person cake` it is a hyphen.
        Kind::Minus if tokens.is_tight(at) && tokens.is_tight(at + 1) => false,
        Kind::Minus => before_words(at).is_some_and(|at| tokens.kind(at).is_number()),
        _ => tokens.spelling(at) == "x",
    })
}

fn ends_cleanly(tokens: &Tokens, run: &Run) -> bool {
    let next = tokens.get(run.next);
    let after_words = run.next > run.tokens.end;
    match next.kind {
        Kind::Stop | Kind::Equals | Kind::Approx | Kind::Close(_) => true,
        Kind::Minus => !next.tex && next.gap >= Gap::Space && !tokens.is_tight(run.next + 1),
        kind if kind.is_operator() => {
            // The slash of `$5/day` belongs to the unit.
            kind == Kind::Slash
                && !after_words
                && run.expr.parts().any(|part| part.words.contains(&run.next))
        }
        _ if next.gap == Gap::Break => !(next.tex && next.kind == Kind::Foreign),
        Kind::Word | Kind::Symbol => {
            next.gap >= Gap::Space || run.expr.parts().any(|part| part.words.contains(&run.next))
        }
        Kind::Open(_) => next.gap >= Gap::Space && !next.tex,
        // `= 5 $10 bills` and `= 4 15-minute breaks` count the thing that follows.
        Kind::Number(_) => {
            let names_a_thing = tokens.figure(run.next).is_some_and(Figure::has_currency)
                || tokens.text[next.range.end..]
                    .strip_prefix('-')
                    .is_some_and(|rest| rest.starts_with(is_letter));
            next.gap == Gap::Line || (next.gap == Gap::Space && names_a_thing)
        }
        _ => false,
    }
}

/// Whether the chain starts inside a bracket of some larger formula that it does not fill.
fn is_unclosed(tokens: &Tokens, chain: &[Run]) -> bool {
    let (start, end) = (chain[0].tokens.start, chain[chain.len() - 1].next);
    let Kind::Open(bracket) = tokens.before(start).kind else {
        return false;
    };
    let outer = tokens.before(start - 1).kind;
    let is_argument =
        tokens.is_tight(start - 1) && matches!(outer, Kind::Word | Kind::Symbol | Kind::Foreign);
    is_argument
        || (tokens.kind(end) != Kind::Close(bracket) && !matches!(outer, Kind::Word | Kind::Stop))
}
