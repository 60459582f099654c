//! Every English word that the checks know. A word plays one part, and may have several tags.

/// An enum with the words of each variant, in lower case. `rose/fell` is an upward word and its
/// opposite; a word's first pair gives the opposite that is suggested for it.
macro_rules! classes {
    ($(#[$doc:meta])* $name:ident { $($(#[$own:meta])* $variant:ident = $words:literal,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum $name { $($(#[$own])* $variant,)* }

        impl $name {
            pub(super) const ALL: &[(Self, &str)] = &[$((Self::$variant, $words),)*];
        }
    };
}

mod parts;
mod tags;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::figure::{ENGLISH, SMALL_NUMBERS, number_names};
use crate::scan::key;

pub use parts::Word;
pub use tags::Tag;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

/// What is known of one word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sense {
    pub word: Word,
    pub direction: Option<Direction>,
    tags: u64,
}

const _: () = assert!(Tag::ALL.len() <= u64::BITS as usize);

/// Each word's sense and its opposite.
static LEXICON: LazyLock<FxHashMap<u128, (Sense, &str)>> = LazyLock::new(|| {
    let mut lexicon = FxHashMap::default();
    let mut add = |entry: &'static str, word: Option<Word>, tags: u64| {
        let forms = match entry.split_once('/') {
            Some((up, down)) => vec![
                (up, Some(Direction::Up), down),
                (down, Some(Direction::Down), up),
            ],
            None => vec![(entry, None, "")],
        };
        for (spelling, direction, opposite) in forms {
            let key = key(spelling).expect("the words of the lexicon are short");
            let (sense, first) = lexicon.entry(key).or_insert((Sense::UNKNOWN, ""));
            if sense.direction.is_none() {
                (sense.direction, *first) = (direction, opposite);
            }
            if sense.word == Word::Other {
                sense.word = word.unwrap_or(Word::Other);
            }
            sense.tags |= tags;
        }
    };
    for (word, entries) in Word::ALL {
        (entries.split_whitespace()).for_each(|entry| add(entry, Some(*word), 0));
    }
    for (tag, entries) in Tag::ALL {
        (entries.split_whitespace()).for_each(|entry| add(entry, None, tag.bit()));
    }
    for (entries, tags) in [
        (ENGLISH.months, Tag::ShortPeriod.bit()),
        (ENGLISH.hedges, Tag::Hedge.bit() | Tag::Padding.bit()),
        (&SMALL_NUMBERS[..], 0),
    ] {
        (entries.iter()).for_each(|entry| add(entry, Some(Word::Filler), tags));
    }
    number_names().for_each(|entry| add(entry, None, Tag::Number.bit()));
    lexicon
});

impl Tag {
    fn bit(self) -> u64 {
        1 << self as u32
    }
}

impl Sense {
    pub const UNKNOWN: Self = Self {
        word: Word::Other,
        direction: None,
        tags: 0,
    };

    pub fn of(spelling: &str) -> Self {
        if let Some((sense, _)) = key(spelling).and_then(|key| LEXICON.get(&key)) {
            return *sense;
        }
        match spelling.rsplit_once(['\'', '’']) {
            Some((_, "t" | "T")) => Self::of("not"),
            Some((owner, "s" | "S")) if !owner.contains(['\'', '’']) => Self::of(owner),
            _ if spelling.contains('-') => Self::of_compound(spelling),
            _ => Self::UNKNOWN,
        }
    }

    /// `year-over-year` only says when; `write-down` is a noun of its own.
    fn of_compound(spelling: &str) -> Self {
        use Word::*;
        let pieces = || spelling.split('-').map(Self::of);
        let says_when = |piece: Self| matches!(piece.word, Period | Filler | Preposition | To);
        Self {
            word: if pieces().all(says_when) {
                Filler
            } else {
                Other
            },
            direction: None,
            tags: pieces().fold(0, |tags, piece| tags | piece.tags),
        }
    }

    pub fn has(self, tag: Tag) -> bool {
        self.tags & tag.bit() != 0
    }

    /// The opposite of a direction word, in lower case.
    pub fn opposite(spelling: &str) -> &'static str {
        let entry = key(spelling).and_then(|key| LEXICON.get(&key));
        entry.map_or("", |(_, opposite)| opposite)
    }
}

#[test]
fn no_word_plays_two_parts_or_points_both_ways() {
    for (word, entries) in Word::ALL {
        for entry in entries.split_whitespace() {
            for (spelling, direction) in entry.split('/').zip([Direction::Up, Direction::Down]) {
                let sense = Sense::of(spelling);
                assert_eq!(sense.word, *word, "{spelling}");
                assert!(
                    !entry.contains('/') || sense.direction == Some(direction),
                    "{spelling}"
                );
            }
        }
    }
}
