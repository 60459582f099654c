//! A column of dates. Whether the day or the month comes first is decided for the column as a whole.

use jiff::fmt::strtime::BrokenDownTime;

use super::date::{Order, Written, is_date};
use super::{Cell, Flaw, brief};
use crate::core::Date;

/// A year of two digits is read as 2000 to 2049 or 1969 to 1999; between them it could be either.
const UNCLEAR_YEARS: std::ops::Range<i32> = 50..69;

/// Reads cells by an author's `date_format`. What that does not match exactly, such as a month's
/// name in another language, is read in the format's order.
fn read_as(cells: &[&Cell], format: &str) -> Result<Vec<Date>, Flaw> {
    let order = match format.chars().find(|c| "deEmbBhyYFDM".contains(*c)) {
        Some('D') if format.contains("%D") => Order::Month,
        Some('d' | 'e' | 'D') => Order::Day,
        Some('y' | 'Y' | 'F') => Order::Year,
        Some(_) => Order::Month,
        None if format.contains("%s") => Order::Year,
        None => {
            let flaw = Flaw::in_setting("date_format", "this format names no day, month or year");
            return Err(flaw.help("write it as `%d/%m/%Y`"));
        }
    };
    let exactly = |cell: &str| {
        let date = BrokenDownTime::parse(format, cell).ok()?.to_date().ok()?;
        (date.year() >= 1000).then_some(date)
    };
    let read = |cell: &&Cell| {
        let date = exactly(&cell.text).or_else(|| Written::read(&cell.text)?.date(order));
        date.ok_or_else(|| {
            Flaw::at(
                cell.range.clone(),
                format!(
                    "`{}` is not a date of the form `{format}`",
                    brief(&cell.text)
                ),
            )
        })
    };
    let dates = cells.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    check_centuries(cells, &dates).map(|()| dates)
}

pub fn read(cells: &[&Cell], format: Option<&str>) -> Result<Vec<Date>, Flaw> {
    if let Some(format) = format {
        return read_as(cells, format);
    }
    let written: Vec<Option<Written>> =
        cells.iter().map(|cell| Written::read(&cell.text)).collect();
    // Each reading runs as far as it can; a whole one is as long as the column.
    let [by_day, by_month, by_year] = [Order::Day, Order::Month, Order::Year]
        .map(|order| Vec::from_iter(written.iter().map_while(|it| it.as_ref()?.date(order))));
    let is_whole = |dates: &[Date]| dates.len() == cells.len();
    let is_dotted = written.iter().flatten().all(|it| it.dotted);
    let dates = if is_whole(&by_day) && is_whole(&by_month) && !is_dotted {
        settle(cells, [(&by_day, Order::Day), (&by_month, Order::Month)])?;
        by_day
    } else if is_whole(&by_day) {
        by_day
    } else if is_whole(&by_month) {
        by_month
    } else {
        return Err(no_date(cells[by_day.len().max(by_month.len())]));
    };
    // Nearly any `24-01-31` can be read both ways; the wrong way scatters the rows over decades.
    let extent = |dates: &[Date]| Some(dates.iter().max()?.duration_since(*dates.iter().min()?));
    if is_whole(&by_year) && extent(&by_year) < extent(&dates) {
        settle(cells, [(&dates, Order::Day), (&by_year, Order::Year)])?;
    }
    let lacks_year = |it: &Written| it.lacks_day() && it.has_short_year();
    if written.iter().flatten().all(lacks_year)
        && let Some(at) = dates
            .windows(2)
            .position(|pair| pair[0].month() == pair[1].month())
    {
        let message = format!(
            "`{}` may be a month of a year, or a day with no year",
            brief(&cells[at].text)
        );
        return Err(Flaw::at(cells[at].range.clone(), message)
            .help("write years in full, or add `date_format = \"%b-%y\"`"));
    }
    check_centuries(cells, &dates).map(|()| dates)
}

/// Refuses two readings that differ.
fn settle(
    cells: &[&Cell],
    [(a, a_order), (b, b_order)]: [(&[Date], Order); 2],
) -> Result<(), Flaw> {
    let Some(at) = (0..cells.len()).find(|at| a[*at] != b[*at]) else {
        return Ok(());
    };
    let text = &cells[at].text;
    let mark = text.chars().find(|c| "/-.".contains(*c)).unwrap_or(' ');
    let year = if Written::read(text).is_some_and(|it| it.has_short_year()) {
        "%y"
    } else {
        "%Y"
    };
    let setting = |order| match order {
        Order::Day => format!("`date_format = \"%d{mark}%m{mark}{year}\"`"),
        Order::Month => format!("`date_format = \"%m{mark}%d{mark}{year}\"`"),
        Order::Year => format!("`date_format = \"{year}{mark}%m{mark}%d\"`"),
    };
    let [first, second] = [a[at], b[at]].map(|date| date.strftime("%-d %B %Y"));
    let message = format!("`{text}` may be {first} or {second}, and no other row tells which");
    let help = format!(
        "beside `csv`, add {} for the first, or {} for the second",
        setting(a_order),
        setting(b_order)
    );
    Err(Flaw::at(cells[at].range.clone(), message).help(help))
}

fn check_centuries(cells: &[&Cell], dates: &[Date]) -> Result<(), Flaw> {
    let is_unclear = |(cell, date): &(&&Cell, &Date)| {
        UNCLEAR_YEARS.contains(&(i32::from(date.year()) - 2000))
            && Written::read(&cell.text).is_some_and(|it| it.has_short_year())
    };
    cells
        .iter()
        .zip(dates)
        .find(is_unclear)
        .map_or(Ok(()), |(cell, date)| {
            let message = format!(
                "`{}` may be in {} or in {}",
                cell.text,
                date.year() - 100,
                date.year()
            );
            Err(Flaw::at(cell.range.clone(), message)
                .help("save the file with years of four digits"))
        })
}

fn no_date(cell: &Cell) -> Flaw {
    let (message, help) = match is_date(&cell.text) {
        true => (
            format!(
                "`{}` has its day and month the other way round from earlier rows",
                cell.text
            ),
            "a spreadsheet may have rewritten some of the dates; download the file again",
        ),
        false if cell.text.is_empty() => (
            "this row has a value but no date".into(),
            "add its date, or delete the row",
        ),
        false => (
            format!("`{}` is not a date", brief(&cell.text)),
            "correct the cell; `date_format` describes an unusual form, `skip` leaves out a row by its label, and `date = false` ignores the dates",
        ),
    };
    Flaw::at(cell.range.clone(), message).help(help)
}
