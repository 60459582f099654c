//! An equation whose values have changed. It is rewritten whole or not at all.
//!
//! Each figure may have meant several things: a value, 1 ± a rate, or a constant. A reading takes
//! one meaning for each, and counts if the equation holds with their new values. The author's own
//! reading is among those, so where they all give one text, that text is right.

use std::ops::Range;

use super::checker::{Checker, Target};
use super::claim::{Stated, Statement};
use super::fit::Role;
use super::plan::Mend;
use super::rewrite::{Why, one_line};
use super::scope::Scope;
use crate::core::Number;
use crate::diagnostic::{Code, Diagnostic};
use crate::figure::Figure;
use crate::order::Order;
use crate::prose::{Change, Text};
use crate::rules::equation::{self, Equation};

const MOST_READINGS: usize = 512;

/// How many more decimals the operands may get, where their rounding would break the equation.
const FINER: u32 = 3;

/// How many readings are named.
const MOST_NAMED: usize = 4;

/// A figure of the equation, and what it may become.
struct Slot {
    stated: Stated,
    is_result: bool,
    /// Nothing stands for keeping it.
    options: Vec<Option<Target>>,
}

#[derive(Default)]
struct Slots {
    each: Vec<Slot>,
    /// Why some reading cannot be written.
    doubt: Option<Why>,
    /// The locked values that have changed under unpinned figures.
    changed: Vec<String>,
    /// Whether every figure fits the values as they are now.
    fits_now: bool,
}

