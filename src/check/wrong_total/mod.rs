//! `wrong-total`: a `Total` row that is not the sum of its column.
//!
//! A column is read from the top. A total that holds takes the place of the rows that it adds,
//! so a subtotal is counted once. The first total that does not hold ends the column.

mod column;
mod words;

use super::slips::digit_slip;
use super::{Findings, Place, Prose, Status};
use crate::core::{Number, Rounding};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::Table;
use crate::figure::text::is_one_of;
use column::{Amount, Cell, Sum};
use words::*;

/// How many sections back a total may start, and how many rows an unnamed subtotal may add.
const REACH: usize = 32;
/// Each doubles the readings to try.
const MOST_DEDUCTIONS: usize = 8;
/// A longer sum is not spelled out.
const LONGEST_WORKING: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Row,
    /// `Total`
    Total,
    /// `Total assets`, which may be a quantity of its own.
    Named,
}

fn label(text: &str) -> Label {
    let is_total = |word: &str| is_one_of(word, TOTALS) || is_one_of(word, SUBTOTALS);
    let name = text.split('(').next().unwrap_or_default();
    if !mentions(name, TOTALS) && !mentions(name, SUBTOTALS) {
        Label::Row
    } else if words(name).all(|word| is_total(word) || is_one_of(word, PLAIN))
        && words(&text[name.len()..]).count() < 2
    {
        Label::Total
    } else {
        Label::Named
    }
}

pub(super) fn check(prose: &Prose, findings: &mut Findings) {
    let text = |passage: usize| prose.document.passages[passage].text.as_str();
    for table in &prose.document.tables {
        // A row's name is its first cell that starts with no digit, after a column of numbers.
        let name = |row: &Vec<usize>| {
            let mut cells = row.iter().take(2).map(|cell| text(*cell));
            cells
                .find(|cell| cell.contains(char::is_alphabetic))
                .or(row.first().map(|cell| text(*cell)))
                .unwrap_or_default()
        };
        if !table
            .rows
            .iter()
            .skip(2)
            .any(|row| label(name(row)) != Label::Row)
        {
            continue;
        }
        let names: Vec<_> = table.rows.iter().map(name).collect();
        let (Some(first), Some(last)) = (
            table.header.first(),
            table.rows.last().and_then(|row| row.last()),
        ) else {
            continue;
        };
        let beside = [first.wrapping_sub(1), last + 1]
            .map(|at| prose.document.passages.get(at).map_or("", |p| &p.text));
        let has_parts = names.iter().any(|name| {
            let name = name.to_lowercase();
            PART_MARKS.iter().any(|mark| name.starts_with(mark))
        });
        let sheet = Sheet {
            prose,
            table,
            labels: names.iter().map(|name| label(name)).collect(),
            names,
            is_whole: !has_parts && !beside.iter().any(|text| mentions(text, SELECTIONS)),
            is_rounded: beside
                .iter()
                .chain([&text(*first)])
                .any(|text| mentions(text, ROUNDED)),
        };
        for column in 0..table.header.len() {
            sheet.check_column(column, findings);
        }
    }
}

/// A table that has a total.
struct Sheet<'a> {
    prose: &'a Prose<'a>,
    table: &'a Table,
    names: Vec<&'a str>,
    labels: Vec<Label>,
    /// Whether its rows are all the parts of the total, each once.
    is_whole: bool,
    is_rounded: bool,
}

/// A row that no total has added yet.
struct Entry {
    row: usize,
    amount: Amount,
    /// The sum of the entries before it.
    above: Sum,
}

impl Entry {
    fn place(&self) -> Place {
        (self.amount.passage, self.amount.figure.range.clone())
    }
}

