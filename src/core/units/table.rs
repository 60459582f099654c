//! Reads `table.txt`, which explains its columns, and finds a unit by its spelling.

use std::sync::LazyLock;

use compact_str::{CompactString, format_compact};
use rustc_hash::{FxHashMap, FxHashSet};

use super::dimension::{Dimension, WHOLE};
use super::measure::Measure;
use super::row::{Factor, Row};
use crate::core::Number;
use crate::scan::key;

#[rustfmt::skip]
const PREFIXES: [(&str, &str, i32); 21] = [
    ("f", "femto", -15), ("p", "pico", -12), ("n", "nano", -9), ("µ", "micro", -6), ("m", "milli", -3),
    ("c", "centi", -2), ("d", "deci", -1), ("da", "deca", 1), ("h", "hecto", 2), ("k", "kilo", 3),
    ("M", "mega", 6), ("G", "giga", 9), ("T", "tera", 12), ("P", "peta", 15), ("E", "exa", 18),
    ("Ki", "kibi", 3), ("Mi", "mebi", 6), ("Gi", "gibi", 9), ("Ti", "tebi", 12), ("Pi", "pebi", 15),
    ("Ei", "exbi", 18),
];

/// The ISO codes of the currencies in use, in order. `scripts/cldr.js` makes the file.
pub static CURRENCIES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let last = include_str!("currencies.txt").lines().next_back();
    last.unwrap_or_default().split(' ').collect()
});

/// What one spelling may mean.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Meanings {
    /// The one that an input means comes first.
    pub units: Vec<Measure>,
    /// Whether prose may mean no unit by it, as with `bar` or `t`.
    pub is_weak: bool,
    /// Whether it is a symbol in its own letter case, and not a name.
    pub is_symbol: bool,
}

/// The units' names in a language other than English.
pub trait Names {
    /// The name that `text` opens with, by its length.
    fn opening(&self, text: &str) -> Option<(usize, &'static Meanings)>;
    /// The length of the words for `per` that `text` opens with.
    fn per(&self, text: &str) -> Option<usize>;
}

#[derive(Default)]
struct Table {
    symbols: FxHashMap<CompactString, Meanings>,
    /// In lower case.
    names: FxHashMap<CompactString, Meanings>,
    /// The symbols as [`loosely`] gives them.
    mistyped: FxHashMap<CompactString, Meanings>,
    /// In lower case: the words that a longer spelling starts with.
    openings: FxHashSet<CompactString>,
    /// The [`key`] of each of all these, by which most words are refused at once.
    keys: FxHashSet<u128>,
    units: Vec<Measure>,
    kinds: Vec<(Dimension, &'static str)>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    let mut kind = None;
    for line in include_str!("table.txt")
        .lines()
        .filter(|it| !it.is_empty() && !it.starts_with('#'))
    {
        if line.starts_with('[') {
            kind = Some(line.trim_matches(['[', ']']));
            continue;
        }
        let unit = table.add_row(line).expect("a test reads the table");
        table
            .kinds
            .extend(kind.take().map(|kind| (unit.dimension().clone(), kind)));
    }
    for code in CURRENCIES.iter() {
        if !table.symbols.contains_key(*code) {
            let row = Row {
                shown: (*code).into(),
                size: Number::ONE,
                dimension: Dimension::base(code),
                ..Row::default()
            };
            let unit = table.keep(row);
            Table::spell(&mut table.symbols, &format_compact!("{code}?"), &unit, true);
        }
    }
    for spelling in table.symbols.keys().chain(table.names.keys()) {
        let starts = spelling.match_indices(' ').map(|(at, _)| &spelling[..at]);
        table
            .openings
            .extend(starts.map(CompactString::from_str_to_lowercase));
    }
    let spellings = [&table.symbols, &table.names, &table.mistyped].map(FxHashMap::keys);
    let spellings = spellings.into_iter().flatten().chain(&table.openings);
    table.keys = spellings.filter_map(|it| key(it)).collect();
    table
});

/// Whether a word surely is no unit, and opens the name of none.
pub(super) fn is_stranger(word: &str) -> bool {
    word.is_ascii() && key(word).is_some_and(|it| !TABLE.keys.contains(&it))
}

/// What a word, or a few words with one space between them, may mean.
pub fn meanings(spelling: &str) -> Option<&'static Meanings> {
    let table = (!is_stranger(spelling)).then(|| &*TABLE)?;
    let is_lower = spelling.bytes().all(|it| it.is_ascii_lowercase());
    table.symbols.get(spelling).or_else(|| match is_lower {
        true => (table.names.get(spelling)).or_else(|| table.mistyped.get(spelling)),
        false => (table
            .names
            .get(&CompactString::from_str_to_lowercase(spelling)))
        .or_else(|| table.mistyped.get(&loosely(spelling))),
    })
}

