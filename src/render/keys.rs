//! Answer keys as the browser gets them. `exercise/types.js` describes the format.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::Surroundings;
use crate::core::{Number, Rounding};
use crate::exercises::{Key, Meaning, Numeric, Why, Words};
use crate::figure::Locale;

/// An answer is held to so many significant digits at most, since a calculator's last ones are noise.
pub const ANSWER_DIGITS: i32 = 10;
/// A wrong answer is recognised by so many.
pub const SLIP_DIGITS: i32 = 4;
/// A value is sent with so many more, unless it is a fraction no longer than that.
const SPARE_DIGITS: i32 = 4;

/// What the keys of a page share, each thing once.
pub struct Keys<'a> {
    around: &'a Surroundings<'a>,
    locale: Locale,
    pub messages: Vec<String>,
    pub tables: Vec<Json>,
}

fn position<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|it| *it == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// What a reader is told of a slip.
pub fn message(why: &Why, around: &Surroundings) -> String {
    let key = match why {
        Why::Advice(advice) => return advice.to_string(),
        Why::Other(Some(label)) => return around.word("slip_named").replace("{label}", label),
        Why::Other(None) => "slip_other",
        Why::Base => "slip_base",
        Why::Sign => "slip_sign",
        Why::Hundred => "slip_hundred",
        Why::Unit => "slip_unit",
        Why::Early => "slip_early",
    };
    around.word(key).into()
}

/// The shorter of a fraction and a decimal that is good to `places`.
fn text(number: &Number, places: i32) -> String {
    let rounded = number.round(places + SPARE_DIGITS, Rounding::HalfUp);
    let decimal = rounded.to_fixed(rounded.exact_places().unwrap_or(0), Rounding::HalfUp);
    let (above, below) = number.fraction();
    let fraction = format!("{above}/{below}");
    if rounded != *number && fraction.len() <= decimal.len() {
        fraction
    } else {
        decimal
    }
}

fn meaning(it: &Meaning) -> Json {
    let exact = |number: &Number| text(number, 2 * ANSWER_DIGITS - number.magnitude());
    json!([exact(&it.size), it.kind, exact(&it.zero)])
}

impl<'a> Keys<'a> {
    pub fn new(around: &'a Surroundings<'a>, locale: Locale) -> Self {
        Self {
            around,
            locale,
            messages: Vec::new(),
            tables: Vec::new(),
        }
    }

    /// How to read what is typed, which holds for every variant.
    pub fn reading(&mut self, key: &Key) -> Json {
        let Key::Number(key) = key else {
            return Json::Null;
        };
        let words = Words::new(key, self.locale);
        let mut spellings = BTreeMap::<_, Vec<&str>>::new();
        for (word, meaning) in &words.meanings {
            spellings.entry(meaning).or_default().push(word);
        }
        let table = spellings
            .iter()
            .map(|(it, all)| json!([all.join("|"), meaning(it)]));
        json!({
            "table": position(&mut self.tables, table.collect()),
            "own": words.own.iter().map(meaning).collect::<Vec<_>>(),
            "labels": key.labels,
            "exponent": key.exponent,
        })
    }

    pub fn key(&mut self, key: &Key) -> Json {
        match key {
            Key::Number(key) => self.numeric(key),
            _ => {
                let (right, wrong) = in_words(key, self.around);
                let wrong = wrong
                    .into_iter()
                    .map(|(word, advice)| (word, position(&mut self.messages, advice)));
                json!({"right": right, "wrong": wrong.collect::<Vec<_>>()})
            }
        }
    }

    fn numeric(&mut self, key: &Numeric) -> Json {
        let good_to = |number: &Number, digits: i32| {
            text(number, key.places.max(digits - 1 - number.magnitude()))
        };
        let slips = key.slips.iter().map(|slip| {
            let message = position(&mut self.messages, message(&slip.why, self.around));
            json!([good_to(&slip.value, SLIP_DIGITS - 2), slip.places, message])
        });
        json!({
            "slips": slips.collect::<Vec<_>>(),
            "value": good_to(&key.value, ANSWER_DIGITS),
            "shown": good_to(&key.shown, ANSWER_DIGITS),
            "places": key.places,
            "right": key.spelled.as_slice(),
        })
    }
}

/// The words that are right, and those that get advice.
pub fn in_words(key: &Key, around: &Surroundings) -> (Vec<String>, Vec<(String, String)>) {
    let spellings = |truth: bool| {
        let word = if truth { "yes" } else { "no" };
        let mut all = vec![
            around.word(word).to_string(),
            word.into(),
            truth.to_string(),
        ];
        all.dedup();
        all
    };
    match key {
        Key::Number(_) => Default::default(),
        Key::Words { right, wrong } => {
            let wrong = wrong
                .iter()
                .map(|(word, advice)| (word.clone(), advice.to_string()));
            (right.clone(), wrong.collect())
        }
        Key::Truth(truth, advice) => {
            let advised = |word| Some((word, advice.as_ref()?.to_string()));
            (
                spellings(*truth),
                spellings(!truth).into_iter().filter_map(advised).collect(),
            )
        }
    }
}
