//! Footnotes: numbered as they are cited, and gathered at the end of the page.

use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::escape;
use crate::diagnostic::{Code, Diagnostic};
use crate::order::Order;
use crate::source::Source;

#[derive(Default)]
pub(super) struct Footnotes {
    /// By label, in lower case: the note's number, and how often it has been cited.
    cited: FxHashMap<String, (usize, usize)>,
    notes: Vec<(String, String)>,
}

impl Footnotes {
    pub fn cite(&mut self, label: &str, out: &mut String) {
        let next = self.cited.len() + 1;
        let (number, times) = self.cited.entry(label.to_lowercase()).or_insert((next, 0));
        *times += 1;
        let link = format!("<a id=\"fnref:{number}:{times}\" href=\"#fn:{number}\">{number}</a>");
        _ = write!(out, "<sup class=\"footnote-ref\">{link}</sup>");
    }

    pub fn define(&mut self, label: &str, html: String) {
        self.notes.push((label.to_lowercase(), html));
    }

    /// A note that nothing cites comes last, so that no text is lost.
    pub fn finish(mut self, title: &str, back: &str, out: &mut String) {
        if self.notes.is_empty() {
            return;
        }
        let mut number_of = |label: &String| self.cited.remove(label).map(|(number, _)| number);
        let mut notes: Vec<_> = self
            .notes
            .iter()
            .map(|(label, html)| (number_of(label), html))
            .collect();
        notes.order_by_key(|(number, _)| number.unwrap_or(usize::MAX));
        _ = write!(
            out,
            "<section class=\"footnotes\" aria-label=\"{}\">\n<ol>\n",
            escape(title)
        );
        for (number, html) in notes {
            let Some(number) = number else {
                _ = writeln!(out, "<li>{html}</li>");
                continue;
            };
            let (text, end) = html
                .strip_suffix("</p>\n")
                .map_or((&html[..], ""), |text| (text, "</p>"));
            let link = format!(
                "<a class=\"footnote-back\" href=\"#fnref:{number}:1\" aria-label=\"{}\">↩\u{FE0E}</a>",
                escape(back)
            );
            _ = writeln!(out, "<li id=\"fn:{number}\">{text} {link}{end}</li>");
        }
        out.push_str("</ol>\n</section>\n");
    }
}

/// A warning for each `[^note]` in a stretch of text: the parser leaves one that has no note as text.
pub(super) fn undefined(
    source: &Arc<Source>,
    text: Range<usize>,
) -> impl Iterator<Item = Diagnostic> {
    let within = &source.text[text.clone()];
    within.match_indices("[^").filter_map(move |(at, _)| {
        let rest = &within[at + 2..];
        let length = rest.find(|c: char| !(c.is_alphanumeric() || "-_.:".contains(c)))?;
        let (label, start) = (&rest[..length], text.start + at);
        // `[^a-z]` and `[^0-9]` are patterns.
        let is_pattern = ["a-z", "A-Z", "0-9"].iter().any(|it| label.contains(it));
        let is_meant = length > 0 && !is_pattern && !source.text[..start].ends_with('\\');
        (is_meant && rest[length..].starts_with(']')).then(|| {
            let span = source.span(start..start + length + 3);
            Diagnostic::warning(
                Code::BrokenLink,
                span,
                format!("there is no footnote `{label}`"),
            )
            .help(format!(
                "add a line `[^{label}]: …`, or write `\\[^{label}]` for the text"
            ))
        })
    })
}
