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
use crate::pins::Mend;
use crate::report::counted;
use crate::source::Edit;

/// For how many figures the choices of a pin are offered at once.
const MOST_IN_A_MENU: usize = 4;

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
    let plan = view.inspect_plan(edit::fix);
    let near = faults_near(view, &faults, &asked);
    let mut actions = Vec::new();
    for fault in &near {
        let proven = plan
            .mends
            .iter()
            .filter(|it| meet(&it.place, &fault.span.range));
        let left = plan
            .left
            .iter()
            .filter(|it| meet(&it.span.range, &fault.span.range));
        let mut mends: Vec<_> = proven.take(1).map(|it| (it.clone(), true)).collect();
        mends.extend(
            left.flat_map(|it| &it.choices)
                .map(|it| (it.clone(), false)),
        );
        // A change of sign is no fix, so a stale figure takes only what `fix` offers.
        if mends.is_empty() && !is_stale(fault) {
            let edit = fault
                .edit
                .clone()
                .or_else(|| replacement(fault, checks.examples));
            mends.extend(edit.map(|edit| (change(edit, &source.text), fault.edit.is_some())));
        }
        for (mend, is_preferred) in mends {
            let converted = diagnostics::convert(fault, &|span| view.locate(span));
            let mut action = action(view, mend.title, QUICK_FIX, &mend.edits);
            action["diagnostics"] = converted.into_iter().collect();
            action["isPreferred"] = is_preferred.into();
            actions.push(action);
        }
    }
    actions.dedup_by(|a, b| a["edit"] == b["edit"]);
    if !plan.mends.is_empty() {
        let count = plan.mends.iter().map(|it| it.figures).sum();
        let title = format!("Fix this page's {}", counted(count, "stale figure"));
        // Editors leave source actions out of the menu that a fault opens.
        let is_in_menu = near.iter().any(|fault| is_stale(fault)) && is_wanted(QUICK_FIX);
        if !is_in_menu || plan.mends.len() > 1 {
            let kind = if is_in_menu { QUICK_FIX } else { FIX_ALL };
            actions.push(action(view, title, kind, &plan.edits()));
        }
    }
    if near
        .iter()
        .all(|it| it.code == Code::UnpinnedFigure && it.edit.is_none())
    {
        let mut plan = view.inspect_plan(edit::pin);
        plan.mends.retain(|pin| meet(&pin.place, &asked));
        if !plan.mends.is_empty() {
            let title = format!("Pin {}", counted(plan.mends.len(), "figure"));
            actions.push(action(view, title, REWRITE, &plan.edits()));
        }
        let kind = if near.is_empty() { REWRITE } else { QUICK_FIX };
        let left = plan
            .left
            .into_iter()
            .filter(|it| meet(&it.span.range, &asked));
        let choices = left.take(MOST_IN_A_MENU).flat_map(|it| it.choices);
        actions.extend(choices.map(|it| action(view, it.title, kind, &it.edits)));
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

fn change(edit: Edit, text: &str) -> Mend {
    Mend {
        title: format!("Change {} to {}", &text[edit.range.clone()], edit.text),
        ..Mend::pin(edit)
    }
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
