//! What the rules find on a page.

use super::equation::Equation;
use super::verdict::{Place, Reason, Status};
use crate::diagnostic::Diagnostic;
use crate::order::Order;

pub struct Fault {
    pub diagnostic: Diagnostic,
    /// Every figure that it was worked out from. If one is stale or exempted, it is not shown.
    pub involves: Vec<Place>,
    pub grade: Grade,
}

/// What decides a fault's level, beside its code.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Grade {
    #[default]
    Plain,
    /// The page does not state the claim that fails, so by default it is only a warning.
    Inferred,
    /// Right but for its last digits, which `cut_off` may allow.
    CutOff,
    /// Both of these.
    InferredCutOff,
}

impl Grade {
    pub fn is_cut_off(self) -> bool {
        matches!(self, Self::CutOff | Self::InferredCutOff)
    }

    /// The same, for a claim that the page does not state.
    pub fn inferred(self) -> Self {
        match self.is_cut_off() {
            true => Self::InferredCutOff,
            false => Self::Inferred,
        }
    }
}

/// What the rules found. Each claim that they read holds, fails, or is unjudged for a reason.
#[derive(Default)]
pub struct Findings {
    pub faults: Vec<Fault>,
    pub verified: Places<Status>,
    pub reasons: Places<Reason>,
    /// For each passage, the equations that were judged.
    pub equations: Vec<Vec<Equation>>,
    pub(super) calls_macros: bool,
}

impl Findings {
    /// Records that the figures in `place` were judged, whether right or wrong.
    pub fn judged(&mut self, place: Place, status: Status) {
        self.verified.add(place, status);
    }

    pub fn unjudged(&mut self, place: Place, reason: Reason) {
        self.reasons.add(place, reason);
    }

    /// Whether the equation at this place was judged, but stands beside a macro.
    pub fn is_withdrawn(&self, passage: usize, offset: usize) -> bool {
        self.calls_macros && self.verified.at(passage, offset).is_none()
    }

    /// Reports a fault, whose severity the settings decide.
    pub fn fault(&mut self, diagnostic: Diagnostic, involves: Vec<Place>, grade: Grade) {
        let hint = "`cut_off` under `[check]` sets the level of a result that is only cut off";
        self.faults.push(Fault {
            diagnostic: diagnostic.maybe_help(grade.is_cut_off().then(|| hint.into())),
            involves,
            grade,
        });
    }
}

/// Something that is known of each of some places. They can be searched once they are sorted.
pub struct Places<T>(Vec<(Place, T)>);

impl<T> Default for Places<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Places<T> {
    pub fn add(&mut self, place: Place, value: T) {
        self.0.push((place, value));
    }

    pub fn reserve(&mut self, count: usize) {
        self.0.reserve(count);
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn split_off(&mut self, at: usize) -> Vec<(Place, T)> {
        self.0.split_off(at)
    }

    /// Orders the places and cuts them apart.
    pub fn sort(&mut self) {
        (self.0).order_by_key(|((passage, range), _)| (*passage, range.start));
        (self.0).dedup_by(|((passage, later), _), ((same, earlier), _)| {
            if passage == same {
                later.start = later.start.max(earlier.end);
            }
            later.start >= later.end
        });
    }

    /// The last one that reaches into this place.
    pub fn touching(&self, (passage, range): &Place) -> Option<T> {
        let after =
            (self.0).partition_point(|((own, at), _)| (*own, at.start) < (*passage, range.end));
        let ((own, at), value) = self.0[..after].last()?;
        (own == passage && at.end > range.start).then_some(*value)
    }

    pub fn at(&self, passage: usize, offset: usize) -> Option<T> {
        self.touching(&(passage, offset..offset + 1))
    }
}
