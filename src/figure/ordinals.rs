//! `12th` and `twelfth`. They measure nothing, and are read only where a pin says that they do.

use super::spelling::IRREGULAR;
pub use super::spelling::{ending, ordinal as to_words};
use super::text::first_word;
use super::{Figure, Form, Reader, is_ordinal_ending, read_words};

/// No ordinal that is written in words has more of them.
const MOST_WORDS: usize = 6;

impl Reader {
    /// The ordinal whose digits start at `at`.
    pub fn ordinal(&self, text: &str, at: usize) -> Option<Figure> {
        let length = text[at..].find(char::is_alphabetic)?;
        let (digits_end, letters) = (at + length, first_word(&text[at + length..]).0);
        let mut figure = self.at(&text[..digits_end], at)?;
        if figure.digits.end != digits_end || figure.style.places > 0 || !is_ordinal_ending(letters)
        {
            return None;
        }
        figure.range.end = digits_end + letters.len();
        // These two go with any number.
        if !matches!(letters, "º" | "ª") {
            figure.digits.end = figure.range.end;
            figure.style.form = Form::Ordinal {
                words: false,
                capital: false,
            };
        }
        Some(figure)
    }
}

/// The English ordinal that starts at `at`. It is read as the number whose last word it changes,
/// so `one third` is none.
pub fn in_words(text: &str, at: usize) -> Option<Figure> {
    let mut end = at;
    for _ in 0..MOST_WORDS {
        let length = text[end..]
            .find(|c: char| !c.is_ascii_alphabetic())
            .unwrap_or(text.len() - end);
        let word = text[end..end + length].to_ascii_lowercase();
        let irregular =
            |(own, ordinal): &(&str, &str)| Some([word.strip_suffix(ordinal)?, own].concat());
        if let Some(name) = IRREGULAR
            .iter()
            .find_map(irregular)
            .or(word.strip_suffix("th").map(String::from))
        {
            let first = if end == at {
                &*name
            } else {
                first_word(&text[at..]).0
            };
            let count = if matches!(first, "hundred" | "thousand") {
                "one "
            } else {
                ""
            };
            let words = [count, &text[at..end], &name].concat();
            let mut figure = read_words(&words, 0).filter(|it| it.range.end == words.len())?;
            let capital = text[at..].starts_with(char::is_uppercase);
            (figure.range, figure.digits) = (at..end + length, at..end + length);
            figure.style.form = Form::Ordinal {
                words: true,
                capital,
            };
            return Some(figure);
        }
        end += length;
        (length > 0 && text[end..].starts_with([' ', '-'])).then_some(())?;
        end += 1;
    }
    None
}
