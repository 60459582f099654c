//! Whether an equation that fails leaves out a unit, or counts things, in a way that may explain it.

use crate::core::units::{meanings, relatives};
use crate::core::{Measure, Number};
use crate::figure::{ENGLISH, Figure, is_currency_code, units};
use crate::prose::{Kind, Tokens};
use crate::rules::equation::expr::{Expr, Node, Op};
use crate::rules::equation::failure::Failure;

/// Equations with more units than this are left alone.
const MOST_MEASURES: usize = 24;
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
    let meanings = meanings(word).filter(|it| !is_preposition && (!it.is_weak || word.len() > 2));
    meanings.into_iter().flat_map(|it| &it.units)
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
            .flat_map(|figure| units::measures(figure.currency()).first());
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

    /// Where its units are all known it has been judged with them. Else one that is not written, or
    /// is written only once, may explain it: `3 / 4 = 45 minutes`, `2 km + 500 m = 2.5`.
    pub(super) fn lacks_a_unit(&self) -> bool {
        let (ours, theirs) = (
            self.measures_of(self.working),
            self.measures_of(self.stated),
        );
        let all = distinct(ours.iter().chain(&theirs).copied());
        let scales = all.iter().filter(|it| it.is_temperature()).count();
        let is_unread = self.in_units.is_none();
        if all.len() > MOST_MEASURES || scales > 1 || (is_unread && self.mixes_units()) {
            return true;
        }
        let mut factors = self.sentence_scales();
        let words = (self.sentence.clone()).filter(|at| self.tokens.kind(*at) == Kind::Word);
        let nearby = distinct(words.flat_map(|at| measures_at(self.tokens, at)));
        for unit in all.iter().filter(|_| is_unread) {
            for other in nearby
                .iter()
                .chain(&all)
                .filter(|other| is_another(unit, other))
            {
                let each = unit
                    .factors_to(other)
                    .into_iter()
                    .chain(other.factors_to(unit));
                factors.extend(each.flat_map(|it| [&(&it * &it) * &it, &it * &it, it]));
            }
            if theirs.contains(unit) && !has_kind(&ours, unit) {
                factors.extend(
                    relatives(unit)
                        .filter(|other| is_another(unit, other))
                        .flat_map(|other| implied_factors(unit, other)),
                );
            }
        }
        // A rate is for a year, unless it says otherwise: `$1,000 × 5% × 6 months = $25`.
        if let Some(year) = units::measures("year")
            .first()
            .filter(|_| self.working.figures().any(Figure::is_rate))
        {
            factors.extend(
                ours.iter()
                    .filter(|it| !has_kind(&theirs, it))
                    .flat_map(|it| it.factors_to(year)),
            );
        }
        let name = self.words_of(self.stated).first().copied();
        if is_unread
            && name.is_some_and(|name| !self.words_of(self.working).contains(&name))
            && !is_priced(self.stated)
        {
            factors.extend(prefix_factors());
        }
        let packs = (self.span.start..=self.span.end)
            .filter_map(|at| units::pack_size(self.tokens.spelling(at)));
        factors.extend(
            packs
                .flat_map(|it| [Number::ONE.checked_div(&it), Some(it)])
                .flatten(),
        );
        factors
            .iter()
            .filter(|it| **it != Number::ONE)
            .any(|factor| {
                let value = &self.value * factor;
                self.is_close(&value)
                    || (&value - &self.result).abs() * (3 * Measure::FACTOR_ERROR).into()
                        < value.abs()
            })
    }

    /// Whether the bare numbers say nothing: where two units of one kind meet in a sum, or in a
    /// product whose result is nowhere near them.
    fn mixes_units(&self) -> bool {
        let has_pack = |expr: &Expr| {
            expr.parts()
                .flat_map(|it| it.words.clone())
                .any(|at| units::pack_size(self.tokens.spelling(at)).is_some())
        };
        let mut parts = self.working.parts().chain(self.stated.parts());
        parts.any(|part| match &part.node {
            Node::Binary(op, left, right) if op.is_additive() || !self.is_near() => {
                let (ours, theirs) = (self.measures_of(left), self.measures_of(right));
                let differs = |ours: &Measures, theirs: &Measures| {
                    ours.iter()
                        .any(|it| !theirs.contains(it) && has_kind(theirs, it))
                };
                differs(&ours, &theirs)
                    || differs(&theirs, &ours)
                    || (op.is_additive() && has_pack(left) != has_pack(right))
            }
            _ => false,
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
        let powers = powers
            .filter(|power| *power > 2)
            .flat_map(|power| [power, -power]);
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
                    .any(|unit| has_kind(&measures, unit))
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

/// Whether the two are different units, and not two customs of one: a ton, an ounce, a gallon.
fn is_another(unit: &Measure, other: &Measure) -> bool {
    let ratio = unit.size().checked_div(other.size()).unwrap_or_default();
    unit.dimension() != other.dimension() || (&ratio - &Number::ONE).abs() > Number::decimal(25, -2)
}

fn has_kind(measures: &Measures, unit: &Measure) -> bool {
    measures.iter().any(|it| !it.factors_to(unit).is_empty())
}

/// `3 / 4 = 45 minutes`
fn implied_factors(unit: &Measure, other: &Measure) -> Vec<Number> {
    let mut factors = other.factors_to(unit);
    factors.retain(|factor| {
        let inverse = Number::ONE.checked_div(factor).unwrap_or_default();
        let size = factor.max(&inverse).to_i64().unwrap_or(0);
        match unit.dimension().as_base() {
            _ if unit.dimension().is_money() => *factor == 100.into(),
            Some("data") => true,
            // Nobody leaves furlongs unsaid.
            Some("length") if size < 12 => false,
            // A lost or an extra zero is too common a slip to pass for millimetres.
            _ => {
                size >= LEAST_IMPLIED_FACTOR
                    && size != 10
                    && (size % 10_000 != 0 || unit.dimension().is_time())
            }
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
