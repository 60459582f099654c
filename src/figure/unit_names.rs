//! What other languages call the units. `scripts/cldr.js` makes the table.

use std::sync::{LazyLock, OnceLock};

use super::Locale;
use super::text::{is_letter, phrase_at, run};
use crate::core::Measure;
use crate::core::units::{Meanings, Names};
use crate::order::Order;

/// A name of so many letters may take an ending of up to two more, as `Tage` does in `in 3 Tagen`.
const INFLECTED: usize = 4;

pub struct UnitNames {
    per: Vec<&'static str>,
    cells: Vec<&'static str>,
    /// In lower case, longer ones first.
    names: Vec<(String, Meanings)>,
}

type Row = (&'static str, &'static str, OnceLock<UnitNames>);

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let rows = include_str!("unit_names.txt")
        .lines()
        .filter_map(|it| it.split_once('\t'));
    rows.map(|(tag, rest)| (tag, rest, OnceLock::new()))
        .collect()
});

impl Locale {
    /// Nothing for English, whose names count on every page.
    pub fn unit_names(&self) -> Option<&'static UnitNames> {
        let rows = (!self.is_english()).then(|| &*ROWS)?;
        let (_, _, names) = rows.iter().find(|it| it.0 == self.language())?;
        Some(names.get_or_init(|| {
            let scripts = rows
                .iter()
                .filter(|it| it.0.split('-').next() == Some(self.language()));
            UnitNames::read(
                scripts.map(|it| it.1),
                super::vocabulary::of(*self)
                    .flat_map(|it| it.per)
                    .copied()
                    .collect(),
            )
        }))
    }
}

impl UnitNames {
    fn read(rows: impl Iterator<Item = &'static str>, mut per: Vec<&'static str>) -> Self {
        let mut cells: Vec<_> = rows.flat_map(|it| it.split('\t')).collect();
        per.push(cells.remove(0));
        let mut names: Vec<(String, Meanings)> = Vec::new();
        for (unit, spellings) in cells.iter().filter_map(|it| it.split_once('|')) {
            for spelling in spellings.split('|').filter(|it| !it.is_empty()) {
                let name = spelling
                    .trim_end_matches('.')
                    .to_lowercase()
                    .replace('-', " ");
                let is_weak = name.chars().count() < INFLECTED;
                let at = names
                    .iter()
                    .position(|it| it.0 == name)
                    .unwrap_or(names.len());
                names.extend((at == names.len()).then(|| {
                    (
                        name,
                        Meanings {
                            is_weak,
                            ..Meanings::default()
                        },
                    )
                }));
                names[at].1.units.extend(Measure::parse(unit));
            }
        }
        names.order_by_key(|it| std::cmp::Reverse(it.0.len()));
        Self { per, cells, names }
    }

    pub fn spellings(&self) -> impl Iterator<Item = (&str, &Meanings)> {
        self.names
            .iter()
            .map(|(name, meanings)| (&**name, meanings))
    }

    /// Its words for `per`.
    pub fn pers(&self) -> impl Iterator<Item = &'static str> {
        self.per.iter().copied().filter(|it| !it.is_empty())
    }

    /// Its word for a unit that English shows by this name.
    pub fn translate(&self, name: &str, is_one: bool) -> Option<&'static str> {
        let mut forms = self
            .cells
            .iter()
            .find_map(|it| it.strip_prefix(name)?.strip_prefix('|'))?
            .split('|');
        let (many, one) = (forms.next()?, forms.next());
        Some(one.filter(|it| is_one && !it.is_empty()).unwrap_or(many))
    }
}

impl Names for &'static UnitNames {
    fn opening(&self, text: &str) -> Option<(usize, &'static Meanings)> {
        let word = &text[..run(text, is_letter)];
        let stems = word
            .char_indices()
            .skip(INFLECTED)
            .map(|(at, _)| &word[..at]);
        let stems: Vec<_> = stems.collect();
        let whole = self
            .names
            .iter()
            .find_map(|(name, it)| Some((phrase_at(text, name)?, it)));
        whole.or_else(|| {
            let is_stem = |name: &str| {
                stems
                    .iter()
                    .rev()
                    .take(2)
                    .any(|it| phrase_at(it, name) == Some(it.len()))
            };
            self.names
                .iter()
                .find(|it| is_stem(&it.0))
                .map(|it| (word.len(), &it.1))
        })
    }

    fn per(&self, text: &str) -> Option<usize> {
        let mut all = self.per.iter().filter(|it| !it.is_empty());
        all.find_map(|it| phrase_at(text, it).or_else(|| phrase_at(text, &it.replace('\'', "’"))))
    }
}
