//! Tokens to a tree. The grammar, loosest first:
//!
//! ```text
//! or         = and ("or" and)*
//! and        = not ("and" not)*
//! not        = "not" not | comparison
//! comparison = sum (("<" | "<=" | ">" | ">=" | "==" | "!=") sum)?
//! sum        = product (("+" | "-") product)*
//! product    = sign (("*" | "/") sign)*
//! sign       = ("-" | "+") sign | power
//! power      = postfix ("^" sign)?
//! postfix    = atom ("%" | "[" or "]" | "[" or? ":" or? "]")*
//! atom       = number unit? | currency number | text | "true" | "false" | name ("." name)?
//!            | name "(" items ")" | "[" items "]" | "[" or for (for | "if" or)* "]" | "(" or ")"
//! for        = "for" name "in" or
//! items      = (item ("," item)* ","?)?
//! item       = ((name | "(" name ("," name)* ")") "->")? or
//! ```
//!
//! `for`, `in` and `if` are read as such only where no name could stand.

use std::ops::Range;
use std::sync::Arc;

use super::lexer::{NO_SEPARATORS, Token, canonical, is_name, tokens};
use super::limits::{MAX_DEPTH, MAX_FORMULA_BYTES, MAX_NESTING};
use super::{Clause, Expr, Fault, FormulaError, Name, Node, Operator, Precedence, Value};

type Parsed<T = Expr> = Result<T, FormulaError>;

