//! Putting edits into a file: all of them or none, and never over someone else's change.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::source::{Edit, Source, splice};

/// Edits the file at `path`, which must still hold the text of `read`.
pub fn save(path: &Path, read: &Source, edits: &[Edit]) -> io::Result<()> {
    // Through a symlink, so that the link stays one.
    let path = path.canonicalize()?;
    let changed = || io::Error::other("it changed after it was read; run the command again");
    let original = fs::read(&path)?;
    if !Source::decode(&read.path, original.clone()).is_ok_and(|now| now.text == read.text) {
        return Err(changed());
    }
    let found = fs::metadata(&path)?;
    if found.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let edited = splice(&original, edits).map_err(|error| io::Error::other(error.to_string()))?;
    // Hidden, so that no build takes it for a page; of one name, so that the next run clears it.
    let draft = path.with_file_name(".addsup-edit.tmp");
    // Only Unix can lock a folder, against another run that would use the same draft.
    let folder = path.parent().and_then(|folder| File::open(folder).ok());
    folder.iter().for_each(|folder| _ = folder.lock());
    _ = fs::remove_file(&draft);
    let replace = || {
        let mut file = File::create_new(&draft)?;
        keep_owner(&file, &found);
        file.set_permissions(found.permissions())?;
        file.write_all(&edited)?;
        file.sync_all()?;
        if fs::read(&path)? != original {
            return Err(changed());
        }
        fs::rename(&draft, &path)
    };
    replace().inspect_err(|_| _ = fs::remove_file(&draft))
}

/// Only root may give a file away, and only root needs to.
#[cfg(unix)]
fn keep_owner(file: &File, found: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(file, Some(found.uid()), Some(found.gid()));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &fs::Metadata) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_since_it_was_read_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("page.md");
        fs::write(&path, "95, and a new sentence").unwrap();
        let edit = Edit {
            range: 0..2,
            text: "96".into(),
        };
        assert!(save(&path, &Source::new("page.md", "95"), &[edit]).is_err());
        assert_eq!(fs::read_to_string(path).unwrap(), "95, and a new sentence");
    }
}
