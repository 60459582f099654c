//! The units of an example's values: those that are typed, and those that `unit` and `format` ask for.

use std::ops::Range;

use toml::de::DeTable;

use super::reader::{Checked, Reader, Toml};
use super::{Entry, Origin};
use crate::core::units::{Level, Meanings, meanings};
use crate::core::{Conversion, Expr, Fault, FormulaError, Functions, Measure, Name, Node, Value};
use crate::diagnostic::{Code, Diagnostic, Related};
use crate::figure::Style;
use crate::source::Span;

impl Entry {
    /// How a value in this unit comes to the one that `unit` or `format` asks for.
    pub(super) fn conversion(&self, from: &Measure) -> Result<Option<Conversion>, FormulaError> {
        let Some((wanted, is_stated)) = self.wanted.as_deref() else {
            return Ok(None);
        };
        // `format = "$0.00"` suits a price for anything.
        let is_price = !is_stated
            && wanted.dimension().is_money()
            && from.currency().is_some_and(|it| it.is_like(wanted));
        let wanted = if is_price {
            from.with_currency(wanted)
        } else {
            wanted.clone()
        };
        let misfit = |message: String| FormulaError::new(Fault::Unit, message);
        let from = match (from.level(), wanted.level()) {
            _ if from.is_bare() => return Ok(Some(Conversion::relabel(from.clone(), wanted))),
            (Level::Either, Level::Point) if wanted.is_shifted() => {
                return Err(misfit(format!("`{}` may be a temperature or a difference of them", self.name))
                    .help(format!("for a difference, write `Δ{wanted}`; for a temperature, give it `unit = \"K\"`, and convert that")));
            }
            (Level::Either, level) if *is_stated => from.at_level(level),
            (Level::Point, Level::Difference) if from.is_shifted() && wanted.is_temperature() => {
                return Err(misfit(format!(
                    "`{}` is a temperature, and no difference of them",
                    self.name
                )));
            }
            (_, Level::Difference) if wanted.is_temperature() => from.at_level(Level::Difference),
            _ => from.clone(),
        };
        let key = if *is_stated { "unit" } else { "format" };
        from.conversion_to(&wanted).map(Some).ok_or_else(|| {
            misfit(format!(
                "`{}` is {}, but its `{key}` is {}",
                self.name,
                from.described(),
                wanted.described()
            ))
            .maybe_help(from.advice_beside(&wanted))
        })
    }
}

impl Entry {
    /// An entry that holds only a `format`, and how a value in `unit` comes to that format's.
    pub fn formatted(
        name: &str,
        format: &str,
        unit: &Measure,
        has_units: bool,
    ) -> Result<(Entry, Option<Conversion>), FormulaError> {
        let style = Style::from_example(format)
            .ok_or_else(|| FormulaError::syntax(NO_FORMAT.0).help(NO_FORMAT.1))?;
        let shown = Some(style.measure()).filter(|it| has_units && !it.is_bare());
        let entry = Entry {
            name: name.into(),
            wanted: shown.map(|it| (it, false).into()),
            style: Some(style.into()),
            ..Entry::default()
        };
        entry.conversion(unit).map(|conversion| (entry, conversion))
    }
}

pub const NO_FORMAT: (&str, &str) = (
    "this format shows no single figure",
    "write one as an example: `+0.0%`, `$0,000.00`",
);

