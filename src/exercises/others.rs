//! The other values of an example that a reader may give for an answer.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::core::{Conversion, Measure, Number};
use crate::examples::Example;
use crate::order::Order;

/// How many of the nearest values are taken: the answer itself, and eight others.
const MOST_NEAREST: usize = 9;

/// They are sorted once for all the blanks of a page that ask the same examples in the same unit.
#[derive(Default)]
pub(super) struct Others(FxHashMap<(Vec<*const Example>, Measure, bool), Sorted>);

pub(super) struct Sorted {
    /// From the answer's unit to each of theirs.
    pub conversions: Vec<Conversion>,
    values: Vec<Other>,
}

pub(super) struct Other {
    /// In the answer's unit.
    pub number: Number,
    pub label: Option<String>,
    /// In the file, which decides among those that are equally near.
    position: usize,
}

impl Others {
    pub fn beside(
        &mut self,
        examples: &[Arc<Example>],
        unit: &Measure,
        is_percent: bool,
    ) -> &Sorted {
        let key = (
            examples.iter().map(Arc::as_ptr).collect(),
            unit.clone(),
            is_percent,
        );
        self.0
            .entry(key)
            .or_insert_with(|| Sorted::of(examples, unit, is_percent))
    }
}

impl Sorted {
    fn of(examples: &[Arc<Example>], unit: &Measure, is_percent: bool) -> Self {
        let entries = || examples.iter().flat_map(|it| &it.entries);
        let values = entries().enumerate().filter_map(|(position, entry)| {
            let value = entry
                .value
                .as_ref()
                .filter(|it| it.is_percent() == is_percent)?;
            Some(Other {
                number: entry.unit.conversion_to(unit)?.apply(value.as_number()?),
                label: entry.for_readers().label.clone(),
                position,
            })
        });
        let mut values: Vec<_> = values.collect();
        values.order_by(|a, b| a.number.cmp(&b.number));
        // Of equal values, only the first few can be among the nearest.
        let mut repeats = 0;
        values.dedup_by(|later, earlier| {
            repeats = if later.number == earlier.number {
                repeats + 1
            } else {
                0
            };
            repeats >= MOST_NEAREST
        });
        let mut seen = FxHashSet::default();
        let units = entries().map(|it| &it.unit).filter(|it| seen.insert(*it));
        Self {
            conversions: units.filter_map(|it| unit.conversion_to(it)).collect(),
            values,
        }
    }

    /// The nearest first.
    pub fn nearest(&self, answer: &Number) -> impl Iterator<Item = &Other> {
        let at = self.values.partition_point(|it| it.number < *answer);
        // Below the answer, the first of several equal values lies furthest off.
        let around = at.saturating_sub(2 * MOST_NEAREST)..self.values.len().min(at + MOST_NEAREST);
        let mut near: Vec<_> = self.values[around].iter().collect();
        near.order_by_cached_key(|it| ((&it.number - answer).abs(), it.position));
        near.into_iter().take(MOST_NEAREST)
    }
}
