//! Tokens to the longest stretch of arithmetic that starts at a given one.
//!
//! ```text
//! equation = sum (("=" | "==" | "≈") [hedge] sum)+
//! sum      = product (("+" | "−" | "plus" | "minus") product)*
//! product  = signed ((times | divide | "of")? signed)*     no operator: beside a bracket
//! times    = "×" | "*" | "·" | "x" | "times" | "multiplied by"
//! divide   = "÷" | "/" | "divided by"
//! signed   = ("+" | "−")? power
//! power    = atom ("!" | "%" | raised digits | "^" signed)* [unit words]
//! atom     = number | "(" sum ")" | "[" sum "]" | "{" sum "}"
//!          | ("√" | "\sqrt" ["[" sum "]"]) atom | ("\frac" | "\binom") atom atom
//! number   = figure | [whole ["and"]] whole "/" whole | whole "\frac" whole whole
//! ```
//!
//! Depth and length are bounded, so each token is read a bounded number of times.

use std::ops::Range;

use super::expr::{Expr, Node, Op, is_fraction};
use crate::figure::{Figure, Form, Unit};
use crate::prose::{Gap, Kind, Tag, Tokens};

const OPERATOR_WORDS: &[(&str, Op)] = &[
    ("plus", Op::Add),
    ("minus", Op::Subtract),
    ("times", Op::Multiply),
    ("multiplied by", Op::Multiply),
    ("divided by", Op::Divide),
];

const DEEPEST: usize = 16;
const MOST_TOKENS: usize = 400;

/// A stretch of arithmetic, which may be one side of an equation.
#[derive(Debug, Clone)]
pub struct Run {
    pub expr: Expr,
    /// Up to the end of its last number or bracket.
    pub tokens: Range<usize>,
    /// The token after its last unit words.
    pub next: usize,
    /// Its operators outside any brackets.
    pub joints: Vec<Joint>,
    /// Whether writers differ on what it means, as with `6/2(1 + 2)`.
    pub ambiguous: bool,
}

#[derive(Debug, Clone)]
pub struct Joint {
    pub tokens: Range<usize>,
    /// Whether it may be no operator at all, like the dash of `4 tops - 20/4 = 5`.
    pub loose: bool,
}

pub struct Parser<'a> {
    pub(super) tokens: &'a Tokens,
    pub(super) at: usize,
    pub(super) ambiguous: bool,
    limit: usize,
    /// The token after the last number or bracket.
    end: usize,
    depth: usize,
    joints: Vec<Joint>,
}

/// Reads from the first of the tokens `within`, as far as the grammar goes.
pub fn parse(tokens: &Tokens, within: Range<usize>) -> Option<Run> {
    let mut parser = Parser {
        tokens,
        at: within.start,
        ambiguous: false,
        limit: within.end.min(within.start + MOST_TOKENS),
        end: within.start,
        depth: 0,
        joints: Vec::new(),
    };
    let expr = parser.sum()?;
    Some(Run {
        expr,
        tokens: within.start..parser.end,
        next: parser.at,
        joints: parser.joints,
        ambiguous: parser.ambiguous,
    })
}

/// The operation that the tokens at `at` stand for, and how many they are.
pub fn operator(tokens: &Tokens, at: usize) -> Option<(Op, usize)> {
    let operand_at = |at: usize| {
        let is_sign = tokens.kind(at) == Kind::Minus && !tokens.is_tight(at);
        tokens.kind(at).starts_operand() || (is_sign && tokens.is_tight(at + 1))
    };
    let next = tokens.spelling(at + 1);
    let is_determiner =
        tokens.has(at + 1, Tag::Determiner) || next.ends_with("'s") || next.ends_with("’s");
    let has_article = is_determiner && tokens.kind(at + 2).is_number();
    match tokens.kind(at) {
        Kind::Plus => Some((Op::Add, 1 + usize::from(has_article))),
        Kind::Minus => Some((Op::Subtract, 1 + usize::from(has_article))),
        Kind::Times => Some((Op::Multiply, 1)),
        Kind::Divide | Kind::Slash => Some((Op::Divide, 1)),
        Kind::Symbol if matches!(tokens.spelling(at), "x" | "X") => {
            let is_variable = tokens.is_tight(at) && tokens.kind(at + 1) == Kind::Minus;
            (operand_at(at + 1) && !is_variable).then_some((Op::Multiply, 1))
        }
        Kind::Word => OPERATOR_WORDS.iter().find_map(|(phrase, op)| {
            let end = tokens.phrase(at, phrase).filter(|end| operand_at(*end))?;
            Some((*op, end - at))
        }),
        _ => None,
    }
}

/// The percentage of `12 (30%)`, for the token of its bracket.
pub fn share_in_brackets(tokens: &Tokens, at: usize) -> Option<&Figure> {
    let is_aside = tokens.kind(at) == Kind::Open('(')
        && tokens.kind(at + 2) == Kind::Close('(')
        && !tokens.get(at).tex
        && (tokens.before(at).kind.is_number() || tokens.is_word(at.wrapping_sub(1)))
        && operator(tokens, at.wrapping_sub(1)).is_none();
    tokens.figure(at + 1).filter(|it| is_aside && it.is_rate())
}

