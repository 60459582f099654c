//! Live prose: marking the figures and words of a pin that `live/prose.js` rewrites.

use std::ops::Range;

use serde_json::{Value as Json, json};

use super::look::{Digits, Look};
use super::state::{Open, Owner};
use super::subject::{explain, with_item};
use super::{Interactive, escape};
use crate::core::Formula;
use crate::figure::{Form, Style, Unit};
use crate::pins::{Claim, Stated, Statement};

impl<'a> Interactive<'a> {
    /// Adds the view of a pin whose content is the end of `out`.
    pub(super) fn bring_to_life(&mut self, open: &Open<'a>, out: &mut String) -> Option<()> {
        let (page, first) = (self.page, &open.claims[0]);
        let owner = Owner::Scope(self.live_scope_of(first)?);
        let (_, passage, pin) = self.pin(first.pin)?;
        let (formula, scope) = (
            Formula::parse(&pin.formula).ok()?,
            self.examples_of(passage),
        );
        if !self.models.get_mut(&owner)?.varies(formula.root(), scope) {
            return None;
        }
        let text = &self.document.passages[first.passage].text;
        let is_typable = !open.in_link
            && !out[open.start..].contains("<math")
            && !out[open.start..].contains("<a ");
        let inputs: Vec<_> = open
            .claims
            .iter()
            .map(|claim| self.input_of(claim).filter(|_| is_typable))
            .collect();
        let model = self.models.get_mut(&owner)?;
        let mut marks = Marks {
            within: &open.range,
            ranges: Vec::new(),
        };
        let mut figures = Vec::new();
        for (claim, input) in open.claims.iter().zip(inputs) {
            let mut figure =
                json!({"value": model.watch(&with_item(formula.root(), claim.item), scope)});
            if let Statement::Number(stated) = &claim.statement {
                let look = look_of(stated, claim.exact, &text[marks.clip(&stated.figure.range)]);
                model.needs_look(&look);
                figure["look"] = json!(look);
                figure["cut"] = stated.figure.cut_off.into();
                figure["signed"] = stated.figure.value.is_negative().into();
                figure["mark"] = marks.add(&stated.figure.range);
                if let Some(word) = &stated.wording.way {
                    figure["turn"] = json!({"mark": marks.add(&word.range), "down": word.is_down(), "opposite": word.opposite});
                }
                if stated.wording.bound.is_some() {
                    figure["bound"] = marks.add(&stated.wording.bound_phrase);
                }
                if let Some((defined, item)) = input {
                    figure["field"] = json!({"input": model.input(defined), "item": item, "look": look, "name": pin.formula});
                }
            }
            figures.push(figure);
        }
        let marked = marks.apply(text, &out[open.start..]);
        let expr = with_item(formula.root(), first.item);
        let has_working = self.shows_working && open.claims.len() == 1 && !first.exact;
        let working = has_working
            .then(|| {
                explain(&page, &expr, scope, written_style(first), |working| {
                    working.export(model)
                })
            })
            .flatten();
        model.needs("prose");
        model.views.push(json!({"kind": "pin", "part": open.part, "figures": figures, "working": working, "marked": marked.is_some()}));
        out.replace_range(open.start.., &marked?);
        Some(())
    }
}

/// The style of a claim's figure, where that holds its whole unit and no TeX.
pub fn written_style(claim: &Claim) -> Option<Style> {
    let Statement::Number(Stated { figure, .. }) = &claim.statement else {
        return None;
    };
    let mut style = figure.style.clone();
    if style.unit == Unit::Percent && style.suffix.is_empty() {
        style.suffix = "%".into();
    }
    let marks = [&*style.prefix, &*style.suffix, style.group, style.decimal];
    let is_whole = style.exponent == 0 || !style.suffix.is_empty();
    (is_whole && !marks.iter().any(|mark| mark.contains(['\\', '{', '~']))).then_some(style)
}

/// The figure's own style, without any part of it that stands outside the pin or is TeX.
fn look_of(stated: &Stated, exact: bool, written: &str) -> Look {
    let plain = |text: &str| {
        text.replace("\\,", "\u{202F}")
            .replace(['\\', '{', '}'], "")
    };
    let within = |affix: &str| {
        if written.contains(affix) {
            plain(affix).into()
        } else {
            "".into()
        }
    };
    let own = &stated.figure.style;
    let unbraced = |mark: &'static str| match mark {
        "{,}" | ",\\!" => ",",
        "{.}" => ".",
        _ if mark.starts_with(['\\', '~']) => "\u{202F}",
        _ => mark,
    };
    let form = match &own.form {
        Form::Scientific { open, .. } if open.contains(['\\', '^']) => Form::Scientific {
            open: " × 10".into(),
            close: "",
            raised: true,
        },
        form => form.clone(),
    };
    let style = Style {
        form,
        prefix: within(&own.prefix),
        suffix: within(&own.suffix),
        group: unbraced(own.group),
        decimal: unbraced(own.decimal),
        ..own.clone()
    };
    let digits = if exact && !stated.figure.hedged {
        Digits::Exact
    } else {
        Digits::Fixed
    };
    Look {
        style,
        digits,
        adapts: false,
    }
}

/// The stretches of a pin's text that the browser rewrites, each under its position here.
struct Marks<'r> {
    within: &'r Range<usize>,
    ranges: Vec<Range<usize>>,
}

impl Marks<'_> {
    fn clip(&self, range: &Range<usize>) -> Range<usize> {
        let clip = |at: usize| at.clamp(self.within.start, self.within.end);
        clip(range.start)..clip(range.end)
    }

    fn add(&mut self, range: &Range<usize>) -> Json {
        self.ranges.push(self.clip(range));
        (self.ranges.len() - 1).into()
    }

    /// The pin's HTML with a span around each stretch. Nothing where markup or math breaks one up,
    /// and the pin is then rewritten whole.
    fn apply(&self, text: &str, html: &str) -> Option<String> {
        let mut places = Vec::new();
        for (number, range) in self.ranges.iter().enumerate() {
            let wanted = text.get(range.clone()).filter(|it| !it.is_empty())?;
            let count = |text: &str| text.matches(wanted).count();
            let escaped = escape(wanted);
            let is_text = |at: &usize| html[..*at].rfind('<') <= html[..*at].rfind('>');
            let found: Vec<_> = html
                .match_indices(&*escaped)
                .map(|(at, _)| at)
                .filter(is_text)
                .collect();
            let start = *found.get(count(&text[self.within.start..range.start]))?;
            (found.len() == count(&text[self.within.clone()])).then_some(())?;
            places.push((start, start + escaped.len(), number));
        }
        places.sort_unstable();
        let (mut marked, mut copied) = (String::new(), 0);
        for (start, end, number) in places {
            marked += &format!(
                "{}<span data-mark=\"{number}\">{}</span>",
                html.get(copied..start)?,
                &html[start..end]
            );
            copied = end;
        }
        (!self.ranges.is_empty() && !html.contains("<math")).then(|| marked + &html[copied..])
    }
}
