//! One named unit: a row of the table, with one of its prefixes.

use compact_str::CompactString;

use super::dimension::Dimension;
use crate::core::Number;

/// A unit and its power, in twelfths.
pub type Factor = (&'static Row, i32);

#[derive(Debug, Default)]
pub struct Row {
    /// It reads back as this unit.
    pub shown: CompactString,
    /// Only a unit that is shown by its name has one.
    pub plural: Option<CompactString>,
    /// Whether it stands before the digits.
    pub leads: bool,
    /// In the base units of its dimension.
    pub size: Number,
    pub dimension: Dimension,
    /// For a scale of temperature, where its zero lies, in kelvins.
    pub zero: Option<Number>,
    /// For another name of a product, as `kWh` is.
    pub parts: Vec<Factor>,
    /// The other sizes that custom gives it.
    pub customary: Vec<(Number, Dimension)>,
}

/// Another language's word for a unit's English name, for one or for several.
pub type Translate<'a> = &'a dyn Fn(&str, bool) -> Option<&'static str>;

impl Row {
    pub fn name(&self, is_one: bool, translate: Translate) -> &str {
        match &self.plural {
            Some(plural) => {
                translate(&self.shown, is_one).unwrap_or(if is_one { &self.shown } else { plural })
            }
            None => &self.shown,
        }
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Row {}
