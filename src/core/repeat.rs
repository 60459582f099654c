//! Evaluating one part of a formula for many values: `for`, `scan` and `solve`.

use std::sync::Arc;

use super::context::Outcome;
use super::eval::Frame;
use super::limits::{MAX_ITEMS, STEPS_FOR_LOGARITHM};
use super::solve::{NoRoot, solve};
use super::{Clause, Evaluator, Expr, FormulaError, List, Node, Number, Value, lists, show};
use crate::order::Order;

/// The items of a `for`, each with the position in the first list that it came from.
type Gathered = (Vec<Value>, Vec<usize>);

impl Evaluator<'_> {
    pub(super) fn local(&self, name: &str) -> Outcome {
        let found = self.locals.iter().rfind(|it| *it.0 == *name);
        // Working tries the parts of a formula one by one, and leaves those that have no value.
        found
            .map(|it| it.1.clone())
            .ok_or_else(FormulaError::upstream)
    }

    fn with_locals<T>(
        &mut self,
        names: &[Arc<str>],
        values: &[&Value],
        work: impl FnOnce(&mut Self) -> Result<T, FormulaError>,
    ) -> Result<T, FormulaError> {
        let (count, pairs) = (self.locals.len(), || names.iter().zip(values));
        (self.locals).extend(pairs().map(|(name, value)| (Arc::clone(name), (*value).clone())));
        let outcome = work(self);
        self.locals.truncate(count);
        outcome.map_err(|error| match error.range.is_empty() {
            // The names in a function's body would mean nothing to its caller.
            true => error,
            false => error.during(|| {
                let each = pairs().map(|(name, value)| format!("{name} is {}", show(value)));
                format!("where {}", each.collect::<Vec<_>>().join(" and "))
            }),
        })
    }

    /// The one value of `expr`.
    fn single(&mut self, expr: &Expr, frame: Frame) -> Outcome {
        let value = self.eval(expr, frame)?;
        self.context.fuel.spend_on_copy(&value)?;
        match value {
            Value::List(_) => Err(placed(value.is_not("one value"), expr, frame)),
            value => Ok(value),
        }
    }

    fn invoke(&mut self, lambda: &Expr, values: &[&Value], frame: Frame) -> Outcome {
        let Node::Lambda(names, body) = &lambda.node else {
            return Err(FormulaError::upstream());
        };
        self.with_locals(names, values, |it| it.single(body, frame))
    }

    fn listed(&mut self, expr: &Expr, frame: Frame) -> Result<Arc<List>, FormulaError> {
        match self.eval(expr, frame)? {
            Value::List(list) => Ok(list),
            other => Err(placed(other.is_not("a list"), expr, frame)),
        }
    }

    /// With one `for`, each item keeps the day of the element that it came from.
    pub(super) fn each(&mut self, parts: &[Expr], clauses: &[Clause], frame: Frame) -> Outcome {
        let mut gathered = Gathered::default();
        let source = self.gather(&parts[0], &parts[1..], clauses, frame, &mut gathered)?;
        let (items, positions) = gathered;
        let is_nested = clauses[1..].iter().any(|it| matches!(it, Clause::For(_)));
        Ok(match source.filter(|_| !is_nested) {
            Some(source) if clauses.len() == 1 => source.with_items(items),
            source => {
                let dates = source.as_ref().and_then(|it| it.dates.as_ref());
                let dates = dates.map(|all| positions.iter().map(|at| all[*at]).collect());
                List::new(items, dates).into()
            }
        })
    }

    /// Gives the list that the first clause goes through.
    fn gather(
        &mut self,
        item: &Expr,
        parts: &[Expr],
        clauses: &[Clause],
        frame: Frame,
        gathered: &mut Gathered,
    ) -> Result<Option<Arc<List>>, FormulaError> {
        let rest = |it: &mut Self, gathered: &mut Gathered| {
            it.deeper(|it| it.gather(item, &parts[1..], &clauses[1..], frame, gathered))
        };
        match clauses.first() {
            None if gathered.0.len() == MAX_ITEMS => return Err(lists::too_long()),
            None => gathered.0.push(self.single(item, frame)?),
            Some(Clause::If) => {
                let test = self.eval(&parts[0], frame)?.truth();
                if test.map_err(|error| placed(error, &parts[0], frame))? {
                    rest(self, gathered)?;
                }
            }
            Some(Clause::For(name)) => {
                let list = self.listed(&parts[0], frame)?;
                for (position, element) in list.items.iter().enumerate() {
                    let name = std::slice::from_ref(name);
                    self.with_locals(name, &[element], |it| rest(it, gathered))?;
                    gathered.1.resize(gathered.0.len(), position);
                }
                return Ok(Some(list));
            }
        }
        Ok(None)
    }

    pub(super) fn scan(&mut self, arguments: &[Expr], frame: Frame) -> Outcome {
        let list = self.listed(&arguments[0], frame)?;
        let mut state = self.single(&arguments[1], frame)?;
        let mut states = Vec::with_capacity(list.items.len());
        for element in &list.items {
            state = self.invoke(&arguments[2], &[&state, element], frame)?;
            states.push(state.clone());
        }
        Ok(list.with_items(states))
    }

    pub(super) fn solve(&mut self, arguments: &[Expr], frame: Frame) -> Outcome {
        let given = arguments[1..].iter().map(|it| self.single(it, frame));
        let given = given.collect::<Result<Vec<_>, _>>()?;
        let percent = given.iter().any(Value::is_percent);
        let mut bounds = [given[0].number()?, given[1].number()?];
        bounds.order();
        let near = given.get(2).map(Value::number).transpose()?;
        let value = |number: &Number| Value::Number {
            number: number.clone(),
            percent,
        };
        self.guarded(|it| {
            it.context.fuel.is_rounded = true;
            let mut function = |x: &Number| {
                it.context.fuel.spend(STEPS_FOR_LOGARITHM)?;
                it.invoke(&arguments[0], &[&value(x)], frame)?
                    .number()
                    .cloned()
            };
            let is_library = frame.is_some_and(|it| it.0.built_in);
            match solve(&mut function, bounds, near) {
                Ok(root) => Ok(value(&root)),
                Err(why) if is_library => Err(briefly(why)),
                Err(why) => Err(explained(why, &|it| show::operand(&value(it)))),
            }
        })
    }
}

