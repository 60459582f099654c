//! What the checks of pins and scopes share, and what they give.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::claim::Claim;
use super::plan::Plan;
use super::scope::{Candidate, Scope};
use crate::core::{List, Measure, Number, Value};
use crate::diagnostic::Diagnostic;
use crate::document::Pin;
use crate::examples::{Entry, Example, Examples, Lock, Resolution};
use crate::figure::Figure;
use crate::figure::units::Header;
use crate::prose::Prose;
use crate::rules::equation::Equation;
use crate::rules::{CheckSettings, Fault, Findings, Grade, Place, Places, Reason, Status};

pub struct Checker<'a> {
    pub lock: &'a Lock,
    pub prose: &'a Prose<'a>,
    pub examples: &'a Examples,
    pub settings: &'a CheckSettings,
    /// Whether every figure needs a pin.
    pub strict: bool,
    pub scopes: &'a [Scope],
    /// What the rules that need no markup found.
    pub rules: &'a Findings,
    /// How many the page's formulas have taken.
    pub steps: u64,
    pub outcome: Outcome,
    pub notes: Notes,
}

/// A scope, and the size of a figure in it.
type Saying = (Option<usize>, Number);

/// What one stage of the checks leaves for a later one.
#[derive(Default)]
pub struct Notes {
    pub(super) stale: Vec<Stale>,
    /// The stale pins that said the same, each with whether its figure is a rate.
    pub(super) said: FxHashMap<Saying, Vec<(usize, bool)>>,
    /// The values that have a pin, by their example's address and their position.
    pub(super) pinned: FxHashSet<(*const Example, usize)>,
    /// The total of each pinned column that differs from its values' sum, in its passage.
    pub(super) totals: Vec<(usize, Figure, Number)>,
    /// The cells whose whole rows `fix` writes, or leaves.
    pub(super) redrawn: FxHashSet<usize>,
    /// For each cell, the header that may give it a unit.
    pub(super) headers: FxHashMap<usize, Arc<Header>>,
    /// Whether some figure of the page groups its digits.
    pub(super) has_grouped: OnceCell<bool>,
}

/// A claim that does not hold.
pub(super) struct Stale {
    pub claim: usize,
    /// Its passage, and where its digits start.
    pub place: (usize, usize),
    pub target: Target,
}

/// The value that a figure is to state.
#[derive(Clone)]
pub(super) struct Target {
    /// As a pin would name it.
    pub formula: String,
    pub value: Value,
    pub exact: bool,
    pub entry: Option<(Arc<Example>, usize)>,
    /// Whether the figure was right for the locked value, which shows that it is read rightly.
    pub is_proven: bool,
    /// Whether the figure names the value's unit, or the one that the value has been converted to.
    pub has_unit: bool,
    pub unit: Measure,
}

impl Target {
    /// A number that has no name.
    pub fn of(value: Value) -> Self {
        Self {
            formula: String::new(),
            value,
            exact: false,
            entry: None,
            is_proven: true,
            has_unit: false,
            unit: Measure::default(),
        }
    }

    pub fn entry(&self) -> Option<&Entry> {
        self.entry
            .as_ref()
            .map(|(example, at)| &example.entries[*at])
    }

    /// Its size, with the sign that a figure has.
    pub fn given_by(&self, figure: &Figure) -> Self {
        self.changed(|number| {
            if figure.value.is_negative() {
                -number.abs()
            } else {
                number.abs()
            }
        })
    }

    pub fn changed(&self, change: impl Fn(&Number) -> Number) -> Self {
        let mut target = Self {
            is_proven: true,
            ..self.clone()
        };
        if let Value::Number { number, .. } = &mut target.value {
            *number = change(number);
        }
        target
    }
}

#[derive(Default)]
pub struct Outcome {
    /// Each pinned figure and word, in the order of the pins.
    pub claims: Vec<Claim>,
    /// For a computed value with no unit, by its example's address and its position: the first
    /// claim that gives it a currency or a percent sign.
    pub dressed: FxHashMap<(usize, usize), usize>,
    /// The figures that no pin claims, in order.
    pub figures: Vec<Seen>,
    /// The examples that the pins read.
    pub reads: Vec<Arc<Example>>,
    /// Figures that do not fit their pin or their scope.
    pub misfits: Vec<Fault>,
    /// Pins that cannot be read, which no directive excuses.
    pub diagnostics: Vec<Diagnostic>,
    /// The numbers that are not figures, each with the reason.
    pub unread: Vec<(Place, Reason)>,
    pub plan: Plan,
    /// The stretches that pins account for.
    pub(super) accounted: Places<Status>,
}

#[derive(Debug)]
pub struct Seen {
    pub passage: usize,
    pub figure: Figure,
    pub status: Status,
    /// Why a rule that read it did not judge it.
    pub reason: Option<Reason>,
    /// Whether it was right for a locked value that has changed.
    pub is_stale: bool,
}

/// The text that one value of a pin is held against.
pub(super) struct Site {
    pub passage: usize,
    pub range: Range<usize>,
    pub item: Option<usize>,
}

/// A pin whose formula gave a value.
pub(super) struct Pinned<'a> {
    pub pin: &'a Pin,
    /// The passage that the pin itself stands in.
    pub passage: usize,
    pub resolution: &'a Resolution,
}

/// A list that a table's header pins.
pub(super) struct Column<'a> {
    pub pinned: Pinned<'a>,
    pub list: &'a List,
    /// Which of the table's columns it is.
    pub at: usize,
}

impl<'a> Checker<'a> {
    pub(super) fn scope_of(&self, passage: usize) -> Option<&'a Scope> {
        (self.prose.texts[passage].passage.scope).map(|scope| &self.scopes[scope])
    }

    pub(super) fn is_pinned(&self, candidate: &Candidate) -> bool {
        let example = candidate.example;
        (example.position(&candidate.name))
            .is_some_and(|at| self.notes.pinned.contains(&(Arc::as_ptr(example), at)))
    }

    pub(super) fn misfit(&mut self, diagnostic: Diagnostic, place: Place) {
        let involves = vec![place];
        self.outcome.misfits.push(Fault {
            diagnostic,
            involves,
            grade: Grade::Plain,
        });
    }

    pub(super) fn equation_at(&self, passage: usize, offset: usize) -> Option<&'a Equation> {
        let all = &self.rules.equations[passage];
        all.get(all.partition_point(|it| it.range.end <= offset))
            .filter(|it| it.range.start <= offset)
    }

    /// The equations that lie wholly in a stretch of a passage.
    pub(super) fn equations_within(&self, passage: usize, range: &Range<usize>) -> &'a [Equation] {
        let all = &self.rules.equations[passage];
        let rest = &all[all.partition_point(|it| it.range.start < range.start)..];
        &rest[..rest.partition_point(|it| it.range.end <= range.end)]
    }
}