/// A symbol with only that letter case left which tells a prefix: `Kwh` is `kWh`, but `MW` is no `mW`.
fn loosely(symbol: &str) -> CompactString {
    let kept = symbol.chars().next().filter(|it| matches!(it, 'M' | 'P'));
    let rest = symbol.chars().skip(usize::from(kept.is_some()));
    kept.into_iter()
        .chain(rest.flat_map(char::to_lowercase))
        .collect()
}

pub(super) fn opens_a_name(words: &str) -> bool {
    (TABLE.openings).contains(&CompactString::from_str_to_lowercase(words))
}

/// The unit of a symbol that the table is known to have.
pub(super) fn unit(symbol: &str) -> &'static Measure {
    &TABLE.symbols[symbol].units[0]
}

pub fn all() -> &'static [Measure] {
    &TABLE.units
}

/// The named units of the same kind as this one.
pub fn relatives(unit: &Measure) -> impl Iterator<Item = &'static Measure> {
    (all().iter()).filter(move |other| {
        other.dimension() == unit.dimension() && other.factors() != unit.factors()
    })
}

impl Measure {
    /// Each symbol and name of the table.
    pub fn spellings<'a>() -> impl Iterator<Item = (&'a str, &'a Meanings)> {
        let all = TABLE.symbols.iter().chain(&TABLE.names);
        all.map(|(spelling, meanings)| (&**spelling, meanings))
    }

    /// Whether it is a currency that has no row, and is known only by its ISO code.
    pub fn is_bare_code(&self) -> bool {
        let is_own = |it: &Self| it.dimension() == self.dimension();
        let spellings = Self::spellings().filter(|(_, it)| it.units.iter().any(is_own));
        self.dimension().is_money() && spellings.count() == 1
    }

    /// What it measures, as in `a length`, if that has a name.
    pub fn kind(&self) -> Option<&'static str> {
        let found = TABLE
            .kinds
            .iter()
            .find(|(dimension, _)| dimension == self.dimension());
        found
            .map(|(_, kind)| *kind)
            .or(self.dimension().is_money().then_some("money"))
    }
}

fn items(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(',').map(str::trim).filter(|it| !it.is_empty())
}

/// A name and its plural, each with any `?`.
fn forms(name: &str) -> [CompactString; 2] {
    match (name.split_once('/'), name.strip_suffix('?')) {
        (Some((one, many)), _) => [one.into(), many.into()],
        (None, Some(weak)) => [name.into(), format_compact!("{weak}s?")],
        (None, None) => [name.into(), format_compact!("{name}s")],
    }
}

impl Table {
    fn add_row(&mut self, line: &'static str) -> Option<Measure> {
        let mut cells = line.split('|').map(str::trim);
        let [symbols, names, size, prefixes, customary] =
            [(); 5].map(|()| cells.next().unwrap_or_default());
        let (size, zero) = size
            .split_once(" @")
            .map_or((size, None), |(size, zero)| (size, Some(zero)));
        let zero = zero.map(|it| self.product(&it.replace('/', " / ")).map(|it| it.0));
        let (parts, (size, dimension)) = match size.strip_prefix('[') {
            Some(base) => (
                Vec::new(),
                (Number::ONE, Dimension::base(base.strip_suffix(']')?)),
            ),
            None => {
                let (number, parts) = self.product(size.trim_start_matches('='))?;
                let whole = sized(&number, &parts);
                (
                    if size.starts_with('=') {
                        parts
                    } else {
                        Vec::new()
                    },
                    whole,
                )
            }
        };
        let customary = items(customary).map(|it| {
            self.product(it)
                .map(|(number, parts)| sized(&number, &parts))
        });
        let customary: Vec<_> = customary.collect::<Option<_>>()?;
        let (is_named, leads) = (symbols.starts_with('~'), symbols.starts_with('^'));
        let symbols = symbols.trim_start_matches(['~', '^']);
        let mut plain = None;
        for prefix in std::iter::once("").chain(prefixes.split_whitespace()) {
            let (_, word, power) = PREFIXES
                .into_iter()
                .find(|it| it.0 == prefix)
                .unwrap_or(("", "", 0));
            let binary = Number::from(1_i64 << (power.max(0) / 3 * 10));
            let scale = if prefix.ends_with('i') {
                binary.clone()
            } else {
                Number::decimal(1, power)
            };
            // With a prefix, a spelling is no ordinary word.
            let marks: &[char] = if prefix.is_empty() { &[] } else { &['?'] };
            let symbols = items(symbols)
                .filter(|it| prefix.is_empty() || it.len() <= 3 && !it.contains("sec"));
            let symbols: Vec<_> = symbols
                .map(|it| format_compact!("{prefix}{}", it.trim_end_matches(marks)))
                .collect();
            let names: Vec<_> = items(names)
                .flat_map(forms)
                .map(|it| format_compact!("{word}{}", it.trim_end_matches(marks)))
                .collect();
            let shown = |it: &CompactString| CompactString::from(it.trim_end_matches('?'));
            let is_named = is_named && prefix.is_empty();
            let mut row = Row {
                shown: shown(if is_named {
                    names.first()?
                } else {
                    symbols.first()?
                }),
                plural: names.get(1).filter(|_| is_named).map(shown),
                leads,
                size: &size * &scale,
                dimension: dimension.clone(),
                zero: zero.clone().flatten(),
                parts: parts.clone(),
                customary: customary
                    .iter()
                    .map(|(size, of)| (size * &scale, of.clone()))
                    .collect(),
            };
            if let Some(first) = row.parts.first_mut() {
                first.0 = self
                    .symbols
                    .get(&format_compact!("{prefix}{}", first.0.shown))?
                    .units[0]
                    .factors()[0]
                    .0;
            }
            if dimension.as_base() == Some("data") && power > 0 && !prefix.ends_with('i') {
                row.customary.push((&size * &binary, dimension.clone()));
            }
            let unit = self.keep(row);
            self.spell_all(&symbols, &names, &unit);
            plain.get_or_insert(unit);
        }
        plain
    }

