//! A document's nodes as HTML.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use pulldown_cmark::{Alignment, BlockQuoteKind, CodeBlockKind, Event, LinkType, Tag, TagEnd};
use pulldown_cmark_escape::{escape_href, escape_html_body_text};

use super::anchors::{self, TocEntry};
use super::footnotes::{self, Footnotes};
use super::formulas::{Formulas, with_plain_math};
use super::interactive::{Interactive, Needs, Sheet};
use super::routes::{Destination, composed};
use super::title::{self, Shown, Title};
use super::{Surroundings, direction, escape, highlight, markup, percent, wide_tables};
use crate::check::Checked;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, HtmlLink, Node, Spanned};
use crate::order::Order;

/// A page's body, and what the site needs to know of it.
#[derive(Debug, Default)]
pub struct Content {
    pub html: String,
    pub toc: Vec<TocEntry>,
    /// Every id that a link may point to, sorted.
    pub anchors: Vec<String>,
    pub links: Vec<Link>,
    pub title: Title,
    pub has_code: bool,
    pub needs: Needs,
    /// Its exercises, until their keys have been added to it.
    pub(super) sheet: Option<Box<Sheet>>,
}

impl Content {
    /// Whether it has an `h1` that stands for the page's title.
    pub fn has_heading(&self) -> bool {
        matches!(self.title.shown, Shown::AsHeading | Shown::AsHtml)
    }
}

/// A link within the site.
#[derive(Debug)]
pub struct Link {
    pub destination: Destination,
    /// As the author wrote it.
    pub target: String,
    pub range: Range<usize>,
}

pub fn content(
    document: &Document,
    checked: &Checked,
    around: &Surroundings,
) -> (Content, Vec<Diagnostic>) {
    let ids = anchors::ids(&document.headings);
    let aliases = anchors::aliases(&document.headings, &ids);
    let formulas = Formulas::of(document, around.macros);
    let mut writer = Writer {
        document,
        around,
        out: String::with_capacity(document.source.text.len() * 3 / 2),
        content: Content::default(),
        diagnostics: Vec::new(),
        interactive: Interactive::new(document, checked, around),
        footnotes: Footnotes::default(),
        open_notes: Vec::new(),
        ids: ids.iter(),
        aliases: aliases.iter(),
        formulas: &formulas,
        cells: Box::new(
            document
                .tables
                .iter()
                .flat_map(|table| table.header.iter().chain(table.rows.iter().flatten())),
        ),
        html_links: &document.html_links,
        alignments: Vec::new(),
        column: 0,
        may_cite: memchr::memchr(b'^', document.source.text.as_bytes()).is_some(),
        in_head: false,
        open_links: 0,
        pins: 0,
        fences: 0,
    };
    let mut nodes = document.nodes.iter();
    while let Some((node, range)) = nodes.next() {
        writer.node(node, range, &mut nodes);
    }
    let Writer {
        mut out,
        mut content,
        mut diagnostics,
        mut interactive,
        footnotes,
        ..
    } = writer;
    let word = |key: &str| around.strings.get(key).map_or("", String::as_str);
    footnotes.finish(word("footnotes"), word("back_to_text"), &mut out);
    content.sheet = interactive.take_sheet(&mut out);
    let has_math = content.needs.has_math;
    content.needs = interactive.finish(&mut out);
    content.needs.has_math |= has_math;
    let out = polished(out, around);
    // A copy has no spare room, and every page's is held until the site is written.
    content.html = composed(&out).into_owned();
    let titles = title::headings(document, &formulas);
    let given = (document.front.title.as_deref())
        .map(|title| with_plain_math(&composed(title), around.macros, document.locale));
    let first = titles.first().zip(ids.first());
    let first = first.map(|(title, id)| (&**title, id.as_str()));
    content.title = Title::of(given, first, document, &content.html);
    let skipped = usize::from(content.title.shown == Shown::AsHeading);
    content.toc = anchors::toc(&document.headings, &titles, &ids, skipped);
    diagnostics.extend(formulas.diagnostics);
    if let Some(sheet) = &mut content.sheet {
        sheet.ties = formulas.ties;
    }
    content.anchors = ids;
    (content.anchors).extend(aliases.into_iter().flatten().chain(formulas.labels));
    content.anchors.extend(
        document
            .html_anchors
            .iter()
            .map(|id| composed(id).into_owned()),
    );
    content.anchors.order();
    content.links.shrink_to_fit();
    (content, diagnostics)
}

