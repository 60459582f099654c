//! Other tools' Markdown, put into CommonMark that reads as their readers see it.
//!
//! Every byte that a reader sees keeps its offset. A line that only opens or closes something
//! becomes a rule, and the indentation of what it holds moves to the end of the line above.

mod draft;
mod jsx;
mod openers;

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::dialect::is_mdx;
use super::marks::Mark;
use super::masks::CODE_SHORTCODES;
use super::math_spans::MathFinder;
use draft::Draft;
use jsx::{Searcher, Tag};
use openers::{Body, Opener};

/// Containers that lie deeper are read as if they were not there.
const DEEPEST: usize = 64;
const TAB: usize = 4;

/// Nothing if the page, whose body is from `start` on, is CommonMark already.
pub(super) fn translate(text: &str, start: usize, path: &str) -> Option<(String, Vec<Mark>)> {
    let mut scanner = Scanner {
        text,
        draft: Draft::new(text),
        search: Searcher::new(text),
        is_mdx: is_mdx(path),
        is_myst: path.ends_with(".md") && ["```{", ":::{"].iter().any(|it| text.contains(it)),
        is_quarto: path.ends_with(".qmd"),
        closed: jsx::closed_names(text),
        open: Vec::new(),
        marks: Vec::new(),
        fence: None,
        follows_blank: true,
        in_list: false,
    };
    let mut at = start;
    while at < text.len() {
        at = scanner.line(at) + 1;
    }
    scanner.close_indented(0, text.len());
    Some((scanner.draft.finish()?, scanner.marks))
}

struct Scanner<'a> {
    text: &'a str,
    draft: Draft<'a>,
    search: Searcher<'a>,
    is_mdx: bool,
    is_myst: bool,
    is_quarto: bool,
    /// The elements and shortcodes that are closed somewhere on the page.
    closed: FxHashSet<&'a str>,
    open: Vec<Container<'a>>,
    marks: Vec<Mark>,
    /// The marker of the open code fence, and its column.
    fence: Option<(&'a str, usize)>,
    follows_blank: bool,
    in_list: bool,
}

struct Container<'a> {
    end: End<'a>,
    /// Where it starts, if it is a block that a directive can exempt.
    start: Option<usize>,
    /// Where its opener stands once that has lost its own indentation.
    column: usize,
    /// How many columns its lines lose, unless the first of them is to show that.
    strip: Option<usize>,
    was_in_list: bool,
}

