//! A value as a Rust program sees it.

use std::sync::Arc;

use crate::core::{self, Date, Number};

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
#[non_exhaustive]
pub struct List {
    /// The elements, in order.
    pub items: Vec<Value>,
    /// For a dated series: one day for each item, oldest first.
    pub dates: Option<Arc<[Date]>>,
}

impl Value {
    pub(super) fn of(value: &core::Value) -> Self {
        match value {
            core::Value::Number { number, percent } => Self::Number {
                number: number.clone(),
                percent: *percent,
            },
            core::Value::Text(text) => Self::Text(Arc::clone(text)),
            core::Value::Bool(truth) => Self::Bool(*truth),
            core::Value::List(list) => Self::from(List {
                items: list.items.iter().map(Self::of).collect(),
                dates: list.dates.clone(),
            }),
        }
    }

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

    /// Whether this is a number that is shown as a percentage.
    pub fn is_percent(&self) -> bool {
        matches!(self, Self::Number { percent: true, .. })
    }
}

impl From<List> for Value {
    fn from(list: List) -> Self {
        Self::List(Arc::new(list))
    }
}

impl From<Vec<Value>> for Value {
    fn from(items: Vec<Value>) -> Self {
        List { items, dates: None }.into()
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        let percent = false;
        Self::Number { number, percent }
    }
}
