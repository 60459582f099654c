//! Markdown text to nodes, with prices, arithmetic, math and pins intact.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, CowStr, Event, Options, Parser, Tag, TagEnd};

use super::masks::{self, Mask, MaskKind};
use super::math_spans::without_comments;
use super::{Dialect, FenceKind, Node, Spanned};

// The parser's own math eats prices, and its heading attributes eat `{1, 2}`.
const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM);

/// About what a lesson has.
const BYTES_PER_NODE: usize = 12;

/// Parses `source` from `start` on. Ranges count from the start of `source`.
pub(super) fn parse(source: &str, start: usize, dialect: Dialect) -> Vec<Spanned<'_>> {
    let text = &source[start..];
    let parsed = || Parser::new_ext(text, OPTIONS).into_offset_iter();
    let events = masks::may_be_needed(text, dialect).then(|| {
        let mut events = Vec::with_capacity(text.len() / BYTES_PER_NODE);
        events.extend(parsed());
        events
    });
    let masks = (events.as_ref()).map_or_else(Vec::new, |it| masks::find(text, it, dialect));
    let mut nodes = Nodes {
        text,
        dialect,
        masks: &masks,
        list: Vec::with_capacity(text.len() / BYTES_PER_NODE),
        open_pins: Vec::new(),
        block_start: 0,
        in_cell: false,
        quotes: 0,
    };
    if masks.is_empty() {
        let push = |(event, range)| nodes.push(event, range);
        match events {
            Some(events) => events.into_iter().for_each(push),
            None => parsed().for_each(push),
        }
    } else {
        let masked = overwrite(text, &masks);
        for (event, range) in Parser::new_ext(&masked, OPTIONS).into_offset_iter() {
            nodes.push_masked(event.into_static(), range);
        }
    }
    let mut list = nodes.list;
    for (_, range) in &mut list {
        *range = range.start + start..range.end + start;
    }
    list
}

fn overwrite(text: &str, masks: &[Mask]) -> String {
    let mut masked = String::with_capacity(text.len());
    for mask in masks {
        masked.push_str(&text[masked.len()..mask.range.start]);
        let filler = if matches!(mask.kind, MaskKind::Space) {
            ' '
        } else {
            'x'
        };
        masked.extend(std::iter::repeat_n(filler, mask.range.len()));
    }
    masked.push_str(&text[masked.len()..]);
    masked
}

/// Lines of a block laid out at their own offsets, with blanks where a container's `>` was.
pub(super) fn aligned(source: &str, lines: &[Spanned]) -> (String, Range<usize>) {
    let start = lines.first().map_or(0, |(_, range)| range.start);
    let mut text = String::new();
    for (_, range) in lines {
        let gap = range.start.saturating_sub(start + text.len());
        text.extend(std::iter::repeat_n(' ', gap));
        text.push_str(
            source
                .get(start + text.len()..range.end)
                .unwrap_or_default(),
        );
    }
    let range = start..start + text.len();
    (text, range)
}

struct Nodes<'a, 'm> {
    text: &'a str,
    dialect: Dialect,
    /// Those not yet passed.
    masks: &'m [Mask],
    list: Vec<Spanned<'a>>,
    /// For each open link or image, whether it is a pin.
    open_pins: Vec<bool>,
    /// Where in `list` the open code block starts.
    block_start: usize,
    in_cell: bool,
    quotes: usize,
}