#[derive(PartialEq)]
enum End<'a> {
    /// At a line with less indentation than this.
    Below(usize),
    Marker(&'a str),
    Name(&'a str),
}

/// A line without its indentation.
struct Line {
    range: Range<usize>,
    indent: usize,
    /// What is left of its indentation.
    column: usize,
}

impl<'a> Scanner<'a> {
    fn end_of_line(&self, at: usize) -> usize {
        self.text[at..]
            .find('\n')
            .map_or(self.text.len(), |it| at + it)
    }

    /// Reads the line at `at`, and any that go with it. Gives the end of the last.
    fn line(&mut self, at: usize) -> usize {
        let end = self.end_of_line(at);
        let content = self.text[at..end].trim_start_matches([' ', '\t']);
        if content.trim_end().is_empty() {
            self.follows_blank = true;
            return end;
        }
        let start = end - content.len();
        let indent = draft::width(&self.text[at..start]);
        let follows_blank = std::mem::take(&mut self.follows_blank);
        if self.fence.is_none() {
            self.close_indented(indent, at);
        }
        let base = self.open.last().map_or(0, |it| it.column);
        let mut column = indent - self.strip(indent);
        if self.fence.is_none() && follows_blank && !self.in_list && column >= base + TAB {
            if !self.is_mdx {
                // Code, as are the lines after it.
                self.follows_blank = true;
                self.draft.dedent(at..start, indent - column);
                return end;
            }
            self.enter(End::Below(indent), None, base, Some(indent - base));
            column = base;
        }
        self.draft.dedent(at..start, indent - column);
        let (range, content) = (start..end, content.trim_end());
        let line = Line {
            range,
            indent,
            column,
        };
        if let Some((marker, own_column)) = self.fence {
            let bare = content.trim_start_matches(['>', ' ']);
            if openers::closes(bare, marker) && column < own_column + TAB {
                self.draft.colons_to_tildes(start..end);
                self.fence = None;
            }
            return end;
        }
        let inner = openers::without_markers(content);
        let is_item = content[..content.len() - inner.len()].contains(|c| c != '>' && c != ' ');
        self.in_list = is_item || (self.in_list && !(follows_blank && column <= base));
        if let Some(end) = self.structure(&line, follows_blank) {
            return end;
        } else if let Some(marker) = openers::fence(inner) {
            self.fence = Some((marker, column + content.len() - inner.len()));
            return end;
        }
        self.inline(start, column)
    }

    /// How many columns a line with this indentation loses.
    fn strip(&mut self, indent: usize) -> usize {
        self.open.last_mut().map_or(0, |container| {
            let most = indent.saturating_sub(container.column);
            most.min(*container.strip.get_or_insert(most))
        })
    }

    fn enter(&mut self, end: End<'a>, start: Option<usize>, column: usize, strip: Option<usize>) {
        if self.open.len() < DEEPEST {
            let was_in_list = std::mem::take(&mut self.in_list);
            self.open.push(Container {
                end,
                start,
                column,
                strip,
                was_in_list,
            });
        }
    }

    /// Closes a container, and drops those within it that were never closed.
    fn close(&mut self, position: usize, at: usize) {
        self.in_list = self.open[position].was_in_list;
        for (depth, container) in self.open.drain(position..).enumerate() {
            if depth == 0 || matches!(container.end, End::Below(_)) {
                self.marks
                    .extend(container.start.map(|start| Mark::Container(start..at)));
            }
        }
    }

    fn close_indented(&mut self, indent: usize, at: usize) {
        let is_left = |it: &Container| matches!(it.end, End::Below(least) if indent < least);
        if let Some(position) = self.open.iter().position(is_left) {
            self.close(position, at);
        }
    }

    fn close_named(&mut self, name: &str, at: usize) -> bool {
        let position = self.open.iter().rposition(|it| it.end == End::Name(name));
        position.inspect(|it| self.close(*it, at)).is_some()
    }

    /// Reads a line that is no prose, if this is one.
    fn structure(&mut self, line: &Line, follows_blank: bool) -> Option<usize> {
        let Range { start, end } = line.range;
        let content = self.text[start..end].trim_end();
        let closes =
            |it: &Container| matches!(it.end, End::Marker(own) if openers::closes(content, own));
        if let Some(position) = self.open.iter().rposition(closes) {
            self.close(position, end);
        } else if let Some(opener) = openers::read(content) {
            return Some(self.open_block(line, opener));
        } else if let Some((name, closes)) = openers::shortcode(content) {
            match closes {
                true => self.close_named(name, end).then_some(())?,
                false if self.closed.contains(name) && !CODE_SHORTCODES.contains(&name) => {
                    self.enter(End::Name(name), Some(start), line.column, None)
                }
                false => return None,
            }
        } else if self.is_myst && content.starts_with("% ") {
            self.marks.push(Mark::Comment {
                whole: start..end,
                text: start + 1..end,
            });
            self.draft.fill(start..end, b' ');
            return Some(end);
        } else if openers::is_unseen(content) {
            self.draft.fill(start..end, b' ');
            return Some(end);
        } else if line.indent == 0 && follows_blank && jsx::is_module_code(content, self.is_mdx) {
            let end = self.search.module_code(start);
            self.draft.fill(start..end, b' ');
            return Some(end);
        } else {
            if content.starts_with(":   ") {
                let strip = Some(line.indent - line.column + TAB);
                self.enter(End::Below(line.indent + TAB), None, line.column, strip);
            }
            return self.flow(line);
        }
        self.draft.rule(start..end, None, line.column);
        self.follows_blank = true;
        Some(end)
    }

    fn open_block(&mut self, line: &Line, opener: Opener<'a>) -> usize {
        let Range { start, mut end } = line.range;
        let (strip, title) = (line.indent - line.column, opener.title);
        let title = title.map(|it| start + it.start..start + it.end);
        match opener.body {
            Body::Indented => {
                let below = End::Below(line.indent + TAB);
                self.enter(below, Some(start), line.column, Some(strip + TAB));
            }
            Body::Prose(marker) => {
                self.enter(End::Marker(marker), Some(start), line.column, Some(strip));
            }
            Body::Code(marker) | Body::Math(marker) => {
                self.fence = Some((marker, line.column));
                self.draft.colons_to_tildes(start..end);
            }
        }
        match opener.body {
            Body::Code(_) => {}
            Body::Math(marker) => self.draft.write(start + marker.len()..end, "math"),
            _ => {
                self.draft.rule(start..end, title.clone(), line.column);
                title.inspect(|it| _ = self.stretch(it.start, it.end, line.column));
            }
        }
        if opener.takes_options {
            let options = end..end + openers::options(&self.text[end..]);
            end = options.end;
            self.draft.fill(options, b' ');
        }
        self.follows_blank = true;
        end
    }

    /// Reads lines that hold nothing but components, wrappers and expressions.
    fn flow(&mut self, line: &Line) -> Option<usize> {
        let (mut tags, mut at) = (Vec::new(), line.range.start);
        while at < self.text.len() && !self.text[at..].starts_with('\n') {
            let rest = &self.text[at..];
            at = if self.is_mdx && rest.starts_with('{') && !rest.starts_with("{/*") {
                self.search.braces(at)?
            } else {
                let tag = self.tag(at).filter(Tag::is_wrapper)?;
                let end = tag.range.end;
                tags.push(tag);
                end
            };
            at = self.text.len() - self.text[at..].trim_start_matches([' ', '\t']).len();
        }
        let title = tags.iter().find_map(|it| it.title.clone());
        for tag in &tags {
            self.follow(tag, Some(line.range.start), line.column);
        }
        self.draft.rule(line.range.start..at, title, line.column);
        self.follows_blank = true;
        Some(at)
    }

    /// Outside MDX, only a component is JSX.
    fn tag(&mut self, at: usize) -> Option<Tag<'a>> {
        let name = jsx::name_at(self.text, at)?;
        (self.is_mdx || jsx::is_component(name)).then(|| self.search.tag(at))?
    }

    fn follow(&mut self, tag: &Tag<'a>, start: Option<usize>, column: usize) {
        if tag.closes {
            self.close_named(tag.name, tag.range.end);
        } else if !tag.is_empty && self.closed.contains(tag.name) {
            self.enter(End::Name(tag.name), start, column, None);
        }
    }

    fn inline(&mut self, mut at: usize, column: usize) -> usize {
        loop {
            let end = self.end_of_line(at);
            at = self.stretch(at, end, column);
            if at <= end {
                return end;
            }
        }
    }

    /// Takes JSX and references out of prose. What starts before `end` may run on past it.
    fn stretch(&mut self, mut at: usize, end: usize, column: usize) -> usize {
        let marks = ['\\', '`', '$', '{', '<', '@'];
        while let Some(found) = self.text.get(at..end).and_then(|it| it.find(marks)) {
            at += found;
            let rest = &self.text[at..];
            let math = MathFinder { text: self.text };
            let past = match rest.as_bytes()[0] {
                b'\\' => Some(self.text.ceil_char_boundary(at + 2).min(end)),
                b'`' => Some(self.search.code(at)),
                b'$' if !self.is_mdx => None,
                b'$' if rest.starts_with("$$") => math.fenced(at).map(|it| it.whole.end),
                b'$' => (rest[1..end - at].find('$'))
                    .and_then(|close| math.inline(at, [at + 1 + close].into_iter()))
                    .map(|it| it.whole.end),
                b'{' if rest.starts_with("{/*") => {
                    (self.search.past(at, "*/}")).inspect(|end| self.draft.comment(at..*end))
                }
                b'{' if self.is_mdx => {
                    (self.search.braces(at)).inspect(|end| self.draft.unknown(at..*end))
                }
                b'@' if self.is_quarto => {
                    let length = openers::reference(rest)
                        .filter(|_| !self.text[..at].ends_with(char::is_alphanumeric));
                    length
                        .map(|it| at + it)
                        .inspect(|end| self.draft.unknown(at..*end))
                }
                b'<' if rest.starts_with("<!--") => self.search.past(at, "-->"),
                b'<' => self.search.raw_element(at).or_else(|| {
                    let tag = self.tag(at)?;
                    self.follow(&tag, None, column);
                    tag.script
                        .iter()
                        .for_each(|it| self.draft.fill(it.clone(), b' '));
                    Some(tag.range.end)
                }),
                _ => None,
            };
            at = past.unwrap_or(at + 1);
        }
        at
    }
}
