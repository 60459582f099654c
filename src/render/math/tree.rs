//! Tokens gathered into groups, fences and environments, and the ways to read a run of them.

use std::vec::IntoIter;

use super::fault::Fault;
use super::tokens::{Kind, Place, Token};

/// The converter recurses once for each level.
const MOST_NESTING: usize = 100;

#[derive(Debug, Clone)]
pub(super) struct Item<'a> {
    pub shape: Shape<'a>,
    pub place: Place,
}

#[derive(Debug, Clone)]
pub(super) enum Shape<'a> {
    Command(&'a str),
    Char(char),
    Literal(char),
    Separator,
    Space,
    Group(Vec<Item<'a>>),
    /// What follows `\left`, up to its `\right`. It starts with the delimiter.
    Fenced(Vec<Item<'a>>),
    Environment(String, Vec<Item<'a>>),
}

pub(super) fn tree(tokens: Vec<Token>) -> Result<Vec<Item>, Fault> {
    read(&mut tokens.into_iter(), None, 0)
}

/// Reads to the token that closes `open`, whose spelling comes with its place.
fn read<'a>(
    tokens: &mut IntoIter<Token<'a>>,
    open: Option<(&str, Place)>,
    depth: usize,
) -> Result<Vec<Item<'a>>, Fault> {
    let mut items = Vec::new();
    if depth > MOST_NESTING {
        let place = open.unwrap_or_default().1;
        return Err(Fault::new(place, "this math is nested too deeply")
            .help(format!("the limit is {MOST_NESTING} levels")));
    }
    while let Some(Token { kind, place }) = tokens.next() {
        let inner = |tokens: &mut _, closer: &str| read(tokens, Some((closer, place)), depth + 1);
        let closer = match kind {
            Kind::Char('}') => Some("}".into()),
            Kind::Command("right") | Kind::Primitive("right") => Some("\\right".into()),
            Kind::Command("end") => Some(format!("\\end{{{}}}", name(tokens))),
            _ => None,
        };
        match (closer, open) {
            (Some(closer), Some((wanted, _))) if closer == wanted => return Ok(items),
            (Some(closer), Some((wanted, _))) => {
                let why = format!("`{wanted}` must come before this `{closer}`");
                return Err(Fault::unreadable(place, &why));
            }
            (Some(closer), None) => {
                return Err(Fault::unreadable(
                    place,
                    &format!("this `{closer}` closes nothing"),
                ));
            }
            (None, _) => {}
        }
        let shape = match kind {
            Kind::Char('{') => Shape::Group(inner(tokens, "}")?),
            Kind::Command("left") | Kind::Primitive("left") => {
                Shape::Fenced(inner(tokens, "\\right")?)
            }
            Kind::Command("begin") => {
                let name = name(tokens);
                let body = inner(tokens, &format!("\\end{{{name}}}"))?;
                Shape::Environment(name, body)
            }
            Kind::Command(name) | Kind::Primitive(name) => Shape::Command(name),
            Kind::Char(c) => Shape::Char(c),
            Kind::Literal(c) => Shape::Literal(c),
            Kind::Separator => Shape::Separator,
            Kind::Space => Shape::Space,
        };
        items.push(Item { shape, place });
    }
    match open {
        Some((wanted, place)) => Err(Fault::unreadable(
            place,
            &format!("this lacks its `{wanted}`"),
        )),
        None => Ok(items),
    }
}

/// An environment's, from its braces.
fn name(tokens: &mut IntoIter<Token>) -> String {
    let letter = |token: Token| match token.kind {
        Kind::Char(c) if c != '{' => Some(c),
        _ => None,
    };
    (tokens.filter_map(letter).take_while(|c| *c != '}')).collect()
}

impl Item<'_> {
    pub fn is_char(&self, wanted: char) -> bool {
        matches!(self.shape, Shape::Char(c) if c == wanted)
    }

    pub fn is_command(&self, wanted: &str) -> bool {
        matches!(self.shape, Shape::Command(name) if name == wanted)
    }

    pub fn is_space(&self) -> bool {
        matches!(self.shape, Shape::Space)
    }
}

