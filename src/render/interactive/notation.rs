//! A formula written out for a reader: in one line of text, or as MathML.

use std::sync::Arc;

use super::look::Look;
use super::plain::{Phrase, Plain};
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

/// Where a number can be put in: for a name, an element of a list, a conversion, or a step that
/// arithmetic cannot show.
pub struct Slot<'e> {
    pub expr: &'e Expr,
    /// A conversion is filled in a step of its own.
    pub is_conversion: bool,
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
    /// A part of a sentence, where a list needs none.
    Spoken,
}

struct Writer<'a, 'e> {
    page: &'a Page<'a>,
    plain: Plain<'a>,
    /// Whether this is within a `for` or a `->`.
    is_bound: bool,
    /// Whether the next node is the whole formula.
    is_whole: bool,
    notation: Notation,
    text: String,
    /// A conversion comes after the slots within it.
    slots: Vec<Slot<'e>>,
    /// That of the next node.
    role: Role,
}

impl<'a, 'e> Writer<'a, 'e> {
    fn sentence(&mut self, phrase: &Phrase<'_, 'e>) {
        self.either("", "<mrow>");
        for (at, piece) in phrase.words.split(['{', '}']).enumerate() {
            let nth = piece
                .parse::<usize>()
                .ok()
                .and_then(|it| phrase.parts.get(it.wrapping_sub(1)));
            match nth {
                _ if at % 2 == 0 && self.is_math() => {
                    self.token("mtext", &piece.replace(' ', "\u{A0}"))
                }
                _ if at % 2 == 0 => self.text += piece,
                Some(part) => self.spoken(part),
                None => self.listed(phrase.parts.iter().copied(), Self::spoken),
            }
        }
        self.either("", "</mrow>");
    }

    /// A sum on single numbers is written out, and anything else is given by its value.
    fn spoken(&mut self, expr: &'e Expr) {
        let is_single = || {
            self.page
                .evaluate(expr, self.plain.scope)
                .is_some_and(|it| it.as_list().is_none())
        };
        let (start, slots) = (self.text.len(), self.slots.len());
        self.node(expr, false);
        if !(matches!(expr.node, Node::Binary(..) | Node::Literal(_)) && is_single()) {
            self.slots.truncate(slots);
            let range = start..self.text.len();
            self.slots.push(Slot {
                expr,
                is_conversion: false,
                guarded: false,
                role: Role::Spoken,
                range,
            });
        }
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

    fn arguments(&mut self, items: &'e [Expr]) {
        self.listed(items.iter(), |it, item| it.node(item, false));
    }

    fn listed(&mut self, items: impl Iterator<Item = &'e Expr>, write: fn(&mut Self, &'e Expr)) {
        for (position, item) in items.enumerate() {
            if position > 0 {
                let separator = self.page.separator();
                self.either(
                    separator,
                    &format!("<mo rspace=\".4em\">{}</mo>", separator.trim_end()),
                );
            }
            write(self, item);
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
        let is_closed = !(self.is_bound && expr.has_local());
        let binds = self.is_bound || matches!(expr.node, Node::Each(..) | Node::Lambda(..));
        let was_bound = std::mem::replace(&mut self.is_bound, binds);
        let is_whole = std::mem::take(&mut self.is_whole);
        self.content(expr, guarded);
        self.is_bound = was_bound;
        self.role = Role::Other;
        self.either("", "</mrow>");
        let converts = matches!(&expr.node, Node::Converted(_, it) if !it.changes_nothing());
        let is_value = is_closed && (is_slot(expr) || (!is_whole && self.plain.is_opaque(expr)));
        if is_value {
            self.slots.truncate(slots);
        }
        if is_value || (converts && is_closed) {
            self.slots.push(Slot {
                expr,
                is_conversion: !is_value,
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
            Node::Name(_) => {
                let entry = self.page.entry(expr, self.plain.scope);
                self.token("mi", &entry.map_or_else(|| expr.to_string(), label_of));
            }
            Node::Local(name) => self.token("mi", &name.replace('_', " ")),
            Node::Pi => self.token("mi", "π"),
            Node::Lambda(names, body) => {
                self.token("mi", &names.join(", ").replace('_', " "));
                self.word("→");
                self.node(body, false);
            }
            Node::Each(parts, clauses) => self.fenced("[", "]", |it| it.each(parts, clauses)),
            Node::List(items) => self.fenced("[", "]", |it| it.arguments(items)),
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
            Node::Index(list, position)
                if self.is_math() && matches!(position.node, Node::Literal(_)) =>
            {
                self.text += "<msub>";
                tight(self, list, Precedence::Atom);
                self.node(position, false);
                self.text += "</msub>";
            }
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
            "abs" if is_built_in => self.fenced("|", "|", |it| it.arguments(arguments)),
            "sqrt" if is_built_in && self.is_math() => {
                self.text += "<msqrt>";
                self.arguments(arguments);
                self.text += "</msqrt>";
            }
            // An angle stays in the unit that its author gave it.
            "sin" | "cos" | "tan" if is_built_in => {
                self.token("mi", name);
                self.fenced("(", ")", |it| it.arguments(arguments));
                self.slots.pop_if(|it| {
                    it.is_conversion && arguments.iter().any(|own| std::ptr::eq(own, it.expr))
                });
            }
            "sqrt" if is_built_in => {
                self.text += "√";
                let is_single = arguments
                    .iter()
                    .all(|it| it.precedence() == Precedence::Atom);
                arguments
                    .iter()
                    .for_each(|it| self.operand(it, !is_single, true));
            }
            _ => {
                self.token("mi", &name.replace('_', " "));
                self.fenced("(", ")", |it| it.arguments(arguments));
            }
        }
    }
}

pub fn is_slot(expr: &Expr) -> bool {
    matches!(expr.node, Node::Name(_) | Node::Index(..) | Node::Slice(..))
}

/// A formula with a label for each name, and the places of those.
pub fn with_names<'e>(
    page: &Page,
    notation: Notation,
    expr: &'e Expr,
    scope: &[Arc<Example>],
) -> (String, Vec<Slot<'e>>) {
    let plain = Plain { page, scope };
    let mut writer = Writer {
        page,
        plain,
        is_bound: false,
        is_whole: true,
        notation,
        text: String::with_capacity(64),
        slots: Vec::new(),
        role: Role::Other,
    };
    match plain.phrase(expr) {
        Some(phrase) => writer.sentence(&phrase),
        None => writer.node(expr, false),
    }
    (writer.text, writer.slots)
}
