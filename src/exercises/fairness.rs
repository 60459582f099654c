//! Whether a reader who computes from the rounded figures in sight still comes to the answers.

use std::sync::Arc;

use super::blank::{Blank, as_written, pins_of_claims};
use super::key::Key;
use super::resolver::Resolver;
use crate::check::{Checked, Checks};
use crate::core::Value;
use crate::document::Document;
use crate::examples::Redraw;
use crate::pins::Statement;

/// `blanks` are those of the scope.
pub(super) fn is_fair(
    document: &Document,
    checked: &Checked,
    checks: Checks,
    scope: usize,
    blanks: &[Blank],
) -> bool {
    let (examples, members) = (checks.examples, &checked.scopes[scope].examples);
    let own: Vec<_> = pins_of_claims(document, checked)
        .filter(|it| it.1.scope == Some(scope))
        .collect();
    let mut resolver = Resolver::new(examples, members);
    let rounded = own
        .iter()
        .filter(|it| !it.2.is_blank)
        .filter_map(|(at, _, pin, _)| {
            let claim = &checked.claims[*at];
            let Statement::Number(stated) = &claim.statement else {
                return None;
            };
            let said = stated.as_written(&stated.figure.value);
            let is_plain = claim.conversion.is_none() && stated.wording.bound.is_none();
            (is_plain && claim.value.as_number() != Some(&said)).then_some(())?;
            let (example, at) = resolver.resolve(&pin.formula).entry.clone()?;
            let value = example.entries[at].value.as_ref()?.as_number()?;
            let said = if value.is_negative() {
                -said.abs()
            } else {
                said.abs()
            };
            Some((
                example,
                at,
                Value::from(said).with_percent(claim.value.is_percent()),
            ))
        });
    let rounded: Vec<_> = rounded.collect();
    if rounded.is_empty() {
        return true;
    }
    let owners: Vec<_> = rounded.iter().map(|it| Arc::clone(&it.0)).collect();
    let draws: Vec<_> = rounded
        .iter()
        .map(|it| (&*it.0.name, it.1, it.2.clone()))
        .collect();
    let (as_seen, _) = Redraw::new(examples, &checked.reads, &owners).with(&draws);
    let mut resolver = Resolver::new(&as_seen, members);
    let mut is_reached = |blank: &Blank| {
        let claim = &checked.claims[blank.claim];
        let pin = own[own.binary_search_by_key(&blank.claim, |it| it.0).ok()?].2;
        let value = resolver.value(&pin.formula, claim.item.or(Some(0)))?;
        Some(match (&blank.key, &claim.statement) {
            (Key::Number(key), Statement::Number(stated)) => key.takes(
                &as_written(claim, stated, value.as_number()?),
                checks.settings.rounding,
            ),
            _ => value == claim.value,
        })
    };
    blanks.iter().all(|it| is_reached(it) == Some(true))
}
