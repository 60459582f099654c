//! The relation that a column has, if its rows show one beyond chance.
//!
//! Each row that holds gives odds against chance: the number of other results that its cell could
//! have told apart from the right one. Their product must outweigh the number of relations that
//! were tried, times the ways to choose the rows that fail, times a margin.

use std::cell::OnceCell;
use std::cmp::Reverse;

use super::candidates;
use super::grid::Grid;
use super::relation::{At, Outcome, Reading, Relation};
use crate::core::Number;
use crate::order::Order;

/// The relations are tried on so many rows, and only the best few on the rest. So the time is
/// linear in the rows, however many relations fit.
const SAMPLE: usize = 48;
const FINALISTS: usize = 4;
const MOST_MISSES: usize = 2;
/// A relation that no header names needs so many rows that show it.
const INFERRED_ROWS: usize = 3;
/// By how much the odds must outweigh the tries, with a header that names the relation and without.
const STATED_MARGIN: u128 = 10;
const INFERRED_MARGIN: u128 = 200;
/// A relation that the header names, of the columns straight beside it, is what a reader takes for
/// granted. It needs only these odds, or five times as much where two rows are all that show it.
const EXPECTED_ODDS: u128 = 20;

#[derive(Clone)]
pub struct Found {
    pub relation: Relation,
    /// Whether the column's header names it.
    pub is_stated: bool,
    pub holds: Vec<usize>,
    pub misses: Vec<usize>,
}

impl Found {
    /// Nothing once too many rows fail.
    fn over(grid: &Grid, relation: &Relation, is_stated: bool, rows: usize) -> Option<Self> {
        let (mut holds, mut misses) = (Vec::new(), Vec::new());
        // Two rows must hold for each that fails.
        let allowed = MOST_MISSES.min(grid.rows() / 3);
        let rows = 0..rows.min(grid.rows());
        let mut left = rows.clone().filter(|row| relation.has_cells(grid, *row));
        left.clone()
            .nth(if is_stated { 1 } else { INFERRED_ROWS - 1 })?;
        while let Some(row) = left.next() {
            match relation.outcome(grid, row, Reading::Rounded) {
                Outcome::Holds => holds.push(row),
                // A total's price or speed is seldom the quotient of totals.
                Outcome::Fails if grid.is_total(row) && !relation.op.is_additive() => {}
                Outcome::Fails if misses.len() == allowed => return None,
                Outcome::Fails => {
                    let lacking = (2 * misses.len() + 2).saturating_sub(holds.len());
                    (left.clone().take(lacking).count() == lacking).then_some(())?;
                    misses.push(row)
                }
                Outcome::Open => {}
            }
        }
        (holds.len() >= 2 * misses.len().max(1)).then(|| Self {
            relation: relation.clone(),
            is_stated,
            holds,
            misses,
        })
    }

    /// The better of two has the greater one.
    fn rank(&self) -> impl Ord + use<> {
        let (misses, operands) = (self.misses.len(), self.relation.operands.len());
        (
            self.holds.len(),
            Reverse(misses),
            self.is_stated,
            self.relation.is_adjacent(),
            Reverse(operands),
        )
    }

    /// The rows that say something new: not `x + 0`, `x × 1`, the baseline's own, or a repeat.
    fn telling_rows(&self, grid: &Grid) -> Vec<usize> {
        let relation = &self.relation;
        let mut seen: Vec<Vec<&Number>> = Vec::new();
        let tells = |row: &usize| {
            let values: Vec<_> = relation.cells(grid, *row).map(|it| &it.exact).collect();
            let is_base = relation.operands.iter().any(|it| it.at == At::Row(*row));
            let is_new =
                !is_base && !values.iter().all(|it| it.is_zero()) && !seen.contains(&values);
            seen.push(values);
            is_new
        };
        self.holds
            .iter()
            .copied()
            .take(SAMPLE)
            .filter(tells)
            .collect()
    }

    /// Whether the result is only a copy of an operand, or 0.
    fn is_trivial(&self, grid: &Grid, row: usize) -> bool {
        let mut values = self.relation.cells(grid, row).map(|it| &it.exact);
        (values.next()).is_none_or(|result| result.is_zero() || values.any(|it| it == result))
    }

