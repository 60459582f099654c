//! The values that a scope's figures may agree with.

use std::ops::{Deref, Range};
use std::sync::Arc;

use crate::core::{Number, Rounding};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::Document;
use crate::examples::{Entry, Example, Examples, Held, Numbers};
use crate::figure::Figure;
use crate::order::Order;

/// A document's scope with its names looked up.
#[derive(Debug, Default)]
pub struct Scope {
    pub examples: Vec<Arc<Example>>,
    pub live: bool,
    pub varies: bool,
    /// Whether it names an example that does not exist. That has been reported.
    pub has_unknown: bool,
}

/// One number of an example.
#[derive(Debug, Clone, Copy)]
pub struct Candidate<'a> {
    pub example: &'a Arc<Example>,
    pub held: &'a Held,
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
                varies: written.vary.is_some(),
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

    /// Whether the reader may see it with other inputs, so that every figure needs a pin.
    pub fn moves(&self) -> bool {
        self.live || self.varies
    }

    /// Whether a figure that matches nothing might match a value that could not be computed.
    pub fn is_incomplete(&self) -> bool {
        self.has_unknown || self.examples.iter().any(|it| it.is_incomplete())
    }

    fn each<'s, I: Iterator<Item = &'s Held>>(
        &'s self,
        find: impl Fn(&'s Numbers) -> I,
    ) -> impl Iterator<Item = Candidate<'s>> {
        (self.examples.iter()).flat_map(move |example| {
            find(example.numbers()).map(move |held| Candidate { example, held })
        })
    }

    /// The values that a figure agrees with. One with no sign may give a negative value's size.
    pub fn fitting<'s>(
        &'s self,
        figure: &'s Figure,
        rounding: Rounding,
    ) -> impl Iterator<Item = Candidate<'s>> {
        self.each(move |numbers| numbers.fitting(figure, rounding))
    }

    /// The values whose size is exactly this number's.
    pub(super) fn equal_to<'s>(
        &'s self,
        number: &'s Number,
    ) -> impl Iterator<Item = Candidate<'s>> {
        self.each(|numbers| numbers.around(number, &Number::ZERO).iter())
    }

    /// Whether a figure is 1 plus or minus one of the rates, as 1.2 is for 20%.
    pub(super) fn has_factor(&self, figure: &Figure, rounding: Rounding) -> bool {
        (self.examples.iter()).any(|it| it.numbers().factors(figure, rounding).next().is_some())
    }

    /// The few values nearest to a figure, the nearest first. Rates are likelier for a rate.
    pub(super) fn nearest(&self, figure: &Figure, rounding: Rounding) -> Vec<Candidate<'_>> {
        let mut near: Vec<_> = self
            .each(|it| it.nearest(&figure.value, 20).iter())
            .collect();
        near.order_by_cached_key(|it| {
            let given = it.as_given_by(figure, rounding).map(|it| it.0);
            let gap = given.as_ref().unwrap_or(&it.number).abs() - figure.value.abs();
            (given.is_none() || it.percent != figure.is_rate(), gap.abs())
        });
        near
    }

    /// How a pin in this scope names a candidate.
    pub fn name_of(&self, candidate: &Candidate) -> String {
        let owners = self
            .examples
            .iter()
            .filter(|it| it.get(&candidate.name).is_some());
        match owners.count() > 1 {
            true => format!("{}.{}", candidate.example.name, candidate.title()),
            false => candidate.title(),
        }
    }

    /// The formula that pins a figure to a candidate that it fits.
    pub fn formula_for(&self, figure: &Figure, candidate: &Candidate) -> String {
        let is_size = candidate.number.is_negative() && !figure.signed;
        format!(
            "{}{}",
            if is_size { "-" } else { "" },
            self.name_of(candidate)
        )
    }
}

impl<'a> Candidate<'a> {
    pub fn entry(&self) -> Option<&'a Entry> {
        self.example.get(&self.name)
    }
}

impl Deref for Candidate<'_> {
    type Target = Held;

    fn deref(&self) -> &Held {
        self.held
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
