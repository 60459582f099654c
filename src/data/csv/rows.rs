//! Text as rows of cells.

use std::ops::Range;

use compact_str::CompactString;
use smallvec::SmallVec;

use crate::data::words::{NOTES, folded};
use crate::data::{Cell, date, numbers};

/// The commonest comes last, since a comma may also be a decimal mark.
const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];
/// Stands in for the delimiter of a file with one column.
pub const NO_DELIMITER: u8 = 0x1F;
/// The layout is judged on so many rows.
pub const SAMPLE_ROWS: usize = 500;

#[derive(Debug, Clone, Default)]
pub struct Row {
    pub cells: Vec<CompactString>,
    /// Its bytes in the file.
    pub range: Range<usize>,
    /// The columns in which it has a letter. A wide row is mostly numbers.
    lettered: SmallVec<[u32; 4]>,
    /// For each cell, the fewest bytes of the row that lie before it.
    earliest: SmallVec<[u32; 4]>,
    /// Whether a quoted cell goes on to another line.
    pub has_line_break: bool,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", CompactString::as_str)
    }

    /// The cells that have a letter, each with its column.
    pub fn lettered(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.lettered.iter()).map(|it| (*it as usize, self.cell(*it as usize)))
    }

    /// Up to its last cell that is not empty.
    pub fn width(&self) -> usize {
        self.cells
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub fn has_date(&self) -> bool {
        self.cells.iter().any(|cell| date::is_date(cell))
    }

    pub fn has_data(&self) -> bool {
        self.cells.iter().any(|cell| numbers::is_number(cell)) || self.has_date()
    }

    /// Its first cell that is not empty.
    pub fn label(&self) -> &str {
        (self.cells.iter().find(|cell| !cell.is_empty())).map_or("", CompactString::as_str)
    }

    /// Whether it says that it is about the data, as `Source: a survey` and `Unit` do.
    pub fn is_remark(&self) -> bool {
        let label = folded(self.label());
        let opening = label.split(':').next().unwrap_or_default();
        NOTES.contains(&opening.trim_end()) || label.starts_with(['©', '†'])
    }

    pub fn take(&self, text: &str, column: usize) -> Cell {
        Cell {
            text: self.cell(column).into(),
            range: self.place(text, column),
        }
    }

    /// The bytes of a cell, or of the row where quoting hides them.
    pub fn place(&self, text: &str, column: usize) -> Range<usize> {
        let earliest = self.earliest.get(column).map_or(0, |it| *it as usize);
        let (start, cell) = (self.range.start + earliest, self.cell(column));
        match text
            .get(start..self.range.end)
            .and_then(|rest| rest.find(cell))
        {
            Some(at) if !cell.is_empty() => start + at..start + at + cell.len(),
            _ => self.range.clone(),
        }
    }
}

pub fn delimiter(text: &str) -> u8 {
    let score = |delimiter: u8| {
        let sample = rows(text, delimiter).take(SAMPLE_ROWS);
        sample
            .filter(|row| row.cells.len() > 1 && row.has_data())
            .count()
    };
    let present = || {
        DELIMITERS
            .into_iter()
            .filter(|it| text.as_bytes().contains(it))
    };
    let scores = present().rev().map(|it| (it, score(it)));
    let best = scores
        .filter(|(_, score)| *score > 0)
        .max_by_key(|(_, score)| *score);
    // With no data to go by, a file of words is still worth splitting.
    (best.map(|(it, _)| it).or_else(|| present().next())).unwrap_or(b',')
}

/// The rows that are not empty.
pub fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let all = std::iter::from_fn(move || {
        let from = reader.position().byte() as usize;
        // Text in memory, with rows of any length, cannot fail to be read.
        reader.read_record(&mut record).ok()?.then_some(())?;
        let raw = &text[from..reader.position().byte() as usize];
        let from = from + raw.len() - raw.trim_start_matches('\n').len();
        let range = from..from + raw.trim_matches('\n').len();
        let cells = cells(&record, delimiter);
        let lettered = (0..)
            .zip(&cells)
            .filter(|it| it.1.contains(char::is_alphabetic));
        let earliest = cells.iter().scan(0, |next, cell| {
            Some(std::mem::replace(next, *next + cell.len() as u32 + 1))
        });
        Some(Row {
            earliest: earliest.collect(),
            lettered: lettered.map(|it| it.0).collect(),
            has_line_break: text[range.clone()].contains('\n'),
            cells,
            range,
        })
    });
    all.filter(|row| row.width() > 0)
}

/// Trims each cell. The parser takes a quote after padding for text, so that is undone here.
fn cells(record: &csv::StringRecord, delimiter: u8) -> Vec<CompactString> {
    let is_padding =
        |c: char| c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{FEFF}');
    let mut cells = Vec::with_capacity(record.len());
    let mut fields = record.iter();
    while let Some(field) = fields.next() {
        let mut cell = CompactString::from(field.trim_start_matches(is_padding));
        if field.starts_with([' ', '\t', '=']) && cell.trim_start_matches('=').starts_with('"') {
            let mut last = cell.trim_start_matches('=')[1..].to_owned();
            cell = last.as_str().into();
            while !last.trim_end().ends_with('"')
                && let Some(next) = fields.next()
            {
                next.clone_into(&mut last);
                cell.extend([char::from(delimiter)].into_iter().chain(next.chars()));
            }
            cell = cell.trim_end().trim_end_matches('"').trim_start().into();
        }
        cell.truncate(cell.trim_end_matches(is_padding).len());
        cells.push(cell);
    }
    cells
}
