//! A formula as a tree.

use std::ops::Range;
use std::sync::Arc;

use super::{Conversion, Measure, Number, Value};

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
    /// A number with a unit, as parsed. Checking its units makes a conversion of it.
    Measured(Number, Measure),
    /// Its operand in another unit.
    Converted(Box<Expr>, Arc<Conversion>),
    Name(Name),
    /// A name that a `for` or a `->` around it gives a value.
    Local(Arc<str>),
    /// `pi`, where no value has that name.
    Pi,
    List(Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Percent(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// With a body of its own for the function, where its units need conversions there.
    Call(Box<str>, Vec<Expr>, Option<Arc<Expr>>),
    Index(Box<Expr>, Box<Expr>),
    /// A list, its first position and the position after its last.
    Slice(Box<Expr>, Option<Box<Expr>>, Option<Box<Expr>>),
    /// `(a, b) -> body`, an argument of `scan` or `solve`.
    Lambda(Arc<[Arc<str>]>, Box<Expr>),
    /// `[item for k in list if test]`: the item, and then a part for each clause.
    Each(Vec<Expr>, Arc<[Clause]>),
}

#[derive(Debug, Clone)]
pub enum Clause {
    For(Arc<str>),
    If,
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

impl Node {
    /// [`Self::map`], where that cannot fail.
    pub fn map_all(&self, mut each: impl FnMut(&Expr) -> Expr) -> Self {
        let Ok(node) = self.map(|it| Ok::<_, std::convert::Infallible>(each(it)));
        node
    }

    /// The same node with other operands.
    pub fn map<E>(&self, mut each: impl FnMut(&Expr) -> Result<Expr, E>) -> Result<Self, E> {
        let mut boxed = |operand: &Expr| each(operand).map(Box::new);
        let mut all = |items: &[Expr]| {
            items
                .iter()
                .map(|it| Ok(*boxed(it)?))
                .collect::<Result<_, E>>()
        };
        Ok(match self {
            Self::Literal(_) | Self::Measured(..) | Self::Name(_) | Self::Local(_) | Self::Pi => {
                self.clone()
            }
            Self::Each(parts, clauses) => Self::Each(all(parts)?, Arc::clone(clauses)),
            Self::Lambda(names, body) => Self::Lambda(Arc::clone(names), boxed(body)?),
            Self::List(items) => Self::List(all(items)?),
            Self::Call(name, items, own) => Self::Call(name.clone(), all(items)?, own.clone()),
            Self::Converted(a, conversion) => Self::Converted(boxed(a)?, Arc::clone(conversion)),
            Self::Negate(a) => Self::Negate(boxed(a)?),
            Self::Not(a) => Self::Not(boxed(a)?),
            Self::Percent(a) => Self::Percent(boxed(a)?),
            Self::Binary(operator, a, b) => Self::Binary(*operator, boxed(a)?, boxed(b)?),
            Self::Index(a, b) => Self::Index(boxed(a)?, boxed(b)?),
            Self::Slice(a, from, to) => Self::Slice(
                boxed(a)?,
                from.as_deref().map(&mut boxed).transpose()?,
                to.as_deref().map(&mut boxed).transpose()?,
            ),
        })
    }
}

impl Expr {
    pub fn converted(self, conversion: Conversion) -> Self {
        let range = self.range.clone();
        let node = Node::Converted(self.into(), conversion.into());
        Self { node, range }
    }

    /// The name that this is, or is a part of.
    pub fn subject(&self) -> Option<&Name> {
        match &self.node {
            Node::Name(name) => Some(name),
            Node::Index(list, _) | Node::Slice(list, ..) => list.subject(),
            _ => None,
        }
    }

    /// The number and the unit, if this is one number that has been given a unit.
    pub fn as_quantity(&self) -> Option<(&Value, &Measure)> {
        match &self.node {
            Node::Converted(inner, conversion)
                if conversion.from.is_bare()
                    && let Node::Literal(value) = &inner.node =>
            {
                Some((value, &conversion.to))
            }
            _ => None,
        }
    }

    /// The operands, left to right.
    pub fn children(&self) -> impl Iterator<Item = &Expr> {
        let (boxed, listed): ([Option<&Expr>; 3], &[Expr]) = match &self.node {
            Node::Literal(_) | Node::Measured(..) | Node::Name(_) | Node::Local(_) | Node::Pi => {
                ([None; 3], &[])
            }
            Node::List(items) | Node::Call(_, items, _) | Node::Each(items, _) => {
                ([None; 3], items)
            }
            Node::Lambda(_, a) => ([Some(a), None, None], &[]),
            Node::Negate(a) | Node::Not(a) | Node::Percent(a) | Node::Converted(a, _) => {
                ([Some(a), None, None], &[])
            }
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

    /// Whether `test` holds for this node or any below it.
    pub fn any(&self, test: &impl Fn(&Node) -> bool) -> bool {
        test(&self.node) || self.children().any(|child| child.any(test))
    }

    /// Whether some part of it has a value only within a `for` or a `->`.
    pub fn has_local(&self) -> bool {
        self.any(&|node| matches!(node, Node::Local(_)))
    }

    /// The same tree, with another node for each name that `meaning` gives one.
    pub fn renamed(&self, meaning: &impl Fn(&str) -> Option<Node>) -> Self {
        let node = match &self.node {
            Node::Name(Name {
                example: None,
                name,
            }) if let Some(node) = meaning(name) => node,
            node => node.map_all(|child| child.renamed(meaning)),
        };
        let range = self.range.clone();
        Self { node, range }
    }

    pub fn precedence(&self) -> Precedence {
        match &self.node {
            Node::Binary(operator, ..) => operator.precedence(),
            Node::Not(_) => Precedence::Not,
            Node::Converted(inner, _) => inner.precedence(),
            Node::Negate(_) => Precedence::Sign,
            Node::Literal(Value::Number { number, .. }) if number.is_negative() => Precedence::Sign,
            _ => Precedence::Atom,
        }
    }
}
