//! From a TOML table to an example whose formulas are parsed but not yet evaluated.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::chunks::{Chunk, defined_twice};
use super::example::Assert;
use super::reader::{Checked, Reader, Toml};
use super::sources::SOURCES;
use super::{Entry, Example};
use crate::core::units::Level;
use crate::core::{Measure, Number, Value, canonical, is_name};
use crate::diagnostic::{Code, Diagnostic};
use crate::figure::{Style, Unit};
use crate::suggest::closest;

const RESERVED: [&str; 4] = ["assert", "functions", "literal", "none"];
const DISPLAY_KEYS: [&str; 9] = [
    "label",
    "format",
    "unit",
    "significant",
    "min",
    "max",
    "step",
    "choices",
    "mistakes",
];

/// An example on its way to being evaluated.
#[derive(Debug)]
pub struct Draft {
    pub example: Example,
    pub chunk: Chunk,
    pub diagnostics: Vec<Diagnostic>,
}

impl Reader<'_> {
    pub fn example(&mut self, name: &Spanned<impl AsRef<str>>, table: &DeTable) -> Draft {
        let mut diagnostics = Vec::from_iter(self.misnamed(name));
        let mut example = Example {
            name: canonical(name.get_ref().as_ref()).into(),
            header: name.span(),
            entries: Vec::with_capacity(table.len()),
            ..Example::default()
        };
        for (key, toml) in table {
            if key.get_ref() == "assert" {
                let listed = toml.get_ref().as_array();
                for toml in listed.map_or(std::slice::from_ref(toml), |list| list) {
                    match self.assert(toml) {
                        Ok(assert) => example.asserts.push(assert),
                        Err(diagnostic) => diagnostics.push(*diagnostic),
                    }
                }
                continue;
            }
            diagnostics.extend(
                self.misnamed(key)
                    .or_else(|| self.misspelt_assert(key, toml)),
            );
            let mut entry = Entry {
                name: canonical(key.get_ref()).into(),
                range: toml.span(),
                ..Entry::default()
            };
            // TOML has refused keys that are equal; these differ only in how accents are encoded.
            if !entry.name.is_ascii()
                && let Some((first, _)) = table
                    .iter()
                    .take(1_000)
                    .find(|it| canonical(it.0.get_ref()) == entry.name)
                && first.span() != key.span()
            {
                let [again, first] = [key, first].map(|key| self.chunk.span(&key.span()));
                diagnostics.push(defined_twice(&entry.name, again, first));
            }
            let read = match toml.get_ref() {
                DeValue::Table(keys) => self.described(&mut entry, keys, table, &mut example),
                _ => self.value(&mut entry, toml, table),
            };
            diagnostics.extend(read.err().map(|diagnostic| *diagnostic));
            example.entries.push(entry);
        }
        example.index_entries();
        let chunk = self.chunk.clone();
        Draft {
            example,
            chunk,
            diagnostics,
        }
    }

    /// Under any other key, conditions would be a list of words that checks nothing.
    fn misspelt_assert(&self, key: &Spanned<impl AsRef<str>>, toml: &Toml) -> Option<Diagnostic> {
        let name = key.get_ref().as_ref();
        let first = toml.get_ref().as_array()?.first()?.get_ref().as_str()?;
        let is_near = name.starts_with("assert") || closest(name, ["assert"]).is_some();
        (is_near && first.contains(['<', '>', '='])).then(|| {
            let message = format!("`{name}` looks like `assert`, but checks nothing");
            (self.error(Code::BadFile, key.span(), message)).help("did you mean `assert`?")
        })
    }

    fn misnamed(&self, key: &Spanned<impl AsRef<str>>) -> Option<Diagnostic> {
        let name = key.get_ref().as_ref();
        let error = |why: &str| {
            self.error(
                Code::BadFormula,
                key.span(),
                format!("`{name}` cannot be a name: {why}"),
            )
        };
        if is_name(name) {
            return RESERVED
                .contains(&name)
                .then(|| error("it is reserved").help("choose another word"));
        }
        let mended = name.replace(['-', ' ', '.'], "_");
        Some(if name.contains('-') && is_name(&mended) {
            error("a formula would read its hyphen as a minus").help(format!("name it `{mended}`"))
        } else if is_name(&mended) {
            error("a name has only letters, digits and `_`").help(format!("name it `{mended}`"))
        } else if is_name(&format!("n_{mended}")) && !name.is_empty() {
            error("a formula would read it as something else")
                .help(format!("add a word, as in `value_{mended}`"))
        } else {
            error("a name has only letters, digits and `_`")
        })
    }

    fn assert(&mut self, toml: &Toml) -> Checked<Assert> {
        let formula = self.formula(self.string(toml, "an assertion")?, toml.span())?;
        let range = toml.span();
        Ok(Assert { formula, range })
    }

    /// `{ value = …, label = … }` and its like.
    fn described(
        &mut self,
        entry: &mut Entry,
        keys: &DeTable,
        siblings: &DeTable,
        example: &mut Example,
    ) -> Checked<()> {
        let kinds = || ["value", "text"].into_iter().chain(SOURCES.map(|it| it.0));
        let file = SOURCES.into_iter().find(|it| keys.contains_key(it.0));
        let beside = file.map_or(&[][..], |it| it.1);
        let known = || {
            kinds()
                .chain(DISPLAY_KEYS)
                .chain(beside.iter().copied().filter(|it| *it != "text"))
        };
        for key in keys.keys() {
            let name: &str = key.get_ref();
            if !known().any(|known| known == name) {
                if let Some((kind, _)) = SOURCES.iter().find(|it| it.1.contains(&name)) {
                    let message = format!("`{key}` needs `{kind} = \"FILE\"` beside it");
                    return Err(self.error(Code::BadFile, key.span(), message).into());
                }
                let error = self.error(
                    Code::BadFile,
                    key.span(),
                    format!("a value has no key `{name}`"),
                );
                let all = known().collect::<Vec<_>>().join("`, `");
                return Err(error
                    .suggest(name, known())
                    .help(format!("the keys are `{all}`"))
                    .into());
            }
        }
        let mut sources = kinds()
            .filter_map(|key| Some((key, keys.get(key)?)))
            // Beside a file, `text = true` asks for words.
            .filter(|(key, toml)| !(file.is_some() && *key == "text" && toml.get_ref().is_bool()));
        let (Some((key, toml)), None) = (sources.next(), sources.next()) else {
            let message = format!(
                "`{}` needs exactly one of `{}`",
                entry.name,
                Vec::from_iter(kinds()).join("`, `")
            );
            return Err(self
                .error(Code::BadFile, entry.range.clone(), message)
                .into());
        };
        entry.range = toml.span();
        match key {
            "value" => self.value(entry, toml, siblings)?,
            "text" => {
                entry.value = Some(Value::Text(canonical(self.string(toml, "`text`")?).into()));
                entry.exact = true;
            }
            _ => {
                let origin = self.source(key, keys, example)?;
                entry.value = Some(origin.reading.value.clone());
                entry.origin = Some(origin.into());
            }
        }
        self.display(entry, keys)?;
        self.choices(entry, keys)?;
        self.mistakes(entry, keys)
    }

    fn display(&self, entry: &mut Entry, keys: &DeTable) -> Checked<()> {
        if let Some(label) = keys.get("label") {
            entry.for_readers_mut().label = Some(self.string(label, "`label`")?.into());
        }
        if let Some(format) = keys.get("format") {
            let style = Style::from_example(self.string(format, "`format`")?).ok_or_else(|| {
                self.error(Code::BadFile, format.span(), super::units::NO_FORMAT.0)
                    .help(super::units::NO_FORMAT.1)
            })?;
            entry.style = Some(style.into());
            entry.value = entry.value.take().map(|value| entry.as_formatted(value));
        }
        self.wanted_unit(entry, keys)?;
        if let Some(toml) = keys.get("significant") {
            let digits = toml
                .get_ref()
                .as_integer()
                .and_then(|it| it.as_str().parse().ok());
            let refusal = || {
                self.error(
                    Code::BadFile,
                    toml.span(),
                    "`significant` must be a count of digits, from 1 to 40",
                )
            };
            entry.significant = Some(
                digits
                    .filter(|it| (1..=40).contains(it))
                    .ok_or_else(refusal)?,
            );
        }
        let unit = entry.unit.clone();
        let bound = |key| {
            keys.get(key)
                .map(|toml| self.bound(toml, key, &unit))
                .transpose()
        };
        let bounds = (bound("min")?, bound("max")?, bound("step")?);
        let own = entry.for_readers_mut();
        (own.min, own.max, own.step) = bounds;
        let own = entry.for_readers();
        if own.step.as_ref().is_some_and(|step| !step.is_positive()) {
            return Err(self
                .error(
                    Code::BadFile,
                    keys["step"].span(),
                    "`step` must be above zero",
                )
                .into());
        }
        let Some(number) = entry.value.as_ref().and_then(Value::as_number) else {
            return Ok(());
        };
        let (side, key) = match (&own.min, &own.max) {
            (Some(min), _) if number < min => ("below", "min"),
            (_, Some(max)) if number > max => ("above", "max"),
            _ => return Ok(()),
        };
        let message = format!("`{}` is {side} its own `{key}`", entry.name);
        Err(self
            .error(Code::FailedAssertion, entry.range.clone(), message)
            .into())
    }

    pub(super) fn bound(&self, toml: &Toml, key: &str, unit: &Measure) -> Checked<Number> {
        let measured = toml.get_ref().as_str().and_then(|it| self.with_unit(it));
        let (value, _, own) = measured.map_or_else(|| self.single(toml), |it| Ok(it.0))?;
        let own = own.at_level(if key == "step" {
            Level::Difference
        } else {
            unit.level()
        });
        // `min = "$0"` suits a price for anything.
        let own = if unit.is_bare() || unit.currency().as_ref() == Some(&own) {
            unit.clone()
        } else {
            own
        };
        match self.converted(toml, value, &own, unit)? {
            Value::Number { number, .. } => Ok(number),
            _ => Err(self
                .error(
                    Code::BadFile,
                    toml.span(),
                    format!("`{key}` must be a number or a figure"),
                )
                .into()),
        }
    }
}

impl Entry {
    /// A `format` says whether a value is a percentage better than its arithmetic does.
    pub(super) fn as_formatted(&self, value: Value) -> Value {
        match &self.style {
            Some(style) => value.with_percent(style.unit != Unit::Plain),
            None => value,
        }
    }
}
