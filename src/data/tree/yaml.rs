//! YAML to a tree for each of its documents, with aliases and `<<` merges written out.

use rustc_hash::FxHashMap;
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle, StrInput};

use super::node::{Content, Meter, Node, Table};
use crate::data::Flaw;

struct Builder<'t> {
    events: Parser<'t, StrInput<'t>>,
    /// Each with how many nodes it holds.
    anchors: FxHashMap<usize, (Node, usize)>,
    meter: Meter,
}

pub fn parse(text: &str) -> Result<Vec<Node>, Flaw> {
    let mut builder = Builder {
        events: Parser::new_from_str(text),
        anchors: FxHashMap::default(),
        meter: Meter::default(),
    };
    builder.children(0)
}

impl Builder<'_> {
    /// The nodes up to the end of this list, table or file.
    fn children(&mut self, depth: usize) -> Result<Vec<Node>, Flaw> {
        let mut nodes = Vec::new();
        while let Some(next) = self.events.next() {
            let (event, span) = next.map_err(|error| {
                let at = error.marker().byte_offset().unwrap_or_default();
                Flaw::at(at..at, format!("this is not valid YAML: {}", error.info()))
            })?;
            let (range, before) = (span.byte_range().unwrap_or_default(), self.meter.nodes);
            self.meter.count(1, depth, &range)?;
            let content = match &event {
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => break,
                Event::SequenceStart { .. } => Content::List(self.children(depth + 1)?),
                Event::MappingStart { .. } => {
                    Content::Table(table(self.children(depth + 1)?).into())
                }
                Event::Scalar {
                    value,
                    style: ScalarStyle::Plain { .. },
                    tag,
                    ..
                } if tag.as_ref().is_none_or(|it| it.suffix() != "str") => plain(value),
                Event::Scalar { value, .. } => Content::Text((&**value).into()),
                Event::Alias { anchor_id, .. } => {
                    let unfinished =
                        || Flaw::at(range.clone(), "this alias stands within its own anchor");
                    let (node, size) = self.anchors.get(anchor_id).ok_or_else(unfinished)?;
                    self.meter.count(*size, depth + height(node), &range)?;
                    nodes.push(node.clone());
                    continue;
                }
                _ => continue,
            };
            let node = Node { content, range };
            if let Some(anchor) = event.anchor_id() {
                self.anchors
                    .insert(anchor, (node.clone(), self.meter.nodes - before));
            }
            nodes.push(node);
        }
        Ok(nodes)
    }
}

fn height(node: &Node) -> usize {
    let below = match &node.content {
        Content::List(items) => items.iter().map(height).max(),
        Content::Table(table) => table.0.values().map(|it| height(&it.node)).max(),
        _ => None,
    };
    below.map_or(0, |it| it + 1)
}

/// A scalar with no quotes, by YAML 1.2's core schema.
fn plain(text: &str) -> Content {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Content::Nothing,
        "true" | "True" | "TRUE" => Content::Truth(true),
        "false" | "False" | "FALSE" => Content::Truth(false),
        _ if crate::data::constant::literal(text).is_some() => Content::Number(text.into()),
        _ => Content::Text(text.into()),
    }
}

/// From keys and values in turn. A key that is a list or a table has no JSONPath.
fn table(nodes: Vec<Node>) -> Table {
    let (mut table, mut merged, mut nodes) = (Table::default(), Vec::new(), nodes.into_iter());
    while let (Some(key), Some(value)) = (nodes.next(), nodes.next()) {
        match (key.content, value) {
            (
                Content::Text(key),
                Node {
                    content: Content::List(tables),
                    ..
                },
            ) if &*key == "<<" => merged.extend(tables),
            (Content::Text(key), value) if &*key == "<<" => merged.push(value),
            (Content::Text(key) | Content::Number(key), value) => table.add(&key, value),
            (Content::Truth(key), value) => table.add(&key.to_string(), value),
            _ => {}
        }
    }
    for node in merged {
        let Content::Table(defaults) = node.content else {
            continue;
        };
        for (key, member) in defaults.in_order() {
            if !table.0.contains_key(key) {
                table.add(key, member.node.clone());
            }
        }
    }
    table
}
