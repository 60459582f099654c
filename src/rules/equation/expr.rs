//! The tree of one side of an equation, and its value under each way of reading its numbers.

use std::ops::Range;

use crate::core::Number;
use crate::figure::{Figure, Form, Interval};
use crate::rules::rounded::is_rounded_operand;

const LARGEST_FACTORIAL: i64 = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    /// The left operand's root, of the right one's degree.
    Root,
    Choose,
}

impl Op {
    pub fn is_additive(self) -> bool {
        matches!(self, Self::Add | Self::Subtract)
    }
}

#[derive(Debug, Clone)]
pub enum Node {
    Figure(Box<Figure>),
    /// A number that has no figure of its own: a raised exponent, or a square root's degree.
    Constant(i64),
    Negate(Box<Expr>),
    Brackets(Box<Expr>),
    Percent(Box<Expr>),
    Factorial(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
}

#[derive(Debug, Clone)]
pub struct Expr {
    pub node: Node,
    /// The tokens of the words after it: `boxes` in `6 boxes`.
    pub words: Range<usize>,
    pub label: Label,
    /// A percentage in brackets among those words: `12 (30%)`.
    pub aside: Option<Box<Number>>,
}

/// What the words after an operand are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    /// None, or only its unit.
    Unit,
    /// They name something, perhaps after a unit: `3 boxes`, `2 cups of flour`.
    Noun,
    /// They name a unit that is no figure's: `(2 + 3) km`.
    Misplaced,
}

/// A way of taking the numbers of an expression.
#[derive(Clone, Copy)]
pub enum Reading<'a> {
    Exact,
    /// An operand that looks rounded stands for all that rounds to it.
    Rounded,
    /// So does one with decimals that rounds one of these values, as in a step of a working.
    Step(&'a [Number]),
    /// So does any with decimals.
    Coarse,
    /// So does every one.
    Loose,
    /// Percent signs and scale words are only labels.
    Labels,
    /// `80 + 25%` adds a quarter of 80.
    Markup,
    /// `80 (25%)` is a product, and not a count with its share.
    Factors,
    /// `(20)` is −20.
    Accounts,
    /// Its point groups thousands and its comma starts decimals, or the other way round.
    OtherSeparators,
    /// Its digits are in another base.
    Radix(u32),
    /// The figure that starts at this byte has another value.
    Replacing(usize, &'a Number),
}

/// Applies an operation that is monotonic in each operand.
pub fn combine(one: &Interval, other: &Interval, op: Op) -> Option<Interval> {
    if one.low == one.high && other.low == other.high {
        return apply(op, &one.low, &other.low).map(Interval::point);
    }
    if op == Op::Divide && !other.low.is_positive() && !other.high.is_negative() {
        return None;
    }
    let mut corners = Vec::with_capacity(4);
    for left in [&one.low, &one.high] {
        for right in [&other.low, &other.high] {
            corners.push(apply(op, left, right)?);
        }
    }
    Some(Interval {
        low: corners.iter().min()?.clone(),
        high: corners.into_iter().max()?,
    })
}

pub fn apply(op: Op, left: &Number, right: &Number) -> Option<Number> {
    let value = match op {
        Op::Add => left + right,
        Op::Subtract => left - right,
        Op::Multiply => left * right,
        Op::Divide => left.checked_div(right)?,
        Op::Power => left.checked_pow(right)?,
        Op::Root => left.checked_pow(&Number::ONE.checked_div(right)?)?,
        Op::Choose => {
            let ways = falling_product(left.to_i64()?, right.to_i64()?)?;
            ways.checked_div(&factorial(right)?)?
        }
    };
    value.bounded().ok()
}

pub fn factorial(of: &Number) -> Option<Number> {
    falling_product(of.to_i64()?, of.to_i64()?)
}

fn falling_product(from: i64, count: i64) -> Option<Number> {
    (from >= 0 && (0..=LARGEST_FACTORIAL).contains(&count))
        .then(|| (0..count).fold(Number::ONE, |product, n| product * (from - n).into()))
}

impl Expr {
    pub fn new(node: Node) -> Self {
        Self {
            node,
            words: 0..0,
            label: Label::Unit,
            aside: None,
        }
    }

    pub fn binary(op: Op, left: Self, right: Self) -> Self {
        Self::new(Node::Binary(op, left.into(), right.into()))
    }

    pub fn value(&self, reading: Reading) -> Option<Number> {
        self.interval(reading).map(|interval| interval.low)
    }

    /// Nothing where the value is undefined or past the limits.
    pub fn interval(&self, reading: Reading) -> Option<Interval> {
        let scaled = |inner: &Self, by: Number| {
            combine(
                &inner.interval(reading)?,
                &Interval::point(by),
                Op::Multiply,
            )
        };
        match (&self.node, reading) {
            (Node::Figure(figure), Reading::Factors) if let Some(rate) = &self.aside => {
                Some(Interval::point(&figure.value * rate))
            }
            (Node::Figure(figure), _) => read(figure, reading),
            (Node::Constant(whole), _) => Some(Interval::point((*whole).into())),
            (Node::Negate(inner), _) => scaled(inner, -Number::ONE),
            (Node::Brackets(inner), Reading::Accounts)
                if inner.figure().is_some_and(|figure| !figure.signed) =>
            {
                scaled(inner, -Number::ONE)
            }
            (Node::Brackets(inner), _) => inner.interval(reading),
            (Node::Percent(inner), _) => scaled(inner, Number::decimal(1, -2)),
            (Node::Factorial(inner), _) => factorial(&inner.value(reading)?).map(Interval::point),
            (Node::Binary(op, left, right), Reading::Markup)
                if op.is_additive() && right.is_rate() && !left.is_rate() =>
            {
                scaled(left, apply(*op, &Number::ONE, &right.value(reading)?)?)
            }
            // A power multiplies a rounding too, until `1.005^360` would be anything.
            (Node::Binary(Op::Power, left, right), Reading::Rounded | Reading::Step(_))
                if left.figure().is_some_and(is_short_factor) =>
            {
                combine(
                    &left.interval(Reading::Exact)?,
                    &right.interval(reading)?,
                    Op::Power,
                )
            }
            (Node::Binary(op, left, right), _) => {
                combine(&left.interval(reading)?, &right.interval(reading)?, *op)
            }
        }
    }

    /// Itself, without any brackets around all of it.
    pub fn bare(&self) -> &Self {
        match &self.node {
            Node::Brackets(inner) => inner.bare(),
            _ => self,
        }
    }

    /// The figure that is all of it.
    pub fn figure(&self) -> Option<&Figure> {
        match &self.bare().node {
            Node::Figure(figure) => Some(figure),
            _ => None,
        }
    }

    pub fn is_rate(&self) -> bool {
        self.figure().is_some_and(Figure::is_rate)
    }

    pub fn operation(&self) -> Option<(Op, &Self, &Self)> {
        match &self.bare().node {
            Node::Binary(op, left, right) => Some((*op, left, right)),
            _ => None,
        }
    }

    /// Itself and all that it is made of, from left to right.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let part = waiting.pop()?;
            match &part.node {
                Node::Figure(_) | Node::Constant(_) => {}
                Node::Negate(inner)
                | Node::Brackets(inner)
                | Node::Percent(inner)
                | Node::Factorial(inner) => waiting.push(inner),
                Node::Binary(_, left, right) => waiting.extend([&**right, &**left]),
            }
            Some(part)
        })
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.parts().filter_map(|part| match &part.node {
            Node::Figure(figure) => Some(&**figure),
            _ => None,
        })
    }

    pub fn operators(&self) -> impl Iterator<Item = Op> {
        self.parts().filter_map(|part| match part.node {
            Node::Binary(op, ..) => Some(op),
            _ => None,
        })
    }

    /// What it adds and subtracts; itself, if it is no sum.
    pub fn terms(&self) -> Vec<&Self> {
        match self.operation() {
            Some((op, left, right)) if op.is_additive() => {
                let mut terms = left.terms();
                terms.extend(right.terms());
                terms
            }
            _ => vec![self],
        }
    }
}

