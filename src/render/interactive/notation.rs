//! A formula written out for a reader: in one line of text, or as MathML.

use std::sync::Arc;

use super::look::Look;
use super::{Page, escape};
use crate::blocks::label_of;
use crate::core::{Clause, Expr, Node, Operator, Precedence, Value};
use crate::examples::Example;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// Plain text, not yet escaped.
    Line,
    MathMl,
}

/// Where a name, an element of a list or a conversion stands, and so where a number can be put in.
pub struct Slot<'e> {
    pub expr: &'e Expr,
    /// Whether a negative number needs brackets here.
    pub guarded: bool,
    pub role: Role,
    /// The bytes of the text that hold its name.
    pub range: std::ops::Range<usize>,
}

/// Where a number with a unit may need brackets.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Other,
    Base,
    Divisor,
}

pub struct Writer<'a, 'e> {
    page: &'a Page<'a>,
    notation: Notation,
    /// What a reader is told that a name means.
    label: &'a dyn Fn(&Expr) -> String,
    text: String,
    /// A conversion comes after the slots within it.
    slots: Vec<Slot<'e>>,
    /// That of the next node.
    role: Role,
}

impl<'a, 'e> Writer<'a, 'e> {
    /// The formula with its names, and the places of those.
    pub fn write(
        page: &'a Page,
        notation: Notation,
        expr: &'e Expr,
        label: &'a dyn Fn(&Expr) -> String,
    ) -> (String, Vec<Slot<'e>>) {
        let mut writer = Self {
            page,
            notation,
            label,
            text: String::with_capacity(64),
            slots: Vec::new(),
            role: Role::Other,
        };
        writer.node(expr, false);
        (writer.text, writer.slots)
    }

    fn is_math(&self) -> bool {
        self.notation == Notation::MathMl
    }

    fn either(&mut self, line: &str, math: &str) {
        self.text += if self.is_math() { math } else { line };
    }

    fn token(&mut self, tag: &str, text: &str) {
        match self.notation {
            Notation::Line => self.text += text,
            // A lone letter would be set in italics, unlike every other name.
            Notation::MathMl if tag == "mi" => {
                self.text += &format!("<mi mathvariant=\"normal\">{}</mi>", escape(text));
            }
            Notation::MathMl => self.text += &format!("<{tag}>{}</{tag}>", escape(text)),
        }
    }

    fn fenced(&mut self, open: &str, close: &str, inside: impl FnOnce(&mut Self)) {
        self.either("", "<mrow>");
        self.token("mo", open);
        inside(self);
        self.token("mo", close);
        self.either("", "</mrow>");
    }

    fn operand(&mut self, expr: &'e Expr, bracketed: bool, guarded: bool) {
        match bracketed {
            true => self.fenced("(", ")", |it| it.node(expr, false)),
            false => self.node(expr, guarded),
        }
    }

    fn listed(&mut self, items: &'e [Expr]) {
        for (position, item) in items.iter().enumerate() {
            if position > 0 {
                let separator = self.page.separator();
                self.either(
                    separator,
                    &format!("<mo rspace=\".4em\">{}</mo>", separator.trim_end()),
                );
            }
            self.node(item, false);
        }
    }

    /// As MathML this is always one element. `guarded` says that a sign here would be misread.
    fn node(&mut self, expr: &'e Expr, guarded: bool) {
        let start = self.text.len();
        let (slots, role) = (self.slots.len(), std::mem::take(&mut self.role));
        self.either("", "<mrow>");
        if let Node::Converted(..) = expr.node {
            self.role = role;
        }
        self.content(expr, guarded);
        self.role = Role::Other;
        self.either("", "</mrow>");
        let converts = matches!(&expr.node, Node::Converted(_, it) if !it.changes_nothing() && !expr.has_local());
        if is_slot(expr) {
            self.slots.truncate(slots);
        }
        if is_slot(expr) || converts {
            self.slots.push(Slot {
                expr,
                guarded,
                role,
                range: start..self.text.len(),
            });
        }
    }

