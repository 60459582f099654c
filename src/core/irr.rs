//! The internal rate of return, found only after proving that there is exactly one.
//!
//! With x = 1 / (1 + rate), the present value is a polynomial whose coefficients are the flows.
//! Positive rates are its roots between 0 and 1, and negative rates are those of its reversal, in
//! 1 + rate. Descartes' rule of signs counts them, and bisection narrows the one that is left.

use dashu_int::ops::{BitTest, DivRem, Gcd, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};
use dashu_ratio::RBig;

use super::context::{Fuel, Outcome};
use super::limits::{KNOWN_BITS, MOST_HALVINGS};
use super::{FormulaError, List, Number, Value};
use crate::order::Order;

type Fallible<T> = Result<T, FormulaError>;

/// The numbers strictly between `start` / 2^`bits` and the next such fraction.
#[derive(Clone, Default)]
struct Interval {
    start: UBig,
    bits: usize,
}

impl Interval {
    fn half(&self, upper: bool) -> Self {
        Self {
            start: (&self.start << 1) + u8::from(upper),
            bits: self.bits + 1,
        }
    }

    fn end(&self, upper: bool) -> RBig {
        RBig::from_parts(
            (&self.start + u8::from(upper)).into(),
            UBig::ONE << self.bits,
        )
    }

    fn simplest(&self) -> RBig {
        RBig::simplest_in(self.end(false), self.end(true))
    }
}

enum Root {
    Exact(RBig),
    /// Holds one simple root; the polynomial has the given sign below it.
    Within(Interval, Sign),
}

pub fn irr(flows: &List, fuel: &mut Fuel) -> Outcome {
    let mut forward = whole_flows(flows, fuel)?;
    if sign_changes(&forward) == 0 {
        let why = "the flows need both money paid in (negative) and money got back (positive)";
        return Err(FormulaError::undefined(why));
    }
    let mut rates = Vec::new();
    while let Some(rest) = without_root(&forward, &RBig::ONE, fuel)? {
        (forward, rates) = (rest, vec![Number::ZERO]);
    }
    let backward: Vec<IBig> = forward.iter().rev().cloned().collect();
    for (polynomial, positive) in [(&backward, false), (&forward, true)] {
        for root in isolate(polynomial, fuel)? {
            let (root, exact) = narrow(polynomial, root, fuel)?;
            let rate = Number::of_ratio(if positive { RBig::ONE / root } else { root } - RBig::ONE);
            let rate = if exact {
                rate
            } else {
                rate.significant(fuel.irrational_digits())
            };
            rates.push(rate.bounded()?);
        }
    }
    rates.order();
    let mut rates: Vec<Value> = (rates
        .into_iter()
        .map(|it| Value::from(it).with_percent(true)))
    .collect();
    match rates.len() {
        1 => Ok(rates.remove(0)),
        0 => Err(FormulaError::undefined(
            "no rate gives these flows a present value of 0",
        )),
        _ => Err(FormulaError::undefined(format!(
            "several rates give these flows a present value of 0: {}",
            super::show(&rates.into())
        ))),
    }
}

/// The flows over a common denominator, without the zeros at either end.
fn whole_flows(flows: &List, fuel: &mut Fuel) -> Fallible<Vec<IBig>> {
    let mut common = UBig::ONE;
    for flow in &flows.items {
        let flow = flow.number()?.ratio();
        let denominator = flow.denominator();
        common = &common / (&common).gcd(denominator) * denominator;
        fuel.spend(1 + common.bit_len() / 16)?;
    }
    let mut whole = Vec::new();
    for flow in flows
        .items
        .iter()
        .filter_map(Value::as_number)
        .map(Number::ratio)
    {
        fuel.spend(1 + common.bit_len() / 16)?;
        if !(whole.is_empty() && flow.is_zero()) {
            whole.push(flow.numerator() * (&common / flow.denominator()));
        }
    }
    while whole.pop_if(|flow| flow.is_zero()).is_some() {}
    Ok(whole)
}

fn signs(coefficients: &[IBig]) -> impl Iterator<Item = Sign> {
    (coefficients.iter().filter(|it| !it.is_zero())).map(IBig::sign)
}

fn sign_changes(coefficients: &[IBig]) -> usize {
    let pairs = signs(coefficients).zip(signs(coefficients).skip(1));
    pairs.filter(|(a, b)| a != b).count()
}

/// The steps for `passes` additions to each coefficient.
fn cost(polynomial: &[IBig], passes: usize, extra_bits: usize) -> usize {
    let longest = polynomial.iter().map(BitTest::bit_len).max().unwrap_or(0);
    (polynomial.len() * passes).saturating_mul(1 + (longest + extra_bits) / 512) / 2 + 1
}

