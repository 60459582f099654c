//! A fence's TOML, read into a block that is sure to render.

mod block;
mod chart;
mod keys;
mod reader;
mod shapes;
mod table;

use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::document::{Document, Passage, Scope};
use crate::examples::{Example, Examples};
use reader::{Reader, Word};

pub use block::{Block, ChartKind, Content, Labels, Table, Term, label_of};
pub use table::MOST_TABLE_ROWS;

/// The blocks of one page.
#[derive(Debug, Default)]
pub struct Blocks {
    /// One for each fence; nothing where it has an error.
    pub each: Vec<Option<Block>>,
    /// The examples that their formulas read.
    pub read: Vec<Arc<Example>>,
    /// How many their formulas took.
    pub steps: u64,
    /// Their titles and labels, which are prose too.
    pub captions: Vec<Passage>,
    /// Those that their `example` keys open, numbered on from the document's.
    pub scopes: Vec<Scope>,
    pub faults: Vec<Diagnostic>,
}

pub fn read(document: &Document, examples: &Examples) -> Blocks {
    let mut blocks = Blocks::default();
    for fence in &document.fences {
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
                let around = scope.map(|at| &document.scopes[at]);
                let live = around.is_some_and(|it| it.live);
                let vary = around.and_then(|it| it.vary.clone());
                let names = names.words.iter().flat_map(Word::split_at_commas).collect();
                scope = Some(document.scopes.len() + blocks.scopes.len());
                blocks.scopes.push(Scope { names, live, vary });
            }
            // An example that does not exist is reported with the page's other scopes.
            let names = scope.and_then(|at| document.scopes.get(at).or(blocks.scopes.last()));
            let names = names.iter().flat_map(|scope| &scope.names);
            reader.scope =
                (names.map(|(name, _)| examples.get(name).cloned())).collect::<Option<_>>()?;
            reader.block(fence.kind, &keys)
        });
        blocks.each.push(block.filter(|_| reader.faults.is_empty()));
        for word in reader.prose {
            let mut passage = Passage::plain(&word.text, &document.source.text, word.range);
            (passage.scope, passage.exemption) = (scope, exemption);
            blocks.captions.push(passage);
        }
        blocks.faults.append(&mut reader.faults);
    }
    blocks
}
