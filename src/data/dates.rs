//! A column of dates. Whether the day or the month comes first is decided for the column as a whole.

use jiff::fmt::strtime::BrokenDownTime;

use super::words::{DATE_FILLERS, MONTHS, WEEKDAYS, folded};
use super::{Cell, Flaw, brief};
use crate::core::Date;

/// A year of two digits is read as 2000 to 2049 or 1969 to 1999; between them it could be either.
const UNCLEAR_YEARS: std::ops::Range<i32> = 50..69;

/// Which part comes first in a date such as `01/02/03`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Order {
    Day,
    Month,
    Year,
}

/// A cell taken apart.
struct Written {
    /// Each number, and how many digits it has.
    numbers: Vec<(i64, usize)>,
    /// From a month's name or a quarter.
    month: Option<i64>,
    dotted: bool,
}

/// Whether a cell is a date whatever its column is called. A bare number is not.
pub fn is_date(cell: &str) -> bool {
    Written::read(cell).is_some_and(|it| {
        !it.is_bare_number()
            && [Order::Day, Order::Month]
                .iter()
                .any(|order| it.date(*order).is_some())
    })
}

/// Whether a cell is a date once its column is known to hold them: `20240131`, `2024`.
pub fn may_be_date(cell: &str) -> bool {
    is_date(cell) || Written::read(cell).is_some_and(|it| it.date(Order::Year).is_some())
}

/// Whether a date is written as in countries with a decimal comma: `31.01.2024`.
pub fn is_dotted(cell: &str) -> bool {
    Written::read(cell).is_some_and(|it| it.dotted && it.numbers.len() == 3)
}

fn month_named(word: &str) -> Option<i64> {
    let starts =
        |names: &&[&str]| word.chars().count() >= 3 && names.iter().any(|it| it.starts_with(word));
    let mut months = (1..).zip(&MONTHS).filter(|(_, names)| starts(names));
    months
        .next()
        .filter(|_| months.next().is_none())
        .map(|(month, _)| month)
}

impl Written {
    fn read(cell: &str) -> Option<Self> {
        (cell.len() <= 80).then_some(())?;
        let text = if cell.is_ascii() {
            cell.to_ascii_lowercase()
        } else {
            folded(cell)
        };
        // The time of day and its zone are dropped: the day is the one that is written.
        let day = match text.split_once(':') {
            Some((before, _)) => before.trim_end_matches(|c: char| c.is_ascii_digit()),
            None => text.trim_end_matches('z'),
        };
        let dotted = day.contains('.') && !day.contains(['-', '/']);
        let mut written = Self {
            numbers: Vec::new(),
            month: None,
            dotted,
        };
        let (mut rest, mut quarter) = (day, false);
        while let Some(first) = rest.chars().next() {
            let length = |test: fn(char) -> bool| rest.find(|c| !test(c)).unwrap_or(rest.len());
            let (token, after) = rest.split_at(match first {
                '0'..='9' => length(|c| c.is_ascii_digit()),
                _ if first.is_alphabetic() => length(char::is_alphabetic),
                _ => first.len_utf8(),
            });
            rest = after;
            match token {
                "1" | "2" | "3" | "4" if std::mem::take(&mut quarter) => {
                    written.month = Some(token.parse::<i64>().ok()? * 3 - 2);
                }
                _ if first.is_ascii_digit() => {
                    written.numbers.push((token.parse().ok()?, token.len()))
                }
                "q" => quarter = true,
                "-" | "/" | "." | "," | " " | "'" | "’" | "–" | "‐" | "_" => {}
                _ if DATE_FILLERS.contains(&token) => {}
                _ if let Some(month) = month_named(token) => written.month = Some(month),
                _ if token.len() >= 2 && WEEKDAYS.iter().any(|it| it.starts_with(token)) => {}
                _ => return None,
            }
        }
        // `2024,10` and `1 2024` are numbers, whatever else they could be.
        let is_number = written.month.is_none()
            && written.numbers.len() == 2
            && day.trim().contains([',', ' ']);
        (!quarter && !is_number && !day.starts_with('-')).then_some(written)
    }

    fn is_bare_number(&self) -> bool {
        self.month.is_none() && self.numbers.len() <= 1 + usize::from(self.dotted)
    }

    fn date(&self, order: Order) -> Option<Date> {
        let (year, month, day) = match (self.month, &self.numbers[..]) {
            (Some(month), &[year @ (_, 2 | 4)]) => (year, month, 1),
            (Some(month), &[year @ (_, 4), (day, ..=2)]) => (year, month, day),
            (Some(month), &[year @ (_, 2), (day, ..=2)]) if order == Order::Year => {
                (year, month, day)
            }
            (Some(month), &[(day, ..=2), year @ (_, 2 | 4)]) => (year, month, day),
            (Some(_), _) => return None,
            (_, &[year @ (_, 4), (month, ..=2), (day, ..=2)]) => (year, month, day),
            (_, &[year @ (_, 2), (month, ..=2), (day, ..=2)]) if order == Order::Year => {
                (year, month, day)
            }
            (_, &[(a, ..=2), (b, ..=2), year @ (_, 2 | 4)]) => match order {
                Order::Day => (year, b, a),
                Order::Month => (year, a, b),
                Order::Year => return None,
            },
            // A spreadsheet that took `1871.10` for a number has dropped its last zero.
            (_, &[year @ (_, 4), (1, 1)]) if self.dotted => (year, 10, 1),
            (_, &[year @ (_, 4), (month, 2)]) => (year, month, 1),
            (_, &[year @ (_, 4), (month, 1)]) if !self.dotted => (year, month, 1),
            (_, &[(month, ..=2), year @ (_, 4)]) => (year, month, 1),
            (_, &[(number, digits)]) => return counted(number, digits),
            _ => return None,
        };
        let year = match year {
            (short @ ..69, 2) => 2000 + short,
            (short, 2) => 1900 + short,
            (long, _) => long,
        };
        day_of(year, month, day)
    }

    fn has_short_year(&self) -> bool {
        self.numbers.iter().all(|(_, digits)| *digits <= 2)
    }
}

fn day_of(year: i64, month: i64, day: i64) -> Option<Date> {
    (1000..2400).contains(&year).then_some(())?;
    Date::new(year as i16, month.try_into().ok()?, day.try_into().ok()?).ok()
}

/// A date that is one number: `2024`, `202401`, `20240131`, a spreadsheet's count of days, or
/// Unix time in seconds or milliseconds.
fn counted(number: i64, digits: usize) -> Option<Date> {
    let after = |start: Date, days: i64| {
        start
            .checked_add(jiff::Span::new().try_days(days).ok()?)
            .ok()
    };
    let unix = jiff::civil::date(1970, 1, 1);
    match digits {
        4 => day_of(number, 1, 1),
        5 => after(jiff::civil::date(1899, 12, 30), number),
        6 if number >= 180_000 => day_of(number / 100, number % 100, 1),
        8 => day_of(number / 10_000, number / 100 % 100, number % 100),
        9 | 10 => after(unix, number / 86_400),
        12 | 13 => after(unix, number / 86_400_000),
        _ => None,
    }
}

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
    let lacks_year = |it: &Written| it.numbers.len() == 1 && it.has_short_year();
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
            "correct the cell; `date_format` describes an unusual form, and `date = false` ignores the dates",
        ),
    };
    Flaw::at(cell.range.clone(), message).help(help)
}
