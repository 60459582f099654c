//! What every generated figure of a page shares: its language, its words and the examples.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Surroundings;
use crate::check::Checked;
use crate::core::{Evaluator, Expr, Name, Node, Rounding, Value};
use crate::document::Document;
use crate::examples::{Entry, Example, Examples};
use crate::figure::Locale;
use crate::pins::Claim;

/// An example, and a position among its entries.
pub type Defined<'a> = (&'a Arc<Example>, usize);

#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub examples: &'a Examples,
    pub locale: Locale,
    pub rounding: Rounding,
    strings: &'a BTreeMap<String, String>,
    checked: &'a Checked,
}

impl<'a> Page<'a> {
    pub fn new(document: &Document, checked: &'a Checked, around: &'a Surroundings) -> Self {
        Self {
            examples: around.examples,
            locale: document.locale,
            rounding: around.rounding,
            strings: around.strings,
            checked,
        }
    }

    pub fn word(&self, key: &str) -> &'a str {
        self.strings.get(key).map_or("", String::as_str)
    }

    /// What stands between the numbers of a list.
    pub fn separator(&self) -> &'static str {
        if self.locale.decimal == ',' {
            "; "
        } else {
            ", "
        }
    }

    pub fn find(&self, name: &Name, scope: &[Arc<Example>]) -> Option<Defined<'a>> {
        self.examples.find(name, scope)
    }

    /// What a formula names, if it is only a name.
    pub fn entry(&self, expr: &Expr, scope: &[Arc<Example>]) -> Option<&'a Entry> {
        let Node::Name(name) = &expr.node else {
            return None;
        };
        self.find(name, scope)
            .map(|(example, at)| &example.entries[at])
    }

    /// The first pin that gives a plain number a currency or a percent sign.
    pub fn claim_of(&self, (example, at): Defined) -> Option<&'a Claim> {
        Some(
            &self.checked.claims[*self
                .checked
                .dressed
                .get(&(Arc::as_ptr(example).addr(), at))?],
        )
    }

    pub fn run<T>(&self, scope: &[Arc<Example>], work: impl FnOnce(&mut Evaluator) -> T) -> T {
        self.examples.run(scope, work)
    }

    pub fn evaluate(&self, expr: &Expr, scope: &[Arc<Example>]) -> Option<Value> {
        self.run(scope, |evaluator| evaluator.evaluate(expr)).ok()
    }
}
