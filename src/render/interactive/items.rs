//! One item of a formula on lists.

use std::sync::Arc;

use super::Page;
use crate::core::{Expr, Node, Number, Shape, Value};
use crate::examples::Example;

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

/// A formula on lists, as the same formula on one item of each.
pub fn narrow(page: &Page, expr: &Expr, item: usize, scope: &[Arc<Example>]) -> Expr {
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
