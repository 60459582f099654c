//! The one way from a source to a checked page, for every command.

use std::iter::zip;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::blocks::{self, Block, Blocks};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Dialect, Document, Parsed, Passage, PinForm};
use crate::examples::{Example, Examples, Lock};
use crate::figure::Locale;
use crate::pins::{Checker, Claim, Outcome, Plan, Scope, Seen, Statement};
use crate::prose::Prose;
use crate::rules::{self, CheckSettings, Fault, Findings, Place, Places, Reason, Status, Tally};
use crate::source::Source;

/// What a page is checked with.
#[derive(Clone, Copy)]
pub struct Checks<'a> {
    pub examples: &'a Examples,
    pub lock: &'a Lock,
    pub settings: &'a CheckSettings,
    pub locale: Locale,
    pub dialect: Dialect,
    /// Whether every figure needs a pin.
    pub strict: bool,
    /// How new pins are written, in place of the form that suits the file.
    pub pin_form: Option<PinForm>,
}

/// What the checks made of a page. Passages are numbered as [`Checked::passage`] has them.
#[derive(Debug, Default)]
pub struct Checked {
    pub diagnostics: Vec<Diagnostic>,
    /// Each pinned figure and word, in the order of the pins.
    pub claims: Vec<Claim>,
    /// As [`Outcome::dressed`].
    pub dressed: FxHashMap<(usize, usize), usize>,
    /// The figures that no pin claims, in order.
    pub figures: Vec<Seen>,
    /// The numbers that are not figures, each with the reason.
    pub unread: Vec<(Place, Reason)>,
    /// What `fix` would do.
    pub plan: Plan,
    /// One for each scope of the document, and then of its blocks.
    pub scopes: Vec<Scope>,
    /// One for each fence; nothing where it has an error.
    pub blocks: Vec<Option<Block>>,
    /// The titles and labels of the blocks.
    pub captions: Vec<Passage>,
    /// The examples that the page reads.
    pub reads: Vec<Arc<Example>>,
}

impl<'a> Checks<'a> {
    /// The checks of a site's own pages.
    pub fn new(
        examples: &'a Examples,
        lock: &'a Lock,
        settings: &'a CheckSettings,
        locale: Locale,
    ) -> Self {
        Self {
            lock,
            examples,
            settings,
            locale,
            dialect: Dialect::Page,
            strict: settings.strict,
            pin_form: None,
        }
    }

    /// The same checks for Markdown that another tool publishes, which `strict` does not cover.
    pub fn beside_the_site(self) -> Self {
        let has_examples = self.examples.exists();
        Self {
            dialect: Dialect::Foreign { has_examples },
            strict: false,
            ..self
        }
    }

    pub fn page<'s>(&self, source: &'s Arc<Source>) -> (Document<'s>, Checked) {
        together(&[(*self, source)]).swap_remove(0)
    }

    /// Hands the checked page to `look`.
    pub fn inspect<T>(
        &self,
        source: &Arc<Source>,
        look: impl FnOnce(&Document, &Checked) -> T,
    ) -> T {
        let (document, checked) = self.page(source);
        look(&document, &checked)
    }

    fn document<'s>(&self, parsed: Parsed<'s>) -> Document<'s> {
        let mut document = parsed.into_document(self.locale);
        if let Some(form) = self.pin_form.map(|it| it.in_file(&document.source.path)) {
            (document.passages.iter_mut()).for_each(|passage| passage.pin_form = form);
        }
        document
    }

    /// All that is checked of a page once the rules have run, but for its blocks' own part.
    fn conclude(&self, prose: Prose, blocks: &Blocks, rules: Findings) -> Checked {
        let (document, examples) = (prose.document, self.examples);
        let mut diagnostics = [&document.diagnostics[..], &blocks.faults].concat();
        let scopes = Scope::resolve_all(document, &blocks.scopes, examples, &mut diagnostics);
        let checker = Checker {
            prose: &prose,
            examples,
            settings: self.settings,
            strict: self.strict,
            scopes: &scopes,
            rules: &rules,
            steps: blocks.steps,
            outcome: Outcome::default(),
            lock: self.lock,
            notes: Default::default(),
        };
        let mut pins = checker.run();
        diagnostics.append(&mut pins.diagnostics);
        self.settle(&prose, pins.misfits, rules.faults, &mut diagnostics);
        let in_scopes = scopes.iter().flat_map(|scope| &scope.examples);
        let reads = in_scopes.chain(&blocks.read).cloned().chain(pins.reads);
        let mut reads: Vec<_> = reads.collect();
        reads.dedup_by(|a, b| Arc::ptr_eq(a, b));
        Checked {
            diagnostics,
            claims: pins.claims,
            dressed: pins.dressed,
            figures: pins.figures,
            unread: pins.unread,
            plan: pins.plan,
            scopes,
            reads,
            ..Checked::default()
        }
    }

    /// Shows one fault for each cause, and none from an exempted block.
    fn settle(
        &self,
        prose: &Prose,
        misfits: Vec<Fault>,
        mut by_rules: Vec<Fault>,
        shown: &mut Vec<Diagnostic>,
    ) {
        let document = prose.document;
        let is_mistake = |fault: &Fault| fault.diagnostic.code != Code::UnpinnedFigure;
        let mut wrong = Places::default();
        for place in misfits
            .iter()
            .filter(|it| is_mistake(it))
            .flat_map(|it| &it.involves)
        {
            wrong.add(place.clone(), ());
        }
        wrong.sort();
        by_rules.retain(|fault| {
            fault
                .involves
                .iter()
                .all(|place| wrong.touching(place).is_none())
                && !blames_literal(prose, fault)
        });
        let mut shows_mistake = vec![false; document.exemptions.len()];
        for fault in misfits.into_iter().chain(by_rules) {
            let exemption = |(passage, _): &(usize, _)| prose.texts[*passage].passage.exemption;
            if let Some(exemption) = fault.involves.iter().find_map(exemption) {
                shows_mistake[exemption] |= is_mistake(&fault);
            } else if let Some(severity) =
                self.settings.severity(fault.diagnostic.code, fault.grade)
            {
                shown.push(Diagnostic {
                    severity,
                    ..fault.diagnostic
                });
            }
        }
        // With a value or a pin that could not be read, a block's mistake may have gone unseen.
        let is_sure = self.examples.diagnostics().is_empty()
            && !shown
                .iter()
                .any(|it| matches!(it.code, Code::UnknownName | Code::BadPin));
        for (exemption, shows_mistake) in document.exemptions.iter().zip(shows_mistake) {
            if exemption.must_be_wrong && !shows_mistake && is_sure {
                let span = document.source.span(exemption.directive.clone());
                let message = "this block is marked as wrong, but no figure in it is";
                let fault = Diagnostic::error(Code::BadDirective, span, message);
                shown.push(fault.help("take the directive out, or use `<!-- addsup: skip -->`"));
            }
        }
    }
}

