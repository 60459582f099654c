//! An equation that was read whole and judged.

use std::ops::Range;

use super::slip::Slip;
use crate::core::Number;
use crate::figure::Figure;
use crate::rules::Grade;

/// Ranges are in the passage's text.
#[derive(Debug, Clone)]
pub struct Equation {
    pub range: Range<usize>,
    /// Two or more. A side in symbols, such as `r`, is not among them.
    pub sides: Vec<Side>,
    pub holds: bool,
    /// The first of its worst faults, unless the equation holds.
    pub fault: Option<Fault>,
}

#[derive(Debug, Clone)]
pub struct Side {
    pub range: Range<usize>,
    /// Whether it has an operation; the division of `8/40` is one.
    pub computes: bool,
    pub value: Number,
    /// Where the side is one number, a fraction included.
    pub figure: Option<Figure>,
}

#[derive(Debug, Clone)]
pub struct Fault {
    /// The index of the side that is taken to be right.
    pub working: usize,
    /// The index of the side that differs from it.
    pub stated: usize,
    /// What the stated side should be, with its percent sign or scale taken as it was meant.
    pub expected: Number,
    pub slip: Option<Slip>,
    pub grade: Grade,
}

impl Equation {
    pub fn grade(&self) -> Grade {
        self.fault.as_ref().map_or(Grade::Plain, |it| it.grade)
    }

    /// The lone number that it states, on the right or on the left; else its last side.
    pub fn result(&self) -> &Side {
        let (first, last) = (&self.sides[0], &self.sides[self.sides.len() - 1]);
        let lone = [last, first].into_iter().find(|side| !side.computes);
        let fraction = [last, first].into_iter().find(|side| side.figure.is_some());
        lone.or(fraction).unwrap_or(last)
    }

    /// The first side with an operation, other than the result.
    pub fn first_computing(&self) -> Option<&Side> {
        let result = self.result();
        (self.sides.iter()).find(|side| side.computes && side.range != result.range)
    }
}
