//! The inputs of a scope that may be drawn anew, and a sequence of draws that is the same on every build.

use std::sync::Arc;

use crate::core::{Expr, Number, Value};
use crate::examples::{Draw, Entry, Example, Examples};

pub(super) struct Inputs<'a> {
    all: Vec<(&'a Example, usize)>,
    state: u64,
}

impl<'a> Inputs<'a> {
    /// Only an input that something `shown` depends on is drawn, since a reader could not know
    /// another. With nothing for `shown`, any may be.
    pub fn new(examples: &Examples, scope: &'a [Arc<Example>], shown: Option<&[Expr]>) -> Self {
        let read = shown.map(|shown| examples.read_by(shown, scope));
        let each = scope
            .iter()
            .flat_map(|it| (0..it.entries.len()).map(move |at| (&**it, at)));
        let all: Vec<_> = each
            .filter(|(example, at)| can_vary(&example.entries[*at]))
            .filter(|(example, at)| {
                read.as_ref()
                    .is_none_or(|it| it.contains(&(&*example.name, *at)))
            })
            .collect();
        let letters = scope.iter().flat_map(|it| it.name.bytes());
        let state = letters.fold(0_u64, |seed, byte| {
            seed.wrapping_mul(131).wrapping_add(byte.into())
        });
        Self { all, state }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn draw(&mut self) -> Vec<Draw<'a>> {
        let mut draws = Vec::new();
        for (example, at) in self.all.clone() {
            let entry = &example.entries[at];
            let value = match &entry.value {
                Some(Value::List(list)) => {
                    let items = list.items.iter().map(|it| self.another(entry, it));
                    items.collect::<Vec<_>>().into()
                }
                Some(value) => self.another(entry, value),
                None => continue,
            };
            draws.push((&*example.name, at, value));
        }
        draws
    }

    fn another(&mut self, entry: &Entry, old: &Value) -> Value {
        let own = entry.for_readers();
        let (Some(min), Some(max)) = (&own.min, &own.max) else {
            return own.choices[self.below(own.choices.len() as u64) as usize].clone();
        };
        let step = own.step.clone().unwrap_or_else(|| last_digit(entry));
        let steps = (max - min)
            .checked_div(&step)
            .and_then(|it| it.floor().to_i64());
        let taken = self.below(steps.unwrap_or(i64::MAX).unsigned_abs() + 1) as i64;
        Value::from(min + &(&step * &taken.into())).with_percent(old.is_percent())
    }

    /// By SplitMix64, written out since a library's sequence may change with its version.
    fn below(&mut self, count: u64) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mix =
            |bits: u64, shift: u32, factor: u64| (bits ^ (bits >> shift)).wrapping_mul(factor);
        let bits = mix(
            mix(self.state, 30, 0xBF58_476D_1CE4_E5B9),
            27,
            0x94D0_49BB_1331_11EB,
        );
        mix(bits, 31, 1) % count
    }
}

fn can_vary(entry: &Entry) -> bool {
    let items = || entry.value.iter().flat_map(Value::items);
    let own = entry.for_readers();
    let has_range =
        own.min.is_some() && own.max.is_some() && items().all(|it| it.as_number().is_some());
    entry.is_input() && entry.origin.is_none() && (has_range || !own.choices.is_empty())
}

/// The step of an input that has none.
fn last_digit(entry: &Entry) -> Number {
    let style = entry.written_style.as_deref();
    let numbers = entry
        .value
        .iter()
        .flat_map(Value::items)
        .filter_map(Value::as_number);
    let places = numbers.filter_map(Number::exact_places).max().unwrap_or(0) as i32;
    Number::decimal(
        1,
        -style.map_or(places, |it| it.places as i32 - it.exponent),
    )
}
