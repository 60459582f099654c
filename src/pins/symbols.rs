//! The numbers of a formula in symbols or words that belong to the formula and state nothing:
//! its subscripts and whole exponents, and 0, 1, 2 and 100.

use std::ops::Range;

use crate::figure::Figure;
use crate::figure::text::is_letter;
use crate::prose::{Kind, Text, Tokens, Word};

/// TeX commands that no equation is read with, and that still name no quantity.
#[rustfmt::skip]
const NOTATION: &[&str] = &["\\ne", "\\neq", "\\to", "\\rightarrow", "\\pm", "\\ldots", "\\dots", "\\cdots", "\\sim"];
/// How many tokens are read on each side of a figure in prose.
const REACH: usize = 24;

/// Tells a passage's figures, asked about in order, from its formulas' own numbers.
pub(super) struct Formulas<'a> {
    text: &'a Text<'a>,
    /// The math last looked at, whether it has symbols, and its subscripts and exponents.
    math: (Range<usize>, bool, Vec<Range<usize>>),
}

impl<'a> Formulas<'a> {
    pub fn new(text: &'a Text<'a>) -> Self {
        let math = Default::default();
        Self { text, math }
    }

    pub fn owns(&mut self, figure: &Figure) -> bool {
        let (text, at) = (self.text.as_str(), figure.digits.start);
        let math = self.text.passage.math_at(at);
        let is_constant = match &text[figure.digits.clone()] {
            "0" | "1" | "2" | "½" => figure.style.exponent == 0,
            "100" => !figure.is_scaled(),
            // `\frac12` is a half.
            "12" => text[..at].ends_with("frac"),
            _ => false,
        };
        let has_unit =
            !figure.measures().is_empty() && !text[figure.range.end..].starts_with(is_letter);
        let is_constant = is_constant && !figure.has_currency() && !has_unit;
        let Some(math) = math else {
            return is_beside_a_mark(text, figure)
                && in_prose_formula(self.text.tokens(), figure, is_constant);
        };
        if self.math.0 != math.range {
            let scripts = scripts(&text[math.range.clone()], math.range.start);
            self.math = (
                math.range.clone(),
                has_symbols(self.text.tokens(), &math.range),
                scripts,
            );
        }
        let (range, has_symbols, scripts) = &self.math;
        let script = scripts.get(scripts.partition_point(|script| script.end <= at));
        let script = script.filter(|script| script.start <= at);
        let is_stated =
            || states_a_level(&text[range.start..figure.range.start], &text[at..range.end]);
        script.is_some_and(|script| text[script.start..].starts_with('_'))
            || (*has_symbols
                && ((script.is_some() && figure.style.places == 0 && !figure.is_rate())
                    || (is_constant && !is_stated())))
    }
}

/// Words make a formula only with an operator: `100\text{ km}` is a quantity.
fn has_symbols(tokens: &Tokens, math: &Range<usize>) -> bool {
    let any = |test: &dyn Fn(usize) -> bool| tokens.within(math).any(test);
    let has_letter = |at| tokens.spelling(at).contains(char::is_alphabetic);
    let is_name = |at| matches!(tokens.kind(at), Kind::Word | Kind::Symbol) && has_letter(at);
    let operates = |at| {
        let kind = tokens.kind(at);
        kind.is_operator() || matches!(kind, Kind::Equals | Kind::Frac | Kind::Open('('))
    };
    any(&|at| tokens.kind(at) == Kind::Foreign && has_letter(at) && !tokens.spells(at, NOTATION))
        || (any(&is_name) && any(&operates))
}

/// Each `_` or `^` with its argument, outermost only.
fn scripts(tex: &str, offset: usize) -> Vec<Range<usize>> {
    let mut scripts = Vec::new();
    let mut from = 0;
    while let Some(found) = tex[from..].find(['_', '^']) {
        let start = from + found;
        let argument = tex[start + 1..].trim_start();
        let mut depth = 0;
        let last = argument.char_indices().find(|(_, c)| {
            depth += i32::from(*c == '{') - i32::from(*c == '}');
            depth <= 0
        });
        from = last.map_or(tex.len(), |(at, c)| {
            tex.len() - argument.len() + at + c.len_utf8()
        });
        scripts.push(offset + start..offset + from);
    }
    scripts
}

