//! Values that come from a data file: their keys, and a file's flaw as a diagnostic.

use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::Example;
use super::reader::{Checked, Reader, Toml};
use crate::core::Value;
use crate::data::csv::{Column, Keep, Settings};
use crate::data::{Flaw, Mark, Place, Request};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::FileError;

/// The keys that may stand beside `csv`.
pub const CSV_KEYS: [&str; 5] = ["column", "date", "date_format", "decimal", "duplicates"];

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
        let series = self.data.read(&source, Request::Csv(settings));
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
