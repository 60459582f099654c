//! Reasons why a total need not be the sum of the rows above it.

use super::column::{Entry, Sum};
use crate::core::{Number, Rounding};
use crate::prose::{Prose, Tag};
use crate::rules::Reason;
use crate::rules::cells::{Amount, Label};

/// How many rows a product or an unnamed subtotal may take.
const REACH: usize = 32;
/// Each doubles the readings to try.
const MOST_DEDUCTIONS: usize = 8;

/// A total that differs from its rows.
pub struct Failure<'a> {
    pub prose: &'a Prose<'a>,
    /// The passage that heads its column.
    pub header: usize,
    pub label: Label,
    /// Whether the table's rows are all the parts of the total, each once.
    pub is_whole: bool,
    pub rows: &'a [Entry],
    pub sum: &'a Sum,
    pub total: &'a Amount,
}

type Doubt = (Reason, fn(&Failure) -> bool);

const DOUBTS: &[Doubt] = &[
    ("some-rows", |it| !it.is_whole || it.rows.len() < 2),
    ("unlike-things", |it| !it.are_alike()),
    ("not-a-sum", |it| {
        it.is_named_otherwise() || !it.is_beyond_rows() || !it.is_near()
    }),
    ("product", |it| it.is_product()),
    ("unnamed-subtotal", |it| it.has_unnamed_subtotal()),
    ("deduction", |it| it.may_deduct()),
];

pub fn find(failure: &Failure) -> Option<Reason> {
    Some(DOUBTS.iter().find(|(_, applies)| applies(failure))?.0)
}

impl Failure<'_> {
    fn values(&self) -> impl DoubleEndedIterator<Item = &Number> + Clone {
        self.rows.iter().map(|entry| &entry.amount.figure.value)
    }

    fn are_alike(&self) -> bool {
        let (first, total) = (&self.rows[0].amount, self.total);
        let agree = |a: &str, b: &str| a.is_empty() || b.is_empty() || a == b;
        self.rows.iter().all(|Entry { amount, .. }| {
            amount.figure.style.unit == total.figure.style.unit
                && (amount.unit == first.unit
                    && amount.figure.currency() == first.figure.currency())
                && agree(&amount.unit, &total.unit)
                && agree(amount.figure.currency(), total.figure.currency())
        })
    }

    fn is_named_otherwise(&self) -> bool {
        let mut names = self
            .rows
            .iter()
            .map(|entry| entry.name)
            .chain([self.header]);
        names.any(|name| self.prose.texts[name].mentions(Tag::NotAdded))
    }

    /// No larger than one of its rows, it may be an average, a maximum or a difference.
    fn is_beyond_rows(&self) -> bool {
        let stated = &self.total.figure.value;
        self.values().all(|value| {
            if stated.is_negative() {
                value > stated
            } else {
                value < stated
            }
        })
    }

    fn is_near(&self) -> bool {
        let (figure, sum) = (&self.total.figure, &self.sum.value);
        match self.label {
            Label::Named => {
                (&figure.value - sum).abs() * 5.into() <= sum.abs() && figure.has_currency()
            }
            _ => figure.value.abs() <= sum.abs().shift(1),
        }
    }

    /// Rates compound.
    fn is_product(&self) -> bool {
        let figure = &self.total.figure;
        let one = Number::from(i64::from(figure.is_rate()));
        let product = || {
            self.values()
                .fold(Number::ONE, |product, value| product * (value + &one))
        };
        self.rows.len() <= REACH && figure.agrees(&(&product() - &one), false, Rounding::HalfUp)
    }

    /// Whether it holds without the rows that are themselves the sum of their neighbours.
    fn has_unnamed_subtotal(&self) -> bool {
        let values: Vec<_> = self.values().collect();
        let adds = |wanted: &Number, neighbours: &mut dyn Iterator<Item = &&Number>| {
            let sums = neighbours.take(REACH).scan(Number::ZERO, |sum, value| {
                *sum = &*sum + value;
                Some(sum.clone())
            });
            sums.skip(1).any(|sum| sum == *wanted)
        };
        let subtotals = (0..values.len())
            .filter(|at| {
                adds(values[*at], &mut values[at + 1..].iter())
                    || adds(values[*at], &mut values[..*at].iter().rev())
            })
            .fold(Number::ZERO, |sum, at| &sum + values[at]);
        self.sum.allows(&(&self.sum.value - &subtotals), self.total)
    }

    /// Whether it holds once some rows such as `Discount` are taken away.
    fn may_deduct(&self) -> bool {
        let is_deduction = |entry: &&Entry| self.prose.texts[entry.name].mentions(Tag::Deduction);
        let mut nets = vec![self.sum.value.clone()];
        for entry in self.rows.iter().filter(is_deduction).take(MOST_DEDUCTIONS) {
            let twice = entry.amount.figure.value.abs() * 2.into();
            nets.extend(nets.clone().iter().map(|net| net - &twice));
        }
        nets.iter().any(|net| self.sum.allows(net, self.total))
    }
}
