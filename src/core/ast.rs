//! A formula as a tree.

use std::ops::Range;

use super::Value;

/// One node. The tree is never deeper than [`super::limits::MAX_DEPTH`], so walks may recurse.
#[derive(Debug, Clone)]
pub struct Expr {
    pub node: Node,
    /// Bytes of the formula's text.
    pub range: Range<usize>,
}

#[derive(Debug, Clone)]
pub enum Node {
    /// As parsed: an unsigned number, text, `true` or `false`. In working: any value.
    Literal(Value),
    Name(Name),
    List(Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Percent(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Call(Box<str>, Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    /// A list, its first position and the position after its last.
    Slice(Box<Expr>, Option<Box<Expr>>, Option<Box<Expr>>),
}

/// `low`, or `back_to_even.low`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub example: Option<Box<str>>,
    pub name: Box<str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

/// How tightly a node holds its operands, loosest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

impl Operator {
    /// As typed in a formula.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Or => "or",
            Self::And => "and",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Power => "^",
        }
    }

    pub fn precedence(self) -> Precedence {
        match self {
            Self::Or => Precedence::Or,
            Self::And => Precedence::And,
            Self::Add | Self::Subtract => Precedence::Sum,
            Self::Multiply | Self::Divide => Precedence::Product,
            Self::Power => Precedence::Power,
            _ => Precedence::Comparison,
        }
    }
}

impl Expr {
    /// The operands, left to right.
    pub fn children(&self) -> impl Iterator<Item = &Expr> {
        let (boxed, listed): ([Option<&Expr>; 3], &[Expr]) = match &self.node {
            Node::Literal(_) | Node::Name(_) => ([None; 3], &[]),
            Node::List(items) | Node::Call(_, items) => ([None; 3], items),
            Node::Negate(a) | Node::Not(a) | Node::Percent(a) => ([Some(a), None, None], &[]),
            Node::Binary(_, a, b) | Node::Index(a, b) => ([Some(a), Some(b), None], &[]),
            Node::Slice(a, from, to) => ([Some(a), from.as_deref(), to.as_deref()], &[]),
        };
        boxed.into_iter().flatten().chain(listed)
    }

    /// Visits this node and then all below it, left to right.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.children().for_each(|child| child.walk(visit));
    }

    pub fn precedence(&self) -> Precedence {
        match &self.node {
            Node::Binary(operator, ..) => operator.precedence(),
            Node::Not(_) => Precedence::Not,
            Node::Negate(_) => Precedence::Sign,
            Node::Literal(Value::Number { number, .. }) if number.is_negative() => Precedence::Sign,
            _ => Precedence::Atom,
        }
    }
}
