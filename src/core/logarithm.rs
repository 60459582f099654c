//! Logarithms and exponentials in binary fixed point, good to more than 75 digits.
//!
//! They are two short series, not a library's general routine, since that took ten times as long
//! on a series of log returns.

use std::sync::LazyLock;

use dashu_int::ops::{BitTest, DivRemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Number;

/// The bits after the point.
pub const BITS: usize = 288;
/// The exponential's argument is halved so often, and its result squared as often.
const HALVINGS: usize = 10;

/// A numerator and a denominator, not in lowest terms.
pub type Fraction = (IBig, UBig);

static LN_2: LazyLock<IBig> = LazyLock::new(|| {
    let (above, below) = ln_of_ratio(UBig::from(2_u8), UBig::ONE);
    (above << BITS) / below
});

/// ln(a / b) = 2z (1 + z²/3 + z⁴/5 + …), where z = (a − b) / (a + b). The factor z stays exact,
/// so that a logarithm close to zero has as many digits as any other.
fn ln_of_ratio(a: UBig, b: UBig) -> Fraction {
    let (gap, total) = (IBig::from(a.clone()) - &b, a + b);
    let z = ((&gap).unsigned_abs() << BITS) / &total;
    let square = z.sqr() >> BITS;
    let (mut sum, mut power, mut odd) = (UBig::ZERO, UBig::ONE << BITS, 1_u32);
    while !power.is_zero() {
        sum += &power / odd;
        power = (power * &square) >> BITS;
        odd += 2;
    }
    (gap * sum, total << (BITS - 1))
}

/// Of a number above zero.
pub fn ln(number: &Number) -> Fraction {
    let number = number.ratio();
    let (a, b) = (
        number.numerator().unsigned_abs(),
        number.denominator().clone(),
    );
    // Taking out powers of two brings the ratio within 2/3 and 3/2, where the series is quick.
    let scaled = |twos: isize| (&a << (-twos).max(0) as usize, &b << twos.max(0) as usize);
    let is_close = |(a, b): &(UBig, UBig)| a * 2_u8 <= b * 3_u8 && b * 2_u8 <= a * 3_u8;
    let guess = a.bit_len() as isize - b.bit_len() as isize;
    let twos = [0, guess, guess - 1]
        .into_iter()
        .find(|it| is_close(&scaled(*it)))
        .unwrap_or(guess + 1);
    let (a, b) = scaled(twos);
    let (above, below) = ln_of_ratio(a, b);
    match twos {
        0 => (above, below),
        _ => ((above << BITS) / below + &*LN_2 * twos, UBig::ONE << BITS),
    }
}

/// Nothing where the result is further from 1 than so many powers of two.
pub fn exp((above, below): Fraction, most_bits: usize) -> Option<Fraction> {
    let (twos, rest) = ((above << BITS) / below).div_rem_euclid(&*LN_2);
    let twos = isize::try_from(twos)
        .ok()
        .filter(|it| it.unsigned_abs() <= most_bits + 1)?;
    let (mut sum, mut term, mut count) = (UBig::ZERO, UBig::ONE << BITS, 1_u32);
    while !term.is_zero() {
        sum += &term;
        term = ((term * &rest) >> (BITS + HALVINGS)) / count;
        count += 1;
    }
    let power = (0..HALVINGS).fold(sum, |power, _| power.sqr() >> BITS);
    let (up, down) = (twos.max(0) as usize, (-twos).max(0) as usize);
    Some(((power << up).into(), UBig::ONE << (BITS + down)))
}
