//! Operators on single values, and the rule for which results are shown as percentages.

use super::context::Fuel;
use super::limits::STEPS_FOR_POWER;
use super::{Date, FormulaError, Number, Operator, Precedence, Value, calendar};

pub fn apply(
    operator: Operator,
    left: &Value,
    right: &Value,
    fuel: &mut Fuel,
) -> Result<Value, FormulaError> {
    match operator {
        Operator::And => return Ok(Value::Bool(left.truth()? & right.truth()?)),
        Operator::Or => return Ok(Value::Bool(left.truth()? | right.truth()?)),
        Operator::Equal => return Ok(Value::Bool(equal(left, right)?)),
        Operator::NotEqual => return Ok(Value::Bool(!equal(left, right)?)),
        _ => {}
    }
    if operator.precedence() == Precedence::Comparison
        && let Some(first) = left.as_day()
    {
        let [a, b] =
            [first, right.day()?].map(|it| Value::from(calendar::days_between(Date::ZERO, it)));
        return apply(operator, &a, &b, fuel);
    }
    let (a, b) = (left.number()?, right.number()?);
    fuel.spend_on(if a.bits() > b.bits() { a } else { b })?;
    let (a_rate, b_rate) = (left.is_percent(), right.is_percent());
    // A rate times an amount is an amount, and `1 + rate` is a factor; a rate and 0 stay a rate.
    let both_rates = (a_rate && (b_rate || b.is_zero())) || (b_rate && a.is_zero());
    let (number, percent) = match operator {
        Operator::Less => return Ok(Value::Bool(a < b)),
        Operator::LessOrEqual => return Ok(Value::Bool(a <= b)),
        Operator::Greater => return Ok(Value::Bool(a > b)),
        Operator::GreaterOrEqual => return Ok(Value::Bool(a >= b)),
        Operator::Add => (a + b, both_rates),
        Operator::Subtract => (a - b, both_rates),
        Operator::Multiply => (a * b, a_rate && b_rate),
        Operator::Divide => (divide(a, b)?, a_rate && !b_rate),
        _ => (power(a, b, fuel)?, false),
    };
    let number = number.bounded()?;
    Ok(Value::Number { number, percent })
}

fn divide(a: &Number, b: &Number) -> Result<Number, FormulaError> {
    (a.checked_div(b)).ok_or_else(|| FormulaError::undefined("this divides by zero"))
}

pub fn power(base: &Number, exponent: &Number, fuel: &mut Fuel) -> Result<Number, FormulaError> {
    if exponent
        .to_i64()
        .is_none_or(|times| times.unsigned_abs() > 16)
    {
        fuel.spend(STEPS_FOR_POWER + base.bits() * base.bits() / 1_024)?;
    }
    let result = base.pow(exponent, fuel)?;
    fuel.spend_on(&result)?;
    Ok(result)
}

fn equal(left: &Value, right: &Value) -> Result<bool, FormulaError> {
    match (left, right) {
        (Value::Text(a), Value::Text(b)) => Ok(a == b),
        (Value::Text(_), _) => Err(right.is_not("text")),
        (Value::Bool(a), _) => Ok(*a == right.truth()?),
        _ => Ok(left.number()? == right.number()?),
    }
}

pub fn negate(value: &Value) -> Result<Value, FormulaError> {
    Ok(Value::Number {
        number: value.number().map(|number| -number)?,
        percent: value.is_percent(),
    })
}

pub fn percent(value: &Value) -> Result<Value, FormulaError> {
    Ok(Value::Number {
        number: value.number()?.shift(-2).bounded()?,
        percent: true,
    })
}
