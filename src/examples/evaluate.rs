//! Computing the values of a group of examples, each after those that it needs.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use super::example::Mistake;
use super::functions::Defined;
use super::order::{Step, dependency_order, describe};
use super::read::Draft;
use super::{Entry, Example, Examples, names, units};
use crate::core::limits::{MAX_PROJECT_STEPS, STEPS_FOR_ELEMENT};
use crate::core::{Evaluator, Fault, Formula, FormulaError, Measure, Name, Node, Value};
use crate::diagnostic::{Code, Diagnostic, Related};
use crate::order::Order;

/// A formula that takes fewer steps is not counted; the limit on a file's size bounds those.
const FREE_STEPS: u64 = 64;

#[derive(Default)]
pub struct Budget {
    used: AtomicU64,
    reported: AtomicBool,
}

/// Examples that may read each other and those that are `finished`.
pub struct Group<'a> {
    drafts: &'a mut [Draft],
    positions: FxHashMap<String, usize>,
    finished: &'a Examples,
    budget: &'a Budget,
}

/// Fills in which other examples this one reads.
pub fn trace_reads(example: &mut Example, defined: &Defined) {
    let formulas = example
        .entries
        .iter()
        .filter_map(|entry| entry.formula.as_ref());
    let mistakes = example
        .entries
        .iter()
        .flat_map(|it| &it.for_readers().mistakes);
    let formulas = formulas.chain(mistakes.map(|it| &it.formula));
    for formula in formulas.chain(example.asserts.iter().map(|it| &it.formula)) {
        defined.each_name(formula.root(), &mut |name| {
            let other = name
                .example
                .as_deref()
                .filter(|other| *other != example.name);
            example.reads.extend(other.map(String::from));
        });
    }
    example.reads.order();
    example.reads.dedup();
}

impl<'a> Group<'a> {
    pub fn evaluate(drafts: &'a mut [Draft], finished: &'a Examples, budget: &'a Budget) {
        let mut positions = FxHashMap::default();
        if drafts.len() > 1 {
            positions.extend(drafts.iter().map(|it| it.example.name.clone()).zip(0..));
        }
        let mut group = Self {
            drafts,
            positions,
            finished,
            budget,
        };
        group.compute_entries();
        for home in 0..group.drafts.len() {
            group.compute_mistakes(home);
            for at in 0..group.drafts[home].example.asserts.len() {
                let assert = &group.drafts[home].example.asserts[at];
                let failure = match group.checked(home, &assert.formula) {
                    Ok((formula, _)) => {
                        group.drafts[home].example.asserts[at].formula = formula;
                        group.test_assert(home, at)
                    }
                    Err(error) => group.report(home, &assert.formula, &assert.range, error),
                };
                group.drafts[home].diagnostics.extend(failure);
            }
        }
    }

    fn compute_entries(&mut self) {
        let (mut firsts, mut places) = (Vec::new(), Vec::new());
        for (home, draft) in self.drafts.iter().enumerate() {
            firsts.push(places.len());
            places.extend((0..draft.example.entries.len()).map(|at| (home, at)));
        }
        let steps = dependency_order(places.len(), |node, needs| {
            let (home, at) = places[node];
            let Some(formula) = &self.drafts[home].example.entries[at].formula else {
                return;
            };
            self.finished
                .defined
                .each_name(formula.root(), &mut |name| {
                    needs.extend(self.member(home, name).and_then(|member| {
                        Some(firsts[member] + self.drafts[member].example.position(&name.name)?)
                    }));
                });
        });
        let mut circular = vec![false; places.len()];
        for step in steps {
            match step {
                Step::Ready(node) if !circular[node] => self.compute(places[node]),
                Step::Ready(_) => {}
                Step::Cycle(members, length) => {
                    circular[members[0]] = true;
                    let (home, at) = places[members[0]];
                    let chain = describe(&members, length, |node| self.title(home, places[node]));
                    let draft = &mut self.drafts[home];
                    let entry = &draft.example.entries[at];
                    let message = format!("`{}` depends on itself: {chain}", entry.name);
                    let span = draft.chunk.span(&entry.range);
                    draft
                        .diagnostics
                        .push(Diagnostic::error(Code::BadFormula, span, message));
                }
            }
        }
    }

    fn compute_mistakes(&mut self, home: usize) {
        for at in 0..self.drafts[home].example.entries.len() {
            for nth in 0..self.drafts[home].example.entries[at]
                .for_readers()
                .mistakes
                .len()
            {
                let entry = &self.drafts[home].example.entries[at];
                let Mistake { formula, range, .. } = &entry.for_readers().mistakes[nth];
                match self.wrong_answer(home, entry, formula) {
                    Ok(value) => {
                        let entry = &mut self.drafts[home].example.entries[at];
                        entry.for_readers_mut().mistakes[nth].value = Some(value)
                    }
                    Err(error) => {
                        let diagnostic = self.report(home, formula, range, error);
                        self.drafts[home].diagnostics.extend(diagnostic);
                    }
                }
            }
        }
    }