fn placed(error: FormulaError, expr: &Expr, frame: Frame) -> FormulaError {
    match frame {
        None => error.at(&expr.range),
        Some(_) => error,
    }
}

/// For the caller of a built-in function, who has not seen what it solves.
fn briefly(why: NoRoot) -> FormulaError {
    FormulaError::undefined(match why {
        NoRoot::Failed(error) => return error,
        NoRoot::Never { .. } => "no answer fits these numbers",
        NoRoot::Several(_) => "more than one answer fits these numbers",
        NoRoot::Jump(_) | NoRoot::Flat(_) => "these numbers do not fix the answer closely enough",
    })
}

fn explained(why: NoRoot, shown: &dyn Fn(&Number) -> String) -> FormulaError {
    let (message, help) = match why {
        NoRoot::Failed(error) => return error,
        NoRoot::Never { is_negative } => {
            let side = if is_negative { "below" } else { "above" };
            (
                format!(
                    "the formula is {side} zero at both bounds, and where it was tried between them"
                ),
                "choose bounds at which it has opposite signs",
            )
        }
        NoRoot::Several(places) => (
            format!(
                "the formula reaches zero more than once: near {} and near {}",
                shown(&places[0]),
                shown(&places[1])
            ),
            "choose bounds around one of them, or give a guess as a fourth argument",
        ),
        NoRoot::Jump(place) => (
            format!(
                "the formula jumps over zero near {}, and is never zero",
                shown(&place)
            ),
            "`round`, `if` and a division by zero make jumps; round the answer, not the formula",
        ),
        NoRoot::Flat(place) => (
            format!("the formula is zero all around {}", shown(&place)),
            "`round`, `min` and `max` make flat stretches; round the answer, not the formula",
        ),
    };
    FormulaError::undefined(message).help(help)
}
