//! What an author may set beside `csv`.

use crate::data::{Frequency, Mark};

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Settings {
    pub column: Option<Column>,
    pub header: Option<Header>,
    /// The columns that together hold a date; none for `date = false`.
    pub date: Option<Vec<Column>>,
    pub date_format: Option<String>,
    pub frequency: Option<Frequency>,
    pub decimal: Option<Mark>,
    pub duplicates: Option<Keep>,
    /// From `where` and `row`: a column, and what its cell must be.
    pub conditions: Vec<(Column, Key)>,
    /// Whether `row` asks for exactly one.
    pub one_row: bool,
    /// Labels of rows that are no data.
    pub skip: Vec<String>,
    /// Labels of rows that are data, whatever they look like.
    pub keep: Vec<String>,
    /// The file's own marks for no value.
    pub missing: Vec<String>,
    /// Other columns in which a row must have a value.
    pub with: Vec<Column>,
    /// Whether a short row lacks only its last cells.
    pub ragged: bool,
    /// Whether the cells are words.
    pub text: bool,
}

/// What a row's cell must be.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Key {
    /// This text; or, where no cell has it exactly, the same in another letter case or spacing.
    Like(String),
    /// Exactly one of these.
    OneOf(Vec<String>),
}

impl Key {
    pub fn texts(&self) -> &[String] {
        match self {
            Self::Like(text) => std::slice::from_ref(text),
            Self::OneOf(texts) => texts,
        }
    }
}

/// How an author points at a column.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Column {
    Named(String),
    /// Counted from 1.
    Numbered(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Header {
    /// Counted from 1.
    Line(usize),
    Absent,
}

/// Which row stands for a date that comes twice, in the file's order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Keep {
    First,
    Last,
}
