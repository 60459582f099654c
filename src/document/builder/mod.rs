//! One walk over a page's nodes that gathers its passages, tables, lists and headings.

mod comments;
mod html_table;
mod open_table;
mod raw_html;
mod unseen_pins;

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Tag, TagEnd};

use super::dialect::is_mdx;
use super::marks::Mark;
use super::scopes::Scopes;
use super::*;
use crate::diagnostic::{Code, Diagnostic};
use crate::figure::text::BARRIER;

/// `parsed` is the text that the nodes came from. Gives the comments and the pins' tags that it read.
pub(super) fn build(
    document: &mut Document,
    parsed: &str,
    nodes: &mut [Spanned],
    mut marks: Vec<Mark>,
    dialect: Dialect,
) -> Vec<Range<usize>> {
    document.passages.reserve(nodes.len() / 4);
    let text = &document.source.text;
    let mut builder = Builder {
        reads_as_stored: !as_read::may_differ(text) && directive::with_dashes(text).is_none(),
        pin_form: match dialect {
            Dialect::Page => PinForm::Link,
            _ if is_mdx(&document.source.path) => PinForm::Span,
            _ => PinForm::Comment,
        },
        document,
        parsed,
        dialect,
        open_spans: Vec::new(),
        in_span_tag: false,
        heard: Vec::new(),
        scopes: Scopes::default(),
        depth: 0,
        open: Vec::new(),
        open_pins: Vec::new(),
        open_lists: Vec::new(),
        open_tables: Vec::new(),
        lead: None,
        block_length: 0,
        hidden: 0,
        script_closer: None,
    };
    builder.front_matter();
    let mut rest = nodes;
    marks.reverse();
    while let Some((node, range)) = rest.first() {
        if !matches!(node, Node::Markdown(Event::End(_))) {
            while let Some(mark) = marks.pop_if(|it| it.start() <= range.start) {
                builder.mark(mark);
            }
            builder.leave_containers(range.start);
        }
        let length = builder.step(rest);
        rest = &mut rest[length..];
    }
    builder.flush();
    marks.into_iter().rev().for_each(|mark| builder.mark(mark));
    builder.scopes.finish(builder.document);
    builder.heard
}

struct Builder<'d, 'a> {
    document: &'d mut Document<'a>,
    parsed: &'d str,
    dialect: Dialect,
    pin_form: PinForm,
    /// Where each open `<span>` starts, and its pin if it is one.
    open_spans: Vec<(usize, Option<Pin>)>,
    /// Whether the latest tag opened a span.
    in_span_tag: bool,
    heard: Vec<Range<usize>>,
    scopes: Scopes,
    /// Whether the page has no odd spaces, unseen characters or comments with a dash.
    reads_as_stored: bool,
    /// How many blocks are open.
    depth: usize,
    /// The passage being read, and above it any image's description.
    open: Vec<Passage>,
    open_pins: Vec<Pin>,
    open_lists: Vec<List>,
    open_tables: Vec<open_table::OpenTable>,
    /// The passage that would introduce a list starting here.
    lead: Option<usize>,
    /// How long the paragraph that has just opened is in the source.
    block_length: usize,
    /// How many HTML elements that hold code are open.
    hidden: usize,
    /// What the open `<sup>` or `<sub>` ends with.
    script_closer: Option<char>,
}

impl Builder<'_, '_> {
    fn front_matter(&mut self) {
        let names = self.document.front.example.clone();
        self.scopes.open(names, self.document);
        for (text, within) in self.document.front.prose.clone() {
            self.finish(Passage::plain(&text, &self.document.source.text, within));
        }
    }

