//! π, the sine and the arctangent, in the fixed point of [`super::logarithm`].

use std::sync::LazyLock;

use dashu_int::ops::{BitTest, DivEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::context::{Context, Outcome};
use super::limits::{MAX_ANGLE_DIGITS, STEPS_FOR_POWER};
use super::logarithm::BITS;
use super::power::rounded;
use super::{FormulaError, Number, Value};

/// The one π of formulas and of units, so that `sin(pi)` and `sin(180°)` are exactly 0. It has
/// so many digits that no other result shows the difference.
pub static PI: LazyLock<Number> = LazyLock::new(|| {
    let digits = "3.1415926535897932384626433832795028841971693993751058209749445923078164";
    Number::parse(digits).unwrap_or_default()
});

pub fn sin(arguments: &[Value], context: &mut Context) -> Outcome {
    let angle = arguments[0].number()?;
    if angle.magnitude() >= MAX_ANGLE_DIGITS {
        let why = format!("an angle must be smaller than 10^{MAX_ANGLE_DIGITS}");
        return Err(FormulaError::undefined(why));
    }
    context.fuel.spend_on(angle)?;
    context.fuel.spend(STEPS_FOR_POWER)?;
    // Over one denominator, the angle is some half turns and a rest of at most a quarter turn.
    let (angle, pi) = (angle.ratio(), PI.ratio());
    let whole = angle.numerator() * pi.denominator();
    let half_turn = pi.numerator() * angle.denominator();
    let below = angle.denominator() * pi.denominator();
    let turns = (&whole * 2_u8 + &half_turn).div_euclid(&half_turn * 2_u8);
    let mut rest = whole - &turns * &half_turn;
    if turns.bit(0) {
        rest = -rest;
    }
    // No other rational multiple of π has a rational sine.
    for (parts, sine) in [(2_u8, Number::ONE), (6, Number::decimal(5, -1))] {
        if IBig::from((&rest).unsigned_abs()) * parts == half_turn {
            return Ok(if rest < IBig::ZERO { -sine } else { sine }.into());
        }
    }
    if rest.is_zero() {
        return Ok(Number::ZERO.into());
    }
    // x (1 − x²/3! + x⁴/5! − …). The factor x stays exact, so a small sine has all its digits.
    let square = (((&rest).unsigned_abs() << BITS) / &below).sqr() >> BITS;
    let (mut sum, mut term, mut odd) = (IBig::ZERO, UBig::ONE << BITS, 1_u32);
    while !term.is_zero() {
        sum = if odd % 4 == 1 {
            sum + &term
        } else {
            sum - &term
        };
        term = ((term * &square) >> BITS) / ((odd + 1) * (odd + 2));
        odd += 2;
    }
    let digits = context.fuel.irrational_digits();
    Ok(rounded((rest * sum, below << BITS), digits)?.into())
}

pub fn atan(arguments: &[Value], context: &mut Context) -> Outcome {
    let slope = arguments[0].number()?;
    context.fuel.spend_on(slope)?;
    context.fuel.spend(STEPS_FOR_POWER)?;
    if slope.is_zero() || slope.abs() == Number::ONE {
        return Ok((&(slope * &PI) * &Number::decimal(25, -2)).into());
    }
    // Euler's series for a slope a / b below 1: ab / (a² + b²) × (1 + ⅔ y + ⅔ ⅘ y² + …), where
    // y = a² / (a² + b²). A steeper slope makes a right angle with its reciprocal.
    let (above, b) = slope.ratio().into_owned().into_parts();
    let (sign, a) = above.into_parts();
    let squares = a.sqr() + b.sqr();
    let y = ((&a).min(&b).sqr() << BITS) / &squares;
    let (mut sum, mut term, mut even) = (UBig::ZERO, UBig::ONE << BITS, 2_u32);
    while !term.is_zero() {
        sum += &term;
        term = ((term * &y) >> BITS) * even / (even + 1);
        even += 2;
    }
    let (mut above, mut below) = (IBig::from(&a * &b * sum), squares << BITS);
    if a > b {
        let pi = PI.ratio();
        let halves = pi.denominator() * 2_u8;
        (above, below) = (pi.numerator() * &below - above * &halves, below * halves);
    }
    Ok(rounded((above * sign, below), context.fuel.irrational_digits())?.into())
}
