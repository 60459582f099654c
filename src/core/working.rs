//! A formula with its numbers put in, as a teacher would write it on the board.

use std::sync::Arc;

use super::eval::Frame;
use super::{
    Body, Conversion, Evaluator, Expr, FormulaError, Function, Measure, Name, Node, Operator,
    Value, show,
};

/// A function's body replaces its call only while that has at most so many nodes.
const MOST_NODES: usize = 32;
/// How many levels of calls are opened.
const MOST_LEVELS: usize = 4;

/// What stands for the names of a formula.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Names {
    /// `start / low − 1`
    Kept,
    /// `100 / 80 − 1`
    Replaced,
}

#[derive(Clone, Copy)]
struct Place<'a> {
    names: Names,
    frame: Frame<'a>,
    /// The frame's arguments as they are written out.
    written: &'a [Expr],
    level: usize,
}

type Written<T = Expr> = Result<T, FormulaError>;

impl Evaluator<'_> {
    /// `expr` with the bodies of short functions in place of their calls, each with the branch of
    /// `if` that applies. Only the ranges of the author's own nodes are bytes of the formula.
    pub fn expand(&mut self, expr: &Expr, names: Names) -> Written {
        self.write(
            expr,
            Place {
                names,
                frame: None,
                written: &[],
                level: 0,
            },
        )
    }

    /// The same with the numbers put in, each in the unit that `unit_of` gives for its name.
    pub fn put_in(&mut self, expr: &Expr, unit_of: &dyn Fn(&Name) -> Measure) -> Written {
        self.expand(&labelled(expr, unit_of), Names::Replaced)
    }

    /// One line that leads to the formula's `result`: `100 / 80 − 1 = 25%`. Where it converts, that
    /// is a step of its own.
    pub fn working(
        &mut self,
        expr: &Expr,
        unit_of: &dyn Fn(&Name) -> Measure,
        result: &Value,
        unit: &Measure,
    ) -> Written<String> {
        let first = self.put_in(expr, unit_of)?;
        let mut operands = &first;
        while let (Node::Converted(inner, _), None) = (&operands.node, operands.as_quantity()) {
            operands = inner;
        }
        let converted = self.with_conversions_done(operands);
        let mut rounded = show::is_rounded(result);
        for step in [&first, &converted] {
            step.walk(&mut |it| {
                rounded |= matches!(&it.node, Node::Literal(it) if show::is_rounded(it))
            });
        }
        let mut steps = vec![
            first.to_string(),
            converted.to_string(),
            show::measured(result, unit),
        ];
        steps.dedup();
        let shown = steps.pop().unwrap_or_default();
        let relation = match result {
            Value::Bool(_) => " is ",
            _ if rounded => " ≈ ",
            _ => " = ",
        };
        Ok(match steps.is_empty() {
            true => show::show_in(result, unit),
            false => steps.join(if rounded { " ≈ " } else { " = " }) + relation + &shown,
        })
    }

    fn with_conversions_done(&mut self, expr: &Expr) -> Expr {
        let node = match &expr.node {
            Node::Converted(_, conversion) if let Ok(value) = self.evaluate(expr) => {
                let literal = Expr {
                    node: Node::Literal(value),
                    range: expr.range.clone(),
                };
                return literal.converted(Conversion::relabel(
                    Measure::default(),
                    conversion.to.clone(),
                ));
            }
            node => node.map_all(|it| self.with_conversions_done(it)),
        };
        Expr {
            node,
            range: expr.range.clone(),
        }
    }

    fn write(&mut self, expr: &Expr, place: Place) -> Written {
        self.context.fuel.spend(1)?;
        let parameter = |name| {
            place
                .frame
                .and_then(|(function, _)| function.position_of(name))
        };
        let node = match &expr.node {
            Node::Name(name) if let Some(at) = parameter(name) => {
                return Ok(place.written[at].clone());
            }
            // A branch that is not taken may have no value; it then stays as it is.
            Node::Name(_) | Node::Index(..) | Node::Slice(..)
                if place.names == Names::Replaced
                    && let Ok(value) = self.eval(expr, place.frame) =>
            {
                Node::Literal(value)
            }
            Node::Call(name, arguments, own) => {
                return self.write_call(expr, name, arguments, own, place);
            }
            Node::Negate(inner) => {
                let inner = self.write(inner, place)?;
                return Ok(without_minus(&inner).unwrap_or_else(|| Expr {
                    node: Node::Negate(inner.into()),
                    range: expr.range.clone(),
                }));
            }
            node => node.map(|it| self.write(it, place))?,
        };
        let range = expr.range.clone();
        Ok(Expr { node, range })
    }

    fn write_call(
        &mut self,
        call: &Expr,
        name: &str,
        arguments: &[Expr],
        own: &Option<Arc<Expr>>,
        place: Place,
    ) -> Written {
        let function = self.function(name, arguments.len(), place.frame)?;
        if let (Body::Choice, Some(_)) = (&function.body, place.frame)
            && let Ok(Value::Bool(truth)) = self.eval(&arguments[0], place.frame)
        {
            return self.write(&arguments[if truth { 1 } else { 2 }], place);
        }
        let written = function
            .with_defaults(arguments)
            .map(|it| self.write(it, place));
        let written = written.collect::<Written<Vec<_>>>()?;
        Ok(self
            .open(function, own.as_deref(), arguments, &written, place)
            .unwrap_or_else(|| Expr {
                node: Node::Call(name.into(), written[..arguments.len()].into(), own.clone()),
                range: call.range.clone(),
            }))
    }

    /// The body of a function, where it explains more than the call does.
    fn open(
        &mut self,
        function: &Function,
        own: Option<&Expr>,
        arguments: &[Expr],
        written: &[Expr],
        place: Place,
    ) -> Option<Expr> {
        let body = own.unwrap_or(function.formula()?.root());
        if place.level == MOST_LEVELS
            || function.familiar
            || size(body) > 4 * MOST_NODES
            || written.iter().any(|it| size(it) > MOST_NODES)
        {
            return None;
        }
        let values = function
            .with_defaults(arguments)
            .map(|it| self.eval(it, place.frame).ok());
        let values = values.collect::<Option<Vec<_>>>()?;
        let frame = Some((function, &values[..]));
        if function.guarded {
            // Written out, its steps would each be rounded, and so give other last digits.
            self.context.fuel.is_rounded = false;
            self.eval(body, frame)
                .ok()
                .filter(|_| !self.context.fuel.is_rounded)?;
        }
        let level = place.level + 1;
        let opened = self
            .write(
                body,
                Place {
                    frame,
                    written,
                    level,
                    ..place
                },
            )
            .ok()?;
        let (mut lists, mut is_code) = (0, false);
        opened.walk(&mut |it| match &it.node {
            Node::Literal(Value::List(_)) | Node::List(_) => lists += 1,
            Node::Call(name, ..) => {
                is_code |= matches!(&**name, "if" | "undefined") || name.starts_with('_');
            }
            Node::Each(..) | Node::Lambda(..) => is_code = true,
            _ => {}
        });
        ((2..=MOST_NODES).contains(&size(&opened)) && lists <= 1 && !is_code).then_some(opened)
    }
}

/// A product that starts with a minus, without it: `-pmt(…)` would open to two in a row.
fn without_minus(expr: &Expr) -> Option<Expr> {
    let node = match &expr.node {
        Node::Negate(inner) => return Some((**inner).clone()),
        Node::Binary(operator @ (Operator::Multiply | Operator::Divide), left, right) => {
            Node::Binary(*operator, without_minus(left)?.into(), right.clone())
        }
        _ => return None,
    };
    let range = expr.range.clone();
    Some(Expr { node, range })
}

fn size(expr: &Expr) -> usize {
    usize::from(!matches!(expr.node, Node::Converted(..)))
        + expr.children().map(size).sum::<usize>()
}

/// Each name, and each part of a named list, is marked with its unit.
fn labelled(expr: &Expr, unit_of: &dyn Fn(&Name) -> Measure) -> Expr {
    match expr.subject().map(unit_of) {
        Some(unit) if unit.is_bare() => expr.clone(),
        Some(unit) => expr
            .clone()
            .converted(Conversion::relabel(Measure::default(), unit)),
        None => Expr {
            node: expr.node.map_all(|it| labelled(it, unit_of)),
            range: expr.range.clone(),
        },
    }
}
