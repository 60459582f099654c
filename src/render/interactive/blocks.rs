//! Each kind of block as a figure, and as a view where a reader can change what it shows.

use serde_json::{Value as Json, json};

use super::chart::Chart;
use super::look::Look;
use super::model::Model;
use super::notation::Notation;
use super::working::{Working, step};
use super::{Interactive, Page, calculator, escape, table};
use crate::blocks::{Block, ChartKind, Content, Labels, MOST_BARS, MOST_TABLE_ROWS, Term};
use crate::core::Node;

impl<'a> Interactive<'a> {
    pub fn fence(&mut self, index: usize, out: &mut String) {
        let Some(block) = &self.checked.blocks[index] else {
            return;
        };
        let page = self.page;
        let mut model = self.models.get_mut(&self.owner_of_fence(index));
        let mut varies = |term: &Term| {
            model
                .as_mut()
                .is_some_and(|it| it.varies(term.formula.root(), &block.scope))
        };
        let is_live = match &block.content {
            Content::Calculator { .. } => true,
            Content::Chart {
                labels: Some(Labels::Computed(term)),
                ..
            } if varies(term) => true,
            Content::Working(terms)
            | Content::Table(terms)
            | Content::Chart { series: terms, .. } => terms.iter().any(varies),
        };
        let mut model = model.filter(|_| is_live);
        let (class, body, view) = match &block.content {
            Content::Calculator { inputs, outputs } => {
                let Some(model) = &mut model else { return };
                let (body, view) = calculator::form(&page, inputs, outputs, &block.scope, model);
                ("calculator", body, Some(view))
            }
            Content::Working(terms) => {
                self.has_math = true;
                let (body, view) = working(&page, block, terms, model.as_deref_mut());
                ("working", body, view)
            }
            Content::Table(terms) => {
                let view = model.as_mut().map(|model| {
                    model.needs("table");
                    json!({"kind": "table", "columns": columns(&page, block, terms, model), "most": MOST_TABLE_ROWS})
                });
                ("listing", table::block(&page, terms), view)
            }
            Content::Chart {
                kind,
                series,
                labels,
            } => {
                let names: Vec<_> = series
                    .iter()
                    .map(|term| term.label.as_str())
                    .filter(|it| !it.is_empty())
                    .collect();
                let names = if names.is_empty() {
                    page.word("chart").into()
                } else {
                    names.join(", ")
                };
                let name = block.title.as_ref().unwrap_or(&names);
                let chart = Chart {
                    page: &page,
                    kind: *kind,
                    series,
                    labels: labels.as_ref(),
                    name,
                };
                (
                    "chart",
                    chart.markup(),
                    model.as_mut().map(|model| chart_view(&chart, block, model)),
                )
            }
        };
        let mut mark = String::new();
        if let Some((model, mut view)) = model.zip(view) {
            self.parts += 1;
            view["part"] = self.parts.into();
            model.views.push(view);
            mark = format!(" data-part=\"{}\"", self.parts);
        }
        let caption = block
            .title
            .as_ref()
            .map(|title| format!("<figcaption>{}</figcaption>", escape(title)));
        *out += &format!(
            "<figure class=\"block {class}\">{}<div{mark}>{body}</div></figure>\n",
            caption.unwrap_or_default()
        );
        self.is_styled = true;
    }
}

fn working(
    page: &Page,
    block: &Block,
    terms: &[Term],
    mut model: Option<&mut Model>,
) -> (String, Option<Json>) {
    let (mut html, mut rows) = (String::from("<dl tabindex=\"0\">"), Vec::new());
    for term in terms {
        let look = Look::of_term(page, term);
        let definition = match (&term.formula.root().node, &term.source) {
            (Node::Name(_), Some((example, at))) => (example.entries[*at].formula.as_ref())
                .map(|it| (it.root(), std::slice::from_ref(example))),
            _ => Some((term.formula.root(), &block.scope[..])),
        };
        let (steps, row) = match definition {
            Some((expr, scope)) => {
                let working = Working {
                    page,
                    expr,
                    scope,
                    value: &term.value,
                    look,
                    notation: Notation::MathMl,
                };
                (
                    working.write(),
                    model.as_mut().map(|model| working.export(model)),
                )
            }
            None => {
                let (text, is_rounded) = super::working::enclosed(page, &look, &term.value);
                let row = model.as_mut().map(|model| {
                    model.needs("working");
                    model.needs_look(&look);
                    json!({"forms": [], "look": look, "value": model.watch(term.formula.root(), &block.scope)})
                });
                (
                    step(
                        if is_rounded { '≈' } else { '=' },
                        &format!("<mn>{}</mn>", escape(&text)),
                    ),
                    row,
                )
            }
        };
        let label = if term.is_name() {
            &term.label
        } else {
            page.word("value")
        };
        html += &format!("<dt>{}</dt><dd>{steps}</dd>\n", escape(label));
        rows.extend(row);
    }
    (
        html + "</dl>",
        model.map(|_| json!({"kind": "working", "rows": rows})),
    )
}

fn columns(page: &Page, block: &Block, terms: &[Term], model: &mut Model) -> Vec<Json> {
    let column = |term: &Term| {
        let look = Look::of_term(page, term);
        model.needs_look(&look);
        json!({"label": term.label, "look": look, "value": model.watch(term.formula.root(), &block.scope)})
    };
    terms.iter().map(column).collect()
}

fn chart_view(chart: &Chart, block: &Block, model: &mut Model) -> Json {
    model.needs("chart");
    let (words, labels) = match chart.labels {
        Some(Labels::Written(words)) => (Some(words), None),
        Some(Labels::Computed(term)) => {
            let mut column =
                columns(chart.page, block, std::slice::from_ref(term), model).remove(0);
            column["label"] = chart.heading(term).into();
            (None, Some(column))
        }
        None => (None, None),
    };
    json!({
        "kind": "chart",
        "shape": chart.kind,
        "name": chart.name,
        "columns": columns(chart.page, block, chart.series, model),
        "most": (chart.kind != ChartKind::Line).then_some(MOST_BARS),
        "words": words,
        "labels": labels,
        "plain": chart.plain_look(),
    })
}
