//! Sentences that give two levels and say how the one became the other.
//!
//! Text becomes `tokens`, tokens become `phrases`, the `grammar` joins phrases into statements,
//! `doubts` says whether they have a second meaning, and `judge` does their arithmetic. English only.

mod doubts;
mod gaps;
mod grammar;
mod interval;
mod judge;
mod lexicon;
mod phrases;
mod reading;
mod tokens;

use std::cell::LazyCell;

use crate::document::Passage;
use crate::figure::{Figure, Numeral};

pub use judge::{Fault, Verdict};
pub use lexicon::may_start_from;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

/// How the words before a figure loosen it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Above,
    Below,
    Nearly,
}

/// A figure with the words that belong to it.
#[derive(Debug, Clone)]
pub struct Quantity {
    pub figure: Figure,
    pub bound: Option<Bound>,
    /// In lower case and without plural endings; empty where none is written.
    pub unit: String,
}

/// The word or sign that says which way a change went.
#[derive(Debug, Clone)]
pub struct Way {
    pub direction: Direction,
    pub range: std::ops::Range<usize>,
}

/// What one sentence says of one change.
#[derive(Debug, Clone)]
pub struct Statement {
    pub old: Quantity,
    pub new: Quantity,
    pub way: Option<Way>,
    /// In the levels' own unit; between two rates, in points.
    pub amount: Option<Quantity>,
    pub percent: Option<Quantity>,
    /// Whether the levels are set side by side (`compared to`), not joined by `from` and `to`.
    pub side_by_side: bool,
    /// Whether the words leave room for the levels to be in the other order.
    pub reversible: bool,
    /// Whether the words have no second reading. If they have, the statement can hold but
    /// cannot be at fault.
    pub certain: bool,
}

impl Statement {
    /// Its figures, levels first.
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        let claims = self.amount.iter().chain(&self.percent);
        let quantities = [&self.old, &self.new].into_iter().chain(claims);
        quantities.map(|quantity| &quantity.figure)
    }
}

/// The changes that a passage states, given its numerals.
pub fn statements(passage: &Passage, numerals: &[Numeral]) -> Vec<Statement> {
    let mut statements = Vec::new();
    let is_rate =
        |numeral: &Numeral| matches!(numeral, Numeral::Figure(figure) if figure.is_rate());
    let has_percent = || numerals.len() > 2 && numerals.iter().any(is_rate);
    if numerals.len() < 2 || !(has_percent() || lexicon::may_join_levels(&passage.text)) {
        return statements;
    }
    let has_own_method = LazyCell::new(|| lexicon::names_another_method(&passage.text));
    for sentence in tokens::sentences(passage, numerals) {
        for mut statement in grammar::statements(&sentence, &phrases::read(&sentence)) {
            statement.certain &= !*has_own_method;
            statements.push(statement);
        }
    }
    statements
}
