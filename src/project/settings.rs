//! `addsup.toml`.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Deserialize;
use serde::de::{Deserializer, Error};

use super::words;
use crate::diagnostic::{Code, Diagnostic};
use crate::figure::Locale;
use crate::rules::CheckSettings;
use crate::source::{FileError, Files};

pub const SETTINGS_FILE: &str = "addsup.toml";

/// Beside all that is not ASCII.
const NOT_IN_A_PATH: &AsciiSet = &CONTROLS
    .add(b'[')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// An unknown key is an error: a misspelt `strict` would otherwise turn checks off in silence.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub title: Option<String>,
    pub description: Option<String>,
    pub base_url: BaseUrl,
    #[serde(deserialize_with = "language_tag")]
    pub language: String,
    pub search: bool,
    pub check: CheckSettings,
    pub strings: BTreeMap<String, words::Entry>,
    /// TeX for every page, by each command's name.
    #[serde(deserialize_with = "macros")]
    pub macros: BTreeMap<String, String>,
    pub extra: toml::Table,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            title: None,
            description: None,
            base_url: BaseUrl::default(),
            language: "en".into(),
            search: true,
            check: CheckSettings::default(),
            strings: BTreeMap::new(),
            macros: BTreeMap::new(),
            extra: toml::Table::new(),
        }
    }
}

impl Settings {
    pub fn load(files: &Files) -> Result<Self, Box<Diagnostic>> {
        let source = match files.read(SETTINGS_FILE) {
            Ok(source) => source,
            Err(FileError::Missing) => return Ok(Self::default()),
            Err(error) => {
                return Err(Diagnostic::unreadable(Code::BadFile, SETTINGS_FILE, &error).into());
            }
        };
        let mut settings: Self = toml::from_str(&source.text).map_err(|error| {
            let span = source.span(error.span().unwrap_or(0..0));
            let message = error
                .message()
                .replace("unknown field", "there is no setting")
                .replace(", expected", "; expected");
            let fault = Diagnostic::error(Code::BadFile, span.clone(), &message).name_odd_space();
            let names = message.split('`').skip(3).step_by(2);
            fault.suggest(span.text().trim_matches('"'), names)
        })?;
        settings.check.macros = settings.macros.keys().cloned().collect();
        Ok(settings)
    }

    pub fn locale(&self) -> Locale {
        Locale::of(&self.language)
    }
}

fn language_tag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let tag = String::deserialize(deserializer)?;
    match Locale::is_tag(&tag) {
        true => Ok(tag),
        false => Err(D::Error::custom(
            "`language` must be a tag such as \"de\" or \"en-IN\"",
        )),
    }
}

/// A name may have its backslash, as it does in KaTeX's settings.
fn macros<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<BTreeMap<String, String>, D::Error> {
    let named = |(key, body): (String, String)| {
        let name = key.strip_prefix('\\').unwrap_or(&key);
        match !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphabetic()) {
            true => Ok((name.to_string(), body)),
            false => Err(D::Error::custom(format!(
                "a macro's name is letters, and `{key}` is not"
            ))),
        }
    };
    BTreeMap::deserialize(deserializer)?
        .into_iter()
        .map(named)
        .collect()
}

/// Where the site is published.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct BaseUrl {
    /// `https://example.org`, or empty if only the path is known.
    pub origin: String,
    /// Percent-encoded. Starts and ends with `/`.
    pub path: String,
}

impl Default for BaseUrl {
    fn default() -> Self {
        Self {
            origin: String::new(),
            path: "/".into(),
        }
    }
}

impl TryFrom<String> for BaseUrl {
    type Error = &'static str;

    fn try_from(url: String) -> Result<Self, Self::Error> {
        let host = url
            .strip_prefix("https://")
            .or_else(|| url.strip_prefix("http://"));
        let path = host.map_or(&url[..], |rest| rest.find('/').map_or("", |at| &rest[at..]));
        let is_odd = |c: char| c.is_whitespace() || c.is_control() || "?#\"<>\\".contains(c);
        if !(path.is_empty() || path.starts_with('/')) || host == Some(path) || url.contains(is_odd)
        {
            return Err("a base URL looks like https://example.org/learn/ or /learn/");
        }
        let path_with_slashes = format!("/{}/", path.trim_matches('/')).replace("//", "/");
        Ok(Self {
            origin: url[..url.len() - path.len()].into(),
            path: utf8_percent_encode(&path_with_slashes, NOT_IN_A_PATH).to_string(),
        })
    }
}