/// Takes all the pages through each stage before the next. The code of one stage fits in the
/// processor's caches, where that of all does not.
pub fn together<'s>(pages: &[(Checks, &'s Arc<Source>)]) -> Vec<(Document<'s>, Checked)> {
    let checks = || pages.iter().map(|(checks, _)| checks);
    let parsed: Vec<_> = (pages.iter())
        .map(|(checks, source)| Parsed::new(source, checks.dialect))
        .collect();
    let documents: Vec<_> = zip(checks(), parsed)
        .map(|(checks, parsed)| checks.document(parsed))
        .collect();
    let blocks: Vec<_> = zip(checks(), &documents)
        .map(|(checks, document)| blocks::read(document, checks.examples))
        .collect();
    let proses: Vec<_> = zip(checks(), zip(&documents, &blocks))
        .map(
            |(Checks { settings, .. }, (document, Blocks { captions, .. }))| {
                Prose::read(document, captions, &settings.ignore, settings.rounding)
            },
        )
        .collect();
    let findings = rules::run(zip(checks().map(|it| it.settings), &proses));
    let mut checked: Vec<_> = zip(checks(), zip(proses, zip(&blocks, findings)))
        .map(|(checks, (prose, (blocks, findings)))| checks.conclude(prose, blocks, findings))
        .collect();
    for (checked, blocks) in zip(&mut checked, blocks) {
        (checked.blocks, checked.captions) = (blocks.each, blocks.captions);
    }
    zip(documents, checked).collect()
}

/// Whether the figure that a rule blames is one that the author said to leave alone.
fn blames_literal(prose: &Prose, fault: &Fault) -> bool {
    let blamed = &fault.diagnostic.span.range;
    fault.involves.iter().any(|(passage, _)| {
        let pins = &prose.texts[*passage].passage.pins;
        let pin = pins.get(pins.partition_point(|pin| pin.source.end <= blamed.start));
        pin.is_some_and(|pin| {
            pin.is_literal() && pin.source.start <= blamed.start && blamed.end <= pin.source.end
        })
    })
}

impl Checked {
    /// One of the document's passages or, after them, a block's caption.
    pub fn passage<'a>(&'a self, document: &'a Document, index: usize) -> &'a Passage {
        let own = &document.passages;
        own.get(index)
            .unwrap_or_else(|| &self.captions[index - own.len()])
    }

    /// Each figure's passage, its place there, its status and, if that is unchecked, the reason.
    /// The pinned ones come first.
    pub fn statuses<'a>(
        &'a self,
        document: &'a Document,
    ) -> impl Iterator<Item = (&'a Passage, Range<usize>, Status, Option<Reason>)> {
        let numbers =
            (self.claims.iter()).filter(|it| matches!(it.statement, Statement::Number(_)));
        let pinned = numbers.map(|claim| (claim.passage, claim.range(), Status::Pinned, None));
        let others = (self.figures.iter())
            .map(|it| (it.passage, it.figure.range.clone(), it.status, it.reason));
        pinned
            .chain(others)
            .map(|(passage, range, status, reason)| {
                let passage = self.passage(document, passage);
                let status = passage.exemption.map_or(status, |_| Status::Skipped);
                let reason = (status == Status::Unchecked).then_some(reason.unwrap_or("no-claim"));
                (passage, range, status, reason)
            })
    }

    pub fn tally(&self, document: &Document) -> Tally {
        let mut tally = Tally::default();
        self.statuses(document)
            .for_each(|(_, _, status, _)| tally.add(status));
        tally
    }
}
