//! A page's title, and whether its content already shows it.

use std::borrow::Cow;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::escape;
use super::formulas::Formulas;
use super::routes::composed;
use crate::document::html::{self, Piece};
use crate::document::{Document, Node, Passage, PassageKind};
use crate::scan::{Needle, one_line};

#[derive(Debug, Default)]
pub struct Title {
    /// From the front matter, else from the first heading.
    pub text: Option<String>,
    pub shown: Shown,
}

#[derive(Debug, Default, PartialEq)]
pub enum Shown {
    #[default]
    No,
    /// The first heading is an `h1`, and stands for the title.
    AsHeading,
    /// An `h1` in raw HTML does.
    AsHtml,
    /// The first heading is the title, at this level and with this id.
    Lower(u8, String),
}

/// Each heading as plain text.
pub(super) fn headings<'d>(document: &'d Document, formulas: &Formulas) -> Vec<Cow<'d, str>> {
    let mut texts: Vec<Cow<str>> =
        (document.headings.iter().map(|it| composed(&it.text))).collect();
    if formulas.is_empty() {
        return texts;
    }
    let (mut slots, mut nodes) = (texts.iter_mut(), &document.nodes[..]);
    let is_start = |node: &Node| matches!(node, Node::Markdown(Event::Start(Tag::Heading { .. })));
    let is_end = |node: &Node| matches!(node, Node::Markdown(Event::End(TagEnd::Heading(_))));
    while let Some(slot) = slots.next()
        && let Some(start) = nodes.iter().position(|it| is_start(&it.0))
    {
        let length = nodes[start..]
            .iter()
            .take_while(|it| !is_end(&it.0))
            .count();
        let heading = &nodes[start..start + length];
        nodes = &nodes[start + length..];
        if heading.iter().any(|it| matches!(it.0, Node::Math { .. })) {
            let parts = heading.iter().map(|(node, range)| match node {
                Node::Markdown(Event::Text(text) | Event::Code(text)) => text.to_string(),
                Node::Markdown(Event::SoftBreak | Event::HardBreak) => " ".into(),
                Node::Math { tex, .. } => formulas.plain_text(tex, range.start),
                _ => String::new(),
            });
            *slot = composed(parts.collect::<String>().trim())
                .into_owned()
                .into();
        }
    }
    texts
}

impl Title {
    /// `given` is the front matter's, and `first` the first heading's text and id.
    pub(super) fn of(
        given: Option<String>,
        first: Option<(&str, &str)>,
        document: &Document,
        html: &str,
    ) -> Self {
        let level = document.headings.first().map_or(0, |it| it.level);
        let before = |(_, id)| html.find(&opening(level, id)).map(|at| &html[..at]);
        static H1: Needle = Needle::new("<h1");
        let raw = (level != 1 && H1.find(html).is_some())
            .then(|| raw_h1(first.and_then(before).unwrap_or(html)));
        let (found, shown) = match (raw.flatten(), first) {
            (Some(text), _) => (Some(text), Shown::AsHtml),
            (None, Some((text, _))) if level == 1 => (Some(text.into()), Shown::AsHeading),
            (None, Some((text, id))) => (Some(text.into()), Shown::Lower(level, id.into())),
            (None, None) => (None, Shown::No),
        };
        // An `h1` at the top stands for any title, as a longer form of it.
        let is_at_top = match shown {
            Shown::AsHeading => first_prose(document) == Some(PassageKind::Heading),
            Shown::AsHtml => matches!(first_prose(document), None | Some(PassageKind::Heading)),
            _ => false,
        };
        let is_shown = given.is_none() || given == found || is_at_top;
        Self {
            text: given.or(found),
            shown: if is_shown { shown } else { Shown::No },
        }
    }

    /// The content with the heading that is its title made an `h1`, if that is of a lower level.
    pub fn promoted(&self, html: &str) -> Option<String> {
        let Shown::Lower(level, id) = &self.shown else {
            return None;
        };
        let (before, rest) = html.split_once(&opening(*level, id))?;
        let (title, after) = rest.split_once(&format!("</h{level}>"))?;
        Some(format!("{before}{}{title}</h1>{after}", opening(1, id)))
    }
}

fn opening(level: u8, id: &str) -> String {
    format!("<h{level} id=\"{}\">", escape(id))
}

/// Pictures and comments may stand above a title.
fn first_prose(document: &Document) -> Option<PassageKind> {
    let is_prose = |it: &&Passage| {
        matches!(it.kind, PassageKind::Heading)
            || matches!(it.kind, PassageKind::Paragraph | PassageKind::Cell)
                && it.text.contains(char::is_alphanumeric)
    };
    document.passages.iter().find(is_prose).map(|it| it.kind)
}

fn raw_h1(html: &str) -> Option<String> {
    let within = (html::tokens(html).into_iter().map(|(piece, _)| piece))
        .skip_while(|it| !matches!(it, Piece::Open(name) if name == "h1"))
        .take_while(|it| !matches!(it, Piece::Close(name) if name == "h1"));
    let text = within.filter_map(|piece| match piece {
        Piece::Text(text) => Some(text),
        _ => None,
    });
    let text: String = text.collect();
    Some(one_line(&text)).filter(|it| !it.is_empty())
}
