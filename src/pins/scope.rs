//! The values that a scope's figures may agree with.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::core::{Number, Rounding, Value};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::Document;
use crate::examples::{Example, Examples};
use crate::figure::Figure;

/// A longer list would match any figure, so its items need pins.
const LONGEST_MATCHED_LIST: usize = 24;

/// A document's scope with its names looked up.
#[derive(Debug, Default)]
pub struct Scope {
    pub examples: Vec<Arc<Example>>,
    pub live: bool,
    /// Whether it names an example that does not exist. That has been reported.
    pub has_unknown: bool,
    /// Ordered by size, and gathered only if an unpinned figure asks.
    candidates: OnceLock<Vec<Candidate>>,
}

/// One number of an example.
#[derive(Debug)]
pub struct Candidate {
    pub example: Arc<Example>,
    pub entry: usize,
    pub item: Option<usize>,
    pub value: Value,
    pub number: Number,
    size: Number,
}

impl Scope {
    pub fn resolve_all(
        document: &Document,
        of_blocks: &[crate::document::Scope],
        examples: &Examples,
        faults: &mut Vec<Diagnostic>,
    ) -> Vec<Self> {
        let resolve = |written: &crate::document::Scope| {
            let mut scope = Self {
                live: written.live,
                ..Self::default()
            };
            for (name, range) in &written.names {
                match examples.get(name) {
                    Some(example)
                        if scope
                            .examples
                            .iter()
                            .any(|known| Arc::ptr_eq(known, example)) => {}
                    Some(example) => scope.examples.push(Arc::clone(example)),
                    None => {
                        scope.has_unknown = true;
                        faults.extend(unknown_example(name, range, document, examples));
                    }
                }
            }
            scope
        };
        document
            .scopes
            .iter()
            .chain(of_blocks)
            .map(resolve)
            .collect()
    }

    pub(super) fn of(example: Arc<Example>) -> Self {
        Self {
            examples: vec![example],
            ..Self::default()
        }
    }

    /// Whether a figure that matches nothing might match a value that could not be computed.
    pub fn is_incomplete(&self) -> bool {
        self.has_unknown
            || self
                .examples
                .iter()
                .flat_map(|it| &it.entries)
                .any(|entry| entry.value.is_none())
    }

    fn candidates(&self) -> &[Candidate] {
        self.candidates.get_or_init(|| {
            let mut all = Vec::new();
            for example in &self.examples {
                for (entry, value) in example
                    .entries
                    .iter()
                    .enumerate()
                    .filter_map(|(at, it)| Some((at, it.value.as_ref()?)))
                {
                    let mut add = |item, value: &Value| {
                        all.extend(value.as_number().map(|number| Candidate {
                            example: Arc::clone(example),
                            entry,
                            item,
                            value: value.clone(),
                            number: number.clone(),
                            size: number.abs(),
                        }));
                    };
                    match value.as_list() {
                        Some(list) if list.items.len() > LONGEST_MATCHED_LIST => {}
                        Some(list) => list
                            .items
                            .iter()
                            .enumerate()
                            .for_each(|(at, item)| add(Some(at), item)),
                        None => add(None, value),
                    }
                }
            }
            all.sort_by(|a, b| a.size.cmp(&b.size));
            all
        })
    }

    /// The candidates whose size is within `reach` of this number's.
    fn around(&self, number: &Number, reach: &Number) -> &[Candidate] {
        let (all, size) = (self.candidates(), number.abs());
        let (low, high) = (&size - reach, &size + reach);
        &all[all.partition_point(|it| it.size < low)..all.partition_point(|it| it.size <= high)]
    }

    /// The values that a figure agrees with. One with no sign may give a negative value's size.
    pub fn fitting(&self, figure: &Figure, rounding: Rounding) -> impl Iterator<Item = &Candidate> {
        let places = if figure.hedged {
            figure.loosest_precision()
        } else {
            figure.precision
        };
        self.around(&figure.value, &Number::decimal(1, -places))
            .iter()
            .filter(move |it| {
                figure.agrees(
                    if figure.signed { &it.number } else { &it.size },
                    it.is_exact(),
                    rounding,
                )
            })
    }

    /// The values whose size is exactly this number's.
    pub(super) fn equal_to(&self, number: &Number) -> &[Candidate] {
        self.around(number, &Number::ZERO)
    }

    /// Whether a figure is 1 plus or minus one of the rates, as 1.2 is for 20%.
    pub(super) fn has_factor(&self, figure: &Figure, rounding: Rounding) -> bool {
        let near = self.around(
            &(&figure.value - &Number::ONE),
            &Number::decimal(1, -figure.precision),
        );
        near.iter()
            .filter(|it| it.value.is_percent() || it.size < Number::ONE)
            .any(|it| {
                let factors = [&Number::ONE + &it.size, &Number::ONE - &it.size];
                factors
                    .iter()
                    .any(|factor| figure.agrees(factor, it.is_exact(), rounding))
            })
    }

    /// The few values nearest to a figure, the nearest first. Rates are likelier for a rate.
    pub(super) fn nearest(&self, figure: &Figure) -> Vec<&Candidate> {
        let (all, size) = (self.candidates(), figure.value.abs());
        let at = all.partition_point(|it| it.size < size);
        let mut near: Vec<_> = all[at.saturating_sub(20)..all.len().min(at + 20)]
            .iter()
            .collect();
        near.sort_by_cached_key(|it| {
            (
                it.value.is_percent() != figure.is_rate(),
                (&it.size - &size).abs(),
            )
        });
        near
    }

    /// How a pin in this scope names a candidate.
    pub fn name_of(&self, candidate: &Candidate) -> String {
        let name = &candidate.example.entries[candidate.entry].name;
        let is_shared = self
            .examples
            .iter()
            .filter(|it| it.get(name).is_some())
            .count()
            > 1;
        let prefix = if is_shared {
            format!("{}.", candidate.example.name)
        } else {
            String::new()
        };
        match candidate.item {
            Some(item) => format!("{prefix}{name}[{item}]"),
            None => format!("{prefix}{name}"),
        }
    }

    /// The formula that pins a figure to a candidate that it fits.
    pub fn formula_for(&self, figure: &Figure, candidate: &Candidate) -> String {
        let sign = if candidate.number.is_negative() && !figure.signed {
            "-"
        } else {
            ""
        };
        format!("{sign}{}", self.name_of(candidate))
    }
}

impl Candidate {
    pub fn is_exact(&self) -> bool {
        self.example.entries[self.entry].is_exact()
    }
}

/// Nothing where the example may be in a file that could not be read.
fn unknown_example(
    name: &str,
    range: &Range<usize>,
    document: &Document,
    examples: &Examples,
) -> Option<Diagnostic> {
    let span = document.source.span(range.clone());
    let fault = Diagnostic::error(
        Code::UnknownName,
        span,
        format!("there is no example `{name}`"),
    );
    let missing = (!examples.exists()).then(|| format!("define `[{name}]` in examples.toml"));
    (!examples.is_unreadable()).then(|| fault.suggest(name, examples.names()).maybe_help(missing))
}
