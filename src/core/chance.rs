//! The two long loops behind the distributions, in the fixed point of [`super::logarithm`]. As
//! formulas they would be too slow to follow a reader's typing.

use std::sync::LazyLock;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::angles::PI;
use super::context::{Context, Outcome};
use super::limits::{MAX_MAGNITUDE_BITS, STEPS_FOR_LOGARITHM, STEPS_FOR_POWER};
use super::logarithm::{self, BITS, Fraction};
use super::power::rounded;
use super::{FormulaError, Number, Value};

/// From so many standard deviations, the series would lose too many digits to cancellation.
const FAR: u8 = 6;
/// Past so many, the tail is smaller than any number.
const FURTHEST: u8 = 135;
/// A continued fraction has settled once its steps change it by less than 2 to minus this power.
const SETTLED_BITS: usize = 215;

/// ln(2π) / 2.
static LN_SCALE: LazyLock<IBig> = LazyLock::new(|| {
    let (above, below) = logarithm::ln(&(&*PI + &*PI));
    (above << (BITS - 1)) / below
});

fn fixed(number: &Number) -> IBig {
    let number = number.ratio();
    (number.numerator() << BITS) / number.denominator()
}

/// The chance that a standard normal variable is at most `z`.
pub fn normal(arguments: &[Value], context: &mut Context) -> Outcome {
    let z = arguments[0].number()?;
    context.fuel.spend_on(z)?;
    context.fuel.spend(2 * STEPS_FOR_POWER)?;
    let (tail, whole) = tail(fixed(z).unsigned_abs()).unwrap_or((IBig::ZERO, UBig::ONE));
    let above = if z.is_negative() { tail } else { &whole - tail };
    Ok(rounded((above, whole), context.fuel.irrational_digits())?.into())
}

fn tail(z: UBig) -> Option<Fraction> {
    let whole = u8::try_from(&z >> BITS).ok().filter(|it| *it < FURTHEST)?;
    let square = z.sqr() >> BITS;
    let power = -(&*LN_SCALE + (&square >> 1));
    let (density, below) = logarithm::exp((power, UBig::ONE << BITS), MAX_MAGNITUDE_BITS)?;
    if whole >= FAR {
        // The density over z + 1 / (z + 2 / (z + …)), which settles the sooner the larger z is.
        let depth = 60 + 6_400 / u32::from(whole).pow(2);
        let divisor = (1..=depth).rev().fold(z.clone(), |rest, count| {
            &z + (UBig::from(count) << (2 * BITS)) / rest
        });
        return Some((density << BITS, below * divisor));
    }
    // ½ − the density × (z + z³/3 + z⁵/(3 × 5) + …).
    let (mut sum, mut term, mut odd) = (UBig::ZERO, z, 3_u32);
    while !term.is_zero() {
        sum += &term;
        term = ((term * &square) >> BITS) / odd;
        odd += 2;
    }
    Some(((&below << (BITS - 1)) - density * sum, below << BITS))
}

/// The continued fraction of the incomplete beta function at `x`, for `a` and `b`, by Lentz's
/// method. It is quick where x < (a + 1) / (a + b + 2).
pub fn beta_fraction(arguments: &[Value], context: &mut Context) -> Outcome {
    let [x, a, b] = [0, 1, 2].map(|at| arguments[at].number().map(fixed));
    let (x, a, b, one) = (x?, a?, b?, IBig::ONE << BITS);
    let over = |above: IBig, below: IBig| match below.is_zero() {
        true => Err(FormulaError::undefined(
            "the numbers are too far apart in size",
        )),
        false => Ok(above / below),
    };
    let (mut total, mut c, mut d) = (one.clone(), one.clone(), IBig::ZERO);
    let (mut count, mut quiet_steps) = (0_u64, 0);
    while quiet_steps < 2 {
        count += 1;
        context.fuel.spend(STEPS_FOR_LOGARITHM / 4)?;
        let (m, n) = (&one * (count / 2), &a + &one * count);
        let above = match count % 2 {
            1 => -(&a + &m) * (&a + &b + &m),
            _ => &m * (&b - &m),
        };
        let term = over(above * &x, (&n - &one) * n)?;
        d = over(&one << BITS, &one + ((&term * d) >> BITS))?;
        c = &one + over(term << BITS, c)?;
        let change = (&c * &d) >> BITS;
        total = (total * &change) >> BITS;
        let is_quiet = ((change - &one).unsigned_abs() >> (BITS - SETTLED_BITS)).is_zero();
        quiet_steps = if is_quiet { quiet_steps + 1 } else { 0 };
    }
    let result = (over(&one << BITS, total)?, UBig::ONE << BITS);
    Ok(rounded(result, context.fuel.irrational_digits())?.into())
}
