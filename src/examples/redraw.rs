//! Some of a project's examples, computed again from other inputs.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::collection::Placed;
use super::evaluate::{Budget, Group};
use super::example::Assert;
use super::read::Draft;
use super::{Entry, Example, Examples};
use crate::core::{Formula, Value};

/// An example's name, the position of one of its inputs, and another value for that.
pub type Draw<'a> = (&'a str, usize, Value);

impl Examples {
    /// These examples and all that they read, with other inputs. One that then fails an assertion
    /// or lacks a value has a diagnostic. Prose may not round a value that `is_exact`.
    pub fn redrawn(
        &self,
        wanted: &[Arc<Example>],
        draws: &[Draw],
        is_exact: impl Fn(&Example, usize) -> bool,
    ) -> Self {
        let mut examples = Self {
            defined: Arc::clone(&self.defined),
            arithmetic: self.arithmetic,
            exists: true,
            ..Self::default()
        };
        let mut drafts = Vec::new();
        for placed in self.with_reads(wanted) {
            let own = || draws.iter().filter(|it| it.0 == placed.example.name);
            if own().next().is_none() && placed.example.reads.is_empty() {
                examples.placed.push(placed.clone());
                continue;
            }
            let mut draft = placed.draft();
            for (_, at, value) in own() {
                draft.example.entries[*at].value = Some(value.clone());
            }
            drafts.push(draft);
        }
        examples.index();
        Group::evaluate(&mut drafts, &examples, &Budget::default());
        for Draft { example, .. } in &mut drafts {
            for at in 0..example.entries.len() {
                example.entries[at].exact |= is_exact(example, at);
            }
        }
        examples.place(drafts);
        examples
    }

    /// Whether an example has every value, and all its assertions hold.
    pub fn is_sound(&self, name: &str) -> bool {
        (self.positions.get(name)).is_some_and(|at| self.placed[*at].is_sound)
    }

    /// The names of these examples, and of all that they read.
    pub fn names_read_by(&self, wanted: &[Arc<Example>]) -> Vec<&str> {
        let all = self.with_reads(wanted).into_iter();
        all.map(|it| &*it.example.name).collect()
    }

    fn with_reads(&self, wanted: &[Arc<Example>]) -> Vec<&Placed> {
        let mut waiting: Vec<&str> = wanted.iter().map(|it| &*it.name).collect();
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        while let Some(name) = waiting.pop() {
            if let Some(at) = self.positions.get(name).filter(|at| seen.insert(**at)) {
                waiting.extend(self.placed[*at].example.reads.iter().map(String::as_str));
                found.push(&self.placed[*at]);
            }
        }
        found
    }
}

impl Placed {
    /// The example as it was before it was evaluated.
    fn draft(&self) -> Draft {
        // A checked formula has its conversions written in, and checking would add them again.
        let parsed = |it: &Formula| Formula::parse(it.text()).unwrap_or_else(|_| it.clone());
        let entry = |it: &Entry| Entry {
            formula: it.formula.as_ref().map(parsed),
            value: it.value.clone().filter(|_| it.is_input()),
            ..it.clone()
        };
        let assert = |it: &Assert| Assert {
            formula: parsed(&it.formula),
            range: it.range.clone(),
        };
        let old = &*self.example;
        let mut example = Example {
            name: old.name.clone(),
            entries: old.entries.iter().map(entry).collect(),
            asserts: old.asserts.iter().map(assert).collect(),
            reads: old.reads.clone(),
            header: old.header.clone(),
            ..Example::default()
        };
        example.index_entries();
        Draft {
            example,
            chunk: self.chunk.clone(),
            diagnostics: Vec::new(),
        }
    }
}
