//! Which folders a site may be written to.

use std::io;
use std::path::{Component, Path, PathBuf};

/// What a build reads, or must never touch.
const SOURCES: [&str; 7] = [
    "content",
    "static",
    "templates",
    "examples",
    "examples.toml",
    "addsup.toml",
    ".git",
];

/// The output folder with its symlinks resolved: the one `named` on the command line, or `site/`.
/// `data` is what else the build reads: data files, and symlinks among its sources.
pub fn choose<'a>(
    root: &Path,
    named: Option<&Path>,
    data: impl Iterator<Item = &'a str>,
) -> io::Result<PathBuf> {
    let shown = named.unwrap_or(Path::new("site"));
    let refuse = |why: String| {
        Err(io::Error::other(format!(
            "cannot build into `{}`: {why}",
            shown.display()
        )))
    };
    let folder = resolved(&std::path::absolute(
        named.map_or_else(|| root.join("site"), Path::to_path_buf),
    )?);
    if named.is_none() && root.join("site").is_symlink() {
        return refuse(
            "it is a symlink; if you mean to write where it leads, name that with `--out`".into(),
        );
    }
    if root.starts_with(&folder) {
        return refuse("it is, or holds, the project".into());
    }
    if folder.exists() && !folder.is_dir() {
        return refuse("it is not a folder".into());
    }
    let data: std::collections::BTreeSet<&str> = data.collect();
    for source in SOURCES.into_iter().chain(data) {
        let place = resolved(&root.join(source));
        if folder.starts_with(&place) || place.starts_with(&folder) {
            return refuse(format!("it overlaps the project's `{source}`"));
        }
    }
    Ok(folder)
}

/// Resolves symlinks as far as the path exists, and `..` beyond that.
fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = resolved.pop(),
            other => resolved.push(other),
        }
        resolved = resolved.canonicalize().unwrap_or(resolved);
    }
    resolved
}
