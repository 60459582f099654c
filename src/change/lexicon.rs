//! The words of change sentences, by the part that they play.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Bound;
use super::Direction::{self, Down, Up};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Word {
    /// `rose`: never a noun.
    Verb(Direction),
    /// `rise`: a noun, or a bare verb.
    Noun(Direction),
    /// `rising`
    Participle(Direction),
    /// `up`, which also belongs to verbs such as `set up`.
    Particle(Direction),
    /// `gain`, which may also name a level.
    Outcome(Direction),
    /// `higher`
    Comparative(Direction),
    /// `change`: a move in either direction.
    Change,
    /// `improved`, `return`: a change that may be measured in some other way.
    Vague,
    /// `went`
    Go,
    From,
    To,
    Versus,
    Than,
    /// `bought` and `sold`: with `at`, they stand for `from` and `to`.
    Start,
    End,
    /// `is`, `representing`
    Link,
    /// `takes`
    Need,
    By,
    Of,
    Per,
    Or,
    And,
    Article,
    Preposition,
    /// `month`: part of a date, or a unit.
    Period,
    /// Says when, or says nothing.
    Filler,
    /// Starts a reason or a new clause.
    Break,
    Other,
}

#[rustfmt::skip]
const WORDS: &[(Word, &str)] = &[
    (Word::Verb(Up), "increased increases rose risen rises grew grown grows grow climbed climbs \
        jumped jumps surged surges soared soars gained raised raises expanded expands rallied \
        spiked leapt leaped boosted hiked appreciated swelled skyrocketed doubled tripled"),
    (Word::Verb(Down), "decreased decreases fell fallen falls declined declines dropped drops \
        shrank shrunk shrinks shrink sank sunk sinks slid slides slipped slips dipped dips plunged \
        plunges plummeted tumbled slumped reduced reduces reduce lowered lowers cuts slashed lost \
        lose loses contracted crashed depreciated halved"),
    (Word::Noun(Up), "increase rise growth climb jump surge raise hike rally uptick markup"),
    (Word::Noun(Down), "decrease fall decline drop reduction cut dip plunge slump drawdown \
        markdown"),
    (Word::Participle(Up), "increasing rising growing climbing jumping surging soaring gaining raising"),
    (Word::Participle(Down), "decreasing falling declining dropping shrinking sinking plunging \
        reducing lowering cutting losing"),
    (Word::Particle(Up), "up"),
    (Word::Particle(Down), "down"),
    (Word::Outcome(Up), "gain gains profit"),
    (Word::Outcome(Down), "loss discount"),
    (Word::Comparative(Up), "higher more above greater larger bigger"),
    (Word::Comparative(Down), "lower less below fewer smaller cheaper"),
    (Word::Change, "change changed changes"),
    (Word::Vague, "improved improves improvement worsened return difference saving savings \
        widened narrowed recovered rebounded advanced"),
    (Word::Go, "go goes going went gone move moves moved moving edged ticked inched shot came"),
    (Word::From, "from"),
    (Word::To, "to reaching totaling totalling"),
    (Word::Versus, "compared versus vs against"),
    (Word::Than, "than"),
    (Word::Start, "bought buy buys purchased opened opens started starts start began begins"),
    (Word::End, "sold sell sells closed closes ends finished finishes"),
    (Word::Link, "is are was were be been has have had represents represented representing \
        reflecting means meaning marks marking equals totaled totalled amounted stood stands \
        that"),
    (Word::Need, "takes took need needs requires brings brought"),
    (Word::By, "by"),
    (Word::Of, "of"),
    (Word::Per, "per"),
    (Word::Or, "or"),
    (Word::And, "and"),
    (Word::Article, "a an the its their our his her your"),
    (Word::Preposition, "in for at on during as over"),
    (Word::Period, "year years quarter quarters month months week weeks day days decade period periods"),
    (Word::Filler, "january february march april may june july august september october november \
        december jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday \
        friday saturday sunday spring summer autumn winter today yesterday now then fiscal calendar \
        fy q ended ending end beginning same prior previous preceding last past this current \
        comparable corresponding earlier ago before later first second third fourth half one two \
        three four five six nine ten twelve thirteen yoy respectively reported recorded just only \
        about around roughly approximately approx exactly nearly almost slightly sharply \
        significantly substantially steadily modestly further also again back record total net \
        full level high low peak it which you will would"),
    (Word::Break, "but while whereas although though because since when if unless after until so \
        due primarily mainly largely mostly principally partially partly driven attributable \
        resulting resulted result owing thanks offset despite including includes included excluding \
        with without ranged ranges ranging range varied varies vary varying anywhere between where \
        causes caused leads led"),
];