/// A label, a colour or a length, as it was typed.
pub(super) fn spelling(items: &[Item]) -> String {
    let spell = |item: &Item| match &item.shape {
        Shape::Char(c) | Shape::Literal(c) => c.to_string(),
        Shape::Separator => ",".into(),
        Shape::Space => " ".into(),
        Shape::Command(name) => format!("\\{name}"),
        Shape::Group(inner) | Shape::Fenced(inner) | Shape::Environment(_, inner) => {
            format!("{{{}}}", spelling(inner))
        }
    };
    items.iter().map(spell).collect::<String>().trim().into()
}

/// The items that are still to be read.
#[derive(Clone, Copy)]
pub(super) struct Rest<'i, 'a>(pub &'i [Item<'a>]);

impl<'i, 'a> Rest<'i, 'a> {
    pub fn next(&mut self) -> Option<&'i Item<'a>> {
        self.0.split_off_first()
    }

    /// Takes the next item that is not a space, if it is wanted.
    pub fn take(&mut self, is_wanted: impl Fn(&Item) -> bool) -> Option<&'i Item<'a>> {
        let at = self.0.iter().position(|it| !it.is_space())?;
        let item = Some(&self.0[at]).filter(|it| is_wanted(it))?;
        self.0 = &self.0[at + 1..];
        Some(item)
    }

    pub fn take_char(&mut self, wanted: char) -> bool {
        self.take(|it| it.is_char(wanted)).is_some()
    }

    pub fn is_blank(&self) -> bool {
        self.0.iter().all(Item::is_space)
    }

    /// What is in the next braces, or else the next item. `command` is the place to blame.
    pub fn argument(&mut self, command: Place) -> Result<&'i [Item<'a>], Fault> {
        let item = self.take(|_| true);
        let item = item.ok_or_else(|| Fault::unreadable(command, "an argument is missing"))?;
        Ok(match &item.shape {
            Shape::Group(inner) => inner,
            _ => std::slice::from_ref(item),
        })
    }

    /// What is in the square brackets that come next, if it is wanted.
    pub fn optional(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
        const LONGEST: usize = 20;
        let mut later = *self;
        later.take_char('[').then_some(())?;
        let length = later
            .0
            .iter()
            .take(LONGEST)
            .position(|it| it.is_char(']'))?;
        let found = Some(spelling(&later.0[..length])).filter(|it| is_wanted(it))?;
        self.0 = &later.0[length + 1..];
        Some(found)
    }

    /// A length such as `-1.5em`, in braces or not.
    pub fn length(&mut self, command: Place) -> Result<String, Fault> {
        let is_number = |it: &Item| matches!(it.shape, Shape::Char('0'..='9' | '.' | '-' | '+'));
        let mut length = String::new();
        while let Some(item) = self.take(is_number) {
            length += &spelling(std::slice::from_ref(item));
        }
        for _ in 0..if length.is_empty() { 1 } else { 2 } {
            length += &spelling(self.argument(command)?);
        }
        Ok(length.replace([' ', '+'], ""))
    }
}

/// The lines between `\\`s, without an empty last one. The space that `\\[2pt]` asks for is dropped.
pub(super) fn rows<'i, 'a>(items: &'i [Item<'a>]) -> Vec<&'i [Item<'a>]> {
    let is_length = |text: &str| {
        let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || "+-. ".contains(c));
        unit.len() < text.len() && ["pt", "em", "ex", "mm", "cm", "in", "mu", "px"].contains(&unit)
    };
    let mut rows: Vec<_> = items.split(|it| it.is_command("\\")).collect();
    for row in &mut rows[1..] {
        let starred = row.first().is_some_and(|it| it.is_char('*'));
        let mut rest = Rest(&row[usize::from(starred)..]);
        if rest.optional(is_length).is_some() {
            *row = rest.0;
        }
    }
    if rows.len() > 1 {
        rows.pop_if(|last| Rest(last).is_blank());
    }
    rows
}