impl<'a> Nodes<'a, '_> {
    fn push_masked(&mut self, event: Event<'static>, range: Range<usize>) {
        if !matches!(event, Event::Text(_)) {
            return self.push(event, range);
        }
        self.masks = &self.masks[self
            .masks
            .partition_point(|mask| mask.range.end <= range.start)..];
        let mut from = range.start;
        for mask in self
            .masks
            .iter()
            .take_while(|mask| mask.range.start < range.end)
        {
            self.push_source(from..mask.range.start);
            from = mask.range.end;
            match &mask.kind {
                MaskKind::Stars | MaskKind::Space => self.push_source(mask.range.clone()),
                MaskKind::Shortcode => self.list.push((Node::Opaque, mask.range.clone())),
                MaskKind::PinClose => self.list.push((Node::PinEnd, mask.range.clone())),
                MaskKind::PinOpen { formula, pin } => {
                    let formula = formula.clone().into();
                    self.list.push((Node::PinStart { formula }, pin.clone()));
                }
                MaskKind::Math {
                    tex: range,
                    display,
                } => {
                    let (tex, display) = (without_comments(self.tex(range.clone())), *display);
                    self.list.push((Node::Math { tex, display }, range.clone()));
                }
            }
        }
        match from == range.start {
            true => self.push(event, range),
            false => self.push_source(from..range.end),
        }
    }

    /// Takes out what Markdown's containers put into the TeX, keeping its length.
    fn tex(&self, range: Range<usize>) -> Cow<'a, str> {
        let tex = &self.text[range];
        if self.in_cell {
            return tex.replace("\\|", " |").into();
        }
        if self.quotes == 0 {
            return tex.into();
        }
        let mut lines = tex.split_inclusive('\n');
        let mut unquoted = lines.next().unwrap_or_default().to_string();
        for line in lines {
            let (prefix, rest) =
                line.split_at(line.len() - line.trim_start_matches([' ', '>']).len());
            unquoted.push_str(&prefix.replacen('>', " ", self.quotes));
            unquoted.push_str(rest);
        }
        unquoted.into()
    }

    fn push_source(&mut self, range: Range<usize>) {
        if range.start < range.end {
            self.push(Event::Text(self.text[range.clone()].into()), range);
        }
    }

    fn push(&mut self, event: Event<'a>, range: Range<usize>) {
        match &event {
            Event::Text(text) if self.join(text, &range) => return,
            Event::Start(
                Tag::Link {
                    dest_url, title, ..
                }
                | Tag::Image {
                    dest_url, title, ..
                },
            ) => {
                self.open_pins.push(dest_url.starts_with('='));
                if let Some(formula) = dest_url.strip_prefix('=') {
                    // `Wow![96](=after)` parses as an image, and the `(low)` of `=after (low)` as a title.
                    let bang = usize::from(matches!(event, Event::Start(Tag::Image { .. })));
                    self.push_source(range.start..range.start + bang);
                    let formula = match title.is_empty() {
                        true if let CowStr::Borrowed(target) = dest_url => target[1..].into(),
                        true => formula.to_string().into(),
                        false => format!("{formula} ({title})").into(),
                    };
                    return self
                        .list
                        .push((Node::PinStart { formula }, range.start + bang..range.end));
                }
            }
            Event::End(TagEnd::Link | TagEnd::Image) if self.open_pins.pop() == Some(true) => {
                return self.list.push((Node::PinEnd, range));
            }
            // One tilde means "about"; only two strike out.
            Event::Start(Tag::Strikethrough) if !self.text[range.start..].starts_with("~~") => {
                return self.push_source(range.start..range.start + 1);
            }
            Event::End(TagEnd::Strikethrough) if !self.text[range.start..].starts_with("~~") => {
                return self.push_source(range.end - 1..range.end);
            }
            Event::Start(Tag::TableCell) => self.in_cell = true,
            Event::End(TagEnd::TableCell) => self.in_cell = false,
            Event::Start(Tag::BlockQuote(_)) => self.quotes += 1,
            Event::End(TagEnd::BlockQuote(_)) => self.quotes -= 1,
            Event::Start(Tag::CodeBlock(_)) => self.block_start = self.list.len(),
            Event::End(TagEnd::CodeBlock) if self.take_fence(&range) => return,
            _ => {}
        }
        self.list.push((Node::Markdown(event), range));
    }

    /// The parser splits text at every `[` and `$`; this puts copies of the source together again.
    fn join(&mut self, text: &str, range: &Range<usize>) -> bool {
        let Some((Node::Markdown(Event::Text(last)), last_range)) = self.list.last_mut() else {
            return false;
        };
        let joins = last_range.end == range.start
            && last.len() == last_range.len()
            && self.text.get(range.clone()) == Some(text);
        if joins {
            last_range.end = range.end;
            *last = self.text[last_range.clone()].into();
        }
        joins
    }

    /// Turns the code block that has just ended into math or a generated block, if it is one.
    fn take_fence(&mut self, whole: &Range<usize>) -> bool {
        let Node::Markdown(Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info)))) =
            &self.list[self.block_start].0
        else {
            return false;
        };
        let kind = match info.trim() {
            "math" => None,
            _ if self.dialect != Dialect::Page => return false,
            name if let Some(kind) = FenceKind::named(name) => Some(kind),
            _ => return false,
        };
        let (body, range) = aligned(self.text, &self.list[self.block_start + 1..]);
        let range = if body.is_empty() {
            whole.start..whole.start
        } else {
            range
        };
        self.list.truncate(self.block_start);
        match kind {
            Some(kind) => self.list.push((Node::Fence { kind, body }, range)),
            None => self.list.extend([
                (Node::Markdown(Event::Start(Tag::Paragraph)), whole.clone()),
                (
                    Node::Math {
                        tex: without_comments(body.into()),
                        display: true,
                    },
                    range,
                ),
                (Node::Markdown(Event::End(TagEnd::Paragraph)), whole.clone()),
            ]),
        }
        true
    }
}
