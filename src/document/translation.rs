//! A page's nodes, by way of CommonMark where it is written in something else.

use std::borrow::Cow;

use pulldown_cmark::Event;

use super::marks::{self, Becomes, Leaves, Mark};
use super::{Dialect, Node, Spanned, directive, foreign, markdown, pin_form};
use crate::order::Order;
use crate::scan::Needle;
use crate::source::Source;

/// The text that was parsed, which has the source's offsets; its nodes; and what else it says, in
/// order.
pub(super) type Translated<'a> = (Cow<'a, str>, Vec<Spanned<'a>>, Vec<Mark>);

/// Parses from `body` on.
pub(super) fn parse(source: &Source, body: usize, dialect: Dialect) -> Translated<'_> {
    let original = source.text.as_str();
    let own = (dialect == Dialect::Page).then(|| markdown::parse(original, body, dialect));
    let translated = match &own {
        Some(nodes) => without_mdx_comments(original, nodes).map(|text| (text, Vec::new())),
        None => foreign::translate(original, body, &source.path),
    };
    let (text, nodes, mut marks) = match translated {
        Some((text, marks)) => {
            let nodes = markdown::parse(&text, body, dialect).into_iter();
            let nodes = nodes.map(|node| detached(node, original)).collect();
            (Cow::Owned(text), nodes, marks)
        }
        None => {
            let nodes = own.unwrap_or_else(|| markdown::parse(original, body, dialect));
            (Cow::Borrowed(original), nodes, Vec::new())
        }
    };
    let mut leaves = None;
    for (whole, text) in marks::definitions(&text).filter(|(whole, _)| whole.start >= body) {
        let leaves = leaves.get_or_insert_with(|| Leaves::of(&nodes));
        // A label that is defined elsewhere becomes a link, so the colon is what tells.
        let colon = whole.start + original[whole.clone()].find("]:").unwrap_or(0) + 1;
        match leaves.at(colon) {
            Becomes::Nothing => marks.push(Mark::Comment { whole, text }),
            Becomes::Text | Becomes::Html => marks.push(Mark::Shown { whole, text }),
            _ => {}
        }
    }
    marks.order_by_key(Mark::start);
    (text, nodes, marks)
}

/// On addsup's own pages, `{/* … */}` is a comment only where it is a pin or a directive.
fn without_mdx_comments(original: &str, nodes: &[Spanned]) -> Option<String> {
    let (mut text, mut leaves) = (None, None);
    static OPENING: Needle = Needle::new("{/*");
    for at in OPENING.all(original) {
        let comment = pin_form::comment_at(&original[at..])?;
        let end = at + "{/*".len() + comment.len();
        let is_ours = pin_form::target_of(comment).is_some()
            || matches!(directive::read(comment), Some(Ok(_)));
        let leaves = leaves.get_or_insert_with(|| Leaves::of(nodes));
        if is_ours && original[end..].starts_with("*/}") && leaves.at(at) == Becomes::Text {
            let blank = format!("<!--{}-->", " ".repeat(comment.len() - 1));
            (text.get_or_insert_with(|| original.to_string())).replace_range(at..end + 3, &blank);
        }
    }
    text
}

/// The node without its hold on the translated text.
fn detached((node, range): Spanned, original: &str) -> Spanned<'static> {
    let node = match node {
        // The indentation that was moved to this line's end is no break.
        Node::Markdown(Event::HardBreak) if original[range.start..].starts_with('\n') => {
            Node::Markdown(Event::SoftBreak)
        }
        Node::Markdown(event) => Node::Markdown(event.into_static()),
        Node::Math { tex, display } => Node::Math {
            tex: tex.into_owned().into(),
            display,
        },
        Node::PinStart { formula } => Node::PinStart {
            formula: formula.into_static(),
        },
        Node::PinEnd => Node::PinEnd,
        Node::Fence { kind, body } => Node::Fence { kind, body },
        Node::Opaque => Node::Opaque,
    };
    (node, range)
}
