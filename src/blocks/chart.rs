//! Reading a `chart` block.

use super::block::{ChartKind, Content, Labels, Term};
use super::keys::Keys;
use super::reader::{Description, Reader, Word};
use super::shapes::is_numbers;
use crate::core::{Expr, Measure, Node};
use crate::diagnostic::{Code, Diagnostic};
use crate::figure::are_years;

/// The theme has a colour for each.
const MOST_SERIES: usize = 6;
const MOST_BARS: usize = 500;
const MOST_SCATTERED: usize = 5_000;

const KINDS: [(&str, ChartKind); 5] = [
    ("line", ChartKind::Line),
    ("bar", ChartKind::Bar),
    ("waterfall", ChartKind::Waterfall),
    ("scatter", ChartKind::Scatter),
    ("histogram", ChartKind::Histogram),
];

impl ChartKind {
    pub fn most_rows(self) -> Option<usize> {
        match self {
            Self::Line => None,
            Self::Scatter => Some(MOST_SCATTERED),
            _ => Some(MOST_BARS),
        }
    }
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
    pub fn chart(&mut self, keys: &Keys) -> Option<Content> {
        let kind = keys
            .word("kind")
            .map_or(Some(ChartKind::Line), |word| self.chart_kind(word));
        let mut series = self.terms(keys, "series");
        for (key, owner) in [("lines", KINDS[3]), ("edges", KINDS[4])] {
            if let Some(setting) = keys
                .get(key)
                .filter(|_| kind.is_some_and(|it| it != owner.1))
            {
                let help = format!("it goes with `kind = \"{}\"`", owner.0);
                return self.refuse(&setting.range, format!("this chart has no `{key}`"), help);
            }
        }
        if keys.get("lines").is_some() {
            let lines = self.terms(keys, "lines")?.into_iter();
            series.as_mut()?.extend(lines.map(|it| Term {
                is_line: true,
                ..it
            }));
        }
        let mut labels = match keys.get("labels") {
            Some(setting) if setting.is_list => {
                if !are_years(setting.words.iter().map(|word| &*word.text)) {
                    self.prose.extend(setting.words.iter().cloned());
                }
                Some(Labels::Written(
                    setting.words.iter().map(|word| word.text.clone()).collect(),
                ))
            }
            Some(setting) => Some(Labels::Computed(
                self.term(&setting.words[0], &setting.descriptions[0])?,
            )),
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
        if kind == ChartKind::Histogram {
            return self.histogram(keys, series);
        }
        let has_xs = matches!(&labels, Some(Labels::Computed(it)) if is_numbers(&it.value));
        if kind == ChartKind::Scatter && !has_xs {
            let range = &keys.get("labels").or(keys.get("kind"))?.range;
            let help = "name a list of numbers: `labels = \"hours\"`";
            return self.refuse(range, "a scatter plot needs its x values", help);
        }
        if series.iter().all(|term| term.value.as_list().is_none()) {
            labels.get_or_insert(Labels::Written(
                series.iter().map(|term| term.label.clone()).collect(),
            ));
            series = vec![self.joined(series)?];
        }
        let most_series = if kind == ChartKind::Waterfall {
            1
        } else {
            MOST_SERIES
        };
        if let Some(term) = series.get(most_series) {
            let problem = format!("is one series too many: this chart takes {most_series}");
            return self.refuse_term(term, &problem, "give it a chart of its own");
        }
        let rows = self.side_by_side(&series, kind.most_rows().unwrap_or(usize::MAX))?;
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
        if let (ChartKind::Scatter, Some(Labels::Computed(xs))) = (kind, &labels) {
            self.side_by_side(&[series[0].clone(), xs.clone()], MOST_SCATTERED)?;
        }
        Some(Content::Chart {
            kind,
            series,
            labels,
        })
    }

    /// The library counts the values, so that the browser does it alike.
    fn histogram(&mut self, keys: &Keys, series: Vec<Term>) -> Option<Content> {
        if let Some(setting) = keys.get("labels") {
            let help = "`edges` says where its bins start and end";
            return self.refuse(&setting.range, "a histogram has no `labels`", help);
        } else if let Some(term) = series.get(1) {
            let problem = "is one series too many: this chart takes 1";
            return self.refuse_term(term, problem, "give it a chart of its own");
        }
        self.side_by_side(&series, usize::MAX)?;
        let values = series.into_iter().next()?;
        let edges = match keys.get("edges") {
            None => self.derived("_round_edges", &[&values])?,
            Some(setting) if setting.is_list => {
                let texts: Vec<_> = setting.words.iter().map(|it| &*it.text).collect();
                let (text, range) = (format!("[{}]", texts.join(", ")), setting.range.clone());
                self.term(&Word { text, range }, &Description::default())?
            }
            Some(_) => self.terms(keys, "edges")?.pop()?,
        };
        let mut both = [values, edges];
        self.on_one_axis(&mut both)?;
        let [values, edges] = both;
        let counts = self.derived("_bins", &[&values, &edges])?;
        let counts = Term {
            label: String::new(),
            unit: Measure::default(),
            source: None,
            format: None,
            ..counts
        };
        self.side_by_side(std::slice::from_ref(&counts), MOST_BARS)?;
        let edges = Term {
            formula: edges.formula,
            value: edges.value,
            format: edges.format.or(values.format),
            ..values
        };
        Some(Content::Chart {
            kind: ChartKind::Histogram,
            series: vec![counts],
            labels: Some(Labels::Computed(edges)),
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
                term.convert(conversion);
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
                "the kinds are `line`, `bar`, `waterfall`, `scatter` and `histogram`",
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
