//! The number checks on any Markdown files, in a project or not.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Settings, find_root};
use crate::check::{Checked, Checks};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::document::Document;
use crate::examples::{Examples, Lock};
use crate::report::Report;
use crate::source::{FileError, Files, Source, is_leftover};

const ENDINGS: [&str; 4] = ["md", "markdown", "mdx", "qmd"];

/// What a file is checked with: its project's settings and examples, if it has a project.
#[derive(Default)]
struct Context {
    settings: Settings,
    examples: Examples,
    lock: Lock,
    content: Option<PathBuf>,
}

impl Context {
    fn load(root: &Path) -> Result<Self, Box<Diagnostic>> {
        let files = Files::on_disk(root).map_err(|error| {
            Diagnostic::unreadable(Code::BadFile, &root.to_string_lossy(), &error.into())
        })?;
        let settings = Settings::load(&files)?;
        let examples = Examples::load(&files, settings.check.arithmetic(), None);
        Ok(Self {
            lock: Lock::load(&files, &examples),
            examples,
            content: root.join("content").canonicalize().ok(),
            settings,
        })
    }

    /// Only the numbers are judged, and `strict` covers only the site's own pages.
    fn checks_for(&self, path: &Path) -> Checks<'_> {
        let checks = Checks::new(
            &self.examples,
            &self.lock,
            &self.settings.check,
            self.settings.locale(),
        );
        let is_page = |content| {
            path.canonicalize()
                .is_ok_and(|path| path.starts_with(content))
        };
        Checks {
            strict: checks.strict && self.content.as_ref().is_some_and(is_page),
            ..checks.beside_the_site()
        }
    }
}

/// Checks the Markdown at `paths` against the project at `root`, or else against the one that
/// each path lies in, and hands each checked file to `inspect`.
pub fn check<T: Send>(
    paths: &[PathBuf],
    root: Option<&Path>,
    inspect: impl Fn(&Document, &Checked) -> T + Sync,
) -> (Report, Vec<T>) {
    let mut diagnostics = Vec::new();
    let mut by_project: BTreeMap<Option<PathBuf>, Vec<PathBuf>> = BTreeMap::new();
    let mut projects: BTreeMap<PathBuf, Option<PathBuf>> = BTreeMap::new();
    for file in markdown_under(paths, &mut diagnostics) {
        let own_project = || {
            let folder = std::path::absolute(&file).ok()?.parent()?.to_path_buf();
            projects
                .entry(folder)
                .or_insert_with_key(|folder| find_root(&folder.canonicalize().ok()?))
                .clone()
        };
        by_project
            .entry(root.map(Path::to_path_buf).or_else(own_project))
            .or_default()
            .push(file);
    }
    let (mut tallies, mut inspected) = (Vec::new(), Vec::new());
    for (project, files) in by_project {
        let context =
            match project.map_or_else(|| Ok(Context::default()), |root| Context::load(&root)) {
                Ok(context) => context,
                Err(fault) => {
                    diagnostics.push(*fault);
                    continue;
                }
            };

        let check_one = |path: &PathBuf| {
            let source =
                Files::read_bounded(path).and_then(|bytes| Source::decode(&shown(path), bytes));
            let source = source.map_err(|error| {
                Box::new(Diagnostic::unreadable(Code::BadFile, &shown(path), &error))
            })?;
            let (document, checked) = context.checks_for(path).page(&source);
            Ok((
                checked.tally(&document),
                inspect(&document, &checked),
                checked.diagnostics,
            ))
        };
        for outcome in files
            .par_iter()
            .map(check_one)
            .collect::<Vec<Result<_, Box<Diagnostic>>>>()
        {
            match outcome {
                Ok((tally, seen, faults)) => {
                    tallies.push(tally);
                    inspected.push(seen);
                    diagnostics.extend(faults);
                }
                Err(fault) => diagnostics.push(*fault),
            }
        }
        diagnostics.extend_from_slice(context.examples.diagnostics());
        // That it is behind is for a check of the whole project to say.
        diagnostics.extend(context.lock.diagnostic.filter(Diagnostic::is_error));
    }
    (
        Report::new(diagnostics, tallies.len(), tallies.into_iter().sum()),
        inspected,
    )
}

pub fn is_markdown(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| ENDINGS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

fn shown(path: &Path) -> String {
    path.strip_prefix(".")
        .unwrap_or(path)
        .to_string_lossy()
        .into_owned()
}

/// A file that is named is taken whatever its ending. In a folder, what git ignores is left out.
fn markdown_under(paths: &[PathBuf], diagnostics: &mut Vec<Diagnostic>) -> Vec<PathBuf> {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    let mut found = Vec::new();
    for path in paths {
        let mut walk = ignore::WalkBuilder::new(path);
        walk.require_git(false)
            .git_global(false)
            .filter_entry(|entry| {
                !is_leftover(&entry.file_name().to_string_lossy())
                    && entry.file_name() != "node_modules"
            });
        let top = path.canonicalize().unwrap_or_default();
        for entry in walk.build() {
            let passed_over = |path: &Path, fault| Diagnostic {
                severity: Severity::Warning,
                ..Diagnostic::unreadable(Code::BadFile, &shown(path), &fault)
            };
            match entry {
                Ok(entry) if entry.depth() == 0 && !entry.path().is_dir() => {
                    found.push(entry.into_path())
                }
                Ok(entry) if !is_markdown(entry.path()) => {}
                // An error quotes its file, so a stranger's symlink must not lead to a private one.
                Ok(entry) if entry.path_is_symlink() => match entry.path().canonicalize() {
                    Ok(target)
                        if !target.starts_with(&top) && !target.starts_with(&here)
                            || target.iter().any(|part| part == ".git") =>
                    {
                        diagnostics.push(passed_over(entry.path(), FileError::OutsideProject));
                    }
                    Ok(target) => found.extend(target.is_file().then(|| entry.into_path())),
                    Err(error) => diagnostics.push(passed_over(entry.path(), error.into())),
                },
                Ok(entry) => found.extend(
                    entry
                        .file_type()
                        .is_some_and(|kind| kind.is_file())
                        .then(|| entry.into_path()),
                ),
                Err(error) => diagnostics.push(Diagnostic::unreadable(
                    Code::BadFile,
                    &shown(path),
                    &FileError::Unreadable(error.to_string()),
                )),
            }
        }
    }
    found.sort_by_cached_key(|path| shown(path));
    found.dedup_by_key(|path| shown(path));
    found
}
