//! The report as one JSON object.

use serde_json::{Map, Value, json};

use super::Report;
use crate::diagnostic::Diagnostic;
use crate::rules::{Status, Tally};

pub fn to_json(report: &Report) -> Value {
    json!({
        "diagnostics": report.diagnostics.iter().map(diagnostic).collect::<Vec<_>>(),
        "summary": {
            "pages": report.pages,
            "errors": report.errors(),
            "warnings": report.warnings(),
            "figures": tally_json(&report.figures),
        },
    })
}

pub fn tally_json(tally: &Tally) -> Value {
    let count = |(status, name): (Status, &str)| (name.to_string(), tally.of(status).into());
    Status::ALL
        .into_iter()
        .map(count)
        .collect::<Map<_, _>>()
        .into()
}

fn diagnostic(found: &Diagnostic) -> Value {
    let (start, end) = (found.span.start(), found.span.end());
    let related = found.related.iter().map(|related| {
        let start = related.span.start();
        json!({"file": related.span.source.path, "line": start.line, "column": start.column, "message": related.label})
    });
    json!({
        "code": found.code.name(),
        "severity": found.severity.name(),
        "file": found.span.source.path,
        "line": start.line,
        "column": start.column,
        "end_line": end.line,
        "end_column": end.column,
        "message": found.message,
        "found": found.found,
        "expected": found.expected,
        "help": found.help,
        "related": related.collect::<Vec<_>>(),
    })
}
