//! A CSV file as rows of cells: finding its delimiter, its header and a column in it.

use std::ops::Range;

use crate::data::words::folded;
use crate::data::{Flaw, brief, dates, numbers};

/// The commonest comes last, since a comma may also be a decimal mark.
const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];
/// Stands in for the delimiter of a file with one column.
const NO_DELIMITER: u8 = 0x1F;
/// The layout is judged on so many rows.
const SAMPLE_ROWS: usize = 500;

/// How an author points at a column.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Column {
    Named(String),
    /// Counted from 1.
    Numbered(usize),
}

#[derive(Debug, Clone, Default)]
pub struct Row {
    pub cells: Vec<String>,
    /// Its bytes in the file.
    pub range: Range<usize>,
}

pub struct Table<'a> {
    pub text: &'a str,
    pub delimiter: u8,
    /// Empty where the file has no header.
    pub header: Row,
    /// The first rows below the header.
    pub sample: Vec<Row>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Up to its last cell that is not empty.
    pub fn width(&self) -> usize {
        self.cells
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1)
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    fn has_date(&self) -> bool {
        self.cells.iter().any(|cell| dates::is_date(cell))
    }

    pub fn has_data(&self) -> bool {
        self.cells.iter().any(|cell| numbers::is_number(cell)) || self.has_date()
    }

    /// The bytes of a cell, or of the row where quoting hides them.
    pub fn place(&self, text: &str, column: usize) -> Range<usize> {
        let earliest: usize = self
            .cells
            .iter()
            .take(column)
            .map(|cell| cell.len() + 1)
            .sum();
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

/// The rows from byte `start` on that are not empty.
fn rows(text: &str, start: usize, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(&text.as_bytes()[start..]);
    let mut record = csv::StringRecord::new();
    let all = std::iter::from_fn(move || {
        let from = start + reader.position().byte() as usize;
        // Text in memory, with rows of any length, cannot fail to be read.
        reader.read_record(&mut record).ok()?.then_some(())?;
        let raw = &text[from..start + reader.position().byte() as usize];
        let from = from + raw.len() - raw.trim_start_matches('\n').len();
        let range = from..from + raw.trim_matches('\n').len();
        Some(Row {
            cells: cells(&record, delimiter),
            range,
        })
    });
    all.filter(|row| row.width() > 0)
}

/// Trims each cell. The parser takes a quote after padding for text, so that is undone here.
fn cells(record: &csv::StringRecord, delimiter: u8) -> Vec<String> {
    let is_padding =
        |c: char| c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{FEFF}');
    let mut cells = Vec::with_capacity(record.len());
    let mut fields = record.iter();
    while let Some(field) = fields.next() {
        let mut cell = field.trim_start_matches(is_padding).to_owned();
        if field.starts_with([' ', '\t', '=']) && cell.trim_start_matches('=').starts_with('"') {
            let mut last = cell.trim_start_matches('=')[1..].to_owned();
            cell.clone_from(&last);
            while !last.trim_end().ends_with('"')
                && let Some(next) = fields.next()
            {
                next.clone_into(&mut last);
                cell.extend([char::from(delimiter)].into_iter().chain(next.chars()));
            }
            cell = cell
                .trim_end()
                .trim_end_matches('"')
                .trim_start()
                .to_owned();
        }
        cell.truncate(cell.trim_end_matches(is_padding).len());
        cells.push(cell);
    }
    cells
}

impl<'a> Table<'a> {
    /// `wanted` tells the header from a title or a note above it.
    pub fn read(text: &'a str, wanted: Option<&Column>) -> Self {
        let sample = |delimiter| rows(text, 0, delimiter).take(SAMPLE_ROWS);
        let score = |delimiter: &u8| {
            sample(*delimiter)
                .filter(|row| row.cells.len() > 1 && row.has_data())
                .count()
        };
        let delimiter = DELIMITERS
            .into_iter()
            .rev()
            .max_by_key(score)
            .filter(|best| score(best) > 0);
        // With no data to go by, the header alone is still worth splitting for the message.
        let delimiter = delimiter.or_else(|| {
            DELIMITERS
                .into_iter()
                .find(|it| text.as_bytes().contains(it))
        });
        let table = Self::with(text, delimiter.unwrap_or(b','), wanted);
        match table.header.cells.len() {
            1 => Self::with(text, NO_DELIMITER, wanted),
            _ => table,
        }
    }

    fn with(text: &'a str, delimiter: u8, wanted: Option<&Column>) -> Self {
        let mut sample: Vec<Row> = rows(text, 0, delimiter).take(SAMPLE_ROWS).collect();
        let named = match wanted {
            Some(Column::Named(name)) => header_naming(&sample, &folded(name)),
            _ => None,
        };
        let widest = || {
            let wordy = (0..sample.len()).rev().filter(|at| !sample[*at].has_data());
            let above_data = |at: &usize| sample[at + 1..].iter().any(Row::has_data);
            wordy
                .filter(|at| *at == 0 || above_data(at))
                .max_by_key(|at| sample[*at].filled())
        };
        let header = named
            .or_else(widest)
            .and_then(|at| sample.drain(..=at).next_back());
        Self {
            text,
            delimiter,
            header: header.unwrap_or_default(),
            sample,
        }
    }

    /// The rows below the header.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        rows(self.text, self.header.range.end, self.delimiter)
    }

    /// How many columns there are.
    pub fn width(&self) -> usize {
        match self.header.cells.len() {
            0 => self.sample.iter().map(Row::width).max().unwrap_or(0),
            _ => self.header.width(),
        }
    }

    /// For messages: `` `Close` ``, or `column 3` where it has no name.
    pub fn title(&self, column: usize) -> String {
        match self.header.cell(column) {
            "" => format!("column {}", column + 1),
            name => format!("`{}`", brief(name)),
        }
    }

    pub fn list_columns(&self) -> String {
        let titles: Vec<String> = (0..self.width().min(20)).map(|it| self.title(it)).collect();
        let more = if self.width() > titles.len() {
            ", …"
        } else {
            ""
        };
        format!("its columns are {}{more}", titles.join(", "))
    }

    /// `key` is the setting that asked for the column.
    pub fn find(&self, wanted: &Column, key: &'static str) -> Result<usize, Flaw> {
        let name = match wanted {
            Column::Numbered(number) if (1..=self.width()).contains(number) => {
                return Ok(number - 1);
            }
            Column::Numbered(number) => {
                return Err(
                    Flaw::in_setting(key, format!("the file has no column {number}"))
                        .help(self.list_columns()),
                );
            }
            Column::Named(name) => name,
        };
        let columns = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.width())
                .filter(|it| test(self.header.cell(*it)))
                .collect()
        };
        let (mut found, plain) = (columns(&|cell| cell == name), folded(name));
        if found.is_empty() {
            found = columns(&|cell| is_named(cell, &plain));
        }
        match found[..] {
            [only] => Ok(only),
            [] => {
                let close =
                    crate::suggest::closest(name, self.header.cells.iter().map(String::as_str));
                Err(
                    Flaw::in_setting(key, format!("the file has no column `{name}`")).help(
                        close.map_or_else(
                            || self.list_columns(),
                            |it| format!("did you mean `{it}`?"),
                        ),
                    ),
                )
            }
            [first, second, ..] => Err(Flaw::at(
                self.header.place(self.text, second),
                format!("two columns are named `{name}`"),
            )
            .help(format!(
                "choose one by its number: `{key} = {}` or `{key} = {}`",
                first + 1,
                second + 1
            ))),
        }
    }
}

/// Some exports mark their header: `# Date`, `<CLOSE>`, `Close*`.
fn is_named(cell: &str, folded_name: &str) -> bool {
    let cell = folded(cell);
    cell == folded_name || cell.trim_matches(['#', '<', '>', '*', ' ']) == folded_name
}

/// The row that names a column. A title or a note may hold the name too, but it is narrower than
/// the header, or has no dates between itself and the header.
fn header_naming(sample: &[Row], name: &str) -> Option<usize> {
    let names_it = |at: &usize| sample[*at].cells.iter().any(|cell| is_named(cell, name));
    (0..sample.len()).filter(names_it).reduce(|best, next| {
        let (old, new) = (&sample[best], &sample[next]);
        let is_note = new.filled() == old.filled()
            && new.cells != old.cells
            && !sample[best + 1..next].iter().any(Row::has_date);
        let is_better = !new.has_data() && (new.filled() > old.filled() || is_note);
        if is_better { next } else { best }
    })
}
