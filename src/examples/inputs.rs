//! Telling an input from a formula, and reading an input from its digits as typed.

use toml::de::{DeTable, DeValue};

use super::Entry;
use super::reader::{Checked, Reader, Toml};
use crate::core::limits::MAX_ITEMS;
use crate::core::{Expr, Node, Number, Value, canonical, grouped_number};
use crate::diagnostic::Code;
use crate::figure::text::is_one_of;
use crate::figure::{self, Figure, Locale, Style, read_one};

/// Taken for a unit, one of these would silently leave the value too small.
const UNREAD_SCALES: &[&str] = &["dozen", "grand", "mil", "bil", "mio", "quadrillion"];

/// A value, and how its figure was typed.
type Input = (Value, Option<Box<Style>>);

impl Reader<'_> {
    /// `siblings` is the example's table.
    pub fn value(&mut self, entry: &mut Entry, toml: &Toml, siblings: &DeTable) -> Checked<()> {
        let (value, style) = match toml.get_ref() {
            DeValue::Array(items) => self.list(toml, items)?,
            DeValue::String(text) => {
                if let Some((what, help)) = mistaken_for_subtraction(text) {
                    let message = format!("the {what} `{text}` would be read as a subtraction");
                    let error = self
                        .error(Code::BadFormula, toml.span(), message)
                        .help(help);
                    return Err(error
                        .help("to subtract, put spaces around the minus")
                        .into());
                }
                let parsed = self.formula(text, toml.span());
                // `1/3` and `100-20` are formulas, even where prose would read a figure.
                let computes = parsed
                    .as_ref()
                    .is_ok_and(|it| !may_be_figure(it.root(), text));
                // `2x` is a slip for `2 * x`, and `12m` a name, where the example has such a value.
                let is_name = |word: &str| word != entry.name && siblings.contains_key(word);
                let as_input = || match with_unit(text) {
                    _ if is_name(text) => None,
                    Some((input, unit)) => (!is_name(unit)).then_some(input),
                    None => input(read_one(text, Locale::ENGLISH)?),
                };
                match (!computes).then(as_input).flatten() {
                    Some(input) => input,
                    None => {
                        entry.formula = Some(parsed?);
                        return Ok(());
                    }
                }
            }
            _ => self.single(toml)?,
        };
        (entry.value, entry.written_style, entry.exact) = (Some(value), style, true);
        Ok(())
    }

    fn list<'t>(&self, toml: &Toml, items: &'t [Toml]) -> Checked<Input> {
        if items.len() > MAX_ITEMS {
            let message = format!("a list holds at most {MAX_ITEMS} values");
            return Err(self
                .error(Code::BadFormula, items[0].span(), message)
                .into());
        }
        let ranges: Vec<_> = items.iter().map(Toml::span).collect();
        if let Some(error) = grouped_number(self.chunk.text(), &ranges) {
            let range = error.range.start.max(toml.span().start)..error.range.end;
            return Err(self
                .error(Code::BadFormula, range, error.message)
                .maybe_help(error.help)
                .into());
        }
        let (mut values, mut styles) = (Vec::with_capacity(items.len()), Vec::new());
        // `["250g", "500g"]` are figures, and `["1 month", "2 years"]` are words.
        let measured = |item: &'t Toml| with_unit(item.get_ref().as_str()?);
        let unit_of = |item| measured(item).map(|(_, unit)| unit);
        let first_unit = items.first().and_then(unit_of);
        let share_unit = first_unit.is_some() && items.iter().all(|it| unit_of(it) == first_unit);
        for item in items {
            let (value, style) = match share_unit.then(|| measured(item)).flatten() {
                Some((input, _)) => input,
                None => self.single(item)?,
            };
            values.push(value);
            styles.extend(style);
        }
        // The first figure's style is the list's, unless it would put another in a false unit.
        let fits_first = |style: &Style| {
            let marks = style.unit_marks();
            style.unit == styles[0].unit && (marks.is_none() || marks == styles[0].unit_marks())
        };
        let are_alike = styles.iter().all(|style| fits_first(style));
        Ok((
            values.into(),
            styles.into_iter().next().filter(|_| are_alike),
        ))
    }

    /// A number, a figure or a word.
    pub fn single(&self, toml: &Toml) -> Checked<Input> {
        let refused = |message: &str| self.error(Code::BadFormula, toml.span(), message);
        let number = match toml.get_ref() {
            DeValue::Integer(it) if it.radix() == 10 => Number::parse(it.as_str()),
            DeValue::Integer(it) => i64::from_str_radix(it.as_str(), it.radix())
                .ok()
                .map(Number::from),
            DeValue::Float(it) if it.as_str().contains('n') => {
                return Err(
                    refused(&format!("`{it}` is not a number that prose can state")).into(),
                );
            }
            DeValue::Float(it) => Number::parse(it.as_str()),
            DeValue::Boolean(truth) => return Ok((Value::Bool(*truth), None)),
            DeValue::Datetime(day) => return Ok((Value::Text(day.to_string().into()), None)),
            DeValue::String(text) => {
                return Ok(read_one(text, Locale::ENGLISH)
                    .and_then(input)
                    .unwrap_or_else(|| (Value::Text(canonical(text).into()), None)));
            }
            DeValue::Array(_) | DeValue::Table(_) => {
                return Err(refused("a number, a figure or a word must stand here").into());
            }
        };
        let number = number.ok_or_else(|| refused("this number has too many digits"))?;
        Ok((number.into(), None))
    }
}

