//! Values that come from a data file: their keys, and a file's flaw as a diagnostic.

use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::example::{Example, Origin};
use super::reader::{Checked, Reader, Toml};
use crate::data::csv::{Column, Header, Keep, Key, Settings};
use crate::data::tree::{Format, Query};
use crate::data::{Flaw, Frequency, Mark, Place, Request, Wanted};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::FileError;

#[rustfmt::skip]
const CSV_KEYS: [&str; 15] = [
    "column", "row", "where", "header", "date", "date_format", "frequency", "decimal", "duplicates",
    "skip", "keep", "missing", "with", "ragged", "text",
];
const TREE_KEYS: [&str; 4] = ["path", "each", "text", "decimal"];

/// Each key that names a file, and the keys that may stand beside it.
pub const SOURCES: [(&str, &[&str]); 5] = [
    ("csv", &CSV_KEYS),
    ("json", &TREE_KEYS),
    ("toml", &TREE_KEYS),
    ("yaml", &TREE_KEYS),
    ("file", &["pattern", "text", "decimal"]),
];

impl Reader<'_> {
    /// Reads `{ csv = "…", … }`, or another `kind` of [`SOURCES`].
    pub fn source(&self, kind: &str, keys: &DeTable, example: &mut Example) -> Checked<Origin> {
        let file = &keys[kind];
        let (path, request) = (
            self.string(file, &format!("`{kind}`"))?,
            self.request(kind, keys)?,
        );
        // A pattern could publish the secrets that such files hold.
        if kind != "csv" && self.data.is_hidden(path) {
            let message = format!("cannot read `{path}`: hidden files are not read");
            return Err(self.error(Code::BadData, file.span(), message).into());
        }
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
        let reading = self.data.read(&source, request);
        let reading = reading.map_err(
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
        )?;
        Ok(Origin { source, reading })
    }

    fn request(&self, kind: &str, keys: &DeTable) -> Checked<Request> {
        let settings = self.settings(keys)?;
        let wanted = if settings.text {
            Wanted::Text
        } else {
            Wanted::Number(settings.decimal)
        };
        let lacks = |what: &str| {
            self.error(
                Code::BadFile,
                keys[kind].span(),
                format!("`{kind}` needs {what} beside it"),
            )
        };
        let format = match kind {
            "csv" => return Ok(Request::Csv(settings)),
            "json" => Format::Json,
            "toml" => Format::Toml,
            "yaml" => Format::Yaml,
            _ => {
                let pattern = keys
                    .get("pattern")
                    .ok_or_else(|| lacks("a `pattern`, such as 'LIMIT = (\\d+)',"))?;
                return Ok(Request::Pattern(
                    self.string(pattern, "`pattern`")?.into(),
                    wanted,
                ));
            }
        };
        let (path, each) = match (keys.get("path"), keys.get("each")) {
            (Some(path), None) => (path, false),
            (None, Some(path)) => (path, true),
            _ => return Err(lacks("either `path`, for one value, or `each`, for a list,").into()),
        };
        let path = self.string(path, "a JSONPath")?.into();
        Ok(Request::Tree(format, Query { path, each, wanted }))
    }

    fn settings(&self, keys: &DeTable) -> Checked<Settings> {
        let mut settings = Settings::default();
        for (key, toml) in keys {
            let refused = |allowed: &str| {
                let message = format!("`{key}` must be {allowed}");
                Box::new(self.error(Code::BadFile, toml.span(), message))
            };
            let (value, word) = (toml.get_ref(), toml.get_ref().as_str());
            let columns = || {
                each(toml, column).ok_or_else(|| {
                    refused("a column's name in quotes, its number, or a list of them")
                })
            };
            let labels = || each(toml, label).ok_or_else(|| refused("a list of texts in quotes"));
            let truth = || value.as_bool().ok_or_else(|| refused("true or false"));
            match (&**key.get_ref(), word) {
                ("column", _) => {
                    settings.column = Some(
                        column(value)
                            .ok_or_else(|| refused("a column's name in quotes, or its number"))?,
                    )
                }
                ("header", _) => {
                    settings.header = Some(match (value.as_bool(), column(value)) {
                        (Some(false), _) => Header::Absent,
                        (_, Some(Column::Numbered(line @ 1..))) => Header::Line(line),
                        _ => return Err(refused("the number of a line, or false")),
                    });
                }
                ("date", _) if value.as_bool() == Some(false) => settings.date = Some(Vec::new()),
                ("date", _) => settings.date = Some(columns()?),
                ("date_format", _) => {
                    settings.date_format = Some(self.string(toml, "`date_format`")?.into())
                }
                ("frequency", _) => {
                    let names = Frequency::all().map(|it| format!("\"{}\"", it.name()));
                    let found = Frequency::all().find(|it| Some(it.name()) == word);
                    settings.frequency = Some(found.ok_or_else(|| {
                        refused(&format!("one of {}", Vec::from_iter(names).join(", ")))
                    })?);
                }
                ("decimal", Some(".")) => settings.decimal = Some(Mark::Point),
                ("decimal", Some(",")) => settings.decimal = Some(Mark::Comma),
                ("decimal", _) => return Err(refused("\".\" or \",\"")),
                ("duplicates", Some("first")) => settings.duplicates = Some(Keep::First),
                ("duplicates", Some("last")) => settings.duplicates = Some(Keep::Last),
                ("duplicates", _) => return Err(refused("\"first\" or \"last\"")),
                (name @ ("row" | "where"), _) => {
                    let found = conditions(value).ok_or_else(|| {
                        refused("columns and their cells, as in `{ place = \"North\" }`")
                    })?;
                    settings.conditions.extend(found);
                    settings.one_row |= name == "row";
                }
                ("skip", _) => settings.skip = labels()?,
                ("keep", _) => settings.keep = labels()?,
                ("missing", _) => settings.missing = labels()?,
                ("with", _) => settings.with = columns()?,
                ("ragged", _) => settings.ragged = truth()?,
                ("text", _) => settings.text = truth()?,
                _ => {}
            }
        }
        Ok(settings)
    }
}

/// A list of things, or one alone.
fn each<T>(toml: &Toml, read: fn(&DeValue) -> Option<T>) -> Option<Vec<T>> {
    let items = toml.get_ref().as_array();
    let items = items.map_or(std::slice::from_ref(toml), |list| list);
    items.iter().map(|item| read(item.get_ref())).collect()
}

fn column(value: &DeValue) -> Option<Column> {
    match value {
        DeValue::String(name) => Some(Column::Named(name.trim().into())),
        DeValue::Integer(number) => number.to_string().parse().ok().map(Column::Numbered),
        _ => None,
    }
}

/// A cell's text, which needs no quotes where it is a number or a date.
fn label(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.trim().into()),
        DeValue::Integer(number) => Some(number.to_string()),
        DeValue::Float(number) => Some(number.to_string()),
        DeValue::Datetime(day) => Some(day.to_string()),
        _ => None,
    }
}

fn conditions(value: &DeValue) -> Option<Vec<(Column, Key)>> {
    let pairs = value.as_table().filter(|it| !it.is_empty())?.iter();
    pairs
        .map(|(name, cell)| {
            let key = match cell.get_ref().as_array() {
                Some(_) => Key::OneOf(each(cell, label).filter(|it| !it.is_empty())?),
                None => Key::Like(label(cell.get_ref())?),
            };
            Some((Column::Named(name.get_ref().trim().into()), key))
        })
        .collect()
}

#[cfg(test)]
mod tests;
