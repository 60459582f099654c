//! Raw HTML as a few kinds of pieces, each with its place.

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::HtmlLink;

pub enum Piece {
    Open(String),
    /// The `/>` of the tag that opened last.
    SelfClose,
    Close(String),
    Attribute {
        name: String,
        value: String,
    },
    /// With character references read.
    Text(String),
    Comment(String),
}

/// Elements whose text is code.
pub(super) const CODE: [&str; 9] = [
    "code", "pre", "script", "style", "kbd", "samp", "tt", "textarea", "math",
];

/// Elements that do not break a run of text.
#[rustfmt::skip]
pub(super) const INLINE: [&str; 21] = [
    "a", "abbr", "b", "bdi", "big", "cite", "data", "dfn", "em", "font", "i", "ins", "mark", "nobr",
    "q", "small", "span", "strong", "u", "var", "wbr",
];

/// The pieces of `html`, with ranges that start at `offset`.
pub(super) fn pieces(html: &str, offset: usize) -> Vec<(Piece, Range<usize>)> {
    // Most HTML in a lesson is one directive, which needs no tokenizer.
    let line = html.trim_end_matches('\n');
    if let Some(comment) = line
        .strip_prefix("<!--")
        .and_then(|it| it.strip_suffix("-->"))
        && !comment.contains('>')
    {
        return vec![(Piece::Comment(comment.into()), offset..offset + line.len())];
    }
    let mut pieces = Vec::new();
    for (piece, range) in tokens(html) {
        let range = html.floor_char_boundary(range.start)
            ..html.floor_char_boundary(range.end.max(range.start));
        match piece {
            Piece::Text(text) if text.len() != range.len() => {
                split_references(html, range, &mut pieces)
            }
            Piece::SelfClose => {}
            other => pieces.push((other, range)),
        }
    }
    pieces
        .iter_mut()
        .for_each(|(_, at)| *at = at.start + offset..at.end + offset);
    pieces
}

/// The pieces as the tokenizer gives them, whose ranges may be inexact.
pub fn tokens(html: &str) -> Vec<(Piece, Range<usize>)> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut attribute = String::new();
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        let piece = match event {
            CallbackEvent::OpenStartTag { name } => Piece::Open(text(name)),
            CallbackEvent::CloseStartTag { self_closing: true } => Piece::SelfClose,
            CallbackEvent::EndTag { name } => Piece::Close(text(name)),
            CallbackEvent::String { value } => Piece::Text(text(value)),
            CallbackEvent::Comment { value } => Piece::Comment(text(value)),
            CallbackEvent::AttributeValue { value } => Piece::Attribute {
                name: std::mem::take(&mut attribute),
                value: text(value),
            },
            CallbackEvent::AttributeName { name } => {
                attribute = text(name);
                return None;
            }
            _ => return None,
        };
        Some((piece, span.start..span.end))
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter)
        .flatten()
        .collect()
}

/// Gives each `&…;` a piece of its own, so that the text around it keeps its exact place.
fn split_references(html: &str, range: Range<usize>, pieces: &mut Vec<(Piece, Range<usize>)>) {
    let mut at = range.start;
    for part in html[range].split_inclusive(';') {
        let (plain, reference) = part.split_at(part.rfind('&').unwrap_or(part.len()));
        pieces.push((Piece::Text(plain.into()), at..at + plain.len()));
        let place = at + plain.len()..at + part.len();
        pieces.extend(
            tokens(reference)
                .into_iter()
                .map(|(piece, _)| (piece, place.clone())),
        );
        at += part.len();
    }
}

/// The targets of `srcset="a.png 1x, b.png 2x"`, whose value starts at `offset`.
pub(super) fn sources(value: &str, mut offset: usize) -> Vec<HtmlLink> {
    let link = |item: &str| {
        let start = offset + item.len() - item.trim_start().len();
        offset += item.len() + 1;
        let target = item.split_whitespace().next()?;
        Some(HtmlLink {
            target: target.into(),
            range: start..start + target.len(),
        })
    };
    // An address with a scheme may hold commas of its own.
    let items = value.split(',').filter(|_| !value.contains(':'));
    items.filter_map(link).collect()
}
