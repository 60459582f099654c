//! From a file to one value: a column, a row or a cell.

use super::pick::{self, Labels, LeftOut};
use super::rows::Row;
use super::shape::{Shape, check_header};
use super::sift::{Record, Sieve, is_missing};
use super::table::{Sheet, Table};
use super::timeline::Timeline;
use super::{Settings, order, totals};
use crate::core::{List, Value, canonical};
use crate::data::reading::Run;
use crate::data::{Cell, Flaw, Mark, Reading, Reason, date, numbers};

pub fn read(text: &str, sheet: &Sheet, settings: &Settings) -> Result<Reading, Flaw> {
    let table = Table::read(text, sheet, settings)?;
    let above = table.above.iter();
    let mut left_out: LeftOut = above
        .map(|row| (row.range.clone(), Reason::AboveHeader))
        .collect();
    if table.below.is_empty() {
        return Err(Flaw::in_setting("csv", "the file has no rows of data"));
    }
    let named = settings
        .column
        .as_ref()
        .map(|it| table.find(it, "column"))
        .transpose()?;
    let keep = Labels::checked(&table, &settings.keep, "keep")?;
    let (rows, picking) = pick::rows(&table, &keep, &mut left_out)?;
    let (value, place) = match (&rows[..], named) {
        ([row], Some(column)) if settings.one_row => {
            (cell(&table, row, column)?, row.place(text, column))
        }
        ([row], None) if settings.one_row => (
            across(&table, row, &picking, &mut left_out)?,
            row.range.clone(),
        ),
        _ => {
            let mut timeline = Timeline::find(&table, &rows, named)?;
            // The rows of one year are a list of places or the like, and no series.
            let is_one_day = rows.len() > 1 && timeline.columns().all(|it| picking.contains(&it));
            if is_one_day && settings.date.is_none() && settings.duplicates.is_none() {
                timeline = Timeline::default();
            }
            let taken: Vec<usize> = timeline.columns().chain(picking).collect();
            let column = named.map_or_else(|| only_column(&table, &taken), Ok)?;
            let place = match named.is_some() && !table.header.range.is_empty() {
                true => table.header.place(text, column),
                false => rows.first().map_or(0..0, |row| row.range.clone()),
            };
            (
                down(&table, &rows, column, &timeline, &keep, &mut left_out)?,
                place,
            )
        }
    };
    let header = Some(table.header.range).filter(|range| !range.is_empty());
    Ok(Reading {
        value,
        place,
        unit: table.unit.into_inner(),
        has_rows: true,
        header,
        left_out: Run::gather(text, left_out),
    })
}

fn only_column(table: &Table, taken: &[usize]) -> Result<usize, Flaw> {
    let mut others = (0..table.width).filter(|it| !taken.contains(it));
    others
        .next()
        .filter(|_| others.next().is_none())
        .ok_or_else(|| {
            Flaw::in_setting("csv", "say which column to read, with `column = \"NAME\"`")
                .help(table.list_columns())
        })
}

fn cell(table: &Table, row: &Row, column: usize) -> Result<Value, Flaw> {
    Shape::of(table).check(row, column)?;
    let cell = row.take(table.text, column);
    if is_missing(table, &cell.text) {
        return Err(Flaw::at(
            cell.range,
            format!("this row has no value in {}", table.title(column)),
        ));
    }
    Ok(values(table, &[&cell])?.remove(0))
}

