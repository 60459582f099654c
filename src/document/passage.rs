//! A run of prose as the reader sees it, with a map back to the bytes that it came from.

use std::ops::Range;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::math_seams::{self, takes_one_digit};
use super::pin_form::PinForm;
use super::{as_read, math_pins};
use crate::figure::text::BARRIER;
use crate::source::Edit;

/// Stands for a forced line break. A line that only wraps ends in `\n`.
pub const HARD_BREAK: char = '\u{2028}';

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PassageKind {
    /// A paragraph, or the text of a list item.
    Paragraph,
    Heading,
    Cell,
    /// An image's description.
    Alt,
    /// Text in raw HTML or checked code, a link's title, front matter or a block's title: no link
    /// can go there.
    Plain,
}

/// Text with its markup taken out. Code, images and the like leave a [`BARRIER`]; math stays
/// as TeX between two of them; `<sup>` and `<sub>` become `^` and `_`.
#[derive(Debug, Clone)]
pub struct Passage {
    pub kind: PassageKind,
    pub text: String,
    pub pins: Vec<Pin>,
    pub maths: Vec<Math>,
    /// An index of the document's scopes.
    pub scope: Option<usize>,
    /// An index of the document's exemptions.
    pub exemption: Option<usize>,
    /// How a new pin is written here.
    pub pin_form: PinForm,
    pieces: SmallVec<[Piece; 1]>,
}

#[derive(Debug, Clone)]
pub struct Pin {
    /// Its place among the page's pins in prose, or [`Pin::IN_MATH`].
    pub id: usize,
    /// Its text, in the passage.
    pub range: Range<usize>,
    pub formula: CompactString,
    /// Whether its target starts with `=?`, so that the reader is asked for it.
    pub is_blank: bool,
    pub form: PinForm,
    /// Its text and its markup, in the source.
    pub source: Range<usize>,
}

#[derive(Debug, Clone)]
pub struct Math {
    /// The TeX without its delimiters, in the passage.
    pub range: Range<usize>,
    pub display: bool,
}

/// Text from `start` up to the next piece came from `source`: byte for byte, if as long.
#[derive(Debug, Clone)]
struct Piece {
    start: usize,
    source: Range<usize>,
    /// Whether a backslash escapes nothing in it.
    is_code: bool,
}

impl Pin {
    pub const IN_MATH: usize = usize::MAX;

    /// `target` is what follows the `=`.
    pub(super) fn new(id: usize, range: Range<usize>, target: &str, source: Range<usize>) -> Self {
        let asked = target.strip_prefix('?');
        Self {
            id,
            range,
            formula: asked.unwrap_or(target).into(),
            is_blank: asked.is_some(),
            form: PinForm::Link,
            source,
        }
    }

    pub fn is_literal(&self) -> bool {
        self.formula.trim() == "literal"
    }
}

/// Where a part of `text` is, if all of it came from `source`.
fn within(source: &Range<usize>, text: &str, part: Range<usize>) -> Range<usize> {
    match text.len() == source.len() {
        true => source.start + part.start..source.start + part.end,
        false => source.clone(),
    }
}

impl Passage {
    pub fn new(kind: PassageKind) -> Self {
        Self {
            kind,
            text: String::new(),
            pins: Vec::new(),
            maths: Vec::new(),
            scope: None,
            exemption: None,
            pin_form: PinForm::Link,
            pieces: SmallVec::new(),
        }
    }

    /// A string from TOML, YAML or an attribute, written somewhere `within` the source.
    pub fn plain(text: &str, source: &str, within: Range<usize>) -> Self {
        let found = source[within.clone()]
            .rfind(text)
            .map(|at| within.start + at);
        let mut passage = Self::new(PassageKind::Plain);
        passage.push(text, found.map_or(within, |at| at..at + text.len()));
        passage
    }

