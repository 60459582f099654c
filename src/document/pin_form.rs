//! The ways to write a pin in prose.

use std::ops::Range;

use super::dialect::is_mdx;
use crate::figure::text::{is_one_of, is_space, last_word, trim_end};
use crate::figure::{Locale, Numeral, Reader, ordinals, read_words};

/// How far before a comment its figure may start, in bytes.
const REACH: usize = 120;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum PinForm {
    /// A link, for pages that addsup publishes
    #[default]
    Link,
    /// An HTML comment after the figure, which no renderer shows
    Comment,
    /// A span with a `data-is` attribute, for MDX
    Span,
    /// What `Comment` is in MDX, which does not compile with HTML's.
    #[value(skip)]
    MdxComment,
}

impl PinForm {
    /// The same form as the file at `path` can hold it.
    pub fn in_file(self, path: &str) -> Self {
        match self {
            Self::Comment if is_mdx(path) => Self::MdxComment,
            other => other,
        }
    }

    pub fn write(self, text: &str, formula: &str) -> String {
        match self {
            Self::Link => format!("[{text}](={formula})"),
            Self::Comment => format!("{text}<!--={formula}-->"),
            Self::MdxComment => format!("{text}{{/*={formula}*/}}"),
            Self::Span => format!("<span data-is=\"{formula}\">{text}</span>"),
        }
    }
}

/// The formula of a comment that is a pin. `==== Part 2 ====` and `= 80 × 1.2` are notes.
pub(super) fn target_of(comment: &str) -> Option<&str> {
    let rest = comment.trim_matches('-').trim().strip_prefix(['=', '＝'])?;
    let is_ornament = rest.starts_with(['=', '>', '<']) || rest.ends_with('=');
    let is_spaced = !comment.starts_with('=') && rest.starts_with(char::is_whitespace);
    let is_note = is_spaced && !rest.trim_start().starts_with(char::is_alphabetic);
    (!is_ornament && !is_note).then(|| rest.trim())
}

/// The formula of a comment that would be a pin but for its `=`: `==after`, `after=`, `= -after`.
pub(super) fn missed_target(comment: &str) -> Option<&str> {
    const LEADS: [&str; 8] = ["==", "=>", ":=", "?=", "≈", "pin=", "pin:", "data-is="];
    let text = comment.trim_matches('-').trim();
    let text = (text.strip_prefix("(=").and_then(|it| it.strip_suffix(')')))
        .or_else(|| LEADS.iter().find_map(|it| text.strip_prefix(it)))
        .or_else(|| text.strip_prefix('=').unwrap_or(text).strip_suffix('='))
        .map(str::trim)
        .filter(|it| it.starts_with(char::is_alphabetic))
        // `= 2 * after` is a formula, and `= 2 boxes` a note.
        .or_else(|| {
            let rest = text.strip_prefix('=')?.trim();
            let lead = rest[..rest.find(char::is_alphabetic)?].trim_end();
            lead.ends_with(['-', '+', '*', '/', '[']).then_some(rest)
        })?;
    let name = &text[text.find(char::is_alphabetic)?..];
    let is_formula = |c: char| c.is_alphanumeric() || "_.,+-*/^%()[]".contains(c);
    (name.chars().all(is_formula) && !text.starts_with(['=', '>', '<'])).then_some(text)
}

/// The text of the comment, in HTML's form or MDX's, that `source` opens with. One that does not
/// close nearby ends with its line.
pub(super) fn comment_at(source: &str) -> Option<&str> {
    let near = &source[..source.floor_char_boundary(500)];
    let (rest, close) = match near.strip_prefix("<!--") {
        Some(rest) => (rest, "-->"),
        None => (near.strip_prefix("{/*")?, "*/}"),
    };
    Some(
        rest.split_once(close)
            .map_or(rest.lines().next().unwrap_or(""), |it| it.0),
    )
}

/// Whether a comment pin comes next, past what closes there and past a unit.
pub(super) fn comes_next(source: &str) -> bool {
    let near = &source[..source.floor_char_boundary(2 * REACH)];
    let Some(length) = near.find("<!--").into_iter().chain(near.find("{/*")).min() else {
        return false;
    };
    let mut rest = &near[..length];
    loop {
        rest = rest.trim_start_matches(['*', '_', '~']);
        let tag = rest.strip_prefix("</").and_then(|it| it.split_once('>'));
        match tag.or_else(|| rest.strip_prefix("](")?.split_once(')')) {
            Some((_, after)) => rest = after,
            None => break,
        }
    }
    is_label(rest.trim_end_matches(['*', '_', ' ']), true)
        && comment_at(&source[length..]).and_then(target_of).is_some()
}