    fn content(&mut self, expr: &'e Expr, guarded: bool) {
        let tight = |it: &mut Self, inner: &'e Expr, least| {
            it.operand(inner, inner.precedence() < least, true)
        };
        match &expr.node {
            Node::Literal(Value::Text(text)) => self.token("mi", &format!("“{text}”")),
            Node::Literal(value) => {
                let look = Look::new(self.page, None, true);
                self.token("mn", &look.write(self.page, value).0);
            }
            Node::Measured(..) => {}
            Node::Converted(..) if let Some((value, unit)) = expr.as_quantity() => {
                let look = Look::measured(self.page, None, true, unit, false);
                self.token("mn", &look.write(self.page, value).0);
            }
            Node::Converted(inner, _) => self.node(inner, guarded),
            Node::Name(_) => self.token("mi", &(self.label)(expr)),
            Node::Local(name) => self.token("mi", &name.replace('_', " ")),
            Node::Pi => self.token("mi", "π"),
            Node::Lambda(names, body) => {
                self.token("mi", &names.join(", ").replace('_', " "));
                self.word("→");
                self.node(body, false);
            }
            Node::Each(parts, clauses) => self.fenced("[", "]", |it| it.each(parts, clauses)),
            Node::List(items) => self.fenced("[", "]", |it| it.listed(items)),
            Node::Negate(inner) => {
                self.token("mo", "−");
                tight(self, inner, Precedence::Power);
            }
            Node::Not(inner) => {
                self.either("not ", "<mo rspace=\".3em\" lspace=\"0\">not</mo>");
                tight(self, inner, Precedence::Sum);
            }
            Node::Percent(inner) => {
                let is_first = self.page.locale.puts_percent_first();
                if is_first {
                    self.token("mn", "%");
                }
                tight(self, inner, Precedence::Atom);
                if !is_first {
                    self.token("mn", "%");
                }
            }
            Node::Binary(operator, left, right) => self.binary(*operator, left, right, guarded),
            Node::Call(name, arguments, _) => self.call(name, arguments),
            Node::Index(list, position) => {
                tight(self, list, Precedence::Atom);
                self.fenced("[", "]", |it| it.node(position, false));
            }
            Node::Slice(list, from, to) => {
                tight(self, list, Precedence::Atom);
                self.fenced("[", "]", |it| {
                    from.iter().for_each(|from| it.node(from, false));
                    it.token("mo", ":");
                    to.iter().for_each(|to| it.node(to, false));
                });
            }
        }
    }

    fn word(&mut self, word: &str) {
        let math = format!("<mo lspace=\".3em\" rspace=\".3em\">{word}</mo>");
        self.either(&format!(" {word} "), &math);
    }

    fn each(&mut self, parts: &'e [Expr], clauses: &[Clause]) {
        self.node(&parts[0], false);
        for (clause, part) in clauses.iter().zip(&parts[1..]) {
            match clause {
                Clause::If => self.word("if"),
                Clause::For(name) => {
                    self.word("for");
                    self.token("mi", &name.replace('_', " "));
                    self.word("in");
                }
            }
            self.node(part, false);
        }
    }

    fn binary(&mut self, operator: Operator, left: &'e Expr, right: &'e Expr, guarded: bool) {
        let (operator, right) = match (operator, &right.node) {
            (Operator::Add, Node::Negate(inner)) => (Operator::Subtract, &**inner),
            _ => (operator, right),
        };
        let (on_left, on_right) = operator.brackets(left, right);
        let is_power = operator == Operator::Power;
        if is_power && !on_left {
            self.role = Role::Base;
        }
        if self.is_math() && (is_power || operator == Operator::Divide) {
            self.text += if is_power { "<msup>" } else { "<mfrac>" };
            self.operand(left, is_power && on_left, is_power);
            self.node(right, false);
            self.text += if is_power { "</msup>" } else { "</mfrac>" };
            return;
        }
        // A fraction bar holds its parts together without brackets.
        let is_math = self.is_math();
        let is_fraction =
            |expr: &Expr| is_math && matches!(expr.node, Node::Binary(Operator::Divide, ..));
        let gap = if is_power { "" } else { " " };
        self.operand(left, on_left && !is_fraction(left), guarded || is_power);
        self.either(gap, "");
        self.token(
            "mo",
            if operator == Operator::Equal {
                "="
            } else {
                operator.sign()
            },
        );
        self.either(gap, "");
        if operator == Operator::Divide && !on_right {
            self.role = Role::Divisor;
        }
        self.operand(
            right,
            on_right && !is_fraction(right),
            operator.precedence() >= Precedence::Sum,
        );
    }

    fn call(&mut self, name: &str, arguments: &'e [Expr]) {
        let is_built_in = self
            .page
            .examples
            .functions()
            .get(name)
            .is_some_and(|it| it.built_in);
        match name {
            "abs" if is_built_in => self.fenced("|", "|", |it| it.listed(arguments)),
            "sqrt" if is_built_in && self.is_math() => {
                self.text += "<msqrt>";
                self.listed(arguments);
                self.text += "</msqrt>";
            }
            _ => {
                self.token("mi", &name.replace('_', " "));
                self.fenced("(", ")", |it| it.listed(arguments));
            }
        }
    }
}

pub fn is_slot(expr: &Expr) -> bool {
    matches!(expr.node, Node::Name(_) | Node::Index(..) | Node::Slice(..)) && !expr.has_local()
}

/// A formula with a label for each name.
pub fn with_names<'e>(
    page: &Page,
    notation: Notation,
    expr: &'e Expr,
    scope: &[Arc<Example>],
) -> (String, Vec<Slot<'e>>) {
    let label = |name: &Expr| {
        page.entry(name, scope)
            .map_or_else(|| name.to_string(), label_of)
    };
    Writer::write(page, notation, expr, &label)
}