impl Reader<'_> {
    /// Reads `unit`, or takes the unit of the `format`. An input is converted at once.
    pub(super) fn wanted_unit(&self, entry: &mut Entry, keys: &DeTable) -> Checked<()> {
        let stated = keys.get("unit").map(|toml| self.unit(toml)).transpose()?;
        let shown = entry
            .style
            .as_ref()
            .filter(|_| self.units)
            .map(|it| it.measure())
            .filter(|it| !it.is_bare());
        let Some((key, wanted)) =
            (stated.map(|it| ("unit", it))).or(shown.clone().map(|it| ("format", it)))
        else {
            return Ok(());
        };
        let is_shown = |it: &Measure| {
            wanted.is_same(it) || wanted.currency().is_some_and(|own| own.is_same(it))
        };
        if let Some(shown) = shown.filter(|it| !is_shown(it)) {
            let message = format!("this format is in {shown}, but the `unit` is {wanted}");
            return Err(self
                .error(Code::WrongUnit, keys["format"].span(), message)
                .into());
        }
        let typed = entry
            .written_style
            .as_deref()
            .filter(|_| entry.unit.is_bare() && key == "unit");
        let is_unread = |it: &&Style| {
            it.unit_marks().is_some() || (it.suffix == "K" && wanted.is_temperature())
        };
        if let Some(style) = typed.filter(is_unread) {
            let message = format!(
                "`{}` is not read as a unit here, so it cannot be converted",
                style.suffix.trim()
            );
            let fault = self.error(Code::WrongUnit, entry.range.clone(), message);
            return Err(fault
                .help("check its spelling, and put a space before it")
                .into());
        }
        if let Some(Origin { source, reading }) = entry.origin.as_deref()
            && let Some((written, place)) = &reading.unit
            && contradicts(written, &wanted)
        {
            let message = format!(
                "this is in {written}, but the `{key}` of `{}` is {wanted}",
                entry.name
            );
            let fault = Diagnostic::error(Code::WrongUnit, source.span(place.clone()), message);
            return Err(fault
                .related(self.chunk.span(&keys[key].span()), "set here")
                .help("give it the file's own unit, and convert it in another value")
                .into());
        }
        entry.wanted = Some((wanted, key == "unit").into());
        let Some(value) = entry.value.take() else {
            return Ok(());
        };
        let conversion = entry
            .conversion(&entry.unit)
            .map_err(|error| self.chunk.locate(error, "", &keys[key].span()))?;
        entry.value = Some(
            conversion
                .as_ref()
                .map_or(value.clone(), |it| value.converted(it)),
        );
        if let Some(conversion) = conversion {
            entry
                .written_style
                .take_if(|_| !conversion.changes_nothing());
            (entry.exact, entry.unit) =
                (entry.exact && conversion.changes_nothing(), conversion.to);
        }
        Ok(())
    }

    fn unit(&self, toml: &Toml) -> Checked<Measure> {
        let text = self.string(toml, "`unit`")?;
        let unit = match self.units {
            true => Measure::parse(text).ok_or_else(|| Measure::unknown(text)),
            false => Err(FormulaError::needs_units("`unit`")),
        };
        Ok(unit.map_err(|error| self.chunk.locate(error, "", &toml.span()))?)
    }

    /// A typed value in the unit of another.
    pub(super) fn converted(
        &self,
        toml: &Toml,
        value: Value,
        from: &Measure,
        to: &Measure,
    ) -> Checked<Value> {
        match from.conversion_to(to) {
            _ if from.is_bare() || from == to => Ok(value),
            Some(conversion) => Ok(value.converted(&conversion)),
            None => {
                let message = format!(
                    "this is {}, but belongs with {}",
                    from.described(),
                    to.described().replacen("in ", "a value in ", 1)
                );
                Err(self
                    .error(Code::WrongUnit, toml.span(), message)
                    .maybe_help(to.advice_beside(from).filter(|_| !to.is_bare()))
                    .into())
            }
        }
    }
}

/// Whether a data file's numbers, `written` with this unit, cannot be in the `wanted` one.
fn contradicts(written: &str, wanted: &Measure) -> bool {
    let Some(Meanings { units, .. }) = meanings(written) else {
        return false;
    };
    let currency = wanted.currency();
    if units
        .iter()
        .any(|it| it.is_same(wanted) || currency.as_ref().is_some_and(|own| it.is_same(own)))
    {
        return false;
    }
    match units.iter().all(|it| it.dimension().is_money()) {
        // More currencies share `$` and `kr` than the table gives a sign.
        true => units.len() == 1 || !currency.is_some_and(|it| it.is_bare_code()),
        // A letter may stand for something else, as `C` does for °C.
        false => units.iter().any(|it| it.is_like(wanted)),
    }
}

/// The names in a part of a formula, each once, and no more than can be shown.
pub fn names_within<'e>(root: &'e Expr, range: &Range<usize>) -> Vec<&'e Name> {
    let mut names = Vec::new();
    root.walk(&mut |it| {
        if let Node::Name(name) = &it.node
            && (range.is_empty() || range.contains(&it.range.start))
            && names.len() < 4
            && !names.contains(&name)
        {
            names.push(name);
        }
    });
    names
}

/// What a diagnostic says at a value's definition.
pub fn definition(span: Span, entry: &Entry) -> Related {
    let label = format!("`{}` is {}", entry.name, entry.unit.described());
    Related { span, label }
}

/// With units off, `sin(angle)` would take `"30°"` for 30 radians, and `add_days` `"2 weeks"` for 2.
pub fn refuse_ignored<'e>(
    expr: &Expr,
    functions: &Functions,
    find: &dyn Fn(&Name) -> Result<&'e Entry, FormulaError>,
) -> Result<(), FormulaError> {
    if let Node::Call(name, arguments, _) = &expr.node
        && let Some(function) = functions.get(name)
    {
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            if let Some(wanted) = parameter.unit.as_deref().and_then(Measure::parse)
                && let Some(entry) = argument.subject().and_then(|it| find(it).ok())
                && let Some(typed) = entry.written_style.as_ref().map(|it| it.measure())
                && !typed.is_bare()
                && typed.is_like(&wanted)
                && !typed.is_same(&wanted)
            {
                let what = format!("giving `{name}` a value in {typed}");
                let help = format!("without it, `{name}` would count the bare number in {wanted}");
                return Err(FormulaError::needs_units(&what)
                    .help(help)
                    .at(&argument.range));
            }
        }
    }
    (expr.children()).try_for_each(|child| refuse_ignored(child, functions, find))
}
