//! Whether a block's values have the shapes that it can show.

use super::block::{Block, Content, Term};
use super::keys::Keys;
use super::reader::Reader;
use crate::core::{Value, show_in};
use crate::document::FenceKind;

/// The longest list that a calculator gives a field for each item.
const MOST_FIELDS: usize = 24;

pub fn is_numbers(value: &Value) -> bool {
    value.items().iter().all(|item| item.as_number().is_some())
}

impl Reader<'_> {
    pub fn block(&mut self, kind: FenceKind, keys: &Keys) -> Option<Block> {
        let title = keys.word("title").cloned();
        self.prose.extend(title.clone());
        let content = match kind {
            FenceKind::Calculator => {
                let (inputs, outputs) = (self.terms(keys, "inputs"), self.terms(keys, "outputs"));
                self.calculator(inputs?, outputs?)?
            }
            FenceKind::Working => Content::Working(self.terms(keys, "values")?),
            FenceKind::Table => Content::Table(self.table(keys)?),
            FenceKind::Chart => self.chart(keys)?,
        };
        Some(Block {
            title: title
                .map(|word| word.text)
                .filter(|text| !text.trim().is_empty()),
            scope: self.scope.clone(),
            content,
        })
    }

    pub fn terms(&mut self, keys: &Keys, key: &str) -> Option<Vec<Term>> {
        let setting = keys.get(key)?;
        let each = setting.words.iter().zip(&setting.descriptions);
        let terms: Vec<_> = each
            .map(|(word, description)| self.term(word, description))
            .collect();
        terms.into_iter().collect()
    }

    fn calculator(&mut self, inputs: Vec<Term>, outputs: Vec<Term>) -> Option<Content> {
        for (position, input) in inputs.iter().enumerate() {
            let entry = input
                .entry()
                .filter(|entry| input.is_name() && entry.is_input());
            let is_same = |other: &Term| {
                other
                    .entry()
                    .zip(entry)
                    .is_some_and(|(a, b)| std::ptr::eq(a, b))
            };
            let (problem, help) = if entry.is_none() {
                (
                    "is computed, so a reader cannot change it".into(),
                    "list it under `outputs`",
                )
            } else if entry.is_some_and(|it| it.for_readers().choices.is_empty())
                && (!is_numbers(&input.value)
                    || !(1..=MOST_FIELDS).contains(&input.value.items().len()))
            {
                (
                    format!("is not a number or a list of up to {MOST_FIELDS}"),
                    "a calculator has a field for each number; give a word its `choices`",
                )
            } else if inputs[..position].iter().any(is_same) {
                ("is listed twice".into(), "remove one")
            } else {
                continue;
            };
            self.refuse_term::<()>(input, &problem, help);
        }
        Some(Content::Calculator { inputs, outputs })
    }

    /// How many rows lists have, if they can share them.
    pub fn side_by_side(&mut self, terms: &[Term], most: usize) -> Option<usize> {
        let first = terms.first()?;
        let rows = first.value.items().len();
        let mut days = None;
        for term in terms {
            let Some(list) = term.value.as_list() else {
                let problem = format!("is {}, and not a list", show_in(&term.value, &term.unit));
                return self.refuse_term(term, &problem, "a `working` block shows single values");
            };
            if list.items.len() != rows {
                let problem = format!(
                    "has {} values, but `{}` has {rows}",
                    list.items.len(),
                    first.formula.text()
                );
                return self.refuse_term(
                    term,
                    &problem,
                    "take a slice of the longer list, as in `xs[1:]`",
                );
            }
            if list
                .dates
                .as_ref()
                .is_some_and(|own| *days.get_or_insert(own) != own)
            {
                let help = "`on_dates_of(a, b)` keeps the days of `a` that `b` has too";
                return self.refuse_term(term, "has other dates than the series before it", help);
            }
        }
        match rows {
            0 => self.refuse_term(first, "is empty", "there would be nothing to show"),
            _ if rows > most => {
                let problem = format!("has {rows} values, and this block shows at most {most}");
                self.refuse_term(
                    first,
                    &problem,
                    "take a slice or `monthly(…)`, or draw a line chart",
                )
            }
            _ => Some(rows),
        }
    }
}
