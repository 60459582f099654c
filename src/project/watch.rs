//! Noticing changes on disk to the files that a project reads.
//!
//! Folders are watched, never files, since many editors save by renaming a new file over the old.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, PollWatcher, RecursiveMode, Watcher};

use super::SETTINGS_FILE;
use crate::examples::LOCK_FILE;
use crate::source::is_leftover;

#[rustfmt::skip]
const SOURCES: [&str; 7] = ["content", "examples", "static", "templates", "examples.toml", SETTINGS_FILE, LOCK_FILE];

/// One save is several events. A batch ends after so long a silence, or at the latest age.
const SILENCE: Duration = Duration::from_millis(8);
const LATEST: Duration = Duration::from_millis(500);
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// Paths are relative to the project. The empty one stands for everything.
pub struct Watch {
    root: PathBuf,
    watcher: Box<dyn Watcher + Send>,
    /// Each place that matters, and the path under which the project reads it. The two differ
    /// where a symlink leads there.
    places: BTreeSet<(String, String)>,
    watched: BTreeSet<String>,
}

impl Watch {
    /// Calls `report` from another thread with each batch of paths, to be passed to
    /// [`Watch::sift`]. `root` is canonical.
    pub fn start(
        root: &Path,
        poll: bool,
        report: impl Fn(Vec<String>) + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_follow_symlinks(false)
            .with_poll_interval(POLL_INTERVAL);
        let watcher: Box<dyn Watcher + Send> = match poll {
            true => Box::new(PollWatcher::new(sender, config).map_err(io::Error::other)?),
            false => {
                Box::new(notify::RecommendedWatcher::new(sender, config).map_err(io::Error::other)?)
            }
        };
        let mut watch = Self {
            root: root.into(),
            watcher,
            places: BTreeSet::new(),
            watched: BTreeSet::new(),
        };
        SOURCES.iter().for_each(|source| watch.add(source));
        watch.attach()?;
        let root = watch.root.clone();
        std::thread::Builder::new().spawn(move || {
            std::iter::from_fn(|| next_batch(&events, &root)).for_each(report);
        })?;
        Ok(watch)
    }

    /// Watches these files too, though they may not exist yet. Gives those that are new to it,
    /// which may have changed unseen since they were read.
    pub fn follow(&mut self, paths: &[String]) -> io::Result<Vec<String>> {
        let is_new = |path: &&String| !self.places.contains(&(path.to_string(), path.to_string()));
        let new: Vec<String> = paths.iter().filter(is_new).cloned().collect();
        new.iter().for_each(|path| self.add(path));
        self.attach()?;
        Ok(new)
    }

    /// The paths of a batch that the project reads, under the names that it reads them by.
    pub fn sift(&mut self, batch: &[String]) -> io::Result<Vec<String>> {
        let mut changed = BTreeSet::new();
        for path in batch {
            for (place, name) in &self.places {
                if is_within(place, path) {
                    changed.insert(name.clone());
                } else if is_within(path, place) && !is_noise(name, &path[place.len()..]) {
                    changed.insert(format!("{name}{}", &path[place.len()..]));
                }
            }
            // A folder that was replaced has lost its watch.
            for folder in self.watched.extract_if(.., |it| is_within(it, path)) {
                _ = self.watcher.unwatch(&self.root.join(folder));
            }
        }
        changed.iter().for_each(|path| self.add_links(path));
        self.attach()?;
        Ok(changed.into_iter().collect())
    }

    fn add(&mut self, path: &str) {
        self.places.insert((path.into(), path.into()));
        self.add_links(path);
    }

    /// Notes where each symlink at or under `path` leads, if that is in the project.
    fn add_links(&mut self, path: &str) {
        let walk = walkdir::WalkDir::new(self.root.join(path)).follow_root_links(false);
        for entry in walk.into_iter().flatten() {
            if (entry.depth() == 0 || entry.path_is_symlink())
                && let Some(name) = relative(entry.path(), &self.root)
                && let Ok(target) = entry.path().canonicalize()
                && let Some(place) = relative(&target, &self.root)
                && !is_within(&name, &place)
            {
                self.places.insert((place, name));
            }
        }
    }

    /// Watches each place that is a folder, and the folders above each place for its coming and
    /// going.
    fn attach(&mut self) -> io::Result<()> {
        for (place, _) in &self.places {
            let ends = place.match_indices('/').map(|(at, _)| at);
            for end in std::iter::once(0).chain(ends).chain([place.len()]) {
                let (name, folder) = (&place[..end], self.root.join(&place[..end]));
                let is_whole = self.places.iter().any(|(place, _)| place == name);
                let mode = match is_whole {
                    true => RecursiveMode::Recursive,
                    false => RecursiveMode::NonRecursive,
                };
                if !self.watched.contains(name) {
                    if !folder.symlink_metadata().is_ok_and(|it| it.is_dir()) {
                        break;
                    }
                    match self.watcher.watch(&folder, mode) {
                        Ok(()) => _ = self.watched.insert(name.into()),
                        Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => {
                            return Err(io::Error::other(error));
                        }
                        // It is gone again or unreadable, which the analysis will say.
                        Err(_) => {}
                    }
                }
                if is_whole {
                    break;
                }
            }
        }
        Ok(())
    }
}

fn is_within(path: &str, folder: &str) -> bool {
    let rest = path.strip_prefix(folder);
    folder.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// An editor's leftover, `inside` the folder `name`. In static/, a dot hides nothing.
fn is_noise(name: &str, inside: &str) -> bool {
    let dots: &[char] = if name == "static" { &['.'] } else { &[] };
    inside
        .split('/')
        .any(|part| is_leftover(part.trim_start_matches(dots)))
}

fn relative(path: &Path, root: &Path) -> Option<String> {
    let inside = path.strip_prefix(root).ok()?.to_str()?;
    Some(inside.replace(std::path::MAIN_SEPARATOR, "/"))
}

/// Waits for the next batch; nothing once the watcher is gone.
fn next_batch(events: &Receiver<notify::Result<Event>>, root: &Path) -> Option<Vec<String>> {
    let first = events.recv().ok()?;
    let start = Instant::now();
    let more = || (start.elapsed() < LATEST).then(|| events.recv_timeout(SILENCE).ok())?;
    let mut paths = BTreeSet::new();
    for event in std::iter::once(first).chain(std::iter::from_fn(more)) {
        match event {
            Ok(event) if event.need_rescan() => _ = paths.insert(String::new()),
            // A folder counts as modified whenever a file in it comes or goes.
            Ok(event) if is_touch(&event) && event.paths.iter().all(|path| path.is_dir()) => {}
            Ok(event) => paths.extend(event.paths.iter().filter_map(|path| relative(path, root))),
            Err(_) => {}
        }
    }
    Some(paths.into_iter().collect())
}

fn is_touch(event: &Event) -> bool {
    use notify::event::{EventKind::Modify, ModifyKind::Name};
    event.kind.is_modify() && !matches!(event.kind, Modify(Name(_)))
}
