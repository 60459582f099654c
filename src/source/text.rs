//! A decoded file, and places in it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::encoding;
use super::error::FileError;

const STRIDE_BYTES: usize = 1_024;

/// A decoded text file. All offsets in the crate count bytes of [`Source::text`].
#[derive(Debug)]
pub struct Source {
    /// As messages show it: relative to the project with `/`, or as given on the command line.
    pub path: String,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
    /// How many characters stand before each stride, so that a column costs little on any line.
    characters_before: OnceLock<Vec<usize>>,
}

/// A place as people count it: from 1, with columns in characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            path: path.into(),
            text: encoding::unify_line_ends(text.into()),
            line_starts: OnceLock::new(),
            characters_before: OnceLock::new(),
        })
    }

    pub fn decode(path: &str, bytes: Vec<u8>) -> Result<Arc<Self>, FileError> {
        Ok(Self::new(path, encoding::decode(&bytes)?.0))
    }

    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        Span {
            source: Arc::clone(self),
            range,
        }
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_of(offset);
        let start = self.line_range(line).start;
        let column = 1 + match offset - start {
            ..STRIDE_BYTES => self.text[start..offset].chars().count(),
            _ => self.characters_before(offset) - self.characters_before(start),
        };
        Position { line, column }
    }

    fn characters_before(&self, offset: usize) -> usize {
        let boundary = |stride: usize| self.text.floor_char_boundary(stride * STRIDE_BYTES);
        let count = |stride: usize, end: usize| self.text[boundary(stride)..end].chars().count();
        let totals = self.characters_before.get_or_init(|| {
            let mut totals = vec![0];
            for stride in 0..self.text.len() / STRIDE_BYTES {
                totals.push(totals[stride] + count(stride, boundary(stride + 1)));
            }
            totals
        });
        totals[offset / STRIDE_BYTES] + count(offset / STRIDE_BYTES, offset)
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|start| *start <= offset)
    }

    /// The bytes of a line, counted from 1, without its line end. Empty past the last line.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let starts = self.line_starts();
        let start = starts
            .get(line.max(1) - 1)
            .map_or(self.text.len(), |at| *at);
        start
            ..starts
                .get(line.max(1))
                .map_or(self.text.len(), |next| next - 1)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', self.text.as_bytes());
            std::iter::once(0).chain(breaks.map(|at| at + 1)).collect()
        })
    }
}

/// A stretch of one file.
#[derive(Clone)]
pub struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    /// The start of a file whose text is not at hand.
    pub fn of_path(path: impl Into<String>) -> Self {
        Source::new(path, "").span(0..0)
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.range.clone()).unwrap_or_default()
    }

    pub fn start(&self) -> Position {
        self.source.position(self.range.start)
    }

    pub fn end(&self) -> Position {
        self.source.position(self.range.end)
    }
}

impl std::fmt::Debug for Span {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}@{:?}", self.source.path, self.range)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_whatever_the_line_ends() {
        let source = Source::new("a.md", "one\r\nété 96\rthree");
        let at = source.text.find("96").unwrap();
        assert_eq!(source.position(at), Position { line: 2, column: 5 });
        assert_eq!(&source.text[source.line_range(3)], "three");
    }

    #[test]
    fn columns_are_right_on_a_long_line() {
        let source = Source::new("a.md", format!("é\n{}", "a€é".repeat(1_000)));
        for (column, (offset, _)) in (1..).zip(source.text.char_indices().skip(2)) {
            assert_eq!(source.position(offset), Position { line: 2, column });
        }
    }
}
