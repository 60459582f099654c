//! Rows whose cells may not stand under their own headers, and rows on the wrong side of the header.

use std::cell::OnceCell;

use super::header::may_head;
use super::rows::Row;
use super::table::Table;
use crate::data::{Flaw, date, numbers};

#[derive(Clone, Copy)]
enum Kind {
    Number,
    Date,
    Words,
}

pub struct Shape<'a> {
    table: &'a Table<'a>,
    /// For each column, the kinds of cell that it has. Few files need them.
    kinds: OnceCell<Vec<[bool; 3]>>,
    has_full_row: bool,
}

fn kind(cell: &str) -> Option<Kind> {
    match cell {
        _ if numbers::is_missing(cell) => None,
        _ if date::is_date(cell) => Some(Kind::Date),
        _ if numbers::unit_of(cell).is_some() => Some(Kind::Number),
        _ => Some(Kind::Words),
    }
}

impl<'a> Shape<'a> {
    pub fn of(table: &'a Table<'a>) -> Self {
        Self {
            table,
            kinds: OnceCell::new(),
            has_full_row: table.below.iter().any(|row| row.cells.len() == table.width),
        }
    }

    /// Refuses a row whose cell in `column` may belong to another column.
    pub fn check(&self, row: &Row, column: usize) -> Result<(), Flaw> {
        let (count, width) = (row.cells.len(), self.table.width);
        let help = if count > width && self.has_split_cell(row) {
            "a cell that holds the delimiter, such as `1,234.50`, needs quotes"
        } else if count < width && !self.table.settings.ragged && self.may_be_shifted(row, column) {
            "put in the empty cell where it belongs; if short rows lack only their last cells, add `ragged = true` beside `csv`"
        } else {
            return Ok(());
        };
        let message = format!("this row has {count} cells, but the table has {width} columns");
        Err(Flaw::at(row.range.clone(), message).help(help))
    }

    /// Where the last column is empty, only the halves of a number show that it was split.
    fn has_split_cell(&self, row: &Row) -> bool {
        let are_halves = |pair: &[_]| numbers::is_number(&format!("{},{}", pair[0], pair[1]));
        let may_hide = self.has_full_row && self.table.delimiter == b',';
        let is_digits = |cell: &str| cell.starts_with(|c: char| c.is_ascii_digit());
        (row.width() > self.table.width && row.has_data())
            || (may_hide
                && row
                    .cells
                    .windows(2)
                    .any(|it| is_digits(&it[1]) && are_halves(it)))
    }

    /// Whether the cells from `column` on would also suit columns further right.
    fn may_be_shifted(&self, row: &Row, column: usize) -> bool {
        let start = column.min(row.cells.len() - 1);
        let moved = || (start..row.cells.len()).filter_map(|at| Some((at, kind(row.cell(at))?)));
        let has_number = moved().any(|(_, kind)| matches!(kind, Kind::Number));
        let matters = has_number || (self.table.settings.text && row.has_data());
        if !matters {
            return false;
        }
        let kinds = self.kinds.get_or_init(|| {
            let mut kinds = vec![[false; 3]; self.table.width];
            for row in self.table.below {
                for (seen, cell) in kinds.iter_mut().zip(&row.cells) {
                    kind(cell)
                        .into_iter()
                        .for_each(|it| seen[it as usize] = true);
                }
            }
            kinds
        });
        let lacking = self.table.width - row.cells.len();
        let suits = |shift: usize| moved().all(|(at, kind)| kinds[at + shift][kind as usize]);
        [1, lacking, column - start]
            .into_iter()
            .any(|shift| shift > 0 && suits(shift))
    }
}

/// A quote that is never closed would take the rows after it for part of one cell.
pub fn check_quotes(table: &Table, row: &Row) -> Result<(), Flaw> {
    let is_row = |line: &str| {
        let mut cells = line.split(char::from(table.delimiter));
        cells.clone().count() >= table.width && cells.any(|cell| numbers::is_number(cell.trim()))
    };
    match row.has_line_break
        && row
            .cells
            .iter()
            .any(|cell| cell.lines().skip(1).any(is_row))
    {
        true => Err(Flaw::at(
            row.range.start..row.range.start,
            "a quote in this row is not closed",
        )),
        false => Ok(()),
    }
}

/// Refuses a header that may be data, data that may be a header, and data above the header.
pub fn check_header(
    table: &Table,
    rows: &[&Row],
    column: usize,
    day: Option<usize>,
) -> Result<(), Flaw> {
    if table.settings.header.is_some() {
        return Ok(());
    }
    let unit = |row: &Row| numbers::unit_of(row.cell(column));
    let is_dated = |row: &Row| day.is_some_and(|day| date::may_be_date(row.cell(day)));
    let either = |row: &Row| {
        let line = table.line_of(row);
        Err(Flaw::at(row.range.clone(), "this row may be the header, or data").help(format!(
            "beside `csv`, add `header = {line}` if it is the header, or `header = false` if the file has none"
        )))
    };
    let Some(first) = rows.first() else {
        return Ok(());
    };
    if table.header.cells.is_empty() {
        let is_unclear = !is_dated(first) && may_head(rows, column);
        return if is_unclear { either(first) } else { Ok(()) };
    }
    // `12 p` and `12 kg` hold no plain number, so they pass for words.
    let is_like_data = |own: String| Some(&own) == unit(first).as_ref();
    if !table.is_header_sure
        && !table.header.has_data()
        && unit(&table.header).is_some_and(is_like_data)
    {
        return either(&table.header);
    }
    let may_be_data = |row: &&Row| match day {
        Some(_) => is_dated(row) && row.cells.iter().skip(1).any(|it| numbers::is_number(it)),
        None => !table.is_header_sure && numbers::is_number(row.cell(column)),
    };
    let Some(row) = table.above.iter().find(may_be_data) else {
        return Ok(());
    };
    let line = table.line_of(&table.header);
    Err(Flaw::at(row.range.clone(), "this row may be data, but stands above the header")
        .related(table.header.range.clone(), "taken for the header")
        .help(format!("beside `csv`, `header = {line}` leaves out all above that line; name another line, or `false`, if it is not the header")))
}
