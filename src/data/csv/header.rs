//! Which row is the header, and whether the rows around it leave that in doubt.

use super::rows::Row;
use crate::data::words::folded;
use crate::data::{date, numbers};

/// A header's position, and whether the author's own name for a column leads to it alone.
pub fn find(sample: &[Row], name: Option<&str>) -> Option<(usize, bool)> {
    let named = name.and_then(|name| naming(sample, &folded(name)));
    named.or_else(|| Some((widest(sample)?, false)))
}

/// Some exports mark their header: `# Date`, `<CLOSE>`, `Close*`.
pub fn is_named(cell: &str, folded_name: &str) -> bool {
    let cell = folded(cell);
    cell == folded_name || cell.trim_matches(['#', '<', '>', '*', ' ']) == folded_name
}

/// A title or a note may hold the name too, but it is narrower than the header, or has no dates
/// between itself and the header.
fn naming(sample: &[Row], name: &str) -> Option<(usize, bool)> {
    let has_letter = name.contains(char::is_alphabetic);
    let names_it = |at: &usize| match &sample[*at] {
        row if has_letter => row.lettered().any(|(_, cell)| is_named(cell, name)),
        row => row.cells.iter().any(|cell| is_named(cell, name)),
    };
    let first = (0..sample.len()).find(names_it)?;
    let best = (first..sample.len())
        .filter(names_it)
        .reduce(|best, next| {
            let (old, new) = (&sample[best], &sample[next]);
            let is_note = new.filled() == old.filled()
                && new.cells != old.cells
                && !sample[best + 1..next].iter().any(Row::has_date);
            let is_better = !new.has_data() && (new.filled() > old.filled() || is_note);
            if is_better { next } else { best }
        })?;
    Some((
        best,
        best == first && (best == 0 || !sample[best].has_data()),
    ))
}

/// The first of the widest rows above data that hold words or a run of years.
fn widest(sample: &[Row]) -> Option<usize> {
    let last_data = sample.iter().rposition(Row::has_data).unwrap_or(0);
    let is_heading = |at: &usize| match &sample[*at] {
        row if row.has_data() => counts_years(row) && !sample.get(at + 1).is_some_and(counts_years),
        row => !row.cells.iter().all(|cell| numbers::is_missing(cell)),
    };
    let candidates = (0..last_data.max(1).min(sample.len()))
        .rev()
        .filter(is_heading);
    candidates.max_by_key(|at| sample[*at].filled())
}

/// Whether its numbers are three or more years in a row.
fn counts_years(row: &Row) -> bool {
    let numbers = row.cells.iter().filter(|cell| numbers::is_number(cell));
    let years: Option<Vec<i16>> = numbers.map(|cell| date::year_in(cell)).collect();
    years.is_some_and(|it| it.len() > 2 && it.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1))
}

/// Whether the first of these rows, although it holds numbers, is unlike the others in the way of a
/// header: it has a year or a word above plain numbers, or an empty corner.
pub fn may_head(rows: &[&Row], column: usize) -> bool {
    let [first, second, ..] = rows else {
        return false;
    };
    let is_year = |row: &&Row| date::year_in(row.cell(column)).is_some();
    let is_word = |cell: &str| numbers::unit_of(cell).is_none() && !numbers::is_missing(cell);
    let heads_numbers = |at| is_word(first.cell(at)) && numbers::is_number(second.cell(at));
    (is_year(first) && !rows.iter().all(is_year))
        || (first.cell(0).is_empty() && is_word(second.cell(0)))
        || (0..first.cells.len()).any(heads_numbers)
}
