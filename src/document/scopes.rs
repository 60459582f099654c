//! Which scope and which exemption hold at each point of a page.

use std::ops::Range;

use super::directive::{self, Directive};
use super::{Dialect, Document, Exemption, Scope};
use crate::diagnostic::{Code, Diagnostic};

#[derive(Default)]
pub(super) struct Scopes {
    /// Each open scope, with the level of the section that it ends with.
    open: Vec<(u8, Option<usize>)>,
    section_level: u8,
    /// The comment of a scope that no block has followed yet.
    empty: Option<Range<usize>>,
    /// An exemption that waits for its block.
    pending: Option<usize>,
    /// Each exemption in force, with the depth of its block.
    exempting: Vec<(usize, usize)>,
    /// Each exemption of another dialect's block, with the byte at which that ends.
    held: Vec<(usize, usize)>,
    /// An `addsup: code` directive that waits for its block.
    code: Option<Range<usize>>,
    /// Those that another kind of block followed.
    misplaced: Vec<Range<usize>>,
}

impl Scopes {
    pub fn scope(&self) -> Option<usize> {
        self.open.last()?.1
    }

    pub fn exemption(&self) -> Option<usize> {
        let innermost = self.exempting.last().or(self.held.last());
        innermost.map(|(exemption, _)| *exemption)
    }

    /// Enters a block that is several in CommonMark, and ends at this byte.
    pub fn enter_container(&mut self, end: usize) {
        self.held
            .extend(self.pending.take().map(|exemption| (exemption, end)));
    }

    pub fn is_past_container(&self, at: usize) -> bool {
        self.held.last().is_some_and(|(_, end)| *end <= at)
    }

    pub fn leave_container(&mut self) {
        self.held.pop();
    }

    /// Whether the code block that starts here is to be checked.
    pub fn wants_code(&mut self) -> bool {
        self.code.take().is_some()
    }

    /// Called at the end of the page.
    pub fn finish(&mut self, document: &mut Document) {
        self.refuse_pending(document);
        self.refuse_empty(document);
        for directive in self.misplaced.drain(..).chain(self.code.take()) {
            let span = document.source.span(directive);
            let fault = Diagnostic::error(
                Code::BadDirective,
                span,
                "no code block follows this directive",
            );
            document
                .diagnostics
                .push(fault.help("put it on the line above the fence"));
        }
    }

    pub fn open(&mut self, names: Vec<(String, Range<usize>)>, document: &mut Document) {
        let scope = (!names.is_empty()).then_some(document.scopes.len());
        if scope.is_some() {
            document.scopes.push(Scope {
                names,
                live: false,
                vary: None,
            });
        }
        self.open.pop_if(|(level, _)| *level == self.section_level);
        self.open.push((self.section_level, scope));
    }

    pub fn enter_section(&mut self, level: u8, document: &mut Document) {
        if self
            .open
            .last()
            .is_some_and(|(ends_with, _)| *ends_with >= level)
        {
            self.refuse_empty(document);
        }
        self.open.retain(|(ends_with, _)| *ends_with < level);
        self.section_level = level;
    }

    /// Called where the latest scope ends.
    fn refuse_empty(&mut self, document: &mut Document) {
        if let Some(comment) = self.empty.take() {
            let span = document.source.span(comment);
            let fault = Diagnostic::error(
                Code::BadDirective,
                span,
                "this scope ends before it covers anything",
            );
            let help = "put it below its section's heading and above the text; \
                        `<!-- example: a, b -->` names two examples";
            document.diagnostics.push(fault.help(help));
        }
    }

    pub fn enter_block(&mut self, depth: usize) {
        self.empty = None;
        if let Some(directive) = self.code.take() {
            self.misplaced.push(directive);
        }
        if let Some(exemption) = self.pending.take() {
            self.exempting.push((exemption, depth));
        }
    }

    pub fn leave_block(&mut self, depth: usize) {
        self.exempting.retain(|(_, own_depth)| *own_depth < depth);
    }

    /// At the end of a container or of the page, no block can follow a directive.
    pub fn refuse_pending(&mut self, document: &mut Document) {
        if let Some(index) = self.pending.take() {
            let exemption = &mut document.exemptions[index];
            exemption.must_be_wrong = false;
            let span = document.source.span(exemption.directive.clone());
            let fault =
                Diagnostic::error(Code::BadDirective, span, "no block follows this directive");
            document
                .diagnostics
                .push(fault.help("put it on the line above the block that it is for"));
        }
    }

    /// Acts on the comment at `range`, whose text is given with its start, if it is a directive.
    /// `in_prose` says that it shares a
    /// block with text before it.
    pub fn comment(
        &mut self,
        (text, start): (&str, usize),
        range: Range<usize>,
        in_prose: bool,
        dialect: Dialect,
        document: &mut Document,
    ) {
        let (message, help) = match directive::read(text) {
            None => return,
            Some(Err(miss)) if miss.may_be_innocent && dialect == (Dialect::Foreign { has_examples: false }) => return,
            Some(Err(miss)) => (miss.message, miss.help),
            Some(Ok(Directive::Example(mut names))) => {
                names.iter_mut().for_each(|(_, at)| *at = at.start + start..at.end + start);
                self.refuse_empty(document);
                self.empty = (!in_prose && !names.is_empty()).then_some(range);
                return self.open(names, document);
            }
            Some(Ok(Directive::Live)) => match self.scope() {
                Some(scope) => return document.scopes[scope].live = true,
                None => (
                    "`live` needs a scope, whose inputs the reader can change".into(),
                    "put `<!-- example: name -->` above it".into(),
                ),
            },
            Some(Ok(Directive::Vary)) => match self.scope() {
                Some(scope) => return document.scopes[scope].vary = Some(range),
                None => (
                    "`vary` needs a scope, whose inputs are drawn anew".into(),
                    "put `<!-- example: name -->` above it".into(),
                ),
            },
            Some(Ok(_)) if in_prose => (
                "this directive stands inside a block, and would exempt the next one".into(),
                "put it on a line of its own above its block, or write one figure as `[57](=literal)`".into(),
            ),
            Some(Ok(Directive::Code)) if self.scope().is_some() => return self.code = Some(range),
            Some(Ok(Directive::Code)) => (
                "`code` needs a scope, which the block's figures are held against".into(),
                "put `<!-- example: name -->` above it".into(),
            ),
            Some(Ok(verb)) => {
                self.refuse_pending(document);
                self.pending = Some(document.exemptions.len());
                let must_be_wrong = verb == Directive::Wrong;
                return document.exemptions.push(Exemption { must_be_wrong, directive: range });
            }
        };
        let span = document.source.span(range);
        document
            .diagnostics
            .push(Diagnostic::error(Code::BadDirective, span, message).help(help));
    }
}

/// Reports a directive that stands as prose at `range`, with dashes for its hyphens.
pub(super) fn refuse_dashes(range: Range<usize>, document: &mut Document) {
    let source = document.source;
    if let Some(at) = directive::with_dashes(&source.text[range.clone()]) {
        let span = source.span(range.start + at.start..range.start + at.end);
        let message = match span.text().contains(['–', '—']) {
            true => "this has a dash where a comment has two hyphens",
            false => "this looks like a pin, but does not open as a comment",
        };
        let fault = Diagnostic::error(Code::BadDirective, span, message);
        (document.diagnostics).push(fault.help("write `<!--` and `-->`"));
    }
}
