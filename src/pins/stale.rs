//! Mending stale pins, and the figures that can only follow them.

use std::ops::Range;

use super::checker::{Checker, Stale, Target};
use super::claim::{Stated, Statement};
use super::rewrite::Why;
use crate::core::{Number, Value};
use crate::figure::Figure;
use crate::order::Order;
use crate::prose::Change;
use crate::rules::Status;

impl Checker<'_> {
    /// Each stale pin outside an equation.
    pub(super) fn mend_pins(&mut self) {
        for at in 0..self.notes.stale.len() {
            let Stale { claim, target, .. } = &self.notes.stale[at];
            let claim = &self.outcome.claims[*claim];
            let (index, range) = (claim.passage, claim.range());
            let changes = match &claim.statement {
                _ if self.notes.redrawn.contains(&index) => continue,
                Statement::Number(stated)
                    if self
                        .equation_at(index, stated.figure.digits.start)
                        .is_some() =>
                {
                    continue;
                }
                Statement::Number(stated) => self.reword(index, stated, target),
                Statement::Text(range) => self.reword_text(index, range, &target.value),
            };
            self.plan_changes(index, &range, changes);
        }
    }

    fn plan_changes(
        &mut self,
        index: usize,
        range: &Range<usize>,
        changes: Result<Vec<Change>, Why>,
    ) {
        let mend = changes.and_then(|changes| self.mend(index, range, &changes));
        self.plan(index, range, mend.map_err(|why| (why.into(), Vec::new())));
    }

    /// The stale pins whose figures start in a stretch of a passage.
    pub(super) fn stale_within(&self, index: usize, range: &Range<usize>) -> &[Stale] {
        let from = |at: usize| {
            self.notes
                .stale
                .partition_point(|it| it.place < (index, at))
        };
        &self.notes.stale[from(range.start)..from(range.end)]
    }

    /// With no lock to tell, a stale pin shows what a value was. These are the new values of
    /// those in a passage's scope that said `size`, each with whether its figure was a rate.
    pub(super) fn successors(
        &self,
        index: usize,
        size: &Number,
    ) -> impl Iterator<Item = (&Target, bool)> {
        let scope = self.prose.texts[index].passage.scope;
        let found = self
            .notes
            .said
            .get(&(scope, size.abs()))
            .filter(|_| scope.is_some());
        let found = found
            .into_iter()
            .flatten()
            .take(super::former::MOST_MEANINGS);
        found.map(|(at, is_rate)| (&self.notes.stale[*at].target, *is_rate))
    }

    /// Sorts the stale pins, and notes what those said that the lock does not explain.
    pub(super) fn index_stale_pins(&mut self) {
        self.notes.stale.order_by_key(|it| it.place);
        for (at, Stale { claim, target, .. }) in self.notes.stale.iter().enumerate() {
            let claim = &self.outcome.claims[*claim];
            let passage = self.prose.texts[claim.passage].passage;
            if let Statement::Number(stated) = &claim.statement
                && !target.is_proven
                && passage.exemption.is_none()
                && self.new_digits(claim.passage, stated, target).is_ok()
            {
                let key = (passage.scope, stated.figure.value.abs());
                self.notes
                    .said
                    .entry(key)
                    .or_default()
                    .push((at, stated.figure.is_rate()));
            }
        }
    }

    /// A figure of the front matter, where no pin can go, follows the pins that said the same.
    pub(super) fn follow_pins(&mut self, index: usize, figure: &Figure) {
        let stated = Stated::bare(figure.clone());
        let tokens = self.prose.texts[index].tokens();
        let mut texts = self.successors(index, &figure.value).map(|(target, _)| {
            if target
                .entry()
                .is_some_and(|it| super::naming::counts_something_else(tokens, figure, it))
            {
                return Err("it may count something else");
            }
            self.reword(index, &stated, &target.given_by(figure))
        });
        let Some(first) = texts.next() else {
            return;
        };
        let is_sure = texts.all(|it| it == first);
        drop(texts);
        let changes = if is_sure {
            first
        } else {
            Err("the pins that said this now differ")
        };
        self.plan_changes(index, &figure.range, changes);
    }

    /// The total of a pinned column follows its cells, if the rule took it for their sum.
    pub(super) fn mend_totals(&mut self) {
        let plan = &self.outcome.plan;
        let places = plan.mends.iter().map(|it| it.place.start);
        let mut planned: Vec<usize> = places
            .chain(plan.left.iter().map(|it| it.span.range.start))
            .collect();
        planned.order();
        for (index, figure, sum) in std::mem::take(&mut self.notes.totals) {
            let start = self.prose.span(index, figure.range.clone()).range.start;
            if self.rules.verified.at(index, figure.digits.start) == Some(Status::Total)
                && self
                    .outcome
                    .accounted
                    .at(index, figure.digits.start)
                    .is_none()
                && planned.binary_search(&start).is_err()
            {
                let target = Target::of(Value::Number {
                    number: sum,
                    percent: figure.is_rate(),
                });
                let changes = self.reword(index, &Stated::bare(figure.clone()), &target);
                self.plan_changes(index, &figure.range, changes);
            }
        }
    }
}
