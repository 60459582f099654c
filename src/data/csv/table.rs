//! A CSV file as a header and the rows around it, and finding a column in it.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::header::{self, is_named};
use super::rows::{self, NO_DELIMITER, Row, SAMPLE_ROWS};
use super::{Column, Header, Settings};
use crate::core::limits::MAX_ITEMS;
use crate::data::words::folded;
use crate::data::{Cell, Flaw, brief, numbers, quoted};

/// Both bound the memory; a series holds fewer values still.
const MAX_ROWS: usize = 2 * MAX_ITEMS;
const MAX_CELLS: usize = 20 * MAX_ITEMS;

pub struct Table<'a> {
    pub text: &'a str,
    pub settings: &'a Settings,
    /// The marks of the setting `missing`.
    pub missing: FxHashSet<&'a str>,
    pub delimiter: u8,
    pub above: &'a [Row],
    /// Empty where the file has no header.
    pub header: Row,
    /// Whether the author has pointed at the header, by its line or by a name in it.
    pub is_header_sure: bool,
    pub below: &'a [Row],
    /// How many columns there are.
    pub width: usize,
    /// As [`Reading::unit`](crate::data::Reading::unit), once the values have been read.
    pub unit: OnceLock<(String, Range<usize>)>,
}

/// A file's rows. They are read once, however many values come from them.
pub struct Sheet {
    delimiter: u8,
    split: OnceLock<Result<Vec<Row>, Flaw>>,
    unsplit: OnceLock<Result<Vec<Row>, Flaw>>,
}

impl Sheet {
    pub fn of(text: &str) -> Self {
        Self {
            delimiter: rows::delimiter(text),
            split: OnceLock::new(),
            unsplit: OnceLock::new(),
        }
    }

    fn rows(&self, text: &str, delimiter: u8) -> Result<&[Row], Flaw> {
        let read = || {
            let (mut all, mut cells) = (Vec::new(), 0);
            for row in rows::rows(text, delimiter) {
                cells += row.cells.len();
                if all.len() == MAX_ROWS || cells > MAX_CELLS {
                    let message =
                        format!("a file holds at most {MAX_ROWS} rows and {MAX_CELLS} cells");
                    return Err(Flaw::at(row.range.start..row.range.start, message));
                }
                all.push(row);
            }
            Ok(all)
        };
        let kept = if delimiter == NO_DELIMITER {
            &self.unsplit
        } else {
            &self.split
        };
        kept.get_or_init(read).as_deref().map_err(Flaw::clone)
    }
}

impl<'a> Table<'a> {
    pub fn read(text: &'a str, sheet: &'a Sheet, settings: &'a Settings) -> Result<Self, Flaw> {
        let with = |delimiter| Self::with(text, sheet.rows(text, delimiter)?, delimiter, settings);
        let table = with(sheet.delimiter)?;
        match table.header.cells.len() {
            // Under a header of one cell, a comma is part of a number.
            1 => with(NO_DELIMITER),
            _ => Ok(table),
        }
    }

    fn with(
        text: &'a str,
        below: &'a [Row],
        delimiter: u8,
        settings: &'a Settings,
    ) -> Result<Self, Flaw> {
        let found = match settings.header {
            Some(Header::Absent) => None,
            Some(Header::Line(line)) => {
                let start: usize = text
                    .split_inclusive('\n')
                    .take(line - 1)
                    .map(str::len)
                    .sum();
                let at = below.iter().position(|row| row.range.start == start);
                let message = format!("no row of the file starts on line {line}");
                Some((at.ok_or_else(|| Flaw::in_setting("header", message))?, true))
            }
            None => {
                let conditions = settings.conditions.iter().map(|(column, _)| column);
                let name = conditions.chain(&settings.column).find_map(|it| match it {
                    Column::Named(name) => Some(name.as_str()),
                    Column::Numbered(_) => None,
                });
                header::find(&below[..below.len().min(SAMPLE_ROWS)], name)
            }
        };
        let (above, header, below) = match found {
            Some((at, _)) => (&below[..at], below[at].clone(), &below[at + 1..]),
            None => (&[][..], Row::default(), below),
        };
        let widths = below.iter().take(SAMPLE_ROWS).map(Row::width);
        Ok(Self {
            text,
            settings,
            missing: settings.missing.iter().map(String::as_str).collect(),
            delimiter,
            above,
            width: found.map_or_else(|| widths.max().unwrap_or(0), |_| header.width()),
            header,
            is_header_sure: found.map_or(settings.header.is_some(), |(_, is_sure)| is_sure),
            below,
            unit: OnceLock::new(),
        })
    }

    /// Takes note of the unit in the cells that give the value.
    pub fn note_unit(&self, cells: &[&Cell]) {
        let unit = |it: &&Cell| Some((numbers::named_unit(&it.text)?, it.range.clone()));
        if !self.settings.text
            && let Some(found) = cells.iter().find_map(unit)
        {
            self.unit.get_or_init(|| found);
        }
    }

    pub fn sample(&self) -> &[Row] {
        &self.below[..self.below.len().min(SAMPLE_ROWS)]
    }

    pub fn line_of(&self, row: &Row) -> usize {
        1 + self.text[..row.range.start].matches('\n').count()
    }

    /// How a setting names a column.
    pub fn setting_for(&self, column: usize) -> String {
        match self.header.cell(column) {
            "" => (column + 1).to_string(),
            name => quoted(name),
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
        let titles: Vec<String> = (0..self.width.min(20)).map(|it| self.title(it)).collect();
        let more = if self.width > titles.len() {
            ", …"
        } else {
            ""
        };
        let columns = format!("its columns are {}{more}", titles.join(", "));
        match self.is_header_sure || self.header.cells.is_empty() {
            true => columns,
            false => {
                let line = self.line_of(&self.header);
                format!("unless `header` names another line than {line}, {columns}")
            }
        }
    }

    /// `key` is the setting that asked for the column.
    pub fn find(&self, wanted: &Column, key: &'static str) -> Result<usize, Flaw> {
        let name = match wanted {
            Column::Numbered(number) if (1..=self.width).contains(number) => {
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
            (0..self.width)
                .filter(|it| test(self.header.cell(*it)))
                .collect()
        };
        let (mut found, plain) = (columns(&|cell| cell == name), folded(name));
        if found.is_empty() {
            found = columns(&|cell| is_named(cell, &plain));
        }
        match found[..] {
            [only] => Ok(only),
            // A key of `where` or `row` is always text.
            [] if let Ok(number @ ..1000) = name.parse()
                && matches!(key, "where" | "row") =>
            {
                self.find(&Column::Numbered(number), key)
            }
            [] => {
                let close =
                    crate::suggest::closest(name, self.header.cells.iter().map(|it| it.as_str()));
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
