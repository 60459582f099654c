//! What is known about a page's pins and inputs while its HTML is written.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Surroundings;
use super::digits::Verdicts;
use super::items::with_item;
use super::model::Model;
use super::page::{Defined, Page};
use super::subject::split_item;
use crate::blocks::Content;
use crate::check::Checked;
use crate::core::{Formula, Measure, Node};
use crate::document::{Document, Passage, PassageKind, Pin};
use crate::examples::Example;
use crate::exercises::{self, Blank, Tie};
use crate::pins::{Claim, Statement};

/// A pin, or a cell of a pinned column, whose end is still to come.
pub struct Open<'a> {
    pub claims: &'a [Claim],
    /// Its text in the claims' passage.
    pub range: Range<usize>,
    /// Where its content starts in the page's HTML.
    pub start: usize,
    /// Where its own tag starts there.
    pub tag: usize,
    pub in_link: bool,
    /// Its number among the page's parts, if it stands in live prose.
    pub part: Option<usize>,
}

/// The exercises of a page.
#[derive(Debug, Default)]
pub struct Sheet {
    pub blanks: Vec<Blank>,
    /// As they are numbered on the page: an index of `blanks`, and the HTML of its answer.
    pub order: Vec<(usize, String)>,
    /// For each scope that varies, the HTML that a variant replaces.
    pub pieces: BTreeMap<usize, Vec<String>>,
    /// The formulas that do not stand alone, by where they start.
    pub ties: Vec<(usize, Tie)>,
}

/// What shares one set of inputs: a live scope, or a calculator outside any.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Scope(usize),
    Fence(usize),
}

/// A scope, a pin's formula, an item of its value, and the unit that it is converted to.
type Explained<'a> = (Option<usize>, &'a str, Option<usize>, Option<&'a Measure>);

pub struct Interactive<'a> {
    pub(super) document: &'a Document<'a>,
    pub(super) checked: &'a Checked,
    pub(super) page: Page<'a>,
    pub(super) shows_working: bool,
    /// By id, each with the index of its passage.
    pins: Vec<Option<(usize, &'a Pin)>>,
    /// The claims that a pin makes in a passage.
    pub(super) claims: FxHashMap<(usize, usize), Range<usize>>,
    /// The claim of a pinned column on each of its cells.
    pub(super) cells: FxHashMap<usize, usize>,
    pub(super) open_pins: Vec<Option<Open<'a>>>,
    pub(super) workings: FxHashMap<Explained<'a>, Option<String>>,
    pub(super) models: BTreeMap<Owner, Model<'a>>,
    verdicts: FxHashMap<usize, Rc<Verdicts<'a>>>,
    /// How many elements have a `data-part` for a view to find them by.
    pub(super) parts: usize,
    pub(super) is_styled: bool,
    pub(super) has_math: bool,
    pub(super) has_working: bool,
    pub(super) sheet: Sheet,
    /// An index of the sheet's blanks, by its pin's id and its passage.
    pub(super) blanks: FxHashMap<(usize, usize), usize>,
    /// How many of them have their answer written.
    pub(super) answered: usize,
    /// The passages that are headings, on a page with blanks.
    headings: Vec<usize>,
    /// Each section and scope that has a blank.
    pub(super) asking: FxHashSet<(usize, Option<usize>)>,
    /// Where each pin in the math of a varying scope stands in the source, and that scope.
    pub(super) math_pins: Vec<(usize, usize)>,
}

impl<'a> Interactive<'a> {
    pub fn new(
        document: &'a Document<'a>,
        checked: &'a Checked,
        around: &'a Surroundings<'a>,
    ) -> Self {
        let mut this = Self {
            document,
            checked,
            page: Page::new(document, checked, around),
            shows_working: around.loads_styles,
            pins: Vec::new(),
            claims: FxHashMap::default(),
            cells: FxHashMap::default(),
            open_pins: Vec::new(),
            workings: FxHashMap::default(),
            models: BTreeMap::new(),
            verdicts: FxHashMap::default(),
            parts: 0,
            is_styled: false,
            has_math: false,
            has_working: false,
            sheet: Sheet::default(),
            blanks: FxHashMap::default(),
            answered: 0,
            headings: Vec::new(),
            asking: FxHashSet::default(),
            math_pins: Vec::new(),
        };
        this.sheet.blanks = exercises::blanks(document, checked, around.examples, around.rounding);
        let moves = checked.scopes.iter().any(|scope| scope.moves());
        if this.shows_working || moves || !this.sheet.blanks.is_empty() {
            this.index_pins();
        }
        if moves || !this.sheet.blanks.is_empty() {
            this.index_exercises();
        }
        this.gather_inputs();
        this
    }

    fn index_pins(&mut self) {
        self.pins = vec![None; self.document.pin_count];
        for (index, passage) in self.document.passages.iter().enumerate() {
            for pin in passage.pins.iter().filter(|pin| pin.id != Pin::IN_MATH) {
                self.pins[pin.id] = Some((index, pin));
            }
        }
        self.claims.reserve(self.checked.claims.len());
        let claims = self.checked.claims.iter().enumerate();
        for (at, claim) in claims.filter(|(_, claim)| claim.pin != Pin::IN_MATH) {
            match self
                .pin(claim.pin)
                .is_some_and(|(passage, ..)| passage == claim.passage)
            {
                true => {
                    self.claims
                        .entry((claim.pin, claim.passage))
                        .or_insert(at..at)
                        .end = at + 1
                }
                false => _ = self.cells.insert(claim.passage, at),
            }
        }
    }

