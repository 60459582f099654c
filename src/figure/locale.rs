//! How a language separates a figure's digits.

use super::cldr::{Language, Word};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Locale {
    /// The first part of the language's tag, which picks its words.
    language: [u8; 3],
    pub decimal: char,
    pub group: char,
    /// Whether groups above the thousands have two digits: `1,00,000`.
    pub indian: bool,
    /// Whether `3/4/2026` is in March. English with no region does not say.
    pub puts_month_first: Option<bool>,
    /// Nothing for plain English, and for a tag that CLDR lacks, which is written as English.
    row: Option<&'static Language>,
}

const NARROW_SPACE: char = '\u{202F}';

impl Locale {
    pub const ENGLISH: Self = Self {
        language: *b"en\0",
        decimal: '.',
        group: ',',
        indian: false,
        puts_month_first: None,
        row: None,
    };

    /// The locale of a language tag such as `de` or `en-IN`.
    pub fn of(tag: &str) -> Self {
        if tag == "en" {
            return Self::ENGLISH;
        }
        let tag = tag.to_ascii_lowercase().replace('_', "-");
        let (primary, row) = (
            tag.split('-').next().unwrap_or_default(),
            Language::of(&tag),
        );
        let mut language = [0; 3];
        for (slot, byte) in language.iter_mut().zip(primary.bytes()) {
            *slot = byte;
        }
        let group = row.and_then(|row| row.groups.chars().next()).unwrap_or(',');
        Self {
            language,
            decimal: row.map_or('.', |row| row.decimal),
            group: if group == '_' { NARROW_SPACE } else { group },
            // Kannada is written in lakhs too, though CLDR groups it in threes.
            indian: row.is_some_and(|row| row.has("pairs"))
                || tag.ends_with("-in")
                || primary == "kn",
            puts_month_first: match (primary, &tag[primary.len()..]) {
                ("en", "-us" | "-ph") | ("zh" | "ja" | "ko" | "hu", _) => Some(true),
                ("en", "" | "-ca" | "-za") => None,
                _ => Some(false),
            },
            row,
        }
    }

    pub(super) fn groups_with(&self, mark: char) -> bool {
        mark == self.group || self.row.is_some_and(|row| row.groups.contains(mark))
    }

    /// Whether a point starts decimals although a comma does too, as in Swiss prices.
    pub(super) fn has_point_too(&self) -> bool {
        self.row.is_some_and(|row| row.has("point-too"))
    }

    /// Whether it writes `%20`.
    pub fn puts_percent_first(&self) -> bool {
        self.row.is_some_and(|row| row.has("percent-first"))
    }

    pub(super) fn words(&self) -> &'static [Word] {
        self.row.map_or(&[], |row| &row.words)
    }

    /// Whether `tag` has the shape of a language tag; `German` does not.
    pub fn is_tag(tag: &str) -> bool {
        let mut parts = tag.split(['-', '_']);
        let primary = parts.next().unwrap_or_default();
        (2..=3).contains(&primary.len())
            && primary.bytes().all(|b| b.is_ascii_alphabetic())
            && parts.all(|part| !part.is_empty() && part.bytes().all(|b| b.is_ascii_alphanumeric()))
    }

    pub fn language(&self) -> &str {
        let length = self.language.iter().take_while(|byte| **byte != 0).count();
        std::str::from_utf8(&self.language[..length]).unwrap_or_default()
    }

    pub fn is_english(&self) -> bool {
        self.language == Self::ENGLISH.language
    }
}
