//! What a data file gave, and what of it was not used.

use std::ops::Range;

use super::numbers;
use crate::core::Value;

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
    /// The bytes of each row, in the file's order.
    pub left_out: Vec<(Range<usize>, Reason)>,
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
