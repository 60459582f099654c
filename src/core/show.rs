//! Values and formulas in one short line, for messages.

use std::fmt;

use super::{Clause, Expr, Measure, Node, Number, Operator, Precedence, Rounding, Value};

/// A number with more decimals than this is shown rounded.
const MOST_PLACES: u32 = 8;
/// A longer list shows only its ends.
const MOST_ITEMS: usize = 8;
const MOST_LETTERS: usize = 80;

/// A value in brief: `25%`, `≈ 0.3333`, `[1, 2, 3, … 99, 100] (100 values)`.
pub fn show(value: &Value) -> String {
    show_in(value, &Measure::default())
}

/// The same with its unit: `≈ 0.1667 km/min`.
pub fn show_in(value: &Value, unit: &Measure) -> String {
    let text = measured(value, unit);
    let Value::List(list) = value else {
        return if is_rounded(value) {
            format!("≈ {text}")
        } else {
            text
        };
    };
    let about = if is_rounded(value) { "≈ " } else { "" };
    let count = list.items.len();
    match list.dates.as_deref() {
        Some([first, .., last]) => format!("{about}{text} ({count} values, {first} to {last})"),
        _ if count > MOST_ITEMS => format!("{about}{text} ({count} values)"),
        _ => format!("{about}{text}"),
    }
}

/// A value as it stands in a formula, with no mark of rounding.
pub fn operand(value: &Value) -> String {
    measured(value, &Measure::default())
}

pub fn measured(value: &Value, unit: &Measure) -> String {
    match value {
        Value::Number {
            number,
            percent: true,
        } => unit.attach(&(brief(&number.shift(2)).0 + "%")),
        Value::Number { number, .. } => unit.attach(&brief(number).0),
        Value::Text(text) => match text.char_indices().nth(MOST_LETTERS) {
            Some((end, _)) => format!("\"{}…\"", &text[..end]),
            None => format!("\"{text}\""),
        },
        Value::Bool(truth) => truth.to_string(),
        Value::List(list) => {
            let join = |items: &[Value]| {
                items
                    .iter()
                    .map(|it| measured(it, unit))
                    .collect::<Vec<_>>()
                    .join(", ")
            };
            match ends(&list.items) {
                (all, []) => format!("[{}]", join(all)),
                (head, tail) => format!("[{}, … {}]", join(head), join(tail)),
            }
        }
    }
}

fn ends(items: &[Value]) -> (&[Value], &[Value]) {
    match items.len() {
        ..=MOST_ITEMS => (items, &[]),
        count => (&items[..3], &items[count - 2..]),
    }
}

/// Whether [`operand`] drops digits of this value.
pub fn is_rounded(value: &Value) -> bool {
    match value {
        Value::Number { number, percent } => brief(&number.shift(2 * i32::from(*percent))).1,
        Value::List(list) => {
            let (head, tail) = ends(&list.items);
            head.iter().chain(tail).any(is_rounded)
        }
        _ => false,
    }
}

/// The digits, and whether they are rounded: to four decimals, or four digits if that is more.
fn brief(number: &Number) -> (String, bool) {
    let magnitude = number.magnitude();
    let (digits, rounded) = if !(-8..21).contains(&magnitude) {
        let (digits, rounded) = brief(&number.abs().shift(-magnitude));
        (format!("{digits}e{magnitude}"), rounded)
    } else {
        let exact = number.exact_places().filter(|it| *it <= MOST_PLACES);
        let places = exact.unwrap_or((3 - magnitude).max(4).unsigned_abs());
        let rounded = number.round(places as i32, Rounding::HalfUp) != *number;
        (number.abs().to_fixed(places, Rounding::HalfUp), rounded)
    };
    let sign = if number.is_negative() { "−" } else { "" };
    (format!("{sign}{digits}"), rounded)
}

impl Operator {
    /// As a reader expects it: `×` for `*`.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Subtract => "−",
            Self::Multiply => "×",
            Self::LessOrEqual => "≤",
            Self::GreaterOrEqual => "≥",
            Self::NotEqual => "≠",
            _ => self.symbol(),
        }
    }

    /// Whether the left and the right operand need brackets when written in a line.
    pub fn brackets(self, left: &Expr, right: &Expr) -> (bool, bool) {
        let own = self.precedence();
        let on_left = match own {
            // `(4 m)^2` is not `4 m^2`.
            Precedence::Power if left.as_quantity().is_some() => true,
            Precedence::Power | Precedence::Comparison => left.precedence() <= own,
            _ => left.precedence() < own,
        };
        let two_signs = right.precedence() == Precedence::Sign && own >= Precedence::Sum;
        (on_left, right.precedence() <= own || two_signs)
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bracketed = |expr: &Expr, needed: bool| match needed {
            true => format!("({expr})"),
            false => expr.to_string(),
        };
        let above = |expr: &Expr, least| bracketed(expr, expr.precedence() < least);
        let join = |items: &[Expr]| {
            items
                .iter()
                .map(Expr::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let bound =
            |it: &Option<Box<Expr>>| it.as_ref().map(|it| it.to_string()).unwrap_or_default();
        out.write_str(&match &self.node {
            Node::Literal(value) => operand(value),
            Node::Measured(number, unit) => measured(&number.clone().into(), unit),
            Node::Converted(..) if let Some((value, unit)) = self.as_quantity() => {
                measured(value, unit)
            }
            Node::Converted(inner, _) => inner.to_string(),
            Node::Name(name) => name.to_string(),
            Node::Local(name) => name.to_string(),
            Node::Pi => "π".into(),
            Node::Lambda(names, body) if names.len() == 1 => format!("{} → {body}", names[0]),
            Node::Lambda(names, body) => format!("({}) → {body}", names.join(", ")),
            Node::Each(parts, clauses) => {
                let each = (clauses.iter().zip(&parts[1..])).map(|(clause, part)| match clause {
                    Clause::For(name) => format!(" for {name} in {part}"),
                    Clause::If => format!(" if {part}"),
                });
                format!("[{}{}]", parts[0], each.collect::<String>())
            }
            Node::List(items) => format!("[{}]", join(items)),
            Node::Negate(inner) => format!("−{}", above(inner, Precedence::Power)),
            Node::Not(inner) => format!("not {}", above(inner, Precedence::Sum)),
            Node::Percent(inner) => format!("{}%", above(inner, Precedence::Atom)),
            Node::Binary(operator, left, right) => {
                let (on_left, on_right) = operator.brackets(left, right);
                let (left, right) = (bracketed(left, on_left), bracketed(right, on_right));
                match operator {
                    Operator::Power => format!("{left}^{right}"),
                    _ => format!("{left} {} {right}", operator.sign()),
                }
            }
            Node::Call(name, arguments, _) => format!("{name}({})", join(arguments)),
            Node::Index(list, at) => format!("{}[{at}]", above(list, Precedence::Atom)),
            Node::Slice(list, from, to) => {
                format!(
                    "{}[{}:{}]",
                    above(list, Precedence::Atom),
                    bound(from),
                    bound(to)
                )
            }
        })
    }
}

impl fmt::Display for super::Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.example {
            Some(example) => write!(out, "{example}.{}", self.name),
            None => out.write_str(&self.name),
        }
    }
}
