//! The part of a page that a scope covers, as a page of its own, so that the work for a variant
//! does not grow with the rest of the page.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, LinkType, Tag};

use crate::document::{Document, Node, Passage, Pin};
use crate::order::Order;
use crate::source::Source;

/// What joins a formula to the other math of its page.
#[derive(Debug)]
pub enum Tie {
    /// It only defines macros, with this TeX.
    Definitions(String),
    /// It calls macros that such formulas define.
    Macros,
    /// It has a number or a reference, or calls a macro that a formula in sight may define.
    Page,
}

pub struct Excerpts<'a> {
    document: &'a Document<'a>,
    /// Where a page may be cut: at the line of each block that stands in no other.
    cuts: Vec<usize>,
    /// For each scope, from its directive to the end of the last thing in it.
    extents: Vec<Range<usize>>,
    /// For each scope, whether it has pins in math, which a variant sets anew.
    sets_math: Vec<bool>,
    ties: &'a [(usize, Tie)],
    /// Where a link, a pin or a footnote has its definition elsewhere, in order.
    references: Vec<usize>,
}

pub struct Excerpt {
    pub source: Arc<Source>,
    /// Where its scope's first name stands in it.
    name: Option<usize>,
}

impl<'a> Excerpts<'a> {
    pub fn new(document: &'a Document<'a>, ties: &'a [(usize, Tie)]) -> Self {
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
        cuts.order();
        let mut extents: Vec<_> = (document.scopes.iter())
            .map(|it| it.names[0].1.start..it.vary.as_ref().unwrap_or(&it.names[0].1).end)
            .collect();
        for (scope, range) in contents(document) {
            extents[scope].end = extents[scope].end.max(range.end);
        }
        let has_math_pin = |it: &&Passage| it.pins.iter().any(|pin| pin.id == Pin::IN_MATH);
        let mut sets_math = vec![false; extents.len()];
        for scope in document
            .passages
            .iter()
            .filter(has_math_pin)
            .filter_map(|it| it.scope)
        {
            sets_math[scope] = true;
        }
        let nodes = document.nodes.iter().filter(|it| is_reference(&it.0));
        let pins = document.passages.iter().flat_map(|it| &it.pins);
        let pins = pins.filter(|pin| document.source.text[..pin.source.end].ends_with(']'));
        let mut references: Vec<_> = nodes
            .map(|it| it.1.start)
            .chain(pins.map(|it| it.source.start))
            .collect();
        references.order();
        Self {
            document,
            sets_math,
            ties,
            references,
            cuts,
            extents,
        }
    }

    /// The whole page, for what stands in no scope.
    pub fn of(&self, scope: Option<usize>) -> Excerpt {
        let source = self.document.source;
        let cut = |scope: usize| {
            let extent = &self.extents[scope];
            let start = self.cuts[self.cuts.partition_point(|at| *at <= extent.start) - 1];
            let end = self
                .cuts
                .get(self.cuts.partition_point(|at| *at < extent.end));
            let part = start..end.copied().unwrap_or(source.text.len());
            let preamble = match self.sets_math[scope] {
                true => self.preamble(&part)?,
                false => String::new(),
            };
            Some(Excerpt {
                name: Some(preamble.len() + extent.start - start),
                source: Source::new(&source.path, preamble + &source.text[part]),
            })
        };
        scope.and_then(cut).unwrap_or_else(|| Excerpt {
            source: Arc::clone(source),
            name: scope.map(|at| self.extents[at].start),
        })
    }

    /// The definitions that a part's math needs above it. Nothing if it needs the whole page.
    fn preamble(&self, part: &Range<usize>) -> Option<String> {
        let ties_before = |at: usize| self.ties.partition_point(|it| it.0 < at);
        let references_before = |at: usize| self.references.partition_point(|it| *it < at);
        let (earlier, own) = self.ties[..ties_before(part.end)].split_at(ties_before(part.start));
        if own.iter().any(|it| matches!(it.1, Tie::Page))
            || references_before(part.start) < references_before(part.end)
        {
            return None;
        }
        let needed = if own.is_empty() { &[] } else { earlier };
        let blocks = needed.iter().filter_map(|(_, tie)| match tie {
            Tie::Definitions(tex) => Some(format!("```math\n{tex}\n```\n\n")),
            _ => None,
        });
        Some(blocks.collect())
    }
}

fn is_reference(node: &Node) -> bool {
    match node {
        Node::Markdown(Event::Start(
            Tag::Link { link_type, .. } | Tag::Image { link_type, .. },
        )) => !matches!(
            link_type,
            LinkType::Inline | LinkType::Autolink | LinkType::Email
        ),
        _ => matches!(node, Node::Markdown(Event::FootnoteReference(_))),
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
