//! The outcome of a run, and the formats that it is printed in.

mod github;
mod human;
mod json;
mod outcome;
mod renamer;
mod sarif;
mod words;

use std::io::{self, Write};

pub use json::{tally_json, to_json};
pub use outcome::Report;
pub use renamer::Renamer;
pub use words::{counted, grouped, printable};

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

impl Report {
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Human => human::write(&self.diagnostics, out),
            Format::Short => self
                .diagnostics
                .iter()
                .try_for_each(|found| writeln!(out, "{}", human::one_line(found))),
            Format::Json => writeln!(out, "{}", to_json(self)),
            Format::Github => github::write(&self.diagnostics, out),
            Format::Sarif => writeln!(out, "{}", sarif::log(&self.diagnostics)),
        }
    }

    /// The diagnostics as a person reads them, without colour.
    pub fn to_plain_text(&self) -> String {
        let mut out = anstream::StripStream::new(Vec::new());
        // Writing to memory cannot fail.
        _ = human::write(&self.diagnostics, &mut out);
        String::from_utf8_lossy(&out.into_inner()).into_owned()
    }
}
