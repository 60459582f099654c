//! Where text reads differently from how it is stored: the checks see what the reader sees.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::figure::text::is_invisible;
use crate::scan::{Needle, non_ascii_runs};

/// The stretches of `text` that read as something else, in order: an invisible character as
/// nothing, a run of spaces beside a word as one, and a letter with loose accents as one letter.
pub(super) fn differences(text: &str) -> Vec<(Range<usize>, String)> {
    let mut found = Vec::new();
    if !may_differ(text) {
        return found;
    }
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (start, after) = (text.len() - rest.len(), &rest[first.len_utf8()..]);
        rest = match first {
            ' ' => after.trim_start_matches(' '),
            _ if is_invisible(first) => after,
            _ => after.trim_start_matches(is_accent),
        };
        let range = start..text.len() - rest.len();
        let is_run = rest.len() < after.len();
        if is_invisible(first) {
            found.push((range, String::new()));
        } else if is_run && first != ' ' {
            let composed: String = text[range.clone()].nfc().collect();
            found.extend((composed.len() < range.len()).then_some((range, composed)));
        } else if is_run && is_beside_word(&text[..start], rest) {
            found.push((range, " ".into()));
        }
    }
    found
}

pub(super) fn may_differ(text: &str) -> bool {
    static RUN: Needle = Needle::new("  ");
    let is_odd = |run: Range<usize>| text[run].contains(|c| is_invisible(c) || is_accent(c));
    RUN.find(text).is_some() || non_ascii_runs(text).any(is_odd)
}

/// Between two numbers, a wide gap keeps `100  200` from being read as one.
fn is_beside_word(before: &str, after: &str) -> bool {
    before.ends_with(char::is_alphabetic) || after.starts_with(char::is_alphabetic)
}

fn is_accent(c: char) -> bool {
    !c.is_ascii() && is_combining_mark(c)
}
