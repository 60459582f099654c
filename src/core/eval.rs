//! Evaluating a formula by walking its tree.

use std::sync::Arc;

use super::angles::PI;
use super::context::{Context, Outcome};
use super::limits::{MAX_DEPTH, PLAIN_FRACTION_BITS, ROUGH_BITS};
use super::{
    Body, Conversion, Expr, Fault, FormulaError, Function, Functions, Name, Node, Number, Operator,
    Rounding, Shape, Value, lists, operators, show,
};

/// Gives the value of a name that is no parameter.
pub type Lookup<'a> = &'a dyn Fn(&Name) -> Outcome;

/// Evaluates formulas within one allowance of steps.
pub struct Evaluator<'a> {
    functions: &'a Functions,
    lookup: Lookup<'a>,
    pub(super) context: Context,
    /// The names of each `for` and `->` around the node at hand, innermost last.
    pub(super) locals: Vec<(Arc<str>, Value)>,
    depth: usize,
}

/// The function whose body is being evaluated, with its arguments; nothing in the author's formula.
pub(super) type Frame<'a> = Option<(&'a Function, &'a [Value])>;

impl<'a> Evaluator<'a> {
    pub fn new(functions: &'a Functions, rounding: Rounding, lookup: Lookup<'a>) -> Self {
        let fuel = Default::default();
        Self {
            functions,
            lookup,
            context: Context { fuel, rounding },
            locals: Vec::new(),
            depth: 0,
        }
    }

    pub fn evaluate(&mut self, expr: &Expr) -> Outcome {
        self.eval(expr, None)
    }

    /// Counts steps that were taken elsewhere against this allowance.
    pub fn count_steps(&mut self, steps: u64) {
        self.context.fuel.used += steps;
    }

    pub fn steps_taken(&self) -> u64 {
        self.context.fuel.used
    }

    pub(super) fn eval(&mut self, expr: &Expr, frame: Frame) -> Outcome {
        let outcome = self.deeper(|it| it.eval_node(expr, frame));
        match frame {
            None => outcome.map_err(|error| error.at(&expr.range)),
            Some(_) => outcome,
        }
    }

