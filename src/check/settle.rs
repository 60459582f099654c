//! Which faults are shown: one for each cause, and none from an exempted block.

use super::findings::Fault;
use super::{Checked, Checker, Findings, Status};
use crate::diagnostic::{Code, Diagnostic};

impl Checker<'_> {
    pub(super) fn settle(mut self) -> Checked {
        let document = self.prose.document;
        let misfits = std::mem::take(&mut self.misfits.faults);
        let mut wrong = Findings::default();
        for fault in misfits
            .iter()
            .filter(|fault| fault.diagnostic.code != Code::UnpinnedFigure)
        {
            fault
                .involves
                .iter()
                .for_each(|place| wrong.judged(place.clone(), Status::Unchecked));
        }
        wrong.sort();
        let mut by_rules = std::mem::take(&mut self.rules.faults);
        by_rules.retain(|fault| {
            !fault.involves.iter().any(|place| wrong.touches(place))
                && !self.is_about_literal(fault)
        });

        let mut shows_mistake = vec![false; document.exemptions.len()];
        for Fault {
            diagnostic,
            involves,
        } in misfits.into_iter().chain(by_rules)
        {
            match involves
                .iter()
                .find_map(|(passage, _)| document.passages[*passage].exemption)
            {
                Some(exemption) => {
                    shows_mistake[exemption] |= diagnostic.code != Code::UnpinnedFigure
                }
                None if self.settings.reports(diagnostic.code) => {
                    self.checked.diagnostics.push(diagnostic)
                }
                None => {}
            }
        }
        // With a value or a pin that could not be read, a block's mistake may have gone unseen.
        let is_sure = self.examples.diagnostics().is_empty()
            && !self
                .checked
                .diagnostics
                .iter()
                .any(|it| matches!(it.code, Code::UnknownName | Code::BadPin));
        for (exemption, shows_mistake) in document.exemptions.iter().zip(shows_mistake) {
            if exemption.must_be_wrong && !shows_mistake && is_sure {
                let span = document.source.span(exemption.directive.clone());
                let fault = Diagnostic::error(
                    Code::BadDirective,
                    span,
                    "this block is marked as wrong, but no figure in it is",
                );
                self.checked
                    .diagnostics
                    .push(fault.help("take the directive out, or use `<!-- addsup: skip -->`"));
            }
        }
        self.checked
    }

    /// Whether the figure that a rule blames is one that the author said to leave alone.
    fn is_about_literal(&self, fault: &Fault) -> bool {
        let blamed = &fault.diagnostic.span.range;
        fault.involves.iter().any(|(passage, _)| {
            let pins = &self.prose.document.passages[*passage].pins;
            let pin = pins.get(pins.partition_point(|pin| pin.source.end <= blamed.start));
            pin.is_some_and(|pin| {
                pin.formula == "literal"
                    && pin.source.start <= blamed.start
                    && blamed.end <= pin.source.end
            })
        })
    }
}
