//! A formula's text as tokens. What would be misread, such as a bare date, is refused here.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::limits::MAX_DIGITS;
use super::{Fault, FormulaError, Measure, Number, Operator};
use crate::scan::run;

#[derive(Debug, Clone, PartialEq)]
pub enum Token<'a> {
    Number(Number),
    Measured(Number, Measure),
    Text(&'a str),
    Word(&'a str),
    Operator(Operator),
    /// One of `( ) [ ] , : . %`.
    Mark(char),
    Arrow,
    End,
}

/// Longer spellings come first.
const OPERATORS: [(&str, Operator); 20] = [
    ("<=", Operator::LessOrEqual),
    (">=", Operator::GreaterOrEqual),
    ("==", Operator::Equal),
    ("!=", Operator::NotEqual),
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("^", Operator::Power),
    ("<", Operator::Less),
    (">", Operator::Greater),
    ("−", Operator::Subtract),
    ("–", Operator::Subtract),
    ("‑", Operator::Subtract),
    ("×", Operator::Multiply),
    ("·", Operator::Multiply),
    ("÷", Operator::Divide),
    ("≤", Operator::LessOrEqual),
    ("≥", Operator::GreaterOrEqual),
    ("≠", Operator::NotEqual),
];

/// Habits from other notations, and what a formula has instead.
const HABITS: [(&[&str], &str); 9] = [
    (&["=>"], "write `->`, as in `solve(x -> x^2 - 2, 0, 2)`"),
    (&["**", "²", "³"], "write a power with `^`"),
    (&["="], "compare with `==`; a formula has no leading `=`"),
    (&["&&", "&"], "write `and`"),
    (&["||", "|"], "write `or`, or `abs(x)` for a size"),
    (&["!"], "write `not`, or `factorial(n)`"),
    (&["<>"], "write `!=`"),
    (&[";"], "separate arguments with commas"),
    (
        &["$", "€", "£", "¥", "₹"],
        "a currency sign stands straight before its digits, which have no separators: `$4400.50`",
    ),
];

const QUOTES: [(char, char); 3] = [('"', '"'), ('\'', '\''), ('“', '”')];

fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || c == '_'
        || (!c.is_ascii() && (c.is_alphabetic() || is_combining_mark(c)))
}

/// Whether a formula would read `text` as one name.
pub fn is_name(text: &str) -> bool {
    !text.is_empty()
        && run(text, is_name_char) == text.len()
        && number_length(text) < text.len()
        && !matches!(text, "and" | "or" | "not" | "true" | "false")
}

/// One spelling for a name, whether its accents were typed composed or not.
#[inline]
pub fn canonical(name: &str) -> Cow<'_, str> {
    match name.is_ascii() {
        true => Cow::Borrowed(name),
        false => Cow::Owned(name.nfc().collect()),
    }
}

/// The tokens with their bytes, ending in [`Token::End`].
pub fn tokens(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, FormulaError> {
    let mut tokens: Vec<(Token, Range<usize>)> = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let after_word = matches!(tokens.last(), Some((Token::Word(_), at)) if at.end == start);
        let (token, length) = match first {
            '.' if after_word => (Token::Mark('.'), 1),
            _ => (quantity(&text[..start], rest)
                .transpose()
                .unwrap_or_else(|| token(rest, first)))
            .map_err(|mut error| {
                error.range = start..start + error.range.end;
                error
            })?,
        };
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

/// The `30 min`, `45°` or `$5` that `rest` starts with.
fn quantity(before: &str, rest: &str) -> Result<Option<(Token<'static>, usize)>, FormulaError> {
    let is_sign =
        |c: char| !c.is_alphanumeric() && (c == '$' || !c.is_ascii()) && !c.is_whitespace();
    let sign = rest
        .chars()
        .next()
        .filter(|c| is_sign(*c))
        .map_or(0, char::len_utf8);
    let digits = number_length(&rest[sign..]);
    let after = &rest[sign + digits..];
    let gap = after.len() - after.trim_start().len();
    let in_unit = |c: char| c.is_alphabetic() || "°²³$€£¥¢".contains(c);
    let mut end = after[gap..]
        .find(|c| !in_unit(c))
        .map_or(after.len(), |at| gap + at);
    end += after[end..]
        .strip_prefix('^')
        .map_or(0, |it| {
            it.find(|c: char| !c.is_ascii_digit()).unwrap_or(it.len())
        })
        .checked_sub(1)
        .map_or(0, |it| it + 2);
    let (unit, length) = match sign {
        _ if digits == 0 => return Ok(None),
        0 if after[end..].starts_with(|c| is_name_char(c) || c == '(')
            || (gap == 0 && after.starts_with(is_name_char)) =>
        {
            return Ok(None);
        }
        0 => (&after[gap..end], digits + end),
        _ => (&rest[..sign], sign + digits),
    };
    let Some(unit) = Measure::parse(unit).filter(|it| sign == 0 || it.dimension().is_money())
    else {
        return Ok(None);
    };
    let next = rest[length..]
        .strip_prefix(['/', '*', '·'])
        .unwrap_or_default();
    let next = &next[..next.find(|c| !is_name_char(c)).unwrap_or(next.len())];
    let is_fraction = before
        .strip_suffix('/')
        .is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()));
    let help = if Measure::parse(next).is_some() {
        format!(
            "define it as an input, or write `… / 1 {next}`; if `{next}` is a value, put spaces around the sign"
        )
    } else if is_fraction || before.trim_end().ends_with('^') {
        "write the number as a decimal, as in `0.5 cup` or `3e8 m`".into()
    } else {
        let number = number(&rest[sign..], digits).map_err(|mut error| {
            error.range.end += sign;
            error
        })?;
        return Ok(Some((Token::Measured(number, unit), length)));
    };
    let error = FormulaError::syntax("in a formula, a plain number takes one simple unit");
    Err(error.help(help).at(&(0..length)))
}

