//! A page's change as a unified diff, with the changed words marked.

use std::io::{self, Write};
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use crate::report::printable;
use crate::source::Source;

/// With colour the changed words are in reverse video. Without, a line of carets stands under
/// each new line.
pub fn write_diff(
    old: &Source,
    new: &Source,
    has_colour: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let diff = TextDiff::configure()
        .timeout(Duration::from_secs(5))
        .diff_lines(&old.text, &new.text);
    writeln!(out, "\x1b[1m--- {0}\n+++ {0}\x1b[0m", printable(&old.path))?;
    for hunk in diff.unified_diff().context_radius(0).iter_hunks() {
        writeln!(out, "\x1b[36m{}\x1b[0m", hunk.header())?;
        for change in hunk
            .ops()
            .iter()
            .flat_map(|step| diff.iter_inline_changes(step))
        {
            let (sign, colour) = match change.tag() {
                ChangeTag::Delete => ('-', 31),
                ChangeTag::Insert => ('+', 32),
                ChangeTag::Equal => continue,
            };
            let mut carets = String::from(" ");
            write!(out, "\x1b[{colour}m{sign}")?;
            for (is_changed, words) in change.iter_strings_lossy() {
                let words = printable(words.trim_end_matches('\n'));
                write!(out, "\x1b[{}m{words}", if is_changed { 7 } else { 27 })?;
                carets.extend(words.chars().map(|_| if is_changed { '^' } else { ' ' }));
            }
            writeln!(out, "\x1b[0m")?;
            if !has_colour && sign == '+' && carets.contains('^') {
                writeln!(out, "{}", carets.trim_end())?;
            }
        }
    }
    writeln!(out)
}