    /// Adds prose, as it reads.
    pub(super) fn push(&mut self, text: &str, source: Range<usize>) {
        let place = |part| within(&source, text, part);
        let mut from = 0;
        for (stored, read) in as_read::differences(text) {
            self.push_piece(&text[from..stored.start], place(from..stored.start));
            from = stored.end;
            self.push_piece(&read, place(stored));
        }
        self.push_piece(&text[from..], place(from..text.len()));
    }

    pub(super) fn push_piece(&mut self, text: &str, source: Range<usize>) {
        let start = self.text.len();
        self.pieces.push(Piece {
            start,
            source,
            is_code: false,
        });
        self.text.push_str(text);
    }

    /// Adds code, in which `1_000` is one number and `80 100` is two.
    pub(super) fn push_code(&mut self, code: &str, source: Range<usize>) {
        let (first, bytes, mut from) = (self.pieces.len(), code.as_bytes(), 0);
        let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
        let parts = |at: &usize| {
            let is_group = (1..=4).all(|it| is_digit(at + it) == (it < 4));
            is_digit(at.wrapping_sub(1)) && is_group
        };
        for at in memchr::memchr2_iter(b'_', b' ', bytes).filter(parts) {
            self.push_piece(&code[from..at], within(&source, code, from..at));
            if bytes[at] == b' ' {
                self.push_piece("  ", within(&source, code, at..at + 1));
            }
            from = at + 1;
        }
        self.push_piece(&code[from..], within(&source, code, from..code.len()));
        self.pieces[first..]
            .iter_mut()
            .for_each(|it| it.is_code = true);
    }

    /// Where the code starts that holds this byte.
    pub(super) fn code_at(&self, offset: usize) -> Option<usize> {
        let (piece, _) = self.piece(offset)?;
        piece.is_code.then_some(piece.start)
    }

    /// Adds a character that stands for markup.
    pub(super) fn push_mark(&mut self, mark: char, at: usize) {
        self.push_piece(mark.encode_utf8(&mut [0; 4]), at..at);
    }

    /// Its pins leave only their figures. Gives the place of one that cannot be read.
    pub(super) fn push_math(
        &mut self,
        tex: &str,
        source: Range<usize>,
        display: bool,
    ) -> Option<Range<usize>> {
        let place = |part: Range<usize>| within(&source, tex, part);
        self.push_mark(BARRIER, source.start);
        let (start, mut from, mut fault) = (self.text.len(), 0, None);
        let seams = math_seams::find(tex);
        let push = |passage: &mut Self, mut part: Range<usize>| {
            let later = &seams[seams.partition_point(|it| it.end <= part.start)..];
            for seam in later.iter().take_while(|it| it.start < part.end) {
                if part.start < seam.start {
                    let shown = part.start..seam.start;
                    passage.push_piece(&tex[shown.clone()], place(shown));
                }
                part.start = seam.end.min(part.end);
            }
            passage.push_piece(&tex[part.clone()], place(part));
        };
        for pin in math_pins::find(tex) {
            let Ok(pin) = pin.map_err(|command| fault = Some(place(command))) else {
                break;
            };
            push(self, from..pin.whole.start);
            let braces = usize::from(takes_one_digit(&self.text));
            let (at, kept) = (
                self.text.len() + braces,
                pin.text.start - braces..pin.text.end + braces,
            );
            push(self, kept);
            let end = self.text.len().saturating_sub(braces).max(at);
            let (text, whole) = (at..end, place(pin.whole.clone()));
            (self.pins).push(Pin::new(Pin::IN_MATH, text, &tex[pin.formula], whole));
            from = pin.whole.end;
        }
        push(self, from..tex.len());
        let range = start..self.text.len();
        self.maths.push(Math { range, display });
        self.push_mark(BARRIER, source.end);
        fault
    }

