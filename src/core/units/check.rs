//! Finding a formula's unit, and writing into it the conversions that it needs.

use std::sync::Arc;

use super::circle::Circle;
use super::measure::{Conversion, Level, Measure};
use crate::core::limits::{MAX_DEPTH, MAX_UNIT_STEPS};
use crate::core::{Expr, Fault, FormulaError, Function, Functions, Name, Node, Number};
use crate::order::Order;

pub(super) type Checked<T = Kind> = Result<T, FormulaError>;

/// What is known of a part of a formula before it is computed.
#[derive(Debug, Clone, Default)]
pub(super) struct Kind {
    pub unit: Measure,
    /// Its value, where no input can change that.
    pub constant: Option<Number>,
    /// Whether it suits any unit, as 0 and `undefined(…)` do.
    pub is_any: bool,
    /// For temperatures that have been added up, how many: `(a + b) / 2` is one again.
    pub count: Option<Number>,
    /// For a list whose length no input can change.
    pub length: Option<usize>,
    /// For a product, what its factors show of angles.
    pub circle: Option<Circle>,
}

/// A value's unit, and its length if it is a typed list.
pub type Lookup<'a> = &'a dyn Fn(&Name) -> Checked<(Measure, Option<usize>)>;

pub(super) enum Change {
    Convert(Conversion),
    /// Its function has this body, with conversions written in.
    Call(Arc<Expr>),
    /// It is only its first operand.
    Unwrap,
}

pub(super) struct Checker<'a> {
    pub functions: &'a Functions,
    pub lookup: Lookup<'a>,
    /// The function whose body this is, and its arguments.
    pub frame: Option<(&'a Function, &'a [Kind])>,
    /// The names of each `for` and `->` around the node at hand, innermost last.
    pub locals: Vec<(Arc<str>, Kind)>,
    /// In the order in which they apply to each node.
    pub changes: Vec<(*const Expr, Change)>,
    /// Whether the product at hand keeps an angle beside a length, for a later factor to cancel.
    pub keeps_angles: bool,
    pub depth: usize,
    pub steps: usize,
}

/// A formula's unit, and the formula with its conversions if it needs any.
pub fn check(
    expr: &Expr,
    functions: &Functions,
    lookup: Lookup,
) -> Checked<(Measure, Option<Expr>)> {
    let mut checker = Checker {
        functions,
        lookup,
        frame: None,
        locals: Vec::new(),
        changes: Vec::new(),
        keeps_angles: false,
        depth: 0,
        steps: 0,
    };
    let unit = checker.kind(expr)?.unit;
    Ok((unit, checker.rewritten(expr)))
}

pub(super) fn misfit(message: impl Into<String>) -> FormulaError {
    FormulaError::new(Fault::Unit, message)
}

impl From<Measure> for Kind {
    fn from(unit: Measure) -> Self {
        Self {
            unit,
            ..Self::default()
        }
    }
}

