//! A piece of a data file, and what is wrong with one.

use std::ops::Range;

/// A cell's text, trimmed, and its bytes in the file.
#[derive(Debug, Default)]
pub struct Cell {
    pub text: String,
    pub range: Range<usize>,
}

/// Why a file gives no value.
#[derive(Debug, Clone)]
pub struct Flaw {
    pub place: Place,
    pub message: String,
    pub help: Option<String>,
    pub related: Option<(Range<usize>, &'static str)>,
}

#[derive(Debug, Clone)]
pub enum Place {
    InFile(Range<usize>),
    /// A key in the examples file.
    Setting(&'static str),
}

impl Flaw {
    pub fn at(range: Range<usize>, message: impl Into<String>) -> Self {
        Self {
            place: Place::InFile(range),
            message: message.into(),
            help: None,
            related: None,
        }
    }

    pub fn in_setting(key: &'static str, message: impl Into<String>) -> Self {
        Self {
            place: Place::Setting(key),
            ..Self::at(0..0, message)
        }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn related(mut self, range: Range<usize>, label: &'static str) -> Self {
        self.related = Some((range, label));
        self
    }
}

/// The start of a cell, for a message.
pub fn brief(cell: &str) -> String {
    let line = cell.lines().next().unwrap_or_default();
    let start = &line[..line.floor_char_boundary(40)];
    if start.len() < cell.len() {
        format!("{start}…")
    } else {
        start.into()
    }
}

/// Text as a TOML string, for advice that is copied as it stands.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
