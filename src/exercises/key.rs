//! The right answer to a blank, and the wrong ones that can be named.

use std::sync::Arc;

use crate::core::{Measure, Number, Rounding};

#[derive(Debug, Clone)]
pub enum Key {
    Number(Numeric),
    Words {
        /// Each spelling of the answer.
        right: Vec<String>,
        /// Each with its advice.
        wrong: Vec<(String, Arc<str>)>,
    },
    Truth(bool, Option<Arc<str>>),
}

/// Its numbers count what the author's digits do: 33.3 for `33.3%`, 1.2 for `$1.2 million`.
#[derive(Debug, Clone)]
pub struct Numeric {
    pub value: Number,
    /// The author's figure.
    pub shown: Number,
    /// The fewest decimals that an answer may be rounded to.
    pub places: i32,
    /// The power of ten of its scale or percent sign.
    pub exponent: i32,
    pub unit: Measure,
    /// The author's figure, where that is in words.
    pub spelled: Option<String>,
    /// What the author writes beside the digits, and a reader may too.
    pub labels: Vec<String>,
    /// The likeliest first.
    pub slips: Vec<Slip>,
}

#[derive(Debug, Clone)]
pub struct Slip {
    pub why: Why,
    pub value: Number,
    /// The fewest decimals at which it is recognised.
    pub places: i32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Why {
    /// One of the author's `mistakes`.
    Advice(Arc<str>),
    Base,
    Sign,
    Hundred,
    Unit,
    /// Another value of the example, with its label.
    Other(Option<String>),
    Early,
}

impl Numeric {
    /// Whether a reader who came to this number, and rounded it as the author does, is right.
    pub fn takes(&self, number: &Number, rounding: Rounding) -> bool {
        let round = |it: &Number| it.round(self.places, rounding);
        round(number) == round(&self.value) || round(number) == self.shown
    }

    /// Adds a wrong answer, unless it cannot be told from the right one or from an earlier slip.
    pub(super) fn expect(&mut self, why: Why, value: Number, rounding: Rounding) {
        let agree =
            |other: &Number, places| value.round(places, rounding) == other.round(places, rounding);
        if self.takes(&value, rounding)
            || self
                .slips
                .iter()
                .any(|it| agree(&it.value, it.places.max(self.places)))
        {
            return;
        }
        // Two digits show a slip, unless they are also those of the answer.
        let mut places = 1 - value.magnitude();
        if !value.round(self.places, rounding).is_zero() && !matches!(why, Why::Hundred | Why::Unit)
        {
            places = places.min(self.places);
        }
        places = places.max(self.places.min(0));
        while places < self.places && agree(&self.value, places) {
            places += 1;
        }
        self.slips.push(Slip { why, value, places });
    }
}
