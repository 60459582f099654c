//! JSON to a tree. A raw value is a slice of the file, which gives both its digits and its place.

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::node::{Content, Meter, Node, Table};
use crate::data::Flaw;

pub fn parse(text: &str) -> Result<Node, Flaw> {
    let root = serde_json::from_str(text).map_err(|error| invalid(text, text, &error))?;
    node(text, root, 0, &mut Meter::default())
}

fn offset(file: &str, part: &str) -> usize {
    part.as_ptr().addr() - file.as_ptr().addr()
}

fn invalid(file: &str, part: &str, error: &serde_json::Error) -> Flaw {
    let above = part.split_inclusive('\n').take(error.line().max(1) - 1);
    let at = above.map(str::len).sum::<usize>() + error.column().max(1) - 1;
    let at = file.floor_char_boundary(offset(file, part) + at);
    let message = error.to_string();
    let reason = message.split(" at line ").next().unwrap_or_default();
    Flaw::at(at..at, format!("this is not valid JSON: {reason}"))
}

fn node(file: &str, raw: &RawValue, depth: usize, meter: &mut Meter) -> Result<Node, Flaw> {
    let text = raw.get();
    let range = offset(file, text)..offset(file, text) + text.len();
    meter.count(1, depth, &range)?;
    let invalid = |error| invalid(file, text, &error);
    let mut child = |raw| node(file, raw, depth + 1, meter);
    let content = match text.as_bytes().first() {
        Some(b'n') => Content::Nothing,
        Some(b't' | b'f') => Content::Truth(text == "true"),
        Some(b'"') => Content::Text(serde_json::from_str(text).map_err(invalid)?),
        Some(b'[') => {
            let items: Vec<&RawValue> = serde_json::from_str(text).map_err(invalid)?;
            Content::List(items.into_iter().map(child).collect::<Result<_, _>>()?)
        }
        Some(b'{') => {
            let members = serde_json::Deserializer::from_str(text).deserialize_map(Members);
            let mut table = Table::default();
            for (key, raw) in members.map_err(invalid)? {
                table.add(&key, child(raw)?);
            }
            Content::Table(table.into())
        }
        _ => Content::Number(text.into()),
    };
    Ok(Node { content, range })
}

/// Reads an object's members in order, with those whose key comes twice.
struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
