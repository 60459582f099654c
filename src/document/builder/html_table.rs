//! The part of the walk that gathers the cells of a `<table>`, which may span several blocks.

use std::ops::Range;

use super::Builder;
use super::open_table::{OpenTable, Part, Row};
use crate::document::html::Piece;
use crate::document::{Passage, PassageKind, Table};
use crate::figure::likely_year;
use crate::figure::text::BARRIER;
use crate::order::Order;

/// A table with a wider cell is not read.
const WIDEST_CELL: usize = 64;

impl Builder<'_, '_> {
    /// Follows a piece of HTML, once any passage that it ends is finished.
    pub(super) fn follow_table(&mut self, piece: &Piece, place: &Range<usize>) {
        if matches!(piece, Piece::Open(name) if name == "table") {
            if let Some(outer) = self.open_tables.last_mut() {
                outer.is_irregular = true;
            }
            return self.open_tables.push(OpenTable::default());
        }
        let Some(mut table) = self.open_tables.pop() else {
            return;
        };
        match piece {
            Piece::Open(name) | Piece::Close(name) => {
                let (name, opens) = (name.as_str(), matches!(piece, Piece::Open(_)));
                if ["td", "th", "tr", "thead", "tbody", "tfoot", "table"].contains(&name) {
                    self.end_cell(&mut table, place.start);
                }
                match (name, opens) {
                    ("table", _) => return self.end_table(table, place.start),
                    ("thead", true) => table.part = Part::Head,
                    ("tfoot", true) => table.part = Part::Foot,
                    ("thead" | "tbody" | "tfoot", _) => table.part = Part::Body,
                    ("tr", true) => table.rows.push(Row {
                        cells: Vec::new(),
                        part: table.part,
                        has_data: false,
                    }),
                    ("td" | "th", true) => {
                        table.cell = Some((self.document.passages.len(), 1));
                        match table.rows.last_mut() {
                            Some(row) => row.has_data |= name == "td",
                            None => table.is_irregular = true,
                        }
                    }
                    _ => {}
                }
            }
            Piece::Attribute { name, value } => match (name.as_str(), value.trim().parse()) {
                ("rowspan", Ok(1)) => {}
                ("colspan", Ok(width @ 1..=WIDEST_CELL)) => {
                    table.cell = table.cell.map(|(start, _)| (start, width));
                }
                ("rowspan" | "colspan", _) => table.is_irregular = true,
                _ => {}
            },
            _ => {}
        }
        self.open_tables.push(table);
    }

    fn stand_in(&mut self, text: &str, at: usize) -> usize {
        let mut passage = Passage::new(PassageKind::Plain);
        passage.push_piece(text, at..at);
        self.finish(passage)
    }

    /// A cell is one passage, so one of several passages reads as something that is not prose.
    fn end_cell(&mut self, table: &mut OpenTable, at: usize) {
        let (Some((start, width)), Some(row)) = (table.cell.take(), table.rows.last_mut()) else {
            return;
        };
        let unread = BARRIER.to_string();
        row.cells.push(match self.document.passages.len() - start {
            0 => self.stand_in("", at),
            1 => start,
            _ => self.stand_in(&unread, at),
        });
        // A figure over several columns belongs to none of them.
        let own = &self.document.passages[row.cells[row.cells.len() - 1]].text;
        table.is_irregular |= width > 1
            && row.has_data
            && !own.contains(char::is_alphabetic)
            && own.contains(char::is_numeric);
        row.cells.extend((1..width).map(|_| self.stand_in("", at)));
    }

    fn end_table(&mut self, mut table: OpenTable, at: usize) {
        table.rows.retain(|row| !row.cells.is_empty());
        table.rows.order_by_key(|row| row.part);
        let Some(first) = table.rows.first().filter(|_| !table.is_irregular) else {
            return;
        };
        let width = first.cells.len();
        if table.rows.iter().any(|row| row.cells.len() != width) {
            return;
        }
        let is_heading = |row: &&Row| row.part == Part::Head || !row.has_data;
        let marked = table.rows.iter().take_while(is_heading).count();
        // With no `<th>`, a first row is a header unless it has a figure.
        let is_name = |cell: &usize| {
            let text = self.document.passages[*cell].text.trim();
            !text.contains(char::is_numeric) || likely_year(text).is_some()
        };
        let headings = marked.max(usize::from(first.cells.iter().all(is_name)));
        let mut rows = table.rows.into_iter().map(|row| row.cells);
        let header = (rows.by_ref().take(headings).last())
            .unwrap_or_else(|| vec![self.stand_in("", at); width]);
        let rows = rows.collect();
        self.document.html_tables.push(Table { header, rows });
    }
}
