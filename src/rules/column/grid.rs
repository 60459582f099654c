//! A table's columns of numbers.

use crate::core::Number;
use crate::figure::{Interval, Unit};
use crate::prose::{Prose, Tag, Text};
use crate::rules::cells::{Amount, Cell, Label, Layout};
use crate::rules::rounded::values;

pub struct Value {
    pub amount: Amount,
    /// What brings it to the table's first unit of time, where it is in another.
    pub scale: Number,
    /// In that unit: as written, and all that it may stand for.
    pub exact: Number,
    pub spread: Interval,
    is_time: bool,
}

impl Value {
    /// Cells of one kind can be added, or divided to give a plain number.
    pub fn kind(&self) -> (Unit, &str) {
        let unit = if self.is_time { "s" } else { &self.amount.unit };
        (self.amount.figure.style.unit, unit)
    }
}

pub enum Slot {
    Value(Box<Value>),
    Blank,
    Text,
}

pub struct Column<'a> {
    pub header: &'a Text<'a>,
    /// Its place in the table.
    pub place: usize,
    pub slots: Vec<Slot>,
    /// Its `Total` row, or else the sum of its rows.
    pub whole: Option<(Number, Interval)>,
    pub has_rates: bool,
    pub has_signs: bool,
    /// Whether it only numbers the rows, or is the same in each.
    pub is_regular: bool,
}

impl Column<'_> {
    pub fn value(&self, row: usize) -> Option<&Value> {
        match self.slots.get(row)? {
            Slot::Value(value) => Some(value),
            _ => None,
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> + Clone {
        (0..self.slots.len()).filter_map(|row| self.value(row))
    }

    /// Its header, for a message.
    pub fn name(&self) -> String {
        match self.header.quote(0..self.header.as_str().len()) {
            name if name.is_empty() => format!("column {}", self.place + 1),
            name => format!("`{name}`"),
        }
    }
}

pub struct Grid<'a> {
    pub prose: &'a Prose<'a>,
    pub layout: &'a Layout<'a>,
    /// Those that are mostly figures.
    pub columns: Vec<Column<'a>>,
}

impl<'a> Grid<'a> {
    pub fn read(prose: &'a Prose<'a>, layout: &'a Layout<'a>, places: &[usize]) -> Self {
        let mut time = None;
        let column = |place: &usize| read_column(prose, layout, *place, &mut time);
        Self {
            prose,
            layout,
            columns: places.iter().map(column).collect(),
        }
    }

    pub fn rows(&self) -> usize {
        self.layout.table.rows.len()
    }

    pub fn row_name(&self, row: usize) -> String {
        let name = &self.prose.texts[self.layout.names[row]];
        format!("`{}`", name.quote(0..name.as_str().len()))
    }

    pub fn is_total(&self, row: usize) -> bool {
        self.layout.labels[row] != Label::Row
    }

    /// Whether the row is an average, a maximum or the like of the others.
    pub fn is_summary(&self, row: usize) -> bool {
        self.prose.texts[self.layout.names[row]].mentions(Tag::Summary)
    }
}

/// `time` is the size of the table's first unit of time.
fn read_column<'a>(
    prose: &'a Prose<'a>,
    layout: &Layout,
    place: usize,
    time: &mut Option<Number>,
) -> Column<'a> {
    let is_rounded = layout.is_rounded(prose, place);
    let mut value = |amount: Amount| {
        let figure = &amount.figure;
        let size =
            (figure.measure().filter(|it| it.dimension().is_time())).map(|it| it.size().clone());
        let scale = (size.as_ref()).and_then(|it| it.checked_div(time.get_or_insert(it.clone())));
        let scale = scale.unwrap_or(Number::ONE);
        Value {
            exact: &figure.value * &scale,
            spread: values(figure, is_rounded || amount.is_rounded()).scaled(&scale),
            is_time: size.is_some(),
            scale,
            amount,
        }
    };
    let slot = |row: &Vec<usize>| match row.get(place).map(|cell| Cell::read(prose, *cell)) {
        Some(Cell::Amount(amount)) => Slot::Value(value(*amount).into()),
        Some(Cell::Text) => Slot::Text,
        Some(Cell::Nothing) | None => Slot::Blank,
    };
    let mut column = Column {
        header: &prose.texts[layout.table.header[place]],
        place,
        slots: layout.table.rows.iter().map(slot).collect(),
        whole: None,
        has_rates: false,
        has_signs: false,
        is_regular: false,
    };
    let steps = || (column.values().zip(column.values().skip(1))).map(|(a, b)| &b.exact - &a.exact);
    let is_regular = [0, 1, -1]
        .map(Number::from)
        .iter()
        .any(|step| steps().all(|it| it == *step));
    let has_rates = column.values().any(|it| it.amount.figure.is_rate());
    let has_signs = column.values().any(|it| it.amount.figure.signed);
    column.whole = whole(&column, layout);
    (column.is_regular, column.has_rates, column.has_signs) = (is_regular, has_rates, has_signs);
    column
}

fn whole(column: &Column, layout: &Layout) -> Option<(Number, Interval)> {
    match layout.labels.iter().rposition(|it| *it != Label::Row) {
        Some(row) => (column.value(row)).map(|it| (it.exact.clone(), it.spread.clone())),
        None => Some(
            column
                .values()
                .fold(Default::default(), |(sum, spread), it| {
                    (&sum + &it.exact, it.spread.plus(&spread))
                }),
        ),
    }
}
