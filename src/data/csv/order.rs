//! Dated rows as one series: of one frequency, oldest first, and each date once.

use std::collections::BTreeMap;

use super::Keep;
use super::pick::LeftOut;
use super::sift::Record;
use super::table::Table;
use crate::core::{Date, List, Value};
use crate::data::{Cell, Flaw, Reason, brief, dates, numbers, quoted};
use crate::order::Order;

type Dated<'a> = (Date, Value, &'a Record<'a>);

/// A year and its first month have the same date, and neither may pass for the other.
pub fn one_frequency(
    table: &Table,
    records: &mut Vec<Record>,
    left_out: &mut LeftOut,
) -> Result<(), Flaw> {
    let mut kinds = BTreeMap::new();
    for kind in records.iter().filter_map(|it| it.frequency) {
        *kinds.entry(kind).or_insert(0) += 1;
    }
    let choices = kinds
        .iter()
        .map(|(kind, count)| format!("`frequency = \"{}\"` keeps {count}", kind.name()));
    let help = format!(
        "of the rows, {}",
        choices.collect::<Vec<_>>().join(", and ")
    );
    if let Some(wanted) = table.settings.frequency {
        if !kinds.is_empty() && !kinds.contains_key(&wanted) {
            return Err(Flaw::in_setting(
                "frequency",
                format!("no row is dated by a {}", wanted.name()),
            )
            .help(help));
        }
        let others = records.extract_if(.., |it| it.frequency.is_some_and(|own| own != wanted));
        left_out.extend(others.map(|it| (it.place, Reason::OtherFrequency)));
        return Ok(());
    }
    let mut dated = records
        .iter()
        .filter_map(|it| Some((it.frequency?, &it.day)));
    let Some((usual, first)) = dated
        .next()
        .filter(|_| table.settings.date_format.is_none())
    else {
        return Ok(());
    };
    dated
        .find(|(own, _)| *own != usual)
        .map_or(Ok(()), |(own, day)| {
            let message = format!(
                "`{}` is a {}, but `{}` is a {}",
                brief(&day.text),
                own.name(),
                brief(&first.text),
                usual.name()
            );
            Err(Flaw::at(day.range.clone(), message)
                .related(first.range.clone(), "earlier in the column")
                .help(format!(
                    "correct the date, or choose one kind beside `csv`: {help}"
                )))
        })
}

/// `empty_days`, which have no value, still show whether the day or the month comes first. `used`
/// are the columns of the dates and the values.
pub fn series(
    table: &Table,
    records: &[Record],
    values: Vec<Value>,
    empty_days: &[Cell],
    used: &[usize],
    left_out: &mut LeftOut,
) -> Result<Value, Flaw> {
    let cells: Vec<&Cell> = records.iter().map(|it| &it.day).chain(empty_days).collect();
    let days = dates::read(&cells, table.settings.date_format.as_deref())?;
    let rows = days.into_iter().zip(values).zip(records);
    let mut rows: Vec<Dated> = rows
        .map(|((day, value), record)| (day, value, record))
        .collect();
    rows.order_by_key(|(day, ..)| *day);
    check_repeats(table, &rows, used)?;
    let (mut days, mut values) = (Vec::new(), Vec::new());
    for same in rows.chunk_by(|a, b| a.0 == b.0) {
        let kept = if table.settings.duplicates == Some(Keep::Last) {
            same.len() - 1
        } else {
            0
        };
        let others = (0..same.len()).filter(|at| *at != kept);
        left_out.extend(others.map(|at| (same[at].2.place.clone(), Reason::Duplicate)));
        days.push(same[kept].0);
        values.push(same[kept].1.clone());
    }
    Ok(List::new(values, Some(days.into())).into())
}

/// `duplicates` is for a date that was entered again, or for times of one day. Where most dates
/// repeat under different labels, the file holds several series or periods, and it would keep one
/// of them by chance.
fn check_repeats(table: &Table, rows: &[Dated], used: &[usize]) -> Result<(), Flaw> {
    let groups = || rows.chunk_by(|a, b| a.0 == b.0);
    let repeated = || groups().filter(|same| same.len() > 1);
    let Some([(day, _, first), (.., again), ..]) =
        repeated().min_by_key(|same| same[1].2.place.start)
    else {
        return Ok(());
    };
    let (count, lost) = (groups().count(), rows.len() - groups().count());
    let differs = |same: &[Dated], at: usize| same[0].2.row.cell(at) != same[1].2.row.cell(at);
    let is_label = |at: &usize| {
        let cells = [first, again].map(|it| it.row.cell(*at));
        let is_name = |cell: &&str| !numbers::is_missing(cell) && !numbers::is_number(cell);
        !used.contains(at) && cells[0] != cells[1] && cells.iter().all(is_name)
    };
    let is_time = |cell: &str| {
        cell.split_once(':')
            .is_some_and(|(hour, _)| hour.ends_with(|c: char| c.is_ascii_digit()))
    };
    let has_times = first
        .row
        .cells
        .iter()
        .zip(&again.row.cells)
        .any(|(a, b)| a != b && is_time(a));
    let label = (0..table.width).find(is_label).filter(|_| !has_times);
    let is_systematic = 2 * repeated().count() > count && lost > 1;
    let is_several =
        is_systematic && label.is_some_and(|at| repeated().all(|same| differs(same, at)));
    if table.settings.duplicates.is_some() && !is_several {
        return Ok(());
    }
    let mut ways = Vec::new();
    if let Some(at) = label {
        let (name, cell) = (table.setting_for(at), quoted(first.row.cell(at)));
        ways.push(format!("{} tells them apart, so put it in `where`: `where = {{ {name} = {cell} }}` picks one series", table.title(at)));
    }
    if is_systematic && !has_times {
        ways.push(
            "if another column divides the year, name both, as in `date = [\"Year\", \"Period\"]`"
                .into(),
        );
    } else {
        let total = rows.len();
        ways.push(format!("`duplicates = \"first\"` or `\"last\"` keeps one row for each date, in the file's order, and leaves out {lost} of {total}"));
    }
    ways.push("`date = false` keeps every row, undated".into());
    Err(Flaw::at(
        again.day.range.clone(),
        format!("{day} has more than one row"),
    )
    .related(first.day.range.clone(), "the first of them")
    .help(ways.join("; ")))
}
