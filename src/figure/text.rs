//! Classes of characters, and the words on either side of an offset.

use super::cldr::ZEROS;
pub use crate::scan::{run, trim_end};

/// Stands in a passage where something that is not prose was, such as code.
pub const BARRIER: char = '\u{FFFC}';

/// A space that may stand inside a figure; a wrapped line's end is one.
pub fn is_space(c: char) -> bool {
    matches!(
        c,
        ' ' | '\t' | '\n' | '\u{A0}' | '\u{2000}'
            ..='\u{200A}' | '\u{202F}' | '\u{205F}' | '\u{3000}'
    )
}

/// Soft hyphens, spaces of no width and marks of direction, which a reader does not see.
pub fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{AD}' | '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202C}'
        | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}

pub fn is_minus(c: char) -> bool {
    matches!(c, '-' | '−' | '–' | '‐' | '‑' | '‒' | '﹣' | '－')
}

pub fn is_currency_sign(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '฿' | '\u{20A0}'..='\u{20C0}' | '＄' | '￡' | '￥')
}

/// A letter of a script with spaces between its words. In the others a figure may touch a word.
pub fn is_letter(c: char) -> bool {
    match c.is_ascii() {
        true => c.is_ascii_alphabetic(),
        false => c.is_lowercase() || c.is_uppercase() || ('\u{300}'..='\u{36F}').contains(&c),
    }
}

/// The zero of the script that this digit belongs to.
pub fn zero_of(c: char) -> Option<char> {
    match c {
        '0'..='9' => Some('0'),
        '\0'..='\u{65F}' => None,
        _ => {
            let zero = *ZEROS[..ZEROS.partition_point(|zero| *zero <= c)].last()?;
            (c as u32 - (zero as u32) < 10).then_some(zero)
        }
    }
}

pub fn is_digit(c: char) -> bool {
    zero_of(c).is_some()
}

/// The word that `text` ends with, spaces aside, and the text before that word.
pub fn last_word(text: &str) -> (&str, &str) {
    let text = trim_end(text, is_space);
    let before = trim_end(text, is_letter);
    (&text[before.len()..], before)
}

/// The word that `text` starts with, spaces aside, and the text after that word.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = &text[run(text, is_space)..];
    text.split_at(run(text, is_letter))
}

/// Whether `word` is in a list of lower-case words, whatever its own case.
#[inline]
pub fn is_one_of(word: &str, list: &[&str]) -> bool {
    match word.is_ascii() {
        true => {
            let first = |text: &str| text.bytes().next().map(|byte| byte | 0x20);
            let is_like = |entry: &&&str| entry.len() == word.len() && first(entry) == first(word);
            list.iter()
                .filter(is_like)
                .any(|entry| entry.eq_ignore_ascii_case(word))
        }
        false if !word.contains(char::is_uppercase) => list.contains(&word),
        false => list.contains(&word.to_lowercase().as_str()),
    }
}

/// The length of the lower-case `phrase` at the start of `text`, in any letter case and with any
/// space or hyphen between its words, unless the text's word goes on.
pub fn phrase_at(text: &str, phrase: &str) -> Option<usize> {
    let mut rest = text.chars();
    for wanted in phrase.chars() {
        let found = rest.next()?;
        let same = found == wanted
            || (wanted == ' ' && (is_space(found) || found == '-'))
            || found.to_ascii_lowercase() == wanted
            || (!found.is_ascii() && found.to_lowercase().eq([wanted]));
        if !same {
            return None;
        }
    }
    let goes_on = phrase.ends_with(is_letter) && rest.as_str().starts_with(is_letter);
    (!goes_on).then(|| text.len() - rest.as_str().len())
}

/// Whether the text between two figures makes them the ends of a range.
pub fn joins_range(between: &str) -> bool {
    matches!(between.trim(), "–" | "-" | "--" | "to")
}

/// Whether it makes them a range or a pair, whose unit may be written once.
pub fn joins_pair(between: &str) -> bool {
    joins_range(between) || matches!(between.trim(), "and" | "or")
}

/// Whether an English word ends as a plural does. So do many verbs.
pub fn looks_plural(word: &str) -> bool {
    word.len() > 3
        && word.ends_with('s')
        && !["ss", "us", "is", "'s", "’s"]
            .iter()
            .any(|it| word.ends_with(it))
}

/// `new`, with the capitals that `old` has.
pub fn in_case_of(old: &str, new: &str) -> String {
    let mut letters = new.chars();
    match letters.next() {
        _ if old.chars().count() > 1 && old == old.to_uppercase() && old != old.to_lowercase() => {
            new.to_uppercase()
        }
        Some(first) if old.starts_with(char::is_uppercase) => {
            first.to_uppercase().chain(letters).collect()
        }
        _ => new.into(),
    }
}
