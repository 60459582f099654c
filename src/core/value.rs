//! What a formula gives.

use std::sync::Arc;

use super::Number;

/// A day of a dated series.
pub type Date = jiff::civil::Date;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    /// A rate is a fraction, and `percent` remembers that it is shown as a percentage.
    Number {
        number: Number,
        percent: bool,
    },
    Text(Arc<str>),
    Bool(bool),
    List(Arc<List>),
}

/// Numbers, texts or truth values, never lists.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct List {
    pub items: Vec<Value>,
    /// For a dated series: one day for each item, oldest first.
    pub dates: Option<Arc<[Date]>>,
}

impl Value {
    pub fn as_number(&self) -> Option<&Number> {
        match self {
            Self::Number { number, .. } => Some(number),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&List> {
        match self {
            Self::List(list) => Some(list),
            _ => None,
        }
    }

    pub fn is_percent(&self) -> bool {
        matches!(self, Self::Number { percent: true, .. })
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        let percent = false;
        Self::Number { number, percent }
    }
}
