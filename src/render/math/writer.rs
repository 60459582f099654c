//! Writes a formula's tree as a draft: its commands, its text and its line breaks.

mod environments;

use super::draft::{Draft, Insert, MARK, converter_takes};
use super::fault::Fault;
use super::lint::whole_script;
use super::numbering::{Numbering, label};
use super::tokens::Place;
use super::tree::{Item, Rest, Shape, rows, spelling};

type Written = Result<(), Fault>;

#[rustfmt::skip]
const FONTS: [&str; 8] = ["text", "textrm", "textbf", "textit", "textsf", "texttt", "textsc", "emph"];

/// After these, two digits with a space between them are two arguments.
#[rustfmt::skip]
const TAKE_TWO: [&str; 10] = [
    "frac", "dfrac", "tfrac", "cfrac", "binom", "dbinom", "tbinom", "overset", "underset", "stackrel",
];

const SIZES: [&str; 4] = ["big", "Big", "bigg", "Bigg"];

const LIGATURES: [(&str, &str); 6] = [
    ("---", "—"),
    ("--", "–"),
    ("``", "“"),
    ("''", "”"),
    ("`", "‘"),
    ("'", "’"),
];

pub(super) struct Writer<'n, 'a> {
    pub draft: Draft,
    numbering: &'n mut Numbering,
    display: bool,
    /// The commands of text that are open. With none, this is math.
    fonts: Vec<&'a str>,
}

impl<'n, 'a> Writer<'n, 'a> {
    pub fn new(numbering: &'n mut Numbering, display: bool) -> Self {
        Self {
            draft: Draft::default(),
            numbering,
            display,
            fonts: Vec::new(),
        }
    }

