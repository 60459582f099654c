//! Finding where a function is zero, and making sure that it is: not a jump, a pole or a flat stretch.

use super::limits::{LONG_DIGITS, SOLVE_PARTS};
use super::{FormulaError, Number};
use crate::order::Order;

/// The bounds close in until they agree to so many digits.
const NARROW_DIGITS: i32 = 55;
/// Around 0 they never would, so they also stop this many digits below their first distance.
const LAST_DIGITS: i32 = 200;
/// The function must be clearly further from zero where this digit of the answer changes.
const SURE_DIGITS: i32 = 40;
/// The same for an answer that was hit exactly, where the function may only touch zero.
const HIT_DIGITS: i32 = 12;
/// Around a guess, points are tried ever closer, so many times.
const NEAR_HALVINGS: u32 = 8;

pub enum NoRoot {
    /// It has no value somewhere.
    Failed(FormulaError),
    /// It has this sign at every point tried.
    Never {
        is_negative: bool,
    },
    /// It reaches or crosses zero near each of these.
    Several(Vec<Number>),
    Jump(Number),
    Flat(Number),
}

impl From<FormulaError> for NoRoot {
    fn from(error: FormulaError) -> Self {
        Self::Failed(error)
    }
}

type Function<'a> = &'a mut dyn FnMut(&Number) -> Result<Number, FormulaError>;

#[derive(Clone)]
struct Point {
    x: Number,
    y: Number,
}

fn point(function: Function, x: Number) -> Result<Point, FormulaError> {
    let y = function(&x)?.significant(LONG_DIGITS);
    Ok(Point { x, y })
}

fn middle(a: &Number, b: &Number) -> Number {
    (a + b) * Number::decimal(5, -1)
}

/// The one zero from `low` to `high`, or the one nearest to `near`.
pub fn solve(
    function: Function,
    [low, high]: [&Number; 2],
    near: Option<&Number>,
) -> Result<Number, NoRoot> {
    let span = high - low;
    let part = span.checked_div(&SOLVE_PARTS.into()).unwrap_or_default();
    let mut xs: Vec<Number> = (0..=SOLVE_PARTS)
        .map(|at| low + &(&part * &at.into()))
        .collect();
    xs.extend((low.is_negative() && high.is_positive()).then_some(Number::ZERO));
    for (near, halvings) in near
        .iter()
        .flat_map(|near| (0..NEAR_HALVINGS).map(move |it| (near, it)))
    {
        let reach = part
            .checked_div(&(1 << halvings).into())
            .unwrap_or_default();
        let around = [*near - &reach, (*near).clone(), *near + &reach];
        xs.extend(around.into_iter().filter(|it| (low..=high).contains(&it)));
    }
    xs.order();
    xs.dedup();
    let points = xs.into_iter().map(|x| point(function, x));
    let points = points.collect::<Result<Vec<_>, _>>()?;
    let mut places = Vec::new();
    for (at, a) in points.iter().enumerate() {
        let crosses = |b: &&Point| (&a.y * &b.y).is_negative();
        let end = if a.y.is_zero() {
            Some(a)
        } else {
            points.get(at + 1).filter(crosses)
        };
        places.extend(end.map(|b| (middle(&a.x, &b.x), a, b)));
    }
    let nearest = near.and_then(|near| places.iter().min_by_key(|it| (&it.0 - near).abs()));
    let (a, b) = match (nearest, &places[..]) {
        (Some((_, a, b)), _) | (None, [(_, a, b)]) => (*a, *b),
        (_, []) => {
            return Err(NoRoot::Never {
                is_negative: points[0].y.is_negative(),
            });
        }
        _ => return Err(NoRoot::Several(places.into_iter().map(|it| it.0).collect())),
    };
    let digits = if a.y.is_zero() {
        HIT_DIGITS
    } else {
        SURE_DIGITS
    };
    let [a, b] = narrow(function, [a.clone(), b.clone()], &span)?;
    let miss = a.y.abs().max(b.y.abs());
    let reach = if a.x.is_zero() { span } else { a.x.abs() }.shift(-digits);
    for beside in [&a.x - &reach, &a.x + &reach] {
        if (low..=high).contains(&&beside) && function(&beside)?.abs() <= miss.shift(3) {
            return Err(if miss.is_zero() {
                NoRoot::Flat(a.x)
            } else {
                NoRoot::Jump(a.x)
            });
        }
    }
    Ok(a.x)
}

/// False position, in which an end that stays put counts for half as much each time (the Illinois
/// rule). Where that is slow, it halves the interval.
fn narrow(
    function: Function,
    mut ends: [Point; 2],
    span: &Number,
) -> Result<[Point; 2], FormulaError> {
    let mut weights = [ends[0].y.clone(), ends[1].y.clone()];
    let (mut last_moved, mut goal, mut slow_steps) = (None, span.clone(), 0);
    loop {
        let [a, b] = [&ends[0].x, &ends[1].x];
        let width = b - a;
        let least = (a.abs().max(b.abs()).shift(-NARROW_DIGITS)).max(span.shift(-LAST_DIGITS));
        if width <= &least + &least {
            return Ok(ends);
        }
        slow_steps += 1;
        if width <= goal {
            (goal, slow_steps) = (middle(&width, &Number::ZERO), 0);
        }
        let x = match weights[0].checked_div(&(&weights[0] - &weights[1])) {
            Some(share) if slow_steps < 3 => (a + &(share * width)).clamp(a + &least, b - &least),
            _ => middle(a, b),
        };
        let next = point(function, x.significant(LONG_DIGITS))?;
        if next.y.is_zero() {
            return Ok([next.clone(), next]);
        }
        let moved = usize::from(next.y.is_negative() != ends[0].y.is_negative());
        if last_moved.replace(moved) == Some(moved) {
            weights[1 - moved] = middle(&weights[1 - moved], &Number::ZERO);
        }
        (weights[moved], ends[moved]) = (next.y.clone(), next);
    }
}
