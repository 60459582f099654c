//! The English names of small numbers.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::core::Number;
use crate::scan::key;

#[rustfmt::skip]
pub const SMALL_NUMBERS: [&str; 20] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
];

pub(super) const TENS: [&str; 8] = [
    "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety",
];

pub(super) fn below_hundred(word: &str) -> Option<i64> {
    static VALUES: LazyLock<FxHashMap<u128, i64>> = LazyLock::new(|| {
        let values = (0..20).chain((20..).step_by(10));
        (SMALL_NUMBERS
            .iter()
            .chain(&TENS)
            .filter_map(|it| key(it))
            .zip(values))
        .collect()
    });
    VALUES.get(&key(word)?).copied()
}

pub(super) fn is_number_word(word: &str) -> bool {
    below_hundred(word).is_some()
}

/// A whole number below a thousand in words.
pub(super) fn write(number: &Number, capital: bool) -> Option<String> {
    let number = usize::try_from(number.to_i64()?)
        .ok()
        .filter(|n| *n < 1_000)?;
    let last_two = match number % 100 {
        small @ 0..20 => SMALL_NUMBERS[small].to_string(),
        tens if tens % 10 == 0 => TENS[tens / 10 - 2].to_string(),
        other => format!("{}-{}", TENS[other / 10 - 2], SMALL_NUMBERS[other % 10]),
    };
    let mut words = match (number / 100, number % 100) {
        (0, _) => last_two,
        (hundreds, 0) => format!("{} hundred", SMALL_NUMBERS[hundreds]),
        (hundreds, _) => format!("{} hundred and {last_two}", SMALL_NUMBERS[hundreds]),
    };
    if capital {
        words[..1].make_ascii_uppercase();
    }
    Some(words)
}

/// The ordinals that are not a number's name and `th`.
#[rustfmt::skip]
pub(super) const IRREGULAR: [(&str, &str); 8] = [
    ("one", "first"), ("two", "second"), ("three", "third"), ("five", "fifth"), ("eight", "eighth"),
    ("nine", "ninth"), ("twelve", "twelfth"), ("ty", "tieth"),
];

pub fn ending(number: i64) -> &'static str {
    match (number % 100 / 10, number % 10) {
        (1, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}

/// `twenty-first`, for a whole number below a thousand.
pub fn ordinal(number: &Number, capital: bool) -> Option<String> {
    let words = write(number, false)?;
    let irregular =
        |(own, ordinal): &(&str, &str)| Some([words.strip_suffix(own)?, ordinal].concat());
    let mut words = IRREGULAR
        .iter()
        .find_map(irregular)
        .unwrap_or_else(|| format!("{words}th"));
    if capital {
        words[..1].make_ascii_uppercase();
    }
    Some(words)
}
