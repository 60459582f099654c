//! What a block shows.

use std::ops::Range;
use std::sync::Arc;

use crate::core::{Formula, Measure, Node, Value};
use crate::examples::{Entry, Example};

#[derive(Debug)]
pub struct Block {
    pub title: Option<String>,
    /// The examples that its bare names belong to.
    pub scope: Vec<Arc<Example>>,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    /// Each input is a number, or a short list of them, that was typed.
    Calculator {
        inputs: Vec<Term>,
        outputs: Vec<Term>,
    },
    Working(Vec<Term>),
    /// Lists of one length, and on the same days if they are dated.
    Table(Vec<Term>),
    /// The series are as a table's columns, of numbers only. A waterfall has one.
    Chart {
        kind: ChartKind,
        series: Vec<Term>,
        labels: Option<Labels>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChartKind {
    Line,
    Bar,
    Waterfall,
}

/// One for each value of a series. A waterfall may have one more, for its total.
#[derive(Debug)]
pub enum Labels {
    Written(Vec<String>),
    Computed(Term),
}

/// A name or a formula that a block shows.
#[derive(Debug)]
pub struct Term {
    pub formula: Formula,
    pub label: String,
    pub value: Value,
    pub unit: Measure,
    /// Whether the value was typed, and so is never rounded.
    pub exact: bool,
    /// The definition that says how it is written.
    pub source: Option<(Arc<Example>, usize)>,
    pub(super) range: Range<usize>,
}

impl Term {
    pub fn entry(&self) -> Option<&Entry> {
        (self.source.as_ref()).map(|(example, at)| &example.entries[*at])
    }

    pub fn is_name(&self) -> bool {
        matches!(self.formula.root().node, Node::Name(_))
    }
}

/// What a reader is told that a value is called.
pub fn label_of(entry: &Entry) -> String {
    let label = entry.label.clone().filter(|label| !label.trim().is_empty());
    label.unwrap_or_else(|| entry.name.replace('_', " "))
}
