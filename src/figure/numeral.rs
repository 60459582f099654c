//! Digits in a text: a figure, or something that measures nothing.

use std::ops::Range;

use super::Figure;

/// Why some digits are not a figure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NotFigure {
    /// A URL, an e-mail address or a file name.
    Address,
    Date,
    Year,
    Time,
    Version,
    /// A list marker or a footnote mark.
    Marker,
    /// Digits after a letter, as in `Q4`.
    Name,
    Ordinal,
    Label,
    /// Part of a phrase in `check.ignore`.
    Ignored,
    /// More digits than can be read.
    TooLong,
}

impl NotFigure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Address => "address",
            Self::Date => "date",
            Self::Year => "year",
            Self::Time => "time",
            Self::Version => "version",
            Self::Marker => "marker",
            Self::Name => "name",
            Self::Ordinal => "ordinal",
            Self::Label => "label",
            Self::Ignored => "ignored",
            Self::TooLong => "too-long",
        }
    }
}

/// A run of digits in a text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Numeral {
    Figure(Figure),
    Other(NotFigure, Range<usize>),
}

impl Numeral {
    pub fn figure(&self) -> Option<&Figure> {
        match self {
            Self::Figure(figure) => Some(figure),
            Self::Other(..) => None,
        }
    }

    /// The same numeral in a text that has `offset` more bytes before it.
    pub fn moved(self, offset: usize) -> Self {
        match self {
            Self::Figure(figure) => Self::Figure(figure.moved(offset)),
            Self::Other(kind, at) => Self::Other(kind, at.start + offset..at.end + offset),
        }
    }

    pub fn range(&self) -> &Range<usize> {
        match self {
            Self::Figure(Figure { range, .. }) | Self::Other(_, range) => range,
        }
    }

    pub fn digits(&self) -> &Range<usize> {
        match self {
            Self::Figure(figure) => &figure.digits,
            Self::Other(_, range) => range,
        }
    }
}
