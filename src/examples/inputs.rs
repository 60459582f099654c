//! Telling an input from a formula, and reading an input from its digits as typed.

use toml::de::{DeTable, DeValue};

use super::Entry;
use super::reader::{Checked, Reader, Toml};
use crate::core::limits::MAX_ITEMS;
use crate::core::units::{Level, meanings};
use crate::core::{Expr, Formula, Measure, Node, Number, Value, canonical, grouped_number};
use crate::diagnostic::Code;
use crate::figure::text::{is_one_of, looks_plural};
use crate::figure::{self, Figure, Locale, Style, read_one};

/// Taken for a unit, one of these would silently leave the value too small.
const UNREAD_SCALES: &[&str] = &["dozen", "grand", "mil", "bil", "mio", "quadrillion"];

/// A value, how its figure was typed, and its unit.
type Input = (Value, Option<Box<Style>>, Measure);

impl Reader<'_> {
    /// `siblings` is the example's table.
    pub fn value(&mut self, entry: &mut Entry, toml: &Toml, siblings: &DeTable) -> Checked<()> {
        let (value, style, unit) = match toml.get_ref() {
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
                // `2x` is a slip for `2 * x`, and `12m` a name, where the example has such a value.
                let is_name = |word: &str| {
                    (word != entry.name && siblings.contains_key(word))
                        || Formula::is_constant(word)
                };
                // `1/3` and `100-20` are formulas, even where prose would read a figure; `5/day` is
                // one only where `day` is a value.
                let computes = parsed.as_ref().is_ok_and(|it| {
                    !may_be_figure(it.root(), text) && !has_only_units(it.root(), is_name)
                });
                let as_input = || match self.with_unit(text) {
                    _ if is_name(text) => None,
                    Some((input, words)) => (!names_a_value(words, is_name)).then_some(input),
                    None => self.input(read_one(text, Locale::ENGLISH)?),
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
        entry.unit = unit;
        Ok(())
    }

    fn list(&self, toml: &Toml, items: &[Toml]) -> Checked<Input> {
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
        // `["250g", "500g"]` are figures, and `["1 month", "2 years"]` are words unless units count.
        let measured: Option<Vec<_>> = items
            .iter()
            .map(|it| self.with_unit(it.get_ref().as_str()?))
            .collect();
        let is_one_word = |words: &str| words.trim().chars().all(|c| c.is_alphabetic() || c == '°');
        let measured = measured.filter(|all| self.units || all.iter().all(|it| is_one_word(it.1)));
        let measured = measured.filter(|all| {
            let is_like = |(own, first): (&Measure, &Measure)| !own.is_bare() && own.is_like(first);
            all.iter().all(|(input, words)| {
                words.trim() == all[0].1.trim() || is_like((&input.2, &all[0].0.2))
            })
        });
        let inputs: Vec<Input> = match measured {
            Some(all) => all.into_iter().map(|it| it.0).collect(),
            None => items
                .iter()
                .map(|it| self.single(it))
                .collect::<Checked<_>>()?,
        };
        let mut units = inputs.iter().map(|it| &it.2).filter(|it| !it.is_bare());
        let first = units.clone().next();
        let unit = units
            .find(|it| it.level() != Level::Either && first.is_some_and(|first| first.is_same(it)))
            .or(first)
            .cloned()
            .unwrap_or_default();
        let (mut values, mut styles) = (Vec::with_capacity(items.len()), Vec::new());
        for (item, (value, style, own)) in items.iter().zip(inputs) {
            let own = if own.level() == Level::Either {
                own.at_level(unit.level())
            } else {
                own
            };
            values.push(self.converted(item, value, &own, &unit)?);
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
            unit,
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
            DeValue::Boolean(truth) => return Ok(bare(Value::Bool(*truth))),
            DeValue::Datetime(day) => return Ok(bare(Value::Text(day.to_string().into()))),
            DeValue::String(text) => {
                return Ok(read_one(text, Locale::ENGLISH)
                    .and_then(|it| self.input(it))
                    .unwrap_or_else(|| bare(Value::Text(canonical(text).into()))));
            }
            DeValue::Array(_) | DeValue::Table(_) => {
                return Err(refused("a number, a figure or a word must stand here").into());
            }
        };
        let number = number.ok_or_else(|| refused("this number has too many digits"))?;
        Ok(bare(number.into()))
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
        Node::Measured(..) => true,
        Node::Name(name) => {
            name.example.is_none() && name.name.starts_with(|c: char| c.is_ascii_digit())
        }
        _ => false,
    }
}

/// Whether a formula has words, and none of them is a value's name.
fn has_only_units(root: &Expr, is_name: impl Fn(&str) -> bool) -> bool {
    let (mut has_word, mut has_value) = (false, false);
    root.walk(&mut |it| {
        has_word |= matches!(it.node, Node::Measured(..));
        if let Node::Name(name) = &it.node {
            has_word = true;
            has_value |= name.example.is_some() || is_name(&name.name);
        }
    });
    has_word && !has_value
}

/// Whether the words after a figure are meant as a value: `2x`, `100 m/t` and `$90/months` may be,
/// where the example has such a one, but `10 m` and `90 km/h` are not.
fn names_a_value(words: &str, is_name: impl Fn(&str) -> bool) -> bool {
    match words.rsplit_once('/') {
        Some((_, last)) => {
            let word = last.trim_end_matches(['^', '2', '²']);
            let is_unlikely =
                meanings(word).is_none_or(|it| it.is_weak || (word != last && word == "h"));
            is_name(word) && (is_unlikely || looks_plural(word))
        }
        None => {
            is_name(words.trim()) && !(words.starts_with(' ') && Measure::parse(words).is_some())
        }
    }
}

fn bare(value: Value) -> Input {
    (value, None, Measure::default())
}

impl Reader<'_> {
    fn input(&self, figure: Figure) -> Option<Input> {
        let (percent, is_plain) = (figure.is_rate(), !figure.hedged && !figure.cut_off);
        let unit = self.units.then(|| figure.measure()).flatten();
        let unit = unit.unwrap_or_default().as_typed_with(&figure.value);
        let number = figure.value;
        is_plain.then(|| {
            (
                Value::Number { number, percent },
                Some(figure.style.copy().into()),
                unit,
            )
        })
    }

    /// A figure and the words after it: a unit, as in `90 km/h`, or one noun, as in `12 apples`.
    pub(super) fn with_unit<'t>(&self, text: &'t str) -> Option<(Input, &'t str)> {
        let reader = figure::Reader::prose(Locale::ENGLISH);
        let first = reader
            .figures(text)
            .into_iter()
            .next()
            .filter(|it| it.range.start == 0 && it.range.end < text.len())?;
        let figure = reader
            .mixed(text, &first)
            .filter(|_| self.units)
            .unwrap_or(first);
        let rest = &text[figure.range.end..];
        let word = ["/", "per "].iter().fold(rest.trim_start(), |rest, per| {
            rest.strip_prefix(per).unwrap_or(rest)
        });
        let is_noun = !word.is_empty() && word.chars().all(char::is_alphabetic);
        let may_be_scale = is_one_of(rest.trim(), UNREAD_SCALES)
            || (figure.has_currency() && rest.trim().len() == 1);
        // `12 apples per box` and `5 km per lap` end in a noun too.
        let is_whole = figure.end() == text.len()
            || (figure.unit.is_none() && (is_noun || counts_per_thing(rest)));
        let mut input = self.input(figure).filter(|_| is_whole && !may_be_scale)?;
        if let Some(style) = &mut input.1 {
            style.suffix += &rest.replace('Δ', "");
        }
        Some((input, rest))
    }
}

fn counts_per_thing(words: &str) -> bool {
    let parts = words.split_once('/').or_else(|| words.split_once(" per "));
    parts.is_some_and(|(a, b)| {
        [a, b]
            .iter()
            .all(|it| it.trim().len() > 2 && it.trim().chars().all(char::is_alphabetic))
    })
}
