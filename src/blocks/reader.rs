//! The state of reading one block, and the values that it names.

use std::ops::Range;
use std::sync::Arc;

use super::block::{Term, label_of};
use crate::core::Formula;
use crate::diagnostic::{Code, Diagnostic};
use crate::examples::{Example, Examples, ResolveError};
use crate::source::Source;

/// A string of the block, and where it stands in the page.
#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    pub range: Range<usize>,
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

    pub fn term(&mut self, word: &Word) -> Option<Term> {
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
            range: word.range.clone(),
        };
        if let Some(entry) = term.entry().filter(|_| term.is_name()) {
            let is_new = |label: &String| !self.prose.iter().any(|word| word.text == *label);
            let range = word.range.clone();
            self.prose.extend(
                entry
                    .label
                    .clone()
                    .filter(is_new)
                    .map(|text| Word { text, range }),
            );
            term.label = label_of(entry);
        }
        Some(term)
    }
}
