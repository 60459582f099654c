//! What a data file gave, and what of it was not used.

use std::ops::Range;

use super::numbers;
use crate::core::Value;
use crate::order::Order;

/// Every row of a CSV file is its header, a part of the value, or left out.
#[derive(Debug)]
pub struct Reading {
    pub value: Value,
    /// The bytes of a single value, or of what a list starts with.
    pub place: Range<usize>,
    /// The currency or other unit that the file gives its numbers, and the first cell that has it.
    pub unit: Option<(String, Range<usize>)>,
    pub has_rows: bool,
    pub header: Option<Range<usize>>,
    /// In the file's order.
    pub(super) left_out: Vec<Run>,
}

impl Reading {
    /// With the unit of the first of its numbers, whose text is `cell`.
    pub(super) fn with_unit_of(self, cell: &str) -> Self {
        let is_number = matches!(self.value.items().first(), Some(Value::Number { .. }));
        let unit = numbers::named_unit(cell).filter(|_| is_number);
        Self {
            unit: unit.map(|it| (it, self.place.clone())),
            ..self
        }
    }

    /// From a file that has no rows.
    pub fn at(place: Range<usize>, value: Value) -> Self {
        Self {
            value,
            place,
            unit: None,
            has_rows: false,
            header: None,
            left_out: Vec::new(),
        }
    }
}

/// Neighbouring rows that were left out for one reason. A value that picks one row must not hold on
/// to every other.
#[derive(Debug)]
pub(super) struct Run {
    bytes: Range<usize>,
    reason: Reason,
    /// Whether each of its lines is a row. If not, it is a single row or cell.
    is_by_line: bool,
}

impl Run {
    pub fn gather(text: &str, mut rows: Vec<(Range<usize>, Reason)>) -> Vec<Self> {
        rows.order_by_key(|(bytes, _)| bytes.start);
        let mut runs: Vec<Self> = Vec::new();
        for (bytes, reason) in rows {
            let is_by_line = !bytes.is_empty() && !text[bytes.clone()].contains('\n');
            let follows = |last: &Self| {
                let gap = text.get(last.bytes.end..bytes.start).unwrap_or_default();
                !gap.is_empty() && gap.bytes().all(|it| it == b'\n')
            };
            match runs.last_mut() {
                Some(last)
                    if is_by_line && last.is_by_line && last.reason == reason && follows(last) =>
                {
                    last.bytes.end = bytes.end;
                }
                _ => runs.push(Self {
                    bytes,
                    reason,
                    is_by_line,
                }),
            }
        }
        runs
    }
}

impl Reading {
    /// The bytes of each row of the file's `text` that was left out, in order.
    pub fn left_out<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (Range<usize>, Reason)> {
        self.left_out.iter().flat_map(|run| {
            let parts = text[run.bytes.clone()].split(|c| run.is_by_line && c == '\n');
            let rows = parts.scan(run.bytes.start, |next, part| {
                let start = std::mem::replace(next, *next + part.len() + 1);
                Some((start..start + part.len(), run.reason))
            });
            rows.filter(|(bytes, _)| !(run.is_by_line && bytes.is_empty()))
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    AboveHeader,
    RepeatedHeader,
    Comment,
    Note,
    Summary,
    NoValue,
    OtherFrequency,
    Duplicate,
    Skipped,
    NotPicked,
}

impl Reason {
    /// Its name for programs, and its words for people.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::AboveHeader => ("above-header", "above the header"),
            Self::RepeatedHeader => ("repeated-header", "the header again"),
            Self::Comment => ("comment", "a comment"),
            Self::Note => ("note", "a note about the data"),
            Self::Summary => ("summary", "a summary of other rows"),
            Self::NoValue => ("no-value", "no value"),
            Self::OtherFrequency => ("other-frequency", "another `frequency`"),
            Self::Duplicate => ("duplicate", "its date is taken, by `duplicates`"),
            Self::Skipped => ("skipped", "named in `skip`"),
            Self::NotPicked => ("not-picked", "not picked by `where` or `row`"),
        }
    }
}
