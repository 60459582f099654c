//! Whether the units of an equation that fails could make it true.

use std::ops::Range;

use super::doubt::Failure;
use super::expr::{Expr, Node};
use super::token::Kind;
use super::units::{self, Dimension, Measure};
use super::words::SCALES;
use crate::core::Number;
use crate::figure::text::is_one_of;

/// Equations with more kinds of unit than this are left alone.
const MOST_MEASURES: usize = 6;

impl Failure<'_> {
    pub(super) fn units_explain(&self) -> bool {
        self.mixes_currencies()
            || self.adds_unlike_measures()
            || self.converts()
            || self.may_be_algebra()
            || self.is_recipe()
    }

    fn words_of(&self, expr: &Expr) -> Vec<&str> {
        let words = expr.parts().flat_map(|part| part.words.clone());
        words.map(|at| self.tokens.spelling(at)).collect()
    }

    fn measures_of(&self, expr: &Expr) -> Vec<&'static Measure> {
        let signs = expr
            .figures()
            .flat_map(|figure| [&figure.style.prefix, &figure.style.suffix]);
        let names = self
            .words_of(expr)
            .into_iter()
            .chain(signs.map(|sign| sign.trim()));
        let names = names.map(|name| {
            name.trim_start_matches("\\$")
                .is_empty()
                .then(|| name.trim_start_matches('\\'))
                .unwrap_or(name)
        });
        distinct(names.flat_map(units::measures))
    }

    fn measures_in(&self, tokens: Range<usize>) -> Vec<&'static Measure> {
        let words = tokens.filter(|at| self.tokens.kind(*at) == Kind::Word);
        distinct(words.flat_map(|at| units::measures(self.tokens.spelling(at))))
    }

    fn mixes_currencies(&self) -> bool {
        let figures = self.working.figures().chain(self.stated.figures());
        let mut signs = figures
            .map(|figure| figure.style.prefix.trim())
            .filter(|sign| !sign.is_empty());
        let words = [self.words_of(self.working), self.words_of(self.stated)].concat();
        let mut codes = words
            .into_iter()
            .filter(|word| crate::figure::CURRENCY_CODES.contains(word));
        signs
            .next()
            .is_some_and(|first| signs.any(|sign| sign != first))
            || codes
                .next()
                .is_some_and(|first| codes.any(|code| code != first))
    }

    /// `2 feet − 5 inches`
    fn adds_unlike_measures(&self) -> bool {
        let sums = self.working.parts().chain(self.stated.parts());
        let mut sums =
            sums.filter(|part| matches!(part.node, Node::Binary(op, ..) if op.is_additive()));
        sums.any(|sum| {
            let Some((_, left, right)) = sum.operation() else {
                return false;
            };
            let (left, right) = (self.measures_of(left), self.measures_of(right));
            let differs = |ours: &[&Measure], theirs: &[&Measure]| {
                ours.iter().any(|unit| {
                    !theirs.contains(unit)
                        && (unit.dimension == Dimension::Count
                            || theirs.iter().any(|other| other.dimension == unit.dimension))
                })
            };
            differs(&left, &right) || differs(&right, &left)
        })
    }

    /// `$3 / 4 = 75 cents`
    fn converts(&self) -> bool {
        let (ours, theirs) = (
            self.measures_of(self.working),
            self.measures_of(self.stated),
        );
        let all = distinct(ours.iter().chain(&theirs).copied());
        let temperatures = all
            .iter()
            .filter(|unit| unit.dimension == Dimension::Temperature);
        if all.len() > MOST_MEASURES || temperatures.count() > 1 {
            return true;
        }
        let nearby = self.measures_in(self.sentence.clone());
        let mut stated = Vec::new();
        let mut implied = Vec::new();
        for unit in &all {
            for other in unit.relatives() {
                if all.contains(&other) {
                    stated.extend(unit.factors(other));
                } else if nearby.contains(&other) {
                    implied.extend(unit.factors(other).into_iter().chain(other.factors(unit)));
                } else if theirs.contains(unit)
                    && !ours.iter().any(|own| own.dimension == unit.dimension)
                {
                    implied.extend(implied_factors(unit, other));
                }
            }
            if matches!(unit.dimension, Dimension::Count | Dimension::Metric) {
                implied.extend(
                    unit.sizes()
                        .flat_map(|size| [Number::ONE.checked_div(&size), Some(size)])
                        .flatten(),
                );
            }
        }
        let scales = self.sentence.clone().filter_map(|at| {
            let word = self.tokens.spelling(at).trim_end_matches('s');
            let scale = SCALES.iter().find(|(name, _)| is_one_of(word, &[name]));
            let figure = self
                .tokens
                .figure(at)
                .filter(|figure| figure.is_scaled() && !self.span.contains(&at));
            scale
                .map(|scale| scale.1)
                .or(figure.map(|figure| figure.style.exponent))
        });
        implied.extend(
            scales
                .flat_map(|power| [power, -power])
                .map(|power| Number::decimal(1, power)),
        );
        // Areas, volumes and rates convert more than once.
        let twice = stated
            .iter()
            .flat_map(|a| stated.iter().map(move |b| a * b));
        let cubed = stated.iter().map(|a| &(a * a) * a);
        let mut factors = implied
            .into_iter()
            .chain(stated.iter().cloned())
            .chain(twice)
            .chain(cubed);
        factors.any(|factor| factor != Number::ONE && self.is_close(&(&self.value * &factor)))
    }

    /// A letter is a unit only if the result and every term have one: `2m + 3 = 11` is algebra.
    fn may_be_algebra(&self) -> bool {
        let has_letter = |expr: &Expr| {
            let is_scale = |suffix: &str| matches!(suffix, "k" | "K" | "M");
            expr.parts().any(|part| {
                !part.words.is_empty() && units::is_letter(self.tokens.spelling(part.words.start))
            }) || expr
                .figures()
                .any(|figure| !figure.has_currency() && is_scale(&figure.style.suffix))
        };
        let has_unit = |expr: &Expr| has_letter(expr) || !self.measures_of(expr).is_empty();
        has_letter(self.working)
            && !(has_unit(self.stated) && self.working.terms().into_iter().all(has_unit))
    }

    /// Unlike things that add up to something far from their count are a price or a recipe:
    /// `2 adults + 3 children = $40`.
    fn is_recipe(&self) -> bool {
        let terms = self.working.terms();
        let name = |expr: &Expr| {
            self.words_of(expr)
                .first()
                .map(|word| word.trim_end_matches('s'))
        };
        let is_priced = |expr: &Expr| expr.figures().any(|figure| figure.has_currency());
        let are_named = terms.len() > 1
            && terms
                .iter()
                .all(|term| name(term).is_some() && !is_priced(term));
        let result = name(self.stated);
        let is_other_thing = terms.iter().any(|term| name(term) != result);
        are_named && is_other_thing && (is_priced(self.stated) || !self.is_near())
    }
}

/// The conversions that a result's unit suggests by itself: `3 / 4 = 45 minutes`. Small factors
/// and powers of ten would hide too many slips, except where they are the custom.
fn implied_factors(unit: &Measure, other: &Measure) -> Vec<Number> {
    let mut factors = unit.factors(other);
    factors.retain(|factor| match unit.dimension {
        Dimension::Money => *factor == 100.into(),
        Dimension::Data => true,
        _ => {
            let inverse = Number::ONE.checked_div(factor).unwrap_or_default();
            let size = factor.max(&inverse).to_i64();
            size.is_some_and(|size| [12, 16, 24, 60, 1000, 3600].contains(&size))
        }
    });
    factors
}

fn distinct(measures: impl Iterator<Item = &'static Measure>) -> Vec<&'static Measure> {
    let mut found = Vec::new();
    for measure in measures {
        if !found.contains(&measure) {
            found.push(measure);
        }
    }
    found
}
