//! A fence's TOML, read into a block that is sure to render.

mod keys;
mod shapes;

use std::ops::Range;
use std::sync::Arc;

use crate::core::{Formula, Node, Value};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{self, Document, FenceKind, Passage};
use crate::examples::{Entry, Example, Examples, ResolveError};
use crate::source::Source;
use keys::{Keys, Word};
pub use shapes::{MOST_BARS, MOST_TABLE_ROWS};

#[derive(Debug)]
pub struct Block {
    pub title: Option<String>,
    /// The examples that its bare names belong to.
    pub scope: Vec<Arc<Example>>,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    /// Each input is a number, or a short list of them, that was typed.
    Calculator {
        inputs: Vec<Term>,
        outputs: Vec<Term>,
    },
    Working(Vec<Term>),
    /// Lists of one length, and on the same days if they are dated.
    Table(Vec<Term>),
    /// The series are as a table's columns, of numbers only. A waterfall has one.
    Chart {
        kind: ChartKind,
        series: Vec<Term>,
        labels: Option<Labels>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChartKind {
    Line,
    Bar,
    Waterfall,
}

/// One for each value of a series. A waterfall may have one more, for its total.
#[derive(Debug)]
pub enum Labels {
    Written(Vec<String>),
    Computed(Term),
}

/// A name or a formula that a block shows.
#[derive(Debug)]
pub struct Term {
    pub formula: Formula,
    pub label: String,
    pub value: Value,
    /// Whether the value was typed, and so is never rounded.
    pub exact: bool,
    /// The definition that says how it is written.
    pub source: Option<(Arc<Example>, usize)>,
    range: Range<usize>,
}

impl Term {
    pub fn entry(&self) -> Option<&Entry> {
        (self.source.as_ref()).map(|(example, at)| &example.entries[*at])
    }

    pub fn is_name(&self) -> bool {
        matches!(self.formula.root().node, Node::Name(_))
    }
}

/// The blocks of one page.
#[derive(Debug, Default)]
pub struct Blocks {
    /// One for each fence; nothing where it has an error.
    pub each: Vec<Option<Block>>,
    /// The examples that their formulas read.
    pub read: Vec<Arc<Example>>,
    /// How many their formulas took.
    pub steps: u64,
}

/// Reads a page's fences. Their titles and labels join the document's passages, their `example`
/// keys its scopes, and their faults its diagnostics.
pub fn read(document: &mut Document, examples: &Examples) -> Blocks {
    let mut blocks = Blocks::default();
    for index in 0..document.fences.len() {
        let fence = &document.fences[index];
        let mut reader = Reader {
            source: document.source,
            examples,
            scope: Vec::new(),
            read: &mut blocks.read,
            steps: &mut blocks.steps,
            prose: Vec::new(),
            faults: Vec::new(),
        };
        let (mut scope, exemption) = (fence.scope, fence.exemption);
        let block = reader.keys(fence).and_then(|keys| {
            if let Some(names) = keys.get("example") {
                let live = scope.is_some_and(|at| document.scopes[at].live);
                let names = names.words.iter().flat_map(Word::split_at_commas).collect();
                scope = Some(document.scopes.len());
                document.scopes.push(document::Scope { names, live });
            }
            // An example that does not exist is reported with the page's other scopes.
            let names = scope.iter().flat_map(|at| &document.scopes[*at].names);
            reader.scope =
                (names.map(|(name, _)| examples.get(name).cloned())).collect::<Option<_>>()?;
            reader.block(fence.kind, &keys)
        });
        blocks.each.push(block.filter(|_| reader.faults.is_empty()));
        for word in reader.prose {
            let mut passage = Passage::plain(&word.text, &document.source.text, word.range);
            (passage.scope, passage.exemption) = (scope, exemption);
            document.passages.push(passage);
        }
        document.diagnostics.append(&mut reader.faults);
    }
    blocks
}

/// Gives nothing only where a fault has been reported, here or in an examples file.
struct Reader<'a> {
    source: &'a Arc<Source>,
    examples: &'a Examples,
    scope: Vec<Arc<Example>>,
    read: &'a mut Vec<Arc<Example>>,
    steps: &'a mut u64,
    prose: Vec<Word>,
    faults: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn fault(&self, range: &Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::BadBlock, self.source.span(range.clone()), message)
    }

    fn refuse<T>(
        &mut self,
        range: &Range<usize>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.faults.push(self.fault(range, message).help(help));
        None
    }

    fn block(&mut self, kind: FenceKind, keys: &Keys) -> Option<Block> {
        let title = keys.word("title").cloned();
        self.prose.extend(title.clone());
        let content = match kind {
            FenceKind::Calculator => {
                let (inputs, outputs) = (self.terms(keys, "inputs"), self.terms(keys, "outputs"));
                self.calculator(inputs?, outputs?)?
            }
            FenceKind::Working => Content::Working(self.terms(keys, "values")?),
            FenceKind::Table => {
                let columns = self.terms(keys, "columns")?;
                self.table(columns)?
            }
            FenceKind::Chart => self.chart(keys)?,
        };
        Some(Block {
            title: title
                .map(|word| word.text)
                .filter(|text| !text.trim().is_empty()),
            scope: self.scope.clone(),
            content,
        })
    }

    fn terms(&mut self, keys: &Keys, key: &str) -> Option<Vec<Term>> {
        let terms: Vec<_> = keys
            .get(key)?
            .words
            .iter()
            .map(|word| self.term(word))
            .collect();
        terms.into_iter().collect()
    }

    fn term(&mut self, word: &Word) -> Option<Term> {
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
                ..
            }) => {
                let fault = Diagnostic::error(code, self.source.span(word.range.clone()), message);
                self.faults.push(fault.maybe_help(help));
                return None;
            }
        };
        let formula = match Formula::parse(&word.text) {
            Ok(formula) => formula,
            Err(error) => {
                return self.refuse(&word.range, error.message, "name a value of the example");
            }
        };
        let mut term = Term {
            label: formula.root().to_string(),
            formula,
            value,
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

/// What a reader is told that a value is called.
pub fn label_of(entry: &Entry) -> String {
    let label = entry.label.clone().filter(|label| !label.trim().is_empty());
    label.unwrap_or_else(|| entry.name.replace('_', " "))
}
