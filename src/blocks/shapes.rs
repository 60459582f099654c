//! Whether a block's values have the shapes that it can show.

use super::block::{Block, ChartKind, Content, Labels, Term};
use super::keys::Keys;
use super::reader::{Reader, Word};
use crate::core::{Expr, Node, Value, show_in};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::FenceKind;
use crate::figure::are_years;

/// The longest list that a calculator gives a field for each item.
const MOST_FIELDS: usize = 24;
/// The theme has a colour for each.
const MOST_SERIES: usize = 6;
pub const MOST_TABLE_ROWS: usize = 10_000;
pub const MOST_BARS: usize = 500;

const KINDS: [(&str, ChartKind); 3] = [
    ("line", ChartKind::Line),
    ("bar", ChartKind::Bar),
    ("waterfall", ChartKind::Waterfall),
];

fn is_numbers(value: &Value) -> bool {
    value.items().iter().all(|item| item.as_number().is_some())
}

fn unit_of(term: &Term) -> Option<(&str, &str)> {
    let entry = term.entry().filter(|_| term.unit.is_bare())?;
    (entry.style.as_deref().or(entry.written_style.as_deref()))?.unit_marks()
}

/// Two single values that cannot be written alike: a rate and an amount, or two named units.
fn unlike(terms: &[Term]) -> Option<(&Term, &Term)> {
    let first = terms.first()?;
    let is_other_kind = |term: &&Term| term.value.is_percent() != first.value.is_percent();
    let mut named = (terms.iter()).filter_map(|term| Some((term, unit_of(term)?)));
    let by_kind = terms.iter().find(is_other_kind).map(|other| (first, other));
    by_kind.or_else(|| {
        let (first, unit) = named.next()?;
        Some((first, named.find(|(_, marks)| *marks != unit)?.0))
    })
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
            FenceKind::Table => {
                let columns = self.terms(keys, "columns")?;
                self.table(columns)?
            }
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

    fn terms(&mut self, keys: &Keys, key: &str) -> Option<Vec<Term>> {
        let terms: Vec<_> = keys
            .get(key)?
            .words
            .iter()
            .map(|word| self.term(word))
            .collect();
        terms.into_iter().collect()
    }

    fn refuse_term<T>(&mut self, term: &Term, problem: &str, help: &str) -> Option<T> {
        self.refuse(
            &term.range,
            format!("`{}` {problem}", term.formula.text()),
            help,
        )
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
            } else if !is_numbers(&input.value)
                || !(1..=MOST_FIELDS).contains(&input.value.items().len())
            {
                (
                    format!("is not a number or a list of up to {MOST_FIELDS}"),
                    "a calculator has a field for each number",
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

    fn table(&mut self, columns: Vec<Term>) -> Option<Content> {
        self.side_by_side(&columns, MOST_TABLE_ROWS)?;
        Some(Content::Table(columns))
    }

    /// How many rows lists have, if they can share them.
    fn side_by_side(&mut self, terms: &[Term], most: usize) -> Option<usize> {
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

    fn chart(&mut self, keys: &Keys) -> Option<Content> {
        let kind = keys
            .word("kind")
            .map_or(Some(ChartKind::Line), |word| self.chart_kind(word));
        let series = self.terms(keys, "series");
        let mut labels = match keys.get("labels") {
            Some(setting) if setting.is_list => {
                if !are_years(setting.words.iter().map(|word| &*word.text)) {
                    self.prose.extend(setting.words.iter().cloned());
                }
                Some(Labels::Written(
                    setting.words.iter().map(|word| word.text.clone()).collect(),
                ))
            }
            Some(setting) => Some(Labels::Computed(self.term(&setting.words[0])?)),
            None => None,
        };
        let (kind, mut series) = (kind?, series?);
        if let Some(term) = series.iter().find(|term| !is_numbers(&term.value)) {
            return self.refuse_term(
                term,
                "holds something other than numbers",
                "words go under `labels`",
            );
        }
        self.on_one_axis(&mut series)?;
        if series.iter().all(|term| term.value.as_list().is_none()) {
            labels.get_or_insert(Labels::Written(
                series.iter().map(|term| term.label.clone()).collect(),
            ));
            series = vec![self.joined(series)?];
        }
        let (most_series, most_rows) = match kind {
            ChartKind::Line => (MOST_SERIES, usize::MAX),
            ChartKind::Bar => (MOST_SERIES, MOST_BARS),
            ChartKind::Waterfall => (1, MOST_BARS),
        };
        if let Some(term) = series.get(most_series) {
            let problem = format!("is one series too many: this chart takes {most_series}");
            return self.refuse_term(term, &problem, "give it a chart of its own");
        }
        let rows = self.side_by_side(&series, most_rows)?;
        let count = match &labels {
            Some(Labels::Written(words)) => words.len(),
            Some(Labels::Computed(term)) => term.value.items().len(),
            None => rows,
        };
        if count != rows && !(kind == ChartKind::Waterfall && count == rows + 1) {
            let message = format!("there are {count} labels for {rows} values");
            return self.refuse(
                &keys.get("labels")?.range,
                message,
                "give each value one label",
            );
        }
        Some(Content::Chart {
            kind,
            series,
            labels,
        })
    }

    /// Brings a chart's values to the unit of the first that has one.
    fn on_one_axis(&mut self, series: &mut [Term]) -> Option<()> {
        let Some(first) = series.iter().position(|it| !it.unit.is_bare()) else {
            return Some(());
        };
        let (name, unit) = (series[first].formula.clone(), series[first].unit.clone());
        for term in series.iter_mut().filter(|it| !it.unit.is_bare()) {
            let Some(conversion) = term.unit.conversion_to(&unit) else {
                let (own, first) = (term.formula.text(), name.text());
                let message = format!(
                    "`{own}` is {}, but `{first}` is {}",
                    term.unit.described(),
                    unit.described()
                );
                let fault = Diagnostic::error(
                    Code::WrongUnit,
                    self.source.span(term.range.clone()),
                    message,
                );
                self.faults
                    .push(fault.help("a chart has one axis; give it a chart of its own"));
                return None;
            };
            if !conversion.changes_nothing() {
                (term.value, term.unit, term.exact) = (
                    term.value.converted(&conversion),
                    conversion.to.clone(),
                    false,
                );
                term.formula = term
                    .formula
                    .with_root(term.formula.root().clone().converted(conversion));
            }
        }
        Some(())
    }

    fn chart_kind(&mut self, word: &Word) -> Option<ChartKind> {
        let found = KINDS
            .iter()
            .find(|(name, _)| *name == word.text)
            .map(|(_, kind)| *kind);
        let message = format!("there is no kind of chart `{}`", word.text);
        found.or_else(|| {
            self.refuse(
                &word.range,
                message,
                "the kinds are `line`, `bar` and `waterfall`",
            )
        })
    }

    /// Single values as one series, in the style of the one with the most to show.
    fn joined(&mut self, terms: Vec<Term>) -> Option<Term> {
        if let Some((first, other)) = unlike(&terms) {
            let problem = format!("is in another unit than `{}`", first.formula.text());
            return self.refuse_term(other, &problem, "the values of a series share one axis");
        }
        let richness = |term: &&Term| {
            let has_unit = unit_of(term).is_some();
            let format = term.entry().and_then(|entry| entry.style.as_ref());
            (has_unit, format.map_or(u32::MAX, |it| it.places))
        };
        let source = terms.iter().rev().max_by_key(richness)?.source.clone();
        let node = Node::List(terms.iter().map(|it| it.formula.root().clone()).collect());
        let unit = terms
            .iter()
            .find(|it| !it.unit.is_bare())
            .map(|it| it.unit.clone());
        let values: Vec<_> = terms.iter().map(|term| term.value.clone()).collect();
        let exact = terms.iter().all(|term| term.exact);
        let first = terms.into_iter().next()?;
        Some(Term {
            formula: first.formula.with_root(Expr { node, range: 0..0 }),
            label: String::new(),
            value: values.into(),
            unit: unit.unwrap_or_default(),
            exact,
            source,
            ..first
        })
    }
}
