//! A file as the editor holds it, and the protocol's positions, which count UTF-16 units from 0.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::protocol::{self as lsp, Change, Position};
use super::uri::Uri;
use crate::source::Source;

const BYTE_ORDER_MARK: char = '\u{FEFF}';

pub type Buffers = BTreeMap<Uri, Buffer>;

pub struct Buffer {
    /// Named by its path in its project, if it has one.
    pub source: Arc<Source>,
    pub version: i32,
    pub is_markdown: bool,
    /// The canonical root of its project.
    pub project: Option<PathBuf>,
    /// Whether the editor counts a byte-order mark, which `source` lacks.
    has_mark: bool,
}

impl Buffer {
    pub fn new(text: &str, version: i32, is_markdown: bool) -> Self {
        let mut buffer = Self {
            source: Source::new("", ""),
            version,
            is_markdown,
            project: None,
            has_mark: false,
        };
        buffer.set(text.into());
        buffer
    }

    pub fn apply(&mut self, change: Change) {
        let Some(range) = change.range else {
            return self.set(change.text);
        };
        let Range { start, end } = self.bytes(range);
        let keeps_mark = self.has_mark && range.start != Position::default();
        let mark = if keeps_mark { "\u{FEFF}" } else { "" };
        let old = &self.source.text;
        self.set([mark, &old[..start], &change.text, &old[end..]].concat());
    }

    fn set(&mut self, mut text: String) {
        self.has_mark = text.starts_with(BYTE_ORDER_MARK);
        if self.has_mark {
            text.remove(0);
        }
        self.source = Source::new(&self.source.path, text);
    }

    /// A position past the end of its line or of the text stands for that end.
    pub fn offset(&self, position: Position) -> usize {
        let line = self.source.line_range(position.line as usize + 1);
        let mut units = usize::from(self.has_mark && position.line == 0);
        let mut letters = self.source.text[line.clone()].char_indices();
        let found = letters.find(|(_, letter)| {
            units += letter.len_utf16();
            units > position.character as usize
        });
        found.map_or(line.end, |(at, _)| line.start + at)
    }

    pub fn bytes(&self, range: lsp::Range) -> Range<usize> {
        let start = self.offset(range.start);
        start..self.offset(range.end).max(start)
    }

    pub fn range(&self, bytes: &Range<usize>) -> lsp::Range {
        let mut range = range_in(&self.source, bytes);
        for end in [&mut range.start, &mut range.end] {
            end.character += u32::from(self.has_mark && end.line == 0);
        }
        range
    }
}

pub fn range_in(source: &Source, bytes: &Range<usize>) -> lsp::Range {
    let position = |offset| {
        let offset = source.text.floor_char_boundary(offset);
        let line = source.line_of(offset);
        let before = &source.text[source.line_range(line).start..offset];
        Position {
            line: line as u32 - 1,
            character: before.encode_utf16().count() as u32,
        }
    };
    lsp::Range {
        start: position(bytes.start),
        end: position(bytes.end),
    }
}
