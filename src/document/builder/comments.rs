//! The part of the walk that acts on comments, wherever they stand, and on the code that they ask for.

use std::ops::Range;

use super::Builder;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::marks::Mark;
use crate::document::{Passage, PassageKind, Spanned, directive, markdown, pin_form};

impl Builder<'_, '_> {
    pub(super) fn leave_containers(&mut self, at: usize) {
        while self.scopes.is_past_container(at) {
            self.flush();
            self.scopes.leave_container();
        }
    }

    pub(super) fn mark(&mut self, mark: Mark) {
        let source = self.document.source;
        self.leave_containers(mark.start());
        match mark {
            Mark::Container(range) => self.scopes.enter_container(range.end),
            Mark::Comment { whole, text } => {
                self.flush();
                self.comment(&source.text[text.clone()], text.start, whole);
            }
            Mark::Shown { whole, text }
                if matches!(directive::read(&source.text[text.clone()]), Some(Ok(_))) =>
            {
                let fault = Diagnostic::error(
                    Code::BadDirective,
                    source.span(whole),
                    "this directive would be shown as text",
                );
                let help = "write it as `[//]: # (example: a)`, with a blank line above it";
                self.document.diagnostics.push(fault.help(help));
            }
            Mark::Shown { .. } => {}
        }
    }

    /// Reads the comment at `whole`, whose text begins at `start`.
    pub(super) fn comment(&mut self, text: &str, start: usize, whole: Range<usize>) {
        self.heard.push(whole.clone());
        if let Some(target) = pin_form::target_of(text) {
            return self.comment_pin(target, whole);
        }
        let in_prose = !self.open.is_empty();
        (self.scopes).comment((text, start), whole, in_prose, self.dialect, self.document);
    }

    /// Makes a passage of each line.
    pub(super) fn checked_code(&mut self, content: &[Spanned]) {
        self.flush();
        self.scopes.enter_block(self.depth + 1);
        let (code, range) = markdown::aligned(self.parsed, content);
        let mut at = range.start;
        for line in code.split('\n') {
            let start = at + line.len() - line.trim_start().len();
            let mut passage = Passage::new(PassageKind::Plain);
            passage.push_code(line.trim(), start..start + line.trim().len());
            self.finish(passage);
            at += line.len() + 1;
        }
    }
}