    pub(super) fn deeper<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, FormulaError>,
    ) -> Result<T, FormulaError> {
        self.depth += 1;
        let outcome = match self.enter() {
            Ok(()) => work(self),
            Err(error) => Err(error),
        };
        self.depth -= 1;
        outcome
    }

    /// Runs `work` with more digits, and rounds only its result, so that all of that is right.
    pub(super) fn guarded(&mut self, work: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let fuel = &mut self.context.fuel;
        if std::mem::replace(&mut fuel.is_guarded, true) {
            return work(self);
        }
        let was_rounded = std::mem::take(&mut fuel.is_rounded);
        let mut outcome = work(self);
        let fuel = &mut self.context.fuel;
        if let (true, Ok(Value::Number { number, .. })) = (fuel.is_rounded, &mut outcome) {
            *number = number.settled();
        }
        (fuel.is_guarded, fuel.is_rounded) = (false, fuel.is_rounded | was_rounded);
        outcome
    }

    fn enter(&mut self) -> Result<(), FormulaError> {
        if self.depth > MAX_DEPTH {
            let message = format!("operations and calls nest more than {MAX_DEPTH} deep");
            return Err(FormulaError::new(Fault::Limit, message));
        }
        self.context.fuel.spend(1)
    }

    // Each arm is a call, which keeps the frames of a deep recursion small.
    fn eval_node(&mut self, expr: &Expr, frame: Frame) -> Outcome {
        match &expr.node {
            Node::Literal(value) => Ok(value.clone()),
            Node::Measured(_, unit) => {
                Err(FormulaError::needs_units(&format!("a number in {unit}"))
                    .help("without it, write numbers bare, as in `4400.50`, and multiply with `*`"))
            }
            Node::Converted(inner, conversion) => self.convert(inner, conversion, frame),
            Node::Name(name) => self.name(name, frame),
            Node::Local(name) => self.local(name),
            Node::Pi => Ok(PI.clone().into()),
            Node::Each(parts, clauses) => self.each(parts, clauses, frame),
            Node::Lambda(..) => Err(FormulaError::upstream()),
            Node::List(items) => self.list(items, frame),
            Node::Negate(inner) => self.unary(inner, frame, operators::negate),
            Node::Percent(inner) => self.unary(inner, frame, operators::percent),
            Node::Not(inner) => self.unary(inner, frame, |it| Ok(Value::Bool(!it.truth()?))),
            Node::Binary(operator, left, right) => self.binary(*operator, left, right, frame),
            Node::Call(name, arguments, own) => self.call(name, arguments, own.as_deref(), frame),
            Node::Index(list, position) => self.index(list, position, frame),
            Node::Slice(list, from, to) => self.slice(list, [from, to], frame),
        }
    }

    fn name(&mut self, name: &Name, frame: Frame) -> Outcome {
        match frame.and_then(|(function, arguments)| Some(&arguments[function.position_of(name)?]))
        {
            Some(argument) => Ok(argument.clone()),
            None => (self.lookup)(name),
        }
    }

    fn all<'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e Expr>,
        frame: Frame,
    ) -> Result<Vec<Value>, FormulaError> {
        let exprs = exprs.into_iter();
        let mut values = Vec::with_capacity(exprs.size_hint().0);
        for expr in exprs {
            values.push(self.eval(expr, frame)?);
        }
        Ok(values)
    }

    fn list(&mut self, items: &[Expr], frame: Frame) -> Outcome {
        let items = self.all(items, frame)?;
        if items.iter().any(|item| item.as_list().is_some()) {
            return Err(FormulaError::mistyped("a list cannot hold another list"));
        }
        Ok(items.into())
    }

    fn unary(&mut self, inner: &Expr, frame: Frame, each: fn(&Value) -> Outcome) -> Outcome {
        let value = self.eval(inner, frame)?;
        lists::broadcast([&value], &mut self.context.fuel, |[it], _| each(it))
    }

    fn convert(&mut self, inner: &Expr, conversion: &Conversion, frame: Frame) -> Outcome {
        let value = self.eval(inner, frame)?;
        lists::broadcast([&value], &mut self.context.fuel, |[it], fuel| {
            fuel.spend_on(it.number()?)?;
            let (number, percent) = (conversion.apply(it.number()?).bounded()?, it.is_percent());
            Ok(Value::Number { number, percent })
        })
    }

    fn binary(&mut self, operator: Operator, left: &Expr, right: &Expr, frame: Frame) -> Outcome {
        let a = self.eval(left, frame)?;
        if let (Operator::And, Value::Bool(false)) | (Operator::Or, Value::Bool(true)) =
            (operator, &a)
        {
            return Ok(a);
        }
        let b = self.eval(right, frame)?;
        let mut outcome = lists::broadcast([&a, &b], &mut self.context.fuel, |[a, b], fuel| {
            operators::apply(operator, a, b, fuel)
        });
        // `ln(32) / ln(2)` is 5, and must not round up to 6 for its fortieth digit.
        if let Ok(Value::Number { number, .. }) = &mut outcome
            && self.context.fuel.is_rounded
            && !self.context.fuel.is_guarded
            && !frame.is_some_and(|it| it.0.built_in)
            && let Some(plain) = number.nearly(ROUGH_BITS, PLAIN_FRACTION_BITS)
        {
            *number = plain;
        }
        match operator == Operator::Multiply
            && (is_hundred_percent(left) || is_hundred_percent(right))
        {
            true => outcome.map(|value| value.with_percent(true)),
            false => outcome,
        }
    }

    fn index(&mut self, list: &Expr, position: &Expr, frame: Frame) -> Outcome {
        let (list, position) = (self.eval(list, frame)?, self.eval(position, frame)?);
        let list = list.list()?;
        if let (Some(tests), [Value::Bool(_), ..]) = (position.as_list(), position.items()) {
            return lists::filter(list, tests, &mut self.context.fuel);
        }
        lists::broadcast([&position], &mut self.context.fuel, |[it], _| {
            lists::index(list, it)
        })
    }

    fn slice(&mut self, list: &Expr, bounds: [&Option<Box<Expr>>; 2], frame: Frame) -> Outcome {
        let list = self.eval(list, frame)?;
        let [from, to] =
            bounds.map(|bound| bound.as_ref().map(|it| self.eval(it, frame)).transpose());
        lists::slice(
            list.list()?,
            from?.as_ref(),
            to?.as_ref(),
            &mut self.context.fuel,
        )
    }

    pub(super) fn function(
        &self,
        name: &str,
        count: usize,
        frame: Frame,
    ) -> Result<&'a Function, FormulaError> {
        match frame {
            Some((caller, _)) if caller.built_in => Functions::built_in().find(name, count),
            _ => self.functions.find(name, count),
        }
    }

    fn call(
        &mut self,
        name: &str,
        arguments: &[Expr],
        own: Option<&Expr>,
        frame: Frame,
    ) -> Outcome {
        let function = self.function(name, arguments.len(), frame)?;
        match function.body {
            Body::Choice => return self.choose(arguments, frame),
            Body::Scan => return self.scan(arguments, frame),
            Body::Solve => return self.solve(arguments, frame),
            _ => {}
        }
        let values = self.all(function.with_defaults(arguments), frame)?;
        let outcome = self.apply(function, own, &values);
        match frame {
            None => outcome.map_err(|error| blame(error, function, &values[..arguments.len()])),
            Some(_) => outcome,
        }
    }

    fn choose(&mut self, arguments: &[Expr], frame: Frame) -> Outcome {
        let test = self.eval(&arguments[0], frame)?;
        let Some(tests) = test.as_list() else {
            return self.eval(&arguments[if test.truth()? { 1 } else { 2 }], frame);
        };
        let [yes, no] = [(1, true), (2, false)].map(|(branch, truth)| {
            match tests.items.contains(&Value::Bool(truth)) {
                true => self.eval(&arguments[branch], frame),
                false => Ok(Value::Bool(truth)),
            }
        });
        lists::broadcast(
            [&test, &yes?, &no?],
            &mut self.context.fuel,
            |[test, yes, no], _| Ok(if test.truth()? { yes } else { no }.clone()),
        )
    }

    /// Calls a function: once, or for each element where it takes one value and gets a list.
    fn apply(&mut self, function: &Function, own: Option<&Expr>, arguments: &[Value]) -> Outcome {
        let shaped = || function.parameters.iter().zip(arguments);
        for (parameter, argument) in shaped().filter(|(it, _)| it.shape == Shape::List) {
            if argument.as_list().is_none() {
                return Err(argument.is_not(&format!("a list for `{}`", parameter.name)));
            }
        }
        let singles = shaped().filter(|(it, _)| it.shape == Shape::One);
        let Some(pattern) = lists::pattern(singles.map(|(_, argument)| argument))? else {
            return self.apply_once(function, own, arguments);
        };
        let mut row = Vec::with_capacity(arguments.len());
        lists::build(pattern, |position| {
            row.clear();
            row.extend(shaped().map(|(parameter, argument)| match parameter.shape {
                Shape::One => lists::element(argument, position).clone(),
                _ => argument.clone(),
            }));
            let item = self.apply_once(function, own, &row)?;
            self.context.fuel.spend_on_copy(&item)?;
            match item {
                Value::List(_) => Err(FormulaError::mistyped("a list stands where one value must")),
                item => Ok(item),
            }
        })
    }

    fn apply_once(
        &mut self,
        function: &Function,
        own: Option<&Expr>,
        arguments: &[Value],
    ) -> Outcome {
        let value = match &function.body {
            Body::Formula(body) => {
                let (body, frame) = (own.unwrap_or(body.root()), Some((function, arguments)));
                match function.guarded {
                    true => self.guarded(|it| it.eval(body, frame)),
                    false => self.eval(body, frame),
                }
            }
            Body::Primitive(primitive) => primitive(arguments, &mut self.context),
            Body::Choice | Body::Scan | Body::Solve | Body::Broken => Err(FormulaError::upstream()),
        }?;
        Ok(match function.percent {
            Some(percent) => value.with_percent(percent),
            None if function.keeps_percent => value.with_percent(arguments[0].has_percent()),
            None => value,
        })
    }
}

/// `* 100%` changes no number, and is how an author asks for a percentage.
pub fn is_hundred_percent(expr: &Expr) -> bool {
    matches!(&expr.node, Node::Percent(inner)
        if matches!(&inner.node, Node::Literal(it) if it.as_number() == Some(&Number::from(100))))
}

/// Words an error from inside a function as one of the author's call.
fn blame(mut error: FormulaError, function: &Function, arguments: &[Value]) -> FormulaError {
    let shown: Vec<String> = arguments.iter().map(show::operand).collect();
    let (name, why) = (&function.name, &error.message);
    error.message = match error.kind {
        _ if function.is_internal() => return error,
        Fault::Undefined if name == "undefined" => return error,
        Fault::Undefined => format!("`{name}({})` has no value: {why}", shown.join(", ")),
        _ => format!("in `{name}`, {why}"),
    };
    error
}
