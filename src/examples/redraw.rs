//! Some of a project's examples, computed again from other inputs.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::collection::Placed;
use super::evaluate::{Budget, Group};
use super::example::Assert;
use super::read::Draft;
use super::{Entry, Example, Examples};
use crate::core::{Formula, Value};

/// An example's name, the position of one of its values, and another value for that.
pub type Draw<'a> = (&'a str, usize, Value);

/// Some examples and all that they read. All its draws together have one project's allowance.
pub struct Redraw<'a> {
    examples: &'a Examples,
    /// Each with whether a draw can change it.
    placed: Vec<(&'a Placed, bool)>,
    budget: Budget,
}

impl<'a> Redraw<'a> {
    /// Only the values of the examples that are `drawn` will change.
    pub fn new(examples: &'a Examples, wanted: &[Arc<Example>], drawn: &[Arc<Example>]) -> Self {
        let mut waiting: Vec<&str> = wanted.iter().map(|it| &*it.name).collect();
        let (mut seen, mut all) = (FxHashSet::default(), Vec::new());
        while let Some(name) = waiting.pop() {
            if let Some(at) = examples.positions.get(name).filter(|at| seen.insert(**at)) {
                let placed = &examples.placed[*at];
                waiting.extend(placed.example.reads.iter().map(String::as_str));
                all.push(placed);
            }
        }
        let mut changing: FxHashSet<&str> = drawn.iter().map(|it| &*it.name).collect();
        let mut waiting: Vec<&str> = changing.iter().copied().collect();
        let mut readers = FxHashMap::<&str, Vec<&str>>::default();
        for example in all.iter().map(|it| &it.example) {
            for read in &example.reads {
                readers.entry(read).or_default().push(&example.name);
            }
        }
        while let Some(name) = waiting.pop() {
            let own = readers.remove(name).unwrap_or_default();
            waiting.extend(own.into_iter().filter(|it| changing.insert(it)));
        }
        let changes = |it: &'a Placed| (it, changing.contains(&*it.example.name));
        Self {
            examples,
            placed: all.into_iter().map(changes).collect(),
            budget: Budget::default(),
        }
    }

    /// The examples with other values, and the first fault of those, such as a false assertion.
    pub fn with(&self, draws: &[Draw]) -> (Examples, Option<String>) {
        let mut examples = Examples {
            defined: Arc::clone(&self.examples.defined),
            arithmetic: self.examples.arithmetic,
            exists: true,
            ..Examples::default()
        };
        let mut drafts = Vec::new();
        for (placed, changes) in &self.placed {
            if !changes {
                examples.placed.push((*placed).clone());
                continue;
            }
            let mut draft = placed.draft();
            for (_, at, value) in draws.iter().filter(|it| it.0 == placed.example.name) {
                let entry = &mut draft.example.entries[*at];
                (entry.value, entry.formula) = (Some(value.clone()), None);
            }
            drafts.push(draft);
        }
        examples.index();
        Group::evaluate(&mut drafts, &examples, &self.budget);
        let fault = drafts
            .iter()
            .find_map(|it| Some(it.diagnostics.first()?.message.clone()));
        examples.place(drafts);
        (examples, fault)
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