impl Checker<'_> {
    pub fn rewritten(&mut self, expr: &Expr) -> Option<Expr> {
        self.changes.order_by_key(|it| it.0);
        (!self.changes.is_empty()).then(|| self.apply_changes(expr))
    }

    fn apply_changes(&self, old: &Expr) -> Expr {
        let node = old.node.map_all(|child| self.apply_changes(child));
        let mut expr = Expr {
            node,
            range: old.range.clone(),
        };
        let first = self.changes.partition_point(|it| it.0 < old as *const Expr);
        for (_, change) in self.changes[first..]
            .iter()
            .take_while(|it| std::ptr::eq(it.0, old))
        {
            expr = match (change, expr.node) {
                (Change::Call(body), Node::Call(name, arguments, _)) => Expr {
                    node: Node::Call(name, arguments, Some(Arc::clone(body))),
                    ..expr
                },
                (Change::Unwrap, Node::Call(_, mut arguments, _)) => arguments.swap_remove(0),
                (Change::Unwrap, Node::Measured(number, _)) => Expr {
                    node: Node::Literal(number.into()),
                    ..expr
                },
                (Change::Convert(conversion), node) => {
                    Expr { node, ..expr }.converted(conversion.clone())
                }
                (_, node) => Expr { node, ..expr },
            };
        }
        expr
    }

    /// `kind` in another unit of its own kind.
    pub fn convert(&mut self, expr: &Expr, kind: &mut Kind, to: &Measure) {
        if let Some(conversion) = kind.unit.conversion_to(to) {
            kind.unit = conversion.to.clone();
            if !conversion.changes_nothing() {
                kind.constant = None;
                self.changes.push((expr, Change::Convert(conversion)));
            }
        }
    }

    pub fn kind(&mut self, expr: &Expr) -> Checked {
        let kind = self.summed(expr)?;
        if kind.count.is_none() {
            return Ok(kind);
        }
        let error = misfit(format!(
            "`{expr}` adds up or scales temperatures in {}, whose zero is arbitrary",
            kind.unit
        ));
        let help = format!(
            "for a difference of temperatures, write `5 Δ{}`; for a ratio, give them `unit = \"K\"`",
            kind.unit
        );
        Err(self.place(error.help(help), expr))
    }

    fn place(&self, error: FormulaError, expr: &Expr) -> FormulaError {
        if self.frame.is_none() {
            error.at(&expr.range)
        } else {
            error
        }
    }

    /// It may be a sum of temperatures, which is yet to be divided.
    pub fn summed(&mut self, expr: &Expr) -> Checked {
        let (outer, known) = (std::mem::take(&mut self.keeps_angles), self.changes.len());
        let mut kind = self.factor(expr)?;
        if kind.circle.is_some_and(|it| it.has_stray_angle(&kind.unit)) {
            self.changes.truncate(known);
            self.keeps_angles = true;
            kind = self.factor(expr)?;
            if kind.unit.is_arc() {
                let simple = kind.unit.simplified();
                self.convert(expr, &mut kind, &simple);
            }
        }
        self.keeps_angles = outer;
        let refusal = kind.circle.take().and_then(|it| it.refusal(expr));
        refusal.map_or(Ok(kind), |error| Err(self.place(error, expr)))
    }

    /// It may also be a part of a product, whose angles may yet cancel.
    pub fn factor(&mut self, expr: &Expr) -> Checked {
        (self.depth, self.steps) = (self.depth + 1, self.steps + 1);
        let kind = match self.depth > MAX_DEPTH || self.steps > MAX_UNIT_STEPS {
            true => Err(FormulaError::new(
                Fault::Limit,
                "this calls too many functions for its units to be checked",
            )),
            false => self.node(expr),
        };
        self.depth -= 1;
        kind.map_err(|error| self.place(error, expr))
    }

    fn node(&mut self, expr: &Expr) -> Checked {
        match &expr.node {
            Node::Literal(value) => Ok(constant(value.as_number().cloned())),
            Node::Measured(number, unit) => {
                let unit = unit.as_typed_with(number);
                let label = Conversion::relabel(Measure::default(), unit.clone());
                self.changes.extend(
                    [Change::Unwrap, Change::Convert(label)].map(|it| (expr as *const Expr, it)),
                );
                Ok(unit.into())
            }
            Node::Converted(_, conversion) => Ok(conversion.to.clone().into()),
            Node::Name(name) => self.name(name),
            Node::Local(name) => (self.locals.iter().rfind(|it| it.0 == *name))
                .map(|it| it.1.clone())
                .ok_or_else(FormulaError::upstream),
            Node::Pi => Ok(Kind {
                circle: Some(Circle::PI),
                ..Kind::default()
            }),
            Node::Lambda(..) => Err(FormulaError::upstream()),
            Node::Each(parts, clauses) => self.each(parts, clauses),
            Node::List(items) => Ok(Kind {
                length: Some(items.len()),
                ..self.common(items, "lists")?
            }),
            Node::Negate(inner) => {
                // A minus ends no product, but a sum of temperatures cannot take one.
                let kind = match self.factor(inner)? {
                    sum if sum.count.is_some() => self.kind(inner)?,
                    other => other,
                };
                Ok(Kind {
                    constant: kind.constant.map(|it| -it),
                    ..kind
                })
            }
            Node::Percent(inner) => self.kind(inner).map(|it| Kind {
                constant: it.constant.map(|it| it.shift(-2)),
                ..it
            }),
            Node::Not(inner) => self.kind(inner).map(|_| Kind::default()),
            Node::Binary(operator, left, right) => self.binary(expr, *operator, left, right),
            Node::Call(name, arguments, _) => self.call(expr, name, arguments),
            Node::Index(list, _) | Node::Slice(list, ..) => {
                (expr.children().skip(1))
                    .try_for_each(|it| self.plain(it, "a position").map(drop))?;
                Ok(Kind {
                    length: None,
                    ..self.kind(list)?
                })
            }
        }
    }

    fn name(&self, name: &Name) -> Checked {
        match self
            .frame
            .and_then(|(function, arguments)| Some(&arguments[function.position_of(name)?]))
        {
            Some(argument) => Ok(argument.clone()),
            None => (self.lookup)(name).map(|(unit, length)| Kind {
                length,
                ..unit.into()
            }),
        }
    }

    /// Something that must have no unit.
    pub fn plain(&mut self, expr: &Expr, what: &str) -> Checked {
        let kind = self.kind(expr)?;
        if kind.unit.is_bare() {
            return Ok(kind);
        }
        let error = misfit(format!(
            "{what} has no unit, but `{expr}` is {}",
            kind.unit.described()
        ));
        let help = format!(
            "to count it in {0}, write `magnitude({expr}, \"{0}\")`",
            kind.unit
        );
        Err(self.place(error.help(help), expr))
    }

    /// Things that are all brought to the unit of the first.
    pub fn common<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>, verb: &str) -> Checked {
        let mut first: Option<(&Expr, Kind)> = None;
        let mut zero = None;
        for expr in exprs {
            let mut kind = self.kind(expr)?;
            match &mut first {
                _ if kind.is_any => zero = zero.or(kind.constant.map(|_| expr)),
                None => first = Some((expr, kind)),
                Some((earlier, known)) => {
                    let level = [known, &kind]
                        .map(|it| it.unit.level())
                        .into_iter()
                        .find(|it| *it != Level::Either);
                    if known.unit.level() == Level::Either || kind.unit.level() == Level::Either {
                        let level = level.unwrap_or(Level::Either);
                        (known.unit, kind.unit) =
                            (known.unit.at_level(level), kind.unit.at_level(level));
                    }
                    if !known.unit.is_like(&kind.unit) || known.unit.level() != kind.unit.level() {
                        return Err(unlike(verb, (earlier, known), (expr, &kind)));
                    }
                    self.convert(expr, &mut kind, &known.unit);
                }
            }
        }
        match (first, zero) {
            (Some((expr, kind)), Some(zero)) if is_on_a_scale(&kind) => {
                Err(unlike(verb, (expr, &kind), (zero, &Kind::default())))
            }
            (Some((_, kind)), _) => Ok(kind.unit.into()),
            (None, _) => Ok(Kind {
                is_any: true,
                ..Kind::default()
            }),
        }
    }
}

pub(super) fn constant(constant: Option<Number>) -> Kind {
    Kind {
        is_any: constant.as_ref().is_some_and(Number::is_zero),
        constant,
        ..Kind::default()
    }
}

/// Whether it is a temperature in °C or °F, and no difference.
pub(super) fn is_on_a_scale(kind: &Kind) -> bool {
    kind.unit.is_shifted() && kind.unit.level() == Level::Point
}

pub(super) fn unlike(
    verb: &str,
    (left, a): (&Expr, &Kind),
    (right, b): (&Expr, &Kind),
) -> FormulaError {
    let [first, second] = [a, b].map(|it| it.unit.described());
    misfit(format!(
        "this {verb} unlike things: `{left}` is {first}, and `{right}` is {second}"
    ))
    .maybe_help(a.unit.advice_beside(&b.unit))
}
