//! The state of reading one block, and the values that it names.

use std::ops::Range;
use std::sync::Arc;

use super::block::{Term, label_of};
use crate::core::{Evaluator, Expr, Fault, Formula, FormulaError, Functions, Name, Node, Rounding};
use crate::diagnostic::{Code, Diagnostic};
use crate::examples::{Entry, Example, Examples, ResolveError};
use crate::source::Source;

/// A string of the block, and where it stands in the page.
#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    pub range: Range<usize>,
}

/// What a block says of one of its values, in place of what the example does.
#[derive(Debug, Default)]
pub struct Description {
    pub label: Option<Word>,
    pub format: Option<Word>,
}

impl Word {
    pub fn split_at_commas(&self) -> impl Iterator<Item = (String, Range<usize>)> {
        (self.text.split(',')).map(|name| (name.trim().into(), self.range.clone()))
    }
}

/// Gives nothing only where a fault has been reported, here or in an examples file.
pub struct Reader<'a> {
    pub source: &'a Arc<Source>,
    pub examples: &'a Examples,
    pub scope: Vec<Arc<Example>>,
    pub read: &'a mut Vec<Arc<Example>>,
    pub steps: &'a mut u64,
    pub prose: Vec<Word>,
    pub faults: Vec<Diagnostic>,
}

impl Reader<'_> {
    pub fn fault(&self, range: &Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::BadBlock, self.source.span(range.clone()), message)
    }

    pub fn refuse<T>(
        &mut self,
        range: &Range<usize>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.faults.push(self.fault(range, message).help(help));
        None
    }

    pub fn refuse_term<T>(&mut self, term: &Term, problem: &str, help: &str) -> Option<T> {
        let message = format!("`{}` {problem}", term.formula.text());
        self.refuse(&term.range, message, help)
    }

    pub fn term(&mut self, word: &Word, description: &Description) -> Option<Term> {
        let resolution = self
            .examples
            .resolve_on_page(&word.text, &self.scope, self.steps);
        self.read.extend(resolution.examples().cloned());
        let value = match resolution.result {
            Ok(value) => value,
            Err(ResolveError::AlreadyReported) => return None,
            Err(ResolveError::Invalid {
                code,
                message,
                help,
                related,
                ..
            }) => {
                let mut fault =
                    Diagnostic::error(code, self.source.span(word.range.clone()), message);
                fault.related = related;
                self.faults.push(fault.help_lines(help.as_deref()));
                return None;
            }
        };
        let formula = match resolution
            .formula
            .map_or_else(|| Formula::parse(&word.text), Ok)
        {
            Ok(formula) => formula,
            Err(error) => {
                return self.refuse(&word.range, error.message, "name a value of the example");
            }
        };
        let mut term = Term {
            label: formula.root().to_string(),
            formula,
            value,
            unit: resolution.unit,
            exact: resolution.exact,
            source: resolution.entry,
            format: None,
            is_line: false,
            range: word.range.clone(),
        };
        if let Some(label) = &description.label {
            term.label.clone_from(&label.text);
            self.prose.push(label.clone());
        } else if let Some(entry) = term.entry().filter(|_| term.is_name()) {
            let is_new = |label: &String| !self.prose.iter().any(|word| word.text == *label);
            let range = word.range.clone();
            self.prose.extend(
                entry
                    .for_readers()
                    .label
                    .clone()
                    .filter(is_new)
                    .map(|text| Word { text, range }),
            );
            term.label = label_of(entry);
        }
        if let Some(format) = &description.format {
            let formatted = Entry::formatted(
                &word.text,
                &format.text,
                &term.unit,
                self.examples.has_units(),
            );
            let (entry, conversion) = self.or_fault(&format.range, formatted)?;
            conversion.into_iter().for_each(|it| term.convert(it));
            term.format = Some(entry.into());
        }
        Some(term)
    }

    /// A built-in function of some terms, which is written as the first is.
    pub fn derived(&mut self, function: &str, terms: &[&Term]) -> Option<Term> {
        let expr = |node| Expr { node, range: 0..0 };
        let call = |argument: &dyn Fn(&Term) -> Expr| {
            let arguments = terms.iter().map(|it| argument(it)).collect();
            expr(Node::Call(Functions::unshadowed(function), arguments, None))
        };
        let lookup = |_: &Name| Err(FormulaError::upstream());
        let mut evaluator = Evaluator::new(Functions::built_in(), Rounding::default(), &lookup);
        evaluator.count_steps(*self.steps);
        let value = evaluator.evaluate(&call(&|it| expr(Node::Literal(it.value.clone()))));
        *self.steps = evaluator.steps_taken();
        Some(Term {
            formula: terms[0]
                .formula
                .with_root(call(&|it| it.formula.root().clone())),
            value: self.or_fault(&terms[0].range, value)?,
            ..terms[0].clone()
        })
    }

    fn or_fault<T>(&mut self, range: &Range<usize>, result: Result<T, FormulaError>) -> Option<T> {
        let report = |error: FormulaError| {
            let code = if error.kind == Fault::Unit {
                Code::WrongUnit
            } else {
                Code::BadBlock
            };
            let fault = Diagnostic::error(code, self.source.span(range.clone()), error.message);
            self.faults.push(fault.help_lines(error.help.as_deref()));
        };
        result.map_err(report).ok()
    }
}
