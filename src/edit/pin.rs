//! Turning figures that only match their scope into pins.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, LinkType, Tag};

use super::{apply, shifted};
use crate::check::{Checked, Checks};
use crate::diagnostic::Code;
use crate::document::{Document, Node, PassageKind};
use crate::order::Order;
use crate::pins::{Left, Mend, Plan, contradiction, counts_something_else};
use crate::prose::{Text, Way};
use crate::rules::Status;
use crate::source::Source;

/// How many of a figure's candidates are named.
const MOST_LISTED: usize = 6;

pub fn pin(source: &Arc<Source>, checks: Checks) -> Plan {
    let mut plan = checks.inspect(source, |document, checked| {
        wrap_figures(document, checked, checks)
    });
    let edits = plan.edits();
    if edits.is_empty() {
        return plan;
    }
    // Markdown may read a new pin otherwise than it was meant, so each must prove itself.
    let (pins, faults) = checks.inspect(&apply(source, &edits), |document, checked| {
        let pins = document.passages.iter().flat_map(|it| &it.pins);
        let faults = checked.diagnostics.iter().filter(|fault| {
            matches!(
                fault.code,
                Code::StaleFigure | Code::BadPin | Code::UnknownName | Code::WrongUnit
            )
        });
        let mut pins: Vec<usize> = pins.map(|pin| pin.source.start).collect();
        let mut faults: Vec<usize> = faults.map(|fault| fault.span.range.start).collect();
        pins.order();
        faults.order();
        (pins, faults)
    });
    let shift = shifted(&edits);
    let fails = |mend: &mut Mend| {
        let (start, end) = (shift(mend.place.start), shift(mend.place.end));
        let has_one = |places: &[usize]| {
            let next = places.get(places.partition_point(|at| *at < start));
            next.is_some_and(|at| *at < end)
        };
        !has_one(&pins) || has_one(&faults)
    };
    plan.left
        .extend(plan.mends.extract_if(.., fails).map(|mend| Left {
            why: format!(
                "{}: a pin would not hold here",
                &source.text[mend.place.clone()]
            ),
            span: source.span(mend.place),
            choices: Vec::new(),
        }));
    plan
}

fn wrap_figures(document: &Document, checked: &Checked, checks: Checks) -> Plan {
    let mut plan = Plan::default();
    let labels = own_labels(document);
    for figures in checked.figures.chunk_by(|a, b| a.passage == b.passage) {
        let passage = checked.passage(document, figures[0].passage);
        let scope = passage.scope.map(|scope| &checked.scopes[scope]);
        let is_open = passage.kind != PassageKind::Plain && passage.exemption.is_none();
        let Some(scope) = scope.filter(|it| is_open && !it.is_incomplete()) else {
            continue;
        };
        let text = Text::read(passage, document.locale, &checks.settings.ignore);
        for seen in figures {
            let (figure, at) = (&seen.figure, seen.figure.digits.start);
            // An equation's figures are verified as they are, and need pins only where they must move.
            let wants_pin = seen.status == Status::Matched
                || (seen.status == Status::Equation && scope.moves());
            if !wants_pin || passage.math_at(at).is_some() || passage.pin_at(at).is_some() {
                continue;
            }
            let fitting = scope.fitting(figure, checks.settings.rounding);
            let fitting = fitting.filter(|it| contradiction(&text, figure, it).is_none());
            let fitting: Vec<_> = fitting.take(MOST_LISTED).collect();
            let formulas: Vec<String> = fitting
                .iter()
                .map(|it| scope.formula_for(figure, it))
                .collect();
            let span = (document.source).span(passage.source_range(figure.range.clone()));
            let label = labels.get(labels.partition_point(|label| label.end <= span.range.start));
            let has_room = label.is_none_or(|label| span.range.start < label.start);
            let wrap = |formula: &String| {
                passage.wrap(&document.source.text, figure.range.clone(), formula)
            };
            let mut choices: Vec<Mend> = formulas
                .iter()
                .filter_map(wrap)
                .filter(|_| has_room)
                .map(Mend::pin)
                .collect();
            let points_up =
                || Way::governing(&text, &figure.range, figure).is_some_and(|it| !it.is_down());
            let but = match &fitting[..] {
                [] => continue,
                _ if seen.is_stale => ", but it was right for a value that has changed",
                [only]
                    if only
                        .entry()
                        .is_some_and(|it| counts_something_else(text.tokens(), figure, it)) =>
                {
                    ", but it may count something else"
                }
                [only] if only.number.is_negative() && !figure.signed && points_up() => {
                    ", but the words beside it point up"
                }
                [_] if choices.is_empty() => ", but markup is in the way",
                [_] => {
                    plan.mends.append(&mut choices);
                    continue;
                }
                _ => "",
            };
            let why = format!(
                "{} fits `{}`{but}",
                &passage.text[figure.range.clone()],
                formulas.join("` or `")
            );
            plan.left.push(Left { span, why, choices });
        }
    }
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
