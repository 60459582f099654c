//! Whether two sides are equal at the written precision, under any reading in common use.

use super::expr::{Expr, Label, Node, Op, Reading, combine, is_fraction};
use super::units::{Custom, unit_of};
use crate::core::{Measure, Number, Rounding};
use crate::figure::{Figure, Interval};

/// Roots carry 40 digits, so sides that are equal may differ from about the 30th.
const ROOT_ERROR: i32 = -30;

/// How many parts of a side the next one may have rounded.
const MOST_STEPS: usize = 24;

pub enum InUnits {
    Holds,
    /// With the value in the result's unit, and whether every operand has a unit.
    Fails {
        expected: Number,
        is_complete: bool,
    },
}

/// Two neighbouring sides.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub left: &'a Expr,
    pub right: &'a Expr,
    pub approximate: bool,
    pub rounding: Rounding,
}

impl<'a> Claim<'a> {
    /// Whether the left side is the result, as in `96 = 80 + 16`.
    pub fn is_reversed(&self) -> bool {
        is_plain_number(self.left) && !is_plain_number(self.right)
    }

    /// The side that computes, and the side that states its result.
    pub fn roles(&self) -> (&'a Expr, &'a Expr) {
        match self.is_reversed() {
            true => (self.right, self.left),
            false => (self.left, self.right),
        }
    }

    pub fn holds(&self) -> bool {
        match self.in_units() {
            Some(InUnits::Holds) => true,
            Some(InUnits::Fails {
                is_complete: true, ..
            }) => false,
            _ => self.holds_bare(),
        }
    }

    /// Nothing unless both sides are of one kind, in units that are all known.
    pub fn in_units(&self) -> Option<InUnits> {
        let (working, stated) = self.roles();
        let figures = || working.figures().chain(stated.figures());
        (figures().any(|it| it.unit.is_some())
            && working.figures().any(|it| unit_of(it).is_some()))
        .then_some(())?;
        let customs = Custom::all(figures());
        (!customs[0].mixes_scales()).then_some(())?;
        let Some(figure) = stated.figure() else {
            let meets = |custom: &Custom| {
                let [ours, theirs] = [working, stated].map(|it| custom.value(it, Reading::Rounded));
                ours.zip(theirs)
                    .is_some_and(|(a, b)| a.1 == b.1 && a.0.meet(&b.0).is_some())
            };
            return customs.iter().any(meets).then_some(InUnits::Holds);
        };
        let value = |custom: &Custom, reading| {
            let ((value, kind), (size, own)) =
                (custom.value(working, reading)?, custom.size_of(figure)?);
            combine(&value, &Interval::point(size), Op::Divide).filter(|_| kind == own)
        };
        let is_near = |value: &Interval| {
            customs[0].is_rough()
                && working.value(Reading::Rounded).as_ref() != Some(&value.low)
                && (&value.low - &figure.value).abs() * Measure::FACTOR_ERROR.into()
                    < value.low.abs()
        };
        let mut values = customs.iter().filter_map(|it| value(it, Reading::Rounded));
        if values.any(|it| self.figure_accepts(figure, &it) || is_near(&it)) {
            return Some(InUnits::Holds);
        }
        let (custom, expected) = customs
            .iter()
            .enumerate()
            .find_map(|(at, it)| Some((at, value(it, Reading::Exact)?.low)))?;
        // A bare number may be a factor that converts, as in `2 feet × 12 = 24 inches`, and the last
        // words of `= $1,200 a month` may be the sentence's.
        let is_complete = custom == 0
            && working.parts().all(|it| {
                it.label == Label::Unit && !matches!(it.node, Node::Binary(Op::Power, ..))
            })
            && working.figures().all(|it| unit_of(it).is_some())
            && !figure.unit.as_ref().is_some_and(|it| it.is_worded);
        Some(InUnits::Fails {
            expected,
            is_complete,
        })
    }

    /// With its units taken for labels.
    pub fn holds_bare(&self) -> bool {
        let (working, _) = self.roles();
        let holds_as = |reading| {
            working
                .interval(reading)
                .is_some_and(|it| self.accepts(&it))
        };
        // The likeliest readings first.
        holds_as(Reading::Exact)
            || self.holds_with_labels()
            || holds_as(Reading::Rounded)
            || holds_as(Reading::Markup)
            || (working.parts().any(|it| it.aside.is_some()) && holds_as(Reading::Factors))
            || (working.operators().all(|op| op == Op::Add) && holds_as(Reading::Accounts))
    }