/// A row, dated by the headers of its cells.
fn across(
    table: &Table,
    row: &Row,
    picking: &[usize],
    left_out: &mut LeftOut,
) -> Result<Value, Flaw> {
    let is_period = |at: &usize| !picking.contains(at) && date::may_be_date(table.header.cell(*at));
    let Some(start) = (0..table.width).find(is_period) else {
        let flaw = Flaw::in_setting(
            "row",
            "the headers are no dates, so say which cell to read, with `column = \"NAME\"`",
        );
        return Err(flaw.help(table.list_columns()));
    };
    Shape::of(table).check(row, start)?;
    let (mut records, mut empty_days) = (Vec::new(), Vec::new());
    for at in start..table.width {
        let (day, value) = (table.header.take(table.text, at), row.take(table.text, at));
        let frequency = date::frequency_of(&day.text);
        // A header with a digit may be a miswritten date.
        if frequency.is_none()
            && (!day.text.contains(char::is_numeric) || is_missing(table, &value.text))
        {
            left_out.push((day.range, Reason::Note));
        } else if is_missing(table, &value.text) {
            left_out.push((day.range.clone(), Reason::NoValue));
            empty_days.push(day);
        } else {
            records.push(Record {
                place: day.range.clone(),
                row,
                day,
                frequency,
                value,
            });
        }
    }
    order::one_frequency(table, &mut records, left_out)?;
    let values = values_of(table, &records, "the row")?;
    order::series(table, &records, values, &empty_days, &[], left_out)
}

fn down(
    table: &Table,
    rows: &[&Row],
    column: usize,
    timeline: &Timeline,
    keep: &Labels,
    left_out: &mut LeftOut,
) -> Result<Value, Flaw> {
    let day = timeline.columns().next();
    check_header(table, rows, column, day)?;
    let with = table.settings.with.iter().map(|it| table.find(it, "with"));
    let sieve = Sieve {
        table,
        column,
        timeline,
        with: with.collect::<Result<_, _>>()?,
    };
    let (mut records, empty_days) = sieve.sift(rows, |row| keep.name(row), left_out)?;
    match day {
        Some(_) => order::one_frequency(table, &mut records, left_out)?,
        None => totals::take_out(table, &mut records, column, keep, left_out)?,
    }
    let values = values_of(table, &records, &table.title(column))?;
    if day.is_some() {
        let used: Vec<usize> = timeline.columns().chain([column]).collect();
        return order::series(table, &records, values, &empty_days, &used, left_out);
    }
    let empty = left_out
        .iter()
        .filter(|(_, reason)| *reason == Reason::NoValue);
    let gaps = empty.map(|(gap, _)| records.partition_point(|it| it.place.start < gap.start));
    let gaps = Some(gaps.filter(|at| *at < records.len()).collect());
    Ok(List {
        gaps,
        ..List::new(values, None)
    }
    .into())
}

fn values_of(table: &Table, records: &[Record], title: &str) -> Result<Vec<Value>, Flaw> {
    if records.is_empty() {
        return Err(Flaw::in_setting("column", format!("{title} has no values")));
    }
    values(
        table,
        &records.iter().map(|it| &it.value).collect::<Vec<_>>(),
    )
}

fn values(table: &Table, cells: &[&Cell]) -> Result<Vec<Value>, Flaw> {
    table.note_unit(cells);
    match table.settings.text {
        true => Ok(cells
            .iter()
            .map(|it| Value::Text(canonical(&it.text).into()))
            .collect()),
        false => numbers::read(cells, table.settings.decimal, |cell| {
            customary_mark(table, cell)
        }),
    }
}

/// The decimal mark of a column in which every cell is like `1,234`: that of the file's other
/// numbers, or else a point where nothing in the file hints at a comma.
fn customary_mark(table: &Table, cell: &str) -> Option<Mark> {
    let cells = || table.sample().iter().flat_map(|row| &row.cells);
    let mut shown = cells()
        .filter(|it| !date::may_be_date(it))
        .filter_map(|it| numbers::mark_shown_by(it));
    if let Some(first) = shown.next() {
        return shown.all(|mark| mark == first).then_some(first);
    }
    let is_plain = table.delimiter == b',' || !cell.contains(',') || cell.starts_with(['$', '£']);
    let may_be_european =
        table.delimiter == b';' || cell.ends_with('€') || cells().any(|it| date::is_dotted(it));
    (is_plain && !may_be_european).then_some(Mark::Point)
}
