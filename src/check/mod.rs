//! The number checks on one page: pins, scopes, and the rules that need no markup.

pub mod blocks;
mod claim;
mod explain;
mod findings;
mod pin_text;
mod pins;
mod points_not_percent;
mod prose;
mod rules;
mod scope;
mod settings;
mod settle;
pub mod slips;
mod stray_pins;
mod symbols;
mod unpinned;
mod wording;
mod wrong_change;
mod wrong_count;
mod wrong_equation;
mod wrong_total;

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::document::{self, Dialect, Document};
use crate::equation::Equation;
use crate::examples::{Example, Examples};
use crate::figure::{Figure, Locale};
use crate::source::Source;

pub use claim::{Claim, Stated, Statement};
pub use findings::{Findings, Place, Status, Tally};
pub use prose::Prose;
pub use scope::Scope;
pub use settings::CheckSettings;
pub use wording::{bound_phrase, is_called_upward};

/// What the checks made of a page.
#[derive(Debug, Default)]
pub struct Checked {
    pub diagnostics: Vec<Diagnostic>,
    /// Each pinned figure and word, in the order of the pins.
    pub claims: Vec<Claim>,
    /// The figures that no pin claims, in order.
    pub figures: Vec<Seen>,
    /// One for each of the document's scopes.
    pub scopes: Vec<Scope>,
    /// For each passage, the equations that were judged.
    pub equations: Vec<Vec<Equation>>,
    /// One for each fence; nothing where it has an error.
    pub blocks: Vec<Option<blocks::Block>>,
    /// The examples that the page reads.
    pub reads: Vec<Arc<Example>>,
}

#[derive(Debug)]
pub struct Seen {
    pub passage: usize,
    pub figure: Figure,
    pub status: Status,
}

impl Checked {
    pub fn note_read(&mut self, example: &Arc<Example>) {
        if !self
            .reads
            .last()
            .is_some_and(|last| Arc::ptr_eq(last, example))
        {
            self.reads.push(Arc::clone(example));
        }
    }

    /// Each figure's passage, its place there and its status; the pinned ones first.
    pub fn statuses<'a>(
        &'a self,
        document: &'a Document,
    ) -> impl Iterator<Item = (usize, Range<usize>, Status)> {
        let numbers = self
            .claims
            .iter()
            .filter(|claim| matches!(claim.statement, Statement::Number(_)));
        let pinned = numbers.map(|claim| (claim.passage, claim.range(), Status::Pinned));
        let others = self
            .figures
            .iter()
            .map(|seen| (seen.passage, seen.figure.range.clone(), seen.status));
        pinned.chain(others).map(|(passage, range, status)| {
            match document.passages[passage].exemption {
                Some(_) => (passage, range, Status::Skipped),
                None => (passage, range, status),
            }
        })
    }

    pub fn tally(&self, document: &Document) -> Tally {
        let mut tally = Tally::default();
        self.statuses(document)
            .for_each(|(.., status)| tally.add(status));
        tally
    }
}

/// What a project's pages are checked with.
#[derive(Clone, Copy)]
pub struct Checks<'a> {
    pub examples: &'a Examples,
    pub settings: &'a CheckSettings,
    pub locale: Locale,
}

impl Checks<'_> {
    /// Parses and checks one page, and hands both results to `look`.
    pub fn inspect<T>(
        &self,
        source: &Arc<Source>,
        look: impl FnOnce(&Document, &Checked) -> T,
    ) -> T {
        let mut document = document::parse(source, Dialect::Page, self.locale);
        let checked = page(&mut document, self.examples, self.settings);
        look(&document, &checked)
    }
}

/// The state that the checks of pins and scopes share.
struct Checker<'a> {
    prose: &'a Prose<'a>,
    examples: &'a Examples,
    settings: &'a CheckSettings,
    scopes: &'a [Scope],
    /// What the rules that need no markup found.
    rules: Findings,
    /// The stretches that pins account for.
    accounted: Findings,
    /// Figures that do not fit their pin or their scope.
    misfits: Findings,
    /// How many the page's formulas have taken.
    steps: u64,
    checked: Checked,
}

impl<'a> Checker<'a> {
    fn scope_of(&self, passage: usize) -> Option<&'a Scope> {
        self.prose.document.passages[passage]
            .scope
            .map(|scope| &self.scopes[scope])
    }
}

/// The titles and labels of blocks are prose too, and are added to the document's passages.
pub fn page(document: &mut Document, examples: &Examples, settings: &CheckSettings) -> Checked {
    let blocks = blocks::read(document, examples);
    let prose = Prose::read(document, settings);
    let mut checked = Checked {
        diagnostics: document.diagnostics.clone(),
        blocks: blocks.each,
        reads: blocks.read,
        ..Checked::default()
    };
    checked.claims.reserve(document.pin_count);
    let scopes = Scope::resolve_all(document, examples, &mut checked.diagnostics);
    scopes
        .iter()
        .flat_map(|scope| &scope.examples)
        .for_each(|example| checked.note_read(example));
    let mut checker = Checker {
        prose: &prose,
        examples,
        settings,
        scopes: &scopes,
        rules: rules::run(&prose, settings),
        accounted: Findings::default(),
        misfits: Findings::default(),
        steps: blocks.steps,
        checked,
    };
    checker.accounted.reserve(document.pin_count);
    checker.check_pins();
    (0..document.passages.len()).for_each(|index| checker.check_stray_pins(index));
    checker.accounted.sort();
    (0..document.passages.len()).for_each(|index| checker.check_figures(index));
    let checked = checker.settle();
    Checked {
        scopes,
        equations: prose.equations,
        ..checked
    }
}
