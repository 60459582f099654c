//! The data files of one load, and the one place that knows each kind of them.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::{Flaw, Reading, csv};
use crate::source::{FileError, Files, Source};

/// What an author asks of a file: a variant for each kind of file.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Request {
    Csv(csv::Settings),
}

/// Each file is read once, and each request answered once.
pub struct Data<'a> {
    files: &'a Files,
    sources: Memo<String, Result<Arc<Source>, FileError>>,
    answers: Memo<(String, Request), Result<Arc<Reading>, Flaw>>,
}

struct Memo<K, V>(Mutex<FxHashMap<K, Arc<OnceLock<V>>>>);

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(slots.entry(key).or_default());
        drop(slots);
        slot.get_or_init(make).clone()
    }
}

impl<'a> Data<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self {
            files,
            sources: Memo(Mutex::default()),
            answers: Memo(Mutex::default()),
        }
    }

    pub fn source(&self, path: &str) -> Result<Arc<Source>, FileError> {
        let path = crate::source::normalise(path).ok_or(FileError::OutsideProject)?;
        self.sources.get(path.clone(), || self.files.read(&path))
    }

    pub fn read(&self, source: &Source, request: Request) -> Result<Arc<Reading>, Flaw> {
        let key = (source.path.clone(), request.clone());
        self.answers.get(key, || match &request {
            Request::Csv(settings) => csv::read(&source.text, settings).map(Arc::new),
        })
    }

    /// Every file that was asked for, whether or not it could be read.
    pub fn into_paths(self) -> Vec<String> {
        let sources = self.sources.0.into_inner();
        let sources = sources.unwrap_or_else(PoisonError::into_inner);
        sources.into_keys().collect()
    }

    pub fn is_unchanged(&self, source: &Source) -> bool {
        self.source(&source.path)
            .is_ok_and(|now| now.text == source.text)
    }
}
