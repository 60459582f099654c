//! The wrong answers that follow from the formula that a blank asks for.

use std::cell::OnceCell;
use std::sync::Arc;

use super::key::{Numeric, Why};
use super::others::Others;
use crate::core::{Expr, Measure, Names, Node, Number, Rounding, Value};
use crate::examples::{Entry, Example, Examples};

const MOST_EARLY: usize = 4;
/// A larger formula is not searched for steps to round.
const MOST_NODES: usize = 60;
/// How many levels of named steps are opened.
const MOST_LEVELS: usize = 4;

/// What a pin's formula, or one item of it, comes to.
pub(super) struct Asked<'a> {
    examples: &'a Examples,
    scope: &'a [Arc<Example>],
    pub rounding: Rounding,
    expr: Expr,
    item: Option<usize>,
    pub value: Value,
    pub unit: Measure,
    is_change: bool,
    entry: Option<(Arc<Example>, usize)>,
    /// These are of all its items, so that a column works them out once.
    whole: Value,
    mistakes: OnceCell<Vec<(Value, Arc<str>)>>,
    outcomes: OnceCell<Outcomes>,
}

/// What the formula comes to when it is carelessly worked out.
#[derive(Default)]
struct Outcomes {
    unconverted: Option<Value>,
    rounded_early: Vec<Value>,
}

fn node(node: Node) -> Expr {
    Expr { node, range: 0..0 }
}

fn item_of(value: &Value, item: Option<usize>) -> Option<Value> {
    match (value.as_list(), item) {
        (Some(list), Some(item)) => list.items.get(item).cloned(),
        _ => Some(value.clone()),
    }
}

impl<'a> Asked<'a> {
    pub fn new(
        examples: &'a Examples,
        scope: &'a [Arc<Example>],
        formula: &str,
        rounding: Rounding,
    ) -> Option<Self> {
        let resolution = examples.resolve(formula, scope);
        let whole = resolution.result.ok()?;
        Some(Self {
            examples,
            scope,
            rounding,
            expr: examples.formula(formula, scope)?.0.root().clone(),
            item: None,
            value: whole.clone(),
            unit: resolution.unit,
            is_change: resolution.signed,
            entry: resolution.entry,
            whole,
            mistakes: OnceCell::new(),
            outcomes: OnceCell::new(),
        })
    }

    pub fn turn_to(&mut self, item: Option<usize>) -> Option<&Self> {
        (self.item, self.value) = (item, item_of(&self.whole, item)?);
        Some(self)
    }

    fn entry(&self) -> Option<&Entry> {
        (self.entry.as_ref()).map(|(example, at)| &example.entries[*at])
    }

    fn evaluate(&self, expr: &Expr, scope: &[Arc<Example>]) -> Option<Value> {
        self.examples.run(scope, |it| it.evaluate(expr)).ok()
    }

    /// The whole answer, if the value that the pin names came out as `other`.
    fn given(&self, other: &Value) -> Option<Value> {
        fn put_in(expr: &Expr, value: &Value) -> Expr {
            let inner = |it: &Expr| put_in(it, value).into();
            node(match &expr.node {
                Node::Negate(it) => Node::Negate(inner(it)),
                Node::Index(list, at) if value.as_list().is_some() => {
                    Node::Index(inner(list), at.clone())
                }
                Node::Slice(list, from, to) if value.as_list().is_some() => {
                    Node::Slice(inner(list), from.clone(), to.clone())
                }
                _ => Node::Literal(value.clone()),
            })
        }
        match self.entry {
            Some(_) => self.evaluate(&put_in(&self.expr, other), self.scope),
            None => Some(other.clone()),
        }
    }

    /// What each of the author's `mistakes` would answer, and its advice.
    pub fn mistakes(&self) -> impl Iterator<Item = (Value, Arc<str>)> {
        let wholes = self.mistakes.get_or_init(|| {
            let all = self
                .entry()
                .into_iter()
                .flat_map(|it| &it.for_readers().mistakes);
            all.filter_map(|it| Some((self.given(it.value.as_ref()?)?, Arc::clone(&it.advice))))
                .collect()
        });
        (wholes.iter()).filter_map(|it| Some((item_of(&it.0, self.item)?, Arc::clone(&it.1))))
    }

    fn outcomes(&self) -> Option<Outcomes> {
        let (expr, scope) = self.method()?;
        let outcome = |expr: &Expr| self.given(&self.evaluate(expr, scope)?);
        Some(Outcomes {
            unconverted: outcome(&unconverted(&expr)),
            rounded_early: (self.rounded_early(&expr, scope).iter())
                .filter_map(outcome)
                .collect(),
        })
    }