/// `P = 100` gives a value, where `r \times 100` is a formula.
fn states_a_level(before: &str, rest: &str) -> bool {
    rest.trim_end() == "100"
        && before
            .trim_end()
            .strip_suffix('=')
            .is_some_and(|name| !name.contains(['+', '=']))
}

/// A quick test that spares most figures the reading.
fn is_beside_a_mark(text: &str, figure: &Figure) -> bool {
    let (before, after) = (&text[..figure.digits.start], &text[figure.range.end..]);
    let is_mark = |c: char| !c.is_alphanumeric() && !".,;:$".contains(c);
    before.trim_end().ends_with(is_mark)
        || after.trim_start().starts_with(is_mark)
        || after.starts_with(is_letter)
}

fn in_prose_formula(tokens: &Tokens, figure: &Figure, is_constant: bool) -> bool {
    let Range { start, end } = tokens.within(&figure.range);
    let leftward = |from: usize| (0..from).rev().take(REACH);
    let is_in_script = |at: &usize| {
        tokens.is_tight(at + 1) && tokens.kind(*at) != Kind::Caret && tokens.spelling(*at) != "_"
    };
    let mark = leftward(start)
        .find(|at| !is_in_script(at))
        .filter(|at| tokens.is_tight(at + 1));
    if let Some(mark) = mark.filter(|at| at + 1 == start || tokens.spells(at + 1, &["(", "{"])) {
        return reaches_word(tokens, leftward(mark + 1));
    }
    let (digits, next) = (&tokens.text[figure.digits.clone()], tokens.spelling(end));
    // In `100/share`, `1/day`, `2× faster` and `100+ people` the mark belongs to the figure.
    if tokens.is_tight(end)
        && next == "/"
        && (digits != "1"
            || tokens.word(end + 1) == Word::Period
            || tokens.spells(end + 1, &["hour", "person"]))
    {
        return false;
    }
    let is_suffixed =
        tokens.is_tight(end) && matches!(next, "×" | "+") && !tokens.is_tight(end + 1);
    // `C = 2πr`, `P = 2(w + h)`, `½mv²` and `x > 0` have no operator to show the formula.
    let is_coefficient = tokens.is_tight(end)
        && (next.starts_with(|c| ('α'..='ω').contains(&c) && c != 'μ')
            || (next == "(" && tokens.is_word(end + 1))
            || (digits == "½" && matches!(tokens.kind(end + 1), Kind::Raised(_))));
    let is_compared = tokens.spells(start.wrapping_sub(1), &["<", ">", "≤", "≥", "≠"])
        && tokens.kind(start.wrapping_sub(2)) == Kind::Symbol
        && digits != "100";
    is_constant
        && (is_coefficient
            || is_compared
            || reaches_word(tokens, leftward(start))
            || (!is_suffixed && reaches_word(tokens, end..end + REACH)))
}

/// Whether operators lead from a figure, along `path`, to an operand that is a word. A dash is also
/// punctuation, so it counts only beside another operator or a letter.
fn reaches_word(tokens: &Tokens, path: impl Iterator<Item = usize>) -> bool {
    let mut path = path.filter(|at| !tokens.spells(*at, &["(", ")"]));
    let is_operator = |at: &usize| {
        (tokens.kind(*at).is_operator() && !tokens.is_word(*at)) || tokens.spelling(*at) == "_"
    };
    let (mut has_word, mut has_operator) = (false, false);
    while let Some((operator, operand)) = path.next().filter(is_operator).zip(path.next()) {
        if !tokens.is_word(operand) && !tokens.kind(operand).is_number() {
            break;
        }
        let is_leftward = operand < operator;
        // In `20 apples × 2` the word is a unit.
        let is_unit = is_leftward && tokens.before(operand).kind.is_number();
        let is_letter_alone =
            is_leftward && tokens.is_word(operand) && tokens.spelling(operand).len() == 1;
        has_word |= tokens.is_word(operand) && !is_unit;
        has_operator |= !tokens.spells(operator, &["-", "–"]) || is_letter_alone;
        if is_unit {
            path.next();
        }
    }
    has_word && has_operator
}
