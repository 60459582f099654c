//! Writing the site so that nothing is lost.
//!
//! Changed files are first written whole to a staging folder inside the output, and moved into
//! place only once all of them exist. A manifest lists what builds have written, which is all
//! that a build may delete. It names a file before that file is placed, so a build that is killed
//! leaves nothing that the next one does not know of.

mod guard;
mod manifest;
mod places;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Body;
use crate::source::Files;

pub use guard::choose;
use places::{STAGING, about};

/// What a build did to the output folder.
#[derive(Debug, Clone, Copy)]
pub struct Written {
    pub changed: usize,
    pub removed: usize,
}

/// An output folder, locked against other builds. Dropping it undoes all that was not committed.
pub struct Output<'a> {
    folder: PathBuf,
    staging: PathBuf,
    files: &'a Files,
    is_new: bool,
    /// What earlier builds wrote.
    earlier: BTreeSet<String>,
    current: Mutex<Vec<String>>,
    changed: AtomicUsize,
    _lock: File,
}

impl<'a> Output<'a> {
    pub fn open(folder: &Path, files: &'a Files) -> io::Result<Self> {
        let is_new = !folder.exists();
        let lock = about(folder, lock(folder))?;
        let staging = folder.join(STAGING);
        about(&staging, remove_staging(&staging))?;
        Ok(Self {
            folder: folder.into(),
            staging,
            files,
            is_new,
            earlier: manifest::read(folder)?,
            current: Mutex::default(),
            changed: AtomicUsize::new(0),
            _lock: lock,
        })
    }

    /// Readies one file of the site, unless it is already there with these bytes.
    pub fn stage(&self, path: &str, body: &Body) -> io::Result<()> {
        self.current
            .lock()
            .into_iter()
            .for_each(|mut current| current.push(path.into()));
        if self.earlier.contains(path) && self.is_in_place(path, body).unwrap_or(false) {
            return Ok(());
        }
        self.changed.fetch_add(1, Ordering::Relaxed);
        let staged = self.staging.join(path);
        let mut reader = self.open_body(body)?;
        let mut write = || {
            fs::create_dir_all(staged.parent().unwrap_or(&self.staging))?;
            match body {
                Body::Bytes(bytes) => fs::write(&staged, bytes),
                Body::Copy(_) => io::copy(&mut reader, &mut File::create(&staged)?).map(drop),
            }
        };
        about(&self.folder.join(path), write())
    }

