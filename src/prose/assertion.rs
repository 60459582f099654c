//! Whether the author asserts a claim, or only asks it, quotes it or calls it false.
//!
//! Only words that speak of the claim itself count. `False alarms fell 25%` is asserted.

use std::ops::Range;

use super::lexicon::{Tag, Word};
use super::token::{Kind, Tokens};

const QUOTES: &[&str] = &["\"", "“", "”", "„", "'", "‘", "’", "«", "»"];
const CROSSES: &[&str] = &["❌", "✗", "✘"];
/// How many words may open a claim's clause, and how many may follow it before a verdict.
const LONGEST_LEAD: usize = 12;
const LONGEST_TRAIL: usize = 6;

struct Clause<'a> {
    tokens: &'a Tokens,
    /// From the start of its clause up to the claim.
    lead: Range<usize>,
    claim: Range<usize>,
    sentence: Range<usize>,
}

type Veto = (&'static str, fn(&Clause) -> bool);

const VETOES: &[Veto] = &[
    ("asked", is_asked),
    ("quoted", is_quoted),
    ("supposed", is_supposed),
    ("reported", is_reported),
    ("denied", is_negated),
    ("denied", is_called_false),
];

/// The reason why the claim in these tokens is not asserted. Nothing if it is.
pub fn why_not_asserted(tokens: &Tokens, claim: Range<usize>) -> Option<&'static str> {
    let sentence = tokens.sentence_around(&claim);
    let opening = (sentence.start..claim.start).rev().take(LONGEST_LEAD);
    let opening = opening.take_while(|at| !tokens.spells(*at, &[",", ";", "but", "so", "because"]));
    let clause = Clause {
        tokens,
        lead: opening.last().unwrap_or(claim.start)..claim.start,
        claim,
        sentence,
    };
    let veto = VETOES.iter().find(|(_, applies)| applies(&clause));
    veto.map(|(reason, _)| *reason)
}

fn is_asked(clause: &Clause) -> bool {
    clause.tokens.spelling(clause.sentence.end - 1) == "?"
}

fn is_quoted(Clause { tokens, claim, .. }: &Clause) -> bool {
    tokens.spells(claim.start.wrapping_sub(1), QUOTES)
        && (claim.end..claim.end + 3).any(|at| tokens.spells(at, QUOTES))
}

/// `If 2 + 2 = 5`. In `if a price falls from 100 to 80` only the fall is supposed.
fn is_supposed(Clause { tokens, lead, .. }: &Clause) -> bool {
    let last = lead.clone().rfind(|at| !tokens.spells(*at, &["that"]));
    last.is_some_and(|at| tokens.spells(at, &["if", "suppose"]))
}

/// The word is a verb, unless it opens the subject: `Claims rose 5%`.
fn is_reported(Clause { tokens, lead, .. }: &Clause) -> bool {
    lead.clone().any(|at| {
        let takes_clause = tokens.spells(at + 1, &["that", "it", "the", "a", ":"])
            || (at + 1 == lead.end && !tokens.is_word(lead.end));
        tokens.has(at, Tag::Reporting) && (takes_clause || !tokens.spells(at, &["claim", "claims"]))
    })
}

/// `not 6 × 7 = 48`, `did not fall 25%`, `is not a 25% loss`, `it is not true that`.
fn is_negated(clause: &Clause) -> bool {
    let Clause {
        tokens,
        lead,
        claim,
        ..
    } = clause;
    let negates = |at: usize| tokens.has(at, Tag::Negation);
    let is_slight =
        |at: &usize| tokens.word(*at) == Word::Article || tokens.spelling(*at).ends_with("ly");
    let denies_truth = |at: usize| negates(at) && tokens.mentions(at + 1..at + 3, Tag::Truth);
    lead.clone().rfind(|at| !is_slight(at)).is_some_and(negates)
        || claim.clone().any(|at| negates(at) && is_slight(&(at + 1)))
        || lead.clone().chain(trail(clause)).any(denies_truth)
}

fn is_called_false(clause: &Clause) -> bool {
    let Clause {
        tokens,
        lead,
        claim,
        ..
    } = clause;
    let opens_claim = |at: usize| {
        at + 1 == lead.end
            || !tokens.is_word(at + 1)
            || tokens.word(at + 1).ends_phrase()
            || tokens.has(at + 1, Tag::Saying)
            || tokens.spelling(at).ends_with("ly")
    };
    // In `got 5 questions wrong` it is something else that is wrong.
    let is_predicate = |at: usize| {
        let last = at.wrapping_sub(1);
        let is_plural = tokens.word(last) == Word::Other && tokens.spelling(last).ends_with('s');
        !(tokens.spells(at, &["wrong"]) && (is_plural || tokens.kind(last).is_number()))
    };
    let is_falsity = |at: &usize| tokens.has(*at, Tag::Falsity) && is_predicate(*at);
    let ends_phrase = |at: usize| !tokens.is_word(at + 1) || tokens.word(at + 1).ends_phrase();
    [claim.start.wrapping_sub(1), claim.end]
        .iter()
        .any(|at| tokens.spells(*at, CROSSES))
        || lead.clone().filter(is_falsity).any(opens_claim)
        || trail(clause).filter(is_falsity).any(ends_phrase)
}

/// The few words after a claim that may pass judgement on it: `…, which is false`.
fn trail(
    Clause {
        tokens,
        claim,
        sentence,
        ..
    }: &Clause,
) -> impl Iterator<Item = usize> {
    let goes_on = |at: &usize| !matches!(tokens.kind(*at), Kind::Number(_));
    (claim.end..sentence.end)
        .take(LONGEST_TRAIL)
        .take_while(goes_on)
}
