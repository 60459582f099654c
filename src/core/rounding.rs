//! The rule for ties. It is part of the Rust API, so it gains no variants.

use std::cmp::Ordering;

/// Where a value exactly half way goes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rounding {
    /// Away from zero.
    #[default]
    HalfUp,
    /// To the even digit.
    HalfEven,
}

impl Rounding {
    /// Whether a size goes up, given how the part cut off compares with a half.
    pub(super) fn goes_up(self, against_half: Ordering, is_odd: bool) -> bool {
        match against_half {
            Ordering::Equal => self == Self::HalfUp || is_odd,
            side => side == Ordering::Greater,
        }
    }
}
