//! A formula as school arithmetic, or as a sentence. What is neither has no working to show.

use std::sync::Arc;

use super::Page;
use super::items::narrow;
use crate::core::{Expr, Names, Node, Number, Operator, Value};
use crate::examples::Example;

/// A longer list keeps its name, since nobody could redo the sum from its ends.
pub const MOST_ITEMS: usize = 13;
/// A sum or a product is written term by term, up to this size.
const MOST_TERMS: usize = 8;
const MOST_NODES: usize = 60;

/// The functions that a school book writes as they are.
const WRITTEN: [&str; 12] = [
    "abs", "sqrt", "ln", "exp", "log10", "sin", "cos", "tan", "asin", "acos", "atan", "gcd",
];

/// A sentence with `{1}`, `{2}` and so on for its parts, or `{all}`.
pub struct Phrase<'a, 'e> {
    pub words: &'a str,
    pub parts: Vec<&'e Expr>,
}

#[derive(Clone, Copy)]
pub struct Plain<'a> {
    pub page: &'a Page<'a>,
    pub scope: &'a [Arc<Example>],
}

fn node(node: Node) -> Expr {
    Expr { node, range: 0..0 }
}

/// Without the conversions that only give it a unit.
fn bare(expr: &Expr) -> &Expr {
    match &expr.node {
        Node::Converted(inner, conversion) if conversion.changes_nothing() => bare(inner),
        _ => expr,
    }
}

