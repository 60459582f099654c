//! A `<table>` whose end has not come yet.

#[derive(Default)]
pub(super) struct OpenTable {
    pub rows: Vec<Row>,
    /// Where the open cell's passages start, and how many columns it takes.
    pub cell: Option<(usize, usize)>,
    pub part: Part,
    /// Whether a cell spans rows or holds a table, so that its columns cannot be told.
    pub is_irregular: bool,
}

/// In the order that they are shown.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Head,
    #[default]
    Body,
    Foot,
}

pub(super) struct Row {
    pub cells: Vec<usize>,
    pub part: Part,
    pub has_data: bool,
}
