//! Markdown to a document that keeps its spans: nodes to render, and passages of prose to check.

mod as_read;
mod builder;
mod directive;
mod front_matter;
mod html;
mod markdown;
mod masks;
mod math_spans;
mod passage;
mod scopes;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{CowStr, Event};

use crate::diagnostic::Diagnostic;
use crate::figure::Locale;
use crate::source::Source;

pub use front_matter::FrontMatter;
pub use masks::is_inline;
pub use passage::{HARD_BREAK, Passage, PassageKind, Pin};

/// Whose Markdown a file is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// A page of an addsup site.
    Page,
    /// Perhaps another generator's page, with its own shortcodes, fences and front matter.
    Foreign {
        /// Without examples, a comment that only resembles a directive is just a comment.
        has_examples: bool,
    },
}

/// One step of a page, in the order that it is rendered.
#[derive(Debug, Clone)]
pub enum Node<'a> {
    Markdown(Event<'a>),
    Math {
        tex: Cow<'a, str>,
        display: bool,
    },
    /// The nth of these starts the pin whose [`Pin::id`] is n.
    PinStart {
        formula: CowStr<'a>,
    },
    PinEnd,
    /// The nth of these is the nth of [`Document::fences`].
    Fence {
        kind: FenceKind,
        body: String,
    },
    /// Another generator's shortcode.
    Opaque,
}

/// A node and the bytes that it came from; for math and fences, the bytes of the body.
pub type Spanned<'a> = (Node<'a>, Range<usize>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FenceKind {
    Calculator,
    Working,
    Table,
    Chart,
}

/// A block whose figures are generated.
#[derive(Debug)]
pub struct Fence {
    pub kind: FenceKind,
    /// TOML, with a container's prefixes blanked so that it lines up with `range`.
    pub body: String,
    pub range: Range<usize>,
    pub scope: Option<usize>,
    pub exemption: Option<usize>,
}

/// The examples that a stretch of the page is held against.
#[derive(Debug)]
pub struct Scope {
    pub names: Vec<(String, Range<usize>)>,
    pub live: bool,
}

/// An `addsup: skip` or `addsup: wrong` directive.
#[derive(Debug)]
pub struct Exemption {
    pub must_be_wrong: bool,
    pub directive: Range<usize>,
}

/// Cells are indexes of passages; every row is as long as the header.
#[derive(Debug, Default)]
pub struct Table {
    pub header: Vec<usize>,
    pub rows: Vec<Vec<usize>>,
}

#[derive(Debug)]
pub struct List {
    /// The paragraph or heading directly above.
    pub lead: Option<usize>,
    /// The passages of each item, nested lists included.
    pub items: Vec<Range<usize>>,
    /// The first item's number.
    pub first_number: Option<u64>,
    pub range: Range<usize>,
}

#[derive(Debug)]
pub struct Heading {
    pub level: u8,
    pub text: String,
    /// Set with `{#id}`.
    pub id: Option<String>,
}

/// A target written in raw HTML; Markdown's own are in the nodes.
#[derive(Debug)]
pub struct HtmlLink {
    pub target: String,
    /// The attribute's value.
    pub range: Range<usize>,
}

/// A parsed page. Ranges count bytes of the source, but for those inside a [`Passage`].
#[derive(Debug)]
pub struct Document<'a> {
    pub source: &'a Arc<Source>,
    pub front: FrontMatter,
    pub locale: Locale,
    pub nodes: Vec<Spanned<'a>>,
    pub passages: Vec<Passage>,
    pub pin_count: usize,
    pub scopes: Vec<Scope>,
    pub exemptions: Vec<Exemption>,
    pub tables: Vec<Table>,
    pub lists: Vec<List>,
    pub fences: Vec<Fence>,
    pub headings: Vec<Heading>,
    pub html_links: Vec<HtmlLink>,
    pub html_anchors: Vec<String>,
    /// Front matter, pins and directives that could not be read.
    pub diagnostics: Vec<Diagnostic>,
}

/// Parses a page; `locale` holds unless its front matter names a language.
pub fn parse(source: &Arc<Source>, dialect: Dialect, locale: Locale) -> Document<'_> {
    let (front, body, diagnostics) = front_matter::split(source, dialect);
    let mut nodes = markdown::parse(&source.text, body, dialect);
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
        lists: Vec::new(),
        fences: Vec::new(),
        headings: Vec::new(),
        html_links: Vec::new(),
        html_anchors: Vec::new(),
        diagnostics,
    };
    builder::build(&mut document, &mut nodes, dialect);
    document.nodes = nodes;
    document
}

#[cfg(test)]
mod tests;