    /// Reads the first node, or the whole block that it opens, and says how many nodes that was.
    fn step(&mut self, nodes: &mut [Spanned]) -> usize {
        let length_to = |nodes: &[Spanned], end: TagEnd| {
            let is_end = |(node, _): &Spanned| matches!(node, Node::Markdown(Event::End(tag)) if *tag == end);
            nodes
                .iter()
                .position(is_end)
                .map_or(nodes.len(), |at| at + 1)
        };
        let range = nodes[0].1.clone();
        match &nodes[0].0 {
            Node::Markdown(Event::Start(Tag::CodeBlock(kind))) => {
                if let (CodeBlockKind::Fenced(info), Dialect::Page) = (kind, self.dialect) {
                    let fault = directive::missed_fence(info, self.document.source.span(range));
                    self.document.diagnostics.extend(fault);
                }
                let length = length_to(nodes, TagEnd::CodeBlock);
                if self.scopes.wants_code() {
                    self.checked_code(&nodes[1..length - 1]);
                }
                self.leaf_block();
                return length;
            }
            Node::Markdown(Event::Start(Tag::HtmlBlock)) => {
                let length = length_to(nodes, TagEnd::HtmlBlock);
                self.html_block(&nodes[1..length - 1]);
                return length;
            }
            Node::Markdown(Event::Start(Tag::Link {
                link_type: LinkType::Autolink | LinkType::Email,
                ..
            })) => {
                self.passage().push_mark(BARRIER, range.start);
                return length_to(nodes, TagEnd::Link);
            }
            Node::Markdown(Event::Start(Tag::Heading { level, .. })) => {
                let level = *level;
                let length = length_to(nodes, TagEnd::Heading(level));
                self.heading(level as u8, &mut nodes[1..length - 1]);
            }
            Node::Markdown(event) if is_inline(event) => self.inline(event, range),
            Node::Markdown(Event::Start(tag)) => self.start_block(tag, range),
            Node::Markdown(Event::End(tag)) => self.end_block(*tag),
            Node::Markdown(_) => _ = self.leaf_block(),
            Node::Math { tex, display } => {
                if let Some(command) = self.passage().push_math(tex, range, *display) {
                    let span = self.document.source.span(command);
                    let fault =
                        Diagnostic::error(Code::BadPin, span, "this pin lacks a name or a figure");
                    (self.document.diagnostics).push(fault.help("write `\\pin{after}{96}`"));
                }
            }
            Node::Opaque => self.passage().push_mark(BARRIER, range.start),
            Node::PinStart { formula } => {
                let (id, at) = (self.document.pin_count, self.passage().text.len());
                self.document.pin_count += 1;
                self.open_pins.push(Pin::new(id, at..at, formula, range));
            }
            Node::PinEnd => self.end_pin(),
            Node::Fence { kind, body } => {
                let (scope, exemption) = (self.scopes.scope(), self.leaf_block());
                self.document.fences.push(Fence {
                    kind: *kind,
                    body: body.clone(),
                    range,
                    scope,
                    exemption,
                });
            }
        }
        1
    }

    fn end_pin(&mut self) {
        let Some(mut pin) = self.open_pins.pop() else {
            return;
        };
        pin.range.end = self.passage().text.len().max(pin.range.start);
        self.keep_pin(pin);
    }

    /// Adds a pin that ends here to the open passage, unless it holds another.
    fn keep_pin(&mut self, pin: Pin) -> bool {
        let passage = self.passage();
        if passage
            .pins
            .last()
            .is_some_and(|inner| inner.source.end > pin.source.start)
        {
            let span = self.document.source.span(pin.source);
            let fault = Diagnostic::error(Code::BadPin, span, "a pin cannot hold another pin");
            self.document.diagnostics.push(fault);
            return false;
        }
        passage.pins.push(pin);
        true
    }

    /// The open passage. A tight list item's text has no paragraph around it, so it opens one.
    #[inline]
    fn passage(&mut self) -> &mut Passage {
        if self.open.is_empty() {
            self.open_passage(PassageKind::Paragraph);
        }
        let last = self.open.len() - 1;
        &mut self.open[last]
    }

    fn open_passage(&mut self, kind: PassageKind) {
        self.scopes.enter_block(self.depth + 1);
        let mut passage = Passage::new(kind);
        passage.text.reserve(std::mem::take(&mut self.block_length));
        self.open.push(passage);
    }

    fn finish(&mut self, mut passage: Passage) -> usize {
        (passage.scope, passage.exemption) = (self.scopes.scope(), self.scopes.exemption());
        passage.pin_form = self.pin_form;
        self.document.passages.push(passage);
        self.document.passages.len() - 1
    }

    fn flush(&mut self) {
        self.refuse_open_spans();
        if let Some(passage) = self.open.pop() {
            self.lead = Some(self.finish(passage));
            self.scopes.leave_block(self.depth + 1);
        }
        self.hidden = 0;
    }

    /// Passes a block that holds no prose, and gives its exemption.
    fn leaf_block(&mut self) -> Option<usize> {
        self.flush();
        self.lead = None;
        self.scopes.enter_block(self.depth + 1);
        let exemption = self.scopes.exemption();
        self.scopes.leave_block(self.depth + 1);
        exemption
    }

