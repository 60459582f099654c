//! A pin in a table's header, which holds each cell below against an item of a list.

use super::checker::{Checker, Pinned, Site};
use super::claim::spread;
use crate::core::{List, Measure, Number};
use crate::document::Table;
use crate::figure::{Figure, Reader, Unit};
use crate::prose::Tag;
use crate::rules::Status;

impl Checker<'_> {
    pub(super) fn check_column(
        &mut self,
        pinned: &Pinned,
        list: &List,
        table: &Table,
        column: usize,
    ) {
        let is_total = |row: &Vec<usize>| self.is_total(row);
        let has_all =
            table.rows.len() == list.items.len() && !table.rows.last().is_some_and(is_total);
        let without_totals: Vec<_> = table
            .rows
            .iter()
            .filter(|row| has_all || !is_total(row))
            .collect();
        let rows = match without_totals.len() != list.items.len()
            && table.rows.len() == list.items.len()
        {
            true => table.rows.iter().collect(),
            false => without_totals,
        };
        if rows.len() != list.items.len() {
            let length = rows.len();
            self.give_up_column(table, column);
            let help = "each row takes the list's next value; pin a slice such as `xs[1:]` to leave some out";
            return self.wrong_length(pinned, list.items.len(), length, help);
        }
        let total = table
            .rows
            .last()
            .filter(|row| rows.len() + 1 == table.rows.len() && is_total(row));
        let cells: Vec<usize> = rows.iter().map(|row| row[column]).collect();
        let unit = self.unit_of_column(table.header[column], &cells, list);
        let own = &pinned.resolution.unit;
        let header = &self.prose.texts[table.header[column]];
        let above = cells
            .first()
            .and_then(|it| self.notes.headers.get(it))
            .filter(|it| it.is_marked);
        let above = above.and_then(|it| Some(it.unit.as_ref()?.readings()));
        let fits =
            |it: &Measure| own.is_like(it) || own.currency().is_some_and(|own| own.is_like(it));
        if let Some(above) = above.filter(|it| !own.is_bare() && !it.iter().any(fits)) {
            self.give_up_column(table, column);
            return self.wrong_unit(
                pinned,
                (table.header[column], 0..header.as_str().len()),
                own,
                above.into_iter().next(),
            );
        }
        let earlier = self.notes.stale.len();
        for (item, (cell, value)) in cells.iter().zip(&list.items).enumerate() {
            let site = Site {
                passage: *cell,
                range: 0..self.prose.texts[*cell].as_str().len(),
                item: Some(item),
            };
            self.check_target(pinned, site, value, unit);
        }
        if let Some(cell) = total
            .map(|row| row[column])
            .filter(|_| self.notes.stale.len() > earlier)
            && let Some(sum) =
                (list.items.iter()).try_fold(Number::ZERO, |sum, it| Some(&sum + it.as_number()?))
        {
            self.note_total(pinned, cell, unit, sum);
        }
    }

    pub(super) fn is_total(&self, row: &[usize]) -> bool {
        let name = self.prose.texts[row[0]].tokens();
        name.mentions(0..2, Tag::Total) || name.mentions(0..2, Tag::ForeignTotal)
    }

    pub(super) fn wrong_length(&mut self, pinned: &Pinned, values: usize, rows: usize, help: &str) {
        let formula = &pinned.pin.formula;
        let message = format!("`{formula}` has {values} values, but this column has {rows} rows");
        self.bad_pin(pinned.pin, &message, help);
    }

    /// Notes a total that differs from the sum of its column's values.
    pub(super) fn note_total(
        &mut self,
        pinned: &Pinned,
        cell: usize,
        unit: Option<(Unit, i32)>,
        sum: Number,
    ) {
        let own = &pinned.resolution.unit;
        if let Some(mut figure) = self.figure_of_cell(cell, unit)
            && let () = self.find_unit(cell, &mut figure, &(0..0), own)
            && let Ok(conversion) = figure.conversion_from(own, true, 0)
            && let sum = conversion.map_or(sum.clone(), |it| it.apply(&sum))
            && !figure.agrees(&sum, false, self.prose.rounding)
        {
            self.notes.totals.push((cell, figure, sum));
        }
    }

    fn figure_of_cell(&self, cell: usize, unit: Option<(Unit, i32)>) -> Option<Figure> {
        let text = &self.prose.texts[cell];
        let figure = text
            .figures()
            .next()?
            .clone()
            .negated_by_parentheses(text.as_str());
        Some(match unit.filter(|_| figure.style.exponent == 0) {
            Some((unit, exponent)) => figure.in_unit(unit, exponent),
            None => figure,
        })
    }

    /// The scale or the percent sign of a header, unless the values are already given in it.
    pub(super) fn unit_of_column(
        &self,
        header: usize,
        cells: &[usize],
        list: &List,
    ) -> Option<(Unit, i32)> {
        let text = &self.prose.texts[header];
        let (unit, exponent) = Reader::prose(text.locale).unit_of_header(text.as_str())?;
        let pairs = || {
            cells
                .iter()
                .zip(&list.items)
                .filter_map(|(cell, value)| Some((*cell, value.as_number()?)))
        };
        let is_sure = match unit {
            // Millions of millions are rarer than a column that ignores its header.
            Unit::Plain => exponent >= 6 && pairs().any(|(_, value)| value.magnitude() >= exponent),
            _ => list.items.iter().any(|it| it.is_percent()),
        };
        let vote = |(cell, value): (usize, &Number)| {
            let gap = |unit| spread(&self.figure_of_cell(cell, unit)?.value, value);
            gap(None).cmp(&gap(Some((unit, exponent)))) as i64
        };
        (is_sure || pairs().map(vote).sum::<i64>() > 0).then_some((unit, exponent))
    }

    pub(super) fn give_up_column(&mut self, table: &Table, column: usize) {
        for row in &table.rows {
            self.outcome
                .accounted
                .add((row[column], 0..usize::MAX), Status::Unchecked);
        }
    }
}
