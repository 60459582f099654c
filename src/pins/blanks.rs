//! Where a blank, or a scope that varies, could not work.

use rustc_hash::FxHashMap;

use super::checker::Checker;
use super::claim::{Claim, Statement};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{FenceKind, PassageKind, Pin};

impl Checker<'_> {
    pub(super) fn check_blanks(&mut self) {
        let document = self.prose.document;
        let mut blanks = Vec::new();
        for (index, passage) in document.passages.iter().enumerate() {
            blanks.extend(
                passage
                    .pins
                    .iter()
                    .filter(|pin| pin.is_blank)
                    .map(|pin| (index, pin)),
            );
        }
        let mut by_pin = FxHashMap::<usize, Vec<&Claim>>::default();
        for claim in self.outcome.claims.iter().filter(|_| !blanks.is_empty()) {
            by_pin.entry(claim.pin).or_default().push(claim);
        }
        let faults = blanks.into_iter().filter_map(|(index, pin)| {
            let claims = by_pin.get(&pin.id).map_or(&[][..], |it| it);
            Some((pin, self.why_not_asked(index, pin, claims)?))
        });
        for (pin, (message, help)) in faults.collect::<Vec<_>>() {
            self.bad_pin(pin, message, help);
        }
        for (at, scope) in document.scopes.iter().enumerate() {
            let Some(directive) = &scope.vary else {
                continue;
            };
            let has_calculator = (document.fences.iter())
                .any(|it| it.scope == Some(at) && it.kind == FenceKind::Calculator);
            if scope.live || has_calculator {
                let span = document.source.span(directive.clone());
                let message = "the reader sets this scope's inputs, so they cannot vary too";
                let fault = Diagnostic::error(Code::BadDirective, span, message);
                let help = "give the exercise a scope of its own, with `<!-- example: name -->`";
                self.outcome.diagnostics.push(fault.help(help));
            }
        }
    }

    fn why_not_asked(
        &self,
        index: usize,
        pin: &Pin,
        claims: &[&Claim],
    ) -> Option<(&'static str, &'static str)> {
        let (passage, claims) = (self.prose.texts[index].passage, || claims.iter().copied());
        let is_bound = |it: &Claim| matches!(&it.statement, Statement::Number(it) if it.wording.bound.is_some());
        let is_exempt = |it: &Claim| self.prose.texts[it.passage].passage.exemption.is_some();
        Some(if pin.id == Pin::IN_MATH {
            (
                "a blank cannot stand inside math",
                "end the math before it, as in `$x =$ [4](=?x)`",
            )
        } else if !matches!(passage.kind, PassageKind::Paragraph | PassageKind::Cell) {
            (
                "a reader could not type here",
                "put the blank in a paragraph, a list or a table",
            )
        } else if pin.is_literal() {
            (
                "a blank needs a value to check its answer against",
                "add one to the example; for a word, write `{ text = \"…\" }`",
            )
        } else if self.scope_of(index).is_some_and(|it| it.live) {
            (
                "this scope is live, and a blank's answer cannot follow the reader's changes",
                "give the exercise a scope of its own, and put `<!-- addsup: vary -->` there",
            )
        } else if claims().filter(|it| it.passage == index).count() > 1 {
            (
                "a blank holds one figure",
                "give each figure a blank of its own",
            )
        } else if claims().any(is_bound) {
            (
                "a bound is no answer, since many figures would satisfy it",
                "ask for the figure itself",
            )
        } else if claims().any(|it| !it.holds && is_exempt(it)) {
            (
                "the answer of a blank must be right, even in an exempted block",
                "move the blank out of the block",
            )
        } else {
            return None;
        })
    }
}
