//! Whether the units of an equation that fails could make it true.

use crate::core::Number;
use crate::figure::units::{self, Dimension, Measure};
use crate::figure::{ENGLISH, Figure, is_currency_code};
use crate::prose::{Kind, Tokens};
use crate::rules::equation::expr::{Expr, Node, Op};
use crate::rules::equation::failure::Failure;

/// Equations with more kinds of unit than this are left alone.
const MOST_MEASURES: usize = 6;
/// A factor such as 2.2 pounds to the kilogram is off by up to one part in this many.
const FACTOR_ERROR: i64 = 150;
/// The least factor that a result's unit suggests by itself. Less would hide too many slips.
const LEAST_IMPLIED_FACTOR: i64 = 7;
/// A result that is too large by less than this is a miscount, not the contents of a pack.
const LEAST_SURPLUS: i64 = 5;
/// From kilo to exa.
const PREFIXES: i64 = 6;
/// A larger number before a letter is taken for a measure, not a coefficient.
const LARGEST_COEFFICIENT: i64 = 20;

type Measures = Vec<&'static Measure>;

/// The measures that a token names. `in` is an inch only where no phrase follows it.
pub fn measures_at(tokens: &Tokens, at: usize) -> impl Iterator<Item = &'static Measure> {
    let word = tokens.spelling(at);
    let is_preposition = word == "in" && tokens.kind(at + 1) == Kind::Word;
    units::measures(if is_preposition { "" } else { word })
        .iter()
        .copied()
}