    fn open_body<'b>(&self, body: &'b Body) -> io::Result<Box<dyn Read + 'b>> {
        match body {
            Body::Bytes(bytes) => Ok(Box::new(&bytes[..])),
            Body::Copy(source) => self
                .files
                .open_listed(source)
                .map_err(|error| io::Error::other(format!("cannot read `{source}`: {error}"))),
        }
    }

    fn is_in_place(&self, path: &str, body: &Body) -> io::Result<bool> {
        let path = self.folder.join(path);
        let found = path.symlink_metadata()?;
        match body {
            _ if !found.is_file() => Ok(false),
            Body::Bytes(bytes) => {
                Ok(found.len() == bytes.len() as u64 && fs::read(path)? == **bytes)
            }
            Body::Copy(_) => have_same_bytes(self.open_body(body)?, File::open(path)?),
        }
    }

    pub fn commit(mut self) -> io::Result<Written> {
        let current: BTreeSet<String> = self
            .current
            .get_mut()
            .map(std::mem::take)
            .unwrap_or_default()
            .into_iter()
            .collect();
        let stale: Vec<&String> = self.earlier.difference(&current).collect();
        let changed = *self.changed.get_mut();
        if changed > 0 {
            self.refuse_obstacles(Path::new(""))?;
        }
        if !current.is_subset(&self.earlier) {
            manifest::write(&self.folder, self.earlier.union(&current))?;
        }
        for path in &stale {
            about(&self.folder.join(path), self.remove(path))?;
        }
        if changed > 0 {
            merge(&self.staging, &self.folder)?;
        }
        if !stale.is_empty() {
            manifest::write(&self.folder, current.iter())?;
        }
        Ok(Written {
            changed,
            removed: stale.len(),
        })
    }

    /// Fails before anything is moved if something that no build wrote stands in a file's way.
    fn refuse_obstacles(&self, inside: &Path) -> io::Result<()> {
        for entry in fs::read_dir(self.staging.join(inside))? {
            let entry = entry?;
            let path = inside.join(entry.file_name());
            let Ok(found) = self.folder.join(&path).symlink_metadata() else {
                continue;
            };
            let is_ours = |path: &Path| {
                self.earlier
                    .contains(&path.to_string_lossy().replace('\\', "/"))
            };
            let obstacle = match (entry.file_type()?.is_dir(), found.is_dir()) {
                (true, true) => {
                    self.refuse_obstacles(&path)?;
                    continue;
                }
                (true, false) if found.is_symlink() => {
                    "it is a symlink, and a build never writes through one"
                }
                (true, false) if !is_ours(&path) => {
                    "the site needs a folder there, but it is a file that no build wrote"
                }
                (false, true) => {
                    let within = walkdir::WalkDir::new(self.folder.join(&path))
                        .into_iter()
                        .flatten();
                    let mut files = within.filter(|entry| !entry.file_type().is_dir());
                    if files.all(|file| file.path().strip_prefix(&self.folder).is_ok_and(is_ours)) {
                        continue;
                    }
                    "the site needs a file there, but it is a folder with files that no build wrote"
                }
                _ => continue,
            };
            return about(&self.folder.join(path), Err(io::Error::other(obstacle)));
        }
        Ok(())
    }

    /// Deletes a file that a build wrote, and the folders that this empties.
    fn remove(&self, path: &str) -> io::Result<()> {
        let folders: Vec<PathBuf> = Path::new(path)
            .ancestors()
            .skip(1)
            .filter(|it| *it != Path::new(""))
            .map(|it| self.folder.join(it))
            .collect();
        if folders.iter().any(|folder| folder.is_symlink()) {
            return Ok(());
        }
        let file = self.folder.join(path);
        if file.symlink_metadata().is_ok_and(|found| found.is_file()) {
            fs::remove_file(file)?;
        }
        folders.iter().for_each(|folder| _ = fs::remove_dir(folder));
        Ok(())
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        _ = remove_staging(&self.staging);
        if self.is_new {
            // It goes only if it is still empty.
            _ = fs::remove_dir(&self.folder);
        }
    }
}

/// Waits for any other build of this folder. The lock ends with the process.
fn lock(folder: &Path) -> io::Result<File> {
    loop {
        fs::create_dir_all(folder)?;
        // Only Unix can lock the folder itself, which leaves no file behind.
        let file = if cfg!(unix) {
            File::open(folder)?
        } else {
            File::create(folder.join(".addsup-lock"))?
        };
        match file.lock() {
            Err(error) if error.kind() != io::ErrorKind::Unsupported => return Err(error),
            // A failed first build takes its folder away again.
            _ if !folder.exists() => {}
            _ => return Ok(file),
        }
    }
}

fn remove_staging(staging: &Path) -> io::Result<()> {
    match staging.symlink_metadata() {
        Ok(found) if found.is_dir() => fs::remove_dir_all(staging),
        Ok(_) => fs::remove_file(staging),
        Err(_) => Ok(()),
    }
}

/// Moves all that is in `from` into `to`; a folder that is new there moves whole.
fn merge(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from)?.collect::<io::Result<Vec<_>>>()? {
        let target = to.join(entry.file_name());
        match entry.file_type()?.is_dir() && target.is_dir() {
            true => merge(&entry.path(), &target)?,
            false => about(&target, fs::rename(entry.path(), &target))?,
        }
    }
    Ok(())
}

fn have_same_bytes(mut a: impl Read, mut b: impl Read) -> io::Result<bool> {
    let (mut left, mut right) = (Vec::new(), Vec::new());
    loop {
        left.clear();
        right.clear();
        a.by_ref().take(1 << 20).read_to_end(&mut left)?;
        b.by_ref().take(1 << 20).read_to_end(&mut right)?;
        if left != right || left.is_empty() {
            return Ok(left == right);
        }
    }
}
