//! Reasons why one row need not follow the relation of the others.

use super::grid::{Grid, Slot};
use super::relation::{Op, Reading};
use super::search::Found;
use crate::prose::{Tag, Word};
use crate::rules::Reason;
use crate::rules::cells::Cell;
use crate::rules::rounded::shows_values;

pub struct Failure<'a> {
    pub grid: &'a Grid<'a>,
    pub found: &'a Found,
    pub row: usize,
}

type Doubt = (Reason, fn(&Failure) -> bool);

#[rustfmt::skip]
const DOUBTS: &[Doubt] = &[
    ("special-row", |it| it.grid.is_summary(it.row) || it.has_a_cell_of_its_own() || it.has_a_remark()),
    ("unlike-things", |it| !it.is_like_the_others()),
    ("inverted-scale", |it| it.may_be_inverted()),
    ("read-in-part", |it| it.may_lack_a_term()),
    ("not-a-sum", |it| it.is_another_statistic()),
    ("rough-step", |it| it.may_be_rounded()),
];

pub fn find(failure: &Failure) -> Option<Reason> {
    Some(DOUBTS.iter().find(|(_, applies)| applies(failure))?.0)
}

impl Failure<'_> {
    /// A discount or a note, in a column that is empty wherever the relation holds.
    fn has_a_cell_of_its_own(&self) -> bool {
        let (grid, relation) = (self.grid, &self.found.relation);
        let table = grid.layout.table;
        let is_filled = |row: usize, place: usize| match table.rows[row]
            .get(place)
            .map(|cell| Cell::read(grid.prose, *cell))
        {
            Some(Cell::Amount(amount)) => !amount.figure.value.is_zero(),
            Some(Cell::Text) => true,
            Some(Cell::Nothing) | None => false,
        };
        let used: Vec<_> = relation
            .columns()
            .iter()
            .map(|it| grid.columns[*it].place)
            .collect();
        (0..table.header.len())
            .filter(|it| !used.contains(it))
            .any(|place| {
                is_filled(self.row, place)
                    && !self.found.holds.iter().any(|row| is_filled(*row, place))
            })
    }

    /// `Annual (2 months free)`, among rows with plain names.
    fn has_a_remark(&self) -> bool {
        let has_one = |row: usize| {
            self.grid.prose.texts[self.grid.layout.names[row]]
                .as_str()
                .contains('(')
        };
        has_one(self.row) && !self.found.holds.iter().any(|row| has_one(*row))
    }

    fn may_be_rounded(&self) -> bool {
        let (grid, relation) = (self.grid, &self.found.relation);
        let mut cells = relation.cells(grid, self.row);
        (!self.found.is_stated
            || cells.any(|it| shows_values(&grid.prose.texts[it.amount.passage])))
            && relation.holds(grid, self.row, Reading::Coarse)
    }

    fn has_usual_units(&self) -> bool {
        let kinds = |row: usize| {
            self.found
                .relation
                .cells(self.grid, row)
                .map(|it| it.kind())
        };
        let is_usual = |kind| {
            (self.found.holds.iter()).any(|row| kinds(*row).nth(kind) == kinds(self.row).nth(kind))
        };
        (0..kinds(self.row).count()).all(is_usual)
    }

    /// A row may have a unit of its own, if all its operands share it. A change of rates may be
    /// in points.
    fn is_like_the_others(&self) -> bool {
        let cells = |row: usize| self.found.relation.cells(self.grid, row);
        let kinds = |row: usize| cells(row).map(|it| it.kind()).collect::<Vec<_>>();
        let own = kinds(self.row);
        let is_one_kind = own[1..].iter().all(|it| *it == own[1])
            && !cells(self.row).skip(1).any(|it| it.amount.figure.is_rate());
        self.found.holds.iter().map(|row| kinds(*row)).any(|usual| {
            let is_kept =
                self.found.relation.op.is_additive() && own.iter().all(|it| *it == own[0]);
            usual == own
                || is_kept
                || (is_one_kind && usual[0] == own[0] && !self.found.relation.op.is_additive())
        })
    }

    /// Where less is better in one row and more in the others, an `Improvement` turns round.
    fn may_be_inverted(&self) -> bool {
        let (grid, relation) = (self.grid, &self.found.relation);
        let tokens = grid.columns[relation.target].header.tokens();
        let is_vague = |at| tokens.word(at) == Word::Vague && !tokens.has(at, Tag::Gap);
        let mut inverse = relation.clone();
        match relation.op {
            Op::Change => inverse.op = Op::Fall,
            Op::Fall => inverse.op = Op::Change,
            _ => inverse = relation.reversed(),
        }
        (!self.has_usual_units() || (0..tokens.len()).any(is_vague))
            && inverse.holds(grid, self.row, Reading::Rounded)
    }

    /// An empty cell may be a term that is not known, unless it is 0 in the rows that hold.
    fn may_lack_a_term(&self) -> bool {
        let (grid, relation) = (self.grid, &self.found.relation);
        let has_blank = |row: usize| {
            let mut columns = relation.operands.iter().map(|it| &grid.columns[it.column]);
            columns.any(|it| matches!(it.slots[row], Slot::Blank))
        };
        relation.op == Op::Sum
            && has_blank(self.row)
            && (relation.cells(grid, self.row).count() == 1
                || !self.found.holds.iter().any(|row| has_blank(*row)))
    }

    /// A year's rain is the sum of its months, but its temperature is their mean or their highest.
    fn is_another_statistic(&self) -> bool {
        let mut values = self
            .found
            .relation
            .cells(self.grid, self.row)
            .map(|it| &it.exact);
        let (Some(stated), terms) = (values.next(), values.collect::<Vec<_>>()) else {
            return false;
        };
        let is_among = terms.iter().any(|it| *it <= stated) && terms.iter().any(|it| *it >= stated);
        self.found.relation.op == Op::Sum && !self.found.is_stated && terms.len() > 2 && is_among
    }
}
