//! The list of the files that builds have written to an output folder.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::places::{STAGING, about};
use crate::source::normalise;

const FILE: &str = ".addsup-manifest.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Manifest<Files> {
    version: u32,
    #[serde(default)]
    files: Files,
}

/// Without a manifest that can be read, no file is known to be a build's, and none is deleted.
pub(super) fn read(folder: &Path) -> io::Result<BTreeSet<String>> {
    let path = folder.join(FILE);
    let is_file = path.symlink_metadata().is_ok_and(|found| found.is_file());
    let bytes = if is_file {
        fs::read(&path)?
    } else {
        Vec::new()
    };
    match serde_json::from_slice::<Manifest<Vec<String>>>(&bytes) {
        Ok(manifest) if manifest.version > VERSION => about(
            &path,
            Err(io::Error::other(
                "a later addsup wrote it; upgrade, or empty the folder",
            )),
        ),
        Ok(manifest) => {
            let stays_inside = |file: &String| {
                normalise(file).as_ref() == Some(file)
                    && !file.split('/').any(|part| part == ".git")
            };
            Ok(manifest.files.into_iter().filter(stays_inside).collect())
        }
        Err(_) => Ok(BTreeSet::new()),
    }
}

pub(super) fn write<'a>(folder: &Path, files: impl Iterator<Item = &'a String>) -> io::Result<()> {
    let manifest = Manifest {
        version: VERSION,
        files: files.collect::<Vec<_>>(),
    };
    let (staged, path) = (folder.join(STAGING).join(FILE), folder.join(FILE));
    let write = || {
        fs::create_dir_all(folder.join(STAGING))?;
        fs::write(&staged, serde_json::to_vec_pretty(&manifest)?)?;
        fs::rename(&staged, &path)
    };
    about(&path, write())
}
