//! Macros: the page's own, then the site's, then those of `prelude.tex`.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::fault::Fault;
use super::tokens::{Kind, Place, Token, tokens};
use crate::figure::Locale;
use crate::prose::is_tex_arithmetic;

/// The converter recurses once for each command in a row.
const MOST_COMMANDS: usize = 1_000;
/// How many tokens the macros of one formula may give, and those of a page beyond its share.
const MOST_IN_FORMULA: usize = 20_000;
const MOST_IN_PAGE: usize = 1_000_000;
const SHARE_PER_BYTE: usize = 50;

type Table<'a> = FxHashMap<&'a str, Arc<Macro<'a>>>;

static PRELUDE: LazyLock<Table<'static>> = LazyLock::new(|| {
    static NONE: BTreeMap<String, String> = BTreeMap::new();
    let mut macros = Macros::new(&NONE);
    let lines = include_str!("prelude.tex").lines();
    for line in lines.filter(|line| !line.starts_with('%')) {
        (macros.expand(line, Locale::ENGLISH)).expect("the prelude is valid TeX");
    }
    macros.own
});

#[derive(Default)]
struct Macro<'a> {
    arguments: usize,
    /// Where there is one, the first argument is optional.
    default: Option<Vec<Token<'a>>>,
    body: Vec<Token<'a>>,
}

/// A definition holds from where it stands to the end of the page.
pub(super) struct Macros<'a> {
    site: &'a BTreeMap<String, String>,
    own: Table<'a>,
    allowance: usize,
    /// The names that the page itself has given.
    defined: FxHashSet<&'a str>,
    /// Whether the latest formula held a definition.
    pub has_defined: bool,
    /// Whether it called one of the page's own.
    pub has_called: bool,
}

impl<'a> Macros<'a> {
    pub fn new(site: &'a BTreeMap<String, String>) -> Self {
        Self {
            site,
            own: Table::default(),
            allowance: MOST_IN_PAGE,
            defined: FxHashSet::default(),
            has_defined: false,
            has_called: false,
        }
    }

