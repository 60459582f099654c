//! Markdown to a document that keeps its spans: nodes to render, and passages of prose to check.

mod as_read;
mod builder;
mod date;
mod dialect;
mod directive;
mod fence_kind;
mod foreign;
mod front_matter;
pub mod html;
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

use crate::diagnostic::Diagnostic;
use crate::figure::Locale;
use crate::source::Source;
use translation::Translated;

pub use dialect::Dialect;
pub use fence_kind::FenceKind;
pub use front_matter::FrontMatter;
pub use masks::is_inline;
pub use math_pins::{pinned_texts, without_pins};
pub use math_seams::{TEX_FONTS, TEX_SWITCHES, TEX_TEXTS, takes_one_digit};
pub use model::*;
pub use passage::{HARD_BREAK, Passage, PassageKind, Pin};
pub use pin_form::PinForm;

/// Parses a page; `locale` holds unless its front matter names a language.
pub fn parse(source: &Arc<Source>, dialect: Dialect, locale: Locale) -> Document<'_> {
    Parsed::new(source, dialect).into_document(locale)
}

/// A page's front matter and Markdown, before its passages are gathered.
pub struct Parsed<'a> {
    source: &'a Arc<Source>,
    dialect: Dialect,
    front: FrontMatter,
    diagnostics: Vec<Diagnostic>,
    body: Translated<'a>,
}

impl<'a> Parsed<'a> {
    pub fn new(source: &'a Arc<Source>, dialect: Dialect) -> Self {
        let (front, start, diagnostics) = front_matter::split(source, dialect);
        let body = translation::parse(source, start, dialect);
        Self {
            source,
            dialect,
            front,
            diagnostics,
            body,
        }
    }

    pub fn into_document(self, locale: Locale) -> Document<'a> {
        let Self {
            source,
            dialect,
            front,
            diagnostics,
            body: (text, mut nodes, marks),
        } = self;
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
}

#[cfg(test)]
mod tests;