/// Before a figure; the longer first.
#[rustfmt::skip]
pub const BOUNDS: &[(&[&str], Bound)] = &[
    (&["more", "than"], Bound::Above), (&["at", "least"], Bound::Above),
    (&["less", "than"], Bound::Below), (&["fewer", "than"], Bound::Below),
    (&["over"], Bound::Above), (&["above"], Bound::Above), (&["under"], Bound::Below),
    (&["below"], Bound::Below), (&["nearly"], Bound::Nearly), (&["almost"], Bound::Nearly),
];

/// A full stop after one of these ends no sentence.
pub const ABBREVIATIONS: &[&str] = &[
    "vs", "approx", "inc", "corp", "co", "ltd", "no", "jan", "feb", "mar", "apr", "jun", "jul",
    "aug", "sep", "sept", "oct", "nov", "dec", "mr", "mrs", "dr", "st",
];

/// After `a year`, these make it a date and not a rate.
pub const AFTER_A_DATE: &[&str] = &["ago", "earlier", "before", "later", "prior"];

/// `up` and `down` belong to these verbs, and give no direction.
#[rustfmt::skip]
pub const PHRASAL_VERBS: &[&str] = &[
    "speed", "speeds", "sped", "slow", "slows", "slowed", "make", "makes", "made", "use", "uses",
    "used", "free", "frees", "freed", "give", "gives", "gave", "put", "puts", "set", "sets",
];

/// Before a statement, these say that it is denied, supposed wrongly, or about a part.
#[rustfmt::skip]
pub const DENIALS: &[&str] = &[
    "not", "never", "isn't", "doesn't", "didn't", "don't", "wasn't", "isn’t", "doesn’t", "didn’t",
    "don’t", "wasn’t", "wrong", "wrongly", "mistake",
    "mistakenly", "incorrect", "incorrectly", "false",  "think", "thinks", "assume", "say",
    "claim", "claims", "claimed", "tempting",
];

/// Anywhere in the sentence, these say that the change is not plainly that of the two levels.
#[rustfmt::skip]
pub const QUALIFIERS: &[&str] = &[
    "compound", "compounded", "cagr", "annualized", "annualised", "annually",  "organic", "constant",
    "organically", "sequential", "sequentially", "reinvested", "split", "leverage", "leveraged",
];

/// Directly before a change, these make it a rate over time or a change of something else.
pub const BEFORE_A_RATE: &[&str] = &[
    "annual",
    "average",
    "yearly",
    "monthly",
    "weekly",
    "daily",
    "quarterly",
    "currency",
    "adjusted",
    "underlying",
    "at",
];

/// After a change, these say on what terms it is measured.
pub const RESTRICTIONS: &[&str] = &[
    "after",
    "excluding",
    "including",
    "without",
    "if",
    "when",
    "since",
    "before",
    "adjusted",
    "once",
];

/// A sentence that opens with one of these goes on with the one before.
pub const SEQUELS: &[&str] = &[
    "That is a",
    "That's a",
    "That’s a",
    "That was a",
    "This is a",
];

/// After one of these, a level may be only a part of what changed.
pub const PARTS: &[&str] = &[
    "including",
    "includes",
    "included",
    "excluding",
    "despite",
    "offset",
    "dividends",
];

/// Things that go up as their number goes down, or whose sign is left to the words.
#[rustfmt::skip]
pub const INVERTED: &[&str] = &[
    "rank", "ranks", "ranking", "rankings", "place", "position", "chart", "charts", "priority",
    "nice", "niceness", "speed", "performance", "throughput", "efficiency", "precision", "accuracy",
    "resolution", "tolerance", "frequency", "magnitude", "version", "loss", "losses",
    "deficit", "used", "negative", "depth", "short", "currency", "exchange", "dollar", "euro",
    "yen", "yuan", "rupee", "peso", "lira", "rouble", "ruble",
];

/// The last of these before a level gives its sign.
#[rustfmt::skip]
pub const POLARITIES: &[&str] = &[
    "loss", "losses", "gain", "gains", "income", "profit", "expense", "expenses", "benefit",
    "deficit", "surplus", "used", "provided",
];

