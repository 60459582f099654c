//! Each kind of block as a figure, and as a view where a reader can change what it shows.

use serde_json::{Value as Json, json};

use super::chart::Chart;
use super::look::Look;
use super::model::Model;
use super::notation::Notation;
use super::working::{Working, step};
use super::{Interactive, Page, calculator, escape, spread, table};
use crate::blocks::{Block, ChartKind, Content, Labels, MOST_TABLE_ROWS, Table, Term};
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
            | Content::Table(Table { columns: terms, .. })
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
            Content::Table(shown) => {
                let view = model
                    .as_mut()
                    .map(|model| table_view(&page, block, shown, model));
                ("listing", table::block(&page, shown), view)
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
                let names = match labels {
                    Some(Labels::Computed(edges)) if *kind == ChartKind::Histogram => {
                        edges.label.clone()
                    }
                    _ => names,
                };
                let name = block.title.as_ref().unwrap_or(&names);
                let chart = Chart {
                    page: &page,
                    kind: *kind,
                    series,
                    labels: labels.as_ref(),
                    name,
                };
                let markup = match kind {
                    ChartKind::Scatter => spread::scatter(&chart),
                    ChartKind::Histogram => spread::histogram(&chart),
                    _ => chart.markup(),
                };
                (
                    "chart",
                    markup,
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
        let start = out.len();
        *out += &format!(
            "<figure class=\"block {class}\">{}<div{mark}>{body}</div></figure>\n",
            caption.unwrap_or_default()
        );
        self.mark_piece(self.document.fences[index].scope, "div", start, out);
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
                let working = Working::new(page, expr, scope, &term.value, look, Notation::MathMl);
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
        let label = if term.is_name() || term.label != term.formula.root().to_string() {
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

fn table_view(page: &Page, block: &Block, table: &Table, model: &mut Model) -> Json {
    model.needs("listing");
    let mut columns = columns(page, block, &table.columns, model);
    for (column, total) in columns.iter_mut().zip(&table.totals) {
        if let Some(total) = total {
            column["total"] = model.watch(total.formula.root(), &block.scope).into();
        }
    }
    json!({"kind": "table", "columns": columns, "rows": table.rows, "most": MOST_TABLE_ROWS})
}

fn chart_view(chart: &Chart, block: &Block, model: &mut Model) -> Json {
    model.needs(match chart.kind {
        ChartKind::Scatter | ChartKind::Histogram => "spread",
        _ => "chart",
    });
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
        "most": chart.kind.most_rows(),
        "joined": chart.series.iter().map(|it| it.is_line).collect::<Vec<_>>(),
        "words": words,
        "labels": labels,
        "plain": chart.plain_look(),
    })
}
