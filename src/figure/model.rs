//! One number in a text, with its unit.

use std::ops::{Deref, DerefMut, Range};
use std::rc::Rc;
use std::sync::Arc;

use super::style::{Style, Unit};
use super::text::is_currency_sign;
use crate::core::Number;
use crate::core::units::Spelled;

/// One number in a text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Figure {
    /// With its sign, currency, scale and percent sign; without any other unit.
    pub range: Range<usize>,
    /// The digits alone.
    pub digits: Range<usize>,
    /// With sign, scale and unit applied: `−4%` is −0.04.
    pub value: Number,
    /// The decimal place of `value` that the last written digit stands at: 3 for `4.5%`, −5 for
    /// `1.2 million`.
    pub precision: i32,
    pub style: SharedStyle,
    /// Its unit of measure, unless that is only a currency in its `range`.
    pub unit: Option<Arc<Spelled>>,
    /// For a quantity in several units, which is counted in the last of them.
    pub parts: Option<Arc<Vec<Part>>>,
    /// Whether a plus, a minus or negating parentheses are written.
    pub signed: bool,
    /// Whether `about`, `~` or the like stands before it.
    pub hedged: bool,
    /// Whether its decimals trail off, as in `0.666…`.
    pub cut_off: bool,
}

/// A style that is copied only when it is changed. Each check copies figures, and a style is most
/// of a figure's size.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SharedStyle(Rc<Style>);

impl SharedStyle {
    pub fn copy(&self) -> Style {
        Style::clone(self)
    }
}

impl From<Style> for SharedStyle {
    fn from(style: Style) -> Self {
        Self(style.into())
    }
}

impl Deref for SharedStyle {
    type Target = Style;

    #[inline]
    fn deref(&self) -> &Style {
        &self.0
    }
}

impl DerefMut for SharedStyle {
    #[inline]
    fn deref_mut(&mut self) -> &mut Style {
        if Rc::strong_count(&self.0) > 1 {
            self.0 = self.copy().into();
        }
        Rc::get_mut(&mut self.0).expect("it has just been made the only one")
    }
}

/// The `43 min` of `43 min 12 s`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Part {
    pub digits: Range<usize>,
    /// How many of the last part's unit make one of this part's.
    pub size: Number,
    /// Its unit, and all up to the next part.
    pub(super) after: String,
    /// Whether its unit is a word, whose form follows its number; and whether that is 1.
    pub(super) is_one: Option<bool>,
}

impl Figure {
    /// Whether it is in percent, percentage points or basis points.
    pub fn is_rate(&self) -> bool {
        self.style.unit != Unit::Plain
    }

    /// Whether it has a scale such as `million` or `k`.
    pub fn is_scaled(&self) -> bool {
        self.style.exponent > 0
    }

    pub fn has_currency(&self) -> bool {
        !(self.style.prefix.is_empty() || self.style.leads)
            || self.style.suffix.ends_with(is_currency_sign)
    }

    /// Its currency as written, or nothing.
    pub fn currency(&self) -> &str {
        let (prefix, suffix) = (&self.style.prefix, &self.style.suffix);
        match prefix.trim().trim_start_matches('\\') {
            _ if self.style.leads => "",
            "" if self.has_currency() => &suffix[suffix.floor_char_boundary(suffix.len() - 1)..],
            prefix => prefix,
        }
    }

    /// The number that the digits and sign say, before scale and unit: −4 for `−4%`.
    pub fn written(&self) -> Number {
        self.value.shift(-self.style.exponent)
    }

    /// Whether this may be the 3 of `3 to 5%`, whose unit is written once.
    pub fn may_share_unit(&self, high: &Self, text: &str) -> bool {
        let between = text
            .get(self.range.end..high.range.start)
            .unwrap_or_default();
        self.style.exponent == 0
            && high.style.exponent != 0
            && matches!(between.trim(), "to" | "and" | "or")
    }

    /// Takes on another figure's scale or percent sign, as if it were written here too.
    pub fn take_unit_of(&mut self, other: &Self) {
        self.style.unit = other.style.unit;
        self.rescale(other.style.exponent);
    }

    pub(super) fn rescale(&mut self, exponent: i32) {
        self.value = self.value.shift(exponent);
        self.precision -= exponent;
        self.style.exponent = exponent;
    }

    /// The same digits, read with a percent sign or a scale that stands elsewhere.
    pub fn in_unit(&self, unit: Unit, exponent: i32) -> Self {
        let mut figure = self.clone();
        figure.style.unit = unit;
        figure.rescale(exponent);
        figure
    }

    /// The same figure in a text that has `offset` fewer bytes before it.
    pub fn moved_back(mut self, offset: usize) -> Self {
        self.range = self.range.start - offset..self.range.end - offset;
        self.digits = self.digits.start - offset..self.digits.end - offset;
        self
    }

    /// The same figure in a text that has `offset` more bytes before it.
    pub fn moved(mut self, offset: usize) -> Self {
        self.range = self.range.start + offset..self.range.end + offset;
        self.digits = self.digits.start + offset..self.digits.end + offset;
        self
    }
}
