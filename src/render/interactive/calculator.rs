//! A calculator's form, filled in. Its fields are read-only until `live/calculator.js` runs, so
//! that no input ever stands beside another input's result.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::digits::Verdicts;
use super::look::{Digits, Look};
use super::model::Model;
use super::{Page, choice, escape};
use crate::blocks::Term;
use crate::core::Value;
use crate::examples::Example;
use crate::figure::Style;

/// The markup, and the view that brings it to life.
pub fn form<'a>(
    page: &Page<'a>,
    inputs: &'a [Term],
    outputs: &[Term],
    scope: &[Arc<Example>],
    model: &mut Model<'a>,
) -> (String, Json) {
    let mut html =
        String::from("<form method=\"dialog\" autocomplete=\"off\"><div class=\"fields\">");
    let mut fields = Vec::new();
    for term in inputs {
        let Some((example, at)) = &term.source else {
            continue;
        };
        if !example.entries[*at].for_readers().choices.is_empty() {
            let texts = choice::texts(page, (example, *at));
            html += &select(term, &example.entries[*at].for_readers().choices, &texts);
            fields.push(choice::export((example, *at), &texts, model));
            continue;
        }
        let style = Look::of_term(page, term)
            .for_arithmetic()
            .settle(term.value.items());
        let look = Look {
            style,
            digits: Digits::Exact,
            adapts: false,
            singular: None,
        };
        let bare = Look {
            style: Style {
                prefix: "".into(),
                suffix: "".into(),
                ..look.style.clone()
            },
            ..look.clone()
        };
        // The keypad for decimals has no minus on some phones.
        let is_unsigned = example.entries[*at]
            .for_readers()
            .min
            .as_ref()
            .is_some_and(|min| !min.is_negative());
        let keypad = if is_unsigned {
            " inputmode=\"decimal\""
        } else {
            ""
        };
        for (position, value) in term.value.items().iter().enumerate() {
            let item = term.value.as_list().map(|_| position);
            let (name, label) = match item {
                Some(item) => (
                    format!("{}[{item}]", term.formula.text()),
                    format!("{} {}", term.label, item + 1),
                ),
                None => (term.formula.text().into(), term.label.clone()),
            };
            html += &format!(
                "<label><span>{}</span> <span class=\"field\">{}<input name=\"{}\" value=\"{}\"{keypad} readonly>{}</span></label>\n",
                escape(&label),
                escape(&look.style.prefix),
                escape(&name),
                escape(&bare.write(page, value).0),
                escape(&look.style.suffix),
            );
            fields.push(json!({"input": model.input((example, *at)), "item": item, "look": look}));
        }
    }
    html += "</div><div class=\"results\">";
    let mut results = Vec::new();
    let words = outputs
        .iter()
        .filter(|it| matches!(it.value, Value::Text(_) | Value::Bool(_)));
    let verdicts = Verdicts::new(*page, scope, words.map(|it| it.formula.root().clone()));
    for term in outputs {
        let look = Look::of_term(page, term);
        let defined = term
            .source
            .as_ref()
            .filter(|_| term.is_name() && term.value.as_number().is_some());
        let defined = defined.map(|(example, at)| (example, *at));
        html += &format!(
            "<label><span>{}</span> <output name=\"{}\">{}</output></label>\n",
            escape(&term.label),
            escape(term.formula.text()),
            escape(
                &verdicts
                    .enough(&look, &term.value, defined)
                    .write(page, &term.value)
                    .0
            ),
        );
        model.needs_look(&look);
        results.push(json!({"value": model.watch(term.formula.root(), scope), "look": look, "verdicts": verdicts.export(defined, model)}));
    }
    model.needs("calculator");
    (
        html + "</div></form>",
        json!({"kind": "calculator", "fields": fields, "outputs": results}),
    )
}

fn select(term: &Term, choices: &[Value], texts: &[String]) -> String {
    let option = |(choice, text): (&Value, &String)| {
        let selected = if *choice == term.value {
            " selected"
        } else {
            ""
        };
        format!("<option{selected}>{}</option>", escape(text))
    };
    format!(
        "<label{}><span>{}</span> <span class=\"field\"><select name=\"{}\" disabled>{}</select></span></label>\n",
        if term.value.as_number().is_none() {
            " class=\"words\""
        } else {
            ""
        },
        escape(&term.label),
        escape(term.formula.text()),
        choices.iter().zip(texts).map(option).collect::<String>(),
    )
}
