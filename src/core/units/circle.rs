//! School formulas convert angles by hand, with π and 360. Units convert them too, so such a formula
//! would be off by 57 or by 2π, in whatever order its factors stand.

use super::measure::Measure;
use crate::core::{Expr, Fault, FormulaError, Number};

/// The powers of what a product holds.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Circle {
    pi: i32,
    /// Of a bare 180 or 360.
    whole: i32,
    radians: i32,
    /// Of degrees, turns and their like.
    others: i32,
}

impl Circle {
    pub const PI: Self = Self {
        pi: 1,
        whole: 0,
        radians: 0,
        others: 0,
    };

    /// Of a factor that is no product.
    pub fn of(unit: &Measure, constant: Option<&Number>) -> Self {
        let angle = unit.dimension().power_of("angle").signum();
        let in_radians = unit.factors().iter().any(|it| it.0.shown.ends_with("rad"));
        Self {
            pi: 0,
            whole: matches!(constant.and_then(Number::to_i64), Some(180 | 360)).into(),
            radians: if in_radians { angle } else { 0 },
            others: if in_radians { 0 } else { angle },
        }
    }

    pub fn times(self, other: Self, power: i32) -> Self {
        Self {
            pi: self.pi + other.pi * power,
            whole: self.whole + other.whole * power,
            radians: self.radians + other.radians * power,
            others: self.others + other.others * power,
        }
    }

    /// Whether the product's `unit` has an angle that its factors do not leave. In
    /// `r * angle / 360°` the first two become an arc, and then nothing cancels the 360°.
    pub fn has_stray_angle(self, unit: &Measure) -> bool {
        let angle = unit.dimension().power_of("angle");
        angle != 0 && angle * (self.radians + self.others) <= 0
    }

    pub fn refusal(self, product: &Expr) -> Option<FormulaError> {
        let from_degrees = self.others > 0 && (self.pi > 0 || self.whole < 0);
        let from_radians = self.radians > 0 && self.pi < 0;
        let message = format!(
            "`{product}` converts an angle by hand, but the angle has a unit that does so too"
        );
        (from_degrees || from_radians).then(|| {
            FormulaError::new(Fault::Unit, message).help(
                "for a share of a circle, divide by `360°`; `sin` takes any angle, and `unit = \"rad/s\"` \
                 or `unit = \"°\"` converts one; `magnitude(angle, \"°\")` is the bare number",
            )
        })
    }
}
