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

pub(super) fn log(diagnostics: &[Diagnostic]) -> Value {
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
            "results": diagnostics.iter().map(result).collect::<Vec<_>>(),
        }],
    })
}

fn rule(code: &Code) -> Value {
    json!({
        "id": code.name(),
        "shortDescription": message(code.cause()),
        "fullDescription": message(&format!("{} {}", code.cause(), remedy(*code))),
        "help": message(remedy(*code)),
    })
}

fn remedy(code: Code) -> &'static str {
    match code {
        Code::StaleFigure => "If the value is right, run `addsup fix` to rewrite the figure.",
        Code::UnmatchedFigure => {
            "Correct it, add its value to the example, or pin it as `literal` if it is no result."
        }
        Code::UnpinnedFigure => "Run `addsup pin`, or pin it as `literal` if it is no result.",
        Code::StaleLock => "Run `addsup fix`, or `addsup lock` if the prose is right.",
        Code::UnusedExample => "Use it on a page, list that page in `check.pages`, or remove it.",
        Code::WrongEquation
        | Code::WrongChange
        | Code::WrongTotal
        | Code::WrongShare
        | Code::WrongColumn
        | Code::PointsNotPercent
        | Code::WrongCount
        | Code::WrongConversion => {
            "Correct it, or put the comment `addsup: skip` above the block if it is meant so."
        }
        _ => "Mend what the message names; `addsup check` shows it with the lines around it.",
    }
}

fn result(found: &Diagnostic) -> Value {
    let related = found.related.iter().enumerate().map(|(id, related)| {
        json!({"id": id, "physicalLocation": location(&related.span), "message": message(&related.label)})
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
        "locations": [{"physicalLocation": location(&found.span)}],
        "relatedLocations": related.collect::<Vec<_>>(),
    })
}

/// SARIF reads `[a](b)` in a message as a link, and `{0}` as a placeholder.
fn message(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    json!({"text": text.replace("](", "\\](")})
}

fn location(span: &Span) -> Value {
    let (start, end) = (span.start(), span.end());
    let path = &span.source.path;
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    json!({
        "artifactLocation": {"uri": format!("{scheme}{}", utf8_percent_encode(path, IN_PATH))},
        "region": {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column},
    })
}
