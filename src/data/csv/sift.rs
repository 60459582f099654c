//! Telling the rows of data from notes, summaries and rows with no value.

use std::ops::Range;

use super::pick::LeftOut;
use super::rows::Row;
use super::shape::Shape;
use super::table::Table;
use super::timeline::{Timeline, heads_dates};
use crate::core::limits::MAX_ITEMS;
use crate::data::words::{
    AVERAGES, NEVER_DATA, NOTES, STATISTICS, TOTALS, folded, mentions, words,
};
use crate::data::{Cell, Flaw, Frequency, Reason, date, numbers};

/// The two cells of a row that matter. Without dates, `day` is empty.
pub struct Record<'a> {
    pub row: &'a Row,
    /// What stands for it once it is left out: its row, or its header where a row is read.
    pub place: Range<usize>,
    pub day: Cell,
    /// Nothing where `day` is no date, or one that only `date_format` can read.
    pub frequency: Option<Frequency>,
    pub value: Cell,
}

pub struct Sieve<'a> {
    pub table: &'a Table<'a>,
    pub column: usize,
    pub timeline: &'a Timeline,
    /// The other columns in which a row must have a value.
    pub with: Vec<usize>,
}

pub fn is_missing(table: &Table, cell: &str) -> bool {
    let is_listed = table.missing.contains(cell);
    is_listed
        || if table.settings.text {
            cell.is_empty()
        } else {
            numbers::is_missing(cell)
        }
}

impl<'a> Sieve<'a> {
    /// The rows with a value, and the dates of those without. `is_kept` rows are never notes.
    pub fn sift(
        &self,
        rows: &[&'a Row],
        is_kept: impl Fn(&Row) -> bool,
        left_out: &mut LeftOut,
    ) -> Result<(Vec<Record<'a>>, Vec<Cell>), Flaw> {
        let (table, mut year) = (self.table, "");
        let record = |row: &&'a Row| {
            let day = self.timeline.day(table.text, row, &mut year);
            let (frequency, value) = (
                date::frequency_of(&day.text),
                row.take(table.text, self.column),
            );
            Record {
                row,
                place: row.range.clone(),
                day,
                frequency,
                value,
            }
        };
        let all: Vec<Record> = rows.iter().map(record).collect();
        let is_dated = self.timeline.columns().next().is_some();
        let is_data = |it: &Record| {
            if is_dated {
                it.frequency.is_some()
            } else {
                it.row.has_data() || numbers::unit_of(&it.value.text).is_some()
            }
        };
        let body = all.iter().position(is_data).unwrap_or(0)
            ..=all.iter().rposition(is_data).unwrap_or(all.len());
        // A header of several lines ends with the name of the dates.
        let head = all[..*body.start()]
            .iter()
            .rposition(|it| heads_dates(&it.day.text));
        let (shape, mut records, mut empty_days) = (Shape::of(table), Vec::new(), Vec::new());
        for (at, record) in all.into_iter().enumerate() {
            let (row, is_outside) = (record.row, !body.contains(&at));
            let mut reason = match is_dated {
                _ if is_kept(row) => None,
                true if head.is_some_and(|last| at <= last) => Some(Reason::Note),
                true => self.among_dates(&record, is_outside),
                false => self.among_labels(row, at < *body.start(), is_outside),
            };
            if reason.is_none() {
                shape.check(row, self.column)?;
                let mut needed = self.with.iter().chain([&self.column]);
                reason = needed
                    .any(|it| is_missing(table, row.cell(*it)))
                    .then_some(Reason::NoValue);
            }
            match reason {
                Some(reason) => {
                    left_out.push((row.range.clone(), reason));
                    empty_days.extend(
                        Some(record.day)
                            .filter(|it| reason == Reason::NoValue && date::is_date(&it.text)),
                    );
                }
                None if records.len() == MAX_ITEMS => {
                    let message = format!("a series holds at most {MAX_ITEMS} values");
                    return Err(Flaw::at(row.range.clone(), message));
                }
                None => records.push(record),
            }
        }
        Ok((records, empty_days))
    }

    /// A row with no date has no place in a dated series, but its number may be a value whose date
    /// is miswritten. So it is left out only where it says what it is, or holds no number.
    fn among_dates(&self, record: &Record, is_outside: bool) -> Option<Reason> {
        if record.frequency.is_some() {
            return None;
        }
        let (day, value) = (&record.day.text, &record.value.text);
        let is_summary = |cell: &str| {
            [TOTALS, AVERAGES]
                .iter()
                .any(|it| mentions(&folded(cell), it))
        };
        let label = folded(day);
        let opens_with = |list: &[&str]| words(&label).next().is_some_and(|it| list.contains(&it));
        if is_summary(day)
            || opens_with(STATISTICS)
            || (day.is_empty() && is_summary(record.row.label()))
        {
            return Some(Reason::Summary);
        }
        let is_broken_date = day.len() > 3
            && day.starts_with(|c: char| c.is_ascii_digit())
            && day.len() < 2 * day.matches(char::is_numeric).count();
        let has_number = numbers::unit_of(value).is_some();
        let is_note = match is_outside && !is_broken_date {
            true => !has_number || opens_with(NOTES) || record.row.is_remark(),
            false => record.row.filled() == 1 && !has_number && !is_broken_date,
        };
        is_note.then_some(Reason::Note)
    }

    /// The same for every column of a row, so that the columns stay in line.
    fn among_labels(&self, row: &Row, is_above: bool, is_outside: bool) -> Option<Reason> {
        if row.lettered().any(|(_, cell)| {
            cell.len() < 16 && NEVER_DATA.contains(&folded(cell).trim_end_matches(':'))
        }) {
            return Some(Reason::Summary);
        }
        let is_stray = row.cells.len() == 1 && self.table.width > 1;
        if !(is_outside || is_stray)
            || row.has_data()
            || numbers::unit_of(row.cell(self.column)).is_some()
        {
            return None;
        }
        let is_units = || {
            let below = self.table.sample().iter().find(|it| it.has_data());
            let heads_number = |at: &usize| {
                !numbers::is_missing(row.cell(*at))
                    && below.is_some_and(|it| numbers::is_number(it.cell(*at)))
            };
            match (0..row.cells.len()).filter(heads_number).count() {
                0 => false,
                1 => {
                    row.cell(0).is_empty() || row.cells.iter().any(|it| it.starts_with(['(', '[']))
                }
                _ => true,
            }
        };
        (is_stray || row.is_remark() || (is_above && is_units())).then_some(Reason::Note)
    }
}