/// The roots between 0 and 1 of a polynomial that is not zero at either.
fn isolate(polynomial: &[IBig], fuel: &mut Fuel) -> Fallible<Vec<Root>> {
    // Dividing by 1 − x keeps these roots and sums the coefficients, which leaves fewer changes
    // of sign. That settles most real accounts without the quadratic work below.
    let mut sums = polynomial.to_vec();
    for at in 1..sums.len() {
        sums[at] = &sums[at] + &sums[at - 1];
    }
    match sign_changes(&sums) {
        0 => return Ok(Vec::new()),
        1 => {
            return Ok(vec![Root::Within(
                Interval::default(),
                polynomial[0].sign(),
            )]);
        }
        _ => {}
    }
    let mut roots = Vec::new();
    // Each polynomial here is the original with its interval stretched to run from 0 to 1.
    let mut pending = vec![(polynomial.to_vec(), Interval::default())];
    while let Some((stretched, interval)) = pending.pop() {
        let reversed = stretched.iter().rev().cloned().collect();
        match sign_changes(&shifted(reversed, fuel)?) {
            0 => {}
            1 => roots.extend(
                signs(&stretched)
                    .next()
                    .map(|it| Root::Within(interval, it)),
            ),
            _ if interval.bits == MOST_HALVINGS => {
                let root = interval.simplest();
                if without_root(polynomial, &root, fuel)?.is_none() {
                    let why = "rates that fit these flows lie too close together to tell apart";
                    return Err(FormulaError::undefined(why));
                }
                roots.push(Root::Exact(root));
            }
            _ => {
                let powers = (0..stretched.len()).rev();
                let lower: Vec<_> =
                    (stretched.iter().zip(powers).map(|(it, by)| it << by)).collect();
                let upper = shifted(lower.clone(), fuel)?;
                if upper[0].is_zero() {
                    roots.push(Root::Exact(interval.half(true).end(false)));
                }
                pending.extend([(lower, interval.half(false)), (upper, interval.half(true))]);
            }
        }
    }
    Ok(roots)
}

/// p(x + 1).
fn shifted(mut polynomial: Vec<IBig>, fuel: &mut Fuel) -> Fallible<Vec<IBig>> {
    let count = polynomial.len();
    fuel.spend(cost(&polynomial, count / 8 + 1, count))?;
    for done in 1..count {
        for at in (done..count).rev() {
            let (lower, higher) = polynomial.split_at_mut(at);
            lower[at - 1] += &higher[0];
        }
    }
    Ok(polynomial)
}

/// The root, and whether it is exact.
fn narrow(polynomial: &[IBig], root: Root, fuel: &mut Fuel) -> Fallible<(RBig, bool)> {
    let (mut interval, below) = match root {
        Root::Exact(root) => return Ok((root, true)),
        Root::Within(interval, below) => (interval, below),
    };
    let known = |it: &Interval| {
        ((UBig::ONE << it.bits) - &it.start)
            .bit_len()
            .min(it.start.bit_len())
    };
    while known(&interval) < KNOWN_BITS {
        let middle = interval.half(true);
        fuel.spend(cost(polynomial, 1, middle.bits))?;
        // Horner's rule in fixed point; the spare bits outweigh what each step cuts off.
        let places = middle.bits + 2 * KNOWN_BITS;
        let value = (polynomial.iter().rev()).fold(IBig::ZERO, |value, coefficient| {
            ((value * &middle.start) >> middle.bits) + (coefficient << places)
        });
        if value.is_zero() {
            return Ok((
                middle.end(false),
                without_root(polynomial, &middle.end(false), fuel)?.is_some(),
            ));
        }
        interval = interval.half(value.sign() == below);
    }
    for candidate in [interval.simplest(), interval.end(false), interval.end(true)] {
        if without_root(polynomial, &candidate, fuel)?.is_some() {
            return Ok((candidate, true));
        }
    }
    Ok((interval.end(false), false))
}

/// The polynomial divided by (qx − p), if p / q is a root of it and lies in (0, 1].
fn without_root(polynomial: &[IBig], root: &RBig, fuel: &mut Fuel) -> Fallible<Option<Vec<IBig>>> {
    fuel.spend(cost(polynomial, 1, 0))?;
    let (p, q) = (
        root.numerator().unsigned_abs(),
        IBig::from(root.denominator().clone()),
    );
    let (mut quotient, mut carry) = (Vec::new(), IBig::ZERO);
    for coefficient in polynomial[1..].iter().rev() {
        let (next, rest) = (coefficient + carry).div_rem(&q);
        if !rest.is_zero() {
            return Ok(None);
        }
        carry = &next * &p;
        quotient.push(next);
    }
    quotient.reverse();
    Ok((carry + &polynomial[0]).is_zero().then_some(quotient))
}
