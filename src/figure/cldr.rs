//! What CLDR says of each language's numbers. `scripts/cldr.js` makes the table.

use std::sync::LazyLock;

#[derive(Debug, PartialEq, Eq)]
pub struct Language {
    tags: &'static str,
    pub decimal: char,
    /// Each mark that may group digits, the usual one first. `_` stands for a space.
    pub groups: &'static str,
    habits: &'static str,
    /// Longer ones first.
    pub words: Vec<Word>,
}

/// A word for a scale, or for percent.
#[derive(Debug, PartialEq, Eq)]
pub struct Word {
    pub spelling: &'static str,
    /// Nothing for percent.
    pub power: Option<i32>,
    /// Whether it stands before the digits.
    pub leads: bool,
}

fn lines() -> impl Iterator<Item = &'static str> {
    let lines = include_str!("cldr.txt").lines();
    lines.filter(|line| !line.starts_with('#'))
}

/// The zero of each script, in order.
pub static ZEROS: LazyLock<Vec<char>> =
    LazyLock::new(|| lines().take(1).flat_map(str::chars).collect());

static LANGUAGES: LazyLock<Vec<Language>> =
    LazyLock::new(|| lines().skip(1).filter_map(Language::read).collect());

impl Language {
    fn read(line: &'static str) -> Option<Self> {
        let mut cells = line.split('\t');
        let (tags, mut marks, habits) = (cells.next()?, cells.next()?.chars(), cells.next());
        let word = |entry: &'static str| {
            let (spelling, meaning) = entry.split_once(['=', '<'])?;
            Some(Word {
                spelling,
                power: meaning.parse().ok(),
                leads: entry.contains('<'),
            })
        };
        let words = cells.next().unwrap_or_default().split('|');
        Some(Self {
            tags,
            decimal: marks.next()?,
            groups: marks.as_str(),
            habits: habits.unwrap_or_default(),
            words: words.filter_map(word).collect(),
        })
    }

    /// The nearest row for a tag in lower case: `de-latn-ch` is `de-ch`, and `de-de` is `de`.
    pub fn of(tag: &str) -> Option<&'static Self> {
        let named = |tag: &str| (LANGUAGES.iter()).find(|it| it.tags.split(' ').any(|t| t == tag));
        let parts: Vec<&str> = tag.split('-').take(3).collect();
        let choices: [&[usize]; 3] = [&[0, 1, 2], &[0, 1], &[0, 2]];
        let choices = choices.into_iter().filter_map(|chosen| {
            let chosen: Option<Vec<_>> = chosen.iter().map(|at| parts.get(*at).copied()).collect();
            named(&chosen?.join("-"))
        });
        choices.into_iter().next().or_else(|| named(parts[0]))
    }

    pub fn has(&self, habit: &str) -> bool {
        self.habits.contains(habit)
    }
}
