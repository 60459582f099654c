//! The primitives that look at a series' dates.

use super::context::{Context, Outcome};
use super::{Date, FormulaError, List, Value, lists};

fn series(value: &Value) -> Result<(&List, &[Date]), FormulaError> {
    let list = value.list()?;
    let undated = || {
        FormulaError::mistyped("this list has no dates").help(
            "a dated series comes from a CSV file with a date column; `date = \"Column\"` names it",
        )
    };
    Ok((list, list.dates.as_deref().ok_or_else(undated)?))
}

fn outside(what: String, dates: &[Date]) -> FormulaError {
    FormulaError::undefined(match (dates.first(), dates.last()) {
        (Some(first), Some(last)) => format!("{what}; the series runs from {first} to {last}"),
        _ => "the series is empty".into(),
    })
}

pub fn at(arguments: &[Value], _: &mut Context) -> Outcome {
    let ((list, dates), day) = (series(&arguments[0])?, arguments[1].day()?);
    match dates.partition_point(|date| *date <= day) {
        0 => Err(outside(
            format!("there is no value on or before {day}"),
            dates,
        )),
        after => Ok(list.items[after - 1].clone()),
    }
}

pub fn between(arguments: &[Value], context: &mut Context) -> Outcome {
    let (list, dates) = series(&arguments[0])?;
    let (from, to) = (arguments[1].day()?, arguments[2].day()?);
    let range = dates.partition_point(|it| *it < from)..dates.partition_point(|it| *it <= to);
    if range.is_empty() {
        return Err(outside(
            format!("there is no value from {from} to {to}"),
            dates,
        ));
    }
    Ok(lists::window(list, range, &mut context.fuel)?.into())
}

pub fn monthly(arguments: &[Value], context: &mut Context) -> Outcome {
    let (list, dates) = series(&arguments[0])?;
    let month = |position: usize| dates.get(position).map(|it| (it.year(), it.month()));
    lists::keep(list, &mut context.fuel, |position| {
        month(position) != month(position + 1)
    })
}

pub fn on_dates_of(arguments: &[Value], context: &mut Context) -> Outcome {
    let ((list, dates), (_, others)) = (series(&arguments[0])?, series(&arguments[1])?);
    lists::keep(list, &mut context.fuel, |position| {
        others.binary_search(&dates[position]).is_ok()
    })
}

pub fn dates(arguments: &[Value], context: &mut Context) -> Outcome {
    let (list, dates) = series(&arguments[0])?;
    lists::build(list, |position| {
        let day = Value::Text(dates[position].to_string().into());
        context.fuel.spend_on_copy(&day).map(|()| day)
    })
}

pub fn undated(arguments: &[Value], context: &mut Context) -> Outcome {
    let list = arguments[0].list()?;
    Ok(lists::window(list, 0..list.items.len(), &mut context.fuel)?
        .items
        .into())
}
