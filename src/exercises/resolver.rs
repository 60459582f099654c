//! The values of a scope's pins, with other inputs.

use std::sync::Arc;

use crate::core::Value;
use crate::examples::{Example, Examples, Resolution};

/// It keeps the latest formula's value, which each cell of a column asks for in turn.
pub(super) struct Resolver<'a> {
    examples: &'a Examples,
    members: Vec<Arc<Example>>,
    latest: Option<(&'a str, Resolution)>,
}

impl<'a> Resolver<'a> {
    /// The scope's examples are looked up again by name.
    pub fn new(examples: &'a Examples, scope: &[Arc<Example>]) -> Self {
        let members = scope
            .iter()
            .filter_map(|it| examples.get(&it.name).cloned());
        Self {
            examples,
            members: members.collect(),
            latest: None,
        }
    }

    pub fn resolve(&mut self, formula: &'a str) -> &Resolution {
        self.latest.take_if(|it| it.0 != formula);
        let resolve = || (formula, self.examples.resolve(formula, &self.members));
        &self.latest.get_or_insert_with(resolve).1
    }

    /// Of a formula, or of one item of it, in its own unit.
    pub fn value(&mut self, formula: &'a str, item: Option<usize>) -> Option<Value> {
        let value = self.resolve(formula).result.as_ref().ok()?;
        item.map_or(Some(value), |it| value.items().get(it))
            .cloned()
    }
}
