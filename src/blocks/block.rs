//! What a block shows.

use std::ops::Range;
use std::sync::Arc;

use crate::core::{Conversion, Formula, Measure, Node, Value};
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
    Table(Table),
    /// The series are as a table's columns, of numbers only. A waterfall has one. A scatter plot's
    /// labels are its x values, and a histogram's are the edges around its counts.
    Chart {
        kind: ChartKind,
        series: Vec<Term>,
        labels: Option<Labels>,
    },
}

#[derive(Debug)]
pub struct Table {
    /// Lists of one length, and on the same days if they are dated.
    pub columns: Vec<Term>,
    /// For each column, the sum of all its rows, if that is shown.
    pub totals: Vec<Option<Term>>,
    pub rows: Vec<Stretch>,
}

/// Some rows, as a slice names them: a negative position counts from the end.
#[derive(Debug, Clone, Copy, Default, serde::Serialize)]
pub struct Stretch(pub Option<i64>, pub Option<i64>);

impl Stretch {
    pub fn of(self, count: usize) -> Range<usize> {
        let count = count as i64;
        let at = |at: i64| if at < 0 { at + count } else { at }.clamp(0, count) as usize;
        at(self.0.unwrap_or(0))..at(self.1.unwrap_or(count))
    }
}

impl Table {
    pub fn count(&self) -> usize {
        self.columns[0].value.items().len()
    }

    /// The rows that are shown, in order.
    pub fn shown(&self) -> Vec<usize> {
        let stretches: Vec<_> = self.rows.iter().map(|it| it.of(self.count())).collect();
        let is_shown = |row: &usize| stretches.iter().any(|it| it.contains(row));
        (0..self.count()).filter(is_shown).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChartKind {
    Line,
    Bar,
    Waterfall,
    Scatter,
    Histogram,
}

/// One for each value of a series. A waterfall may have one more, for its total.
#[derive(Debug)]
pub enum Labels {
    Written(Vec<String>),
    Computed(Term),
}

/// A name or a formula that a block shows.
#[derive(Debug, Clone)]
pub struct Term {
    pub formula: Formula,
    pub label: String,
    pub value: Value,
    pub unit: Measure,
    /// Whether the value was typed, and so is never rounded.
    pub exact: bool,
    /// The definition that says how it is written.
    pub source: Option<(Arc<Example>, usize)>,
    /// One that stands for the block's own `format`.
    pub format: Option<Arc<Entry>>,
    /// In a scatter plot, whether its points are joined.
    pub is_line: bool,
    pub(super) range: Range<usize>,
}

impl Term {
    pub fn entry(&self) -> Option<&Entry> {
        (self.source.as_ref()).map(|(example, at)| &example.entries[*at])
    }

    pub(super) fn convert(&mut self, conversion: Conversion) {
        self.unit = conversion.to.clone();
        if !conversion.changes_nothing() {
            (self.value, self.exact) = (self.value.converted(&conversion), false);
            let root = self.formula.root().clone().converted(conversion);
            self.formula = self.formula.with_root(root);
        }
    }

    pub fn is_name(&self) -> bool {
        matches!(self.formula.root().node, Node::Name(_))
    }
}

/// What a reader is told that a value is called.
pub fn label_of(entry: &Entry) -> String {
    let label = entry
        .for_readers()
        .label
        .clone()
        .filter(|label| !label.trim().is_empty());
    label.unwrap_or_else(|| entry.name.replace('_', " "))
}
