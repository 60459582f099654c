//! The evaluated examples of a project, and where each stands in its file.

use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::chunks::Chunk;
use super::functions::Defined;
use super::units::names_within;
use super::{Entry, Example, Origin};
use crate::core::{
    Expr, Formula, FormulaError, Functions, Measure, Name, Rounding, canonical, units,
};
use crate::diagnostic::{Diagnostic, Related};
use crate::source::Span;

/// The settings that bear on values.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Arithmetic {
    pub rounding: Rounding,
    /// Whether values have units.
    pub units: bool,
}

/// Every example of a project, evaluated. Read-only once loaded.
#[derive(Debug, Default)]
pub struct Examples {
    /// In file order.
    pub(super) placed: Vec<Placed>,
    pub(super) positions: FxHashMap<CompactString, usize>,
    pub(super) defined: Arc<Defined>,
    pub(super) arithmetic: Arithmetic,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) named_data: Vec<String>,
    pub(super) exists: bool,
    pub(super) unreadable: bool,
}

/// An example, and where it stands in this version of its file.
#[derive(Debug, Clone)]
pub(super) struct Placed {
    pub(super) example: Arc<Example>,
    pub(super) chunk: Chunk,
    /// Whether it gave every value and no diagnostic, and so may be kept by the next load.
    pub(super) is_sound: bool,
}

impl Placed {
    pub(super) fn file_order(&self) -> (&str, usize) {
        let extent = &self.chunk.extent;
        (
            &extent.source.path,
            extent.range.start + self.example.header.start,
        )
    }
}

impl Examples {
    /// In file order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether some TOML could not be read, so that a name may exist although it is not here.
    pub fn is_unreadable(&self) -> bool {
        self.unreadable
    }

    /// Whether the project has any examples file.
    pub fn exists(&self) -> bool {
        self.exists
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Example>> {
        Some(&self.placed[*self.positions.get(&*canonical(name))?].example)
    }

    /// In file order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Arc<Example>> + Clone {
        self.placed.iter().map(|placed| &placed.example)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.iter().map(|example| example.name.as_str())
    }

    /// The author's functions, with the built-in ones behind them.
    pub fn functions(&self) -> &Functions {
        &self.defined.functions
    }

    pub fn has_units(&self) -> bool {
        self.arithmetic.units
    }

    pub fn has_functions_of(&self, other: &Self) -> bool {
        self.defined.fingerprint == other.defined.fingerprint
    }

    /// A formula with its names and units checked and its conversions written in, and its unit.
    pub(super) fn checked<'e>(
        &self,
        formula: &Formula,
        in_scope: &dyn Fn(&str) -> bool,
        find: &dyn Fn(&Name) -> Result<&'e Entry, FormulaError>,
    ) -> Result<(Formula, Measure), FormulaError> {
        let formula = &formula.with_constants(in_scope);
        self.functions()
            .check(formula.root(), &mut |name| find(name).map(drop))?;
        if !self.arithmetic.units {
            super::units::refuse_ignored(formula.root(), self.functions(), find)?;
            return Ok((formula.clone(), Measure::default()));
        }
        let lookup = |name: &Name| {
            let entry = find(name)?;
            let length = entry
                .value
                .as_ref()
                .ok_or_else(FormulaError::upstream)?
                .as_list()
                .map(|it| it.items.len());
            // No reader can change the length of a typed list.
            Ok((entry.unit.clone(), length.filter(|_| entry.is_input())))
        };
        let (unit, root) = units::check(formula.root(), self.functions(), &lookup)?;
        Ok((
            root.map_or_else(|| formula.clone(), |it| formula.with_root(it)),
            unit,
        ))
    }

    /// How many inputs are typed with a unit that formulas ignore, since units are off.
    pub fn unchecked_units(&self) -> usize {
        let entries = self
            .iter()
            .flat_map(|it| &it.entries)
            .filter(|_| !self.arithmetic.units);
        let styles = entries.filter_map(|it| it.written_style.as_ref());
        styles.filter(|it| !it.measure().is_bare()).count()
    }

    /// The data files that were read.
    pub fn data_paths(&self) -> impl Iterator<Item = &str> {
        self.iter()
            .flat_map(|example| &example.data)
            .map(|source| source.path.as_str())
    }

    /// Visits the names in a formula, and those that the functions it calls read.
    pub fn each_name(&self, expr: &Expr, visit: &mut dyn FnMut(&Name)) {
        self.defined.each_name(expr, visit);
    }

    /// The data files that loading looked for, missing ones too.
    pub fn named_data(&self) -> &[String] {
        &self.named_data
    }

    /// The name in the example's header.
    pub fn span_of(&self, example: &Example) -> Span {
        self.span(example, &example.header)
    }

    /// The signature of one of the author's functions.
    pub fn function_span(&self, name: &str) -> Option<&Span> {
        self.defined.spans.get(name)
    }

    /// The value as written, quotes included.
    pub fn definition_span(&self, example: &Example, entry: &Entry) -> Span {
        self.span(example, &entry.range)
    }

    /// The lines of the data files that a value is read from, or that its formula reads.
    pub fn data_behind(&self, example: &Example, entry: &Entry) -> Vec<Related> {
        let names = entry
            .formula
            .iter()
            .flat_map(|it| names_within(it.root(), &(0..0)));
        let read = names.filter_map(|name| match &name.example {
            Some(other) => self.get(other)?.get(&name.name),
            None => example.get(&name.name),
        });
        let line = |entry: &Entry| {
            let Origin { source, reading } = entry.origin.as_deref()?;
            let label = format!("`{}` is read from here", entry.name);
            Some(Related {
                span: source.span(reading.place.clone()),
                label,
            })
        };
        std::iter::once(entry)
            .chain(read)
            .filter_map(line)
            .collect()
    }

    fn span(&self, example: &Example, range: &std::ops::Range<usize>) -> Span {
        match self.positions.get(example.name.as_str()) {
            Some(at) => self.placed[*at].chunk.span(range),
            None => Span::of_path("examples.toml"),
        }
    }
}