impl Failure<'_> {
    /// The stems of the words of all its units.
    fn words_of(&self, expr: &Expr) -> Vec<&str> {
        let words = expr.parts().flat_map(|part| part.words.clone());
        words.map(|at| stem(self.tokens.spelling(at))).collect()
    }

    fn measures_of(&self, expr: &Expr) -> Measures {
        let signs = expr
            .figures()
            .flat_map(|figure| units::measures(figure.currency()).iter().copied());
        let words = expr.parts().flat_map(|part| part.words.clone());
        distinct(signs.chain(words.flat_map(|at| measures_at(self.tokens, at))))
    }

    pub(super) fn mixes_currencies(&self) -> bool {
        let figures = self.working.figures().chain(self.stated.figures());
        let mut signs = figures
            .map(Figure::currency)
            .filter(|sign| !sign.is_empty());
        let words = self.span.start.saturating_sub(1)..=self.span.end;
        let words = words.map(|at| self.tokens.spelling(at));
        let mut codes = words.filter(|word| is_currency_code(word));
        let (sign, code) = (signs.next(), codes.next());
        (sign.is_some() && code.is_some())
            || signs.any(|other| Some(other) != sign)
            || codes.any(|other| Some(other) != code)
    }

    /// `2 feet − 5 inches`
    pub(super) fn adds_unlike_measures(&self) -> bool {
        let differs = |ours: &Measures, theirs: &Measures| {
            ours.iter()
                .filter(|unit| !theirs.contains(unit))
                .any(|unit| {
                    unit.dimension == Dimension::Count || has_dimension(theirs, unit.dimension)
                })
        };
        let mut parts = self.working.parts().chain(self.stated.parts());
        parts.any(|part| match &part.node {
            Node::Binary(op, left, right) if op.is_additive() => {
                let (left, right) = (self.measures_of(left), self.measures_of(right));
                differs(&left, &right) || differs(&right, &left)
            }
            _ => false,
        })
    }

    /// `$3 / 4 = 75 cents`
    pub(super) fn converts(&self) -> bool {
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
        let words = (self.sentence.clone()).filter(|at| self.tokens.kind(*at) == Kind::Word);
        let nearby = distinct(words.flat_map(|at| measures_at(self.tokens, at)));
        let mut factors = self.sentence_scales();
        let mut within: Vec<(Dimension, Number)> = Vec::new();
        for unit in &all {
            let is_new = theirs.contains(unit) && !has_dimension(&ours, unit.dimension);
            for other in unit.relatives() {
                if all.contains(&other) {
                    within.extend(unit.factors(other).into_iter().map(|f| (unit.dimension, f)));
                } else if nearby.contains(&other) {
                    factors.extend(unit.factors(other).into_iter().chain(other.factors(unit)));
                } else if is_new {
                    factors.extend(implied_factors(unit, other));
                }
            }
            if matches!(unit.dimension, Dimension::Count | Dimension::Metric) {
                let inverses = unit
                    .sizes()
                    .filter_map(|size| Number::ONE.checked_div(&size));
                factors.extend(inverses.chain(unit.sizes()));
            }
        }
        let name = self.words_of(self.stated).first().copied();
        if name.is_some_and(|name| !self.words_of(self.working).contains(&name))
            && !is_priced(self.stated)
        {
            factors.extend(prefix_factors());
        }
        for (dimension, factor) in &within {
            // A rate converts in two dimensions; an area or a volume, several times in one.
            let others = within.iter().filter(|other| other.0 != *dimension);
            factors.extend(others.map(|other| factor * &other.1));
            factors.extend([factor.clone(), factor * factor, &(factor * factor) * factor]);
        }
        factors
            .iter()
            .filter(|factor| **factor != Number::ONE)
            .any(|factor| {
                let value = &self.value * factor;
                let error = (&value - &self.result).abs() * FACTOR_ERROR.into();
                self.is_close(&value) || error < value.abs()
            })
    }

    /// A scale that is named elsewhere in the sentence may hold for either side.
    fn sentence_scales(&self) -> Vec<Number> {
        let outside = self.sentence.clone().filter(|at| !self.span.contains(at));
        let powers = outside.filter_map(|at| {
            let named = (ENGLISH.scales.iter()).find(|(name, _)| self.tokens.spells(at, &[name]));
            let figure = self.tokens.figure(at).filter(|figure| figure.is_scaled());
            (named.map(|scale| scale.1)).or(figure.map(|figure| figure.style.exponent))
        });
        let powers = powers.flat_map(|power| [power, -power]);
        powers.map(|power| Number::decimal(1, power)).collect()
    }

    /// A letter may be a variable unless the other terms and the result bear it out as a unit:
    /// `2m + 3 = 11` is algebra, `2m + 3m = 5m` is a length.
    pub(super) fn may_be_algebra(&self) -> bool {
        let letter = |expr: &Expr| {
            expr.parts().find_map(|part| {
                let figure = part.figure().filter(|figure| !figure.has_currency())?;
                let word = part.words.clone().next().map(|at| self.tokens.spelling(at));
                let is_scale = matches!(&*figure.style.suffix, "k" | "K" | "M");
                let is_small = figure.precision == 0 && figure.value <= LARGEST_COEFFICIENT.into();
                match word.filter(|word| units::is_letter(word)) {
                    Some(word) => Some((word.to_owned(), is_small)),
                    None => is_scale.then(|| ("scale".to_owned(), true)),
                }
            })
        };
        let Some((ours, may_be_coefficient)) = letter(self.working) else {
            let is_tight = self.tokens.is_tight(self.span.end) || self.stated.words.is_empty();
            return letter(self.stated)
                .is_some_and(|(_, is_small)| (is_small && is_tight) || self.claim.is_reversed());
        };
        let shares = |expr: &Expr| {
            let measures = self.measures_of(expr);
            letter(expr).is_some_and(|(theirs, _)| theirs == ours)
                || units::measures(&ours)
                    .iter()
                    .any(|unit| has_dimension(&measures, unit.dimension))
        };
        let terms = self.working.terms();
        (may_be_coefficient || terms.len() > 1)
            && !terms.into_iter().chain([self.stated]).all(shares)
    }

    /// Unlike things may add up to a price, a count of their parts or a dish:
    /// `2 adults + 3 children = $40`, `1 box + 20 eggs = 32 eggs`.
    pub(super) fn is_recipe(&self) -> bool {
        let terms = self.working.terms();
        let names: Vec<_> = terms.iter().map(|term| self.words_of(term)).collect();
        let is_common =
            |word: &&str| word.len() > 2 && names.iter().all(|name| name.contains(word));
        let are_same = names.iter().all(|name| name.first() == names[0].first());
        let are_alike = are_same || names[0].iter().any(is_common);
        if terms.len() < 2 || names.iter().any(Vec::is_empty) || is_priced(self.working) {
            return false;
        }
        let result = self.words_of(self.stated).first().copied();
        let surplus = &self.result - &self.value;
        let is_pack = |(term, name): (&&Expr, &Vec<&str>)| {
            let each = term
                .figure()
                .and_then(|count| surplus.checked_div(&count.value));
            name.first().copied() != result && each.is_some_and(|each| each.is_integer())
        };
        let keeps_a_name = names.iter().any(|name| name.first().copied() == result);
        is_priced(self.stated)
            || (!are_alike
                && (self.result == Number::ONE || (surplus.is_positive() && !self.is_near())))
            || (!are_alike
                && keeps_a_name
                && surplus >= LEAST_SURPLUS.into()
                && terms.iter().zip(&names).any(is_pack))
    }

    /// Things that hold a whole number of other things: `2 × 3 boxes = 72 eggs`.
    pub(super) fn unpacks(&self) -> bool {
        let ours = self.words_of(self.working);
        let theirs = self.words_of(self.stated);
        let is_other_thing = match is_priced(self.stated) {
            true => !is_priced(self.working),
            false => !theirs.is_empty() && !theirs.iter().take(2).any(|name| ours.contains(name)),
        };
        let each = self.result.checked_div(&self.value);
        !ours.is_empty()
            && !self.working.operators().any(|op| op == Op::Divide)
            && is_other_thing
            && each.is_some_and(|each| each.is_integer())
            && &self.result - &self.value >= LEAST_SURPLUS.into()
    }
}

