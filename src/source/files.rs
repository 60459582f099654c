//! The one door through which a project's files are read: from disk, from memory, or from disk
//! with an editor's unsaved text on top. Nothing outside the project passes it.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::{FileError, MAX_FILE_BYTES};
use super::text::Source;
use crate::order::Order;

/// A project's files. Paths are relative to the project and use `/`.
#[derive(Debug, Clone, Default)]
pub struct Files {
    /// Canonical, so that a resolved path can be compared with it.
    root: Option<PathBuf>,
    memory: BTreeMap<String, Arc<[u8]>>,
}

/// The files under a folder in path order, and the entries that could not be followed.
#[derive(Debug, Default)]
pub struct Listing {
    pub paths: Vec<String>,
    pub faults: Vec<(String, FileError)>,
    /// The files and folders on the way that are symlinks.
    pub symlinks: Vec<String>,
}

impl Files {
    pub fn on_disk(root: &Path) -> io::Result<Self> {
        Ok(Self {
            root: Some(root.canonicalize()?),
            memory: BTreeMap::new(),
        })
    }

    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// Holds a file in memory, where it hides the one on disk.
    pub fn insert(&mut self, path: &str, bytes: impl AsRef<[u8]>) {
        self.memory.insert(path.into(), bytes.as_ref().into());
    }

    /// Lets the file on disk show again.
    pub fn forget(&mut self, path: &str) {
        self.memory.remove(path);
    }

    /// Reads a path that an author typed, which may lead anywhere.
    pub fn read(&self, path: &str) -> Result<Arc<Source>, FileError> {
        let path = normalise(path).ok_or(FileError::OutsideProject)?;
        if !self.memory.contains_key(&path) {
            self.confine(&self.disk_path(&path)?)?;
        }
        self.read_listed(&path)
    }

    /// Whether a path, or the file that it leads to, has a part that starts with a dot.
    pub fn is_hidden(&self, path: &str) -> bool {
        let has_dot = |path: &Path| {
            path.iter()
                .any(|part| part.as_encoded_bytes().starts_with(b"."))
        };
        let (Some(path), root) = (normalise(path), self.root()) else {
            return false;
        };
        let target = root.and_then(|root| {
            Some(has_dot(
                root.join(&path)
                    .canonicalize()
                    .ok()?
                    .strip_prefix(root)
                    .ok()?,
            ))
        });
        has_dot(Path::new(&path)) || target == Some(true)
    }

    /// Reads a path that [`Files::list`] gave, and so has already been confined.
    pub fn read_listed(&self, path: &str) -> Result<Arc<Source>, FileError> {
        let bytes = match self.memory.get(path) {
            Some(bytes) => bytes.to_vec(),
            None => Self::read_bounded(&self.disk_path(path)?)?,
        };
        Source::decode(path, bytes)
    }

    /// Opens a listed file of any size or kind, to copy it.
    pub fn open_listed(&self, path: &str) -> Result<Box<dyn Read>, FileError> {
        Ok(match self.memory.get(path) {
            Some(bytes) => Box::new(io::Cursor::new(Arc::clone(bytes))),
            None => Box::new(std::fs::File::open(self.disk_path(path)?)?),
        })
    }

    /// Opens a file on disk that was listed a while ago, and may lead elsewhere by now.
    pub fn open_confined(&self, path: &str) -> Result<std::fs::File, FileError> {
        let path = self.disk_path(path)?;
        self.confine(&path)?;
        Ok(std::fs::File::open(path)?)
    }

