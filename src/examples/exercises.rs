//! The keys of a value that concern its reader: `choices` and `mistakes`.

use toml::de::DeTable;

use super::reader::{Checked, Reader, Toml};
use super::{Entry, Mistake};
use crate::core::{Value, canonical};
use crate::diagnostic::Code;

const MOST_CHOICES: usize = 100;
const MOST_MISTAKES: usize = 20;

impl Reader<'_> {
    pub(super) fn choices(&self, entry: &mut Entry, keys: &DeTable) -> Checked<()> {
        let Some(toml) = keys.get("choices") else {
            return Ok(());
        };
        let refusal = |message: String| self.error(Code::BadFile, toml.span(), message);
        let own = entry.value.as_ref().filter(|_| entry.origin.is_none());
        let Some(own @ (Value::Text(_) | Value::Number { .. })) = own else {
            let message = format!(
                "`{}` has `choices`, but is no typed word or number",
                entry.name
            );
            let help = "write `{ text = \"a\", choices = [\"a\", \"b\"] }`, or `{ value = 1, choices = [1, 3] }`";
            return Err(refusal(message).help(help).into());
        };
        let items = toml.get_ref().as_array().map_or(&[][..], |it| it);
        if !(2..=MOST_CHOICES).contains(&items.len()) {
            return Err(refusal(format!("`choices` is a list of 2 to {MOST_CHOICES}")).into());
        }
        if let Some(key) = ["min", "max", "step"]
            .into_iter()
            .find(|it| keys.contains_key(*it))
        {
            return Err(refusal(format!("a value cannot have both `choices` and `{key}`")).into());
        }
        let read = |item: &Toml| -> Checked<Value> {
            Ok(match own {
                Value::Text(_) => {
                    Value::Text(canonical(self.string(item, "a choice among words")?).into())
                }
                _ => Value::from(self.bound(item, "choices", &entry.unit)?)
                    .with_percent(own.is_percent()),
            })
        };
        let mut choices = Vec::new();
        for item in items {
            let choice = read(item)?;
            if choices.contains(&choice) {
                return Err(self
                    .error(Code::BadFile, item.span(), "this choice is listed twice")
                    .into());
            }
            choices.push(choice);
        }
        if !choices.contains(own) {
            let message = format!("`{}` is not among its own `choices`", entry.name);
            return Err(self
                .error(Code::FailedAssertion, entry.range.clone(), message)
                .into());
        }
        entry.for_readers_mut().choices = choices;
        Ok(())
    }

    pub(super) fn mistakes(&mut self, entry: &mut Entry, keys: &DeTable) -> Checked<()> {
        let Some(toml) = keys.get("mistakes") else {
            return Ok(());
        };
        let Some(table) = toml
            .get_ref()
            .as_table()
            .filter(|it| it.len() <= MOST_MISTAKES)
        else {
            let message = format!(
                "`mistakes` is a table of up to {MOST_MISTAKES} formulas, each with its advice"
            );
            let help = "write `mistakes = { \"-drop\" = \"Measure from the lower price.\" }`";
            return Err(self
                .error(Code::BadFile, toml.span(), message)
                .help(help)
                .into());
        };
        let mut mistakes = Vec::new();
        for (key, advice) in table {
            if advice.get_ref().is_table() {
                let fault = self.error(
                    Code::BadFile,
                    key.span(),
                    "a formula with a dot needs quotes",
                );
                return Err(fault.help("write `\"example.name\" = \"…\"`").into());
            }
            mistakes.push(Mistake {
                formula: self.formula(key.get_ref(), key.span())?,
                value: None,
                advice: self
                    .string(advice, "the advice for a mistake")?
                    .trim()
                    .into(),
                range: key.span(),
            });
        }
        entry.for_readers_mut().mistakes = mistakes;
        Ok(())
    }
}
