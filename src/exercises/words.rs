//! The words that may stand beside the digits of an answer, and what each does to its number.

use std::collections::BTreeMap;

use super::key::Numeric;
use crate::core::units::Dimension;
use crate::core::{Measure, Number};
use crate::figure::Locale;

/// The powers of a base that a kind's number can tell apart.
const POWERS: i64 = 16;

/// A word multiplies by its size. Its kind is a number too, and the kinds of a product add up.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meaning {
    pub size: Number,
    /// Zero for a scale or a label.
    pub kind: i64,
    /// On a scale of temperature, how far its zero is above the author's.
    pub zero: Number,
}

pub struct Words {
    pub meanings: BTreeMap<String, Meaning>,
    /// The author's unit, and then the currency alone if that is a price.
    pub own: Vec<Meaning>,
}

impl Words {
    pub fn new(key: &Numeric, locale: Locale) -> Self {
        let unit = &key.unit;
        let bases = unit.dimension().bases();
        let meaning = |it: &Measure| {
            let powers = bases.iter().map(|base| it.dimension().whole_power(base));
            let kind = powers.fold(0, |kind, power| kind * POWERS + i64::from(power));
            let zero = it
                .at_level(unit.level())
                .conversion_to(unit)
                .map(|to| &to.offset * unit.size());
            Meaning {
                size: it.size().clone(),
                // Parts per million have no dimension, and are a unit all the same.
                kind: if it.dimension().is_none() {
                    POWERS.pow(bases.len() as u32)
                } else {
                    kind
                },
                zero: zero.unwrap_or_default(),
            }
        };
        let plain = |size: Number| Meaning {
            size,
            kind: 0,
            zero: Number::ZERO,
        };
        let mut meanings = BTreeMap::new();
        let is_money = unit.currency().is_some() || key.exponent > 0;
        for (word, power) in locale.multipliers(is_money) {
            let is_likely = power < 0 || key.value.magnitude() + key.exponent >= power - 1;
            if is_likely {
                meanings.insert(word.into(), plain(Number::decimal(1, power)));
            }
        }
        let parts: Vec<&Dimension> = unit.dimensions().collect();
        let is_useful = |it: &&Measure| {
            let own = it.dimension();
            own == unit.dimension()
                || parts.contains(&own)
                || own.as_base().is_some_and(|it| bases.contains(&it))
        };
        let foreign = locale
            .unit_names()
            .into_iter()
            .flat_map(|it| it.spellings());
        for (word, its) in Measure::spellings()
            .chain(foreign)
            .filter(|_| !unit.is_bare())
        {
            // `oz` is the author's ounce, and `m` after money is a million.
            let same = its.units.iter().find(|it| it.is_same(unit));
            if let Some(found) = same.or_else(|| its.units.iter().find(is_useful))
                && !(is_money
                    && its.is_weak
                    && meanings.get(word).is_some_and(|it| it.size > Number::ONE))
            {
                meanings.insert(word.into(), meaning(found));
            }
        }
        let own = [Some(unit.clone()), unit.currency().filter(|it| it != unit)];
        let own = own.iter().flatten().filter(|it| !it.is_bare());
        Self {
            meanings,
            own: own.map(meaning).collect(),
        }
    }
}
