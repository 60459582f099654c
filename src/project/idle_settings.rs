//! Warnings for settings that are valid and do nothing: a word that no template shows, and a
//! stylesheet that the site lacks.

use std::collections::BTreeMap;

use toml::de::DeTable;

use super::theme::Theme;
use super::words::Entry;
use super::{Body, SETTINGS_FILE, Settings};
use crate::diagnostic::{Code, Diagnostic};
use crate::figure::Locale;
use crate::render::routes::Routes;
use crate::render::strings;
use crate::source::{Files, Span};

pub(super) fn unused_words(settings: &Settings, theme: &Theme, files: &Files) -> Vec<Diagnostic> {
    let known = || strings::all().map(|(key, _)| *key);
    let templates = &theme.templates;
    let is_used = |key: &str| {
        known().any(|own| own == key)
            || (templates.own()).any(|name| templates.sources[name].text.contains(key))
    };
    let warn =
        |path: &[&str], message| Diagnostic::warning(Code::BadFile, key_at(path, files), message);
    let unused = |path: &[&str]| {
        let key = path.last().filter(|key| !is_used(key))?;
        Some(warn(path, format!("no template has the word `{key}`")).suggest(key, known()))
    };
    let mut warnings = Vec::new();
    for (key, entry) in &settings.strings {
        match entry {
            Entry::Text(_) => warnings.extend(unused(&["strings", key])),
            Entry::Language(_) if !Locale::is_tag(key) => warnings.push(
                warn(&["strings", key], format!("`{key}` is not a language tag"))
                    .help("write one such as `[strings.de]` or `[strings.pt-BR]`"),
            ),
            Entry::Language(table) => warnings.extend(
                table
                    .keys()
                    .filter_map(|own| unused(&["strings", key, own])),
            ),
        }
    }
    warnings
}

/// The path in the site that `extra.stylesheet` names.
pub(super) fn stylesheet_path(settings: &Settings) -> Option<String> {
    let named = settings.extra.get("stylesheet")?.as_str()?;
    let routes = Routes::default();
    let path = routes
        .resolve(named, "content/index.md", "")?
        .1
        .path
        .unwrap_or_default();
    Some(path.trim_end_matches('/').into())
}

pub(super) fn stylesheet(
    settings: &Settings,
    copied: &BTreeMap<String, Body>,
    files: &Files,
) -> Option<Diagnostic> {
    let path = stylesheet_path(settings).filter(|path| !copied.contains_key(path))?;
    let (span, message) = (
        key_at(&["extra", "stylesheet"], files),
        format!("the site has no `{path}`"),
    );
    let warning = Diagnostic::warning(Code::BrokenLink, span, message);
    let sheets = copied
        .keys()
        .map(String::as_str)
        .filter(|it| it.ends_with(".css"));
    Some(
        warning
            .suggest(&path, sheets)
            .help("a file `static/custom.css` is named `custom.css` here"),
    )
}

/// The last key of a path through the settings' tables.
fn key_at(path: &[&str], files: &Files) -> Span {
    let find = || {
        let source = files.read(SETTINGS_FILE).ok()?;
        let top = DeTable::parse(&source.text).ok()?;
        let (mut table, mut range) = (Some(top.get_ref()), 0..0);
        for name in path {
            let (key, value) = table?.iter().find(|(key, _)| key.get_ref() == name)?;
            (table, range) = (value.get_ref().as_table(), key.span());
        }
        Some(source.span(range))
    };
    find().unwrap_or_else(|| Span::of_path(SETTINGS_FILE))
}
