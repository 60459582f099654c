//! The theme's words for each language of the site: its own, then `[strings]`, then `[strings.de]`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::figure::Locale;
use crate::order::Order;
use crate::render::strings;

pub type Table = BTreeMap<String, String>;

/// What a key under `[strings]` holds.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(
    untagged,
    expecting = "this must be text, or a language's table of texts"
)]
pub enum Entry {
    Text(String),
    Language(Table),
}

/// Each table is whole. That for all other languages comes first, under an empty tag.
#[derive(Debug)]
pub struct Words(Vec<(String, Table)>);

impl Default for Words {
    fn default() -> Self {
        Self::new(&BTreeMap::new())
    }
}

fn folded(tag: &str) -> String {
    tag.to_ascii_lowercase().replace('_', "-")
}

impl Words {
    pub fn new(entries: &BTreeMap<String, Entry>) -> Self {
        let defaults = strings::all().map(|(key, text)| (key.to_string(), text.to_string()));
        let (mut common, mut languages): (Table, Vec<_>) = (defaults.collect(), Vec::new());
        for (key, entry) in entries {
            match entry {
                Entry::Text(text) => _ = common.insert(key.clone(), text.clone()),
                Entry::Language(table) => languages.push((folded(key), table)),
            }
        }
        // So `de` is whole before `de-at` builds on it.
        languages.order();
        let mut words = Self(vec![(String::new(), common)]);
        for (tag, own) in languages {
            let mut table = words.of(&tag).clone();
            table.extend(own.clone());
            words.0.push((tag, table));
        }
        words
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.0.iter().map(|(_, table)| table)
    }

    /// Which of the tables a page in this language gets.
    pub fn position(&self, language: &str) -> usize {
        let covers = |(tag, _): &(String, Table)| {
            let rest = folded(language).strip_prefix(tag).map(str::to_string);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
        };
        self.0[1..].iter().rposition(covers).map_or(0, |at| at + 1)
    }

    pub fn of(&self, language: &str) -> &Table {
        &self.0[self.position(language)].1
    }

    /// `15 January 2024, 10:00`. A language whose months have not been given gets them in digits.
    pub fn date(&self, moment: jiff::civil::DateTime, language: &str) -> String {
        let word = |key: &str| self.of(language).get(key).map_or("", String::as_str);
        let is_default = |key| strings::all().any(|it| *it == (key, word(key)));
        let has_months = !is_default("months") || Locale::of(language).is_english();
        let month = word("months").split(',').nth(moment.month() as usize - 1);
        let day = match month.filter(|_| has_months) {
            None if is_default("written_date") => moment.date().to_string(),
            month => word("written_date")
                .replace("{day}", &moment.day().to_string())
                .replace("{year}", &moment.year().to_string())
                .replace(
                    "{month}",
                    month.map_or(&moment.month().to_string(), |it| it.trim()),
                ),
        };
        match (moment.hour(), moment.minute()) {
            (0, 0) => day,
            (hour, minute) => format!("{day}, {hour:02}:{minute:02}"),
        }
    }
}