pub fn is_fraction(figure: &Figure) -> bool {
    figure.style.form == Form::Fraction { mixed: false }
}

fn read(figure: &Figure, reading: Reading) -> Option<Interval> {
    let value = match reading {
        Reading::Rounded | Reading::Step(_) | Reading::Coarse if is_rounded_operand(figure) => {
            return Some(figure.interval());
        }
        Reading::Loose => return Some(figure.interval()),
        Reading::Coarse if figure.style.places > 0 => return Some(figure.interval()),
        Reading::Step(values) if figure.style.places > 0 && !values.contains(&figure.value) => {
            let spread = figure.interval();
            let rounded = values
                .iter()
                .find(|value| spread.nearest(value) == **value)
                .unwrap_or(&figure.value);
            return Some(Interval {
                low: rounded.min(&figure.value).clone(),
                high: rounded.max(&figure.value).clone(),
            });
        }
        Reading::Labels => figure.written(),
        Reading::OtherSeparators => match (figure.style.places, figure.written().magnitude()) {
            (3, 0..=2) => figure.value.shift(3),
            (0, 3..=5) if !figure.style.group.trim().is_empty() => figure.value.shift(-3),
            _ => figure.value.clone(),
        },
        Reading::Radix(radix) => i64::from_str_radix(&figure.value.to_string(), radix)
            .ok()?
            .into(),
        Reading::Replacing(at, value) if at == figure.range.start => value.clone(),
        _ => figure.value.clone(),
    };
    Some(Interval::point(value))
}

/// Whether a figure is 1 and a rate of one digit, which is seldom rounded.
fn is_short_factor(figure: &Figure) -> bool {
    let rate = &figure.value - &Number::ONE;
    rate.magnitude() < 0 && rate.magnitude() + figure.precision < 1 && !figure.cut_off
}
