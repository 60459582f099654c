//! TOML to a tree. A date is text, as it is in `examples.toml`.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::{Content, Meter, Node, Table};
use crate::data::Flaw;

pub fn parse(text: &str) -> Result<Node, Flaw> {
    let root = DeTable::parse(text).map_err(|error| {
        let message = format!("this is not valid TOML: {}", error.message());
        Flaw::at(error.span().unwrap_or_default(), message)
    })?;
    let root = Spanned::new(0..0, DeValue::Table(root.into_inner()));
    node(&root, 0, &mut Meter::default())
}

fn node(toml: &Spanned<DeValue>, depth: usize, meter: &mut Meter) -> Result<Node, Flaw> {
    let range = toml.span();
    meter.count(1, depth, &range)?;
    let mut child = |toml| node(toml, depth + 1, meter);
    let content = match toml.get_ref() {
        DeValue::String(text) => Content::Text((&**text).into()),
        DeValue::Datetime(day) => Content::Text(day.to_string().into()),
        DeValue::Integer(number) => Content::Number(number.to_string().into()),
        DeValue::Float(number) => Content::Number(number.as_str().into()),
        DeValue::Boolean(truth) => Content::Truth(*truth),
        DeValue::Array(items) => Content::List(items.iter().map(child).collect::<Result<_, _>>()?),
        DeValue::Table(members) => {
            let mut table = Table::default();
            for (key, toml) in members {
                table.add(key.get_ref(), child(toml)?);
            }
            Content::Table(table.into())
        }
    };
    Ok(Node { content, range })
}
