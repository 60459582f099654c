//! The primitives on single days. A day is its text, `2020-03-23`.

use jiff::Span;

use super::context::{Context, Outcome};
use super::{Date, FormulaError, Number, Value};

pub fn days_between(from: Date, to: Date) -> Number {
    (to.duration_since(from).as_hours() / 24).into()
}

pub fn add_days(arguments: &[Value], _: &mut Context) -> Outcome {
    add(arguments, Span::try_days)
}

pub fn add_months(arguments: &[Value], _: &mut Context) -> Outcome {
    add(arguments, Span::try_months)
}

fn add(arguments: &[Value], span: fn(Span, i64) -> Result<Span, jiff::Error>) -> Outcome {
    let (day, count) = (arguments[0].day()?, arguments[1].whole()?.to_i64());
    let later = count.and_then(|count| day.checked_add(span(Span::new(), count).ok()?).ok());
    match later.filter(|it| it.year() >= 0) {
        Some(later) => Ok(Value::Text(later.to_string().into())),
        None => Err(FormulaError::undefined(
            "the calendar runs from the year 0 to 9999",
        )),
    }
}
