//! What stands behind the thing under the cursor: its working, and where it is defined.

use serde_json::{Value as Json, json};

use super::cursor::{self, InScope, Subject};
use super::protocol::Location;
use super::view::View;
use crate::core::{Function, show_in};
use crate::examples::{Entry, Example, Examples};
use crate::report::{counted, printable};
use crate::rules::Status;

/// The most values that one hover lists.
const MOST_VALUES: usize = 30;

pub fn hover(view: &View, offset: usize) -> Option<Json> {
    let examples = &view.analysis.examples;
    let (subject, range) = cursor::subject(view, offset)?;
    let value = match subject {
        Subject::Example(example) => code(&values(&example)),
        Subject::Function(name) => about(examples.functions().get(&name)?),
        Subject::Formulas(formulas, scope) => {
            let shown = formulas.iter().take(MOST_VALUES);
            let workings = shown.filter_map(|formula| working(examples, formula, &scope));
            let workings: Vec<String> = workings.collect();
            (!workings.is_empty()).then(|| workings.join("\n\n"))?
        }
        Subject::Figure(status) => meaning(status).into(),
    };
    let contents = json!({"kind": "markdown", "value": value});
    Some(json!({"contents": contents, "range": view.buffer.range(&range)}))
}

pub fn definition(view: &View, offset: usize) -> Option<Vec<Location>> {
    let examples = &view.analysis.examples;
    let spans = match cursor::subject(view, offset)?.0 {
        Subject::Example(example) => vec![examples.span_of(&example)],
        Subject::Function(name) => vec![examples.function_span(&name)?.clone()],
        Subject::Formulas(formulas, scope) => {
            let entries = (formulas.iter()).filter_map(|it| examples.resolve(it, &scope).entry);
            entries
                .map(|(example, at)| examples.definition_span(&example, &example.entries[at]))
                .collect()
        }
        Subject::Figure(_) => return None,
    };
    let mut places: Vec<_> = spans.iter().filter_map(|span| view.locate(span)).collect();
    places.dedup();
    (!places.is_empty()).then_some(places)
}

pub fn shown_value(entry: &Entry) -> String {
    entry.shown().unwrap_or_else(|| "no value".into())
}

/// A formula, then with its numbers put in, then its result.
fn working(examples: &Examples, formula: &str, scope: &InScope) -> Option<String> {
    let resolution = examples.resolve(formula, scope);
    let named = (resolution.entry.as_ref())
        .filter(|_| formula.chars().all(cursor::is_in_name))
        .map(|(example, at)| (example, &example.entries[*at]));
    let result = (examples.working(formula, scope))
        .or_else(|| {
            resolution
                .result
                .as_ref()
                .ok()
                .map(|it| show_in(it, &resolution.unit))
        })
        .or(named.map(|_| "no value".into()))?;
    let Some((example, entry)) = named else {
        return Some(code(&[formula.into(), format!("  = {result}")]));
    };
    let name = format!("{}.{}", example.name, entry.name);
    let mut lines = Vec::from_iter(
        entry
            .for_readers()
            .label
            .as_ref()
            .map(|label| format!("# {label}")),
    );
    lines.extend(match &entry.formula {
        Some(own) => vec![format!("{name} = {}", own.text()), format!("  = {result}")],
        None => vec![format!("{name} = {result} (an input)")],
    });
    Some(code(&lines))
}

fn values(example: &Example) -> Vec<String> {
    let mut lines = vec![format!("[{}]", example.name)];
    let line = |entry: &Entry| format!("{} = {}", entry.name, shown_value(entry));
    lines.extend(example.entries.iter().take(MOST_VALUES).map(line));
    if let more @ 1.. = example.entries.len().saturating_sub(MOST_VALUES) {
        lines.push(format!("… and {}", counted(more, "more value")));
    }
    lines
}

fn about(function: &Function) -> String {
    let body = function.formula().map(|it| format!(" = {}", it.text()));
    let definition = code(&[function.signature() + &body.unwrap_or_default()]);
    format!("{definition}\n{}", function.about)
}

/// An author's text stays text: it is fenced, and no line of it can close the fence.
fn code(lines: &[String]) -> String {
    let line = |line: &String| printable(line).replace("```", "'''") + "\n";
    format!("```text\n{}```", lines.iter().map(line).collect::<String>())
}

fn meaning(status: Status) -> &'static str {
    match status {
        Status::Pinned => "Checked by its pin.",
        Status::Matched => "Checked against the examples in scope.",
        Status::Equation => "Checked as part of an equation, a share or a derived column.",
        Status::Change => "Checked as part of the change that its sentence states.",
        Status::Total => "Checked as part of its column's total.",
        Status::Literal => "Not checked: it is marked `literal`.",
        Status::Skipped => "Not checked: a directive exempts its block.",
        Status::Unchecked => "Not checked: no pin, example or equation stands behind it.",
    }
}
