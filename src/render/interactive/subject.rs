//! Which formula explains a pin.

use std::sync::Arc;

use super::Page;
use super::items::narrow;
use super::look::{Look, written_style};
use super::notation::{Notation, is_slot};
use super::working::Working;
use crate::core::{Expr, Measure, Node};
use crate::examples::Example;
use crate::pins::Claim;

/// A longer formula would not fit above a word.
const MOST_NODES: usize = 80;
/// Each item of a list costs as much as the whole, so a longer list's items are not explained.
const MOST_ITEMS: usize = 100;

/// `xs[2]` as `xs` and 2; anything else as it is.
pub fn split_item<'e>(
    page: &Page,
    expr: &'e Expr,
    scope: &[Arc<Example>],
) -> (&'e Expr, Option<usize>) {
    let split = || {
        let Node::Index(list, position) = &expr.node else {
            return None;
        };
        let mut is_fixed = true;
        position.walk(&mut |it| is_fixed &= matches!(it.node, Node::Literal(_) | Node::Negate(_)));
        let position = page
            .evaluate(position, scope)
            .filter(|_| is_fixed)?
            .as_number()?
            .to_i64()?;
        let count = page.evaluate(list, scope)?.items().len() as i64;
        Some((&**list, Some(position.checked_rem_euclid(count)? as usize)))
    };
    split().unwrap_or((expr, None))
}

/// Hands `show` the working behind a pin's formula. An input has none, and neither has a
/// formula that could only be shown as code. A result with no `format`
/// takes the currency or the unit that the pin's figure is `written` with.
pub fn explain<T>(
    page: &Page,
    mut expr: &Expr,
    unit: &Measure,
    scope: &[Arc<Example>],
    claim: &Claim,
    show: impl FnOnce(&Working) -> T,
) -> Option<T> {
    if claim.item.is_some_and(|item| item >= MOST_ITEMS) {
        return None;
    }
    // `-net` only gives the size of `net`.
    while let Node::Negate(inner) = &expr.node {
        expr = inner;
    }
    let value = page.evaluate(expr, scope)?;
    let (whole, item) = split_item(page, expr, scope);
    if item.is_some() && page.evaluate(whole, scope)?.items().len() > MOST_ITEMS {
        return None;
    }
    let (formula, scope, look) = match &whole.node {
        // An input in another unit is explained by its conversion.
        Node::Name(name)
            if claim.conversion.is_none() || page.entry(whole, scope)?.formula.is_some() =>
        {
            let (example, at) = page.find(name, scope)?;
            let entry = &example.entries[at];
            (
                entry.formula.as_ref()?.root(),
                std::slice::from_ref(example),
                Look::of_entry(page, entry),
            )
        }
        _ => (
            whole,
            scope,
            Look::measured(page, None, false, unit, value.is_percent()),
        ),
    };
    let look = look.or_as_written(written_style(claim));
    let mut nodes = 0;
    formula.walk(&mut |_| nodes += 1);
    if nodes > MOST_NODES || matches!(formula.node, Node::Literal(_)) {
        return None;
    }
    let narrowed;
    let expr = match item {
        Some(item) => {
            narrowed = narrow(page, formula, item, scope);
            // An author's function may not work item by item.
            let is_same = page.evaluate(&narrowed, scope)?.as_number() == value.as_number();
            (is_same
                && (!is_slot(&narrowed) || claim.conversion.is_some())
                && value.as_number().is_some())
            .then_some(&narrowed)?
        }
        None => formula,
    };
    let converted = claim.conversion.as_deref().map(|conversion| {
        let look = Look::measured(page, None, false, &conversion.to, value.is_percent());
        (
            expr.clone().converted(conversion.clone()),
            value.converted(conversion),
            look,
        )
    });
    let (expr, value, look) = match &converted {
        Some((expr, value, look)) => (expr, value, look.clone()),
        None => (expr, &value, look),
    };
    let working = Working::new(page, expr, scope, value, look, Notation::Line);
    working.is_plain().then(|| show(&working))
}