    /// Whether the stated side could be written for some value in this interval.
    pub fn accepts(&self, value: &Interval) -> bool {
        let (working, stated) = self.roles();
        if let Some(figure) = stated.figure() {
            return self.figure_accepts(figure, value);
        }
        let steps = || -> Vec<_> {
            let parts = working.parts().take(MOST_STEPS);
            parts
                .filter_map(|part| part.value(Reading::Exact))
                .collect()
        };
        self.meets(value, Reading::Rounded) || self.meets(value, Reading::Step(&steps()))
    }

    /// Whether the stated side, itself a working, reaches this interval.
    pub fn meets(&self, value: &Interval, reading: Reading) -> bool {
        self.roles().1.interval(reading).is_some_and(|stated| {
            let ours = value.nearest(&stated.low);
            let gap = (&ours - &stated.nearest(&ours)).abs();
            gap <= ours
                .abs()
                .shift(if self.approximate { -1 } else { ROOT_ERROR })
        })
    }

    pub fn accepts_number(&self, value: Number) -> bool {
        self.accepts(&Interval::point(value))
    }

    fn figure_accepts(&self, figure: &Figure, value: &Interval) -> bool {
        let nearest = value.nearest(&figure.value);
        let agrees = |figure: &Figure| figure.agrees(&nearest, false, self.rounding);
        let loosened = || Figure {
            hedged: figure.hedged || self.approximate,
            cut_off: false,
            ..figure.clone()
        };
        agrees(figure)
            || ((self.approximate || figure.cut_off) && agrees(&loosened()))
            || (&nearest - &figure.value).magnitude() < ROOT_ERROR - figure.precision.max(0)
    }

    /// Where a percent sign or a scale word only names the unit: `100 − 15 = 85%`.
    fn holds_with_labels(&self) -> bool {
        let (working, stated) = self.roles();
        let Some(result) = stated.figure() else {
            // `4/80 × 100 = 2% + 3%`
            let scaled = |from: &Expr, to: &Expr| {
                multiplies_by_hundred(from)
                    && to.figures().any(Figure::is_rate)
                    && from.value(Reading::Exact).map(|value| value.shift(-2))
                        == to.value(Reading::Exact)
            };
            return scaled(working, stated) || scaled(stated, working);
        };
        let gives = |reading, exponent| {
            working.interval(reading).is_some_and(|value| {
                let (low, high) = (value.low.shift(exponent), value.high.shift(exponent));
                self.figure_accepts(result, &Interval { low, high })
            })
        };
        let exponent = result.style.exponent;
        let mut labels = working
            .figures()
            .filter(|figure| figure.style.exponent != 0);
        let Some(label) = labels.next() else {
            let may_label = result.written().abs() >= Number::ONE || multiplies_by_hundred(working);
            return exponent != 0 && may_label && gives(Reading::Rounded, exponent);
        };
        if multiplies_by_hundred(working) {
            // `0.05 × 100% = 5` and `5% × 100 = 5%`.
            let by_percent = working.figures().any(is_hundred_percent);
            match result.is_rate() {
                true if gives(Reading::Rounded, exponent) => return true,
                false if by_percent && gives(Reading::Rounded, 2) => return true,
                _ => {}
            }
        }
        let is_shared = labels.all(|other| other.style.exponent == label.style.exponent)
            && (exponent == 0 || exponent == label.style.exponent);
        let only_adds = working.operators().all(Op::is_additive);
        // An amount of money is no percentage, and `$5` is not five million.
        let is_other = |it: &Figure| it.has_currency() && it.style.exponent != label.style.exponent;
        let is_amount = is_other(result) || (label.is_rate() && working.figures().any(is_other));
        is_shared
            && !is_amount
            && (only_adds || label.is_scaled())
            && gives(Reading::Labels, exponent)
    }
}

/// Whether a side is one number, and no fraction that is yet to be divided.
pub fn is_plain_number(expr: &Expr) -> bool {
    expr.figure().is_some_and(|figure| !is_fraction(figure))
}

pub fn is_hundred_percent(figure: &Figure) -> bool {
    figure.is_rate() && figure.value == Number::ONE
}

pub fn multiplies_by_hundred(expr: &Expr) -> bool {
    let is_hundred = |factor: &Expr| {
        factor
            .figure()
            .is_some_and(|figure| figure.written() == 100.into())
    };
    expr.parts().any(|part| match &part.node {
        Node::Binary(Op::Multiply, left, right) => is_hundred(left) || is_hundred(right),
        _ => false,
    })
}