/// Where the `−` or the `minus` starts that `before` ends with, unless it subtracts.
fn loose_sign(before: &str) -> Option<usize> {
    let before = trim_end(before, is_space);
    let (word, _) = last_word(before);
    let rest = before
        .strip_suffix('−')
        .or(is_one_of(word, &["minus", "negative"]).then(|| &before[..before.len() - word.len()]))?;
    let lead = trim_end(rest, is_space);
    (!lead.ends_with(|c: char| c.is_numeric() || "%)".contains(c)) && !lead.ends_with("plus or"))
        .then_some(rest.len())
}

/// Where the figure starts that `text` ends with, with its unit. It lies past `from`. If
/// `takes_label`, one word that is no unit may follow it.
pub(super) fn last_figure(
    text: &str,
    from: usize,
    locale: Locale,
    takes_label: bool,
) -> Option<usize> {
    let near = text.ceil_char_boundary(text.len().saturating_sub(REACH));
    let (window, from) = (&text[near..], from.saturating_sub(near));
    let reader = Reader::prose(locale);
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let extent = |numeral: &Numeral| -> Range<usize> {
        let Numeral::Figure(figure) = numeral else {
            // A version or a name is taken whole.
            let word = window[..numeral.range().start].trim_end_matches(is_in_word);
            return word.len()..numeral.range().end;
        };
        let whole = reader
            .mixed(window, figure)
            .map_or(figure.end(), |it| it.end());
        let before = &window[..figure.range.start];
        // No part of `0x96` or `10_96` is a figure by itself.
        let word = before.trim_end_matches(is_in_word);
        let is_inside =
            window[figure.range.start..].starts_with(char::is_numeric) && word.len() < before.len();
        match before
            .strip_suffix('(')
            .filter(|it| !it.ends_with(char::is_alphanumeric))
        {
            Some(before) if matches!(window.get(whole..), Some(")" | ")%")) => {
                before.len()..window.len()
            }
            _ if is_inside => word.len()..whole,
            _ => loose_sign(before).unwrap_or(before.len())..whole,
        }
    };
    let numerals = reader.numerals(window);
    let mut extents: Vec<_> = numerals.iter().map(extent).collect();
    let starts = window
        .char_indices()
        .filter(|(at, c)| c.is_alphabetic() && !window[..*at].ends_with(char::is_alphanumeric));
    let is_last = |it: &Range<usize>| it.end >= window.len();
    if !extents.iter().any(is_last) {
        extents.extend(starts.filter_map(|(at, _)| {
            Some(
                read_words(window, at)
                    .into_iter()
                    .chain(ordinals::in_words(window, at))
                    .max_by_key(|it| it.range.end)?
                    .range,
            )
        }));
    }
    let has_label =
        |it: &Range<usize>| is_label(window.get(it.end..).unwrap_or_default(), takes_label);
    let found = (extents.iter().find(|it| is_last(it) && it.start >= from))
        .or_else(|| extents.iter().find(|it| is_last(it)))
        .or_else(|| extents.iter().find(|it| it.end > from && has_label(it)))?;
    // In `1<!--=a-->/3` an earlier pin has a part of what reads as one figure.
    let start = match found.start < from {
        true => from + window[from..].find(char::is_numeric)?,
        false => found.start,
    };
    Some(near + start)
}

/// Whether all of this may be the rest of a figure: `×`, ` shares` or ` requests per second`.
pub(super) fn is_label(text: &str, takes_word: bool) -> bool {
    let is_word = |word: &str| {
        word.chars()
            .all(|c| c.is_alphabetic() || "×%°+/-’'".contains(c))
    };
    match text.split(is_space).collect::<Vec<_>>()[..] {
        [attached] => is_word(attached.trim_end_matches(['"', '”', ')', ']', ';', ',', '.'])),
        [attached, word] => takes_word && is_word(attached) && is_word(word),
        ["", word, "per", other] => takes_word && is_word(word) && is_word(other),
        _ => false,
    }
}
