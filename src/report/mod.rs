//! The outcome of a run, and the formats that it is printed in.

mod github;
mod human;
mod json;
mod sarif;

use std::borrow::Cow;
use std::io::{self, Write};

use crate::diagnostic::{self, Diagnostic};
use crate::rules::{Status, Tally};

pub use json::{tally_json, to_json};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The prose, the definition and the working
    #[default]
    Human,
    /// One line for each
    Short,
    /// One JSON object
    Json,
    /// GitHub Actions annotations
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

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

    /// `folder` leads from the repository to what the files' names are relative to; CI services
    /// need that to find them.
    pub fn write(&self, format: Format, folder: &str, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Human => human::write(&self.diagnostics, out),
            Format::Short => self
                .diagnostics
                .iter()
                .try_for_each(|found| writeln!(out, "{}", human::one_line(found))),
            Format::Json => writeln!(out, "{}", to_json(self)),
            Format::Github => github::write(&self.diagnostics, folder, out),
            Format::Sarif => writeln!(out, "{}", sarif::log(&self.diagnostics, folder)),
        }
    }

    /// The diagnostics as a person reads them, without colour.
    pub fn to_plain_text(&self) -> String {
        let mut out = anstream::StripStream::new(Vec::new());
        // Writing to memory cannot fail.
        _ = human::write(&self.diagnostics, &mut out);
        String::from_utf8_lossy(&out.into_inner()).into_owned()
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

pub fn grouped(count: usize) -> String {
    match count {
        ..1_000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1_000), count % 1_000),
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

/// An author's text on one line, with nothing in it that a terminal or a CI runner would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_command =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_command) && !text.contains("##[") {
        return text.into();
    }
    let shown = |c: char| match c {
        '\n' | '\t' | '\u{2028}' => ' ',
        _ if is_command(c) => '\u{FFFD}',
        _ => c,
    };
    text.chars()
        .map(shown)
        .collect::<String>()
        .replace("##[", "##(")
        .into()
}
