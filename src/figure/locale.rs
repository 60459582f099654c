//! How a language separates a figure's digits.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Locale {
    /// The first part of the language's tag, which picks its words.
    language: [u8; 3],
    pub decimal: char,
    pub group: char,
    /// Whether groups above the thousands have two digits: `1,00,000`.
    pub indian: bool,
}

const NARROW_SPACE: char = '\u{202F}';

/// Decimal mark, group mark, and the tags that use them. Any other tag is written as English.
const SEPARATORS: &[(char, char, &str)] = &[
    ('.', '’', "de-ch de-li it-ch gsw rm"),
    (
        '.',
        ',',
        "es-mx es-us es-419 es-do es-gt es-hn es-ni es-pa es-pe es-pr es-sv",
    ),
    (
        ',',
        NARROW_SPACE,
        "pt-pt af be bg cs eo et fi fr hu hy ka kk lt lv nb nn no pl ru sk sq sv uk uz",
    ),
    (
        ',',
        '.',
        "az bs ca da de el es eu gl hr id is it lb mk nl pt ro sl sr tr vi",
    ),
];

const INDIAN: [&str; 10] = ["hi", "bn", "gu", "kn", "ml", "mr", "ne", "pa", "ta", "te"];

impl Locale {
    pub const ENGLISH: Self = Self {
        language: *b"en\0",
        decimal: '.',
        group: ',',
        indian: false,
    };

    /// The locale of a language tag such as `de` or `en-IN`.
    pub fn of(tag: &str) -> Self {
        let tag = tag.to_ascii_lowercase().replace('_', "-");
        let primary = tag.split('-').next().unwrap_or_default();
        let row_of = |name: &str| {
            SEPARATORS
                .iter()
                .find(|row| row.2.split(' ').any(|t| t == name))
        };
        let row = row_of(&tag).or_else(|| row_of(primary));
        let (decimal, group) = row.map_or(('.', ','), |row| (row.0, row.1));
        let mut language = [0; 3];
        for (slot, byte) in language.iter_mut().zip(primary.bytes()) {
            *slot = byte;
        }
        Self {
            language,
            decimal,
            group,
            indian: tag.ends_with("-in") || INDIAN.contains(&primary),
        }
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