    /// Adds each slip to the key, and gives those mistakes of method that lead to the right answer.
    pub fn add_slips(
        &self,
        key: &mut Numeric,
        others: &mut Others,
        written: impl Fn(&Number) -> Number,
    ) -> Vec<Why> {
        let Some(own) = self.value.as_number() else {
            return Vec::new();
        };
        let number = |value: &Value| value.as_number().map(&written);
        let mut methods: Vec<_> = (self.mistakes())
            .filter_map(|(value, advice)| Some((Why::Advice(advice), number(&value)?)))
            .collect();
        methods.push((Why::Sign, -&key.value));
        let reversed = own.checked_div(&(own + &Number::ONE));
        if let Some(reversed) = reversed.filter(|_| self.is_change && self.value.is_percent()) {
            methods.extend([written(&reversed), -written(&reversed)].map(|it| (Why::Base, it)));
        }
        let masked = methods.iter().filter(|it| key.takes(&it.1, self.rounding));
        let masked = masked.map(|it| it.0.clone()).collect();

        let mut slips = methods;
        if key.exponent < 0 || key.unit.dimension().is_money() {
            slips.extend([2, -2].map(|power| (Why::Hundred, key.value.shift(power))));
        }
        let outcomes = self
            .outcomes
            .get_or_init(|| self.outcomes().unwrap_or_default());
        let outcome = |whole: &Value| number(&item_of(whole, self.item)?);
        let others = others.beside(self.home(), &self.unit, self.value.is_percent());
        if !key.unit.is_bare() {
            let unconverted = outcomes.unconverted.as_ref().and_then(outcome);
            let in_own_unit = Some(own.shift(-key.exponent));
            let in_others = others
                .conversions
                .iter()
                .map(|it| it.apply(own).shift(-key.exponent));
            let all = unconverted.into_iter().chain(in_own_unit).chain(in_others);
            slips.extend(all.map(|it| (Why::Unit, it)));
        }
        let nearest = others
            .nearest(own)
            .map(|it| (Why::Other(it.label.clone()), written(&it.number)));
        slips.extend(nearest);
        for (why, value) in slips {
            key.expect(why, value, self.rounding);
        }

        let most = key.slips.len() + MOST_EARLY;
        for value in outcomes.rounded_early.iter().filter_map(outcome) {
            let is_near = (&value - &key.value).abs().shift(1) <= key.value.abs();
            // The answer with too few digits is told that instead.
            let is_short = (-value.magnitude()..key.places)
                .any(|it| key.value.round(it, self.rounding) == value);
            if is_near && !is_short && key.slips.len() < most {
                key.expect(Why::Early, value, self.rounding);
            }
        }
        masked
    }

    /// The example that is asked about, or else those of the scope.
    fn home(&self) -> &[Arc<Example>] {
        let own = self
            .entry
            .as_ref()
            .map(|(example, _)| std::slice::from_ref(example));
        own.unwrap_or(self.scope)
    }

    /// The formula from its inputs on, with short functions opened, and the scope of its names.
    fn method(&self) -> Option<(Expr, &[Arc<Example>])> {
        let (expr, scope) = match &self.entry {
            Some((example, _)) => (
                self.entry()?.formula.as_ref()?.root(),
                std::slice::from_ref(example),
            ),
            None => (&self.expr, self.scope),
        };
        let mut expr = expr.clone();
        for _ in 0..MOST_LEVELS {
            let opened = with_steps(&expr, scope);
            if size(&opened) <= MOST_NODES {
                expr = opened;
            }
        }
        let opened = self.examples.run(scope, |it| it.expand(&expr, Names::Kept));
        Some((opened.ok().filter(|it| size(it) <= MOST_NODES)?, scope))
    }

    /// The formula with one of its steps rounded, as a reader would jot it down.
    fn rounded_early(&self, expr: &Expr, scope: &[Arc<Example>]) -> Vec<Expr> {
        let mut steps = Vec::new();
        expr.walk(&mut |step| {
            let is_step = matches!(step.node, Node::Binary(..) | Node::Call(..));
            let value = (is_step && !std::ptr::eq(step, expr)).then(|| self.evaluate(step, scope));
            steps.extend(
                value
                    .flatten()
                    .and_then(|it| Some((step, it.as_number()?.clone()))),
            );
        });
        let with = |places: i32| {
            steps.iter().filter_map(move |(step, number)| {
                let rounded =
                    Some(number.round(places, self.rounding)).filter(|it| it != number)?;
                Some(replaced(expr, step, &rounded))
            })
        };
        [2, 3, 1, 0].into_iter().flat_map(with).collect()
    }
}

fn size(expr: &Expr) -> usize {
    1 + expr.children().map(size).sum::<usize>()
}

/// Each name of a computed value as its formula. Among several examples, its names could be another's.
fn with_steps(expr: &Expr, scope: &[Arc<Example>]) -> Expr {
    match (&expr.node, scope) {
        (Node::Name(name), [example])
            if name.example.is_none()
                && let Some(formula) =
                    example.get(&name.name).and_then(|it| it.formula.as_ref()) =>
        {
            formula.root().clone()
        }
        (other, _) => node(other.map_all(|it| with_steps(it, scope))),
    }
}

fn replaced(expr: &Expr, step: &Expr, number: &Number) -> Expr {
    node(match std::ptr::eq(expr, step) {
        true => Node::Literal(number.clone().into()),
        false => expr.node.map_all(|it| replaced(it, step, number)),
    })
}

/// The formula as a reader computes it who takes no notice of units.
fn unconverted(expr: &Expr) -> Expr {
    match &expr.node {
        Node::Converted(inner, _) => unconverted(inner),
        other => node(other.map_all(unconverted)),
    }
}
