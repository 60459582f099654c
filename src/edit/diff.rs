//! A page's change as a unified diff, with the changed words marked.

use std::io::{self, Write};
use std::ops::Range;
use std::time::{Duration, Instant};

use similar::algorithms::{Capture, Replace, myers};
use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, DiffTag};

use super::{apply, shifted};
use crate::report::printable;
use crate::source::{Edit, Source};

/// With colour the changed words are in reverse video. Without, carets stand under the new ones.
pub fn write_diff(
    name: &str,
    old: &Source,
    edits: &[Edit],
    has_colour: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (new, shift) = (apply(old, edits), shifted(edits));
    let removed: Vec<_> = edits.iter().map(|edit| edit.range.clone()).collect();
    let added: Vec<_> = edits
        .iter()
        .map(|edit| shift(edit.range.end) - edit.text.len()..shift(edit.range.end))
        .collect();
    writeln!(out, "\x1b[1m--- {0}\n+++ {0}\x1b[0m", printable(name))?;
    for hunk in changed_lines(&old.text, &new.text) {
        writeln!(out, "\x1b[36m{}\x1b[0m", UnifiedHunkHeader::new(&[hunk]))?;
        for line in hunk.old_range() {
            write_line("\x1b[31m-", old, line, &removed, out)?;
        }
        for line in hunk.new_range() {
            let carets = write_line("\x1b[32m+", &new, line, &added, out)?;
            if !has_colour && !carets.is_empty() {
                writeln!(out, " {carets}")?;
            }
        }
    }
    writeln!(out)
}

/// `similar::TextDiff` would compile every algorithm, which makes a tenth of this crate's code.
fn changed_lines(old: &str, new: &str) -> Vec<DiffOp> {
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut changes = Replace::new(Capture::new());
    let deadline = Some(Instant::now() + Duration::from_secs(5));
    let Ok(()) = myers::diff_deadline(
        &mut changes,
        &old,
        0..old.len(),
        &new,
        0..new.len(),
        deadline,
    );
    let mut changes = changes.into_inner().into_ops();
    changes.retain(|it| it.tag() != DiffTag::Equal);
    changes
}

/// Writes the line with this index, and gives the carets for its `marked` stretches.
fn write_line(
    opening: &str,
    source: &Source,
    index: usize,
    marked: &[Range<usize>],
    out: &mut dyn Write,
) -> io::Result<String> {
    let line = source.line_range(index + 1);
    let own = marked[marked.partition_point(|mark| mark.end <= line.start)..].iter();
    let (mut carets, mut from) = (String::new(), line.start);
    write!(out, "{opening}")?;
    for mark in own.take_while(|mark| mark.start < line.end) {
        let (start, end) = (mark.start.max(from), mark.end.min(line.end));
        let (kept, changed) = (
            printable(&source.text[from..start]),
            printable(&source.text[start..end]),
        );
        write!(out, "{kept}\x1b[7m{changed}\x1b[27m")?;
        carets.extend(
            kept.chars()
                .map(|_| ' ')
                .chain(changed.chars().map(|_| '^')),
        );
        from = end;
    }
    writeln!(out, "{}\x1b[0m", printable(&source.text[from..line.end]))?;
    Ok(carets)
}