    fn keep(&mut self, row: Row) -> Measure {
        let unit = Measure::of([(&*Box::leak(Box::new(row)), WHOLE)], Number::ONE);
        self.units.push(unit.clone());
        unit
    }

    fn spell_all(&mut self, symbols: &[CompactString], names: &[CompactString], unit: &Measure) {
        for symbol in symbols {
            Self::spell(&mut self.symbols, symbol, unit, true);
            if let Some(rest) = symbol
                .strip_prefix('µ')
                .filter(|it| it.len() > usize::from(it.ends_with('?')))
            {
                Self::spell(&mut self.symbols, &format_compact!("μ{rest}"), unit, true);
                Self::spell(&mut self.symbols, &format_compact!("u{rest}?"), unit, true);
            }
            // `KM` and `kwh` are plain enough, but `MS` and `ma` may be words.
            let is_plain = symbol.len() > 2 || symbol.starts_with('k') || symbol.ends_with('B');
            let has_no_milli = unit.dimension().power_of("data") != 0;
            if symbol.len() > 1 && !symbol.ends_with('?') && !unit.dimension().is_money() {
                let mark = if is_plain { "" } else { "?" };
                let lower = has_no_milli.then(|| symbol.to_lowercase());
                for spelling in lower.into_iter().chain([loosely(symbol)]) {
                    Self::spell(
                        &mut self.mistyped,
                        &format_compact!("{spelling}{mark}"),
                        unit,
                        false,
                    );
                }
            }
        }
        for name in names {
            Self::spell(&mut self.names, &name.to_lowercase(), unit, false);
        }
    }

    fn spell(
        map: &mut FxHashMap<CompactString, Meanings>,
        spelling: &str,
        unit: &Measure,
        is_symbol: bool,
    ) {
        let meanings = map
            .entry(spelling.trim_end_matches('?').into())
            .or_default();
        meanings.is_weak =
            spelling.ends_with('?') && (meanings.is_weak || meanings.units.is_empty());
        meanings.is_symbol = is_symbol;
        if !meanings.units.contains(unit) {
            meanings.units.push(unit.clone());
        }
    }

    /// The numbers of a size multiplied out, and its units.
    fn product(&self, text: &str) -> Option<(Number, Vec<Factor>)> {
        let (mut number, mut factors, mut divides) = (Number::ONE, Vec::new(), false);
        for word in text.split_whitespace() {
            let (symbol, power) = word.split_once('^').unwrap_or((word, "1"));
            match (word == "π")
                .then(|| crate::core::PI.clone())
                .or_else(|| Number::parse(word))
            {
                _ if word == "/" => divides = true,
                Some(divisor) if divides => number = number.checked_div(&divisor)?,
                Some(factor) => number = number * factor,
                None => {
                    let power = power.parse::<i32>().ok()? * if divides { -WHOLE } else { WHOLE };
                    factors.push((self.symbols.get(symbol)?.units[0].factors()[0].0, power));
                }
            }
        }
        Some((number, factors))
    }
}

fn sized(number: &Number, factors: &[Factor]) -> (Number, Dimension) {
    let unit = Measure::of(factors.iter().copied(), Number::ONE);
    (number * unit.size(), unit.dimension().clone())
}
