//! A value's working: its formula, then with the numbers put in, then its result.
//! `live/working.js` puts other numbers into the same text.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::look::Look;
use super::model::Model;
use super::notation::{Notation, Slot, is_slot, with_names};
use super::{Page, escape};
use crate::core::{Expr, Names, Node, Value};
use crate::examples::Example;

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
        let (mut numbers, mut copied, mut is_rough) = (String::with_capacity(64), 0, false);
        for slot in &slots {
            if let Some((text, is_rounded)) = self.put_in(slot) {
                numbers += &names[copied..slot.range.start];
                numbers += &self.token(text);
                (copied, is_rough) = (slot.range.end, is_rough | is_rounded);
            }
        }
        numbers += &names[copied..];
        let (result, is_rounded) = enclosed(self.page, &self.look, self.value);
        let relation = |is_rounded| if is_rounded { '≈' } else { '=' };
        let last = match self.value {
            Value::Text(_) | Value::Bool(_) => '→',
            _ => relation(is_rough || is_rounded),
        };
        if self.notation == Notation::Line {
            numbers.extend([' ', last, ' ']);
            return numbers + &result;
        }
        let middle = if copied > 0 {
            step(relation(is_rough), &numbers)
        } else {
            String::new()
        };
        step('=', &names) + &middle + &step(last, &self.token(result))
    }

    /// The same for the browser. An opened function shows only the branch that these inputs take,
    /// so the formula as written comes too, for inputs that take another.
    pub fn export(&self, model: &mut Model) -> Json {
        let opened = self.opened();
        let mut form = |expr: &Expr| {
            let (names, slots) = self.with_names(expr);
            let length = |end: usize| names[..end].encode_utf16().count();
            let slots = slots.iter().map(|slot| {
                json!({
                    "value": model.watch(slot.expr, self.scope),
                    "look": self.look_of(slot.expr),
                    "guarded": slot.guarded,
                    "start": length(slot.range.start),
                    "end": length(slot.range.end),
                })
            });
            json!({"slots": slots.collect::<Vec<_>>(), "names": names, "value": model.watch(expr, self.scope)})
        };
        let forms: Vec<_> = opened.iter().chain([self.expr]).map(&mut form).collect();
        model.needs("working");
        model.needs_look(&self.look);
        json!({"forms": forms, "look": self.look, "value": model.watch(self.expr, self.scope)})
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

    fn look_of(&self, mut slot: &Expr) -> Look {
        while let Node::Index(list, _) | Node::Slice(list, ..) = &slot.node {
            slot = list;
        }
        let look = match self.page.entry(slot, self.scope) {
            Some(entry) => Look::of_entry(self.page, entry),
            None => Look::new(self.page, None, false),
        };
        look.for_arithmetic()
    }

    /// Nothing for a long list, or in a branch that has no value.
    fn put_in(&self, slot: &Slot) -> Option<(String, bool)> {
        let value = self
            .page
            .evaluate(slot.expr, self.scope)
            .filter(|it| it.items().len() <= MOST_ITEMS)?;
        let (text, is_rounded) = enclosed(self.page, &self.look_of(slot.expr), &value);
        let is_bracketed = slot.guarded && value.as_number().is_some_and(|it| it.is_negative());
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
