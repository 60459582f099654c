//! Diagnostics for people: with the lines that they are about, or on one line.

use std::io::{self, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::printable;
use crate::diagnostic::Diagnostic;
use crate::parallel;
use crate::source::Span;

/// How much of a long line is kept on either side of a span, in bytes.
const CONTEXT: usize = 4_000;
/// How much of a long span is shown.
const LONGEST_SPAN: usize = 400;

pub(super) fn write(diagnostics: &[Diagnostic], out: &mut dyn Write) -> io::Result<()> {
    for batch in diagnostics.chunks(1_000) {
        let texts = parallel::map(batch, render);
        texts
            .iter()
            .try_for_each(|text| writeln!(out, "{text}\n"))?;
    }
    Ok(())
}

pub(super) fn one_line(found: &Diagnostic) -> String {
    let (severity, code) = (found.severity.name(), found.code.name());
    format!(
        "{}: {severity}[{code}]: {}",
        place(&found.span),
        printable(&found.message)
    )
}

fn place(span: &Span) -> String {
    let start = span.start();
    format!(
        "{}:{}:{}",
        printable(&span.source.path),
        start.line,
        start.column
    )
}

fn render(found: &Diagnostic) -> String {
    let level = if found.is_error() {
        Level::ERROR
    } else {
        Level::WARNING
    };
    let title = level
        .primary_title(printable(&found.message))
        .id(found.code.name());
    let mut group = Group::with_title(title);
    let related = found
        .related
        .iter()
        .map(|r| (&r.span, Some(&r.label), AnnotationKind::Context));
    let own = (&found.span, found.label.as_ref(), AnnotationKind::Primary);
    for (span, label, kind) in std::iter::once(own).chain(related) {
        let (start, path) = (span.start(), printable(&span.source.path));
        let (text, range) = excerpt(span);
        // The renderer works out the column from the text, which it cannot once that is cut.
        let is_cut = text[..range.start].chars().count() + 1 != start.column;
        let has_text = !span.source.text.trim_start().is_empty();
        if is_cut || !has_text {
            group = group.element(
                Origin::path(path.clone())
                    .line(start.line)
                    .char_column(start.column),
            );
        }
        if has_text {
            let annotation = kind.span(range).label(label.map(|label| printable(label)));
            let snippet = Snippet::source(text).path((!is_cut).then_some(path));
            group = group.element(snippet.line_start(start.line).annotation(annotation));
        }
    }
    let help = found
        .help
        .iter()
        .map(|help| Level::HELP.message(printable(help)));
    Renderer::styled()
        .term_width(120)
        .render(&[group.elements(help)])
}

/// The span's lines, cut where they are long, and the span's place in them.
fn excerpt(span: &Span) -> (String, Range<usize>) {
    let (source, text) = (&span.source, &span.source.text);
    let start = text.floor_char_boundary(span.range.start);
    let end = text.floor_char_boundary(span.range.end.clamp(start, start + LONGEST_SPAN));
    let end = start + text[start..end].trim_end_matches('\n').len();
    let (first, last) = (
        source.line_range(source.line_of(start)),
        source.line_range(source.line_of(end)),
    );
    let from = text
        .ceil_char_boundary(start.saturating_sub(CONTEXT))
        .max(first.start);
    let to = text.floor_char_boundary(end + CONTEXT).min(last.end);
    let dots = |is_cut: bool| if is_cut { "…" } else { "" };
    let before = format!("{}{}", dots(from > first.start), &text[from..start]);
    let shown = format!("{before}{}{}", &text[start..to], dots(to < last.end));
    // GitHub's runner obeys `##[…]` anywhere in a line of its log.
    (
        shown.replace("##[", "##("),
        before.len()..before.len() + end - start,
    )
}
