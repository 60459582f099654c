//! A pinned figure or word as it reads with other inputs. What this writes is checked afterwards,
//! like any page; it refuses what would pass that check and still mislead.

use std::ops::Range;

use crate::core::{Number, Rounding, Value};
use crate::data::DaySpelling;
use crate::document::{PassageKind, Pin};
use crate::figure::text::in_case_of;
use crate::figure::{Form, Style};
use crate::pins::{Claim, Stated, Statement};
use crate::prose::{Change, Direction, Text, article, plurals};

/// A figure that was exact may get so many more decimals, to stay so.
const MORE_PLACES: u32 = 2;

pub(super) struct Restated<'a> {
    pub text: &'a Text<'a>,
    pub pin: &'a Pin,
    /// The pin's text, or the cell of its column.
    pub within: Range<usize>,
    pub claim: &'a Claim,
    pub rounding: Rounding,
    /// The fewest digits to which its value may be rounded.
    pub significant: u8,
}

impl Restated<'_> {
    /// The changes to the passage, from the value as it was and as it is now, in its own unit.
    pub fn changes(&self, old: &Value, new: &Value) -> Result<Vec<Change>, &'static str> {
        if old == new || !self.claim.holds {
            return Ok(Vec::new());
        } else if !matches!(
            self.text.passage.kind,
            PassageKind::Paragraph | PassageKind::Cell
        ) {
            return Err("a figure in a heading, a description or raw HTML would change");
        }
        let range = self.claim.range();
        let was = &self.text.as_str()[range.clone()];
        let mut changes = match (&self.claim.statement, old.as_number(), new) {
            (Statement::Number(stated), Some(old), Value::Number { number, .. }) => {
                self.figure(stated, old, number)?
            }
            (Statement::Text(_), ..)
                if let Some((day, spelling)) =
                    new.as_day().zip(DaySpelling::read(was, self.text.locale)) =>
            {
                let parts = spelling.changes(day).ok_or("a date could be misread")?;
                let moved =
                    |(part, new): Change| (range.start + part.start..range.start + part.end, new);
                parts.into_iter().map(moved).collect()
            }
            (Statement::Text(_), _, Value::Text(word)) => vec![(range, in_case_of(was, word))],
            (Statement::Text(_), _, Value::Bool(truth)) => {
                let words = if was.starts_with(['t', 'T', 'f', 'F']) {
                    ["false", "true"]
                } else {
                    ["no", "yes"]
                };
                vec![(range, in_case_of(was, words[usize::from(*truth)]))]
            }
            _ => return Err("a value would change its kind"),
        };
        // A blank's article would only tell on its answer.
        if let Some((range, new)) = changes.first().filter(|_| self.text.locale.is_english()) {
            let article = article(self.text.tokens(), range, new);
            changes.extend(article.filter(|it| !self.pin.is_blank || self.has(&it.0)));
        }
        match changes.iter().all(|it| self.has(&it.0)) {
            true => Ok(changes),
            false => Err("a word or a sign outside a pin would have to change"),
        }
    }

    fn has(&self, range: &Range<usize>) -> bool {
        self.within.start <= range.start && range.end <= self.within.end
    }

    fn figure(
        &self,
        stated: &Stated,
        old: &Number,
        new: &Number,
    ) -> Result<Vec<Change>, &'static str> {
        let convert = |it: &Number| {
            self.claim
                .conversion
                .as_ref()
                .map_or(it.clone(), |to| to.apply(it))
        };
        let (figure, old, new) = (&stated.figure, convert(old), convert(new));
        if stated.wording.bound.is_some() {
            return Ok(Vec::new());
        }
        let mut stated = stated.clone();
        let was_exact = stated.as_written(&old) == figure.value && !figure.hedged;
        let turns = stated.points_away(&new);
        let turned = stated.wording.way.as_mut().filter(|_| turns).map(|way| {
            way.direction = if way.is_down() {
                Direction::Up
            } else {
                Direction::Down
            };
            (
                way.range.clone(),
                in_case_of(&self.text.as_str()[way.range.clone()], way.opposite),
            )
        });
        let mut written = stated.as_written(&new);
        // A figure that `significant` lets the author round keeps as many digits.
        if old.round(figure.precision, self.rounding).abs() != figure.value.abs()
            && !figure.hedged
            && !figure.cut_off
            && figure.style.form == Form::Decimal
        {
            let digits = (figure.loosest_precision() + figure.value.magnitude() + 1)
                .max(self.significant.into());
            written = written.round(digits - 1 - written.magnitude(), self.rounding);
        }
        if written.is_zero()
            && (self.pin.is_blank || stated.wording.way.is_some())
            && !old.is_zero()
        {
            return Err("an answer or a change would be zero");
        } else if written.is_negative() && !figure.signed {
            return Err("a figure that is written without a sign would be negative");
        }
        let mut style = figure.style.clone();
        style.plus |= figure.signed && figure.is_rate() && !style.parentheses;
        // A reader computes from the figures in sight, so an exact one stays exact.
        let exact = was_exact && (!self.pin.is_blank || self.claim.exact);
        if exact && matches!(style.form, Form::Decimal | Form::Words { .. }) {
            let places = written.shift(-style.exponent).exact_places();
            let places = places.filter(|it| *it <= style.places + MORE_PLACES || self.claim.exact);
            let places = places.ok_or("a figure that is exact would need too many digits")?;
            let is_cents =
                places == 1 && style.places == 0 && style.exponent == 0 && figure.has_currency();
            style.places = style.places.max(places + u32::from(is_cents));
        }
        let keeps_sign =
            written.is_negative() == figure.value.is_negative() && !figure.value.is_zero();
        let bare = Style {
            prefix: "".into(),
            suffix: "".into(),
            plus: false,
            ..style.copy()
        };
        let write = |style, number| {
            stated
                .write(style, number, exact, self.rounding)
                .ok_or("a value cannot be written in its figure's style")
        };
        let size = written.abs();
        let digits = write(&bare, &size)?;
        let nouns =
            match self.text.locale.is_english() && !self.pin.is_blank && figure.parts.is_none() {
                true => plurals(self.text.tokens(), figure, &digits, |_| false),
                false => Some(Vec::new()),
            };
        let nouns = nouns.ok_or("a noun would change between singular and plural")?;
        let change = match keeps_sign && !written.is_zero() {
            true => (figure.digits.clone(), digits),
            false => (figure.range.clone(), write(&style, &written)?),
        };
        Ok([change].into_iter().chain(turned).chain(nouns).collect())
    }
}