    /// A stretch of this text alone, with some parts of it replaced. They are in order and apart.
    pub fn excerpt(&self, range: Range<usize>, changes: &[(Range<usize>, String)]) -> Self {
        let (mut excerpt, mut changes) = (Self::new(self.kind), changes.iter().peekable());
        for (part, is_math) in self.parts(range) {
            let (mut text, mut from) = (String::new(), part.start);
            while let Some((old, new)) = changes.next_if(|(old, _)| old.end <= part.end) {
                text.extend([&self.text[from..old.start.max(from)], new]);
                from = old.end.max(from);
            }
            text += &self.text[from..part.end];
            match is_math {
                true => _ = excerpt.push_math(&text, 0..0, false),
                false => excerpt.push_piece(text.trim_matches(BARRIER), 0..0),
            }
        }
        excerpt
    }

    /// This text with some of its code written out, and where each piece of that now is. `code`
    /// gives the text, and its source, for the mark that stands at a byte of the source.
    pub fn with_code<'c>(
        &self,
        code: impl Fn(usize) -> Option<(&'c str, Range<usize>)>,
    ) -> (Self, Vec<Range<usize>>) {
        let (mut opened, mut places) = (Self::new(self.kind), Vec::new());
        let mut maths = self.maths.iter().peekable();
        let ends = self.pieces.iter().skip(1).map(|next| next.start);
        for (piece, end) in self.pieces.iter().zip(ends.chain([self.text.len()])) {
            let (text, start) = (&self.text[piece.start..end], opened.text.len());
            while let Some(math) = maths.next_if(|it| it.range.start <= piece.start) {
                let range = start..start + math.range.len();
                opened.maths.push(Math { range, ..*math });
            }
            match text
                .starts_with(BARRIER)
                .then(|| code(piece.source.start))
                .flatten()
            {
                Some((code, source)) => {
                    opened.push_piece(code, source);
                    places.push(start..opened.text.len());
                }
                None => opened.push_piece(text, piece.source.clone()),
            }
        }
        opened.exemption = self.exemption;
        (opened, places)
    }

    /// The piece that holds a byte, and whether it is a copy of its source.
    fn piece(&self, offset: usize) -> Option<(&Piece, bool)> {
        let index = self
            .pieces
            .partition_point(|piece| piece.start <= offset)
            .checked_sub(1)?;
        let end = self
            .pieces
            .get(index + 1)
            .map_or(self.text.len(), |next| next.start);
        let piece = &self.pieces[index];
        Some((piece, end - piece.start == piece.source.len()))
    }

    /// The bytes of the source that a stretch of this text came from.
    pub fn source_range(&self, range: Range<usize>) -> Range<usize> {
        let start = self.piece(range.start).map_or(0, |(piece, copied)| {
            piece.source.start + if copied { range.start - piece.start } else { 0 }
        });
        let end = match self.piece(range.end.saturating_sub(1)) {
            Some((piece, true)) => piece.source.start + range.end - piece.start,
            Some((piece, false)) => piece.source.end,
            None => start,
        };
        start..end.max(start)
    }

    /// The edit that makes a stretch of this text read `new`. Nothing if markup stands in it.
    pub fn edit(&self, source: &str, range: Range<usize>, new: &str) -> Option<Edit> {
        let is_code = self.code_at(range.start).is_some();
        let is_verbatim = is_code || self.math_at(range.start).is_some();
        let (range, old) = self.unbroken(source, range)?;
        if is_verbatim {
            let text = new.into();
            return (!is_code || !new.contains(['`', '|', '\n'])).then_some(Edit { range, text });
        }
        let mut text = String::new();
        for c in new.chars() {
            match c {
                '\u{A0}' if old.contains("&nbsp;") => text.push_str("&nbsp;"),
                // A text value stays text.
                '*' | '_' | '[' | ']' | '<' | '&' | '`' | '|' | '$' | '\\' if !old.contains(c) => {
                    text.extend(['\\', c])
                }
                '\n' | '\r' => text.push(' '),
                _ => text.push(c),
            }
        }
        Some(Edit { range, text })
    }

