//! Which keys each kind of block has, and reading them as text.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::reader::{Description, Reader, Word};
use crate::document::Fence;

/// The most names or labels under one key.
const MOST_WORDS: usize = 200;
const FOR_ANY_BLOCK: [&str; 2] = ["example", "title"];
/// The keys whose entries may each have a label and a format.
const DESCRIBED: [&str; 7] = [
    "outputs", "values", "columns", "series", "lines", "labels", "edges",
];
const IN_FULL: &str = r#"write `{ value = "name", label = "Paid", format = "$0.00" }`"#;

/// One string, or a list of at least one.
pub struct Setting {
    pub words: Vec<Word>,
    /// One for each word.
    pub descriptions: Vec<Description>,
    pub is_list: bool,
    pub range: Range<usize>,
}

/// Holds every key that its kind needs.
pub struct Keys(Vec<(&'static str, Setting)>);

impl Keys {
    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.0
            .iter()
            .find(|(name, _)| *name == key)
            .map(|(_, setting)| setting)
    }

    pub fn word(&self, key: &str) -> Option<&Word> {
        self.get(key)?.words.first()
    }
}

impl Reader<'_> {
    pub(super) fn keys(&mut self, fence: &Fence) -> Option<Keys> {
        let syntax = fence.kind.syntax();
        let (kind, needed, optional) = (syntax.name, syntax.needed, syntax.optional);
        let known = || needed.iter().chain(optional).chain(&FOR_ANY_BLOCK).copied();
        let listing = known()
            .map(|key| format!("`{key}`"))
            .collect::<Vec<_>>()
            .join(", ");
        let listing = format!("a `{kind}` block is TOML with the keys {listing}");
        let table = match DeTable::parse(&fence.body) {
            Ok(table) => table.into_inner(),
            Err(error) => {
                let range = self.place(fence, error.span().unwrap_or(0..0));
                return self.refuse(
                    &range,
                    format!("this block cannot be read: {}", error.message()),
                    listing,
                );
            }
        };
        let mut keys = Keys(Vec::new());
        for (key, value) in &table {
            match known().find(|known| known == key.get_ref()) {
                Some(key) => keys
                    .0
                    .extend(self.setting(fence, key, value).map(|it| (key, it))),
                None => {
                    let message = format!("a `{kind}` block has no key `{}`", key.get_ref());
                    let fault = self.fault(&self.place(fence, key.span()), message);
                    self.faults
                        .push(fault.suggest(key.get_ref(), known()).help(&listing));
                }
            }
        }
        match needed.iter().find(|key| keys.get(key).is_none()) {
            _ if !self.faults.is_empty() => None,
            Some(key) => {
                let first_line = 0..fence.body.lines().next().map_or(0, str::len);
                let help = format!("name values of the example: `{key} = [\"name\"]`");
                self.refuse(
                    &self.place(fence, first_line),
                    format!("a `{kind}` block needs `{key}`"),
                    help,
                )
            }
            None => Some(keys),
        }
    }

    /// Bytes of the body as bytes of the page, kept off the closing fence.
    fn place(&self, fence: &Fence, range: Range<usize>) -> Range<usize> {
        let end = fence.body.trim_end().len();
        let within = |at: usize| {
            self.source
                .text
                .floor_char_boundary(fence.range.start + at.min(end))
        };
        within(range.start)..within(range.end)
    }

    fn setting(&mut self, fence: &Fence, key: &str, value: &Spanned<DeValue>) -> Option<Setting> {
        let range = self.place(fence, value.span());
        let takes_list = !matches!(key, "kind" | "title");
        let (items, is_list) = match value.get_ref() {
            DeValue::Array(items) if takes_list => (&items[..], true),
            _ => (std::slice::from_ref(value), false),
        };
        let help = match takes_list {
            true => format!("write `{key} = [\"first\", \"second\"]`"),
            false => format!("write `{key} = \"…\"`"),
        };
        if !(1..=MOST_WORDS).contains(&items.len()) {
            let message = format!(
                "`{key}` takes from 1 to {MOST_WORDS} entries, not {}",
                items.len()
            );
            return self.refuse(&range, message, help);
        }
        let (mut words, mut descriptions) = (Vec::new(), Vec::new());
        for item in items {
            let (mut word, mut description) = (None, Description::default());
            match item.get_ref() {
                DeValue::Table(parts) if DESCRIBED.contains(&key) => {
                    for (name, part) in parts {
                        let slot = match &**name.get_ref() {
                            "value" => &mut word,
                            "label" => &mut description.label,
                            "format" => &mut description.format,
                            other => {
                                let message = format!("an entry of `{key}` has no key `{other}`");
                                return self.refuse(
                                    &self.place(fence, name.span()),
                                    message,
                                    IN_FULL,
                                );
                            }
                        };
                        *slot = Some(self.word(fence, name.get_ref(), part, IN_FULL)?);
                    }
                }
                _ => word = Some(self.word(fence, key, item, &help)?),
            }
            let range = self.place(fence, item.span());
            words
                .push(word.or_else(|| self.refuse(&range, "this entry needs a `value`", IN_FULL))?);
            descriptions.push(description);
        }
        Some(Setting {
            words,
            descriptions,
            is_list,
            range,
        })
    }

    fn word(
        &mut self,
        fence: &Fence,
        key: &str,
        item: &Spanned<DeValue>,
        help: &str,
    ) -> Option<Word> {
        let range = self.place(fence, item.span());
        let text = match item.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) if matches!(key, "rows" | "edges") => number.to_string(),
            DeValue::Float(number) if key == "edges" => number.to_string(),
            _ => return self.refuse(&range, format!("`{key}` takes text in quotes"), help),
        };
        Some(Word { text, range })
    }
}
