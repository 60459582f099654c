//! The unit of a sum, a product or a power, and what temperatures may take part in.

use super::check::{Checked, Checker, Kind, constant, is_on_a_scale, misfit, unlike};
use super::circle::Circle;
use super::measure::{Level, Measure};
use super::table;
use crate::core::{Expr, FormulaError, Node, Number, Operator};

impl Checker<'_> {
    pub fn binary(
        &mut self,
        whole: &Expr,
        operator: Operator,
        left: &Expr,
        right: &Expr,
    ) -> Checked {
        match operator {
            Operator::And | Operator::Or => self
                .kind(left)
                .and(self.kind(right))
                .map(|_| Kind::default()),
            Operator::Add | Operator::Subtract => self.sum(operator, left, right),
            Operator::Multiply | Operator::Divide => self.product(whole, operator, left, right),
            Operator::Power => {
                let (base, exponent) = (self.kind(left)?, self.plain(right, "an exponent")?);
                self.power(left, base, exponent.constant)
            }
            _ => self
                .common([left, right], "compares")
                .map(|_| Kind::default()),
        }
    }

    fn sum(&mut self, operator: Operator, left: &Expr, right: &Expr) -> Checked {
        let (mut a, mut b, adds) = (
            self.summed(left)?,
            self.summed(right)?,
            operator == Operator::Add,
        );
        if let (Some(a), Some(b)) = (&a.constant, &b.constant) {
            return Ok(constant(if adds { a + b } else { a - b }.bounded().ok()));
        } else if a.is_any || b.is_any {
            return Ok(Kind {
                constant: None,
                ..if a.is_any { b } else { a }
            });
        } else if !a.unit.is_like(&b.unit) {
            return Err(unlike(
                if adds { "adds" } else { "subtracts" },
                (left, &a),
                (right, &b),
            ));
        } else if !a.unit.is_temperature() && !b.unit.is_temperature() {
            self.convert(right, &mut b, &a.unit);
            return Ok(a.unit.into());
        }
        // Beside a scale with another zero, it matters which of the two a figure in kelvins is.
        if is_on_a_scale(&a) && !b.unit.is_shifted() && (adds || b.unit.level() == Level::Either) {
            if !adds && matches!(right.node, Node::Name(_)) {
                return Err(misfit(format!(
                    "`{right}` may be a temperature or a difference of them"
                ))
                .help(
                    "give it `unit = \"ΔK\"` for a difference, or `unit = \"K\"` for a temperature",
                ));
            }
            b.unit = b.unit.at_level(Level::Difference);
        } else if is_on_a_scale(&b) && !a.unit.is_shifted() {
            a.unit = a
                .unit
                .at_level(if adds || a.unit.level() == Level::Difference {
                    Level::Difference
                } else {
                    Level::Point
                });
        }
        if b.count.is_some() && !b.unit.is_same(&a.unit) {
            return self.kind(right);
        }
        let levels = [&a, &b].map(|it| it.unit.level());
        match levels {
            [Level::Difference, Level::Point] => self.convert(left, &mut a, &b.unit),
            _ => self.convert(right, &mut b, &a.unit),
        }
        let [own, other] = levels.map(|it| Number::from(i64::from(it == Level::Point)));
        let (own, other) = (a.count.unwrap_or(own), b.count.unwrap_or(other));
        Ok(match levels {
            [Level::Point, Level::Either] | [Level::Either, Level::Point] if adds => {
                a.unit.at_level(Level::Point).into()
            }
            [Level::Either, Level::Point] => a.unit.at_level(Level::Difference).into(),
            [Level::Either, _] | [_, Level::Either] => a.unit.at_level(Level::Either).into(),
            _ => counted(&a.unit, if adds { own + other } else { own - other }),
        })
    }

    fn product(&mut self, whole: &Expr, operator: Operator, left: &Expr, right: &Expr) -> Checked {
        let (a, b) = (self.factor(left)?, self.factor(right)?);
        let divides = operator == Operator::Divide;
        let [own, other] = [&a, &b].map(|it| {
            it.circle
                .unwrap_or_else(|| Circle::of(&it.unit, it.constant.as_ref()))
        });
        for (expr, kind, rate) in [(left, &a, &b), (right, &b, &a)] {
            if !divides && is_on_a_scale(kind) && rate.unit.is_per_degree() {
                return Err(misfit(format!(
                    "`{expr}` is a temperature, and a rate in {} counts degrees from somewhere",
                    rate.unit
                ))
                .help(format!("say from where: `({expr} - 0 {})`", kind.unit)));
            }
        }
        Ok(Kind {
            circle: Some(own.times(other, if divides { -1 } else { 1 })),
            ..self.multiplied(whole, divides, (left, a), (right, b))?
        })
    }

    fn multiplied(
        &mut self,
        whole: &Expr,
        divides: bool,
        (left, mut a): (&Expr, Kind),
        (right, mut b): (&Expr, Kind),
    ) -> Checked {
        let factor = match divides {
            true => b
                .constant
                .as_ref()
                .and_then(|it| Number::ONE.checked_div(it)),
            false => b.constant.clone(),
        };
        if a.unit.is_bare() && b.unit.is_bare() {
            let is_any = a.is_any || (b.is_any && !divides);
            let value = a
                .constant
                .zip(factor)
                .and_then(|(a, b)| (a * b).bounded().ok());
            return Ok(Kind {
                is_any,
                ..constant(value)
            });
        }
        let scaled = match (a.unit.is_bare(), b.unit.is_bare()) {
            (_, true) => Some((&a, factor)),
            (true, _) if !divides => Some((&b, a.constant.clone())),
            _ => None,
        };
        match scaled {
            Some((kind, factor)) if is_on_a_scale(kind) => {
                let count = factor.map(|it| it * kind.count.clone().unwrap_or(Number::ONE));
                return Ok(counted(&kind.unit, count.unwrap_or(2.into())));
            }
            Some((kind, _)) if kind.unit.per() == Number::ONE => {
                return Ok(kind.unit.clone().into());
            }
            _ => {}
        }
        for (expr, kind) in [(left, &mut a), (right, &mut b)] {
            self.in_kelvins(expr, kind)?;
        }
        if a.unit.complexity() < b.unit.complexity() {
            let to = a.unit.in_terms_of(&b.unit);
            self.convert(left, &mut a, &to);
        } else {
            let to = b.unit.in_terms_of(&a.unit);
            self.convert(right, &mut b, &to);
        }
        let mut kind = Kind::from(
            a.unit
                .times(&b.unit, if divides { -1 } else { 1 })
                .ok_or_else(too_high)?,
        );
        if !(self.keeps_angles && kind.unit.is_arc()) {
            let simple = kind.unit.simplified();
            self.convert(whole, &mut kind, &simple);
        }
        // Kelvins come out of the gas law as a temperature, and of a heat capacity as a difference.
        let level = if kind.unit.is_shifted() {
            Level::Difference
        } else {
            Level::Either
        };
        Ok(kind.unit.at_level(level).into())
    }

    /// A temperature is multiplied from absolute zero.
    fn in_kelvins(&mut self, expr: &Expr, kind: &mut Kind) -> Checked<()> {
        if kind.count.is_some() {
            return self.kind(expr).map(drop);
        } else if is_on_a_scale(kind) {
            self.convert(expr, kind, table::unit("K"));
        }
        kind.unit = kind.unit.at_level(Level::Difference);
        Ok(())
    }

    pub fn power(&mut self, expr: &Expr, mut base: Kind, exponent: Option<Number>) -> Checked {
        if base.unit.is_bare() {
            return Ok(Kind::default());
        }
        let exponent = exponent.ok_or_else(|| {
            misfit(format!(
                "`{expr}` is {}, so its power must be a fixed number",
                base.unit.described()
            ))
            .maybe_help(base.unit.advice_beside(&Measure::default()))
        })?;
        self.in_kelvins(expr, &mut base)?;
        let fit = base.unit.fit_for(&exponent);
        self.convert(expr, &mut base, &fit);
        let unit = base.unit.raised(&exponent).ok_or_else(too_high)?;
        Ok(unit.at_level(Level::Difference).into())
    }
}

/// The sum of so many temperatures. Of none, it is a difference.
fn counted(unit: &Measure, count: Number) -> Kind {
    match count.to_i64() {
        Some(0) => unit.at_level(Level::Difference).into(),
        Some(1) => unit.at_level(Level::Point).into(),
        _ if !unit.is_shifted() => unit.at_level(Level::Either).into(),
        _ => Kind {
            count: Some(count),
            ..unit.at_level(Level::Point).into()
        },
    }
}

fn too_high() -> FormulaError {
    misfit("no unit has this power").help("drop the unit first, with `magnitude(x, \"UNIT\")`")
}
