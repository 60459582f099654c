//! The data files of one load, and the one place that knows each kind of them.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::tree::{self, Format, Query, Tree};
use super::{Flaw, Reading, Wanted, csv, pattern};
use crate::source::{FileError, Files, Source};

/// What an author asks of a file: a variant for each kind of file.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Request {
    Csv(csv::Settings),
    Tree(Format, Query),
    Pattern(String, Wanted),
}

/// Each file is read once, and each request answered once.
pub struct Data<'a> {
    files: &'a Files,
    sources: Memo<String, Result<Arc<Source>, FileError>>,
    sheets: Memo<String, Arc<csv::Sheet>>,
    trees: Memo<(String, Format), Result<Arc<Tree>, Flaw>>,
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
            sheets: Memo(Mutex::default()),
            trees: Memo(Mutex::default()),
            answers: Memo(Mutex::default()),
        }
    }

    pub fn source(&self, path: &str) -> Result<Arc<Source>, FileError> {
        let path = crate::source::normalise(path).ok_or(FileError::OutsideProject)?;
        self.sources.get(path.clone(), || self.files.read(&path))
    }

    pub fn read(&self, source: &Source, request: Request) -> Result<Arc<Reading>, Flaw> {
        let key = (source.path.clone(), request.clone());
        let text = &source.text;
        let read = || match &request {
            Request::Csv(settings) => {
                let sheet = self
                    .sheets
                    .get(source.path.clone(), || csv::Sheet::of(text).into());
                csv::read(text, &sheet, settings)
            }
            Request::Pattern(pattern, wanted) => pattern::read(text, pattern, *wanted),
            Request::Tree(format, query) => {
                let parse = || tree::parse(text, *format).map(Arc::new);
                self.trees
                    .get((source.path.clone(), *format), parse)?
                    .read(query)
            }
        };
        self.answers.get(key, || read().map(Arc::new))
    }

    pub fn is_hidden(&self, path: &str) -> bool {
        self.files.is_hidden(path)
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
