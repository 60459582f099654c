//! Which formula explains a pin.

use std::sync::Arc;

use super::Page;
use super::look::{Look, written_style};
use super::notation::{Notation, is_slot};
use super::working::Working;
use crate::core::{Expr, Measure, Node, Number, Shape, Value};
use crate::examples::Example;
use crate::pins::Claim;

/// A longer formula would not fit above a word.
const MOST_NODES: usize = 80;
/// Each item of a list costs as much as the whole, so a longer list's items are not explained.
const MOST_ITEMS: usize = 100;

/// A pin's formula, or one item of it.
pub fn with_item(formula: &Expr, item: Option<usize>) -> Expr {
    let node = |node| Expr { node, range: 0..0 };
    match item {
        Some(item)
            if let Node::List(items) = &formula.node
                && item < items.len() =>
        {
            items[item].clone()
        }
        Some(item) => {
            let position = node(Node::Literal(Number::from(item as i64).into()));
            node(Node::Index(formula.clone().into(), position.into()))
        }
        None => formula.clone(),
    }
}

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

/// Hands `show` the working behind a pin's formula. An input has none. A result with no `format`
/// takes the currency or the unit that the pin's figure is `written` with.
pub fn explain<T>(
    page: &Page,
    mut expr: &Expr,
    unit: &Measure,
    scope: &[Arc<Example>],
    claim: &Claim,
    show: impl FnOnce(&Working) -> T,
) -> Option<T> {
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
    let Some(conversion) = claim.conversion.as_deref() else {
        return Some(show(&Working {
            page,
            expr,
            scope,
            value: &value,
            look,
            notation: Notation::Line,
        }));
    };
    let look = Look::measured(page, None, false, &conversion.to, value.is_percent());
    let (expr, value) = (
        &expr.clone().converted(conversion.clone()),
        &value.converted(conversion),
    );
    Some(show(&Working {
        page,
        expr,
        scope,
        value,
        look,
        notation: Notation::Line,
    }))
}

/// A formula on lists, as the same formula on one item of each.
fn narrow(page: &Page, expr: &Expr, item: usize, scope: &[Arc<Example>]) -> Expr {
    let inner = |inner: &Expr| narrow(page, inner, item, scope);
    if !matches!(page.evaluate(expr, scope), Some(Value::List(_))) {
        return expr.clone();
    }
    let node = match &expr.node {
        Node::Negate(a) => Node::Negate(inner(a).into()),
        Node::Binary(operator, a, b) => Node::Binary(*operator, inner(a).into(), inner(b).into()),
        Node::Converted(a, conversion) => Node::Converted(inner(a).into(), Arc::clone(conversion)),
        Node::Call(name, arguments, own)
            if let Some(function) = page.examples.functions().get(name)
                && name.as_ref() != "range"
                && function.parameters.iter().any(|it| it.shape != Shape::List) =>
        {
            let takes_list = |at: usize| {
                function
                    .parameters
                    .get(at)
                    .is_some_and(|it| it.shape == Shape::List)
            };
            let arguments = arguments.iter().enumerate().map(|(at, it)| {
                if takes_list(at) {
                    it.clone()
                } else {
                    inner(it)
                }
            });
            Node::Call(name.clone(), arguments.collect(), own.clone())
        }
        _ => return with_item(expr, Some(item)),
    };
    Expr { node, range: 0..0 }
}
