//! The relations that are tried for a column, and those of them that its header names.

use std::cmp::Ordering;

use smallvec::smallvec;

use super::grid::{Column, Grid};
use super::relation::{At, Op, Operand, Operands, Relation};
use crate::core::Number;
use crate::order::Order;
use crate::prose::{Kind, Tag, Text, Word};

/// How many of the nearest columns of figures may be operands, other than in a long sum.
const NEAREST: usize = 8;
/// A sum may take every second or third column, as under `Games` and `Goals` for each cup.
const WIDEST_STRIDE: usize = 3;

/// A relation to the row above or below is tried only if it is `named`: years and offsets follow
/// from their neighbours until there is a gap.
pub fn all(grid: &Grid, target: usize, named: &[Op]) -> Vec<Relation> {
    let own = &grid.columns[target];
    let mut others: Vec<_> = (0..grid.columns.len()).filter(|it| *it != target).collect();
    others.order_by_key(|it| it.abs_diff(target));
    others.truncate(NEAREST);
    others.order();
    let mut found = Vec::with_capacity(16 * others.len());
    let mut add = |op: Op, operands: Operands| {
        let is_serial = operands
            .iter()
            .any(|it| matches!(it.at, At::Above | At::Below));
        let is_in_percent = |it: &Operand| is_bare_percent(&grid.columns[it.column]);
        let shifts: &[i32] = match op {
            Op::Ratio | Op::Change | Op::Fall if !own.has_rates => &[0, 2],
            Op::Product if operands.iter().any(is_in_percent) => &[0, -2],
            _ => &[0],
        };
        // With no signs, a fall is only the size of the change.
        if (op != Op::Fall || own.has_signs) && (!is_serial || named.contains(&op)) {
            found.extend(shifts.iter().map(|shift| Relation {
                target,
                op,
                operands: operands.clone(),
                shift: *shift,
            }));
        }
    };
    let cell = |column: usize, at: At| Operand { column, at };
    for run in runs(grid.columns.len(), target) {
        add(
            Op::Sum,
            run.into_iter().map(|it| cell(it, At::Own)).collect(),
        );
    }
    for (a, b) in others
        .iter()
        .flat_map(|a| others.iter().map(move |b| (*a, *b)))
    {
        let ops: &[Op] = match a.cmp(&b) {
            Ordering::Less => &[
                Op::Sum,
                Op::Product,
                Op::Difference,
                Op::Ratio,
                Op::Change,
                Op::Fall,
            ],
            Ordering::Greater => &[Op::Difference, Op::Ratio, Op::Change, Op::Fall],
            Ordering::Equal => &[],
        };
        (ops.iter()).for_each(|op| add(*op, smallvec![cell(a, At::Own), cell(b, At::Own)]));
    }
    let rows = baselines(own).map(At::Row).chain([At::Above, At::Below]);
    for at in rows {
        for column in &others {
            let (own, base) = (cell(*column, At::Own), cell(*column, at));
            add(Op::Difference, smallvec![own, base]);
            add(Op::Ratio, smallvec![own, base]);
            add(Op::Change, smallvec![base, own]);
            if let At::Row(_) = at {
                add(Op::Ratio, smallvec![base, own]);
                add(Op::Fall, smallvec![base, own]);
            }
        }
    }
    for column in others {
        add(
            Op::Sum,
            smallvec![cell(target, At::Above), cell(column, At::Own)],
        );
        add(
            Op::Ratio,
            smallvec![cell(column, At::Own), cell(column, At::Whole)],
        );
    }
    found
}

/// Each run of three columns or more that starts near the target and leads away from it.
fn runs(columns: usize, target: usize) -> Vec<Vec<usize>> {
    let sides: [Vec<usize>; 2] = [(0..target).rev().collect(), (target + 1..columns).collect()];
    let mut runs = Vec::new();
    for side in sides.iter().filter(|it| it.len() >= 3) {
        for (skipped, stride) in
            (0..WIDEST_STRIDE).flat_map(|it| (1..=WIDEST_STRIDE).map(move |by| (it, by)))
        {
            let line: Vec<_> = side.iter().copied().skip(skipped).step_by(stride).collect();
            runs.extend((3..=line.len()).map(|length| line[..length].to_vec()));
        }
    }
    runs.iter_mut().for_each(|run| run.order());
    runs
}

/// The rows that the others may be measured against: the first to say 1, 100, 0 or no figure.
fn baselines(column: &Column) -> impl Iterator<Item = usize> {
    let marks = [
        Some(Number::ONE),
        Some(100.into()),
        Some(Number::ZERO),
        None,
    ];
    marks.into_iter().filter_map(|mark| {
        (0..column.slots.len()).find(|row| column.value(*row).map(|it| &it.exact) == mark.as_ref())
    })
}

fn is_bare_percent(column: &Column) -> bool {
    !column.has_rates && column.header.as_str().contains('%')
}

/// The operations that a header names, in words or by their signs.
pub fn named_by(header: &Text) -> Vec<Op> {
    let tokens = header.tokens();
    let mut ops = Vec::new();
    for at in 0..tokens.len() {
        let is_move = matches!(
            tokens.word(at),
            Word::Change | Word::Vague | Word::Noun | Word::Outcome | Word::Versus
        );
        let is_spaced = !tokens.is_tight(at) && !tokens.is_tight(at + 1);
        ops.extend_from_slice(match tokens.kind(at) {
            _ if tokens.has(at, Tag::Total) => &[Op::Sum, Op::Product][..],
            _ if tokens.spells(at, &["cumulative", "running"]) => &[Op::Sum],
            _ if tokens.has(at, Tag::Outlay) => &[Op::Product],
            _ if is_move || tokens.has(at, Tag::Gap) || tokens.spells(at, &["Δ", "∆", "±"]) => {
                &[Op::Difference, Op::Change, Op::Fall, Op::Ratio]
            }
            _ if tokens.has(at, Tag::Quotient) => &[Op::Ratio, Op::Change, Op::Fall],
            Kind::Percent => &[Op::Ratio, Op::Change, Op::Fall],
            Kind::Plus if tokens.kind(at + 1) == Kind::Slash => &[Op::Difference, Op::Change],
            Kind::Plus => &[Op::Sum],
            Kind::Minus if is_spaced => &[Op::Difference],
            Kind::Times => &[Op::Product, Op::Ratio],
            Kind::Slash | Kind::Divide => &[Op::Ratio],
            _ => &[],
        });
    }
    ops
}
