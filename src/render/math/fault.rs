//! Why a formula is refused.

use std::ops::Range;

#[derive(Debug)]
pub struct Fault {
    /// Bytes of the TeX.
    pub range: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

impl Fault {
    pub(super) fn new(range: impl Into<Range<usize>>, message: impl Into<String>) -> Self {
        Self {
            range: range.into(),
            message: message.into(),
            help: None,
        }
    }

    pub(super) fn unreadable(range: impl Into<Range<usize>>, why: &str) -> Self {
        Self::new(range, format!("this math cannot be read: {why}"))
    }

    pub(super) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}
