//! What a page says to addsup in places that leave no node.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use super::{Node, Spanned};
use crate::scan::Needle;

pub(super) enum Mark {
    /// A comment on a line of its own.
    Comment {
        whole: Range<usize>,
        text: Range<usize>,
    },
    /// What was meant as one, but is a part of the block above it.
    Shown {
        whole: Range<usize>,
        text: Range<usize>,
    },
    /// Another dialect's block, which is several in CommonMark.
    Container(Range<usize>),
}

impl Mark {
    pub fn start(&self) -> usize {
        match self {
            Self::Comment { whole: range, .. }
            | Self::Shown { whole: range, .. }
            | Self::Container(range) => range.start,
        }
    }
}

/// What a byte of the source has become.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Becomes {
    Text,
    Html,
    Math,
    /// Inline or fenced, where a pin is only shown.
    Code,
    /// Indented, or in a directive that we do not know: another tool may show it as prose.
    MaybeCode,
    Shortcode,
    Nothing,
}

pub(super) struct Leaves(Vec<(Range<usize>, Becomes)>);

impl Leaves {
    pub fn of(nodes: &[Spanned]) -> Self {
        let leaf = |(node, range): &Spanned| {
            let kind = match node {
                Node::Markdown(Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info)))) => {
                    let name = info.strip_prefix('{').unwrap_or("code");
                    match name.starts_with("code") || name.starts_with('.') {
                        true => Becomes::Code,
                        false => Becomes::MaybeCode,
                    }
                }
                Node::Markdown(Event::Start(Tag::CodeBlock(_))) => Becomes::MaybeCode,
                Node::Markdown(Event::Code(_)) => Becomes::Code,
                Node::Markdown(Event::Text(_)) => Becomes::Text,
                Node::Markdown(Event::Html(_) | Event::InlineHtml(_)) => Becomes::Html,
                Node::Math { .. } => Becomes::Math,
                Node::Fence { .. } => Becomes::Code,
                Node::Opaque => Becomes::Shortcode,
                _ => return None,
            };
            Some((range.clone(), kind))
        };
        let mut leaves: Vec<_> = nodes.iter().filter_map(leaf).collect();
        leaves.dedup_by(|inner, outer| inner.0.start < outer.0.end);
        Self(leaves)
    }

    pub fn at(&self, offset: usize) -> Becomes {
        let next = self
            .0
            .get(self.0.partition_point(|(range, _)| range.end <= offset));
        next.filter(|(range, _)| range.start <= offset)
            .map_or(Becomes::Nothing, |it| it.1)
    }
}

/// Each line that is shaped like `[//]: # (text)`, and its text. A link definition that leads
/// nowhere is the one comment that every renderer hides.
pub(super) fn definitions(text: &str) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    static LABEL_END: Needle = Needle::new("]:");
    let mut line_end = 0;
    LABEL_END.all(text).filter_map(move |at| {
        let is_first = at >= line_end;
        let rest = text[at + 2..].trim_start_matches([' ', '\t']);
        let rest = (rest.strip_prefix('#').or(rest.strip_prefix("<>"))).filter(|_| is_first)?;
        let line = rest.split('\n').next()?;
        line_end = text.len() - rest.len() + line.len();
        let inner = line.trim_start().strip_prefix(['(', '"', '\'', '“'])?;
        let start = line_end - inner.len();
        let inner = inner.trim_end().strip_suffix([')', '"', '\'', '”'])?;
        let label = text[..at]
            .rfind(['[', '\n'])
            .filter(|it| text[*it..].starts_with('['))?;
        Some((label..line_end, start..start + inner.len()))
    })
}
