//! A page's change as a unified diff, with the changed words marked.

use std::io::{self, Write};
use std::ops::Range;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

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
    let diff = TextDiff::configure()
        .timeout(Duration::from_secs(5))
        .diff_lines(&old.text, &new.text);
    writeln!(out, "\x1b[1m--- {0}\n+++ {0}\x1b[0m", printable(name))?;
    for hunk in diff.unified_diff().context_radius(0).iter_hunks() {
        writeln!(out, "\x1b[36m{}\x1b[0m", hunk.header())?;
        for change in hunk.iter_changes() {
            match (change.tag(), change.old_index(), change.new_index()) {
                (ChangeTag::Delete, Some(line), _) => {
                    _ = write_line("\x1b[31m-", old, line, &removed, out)?
                }
                (ChangeTag::Insert, _, Some(line)) => {
                    let carets = write_line("\x1b[32m+", &new, line, &added, out)?;
                    if !has_colour && !carets.is_empty() {
                        writeln!(out, " {carets}")?;
                    }
                }
                _ => {}
            }
        }
    }
    writeln!(out)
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
