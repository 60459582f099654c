//! A value's working: its formula, then with the numbers put in, then its result.
//! `live/working.js` puts other numbers into the same text.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::look::{Look, written_style};
use super::model::Model;
use super::notation::{Notation, Role, Slot, is_slot, with_names};
use super::plain::{MOST_ITEMS, Plain};
use super::{Page, escape};
use crate::core::{Expr, Node, Value};
use crate::examples::Example;
use crate::figure::Style;

pub struct Working<'a> {
    page: &'a Page<'a>,
    expr: &'a Expr,
    /// The form that is shown, if there is a plain one.
    best: Option<Expr>,
    scope: &'a [Arc<Example>],
    value: &'a Value,
    look: Look,
    notation: Notation,
}

impl<'a> Working<'a> {
    pub fn new(
        page: &'a Page<'a>,
        expr: &'a Expr,
        scope: &'a [Arc<Example>],
        value: &'a Value,
        look: Look,
        notation: Notation,
    ) -> Self {
        let best = Plain { page, scope }.best(expr);
        Self {
            page,
            expr,
            best,
            scope,
            value,
            look,
            notation,
        }
    }

    /// Whether it is arithmetic or a sentence. If not, it shows a function by its name.
    pub fn is_plain(&self) -> bool {
        self.best.is_some()
    }