/// What `2020-11` or `3-5%` is, and how to write it. `1-20%` is left as a factor.
fn mistaken_for_subtraction(text: &str) -> Option<(&'static str, String)> {
    let (from, to) = text.split_once(['-', '–'])?;
    if let (Some(_), Ok(1..=12), 2) = (figure::likely_year(from), to.parse::<u32>(), to.len()) {
        return Some((
            "month",
            format!("for text, write `{{ text = \"{text}\" }}`"),
        ));
    }
    let (low, high) = (Number::parse(from)?, Number::parse(to.strip_suffix('%')?)?);
    let is_range = low < high && (low != Number::ONE || text.contains('–'));
    is_range.then(|| {
        (
            "range",
            format!("a range is a list of two: `[\"{from}%\", \"{to}\"]`"),
        )
    })
}

/// Whether a formula is only what a figure looks like to the parser: `-20%`, or `250g` as a name.
fn may_be_figure(expr: &Expr, text: &str) -> bool {
    match &expr.node {
        Node::Negate(inner) | Node::Percent(inner) => may_be_figure(inner, text),
        Node::Literal(_) => !text.contains('('),
        Node::Name(name) => {
            name.example.is_none() && name.name.starts_with(|c: char| c.is_ascii_digit())
        }
        _ => false,
    }
}

fn input(figure: Figure) -> Option<Input> {
    let (percent, is_plain) = (figure.is_rate(), !figure.hedged && !figure.cut_off);
    let number = figure.value;
    is_plain.then(|| (Value::Number { number, percent }, Some(figure.style.into())))
}

/// A figure and the one word after it, as in `250g` or `12 months`.
fn with_unit(text: &str) -> Option<(Input, &str)> {
    text.ends_with(char::is_alphabetic).then_some(())?;
    let [mut figure] = figure::Reader::prose(Locale::ENGLISH)
        .figures(text)
        .try_into()
        .ok()?;
    let rest = &text[figure.range.end..];
    let unit = rest.trim_start().trim_start_matches('°');
    let is_unit =
        figure.range.start == 0 && !unit.is_empty() && unit.chars().all(char::is_alphabetic);
    let may_be_scale = is_one_of(unit, UNREAD_SCALES) || (figure.has_currency() && unit.len() == 1);
    figure.style.suffix = format!("{}{rest}", figure.style.suffix).into();
    (is_unit && !may_be_scale).then(|| Some((input(figure)?, unit)))?
}
