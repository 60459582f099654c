//! Judging an equation with its units, under each size that custom gives them.

use super::expr::{Expr, Label, Node, Op, Reading, combine};
use crate::core::units::{Dimension, Spelled};
use crate::core::{Measure, Number};
use crate::figure::{Figure, Interval};

/// No more ways than this to read an equation's units are tried.
const MOST_CUSTOMS: usize = 256;
const HIGHEST_POWER: i64 = 6;

type Size = (Number, Dimension);

/// One size for each unit of an equation. A month is as long in one term as in the next.
#[derive(Clone, Default)]
pub struct Custom(Vec<(&'static Measure, Size)>);

/// A figure's unit, unless its word is as likely to be no unit.
pub fn unit_of(figure: &Figure) -> Option<Spelled> {
    let spelled = figure.spelled()?;
    (!spelled.first().is_some_and(|it| it.is_weak)).then(|| Spelled::clone(&spelled))
}

impl Custom {
    /// The usual one first. Another size counts only where it bears on another unit.
    pub fn all<'a>(figures: impl Iterator<Item = &'a Figure>) -> Vec<Self> {
        let mut words: Vec<&'static [Measure]> = Vec::new();
        for spelled in figures.filter_map(unit_of) {
            for (units, _) in spelled.terms() {
                words.extend((!words.iter().any(|it| it[0] == units[0])).then_some(units));
            }
        }
        let mut all = vec![Self::default()];
        for units in &words {
            let bears = |(at, size): &(usize, Size)| {
                *at == 0
                    || words
                        .iter()
                        .any(|it| it[0] != units[0] && *it[0].dimension() == size.1)
            };
            let sizes = units
                .iter()
                .flat_map(Measure::sizes)
                .enumerate()
                .filter(bears);
            let each = sizes.flat_map(|(_, size)| {
                all.iter()
                    .map(move |it| Self([&it.0[..], &[(&units[0], size.clone())]].concat()))
            });
            all = each.take(MOST_CUSTOMS).collect();
        }
        all
    }

    /// Whether people would round the factor between two of its units.
    pub fn is_rough(&self) -> bool {
        self.0
            .iter()
            .any(|own| self.0.iter().any(|other| own.0.is_rough_beside(other.0)))
    }

    /// Two scales of temperature differ by more than a factor.
    pub fn mixes_scales(&self) -> bool {
        self.0.iter().filter(|it| it.0.is_temperature()).count() > 1
    }

    pub fn size_of(&self, figure: &Figure) -> Option<Size> {
        let Some(spelled) = unit_of(figure) else {
            return Some((Number::ONE, Dimension::default()));
        };
        let start = (
            Number::ONE.checked_div(spelled.per())?,
            Dimension::default(),
        );
        spelled
            .terms()
            .try_fold(start, |(size, dimension), (units, power)| {
                let (_, own) = self.0.iter().find(|it| *it.0 == units[0])?;
                Some((
                    size * own.0.checked_pow(&i64::from(power?).into())?,
                    dimension.times(&own.1.raised(power?)),
                ))
            })
    }

    /// In base units. Nothing where unlike things are added, or a unit follows no figure.
    pub fn value(&self, expr: &Expr, reading: Reading) -> Option<(Interval, Dimension)> {
        let has_units = || expr.figures().any(|it| unit_of(it).is_some());
        let times =
            |value: &Interval, factor| combine(value, &Interval::point(factor), Op::Multiply);
        match &expr.node {
            _ if expr.label == Label::Misplaced => None,
            Node::Figure(figure) => {
                let (size, dimension) = self.size_of(figure)?;
                Some((times(&expr.interval(reading)?, size)?, dimension))
            }
            Node::Brackets(inner) => self.value(inner, reading),
            Node::Negate(inner) => {
                let (value, dimension) = self.value(inner, reading)?;
                Some((times(&value, -Number::ONE)?, dimension))
            }
            Node::Binary(op, left, right) => {
                let (left, right) = (self.value(left, reading)?, self.value(right, reading)?);
                Some((
                    combine(&left.0, &right.0, *op)?,
                    dimension(*op, left.1, &right)?,
                ))
            }
            _ if has_units() => None,
            _ => Some((expr.interval(reading)?, Dimension::default())),
        }
    }
}

fn dimension(op: Op, left: Dimension, (value, right): &(Interval, Dimension)) -> Option<Dimension> {
    match op {
        _ if left.is_none() && right.is_none() => Some(left),
        Op::Add | Op::Subtract => (left == *right).then_some(left),
        Op::Multiply => Some(left.times(right)),
        Op::Divide => Some(left.times(&right.raised(-1))),
        Op::Power if right.is_none() => {
            let power = value.low.to_i64().filter(|it| it.abs() <= HIGHEST_POWER)?;
            Some(left.raised(power as i32))
        }
        _ => None,
    }
}
