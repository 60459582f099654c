//! Taking lists apart, and pairing their elements without ever mixing up days.

use std::ops::Range;

use super::context::Fuel;
use super::limits::MAX_ITEMS;
use super::{Fault, FormulaError, List, Value};

/// Of lists that go element by element, the one whose days the result takes. Nothing if there is
/// no list among `values`.
pub fn pattern<'a>(
    values: impl Iterator<Item = &'a Value>,
) -> Result<Option<&'a List>, FormulaError> {
    let mut pattern: Option<&List> = None;
    for list in values.filter_map(Value::as_list) {
        pattern = Some(match pattern {
            Some(earlier) => pair(earlier, list)?,
            None => list,
        });
    }
    Ok(pattern)
}

fn pair<'a>(a: &'a List, b: &'a List) -> Result<&'a List, FormulaError> {
    let (a_count, b_count) = (a.items.len(), b.items.len());
    if let (Some(a_days), Some(b_days)) = (&a.dates, &b.dates)
        && a_days != b_days
        && a.calendar.as_ref().unwrap_or(a_days) != b.calendar.as_ref().unwrap_or(b_days)
    {
        let detail = match a_days.iter().zip(b_days.iter()).find(|(a, b)| a != b) {
            Some((a, b)) => format!("one has {a} where the other has {b}"),
            None => format!("one has {a_count} values and the other {b_count}"),
        };
        let help = "`on_dates_of(a, b)` keeps the days of `a` that `b` has too; \
                    `undated(a)` pairs by position";
        return Err(
            FormulaError::mistyped(format!("the series' dates differ: {detail}")).help(help),
        );
    }
    if a.has_other_gaps(b) {
        let help = "beside `csv`, `with = [\"Other column\"]` keeps the rows that have both; \
                    `undated(a)` pairs by position";
        let message = "the columns lack values in different rows, so they do not line up";
        return Err(FormulaError::mistyped(message).help(help));
    }
    if a_count != b_count {
        let message = format!("the lists differ in length: {a_count} values against {b_count}");
        return Err(FormulaError::mistyped(message));
    }
    // A change from one day to the next belongs to the later day.
    let first_day = |list: &List| list.dates.as_ref().map(|days| days.first().copied());
    let rank = |list: &List| (first_day(list), list.gaps.is_some());
    Ok(if rank(b) > rank(a) { b } else { a })
}

/// A list's element; a single value stands for all.
pub fn element(value: &Value, position: usize) -> &Value {
    value.as_list().map_or(value, |list| &list.items[position])
}

/// A list like `pattern`, with what `each` gives for every position.
pub fn build(
    pattern: &List,
    mut each: impl FnMut(usize) -> Result<Value, FormulaError>,
) -> Result<Value, FormulaError> {
    let mut items = Vec::with_capacity(pattern.items.len());
    for position in 0..pattern.items.len() {
        items.push(each(position).map_err(|error| {
            error.during(|| match &pattern.dates {
                Some(dates) => format!("on {}", dates[position]),
                None => format!("at position {position}"),
            })
        })?);
    }
    Ok(pattern.with_items(items))
}

/// Applies `each` to single values, or element by element where some are lists.
pub fn broadcast<const N: usize>(
    values: [&Value; N],
    fuel: &mut Fuel,
    mut each: impl FnMut([&Value; N], &mut Fuel) -> Result<Value, FormulaError>,
) -> Result<Value, FormulaError> {
    let Some(pattern) = pattern(values.into_iter())? else {
        return each(values, fuel);
    };
    build(pattern, |position| {
        let item = each(values.map(|value| element(value, position)), fuel)?;
        fuel.spend_on_copy(&item)?;
        Ok(item)
    })
}

/// A position counted from the start, where a negative one was counted from the end.
fn offset(list: &List, position: &Value) -> Result<i64, FormulaError> {
    let whole = position.number()?.to_i64();
    let whole = whole.ok_or_else(|| position.is_not("a whole position"))?;
    Ok(if whole < 0 {
        whole + list.items.len() as i64
    } else {
        whole
    })
}

pub fn index(list: &List, position: &Value) -> Result<Value, FormulaError> {
    let at = usize::try_from(offset(list, position)?).ok();
    at.and_then(|at| list.items.get(at))
        .cloned()
        .ok_or_else(|| {
            let (count, position) = (list.items.len(), super::show::operand(position));
            FormulaError::undefined(format!("a list of {count} has no position {position}"))
                .help("positions count from 0, and -1 is the last")
        })
}

/// The elements at the `wanted` positions, on their own days.
pub fn keep(
    list: &List,
    fuel: &mut Fuel,
    wanted: impl Fn(usize) -> bool,
) -> Result<Value, FormulaError> {
    (list.items.iter()).try_for_each(|item| fuel.spend_on_copy(item))?;
    let kept = || (0..list.items.len()).filter(|position| wanted(*position));
    let dates = (list.dates.as_ref()).map(|dates| kept().map(|at| dates[at]).collect());
    Ok(List::new(kept().map(|at| list.items[at].clone()).collect(), dates).into())
}

/// The elements for which the test at the same position holds.
pub fn filter(list: &List, tests: &List, fuel: &mut Fuel) -> Result<Value, FormulaError> {
    pair(list, tests)?;
    tests.items.iter().try_for_each(|it| it.truth().map(drop))?;
    keep(list, fuel, |at| tests.items[at] == Value::Bool(true))
}

pub fn slice(
    list: &List,
    from: Option<&Value>,
    to: Option<&Value>,
    fuel: &mut Fuel,
) -> Result<Value, FormulaError> {
    let count = list.items.len();
    let bound = |position: Option<&Value>, default: usize| match position {
        Some(position) => offset(list, position).map(|at| at.clamp(0, count as i64) as usize),
        None => Ok(default),
    };
    let from = bound(from, 0)?;
    let mut part = window(list, from..bound(to, count)?.max(from), fuel)?;
    part.calendar = list.calendar.clone().or_else(|| list.dates.clone());
    part.gaps = list.gaps.clone();
    Ok(part.into())
}

pub fn window(list: &List, range: Range<usize>, fuel: &mut Fuel) -> Result<List, FormulaError> {
    let items = &list.items[range.clone()];
    items.iter().try_for_each(|item| fuel.spend_on_copy(item))?;
    let dates = list.dates.as_ref().map(|dates| dates[range].into());
    Ok(List::new(items.to_vec(), dates))
}

pub fn too_long() -> FormulaError {
    FormulaError::new(
        Fault::Limit,
        format!("a list holds at most {MAX_ITEMS} values"),
    )
}
