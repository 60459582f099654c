//! Rows of an undated table that may sum up the others. A label alone proves nothing, since Total
//! is a company and Average a rating; nor do the numbers alone.

use super::pick::{Labels, LeftOut, in_doubt};
use super::rows::Row;
use super::sift::Record;
use super::table::Table;
use crate::core::{Number, Rounding};
use crate::data::words::{AVERAGES, STATISTICS, TOTALS, folded, mentions, words};
use crate::data::{Flaw, Mark, Reason, date, numbers};

/// A longer cell is a description, and no label.
const MOST_WORDS: usize = 6;
/// A summary is tested on so many columns besides the one that is read.
const MOST_COLUMNS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Total,
    Average,
    Statistic,
}

/// What a cell of a row calls it.
#[derive(Clone, Copy)]
struct Sign {
    kind: Kind,
    column: usize,
    /// Whether the cell is that one word, and the row has no other words.
    is_alone: bool,
}

fn is_words(cell: &str) -> bool {
    cell.contains(char::is_alphabetic) && !numbers::is_missing(cell) && !numbers::is_number(cell)
}

/// The summary that a cell may name, and whether it is just that word.
fn named_by(cell: &str) -> Option<(Kind, bool)> {
    let label = is_words(cell).then(|| folded(cell))?;
    let count = words(&label).count();
    let kind = match count {
        ..=MOST_WORDS if mentions(&label, TOTALS) || label == "all" => Kind::Total,
        ..=MOST_WORDS if mentions(&label, AVERAGES) => Kind::Average,
        1 if mentions(&label, STATISTICS) => Kind::Statistic,
        _ => return None,
    };
    Some((kind, count == 1 && label != "all"))
}

fn sign(row: &Row, is_telling: impl Fn(usize) -> bool) -> Option<Sign> {
    let cells = || row.lettered().filter(|(column, _)| is_telling(*column));
    cells().find_map(|(column, cell)| {
        let (kind, is_one_word) = named_by(cell)?;
        Some(Sign {
            kind,
            column,
            is_alone: is_one_word && cells().filter(|it| is_words(it.1)).count() == 1,
        })
    })
}

/// Takes out the last rows where both label and numbers show that they are summaries, and refuses
/// any other row that may be one.
pub fn take_out(
    table: &Table,
    records: &mut Vec<Record>,
    column: usize,
    keep: &Labels,
    left_out: &mut LeftOut,
) -> Result<(), Flaw> {
    let rows: Vec<&Row> = records.iter().map(|record| record.row).collect();
    // A word that every row has, as under a header `Sex`, sets none apart.
    let is_telling = |at: usize| rows.iter().any(|row| named_by(row.cell(at)).is_none());
    let telling: Vec<bool> = (0..table.width).map(is_telling).collect();
    let signs: Vec<Option<Sign>> = (rows.iter())
        .map(|row| sign(row, |it| telling.get(it) == Some(&true)).filter(|_| !keep.name(row)))
        .collect();
    let end = signs
        .iter()
        .rposition(Option::is_none)
        .map_or(0, |last| last + 1);
    let data: Vec<&Row> = (0..end)
        .filter(|at| signs[*at].is_none_or(|it| it.kind != Kind::Total))
        .map(|at| rows[at])
        .collect();
    let proof = Proof { table, column };
    let ends_in_summary = signs[end..]
        .iter()
        .flatten()
        .any(|it| it.kind != Kind::Statistic)
        || rows.len() - end > 1;
    let (mut doubted, mut proven) = (Vec::new(), Vec::new());
    for (at, sign) in signs.iter().enumerate() {
        let Some(sign) = sign else { continue };
        let (row, is_last) = (rows[at], at >= end);
        let is_label = || (0..sign.column).all(|it| !is_words(row.cell(it)));
        let may_be_summary = match sign.kind {
            Kind::Total => true,
            // Among other rows, `Average` is a rating and `East Average` a summary.
            Kind::Average => is_last || (is_label() && words(row.cell(sign.column)).count() > 1),
            Kind::Statistic => is_last && ends_in_summary,
        };
        if is_last && at < end + 10 && sign.is_alone && proof.sums_up(row, &data, sign.kind) {
            proven.push(row.range.clone());
        } else if may_be_summary {
            doubted.push((row, sign.column));
        }
    }
    if !doubted.is_empty() {
        return Err(in_doubt(table, &doubted, "a summary of other rows"));
    }
    records.retain(|record| !proven.contains(&record.place));
    left_out.extend(proven.into_iter().map(|range| (range, Reason::Summary)));
    check_ends(
        &proof,
        &records.iter().map(|it| it.row).collect::<Vec<_>>(),
        keep,
    )
}

