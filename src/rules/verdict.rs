//! What is said of one figure, and how many figures it is said of.

use std::ops::Range;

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

/// Why a figure was not judged: a name that `coverage` shows and docs/prose-checks.md explains.
pub type Reason = &'static str;
