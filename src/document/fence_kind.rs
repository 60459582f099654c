//! The table of blocks: the fences whose figures are generated.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FenceKind {
    Calculator,
    Working,
    Table,
    Chart,
}

/// How a block is written.
pub struct Syntax {
    pub kind: FenceKind,
    pub name: &'static str,
    /// The last of these gives the figures that it shows.
    pub needed: &'static [&'static str],
    pub optional: &'static [&'static str],
}

/// In the order of [`FenceKind`].
#[rustfmt::skip]
pub static BLOCKS: [Syntax; 4] = [
    Syntax { kind: FenceKind::Calculator, name: "calculator", needed: &["inputs", "outputs"], optional: &[] },
    Syntax { kind: FenceKind::Working, name: "working", needed: &["values"], optional: &[] },
    Syntax { kind: FenceKind::Table, name: "table", needed: &["columns"], optional: &["rows", "totals"] },
    Syntax { kind: FenceKind::Chart, name: "chart", needed: &["series"], optional: &["kind", "labels", "lines", "edges"] },
];

impl FenceKind {
    pub fn named(name: &str) -> Option<Self> {
        BLOCKS.iter().find(|it| it.name == name).map(|it| it.kind)
    }

    pub fn syntax(self) -> &'static Syntax {
        &BLOCKS[self as usize]
    }
}