/// Units of what was varied, as in `fell 40% from 4 to 8 threads`; without plural endings.
#[rustfmt::skip]
pub const AXES: &[&str] = &[
    "thread", "core", "worker", "node", "processe", "cpu", "gpu", "epoch", "year", "replica",
    "shard", "client", "connection", "iteration", "layer",
];

/// A level so described need not be the one that the change is measured from.
pub const EXTREMES: &[&str] = &["peak", "high", "low", "record"];

/// A change over one of these is not measured from a year ago.
#[rustfmt::skip]
pub const SHORT_PERIODS: &[&str] = &[
    "today", "yesterday", "monday", "tuesday", "wednesday", "thursday", "friday", "week", "month",
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
];

/// With one of these, a rate is a share of something that changes too.
pub const SHARES: &[&str] = &["percentage", "percent", "share"];

/// Verbs by which one change makes another: `a 10% rise in price moves demand from …`.
#[rustfmt::skip]
pub const MOVERS: &[&str] = &[
    "push", "pushes", "pushed", "lift", "lifts", "lifted", "send", "sends", "sent", "drive", "drives",
    "drove", "pull", "pulls", "pulled", "shift", "shifts", "shifted", "take", "bring", "turn", "turns",
    "turned", "drag", "drags", "dragged", "bumps", "bumped", "boosts", "can", "could", "might",
];

/// What a gain or a loss is itself a change of, in `a 20% gain takes the price from …`.
pub const HOLDINGS: &[&str] = &[
    "price",
    "stock",
    "share",
    "index",
    "value",
    "balance",
    "fund",
    "portfolio",
    "investment",
];

/// The starts of verbs whose object is what changes. That of `drop` or `cut` may be removed.
pub const TRANSITIVE: &[&str] = &[
    "increas", "decreas", "reduc", "rais", "lower", "slash", "hik",
];

/// A statement that leads from one level to the other has one of these.
const STARTS: &[&str] = &["from", "From", "→", "->"];

/// Any other statement with no percentage has one of these.
const JOINERS: &[&str] = &[
    "ompared", "vs", "versus", "against", "sold", "closed", "crease",
];

/// Economists divide by the mean of the levels, or take logarithms.
const OTHER_METHODS: &[&str] = &[
    "idpoint",
    "lasticity",
    "ogarithm",
    "log return",
    "log point",
];

static BY_SPELLING: LazyLock<FxHashMap<u128, Word>> = LazyLock::new(|| {
    let entries = |&(word, list): &(Word, &'static str)| {
        list.split(' ')
            .filter_map(move |spelling| Some((key(spelling)?, word)))
    };
    WORDS.iter().flat_map(entries).collect()
});

/// A word's bytes in lower case, as one number. No word of the table is longer than that.
fn key(spelling: &str) -> Option<u128> {
    let append = |key, byte: u8| key << 8 | u128::from(byte.to_ascii_lowercase());
    (spelling.len() <= size_of::<u128>()).then(|| spelling.bytes().fold(0, append))
}

impl Word {
    pub fn of(spelling: &str) -> Self {
        let stem = spelling
            .strip_suffix(['s', 'S'])
            .and_then(|it| it.strip_suffix(['\'', '’']));
        let word = key(stem.unwrap_or(spelling)).and_then(|key| BY_SPELLING.get(&key));
        word.copied().unwrap_or(Self::Other)
    }

    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Verb(direction)
            | Self::Noun(direction)
            | Self::Participle(direction)
            | Self::Particle(direction)
            | Self::Outcome(direction)
            | Self::Comparative(direction) => Some(direction),
            _ => None,
        }
    }
}

/// A quick test that spares most passages the reading.
pub fn may_join_levels(text: &str) -> bool {
    may_start_from(text) || JOINERS.iter().any(|joiner| text.contains(joiner))
}

/// The same test for statements that go `from` one level `to` the other.
pub fn may_start_from(text: &str) -> bool {
    STARTS.iter().any(|start| text.contains(start))
}

pub fn names_another_method(text: &str) -> bool {
    OTHER_METHODS.iter().any(|method| text.contains(method))
}

#[test]
fn no_word_plays_two_parts() {
    let listed = WORDS.iter().flat_map(|(_, list)| list.split(' '));
    assert_eq!(listed.count(), BY_SPELLING.len());
}
