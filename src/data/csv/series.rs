//! From a table to one series: choosing its columns and rows, and putting it oldest first.

use super::table::{Column, Row, Table};
use crate::core::limits::MAX_ITEMS;
use crate::core::{Date, List, Value};
use crate::data::numbers::{self, Mark, is_missing, is_number};
use crate::data::words::{DATE_HEADERS, NOTES, PERIOD_HEADERS, SUMMARIES, folded};
use crate::data::{Cell, Flaw, dates};

/// What an author may set beside `csv`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Settings {
    pub column: Option<Column>,
    pub date: Option<Column>,
    /// `date = false`.
    pub undated: bool,
    pub date_format: Option<String>,
    pub decimal: Option<Mark>,
    pub duplicates: Option<Keep>,
}

/// Which row stands for a date that comes twice, in the file's order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Keep {
    First,
    Last,
}

/// The two cells of a row that matter. Without a date column, `day` is empty.
struct Record {
    day: Cell,
    value: Cell,
    /// Whether it may be a line of units above the data, or a total or a note below it.
    may_be_aside: bool,
}

pub fn read(text: &str, settings: &Settings) -> Result<Value, Flaw> {
    let table = Table::read(text, settings.column.as_ref());
    if table.sample.is_empty() {
        return Err(Flaw::in_setting("csv", "the file has no rows of data"));
    }
    let named = settings
        .column
        .as_ref()
        .map(|it| table.find(it, "column"))
        .transpose()?;
    let day_column = match &settings.date {
        Some(column) => Some(table.find(column, "date")?),
        None if settings.undated => None,
        None => date_column(&table, named, settings.date_format.is_some())?,
    };
    let column = named.map_or_else(|| only_column(&table, day_column), Ok)?;
    let records = records(&table, column, day_column)?;
    let has_value = |record: &&Record| !is_missing(&record.value.text);
    let cells: Vec<&Cell> = records
        .iter()
        .filter(has_value)
        .map(|it| &it.value)
        .collect();
    if cells.is_empty() {
        return Err(Flaw::in_setting(
            "column",
            format!("{} has no values", table.title(column)),
        ));
    }
    let values = numbers::read(&cells, settings.decimal, |cell| {
        customary_mark(&table, cell)
    })?;
    if day_column.is_none() {
        return Ok(values.into());
    }
    // A row with no value still shows whether the day or the month comes first.
    let days: Vec<&Cell> = records.iter().map(|record| &record.day).collect();
    let days = dates::read(&days, settings.date_format.as_deref())?;
    let days = days
        .into_iter()
        .zip(&records)
        .filter(|(_, record)| has_value(record));
    let rows = days
        .zip(values)
        .map(|((day, record), value)| (day, value, &record.day));
    in_order(rows.collect(), settings.duplicates)
}

fn date_column(
    table: &Table,
    values: Option<usize>,
    has_format: bool,
) -> Result<Option<usize>, Flaw> {
    let mostly = |column: usize, test: fn(&str) -> bool| {
        let cells = table.sample.iter().map(|row| row.cell(column));
        let cells: Vec<&str> = cells
            .filter(|cell| cell.contains(char::is_numeric))
            .take(50)
            .collect();
        !cells.is_empty() && 2 * cells.iter().filter(|cell| test(cell)).count() >= cells.len()
    };
    let header = |column: usize| folded(table.header.cell(column));
    let has_word = |column: usize, words: &[&str]| {
        header(column)
            .split(|c: char| !c.is_alphabetic())
            .any(|it| words.contains(&it))
    };
    let is_called = |column: usize, words: &[&str]| {
        words.contains(&header(column).trim_matches(|c: char| !c.is_alphabetic()))
    };
    // From the surest sign to the weakest. Dates that cannot be read must be an error, since the
    // rows of a file that is taken for undated stay in its order.
    let signs: [&dyn Fn(usize) -> bool; 6] = [
        &|it| is_called(it, DATE_HEADERS) && mostly(it, dates::may_be_date),
        &|it| mostly(it, dates::is_date),
        &|it| {
            (has_word(it, DATE_HEADERS) || is_called(it, PERIOD_HEADERS))
                && mostly(it, dates::may_be_date)
        },
        &|it| is_called(it, DATE_HEADERS),
        &|it| {
            it == 0
                && table.header.cell(0).is_empty()
                && mostly(it, |cell| {
                    matches!(cell.len(), 4 | 6 | 8) && dates::may_be_date(cell)
                })
        },
        &|it| it == 0 && has_format,
    ];
    for sign in signs {
        let found: Vec<usize> = (0..table.width())
            .filter(|it| Some(*it) != values && sign(*it))
            .take(10)
            .collect();
        let Some(first) = found.first().copied() else {
            continue;
        };
        let differs = |other: &&usize| {
            table
                .sample
                .iter()
                .any(|row| row.cell(first) != row.cell(**other))
        };
        let Some(second) = found.iter().find(differs) else {
            return Ok(Some(first));
        };
        let message = format!(
            "both {} and {} hold dates",
            table.title(first),
            table.title(*second)
        );
        let flaw = Flaw::at(table.header.place(table.text, *second), message);
        return Err(flaw.help(format!(
            "name one beside `csv`: `date = \"{}\"`",
            table.header.cell(first)
        )));
    }
    Ok(None)
}

