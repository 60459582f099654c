//! What every command does: find the project, print, and conclude.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::arguments::Common;
use crate::project::find_root;
use crate::project::loose::Home;
use crate::report::{Format, Renamer, Report, printable};
use crate::source::{Files, from_here, repository_of, resolved_folder, slashed};

/// Deep enough for every parser at its stated limit of nesting, in a debug build too.
pub const STACK_BYTES: usize = 32 << 20;

/// Whether the project passed; or why the command could not run.
pub type Outcome = Result<bool, Box<dyn Error + Send + Sync>>;

/// Writes to standard output, in colour only where that is wanted. A reader that stops early, as
/// `head` does, is no failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

impl Common {
    /// The project that `--root` names, or the nearest one.
    pub(super) fn find_project(&self) -> io::Result<Option<PathBuf>> {
        match &self.root {
            Some(root) if !root.is_dir() => Err(io::Error::other(format!(
                "there is no folder `{}`",
                root.display()
            ))),
            Some(root) => Ok(find_root(root).filter(|found| found == root)),
            None => Ok(find_root(&std::env::current_dir()?)),
        }
    }

    pub(super) fn project_files(&self) -> io::Result<Files> {
        let place = self.root.as_ref().map_or("here or above".into(), |root| {
            format!("in `{}`", root.display())
        });
        let advice = "start one with `addsup init`, or check any Markdown with `addsup check PATH`";
        let missing = || {
            io::Error::other(format!(
                "there is no addsup.toml, examples.toml or content/ {place}; {advice}"
            ))
        };
        Files::on_disk(&self.find_project()?.ok_or_else(missing)?)
    }

    /// The project of the files at `paths`, all of which must exist.
    pub(super) fn home_of(&self, paths: &[PathBuf]) -> io::Result<Home> {
        if let Some(missing) = paths.iter().find(|path| !path.exists()) {
            let message = format!("there is no file or folder `{}`", missing.display());
            return Err(io::Error::other(message));
        }
        Ok(match self.find_project()? {
            Some(root) if self.root.is_some() => Home::Named(root),
            nearest => Home::Nearest(nearest),
        })
    }

    /// The name by which this format's reader finds the file at `path` from `folder`: a CI service
    /// from the top of the repository, and a person who is outside it from where they stand. An empty `folder` says
    /// that the path is as it was given.
    pub(super) fn name(&self, folder: &Path, path: &str) -> String {
        let whole = || resolved_folder(&folder.join(path));
        let is_inside = || {
            Path::new(".")
                .canonicalize()
                .is_ok_and(|it| it.starts_with(folder))
        };
        match self.format {
            Format::Github | Format::Sarif => {
                let whole = whole();
                let inside = repository_of(&whole).and_then(|top| whole.strip_prefix(top).ok());
                inside.map_or_else(|| from_here(&whole, folder), slashed)
            }
            Format::Human | Format::Short if folder.is_absolute() && !is_inside() => {
                from_here(&whole(), folder)
            }
            _ => path.into(),
        }
    }

    /// The report with its files, which are named from `folder`, as [`Self::name`] has them.
    pub(super) fn named(&self, report: &Report, folder: &Path) -> Report {
        let mut renamer = Renamer::new(|path: &str| self.name(folder, path));
        let each = report.diagnostics.iter();
        Report {
            diagnostics: each.map(|it| renamer.rename(it.clone(), None)).collect(),
            ..*report
        }
    }

    pub(super) fn passes(&self, report: &Report) -> bool {
        report.errors() == 0 && !(self.deny_warnings && report.warnings() > 0)
    }

    /// Prints a report whose files are named from `folder`, and its closing line.
    pub(super) fn conclude(&self, report: &Report, folder: &Path, remark: &str) -> Outcome {
        print(|out| self.named(report, folder).write(self.format, out))?;
        let passed = self.passes(report);
        self.close(passed, &format!("{}{remark}", report.summary()));
        Ok(passed)
    }

    pub(super) fn close(&self, passed: bool, line: &str) {
        if !self.quiet {
            let mark = if passed {
                "\x1b[1;32mok"
            } else {
                "\x1b[1;31mfailed"
            };
            _ = writeln!(anstream::stderr(), "{mark}\x1b[0m: {}", printable(line));
        }
    }
}
