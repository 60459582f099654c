//! Naming a file on disk for a reader who stands somewhere else.

use std::path::{Path, PathBuf};

/// With `/` on every system.
pub fn slashed(path: &Path) -> String {
    (path.to_string_lossy()).replace(std::path::MAIN_SEPARATOR, "/")
}

/// The absolute path, with symlinks and `..` resolved in all but the file's own name.
pub fn resolved_folder(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let resolved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    resolved().unwrap_or(path)
}

/// From the current folder, if the file lies in that or both lie in `project`; else whole.
pub fn from_here(path: &Path, project: &Path) -> String {
    let (path, here) = (resolved_folder(path), Path::new(".").canonicalize());
    let here = here.unwrap_or_default();
    let may_climb = |(up, above): &(usize, &Path)| {
        *up == 0 || (project.is_absolute() && above.starts_with(project))
    };
    let way = |(up, above): (usize, &Path)| {
        Some("../".repeat(up) + &slashed(path.strip_prefix(above).ok()?))
    };
    let mut above = here.ancestors().enumerate().take_while(may_climb);
    above.find_map(way).unwrap_or_else(|| slashed(&path))
}

/// The top of the git repository that holds a folder, which is canonical.
pub fn repository_of(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|above| above.join(".git").exists())
}
