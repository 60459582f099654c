//! One worked example and its values. They hold no place in a file, only offsets within their
//! chunk of it, so that an edit elsewhere leaves them as they are.

use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::numbers::{Held, LONGEST_MATCHED_LIST, Numbers};
use crate::core::{Formula, Functions, Measure, Node, Number, Value, canonical, is_name, show_in};
use crate::data::Reading;
use crate::figure::Style;
use crate::order::Order;
use crate::source::Source;
use crate::suggest::Index;

/// Up to so many entries are searched one by one.
const FEW_ENTRIES: usize = 16;

#[derive(Debug, Default)]
pub struct Example {
    pub name: String,
    /// In file order.
    pub entries: Vec<Entry>,
    pub asserts: Vec<Assert>,
    /// The other examples that its formulas name, directly or in the author's functions.
    pub reads: Vec<String>,
    pub(super) header: Range<usize>,
    /// The data files as they were read.
    pub(super) data: Vec<Arc<Source>>,
    pub(super) positions: FxHashMap<String, usize>,
    /// Gathered only if a name is unknown: all names, and those that no formula could write.
    pub(super) index: OnceLock<(Index, Vec<String>)>,
    /// Gathered only if an unpinned figure asks.
    pub(super) numbers: OnceLock<Numbers>,
    pub(super) is_incomplete: OnceLock<bool>,
    pub(super) constants: OnceLock<Vec<Number>>,
}

/// A named value. What few entries have is boxed, since a site may hold 100,000 of them.
#[derive(Debug, Clone, Default)]
pub struct Entry {
    pub name: CompactString,
    pub unit: Measure,
    /// The unit that `unit` or else `format` asks for, and whether it was `unit`.
    pub(super) wanted: Option<Box<(Measure, bool)>>,
    /// To how many digits prose may round it with no hedge.
    pub significant: Option<u8>,
    /// From `format`.
    pub style: Option<Box<Style>>,
    /// How an input such as `"$80.00"` was typed; for a list, its first figure.
    pub written_style: Option<Box<Style>>,
    pub(super) for_readers: Option<Box<ForReaders>>,
    /// Nothing where it failed. The cause has been reported, once.
    pub value: Option<Value>,
    /// With its conversions written in.
    pub formula: Option<Formula>,
    /// Whether it is a change, whose sign the words around its figure must fit.
    pub signed: bool,
    pub origin: Option<Box<Origin>>,
    pub(super) exact: bool,
    pub(super) range: Range<usize>,
}

/// What a calculator or an exercise needs to know of a value.
#[derive(Debug, Clone, Default)]
pub struct ForReaders {
    pub label: Option<String>,
    pub min: Option<Number>,
    pub max: Option<Number>,
    pub step: Option<Number>,
    /// What a reader may pick it from.
    pub choices: Vec<Value>,
    pub mistakes: Vec<Mistake>,
}

/// The data file that a value was read from, and how.
#[derive(Debug, Clone)]
pub struct Origin {
    pub source: Arc<Source>,
    pub reading: Arc<Reading>,
}

/// A wrong answer to expect where a value is asked for.
#[derive(Debug, Clone)]
pub struct Mistake {
    pub formula: Formula,
    /// In the unit of the value. Nothing where it failed.
    pub value: Option<Value>,
    pub advice: Arc<str>,
    pub(super) range: Range<usize>,
}

#[derive(Debug)]
pub struct Assert {
    pub formula: Formula,
    pub(super) range: Range<usize>,
}

impl Example {
    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.position(name).map(|at| &self.entries[at])
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        let name = canonical(name);
        match self.positions.is_empty() {
            true => self.entries.iter().position(|entry| entry.name == name),
            false => self.positions.get(&*name).copied(),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    pub(super) fn index(&self) -> &(Index, Vec<String>) {
        let refused = self.names().filter(|it| !is_name(it)).map(String::from);
        (self.index).get_or_init(|| (self.names().collect(), refused.collect()))
    }

    /// Whether some value could not be computed.
    pub fn is_incomplete(&self) -> bool {
        *(self.is_incomplete).get_or_init(|| self.entries.iter().any(|it| it.value.is_none()))
    }

    pub fn numbers(&self) -> &Numbers {
        (self.numbers).get_or_init(|| {
            let mut all = Vec::with_capacity(self.entries.len());
            (self.entries.iter()).for_each(|entry| entry.numbers().for_each(|it| all.push(it)));
            all.into()
        })
    }

    /// Whether its formulas, or the author's functions that they call, hold this number or its
    /// reciprocal.
    pub fn has_constant(&self, number: &Number, functions: &Functions) -> bool {
        let constants = self.constants.get_or_init(|| {
            let mut waiting: Vec<_> =
                (self.entries.iter().filter_map(|it| it.formula.as_ref())).collect();
            let (mut found, mut called) = (Vec::new(), FxHashSet::default());
            while let Some(formula) = waiting.pop() {
                formula.root().walk(&mut |expr| match &expr.node {
                    Node::Literal(value) => found.extend(value.as_number().cloned()),
                    Node::Percent(inner) if let Node::Literal(value) = &inner.node => {
                        found.extend(value.as_number().map(|it| it.shift(-2)));
                    }
                    Node::Pi => found.push(crate::core::PI.clone()),
                    Node::Converted(_, conversion) => found.push(conversion.factor.clone()),
                    Node::Call(name, ..) if called.insert(name) => {
                        let own = functions.get(name).filter(|it| !it.built_in);
                        waiting.extend(own.and_then(|it| it.formula()));
                    }
                    _ => {}
                });
            }
            found.order();
            found
        });
        let has = |number: &Number| constants.binary_search(number).is_ok();
        has(number) || Number::ONE.checked_div(number).is_some_and(|it| has(&it))
    }

    pub(super) fn index_entries(&mut self) {
        if self.entries.len() > FEW_ENTRIES {
            self.positions = self.names().map(String::from).zip(0..).collect();
        }
    }
}

impl Entry {
    pub fn for_readers(&self) -> &ForReaders {
        static NOTHING: LazyLock<ForReaders> = LazyLock::new(ForReaders::default);
        self.for_readers.as_deref().unwrap_or_else(|| &NOTHING)
    }

    pub(super) fn for_readers_mut(&mut self) -> &mut ForReaders {
        self.for_readers.get_or_insert_default()
    }

    /// The numbers that an unpinned figure may stand for.
    pub fn numbers(&self) -> impl Iterator<Item = Held> {
        let is_list = self.value.as_ref().is_some_and(|it| it.as_list().is_some());
        let items = self.value.as_ref().map(Value::items);
        let items = items
            .filter(|it| it.len() <= LONGEST_MATCHED_LIST)
            .unwrap_or_default();
        items.iter().enumerate().filter_map(move |(at, value)| {
            Some(Held {
                name: self.name.clone(),
                item: is_list.then_some(at),
                number: value.as_number()?.clone(),
                percent: value.is_percent(),
                exact: self.exact,
                unit: self.unit.clone(),
                significant: self.significant,
            })
        })
    }

    /// Its value in brief, with its unit.
    pub fn shown(&self) -> Option<String> {
        Some(show_in(self.value.as_ref()?, &self.unit))
    }

    /// Whether it was typed or read from a data file, and not computed.
    pub fn is_input(&self) -> bool {
        self.formula.is_none()
    }

    /// Whether prose must equal it and may not round it: a typed input, or another name for one.
    pub fn is_exact(&self) -> bool {
        self.exact
    }
}
