//! Turning figures that only match their scope into pins.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, LinkType, Tag};

use super::{Checks, Plan, apply, in_order, shifted};
use crate::check::Checked;
use crate::diagnostic::Code;
use crate::document::{Document, Node, PassageKind};
use crate::rules::Status;
use crate::source::Source;

/// How many of a figure's candidates are named.
const MOST_LISTED: usize = 6;

pub fn pin(source: &Arc<Source>, checks: Checks) -> Plan {
    let mut plan = checks.inspect(source, |document, checked| {
        wrap_figures(document, checked, checks)
    });
    if plan.edits.is_empty() {
        return plan;
    }
    // Markdown may read a new pin otherwise than it was meant, so each must prove itself.
    let (pins, faults) = checks.inspect(&apply(source, &plan.edits), |document, checked| {
        let mut pins: Vec<usize> = document
            .passages
            .iter()
            .flat_map(|it| &it.pins)
            .map(|pin| pin.source.start)
            .collect();
        pins.sort_unstable();
        let faults = checked.diagnostics.iter().filter(|fault| {
            matches!(
                fault.code,
                Code::StaleFigure | Code::BadPin | Code::UnknownName
            )
        });
        let mut faults: Vec<usize> = faults.map(|fault| fault.span.range.start).collect();
        faults.sort_unstable();
        (pins, faults)
    });
    let edits = std::mem::take(&mut plan.edits);
    let shift = shifted(&edits);
    for edit in &edits {
        let start = shift(edit.range.start);
        let is_faulty = faults
            .get(faults.partition_point(|at| *at < start))
            .is_some_and(|at| *at < start + edit.text.len());
        match pins.binary_search(&start).is_ok() && !is_faulty {
            true => plan.edits.push(edit.clone()),
            false => plan.left.push((
                source.span(edit.range.clone()),
                format!(
                    "{}: a pin would not hold here",
                    &source.text[edit.range.clone()]
                ),
            )),
        }
    }
    plan
}

fn wrap_figures(document: &Document, checked: &Checked, checks: Checks) -> Plan {
    let mut plan = Plan::default();
    let labels = own_labels(document);
    for seen in &checked.figures {
        let (passage, figure) = (checked.passage(document, seen.passage), &seen.figure);
        let at = figure.digits.start;
        let has_room = passage.kind != PassageKind::Plain
            && passage.math_at(at).is_none()
            && passage.pin_at(at).is_none();
        let Some(scope) = passage.scope.map(|scope| &checked.scopes[scope]) else {
            continue;
        };
        // An equation's figures are verified as they are, and need pins only where they must move.
        let wants_pin =
            seen.status == Status::Matched || (seen.status == Status::Equation && scope.live);
        if !wants_pin || !has_room || passage.exemption.is_some() || scope.is_incomplete() {
            continue;
        }
        let fitting = scope
            .fitting(figure, checks.settings.rounding)
            .take(MOST_LISTED);
        let formulas: Vec<String> = fitting
            .map(|candidate| scope.formula_for(figure, candidate))
            .collect();
        let start = passage.source_range(figure.range.clone()).start;
        let is_label = labels
            .get(labels.partition_point(|label| label.end <= start))
            .is_some_and(|label| label.start <= start);
        let wrap = |formula| passage.wrap(&document.source.text, figure.range.clone(), formula);
        let why = match &formulas[..] {
            [] => continue,
            [formula]
                if formula.starts_with('-') && is_called_upward(passage, document, figure) =>
            {
                format!("fits `{formula}`, but the words beside it point up")
            }
            [formula] => match wrap(formula).filter(|_| !is_label) {
                Some(edit) => {
                    plan.edits.push(edit);
                    continue;
                }
                None => format!("fits `{formula}`, but markup is in the way"),
            },
            several => format!("fits `{}`", several.join("` or `")),
        };
        let span = document
            .source
            .span(passage.source_range(figure.range.clone()));
        plan.left.push((
            span,
            format!("{} {why}", &passage.text[figure.range.clone()]),
        ));
    }
    plan.edits = in_order(plan.edits);
    plan
}

/// The links whose text is also their label, as in `[96 units][]`. A pin there would cut the link.
fn own_labels(document: &Document) -> Vec<Range<usize>> {
    let labels = document
        .nodes
        .iter()
        .filter_map(|(node, range)| match node {
            Node::Markdown(Event::Start(
                Tag::Link { link_type, .. } | Tag::Image { link_type, .. },
            )) => {
                matches!(link_type, LinkType::Shortcut | LinkType::Collapsed).then(|| range.clone())
            }
            _ => None,
        });
    labels.collect()
}

fn is_called_upward(
    passage: &crate::document::Passage,
    document: &Document,
    figure: &crate::figure::Figure,
) -> bool {
    let text = crate::prose::Text::read(passage, document.locale, &[]);
    let wording = crate::prose::Wording::read(
        text.tokens(),
        &(0..passage.text.len()),
        &figure.range,
        figure,
    );
    wording.way.is_some_and(|way| !way.is_down())
}
