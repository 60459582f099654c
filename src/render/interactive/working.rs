//! A value's working: its formula, then with the numbers put in, then its result.
//! `live/working.js` puts other numbers into the same text.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::look::{Look, written_style};
use super::model::Model;
use super::notation::{Notation, Role, Slot, is_slot, with_names};
use super::{Page, escape};
use crate::core::{Expr, Names, Node, Value};
use crate::examples::Example;
use crate::figure::Style;

/// A longer list keeps its name, since nobody could redo the sum from its ends.
pub const MOST_ITEMS: usize = 13;

pub struct Working<'a> {
    pub page: &'a Page<'a>,
    pub expr: &'a Expr,
    pub scope: &'a [Arc<Example>],
    pub value: &'a Value,
    pub look: Look,
    pub notation: Notation,
}

impl Working<'_> {
    /// One line of text, or a `<math>` element for each step.
    pub fn write(&self) -> String {
        let opened = self.opened();
        let (names, slots) = self.with_names(opened.as_ref().unwrap_or(self.expr));
        let relation = |is_rounded| if is_rounded { '≈' } else { '=' };
        let (mut steps, mut is_rough) = (Vec::<(char, String)>::new(), false);
        for slots in Self::steps(&slots, names.len()) {
            let (mut numbers, mut copied) = (String::with_capacity(64), 0);
            for slot in slots {
                if let Some((text, is_rounded)) = self.put_in(slot) {
                    numbers += &names[copied..slot.range.start];
                    numbers += &self.token(text);
                    (copied, is_rough) = (slot.range.end, is_rough | is_rounded);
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
                .filter(|it| is_slot(it.expr))
                .collect::<Vec<_>>(),
        ];
        let mut outermost: Vec<&Slot> = Vec::new();
        for slot in slots
            .iter()
            .filter(|it| it.range.len() < length || is_slot(it.expr))
        {
            outermost.truncate(outermost.partition_point(|it| it.range.start < slot.range.start));
            outermost.push(slot);
        }
        steps.extend(
            outermost
                .iter()
                .any(|it| !is_slot(it.expr))
                .then_some(outermost),
        );
        steps
    }

    /// The same for the browser. An opened function shows only the branch that these inputs take,
    /// so the formula as written comes too, for inputs that take another.
    pub fn export(&self, model: &mut Model) -> Json {
        let opened = self.opened();
        let mut form = |expr: &Expr| {
            let (names, slots) = self.with_names(expr);
            let length = |end: usize| names[..end].encode_utf16().count();
            let mut exported = |slot: &&Slot| {
                json!({
                    "value": model.watch(slot.expr, self.scope),
                    "look": self.look_of(slot.expr),
                    "guarded": slot.guarded,
                    "bracketed": self.needs_brackets(slot),
                    "start": length(slot.range.start),
                    "end": length(slot.range.end),
                })
            };
            let steps = Self::steps(&slots, names.len());
            let steps: Vec<Vec<_>> = steps
                .iter()
                .map(|it| it.iter().map(&mut exported).collect())
                .collect();
            json!({"steps": steps, "names": names, "value": model.watch(expr, self.scope)})
        };
        let forms: Vec<_> = opened.iter().chain([self.expr]).map(&mut form).collect();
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

    /// The formula with the bodies of short functions in place of their calls.
    fn opened(&self) -> Option<Expr> {
        let mut has_call = false;
        self.expr
            .walk(&mut |it| has_call |= matches!(it.node, Node::Call(..)));
        let expand = || {
            self.page
                .run(self.scope, |it| it.expand(self.expr, Names::Kept))
        };
        let opened = has_call.then(expand)?.ok()?;
        (self.count_lists(&opened) <= self.count_lists(self.expr).max(1)).then_some(opened)
    }

    fn count_lists(&self, expr: &Expr) -> usize {
        match expr.node {
            Node::List(_) => 1,
            _ if is_slot(expr) => self
                .page
                .evaluate(expr, self.scope)
                .is_some_and(|it| it.as_list().is_some())
                .into(),
            _ => expr.children().map(|child| self.count_lists(child)).sum(),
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
            _ => Look::new(self.page, None, false),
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
            Role::Other => false,
        }
    }

    /// Nothing for a long list, or in a branch that has no value.
    fn put_in(&self, slot: &Slot) -> Option<(String, bool)> {
        let value = self
            .page
            .evaluate(slot.expr, self.scope)
            .filter(|it| it.items().len() <= MOST_ITEMS)?;
        let (text, is_rounded) = enclosed(self.page, &self.look_of(slot.expr), &value);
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
