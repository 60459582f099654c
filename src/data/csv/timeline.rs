//! The column that dates the rows, or the columns that do so together.

use super::rows::{Row, SAMPLE_ROWS};
use super::table::Table;
use crate::data::date::{frequency_of, is_date, may_be_date, year_in};
use crate::data::words::{DATE_HEADERS, PERIOD_HEADERS, TOTALS, folded, mentions, words};
use crate::data::{Cell, Flaw, Frequency, numbers};

/// Each column, the year's first, with the mark that its bare numbers lack. None, without dates.
#[derive(Default)]
pub struct Timeline(Vec<(usize, &'static str)>);

/// The rows that the columns are judged on, and the column of values if it is known.
struct Search<'a> {
    table: &'a Table<'a>,
    rows: &'a [&'a Row],
    values: Option<usize>,
}

fn bare(header: &str) -> &str {
    header.trim_matches(|c: char| !c.is_alphabetic())
}

fn names_period(word: &str) -> bool {
    PERIOD_HEADERS.contains(&word) || Frequency::of_word(word).is_some()
}

/// Whether a cell is the header of a column of dates.
pub fn heads_dates(cell: &str) -> bool {
    let cell = folded(cell);
    DATE_HEADERS.contains(&bare(&cell)) || names_period(bare(&cell))
}

impl Timeline {
    pub fn find(table: &Table, rows: &[&Row], values: Option<usize>) -> Result<Self, Flaw> {
        let search = Search {
            table,
            rows,
            values,
        };
        let Some(named) = &table.settings.date else {
            let first = search.date_column()?;
            return Ok(Self(
                first.map(|it| search.with_periods(it)).unwrap_or_default(),
            ));
        };
        let part = |(position, column)| {
            let column = table.find(column, "date")?;
            let mark = if position == 1 {
                search.mark_of(column)
            } else {
                Some("")
            };
            let unclear = || {
                let message = format!(
                    "the numbers of {} may count months, quarters or weeks",
                    table.title(column)
                );
                Flaw::in_setting("date", message)
                    .help("say which beside `csv`, as in `frequency = \"quarter\"`")
            };
            Ok((column, mark.ok_or_else(unclear)?))
        };
        named
            .iter()
            .enumerate()
            .map(part)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|(column, _)| *column)
    }

    /// A row's date. Beside a month, a year need only be written once, so `year` holds the latest.
    pub fn day<'r>(&self, text: &str, row: &'r Row, year: &mut &'r str) -> Cell {
        let Some(((first, _), parts)) = self.0.split_first() else {
            return Cell::default();
        };
        let mut day = row.take(text, *first);
        if !day.text.is_empty() {
            *year = row.cell(*first);
        }
        for (column, mark) in parts.iter().filter(|(at, _)| !row.cell(*at).is_empty()) {
            let (part, start) = (
                row.cell(*column),
                if day.text.is_empty() {
                    *year
                } else {
                    &day.text
                },
            );
            let mark = if part.parse::<u8>().is_ok() { mark } else { "" };
            day.text = format!("{start}-{}{part}", mark.to_uppercase());
            day.range = row.place(text, *column);
        }
        day
    }
}

