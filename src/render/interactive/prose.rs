//! Live prose: marking the figures and words of a pin that `live/prose.js` rewrites.

use std::ops::Range;

use serde_json::{Value as Json, json};

use super::items::with_item;
use super::look::{Digits, Look};
use super::state::{Open, Owner};
use super::subject::explain;
use super::{Interactive, choice, escape};
use crate::core::{Expr, Functions, Node, Number, Operator};
use crate::data::DaySpelling;
use crate::figure::{Form, Style};
use crate::order::Order;
use crate::pins::{Stated, Statement};

impl<'a> Interactive<'a> {
    /// Adds the view of a pin whose content is the end of `out`.
    pub(super) fn bring_to_life(&mut self, open: &Open<'a>, out: &mut String) -> Option<()> {
        let (page, first) = (self.page, &open.claims[0]);
        let owner = Owner::Scope(self.live_scope_of(first)?);
        let (_, passage, pin) = self.pin(first.pin)?;
        let scope = self.examples_of(passage);
        let (formula, unit) = page.examples.formula(&pin.formula, scope)?;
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
        let verdicts = self.verdicts_of(passage.scope?);
        let model = self.models.get_mut(&owner)?;
        let mut marks = Marks {
            within: &open.range,
            ranges: Vec::new(),
        };
        let mut figures = Vec::new();
        for (claim, input) in open.claims.iter().zip(inputs) {
            let mut expr = with_item(formula.root(), claim.item);
            if let Some(conversion) = claim.conversion.as_deref() {
                expr = expr.converted(conversion.clone());
            }
            if let Statement::Number(stated) = &claim.statement
                && stated.figure.parts.is_some()
            {
                for (digits, expr, look) in parts(stated, expr) {
                    figures.push(json!({"value": model.watch(&expr, scope), "look": look, "mark": marks.add(&digits)}));
                }
                continue;
            }
            let mut figure = json!({"value": model.watch(&expr, scope)});
            if let (Statement::Text(range), Some(_)) = (&claim.statement, claim.value.as_day())
                && let Some(spelling) = DaySpelling::read(&text[range.clone()], page.locale)
            {
                model.needs("days");
                figure["day"] = json!(spelling);
            }
            let choices = input.filter(|((example, at), _)| {
                !example.entries[*at].for_readers().choices.is_empty()
            });
            if let Some((defined, _)) = choices.filter(|_| claim.value.as_number().is_none()) {
                figure["choice"] = choice::export(defined, &choice::texts(&page, defined), model);
                figure["choice"]["name"] = json!(pin.formula);
            }
            if let Statement::Number(stated) = &claim.statement {
                let named = match &expr.node {
                    Node::Negate(inner) => inner,
                    _ => &expr,
                };
                if let Node::Name(name) = &named.node {
                    figure["verdicts"] = verdicts.export(page.find(name, scope), model).into();
                }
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
                let is_ordinal = matches!(look.style.form, Form::Ordinal { .. });
                if let Some((defined, _)) = choices {
                    figure["choice"] = choice::export(defined, &[], model);
                    figure["choice"]["name"] = json!(pin.formula);
                } else if let Some((defined, item)) = input.filter(|_| !is_ordinal) {
                    figure["field"] = json!({"input": model.input(defined), "item": item, "look": look, "name": pin.formula});
                }
            }
            figures.push(figure);
        }
        let marked = marks.apply(text, &out[open.start..]);
        let expr = with_item(formula.root(), first.item);
        let has_working = self.shows_working
            && open.claims.len() == 1
            && (!first.exact || first.conversion.is_some());
        let working = has_working
            .then(|| {
                explain(&page, &expr, &unit, scope, first, |working| {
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

/// The digits of each part of `43 min 12 s`, and the formula that gives them from the whole.
fn parts(stated: &Stated, whole: Expr) -> Vec<(Range<usize>, Expr, Look)> {
    let node = |node| Expr { node, range: 0..0 };
    let number = |it: &Number| node(Node::Literal(it.clone().into()));
    let binary = |operator, a: Expr, b: Expr| node(Node::Binary(operator, a.into(), b.into()));
    let call =
        |name: &str, arguments| node(Node::Call(Functions::unshadowed(name), arguments, None));
    let places = number(&i64::from(stated.figure.style.places).into());
    let mut rest = call("round", vec![whole, places]);
    let each = stated
        .figure
        .parts
        .iter()
        .flat_map(|it| it.iter())
        .map(|part| {
            let mut look = look_of(stated, false, "");
            let mut count = rest.clone();
            if part.size != Number::ONE {
                count = call(
                    "floor",
                    vec![binary(Operator::Divide, count, number(&part.size))],
                );
                let taken = binary(Operator::Multiply, count.clone(), number(&part.size));
                (rest, look.style.places) = (binary(Operator::Subtract, rest.clone(), taken), 0);
            }
            (part.digits.clone(), count, look)
        });
    each.collect()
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
        ..own.copy()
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
        singular: None,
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
        places.order();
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