    fn plain(&self) -> Plain<'a> {
        Plain {
            page: self.page,
            scope: self.scope,
        }
    }

    /// One line of text, or a `<math>` element for each step.
    pub fn write(&self) -> String {
        let shown = self.best.as_ref().unwrap_or(self.expr);
        let (names, slots) = self.with_names(shown);
        // A sentence speaks of the values themselves, however they are rounded.
        let is_sentence = self.plain().phrase(shown).is_some();
        let relation = |is_rounded| if is_rounded { '≈' } else { '=' };
        let (mut steps, mut is_rough) = (Vec::<(char, String)>::new(), false);
        for slots in Self::steps(&slots, names.len()) {
            let (mut numbers, mut copied) = (String::with_capacity(64), 0);
            for slot in slots {
                if let Some((text, is_rounded)) = self.put_in(slot) {
                    numbers += &names[copied..slot.range.start];
                    numbers += &self.token(text);
                    (copied, is_rough) = (slot.range.end, is_rough || (is_rounded && !is_sentence));
                }
            }
            numbers += &names[copied..];
            if copied > 0 || (self.notation == Notation::Line && steps.is_empty()) {
                steps.push((relation(is_rough), numbers));
            }
        }
        let (result, is_rounded) = enclosed(self.page, &self.result_look(), self.value);
        let last = match self.value {
            Value::Text(_) | Value::Bool(_) => '→',
            _ if is_sentence => '→',
            _ => relation(is_rough || is_rounded),
        };
        steps.push((last, self.token(result)));
        if self.notation == Notation::Line {
            let (_, mut line) = steps.remove(0);
            line.extend(
                steps
                    .iter()
                    .map(|(relation, text)| format!(" {relation} {text}")),
            );
            return line;
        }
        steps
            .iter()
            .fold(step('=', &names), |all, (relation, math)| {
                all + &step(*relation, math)
            })
    }

    /// The slots that are filled in each step: first the names, and then what they convert to. The
    /// conversion of the whole is no step, since it gives the result.
    fn steps<'s, 'e>(slots: &'s [Slot<'e>], length: usize) -> Vec<Vec<&'s Slot<'e>>> {
        let mut steps = vec![
            slots
                .iter()
                .filter(|it| !it.is_conversion)
                .collect::<Vec<_>>(),
        ];
        let mut outermost: Vec<&Slot> = Vec::new();
        for slot in slots
            .iter()
            .filter(|it| it.range.len() < length || !it.is_conversion)
        {
            outermost.truncate(outermost.partition_point(|it| it.range.start < slot.range.start));
            outermost.push(slot);
        }
        steps.extend(
            outermost
                .iter()
                .any(|it| it.is_conversion)
                .then_some(outermost),
        );
        steps
    }

    /// The same for the browser. An opened function shows only the branch that these inputs take,
    /// so the formula as written comes too, for inputs that take another.
    pub fn export(&self, model: &mut Model) -> Json {
        let mut form = |expr: &Expr| {
            let (names, slots) = self.with_names(expr);
            let length = |end: usize| names[..end].encode_utf16().count();
            let mut exported = |slot: &&Slot| {
                json!({
                    "value": model.watch(slot.expr, self.scope),
                    "look": self.look_of(slot.expr),
                    "guarded": slot.guarded,
                    "bracketed": self.needs_brackets(slot),
                    "spoken": slot.role == Role::Spoken,
                    "start": length(slot.range.start),
                    "end": length(slot.range.end),
                })
            };
            let steps = Self::steps(&slots, names.len());
            let steps: Vec<Vec<_>> = steps
                .iter()
                .map(|it| it.iter().map(&mut exported).collect())
                .collect();
            json!({"steps": steps, "names": names, "sentence": self.plain().phrase(expr).is_some(), "value": model.watch(expr, self.scope)})
        };
        let is_plain =
            self.plain().is_arithmetic(self.expr) || self.plain().phrase(self.expr).is_some();
        let as_written = Some(self.expr).filter(|_| is_plain || self.notation == Notation::MathMl);
        let mut forms: Vec<_> = self.best.iter().chain(as_written).map(&mut form).collect();
        forms.dedup();
        model.needs("working");
        model.needs_look(&self.look);
        json!({"forms": forms, "look": self.result_look(), "value": model.watch(self.expr, self.scope)})
    }

    /// `magnitude` drops a unit, but `90 km/h = 25` would be false.
    fn result_look(&self) -> Cow<'_, Look> {
        match self.expr.node {
            Node::Converted(..) if self.look.adapts => Cow::Owned(self.look_of(self.expr)),
            _ => Cow::Borrowed(&self.look),
        }
    }

    fn with_names<'e>(&self, expr: &'e Expr) -> (String, Vec<Slot<'e>>) {
        let (names, slots) = with_names(self.page, self.notation, expr, self.scope);
        // `96 = 96` would explain nothing.
        (names, if is_slot(expr) { Vec::new() } else { slots })
    }

    fn look_of(&self, slot: &Expr) -> Look {
        let entry = slot
            .subject()
            .and_then(|name| self.page.find(name, self.scope));
        let look = match (&slot.node, entry) {
            (Node::Converted(_, conversion), _) => {
                let value = self.page.evaluate(slot, self.scope);
                let is_percent = value.iter().any(Value::has_percent);
                Look::measured(self.page, None, false, &conversion.to, is_percent)
            }
            (_, Some((example, at))) => {
                let written = self.page.claim_of((example, at)).and_then(written_style);
                let written = written.map(|it| Style { places: 0, ..it });
                Look::of_entry(self.page, &example.entries[at]).or_as_written(written)
            }
            // A step that is given by its value has the unit that its text would have as a pin.
            _ => {
                let unit = self
                    .page
                    .examples
                    .formula(&slot.to_string(), self.scope)
                    .map(|it| it.1);
                let is_percent = self
                    .page
                    .evaluate(slot, self.scope)
                    .iter()
                    .any(Value::has_percent);
                Look::measured(
                    self.page,
                    None,
                    false,
                    &unit.unwrap_or_default(),
                    is_percent,
                )
            }
        };
        look.for_arithmetic()
    }

    /// `(4 m)^2` is not `4 m^2`, and `9 km / (3 km/h)` is not `9 km / 3 km/h`.
    fn needs_brackets(&self, slot: &Slot) -> bool {
        let unit = || {
            Some(self.look_of(slot.expr).style)
                .filter(|it| it.exponent == 0)
                .map(|it| it.suffix)
        };
        match slot.role {
            Role::Base => unit().is_some_and(|it| !it.is_empty()),
            Role::Divisor => unit().is_some_and(|it| it.contains(['/', '·'])),
            Role::Other | Role::Spoken => false,
        }
    }

    /// Nothing for a long list, or in a branch that has no value.
    fn put_in(&self, slot: &Slot) -> Option<(String, bool)> {
        let value = self
            .page
            .evaluate(slot.expr, self.scope)
            .filter(|it| it.items().len() <= MOST_ITEMS)?;
        let look = self.look_of(slot.expr);
        let (text, is_rounded) = match slot.role {
            Role::Spoken => look.write(self.page, &value),
            _ => enclosed(self.page, &look, &value),
        };
        let is_bracketed = (value.as_number())
            .is_some_and(|it| (slot.guarded && it.is_negative()) || self.needs_brackets(slot));
        Some((
            if is_bracketed {
                format!("({text})")
            } else {
                text
            },
            is_rounded,
        ))
    }

    fn token(&self, text: String) -> String {
        match self.notation {
            Notation::Line => text,
            Notation::MathMl => format!("<mn>{}</mn>", escape(&text)),
        }
    }
}

/// A value as it stands in a formula, and whether it is rounded.
pub fn enclosed(page: &Page, look: &Look, value: &Value) -> (String, bool) {
    let (text, is_rounded) = look.write(page, value);
    let text = match value {
        Value::List(_) => format!("[{text}]"),
        Value::Text(_) => format!("“{text}”"),
        _ => text,
    };
    (text, is_rounded)
}

pub fn step(relation: char, math: &str) -> String {
    format!("<math displaystyle=\"true\"><mo>{relation}</mo>{math}</math>")
}
