//! What `fix` or `pin` would do to a page, and what it leaves to the author.

use std::ops::Range;

use crate::order::Order;
use crate::source::{Edit, Span};

#[derive(Debug, Default)]
pub struct Plan {
    /// Each is proven: every reading of the page gives its text.
    pub mends: Vec<Mend>,
    pub left: Vec<Left>,
}

/// Edits that are made together or not at all.
#[derive(Debug, Clone)]
pub struct Mend {
    /// The figure or the equation, in the source.
    pub place: Range<usize>,
    /// What it does, as a command: `Change 80 to 75`.
    pub title: String,
    pub edits: Vec<Edit>,
    /// How many figures it changes.
    pub figures: usize,
}

#[derive(Debug)]
pub struct Left {
    pub span: Span,
    pub why: String,
    /// What the author may have meant.
    pub choices: Vec<Mend>,
}

impl Plan {
    /// In order, and apart.
    pub fn edits(&self) -> Vec<Edit> {
        let mut edits: Vec<Edit> = self.mends.iter().flat_map(|it| it.edits.clone()).collect();
        edits.order_by_key(|edit| edit.range.start);
        edits.dedup_by(|later, earlier| later.range.start < earlier.range.end);
        edits
    }
}

impl Mend {
    /// The edit that pins a figure.
    pub fn pin(edit: Edit) -> Self {
        Self {
            place: edit.range.clone(),
            title: format!("Write {}", edit.text),
            edits: vec![edit],
            figures: 1,
        }
    }
}
