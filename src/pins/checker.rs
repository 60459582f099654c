//! What the checks of pins and scopes share, and what they give.

use std::ops::Range;
use std::sync::Arc;

use super::claim::Claim;
use super::scope::Scope;
use crate::diagnostic::Diagnostic;
use crate::document::Pin;
use crate::examples::{Example, Examples, Resolution};
use crate::figure::Figure;
use crate::prose::Prose;
use crate::rules::equation::Equation;
use crate::rules::{CheckSettings, Fault, Findings, Place, Places, Reason, Status};

pub struct Checker<'a> {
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
}

#[derive(Default)]
pub struct Outcome {
    /// Each pinned figure and word, in the order of the pins.
    pub claims: Vec<Claim>,
    /// The figures that no pin claims, in order.
    pub figures: Vec<Seen>,
    /// The examples that the pins read.
    pub reads: Vec<Arc<Example>>,
    /// Figures that do not fit their pin or their scope.
    pub misfits: Vec<Fault>,
    /// Pins that cannot be read, which no directive excuses.
    pub diagnostics: Vec<Diagnostic>,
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
}

/// A pin whose formula gave a value.
pub(super) struct Pinned<'a> {
    pub pin: &'a Pin,
    /// The passage that the pin itself stands in.
    pub passage: usize,
    pub resolution: &'a Resolution,
}

impl<'a> Checker<'a> {
    pub(super) fn scope_of(&self, passage: usize) -> Option<&'a Scope> {
        (self.prose.texts[passage].passage.scope).map(|scope| &self.scopes[scope])
    }

    pub(super) fn misfit(&mut self, diagnostic: Diagnostic, place: Place) {
        let involves = vec![place];
        self.outcome.misfits.push(Fault {
            diagnostic,
            involves,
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
