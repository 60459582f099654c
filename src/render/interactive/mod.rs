//! The parts of a page that come from its examples: pins and blocks. All are complete as HTML;
//! where a reader may change inputs, a model of the formulas goes with them.

mod axes;
mod blocks;
mod calculator;
mod chart;
mod look;
mod model;
mod notation;
mod page;
mod pins;
mod prose;
mod subject;
mod table;
mod working;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rustc_hash::FxHashMap;
use serde_json::json;

use super::{Surroundings, escape, strings};
use crate::check::Checked;
use crate::check::blocks::Content;
use crate::document::{Document, Pin};
use model::Model;
use page::Page;

/// Paths from the site's root that a page must load.
#[derive(Debug, Default)]
pub struct Needs {
    pub styles: Vec<&'static str>,
    pub scripts: Vec<String>,
    pub has_math: bool,
}

/// What shares one set of inputs: a live scope, or a calculator outside any.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    Scope(usize),
    Fence(usize),
}

/// A scope, a pin's formula and an item of its value.
type Explained<'a> = (Option<usize>, &'a str, Option<usize>);

pub struct Interactive<'a> {
    document: &'a Document<'a>,
    checked: &'a Checked,
    page: Page<'a>,
    shows_working: bool,
    /// By id, each with the index of its passage.
    pins: Vec<Option<(usize, &'a Pin)>>,
    /// The claims that a pin makes in a passage.
    claims: FxHashMap<(usize, usize), Range<usize>>,
    /// The claim of a pinned column on each of its cells.
    cells: FxHashMap<usize, usize>,
    open_pins: Vec<Option<pins::Open<'a>>>,
    workings: FxHashMap<Explained<'a>, Option<String>>,
    models: BTreeMap<Owner, Model<'a>>,
    /// How many elements have a `data-part` for a view to find them by.
    parts: usize,
    is_styled: bool,
    has_math: bool,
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
            page: Page::new(document, around),
            shows_working: around.loads_styles,
            pins: Vec::new(),
            claims: FxHashMap::default(),
            cells: FxHashMap::default(),
            open_pins: Vec::new(),
            workings: FxHashMap::default(),
            models: BTreeMap::new(),
            parts: 0,
            is_styled: false,
            has_math: false,
        };
        if this.shows_working || document.scopes.iter().any(|scope| scope.live) {
            this.index_pins();
        }
        this.gather_inputs();
        this
    }

    fn index_pins(&mut self) {
        self.pins = vec![None; self.document.pin_count];
        for (index, passage) in self.document.passages.iter().enumerate() {
            passage
                .pins
                .iter()
                .for_each(|pin| self.pins[pin.id] = Some((index, pin)));
        }
        self.claims.reserve(self.checked.claims.len());
        for (at, claim) in self.checked.claims.iter().enumerate() {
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

    fn owner_of_fence(&self, index: usize) -> Owner {
        let scope = self.document.fences[index].scope;
        scope
            .filter(|scope| self.document.scopes[*scope].live)
            .map_or(Owner::Fence(index), Owner::Scope)
    }

    pub fn finish(self, out: &mut String) -> Needs {
        let (mut models, mut scripts) = (Vec::new(), BTreeSet::new());
        for (model, needed) in self.models.into_values().map(Model::finish) {
            models.push(model);
            scripts.extend(needed);
        }
        let mut needs = Needs {
            has_math: self.has_math,
            ..Needs::default()
        };
        if self.is_styled || !models.is_empty() {
            needs.styles.push("assets/blocks.css");
        }
        if !models.is_empty() {
            let page = self.page;
            let words: BTreeMap<_, _> = strings::FOR_BLOCKS
                .iter()
                .map(|(key, _)| (*key, page.word(key)))
                .collect();
            let data = json!({"rounding": page.rounding, "separator": page.separator(), "words": words, "models": models});
            let data = data.to_string().replace('<', "\\u003c");
            *out += &format!("<script type=\"application/json\" data-live>{data}</script>\n");
            // Each optional script adds itself to a table, which the last one reads.
            needs.scripts = scripts
                .into_iter()
                .chain(["start"])
                .map(|name| format!("assets/live/{name}.js"))
                .collect();
        }
        needs
    }
}
