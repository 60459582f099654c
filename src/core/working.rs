//! A formula with its numbers put in, as a teacher would write it on the board.

use super::eval::Frame;
use super::{Body, Evaluator, Expr, FormulaError, Function, Node, Value, show};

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

    /// One line that leads to the formula's `result`: `100 / 80 − 1 = 25%`.
    pub fn working(&mut self, expr: &Expr, result: &Value) -> Written<String> {
        let steps = self.expand(expr, Names::Replaced)?;
        let mut rounded = show::is_rounded(result);
        steps.walk(&mut |it| {
            rounded |= matches!(&it.node, Node::Literal(it) if show::is_rounded(it))
        });
        let (steps, shown) = (steps.to_string(), show::operand(result));
        Ok(match result {
            _ if steps == shown => show::show(result),
            Value::Bool(_) => format!("{steps} is {shown}"),
            _ => format!("{steps} {} {shown}", if rounded { '≈' } else { '=' }),
        })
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
            Node::Call(name, arguments) => return self.write_call(expr, name, arguments, place),
            _ => self.write_operands(&expr.node, place)?,
        };
        let range = expr.range.clone();
        Ok(Expr { node, range })
    }

    fn write_operands(&mut self, node: &Node, place: Place) -> Written<Node> {
        let mut boxed = |operand: &Expr| self.write(operand, place).map(Box::new);
        let mut all = |items: &[Expr]| {
            items
                .iter()
                .map(|it| Ok(*boxed(it)?))
                .collect::<Written<_>>()
        };
        Ok(match node {
            Node::Literal(_) | Node::Name(_) => node.clone(),
            Node::List(items) => Node::List(all(items)?),
            Node::Call(name, items) => Node::Call(name.clone(), all(items)?),
            Node::Negate(a) => Node::Negate(boxed(a)?),
            Node::Not(a) => Node::Not(boxed(a)?),
            Node::Percent(a) => Node::Percent(boxed(a)?),
            Node::Binary(operator, a, b) => Node::Binary(*operator, boxed(a)?, boxed(b)?),
            Node::Index(a, b) => Node::Index(boxed(a)?, boxed(b)?),
            Node::Slice(a, from, to) => Node::Slice(
                boxed(a)?,
                from.as_deref().map(&mut boxed).transpose()?,
                to.as_deref().map(&mut boxed).transpose()?,
            ),
        })
    }

    fn write_call(&mut self, call: &Expr, name: &str, arguments: &[Expr], place: Place) -> Written {
        let function = self.function(name, arguments.len(), place.frame)?;
        if let (Body::Choice, Some(_)) = (&function.body, place.frame)
            && let Ok(Value::Bool(truth)) = self.eval(&arguments[0], place.frame)
        {
            return self.write(&arguments[if truth { 1 } else { 2 }], place);
        }
        let written = arguments.iter().map(|it| self.write(it, place));
        let written = written.collect::<Written<Vec<_>>>()?;
        Ok(self
            .open(function, arguments, &written, place)
            .unwrap_or_else(|| Expr {
                node: Node::Call(name.into(), written),
                range: call.range.clone(),
            }))
    }

    /// The body of a function, where it explains more than the call does.
    fn open(
        &mut self,
        function: &Function,
        arguments: &[Expr],
        written: &[Expr],
        place: Place,
    ) -> Option<Expr> {
        let body = function.formula()?.root();
        if place.level == MOST_LEVELS
            || size(body) > 2 * MOST_NODES
            || written.iter().any(|it| size(it) > MOST_NODES)
        {
            return None;
        }
        let values = arguments.iter().map(|it| self.eval(it, place.frame).ok());
        let values = values.collect::<Option<Vec<_>>>()?;
        let frame = Some((function, &values[..]));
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
        let (mut lists, mut chooses) = (0, false);
        opened.walk(&mut |it| match &it.node {
            Node::Literal(Value::List(_)) | Node::List(_) => lists += 1,
            Node::Call(name, _) => chooses |= matches!(&**name, "if" | "undefined"),
            _ => {}
        });
        ((2..=MOST_NODES).contains(&size(&opened)) && lists <= 1 && !chooses).then_some(opened)
    }
}

fn size(expr: &Expr) -> usize {
    1 + expr.children().map(size).sum::<usize>()
}
