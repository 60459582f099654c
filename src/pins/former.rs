//! What a figure with no pin may have meant when it was written, and what that is now.

use std::sync::Arc;

use super::checker::{Checker, Target};
use super::rewrite::{TURNS, Why};
use super::scope::{Candidate, Scope};
use crate::core::{Number, Rounding};
use crate::examples::{Example, Held, Numbers};
use crate::figure::Figure;

/// A figure that agrees with more values than this is left to its author.
pub(super) const MOST_MEANINGS: usize = 64;

pub(super) const GONE: Why = "its value is gone, or its list has another length";

const OTHER_KIND: Why = "its value is now in a unit of another kind";

/// A locked number that a figure agrees with.
pub(super) struct Meaning {
    /// As a pin in its scope names it.
    pub name: String,
    pub was: Held,
    pub now: Option<Held>,
    /// Nothing if the figure is still right.
    pub fate: Option<Result<Target, Why>>,
}

impl<'a> Checker<'a> {
    /// Whether a value of the scope differs from the lock.
    pub(super) fn is_behind(&self, scope: &Scope) -> bool {
        scope
            .examples
            .iter()
            .any(|it| self.lock.former(it).is_some())
    }

    fn locked<'s>(&self, scope: &'s Scope) -> impl Iterator<Item = (&'s Arc<Example>, &'s Numbers)>
    where
        'a: 's,
    {
        let lock = self.lock;
        (scope.examples.iter()).map(move |it| (it, lock.former(it).unwrap_or_else(|| it.numbers())))
    }

    pub(super) fn meanings(&self, scope: &Scope, figure: &Figure) -> Vec<Meaning> {
        let rounding = self.prose.rounding;
        let each = self.locked(scope).flat_map(|(example, locked)| {
            locked.fitting(figure, rounding).map(move |was| {
                let turns = |now: &Held| {
                    let signed = Figure {
                        signed: true,
                        ..figure.clone()
                    };
                    let [was, now] = [was, now]
                        .map(|it| it.as_given_by(&signed, rounding).unwrap_or_default().0);
                    !now.is_zero() && now.is_negative() != was.is_negative()
                };
                let given = |now: &Held| {
                    if turns(now) {
                        Err(TURNS)
                    } else {
                        now.as_given_by(figure, rounding).ok_or(OTHER_KIND)
                    }
                };
                Meaning::new(
                    scope,
                    Candidate { example, held: was },
                    locked,
                    (figure, rounding),
                    given,
                )
            })
        });
        each.take(MOST_MEANINGS + 1).collect()
    }

    /// The rates of which a figure is 1 plus or 1 minus.
    pub(super) fn factor_meanings(&self, scope: &Scope, figure: &Figure) -> Vec<Meaning> {
        let rounding = self.prose.rounding;
        let each = self.locked(scope).flat_map(|(example, locked)| {
            locked.factors(figure, rounding).map(move |(was, adds)| {
                let given = |now: &Held| Ok((now.factor(adds), now.exact));
                Meaning::new(
                    scope,
                    Candidate { example, held: was },
                    locked,
                    (figure, rounding),
                    given,
                )
            })
        });
        each.take(MOST_MEANINGS + 1).collect()
    }
}

impl Meaning {
    /// `given` is what the figure would say of the number as it is now, and whether in full.
    fn new(
        scope: &Scope,
        was: Candidate,
        locked: &Numbers,
        (figure, rounding): (&Figure, Rounding),
        given: impl Fn(&Held) -> Result<(Number, bool), Why>,
    ) -> Self {
        let (example, name) = (was.example, scope.name_of(&was));
        let now = example
            .held(&was)
            .filter(|now| !has_moved(example, locked, &was, now));
        let fate = match now.as_ref().map(|now| (now, given(now))) {
            None => Some(Err(GONE)),
            Some((_, Err(why))) => Some(Err(why)),
            Some((_, Ok((number, exact)))) if figure.agrees(&number, exact, rounding) => None,
            Some((now, Ok((number, exact)))) => Some(Ok(Target {
                formula: scope.formula_for(figure, &Candidate { example, held: now }),
                value: Held {
                    number,
                    ..now.clone()
                }
                .value(),
                exact,
                entry: example
                    .position(&now.name)
                    .map(|at| (Arc::clone(example), at)),
                is_proven: true,
                has_unit: false,
                unit: now.unit.clone(),
            })),
        };
        let was = was.held.clone();
        Self {
            name,
            was,
            now,
            fate,
        }
    }
}

/// In a list of another length, a figure may have meant the last item, or one that has shifted.
fn has_moved(example: &Example, locked: &Numbers, was: &Held, now: &Held) -> bool {
    let Some((item, last)) = was.item.zip(locked.last_item(&was.name)) else {
        return false;
    };
    let length = example.get(&was.name).map_or(0, |it| it.numbers().count());
    last + 1 != length && (item == last || now.number != was.number)
}
