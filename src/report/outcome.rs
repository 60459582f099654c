//! What a run found.

use super::words::{counted, grouped};
use crate::diagnostic::{self, Diagnostic};
use crate::rules::{Status, Tally};

#[derive(Debug, Clone, Default)]
pub struct Report {
    /// In file order.
    pub diagnostics: Vec<Diagnostic>,
    pub pages: usize,
    pub figures: Tally,
}

impl Report {
    pub fn new(mut diagnostics: Vec<Diagnostic>, pages: usize, figures: Tally) -> Self {
        diagnostic::sort(&mut diagnostics);
        Self {
            diagnostics,
            pages,
            figures,
        }
    }

    pub fn with(mut self, more: Vec<Diagnostic>) -> Self {
        self.diagnostics.extend(more);
        Self::new(self.diagnostics, self.pages, self.figures)
    }

    pub fn errors(&self) -> usize {
        self.diagnostics
            .iter()
            .filter(|found| found.is_error())
            .count()
    }

    pub fn warnings(&self) -> usize {
        self.diagnostics.len() - self.errors()
    }

    /// What was verified, as in `12 pages: 310 figures checked, 4 exempted, 0 unchecked; 1 error`.
    pub fn summary(&self) -> String {
        let figures = &self.figures;
        let mut line = format!(
            "{}: {} checked",
            counted(self.pages, "page"),
            counted(figures.checked(), "figure")
        );
        if figures.exempted() > 0 {
            line += &format!(", {} exempted", grouped(figures.exempted()));
        }
        line += &format!(", {} unchecked; ", grouped(figures.of(Status::Unchecked)));
        line += &match self.errors() {
            0 => "no errors".into(),
            errors => counted(errors, "error"),
        };
        if self.warnings() > 0 {
            line += &format!(", {}", counted(self.warnings(), "warning"));
        }
        line
    }
}
