//! The text that would make a figure right, or why that is the author's to decide.

use std::ops::Range;

use super::checker::{Checker, Target};
use super::claim::{Stated, mistakes_percent, spread};
use super::naming::{is_named, is_own};
use super::plan::{Left, Mend};
use super::units::other_unit;
use crate::core::units::relatives;
use crate::core::{Number, Value};
use crate::document::takes_one_digit;
use crate::figure::text::{BARRIER, first_word, in_case_of, is_letter};
use crate::figure::{Figure, Form, Style, is_ordinal_ending, units};
use crate::prose::{Change, Sense, article, counted_words, plurals};

pub(super) type Why = &'static str;

pub(super) const TURNS: Why =
    "its sign or direction changes, and the sentence may have to change too";

/// From so many times the value, a figure's unit, or its unknown label, may be what differs.
const UNIT_GAP: i64 = 10;
const LABEL_GAP: i64 = 50;

impl Checker<'_> {
    /// The figure with the target's value. Only its digits are touched where they can be, since
    /// markup may stand around them.
    pub(super) fn new_digits(
        &self,
        index: usize,
        stated: &Stated,
        target: &Target,
    ) -> Result<Change, Why> {
        let (text, rounding) = (self.prose.texts[index].as_str(), self.prose.rounding);
        let (figure, value) = (&stated.figure, target.value.as_number().ok_or(TURNS)?);
        let written = stated.as_written(value);
        let crosses_zero =
            !written.is_zero() && figure.value.is_negative() != written.is_negative();
        if crosses_zero
            || stated.points_away(value)
            || (value.is_zero() && stated.wording.way.is_some())
        {
            return Err(TURNS);
        } else if is_ordinal(figure)
            && !(written >= Number::ONE
                && written.is_integer()
                && self.prose.document.locale.is_english())
        {
            return Err(
                "an ordinal is rewritten only in English, and for a whole value; use `ceil` or `round`",
            );
        } else if text[figure.digits.end..].starts_with(is_letter)
            && is_ordinal_ending(first_word(&text[figure.digits.end..]).0)
            && !text[figure.digits.end..].starts_with(['º', 'ª'])
        {
            return Err("its ending would have to change too; put that inside the pin");
        } else if stated.wording.bound.is_some() {
            return Err("it is a bound, which many figures would satisfy");
        } else if !target.is_proven && mistakes_percent(figure, &target.value) {
            return Err(
                "it is off by a factor of 100, so the percent sign or the formula is wrong",
            );
        } else if self.has_doubtful_label(index, figure, &written, target) {
            return Err("it may be meant in a unit or a scale that the value does not have");
        }
        let mut style = figure.style.clone();
        if figure.written().abs() < 1_000.into() && !self.groups_digits(figure, target) {
            style.group = "";
        }
        let (range, new) =
            if (written.is_zero() || figure.value.is_zero()) && figure.parts.is_none() {
                (
                    figure.range.clone(),
                    stated.write(&style, &written, target.exact, rounding),
                )
            } else {
                let bare = Style {
                    prefix: "".into(),
                    suffix: "".into(),
                    plus: false,
                    ..style.copy()
                };
                (
                    figure.digits.clone(),
                    stated.write(&bare, &written.abs(), target.exact, rounding),
                )
            };
        let is_tex_fraction = matches!(figure.style.form, Form::Fraction { .. })
            && (text[range.clone()].contains(['{', '\\']) || text[..range.start].ends_with("frac"));
        let new = new
            .filter(|_| !is_tex_fraction)
            .ok_or("its value cannot be written in this style")?;
        let is_math = self.prose.texts[index]
            .passage
            .math_at(range.start)
            .is_some();
        let needs_braces = is_math && new.len() > 1 && takes_one_digit(&text[..range.start]);
        Ok((
            range,
            if needs_braces {
                format!("{{{new}}}")
            } else {
                new
            },
        ))
    }

    /// A short figure does not show whether its author groups digits.
    fn groups_digits(&self, figure: &Figure, target: &Target) -> bool {
        let is_grouped =
            |it: &Figure| !it.style.group.is_empty() && it.written().abs() >= 1_000.into();
        let typed = target.entry().and_then(|it| it.written_style.as_ref());
        figure.has_currency()
            || typed.is_some_and(|it| !it.group.is_empty())
            || *(self.notes.has_grouped).get_or_init(|| {
                self.prose
                    .texts
                    .iter()
                    .any(|it| it.figures().any(is_grouped))
            })
    }

    /// Whether what follows a figure could be why it differs from its value: `1.5 hours` for 90.
    fn has_doubtful_label(
        &self,
        index: usize,
        figure: &Figure,
        value: &Number,
        target: &Target,
    ) -> bool {
        let entry = target.entry();
        if entry.is_some_and(|it| other_unit(figure, &(0..0), it).is_some()) {
            return true;
        }
        if !target.is_proven
            && !target.has_unit
            && !target.unit.is_bare()
            && self.is_in_another_unit(figure, value, &target.unit)
        {
            return true;
        }
        let tokens = self.prose.texts[index].tokens();
        let has_label = !figure.measures().is_empty() || !counted_words(tokens, figure).is_empty();
        let first = tokens.spelling(tokens.within(&figure.range).end);
        let is_own = || {
            entry.is_some_and(|it| match figure.measures() {
                [] => is_named(tokens, figure, it) && first.len() > 2,
                _ => is_own(first, it),
            })
        };
        if target.is_proven || target.has_unit || figure.is_rate() || !has_label || is_own() {
            return false;
        }
        let pairs = figure
            .measures()
            .iter()
            .flat_map(|own| relatives(own).map(move |other| (own, other)));
        let converts = |factor: Number| {
            let converted = value * &factor;
            figure.agrees(&converted, false, self.prose.rounding)
                && (&converted - &figure.value).abs().shift(1) <= converted.abs()
        };
        let widest = if figure.measures().is_empty() {
            LABEL_GAP
        } else {
            UNIT_GAP
        };
        spread(&figure.value, value).is_some_and(|gap| gap >= widest.into())
            || units::pack_size(first).is_some()
            || pairs
                .flat_map(|(own, other)| other.factors_to(own))
                .any(converts)
    }

    /// The figure's new digits first, and then the words that must agree with them.
    pub(super) fn reword(
        &self,
        index: usize,
        stated: &Stated,
        target: &Target,
    ) -> Result<Vec<Change>, Why> {
        let (digits, figure) = (self.new_digits(index, stated, target)?, &stated.figure);
        let mut words = Vec::new();
        if self.prose.document.locale.is_english() && figure.parts.is_none() {
            let tokens = self.prose.texts[index].tokens();
            let whole = [
                &tokens.text[figure.range.start..digits.0.start.max(figure.range.start)],
                &digits.1,
            ]
            .concat();
            words.extend(article(tokens, &figure.range, &whole));
            let is_own = |word: &str| target.entry().is_some_and(|it| is_own(word, it));
            let nouns = match is_ordinal(figure) {
                true => Some(Vec::new()),
                false => plurals(tokens, figure, &digits.1, is_own),
            };
            words
                .extend(nouns.ok_or("the words after it must change between singular and plural")?);
        }
        Ok([digits].into_iter().chain(words).collect())
    }

    /// The same for a word that is pinned to a text.
    pub(super) fn reword_text(
        &self,
        index: usize,
        range: &Range<usize>,
        value: &Value,
    ) -> Result<Vec<Change>, Why> {
        if let Some(day) = value.as_day() {
            return self.redate(index, range, day);
        }
        let (text, Value::Text(word)) = (&self.prose.texts[index], value) else {
            return Err(TURNS);
        };
        let old = &text.as_str()[range.clone()];
        if [old, word]
            .iter()
            .flat_map(|it| it.split(' '))
            .any(|it| Sense::of(it).direction.is_some())
        {
            return Err(TURNS);
        }
        let article = article(text.tokens(), range, word).filter(|_| text.locale.is_english());
        Ok([(range.clone(), in_case_of(old, word))]
            .into_iter()
            .chain(article)
            .collect())
    }

    /// Changes to a passage as edits of its source. The first is to the figure at `place`.
    pub(super) fn mend(
        &self,
        index: usize,
        place: &Range<usize>,
        changes: &[Change],
    ) -> Result<Mend, Why> {
        let (passage, source) = (
            self.prose.texts[index].passage,
            &self.prose.document.source.text,
        );
        let edit = |(range, new): &Change| passage.edit(source, range.clone(), new);
        let (old, new) = changes.first().ok_or(TURNS)?;
        Ok(Mend {
            place: passage.source_range(place.clone()),
            title: format!("Change {} to {new}", self.quote(index, old)),
            edits: (changes.iter().map(edit).collect::<Option<_>>())
                .ok_or("markup stands between its digits")?,
            figures: 1,
        })
    }

    /// Adds a mend to the plan, or lists its place. An exempted block is left as it is.
    pub(super) fn plan(
        &mut self,
        index: usize,
        place: &Range<usize>,
        mend: Result<Mend, (String, Vec<Mend>)>,
    ) {
        match mend {
            _ if self.prose.texts[index].passage.exemption.is_some() => {}
            Ok(mend) => self.outcome.plan.mends.push(mend),
            Err((why, choices)) => {
                let (span, why) = (
                    self.prose.span(index, place.clone()),
                    format!("{}: {why}", self.quote(index, place)),
                );
                self.outcome.plan.left.push(Left { span, why, choices });
            }
        }
    }

    /// A stretch of a passage on one line.
    pub(super) fn quote(&self, index: usize, range: &Range<usize>) -> String {
        one_line(&self.prose.texts[index].as_str()[range.clone()])
    }
}

fn is_ordinal(figure: &Figure) -> bool {
    matches!(figure.style.form, Form::Ordinal { .. })
}

pub(super) fn one_line(text: &str) -> String {
    let text = text.replace(BARRIER, "");
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}
