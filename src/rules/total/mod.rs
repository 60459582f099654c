//! `wrong-total`: a `Total` row that is not the sum of its column.
//!
//! A column is read from the top. A total that holds takes the place of the rows that it adds,
//! so a subtotal is counted once. The first total that does not hold ends the column.

mod column;
mod doubts;

use super::cells::{Amount, Cell, Label, Layout};
use super::slips::digit_slip;
use super::{Findings, Grade, Status};
use crate::diagnostic::{Code, Diagnostic};
use crate::prose::{Prose, Tag, Text};
use column::{Entry, Sum};
use doubts::Failure;

/// How many sections back a total may start.
const REACH: usize = 32;
/// A longer sum is not spelled out.
const LONGEST_WORKING: usize = 6;

/// A row that starts with one of these is a part of another, or stands for rows left out.
#[rustfmt::skip]
const PART_MARKS: &[&str] = &[
    "of which", "incl", "thereof", "…", "...", "⋮", "↳", "└", "├", "→", "-", "–", "—", "•", "\u{A0}",
    "\u{2003}",
];

pub fn check(prose: &Prose, findings: &mut Findings) {
    let document = prose.document;
    for table in document.tables.iter().chain(&document.html_tables) {
        let mut names = table.rows.iter().skip(2).flat_map(|row| row.iter().take(2));
        let is_total =
            |text: &Text| text.as_str().contains(char::is_alphabetic) && text.mentions(Tag::Total);
        if !names.any(|cell| is_total(&prose.texts[*cell])) {
            continue;
        }
        let layout = Layout::of(prose, table);
        if layout.labels.iter().skip(2).all(|it| *it == Label::Row) {
            continue;
        }
        let has_parts = layout.names.iter().any(|name| {
            let name = prose.texts[*name].as_str().to_lowercase();
            PART_MARKS.iter().any(|mark| name.starts_with(mark))
        });
        let sheet = Sheet {
            prose,
            is_whole: !has_parts && !layout.beside.iter().any(|it| it.mentions(Tag::Selection)),
            layout,
        };
        (0..table.header.len()).for_each(|column| sheet.check_column(column, findings));
    }
}

/// A table that has a total.
struct Sheet<'a> {
    prose: &'a Prose<'a>,
    layout: Layout<'a>,
    /// Whether its rows are all the parts of the total, each once.
    is_whole: bool,
}

impl Sheet<'_> {
    fn check_column(&self, column: usize, findings: &mut Findings) {
        let is_rounded = self.layout.is_rounded(self.prose, column);
        let mut entries: Vec<Entry> = Vec::new();
        let mut sum = Sum::default();
        // The entries at which a total may start to add.
        let mut starts = vec![0];
        for (row, cells) in self.layout.table.rows.iter().enumerate() {
            let amount = match cells.get(column).map(|cell| Cell::read(self.prose, *cell)) {
                Some(Cell::Amount(amount)) if amount.may_be_added() => *amount,
                Some(Cell::Nothing) => {
                    starts.push(entries.len());
                    continue;
                }
                _ => {
                    let rest = self
                        .layout
                        .table
                        .rows
                        .iter()
                        .filter_map(|row| row.get(column));
                    return rest.for_each(|cell| {
                        findings.unjudged((*cell, 0..usize::MAX), "read-in-part")
                    });
                }
            };
            let mut own = Sum {
                value: amount.figure.value.clone(),
                ..Sum::default()
            };
            if is_rounded || amount.is_rounded() {
                own.margin = amount.margin();
            }
            let is_total = self.layout.labels[row] != Label::Row;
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
            entries.push(Entry {
                name: self.layout.names[row],
                amount,
                above,
            });
        }
    }

    fn report(
        &self,
        rows: &[Entry],
        sum: &Sum,
        total: &Amount,
        (row, column): (usize, usize),
        findings: &mut Findings,
    ) {
        let mut places: Vec<_> = rows.iter().map(Entry::place).collect();
        places.push((total.passage, total.figure.range.clone()));
        let failure = Failure {
            prose: self.prose,
            header: self.layout.table.header[column],
            label: self.layout.labels[row],
            is_whole: self.is_whole,
            rows,
            sum,
            total,
        };
        if let Some(reason) = doubts::find(&failure) {
            return (places.into_iter()).for_each(|place| findings.unjudged(place, reason));
        }
        let (figure, rounding) = (&total.figure, self.prose.rounding);
        let text = |amount: &Amount| {
            &self.prose.texts[amount.passage].as_str()[amount.figure.range.clone()]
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
        for place in &places {
            findings.judged(place.clone(), Status::Total);
        }
        findings.fault(diagnostic, places, Grade::Plain);
    }

    fn row_slip(&self, rows: &[Entry], sum: &Sum, total: &Amount) -> Option<String> {
        let missing = &sum.value - &total.figure.value;
        rows.iter().find_map(|entry| {
            let (value, name) = (
                &entry.amount.figure.value,
                self.prose.texts[entry.name].as_str().trim(),
            );
            if *value == missing {
                Some(format!("this leaves out the row `{name}`"))
            } else {
                (-value == missing).then(|| format!("this counts the row `{name}` twice"))
            }
        })
    }
}
