//! Cutting an examples file at its headers, so that the pieces can be parsed in parallel and an
//! edit costs one piece.

use std::ops::Range;
use std::sync::Arc;

use toml::de::DeTable;

use crate::core::{Fault, FormulaError};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span};

/// A part of a file that is a TOML document of its own.
#[derive(Debug, Clone)]
pub struct Chunk {
    pub extent: Span,
    /// Whether it is one header and what stands under it.
    is_single: bool,
}

impl Chunk {
    fn whole(source: &Arc<Source>) -> Self {
        Self {
            extent: source.span(0..source.text.len()),
            is_single: false,
        }
    }

    pub fn text(&self) -> &str {
        self.extent.text()
    }

    /// The name of its table, if it holds just one.
    pub fn name(&self) -> Option<&str> {
        header(self.text())
            .filter(|_| self.is_single)
            .map(|(name, _)| name)
    }

    pub fn span(&self, range: &Range<usize>) -> Span {
        let start = self.extent.range.start;
        self.extent
            .source
            .span(start + range.start..start + range.end)
    }

    /// An error in the formula `text`, which the TOML string at `range` holds.
    pub fn locate(&self, error: FormulaError, text: &str, range: &Range<usize>) -> Diagnostic {
        let string = &self.text()[range.clone()];
        let quotes = if string.starts_with("\"\"\"") || string.starts_with("'''") {
            3
        } else {
            1
        };
        // Where escapes have shifted the offsets, the whole string is the place.
        let part = match string.get(quotes..).and_then(|inner| inner.find(text)) {
            Some(at) if !error.range.is_empty() => {
                let start = range.start + quotes + at;
                start + error.range.start..start + error.range.end
            }
            _ => range.clone(),
        };
        Diagnostic::error(code_of(error.kind), self.span(&part), error.message)
            .help_lines(error.help.as_deref())
    }

    pub fn parse(&self) -> Result<DeTable<'_>, Box<Diagnostic>> {
        let table = DeTable::parse(self.text()).map_err(|error| self.explain(&error))?;
        Ok(table.into_inner())
    }

    fn explain(&self, error: &toml::de::Error) -> Diagnostic {
        let text = self.text();
        let range = error.span().unwrap_or_default();
        // What is still open at the chunk's end belongs to its last line, not to the next header.
        let last = text.trim_end().len();
        let range = text.floor_char_boundary(range.start.min(last))
            ..text.ceil_char_boundary(range.end.min(last));
        let line_start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
        if error.message().starts_with("duplicate key")
            && let Some(first) = earlier_key(&text[..line_start], &text[range.clone()])
        {
            return defined_twice(&text[range.clone()], self.span(&range), self.span(&first));
        }
        let line = text[line_start..].lines().next().unwrap_or_default();
        let message = format!("this is not valid TOML: {}", error.message());
        Diagnostic::error(Code::BadFile, self.span(&range), message)
            .name_odd_space()
            .maybe_help(quoting_hint(line))
    }
}

pub fn code_of(fault: Fault) -> Code {
    match fault {
        Fault::UnknownName => Code::UnknownName,
        Fault::Undefined => Code::UndefinedValue,
        Fault::Unit => Code::WrongUnit,
        _ => Code::BadFormula,
    }
}

pub fn defined_twice(name: &str, again: Span, first: Span) -> Diagnostic {
    Diagnostic::error(Code::BadFile, again, format!("`{name}` is defined twice"))
        .label("defined again here")
        .related(first, "first defined here")
}

fn earlier_key(before: &str, key: &str) -> Option<Range<usize>> {
    let (at, _) = before.rmatch_indices(key).find(|(at, _)| {
        let opens_line = before[..*at].trim_end_matches([' ', '\t', '[']);
        (opens_line.is_empty() || opens_line.ends_with('\n'))
            && before[at + key.len()..]
                .trim_start()
                .starts_with(['=', ']'])
    })?;
    Some(at..at + key.len())
}

/// Most TOML errors in an examples file are a figure or a formula without its quotes.
fn quoting_hint(line: &str) -> Option<String> {
    let key = line.split('=').next()?.trim().trim_matches(['[', ']']);
    if !key.is_ascii() && crate::core::is_name(key) {
        return Some(format!(
            "TOML wants quotes around a name with such letters: `\"{key}\"`"
        ));
    }
    let (key, value) = line.split_once('=')?;
    let (key, value) = (key.trim(), value.split('#').next()?.trim());
    if value.starts_with(['“', '‘', '„']) {
        return Some("use straight quotes: `\"`".into());
    }
    if key.contains('(') && !key.starts_with(['"', '\'']) {
        return Some(format!(
            "a function's name and parameters need quotes: `\"{key}\"`"
        ));
    }
    if value.starts_with('"') && value.matches('"').count() > 2 {
        return Some("put a formula that holds double quotes in single ones: `'…'`".into());
    }
    let is_bare = !value.is_empty() && value.len() < 80 && !value.contains(['"', '\'', '{']);
    is_bare.then(|| match value.starts_with('[') {
        true => "a list ends with `]`, and its figures need quotes: `[\"1%\", \"4,400\"]`".into(),
        false => format!("a figure or a formula needs quotes: `{key} = \"{value}\"`"),
    })
}

/// The first key of a `[header]` line, and whether more keys follow it.
fn header(line: &str) -> Option<(&str, bool)> {
    let rest = line.trim_start_matches([' ', '\t']).strip_prefix('[')?;
    let end = rest.find([']', '.', '\n'])?;
    let name = rest[..end].trim();
    let is_plain = !name.is_empty() && !name.contains(['[', '"', '\'', ',']);
    (is_plain && !rest[end..].starts_with('\n')).then(|| (name, rest[end..].starts_with('.')))
}

/// One chunk for each example, or the whole file where its tables interleave.
pub fn split(source: &Arc<Source>) -> Vec<Chunk> {
    let text = &source.text;
    let mut starts = vec![0];
    let mut current = None;
    for bracket in memchr::memchr_iter(b'[', text.as_bytes()) {
        let before = text[..bracket].trim_end_matches([' ', '\t']);
        if !(before.is_empty() || before.ends_with('\n')) {
            continue;
        }
        match header(&text[bracket..]) {
            Some((name, true)) if current == Some(name) => {}
            Some((name, false)) => {
                starts.push(before.len());
                current = Some(name);
            }
            _ => return vec![Chunk::whole(source)],
        }
    }
    starts.push(text.len());
    let chunks: Vec<Chunk> = (starts.windows(2).filter(|pair| pair[0] < pair[1]))
        .map(|pair| Chunk {
            extent: source.span(pair[0]..pair[1]),
            is_single: true,
        })
        .collect();
    // A line within a string of several lines may look like a header; its chunk is then cut short.
    let has_long_string = |text: &str| {
        ["\"\"\"", "'''"]
            .iter()
            .any(|it| memchr::memmem::find(text.as_bytes(), it.as_bytes()).is_some())
    };
    let is_cut = |chunk: &Chunk| has_long_string(chunk.text()) && chunk.parse().is_err();
    match has_long_string(text) && chunks.iter().any(is_cut) {
        true => vec![Chunk::whole(source)],
        false => chunks,
    }
}
