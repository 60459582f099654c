//! Quick fixes for one fault, and `fix` and `pin` for a whole page.

use std::ops::Range;

use serde_json::{Value as Json, json};

use super::diagnostics::{self, MOST_IN_A_FILE};
use super::protocol;
use super::view::View;
use crate::core::is_name;
use crate::diagnostic::{Code, Diagnostic};
use crate::edit;
use crate::examples::Examples;
use crate::report::counted;
use crate::source::Edit;

const QUICK_FIX: &str = "quickfix";
const FIX_ALL: &str = "source.fixAll";
const REWRITE: &str = "refactor.rewrite";

/// `only` holds the kinds that the editor wants, if it names any.
pub fn offer(view: &View, range: protocol::Range, only: Option<&[&str]>) -> Vec<Json> {
    let (source, checks) = (&view.buffer.source, view.analysis.checks());
    let is_wanted =
        |kind: &str| only.is_none_or(|kinds| kinds.iter().any(|it| kind.starts_with(it)));
    let (faults, asked) = (view.faults(), view.buffer.bytes(range));
    let is_stale = |fault: &Diagnostic| fault.code == Code::StaleFigure;
    let fixes = match faults.iter().any(is_stale) {
        true => edit::fix(source, checks).edits,
        false => Vec::new(),
    };
    let near = faults_near(view, &faults, &asked);
    let mend = |fault: &&Diagnostic| {
        let (title, edits) = mend(fault, &fixes, checks.examples)?;
        let converted = diagnostics::convert(fault, &|span| view.locate(span));
        let mut action = action(view, title, QUICK_FIX, &edits);
        action["diagnostics"] = converted.into_iter().collect();
        action["isPreferred"] = (is_stale(fault) || fault.edit.is_some()).into();
        Some(action)
    };
    let mut actions: Vec<_> = near.iter().filter_map(mend).collect();
    if !fixes.is_empty() {
        let title = format!("Fix this page's {}", counted(fixes.len(), "stale figure"));
        // Editors leave source actions out of the menu that a fault opens.
        let is_in_menu = near.iter().any(|fault| is_stale(fault)) && is_wanted(QUICK_FIX);
        let kind = match is_in_menu {
            true => QUICK_FIX,
            false => FIX_ALL,
        };
        if !is_in_menu || fixes.len() > 1 {
            actions.push(action(view, title, kind, &fixes));
        }
    }
    if near.is_empty() && view.buffer.is_markdown && is_wanted(REWRITE) {
        let mut pins = edit::pin(source, checks).edits;
        pins.retain(|pin| meet(&pin.range, &asked));
        if !pins.is_empty() {
            let title = format!("Pin {}", counted(pins.len(), "figure"));
            actions.push(action(view, title, REWRITE, &pins));
        }
    }
    actions.retain(|action| action["kind"].as_str().is_some_and(is_wanted));
    actions
}

fn meet(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start <= b.end && b.start <= a.end
}

/// The faults that the range touches, or else those on its lines.
fn faults_near<'a>(
    view: &View,
    faults: &'a [Diagnostic],
    asked: &Range<usize>,
) -> Vec<&'a Diagnostic> {
    let source = &view.buffer.source;
    let line = |offset| source.line_range(source.line_of(offset));
    let within = |range: &Range<usize>| {
        let shown = faults.iter().take(MOST_IN_A_FILE);
        shown
            .filter(|it| meet(&it.span.range, range))
            .collect::<Vec<_>>()
    };
    match within(asked) {
        none if none.is_empty() => within(&(line(asked.start).start..line(asked.end).end)),
        touched => touched,
    }
}

/// A title and the edits that mend a fault. `fixes` is what `addsup fix` would do to the page.
fn mend(fault: &Diagnostic, fixes: &[Edit], examples: &Examples) -> Option<(String, Vec<Edit>)> {
    let (span, text) = (&fault.span, &fault.span.source.text);
    let edits: Vec<Edit> = match (&fault.edit, fault.code) {
        (Some(edit), _) => vec![edit.clone()],
        // A change of sign is no fix, so a stale figure takes only what `fix` would write.
        (None, Code::StaleFigure) => {
            let own = fixes.iter().filter(|edit| meet(&edit.range, &span.range));
            own.cloned().collect()
        }
        (None, _) => vec![replacement(fault, examples)?],
    };
    let first = edits.first()?;
    let title = format!("Change {} to {}", &text[first.range.clone()], first.text);
    Some((title, edits))
}

/// The figure or the name that a fault says should stand in its span.
fn replacement(fault: &Diagnostic, examples: &Examples) -> Option<Edit> {
    let (mut range, written) = (fault.span.range.clone(), fault.span.text());
    if fault.found.as_deref() == Some(written) {
        let text = fault.expected.clone()?;
        return Some(Edit { range, text });
    }
    let suggested = (fault.help.iter())
        .find_map(|help| help.strip_prefix("did you mean `")?.strip_suffix("`?"))?;
    match written.split_once('.') {
        Some((example, _)) if examples.get(example).is_some() => range.start += example.len() + 1,
        Some((example, _)) => range.end = range.start + example.len(),
        None => {}
    }
    let is_rename = written.split('.').chain([suggested]).all(is_name);
    let text = suggested.into();
    (fault.code == Code::UnknownName && is_rename).then_some(Edit { range, text })
}

fn action(view: &View, title: String, kind: &str, edits: &[Edit]) -> Json {
    let convert =
        |edit: &Edit| json!({"range": view.buffer.range(&edit.range), "newText": edit.text});
    let changes = json!({view.uri.clone(): edits.iter().map(convert).collect::<Json>()});
    json!({"title": title, "kind": kind, "edit": {"changes": changes}})
}
