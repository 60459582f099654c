//! Diagnostics as GitHub Actions workflow commands, which annotate a pull request.

use std::io::{self, Write};

use super::printable;
use crate::diagnostic::Diagnostic;

pub(super) fn write(diagnostics: &[Diagnostic], out: &mut dyn Write) -> io::Result<()> {
    for found in diagnostics {
        let (start, end) = (found.span.start(), found.span.end());
        let path = data(&found.span.source.path);
        let file = path.replace(':', "%3A").replace(',', "%2C");
        write!(
            out,
            "::{} file={file},line={},",
            found.severity.name(),
            start.line
        )?;
        // GitHub drops an annotation's columns unless it lies on one line.
        match start.line == end.line {
            true => write!(out, "col={},endColumn={},", start.column, end.column)?,
            false => write!(out, "endLine={},", end.line)?,
        }
        let related = found.related.iter().map(|related| &related.label);
        let lines = std::iter::once(&found.message)
            .chain(related)
            .chain(&found.help);
        let message: Vec<_> = lines.map(|line| data(line)).collect();
        let (title, message) = (found.code.name(), message.join("%0A"));
        // Only the first ten are shown in place; of the rest, the log has just this text.
        writeln!(out, "title={title}::{path}:{}: {message}", start.line)?;
    }
    Ok(())
}

fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}
