//! What must be hidden from the Markdown parser for it to survive: math, the stars of
//! arithmetic, a pin inside a link, and other generators' shortcodes.
//!
//! A first parse says where the prose is. Each mask is then overwritten with as many letters, so
//! that a second parse gives the same offsets.

use std::cell::OnceCell;
use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::Dialect;
use super::math_spans::MathFinder;
use crate::order::Order;
use crate::scan::{Eight, find_byte};

pub(super) struct Mask {
    pub range: Range<usize>,
    pub kind: MaskKind,
}

pub(super) enum MaskKind {
    Math {
        tex: Range<usize>,
        display: bool,
    },
    Stars,
    PinOpen {
        formula: String,
        pin: Range<usize>,
    },
    PinClose,
    Shortcode,
    /// A no-break space after the `#` of a heading, which a Mac types by accident.
    Space,
}

type Parsed<'a> = (Event<'a>, Range<usize>);

const NO_BREAK_SPACE: char = '\u{A0}';

/// Paired shortcodes whose body is code.
pub(super) const CODE_SHORTCODES: [&str; 7] = [
    "highlight",
    "code",
    "code-toggle",
    "raw",
    "mermaid",
    "katex",
    "math",
];

/// A shortcode that never closes costs a search to the end of the page; so many are allowed.
const SHORTCODE_PASSES: usize = 20;

/// A quick test that spares most pages the search.
pub(super) fn may_be_needed(text: &str, dialect: Dialect) -> bool {
    let bytes = text.as_bytes();
    let byte = |at: usize| bytes.get(at).copied().unwrap_or(b' ');
    let mut dollars = 0;
    let may_mask = |at: usize| match bytes[at] {
        b'*' => {
            matches!(byte(at.wrapping_sub(1)), b'0'..=b'9' | b')' | b'%')
                || byte(at + 1).is_ascii_digit()
        }
        b'$' => {
            dollars += 1;
            dollars > 1
        }
        _ => true,
    };
    let brackets = memchr::memchr2_iter(b'[', b']', bytes);
    let mut brackets = brackets.zip(b"[]".iter().cycle());
    memchr::memchr3_iter(b'*', b'$', b'\\', bytes).any(may_mask)
        || brackets.any(|(at, unnested)| bytes[at] != *unnested)
        || memchr::memchr_iter(b'#', bytes).any(|at| text[at + 1..].starts_with(NO_BREAK_SPACE))
        || (dialect != Dialect::Page && text.contains('{'))
}

/// The masks of a text, in order and apart.
pub(super) fn find(text: &str, events: &[Parsed], dialect: Dialect) -> Vec<Mask> {
    let mut finder = Finder {
        text,
        math: MathFinder { text },
        foreign: dialect != Dialect::Page,
        masks: Vec::new(),
        has_labels: OnceCell::new(),
        taken_until: 0,
        shortcode_allowance: SHORTCODE_PASSES * text.len(),
    };
    let (mut in_code, mut rest) = (false, events);
    while !rest.is_empty() {
        let inline = rest
            .iter()
            .take_while(|(event, _)| is_inline(event))
            .count();
        let (run, later) = rest.split_at(inline.max(1));
        rest = later;
        match run[0].0 {
            Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) => in_code = true,
            Event::End(TagEnd::CodeBlock | TagEnd::HtmlBlock) => in_code = false,
            Event::Start(Tag::TableRow) => finder.scan_overfull_row(&run[0].1, rest),
            _ if inline > 0 && !in_code => {
                finder.scan(run);
                finder.pins_in_links(run);
                finder
                    .masks
                    .extend(run.iter().filter_map(|event| space_in_heading(text, event)));
            }
            _ => {}
        }
    }
    let mut masks = finder.masks;
    masks.order_by_key(|mask| mask.range.start);
    masks.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    masks
}

#[inline]
pub fn is_inline(event: &Event) -> bool {
    let tag = match event {
        Event::Start(tag) => tag.to_end(),
        Event::End(tag) => *tag,
        other => return !matches!(other, Event::Html(_) | Event::Rule),
    };
    matches!(
        tag,
        TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image
    )
}

struct Finder<'a> {
    text: &'a str,
    math: MathFinder<'a>,
    foreign: bool,
    masks: Vec<Mask>,
    /// Without any, a bare `\eqref` is only text about TeX.
    has_labels: OnceCell<bool>,
    /// Display math may run on past the prose that it opens in.
    taken_until: usize,
    /// How many more bytes may be searched for the ends of shortcodes.
    shortcode_allowance: usize,
}

