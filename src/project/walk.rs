//! Finding the Markdown files in folders that are not addsup's own.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::order::Order;
use crate::source::{FileError, is_leftover};

const ENDINGS: [&str; 5] = ["md", "markdown", "mdx", "qmd", "rmd"];

pub fn is_markdown(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| ENDINGS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// A file that is named is taken whatever its ending. In a folder, what git ignores is left out.
/// A symlink may lead within `path` or `home`, which is canonical. Faults name files by `shown`.
pub fn markdown_under(
    path: &Path,
    home: &Path,
    shown: impl Fn(&Path) -> String,
    faults: &mut Vec<Diagnostic>,
) -> Vec<PathBuf> {
    let mut walk = ignore::WalkBuilder::new(path);
    walk.require_git(false)
        .git_global(false)
        .filter_entry(|entry| {
            !is_leftover(&entry.file_name().to_string_lossy())
                && entry.file_name() != "node_modules"
        });
    let top = path.canonicalize().unwrap_or_default();
    let passed_over = |path: &Path, fault| Diagnostic {
        severity: Severity::Warning,
        ..Diagnostic::unreadable(Code::BadFile, &shown(path), &fault)
    };
    let mut found = Vec::new();
    for entry in walk.build() {
        match entry {
            Ok(entry) if entry.depth() == 0 && !entry.path().is_dir() => {
                found.push(entry.into_path())
            }
            Ok(entry) if !is_markdown(entry.path()) => {}
            // An error quotes its file, so a stranger's symlink must not lead to a private one.
            Ok(entry) if entry.path_is_symlink() => match entry.path().canonicalize() {
                Ok(target)
                    if !target.starts_with(&top) && !target.starts_with(home)
                        || target.iter().any(|part| part == ".git") =>
                {
                    faults.push(passed_over(entry.path(), FileError::OutsideProject));
                }
                Ok(target) => found.extend(target.is_file().then(|| entry.into_path())),
                Err(error) => faults.push(passed_over(entry.path(), error.into())),
            },
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                found.push(entry.into_path())
            }
            Ok(_) => {}
            Err(error) => faults.push(Diagnostic::unreadable(
                Code::BadFile,
                &shown(path),
                &FileError::Unreadable(error.to_string()),
            )),
        }
    }
    found
}

/// Keeps one name for each file, since a second would be reported and edited again. A file's own
/// name goes before a symlink's.
pub fn keep_each_once(paths: &mut Vec<PathBuf>) {
    paths.order_by_cached_key(|path| (path.is_symlink(), path.clone()));
    let mut seen = rustc_hash::FxHashSet::default();
    paths.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
}
