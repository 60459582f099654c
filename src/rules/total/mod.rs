//! `wrong-total`: a `Total` row that is not the sum of its column.
//!
//! A column is read from the top. A total that holds takes the place of the rows that it adds,
//! so a subtotal is counted once. The first total that does not hold ends the column.

mod column;
mod doubts;

use super::slips::digit_slip;
use super::{Findings, Grade, Status};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::Table;
use crate::figure::units;
use crate::prose::{Kind, Prose, Tag, Text};
use column::{Amount, Cell, Entry, Label, Sum};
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

fn label(name: &Text) -> Label {
    let tokens = name.tokens();
    let aside = (0..tokens.len()).find(|at| tokens.kind(*at) == Kind::Open('('));
    let aside = aside.unwrap_or(tokens.len());
    let words = |within: std::ops::Range<usize>| within.filter(|at| tokens.is_word(*at));
    let is_plain = |at| tokens.has(at, Tag::Total) || tokens.has(at, Tag::PlainTotal);
    if !tokens.mentions(0..aside, Tag::Total) {
        Label::Row
    } else if words(0..aside).all(is_plain) && words(aside..tokens.len()).count() < 2 {
        Label::Total
    } else {
        Label::Named
    }
}

fn says_rounded(text: &Text) -> bool {
    let is_symbol = |word: &str| word.len() <= 3 && units::is_known(word) && word != "in";
    let tokens = text.tokens();
    let is_measure = |at| {
        is_symbol(tokens.spelling(at))
            && !units::is_everyday(&units::measures(tokens.spelling(at))[0])
    };
    text.mentions(Tag::Rounded) || (0..tokens.len()).any(is_measure)
}

pub fn check(prose: &Prose, findings: &mut Findings) {
    let document = prose.document;
    for table in document.tables.iter().chain(&document.html_tables) {
        // A row's name is its first cell with a letter, perhaps after a column of numbers.
        let name = |row: &Vec<usize>| {
            let has_letter =
                |cell: &&usize| prose.texts[**cell].as_str().contains(char::is_alphabetic);
            *row.iter().take(2).find(has_letter).unwrap_or(&row[0])
        };
        let names: Vec<_> = table.rows.iter().map(name).collect();
        let labels: Vec<_> = names
            .iter()
            .map(|name| label(&prose.texts[*name]))
            .collect();
        if labels.iter().skip(2).all(|label| *label == Label::Row) {
            continue;
        }
        let cells = || table.header.iter().chain(table.rows.iter().flatten());
        let first = table.header[0];
        let beside = [
            cells().min().unwrap_or(&first).wrapping_sub(1),
            cells().max().unwrap_or(&first) + 1,
        ];
        let beside = || beside.iter().filter_map(|at| prose.texts.get(*at));
        let has_parts = names.iter().any(|name| {
            let name = prose.texts[*name].as_str().to_lowercase();
            PART_MARKS.iter().any(|mark| name.starts_with(mark))
        });
        let sheet = Sheet {
            prose,
            table,
            labels,
            names,
            is_whole: !has_parts && !beside().any(|text| text.mentions(Tag::Selection)),
            is_rounded: beside().chain([&prose.texts[first]]).any(says_rounded),
        };
        (0..table.header.len()).for_each(|column| sheet.check_column(column, findings));
    }
}

/// A table that has a total.
struct Sheet<'a> {
    prose: &'a Prose<'a>,
    table: &'a Table,
    /// For each row, the passage that names it.
    names: Vec<usize>,
    labels: Vec<Label>,
    /// Whether its rows are all the parts of the total, each once.
    is_whole: bool,
    is_rounded: bool,
}

impl Sheet<'_> {
    fn check_column(&self, column: usize, findings: &mut Findings) {
        let header = &self.prose.texts[self.table.header[column]];
        let is_rounded =
            self.is_rounded || header.as_str().contains(['%', '(']) || says_rounded(header);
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
                _ => {
                    let rest = self.table.rows.iter().filter_map(|row| row.get(column));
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
            entries.push(Entry {
                name: self.names[row],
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
            header: self.table.header[column],
            label: self.labels[row],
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