impl Finder<'_> {
    /// The parser drops the cells that a row has too many of. A `|` in math may be why it has
    /// them, so such a row is searched as one piece.
    fn scan_overfull_row(&mut self, row: &Range<usize>, rest: &[Parsed]) {
        let is_within = |it: &&Parsed| it.0 != Event::End(TagEnd::TableRow);
        let events = || rest.iter().take_while(is_within);
        let read = events()
            .map(|(_, range)| range.end)
            .max()
            .unwrap_or(row.end);
        let dropped = self.text.get(read..row.end).unwrap_or_default();
        if dropped.contains(|c: char| c != '|' && !c.is_whitespace()) {
            let mut run = vec![(Event::SoftBreak, row.clone())];
            run.extend(events().filter(|it| is_inline(&it.0)).cloned());
            self.scan(&run);
        }
    }

    fn scan(&mut self, run: &[Parsed]) {
        let bytes = self.text.as_bytes();
        let first = run[0].1.start;
        // An escape's backslash lies outside its event.
        let start = first - usize::from(first > 0 && bytes[first - 1] == b'\\');
        let end = run
            .iter()
            .map(|(_, range)| range.end)
            .max()
            .unwrap_or(start);
        let is_mark =
            |it: Eight| it.equal(b'$') | it.equal(b'*') | it.equal(b'\\') | it.equal(b'{');
        if find_byte(&bytes[start..end], is_mark).is_none() {
            return;
        }
        let opaque = opaque_ranges(run);
        let is_opaque = |at: usize| {
            let index = opaque.partition_point(|range| range.end <= at);
            opaque.get(index).is_some_and(|range| range.start <= at)
        };
        let may_close =
            |at: &usize| bytes[*at] == b'$' && !is_escaped(&bytes[..*at]) && !is_opaque(*at);
        let mut bold_open = false;
        let mut at = start.max(self.taken_until);
        while let Some(found) = bytes.get(at..end).and_then(|rest| find_byte(rest, is_mark)) {
            at += found;
            let repeats = bytes[at..end]
                .iter()
                .take_while(|byte| **byte == bytes[at])
                .count();
            let span = match (bytes[at], repeats) {
                _ if is_opaque(at) => None,
                (b'\\', 1) | (b'$', 2) => (self.math.fenced(at)).or_else(|| {
                    self.math.reference(at).filter(|_| {
                        *self
                            .has_labels
                            .get_or_init(|| self.text.contains("\\label{"))
                    })
                }),
                (b'$', 1) => self.math.inline(at, (at + 1..end).filter(may_close)),
                _ => None,
            };
            let mask = match (bytes[at], span) {
                (_, Some(span)) => Some((
                    span.whole,
                    MaskKind::Math {
                        tex: span.tex,
                        display: span.display,
                    },
                )),
                _ if is_opaque(at) => None,
                (b'*', _) if is_operator(self.text, at..at + repeats, start, &mut bold_open) => {
                    Some((at..at + repeats, MaskKind::Stars))
                }
                (b'{', _) if self.foreign => {
                    let end = self.shortcode(at).or_else(|| attributes(self.text, at));
                    end.map(|end| (at..end, MaskKind::Shortcode))
                }
                _ => None,
            };
            at += repeats + if bytes[at] == b'\\' { repeats % 2 } else { 0 };
            if let Some((range, kind)) = mask {
                (at, self.taken_until) = (range.end, range.end);
                self.masks.push(Mask { range, kind });
            }
        }
    }

    /// The end of `{{ … }}` or `{% … %}`, or of the pair that it opens if that holds code.
    fn shortcode(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        let marks = [("{{", "}}"), ("{%", "%}")];
        let (_, close) = marks.into_iter().find(|(open, _)| rest.starts_with(open))?;
        let mut search = |from: usize, mark: &str| {
            let found = (self.shortcode_allowance > 0).then(|| rest[from..].find(mark))?;
            let searched = found.unwrap_or(rest.len());
            self.shortcode_allowance = self.shortcode_allowance.saturating_sub(searched);
            Some(from + found? + mark.len())
        };
        let end = search(2, close).filter(|end| !rest[..*end].contains("\n\n"))?;
        let name = rest[..end]
            .trim_start_matches(['{', '<', '%', '-', ' '])
            .split([' ', '>', '%'])
            .next()?;
        let ending = if close == "%}" {
            format!("end{name}")
        } else {
            format!("/{name}")
        };
        let paired = CODE_SHORTCODES
            .contains(&name)
            .then(|| search(end, &ending))
            .flatten();
        Some(at + paired.and_then(|from| search(from, close)).unwrap_or(end))
    }

    /// Markdown allows no link in a link, so in `[see [96](=after)](page.md)` the outer one
    /// shows up as loose brackets around the pin.
    fn pins_in_links(&mut self, run: &[Parsed]) {
        let mut open: Vec<Vec<usize>> = Vec::new();
        for (index, (event, range)) in run.iter().enumerate() {
            match event {
                Event::Text(_) if range.len() > 1 => {}
                Event::Text(text) if &**text == "[" => open.push(Vec::new()),
                Event::End(TagEnd::Link) => open
                    .last_mut()
                    .into_iter()
                    .for_each(|ends| ends.push(index)),
                Event::Text(text) if &**text == "]" => {
                    let ends = open.pop().unwrap_or_default();
                    if self.text[range.end..].starts_with(['(', '[']) {
                        ends.into_iter().for_each(|end| self.mask_pin(&run[..=end]));
                    }
                }
                _ => {}
            }
        }
    }

    /// Masks the brackets of the link that `events` ends with, if it is a pin.
    fn mask_pin(&mut self, events: &[Parsed]) {
        let link = events.iter().rev().find_map(|(event, range)| match event {
            Event::Start(Tag::Link { dest_url, .. }) => {
                Some((dest_url.strip_prefix('='), range.clone()))
            }
            _ => None,
        });
        let (Some((Some(formula), pin)), [.., (_, last), _]) = (link, events) else {
            return;
        };
        if last.end < pin.end {
            let (range, kind) = (last.end..pin.end, MaskKind::PinClose);
            self.masks.push(Mask { range, kind });
            let range = pin.start..pin.start + 1;
            let kind = MaskKind::PinOpen {
                formula: formula.into(),
                pin,
            };
            self.masks.push(Mask { range, kind });
        }
    }
}

