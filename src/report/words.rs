//! Counts and an author's text, as a report prints them.

use std::borrow::Cow;

pub fn grouped(count: usize) -> String {
    match count {
        ..1_000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1_000), count % 1_000),
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

/// An author's text on one line, with nothing in it that a terminal or a CI runner would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_command =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_command) && !text.contains("##[") {
        return text.into();
    }
    let shown = |c: char| match c {
        '\n' | '\t' | '\u{2028}' => ' ',
        _ if is_command(c) => '\u{FFFD}',
        _ => c,
    };
    text.chars()
        .map(shown)
        .collect::<String>()
        .replace("##[", "##(")
        .into()
}