/// With its type set, as a page or a piece of one.
pub(super) fn polished(mut out: String, around: &Surroundings) -> String {
    let mut passes = vec![percent::bind as fn(&str) -> _, wide_tables::measure];
    passes.extend(
        direction::is_right_to_left(around.language).then_some(direction::isolate as fn(&str) -> _),
    );
    for pass in passes {
        let changes = pass(&out);
        out = markup::apply(out, changes);
    }
    out
}

type Rest<'n, 'a> = std::slice::Iter<'n, Spanned<'a>>;

struct Writer<'a, 'i> {
    document: &'a Document<'a>,
    around: &'a Surroundings<'a>,
    out: String,
    content: Content,
    diagnostics: Vec<Diagnostic>,
    interactive: Interactive<'a>,
    footnotes: Footnotes,
    /// The label of each open footnote, and where in `out` it starts.
    open_notes: Vec<(String, usize)>,
    ids: std::slice::Iter<'i, String>,
    aliases: std::slice::Iter<'i, Option<String>>,
    formulas: &'i Formulas,
    /// The passage of each table cell still to come.
    cells: Box<dyn Iterator<Item = &'a usize> + 'a>,
    /// Those not yet passed.
    html_links: &'a [HtmlLink],
    alignments: Vec<Alignment>,
    column: usize,
    /// Whether the page has what may be a footnote's mark.
    may_cite: bool,
    in_head: bool,
    open_links: usize,
    pins: usize,
    fences: usize,
}

impl Writer<'_, '_> {
    fn node(&mut self, node: &Node, range: &Range<usize>, rest: &mut Rest) {
        match node {
            Node::Markdown(Event::Start(tag)) => self.start(tag, range, rest),
            Node::Markdown(Event::End(tag)) => self.end(*tag),
            Node::Markdown(Event::Text(text)) => {
                if self.may_cite && text.contains('^') {
                    let undefined = footnotes::undefined(self.document.source, range.clone());
                    self.diagnostics.extend(undefined);
                }
                _ = escape_html_body_text(&mut self.out, text);
            }
            Node::Markdown(Event::Code(code)) => {
                _ = write!(self.out, "<code>{}</code>", escape(code))
            }
            Node::Markdown(Event::Html(html) | Event::InlineHtml(html)) => {
                self.raw_html(html, range)
            }
            Node::Markdown(Event::SoftBreak) => self.out.push('\n'),
            Node::Markdown(Event::HardBreak) => self.out.push_str("<br />\n"),
            Node::Markdown(Event::Rule) => self.block("<hr />\n"),
            Node::Markdown(Event::FootnoteReference(label)) => {
                self.footnotes.cite(label, &mut self.out)
            }
            Node::Markdown(Event::TaskListMarker(is_done)) => {
                let text = rest
                    .as_slice()
                    .iter()
                    .map_while(|(node, _)| plain_text(node))
                    .collect::<String>();
                let checked = if *is_done { " checked" } else { "" };
                _ = write!(
                    self.out,
                    "<input type=\"checkbox\" disabled{checked} aria-label=\"{}\" /> ",
                    escape(&text)
                );
            }
            Node::Markdown(Event::InlineMath(_) | Event::DisplayMath(_)) | Node::Opaque => {}
            Node::Math { tex, display } => {
                self.content.needs.has_math = true;
                let start = self.out.len();
                (self.formulas).write(tex, *display, range.start, &mut self.out);
                self.interactive.math_end(range, start, &mut self.out);
            }
            Node::PinStart { .. } => {
                self.interactive
                    .pin_start(self.pins, self.open_links > 0, &mut self.out);
                self.pins += 1;
            }
            Node::PinEnd => self.interactive.end(&mut self.out),
            Node::Fence { .. } => {
                self.interactive.fence(self.fences, &mut self.out);
                self.fences += 1;
            }
        }
    }

    /// Writes a block's tag on a line of its own.
    fn block(&mut self, tag: &str) {
        if !self.out.is_empty() && !self.out.ends_with('\n') {
            self.out.push('\n');
        }
        self.out.push_str(tag);
    }

