//! An input that the reader picks from its `choices`. `live/choice.js` brings it to life.

use serde_json::{Value as Json, json};

use super::look::Look;
use super::model::Model;
use super::page::{Defined, Page};
use crate::core::{Expr, Node, Value};

/// The text of each choice.
pub fn texts(page: &Page, (example, at): Defined) -> Vec<String> {
    let entry = &example.entries[at];
    let look = Look::of_entry(page, entry);
    entry
        .for_readers()
        .choices
        .iter()
        .map(|it| look.write(page, it).0)
        .collect()
}

/// What its `<select>` needs.
pub fn export<'a>(defined: Defined<'a>, texts: &[String], model: &mut Model<'a>) -> Json {
    let watch = |value: &Value| {
        let literal = Expr {
            node: Node::Literal(value.clone()),
            range: 0..0,
        };
        model.watch(&literal, &[])
    };
    let values: Vec<_> = defined.0.entries[defined.1]
        .for_readers()
        .choices
        .iter()
        .map(watch)
        .collect();
    model.needs("choice");
    json!({"input": model.input(defined), "values": values, "texts": texts})
}