/// What a word shares with its plural.
fn stem(word: &str) -> &str {
    let endings = ["ies", "es", "s", "y", "e"];
    let stem = endings.iter().find_map(|ending| word.strip_suffix(ending));
    stem.filter(|stem| stem.len() > 1).unwrap_or(word)
}

fn is_priced(expr: &Expr) -> bool {
    expr.figures().any(Figure::has_currency)
}

fn has_dimension(measures: &Measures, dimension: Dimension) -> bool {
    measures.iter().any(|unit| unit.dimension == dimension)
}

/// `3 / 4 = 45 minutes`
fn implied_factors(unit: &Measure, other: &Measure) -> Vec<Number> {
    let mut factors = unit.factors(other);
    factors.retain(|factor| {
        let inverse = Number::ONE.checked_div(factor).unwrap_or_default();
        let size = factor.max(&inverse).to_i64().unwrap_or(0);
        match unit.dimension {
            Dimension::Money => *factor == 100.into(),
            Dimension::Data => true,
            // A lost or an extra zero is too common a slip to pass for millimetres.
            _ => size >= LEAST_IMPLIED_FACTOR && size != 10,
        }
    });
    factors
}

/// What a prefix of a unit that is not in the table may stand for: `2^30 = 1 Gi`.
fn prefix_factors() -> impl Iterator<Item = Number> {
    let powers = (-PREFIXES..=PREFIXES).map(Number::from);
    powers
        .flat_map(|power| [1_000, 1_024].map(|step| Number::from(step).checked_pow(&power)))
        .flatten()
}

fn distinct(measures: impl Iterator<Item = &'static Measure>) -> Measures {
    let mut found = Vec::new();
    for measure in measures {
        if !found.contains(&measure) {
            found.push(measure);
        }
    }
    found
}