    /// The formula's tokens, with no macro or definition left.
    pub fn expand(&mut self, tex: &'a str, locale: Locale) -> Result<Vec<Token<'a>>, Fault> {
        let mut input = Input(tokens(tex, locale), Place::default());
        input.0.reverse();
        (self.has_defined, self.has_called) = (false, false);
        self.allowance += SHARE_PER_BYTE * tex.len();
        let least = self.allowance.saturating_sub(MOST_IN_FORMULA);
        let (mut out, mut commands) = (Vec::with_capacity(input.0.len()), 0);
        while let Some(token) = input.0.pop() {
            input.1 = token.place;
            if let Kind::Command(name) = token.kind {
                if self.define(name, &mut input)? {
                    self.has_defined = true;
                    continue;
                }
                if let Some(called) = self.find(name, &input)? {
                    let body = input.call(&called, self.allowance - least)?;
                    self.allowance = self.allowance.saturating_sub(body.len().max(1)).max(least);
                    input.0.extend(body.into_iter().rev());
                    continue;
                }
            }
            commands += usize::from(matches!(token.kind, Kind::Command(_) | Kind::Primitive(_)));
            if commands > MOST_COMMANDS {
                return Err(Fault::new(0..0, "this math is too long")
                    .help(format!("the limit is {MOST_COMMANDS} commands")));
            }
            out.push(match token.kind {
                Kind::Command("bgroup" | "begingroup") => Token {
                    kind: Kind::Char('{'),
                    ..token
                },
                Kind::Command("egroup" | "endgroup") => Token {
                    kind: Kind::Char('}'),
                    ..token
                },
                Kind::Command("char") => input.character()?,
                _ => token,
            });
        }
        Ok(out)
    }

    /// The macro of this name, which `input` follows.
    fn find(&mut self, name: &'a str, input: &Input) -> Result<Option<Arc<Macro<'a>>>, Fault> {
        let Some(found) = self.authors(name) else {
            return Ok(PRELUDE.get(name).cloned());
        };
        self.has_called |= self.defined.contains(name);
        let is_lead = |kind: &Kind| matches!(kind, Kind::Space | Kind::Char('{' | '(' | '-'));
        let next = input
            .0
            .iter()
            .rev()
            .map(|it| it.kind)
            .find(|it| !is_lead(it));
        if is_tex_arithmetic(name) && matches!(next, Some(Kind::Char('0'..='9'))) {
            let message = format!("`\\{name}` is redefined, but is checked as it usually reads");
            return Err(Fault::new(input.1, message).help("give the macro another name"));
        }
        Ok(Some(found))
    }

    /// Whether the page or the site has defined it.
    pub fn is_authors(&self, name: &str) -> bool {
        self.own.contains_key(name) || self.site.contains_key(name)
    }

    fn authors(&mut self, name: &'a str) -> Option<Arc<Macro<'a>>> {
        if let Some(own) = self.own.get(name) {
            return Some(Arc::clone(own));
        }
        let body = tokens(self.site.get(name)?, Locale::ENGLISH);
        let found = Arc::new(Macro {
            arguments: body.windows(2).filter_map(parameter).max().unwrap_or(0),
            default: None,
            body,
        });
        self.own.insert(name, Arc::clone(&found));
        Some(found)
    }

    /// Reads a definition, if `command` starts one.
    fn define(&mut self, command: &str, input: &mut Input<'a>) -> Result<bool, Fault> {
        let mut made = Macro::default();
        let place = input.1;
        let token = |kind| Token { kind, place };
        let name = match command {
            "newcommand" | "renewcommand" | "providecommand" => {
                input.take('*');
                let name = input.name()?;
                made.arguments = match input.optional()?.as_deref() {
                    None => 0,
                    Some([only]) if let Some(count) = digit(only) => count,
                    _ => return Err(input.fault("a macro has 0 to 9 arguments")),
                };
                made.default = input.optional()?.filter(|_| made.arguments > 0);
                made.body = input.argument()?;
                if command == "providecommand" && self.authors(name).is_some() {
                    return Ok(true);
                }
                name
            }
            "def" | "gdef" | "edef" | "xdef" => {
                let name = input.name()?;
                while input.take('#') {
                    made.arguments += 1;
                    if input.0.pop().as_ref().and_then(digit) != Some(made.arguments) {
                        return Err(input.fault("arguments are numbered in order, from `#1`"));
                    }
                }
                if input.peek() != Some(Kind::Char('{')) {
                    return Err(input.fault("a macro's arguments cannot have delimiters"));
                }
                made.body = input.argument()?;
                name
            }
            "DeclareMathOperator" => {
                made.body.push(token(Kind::Primitive("operatorname")));
                (made.body).extend(input.take('*').then(|| token(Kind::Char('*'))));
                let name = input.name()?;
                made.body.push(token(Kind::Char('{')));
                made.body.extend(input.argument()?);
                made.body.push(token(Kind::Char('}')));
                name
            }
            "let" => {
                let name = input.name()?;
                input.take('=');
                made.body = input.argument()?;
                if let [only] = &mut made.body[..]
                    && let Kind::Command(other) = only.kind
                {
                    if let Some(same) = self.authors(other).or(PRELUDE.get(other).cloned()) {
                        self.defined.insert(name);
                        self.own.insert(name, same);
                        return Ok(true);
                    }
                    only.kind = Kind::Primitive(other);
                }
                name
            }
            _ => return Ok(false),
        };
        self.defined.insert(name);
        self.own.insert(name, Arc::new(made));
        Ok(true)
    }
}

fn digit(token: &Token) -> Option<usize> {
    match token.kind {
        Kind::Char(c) => c.to_digit(10).map(|it| it as usize),
        _ => None,
    }
}

/// The number of the `#1` that `tokens` starts with.
fn parameter(tokens: &[Token]) -> Option<usize> {
    match tokens {
        [mark, number, ..] if mark.kind == Kind::Char('#') => digit(number).filter(|it| *it > 0),
        _ => None,
    }
}

/// The tokens still to read, the next one last; and the place of the command being read.
struct Input<'a>(Vec<Token<'a>>, Place);

impl<'a> Input<'a> {
    fn fault(&self, why: &str) -> Fault {
        Fault::unreadable(self.1, why)
    }

    fn peek(&mut self) -> Option<Kind<'a>> {
        while self.0.pop_if(|it| it.kind == Kind::Space).is_some() {}
        self.0.last().map(|it| it.kind)
    }

    fn take(&mut self, wanted: char) -> bool {
        self.peek() == Some(Kind::Char(wanted)) && self.0.pop().is_some()
    }

    /// Up to the first `closer` outside any braces.
    fn until(&mut self, closer: char) -> Result<Vec<Token<'a>>, Fault> {
        let (mut read, mut depth) = (Vec::new(), 0);
        while let Some(token) = self.0.pop() {
            match token.kind {
                Kind::Char(c) if c == closer && depth == 0 => return Ok(read),
                Kind::Char('{') => depth += 1,
                Kind::Char('}') => depth -= 1,
                _ => {}
            }
            read.push(token);
        }
        Err(self.fault(&format!("an argument lacks its `{closer}`")))
    }

