//! Figures with no pin that were right for a locked value which has changed.

use super::checker::{Checker, Target};
use super::claim::Stated;
use super::former::{MOST_MEANINGS, Meaning};
use super::naming::{counts_something_else, is_named};
use super::plan::Mend;
use super::rewrite::Why;
use super::scope::{Candidate, Scope};
use crate::core::Number;
use crate::diagnostic::{Code, Diagnostic};
use crate::figure::{Figure, Form, NotFigure, Numeral, Reader};
use crate::prose::{Change, Wording};

/// How many candidates are named.
const MOST_NAMED: usize = 6;

/// A way to read a figure, and a locked value that it then agrees with.
type Reading<'f> = (&'f Figure, Meaning);

impl Checker<'_> {
    /// Reports a figure that is stale in any of its `forms`, and says whether it is.
    pub(super) fn guard(&mut self, index: usize, forms: &[Figure], scope: &Scope) -> bool {
        let readings = forms.iter().flat_map(|form| {
            self.meanings(scope, form)
                .into_iter()
                .map(move |it| (form, it))
        });
        let readings: Vec<Reading> = readings.collect();
        let fits = forms
            .iter()
            .any(|it| scope.fitting(it, self.prose.rounding).next().is_some());
        // With no value to name, it is a figure that matches nothing.
        let is_named = fits || readings.iter().any(|(_, it)| it.now.is_some());
        is_named && self.report(index, &readings, scope, None)
    }

    /// The same for a number that is no figure, and so counts only where it equals a value.
    pub(super) fn guard_number(
        &mut self,
        index: usize,
        number: &Figure,
        scope: &Scope,
        must_be_named: bool,
    ) {
        let tokens = self.prose.texts[index].tokens();
        let is_named = |it: &Meaning| {
            let mut entries = scope
                .examples
                .iter()
                .filter_map(|example| example.get(&it.was.name));
            entries.any(|entry| is_named(tokens, number, entry))
        };
        let mut meanings = self.meanings(scope, number);
        meanings.retain(|it| {
            it.was.number.abs() == number.value.abs() && (!must_be_named || is_named(it))
        });
        let is_plain =
            matches!(number.style.form, Form::Words { .. }) && meanings.iter().all(is_named);
        let doubt = (!is_plain).then_some("it may not stand for that value at all");
        let readings: Vec<Reading> = meanings.into_iter().map(|it| (number, it)).collect();
        self.report(index, &readings, scope, doubt);
    }

    /// Years, and labels and ordinals that name a value: `after year 30`, `in the 30th year`.
    pub(super) fn guard_labels(&mut self, index: usize, scope: &Scope) {
        let text = &self.prose.texts[index];
        for numeral in &text.numerals {
            if let Numeral::Other(
                kind @ (NotFigure::Year | NotFigure::Label | NotFigure::Ordinal),
                range,
            ) = numeral
                && self.outcome.accounted.at(index, range.start).is_none()
                && let Some(mut number) = Reader::prose(text.locale).at(text.as_str(), range.start)
            {
                number.range.end = range.end.max(number.range.end);
                self.guard_number(index, &number, scope, *kind != NotFigure::Year);
            }
        }
    }

    fn report(
        &mut self,
        index: usize,
        readings: &[Reading],
        scope: &Scope,
        doubt: Option<Why>,
    ) -> bool {
        let Some((figure, first)) = readings.iter().find(|(_, it)| it.fate.is_some()) else {
            return false;
        };
        let fitting = readings
            .iter()
            .flat_map(|(form, _)| scope.fitting(form, self.prose.rounding));
        let mut fitting: Vec<Candidate> = fitting.take(MOST_NAMED).collect();
        fitting.dedup_by_key(|it| scope.name_of(it));
        let proven = match (doubt, &fitting[..]) {
            (Some(why), _) => Err(why.to_string()),
            (_, []) => self.only_text(index, readings).map_err(String::from),
            (_, fitting) => {
                let names: Vec<_> = fitting.iter().map(|it| scope.name_of(it)).collect();
                Err(format!("it agrees with `{}` now", names.join("` and `")))
            }
        };
        let found = self.quote(index, &figure.range);
        let changed = readings
            .iter()
            .filter(|(_, it)| it.fate.is_some())
            .take(MOST_NAMED);
        let changed = changed.map(|(_, it)| match &it.now {
            Some(now) => format!("`{}`, which is now {}", it.name, now.shown()),
            None => format!("`{}`, which is gone or has moved", it.name),
        });
        let history = format!(
            "was right for {}",
            changed.collect::<Vec<_>>().join(", and for ")
        );
        let span = self.prose.span(index, figure.range.clone());
        let mut fault =
            Diagnostic::error(Code::StaleFigure, span, format!("{found} {history}")).found(&found);
        if let Some(Ok(target)) = &first.fate
            && let Some((example, at)) = &target.entry
        {
            fault = super::explain::with_definition(self, fault, example, *at);
        }
        let mend = proven.and_then(|changes| {
            let whole = self.prose.texts[index]
                .passage
                .excerpt(figure.range.clone(), &changes[..1]);
            Ok((self.mend(index, &figure.range, &changes)?, whole.text))
        });
        let mend = match mend {
            Ok((mend, text)) => {
                let expected = super::rewrite::one_line(&text);
                fault = fault
                    .label(format!("should be {expected}"))
                    .expected(expected);
                fault = fault.help("`addsup fix` rewrites it");
                Ok(mend)
            }
            Err(why) => {
                fault = (fault.label(why.clone())).help(
                    "pin it to the value that you mean; or, if it is right, run `addsup lock`",
                );
                let choices = self.choices(index, readings, &fitting, scope);
                Err((format!("it {history}, but {why}"), choices))
            }
        };
        self.plan(index, &figure.range, mend);
        self.misfit(fault, (index, figure.range.clone()));
        true
    }

    /// The new text, if every reading gives the same.
    fn only_text(&self, index: usize, readings: &[Reading]) -> Result<Vec<Change>, Why> {
        const SEVERAL: Why = "they no longer give the same figure";
        let mut texts = readings.iter().map(|(figure, meaning)| {
            let target = meaning.fate.clone().ok_or(SEVERAL)??;
            let tokens = self.prose.texts[index].tokens();
            if target
                .entry()
                .is_some_and(|it| counts_something_else(tokens, figure, it))
            {
                return Err("it may count something else");
            }
            self.reword_unpinned(index, figure, &meaning.was.number, &target)
        });
        let first = texts.next().ok_or(SEVERAL)??;
        for text in texts {
            (text? == first && readings.len() <= MOST_MEANINGS)
                .then_some(())
                .ok_or(SEVERAL)?;
        }
        Ok(first)
    }

    /// `more than 80` follows a value that it names, but not one that it only bounds.
    fn reword_unpinned(
        &self,
        index: usize,
        figure: &Figure,
        was: &Number,
        target: &Target,
    ) -> Result<Vec<Change>, Why> {
        let tokens = self.prose.texts[index].tokens();
        let sentence = tokens.bytes(tokens.sentence_around(&tokens.within(&figure.range)));
        let mut stated = Stated::bare(figure.clone());
        let is_named = target.exact && was.abs() == figure.value.abs();
        stated.wording.bound = Wording::read(tokens, &sentence, &figure.range, figure)
            .bound
            .filter(|_| !is_named);
        self.reword(index, &stated, target)
    }

    /// A pin to each value that the figure meant, or that it fits now.
    fn choices(
        &self,
        index: usize,
        readings: &[Reading],
        fitting: &[Candidate],
        scope: &Scope,
    ) -> Vec<Mend> {
        let (passage, source) = (
            self.prose.texts[index].passage,
            &self.prose.document.source.text,
        );
        let figure = readings[0].0;
        let rewritten = readings
            .iter()
            .take(MOST_NAMED)
            .filter_map(|(figure, meaning)| {
                let target = meaning.fate.clone()?.ok()?;
                let changes = self
                    .reword(index, &Stated::bare((*figure).clone()), &target)
                    .ok()?;
                let mut mend = self.mend(index, &figure.range, &changes).ok()?;
                if let Some(pin) = passage.pin_as(
                    source,
                    figure.range.clone(),
                    mend.edits.first(),
                    &target.formula,
                ) {
                    (mend.title, mend.edits[0]) = (format!("Write {}", pin.text), pin);
                }
                Some(mend)
            });
        let formulas = fitting.iter().map(|it| scope.formula_for(figure, it));
        let kept = formulas.chain(["literal".into()]).filter_map(|formula| {
            Some(Mend::pin(passage.wrap(
                source,
                figure.range.clone(),
                &formula,
            )?))
        });
        rewritten.chain(kept).collect()
    }
}
