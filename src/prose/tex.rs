//! TeX to tokens. Layout is dropped; a command that is not in the table is foreign.

use std::ops::Range;

use super::lexer::Lexer;
use super::token::{Gap, Kind};
use crate::document::{TEX_FONTS, TEX_SWITCHES, TEX_TEXTS};
use crate::figure::text::run;

#[derive(Clone, Copy)]
enum Command {
    Token(Kind),
    Gap(Gap),
    /// Its argument is prose.
    Text,
    /// It and its argument print nothing that counts.
    Hidden,
    Begin,
}

#[rustfmt::skip]
const COMMANDS: &[(Command, &[&str])] = &[
    (Command::Token(Kind::Times), &["times", "cdot", "ast"]),
    (Command::Token(Kind::Divide), &["div"]),
    (Command::Token(Kind::Approx), &["approx", "simeq"]),
    (Command::Token(Kind::Frac), &["frac", "dfrac", "tfrac", "cfrac"]),
    (Command::Token(Kind::Binom), &["binom", "dbinom", "tbinom"]),
    (Command::Token(Kind::Root), &["sqrt"]),
    (Command::Token(Kind::Percent), &["%"]),
    (Command::Token(Kind::Word), &["$", "degree"]),
    (Command::Token(Kind::Stop), &[
        "Rightarrow", "Longrightarrow", "Leftrightarrow", "implies", "iff", "therefore", "le",
        "leq", "ge", "geq", "lt", "gt", "checkmark",
    ]),
    (Command::Gap(Gap::None), &[
        "left", "right", "big", "Big", "bigg", "Bigg", "bigl", "bigr", "Bigl", "Bigr", "biggl",
        "biggr",
    ]),
    (Command::Gap(Gap::None), TEX_SWITCHES),
    (Command::Gap(Gap::None), TEX_FONTS),
    (Command::Gap(Gap::Space), &[",", ";", ":", " ", "\n"]),
    (Command::Gap(Gap::Break), &["\\", "quad", "qquad", "newline", "cr"]),
    (Command::Text, TEX_TEXTS),
    (Command::Hidden, &["end", "tag", "label", "hspace", "color", "textcolor", "colorbox"]),
    (Command::Begin, &["begin"]),
];

/// Environments whose lines are equations. In any other, such as a matrix, nothing is read.
#[rustfmt::skip]
const EQUATION_ENVIRONMENTS: &[&str] = &[
    "align", "aligned", "equation", "eqnarray", "gather", "gathered", "multline", "split",
    "alignat", "alignedat", "flalign",
];

const DEGREES: [&str; 2] = ["^\\circ", "^{\\circ}"];
const REPEATING: [&str; 4] = ["\\overline", "\\bar", "\\dot", "\\underline"];

/// How far a command's argument is looked for, which keeps the scan linear.
const LONGEST_ARGUMENT: usize = 200;

/// Whether the checks take this command for an operation or a sign.
pub fn is_tex_arithmetic(name: &str) -> bool {
    let is_read = |row: &(Command, &[&str])| matches!(row.0, Command::Token(kind) if !matches!(kind, Kind::Stop | Kind::Word));
    (COMMANDS.iter()).any(|row| row.1.contains(&name) && is_read(row))
}

impl Lexer<'_, '_> {
    pub(super) fn read_tex(&mut self, within: Range<usize>) {
        let mut at = within.start;
        while let Some(c) = self.text[at..within.end].chars().next() {
            let rest = &self.text[at..within.end];
            let end = at + c.len_utf8();
            at = match c {
                '\\' => self.read_command(at, within.clone()),
                '{' => self.push(Kind::Open(c), at..end),
                '}' => self.push(Kind::Close('{'), at..end),
                '!' => self.push(Kind::Factorial, at..end),
                '-' => self.push(Kind::Minus, at..end),
                '&' if rest.starts_with("&&") => {
                    self.widen_gap(Gap::Break);
                    end
                }
                '&' | '~' | '\n' => {
                    self.widen_gap(Gap::Space);
                    end
                }
                '^' if let Some(sign) = DEGREES.iter().find(|sign| rest.starts_with(**sign)) => {
                    self.push(Kind::Word, at..at + sign.len())
                }
                '.' if REPEATING.iter().any(|mark| rest[1..].starts_with(mark)) => {
                    self.push(Kind::Foreign, at..end)
                }
                ':' | '\'' => self.push(Kind::Foreign, at..end),
                // `\frac12` has two arguments.
                '0'..='9' if self.wants_digit() => self.push_number(at, at..end),
                _ if c.is_alphabetic() => self.push(Kind::Foreign, at..end),
                _ => self.read_one(at, within.clone()),
            };
        }
    }

    fn wants_digit(&self) -> bool {
        let takes_two = |kind| matches!(kind, Kind::Frac | Kind::Binom);
        let last = self.last_kind();
        takes_two(last)
            || (last.is_number() && takes_two(self.tokens.kind(self.tokens.len().wrapping_sub(2))))
    }

    fn read_command(&mut self, at: usize, within: Range<usize>) -> usize {
        let rest = &self.text[at + 1..within.end];
        let letters = run(rest, |c| c.is_ascii_alphabetic());
        let (name, after) = rest.split_at(rest.ceil_char_boundary(letters.max(1)));
        let end = at + 1 + name.len();
        let command = COMMANDS.iter().find(|(_, names)| names.contains(&name));
        let argument = |open, close| {
            let inner = after
                .trim_start_matches('*')
                .trim_start()
                .strip_prefix(open)?;
            let length = inner
                .bytes()
                .take(LONGEST_ARGUMENT)
                .position(|b| b == close)?;
            let start = within.end - inner.len();
            Some(start..start + length)
        };
        match (command.map(|row| row.0), argument('{', b'}')) {
            (Some(Command::Token(kind)), _) => self.push(kind, at..end),
            (Some(Command::Gap(gap)), _) => {
                self.widen_gap(gap);
                // `\\[2pt]` sets the line's height.
                let height = argument('[', b']').filter(|_| name == "\\" && after.starts_with('['));
                height.map_or(end, |height| height.end + 1)
            }
            (Some(Command::Text), Some(text)) => {
                if self.text[text.clone()].starts_with(char::is_alphabetic) {
                    self.widen_gap(Gap::Space);
                }
                self.read_prose(text.clone());
                text.end + 1
            }
            (Some(Command::Hidden), Some(hidden)) => hidden.end + 1,
            (Some(Command::Begin), Some(name)) => {
                let environment = self.text[name.clone()].trim_end_matches('*');
                if EQUATION_ENVIRONMENTS.contains(&environment) {
                    // `alignat` is followed by its number of columns.
                    let rest = &self.text[name.end + 1..within.end];
                    let has_count = environment.ends_with("at") && rest.get(2..3) == Some("}");
                    return name.end + 1 + if has_count { 3 } else { 0 };
                }
                let close = self.text[at..within.end].find("\\end{");
                self.push(
                    Kind::Foreign,
                    at..close.map_or(within.end, |close| at + close),
                )
            }
            _ => self.push(Kind::Foreign, at..end),
        }
    }
}