    fn argument(&mut self) -> Result<Vec<Token<'a>>, Fault> {
        match self.peek() {
            None | Some(Kind::Char('}')) => Err(self.fault("an argument is missing")),
            _ if self.take('{') => self.until('}'),
            _ => Ok(Vec::from_iter(self.0.pop())),
        }
    }

    fn optional(&mut self) -> Result<Option<Vec<Token<'a>>>, Fault> {
        self.take('[').then(|| self.until(']')).transpose()
    }

    fn name(&mut self) -> Result<&'a str, Fault> {
        match self.argument()?[..] {
            [only] if let Kind::Command(name) = only.kind => Ok(name),
            _ => Err(self.fault("a macro's name is one command, such as `\\R`")),
        }
    }

    /// The number after `\char`: `65`, `"41`, `'101` or `` `A ``.
    fn character(&mut self) -> Result<Token<'a>, Fault> {
        if self.take('`') {
            let kind = match self.0.pop().map(|it| it.kind) {
                Some(Kind::Char(c)) => Some(c),
                Some(Kind::Command(name)) => name.chars().next(),
                _ => None,
            };
            let kind = Kind::Literal(kind.ok_or_else(|| self.fault("a character is missing"))?);
            return Ok(Token {
                kind,
                place: self.1,
            });
        }
        let marks = [('"', 16), ('\'', 8)];
        let radix = (marks.iter().find(|it| self.take(it.0))).map_or(10, |it| it.1);
        let mut digits = String::new();
        while let Some(Kind::Char(c)) = self.0.last().map(|it| it.kind)
            && c.is_digit(radix)
        {
            digits.push(c);
            self.0.pop();
        }
        let code = u32::from_str_radix(&digits, radix).ok();
        let found = code.and_then(char::from_u32).filter(|it| !it.is_control());
        Ok(Token {
            kind: Kind::Literal(found.ok_or_else(|| self.fault("this is no character's number"))?),
            place: self.1,
        })
    }

    /// Reads a macro's arguments, and gives its body with them in place, of fewer than `most` tokens.
    fn call(&mut self, called: &Macro<'a>, most: usize) -> Result<Vec<Token<'a>>, Fault> {
        let place = self.1;
        let placed = |token: &Token<'a>| Token { place, ..*token };
        let mut arguments = Vec::new();
        if let Some(default) = &called.default {
            arguments.push((self.optional()?).unwrap_or(default.iter().map(placed).collect()));
        }
        while arguments.len() < called.arguments {
            arguments.push(self.argument()?);
        }
        let (mut body, mut rest) = (Vec::new(), &called.body[..]);
        while let [first, later @ ..] = rest
            && body.len() < most
        {
            rest = later;
            let pair = [*first, *later.first().unwrap_or(first)];
            match parameter(&pair).and_then(|number| arguments.get(number - 1)) {
                Some(argument) => body.extend(argument),
                None if first.kind == Kind::Char('#') && pair[1].kind == first.kind => {
                    body.push(placed(first))
                }
                None => {
                    body.push(placed(first));
                    continue;
                }
            }
            rest = later.get(1..).unwrap_or_default();
        }
        match body.len() < most {
            true => Ok(body),
            false => Err(Fault::new(place, "this macro gives too much")
                .help("it may call itself; to build on a command, first keep it with `\\let`")),
        }
    }
}