impl Sheet<'_> {
    fn header(&self, column: usize) -> &str {
        &self.prose.document.passages[self.table.header[column]].text
    }

    fn check_column(&self, column: usize, findings: &mut Findings) {
        let header = self.header(column);
        let is_rounded =
            self.is_rounded || header.contains(['%', '(']) || mentions(header, ROUNDED);
        let mut entries: Vec<Entry> = Vec::new();
        let mut sum = Sum::default();
        // The entries at which a total may start to add.
        let mut starts = vec![0];
        for (row, cells) in self.table.rows.iter().enumerate() {
            let amount = match cells.get(column).map(|cell| Cell::read(self.prose, *cell)) {
                Some(Cell::Amount(amount)) => *amount,
                Some(Cell::Nothing) => {
                    starts.push(entries.len());
                    continue;
                }
                _ => return,
            };
            let mut own = Sum {
                value: amount.figure.value.clone(),
                ..Sum::default()
            };
            if is_rounded || amount.is_rounded() {
                own.margin = amount.half_digit();
            }
            let is_total = self.labels[row] != Label::Row;
            if is_total {
                let near = starts.iter().rev().take(REACH).chain(&[0]);
                let open: Vec<usize> = near
                    .copied()
                    .filter(|start| *start < entries.len())
                    .collect();
                let from = |start: usize| sum.minus(&entries[start].above);
                let Some(start) = open
                    .iter()
                    .copied()
                    .find(|start| from(*start).gives(&amount))
                else {
                    let distance =
                        |start: &usize| (&from(*start).value - &amount.figure.value).abs();
                    if let Some(start) = open.iter().copied().min_by_key(distance) {
                        self.report(
                            &entries[start..],
                            &from(start),
                            &amount,
                            (row, column),
                            findings,
                        );
                    }
                    return;
                };
                own.margin = own.margin.max(from(start).margin);
                sum = entries[start].above.clone();
                for entry in entries.drain(start..) {
                    findings.judged(entry.place(), Status::Total);
                }
                findings.judged((amount.passage, amount.figure.range.clone()), Status::Total);
                starts.truncate(starts.partition_point(|earlier| *earlier < start));
                starts.extend([start, start + 1]);
            }
            let next = sum.plus(&own);
            let above = std::mem::replace(&mut sum, next);
            entries.push(Entry { row, amount, above });
        }
    }

    /// Whether the total can be nothing but the sum of these rows.
    fn must_add_up(
        &self,
        rows: &[Entry],
        sum: &Sum,
        total: &Amount,
        (row, column): (usize, usize),
    ) -> bool {
        let stated = &total.figure.value;
        let values: Vec<_> = rows
            .iter()
            .map(|entry| &entry.amount.figure.value)
            .collect();
        let is_alike = |entry: &Entry| {
            let (amount, first) = (&entry.amount, &rows[0].amount);
            amount.figure.style.unit == total.figure.style.unit
                && (amount.unit == first.unit && amount.currency() == first.currency())
                && (amount.unit.is_empty() || total.unit.is_empty() || amount.unit == total.unit)
                && amount
                    .currency()
                    .zip(total.currency())
                    .is_none_or(|(a, b)| a == b)
                && !mentions(self.names[entry.row], NOT_ADDED)
        };
        // No larger than one of its rows, it may be an average, a maximum or a difference.
        let is_beyond_rows = values
            .iter()
            .all(|value| *value < stated && !stated.is_negative())
            || values
                .iter()
                .all(|value| *value > stated && stated.is_negative());
        let error = (stated - &sum.value).abs();
        let is_near = match self.labels[row] {
            Label::Named => {
                error.shift(1) <= sum.value.abs() * 2.into() && total.currency().is_some()
            }
            _ => stated.abs() <= sum.value.abs().shift(1),
        };
        self.is_whole
            && rows.len() >= 2
            && rows.iter().all(is_alike)
            && !mentions(self.header(column), NOT_ADDED)
            && is_beyond_rows
            && is_near
            && !has_other_reading(&values, sum, total)
            && !self.may_deduct(rows, sum, total)
    }

    /// Whether the total is right once some rows such as `Discount` are taken away.
    fn may_deduct(&self, rows: &[Entry], sum: &Sum, total: &Amount) -> bool {
        let deductions = rows
            .iter()
            .filter(|entry| mentions(self.names[entry.row], DEDUCTIONS));
        let mut nets = vec![sum.value.clone()];
        for entry in deductions.take(MOST_DEDUCTIONS) {
            let twice = entry.amount.figure.value.abs() * 2.into();
            nets.extend(nets.clone().iter().map(|net| net - &twice));
        }
        nets.iter().any(|net| sum.allows(net, total))
    }

    fn report(
        &self,
        rows: &[Entry],
        sum: &Sum,
        total: &Amount,
        at: (usize, usize),
        findings: &mut Findings,
    ) {
        if !self.must_add_up(rows, sum, total, at) {
            return;
        }
        let (figure, rounding) = (&total.figure, self.prose.rounding);
        let text = |amount: &Amount| {
            &self.prose.document.passages[amount.passage].text[amount.figure.range.clone()]
        };
        let found = text(total);
        let expected = (figure.style.write_agreeing(&sum.value, false, rounding))
            .unwrap_or_else(|| figure.style.write(&sum.value, rounding));
        let working = match rows.len() <= LONGEST_WORKING {
            true => rows
                .iter()
                .map(|entry| text(&entry.amount))
                .collect::<Vec<_>>()
                .join(" + "),
            false => format!("the sum of {} rows", rows.len()),
        };
        let slip = self
            .row_slip(rows, sum, total)
            .or_else(|| digit_slip(figure, &sum.value, rounding));
        let message = format!("the rows add up to {expected}, but the total says {found}");
        let diagnostic = Diagnostic::error(
            Code::WrongTotal,
            self.prose.span(total.passage, figure.range.clone()),
            message,
        )
        .label(format!("{working} = {expected}"))
        .maybe_help(slip)
        .found(found)
        .expected(expected);
        let mut places: Vec<_> = rows.iter().map(Entry::place).collect();
        places.push((total.passage, figure.range.clone()));
        for place in &places {
            findings.judged(place.clone(), Status::Total);
        }
        findings.fault(diagnostic, places);
    }

    fn row_slip(&self, rows: &[Entry], sum: &Sum, total: &Amount) -> Option<String> {
        let missing = &sum.value - &total.figure.value;
        rows.iter().find_map(|entry| {
            let (value, name) = (&entry.amount.figure.value, self.names[entry.row].trim());
            if *value == missing {
                Some(format!("this leaves out the row `{name}`"))
            } else {
                (-value == missing).then(|| format!("this counts the row `{name}` twice"))
            }
        })
    }
}

/// Whether the total is the rows' product, their compound rate, or their sum without a row that
/// is itself the sum of its neighbours.
fn has_other_reading(values: &[&Number], sum: &Sum, total: &Amount) -> bool {
    let figure = &total.figure;
    let one = if figure.is_rate() {
        Number::ONE
    } else {
        Number::ZERO
    };
    let is_product = values.len() <= REACH && {
        let product = values
            .iter()
            .fold(Number::ONE, |product, value| product * (*value + &one));
        figure.agrees(&(product - one), false, Rounding::HalfUp)
    };
    let adds = |wanted: &Number, neighbours: &mut dyn Iterator<Item = &&Number>| {
        let sums = neighbours.take(REACH).scan(Number::ZERO, |sum, value| {
            *sum = &*sum + value;
            Some(sum.clone())
        });
        sums.skip(1).any(|sum| sum == *wanted)
    };
    let subtotals = (0..values.len())
        .filter(|at| {
            adds(values[*at], &mut values[at + 1..].iter())
                || adds(values[*at], &mut values[..*at].iter().rev())
        })
        .fold(Number::ZERO, |sum, at| &sum + values[at]);
    is_product || sum.allows(&(&sum.value - &subtotals), total)
}
