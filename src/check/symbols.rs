//! The numbers of a formula in symbols or words that belong to the formula and state nothing:
//! its subscripts and exponents, and 0, 1, 2 and 100.

use std::ops::Range;

use crate::document::Passage;
use crate::figure::text::{first_word, is_digit, is_letter, is_space, last_word, run};
use crate::figure::{Figure, starts_with_measure};

/// TeX commands that are notation and name no quantity.
#[rustfmt::skip]
const NOTATION: &[&str] = &[
    "frac", "dfrac", "tfrac", "times", "cdot", "div", "left", "right", "approx", "sqrt", "quad",
    "qquad", "begin", "end", "aligned", "align", "text", "mathrm", "mathbf", "textbf", "boxed",
    "le", "ge", "leq", "geq", "ne", "neq", "to", "rightarrow", "pm", "ldots", "dots", "cdots",
    "displaystyle", "big", "sim",
];

/// How many operands are read on each side of a figure in prose.
const REACH: usize = 8;

/// Tells a passage's figures, asked about in order, from its formulas' own numbers.
pub(super) struct Formulas<'a> {
    passage: &'a Passage,
    /// The math last looked at, whether it has symbols, and its subscripts and exponents.
    math: Option<(Range<usize>, bool, Vec<Range<usize>>)>,
}

impl<'a> Formulas<'a> {
    pub fn new(passage: &'a Passage) -> Self {
        Self {
            passage,
            math: None,
        }
    }

    pub fn owns(&mut self, figure: &Figure) -> bool {
        let (text, at) = (&self.passage.text, figure.digits.start);
        let math = self.passage.math_at(at);
        let is_constant = match &text[figure.digits.clone()] {
            "0" | "1" | "2" | "½" => figure.style.exponent == 0,
            "100" => !figure.is_scaled(),
            // `\frac12` is a half.
            "12" => text[..at].ends_with("frac"),
            _ => false,
        } && !figure.has_currency()
            && !has_measure(&text[figure.range.end..], math.is_some());
        let Some(math) = math else {
            return in_prose_formula(text, figure, is_constant);
        };
        if self
            .math
            .as_ref()
            .is_none_or(|(known, ..)| *known != math.range)
        {
            let tex = &text[math.range.clone()];
            self.math = Some((
                math.range.clone(),
                has_symbols(tex),
                scripts(tex, math.range.start),
            ));
        }
        self.math
            .as_ref()
            .is_some_and(|(range, has_symbols, scripts)| {
                let script = scripts.get(scripts.partition_point(|script| script.end <= at));
                let script = script.filter(|script| script.start <= at);
                let is_subscript =
                    script.is_some_and(|script| text[script.start..].starts_with('_'));
                let is_stated = || {
                    states_a_level(
                        &text[range.start..figure.range.start],
                        &text[figure.digits.start..range.end],
                    )
                };
                is_subscript
                    || (*has_symbols && (script.is_some() || (is_constant && !is_stated())))
            })
    }
}

/// Whether a unit follows. In TeX that takes `\,\text{kg}`, since a bare letter is a variable.
fn has_measure(after: &str, is_tex: bool) -> bool {
    let is_gap = |c: char| is_space(c) || "\\,;!~".contains(c);
    let command = after.trim_start_matches(is_gap);
    match (command.strip_prefix("text{")).or_else(|| command.strip_prefix("mathrm{")) {
        Some(unit) => starts_with_measure(unit.trim_start_matches(is_gap)),
        None => !is_tex && after.starts_with(is_space) && starts_with_measure(after),
    }
}

/// `P = 100` gives a value, where `r \times 100` is a formula.
fn states_a_level(before: &str, rest: &str) -> bool {
    rest.trim_end() == "100"
        && before
            .trim_end()
            .strip_suffix('=')
            .is_some_and(|name| !name.contains(['+', '=']))
}

/// A lone quantity with its unit, as in `100\text{ km}`, is no formula.
fn has_symbols(tex: &str) -> bool {
    let mut words = tex
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty());
    let is_quantity = (tex.contains("\\text") || tex.contains("\\mathrm"))
        && !tex.contains(['+', '-', '/', '=', '^', '_', '('])
        && !tex.contains("\\times")
        && !tex.contains("frac");
    !is_quantity && words.any(|word| !NOTATION.contains(&word))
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

