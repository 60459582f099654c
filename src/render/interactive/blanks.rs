//! The markup of exercises: a field for each blank, its answer below, and a mark on each piece of
//! the page that a variant replaces.

use std::fmt::Write;
use std::ops::Range;

use super::items::with_item;
use super::state::{Open, Sheet};
use super::subject::explain;
use super::{Interactive, escape};

impl Interactive<'_> {
    /// Puts a field in the place of a blank's content, which is the end of `out`.
    pub(super) fn write_blank(&mut self, open: &Open, at: usize, out: &mut String) -> Option<()> {
        let (page, claim, blank) = (self.page, &open.claims[0], self.sheet.blanks[at].clone());
        let (_, passage, pin) = self.pin(claim.pin)?;
        let mut answer = format!("<b>{}</b>", out.split_off(open.start));
        let scope = self.examples_of(passage);
        let working = page
            .examples
            .formula(&pin.formula, scope)
            .and_then(|(formula, unit)| {
                let expr = with_item(formula.root(), claim.item);
                explain(&page, &expr, &unit, scope, claim, |it| it.write())
            });
        if let Some(working) = working {
            _ = write!(answer, " <span class=\"steps\">{}</span>", escape(&working));
        }
        self.mark_piece(blank.scope, "span", 0, &mut answer);
        self.sheet.order.push((at, answer));

        let number = self.sheet.order.len();
        let mut label = page.word("answer").replace("{number}", &number.to_string());
        if !blank.hint.is_empty() {
            _ = write!(label, " ({})", blank.hint);
        }
        let name = claim.item.map_or(pin.formula.to_string(), |it| {
            format!("{}[{it}]", pin.formula)
        });
        let [before, after] = blank.around.map(|words| {
            let mut words = escape(&words).into_owned();
            self.mark_piece(
                blank.scope.filter(|_| !words.is_empty()),
                "span",
                0,
                &mut words,
            );
            words
        });
        _ = write!(
            out,
            "{before}<span class=\"blank\" data-number=\"{number}\"><input name=\"{}\" aria-label=\"{}\" \
             aria-describedby=\"_mark-{number}\" placeholder=\"{}\" size=\"8\" autocomplete=\"off\" \
             autocapitalize=\"off\" spellcheck=\"false\" enterkeyhint=\"done\"></span>{after}",
            escape(name.trim()),
            escape(&label),
            escape(&blank.hint),
        );
        Some(())
    }

    /// Writes the answers to the blanks since the last call, at a place where a block may stand.
    pub fn write_answers(&mut self, out: &mut String) {
        let first = std::mem::replace(&mut self.answered, self.sheet.order.len());
        if first == self.answered {
            return;
        }
        let (mut marks, mut answers) = (String::new(), String::new());
        for ((_, answer), number) in self.sheet.order[first..].iter().zip(first + 1..) {
            _ = write!(
                marks,
                "<p id=\"_mark-{number}\" data-number=\"{number}\" role=\"status\"></p>"
            );
            _ = write!(answers, "<p data-number=\"{number}\">{answer}</p>");
        }
        let (class, summary) = match self.answered - first {
            1 => ("", "show_answer"),
            _ => (" several", "show_answers"),
        };
        _ = writeln!(
            out,
            "<div class=\"answers{class}\">{marks}<details><summary>{}</summary>{answers}</details></div>",
            escape(self.page.word(summary)),
        );
    }

    /// Marks math, which is `out` from `start` on, if a pin in it may change.
    pub fn math_end(&mut self, source: &Range<usize>, start: usize, out: &mut String) {
        let next = self.math_pins.partition_point(|(at, _)| *at < source.start);
        if let Some((at, scope)) = self.math_pins.get(next).copied()
            && at < source.end
            && self.open_pins.iter().all(Option::is_none)
        {
            self.mark_piece(Some(scope), "span", start, out);
        }
    }

    /// Keeps the end of `out` as a piece of its scope, if that varies.
    pub(super) fn mark_piece(
        &mut self,
        scope: Option<usize>,
        tag: &str,
        start: usize,
        out: &mut String,
    ) {
        if let Some(scope) = scope.filter(|at| self.document.scopes[*at].vary.is_some()) {
            let (piece, pieces) = (
                out.split_off(start),
                self.sheet.pieces.entry(scope).or_default(),
            );
            _ = write!(
                out,
                "<{tag} data-piece=\"{scope}-{}\">{piece}</{tag}>",
                pieces.len()
            );
            pieces.push(piece);
        }
    }

    /// Ends the page with its answers, for print. Nothing for a page without exercises.
    pub fn take_sheet(&mut self, out: &mut String) -> Option<Box<Sheet>> {
        self.write_answers(out);
        if !self.sheet.order.is_empty() {
            let title = escape(self.page.word("answers"));
            _ = write!(
                out,
                "<div class=\"answer-key\" hidden><p><b>{title}</b></p><ol>"
            );
            for (_, answer) in &self.sheet.order {
                _ = write!(out, "<li>{answer}</li>");
            }
            out.push_str("</ol></div>\n");
        }
        let varies = self.document.scopes.iter().any(|it| it.vary.is_some());
        (varies || !self.sheet.order.is_empty()).then(|| std::mem::take(&mut self.sheet).into())
    }

    /// Whether a pin's working could tell the answer to a blank of its scope and section.
    pub(super) fn is_beside_blank(&self, passage: usize) -> bool {
        let scope = self.document.passages[passage].scope;
        self.asking.contains(&(self.section_of(passage), scope))
    }
}
