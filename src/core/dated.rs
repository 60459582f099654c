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

fn day(value: &Value) -> Result<Date, FormulaError> {
    let day = match value {
        Value::Text(text) if text.len() == "2020-03-23".len() => text.parse().ok(),
        _ => None,
    };
    day.ok_or_else(|| value.is_not("a day of the calendar, such as \"2020-03-23\""))
}

fn outside(what: String, dates: &[Date]) -> FormulaError {
    FormulaError::undefined(match (dates.first(), dates.last()) {
        (Some(first), Some(last)) => format!("{what}; the series runs from {first} to {last}"),
        _ => "the series is empty".into(),
    })
}

pub fn at(arguments: &[Value], _: &mut Context) -> Outcome {
    let ((list, dates), day) = (series(&arguments[0])?, day(&arguments[1])?);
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
    let (from, to) = (day(&arguments[1])?, day(&arguments[2])?);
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
    keep(list, dates, context, |position| {
        month(position) != month(position + 1)
    })
}

pub fn on_dates_of(arguments: &[Value], context: &mut Context) -> Outcome {
    let ((list, dates), (_, others)) = (series(&arguments[0])?, series(&arguments[1])?);
    keep(list, dates, context, |position| {
        others.binary_search(&dates[position]).is_ok()
    })
}

pub fn undated(arguments: &[Value], context: &mut Context) -> Outcome {
    let list = arguments[0].list()?;
    Ok(lists::window(list, 0..list.items.len(), &mut context.fuel)?
        .items
        .into())
}

fn keep(
    list: &List,
    dates: &[Date],
    context: &mut Context,
    wanted: impl Fn(usize) -> bool,
) -> Outcome {
    (list.items.iter()).try_for_each(|item| context.fuel.spend_on_copy(item))?;
    let (items, dates): (_, Vec<_>) = (0..dates.len())
        .filter(|position| wanted(*position))
        .map(|position| (list.items[position].clone(), dates[position]))
        .unzip();
    Ok(List::new(items, Some(dates.into())).into())
}