fn in_prose_formula(text: &str, figure: &Figure, is_constant: bool) -> bool {
    let (before, after) = (&text[..figure.range.start], &text[figure.range.end..]);
    let near = &before[before.floor_char_boundary(before.len().saturating_sub(24))..];
    let group = near.trim_end_matches(|c: char| c.is_alphanumeric() || "+-−/".contains(c));
    let base = ["_(", "_{", "^(", "^{"]
        .iter()
        .find_map(|opening| group.strip_suffix(opening));
    let base = base
        .or_else(|| near.strip_suffix('^'))
        .map(|base| before.len() - near.len() + base.len());
    match base {
        Some(end) => {
            text[..end].ends_with(is_letter)
                || reaches_word(
                    &format!("{}^", &near[..near.len() - (before.len() - end)]),
                    Side::Left,
                )
        }
        // `100/share` is a rate with its unit.
        None if after.starts_with('/') && &text[figure.digits.clone()] != "1" => false,
        None => {
            is_constant
                && (reaches_word(before, Side::Left)
                    || (reaches_word(after, Side::Right) && !is_suffixed(after))
                    || is_in_algebra(near, &text[figure.digits.clone()], after))
        }
    }
}

/// In `2× faster`, `100+ people` and `1/day` the mark belongs to the figure.
fn is_suffixed(after: &str) -> bool {
    const PERIODS: [&str; 6] = ["hour", "day", "week", "month", "year", "person"];
    match after.strip_prefix('/') {
        Some(unit) => PERIODS.contains(&first_word(unit).0),
        None => (after.strip_prefix(['×', '+'])).is_some_and(|rest| rest.starts_with(is_space)),
    }
}

/// `C = 2πr`, `P = 2(w + h)`, `½mv²` and `x > 0`, where no operator shows the formula.
fn is_in_algebra(before: &str, digits: &str, after: &str) -> bool {
    let is_greek = |c: char| ('α'..='ω').contains(&c) && c != 'μ';
    let opens_bracket = (after.strip_prefix('(')).is_some_and(|rest| rest.starts_with(is_letter));
    let is_compared = (before.trim_end().strip_suffix(['<', '>', '≤', '≥', '≠']))
        .is_some_and(|name| last_word(name).0.chars().count() == 1);
    let is_raised = after.trim_start_matches(is_letter).starts_with(['²', '³']);
    after.starts_with(is_greek)
        || opens_bracket
        || (digits == "½" && is_raised)
        || (is_compared && digits != "100")
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

impl Side {
    /// `text` without the characters next to the figure that pass `test`.
    fn skip(self, text: &str, test: impl Fn(char) -> bool) -> &str {
        match self {
            Self::Left => text.trim_end_matches(test),
            Self::Right => &text[run(text, test)..],
        }
    }
}

/// Whether operators lead from a figure to an operand that is a word. A dash is also punctuation,
/// so it counts only beside another operator or a bracket.
fn reaches_word(mut text: &str, side: Side) -> bool {
    let is_gap = |c: char| is_space(c) || "()".contains(c);
    let (mut has_word, mut has_operator) = (false, false);
    for _ in 0..REACH {
        let at_operator = side.skip(text, is_gap);
        let past_operator = side.skip(at_operator, |c| "×÷−+*·/^".contains(c));
        let past_dash = side.skip(past_operator, |c| "-–".contains(c));
        let operand = side.skip(past_dash, is_gap);
        let past_word = side.skip(operand, |c| is_letter(c) || c == '_');
        let past_number = side.skip(past_word, |c| is_digit(c) || ".,%".contains(c));
        if past_dash.len() == at_operator.len() || past_number.len() == operand.len() {
            break;
        }
        // In `20 apples × 2` the word is a unit.
        let is_unit =
            side == Side::Left && past_word.trim_end_matches(is_space).ends_with(is_digit);
        let is_letter_alone = operand.len() - past_word.len() == 1 && side == Side::Left;
        has_word |= past_word.len() < operand.len() && !is_unit;
        has_operator |= past_operator.len() < at_operator.len() || is_letter_alone;
        text = past_number;
    }
    has_word && has_operator
}