    fn index_exercises(&mut self) {
        for (index, passage) in self.document.passages.iter().enumerate() {
            self.headings
                .extend((passage.kind == PassageKind::Heading).then_some(index));
            let scope = passage.scope.filter(|at| self.checked.scopes[*at].varies);
            let in_math = passage.pins.iter().filter(|pin| pin.id == Pin::IN_MATH);
            self.math_pins
                .extend(in_math.filter_map(|pin| Some((pin.source.start, scope?))));
        }
        for (at, blank) in self.sheet.blanks.iter().enumerate() {
            let claim = &self.checked.claims[blank.claim];
            self.blanks.insert((claim.pin, claim.passage), at);
            self.asking
                .insert((self.section_of(claim.passage), blank.scope));
        }
    }

    pub(super) fn section_of(&self, passage: usize) -> usize {
        self.headings.partition_point(|heading| *heading <= passage)
    }

    /// Which values can change must be known before the first of them is written.
    fn gather_inputs(&mut self) {
        let mut inputs = Vec::new();
        for claim in &self.checked.claims {
            let scope = self
                .pin(claim.pin)
                .and_then(|(_, passage, _)| passage.scope);
            if let Some(scope) = scope.filter(|scope| self.document.scopes[*scope].live) {
                inputs.extend(
                    self.input_of(claim)
                        .map(|(defined, _)| (Owner::Scope(scope), defined)),
                );
            }
        }
        for (index, block) in self.checked.blocks.iter().enumerate() {
            if let Some(Content::Calculator { inputs: terms, .. }) =
                block.as_ref().map(|block| &block.content)
            {
                let sources = terms.iter().filter_map(|term| term.source.as_ref());
                inputs.extend(
                    sources.map(|(example, at)| (self.owner_of_fence(index), (example, *at))),
                );
            }
        }
        for (owner, defined) in inputs {
            self.models
                .entry(owner)
                .or_insert_with(|| Model::new(self.page))
                .input(defined);
        }
    }

    pub(super) fn owner_of_fence(&self, index: usize) -> Owner {
        let scope = self.document.fences[index].scope;
        scope
            .filter(|scope| self.document.scopes[*scope].live)
            .map_or(Owner::Fence(index), Owner::Scope)
    }

    /// The passage that a pin stands in, and the pin.
    pub(super) fn pin(&self, id: usize) -> Option<(usize, &'a Passage, &'a Pin)> {
        let (index, pin) = (*self.pins.get(id)?)?;
        Some((index, &self.document.passages[index], pin))
    }

    pub(super) fn examples_of(&self, passage: &Passage) -> &'a [Arc<Example>] {
        passage
            .scope
            .map_or(&[], |scope| &self.checked.scopes[scope].examples)
    }

    /// The scope of a claim's pin, if a reader can change anything there.
    pub(super) fn live_scope_of(&self, claim: &Claim) -> Option<usize> {
        let scope = self
            .pin(claim.pin)
            .filter(|_| !self.models.is_empty())?
            .1
            .scope?;
        self.models
            .contains_key(&Owner::Scope(scope))
            .then_some(scope)
    }

    /// The input, and the item of it, that a figure states and that a reader could type over.
    pub(super) fn input_of(&self, claim: &Claim) -> Option<(Defined<'a>, Option<usize>)> {
        let (_, passage, pin) = self.pin(claim.pin)?;
        let scope = self.examples_of(passage);
        let expr = with_item(Formula::parse(&pin.formula).ok()?.root(), claim.item);
        // Splitting would compute the whole list, for each cell of its column.
        if matches!(&expr.node, Node::Index(list, _) if !matches!(list.node, Node::Name(_))) {
            return None;
        }
        let (whole, item) = split_item(&self.page, &expr, scope);
        let Node::Name(name) = &whole.node else {
            return None;
        };
        let (example, at) = self.page.find(name, scope)?;
        let entry = &example.entries[at];
        let is_own = match &claim.statement {
            // The browser could not convert what is typed.
            Statement::Number(stated) => {
                claim.conversion.is_none()
                    && stated.figure.parts.is_none()
                    && stated.wording.bound.is_none()
            }
            _ => !entry.for_readers().choices.is_empty(),
        };
        (entry.is_input() && claim.holds && is_own).then_some(((example, at), item))
    }

    /// The pinned words of a live scope.
    pub(super) fn verdicts_of(&mut self, scope: usize) -> Rc<Verdicts<'a>> {
        if !self.verdicts.contains_key(&scope) {
            let examples = &self.checked.scopes[scope].examples;
            let words = self
                .checked
                .claims
                .iter()
                .filter(|it| it.value.as_number().is_none());
            let formulas = words.filter_map(|claim| {
                let (_, _, pin) = self.pin(claim.pin).filter(|it| it.1.scope == Some(scope))?;
                let (formula, _) = self.page.examples.formula(&pin.formula, examples)?;
                Some(with_item(formula.root(), claim.item))
            });
            let verdicts = Verdicts::new(self.page, examples, formulas);
            self.verdicts.insert(scope, verdicts.into());
        }
        Rc::clone(&self.verdicts[&scope])
    }
}
