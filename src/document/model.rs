//! What a parsed page is made of.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{CowStr, Event};

use super::{FenceKind, FrontMatter, Passage};
use crate::diagnostic::Diagnostic;
use crate::figure::Locale;
use crate::source::Source;

/// One step of a page, in the order that it is rendered.
#[derive(Debug, Clone)]
pub enum Node<'a> {
    Markdown(Event<'a>),
    Math {
        tex: Cow<'a, str>,
        display: bool,
    },
    /// The nth of these starts the pin whose [`super::Pin::id`] is n.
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
    /// Its `addsup: vary` directive.
    pub vary: Option<Range<usize>>,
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
    /// Those in raw HTML whose columns can be told.
    pub html_tables: Vec<Table>,
    pub lists: Vec<List>,
    pub fences: Vec<Fence>,
    pub headings: Vec<Heading>,
    pub html_links: Vec<HtmlLink>,
    pub html_anchors: Vec<String>,
    /// Front matter, pins and directives that could not be read.
    pub diagnostics: Vec<Diagnostic>,
}
