//! The pages that `fix` or `pin` works on: all of a project's, or those that were named.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Common, build};
use crate::diagnostic::{Code, Diagnostic};
use crate::parallel;
use crate::project::{Analysis, loose};
use crate::report::Report;
use crate::source::{FileError, Files, Source, resolved_folder, slashed};

pub(super) enum Chosen {
    All,
    Named {
        /// From the project's folder, or whole where they lie outside it.
        paths: Vec<String>,
        /// What was passed over on the way to them.
        faults: Vec<Diagnostic>,
    },
}

impl Chosen {
    /// With the files of their project.
    pub fn find(named: &[PathBuf], common: &Common) -> io::Result<(Files, Self)> {
        if named.is_empty() {
            return Ok((common.project_files()?, Self::All));
        }
        let mut faults = Vec::new();
        let mut groups = loose::gather(named, &common.home_of(named)?, &mut faults);
        let refuse = |why: &str| Err(io::Error::other(why));
        let (root, pages) = match groups.pop_first() {
            None => return refuse("there is no Markdown file at these paths"),
            Some((None, pages)) => {
                return refuse(&format!(
                    "`{}` lies in no project, so it has no values; start one with `addsup init --existing`",
                    pages[0].display()
                ));
            }
            Some(_) if !groups.is_empty() => {
                return refuse("these paths lie in several projects; name those of one at a time");
            }
            Some((Some(root), pages)) => (root, pages),
        };
        let files = Files::on_disk(&root)?;
        let name = |page: &PathBuf| {
            loose::inside(&files, page).unwrap_or_else(|| slashed(&resolved_folder(page)))
        };
        let paths = pages.iter().map(name).collect();
        for fault in &mut faults {
            fault.span.source = Source::new(name(&fault.span.source.path.as_str().into()), "");
        }
        Ok((files, Self::Named { paths, faults }))
    }

    pub fn paths<'a>(&'a self, analysis: &'a Analysis) -> Vec<&'a str> {
        match self {
            Self::All => analysis.page_sources().collect(),
            Self::Named { paths, .. } => paths.iter().map(String::as_str).collect(),
        }
    }

    /// Only a file that the user named may lie outside the project.
    pub fn read(&self, files: &Files, path: &str) -> Result<Arc<Source>, FileError> {
        match self {
            Self::All => files.read(path),
            Self::Named { .. } => files.read_listed(path),
        }
    }

    /// Whether the pages that were not chosen can do without the lock's old values.
    pub fn leaves_nothing_stale(&self, analyse: impl FnOnce() -> Analysis) -> bool {
        matches!(self, Self::All) || analyse().report.errors() == 0
    }

    pub fn check(&self, analysis: &Analysis, files: &Files) -> Report {
        let Self::Named { paths, faults } = self else {
            return build::check_published(analysis, files);
        };
        let check = |path: &String| match self.read(files, path) {
            Ok(source) => {
                let (document, checked) = analysis.checks_for(path).page(&source);
                (checked.tally(&document), checked.diagnostics)
            }
            Err(error) => {
                let fault = Diagnostic::unreadable(Code::BadFile, path, &error);
                (Default::default(), vec![fault])
            }
        };
        let (tallies, own): (Vec<_>, Vec<_>) = parallel::map(paths, check).into_iter().unzip();
        let shared = loose::shared_faults(&analysis.examples, &analysis.lock);
        let all = own
            .into_iter()
            .flatten()
            .chain(shared)
            .chain(faults.clone());
        Report::new(all.collect(), paths.len(), tallies.into_iter().sum())
    }
}
