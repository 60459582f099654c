//! The units of `for`, `scan` and `solve`, whose names stand for many values of one unit.

use std::sync::Arc;

use super::check::{Checked, Checker, Kind, unlike};
use super::measure::{Level, Measure};
use crate::core::{Clause, Expr, FormulaError, Node};

impl Checker<'_> {
    pub(super) fn each(&mut self, parts: &[Expr], clauses: &[Clause]) -> Checked {
        let count = self.locals.len();
        for (clause, part) in clauses.iter().zip(&parts[1..]) {
            let kind = self.kind(part)?;
            if let Clause::For(name) = clause {
                self.locals.push((Arc::clone(name), kind.unit.into()));
            }
        }
        let item = self.kind(&parts[0]);
        self.locals.truncate(count);
        Ok(item?.unit.into())
    }

    /// The body of a `->`, and what it gives for these arguments.
    fn invoke<'e>(&mut self, lambda: &'e Expr, kinds: &[Kind]) -> Checked<(&'e Expr, Kind)> {
        let Node::Lambda(names, body) = &lambda.node else {
            return Err(FormulaError::upstream());
        };
        let count = self.locals.len();
        (self.locals).extend(names.iter().cloned().zip(kinds.iter().cloned()));
        let kind = self.kind(body);
        self.locals.truncate(count);
        Ok((body, kind?))
    }

    /// Each step is brought to the unit of the start. A start of 0 takes the unit of the step.
    pub(super) fn scan(&mut self, arguments: &[Expr]) -> Checked {
        let item = Kind::from(self.kind(&arguments[0])?.unit);
        let start = self.kind(&arguments[1])?;
        let mut unit: Measure = start.unit.clone();
        if start.is_any {
            let (count, zero) = (
                self.changes.len(),
                Kind {
                    is_any: true,
                    ..Kind::default()
                },
            );
            unit = self.invoke(&arguments[2], &[zero, item.clone()])?.1.unit;
            self.changes.truncate(count);
        }
        let state = Kind::from(unit);
        let (body, mut step) = self.invoke(&arguments[2], &[state.clone(), item])?;
        let levels = [state.unit.level(), step.unit.level()];
        let is_level = levels[0] == levels[1] || levels.contains(&Level::Either);
        if !(step.is_any || (step.unit.is_like(&state.unit) && is_level)) {
            return Err(unlike(
                "goes through",
                (&arguments[1], &state),
                (body, &step),
            ));
        }
        if !step.is_any {
            self.convert(body, &mut step, &state.unit);
        }
        Ok(state)
    }

    pub(super) fn solve(&mut self, arguments: &[Expr]) -> Checked {
        let unknown = Kind::from(self.common(&arguments[1..], "lies between")?.unit);
        self.invoke(&arguments[0], std::slice::from_ref(&unknown))?;
        Ok(unknown)
    }
}
