//! A page's text while parts of it are overwritten with as many bytes.

use std::ops::Range;

pub(super) struct Draft<'a> {
    text: &'a str,
    /// Empty until the first change.
    bytes: Vec<u8>,
}

/// The columns that indentation takes.
pub(super) fn width(indentation: &str) -> usize {
    indentation.bytes().fold(0, advance)
}

fn advance(column: usize, byte: u8) -> usize {
    match byte {
        b'\t' => column + 4 - column % 4,
        _ => column + 1,
    }
}

impl<'a> Draft<'a> {
    pub fn new(text: &'a str) -> Self {
        let bytes = Vec::new();
        Self { text, bytes }
    }

    /// Nothing if nothing was changed.
    pub fn finish(self) -> Option<String> {
        String::from_utf8(self.bytes)
            .ok()
            .filter(|it| !it.is_empty())
    }

    fn part(&mut self, range: Range<usize>) -> &mut [u8] {
        if self.bytes.is_empty() {
            self.bytes = self.text.into();
        }
        &mut self.bytes[range]
    }

    pub fn fill(&mut self, range: Range<usize>, byte: u8) {
        self.part(range).fill(byte);
    }

    /// Blanks the range, and opens it with `text` if that fits.
    pub fn write(&mut self, range: Range<usize>, text: &str) {
        let part = self.part(range);
        part.fill(b' ');
        if let Some(opening) = part.get_mut(..text.len()) {
            opening.copy_from_slice(text.as_bytes());
        }
    }

    /// Moves so many columns of a line's indentation in front of the line end before it.
    pub fn dedent(&mut self, indentation: Range<usize>, columns: usize) {
        let (start, mut end, mut taken) = (indentation.start, indentation.start, 0);
        while taken < columns && end < indentation.end {
            (taken, end) = (advance(taken, self.text.as_bytes()[end]), end + 1);
        }
        if end > start {
            self.fill(start.saturating_sub(1)..end - 1, b' ');
            self.fill(end - 1..end, b'\n');
        }
    }

    /// A rule, and below it at `column` the title, which is kept from within the range.
    pub fn rule(&mut self, range: Range<usize>, title: Option<Range<usize>>, column: usize) {
        const RULE: &str = "___";
        let Some(title) = title.filter(|it| it.start > range.start + RULE.len()) else {
            return self.write(range, RULE);
        };
        self.write(range.start..title.start, RULE);
        let line_end = (title.start.saturating_sub(column + 1)).max(range.start + RULE.len());
        self.fill(line_end..line_end + 1, b'\n');
        self.write(title.end..range.end, "\n");
    }

    /// An HTML comment with nothing in it.
    pub fn comment(&mut self, range: Range<usize>) {
        match range.len() {
            ..7 => self.fill(range, b' '),
            _ => {
                self.write(range.clone(), "<!--");
                self.write(range.end - 3..range.end, "-->");
            }
        }
    }

    /// An unknown element, which stands for text that is not known.
    pub fn unknown(&mut self, range: Range<usize>) {
        match range.len() {
            ..3 => self.fill(range, b' '),
            _ => {
                self.write(range.clone(), "<x");
                self.fill(range.end - 1..range.end, b'>');
            }
        }
    }

    /// Makes a fence of colons one that CommonMark knows.
    pub fn colons_to_tildes(&mut self, line: Range<usize>) {
        let rest = self.text[line.clone()].trim_start_matches(':');
        if rest.len() < line.len() {
            self.fill(line.start..line.end - rest.len(), b'~');
        }
    }
}
