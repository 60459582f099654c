//! One worked example and its values. They hold no place in a file, only offsets within their
//! chunk of it, so that an edit elsewhere leaves them as they are.

use std::ops::Range;
use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::core::{Formula, Number, Value, canonical};
use crate::data::Reading;
use crate::figure::Style;
use crate::source::Source;

/// Up to so many entries are searched one by one.
const FEW_ENTRIES: usize = 16;

#[derive(Debug, Default)]
pub struct Example {
    pub name: String,
    /// In file order.
    pub entries: Vec<Entry>,
    pub asserts: Vec<Assert>,
    /// The other examples that its formulas name, directly or in the author's functions.
    pub reads: Vec<String>,
    pub(super) header: Range<usize>,
    /// The data files as they were read.
    pub(super) data: Vec<Arc<Source>>,
    pub(super) positions: FxHashMap<String, usize>,
}

/// A named value. What few entries have is boxed, since a site may hold 100,000 of them.
#[derive(Debug, Default)]
pub struct Entry {
    pub name: CompactString,
    pub label: Option<String>,
    /// From `format`.
    pub style: Option<Box<Style>>,
    /// How an input such as `"$80.00"` was typed; for a list, its first figure.
    pub written_style: Option<Box<Style>>,
    pub min: Option<Box<Number>>,
    pub max: Option<Box<Number>>,
    pub step: Option<Box<Number>>,
    /// Nothing where it failed. The cause has been reported, once.
    pub value: Option<Value>,
    pub formula: Option<Formula>,
    pub origin: Option<Box<Origin>>,
    pub(super) exact: bool,
    pub(super) range: Range<usize>,
}

/// The data file that a value was read from, and how.
#[derive(Debug)]
pub struct Origin {
    pub source: Arc<Source>,
    pub reading: Arc<Reading>,
}

#[derive(Debug)]
pub struct Assert {
    pub formula: Formula,
    pub(super) range: Range<usize>,
}

impl Example {
    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.position(name).map(|at| &self.entries[at])
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        let name = canonical(name);
        match self.positions.is_empty() {
            true => self.entries.iter().position(|entry| entry.name == name),
            false => self.positions.get(&*name).copied(),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    pub(super) fn index_entries(&mut self) {
        if self.entries.len() > FEW_ENTRIES {
            self.positions = self.names().map(String::from).zip(0..).collect();
        }
    }
}

impl Entry {
    /// Whether it was typed or read from a data file, and not computed.
    pub fn is_input(&self) -> bool {
        self.formula.is_none()
    }

    /// Whether prose must equal it and may not round it: a typed input, or another name for one.
    pub fn is_exact(&self) -> bool {
        self.exact
    }
}
