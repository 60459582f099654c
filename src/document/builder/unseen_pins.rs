//! The part of the walk that reads the pins which no renderer shows, and the code that they pin.

use std::ops::Range;

use super::Builder;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::pin_form::{self, PinForm};
use crate::document::{Passage, PassageKind, Pin};
use crate::figure::text::{BARRIER, is_digit, is_space};

impl Builder<'_, '_> {
    fn refuse_pin(&mut self, place: Range<usize>, message: &str, help: &str) {
        let fault = Diagnostic::error(Code::BadPin, self.document.source.span(place), message);
        self.document.diagnostics.push(fault.help(help));
    }

    fn add_pin(&mut self, mut pin: Pin) {
        pin.id = self.document.pin_count;
        self.document.pin_count += usize::from(self.keep_pin(pin));
    }

    pub(super) fn comment_pin(&mut self, target: &str, comment: Range<usize>) {
        let passage = self.open.last().filter(|_| self.hidden == 0);
        let found = passage.and_then(|it| Some((it, self.before_comment(it, &comment)?)));
        let Some((passage, range)) = found else {
            let help = "a comment goes right after its figure, as in `96<!--=after-->`; for words or an operand, \
                        write `<span data-is=\"side\">below</span>`";
            return self.refuse_pin(comment, "no figure stands just before this pin", help);
        };
        let start = match range.is_empty() {
            true => comment.start,
            false => passage.source_range(range.clone()).start,
        };
        let pin = Pin::new(0, range, target, start..comment.end);
        self.add_pin(Pin {
            form: PinForm::Comment,
            ..pin
        });
    }

    /// The stretch of a passage that a comment at its end pins.
    fn before_comment(&self, passage: &Passage, comment: &Range<usize>) -> Option<Range<usize>> {
        let source = &self.document.source.text;
        let mut text = passage.text.trim_end_matches(is_space);
        if source[..comment.start]
            .trim_end_matches(['*', '_'])
            .ends_with("~~")
        {
            text = text.strip_suffix(BARRIER).unwrap_or(text);
        }
        let is_apart = passage.text.ends_with(is_space);
        let next = source[comment.end..].trim_start_matches(['*', '_', '`', '$', '€', '£']);
        let precedes_figure = next.starts_with(is_digit);
        if precedes_figure && (is_apart || !text.ends_with(is_digit)) {
            return None;
        }
        let from = passage.pins.last().map_or(0, |pin| pin.range.end);
        let math = passage.maths.last().filter(|math| {
            let rest = text.get(math.range.end + BARRIER.len_utf8()..);
            rest.is_some_and(|it| pin_form::is_label(it, !is_apart)) && math.range.start > from
        });
        let start = (math.map(|it| it.range.start - BARRIER.len_utf8()))
            .or_else(|| pin_form::last_figure(text, from, self.document.locale, !is_apart))
            .or_else(|| {
                passage
                    .code_at(text.len().checked_sub(1)?)
                    .filter(|it| *it >= from)
            })
            // A header's name is no figure, and a cell is short enough to be pinned whole.
            .or_else(|| (from == 0 && self.is_in_cell(passage)).then_some(0))?;
        // After `2^10`, the pin could be for the power or for its exponent.
        let is_operand = text[..start].ends_with(['^', '√']) && !next.starts_with("</sup");
        (!is_operand).then_some(start..text.len())
    }

    fn is_in_cell(&self, passage: &Passage) -> bool {
        passage.kind == PassageKind::Cell
            || self.open_tables.last().is_some_and(|it| it.cell.is_some())
    }

    /// Makes the span that has just opened a pin.
    pub(super) fn start_span_pin(&mut self, target: &str, value: Range<usize>) {
        let Some((tag, slot @ None)) = self
            .open_spans
            .last_mut()
            .filter(|_| self.in_span_tag && self.hidden == 0)
        else {
            return;
        };
        if self.open.is_empty() {
            self.open.push(Passage::new(PassageKind::Plain));
        }
        let at = self.open.last().map_or(0, |it| it.text.len());
        let target = target.trim().trim_start_matches('=');
        let pin = Pin::new(0, at..at, target, *tag..value.end);
        self.heard.push(pin.source.clone());
        *slot = Some(Pin {
            form: PinForm::Span,
            ..pin
        });
    }