    fn heading(&mut self, level: u8, content: &mut [Spanned]) {
        self.flush();
        let id = content.last_mut().and_then(take_id);
        let text = content.iter().map(|(node, _)| match node {
            Node::Markdown(Event::Text(text) | Event::Code(text)) => Cow::Borrowed(&**text),
            Node::Markdown(Event::SoftBreak | Event::HardBreak) => " ".into(),
            Node::Math { tex, .. } => without_pins(tex),
            _ => "".into(),
        });
        let text = text.collect::<String>().trim().to_string();
        self.document.headings.push(Heading { level, text, id });
        // A heading in a quote or a list item ends with it, and so ends no section of the page.
        if self.depth == 0 {
            self.scopes.enter_section(level, self.document);
        }
        self.depth += 1;
        self.scopes.enter_block(self.depth);
        self.open_passage(PassageKind::Heading);
    }

    fn start_block(&mut self, tag: &Tag, range: Range<usize>) {
        self.flush();
        let lead = self.lead.take();
        self.depth += 1;
        self.scopes.enter_block(self.depth);
        let next = self.document.passages.len();
        match tag {
            Tag::Paragraph => self.block_length = range.len(),
            Tag::TableCell => self.open_passage(PassageKind::Cell),
            Tag::Table(_) => self.document.tables.push(Table::default()),
            Tag::TableRow => self
                .document
                .tables
                .last_mut()
                .into_iter()
                .for_each(|t| t.rows.push(Vec::new())),
            Tag::List(first) => self.open_lists.push(List {
                lead,
                items: Vec::new(),
                first_number: *first,
                range,
            }),
            Tag::Item => self
                .open_lists
                .last_mut()
                .into_iter()
                .for_each(|list| list.items.push(next..next)),
            _ => {}
        }
    }

    fn end_block(&mut self, tag: TagEnd) {
        self.flush();
        // A directive at the end of one list item is for the next.
        if tag != TagEnd::Item {
            self.scopes.refuse_pending(self.document);
        }
        self.scopes.leave_block(self.depth);
        self.depth -= 1;
        let count = self.document.passages.len();
        match tag {
            TagEnd::Paragraph | TagEnd::Heading(_) => return,
            TagEnd::TableCell => {
                if let Some(table) = self.document.tables.last_mut() {
                    table
                        .rows
                        .last_mut()
                        .unwrap_or(&mut table.header)
                        .push(count - 1);
                }
            }
            TagEnd::Item => {
                if let Some(item) = self
                    .open_lists
                    .last_mut()
                    .and_then(|list| list.items.last_mut())
                {
                    item.end = count;
                }
            }
            TagEnd::List(_) => self.document.lists.extend(self.open_lists.pop()),
            _ => {}
        }
        self.lead = None;
    }

    fn inline(&mut self, event: &Event, range: Range<usize>) {
        match event {
            Event::Text(text) if self.hidden == 0 => {
                if self.reads_as_stored && text.len() == range.len() {
                    return self.passage().push_piece(text, range);
                }
                super::scopes::refuse_dashes(range.clone(), self.document);
                self.passage().push(text, range);
            }
            Event::SoftBreak => self.passage().push_mark('\n', range.start),
            Event::HardBreak => self.passage().push_mark(HARD_BREAK, range.start),
            Event::FootnoteReference(_) => self.passage().push_mark(' ', range.start),
            Event::Code(code) => self.inline_code(code, range),
            Event::Start(Tag::Strikethrough) => self.passage().push_mark(BARRIER, range.start),
            Event::End(TagEnd::Strikethrough) => self.passage().push_mark(BARRIER, range.end),
            Event::Start(Tag::Link { title, .. }) => self.title(title, range),
            Event::Start(Tag::Image { title, .. }) => {
                self.title(title, range.clone());
                self.passage().push_mark(BARRIER, range.start);
                self.open.push(Passage::new(PassageKind::Alt));
            }
            Event::End(TagEnd::Image) => {
                if let Some(description) = self.open.pop() {
                    self.finish(description);
                }
            }
            Event::InlineHtml(_) => {
                self.passage();
                for (piece, place) in html::pieces(&self.parsed[range.clone()], range.start) {
                    self.html_piece(piece, place);
                }
            }
            _ => {}
        }
    }

    fn title(&mut self, title: &str, within: Range<usize>) {
        if !title.is_empty() {
            self.passage();
            self.finish(Passage::plain(title, &self.document.source.text, within));
        }
    }
}

/// Takes a closing `{#id}` off a heading's last node.
fn take_id((node, range): &mut Spanned) -> Option<String> {
    let Node::Markdown(Event::Text(text)) = node else {
        return None;
    };
    let (before, id) = text.trim_end().strip_suffix('}')?.rsplit_once("{#")?;
    if id.is_empty() || id.contains(char::is_whitespace) {
        return None;
    }
    let (id, kept) = (id.to_string(), before.trim_end().to_string());
    range.end = range.end.min(range.start + kept.len());
    *text = kept.into();
    Some(id)
}
