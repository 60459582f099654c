//! Telling an input from a formula, and reading an input from its digits as typed.

use toml::de::DeValue;

use super::Entry;
use super::read::{Checked, Reader, Toml};
use crate::core::limits::MAX_ITEMS;
use crate::core::{Expr, Node, Number, Value, canonical, grouped_number};
use crate::diagnostic::Code;
use crate::figure::{Locale, Style, read_one};

impl Reader<'_> {
    pub fn value(&mut self, entry: &mut Entry, toml: &Toml) -> Checked<()> {
        let (value, style) = match toml.get_ref() {
            DeValue::Array(items) => self.list(toml, items)?,
            DeValue::String(text) => {
                let parsed = self.formula(text, toml.span());
                // `1/3` and `100-20` are formulas, even where prose would read a figure.
                let computes = parsed
                    .as_ref()
                    .is_ok_and(|it| !may_be_figure(it.root(), text));
                match (!computes).then(|| figure(text)).flatten() {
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

    fn list(&self, toml: &Toml, items: &[Toml]) -> Checked<(Value, Option<Box<Style>>)> {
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
        let (mut values, mut first_style) = (Vec::with_capacity(items.len()), None);
        for item in items {
            let (value, style) = self.single(item)?;
            values.push(value);
            first_style = first_style.or(style);
        }
        Ok((values.into(), first_style))
    }

    /// A number, a figure or a word.
    pub fn single(&self, toml: &Toml) -> Checked<(Value, Option<Box<Style>>)> {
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
                return Ok(
                    figure(text).unwrap_or_else(|| (Value::Text(canonical(text).into()), None))
                );
            }
            DeValue::Array(_) | DeValue::Table(_) => {
                return Err(refused("a number, a figure or a word must stand here").into());
            }
        };
        let number = number.ok_or_else(|| refused("this number has too many digits"))?;
        Ok((number.into(), None))
    }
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

fn figure(text: &str) -> Option<(Value, Option<Box<Style>>)> {
    let figure = read_one(text, Locale::ENGLISH).filter(|it| !it.hedged && !it.cut_off)?;
    let (percent, number) = (figure.is_rate(), figure.value);
    Some((Value::Number { number, percent }, Some(figure.style.into())))
}