    pub(super) fn end_span(&mut self, end: usize) {
        if let Some((_, Some(mut pin))) = self.open_spans.pop() {
            pin.range.end = self.passage().text.len().max(pin.range.start);
            pin.source.end = end;
            self.add_pin(pin);
        }
    }

    /// A passage ends, and no pin runs on into the next.
    pub(super) fn refuse_open_spans(&mut self) {
        while let Some((_, pin)) = self.open_spans.pop() {
            let Some(pin) = pin else { continue };
            let help = "write `</span>` after its figure, in the same paragraph or cell";
            self.refuse_pin(pin.source, "this pin is not closed", help);
        }
    }

    fn is_in_span_pin(&self) -> bool {
        self.open_spans
            .iter()
            .rev()
            .take(4)
            .any(|(_, pin)| pin.is_some())
    }

    /// Whether a pin asks for the text of the `<code>` or the like whose tag starts at `at`.
    pub(super) fn is_pinned_element(&self, name: &str, at: usize) -> bool {
        let mut parts = self.document.source.text[at + 1..].splitn(2, '<');
        let after = parts
            .nth(1)
            .and_then(|it| it.strip_prefix('/')?.strip_prefix(name)?.strip_prefix('>'));
        matches!(name, "code" | "kbd" | "samp" | "tt")
            && self.hidden == 0
            && (self.is_in_span_pin() || after.is_some_and(pin_form::comes_next))
    }

    /// Inline code is no prose, unless a pin asks for it.
    pub(super) fn inline_code(&mut self, code: &str, range: Range<usize>) {
        let source = self.document.source;
        let (written, after) = (&source.text[range.clone()], &source.text[range.end..]);
        let from = if self.hidden > 0 {
            None
        } else if self.is_in_span_pin() || self.is_all_of_a_pin(after) {
            Some(0)
        } else if pin_form::comes_next(after) {
            // After `5 * 60`, the pin could be for the product or for its factor.
            let is_operand = |start: &usize| {
                let before = code[..*start].trim_end();
                let left = before.trim_end_matches(['*', '/', '+', '-', '<', '>', ' ']);
                left.len() < before.len() && left.ends_with(is_digit)
            };
            let start = pin_form::last_figure(code, 0, self.document.locale, false);
            Some(start.unwrap_or(0)).filter(|it| !is_operand(it))
        } else {
            None
        };
        if from != Some(0) {
            self.passage().push_mark(BARRIER, range.start);
        }
        if let Some(code) = from.map(|from| &code[from..]) {
            let start = written.rfind(code).map(|at| range.start + at);
            let place = start.map_or(range, |start| start..start + code.len());
            self.passage().push_code(code, place);
        }
    }

    /// Whether what comes before `after` is all of a link pin, or of a cell in a pinned column.
    fn is_all_of_a_pin(&self, after: &str) -> bool {
        let after = after.trim_start_matches(['*', '_', ' ']);
        let Some(passage) = self.open.last() else {
            return false;
        };
        let is_column_pinned = || {
            let table = self.document.tables.last()?;
            let header = &self.document.passages[*table.header.get(table.rows.last()?.len())?];
            let names_column = |pin: &Pin| {
                pin.form != PinForm::Link || !header.text[pin.range.clone()].contains(is_digit)
            };
            Some(header.pins.iter().any(names_column))
        };
        match self.open_pins.last() {
            Some(pin) => pin.range.start == passage.text.len() && after.starts_with("]("),
            None => {
                (passage.kind == PassageKind::Cell && passage.text.is_empty())
                    && (after.is_empty() || after.starts_with(['|', '\n']))
                    && is_column_pinned() == Some(true)
            }
        }
    }
}