impl Checker<'_> {
    /// Plans an equation's new text. Says whether it was reported as stale.
    pub(super) fn check_equation(&mut self, index: usize, equation: &Equation) -> bool {
        let scope = self.scope_of(index).filter(|it| !it.is_incomplete());
        let has_stale_pin = !self.stale_within(index, &equation.range).is_empty();
        if !has_stale_pin
            && self.notes.said.is_empty()
            && !scope.is_some_and(|it| self.is_behind(it))
        {
            return false;
        }
        let slots = self.slots(index, equation, scope);
        if slots.doubt.is_none()
            && slots
                .each
                .iter()
                .flat_map(|it| &it.options)
                .all(Option::is_none)
        {
            return false;
        }
        let (readings, guesses) = self.readings(index, equation, &slots, scope);
        let outcome = match (slots.doubt, &readings[..]) {
            (Some(why), _) => Err(why),
            (_, [only]) if only.is_empty() && guesses.is_empty() => return false,
            (_, []) => Err("no way to put the new values in keeps it true"),
            (_, [only]) if guesses.is_empty() && !(slots.fits_now && equation.holds) => Ok(only),
            _ => Err("it can be read in more than one way"),
        };
        let mend_of = |changes: &Vec<Change>| self.mend_equation(index, equation, &slots, changes);
        let mend = outcome.and_then(mend_of).map_err(|why| {
            let choices = readings
                .iter()
                .chain(&guesses)
                .filter(|it| !it.is_empty())
                .take(MOST_NAMED);
            (
                why.to_string(),
                choices
                    .filter_map(|it| mend_of(it).ok())
                    .collect::<Vec<_>>(),
            )
        });
        let is_reported = !slots.changed.is_empty();
        if is_reported {
            let fault = self.stale_equation(index, &equation.range, &slots.changed, &mend);
            self.misfit(fault, (index, equation.range.clone()));
        }
        // A guess alone is no reason to doubt an equation that holds as it stands.
        if is_reported
            || has_stale_pin
            || !slots.fits_now
            || readings.iter().any(|it| !it.is_empty())
        {
            self.plan(index, &equation.range, mend);
        }
        is_reported
    }

    fn slots(&self, index: usize, equation: &Equation, scope: Option<&Scope>) -> Slots {
        let mut slots = Slots {
            fits_now: true,
            ..Slots::default()
        };
        let (tokens, result) = (self.prose.texts[index].tokens(), equation.result());
        for stale in self.stale_within(index, &equation.range) {
            if let Statement::Number(stated) = &self.outcome.claims[stale.claim].statement {
                slots.fits_now = false;
                let is_result = result.range.contains(&stated.figure.digits.start);
                self.add_slot(
                    &mut slots,
                    index,
                    stated.clone(),
                    is_result,
                    vec![Some(Ok(stale.target.clone()))],
                );
            }
        }
        let Some(scope) = scope else {
            return slots;
        };
        let operands = tokens
            .within(&equation.range)
            .filter_map(|at| tokens.figure(at));
        let operands = operands
            .filter(|it| !(result.figure.is_some() && result.range.contains(&it.digits.start)));
        for figure in operands.chain(&result.figure) {
            if self
                .outcome
                .accounted
                .touching(&(index, figure.digits.clone()))
                .is_some()
            {
                continue;
            }
            let role = Role::in_equation(equation, figure);
            let fits = self.fits_alone(index, figure, Some(role), scope);
            slots.fits_now &= fits;
            let mut meanings = self.meanings(scope, figure);
            let mut fates: Vec<_> = (self
                .successors(index, &figure.value)
                .map(|(it, _)| Some(Ok(it.given_by(figure)))))
            .collect();
            if role != Role::Result {
                meanings.extend(self.factor_meanings(scope, figure));
                let gap = &figure.value - &Number::ONE;
                let factor = |rate: &Number| {
                    Number::ONE
                        + if gap.is_negative() {
                            -rate.abs()
                        } else {
                            rate.abs()
                        }
                };
                let rates = self.successors(index, &gap).filter(|(_, is_rate)| *is_rate);
                fates.extend(rates.map(|(it, _)| Some(Ok(it.changed(factor)))));
            }
            let changed = meanings.iter().filter(|it| it.fate.is_some());
            slots.changed.extend(changed.map(|it| it.name.clone()));
            fates.extend(meanings.into_iter().map(|it| it.fate));
            // Where the equation fails, the author may have begun to mend it.
            let stays = match role {
                Role::Result => fits && (fates.is_empty() || !equation.holds),
                Role::Operand => {
                    fates.is_empty()
                        || self.is_constant(index, figure, scope)
                        || (fits && !equation.holds)
                }
                Role::Step => true,
            };
            fates.extend(stays.then_some(None));
            self.add_slot(
                &mut slots,
                index,
                Stated::bare(figure.clone()),
                role == Role::Result,
                fates,
            );
        }
        slots.each.order_by_key(|it| it.stated.figure.range.start);
        slots.changed.order();
        slots.changed.dedup();
        slots
    }

    fn add_slot(
        &self,
        slots: &mut Slots,
        index: usize,
        stated: Stated,
        is_result: bool,
        fates: Vec<Option<Result<Target, Why>>>,
    ) {
        let mut options: Vec<Option<Target>> = Vec::new();
        for fate in fates {
            let writable =
                |target: Target| self.new_digits(index, &stated, &target).map(|_| target);
            let number =
                |it: &Option<Target>| it.as_ref().and_then(|it| it.value.as_number().cloned());
            match fate.map(|it| it.and_then(writable)).transpose() {
                Ok(option) if options.iter().any(|known| number(known) == number(&option)) => {}
                Ok(option) => options.push(option),
                Err(why) => slots.doubt = Some(why),
            }
        }
        slots.each.push(Slot {
            stated,
            is_result,
            options,
        });
        let count = (slots.each.iter()).fold(1_usize, |count, it| {
            count.saturating_mul(it.options.len().max(1))
        });
        if count > MOST_READINGS {
            slots.doubt = Some("it can be read in too many ways");
        }
    }

    /// The changes of each reading that holds. Then, where no lock says what the result was,
    /// those of each that would hold if the result were a value that has no pin.
    fn readings(
        &self,
        index: usize,
        equation: &Equation,
        slots: &Slots,
        scope: Option<&Scope>,
    ) -> (Vec<Vec<Change>>, Vec<Vec<Change>>) {
        let (mut readings, mut guesses) = (Vec::new(), Vec::new());
        let count = slots.each.iter().fold(1_usize, |count, it| {
            count.saturating_mul(it.options.len().max(1))
        });
        let open = scope.filter(|it| !self.is_behind(it) && !self.notes.said.is_empty());
        let result = equation
            .result()
            .figure
            .as_ref()
            .filter(|it| self.outcome.accounted.at(index, it.digits.start).is_none());
        for mut number in 0..count.min(MOST_READINGS) {
            let chosen: Vec<_> = (slots.each.iter().filter(|it| !it.options.is_empty()))
                .filter_map(|slot| {
                    let option = &slot.options[number % slot.options.len()];
                    number /= slot.options.len();
                    Some((slot, option.as_ref()?))
                })
                .collect();
            let can_hold = slots.each.iter().all(|it| !it.options.is_empty());
            let mut tries = (0..=FINER)
                .filter_map(|finer| self.changes(index, &chosen, finer))
                .collect::<Vec<_>>();
            tries.dedup();
            let holds = |changes: &&Vec<Change>| {
                self.reread(index, equation, changes).is_some_and(|it| {
                    let is_value =
                        |scope: &Scope| scope.equal_to(&it.result().value).next().is_some();
                    it.holds && (it.result().figure.is_some() || scope.is_none_or(is_value))
                })
            };
            match (
                tries.iter().find(holds).filter(|_| can_hold),
                open.zip(result),
                tries.first(),
            ) {
                (Some(changes), ..) => readings.push(changes.clone()),
                (None, Some((scope, result)), Some(changes)) => {
                    guesses.extend(self.guess(index, equation, changes, result, scope))
                }
                _ => {}
            }
        }
        for found in [&mut readings, &mut guesses] {
            found.order_by_key(|changes| {
                changes
                    .iter()
                    .map(|(range, text)| (range.start, text.clone()))
                    .collect::<Vec<_>>()
            });
            found.dedup();
        }
        guesses.retain(|it| !readings.contains(it));
        (readings, guesses)
    }

    /// The changes with the result that these operands give, if a computed value has it.
    fn guess(
        &self,
        index: usize,
        equation: &Equation,
        changes: &[Change],
        result: &Figure,
        scope: &Scope,
    ) -> Option<Vec<Change>> {
        let value = self.reread(index, equation, changes)?.fault?.expected;
        let candidate = scope
            .equal_to(&value)
            .find(|it| !it.exact && !self.is_pinned(it))?;
        let target = Target::of(candidate.value());
        let new = self
            .new_digits(
                index,
                &Stated::bare(result.clone()),
                &target.given_by(result),
            )
            .ok()?;
        let mut changes = changes.to_vec();
        changes.retain(|(range, _)| range.start != new.0.start);
        changes.insert(
            changes.partition_point(|(range, _)| range.start < new.0.start),
            new,
        );
        Some(changes)
    }

    /// In order, and without those that change nothing.
    fn changes(
        &self,
        index: usize,
        chosen: &[(&Slot, &Target)],
        finer: u32,
    ) -> Option<Vec<Change>> {
        let change = |(slot, target): &(&Slot, &Target)| {
            let mut stated = slot.stated.clone();
            let written = target
                .value
                .as_number()?
                .shift(-stated.figure.style.exponent);
            let most = written
                .exact_places()
                .unwrap_or(u32::MAX)
                .max(stated.figure.style.places);
            if !slot.is_result {
                stated.figure.style.places = most.min(stated.figure.style.places + finer);
            }
            self.new_digits(index, &stated, target).ok()
        };
        let mut changes: Vec<Change> = chosen.iter().map(change).collect::<Option<_>>()?;
        changes.retain(|(range, new)| self.prose.texts[index].as_str()[range.clone()] != *new);
        Some(changes)
    }

    /// The equation as the checks would read it after these changes.
    fn reread(&self, index: usize, old: &Equation, changes: &[Change]) -> Option<Equation> {
        let text = &self.prose.texts[index];
        let end = old
            .sides
            .last()
            .and_then(|it| it.figure.as_ref())
            .map_or(0, Figure::end);
        let excerpt = (text.passage).excerpt(old.range.start..end.max(old.range.end), changes);
        let found = equation::find(
            &Text::read(&excerpt, text.locale, &Default::default()),
            self.prose.rounding,
            |_, _| {},
        );
        let [new] = found.try_into().ok()?;
        (new.sides.len() == old.sides.len()).then_some(new)
    }

    fn mend_equation(
        &self,
        index: usize,
        equation: &Equation,
        slots: &Slots,
        digits: &[Change],
    ) -> Result<Mend, Why> {
        let text = &self.prose.texts[index];
        let mut changes = digits.to_vec();
        for (range, new) in digits.iter().filter(|_| text.locale.is_english()) {
            let slot = slots
                .each
                .iter()
                .find(|it| it.stated.figure.digits == *range);
            let nouns = slot.and_then(|it| {
                crate::prose::plurals(text.tokens(), &it.stated.figure, new, |_| false)
            });
            changes.extend(nouns.into_iter().flatten());
        }
        Ok(Mend {
            title: format!(
                "Write {}",
                one_line(&text.passage.excerpt(equation.range.clone(), digits).text)
            ),
            figures: digits.len(),
            ..self.mend(index, &equation.range, &changes)?
        })
    }

    fn stale_equation(
        &self,
        index: usize,
        range: &Range<usize>,
        changed: &[String],
        mend: &Result<Mend, (String, Vec<Mend>)>,
    ) -> Diagnostic {
        let names = changed[..changed.len().min(2 * MOST_NAMED)].join("`, `");
        let message = format!(
            "this equation has figures that were right for `{names}`, before the values changed"
        );
        let fault = Diagnostic::error(
            Code::StaleFigure,
            self.prose.span(index, range.clone()),
            message,
        );
        let text = |mend: &Mend| mend.title.trim_start_matches("Write ").to_string();
        match mend {
            Ok(mend) => (fault.label(format!("should be {}", text(mend))))
                .found(self.quote(index, range))
                .expected(text(mend))
                .help("`addsup fix` rewrites it"),
            Err((why, choices)) => {
                let texts: Vec<_> = choices.iter().map(text).collect();
                (fault.label(why))
                    .maybe_help((!texts.is_empty()).then(|| format!("it may be `{}`", texts.join("` or `"))))
                    .help("correct it, and run `addsup lock` when the page is right; a figure with a pin is never in doubt")
            }
        }
    }
}
