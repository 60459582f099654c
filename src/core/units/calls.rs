//! The unit of a call. A function in the formula language is checked through its body, with the
//! units of these arguments; a primitive says in `library/` what it does with them.

use super::check::{Change, Checked, Checker, Kind, is_on_a_scale, misfit};
use super::measure::Measure;
use crate::core::function::{Parameter, UnitRule};
use crate::core::{
    Body, Expr, Fault, Formula, FormulaError, Function, Functions, Node, Number, Shape, Value,
};

impl Checker<'_> {
    pub(super) fn call(&mut self, call: &Expr, name: &str, arguments: &[Expr]) -> Checked {
        let functions = match self.frame {
            Some((caller, _)) if caller.built_in => Functions::built_in(),
            _ => self.functions,
        };
        let function = functions.find(name, arguments.len())?;
        let kind = match (&function.body, function.units) {
            (Body::Scan, _) => self.scan(arguments),
            (Body::Solve, _) => self.solve(arguments),
            (Body::Broken, _) => Err(FormulaError::upstream()),
            (Body::Choice, _) => self
                .kind(&arguments[0])
                .and(self.common(&arguments[1..], "chooses between")),
            (_, Some(UnitRule::Common)) => self.common(arguments, "compares"),
            (_, Some(UnitRule::Magnitude)) => self.magnitude(call, arguments),
            (_, Some(UnitRule::Any)) => Ok(Kind {
                is_any: true,
                ..Kind::default()
            }),
            (Body::Formula(body), None) => self.through(call, function, body, arguments),
            (_, rule) => self.primitive(function, rule, arguments),
        }?;
        // Among themselves, built-in functions pass angles and days as bare numbers.
        let is_library = self.frame.is_some_and(|it| it.0.built_in);
        let unit = function.gives.as_deref().filter(|_| !is_library);
        Ok(unit.and_then(Measure::parse).map_or(kind, Kind::from))
    }

    /// An argument, as a bare number of the unit that its parameter counts in, if it has one.
    fn argument(&mut self, function: &Function, at: usize, expr: &Expr) -> Checked {
        let kind = self.kind(expr)?;
        let parameter = function.parameters.get(at);
        match parameter.and_then(|it| Some((&it.name, Measure::parse(it.unit.as_ref()?)?))) {
            Some((name, unit)) if !kind.unit.is_bare() => self.counted_in(
                expr,
                &kind,
                &unit,
                &format!("`{name}` of `{}`", function.name),
            ),
            _ => Ok(kind),
        }
    }

    fn counted_in(&mut self, expr: &Expr, kind: &Kind, unit: &Measure, what: &str) -> Checked {
        let conversion = kind.unit.conversion_to(unit).ok_or_else(|| {
            misfit(format!(
                "{what} is {}, but `{expr}` is {}",
                unit.described(),
                kind.unit.described()
            ))
            .maybe_help(kind.unit.advice_beside(unit))
        })?;
        self.changes.push((expr, Change::Convert(conversion)));
        Ok(Kind::default())
    }

    fn magnitude(&mut self, call: &Expr, arguments: &[Expr]) -> Checked {
        let Node::Literal(Value::Text(text)) = &arguments[1].node else {
            return Err(FormulaError::mistyped(
                "`magnitude` takes a unit in quotes, such as \"km/h\"",
            ));
        };
        let unit = Measure::parse(text).ok_or_else(|| Measure::unknown(text))?;
        let kind = self.kind(&arguments[0])?;
        self.changes.push((call, Change::Unwrap));
        match kind.unit.is_bare() {
            true => Ok(kind),
            false => self.counted_in(&arguments[0], &kind, &unit, &format!("\"{text}\"")),
        }
    }

    fn primitive(
        &mut self,
        function: &Function,
        rule: Option<UnitRule>,
        arguments: &[Expr],
    ) -> Checked {
        let what = || format!("an argument of `{}`", function.name);
        let each = arguments.iter().zip(&function.parameters).enumerate();
        for (at, (argument, parameter)) in each.skip(usize::from(rule.is_some())) {
            let is_free = parameter.shape == Shape::List && rule.is_some();
            if !self.argument(function, at, argument)?.unit.is_bare() && !is_free {
                self.plain(argument, &what())?;
            }
        }
        for argument in arguments.iter().skip(function.parameters.len()) {
            self.plain(argument, &what())?;
        }
        let (Some(rule), Some(first)) = (rule, arguments.first()) else {
            return Ok(Kind::default());
        };
        let kind = self.kind(first)?;
        match rule {
            UnitRule::Root => self.power(first, kind, Some(Number::decimal(5, -1))),
            UnitRule::Product if kind.length.is_some() => {
                let count = kind.length.map(|it| Number::from(it as i64));
                self.power(first, kind, count)
            }
            UnitRule::Product if !kind.unit.is_bare() => self.plain(first, &what()),
            UnitRule::Total if is_on_a_scale(&kind) => Err(misfit(format!(
                "`{}` adds up temperatures in {}, whose zero is arbitrary",
                function.name, kind.unit
            ))
            .help("take their `mean`, or add up their differences from some temperature")),
            UnitRule::First | UnitRule::Total => Ok(Kind {
                constant: None,
                length: None,
                ..kind
            }),
            _ => Ok(Kind::default()),
        }
    }

    fn through(
        &mut self,
        call: &Expr,
        function: &Function,
        body: &Formula,
        arguments: &[Expr],
    ) -> Checked {
        let kinds = (function.with_defaults(arguments).enumerate())
            .map(|(at, it)| self.argument(function, at, it));
        let kinds: Vec<Kind> = kinds.collect::<Checked<_>>()?;
        if function.built_in && kinds.iter().all(|it| it.unit.is_bare()) {
            return Ok(Kind::default());
        }
        let frame = Some((function, &kinds[..]));
        let mut inner = Checker {
            frame,
            locals: Vec::new(),
            changes: Vec::new(),
            ..*self
        };
        let kind = inner.kind(body.root());
        self.steps = inner.steps;
        // A percentage of what has a unit would be written `300% km`.
        let is_rate = |it: &Kind| it.unit.is_bare() || it.unit.dimension().is_per_time();
        let kind = match kind {
            Ok(kind) if function.percent == Some(true) && !is_rate(&kind) => Err(misfit(format!(
                "the result would be a percentage {}",
                kind.unit.described()
            ))),
            other => other,
        };
        let kind = kind.map_err(|error| self.blame(error, function, arguments, &kinds))?;
        if let Some(root) = inner.rewritten(body.root()) {
            self.changes.push((call, Change::Call(root.into())));
        }
        Ok(kind)
    }

    /// Words an error from inside a function as one of the author's call.
    fn blame(
        &self,
        mut error: FormulaError,
        function: &Function,
        arguments: &[Expr],
        kinds: &[Kind],
    ) -> FormulaError {
        if self.frame.is_none() && error.kind == Fault::Unit {
            let each = (function.parameters.iter().zip(arguments).zip(kinds)).map(
                |((parameter, expr), kind)| match expr.to_string() {
                    text if text == parameter.name => {
                        format!("`{text}` is {}", kind.unit.described())
                    }
                    text => format!(
                        "`{}` is `{text}`, {}",
                        parameter.name,
                        kind.unit.described()
                    ),
                },
            );
            let each = each.collect::<Vec<_>>().join("; ");
            error.message = format!("in `{}`, {}", function.name, error.message);
            let is_timed = |(it, kind): (&Parameter, &Kind)| {
                function.built_in && it.name == "rate" && kind.unit.dimension().is_per_time()
            };
            if function.parameters.iter().zip(kinds).any(is_timed) {
                error.message = format!(
                    "the `rate` of `{}` is for one period, and so has no unit",
                    function.name
                );
                error.help = Some("multiply it by the period, as in `rate * 1 month`".into());
            }
            error.help = Some(match error.help {
                Some(help) => format!("here {each}\n{help}"),
                None => format!("here {each}"),
            });
        }
        error
    }
}
