//! The part of a page that a scope covers, as a page of its own, so that the work for a variant
//! does not grow with the rest of the page.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::Event;

use crate::document::{Document, Node, Passage, Pin};
use crate::source::Source;

pub struct Excerpts<'a> {
    document: &'a Document<'a>,
    /// Where a page may be cut: at the line of each block that stands in no other.
    cuts: Vec<usize>,
    /// For each scope, from its directive to the end of the last thing in it.
    extents: Vec<Range<usize>>,
    /// For each scope, whether it cannot do without the rest of the page.
    needs_all: Vec<bool>,
}

pub struct Excerpt {
    pub source: Arc<Source>,
    /// Where its scope's first name stands in it.
    name: Option<usize>,
}

impl<'a> Excerpts<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        let (mut cuts, mut depth) = (vec![0], 0_usize);
        for (node, range) in &document.nodes {
            match node {
                Node::Markdown(Event::Start(_)) => {
                    let line = || {
                        document.source.text[..range.start]
                            .rfind('\n')
                            .map_or(0, |at| at + 1)
                    };
                    cuts.extend((depth == 0).then(line));
                    depth += 1;
                }
                Node::Markdown(Event::End(_)) => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        cuts.push(document.source.text.len());
        cuts.sort_unstable();
        let mut extents: Vec<_> = (document.scopes.iter())
            .map(|it| it.names[0].1.start..it.vary.as_ref().unwrap_or(&it.names[0].1).end)
            .collect();
        for (scope, range) in contents(document) {
            extents[scope].end = extents[scope].end.max(range.end);
        }
        // Math may use the macros and labels of any other math on its page.
        let has_math_pin = |it: &&Passage| it.pins.iter().any(|pin| pin.id == Pin::IN_MATH);
        let mut needs_all = vec![false; extents.len()];
        for scope in document
            .passages
            .iter()
            .filter(has_math_pin)
            .filter_map(|it| it.scope)
        {
            needs_all[scope] = true;
        }
        Self {
            document,
            needs_all,
            cuts,
            extents,
        }
    }

    /// The whole page, for what stands in no scope.
    pub fn of(&self, scope: Option<usize>) -> Excerpt {
        let source = self.document.source;
        let Some(extent) = scope
            .filter(|at| !self.needs_all[*at])
            .map(|at| &self.extents[at])
        else {
            return Excerpt {
                source: Arc::clone(source),
                name: scope.map(|at| self.extents[at].start),
            };
        };
        let start = self.cuts[self.cuts.partition_point(|at| *at <= extent.start) - 1];
        let end = self
            .cuts
            .get(self.cuts.partition_point(|at| *at < extent.end));
        let text = &source.text[start..end.copied().unwrap_or(source.text.len())];
        Excerpt {
            source: Source::new(&source.path, text),
            name: Some(extent.start - start),
        }
    }
}

impl Excerpt {
    /// Which of the scopes of its own `document` it was cut for.
    pub fn scope(&self, document: &Document) -> Option<usize> {
        (document.scopes.iter()).position(|it| Some(it.names[0].1.start) == self.name)
    }
}

/// Each passage and block that has a scope, with its bytes.
pub(super) fn contents<'d>(
    document: &'d Document,
) -> impl Iterator<Item = (usize, Range<usize>)> + 'd {
    let passages = document.passages.iter().filter_map(|passage| {
        let text = passage.source_range(0..passage.text.len());
        let pins = passage.pins.iter().map(|pin| &pin.source);
        let range = pins.fold(text, |all, it| all.start.min(it.start)..all.end.max(it.end));
        Some((passage.scope?, range))
    });
    passages.chain((document.fences.iter()).filter_map(|it| Some((it.scope?, it.range.clone()))))
}
