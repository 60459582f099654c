//! A unit as people write it after a number, and what it may mean.

use super::dimension::{Dimension, WHOLE};
use super::measure::{Level, Measure};
use super::reader::Reader;
use super::table::{Meanings, Names};
use crate::core::Number;

const MOST_READINGS: usize = 32;

/// A unit as it is written, which may be read in several ways: an ounce is a weight or a volume.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spelled {
    terms: Vec<(&'static Meanings, i32)>,
    per: Number,
    is_difference: bool,
    /// In bytes.
    pub length: usize,
    /// The same without its last `per`, unless nothing is left of it then.
    pub shorter: Option<Box<Spelled>>,
    /// Whether it ends in a `per` that is a word, and not a slash.
    pub is_worded: bool,
}

impl Spelled {
    /// The unit that `text` opens with. After a `currency`, only a `per` may follow.
    pub fn opening(
        text: &str,
        currency: Option<&'static Meanings>,
        names: Option<&dyn Names>,
    ) -> Option<Self> {
        let mut reader = Reader {
            text,
            at: 0,
            names,
            terms: Vec::new(),
        };
        (!reader.has_no_unit()).then_some(())?;
        let is_difference = currency.is_none() && reader.head();
        let read = |reader: &Reader, per: &Number| Self {
            terms: currency
                .map(|it| (it, WHOLE))
                .into_iter()
                .chain(reader.terms.iter().copied())
                .collect(),
            per: per.clone(),
            is_difference,
            length: reader.at,
            shorter: None,
            is_worded: false,
        };
        let mut found = (!reader.terms.is_empty()).then(|| read(&reader, &Number::ONE));
        let mut per = Number::ONE;
        while let (is_worded, known) = (
            !reader.rest().trim_start().starts_with('/'),
            reader.terms.len(),
        ) && let Some(amount) = reader.attempt(Reader::divisor)
        {
            if reader.terms.len() > known || amount != Number::ONE {
                per = per * amount;
                let shorter = found.or_else(|| currency.map(Self::of)).map(Box::new);
                found = Some(Self {
                    shorter,
                    is_worded,
                    ..read(&reader, &per)
                });
            } else if let Some(found) = &mut found {
                found.length = reader.at;
            } else if currency.is_some() {
                found = Some(Self {
                    is_worded,
                    ..read(&reader, &per)
                });
            }
        }
        found
    }

    /// A unit that is one of these and nothing more, and takes up no text.
    pub fn of(meanings: &'static Meanings) -> Self {
        Self {
            terms: vec![(meanings, WHOLE)],
            per: Number::ONE,
            is_difference: false,
            length: 0,
            shorter: None,
            is_worded: false,
        }
    }

    /// The same unit for a figure that it does not follow in the text.
    pub fn unwritten(self) -> Self {
        Self {
            length: 0,
            shorter: None,
            is_worded: false,
            ..self
        }
    }

    /// What its first word may mean, unless that stands below the line.
    pub fn first(&self) -> Option<&'static Meanings> {
        self.terms.first().filter(|it| it.1 > 0).map(|it| it.0)
    }

    /// What each of its words may mean, and its power if that is whole.
    pub fn terms(&self) -> impl Iterator<Item = (&'static [Measure], Option<i32>)> {
        (self.terms.iter())
            .map(|(it, power)| (&it.units[..], (power % WHOLE == 0).then_some(power / WHOLE)))
    }

    /// The 100 of `L/100 km`.
    pub fn per(&self) -> &Number {
        &self.per
    }

    /// Whether it is one unit with no power and no `per`.
    pub fn is_simple(&self) -> bool {
        matches!(self.terms[..], [(_, WHOLE)]) && self.per == Number::ONE
    }

    pub fn likeliest(&self) -> Option<Measure> {
        self.readings().into_iter().next()
    }

    /// The likeliest first.
    pub fn readings(&self) -> Vec<Measure> {
        let mut all = match &self.terms[..] {
            [(only, _)] if self.is_simple() => only.units.clone(),
            terms => {
                let mut all = vec![Vec::new()];
                for (meanings, power) in terms {
                    let each = meanings.units.iter().flat_map(|unit| {
                        let factors = unit
                            .factors()
                            .iter()
                            .map(move |(row, own)| (*row, own * power / WHOLE));
                        all.iter().map(move |before| {
                            before.iter().copied().chain(factors.clone()).collect()
                        })
                    });
                    all = each.take(MOST_READINGS).collect();
                }
                all.into_iter()
                    .map(|it| Measure::of(it, self.per.clone()))
                    .collect()
            }
        };
        all.iter_mut()
            .filter(|_| self.is_difference)
            .for_each(|it| *it = it.at_level(Level::Difference));
        all
    }
}

impl Measure {
    /// What each of the named units in it measures.
    pub fn dimensions(&self) -> impl Iterator<Item = &Dimension> {
        self.factors().iter().map(|it| &it.0.dimension)
    }

    /// The unit that is all of `text`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let text = text
            .strip_prefix('1')
            .filter(|it| it.starts_with('/'))
            .unwrap_or(text);
        let spelled = Spelled::opening(text, None, None).filter(|it| it.length == text.len())?;
        spelled.likeliest()
    }
}
