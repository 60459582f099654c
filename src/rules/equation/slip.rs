//! The likely cause of a wrong result, where the shape of the working shows it.

use super::agree::multiplies_by_hundred;
use super::expr::{Expr, Node, Op, Reading, apply};
use super::failure::Failure;
use crate::core::Number;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Slip {
    /// The operations were done from left to right.
    Precedence,
    /// A difference was divided by this, its other end.
    OtherBase(Number),
    /// A quotient was taken the other way up.
    Inverted,
    /// The numbers were taken without their units.
    Unconverted,
    /// A term of the sum was left out.
    MissingTerm(Number),
    /// The two operands were added, subtracted, multiplied or divided instead.
    OtherOperation(&'static str),
}

const OPERATIONS: [(Op, &str); 4] = [
    (Op::Add, "sum"),
    (Op::Subtract, "difference"),
    (Op::Multiply, "product"),
    (Op::Divide, "quotient"),
];

pub fn find(failure: &Failure) -> Option<Slip> {
    let is_schoolbook = failure.stated.is_rate() && multiplies_by_hundred(failure.working);
    let gives = |value: Option<Number>| {
        value.is_some_and(|value| {
            failure.is_close(&value) || (is_schoolbook && failure.is_close(&value.shift(-2)))
        })
    };
    let working = failure.working;
    if gives(left_to_right(working)) && working.operators().any(Op::is_additive) {
        return Some(Slip::Precedence);
    }
    if let Some((base, other)) = bases(working)
        && gives((&failure.value * &base).checked_div(&other))
    {
        return Some(Slip::OtherBase(other));
    }
    let (op, left, right) = working.operation()?;
    if op == Op::Divide && gives(Number::ONE.checked_div(&failure.value)) {
        return Some(Slip::Inverted);
    }
    if let Some((left, right)) = left.figure().zip(right.figure()) {
        let other = OPERATIONS
            .iter()
            .find(|(op, _)| gives(apply(*op, &left.value, &right.value)));
        return other.map(|(_, name)| Slip::OtherOperation(name));
    }
    let only_adds = working.operators().all(|op| op == Op::Add);
    let mut terms = working.figures().filter(|_| only_adds);
    let missing = terms.find(|term| &failure.value - &term.value == failure.result)?;
    Some(Slip::MissingTerm(missing.written()))
}

/// The value with no operator binding tighter than another, as on a simple calculator.
fn left_to_right(expr: &Expr) -> Option<Number> {
    fn fold(so_far: Option<(Number, Op)>, expr: &Expr) -> Option<Number> {
        match (&expr.node, so_far) {
            (Node::Binary(op, left, right), so_far)
                if OPERATIONS.iter().any(|row| row.0 == *op) =>
            {
                fold(Some((fold(so_far, left)?, *op)), right)
            }
            (_, Some((value, op))) => apply(op, &value, &expr.value(Reading::Exact)?),
            (_, None) => expr.value(Reading::Exact),
        }
    }
    fold(None, expr)
}

/// For `(a − b) / b`, the end that it divides by and the other one.
fn bases(expr: &Expr) -> Option<(Number, Number)> {
    expr.parts().find_map(|part| {
        let (Op::Divide, difference, base) = part.operation()? else {
            return None;
        };
        let (Op::Subtract, new, old) = difference.operation()? else {
            return None;
        };
        let [base, new, old] = [base, new, old].map(|part| part.value(Reading::Exact));
        let other = if base == old {
            new
        } else if base == new {
            old
        } else {
            None
        };
        base.zip(other)
    })
}
