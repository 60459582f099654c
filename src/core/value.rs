//! What a formula gives. Rust programs get a copy of it, so it is free to change.

use std::sync::Arc;

use super::{Conversion, Number};

/// A day of a dated series.
pub type Date = jiff::civil::Date;

/// What a formula gives.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    /// A rate is a fraction, and `percent` remembers that it is shown as a percentage.
    Number {
        /// The number itself: 0.2 for 20%.
        number: Number,
        /// Whether it is shown as a percentage.
        percent: bool,
    },
    /// Words.
    Text(Arc<str>),
    /// The result of a comparison.
    Bool(bool),
    /// A list or a dated series.
    List(Arc<List>),
}

/// Numbers, texts or truth values, never lists.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct List {
    /// The elements, in order.
    pub items: Vec<Value>,
    /// For a dated series: one day for each item, oldest first.
    pub dates: Option<Arc<[Date]>>,
    /// For a slice of a dated series: the days of the whole. It tells a shift that the author
    /// meant, as in `xs[1:] / xs[:-1]`, from two series whose days differ by accident.
    pub(crate) calendar: Option<Arc<[Date]>>,
    /// For an undated column of a file, or a slice of one: how many items stand above each row that
    /// had no value. Columns with other gaps do not line up.
    pub(crate) gaps: Option<Arc<[usize]>>,
}

impl Value {
    /// The number, if this is one.
    pub fn as_number(&self) -> Option<&Number> {
        match self {
            Self::Number { number, .. } => Some(number),
            _ => None,
        }
    }

    /// The list, if this is one.
    pub fn as_list(&self) -> Option<&List> {
        match self {
            Self::List(list) => Some(list),
            _ => None,
        }
    }

    /// The day, if this is the text of one: `2020-03-23`.
    pub(crate) fn as_day(&self) -> Option<Date> {
        match self {
            Self::Text(text) if text.len() == "2020-03-23".len() => text.parse().ok(),
            _ => None,
        }
    }

    /// A list's elements, or a single value alone.
    pub(crate) fn items(&self) -> &[Self] {
        self.as_list()
            .map_or(std::slice::from_ref(self), |list| &list.items)
    }

    /// Whether this is a number that is shown as a percentage.
    pub fn is_percent(&self) -> bool {
        matches!(self, Self::Number { percent: true, .. })
    }

    /// Whether it, or any of its items, is shown as a percentage.
    pub(crate) fn has_percent(&self) -> bool {
        self.items().iter().any(Self::is_percent)
    }

    /// The same quantity or quantities, in another unit.
    pub(crate) fn converted(&self, conversion: &Conversion) -> Self {
        match self {
            Self::Number { number, percent } => Self::Number {
                number: conversion.apply(number),
                percent: *percent,
            },
            Self::List(list) => list.with_items(
                list.items
                    .iter()
                    .map(|it| it.converted(conversion))
                    .collect(),
            ),
            other => other.clone(),
        }
    }

    /// The same number or numbers, shown as percentages or not.
    pub(crate) fn with_percent(self, percent: bool) -> Self {
        match self {
            Self::Number { number, .. } => Self::Number { number, percent },
            Self::List(list) if list.items.iter().any(|item| item.is_percent() != percent) => {
                let items = list.items.iter().cloned();
                list.with_items(items.map(|item| item.with_percent(percent)).collect())
            }
            other => other,
        }
    }
}

impl List {
    pub(crate) fn new(items: Vec<Value>, dates: Option<Arc<[Date]>>) -> Self {
        Self {
            items,
            dates,
            ..Self::default()
        }
    }

    /// Whether both are undated columns, and lack values in different rows.
    pub(crate) fn has_other_gaps(&self, other: &Self) -> bool {
        matches!((&self.gaps, &other.gaps), (Some(own), Some(others)) if own != others)
    }

    /// Other items on the same days or rows.
    pub(super) fn with_items(&self, items: Vec<Value>) -> Value {
        Self {
            items,
            dates: self.dates.clone(),
            calendar: self.calendar.clone(),
            gaps: self.gaps.clone(),
        }
        .into()
    }
}

impl From<List> for Value {
    fn from(list: List) -> Self {
        Self::List(Arc::new(list))
    }
}

impl From<Vec<Value>> for Value {
    fn from(items: Vec<Value>) -> Self {
        List::new(items, None).into()
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        let percent = false;
        Self::Number { number, percent }
    }
}
