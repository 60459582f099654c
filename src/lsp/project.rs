//! One project that the editor has files of, and the watch on it.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::path::PathBuf;

use super::buffer::{Buffers, range_in};
use super::protocol::{Location, log};
use super::uri::Uri;
use crate::project::{Live, Options, Watch};
use crate::source::{Files, Span};

pub struct Project {
    pub live: Live,
    /// The editor's own name for each open file.
    pub open: BTreeMap<String, Uri>,
    pub changed: BTreeSet<String>,
    /// The root as the editor names it, perhaps through a symlink.
    folder: PathBuf,
    watch: Option<Watch>,
    is_published: bool,
}

impl Project {
    pub fn new(files: Files, folder: PathBuf, watch: std::io::Result<Watch>) -> Self {
        Self {
            watch: watch.map_err(unwatched).ok(),
            live: Live::new(files, &Options::default()),
            folder,
            open: BTreeMap::new(),
            changed: BTreeSet::new(),
            is_published: false,
        }
    }

    pub fn note_disk(&mut self, batch: &[String]) {
        if let Some(watch) = &mut self.watch {
            let changed = watch.sift(batch).map_err(unwatched);
            self.changed.extend(changed.unwrap_or_default());
        }
    }

    pub fn locate(&self, buffers: &Buffers, span: &Span) -> Option<Location> {
        let open = self.open.get(&span.source.path);
        let (uri, range) = match open.and_then(|uri| buffers.get_key_value(uri)) {
            Some((uri, buffer)) => (uri.clone(), buffer.range(&span.range)),
            None => (
                Uri::of_file(&self.folder.join(&span.source.path))?,
                range_in(&span.source, &span.range),
            ),
        };
        Some(Location { uri, range })
    }

    /// Whether its report may differ from the one last published.
    pub fn update(&mut self) -> bool {
        let changed: Vec<String> = take(&mut self.changed).into_iter().collect();
        if !changed.is_empty() {
            self.live.update(&changed);
        } else if self.is_published {
            return false;
        }
        if let Some(watch) = &mut self.watch {
            self.live.follow_data(watch).unwrap_or_else(unwatched);
        }
        self.is_published = true;
        true
    }
}

fn unwatched(error: std::io::Error) {
    _ = log(&format!("changes on disk may go unseen: {error}"));
}