    /// The edit that pins a stretch of this text. Nothing if markup stands in it.
    pub fn wrap(&self, source: &str, range: Range<usize>, formula: &str) -> Option<Edit> {
        self.pin_as(source, range, None, formula)
    }

    /// The same, with the text that an edit within that stretch gives it.
    pub fn pin_as(
        &self,
        source: &str,
        range: Range<usize>,
        edit: Option<&Edit>,
        formula: &str,
    ) -> Option<Edit> {
        let is_math = self.math_at(range.start).is_some();
        // Some renderers would put any other form into the description's text.
        let would_show = self.kind == PassageKind::Alt && self.pin_form != PinForm::Link;
        let has_room =
            self.kind != PassageKind::Plain && !would_show && self.pin_at(range.start).is_none();
        // The `×` of `3.2×` stays beside its digits in the source.
        let after = &self.text[range.end..];
        let rest = after.trim_start_matches(|c: char| c.is_ascii_alphabetic() || "×°µ".contains(c));
        let takes_symbol =
            !is_math && self.pin_form != PinForm::Link && !rest.starts_with(char::is_alphanumeric);
        let with_symbol =
            takes_symbol.then(|| self.unbroken(source, range.start..self.text.len() - rest.len()));
        let (range, old) = (with_symbol
            .flatten()
            .or_else(|| self.unbroken(source, range)))
        .filter(|_| has_room)?;
        let mut text = old.to_string();
        if let Some(edit) = edit {
            let part = edit.range.start.checked_sub(range.start)?..edit.range.end - range.start;
            text.get(part.clone())?;
            text.replace_range(part, &edit.text);
        }
        let text = match is_math {
            true => format!("\\pin{{{formula}}}{{{text}}}"),
            // After `]` a bracket would make a reference link.
            false if self.pin_form == PinForm::Link && source[..range.start].ends_with(']') => {
                return None;
            }
            false => self.pin_form.write(&text, formula),
        };
        Some(Edit { range, text })
    }

    fn unbroken<'s>(
        &self,
        source: &'s str,
        range: Range<usize>,
    ) -> Option<(Range<usize>, &'s str)> {
        let mut place = self.source_range(range.clone());
        let is_verbatim = self.kind == PassageKind::Plain
            || self.math_at(range.start).is_some()
            || self.code_at(range.start).is_some();
        place.start -= usize::from(!is_verbatim && source[..place.start].ends_with('\\'));
        let old = source.get(place.clone())?;
        let is_markup = |c: char| "*_~[]<>`".contains(c) && !self.text[range.clone()].contains(c);
        (!old.contains(is_markup) && (!is_verbatim || old == &self.text[range]))
            .then_some((place, old))
    }

    pub fn math_at(&self, offset: usize) -> Option<&Math> {
        let index = self.maths.partition_point(|math| math.range.end <= offset);
        self.maths
            .get(index)
            .filter(|math| math.range.start <= offset)
    }

    /// The prose and the math of a stretch, in order, each with whether it is math.
    pub fn parts(&self, within: Range<usize>) -> impl Iterator<Item = (Range<usize>, bool)> {
        let first = (self.maths).partition_point(|math| math.range.end <= within.start);
        let maths = self.maths[first..]
            .iter()
            .take_while(move |math| math.range.start < within.end);
        let mut from = within.start;
        maths
            .map(move |math| math.range.start.max(within.start)..math.range.end.min(within.end))
            .chain(std::iter::once(within.end..within.end))
            .flat_map(move |math| {
                let prose = std::mem::replace(&mut from, math.end)..math.start;
                [(prose, false), (math, true)]
            })
            .filter(|(range, _)| !range.is_empty())
    }

    /// The pin whose text holds this byte.
    pub fn pin_at(&self, offset: usize) -> Option<&Pin> {
        let index = self.pins.partition_point(|pin| pin.range.end <= offset);
        self.pins.get(index).filter(|pin| pin.range.start <= offset)
    }
}
