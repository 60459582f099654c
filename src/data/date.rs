//! One cell as a date or a period.

use jiff::civil::{ISOWeekDate, Weekday};

use super::Frequency;
use super::words::{DATE_FILLERS, MONTHS, WEEKDAYS, folded, without_note};
use crate::core::Date;

/// Which part comes first in a date such as `01/02/03`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Day,
    Month,
    Year,
}

/// A cell taken apart.
pub struct Written {
    /// Each number, and how many digits it has.
    numbers: Vec<(i64, usize)>,
    /// From a month's name or a numbered period.
    month: Option<i64>,
    pub dotted: bool,
    /// From a mark such as the `Q` of `2024-Q1`.
    period: Option<Frequency>,
}

/// Whether a cell is a date whatever its column is called. A bare number is not.
pub fn is_date(cell: &str) -> bool {
    if cell
        .bytes()
        .filter(|it| !it.is_ascii_digit())
        .eq(cell.contains('.').then_some(b'.'))
    {
        return false;
    }
    Written::read(cell).is_some_and(|it| {
        !it.is_bare_number()
            && [Order::Day, Order::Month]
                .iter()
                .any(|order| it.date(*order).is_some())
    })
}

/// Whether a cell is a date once its column is known to hold them: `20240131`, `2024`.
pub fn may_be_date(cell: &str) -> bool {
    frequency_of(cell).is_some()
}

/// The period that a cell stands for, if it may be a date.
pub fn frequency_of(cell: &str) -> Option<Frequency> {
    let written = Written::read(cell)?;
    let orders = [Order::Year, Order::Day, Order::Month];
    orders.into_iter().find_map(|order| written.date(order))?;
    Some(
        match (written.period, written.month, &written.numbers[..]) {
            (Some(period), ..) => period,
            (_, None, [(_, 4)]) => Frequency::Year,
            (_, None, [(_, 6)] | [_, _]) | (_, Some(_), [_]) => Frequency::Month,
            _ => Frequency::Day,
        },
    )
}

/// The year of a cell such as `2024`, `FY2024` or `2024/25`, which may as well be a number.
pub fn year_in(cell: &str) -> Option<i16> {
    let start = cell.strip_prefix("FY").unwrap_or(cell).trim_start();
    let digits = without_note(start).0.split(['/', '-', '–']).next()?;
    digits
        .parse()
        .ok()
        .filter(|year| (1700..=2200).contains(year))
}

/// Whether a date is written as in countries with a decimal comma: `31.01.2024`.
pub fn is_dotted(cell: &str) -> bool {
    Written::read(cell).is_some_and(|it| it.dotted && it.numbers.len() == 3)
}

/// Runs of digits, runs of letters, and each other character.
pub fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let length = |test: fn(char) -> bool| rest.find(|c| !test(c)).unwrap_or(rest.len());
        let (token, after) = rest.split_at(match first {
            '0'..='9' => length(|c| c.is_ascii_digit()),
            _ if first.is_alphabetic() => length(char::is_alphabetic),
            _ => first.len_utf8(),
        });
        rest = after;
        Some(token)
    })
}

pub fn month_named(word: &str) -> Option<i64> {
    let starts =
        |names: &&[&str]| word.chars().count() >= 3 && names.iter().any(|it| it.starts_with(word));
    let mut months = (1..).zip(&MONTHS).filter(|(_, names)| starts(names));
    months
        .next()
        .filter(|_| months.next().is_none())
        .map(|(month, _)| month)
}

impl Written {
    pub fn read(cell: &str) -> Option<Self> {
        (cell.len() <= 80).then_some(())?;
        // Brackets hold a part of the date, as in `2024 (Q1)`, or else a note.
        let (rest, note) = without_note(cell);
        let note = note.filter(|note| note.contains(char::is_alphabetic));
        note.and_then(|note| Self::read_plain(&format!("{rest}-{note}")))
            .or_else(|| Self::read_plain(rest))
    }

    fn read_plain(cell: &str) -> Option<Self> {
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
            period: None,
        };
        let mut marked = None;
        for token in tokens(day) {
            match token {
                _ if token.starts_with(|c: char| c.is_ascii_digit()) => {
                    written.numbers.push((token.parse().ok()?, token.len()))
                }
                "-" | "/" | "." | "," | " " | "'" | "’" | "–" | "‐" | "_" => {}
                _ if DATE_FILLERS.contains(&token) => {}
                _ if let Some(month) = month_named(token) => written.month = Some(month),
                _ if token.len() >= 2 && WEEKDAYS.iter().any(|it| it.starts_with(token)) => {}
                _ => {
                    let period = Frequency::of_mark(token).or_else(|| Frequency::of_word(token))?;
                    marked = Some((period, written.numbers.len()));
                }
            }
        }
        match marked {
            // These also part a day from its time, and a year from its month.
            Some((Frequency::Quarter | Frequency::Month, _))
                if written.numbers.len() > 2 || written.month.is_some() || day.ends_with('t') => {}
            Some((period, before)) => return written.numbered(period, before, day.contains('q')),
            None => {}
        }
        // `2024,10` and `1 2024` are numbers, whatever else they could be.
        let is_number = written.month.is_none()
            && written.numbers.len() == 2
            && day.trim().contains([',', ' ']);
        (!is_number && !day.starts_with('-')).then_some(written)
    }

    /// A year and the number of a period within it, whose mark stands after `before` numbers.
    fn numbered(
        mut self,
        mut period: Frequency,
        before: usize,
        may_be_short: bool,
    ) -> Option<Self> {
        let (year, number) = match (&self.numbers[..], self.month) {
            (&[year @ (_, 4)], None) if period == Frequency::Year => (year, 1),
            (&[year @ (_, 4), (number, ..=2)] | &[(number, ..=2), year @ (_, 4)], None) => {
                (year, number)
            }
            (&[year @ (_, 2), (number, 1)], None) if may_be_short && before == 1 => (year, number),
            (&[(number, 1), year @ (_, 2)], None) if may_be_short => (year, number),
            _ => return None,
        };
        self.numbers = vec![year];
        self.month = Some(match (period, number) {
            (Frequency::Month, 1..=12) => number,
            (Frequency::Quarter, 1..=4) => number * 3 - 2,
            (Frequency::Half, 1..=2) => number * 6 - 5,
            // The period after a year's last is the year as a whole.
            (Frequency::Year, 1)
            | (Frequency::Month, 13)
            | (Frequency::Quarter, 5)
            | (Frequency::Half, 3) => {
                period = Frequency::Year;
                1
            }
            (Frequency::Week, _) => {
                let week = ISOWeekDate::new(year.0 as i16, number as i8, Weekday::Monday);
                let monday = week.ok()?.date();
                self.numbers = vec![(monday.year().into(), 4), (monday.day().into(), 2)];
                monday.month().into()
            }
            _ => return None,
        });
        self.period = Some(period);
        Some(self)
    }

    fn is_bare_number(&self) -> bool {
        self.month.is_none() && self.numbers.len() <= 1 + usize::from(self.dotted)
    }

    pub fn date(&self, order: Order) -> Option<Date> {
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

    pub fn lacks_day(&self) -> bool {
        self.numbers.len() == 1
    }

    pub fn has_short_year(&self) -> bool {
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
