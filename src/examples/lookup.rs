//! Running a formula whose names have been checked already.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Example, Examples};
use crate::core::{Evaluator, Expr, FormulaError, Name};

impl Examples {
    /// The example that defines a name, and its position there. The checks have refused every
    /// name that two examples in scope share.
    pub fn find(&self, name: &Name, scope: &[Arc<Example>]) -> Option<(&Arc<Example>, usize)> {
        let in_scope = || scope.iter().find(|it| it.position(&name.name).is_some());
        let owner = name
            .example
            .as_deref()
            .or_else(|| Some(&in_scope()?.name))?;
        let example = self.get(owner)?;
        Some((example, example.position(&name.name)?))
    }

    /// Each value that these formulas read, at any remove, by its example's name and its position.
    pub fn read_by(&self, formulas: &[Expr], scope: &[Arc<Example>]) -> FxHashSet<(&str, usize)> {
        let mut waiting: Vec<_> = formulas.iter().map(|it| (it, scope)).collect();
        let mut read = FxHashSet::default();
        while let Some((expr, scope)) = waiting.pop() {
            self.each_name(expr, &mut |name| {
                if let Some((example, at)) = self.find(name, scope)
                    && read.insert((&*example.name, at))
                    && let Some(formula) = &example.entries[at].formula
                {
                    waiting.push((formula.root(), std::slice::from_ref(example)));
                }
            });
        }
        read
    }

    pub fn run<T>(&self, scope: &[Arc<Example>], work: impl FnOnce(&mut Evaluator) -> T) -> T {
        let lookup = |name: &Name| {
            let value = (self.find(name, scope)).and_then(|(it, at)| it.entries[at].value.clone());
            value.ok_or_else(FormulaError::upstream)
        };
        work(&mut Evaluator::new(
            self.functions(),
            self.arithmetic.rounding,
            &lookup,
        ))
    }
}
