//! The number checks on any Markdown files, in a project or not.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Settings;
use crate::check::{self, Tally};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{self, Dialect};
use crate::report::Report;
use crate::source::{Files, Source, is_leftover};

pub fn is_markdown(path: &Path) -> bool {
    let extension = path
        .extension()
        .and_then(|ending| ending.to_str())
        .unwrap_or_default();
    ["md", "markdown", "mdx", "qmd"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(extension))
}

pub fn markdown_under(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in paths {
        let mut walk = ignore::WalkBuilder::new(path);
        walk.require_git(false)
            .git_global(false)
            .filter_entry(|e| !is_leftover(&e.file_name().to_string_lossy()));
        found.extend(
            walk.build()
                .flatten()
                .map(|e| e.into_path())
                .filter(|p| p.is_file() && is_markdown(p)),
        );
    }
    found
}

pub fn check(paths: &[PathBuf], settings: &Settings) -> Report {
    let check_one = |path: &PathBuf| {
        let shown = path.to_string_lossy();
        let shown = shown.strip_prefix("./").unwrap_or(&shown);
        match Files::read_bounded(path).and_then(|bytes| Source::decode(shown, bytes)) {
            Ok(source) => {
                let dialect = Dialect::Foreign {
                    has_examples: false,
                };
                check::page(
                    &document::parse(&source, dialect, settings.locale()),
                    &settings.check,
                )
            }
            Err(error) => (
                vec![Diagnostic::unreadable(Code::BadFile, shown, &error)],
                Tally::default(),
            ),
        }
    };
    let (diagnostics, tallies): (Vec<_>, Vec<_>) =
        markdown_under(paths).par_iter().map(check_one).unzip();
    Report::new(
        diagnostics.concat(),
        tallies.len(),
        tallies.into_iter().sum(),
    )
}