    /// A mistake may well have the wrong unit, and is then taken as a bare number.
    fn wrong_answer(
        &self,
        home: usize,
        entry: &Entry,
        formula: &Formula,
    ) -> Result<Value, FormulaError> {
        let right = entry.value.as_ref().ok_or_else(FormulaError::upstream)?;
        let (formula, unit) = self.checked(home, formula)?;
        let value = self.run(home, &formula, |it| it.evaluate(formula.root()))?;
        let kind = |it: &Value| it.items().first().map(std::mem::discriminant);
        if kind(&value) != kind(right) || ![1, right.items().len()].contains(&value.items().len()) {
            let (wrong, name) = (crate::core::show(&value), &entry.name);
            let message = format!("this gives {wrong}, which nobody could answer for `{name}`");
            return Err(FormulaError::mistyped(message));
        }
        let conversion = unit.conversion_to(&entry.unit).filter(|_| !unit.is_bare());
        Ok(conversion.map_or(value.clone(), |it| value.converted(&it)))
    }

    /// An entry's name as a formula of `home` would write it.
    fn title(&self, home: usize, (member, at): (usize, usize)) -> String {
        let example = &self.drafts[member].example;
        match member == home {
            true => example.entries[at].name.to_string(),
            false => format!("{}.{}", example.name, example.entries[at].name),
        }
    }

    fn member(&self, home: usize, name: &Name) -> Option<usize> {
        match name.example.as_deref() {
            Some(other) if other != self.drafts[home].example.name => {
                self.positions.get(other).copied()
            }
            _ => Some(home),
        }
    }

    fn find(&self, home: usize, name: &Name, formula: &str) -> Result<&Entry, FormulaError> {
        let members = self.drafts.iter().map(|it| it.example.name.as_str());
        let known = members.chain(self.finished.names());
        let other = name.example.as_deref().unwrap_or_default();
        let example = match (self.member(home, name), self.finished.get(other)) {
            (Some(member), _) => &self.drafts[member].example,
            (None, Some(finished)) => &**finished,
            (None, None) if self.finished.unreadable => return Err(FormulaError::upstream()),
            (None, None) => return Err(names::unknown_example(other, formula, known)),
        };
        example
            .get(&name.name)
            .ok_or_else(|| match names::uses_refused(formula, known) {
                true => FormulaError::upstream(),
                false => names::unknown_value(&name.name, formula, &[example]),
            })
    }

    /// A formula with its names and units checked and its conversions written in, and its unit.
    fn checked(&self, home: usize, formula: &Formula) -> Result<(Formula, Measure), FormulaError> {
        let in_scope = |name: &str| self.drafts[home].example.get(name).is_some();
        self.finished.checked(formula, &in_scope, &|name| {
            self.find(home, name, formula.text())
        })
    }

    /// Runs `work` with an evaluator that knows the names of `home`.
    fn run<T>(
        &self,
        home: usize,
        formula: &Formula,
        work: impl FnOnce(&mut Evaluator) -> Result<T, FormulaError>,
    ) -> Result<T, FormulaError> {
        let find = |name: &Name| self.find(home, name, formula.text());
        let functions = self.finished.functions();
        if self.budget.used.load(Ordering::Relaxed) > MAX_PROJECT_STEPS {
            return Err(self.budget.refusal());
        }
        let lookup = |name: &Name| find(name)?.value.clone().ok_or_else(FormulaError::upstream);
        let mut evaluator = Evaluator::new(functions, self.finished.arithmetic.rounding, &lookup);
        let outcome = work(&mut evaluator);
        self.budget.spend(evaluator.steps_taken());
        outcome
    }

