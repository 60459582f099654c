//! `wrong-column`: a column that follows from others in all of its rows but one or two.
//!
//! A table becomes a `grid` of numbers. For each column, `search` tries the `candidates` for its
//! `relation`, and keeps one that is beyond chance. `doubts` says whether a row may differ.

mod candidates;
mod doubts;
mod grid;
mod relation;
mod report;
mod search;

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::cells::Layout;
use super::{Findings, Place, Status};
use crate::document::Table;
use crate::order::Order;
use crate::prose::Prose;
use doubts::Failure;
use grid::Grid;
use search::Found;

const FEWEST_ROWS: usize = 3;
/// A table with more columns of figures is not searched.
const MOST_COLUMNS: usize = 40;

pub fn check(prose: &Prose, findings: &mut Findings) {
    let document = prose.document;
    // One wrong cell may break a total and several relations, and is reported once.
    let totals = findings.faults.iter().filter_map(|it| it.involves.last());
    let mut blamed: FxHashSet<usize> = totals.map(|(passage, _)| *passage).collect();
    for table in document.tables.iter().chain(&document.html_tables) {
        let places = columns_of_figures(prose, table);
        if places.len() > MOST_COLUMNS {
            let cells = table.rows.iter().flatten();
            cells.for_each(|cell| findings.unjudged((*cell, 0..usize::MAX), "too-wide"));
        } else if places.len() > 1 {
            let layout = Layout::of(prose, table);
            check_grid(&Grid::read(prose, &layout, &places), &mut blamed, findings);
        }
    }
}

fn columns_of_figures(prose: &Prose, table: &Table) -> Vec<usize> {
    let has_figures = |place: &usize| {
        let cells = table.rows.iter().filter_map(|row| row.get(*place));
        let is_figure = |cell: &&usize| {
            let text = &prose.texts[**cell];
            text.numerals.len() == 1
                && text.figures().any(|it| {
                    it.range.start <= 4
                        && !text.as_str()[..it.range.start].contains(char::is_alphabetic)
                })
        };
        table.rows.len() >= FEWEST_ROWS && cells.filter(is_figure).nth(1).is_some()
    };
    (0..table.header.len()).filter(has_figures).collect()
}

fn check_grid(grid: &Grid, blamed: &mut FxHashSet<usize>, findings: &mut Findings) {
    let targets = 0..grid.columns.len();
    let mut all: Vec<Found> = targets.flat_map(|it| search::find(grid, it)).collect();
    // `a × b = c` is also `c / b = a`. The derived column is the one so named, or else the last.
    all.order_by_key(|it| Reverse((it.is_stated, it.relation.target)));
    let places = |found: &Found, row: usize| -> Vec<Place> {
        let cells = found.relation.cells(grid, row);
        cells
            .map(|it| (it.amount.passage, it.amount.figure.range.clone()))
            .collect()
    };
    for found in &all {
        for place in found.holds.iter().flat_map(|row| places(found, *row)) {
            findings.judged(place, Status::Equation);
        }
    }
    for found in &all {
        for row in found.misses.iter().copied() {
            let (places, failure) = (places(found, row), Failure { grid, found, row });
            // Turned round, a relation that holds may fail by its rounding.
            let is_confirmed = all.iter().any(|other| {
                other.relation.columns() == found.relation.columns()
                    && (other.is_stated || !found.is_stated)
                    && other.misses.is_empty()
                    && other.holds.binary_search(&row).is_ok()
            });
            if is_confirmed || places.iter().any(|it| blamed.contains(&it.0)) {
                continue;
            }
            let own = found
                .relation
                .operands
                .iter()
                .filter(|it| it.row(row) == Some(row));
            let own = own
                .filter_map(|it| it.cell(grid, row))
                .map(|it| it.amount.passage);
            blamed.extend(own.chain([places[0].0]));
            if let Some(reason) = doubts::find(&failure) {
                (places.into_iter()).for_each(|place| findings.unjudged(place, reason));
            } else if let Some((fault, grade)) = report::of(&failure) {
                (places.iter()).for_each(|place| findings.judged(place.clone(), Status::Equation));
                findings.fault(fault, places, grade);
            }
        }
    }
}