/// The first and the last row may be a total under any name, and a note may hold a number.
fn check_ends(proof: &Proof, rows: &[&Row], keep: &Labels) -> Result<(), Flaw> {
    let (Proof { table, column }, [first, .., last]) = (*proof, rows) else {
        return Ok(());
    };
    for (row, others) in [(*last, &rows[..rows.len() - 1]), (*first, &rows[1..])] {
        let is_labelled = |row: &&Row| is_words(row.cell(0));
        if keep.name(row) || !others.iter().all(is_labelled) {
            continue;
        }
        let is_sum = match row.cell(0) {
            "" => proof.sums_up(row, others, Kind::Total),
            // Among a few round numbers, one is often the sum of the others.
            _ => {
                others.len() > 2
                    && proof
                        .holds(row, others, Kind::Total, column)
                        .is_some_and(|it| is_distinctive(&it))
            }
        };
        if is_sum {
            return Err(in_doubt(
                table,
                &[(row, 0)],
                "the total of the others, which it equals",
            ));
        }
    }
    let is_year = |row: &&Row| date::year_in(row.cell(column)).is_some();
    let is_apart = || {
        table.text[rows[rows.len() - 2].range.end..last.range.start]
            .matches('\n')
            .count()
            > 1
    };
    let cites_year = is_year(last)
        && rows.iter().filter(|it| is_year(it)).count() == 1
        && (is_apart() || last.label().contains(':') || words(last.label()).count() > 3);
    let is_note = |row: &&&Row| {
        (row.is_remark() || (cites_year && row.range == last.range)) && !keep.name(row)
    };
    let notes: Vec<_> = rows
        .iter()
        .filter(is_note)
        .map(|row| {
            (
                *row,
                row.cells.iter().position(|it| !it.is_empty()).unwrap_or(0),
            )
        })
        .collect();
    match notes.is_empty() || table.settings.text {
        true => Ok(()),
        false => Err(in_doubt(table, &notes, "a note")),
    }
}

/// Whether a number has too many digits to be met by chance.
fn is_distinctive(number: &Number) -> bool {
    number.significant(2) != *number
}

#[derive(Clone, Copy)]
struct Proof<'a> {
    table: &'a Table<'a>,
    column: usize,
}

impl Proof<'_> {
    /// A column of prices has no sum, but the quantities beside it show what the row is.
    fn sums_up(&self, row: &Row, others: &[&Row], kind: Kind) -> bool {
        let mut columns = (0..self.table.width)
            .filter(|it| numbers::is_number(row.cell(*it)))
            .take(MOST_COLUMNS);
        let is_enough = others.len() > if kind == Kind::Total { 1 } else { 2 };
        let is_shown = |column| {
            let is_own = column == self.column || self.table.settings.text;
            self.holds(row, others, kind, column)
                .is_some_and(|it| is_own || is_distinctive(&it))
        };
        is_enough && (is_shown(self.column) || columns.any(is_shown))
    }

    /// The row's number in a column, if it is that summary of the others.
    fn holds(&self, row: &Row, others: &[&Row], kind: Kind, column: usize) -> Option<Number> {
        numbers::unit_of(row.cell(column))?;
        let cells = others
            .iter()
            .chain([&row])
            .map(|it| it.take(self.table.text, column));
        let cells: Vec<_> = cells
            .filter(|cell| !numbers::is_missing(&cell.text))
            .collect();
        let values = numbers::read(&Vec::from_iter(&cells), self.table.settings.decimal, |_| {
            Some(Mark::Point)
        })
        .ok()?;
        let mut parts: Vec<&Number> = values.iter().filter_map(|it| it.as_number()).collect();
        let stated = parts.pop()?;
        let count = Number::from(parts.len() as i64);
        let sum = parts.iter().fold(Number::ZERO, |sum, part| &sum + *part);
        let places = stated.exact_places()? as i32;
        let holds = match kind {
            Kind::Total => {
                sum == *stated
                    || (places > 0
                        && is_distinctive(stated)
                        && (&sum - stated).abs() <= Number::decimal(1, -places))
            }
            Kind::Average => {
                let mean = sum.checked_div(&count)?;
                mean == *stated || (places > 0 && mean.round(places, Rounding::HalfUp) == *stated)
            }
            Kind::Statistic => false,
        };
        holds.then(|| stated.clone())
    }
}