pub fn parse(text: &str) -> Parsed {
    if text.len() > MAX_FORMULA_BYTES {
        let message = format!("this formula is longer than {MAX_FORMULA_BYTES} bytes");
        return Err(FormulaError::new(Fault::Limit, message).at(&(0..text.len())));
    }
    let mut parser = Parser {
        text,
        tokens: tokens(text)?,
        next: 0,
        nesting: 0,
        height: 0,
    };
    let root = parser.expression(Precedence::Or)?;
    match parser.peek() {
        Token::End => Ok(root),
        _ => Err(parser.unexpected("an operator")),
    }
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    nesting: usize,
    /// The height of the tallest tree so far in the expression being read.
    height: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &Token<'a> {
        &self.tokens[self.next].0
    }

    fn here(&self) -> Range<usize> {
        self.tokens[self.next].1.clone()
    }

    fn eat(&mut self, token: &Token) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    fn close(&mut self, mark: char) -> Parsed<()> {
        match self.eat(&Token::Mark(mark)) {
            true => Ok(()),
            false => Err(self.unexpected(&format!("`{mark}`"))),
        }
    }

    /// The node that runs from `start` to the last token read.
    fn finish(&mut self, start: usize, node: Node) -> Parsed {
        let range = start..self.tokens[self.next - 1].1.end;
        self.height += usize::from(!matches!(
            node,
            Node::Literal(_) | Node::Measured(..) | Node::Name(_)
        ));
        if self.height >= MAX_DEPTH {
            let message = format!("this formula chains more than {MAX_DEPTH} operations");
            let error = FormulaError::new(Fault::Limit, message).at(&range);
            return Err(error.help("split it into named steps, or use `sum` on a list"));
        }
        Ok(Expr { node, range })
    }

    /// An expression whose operators bind at least as tightly as `loosest`.
    fn expression(&mut self, loosest: Precedence) -> Parsed {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            let message = format!("this formula nests more than {MAX_NESTING} levels deep");
            return Err(FormulaError::new(Fault::Limit, message).at(&self.here()));
        }
        let siblings = std::mem::take(&mut self.height);
        let start = self.here().start;
        let mut left = self.operand(loosest)?;
        let mut compared = false;
        while let Token::Operator(operator) = *self.peek()
            && operator.precedence() >= loosest
        {
            let compares = operator.precedence() == Precedence::Comparison;
            if compares && std::mem::replace(&mut compared, true) {
                let error = FormulaError::syntax("comparisons cannot be chained");
                return Err(error.help("write `a < b and b < c`").at(&self.here()));
            }
            self.next += 1;
            let right = self.expression(right_of(operator))?;
            left = self.finish(start, Node::Binary(operator, left.into(), right.into()))?;
        }
        self.height = self.height.max(siblings);
        self.nesting -= 1;
        Ok(left)
    }

    fn operand(&mut self, loosest: Precedence) -> Parsed {
        let start = self.here().start;
        if loosest <= Precedence::Not && self.eat(&Token::Word("not")) {
            let operand = self.expression(Precedence::Not)?;
            return self.finish(start, Node::Not(operand.into()));
        }
        if self.eat(&Token::Operator(Operator::Subtract)) {
            let operand = self.expression(Precedence::Sign)?;
            return self.finish(start, Node::Negate(operand.into()));
        }
        if self.eat(&Token::Operator(Operator::Add)) {
            return self.expression(Precedence::Sign);
        }
        let mut operand = self.atom()?;
        loop {
            let node = if self.eat(&Token::Mark('%')) {
                Node::Percent(operand.into())
            } else if self.eat(&Token::Mark('[')) {
                self.subscript(operand.into())?
            } else {
                return Ok(operand);
            };
            operand = self.finish(start, node)?;
        }
    }

    fn subscript(&mut self, list: Box<Expr>) -> Parsed<Node> {
        let mut from = None;
        if !self.eat(&Token::Mark(':')) {
            let position = self.expression(Precedence::Or)?.into();
            if !self.eat(&Token::Mark(':')) {
                self.close(']')?;
                return Ok(Node::Index(list, position));
            }
            from = Some(position);
        }
        let to = match self.peek() {
            Token::Mark(']') => None,
            _ => Some(self.expression(Precedence::Or)?.into()),
        };
        self.close(']')?;
        Ok(Node::Slice(list, from, to))
    }

    fn atom(&mut self) -> Parsed {
        let (token, range) = self.tokens[self.next].clone();
        self.next += 1;
        let node = match token {
            Token::Number(number) => Node::Literal(number.into()),
            Token::Measured(number, unit) => Node::Measured(number, unit),
            Token::Text(text) => Node::Literal(Value::Text(canonical(text).into())),
            Token::Word(word @ ("true" | "false")) => Node::Literal(Value::Bool(word == "true")),
            Token::Word(word) if word != "not" => self.name_or_call(canonical(word).into())?,
            Token::Mark('[') => self.list()?,
            Token::Mark('(') => {
                let inner = self.expression(Precedence::Or)?;
                return self.close(')').map(|()| inner);
            }
            _ => {
                self.next -= 1;
                return Err(self.unexpected("a number or a name"));
            }
        };
        self.finish(range.start, node)
    }

    fn name_or_call(&mut self, name: Box<str>) -> Parsed<Node> {
        if self.eat(&Token::Mark('(')) {
            return Ok(Node::Call(name, self.items(None, ')')?, None));
        }
        if !self.eat(&Token::Mark('.')) {
            let example = None;
            return Ok(Node::Name(Name { example, name }));
        }
        let Token::Word(value) = *self.peek() else {
            return Err(self.unexpected("the name of a value"));
        };
        self.next += 1;
        Ok(Node::Name(Name {
            example: Some(name),
            name: canonical(value).into(),
        }))
    }

    fn list(&mut self) -> Parsed<Node> {
        let first = (*self.peek() != Token::Mark(']')).then(|| self.item());
        match first.transpose()? {
            Some(item) if *self.peek() == Token::Word("for") => self.each(item),
            first => self.items(first, ']').map(Node::List),
        }
    }

    fn each(&mut self, item: Expr) -> Parsed<Node> {
        let (mut parts, mut clauses, mut names) = (Vec::new(), Vec::new(), Vec::new());
        while !self.eat(&Token::Mark(']')) {
            let clause = if self.eat(&Token::Word("if")) {
                Clause::If
            } else if self.eat(&Token::Word("for")) {
                let name = self.local().ok_or_else(|| self.unexpected("a name"))?;
                if !self.eat(&Token::Word("in")) {
                    return Err(self.unexpected("`in`"));
                }
                Clause::For(name)
            } else {
                return Err(self.unexpected("`for`, `if` or `]`"));
            };
            // Each clause is evaluated within the one before it.
            self.nesting += 1;
            parts.push(bound(&self.expression(Precedence::Or)?, &names));
            if let Clause::For(name) = &clause {
                names.push(Arc::clone(name));
            }
            clauses.push(clause);
        }
        self.nesting -= clauses.len();
        parts.insert(0, bound(&item, &names));
        Ok(Node::Each(parts, clauses.into()))
    }

    fn local(&mut self) -> Option<Arc<str>> {
        let Token::Word(word) = *self.peek() else {
            return None;
        };
        self.next += usize::from(is_name(word));
        is_name(word).then(|| canonical(word).into())
    }

    /// The names before a `->`, if that is what comes next.
    fn parameters(&mut self) -> Option<Vec<Arc<str>>> {
        let is_bracketed = self.eat(&Token::Mark('('));
        let mut names = vec![self.local()?];
        while is_bracketed && !self.eat(&Token::Mark(')')) {
            self.eat(&Token::Mark(',')).then_some(())?;
            names.push(self.local()?);
        }
        self.eat(&Token::Arrow).then_some(names)
    }

    fn item(&mut self) -> Parsed {
        let (first, start) = (self.next, self.here().start);
        let Some(names) = self.parameters() else {
            self.next = first;
            return self.expression(Precedence::Or);
        };
        if let [a, b] = &names[..]
            && a == b
        {
            let error = FormulaError::syntax(format!("two parameters are named `{a}`"));
            return Err(error.at(&(start..self.here().start)));
        }
        let body = bound(&self.expression(Precedence::Or)?, &names);
        self.finish(start, Node::Lambda(names.into(), body.into()))
    }

    fn items(&mut self, mut first: Option<Expr>, close: char) -> Parsed<Vec<Expr>> {
        let mut items = Vec::new();
        while first.is_some() || !self.eat(&Token::Mark(close)) {
            items.push(first.take().map_or_else(|| self.item(), Ok)?);
            if !self.eat(&Token::Mark(',')) {
                self.close(close)?;
                break;
            }
        }
        let ranges: Vec<_> = items.iter().map(|item| item.range.clone()).collect();
        match grouped_number(self.text, &ranges) {
            Some(error) => Err(error),
            None => Ok(items),
        }
    }

    fn unexpected(&self, wanted: &str) -> FormulaError {
        let (token, range) = &self.tokens[self.next];
        let found = &self.text[range.clone()];
        let error = FormulaError::syntax(match token {
            Token::End if self.next == 0 => "the formula is empty".into(),
            Token::End => format!("the formula ends where {wanted} should follow"),
            _ => format!("expected {wanted}, but found `{found}`"),
        });
        let before = self.next.checked_sub(1).map(|at| &self.tokens[at].0);
        let help = match (before, token) {
            (Some(Token::Number(_) | Token::Measured(..)), Token::Mark(',')) => NO_SEPARATORS,
            (Some(Token::Mark('%')), Token::Number(_)) => {
                "`%` means percent; for a remainder, write `mod(a, b)`"
            }
            (_, Token::Word("for")) => {
                "a `for` stands in square brackets: `sum([k^2 for k in xs])`"
            }
            (_, Token::Word("if" | "else")) => "to choose, write `if(test, a, b)`",
            (_, Token::Arrow) => "`x -> …` is an argument of `scan` or `solve`",
            (Some(Token::Mark('%')), Token::Word("of"))
            | (Some(Token::Number(_) | Token::Mark(')')), Token::Word(_) | Token::Mark('(')) => {
                "to multiply, write `*`"
            }
            _ => return error.at(range),
        };
        error.help(help).at(range)
    }
}