fn only_column(table: &Table, day_column: Option<usize>) -> Result<usize, Flaw> {
    let mut others = (0..table.width()).filter(|it| Some(*it) != day_column);
    others
        .next()
        .filter(|_| others.next().is_none())
        .ok_or_else(|| {
            Flaw::in_setting("csv", "say which column to read, with `column = \"NAME\"`")
                .help(table.list_columns())
        })
}

/// The rows of data, without what stands between the header and them, or after them.
fn records(table: &Table, column: usize, day_column: Option<usize>) -> Result<Vec<Record>, Flaw> {
    let (mut records, width) = (Vec::new(), table.width());
    for row in table.rows() {
        let is_comment =
            row.cell(0).starts_with('#') && !row.cell(0).starts_with("#N") && !row.has_data();
        let is_subtotal = || row.cell(0).eq_ignore_ascii_case("subtotal");
        if is_comment || row.cells == table.header.cells || is_subtotal() {
            continue;
        }
        let cell = |column| Cell {
            text: row.cell(column).into(),
            range: row.place(table.text, column),
        };
        let (day, value) = (day_column.map(cell).unwrap_or_default(), cell(column));
        check_quotes(table, &row, width)?;
        let may_be_aside = is_aside(&row, column, day_column, records.is_empty());
        if row.width() > width && row.has_data() && !may_be_aside {
            let message = format!(
                "this row has {} cells, but the header has {width}",
                row.width()
            );
            return Err(Flaw::at(row.range, message)
                .help("a cell that holds the delimiter, such as `1,234.50`, needs quotes"));
        }
        if is_missing(&value.text) && !dates::is_date(&day.text) {
            continue;
        }
        if records.len() == MAX_ITEMS {
            return Err(Flaw::at(
                row.range,
                format!("a series holds at most {MAX_ITEMS} values"),
            ));
        }
        records.push(Record {
            day,
            value,
            may_be_aside,
        });
    }
    let is_data = |record: &Record| !record.may_be_aside;
    // With nothing but such rows, the first of them is the mistake to report.
    if let Some(last) = records.iter().rposition(is_data) {
        records.truncate(last + 1);
        records.drain(..records.iter().position(is_data).unwrap_or(0));
    }
    Ok(records)
}

fn is_aside(row: &Row, column: usize, day_column: Option<usize>, is_first: bool) -> bool {
    let is_summary = |cell: &String| SUMMARIES.contains(&folded(cell).trim_end_matches(':'));
    let Some(day) = day_column.map(|it| row.cell(it)) else {
        let is_units =
            || row.width() > 1 && !row.cell(column).contains(char::is_numeric) && !row.has_data();
        return if is_first {
            is_units()
        } else {
            row.cells.iter().any(is_summary)
        };
    };
    if day.starts_with(|c: char| c.is_ascii_digit()) || dates::is_date(day) {
        return false;
    }
    let label = folded(day);
    let first_word = label
        .split(|c: char| !c.is_alphabetic())
        .next()
        .unwrap_or_default();
    let is_labelled = NOTES.contains(&first_word) || SUMMARIES.contains(&first_word);
    is_labelled || !is_number(row.cell(column)) || row.cells.iter().any(is_summary)
}

/// A quote that is never closed would take the rows after it for part of one cell.
fn check_quotes(table: &Table, row: &Row, width: usize) -> Result<(), Flaw> {
    let is_row = |line: &str| {
        let mut cells = line.split(char::from(table.delimiter));
        cells.clone().count() >= width && cells.any(|cell| is_number(cell.trim()))
    };
    match row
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

/// The decimal mark of a column in which every cell is like `1,234`: that of the file's other
/// numbers, or else a point where nothing in the file hints at a comma.
fn customary_mark(table: &Table, cell: &str) -> Option<Mark> {
    let cells = || table.sample.iter().flat_map(|row| &row.cells);
    let mut shown = cells()
        .filter(|it| !dates::may_be_date(it))
        .filter_map(|it| numbers::mark_shown_by(it));
    if let Some(first) = shown.next() {
        return shown.all(|mark| mark == first).then_some(first);
    }
    let is_plain = table.delimiter == b',' || !cell.contains(',') || cell.starts_with(['$', '£']);
    let may_be_european =
        table.delimiter == b';' || cell.ends_with('€') || cells().any(|it| dates::is_dotted(it));
    (is_plain && !may_be_european).then_some(Mark::Point)
}

fn in_order(mut rows: Vec<(Date, Value, &Cell)>, duplicates: Option<Keep>) -> Result<Value, Flaw> {
    if duplicates == Some(Keep::Last) {
        rows.reverse();
    }
    rows.sort_by_key(|(day, ..)| *day);
    let repeats = rows
        .windows(2)
        .filter(|pair| pair[0].0 == pair[1].0 && duplicates.is_none());
    if let Some([(day, _, first), (.., again)]) = repeats.min_by_key(|pair| pair[1].2.range.start) {
        return Err(Flaw::at(again.range.clone(), format!("{day} has two rows"))
            .related(first.range.clone(), "the first of them")
            .help("delete one, or add `duplicates = \"first\"` or `\"last\"` beside `csv`; `date = false` keeps every row, undated"));
    }
    rows.dedup_by_key(|(day, ..)| *day);
    let (days, values): (Vec<Date>, _) =
        rows.into_iter().map(|(day, value, _)| (day, value)).unzip();
    Ok(List::new(values, Some(days.into())).into())
}