impl Parser<'_> {
    pub(super) fn kind(&self, at: usize) -> Kind {
        match at < self.limit {
            true => self.tokens.kind(at),
            false => Kind::Stop,
        }
    }

    fn sum(&mut self) -> Option<Expr> {
        let mut sum = self.product()?;
        while let Some((op, length)) = operator(self.tokens, self.at)
            && op.is_additive()
            && let Some(term) = self.operand(length, Self::product)
        {
            sum = Expr::binary(op, sum, term);
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Expr> {
        let mut product = self.signed()?;
        while let Some((op, length)) = self.multiplier(&product)
            && let at = self.at
            && let Some(factor) = self.operand(length, Self::signed)
        {
            self.ambiguous |= self.is_ambiguous(&product, at..at + length, &factor);
            product = Expr::binary(op, product, factor);
        }
        Some(product)
    }

    /// The operator of a product, with no length where it is left unwritten.
    fn multiplier(&self, left: &Expr) -> Option<(Op, usize)> {
        if let Some(found) = operator(self.tokens, self.at) {
            return Some(found).filter(|(op, _)| !op.is_additive());
        }
        let (token, last) = (self.tokens.get(self.at), self.tokens.before(self.at));
        if self.at != self.end || token.gap > Gap::Space || token.tex != last.tex {
            return None;
        }
        let share = left.operation().map_or(left, |(_, _, right)| right);
        if self.tokens.spelling(self.at) == "of" {
            let is_share = share.is_rate() || share.figure().is_some_and(is_fraction);
            return is_share.then_some((Op::Multiply, 1));
        }
        let is_marker = token.gap == Gap::Space && !token.tex && left.figure().is_some();
        let is_product = match token.kind {
            Kind::Number(_) => matches!(last.kind, Kind::Close(_) | Kind::Factorial) && !is_marker,
            kind => kind.starts_operand(),
        };
        is_product.then_some((Op::Multiply, 0))
    }

    /// Whether writers would group this operation in different ways.
    fn is_ambiguous(&self, left: &Expr, operator: Range<usize>, right: &Expr) -> bool {
        let tokens = self.tokens;
        let last = match &left.node {
            Node::Binary(Op::Multiply | Op::Divide, _, last) => last,
            _ => left,
        };
        let is_bare = tokens.before(operator.start).kind.is_number();
        let divides = is_bare
            && (last.figure().is_some_and(is_fraction)
                || matches!(left.node, Node::Binary(Op::Divide, ..)));
        let is_tight = tokens.is_tight(operator.start) && tokens.is_tight(operator.end);
        match (tokens.kind(operator.start), right.figure()) {
            // `6/2(1 + 2)`
            _ if operator.is_empty() => divides,
            // `2x(3 + 4)` may be algebra.
            (Kind::Symbol, None) => tokens.is_tight(operator.start),
            (Kind::Slash, Some(below)) => {
                // `1/2 × 10³`
                let has_power =
                    matches!(&below.style.form, Form::Scientific { open, .. } if open.len() > 1);
                // `1/2 million`
                let is_plain = |above: &Figure| above.style.exponent == 0 && !above.has_currency();
                let shares_unit = below.style.exponent != 0 && last.figure().is_some_and(is_plain);
                // `3/1/4` and `8^1/3`
                let is_raised = matches!(last.node, Node::Binary(Op::Power, ..));
                let is_fraction =
                    tokens.spelling(operator.start - 1) == "1" && (divides || is_raised);
                has_power || (is_tight && (shares_unit || is_fraction))
            }
            _ => false,
        }
    }

    /// Reads the operand after an operator of `length` tokens, or nothing at all.
    fn operand(&mut self, length: usize, read: fn(&mut Self) -> Option<Expr>) -> Option<Expr> {
        let (at, end, joints) = (self.at, self.end, self.joints.len());
        if self.depth == 0 {
            let token = self.tokens.get(at);
            let loose = match token.kind {
                _ if length == 0 => token.gap == Gap::Space && !token.tex,
                Kind::Word => true,
                _ if length > 1 => true,
                Kind::Minus => token.gap > Gap::Space || (token.gap == Gap::Space && at > end),
                _ => token.gap == Gap::Break || (self.tokens.spelling(at) == "·" && at > end),
            };
            let tokens = at..at + length;
            self.joints.push(Joint { tokens, loose });
        }
        self.at += length;
        let operand = read(self);
        if operand.is_none() {
            (self.at, self.end) = (at, end);
            self.joints.truncate(joints);
            // Reading on would only fail in the same place again.
            self.limit = self.limit.min(at);
        }
        operand
    }

    fn signed(&mut self) -> Option<Expr> {
        let (sign, at) = (self.kind(self.at), self.at);
        if !matches!(sign, Kind::Plus | Kind::Minus) {
            return self.power();
        }
        self.at += 1;
        let mut expr = self.power()?;
        match &mut expr.node {
            Node::Figure(figure) if !figure.signed => {
                figure.range.start = self.tokens.get(at).range.start;
                (figure.signed, figure.style.plus) = (true, sign == Kind::Plus);
                if sign == Kind::Minus {
                    figure.value = -&figure.value;
                    figure.style.minus = self.tokens.spelling(at).chars().next()?;
                }
            }
            _ if sign == Kind::Minus => expr = Expr::new(Node::Negate(expr.into())),
            _ => {}
        }
        Some(expr)
    }

    fn power(&mut self) -> Option<Expr> {
        let mut base = self.atom()?;
        loop {
            self.end = self.at;
            let kind = self.kind(self.at);
            self.at += 1;
            // In `2 × 10^2^3` the figure has taken the base of the second power.
            let has_power = |figure: &Figure| matches!(figure.style.form, Form::Scientific { .. });
            self.ambiguous |= matches!(kind, Kind::Caret | Kind::Factorial)
                && matches!(&base.node, Node::Figure(figure) if has_power(figure));
            base = match kind {
                Kind::Factorial if matches!(base.node, Node::Factorial(_)) => return None,
                Kind::Factorial => Expr::new(Node::Factorial(base.into())),
                Kind::Percent => percent(base),
                Kind::Raised(power) => {
                    Expr::binary(Op::Power, base, Expr::new(Node::Constant(power)))
                }
                Kind::Caret => Expr::binary(Op::Power, base, self.nested(Self::exponent)?),
                _ => break,
            };
        }
        self.at = self.end;
        let words = self.unit_words();
        if !words.is_empty() || matches!(base.node, Node::Figure(_)) {
            base.label = self.label(&base, &words);
            let aside = words
                .clone()
                .find_map(|at| share_in_brackets(self.tokens, at));
            base.aside = aside
                .filter(|_| self.at == words.end)
                .map(|it| it.value.clone().into());
            base.words = if words.is_empty() { base.words } else { words };
        }
        Some(base)
    }

    fn exponent(&mut self) -> Option<Expr> {
        let negative = self.kind(self.at) == Kind::Minus;
        self.at += usize::from(negative);
        let mut power = self.argument()?;
        if self.kind(self.at) == Kind::Caret {
            self.at += 1;
            power = Expr::binary(Op::Power, power, self.nested(Self::exponent)?);
        }
        Some(match negative {
            true => Expr::new(Node::Negate(power.into())),
            false => power,
        })
    }

    fn nested(&mut self, read: fn(&mut Self) -> Option<Expr>) -> Option<Expr> {
        if self.depth == DEEPEST {
            return None;
        }
        self.depth += 1;
        let expr = read(self);
        self.depth -= 1;
        expr
    }

    fn atom(&mut self) -> Option<Expr> {
        let (kind, start) = (self.kind(self.at), self.at);
        if let Some(number) = self.number() {
            return Some(Expr::new(Node::Figure(number.into())));
        }
        self.at += 1;
        match kind {
            Kind::Open(bracket) => {
                let inner = self.nested(Self::sum)?;
                if self.kind(self.at) != Kind::Close(bracket) {
                    return None;
                }
                self.at += 1;
                Some(match bracket {
                    '{' => inner,
                    _ => Expr::new(Node::Brackets(inner.into())),
                })
            }
            Kind::Root => {
                let degree =
                    match self.tokens.get(start).tex && self.kind(self.at) == Kind::Open('[') {
                        true => self.nested(Self::atom)?,
                        false => Expr::new(Node::Constant(2)),
                    };
                Some(Expr::binary(Op::Root, self.nested(Self::argument)?, degree))
            }
            Kind::Frac | Kind::Binom => {
                let op = if kind == Kind::Frac {
                    Op::Divide
                } else {
                    Op::Choose
                };
                let above = self.nested(Self::argument)?;
                let whole = Expr::binary(op, above, self.nested(Self::argument)?);
                Some(Expr::new(Node::Brackets(whole.into())))
            }
            _ => None,
        }
    }

    /// An atom, but never a fraction: `√9/4` is `(√9)/4`.
    fn argument(&mut self) -> Option<Expr> {
        let Some(figure) = self.tokens.figure(self.at).filter(|_| self.at < self.limit) else {
            return self.atom();
        };
        // TeX raises only the first digit of `2^10`, and `√4 × 10²` is no root of 400.
        self.ambiguous |= self.tokens.get(self.at).tex && figure.digits.len() > 1;
        self.ambiguous |= figure.style.form != Form::Decimal;
        self.at += 1;
        Some(Expr::new(Node::Figure(figure.clone().into())))
    }
}

/// A percent sign that the figure could not take itself, as in `8.33…%` and `\boxed{10}\%`.
fn percent(mut expr: Expr) -> Expr {
    match &mut expr.node {
        Node::Figure(figure) if figure.style.exponent == 0 => {
            figure.value = figure.value.shift(-2);
            figure.precision += 2;
            (figure.style.unit, figure.style.exponent) = (Unit::Percent, -2);
            expr
        }
        _ => Expr::new(Node::Percent(expr.into())),
    }
}