    fn is_beyond_chance(&self, grid: &Grid, tried: usize) -> bool {
        let (relation, rows) = (&self.relation, self.telling_rows(grid));
        let target = &grid.columns[relation.target];
        let is_expected = self.is_stated && self.relation.is_adjacent();
        let worked = rows
            .iter()
            .filter(|row| !self.is_trivial(grid, **row))
            .count();
        let is_enough = match self.is_stated {
            true => worked >= 1 && rows.len() >= 2 && (is_expected || worked >= 2),
            // Row numbers and years fit many sums.
            false => {
                worked >= INFERRED_ROWS
                    && !relation
                        .columns()
                        .iter()
                        .any(|it| grid.columns[*it].is_regular)
            }
        };
        let stated = || {
            rows.iter()
                .filter_map(|row| target.value(*row))
                .map(|it| &it.amount.figure)
        };
        let (Some(low), Some(high)) = (
            stated().map(|it| &it.value).min(),
            stated().map(|it| &it.value).max(),
        ) else {
            return false;
        };
        let odds = rows.iter().zip(stated()).filter_map(|(row, figure)| {
            let exact = relation
                .result(grid, *row, Reading::Exact)
                .filter(|it| it.low == figure.value);
            let is_exact = exact.is_some();
            let result = exact.or_else(|| relation.result(grid, *row, Reading::Rounded))?;
            let width = result.high - result.low + Number::decimal(1, -figure.precision);
            let room = match is_expected {
                true => figure.value.abs(),
                false => figure.value.abs().min(high - low),
            };
            let steps = room
                .checked_div(&width)?
                .floor()
                .to_i64()
                .unwrap_or(i64::MAX);
            // Most quotients of like numbers round to 1 or 2.
            let is_vague = !is_exact && figure.value.shift(figure.precision).abs() < 5.into();
            let is_trivial = !self.is_stated && self.is_trivial(grid, *row);
            Some(if is_trivial || is_vague {
                1
            } else {
                u128::from(steps.unsigned_abs()) + 1
            })
        });
        let choices =
            ((self.holds.len() + self.misses.len()) as u128).pow(self.misses.len() as u32);
        let needed = match (is_expected, self.is_stated) {
            (true, _) if rows.len() > 2 => EXPECTED_ODDS,
            (true, _) => EXPECTED_ODDS * 5,
            (false, true) => tried as u128 * choices * STATED_MARGIN,
            (false, false) => tried as u128 * choices * INFERRED_MARGIN,
        };
        is_enough && odds.fold(1, u128::saturating_mul) >= needed
    }
}

/// The best sum or difference, and the best of the rest. A total that is a little off may still
/// be its part over its share, and that excuses nothing.
pub fn find(grid: &Grid, target: usize) -> Vec<Found> {
    let named = candidates::named_by(grid.columns[target].header);
    let relations = candidates::all(grid, target, &named);
    let is_stated = |relation: &Relation| named.contains(&relation.op);
    let over = |relation: &Relation, rows| Found::over(grid, relation, is_stated(relation), rows);
    let mut fitting: Vec<_> = relations.iter().filter_map(|it| over(it, SAMPLE)).collect();
    fitting.order_by_key(|it| Reverse(it.rank()));
    let tries: [[OnceCell<usize>; 2]; 2] = Default::default();
    let convinces = |found: &Found| {
        let is_rival = |it: &&Relation| {
            (is_stated(it) || !found.is_stated)
                && (it.is_adjacent() || !found.relation.is_adjacent())
        };
        let columns = if found.is_stated {
            1
        } else {
            grid.columns.len()
        };
        let tried = *tries[usize::from(found.is_stated)][usize::from(found.relation.is_adjacent())]
            .get_or_init(|| relations.iter().filter(is_rival).count() * columns);
        found.is_beyond_chance(grid, tried)
    };
    let best = |is_additive: bool| {
        let alike = fitting
            .iter()
            .filter(|it| it.relation.op.is_additive() == is_additive);
        let finalists = alike.filter(|it| convinces(it)).take(FINALISTS);
        let finalists = finalists.filter_map(|it| match grid.rows() <= SAMPLE {
            true => Some(it.clone()),
            false => over(&it.relation, usize::MAX),
        });
        finalists.min_by_key(|it| Reverse(it.rank()))
    };
    [true, false].into_iter().filter_map(best).collect()
}
