//! Markdown to a document that keeps its spans: nodes to render, and passages of prose to check.

mod as_read;
mod builder;
mod date;
mod dialect;
mod directive;
mod fence_kind;
mod foreign;
mod front_matter;
mod html;
mod markdown;
mod marks;
mod masks;
mod math_pins;
mod math_seams;
mod math_spans;
mod model;
mod passage;
mod pin_form;
mod pin_nodes;
mod scopes;
mod translation;
mod unheard;

use std::sync::Arc;

use crate::figure::Locale;
use crate::source::Source;

pub use dialect::Dialect;
pub use fence_kind::FenceKind;
pub use front_matter::FrontMatter;
pub use masks::is_inline;
pub use math_pins::without_pins;
pub use math_seams::{TEX_FONTS, TEX_SWITCHES, TEX_TEXTS, takes_one_digit};
pub use model::*;
pub use passage::{HARD_BREAK, Passage, PassageKind, Pin};
pub use pin_form::PinForm;

/// Parses a page; `locale` holds unless its front matter names a language.
pub fn parse(source: &Arc<Source>, dialect: Dialect, locale: Locale) -> Document<'_> {
    let (front, body, diagnostics) = front_matter::split(source, dialect);
    let (text, mut nodes, marks) = translation::parse(source, body, dialect);
    let mut document = Document {
        source,
        locale: front.language.as_deref().map_or(locale, Locale::of),
        front,
        nodes: Vec::new(),
        passages: Vec::new(),
        pin_count: 0,
        scopes: Vec::new(),
        exemptions: Vec::new(),
        tables: Vec::new(),
        html_tables: Vec::new(),
        lists: Vec::new(),
        fences: Vec::new(),
        headings: Vec::new(),
        html_links: Vec::new(),
        html_anchors: Vec::new(),
        diagnostics,
    };
    let heard = builder::build(&mut document, &text, &mut nodes, marks, dialect);
    document.nodes = match dialect {
        Dialect::Page => pin_nodes::insert(&document, nodes),
        Dialect::Foreign { .. } => nodes,
    };
    if dialect
        != (Dialect::Foreign {
            has_examples: false,
        })
    {
        unheard::refuse(&mut document, &text, heard, dialect);
    }
    document
}

#[cfg(test)]
mod tests;
