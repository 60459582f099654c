//! Series from CSV files as people get them. What the file itself settles is read without being
//! asked; what it leaves open is an error that names the setting for it.

mod dates;
mod numbers;
mod series;
mod table;
mod words;

use std::hash::Hash;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use toml::de::{DeTable, DeValue};

use super::Example;
use super::read::{Checked, Reader, Toml};
use crate::core::Value;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{FileError, Files, Source};
use numbers::Mark;
use series::{Keep, Settings};
use table::Column;

/// The keys that may stand beside `csv`.
pub const KEYS: [&str; 5] = ["column", "date", "date_format", "decimal", "duplicates"];

/// The CSV files of one load. Each is read once, and so is each series in it.
pub struct Data<'a> {
    files: &'a Files,
    sources: Memo<String, Result<Arc<Source>, FileError>>,
    series: Memo<(String, Settings), Result<Value, Flaw>>,
}

struct Memo<K, V>(Mutex<FxHashMap<K, Arc<OnceLock<V>>>>);

/// A cell's text, trimmed, and its bytes in the file.
#[derive(Debug, Default)]
struct Cell {
    text: String,
    range: Range<usize>,
}

/// Why a file gives no series.
#[derive(Debug, Clone)]
struct Flaw {
    place: Place,
    message: String,
    help: Option<String>,
    related: Option<(Range<usize>, &'static str)>,
}

#[derive(Debug, Clone)]
enum Place {
    InFile(Range<usize>),
    /// A key in the examples file.
    Setting(&'static str),
}

impl Flaw {
    fn at(range: Range<usize>, message: impl Into<String>) -> Self {
        Self {
            place: Place::InFile(range),
            message: message.into(),
            help: None,
            related: None,
        }
    }

    fn in_setting(key: &'static str, message: impl Into<String>) -> Self {
        Self {
            place: Place::Setting(key),
            ..Self::at(0..0, message)
        }
    }

    fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    fn related(mut self, range: Range<usize>, label: &'static str) -> Self {
        self.related = Some((range, label));
        self
    }
}

/// The start of a cell, for a message.
fn brief(cell: &str) -> String {
    let line = cell.lines().next().unwrap_or_default();
    let start = &line[..line.floor_char_boundary(40)];
    if start.len() < cell.len() {
        format!("{start}…")
    } else {
        start.into()
    }
}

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
            series: Memo(Mutex::default()),
        }
    }

    fn source(&self, path: &str) -> Result<Arc<Source>, FileError> {
        let path = crate::source::normalise(path).ok_or(FileError::OutsideProject)?;
        self.sources.get(path.clone(), || self.files.read(&path))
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

impl Reader<'_> {
    /// The series of `{ csv = "…", … }`.
    pub fn series(&self, file: &Toml, keys: &DeTable, example: &mut Example) -> Checked<Value> {
        let (path, settings) = (self.string(file, "`csv`")?, self.settings(keys)?);
        let source = self.data.source(path).map_err(|error| {
            let message = format!("cannot read `{path}`: {error}");
            match error {
                FileError::Encoding { .. } => Diagnostic::unreadable(Code::BadData, path, &error),
                FileError::Missing | FileError::OutsideProject => self
                    .error(Code::BadData, file.span(), message)
                    .help("the path leads from the project's folder to a file within it"),
                _ => self.error(Code::BadData, file.span(), message),
            }
        })?;
        example.data.push(Arc::clone(&source));
        let key = (source.path.clone(), settings.clone());
        let series = self
            .data
            .series
            .get(key, || series::read(&source.text, &settings));
        Ok(series.map_err(
            |Flaw {
                 place,
                 message,
                 help,
                 related,
             }| {
                let mut diagnostic = match place {
                    Place::InFile(range) => {
                        Diagnostic::error(Code::BadData, source.span(range), message)
                    }
                    Place::Setting(key) => {
                        self.error(Code::BadData, keys.get(key).unwrap_or(file).span(), message)
                    }
                };
                if let Some((range, label)) = related {
                    diagnostic = diagnostic.related(source.span(range), label);
                }
                if Arc::ptr_eq(&diagnostic.span.source, &source) {
                    diagnostic = diagnostic.related(self.chunk.span(&file.span()), "read here");
                }
                diagnostic.maybe_help(help)
            },
        )?)
    }

    fn settings(&self, keys: &DeTable) -> Checked<Settings> {
        let mut settings = Settings::default();
        for (key, toml) in keys {
            let refused = |allowed: &str| {
                self.error(
                    Code::BadFile,
                    toml.span(),
                    format!("`{key}` must be {allowed}"),
                )
            };
            let column = || match toml.get_ref() {
                DeValue::String(name) => Ok(Some(Column::Named(name.trim().into()))),
                DeValue::Integer(it) if let Ok(number) = it.to_string().parse() => {
                    Ok(Some(Column::Numbered(number)))
                }
                _ => Err(Box::new(refused(
                    "a column's name in quotes, or its number",
                ))),
            };
            match (&**key.get_ref(), toml.get_ref().as_str()) {
                ("column", _) => settings.column = column()?,
                ("date", _) if toml.get_ref().as_bool() == Some(false) => settings.undated = true,
                ("date", _) => settings.date = column()?,
                ("date_format", _) => {
                    settings.date_format = Some(self.string(toml, "`date_format`")?.into())
                }
                ("decimal", Some(".")) => settings.decimal = Some(Mark::Point),
                ("decimal", Some(",")) => settings.decimal = Some(Mark::Comma),
                ("decimal", _) => return Err(refused("\".\" or \",\"").into()),
                ("duplicates", Some("first")) => settings.duplicates = Some(Keep::First),
                ("duplicates", Some("last")) => settings.duplicates = Some(Keep::Last),
                ("duplicates", _) => return Err(refused("\"first\" or \"last\"").into()),
                _ => {}
            }
        }
        Ok(settings)
    }
}

#[cfg(test)]
mod tests;
