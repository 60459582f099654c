//! Diagnostics as a SARIF 2.1.0 log.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;

const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

pub(super) fn log(diagnostics: &[Diagnostic], folder: &str) -> Value {
    let rule = |code: &Code| json!({"id": code.name(), "shortDescription": {"text": code.cause()}});
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "addsup",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Code::ALL.iter().map(rule).collect::<Vec<_>>(),
            }},
            "columnKind": "unicodeCodePoints",
            "results": diagnostics.iter().map(|found| result(found, folder)).collect::<Vec<_>>(),
        }],
    })
}

fn result(found: &Diagnostic, folder: &str) -> Value {
    let related = found.related.iter().enumerate().map(|(id, related)| {
        json!({"id": id, "physicalLocation": location(&related.span, folder), "message": message(&related.label)})
    });
    let lines: Vec<&str> = std::iter::once(&found.message)
        .chain(&found.help)
        .map(String::as_str)
        .collect();
    json!({
        "ruleId": found.code.name(),
        "ruleIndex": found.code as usize,
        "level": found.severity.name(),
        "message": message(&lines.join("\n")),
        "locations": [{"physicalLocation": location(&found.span, folder)}],
        "relatedLocations": related.collect::<Vec<_>>(),
    })
}

/// SARIF reads `[a](b)` in a message as a link.
fn message(text: &str) -> Value {
    json!({"text": text.replace("](", "\\](")})
}

fn location(span: &Span, folder: &str) -> Value {
    let (start, end) = (span.start(), span.end());
    let path = format!("{folder}{}", span.source.path);
    json!({
        "artifactLocation": {"uri": utf8_percent_encode(&path, IN_PATH).to_string()},
        "region": {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column},
    })
}
