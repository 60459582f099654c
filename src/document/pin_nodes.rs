//! Giving comment and span pins the nodes that a link has, so that all are rendered alike.

use std::ops::Range;

use pulldown_cmark::Event;

use super::pin_form::PinForm;
use super::{Document, Node, Spanned};
use crate::order::Order;

/// Also takes each pin's comment out.
pub(super) fn insert<'a>(document: &Document, nodes: Vec<Spanned<'a>>) -> Vec<Spanned<'a>> {
    let source = &document.source.text;
    let (mut pins, mut comments) = (Vec::new(), Vec::new());
    for passage in &document.passages {
        for pin in passage.pins.iter().filter(|it| it.form != PinForm::Link) {
            let written = &source[pin.source.clone()];
            let comment = written.rfind("<!--").or(written.rfind("{/*"));
            let comment = comment.filter(|_| pin.form == PinForm::Comment);
            comments.extend(comment.map(|at| pin.source.start + at..pin.source.end));
            let text = match pin.range.is_empty() {
                true => pin.source.start..pin.source.start,
                false => passage.source_range(pin.range.clone()),
            };
            pins.push((text, pin));
        }
    }
    if pins.is_empty() {
        return nodes;
    }
    pins.order_by_key(|(_, pin)| pin.id);
    comments.order_by_key(|it| it.start);
    let ranges = pins.iter().map(|(text, _)| text).chain(&comments);
    let mut cuts: Vec<usize> = ranges.flat_map(|it| [it.start, it.end]).collect();
    cuts.extend(
        pins.iter()
            .filter_map(|(it, _)| Some(it.start + source[it.clone()].find('<')?)),
    );
    cuts.order();
    let parts: Vec<_> = nodes
        .into_iter()
        .flat_map(|node| cut(node, &cuts))
        .collect();
    let (mut pins, mut ends) = (pins.into_iter().peekable(), Vec::new());
    let mut out = Vec::with_capacity(parts.len() + 2 * pins.len());
    let mut rest = parts.into_iter();
    while let Some((_, range)) = rest.as_slice().first() {
        let range = range.clone();
        let is_leaf = nesting(&rest.as_slice()[0].0) == Some(0);
        while let Some((text, pin)) = pins.next_if(|(text, _)| is_leaf && text.start < range.end) {
            let formula = pin.formula.to_string().into();
            out.push((Node::PinStart { formula }, pin.source.clone()));
            match balanced(rest.as_slice(), text.end) {
                0 => out.push((Node::PinEnd, pin.source.clone())),
                length => ends.push((rest.len() - length, pin.source.clone())),
            }
        }
        let comment = comments.get(comments.partition_point(|it| it.end < range.end));
        let is_comment = is_leaf && comment.is_some_and(|it| it.start <= range.start);
        out.extend(rest.next().filter(|_| !is_comment));
        while let Some((_, range)) = ends.pop_if(|(left, _)| *left >= rest.len()) {
            out.push((Node::PinEnd, range));
        }
    }
    out
}

/// Splits text and raw HTML that are copies of their source at each of the `cuts`.
fn cut<'a>((node, range): Spanned<'a>, cuts: &[usize]) -> Vec<Spanned<'a>> {
    let later = &cuts[cuts.partition_point(|at| *at <= range.start)..];
    let own = &later[..later.partition_point(|at| *at < range.end)];
    let (Node::Markdown(Event::Text(text) | Event::Html(text)), false) = (&node, own.is_empty())
    else {
        return vec![(node, range)];
    };
    let starts = std::iter::once(&range.start).chain(own);
    let part = |(start, end): (&usize, &usize)| -> Option<(Node, Range<usize>)> {
        let text = text
            .get(start - range.start..end - range.start)?
            .to_string()
            .into();
        let event = match node {
            Node::Markdown(Event::Text(_)) => Event::Text(text),
            _ => Event::Html(text),
        };
        Some((Node::Markdown(event), *start..*end))
    };
    let ends = starts
        .zip(own.iter().chain([&range.end]))
        .filter(|(start, end)| start < end);
    let parts = (text.len() == range.len()).then(|| ends.map(part).collect());
    parts.flatten().unwrap_or_else(|| vec![(node, range)])
}

/// How many elements a node opens, or closes; nothing if that cannot be told.
fn nesting(node: &Node) -> Option<i32> {
    Some(match node {
        Node::Markdown(Event::Start(_)) | Node::PinStart { .. } => 1,
        Node::Markdown(Event::End(_)) | Node::PinEnd => -1,
        Node::Markdown(Event::Html(html)) if html.contains('<') && !html.starts_with("<!--") => {
            return None;
        }
        Node::Markdown(Event::InlineHtml(html)) if html.starts_with("</") => -1,
        Node::Markdown(Event::InlineHtml(html)) => {
            i32::from(!html.starts_with("<!") && !html.starts_with("<br"))
        }
        _ => 0,
    })
}

/// How many of the nodes before `end` one element can hold.
fn balanced(nodes: &[Spanned], end: usize) -> usize {
    let (mut depth, mut length) = (0, 0);
    for (index, (node, range)) in nodes.iter().enumerate() {
        match nesting(node).map(|change| depth + change) {
            Some(next @ 0..) if range.start < end || next < depth => depth = next,
            _ => break,
        }
        if depth == 0 {
            length = index + 1;
        }
    }
    length
}