/// The end of `{ width=300 }`, `{: .wide }` or `{#id}`, which style what stands before them.
fn attributes(text: &str, at: usize) -> Option<usize> {
    let near = &text[at + 1..text.floor_char_boundary(at + 300)];
    let list = near[..near.find(['}', '\n'])?].trim_start();
    let past_name = list.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '-');
    let is_marked =
        (list.strip_prefix(['#', '.', ':'])).is_some_and(|it| !it.starts_with(char::is_numeric));
    let is_keyed = past_name.starts_with('=') && list.len() - past_name.len() > 1;
    (is_marked || is_keyed).then_some(at + near.find('}')? + 2)
}

fn space_in_heading(text: &str, (event, range): &Parsed) -> Option<Mask> {
    let line = &text[range.clone()];
    let rest = line.trim_start_matches('#');
    let opens_line = range.start == 0 || text[..range.start].ends_with('\n');
    let is_heading = matches!(event, Event::Text(_)) && opens_line && rest.len() < line.len();
    let start = range.end - rest.len();
    (is_heading && rest.starts_with(NO_BREAK_SPACE)).then(|| Mask {
        range: start..start + NO_BREAK_SPACE.len_utf8(),
        kind: MaskKind::Space,
    })
}

/// Whether the byte after `before` follows an odd number of backslashes.
fn is_escaped(before: &[u8]) -> bool {
    let backslashes = before.iter().rev().take_while(|byte| **byte == b'\\');
    backslashes.count() % 2 == 1
}

/// Code, tags and link targets, in order.
fn opaque_ranges(run: &[Parsed]) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let mut text_end = 0;
    for (event, range) in run {
        match event {
            Event::Code(_)
            | Event::Start(Tag::Link {
                link_type: LinkType::Autolink | LinkType::Email,
                ..
            }) => {
                ranges.push(range.clone());
            }
            Event::InlineHtml(_) => ranges.push(range.clone()),
            Event::End(TagEnd::Link | TagEnd::Image) if ranges.last() != Some(range) => {
                ranges.push(text_end.max(range.start)..range.end);
            }
            _ => {}
        }
        if !matches!(event, Event::Start(_)) {
            text_end = range.end;
        }
    }
    ranges
}

/// Whether stars stand between operands, as in `4*6`, `2*x` and `2**3`. `bold_open` tracks the
/// `**` of `**9**5`, which closes bold text.
fn is_operator(text: &str, stars: Range<usize>, run_start: usize, bold_open: &mut bool) -> bool {
    let before = text[run_start..stars.start]
        .chars()
        .next_back()
        .unwrap_or(' ');
    let after = text[stars.end..].chars().next().unwrap_or(' ');
    let ends_number = before.is_ascii_digit() || ")%".contains(before);
    let starts_number = after.is_ascii_digit()
        || "($€£".contains(after)
        || ("-.−".contains(after)
            && text[stars.end + after.len_utf8()..].starts_with(|c: char| c.is_ascii_digit()));
    match stars.len() {
        1 => {
            (ends_number && starts_number)
                || (before.is_ascii_digit() && after.is_ascii_alphabetic())
                || (before.is_ascii_alphabetic() && after.is_ascii_digit())
        }
        2 if !*bold_open && ends_number && starts_number => true,
        _ => {
            *bold_open = !*bold_open;
            false
        }
    }
}