impl Search<'_> {
    fn sample(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().take(SAMPLE_ROWS).copied()
    }

    /// The rows with a number beside this column.
    fn valued(&self, column: usize) -> impl Iterator<Item = &Row> {
        self.sample().filter(move |row| {
            let mut others = (0..row.cells.len()).filter(|it| *it != column);
            others.any(|it| {
                self.values.is_none_or(|own| own == it) && numbers::unit_of(row.cell(it)).is_some()
            })
        })
    }

    fn header(&self, column: usize) -> String {
        folded(self.table.header.cell(column))
    }

    fn others(&self) -> impl Iterator<Item = usize> {
        (0..self.table.width).filter(|it| Some(*it) != self.values)
    }

    fn mostly(&self, column: usize, test: fn(&str) -> bool) -> bool {
        let cells = self.sample().map(|row| row.cell(column));
        let cells = cells
            .filter(|cell| cell.contains(char::is_numeric))
            .take(50);
        let (all, passed) = cells.fold((0, 0), |(all, passed), cell| {
            (all + 1, passed + usize::from(test(cell)))
        });
        all > 0 && 2 * passed >= all
    }

    fn date_column(&self) -> Result<Option<usize>, Flaw> {
        let is_called = |column| DATE_HEADERS.contains(&bare(&self.header(column)));
        let is_period = |column| {
            let header = self.header(column);
            (mentions(&header, DATE_HEADERS) || names_period(bare(&header)))
                && self.mostly(column, may_be_date)
        };
        // One date on every row is that of the download, where another column has the periods.
        let is_stamp = |column| {
            let same = |row: &Row| row.cell(column) == self.rows[0].cell(column);
            self.rows.len() > 1
                && self.sample().all(same)
                && self.others().any(|it| it != column && is_period(it))
        };
        let is_period_number = |cell: &str| matches!(cell.len(), 4 | 6 | 8) && may_be_date(cell);
        // From the surest sign to the weakest. Dates that cannot be read must be an error, since
        // the rows of a file that is taken for undated stay in its order.
        let signs: [&dyn Fn(usize) -> bool; 6] = [
            &|it| is_called(it) && self.mostly(it, may_be_date),
            &|it| self.mostly(it, is_date) && !is_stamp(it),
            &is_period,
            &is_called,
            &|it| it == 0 && self.header(0).is_empty() && self.mostly(it, is_period_number),
            &|it| it == 0 && (self.table.settings.date_format.is_some() || self.follows_metadata()),
        ];
        for sign in signs {
            let found: Vec<usize> = self.others().filter(|it| sign(*it)).take(10).collect();
            let Some(first) = found.first().copied() else {
                continue;
            };
            let differs = |other: &&usize| {
                self.sample()
                    .any(|row| row.cell(first) != row.cell(**other))
            };
            let Some(second) = found.iter().find(differs) else {
                return Ok(Some(first));
            };
            let table = self.table;
            let message = format!(
                "both {} and {} hold dates",
                table.title(first),
                table.title(*second)
            );
            let help = format!(
                "name one beside `csv`: `date = {}`",
                table.setting_for(first)
            );
            return Err(Flaw::at(table.header.place(table.text, *second), message).help(help));
        }
        self.column_of_years()
    }

    /// Whether the first column turns from the keys of metadata to years, or from years to dates.
    fn follows_metadata(&self) -> bool {
        let cells = || self.valued(0).map(|row| row.cell(0));
        let is_key = |row: &&Row| {
            row.cell(0).starts_with(char::is_alphabetic) && !numbers::is_number(row.cell(1))
        };
        let periods = cells()
            .filter(|it| year_in(it).is_some() || is_date(it))
            .count();
        2 * periods > cells().count()
            && (self.sample().take_while(is_key).count() > 1 || cells().any(is_date))
    }

    /// Years under another header may date the rows, or describe them. That matters only where they
    /// run backwards.
    fn column_of_years(&self) -> Result<Option<usize>, Flaw> {
        for column in self.others() {
            let header = self.header(column);
            let is_named =
                header == "fy" || header.ends_with("jahr") || words(&header).any(names_period);
            if !is_named && column > 0 {
                continue;
            }
            let cells = self.valued(column).map(|row| row.cell(column));
            let cells: Vec<&str> = cells.filter(|it| !mentions(&folded(it), TOTALS)).collect();
            let years: Option<Vec<i16>> = cells.iter().map(|it| year_in(it)).collect();
            let Some(years) = years.filter(|years| years.len() > 1) else {
                continue;
            };
            let runs = |test: fn(i16) -> bool| years.windows(2).all(|it| test(it[1] - it[0]));
            let are_dates = cells
                .iter()
                .all(|it| frequency_of(it) == Some(Frequency::Year));
            if is_named && are_dates && runs(|step| step > 0) {
                return Ok(Some(column));
            }
            if runs(|step| step == -1) || (is_named && runs(|step| step < 0)) {
                let table = self.table;
                let sort = match are_dates {
                    true => format!("add `date = {}` beside `csv`", table.setting_for(column)),
                    false => "sort the file".into(),
                };
                let message = format!("{} may date the rows, newest first", table.title(column));
                return Err(Flaw::at(table.header.place(table.text, column), message).help(format!(
                    "{sort} to have the oldest first, or add `date = false` to keep the file's order"
                )));
            }
        }
        Ok(None)
    }

    /// Nothing where a column's bare numbers do not say which periods they count.
    fn mark_of(&self, column: usize) -> Option<&'static str> {
        let period =
            Frequency::of_word(bare(&self.header(column))).or(self.table.settings.frequency);
        let has_numbers = || {
            self.sample()
                .any(|row| row.cell(column).parse::<u8>().is_ok())
        };
        period
            .map(Frequency::mark)
            .or_else(|| (!has_numbers()).then_some(""))
    }

    /// A column of dates alone, or one of years with the columns that divide them.
    fn with_periods(&self, year: usize) -> Vec<(usize, &'static str)> {
        let mut parts = vec![(year, "")];
        if !self.mostly(year, |cell| frequency_of(cell) == Some(Frequency::Year)) {
            return parts;
        }
        let is_data = |row: &&Row| row.cell(year).is_empty() || may_be_date(row.cell(year));
        let rows: Vec<&Row> = self
            .valued(year)
            .filter(is_data)
            .skip_while(|row| row.cell(year).is_empty())
            .collect();
        // The shortest period that these columns give, if they date every row but the totals.
        let shortest = |parts: Vec<(usize, &'static str)>| {
            let (timeline, mut latest) = (Timeline(parts), "");
            let days = rows
                .iter()
                .map(|row| timeline.day(self.table.text, row, &mut latest).text);
            let days = days.filter(|day| !day.is_empty() && !mentions(&folded(day), TOTALS));
            let periods: Option<Vec<_>> = days.map(|day| frequency_of(&day)).collect();
            periods?
                .into_iter()
                .min()
                .filter(|it| *it != Frequency::Year)
        };
        let is_day = |column: &usize| {
            Frequency::of_word(bare(&self.header(*column))) == Some(Frequency::Day)
        };
        // Bare numbers under a header that names no period are values.
        let may_divide = |column: &usize| {
            let has_words = || {
                rows.iter()
                    .all(|row| !numbers::is_number(row.cell(*column)))
            };
            *column != year
                && !is_day(column)
                && (heads_dates(self.table.header.cell(*column)) || has_words())
        };
        let candidates = self
            .others()
            .filter(may_divide)
            .filter_map(|it| Some((it, self.mark_of(it)?)));
        let best = candidates
            .filter_map(|part| Some((shortest(vec![(year, ""), part])?, part)))
            .min();
        parts.extend(best.map(|(_, part)| part));
        if let (Some((Frequency::Month, month)), Some(day)) = (best, self.others().find(is_day))
            && shortest(vec![(year, ""), month, (day, "")]) == Some(Frequency::Day)
        {
            parts.push((day, ""));
        }
        parts
    }
}