    fn start(&mut self, tag: &Tag, range: &Range<usize>, rest: &mut Rest) {
        if let Tag::List(_) = tag {
            self.interactive.write_answers(&mut self.out);
        }
        match tag {
            Tag::Paragraph => self.block("<p>"),
            Tag::Heading { level, .. } => {
                let id = self.ids.next().map_or("", String::as_str);
                self.block("<");
                _ = write!(self.out, "{level} id=\"{}\">", escape(id));
                if let Some(Some(alias)) = self.aliases.next() {
                    _ = write!(self.out, "<span id=\"{}\"></span>", escape(alias));
                }
            }
            Tag::BlockQuote(None) => self.block("<blockquote>\n"),
            Tag::BlockQuote(Some(kind)) => self.alert(*kind),
            Tag::CodeBlock(kind) => self.code_block(kind, rest),
            Tag::HtmlBlock => self.block(""),
            Tag::List(None) => self.block("<ul>\n"),
            Tag::List(Some(1)) => self.block("<ol>\n"),
            Tag::List(Some(first)) => self.block(&format!("<ol start=\"{first}\">\n")),
            Tag::Item => self.block("<li>"),
            Tag::FootnoteDefinition(label) => {
                self.open_notes.push((label.to_string(), self.out.len()))
            }
            Tag::Table(alignments) => {
                self.alignments.clone_from(alignments);
                self.block("<div class=\"table\" tabindex=\"0\"><table>\n");
            }
            Tag::TableHead | Tag::TableRow => {
                (self.in_head, self.column) = (matches!(tag, Tag::TableHead), 0);
                self.out
                    .push_str(if self.in_head { "<thead><tr>" } else { "<tr>" });
            }
            Tag::TableCell => self.cell(),
            Tag::Emphasis => self.out.push_str("<em>"),
            Tag::Strong => self.out.push_str("<strong>"),
            Tag::Strikethrough => self.out.push_str("<del>"),
            Tag::Link {
                link_type,
                dest_url,
                title,
                ..
            } => {
                self.open_links += 1;
                self.out.push_str("<a href=\"");
                match link_type {
                    LinkType::Email => {
                        _ = escape_href(&mut self.out, &format!("mailto:{dest_url}"))
                    }
                    _ => self.target(dest_url, range),
                }
                self.close_with_title(title, ">");
            }
            Tag::Image {
                dest_url, title, ..
            } => {
                self.out.push_str("<img src=\"");
                self.target(dest_url, range);
                let description = self.description(rest);
                _ = write!(self.out, "\" alt=\"{}", escape(&description));
                self.close_with_title(title, " />");
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        let closing = match tag {
            TagEnd::Paragraph => "</p>\n",
            TagEnd::Heading(level) => {
                _ = write!(self.out, "</{level}");
                ">\n"
            }
            TagEnd::BlockQuote(_) => "</blockquote>\n",
            TagEnd::List(true) => "</ol>\n",
            TagEnd::List(false) => "</ul>\n",
            TagEnd::Item => {
                self.interactive.write_answers(&mut self.out);
                "</li>\n"
            }
            TagEnd::Table => "</tbody></table></div>\n",
            TagEnd::TableHead => "</tr></thead><tbody>\n",
            TagEnd::TableRow => "</tr>\n",
            TagEnd::TableCell => {
                self.interactive.end(&mut self.out);
                if self.in_head { "</th>" } else { "</td>" }
            }
            TagEnd::Emphasis => "</em>",
            TagEnd::Strong => "</strong>",
            TagEnd::Strikethrough => "</del>",
            TagEnd::Link => {
                self.open_links -= 1;
                "</a>"
            }
            TagEnd::FootnoteDefinition => {
                if let Some((label, start)) = self.open_notes.pop() {
                    self.footnotes.define(&label, self.out.split_off(start));
                }
                ""
            }
            _ => "",
        };
        self.out.push_str(closing);
        if let TagEnd::Paragraph | TagEnd::Table = tag {
            self.interactive.write_answers(&mut self.out);
        }
    }

    fn cell(&mut self) {
        self.out.push_str(if self.in_head { "<th" } else { "<td" });
        self.out.push_str(match self.alignments.get(self.column) {
            Some(Alignment::Right) => " class=\"align-right\">",
            Some(Alignment::Center) => " class=\"align-center\">",
            _ => ">",
        });
        self.column += 1;
        if let Some(passage) = self.cells.next() {
            self.interactive.cell_start(*passage, &mut self.out);
        }
    }

    fn alert(&mut self, kind: BlockQuoteKind) {
        let name = match kind {
            BlockQuoteKind::Note => "note",
            BlockQuoteKind::Tip => "tip",
            BlockQuoteKind::Important => "important",
            BlockQuoteKind::Warning => "warning",
            BlockQuoteKind::Caution => "caution",
        };
        let title = escape(self.around.strings.get(name).map_or(name, String::as_str));
        self.block(&format!(
            "<blockquote class=\"alert alert-{name}\">\n<p class=\"alert-title\">{title}</p>\n"
        ));
    }

    fn code_block(&mut self, kind: &CodeBlockKind, rest: &mut Rest) {
        let code: String = rest.map_while(|(node, _)| plain_text(node)).collect();
        let language = match kind {
            CodeBlockKind::Fenced(info) => info.split([' ', ',']).next().unwrap_or_default(),
            CodeBlockKind::Indented => "",
        };
        self.content.has_code = true;
        self.block("<pre tabindex=\"0\"><code");
        if !language.is_empty() {
            _ = write!(self.out, " class=\"language-{}\"", escape(language));
        }
        let highlighted = (!language.is_empty())
            .then(|| highlight::to_html(&code, language))
            .flatten();
        _ = writeln!(
            self.out,
            ">{}</code></pre>",
            highlighted.map_or_else(|| escape(&code), Cow::from)
        );
    }

    /// Reads an image's description to its end.
    fn description(&mut self, rest: &mut Rest) -> String {
        let (mut text, mut depth) = (String::new(), 1);
        for (node, range) in rest {
            match node {
                Node::Math { tex, .. } => text += &self.formulas.plain_text(tex, range.start),
                Node::Markdown(Event::Start(Tag::Image { .. })) => depth += 1,
                Node::Markdown(Event::End(TagEnd::Image)) if depth == 1 => break,
                Node::Markdown(Event::End(TagEnd::Image)) => depth -= 1,
                Node::PinStart { .. } => self.pins += 1,
                other => text.push_str(plain_text(other).unwrap_or_default()),
            }
        }
        text
    }

    fn close_with_title(&mut self, title: &str, closing: &str) {
        if !title.is_empty() {
            _ = write!(self.out, "\" title=\"{}", escape(title));
        }
        _ = write!(self.out, "\"{closing}");
    }

    fn target(&mut self, target: &str, range: &Range<usize>) {
        let source = self.document.source;
        let Some((href, destination)) =
            self.around
                .routes
                .resolve(target, &source.path, self.around.path)
        else {
            _ = escape_href(&mut self.out, target);
            return;
        };
        _ = escape_href(&mut self.out, &href);
        let written = source.text[range.clone()]
            .rfind(target)
            .map(|at| range.start + at);
        let range = written.map_or(range.clone(), |at| at..at + target.len());
        self.content.links.push(Link {
            destination,
            target: target.into(),
            range,
        });
    }

    /// Copies raw HTML, with its relative targets rewritten.
    fn raw_html(&mut self, html: &str, range: &Range<usize>) {
        let text = &self.document.source.text;
        let (own, later) = self.html_links.split_at(
            self.html_links
                .partition_point(|link| link.range.end <= range.end),
        );
        self.html_links = later;
        let mut rest = html;
        for link in own {
            let written = text.get(link.range.clone()).unwrap_or_default();
            let lead = text
                .get(link.range.start.saturating_sub(2)..link.range.end)
                .unwrap_or(written);
            let is_own = self.around.routes.resolve(&link.target, "", "").is_some();
            // Inside a quote or a list, the HTML lacks some of its source's bytes.
            let from = match html.len() == range.len() {
                true => (link.range.end - lead.len()).saturating_sub(range.end - rest.len()),
                false => 0,
            };
            let found = rest.get(from..).and_then(|it| Some(from + it.find(lead)?));
            if is_own && let Some(at) = found {
                self.out.push_str(&rest[..at + lead.len() - written.len()]);
                self.target(&link.target, &link.range);
                rest = &rest[at + lead.len()..];
            }
        }
        self.out.push_str(rest);
    }
}

/// What a node adds to a run of plain text; nothing where a block starts or ends.
fn plain_text<'n>(node: &'n Node) -> Option<&'n str> {
    match node {
        Node::Markdown(Event::Text(text) | Event::Code(text) | Event::InlineHtml(text)) => {
            Some(text)
        }
        Node::Markdown(Event::SoftBreak | Event::HardBreak) => Some(" "),
        Node::Markdown(event) => crate::document::is_inline(event).then_some(""),
        Node::Math { tex, .. } => Some(tex),
        _ => Some(""),
    }
}