    /// The converter drops a `\\` outside a table, and would join the numbers on each side of it.
    fn lines(&mut self, items: &[Item<'a>]) -> Written {
        match items.iter().any(|it| it.is_command("\\")) {
            false => self.line(items),
            true => match rows(items)[..] {
                [only] => self.line(only),
                _ => self.environment("gathered", items, items[0].place),
            },
        }
    }

    fn group(&mut self, items: &[Item<'a>]) -> Written {
        self.draft.push("{");
        self.lines(items)?;
        self.draft.push("}");
        Ok(())
    }

    fn group_in(&mut self, fonts: Vec<&'a str>, items: &[Item<'a>]) -> Written {
        let outer = std::mem::replace(&mut self.fonts, fonts);
        self.group(items)?;
        self.fonts = outer;
        Ok(())
    }

    fn styled(&mut self, style: String, items: &[Item<'a>]) -> Written {
        self.draft.push("{");
        self.draft.insert(&["text"], Insert::Style(style));
        self.group(items)?;
        self.draft.push("}");
        Ok(())
    }

    fn line(&mut self, items: &[Item<'a>]) -> Written {
        let mut rest = Rest(items);
        loop {
            if !self.fonts.is_empty() {
                self.text(&mut rest)?;
            }
            let before = &items[..items.len() - rest.0.len()];
            let Some(item @ Item { shape, place }) = rest.next() else {
                return Ok(());
            };
            self.draft.blame(*place);
            match shape {
                Shape::Command(name) => self.command(name, *place, &mut rest)?,
                Shape::Char('&') => {
                    return Err(Fault::unreadable(*place, "this `&` is in no table").help(
                        "put the lines in `\\begin{aligned}…\\end{aligned}`, or write `\\&`",
                    ));
                }
                Shape::Char(c @ MARK) | Shape::Literal(c) => {
                    self.draft.insert(&["text"], Insert::Text(c.to_string()))
                }
                Shape::Char(c @ ('^' | '_')) => {
                    whole_script(item, rest.0)?;
                    self.draft.tex.push(*c);
                }
                Shape::Char(c) => self.draft.tex.push(*c),
                Shape::Separator => self.draft.push("{,}"),
                Shape::Space if parts_numbers(before, rest.0) => self.draft.push("\\,"),
                Shape::Space => self.draft.push(" "),
                Shape::Group(inner) => self.group(inner)?,
                Shape::Fenced(inner) => {
                    let mut inner = Rest(inner);
                    self.delimiter("left", *place, &mut inner)?;
                    self.lines(inner.0)?;
                    self.delimiter("right", *place, &mut rest)?;
                }
                Shape::Environment(name, body) => self.environment(name, body, *place)?,
            }
        }
    }

    fn delimiter(&mut self, side: &str, place: Place, rest: &mut Rest<'_, 'a>) -> Written {
        let delimiter = rest.argument(place)?;
        let spelt = spelling(delimiter);
        let is_sized = side.starts_with(['b', 'B']);
        let own = match &*spelt {
            "." if is_sized => return Ok(()),
            "<" | "\\lt" => "\\langle",
            ">" | "\\gt" => "\\rangle",
            other => other,
        };
        self.draft.tex.extend(["\\", side, " ", own, " "]);
        Ok(())
    }

    /// Writes what comes next of plain text, and of math within it.
    fn text(&mut self, rest: &mut Rest<'_, 'a>) -> Written {
        loop {
            let mut text = String::new();
            while let Some(c) = rest.0.first().and_then(in_text) {
                text.push(c);
                rest.next();
            }
            if !self.fonts.contains(&"texttt") && text.contains(['-', '`', '\'']) {
                text = (LIGATURES.iter()).fold(text, |text, (old, new)| text.replace(old, new));
            }
            if !text.is_empty() {
                self.draft.insert(&self.fonts, Insert::Text(text));
            }
            let Some(open) = rest.take(|it| it.is_char('$') || it.is_command("(")) else {
                return Ok(());
            };
            let closes = |it: &Item| it.is_char('$') || it.is_command(")");
            // In `\text{from $5 to $6}` both are prices.
            let is_price = |at: usize| {
                matches!(
                    rest.0.get(at + 1),
                    Some(Item {
                        shape: Shape::Char('0'..='9'),
                        ..
                    })
                )
            };
            let Some(length) = rest.0.iter().position(closes).filter(|at| !is_price(*at)) else {
                if !open.is_char('$') {
                    return Err(Fault::unreadable(open.place, "this lacks its `\\)`"));
                }
                self.draft.insert(&self.fonts, Insert::Text("$".into()));
                continue;
            };
            self.group_in(Vec::new(), &rest.0[..length])?;
            rest.0 = &rest.0[length + 1..];
        }
    }

    fn command(&mut self, name: &'a str, place: Place, rest: &mut Rest<'_, 'a>) -> Written {
        let with = |font| {
            let is_new = self.fonts.is_empty() || font != "text";
            (self.fonts.iter().copied().chain(is_new.then_some(font))).collect()
        };
        match name {
            _ if FONTS.contains(&name) => return self.group_in(with(name), rest.argument(place)?),
            "bf" | "it" | "rm" | "sf" | "tt" if !self.fonts.is_empty() => {
                let font = FONTS.into_iter().find(|font| font.ends_with(name));
                return self.group_in(with(font.unwrap_or("text")), std::mem::take(&mut rest.0));
            }
            "ensuremath" => return self.group_in(Vec::new(), rest.argument(place)?),
            "addsupstyle" => {
                let style = spelling(rest.argument(place)?);
                return self.styled(style, rest.argument(place)?);
            }
            "addsupsize" => {
                let style = format!("font-size:{}", spelling(rest.argument(place)?));
                return self.styled(style, std::mem::take(&mut rest.0));
            }
            "overline" | "underline" => {
                let side = if name == "overline" { "top" } else { "bottom" };
                let style = format!("position:relative;padding-{side}:.16em");
                self.draft.push("{");
                self.draft.insert(&["text"], Insert::Style(style));
                self.draft.tex.extend(["\\", name]);
                self.group(operand(place, rest)?)?;
                self.draft.push("}");
            }
            "middle" => return self.delimiter(name, place, rest),
            _ if SIZES.contains(&name.trim_end_matches(['l', 'm', 'r'])) => {
                return self.delimiter(name, place, rest);
            }
            "not" => {
                while rest.take(|it| it.is_command("!")).is_some() {}
                let is_no_sign = |it: &Item| match &it.shape {
                    Shape::Group(inner) => inner.len() != 1,
                    other => matches!(other, Shape::Char('0'..='9')),
                };
                let is_struck = { *rest }.take(is_no_sign).is_some();
                self.draft
                    .push(if is_struck { "\\cancel " } else { "\\not " });
            }
            "color" => return self.colour(place, rest),
            "operatorname" | "mathop" | "underbrace" | "overbrace" => {
                return self.operator(name, place, rest);
            }
            "hspace" | "mspace" | "kern" | "mkern" | "hskip" | "mskip" => {
                rest.take_char('*');
                let length = rest.length(place)?;
                if length.ends_with("px") || length.ends_with("pc") {
                    return self.styled(format!("margin-left:{length}"), &[]);
                }
                let command = if length.ends_with("mu") { 'm' } else { 'h' };
                self.draft.push(&format!("\\{command}space{{{length}}}"));
            }
            "eqref" | "ref" => {
                let reference = Insert::Reference {
                    label: label(rest.argument(place)?),
                    has_brackets: name == "eqref",
                    place,
                };
                self.draft.insert(&["text"], reference);
            }
            // The line that holds these has read them.
            "tag" | "label" => {
                rest.take_char('*');
                rest.argument(place)?;
            }
            "nonumber" | "notag" => {}
            // Such as `\textdegree` and `\ss`, which the converter has only in text.
            _ if name.starts_with("text") && name != "textstyle" => {
                self.draft.push(&format!("\\text{{\\{name}}}"))
            }
            _ => self.draft.tex.extend(["\\", name, " "]),
        }
        Ok(())
    }

    /// The converter has LaTeX's names and models. Any other is left to CSS.
    fn colour(&mut self, place: Place, rest: &mut Rest<'_, 'a>) -> Written {
        let model = rest.optional(|_| true);
        let colour = spelling(rest.argument(place)?);
        let own = match &model {
            Some(model) => format!("\\color[{model}]{{{colour}}}"),
            None => format!("\\color{{{colour}}}"),
        };
        let digits = colour.strip_prefix('#').unwrap_or(&colour);
        let is_hex = matches!(digits.len(), 3 | 6) && digits.chars().all(|c| c.is_ascii_hexdigit());
        let css = match &*colour {
            // Authors mean the colour of the text, which is light on a dark page.
            "black" => "var(--text,CanvasText)".into(),
            _ if is_hex => format!("#{digits}"),
            _ if model.is_none()
                && colour.chars().all(char::is_alphabetic)
                && !converter_takes(&own) =>
            {
                colour
            }
            _ => {
                self.draft.push(&own);
                return Ok(());
            }
        };
        self.styled(format!("color:{css}"), std::mem::take(&mut rest.0))
    }

    /// The converter takes no `\limits` after these, and does not escape an operator's name.
    fn operator(&mut self, name: &str, place: Place, rest: &mut Rest<'_, 'a>) -> Written {
        let is_named = name == "operatorname";
        let is_starred = is_named && rest.take_char('*');
        let body = operand(place, rest)?;
        let asked = rest.take(|it| it.is_command("limits") || it.is_command("nolimits"));
        let is_big = is_starred || name == "mathop";
        let has_limits = asked.map_or(is_big && self.display, |it| it.is_command("limits"));
        let is_word = |it: &Item| matches!(it.shape, Shape::Char(c) if c.is_alphanumeric());
        let (open, close) = match name {
            "operatorname" if !body.is_empty() && body.iter().all(is_word) => ("operatorname", ""),
            "operatorname" => ("mathop{\\mathrm", "}"),
            _ => (name, ""),
        };
        let mut limits = 0;
        while has_limits
            && !name.ends_with("brace")
            && limits < 2
            && let Some(mark) = rest.take(|it| it.is_char('_') || it.is_char('^'))
        {
            whole_script(mark, rest.0)?;
            let side = if mark.is_char('_') { "under" } else { "over" };
            self.draft.push(&format!("\\mathop{{\\{side}set"));
            self.group(operand(mark.place, rest)?)?;
            self.draft.push("{");
            limits += 1;
        }
        self.draft.tex.extend(["\\", open]);
        match name.ends_with("brace") {
            true => self.group(body)?,
            false => self.group_in(Vec::new(), body)?,
        }
        self.draft.tex.extend([close, &"}}".repeat(limits)]);
        Ok(())
    }
}

/// An argument, which may be a font with its own: `_\mathrm{max}`.
fn operand<'i, 'a>(command: Place, rest: &mut Rest<'i, 'a>) -> Result<&'i [Item<'a>], Fault> {
    let is_font = |it: &Item| matches!(it.shape, Shape::Command(name) if ["math", "text", "bold"].iter().any(|it| name.starts_with(it)));
    let whole = rest.0;
    if rest.take(is_font).is_none() {
        return rest.argument(command);
    }
    rest.take(|it| matches!(it.shape, Shape::Group(_)));
    Ok(&whole[..whole.len() - rest.0.len()])
}

/// The character that an item is in text.
fn in_text(item: &Item) -> Option<char> {
    match item.shape {
        Shape::Char('$') => None,
        Shape::Space | Shape::Char('~') | Shape::Command(" ") => Some('\u{A0}'),
        Shape::Char(c) | Shape::Literal(c) => Some(c),
        Shape::Separator => Some(','),
        Shape::Command(name @ ("%" | "$" | "&" | "#" | "_" | "{" | "}")) => name.chars().next(),
        _ => None,
    }
}

/// Whether a space stands between two numbers. TeX would drop it, and show `1 1/2` as 11/2.
fn parts_numbers(before: &[Item], after: &[Item]) -> bool {
    let is_digit = |it: &Item| matches!(it.shape, Shape::Char('0'..='9'));
    let is_argument =
        |it: &Item| matches!(it.shape, Shape::Command(name) if TAKE_TWO.contains(&name));
    let mut before = before.iter().rev();
    after.first().is_some_and(is_digit)
        && before.next().is_some_and(is_digit)
        && !before.next().is_some_and(is_argument)
}