    /// The bytes of any file on disk, up to the size limit.
    pub fn read_bounded(path: &Path) -> Result<Vec<u8>, FileError> {
        let file = std::fs::File::open(path)?;
        let length = file.metadata()?.len();
        if length > MAX_FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        let mut bytes = Vec::with_capacity(length as usize);
        // Stopping at the length saves a system call. A pipe has none.
        let limit = if length > 0 { length } else { MAX_FILE_BYTES };
        file.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Every file under `folder`, editors' leftovers and hidden files aside.
    pub fn list(&self, folder: &str) -> Listing {
        self.list_where(folder, |name| !is_leftover(name))
    }

    /// Every file under `folder` whose name, and whose folders' names, pass `keep`.
    pub fn list_where(&self, folder: &str, keep: impl Fn(&str) -> bool) -> Listing {
        let prefix = format!("{folder}/");
        let mut listing = Listing::default();
        let held = self.memory.keys().filter(|path| {
            (path.strip_prefix(&prefix)).is_some_and(|rest| rest.split('/').all(&keep))
        });
        listing.paths.extend(held.cloned());
        if let Some(root) = &self.root
            && root.join(folder).symlink_metadata().is_ok()
        {
            self.walk(root, folder, &keep, &mut listing);
        }
        listing.paths.order();
        listing.paths.dedup();
        listing
    }

    fn walk(&self, root: &Path, folder: &str, keep: &dyn Fn(&str) -> bool, listing: &mut Listing) {
        let name_of = |path: &Path| {
            let relative = path.strip_prefix(root).unwrap_or(path);
            relative
                .to_string_lossy()
                .replace(std::path::MAIN_SEPARATOR, "/")
        };
        let is_kept = |path: &Path| path.file_name().is_none_or(|n| keep(&n.to_string_lossy()));
        let mut walk = walkdir::WalkDir::new(root.join(folder))
            .follow_links(true)
            .into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    if error.path().is_none_or(is_kept) {
                        let path = error.path().map_or_else(|| folder.into(), name_of);
                        listing.faults.push((path, walk_fault(error)));
                    }
                    continue;
                }
            };
            let is_folder = entry.file_type().is_dir();
            let mut wanted = is_kept(entry.path());
            let may_lead_out = entry.path_is_symlink() || entry.depth() == 0;
            if wanted
                && may_lead_out
                && let Err(fault) = self.confine(entry.path())
            {
                listing.faults.push((name_of(entry.path()), fault));
                wanted = false;
            }
            if wanted && entry.path_is_symlink() {
                listing.symlinks.push(name_of(entry.path()));
            }
            if !wanted && is_folder {
                walk.skip_current_dir();
            } else if wanted && !is_folder {
                let name = name_of(entry.path());
                let refused = |why: &str| (name.clone(), FileError::Unreadable(why.into()));
                if entry.path().to_str().is_none() {
                    listing
                        .faults
                        .push(refused("its name is not valid Unicode"));
                } else if !entry.file_type().is_file() {
                    listing.faults.push(refused(NOT_ORDINARY));
                } else {
                    listing.paths.push(name);
                }
            }
        }
    }

    fn disk_path(&self, path: &str) -> Result<PathBuf, FileError> {
        Ok(self.root.as_ref().ok_or(FileError::Missing)?.join(path))
    }

    /// Refuses what resolves outside the project or into `.git`, where CI keeps its credentials,
    /// and pipes and devices, which would block a reader.
    fn confine(&self, path: &Path) -> Result<(), FileError> {
        let resolved = path.canonicalize()?;
        let inside = self
            .root
            .as_ref()
            .and_then(|root| resolved.strip_prefix(root).ok());
        if inside.is_none_or(|inside| inside.iter().any(|part| part.eq_ignore_ascii_case(".git"))) {
            return Err(FileError::OutsideProject);
        }
        if resolved.is_file() || resolved.is_dir() {
            return Ok(());
        }
        Err(FileError::Unreadable(NOT_ORDINARY.into()))
    }
}

const NOT_ORDINARY: &str = "it is not an ordinary file";

fn walk_fault(error: walkdir::Error) -> FileError {
    match error.into_io_error().map(FileError::from) {
        None => FileError::Unreadable("it is a symlink to a folder above itself".into()),
        Some(FileError::Missing) => FileError::Unreadable("it is a symlink to nothing".into()),
        Some(other) => other,
    }
}

/// Whether a file name is hidden, or an editor's or a system's leftover.
pub fn is_leftover(name: &str) -> bool {
    const ENDINGS: [&str; 9] = [
        "~",
        ".swp",
        ".swo",
        ".bak",
        ".orig",
        ".rej",
        ".tmp",
        "___jb_tmp___",
        "___jb_old___",
    ];
    name.starts_with('.')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
        || matches!(name, "Thumbs.db" | "desktop.ini" | "4913")
}

/// A relative path with `.` and `..` resolved; nothing if it is absolute or climbs out.
pub fn normalise(path: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) || path.get(1..3).is_some_and(|s| s == ":/" || s == ":\\") {
        return None;
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
