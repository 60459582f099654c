//! How one column may follow from others, and whether it does in a row.

use smallvec::SmallVec;

use super::grid::{Grid, Slot, Value};
use crate::core::Number;
use crate::figure::Interval;
use crate::order::Order;
use crate::rules::rounded::admits;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Sum,
    Difference,
    Product,
    Ratio,
    /// From the first operand to the second, as a share of the first.
    Change,
    /// The same, where a fall is positive: a saving, or a margin.
    Fall,
}

impl Op {
    pub fn is_additive(self) -> bool {
        matches!(self, Self::Sum | Self::Difference)
    }
}

/// Which of a column's cells an operand is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum At {
    Own,
    Above,
    Below,
    /// That of the baseline.
    Row(usize),
    /// The column's total.
    Whole,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Operand {
    pub column: usize,
    pub at: At,
}

impl Operand {
    /// The row of its cell, for a result in `row`.
    pub fn row(self, row: usize) -> Option<usize> {
        match self.at {
            At::Own => Some(row),
            At::Above => row.checked_sub(1),
            At::Below => Some(row + 1),
            At::Row(row) => Some(row),
            At::Whole => None,
        }
    }

    pub fn cell<'a>(self, grid: &'a Grid, row: usize) -> Option<&'a Value> {
        grid.columns[self.column].value(self.row(row)?)
    }
}

pub type Operands = SmallVec<[Operand; 2]>;

#[derive(Debug, Clone)]
pub struct Relation {
    /// The column that follows.
    pub target: usize,
    pub op: Op,
    pub operands: Operands,
    /// The power of ten for a percent sign that is only in a header.
    pub shift: i32,
}

/// How the operands are taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    Exact,
    /// Those that look rounded stand for all that rounds to them.
    Rounded,
    /// So do all of them.
    Coarse,
}

pub enum Outcome {
    Holds,
    Fails,
    /// A cell is no figure, or the result has no value.
    Open,
}

impl Relation {
    fn operand(
        &self,
        grid: &Grid,
        operand: Operand,
        row: usize,
        reading: Reading,
    ) -> Option<Interval> {
        let column = &grid.columns[operand.column];
        if operand.at == At::Whole {
            let (exact, spread) = column.whole.as_ref()?;
            return Some(match reading {
                Reading::Exact => Interval::point(exact.clone()),
                _ => spread.clone(),
            });
        }
        let value = match column.slots.get(operand.row(row)?)? {
            Slot::Value(value) => value,
            Slot::Blank if self.op == Op::Sum => return Some(Interval::default()),
            _ => return None,
        };
        let figure = &value.amount.figure;
        // A price is what was charged, and so is a whole rate.
        let is_price = self.op == Op::Product
            && !figure.is_scaled()
            && (figure.has_currency() || figure.style.places == 0);
        Some(match reading {
            Reading::Coarse => figure.interval().scaled(&value.scale),
            Reading::Rounded if !is_price => value.spread.clone(),
            _ => Interval::point(value.exact.clone()),
        })
    }

    /// Whether a row may have a [`Self::result`]. This takes no arithmetic.
    pub fn has_cells(&self, grid: &Grid, row: usize) -> bool {
        let is_there =
            |it: &Operand| self.op == Op::Sum || it.at == At::Whole || it.cell(grid, row).is_some();
        grid.columns[self.target].value(row).is_some() && self.operands.iter().all(is_there)
    }

    /// What the target's cell comes to, in its own unit.
    pub fn result(&self, grid: &Grid, row: usize, reading: Reading) -> Option<Interval> {
        let target = &grid.columns[self.target];
        let stated = target.value(row)?;
        let mut operands = (self.operands.iter()).map(|it| self.operand(grid, *it, row, reading));
        let (a, b) = (operands.next()??, operands.next()??);
        let one = || Interval::point(Number::ONE);
        // A change from a loss has no agreed sign.
        let factor = || b.over(&a).filter(|_| !b.low.is_negative());
        let result = match self.op {
            Op::Sum => operands.try_fold(a.plus(&b), |sum, it| Some(sum.plus(&it?)))?,
            Op::Difference => a.minus(&b),
            Op::Product => a.times(&b),
            Op::Ratio if !a.low.is_negative() => a.over(&b)?,
            Op::Ratio => a.times(&one().over(&b)?),
            Op::Change => factor()?.minus(&one()),
            Op::Fall => one().minus(&factor()?),
        };
        let gives_size = !target.has_signs && matches!(self.op, Op::Difference | Op::Change);
        let result = if gives_size { result.abs() } else { result };
        match self.shift == 0 && stated.scale == Number::ONE {
            true => Some(result),
            false => {
                Some(result.scaled(&Number::ONE.shift(self.shift).checked_div(&stated.scale)?))
            }
        }
    }

    pub fn outcome(&self, grid: &Grid, row: usize, reading: Reading) -> Outcome {
        let stated = grid.columns[self.target].value(row);
        match (stated, self.result(grid, row, reading)) {
            (Some(stated), Some(result)) => {
                match admits(&stated.amount.figure, &result, grid.prose.rounding) {
                    true => Outcome::Holds,
                    false => Outcome::Fails,
                }
            }
            _ => Outcome::Open,
        }
    }

    pub fn holds(&self, grid: &Grid, row: usize, reading: Reading) -> bool {
        matches!(self.outcome(grid, row, reading), Outcome::Holds)
    }

    /// Its own and those of its operands, in order.
    pub fn columns(&self) -> SmallVec<[usize; 4]> {
        let operands = self.operands.iter().map(|it| it.column);
        let mut columns: SmallVec<_> = operands.collect();
        columns.push(self.target);
        columns.order();
        columns
    }

    /// Whether its operands fill the columns straight beside it, as a reader would expect.
    pub fn is_adjacent(&self) -> bool {
        (self.columns().windows(2)).all(|pair| pair[1] - pair[0] <= 1)
    }

    /// With its operands in the other order.
    pub fn reversed(&self) -> Self {
        let operands = self.operands.iter().rev().copied().collect();
        Self { operands, ..*self }
    }

    /// The cells of a row's result and its operands.
    pub fn cells<'a>(&self, grid: &'a Grid, row: usize) -> impl Iterator<Item = &'a Value> {
        let operands = self
            .operands
            .iter()
            .filter_map(move |it| it.cell(grid, row));
        grid.columns[self.target]
            .value(row)
            .into_iter()
            .chain(operands)
    }

    /// Its formula, with each operand as `write` gives it.
    pub fn written(&self, write: impl Fn(Operand) -> String) -> String {
        let operands: Vec<_> = self.operands.iter().map(|it| write(*it)).collect();
        let (a, b) = (&operands[0], &operands[1]);
        let formula = match self.op {
            Op::Sum => operands.join(" + "),
            Op::Difference => format!("{a} − {b}"),
            Op::Product => format!("{a} × {b}"),
            Op::Ratio => format!("{a} / {b}"),
            Op::Change => format!("({b} − {a}) / {a}"),
            Op::Fall => format!("({a} − {b}) / {a}"),
        };
        match self.shift {
            0 => formula,
            1.. => formula + " × 100",
            _ => formula + " / 100",
        }
    }
}
