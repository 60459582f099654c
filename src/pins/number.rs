//! Whether a pinned figure states its number, as a reader sees the figure.

use std::ops::Range;

use super::checker::{Checker, Pinned, Site};
use super::claim::{Claim, Stated, Statement, spread};
use super::fit::with_possible_scale;
use super::units::other_unit;
use crate::core::{Conversion, Value};
use crate::figure::{Figure, OtherKind};
use crate::prose::Way;

impl Checker<'_> {
    /// A change's sign must fit the words that govern its figure, wherever they stand.
    pub(super) fn take_way_outside(
        &self,
        site: &Site,
        both: &Range<usize>,
        stated: &mut Stated,
        value: &Value,
    ) {
        if stated.wording.way.is_some() || stated.wording.bound.is_some() {
            return;
        }
        let way = Way::governing(&self.prose.texts[site.passage], both, &stated.figure);
        let is_negative = value.as_number().is_some_and(|it| it.is_negative());
        // Live prose could not turn a word outside its pin, so there that gives no sign.
        let is_live = self.scope_of(site.passage).is_some_and(|it| it.live);
        stated.wording.way = way.filter(|way| match way.is_down() {
            true => !is_negative || !(is_live || stated.figure.signed),
            false => is_negative && !stated.figure.signed,
        });
    }

    pub(super) fn check_number(
        &mut self,
        pinned: &Pinned,
        site: &Site,
        mut stated: Stated,
        value: &Value,
    ) {
        let (index, own) = (site.passage, &pinned.resolution.unit);
        self.find_unit(index, &mut stated.figure, &site.range, own);
        let entry = (pinned.resolution.entry.as_ref()).map(|(example, at)| &example.entries[*at]);
        let figure = &stated.figure;
        let place = (index, figure.range.start..figure.end());
        let slip =
            entry.and_then(|it| Some((other_unit(figure, &site.range, it)?, figure.measure())));
        let shared = (!own.is_bare()).then(|| self.shared_unit(index, figure));
        let shared = shared.flatten().map(|figure| Stated {
            figure,
            ..stated.clone()
        });
        let mut claim = self.judge(pinned, site, stated, value);
        if let Some(Ok(shared)) = shared.map(|it| self.judge(pinned, site, it, value))
            && claim.as_ref().is_ok_and(|it| shared.holds || !it.holds)
        {
            claim = Ok(shared);
        }
        match claim {
            Ok(claim) => {
                if let Some((own, other)) = slip.filter(|_| claim.holds) {
                    self.wrong_unit(pinned, place, &own, other);
                }
                self.claim(pinned, claim);
            }
            Err((OtherKind(other), stated)) => {
                self.wrong_unit(pinned, place, own, other);
                self.outcome
                    .claims
                    .push(pinned.claim(site, Statement::Number(*stated), value));
            }
        }
    }

    /// Whether a figure states a number, once that is in the figure's unit.
    pub(super) fn judge(
        &self,
        pinned: &Pinned,
        site: &Site,
        mut stated: Stated,
        value: &Value,
    ) -> Result<Claim, (OtherKind, Box<Stated>)> {
        let (resolution, rounding) = (pinned.resolution, self.prose.rounding);
        let refusal = |kind, stated: &Stated| (kind, Box::new(stated.clone()));
        let number = (value.as_number()).ok_or_else(|| refusal(OtherKind(None), &stated))?;
        let percent = value.is_percent();
        let conversion = |stated: &Stated| {
            let sure = site.range.end.saturating_sub(stated.figure.range.end);
            stated
                .figure
                .conversion_from(&resolution.unit, percent, sure)
        };
        let to_state = |stated: &Stated, conversion: &Option<Conversion>| {
            let digits = (resolution.exact, resolution.significant());
            let (number, exact) =
                stated
                    .figure
                    .to_state(number, digits, conversion.as_ref(), rounding);
            (stated.holds(&number, exact, rounding), number, exact)
        };
        let mut converts = conversion(&stated).map_err(|kind| refusal(kind, &stated))?;
        let mut verdict = to_state(&stated, &converts);
        if let Some((figure, is_sure)) =
            self.as_seen(site, &stated.figure, percent || !resolution.unit.is_bare())
        {
            let seen = Stated {
                figure,
                ..stated.clone()
            };
            let its_conversion = conversion(&seen).map_err(|kind| refusal(kind, &stated))?;
            let other = to_state(&seen, &its_conversion);
            // `[1.1](=sales) million` may be for a value in millions, or for the whole amount.
            let is_nearer =
                spread(&seen.figure.value, &other.1) < spread(&stated.figure.value, &verdict.1);
            if is_sure || (!verdict.0 && (other.0 || is_nearer)) {
                (verdict, stated, converts) = (other, seen, its_conversion);
            }
        }
        let (holds, number, exact) = verdict;
        let claim = pinned.claim(
            site,
            Statement::Number(stated),
            &Value::Number { number, percent },
        );
        Ok(Claim {
            holds,
            exact,
            conversion: converts.map(Box::new),
            ..claim
        })
    }

    /// The figure with a scale or a percent sign that stands outside its pin, or that could be a
    /// unit; and whether that is surely how a reader takes it. A rate, or a value with a unit,
    /// `is_whole`: it is not counted in millions.
    fn as_seen(&self, site: &Site, figure: &Figure, is_whole: bool) -> Option<(Figure, bool)> {
        let text = Some(&self.prose.texts[site.passage]).filter(|_| figure.style.exponent == 0)?;
        let seen = text.figures_within(&figure.digits).next()?;
        if seen.digits == figure.digits && seen.style.exponent != 0 {
            // In `[20](=gain)%` the reader sees 20%, so that is what a rate is held against.
            let scaled = figure.in_unit(seen.style.unit, seen.style.exponent);
            let unit = seen.unit.as_deref().map(|it| it.clone().unwritten().into());
            return Some((Figure { unit, ..scaled }, is_whole));
        }
        let (scaled, length) = with_possible_scale(text, figure)?;
        let (end, word) = (
            figure.range.end + length,
            &text.as_str()[figure.range.end..][..length],
        );
        let is_symbol = matches!(word.trim().as_bytes(), [b'A'..=b'Z' | b'b'] | b"mil");
        Some((scaled, end == site.range.end && !is_symbol))
    }
}