fn token(rest: &str, first: char) -> Result<(Token<'_>, usize), FormulaError> {
    let word = &rest[..rest.find(|c| !is_name_char(c)).unwrap_or(rest.len())];
    let digits = number_length(rest);
    if digits > 0 && digits >= word.len() {
        return Ok((Token::Number(number(rest, digits)?), digits));
    }
    match word {
        "" => {}
        "and" => return Ok((Token::Operator(Operator::And), 3)),
        "or" => return Ok((Token::Operator(Operator::Or), 2)),
        _ => return Ok((Token::Word(word), word.len())),
    }
    if "()[],:.%".contains(first) {
        return Ok((Token::Mark(first), 1));
    }
    if let Some(arrow) = ["->", "→"].iter().find(|it| rest.starts_with(**it)) {
        return Ok((Token::Arrow, arrow.len()));
    }
    let width = first.len_utf8();
    if let Some((_, close)) = QUOTES.iter().find(|(open, _)| *open == first) {
        let unclosed = || FormulaError::syntax("this text has no closing quote");
        let length = (rest[width..].find(*close)).ok_or_else(|| unclosed().at(&(0..rest.len())))?;
        let text = Token::Text(&rest[width..width + length]);
        return Ok((text, width + length + close.len_utf8()));
    }
    let operator = OPERATORS.iter().find(|(sign, _)| rest.starts_with(sign));
    let habit = HABITS.iter().find_map(|(signs, help)| {
        let sign = signs.iter().find(|sign| rest.starts_with(**sign))?;
        Some((*sign, *help))
    });
    let sign = habit.map_or(&rest[..width], |(sign, _)| sign);
    if let Some((spelling, operator)) = operator.filter(|(it, _)| it.len() >= sign.len()) {
        return Ok((Token::Operator(*operator), spelling.len()));
    }
    let mut error = FormulaError::syntax(format!("a formula cannot hold `{sign}`"));
    error.help = habit.map(|(_, help)| help.into());
    Err(error.at(&(0..sign.len())))
}

/// The length of the `12`, `1_000.5`, `.5` or `1.5e11` that `text` starts with, or 0.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let digits_end = |start: usize| {
        let mut at = start;
        while is_digit(at) || (at > start && bytes.get(at) == Some(&b'_') && is_digit(at + 1)) {
            at += 1;
        }
        at
    };
    let mut end = digits_end(0);
    if bytes.get(end) == Some(&b'.') && is_digit(end + 1) {
        end = digits_end(end + 1);
    }
    if end > 0 && matches!(bytes.get(end), Some(b'e' | b'E')) {
        let exponent = end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-')));
        if is_digit(exponent) {
            end = digits_end(exponent);
        }
    }
    end
}

fn number(rest: &str, length: usize) -> Result<Number, FormulaError> {
    if let Some(date) = leading_date(rest) {
        let error = FormulaError::syntax(format!("the date `{date}` would be read as arithmetic"));
        let help = format!(
            "put a date in quotes within a formula, or write `{{ text = \"{date}\" }}` for a \
             value; if it is arithmetic, put spaces around the signs"
        );
        return Err(error.help(help).at(&(0..date.len())));
    }
    let digits = &rest[..length];
    if matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        let error = FormulaError::syntax(format!("the number `{digits}` has a leading zero"));
        return Err(error.help(NO_SEPARATORS).at(&(0..length)));
    }
    Number::parse(&digits.replace('_', "")).ok_or_else(|| {
        let message = format!("this number has more than {MAX_DIGITS} digits");
        FormulaError::new(Fault::Limit, message).at(&(0..length))
    })
}

pub const NO_SEPARATORS: &str = "a comma separates values, so write 4,000 as `4000` or `4_000`";

/// The `2020-03-23` or `3/23/2020` that `text` starts with.
fn leading_date(text: &str) -> Option<&str> {
    let separator = text.chars().find(|c| !c.is_ascii_digit());
    let separator = separator.filter(|c| matches!(c, '-' | '/' | '–' | '‑'))?;
    // A longer run is no date, and must not be scanned again at each of its numbers.
    let length = (text.chars().take(12))
        .take_while(|c| c.is_ascii_digit() || *c == separator)
        .map(char::len_utf8)
        .sum();
    let date = &text[..length];
    let parts: Vec<u32> =
        (date.split(separator).map(|part| part.parse().ok())).collect::<Option<_>>()?;
    let is_date = match parts[..] {
        _ if text[length..].starts_with(['.', '%']) => false,
        [1800..=2199, 1..=12, 1..=31] => true,
        [1800..=2199, _, _] if date.len() == "2020-13-45".len() => parts[1].max(parts[2]) < 100,
        [day @ 1..=31, month @ 1..=31, 1800..=2199] => day.min(month) <= 12,
        _ => false,
    };
    is_date.then_some(date)
}
