//! Text that was meant as a pin and that Markdown did not read as one.

use std::ops::Range;

use super::checker::Checker;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::PassageKind;
use crate::rules::Status;
use crate::scan::Needle;

/// How far from its `](=` a pin's ends are looked for, in bytes.
const REACH: usize = 200;

impl Checker<'_> {
    pub(super) fn check_stray_pins(&mut self) {
        static CLOSING: [Needle; 1] = [Needle::new("]")];
        (self.prose.holding(&CLOSING).into_iter()).for_each(|index| self.check_brackets(index));
    }

    fn check_brackets(&mut self, index: usize) {
        let passage = self.prose.texts[index].passage;
        let text = &passage.text;
        for at in memchr::memchr_iter(b']', text.as_bytes()) {
            let Some(range) = extent(text, at) else {
                continue;
            };
            let span = self.prose.span(index, range.clone());
            let source = &span.source.text;
            if source[..span.range.start].ends_with('\\')
                || span.text().contains("\\]")
                || span.text().contains("]\\(")
            {
                continue;
            }
            let written = &text[range.clone()];
            let formula = written
                .split_once("(=")
                .map_or("", |(_, rest)| rest.strip_suffix(')').unwrap_or(rest));
            let help = if passage.kind == PassageKind::Plain {
                "in raw HTML, write `96<!--=after-->`; in front matter, a figure only has to agree with its scope".into()
            } else if passage.math_at(at).is_some() {
                "in math, a pin is written `\\pin{after}{96}`".into()
            } else if written.contains("] (") {
                "take out the space after `]`".into()
            } else if formula.contains(' ') && written.ends_with(')') {
                format!("a formula with spaces needs angle brackets: `(<={formula}>)`")
            } else {
                "a pin is written `[96](=after)`, with every bracket closed".to_string()
            };
            self.outcome
                .accounted
                .add((index, range), Status::Unchecked);
            let fault = Diagnostic::error(
                Code::BadPin,
                span,
                "this looks like a pin, but would be shown as text",
            );
            self.outcome.diagnostics.push(fault.help(help));
        }
    }
}

/// The would-be pin around the `]` at `at`.
fn extent(text: &str, at: usize) -> Option<Range<usize>> {
    let rest = &text[at..text.floor_char_boundary(at + REACH)];
    let close = rest.find(')');
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name
                .chars()
                .all(|c| c.is_alphanumeric() || "_.".contains(c))
    };
    let is_spaced = rest.starts_with("] (=") && close.is_some_and(|close| is_name(&rest[4..close]));
    if !(is_spaced
        || ["](=", "](<=", "]( ="]
            .iter()
            .any(|opening| rest.starts_with(opening)))
    {
        return None;
    }
    let mut depth = 0;
    let end = rest.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ')' && depth == 0
    });
    let from = text.ceil_char_boundary(at.saturating_sub(REACH));
    let start = text[from..at].rfind('[').map_or(at, |open| from + open);
    Some(
        start
            ..at + end
                .or(close)
                .map_or(rest.find([' ', '\n']).unwrap_or(rest.len()), |end| end + 1),
    )
}