    fn compute(&mut self, (home, at): (usize, usize)) {
        let entry = &self.drafts[home].example.entries[at];
        let Some(formula) = &entry.formula else {
            return;
        };
        let mut formula = formula.clone();
        let outcome = self
            .checked(home, &formula)
            .and_then(|(checked, mut unit)| {
                formula = checked;
                if let Some(conversion) = entry.conversion(&unit)? {
                    unit = conversion.to.clone();
                    if !conversion.changes_nothing() {
                        formula = formula.with_root(formula.root().clone().converted(conversion));
                    }
                }
                Ok((
                    self.run(home, &formula, |it| it.evaluate(formula.root()))?,
                    unit,
                ))
            });
        match outcome {
            Ok((value, unit)) => {
                let value = entry.as_formatted(value);
                if let Value::List(list) = &value
                    && Arc::strong_count(list) == 1
                {
                    self.budget
                        .spend(list.items.len() as u64 * STEPS_FOR_ELEMENT);
                }
                let is_exact = |name: &Name| self.find(home, name, "").is_ok_and(Entry::is_exact);
                let exact = names::is_exact(formula.root(), &is_exact);
                let is_signed = |name: &Name| self.find(home, name, "").is_ok_and(|it| it.signed);
                let signed =
                    names::is_signed(formula.root(), self.finished.functions(), &is_signed);
                let entry = &mut self.drafts[home].example.entries[at];
                (entry.value, entry.exact, entry.signed) = (Some(value), exact, signed);
                (entry.formula, entry.unit) = (Some(formula), unit);
            }
            Err(error) => {
                let diagnostic = self.report(home, &formula, &entry.range, error);
                self.drafts[home].diagnostics.extend(diagnostic);
            }
        }
    }

    fn report(
        &self,
        home: usize,
        formula: &Formula,
        range: &Range<usize>,
        mut error: FormulaError,
    ) -> Option<Diagnostic> {
        let (kind, text) = (error.kind, formula.text());
        if kind == Fault::UnknownName
            && error.help.is_none()
            && let Node::Name(Name {
                example: None,
                name,
            }) = &formula.root().node
        {
            error.help = Some(format!(
                "a string is a formula; for a word, write `{{ text = \"{name}\" }}`"
            ));
        }
        let is_explained = kind != Fault::Undefined || error.message.starts_with('`');
        let names = units::names_within(formula.root(), &error.range);
        let mut diagnostic = self.drafts[home].chunk.locate(error, text, range);
        for name in names.into_iter().filter(|_| kind == Fault::Unit) {
            diagnostic.related.extend(self.definition(home, name));
        }
        (kind != Fault::Upstream).then(|| match is_explained {
            true => diagnostic,
            false => self.with_numbers(diagnostic, home, formula),
        })
    }

    /// Where a value gets its unit.
    fn definition(&self, home: usize, name: &Name) -> Option<Related> {
        let entry = self.find(home, name, "").ok()?;
        let span = match self.member(home, name) {
            Some(member) => self.drafts[member].chunk.span(&entry.range),
            None => {
                (self.finished).definition_span(self.finished.get(name.example.as_ref()?)?, entry)
            }
        };
        Some(units::definition(span, entry))
    }

    fn with_numbers(&self, diagnostic: Diagnostic, home: usize, formula: &Formula) -> Diagnostic {
        let unit_of = |name: &Name| {
            self.find(home, name, "")
                .map(|it| it.unit.clone())
                .unwrap_or_default()
        };
        match self.run(home, formula, |it| it.put_in(formula.root(), &unit_of)) {
            Ok(expanded) => diagnostic.label(format!("with the numbers put in: {expanded}")),
            Err(_) => diagnostic,
        }
    }

    fn test_assert(&self, home: usize, at: usize) -> Option<Diagnostic> {
        let draft = &self.drafts[home];
        let (formula, range) = (
            &draft.example.asserts[at].formula,
            &draft.example.asserts[at].range,
        );
        let value = match self.run(home, formula, |it| it.evaluate(formula.root())) {
            Ok(value) => value,
            Err(error) => return self.report(home, formula, range, error),
        };
        let tests = value
            .as_list()
            .map_or(std::slice::from_ref(&value), |list| &list.items);
        let (text, span) = (formula.text(), draft.chunk.span(range));
        match tests.iter().position(|test| *test != Value::Bool(true))? {
            at if tests[at] == Value::Bool(false) => {
                let place = value.as_list().map(|_| format!(" at position {at}"));
                let message = format!("`{text}` is false{}", place.unwrap_or_default());
                let diagnostic = Diagnostic::error(Code::FailedAssertion, span, message);
                Some(self.with_numbers(diagnostic, home, formula))
            }
            _ => Some(
                Diagnostic::error(
                    Code::BadFormula,
                    span,
                    format!("`{text}` is neither true nor false"),
                )
                .help("an assertion is a comparison, such as `after < start`"),
            ),
        }
    }
}

impl Budget {
    fn spend(&self, steps: u64) {
        if steps > FREE_STEPS {
            self.used.fetch_add(steps, Ordering::Relaxed);
        }
    }

    fn refusal(&self) -> FormulaError {
        if self.reported.swap(true, Ordering::Relaxed) {
            return FormulaError::upstream();
        }
        let millions = MAX_PROJECT_STEPS / 1_000_000;
        FormulaError::new(
            Fault::Limit,
            format!("the examples together take more than {millions} million steps to compute"),
        )
    }
}