/// `expr`, where `names` are those of a `for` or a `->` around it.
fn bound(expr: &Expr, names: &[Arc<str>]) -> Expr {
    expr.renamed(&|name| {
        let local = names.iter().find(|it| ***it == *name)?;
        Some(Node::Local(Arc::clone(local)))
    })
}

/// How tightly the right operand must bind. Only `^` groups to the right.
fn right_of(operator: Operator) -> Precedence {
    match operator.precedence() {
        Precedence::Or => Precedence::And,
        Precedence::And => Precedence::Not,
        Precedence::Comparison => Precedence::Sum,
        Precedence::Sum => Precedence::Product,
        _ => Precedence::Sign,
    }
}

/// Finds the `4,400` in `4,400, 3,600`: where some commas have a space after them and all the
/// others stand before three digits, those others group thousands.
pub fn grouped_number(text: &str, items: &[Range<usize>]) -> Option<FormulaError> {
    let digits = |part: &mut dyn Iterator<Item = u8>| part.take_while(u8::is_ascii_digit).count();
    let tight: Vec<_> = (items.windows(2))
        .filter(|pair| pair[1].start == pair[0].end + 1)
        .map(|pair| {
            let before = digits(&mut text[pair[0].clone()].bytes().rev());
            let after = digits(&mut text[pair[1].clone()].bytes());
            let groups = (1..=3).contains(&before) && after == 3;
            groups.then(|| pair[0].end - before..pair[1].start + after)
        })
        .collect::<Option<_>>()?;
    let range = tight.first().filter(|_| tight.len() + 1 < items.len())?;
    let message = format!("`{}` would be read as two numbers", &text[range.clone()]);
    let help = format!("{NO_SEPARATORS}; for two numbers, put a space after the comma");
    Some(FormulaError::syntax(message).help(help).at(range))
}
