//! What the checks say of a page's figures.

use std::ops::Range;

use crate::diagnostic::Diagnostic;

/// What stands behind a figure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Pinned,
    Matched,
    Equation,
    Change,
    Total,
    Literal,
    Skipped,
    Unchecked,
}

impl Status {
    #[rustfmt::skip]
    pub const ALL: [(Self, &'static str); 8] = [
        (Self::Pinned, "pinned"), (Self::Matched, "matched"), (Self::Equation, "equation"),
        (Self::Change, "change"), (Self::Total, "total"), (Self::Literal, "literal"),
        (Self::Skipped, "skipped"), (Self::Unchecked, "unchecked"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

/// How many figures have each status.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally([usize; Status::ALL.len()]);

impl Tally {
    pub fn add(&mut self, status: Status) {
        self.0[status as usize] += 1;
    }

    pub fn of(&self, status: Status) -> usize {
        self.0[status as usize]
    }

    pub fn total(&self) -> usize {
        self.0.iter().sum()
    }

    pub fn exempted(&self) -> usize {
        self.of(Status::Literal) + self.of(Status::Skipped)
    }

    pub fn checked(&self) -> usize {
        self.total() - self.exempted() - self.of(Status::Unchecked)
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, next| {
            Self(std::array::from_fn(|i| sum.0[i] + next.0[i]))
        })
    }
}

/// The index of a passage, and a stretch of its text.
pub type Place = (usize, Range<usize>);

pub(super) struct Fault {
    pub diagnostic: Diagnostic,
    pub involves: Vec<Place>,
}

/// What the rules that need no markup found.
#[derive(Default)]
pub struct Findings {
    pub(super) faults: Vec<Fault>,
    judged: Vec<(Place, Status)>,
}

impl Findings {
    /// Records that the figures in `place` were judged, whether right or wrong.
    pub fn judged(&mut self, place: Place, status: Status) {
        self.judged.push((place, status));
    }

    /// Reports a fault, whose severity the settings decide. `involves` holds every figure that
    /// it was worked out from: if one of them is stale or exempted, the fault is not shown.
    pub fn fault(&mut self, diagnostic: Diagnostic, involves: Vec<Place>) {
        self.faults.push(Fault {
            diagnostic,
            involves,
        });
    }

    pub(super) fn reserve(&mut self, places: usize) {
        self.judged.reserve(places);
    }

    /// Orders the judged places and cuts them apart, so that they can be searched.
    pub(super) fn sort(&mut self) {
        self.judged
            .sort_by_key(|((passage, range), _)| (*passage, range.start));
        self.judged
            .dedup_by(|((passage, later), _), ((same, earlier), _)| {
                if passage == same {
                    later.start = later.start.max(earlier.end);
                }
                later.start >= later.end
            });
    }

    pub(super) fn touches(&self, (passage, range): &Place) -> bool {
        let after = self
            .judged
            .partition_point(|((p, at), _)| (*p, at.start) < (*passage, range.end));
        self.judged[..after]
            .last()
            .is_some_and(|((own, at), _)| own == passage && at.end > range.start)
    }

    pub(super) fn status(&self, passage: usize, offset: usize) -> Option<Status> {
        let after = self
            .judged
            .partition_point(|((p, range), _)| (*p, range.start) <= (passage, offset));
        let ((own, range), status) = self.judged.get(after.checked_sub(1)?)?;
        (*own == passage && offset < range.end).then_some(*status)
    }
}