impl<'a> Plain<'a> {
    /// The name and the arguments of a call to a built-in function.
    fn call<'e>(&self, expr: &'e Expr) -> Option<(&'a str, &'e [Expr])> {
        let Node::Call(name, arguments, _) = &bare(expr).node else {
            return None;
        };
        let function = self
            .page
            .examples
            .functions()
            .get(name)
            .filter(|it| it.built_in)?;
        Some((&function.name, arguments))
    }

    /// Whether arithmetic can show only its value.
    pub fn is_opaque(&self, expr: &Expr) -> bool {
        match expr.node {
            Node::Call(..) => self.call(expr).is_none_or(|it| !WRITTEN.contains(&it.0)),
            Node::Each(..) => true,
            _ => false,
        }
    }

    fn hides_a_step(&self, expr: &Expr) -> bool {
        match &expr.node {
            Node::Index(list, _) | Node::Slice(list, ..) => self.hides_a_step(list),
            _ => self.is_opaque(expr) || expr.children().any(|it| self.hides_a_step(it)),
        }
    }

    /// Whether it does something with its numbers, which a reader could do too.
    pub fn is_arithmetic(&self, expr: &Expr) -> bool {
        match &expr.node {
            Node::Binary(..) => true,
            Node::Call(..) => !self.is_opaque(expr),
            Node::Converted(inner, conversion) => {
                !conversion.changes_nothing() || self.is_arithmetic(inner)
            }
            Node::Negate(inner) | Node::Not(inner) | Node::Percent(inner) => {
                self.is_arithmetic(inner)
            }
            _ => false,
        }
    }

    pub fn phrase<'e>(&self, expr: &'e Expr) -> Option<Phrase<'a, 'e>> {
        let (name, arguments) = self.call(expr)?;
        let (name, parts) = self
            .counted(name, arguments)
            .unwrap_or((name, arguments.iter().collect()));
        let words = Some(self.page.word(&format!("working_{name}"))).filter(|it| !it.is_empty())?;
        let can_be_shown = |part: &&Expr| {
            let is_short = self
                .page
                .evaluate(part, self.scope)
                .is_some_and(|it| (1..=MOST_ITEMS).contains(&it.items().len()));
            is_short
                || self
                    .page
                    .entry(part, self.scope)
                    .is_some_and(|it| it.for_readers().label.is_some())
        };
        // `$5.00, rounded` would explain nothing.
        if name == "round" && self.is_opaque(bare(parts[0])) {
            return None;
        }
        let is_whole = !words.contains(&format!("{{{}}}", parts.len() + 1));
        (is_whole && parts.iter().all(can_be_shown)).then_some(Phrase { words, parts })
    }

    /// `sum(if(xs > 0, 1, 0))` and `count(xs[xs > 0])` count the values that pass a test.
    fn counted<'e>(
        &self,
        name: &str,
        arguments: &'e [Expr],
    ) -> Option<(&'static str, Vec<&'e Expr>)> {
        let is = |expr: &Expr, number: Number| matches!(&expr.node, Node::Literal(it) if it.as_number() == Some(&number));
        let test = match (name, &bare(arguments.first()?).node) {
            ("count", Node::Index(_, test)) => test,
            ("sum", _) => match self.call(&arguments[0])? {
                ("if", [test, yes, no]) if is(yes, Number::ONE) && is(no, Number::ZERO) => test,
                _ => return None,
            },
            _ => return None,
        };
        let Node::Binary(operator, values, limit) = &test.node else {
            return None;
        };
        let name = match operator {
            Operator::Greater => "count_above",
            Operator::GreaterOrEqual => "count_at_least",
            Operator::Less => "count_below",
            Operator::LessOrEqual => "count_at_most",
            Operator::Equal => "count_equal",
            _ => return None,
        };
        let is_single = self.page.evaluate(limit, self.scope)?.as_list().is_none();
        is_single.then_some((name, vec![values, limit]))
    }

    /// The form of a formula that explains it best, if any does.
    pub fn best(&self, expr: &Expr) -> Option<Expr> {
        let spelled = self.spelled_out(self.opened(expr).as_ref().unwrap_or(expr));
        let is_arithmetic = self.is_arithmetic(&spelled);
        if (!is_arithmetic || self.hides_a_step(&spelled)) && self.phrase(expr).is_some() {
            return Some(expr.clone());
        }
        (is_arithmetic || self.phrase(&spelled).is_some()).then_some(spelled)
    }

    /// The formula with the bodies of short functions in place of their calls.
    fn opened(&self, expr: &Expr) -> Option<Expr> {
        let has_call = expr.any(&|it| matches!(it, Node::Call(..)));
        let expand = || self.page.run(self.scope, |it| it.expand(expr, Names::Kept));
        let opened = has_call.then(expand)?.ok()?;
        (self.count_lists(&opened) <= self.count_lists(expr).max(1)).then_some(opened)
    }

    fn count_lists(&self, expr: &Expr) -> usize {
        match expr.node {
            Node::List(_) => 1,
            Node::Name(_) | Node::Index(..) | Node::Slice(..) => {
                let value = self.page.evaluate(expr, self.scope);
                value.is_some_and(|it| it.as_list().is_some()).into()
            }
            _ => expr.children().map(|child| self.count_lists(child)).sum(),
        }
    }

    /// With short sums and products term by term, and each `if` as the branch that it takes.
    fn spelled_out(&self, expr: &Expr) -> Expr {
        let evaluate = |expr| self.page.evaluate(expr, self.scope);
        let spelled = match (&expr.node, self.call(expr)) {
            (Node::Index(..) | Node::Slice(..) | Node::Each(..), _) => None,
            (Node::Call(..), Some(("if", [test, yes, no]))) => match evaluate(test) {
                Some(Value::Bool(truth)) => Some(self.spelled_out(if truth { yes } else { no })),
                _ => None,
            },
            (Node::Call(..), Some((name @ ("sum" | "product" | "mean"), all @ [list]))) => {
                let count = evaluate(list).map_or(0, |it| it.items().len());
                let is_wanted =
                    (2..=MOST_TERMS).contains(&count) && self.counted(name, all).is_none();
                is_wanted
                    .then(|| self.terms(name, list, count))
                    .flatten()
                    .filter(|it| self.agree(it, expr))
            }
            (Node::Call(..), _) if self.is_opaque(expr) => None,
            (other, _) => Some(node(other.map_all(|it| self.spelled_out(it)))),
        };
        spelled.unwrap_or_else(|| expr.clone())
    }

    fn terms(&self, name: &str, list: &Expr, count: usize) -> Option<Expr> {
        let join = |operator, a: Expr, b: Expr| node(Node::Binary(operator, a.into(), b.into()));
        let operator = if name == "product" {
            Operator::Multiply
        } else {
            Operator::Add
        };
        let terms = (0..count).map(|item| narrow(self.page, list, item, self.scope));
        let all = terms.reduce(|a, b| join(operator, a, b))?;
        let mut nodes = 0;
        all.walk(&mut |_| nodes += 1);
        let count = node(Node::Literal(Number::from(count as i64).into()));
        (nodes <= MOST_NODES).then(|| {
            if name == "mean" {
                join(Operator::Divide, all, count)
            } else {
                all
            }
        })
    }

    /// An author's function may not work item by item.
    fn agree(&self, a: &Expr, b: &Expr) -> bool {
        let [a, b] = [a, b].map(|it| self.page.evaluate(it, self.scope));
        a.zip(b)
            .is_some_and(|(a, b)| a.as_number() == b.as_number())
    }
}
