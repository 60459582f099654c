//! What one sentence says of one change.

use super::factor::Factor;
use crate::figure::Figure;
use crate::prose::{Bound, Way};

/// A figure with the words that belong to it.
#[derive(Debug, Clone)]
pub struct Quantity {
    pub figure: Figure,
    pub bound: Option<Bound>,
    /// In lower case and without plural endings; empty where none is written.
    pub unit: String,
    /// Where it is a factor, and only in the guise of a percentage.
    pub factor: Option<Factor>,
}

#[derive(Debug, Clone)]
pub struct Statement {
    pub old: Quantity,
    pub new: Quantity,
    pub way: Option<Way>,
    /// In the levels' own unit; between two rates, in points.
    pub amount: Option<Quantity>,
    /// Or a factor.
    pub percent: Option<Quantity>,
    /// Whether the levels are set side by side (`compared to`), not joined by `from` and `to`.
    pub side_by_side: bool,
    /// Whether the words leave room for the levels to be in the other order.
    pub reversible: bool,
}

impl Statement {
    /// Two levels, of which nothing is said yet.
    pub fn between(old: Quantity, new: Quantity) -> Self {
        Self {
            old,
            new,
            way: None,
            amount: None,
            percent: None,
            side_by_side: false,
            reversible: false,
        }
    }

    pub fn factor(&self) -> Option<&Factor> {
        self.percent.as_ref()?.factor.as_ref()
    }

    /// Its figures, levels first.
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        let claims = self.amount.iter().chain(&self.percent);
        let quantities = [&self.old, &self.new].into_iter().chain(claims);
        quantities.map(|quantity| &quantity.figure)
    }
}
