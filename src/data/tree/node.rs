//! A part of a JSON, TOML or YAML file.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::data::Flaw;
use crate::order::Order;

/// How deep lists and tables may nest.
pub const MAX_TREE_DEPTH: usize = 100;
/// The most nodes of one file, counting what its aliases repeat.
pub const MAX_TREE_NODES: usize = 2_000_000;

#[derive(Debug, Clone)]
pub struct Node {
    pub content: Content,
    pub range: Range<usize>,
}

#[derive(Debug, Clone)]
pub enum Content {
    Nothing,
    Truth(bool),
    /// As it is written.
    Number(Box<str>),
    Text(Box<str>),
    List(Vec<Node>),
    Table(Box<Table>),
}

#[derive(Debug, Clone, Default)]
pub struct Table(pub FxHashMap<Box<str>, Member>);

#[derive(Debug, Clone)]
pub struct Member {
    /// Its place among the table's members.
    pub position: usize,
    pub node: Node,
    /// Where its key comes a second time. Readers differ on which counts.
    pub again: Option<Range<usize>>,
}

impl Node {
    /// How many nodes it holds, with itself.
    pub fn size(&self) -> usize {
        1 + match &self.content {
            Content::List(items) => items.iter().map(Self::size).sum(),
            Content::Table(table) => table.0.values().map(|it| it.node.size()).sum(),
            _ => 0,
        }
    }
}

impl Table {
    pub fn add(&mut self, key: &str, node: Node) {
        let (key, position) = (&*crate::core::canonical(key), self.0.len());
        match self.0.get_mut(key) {
            Some(first) => first.again = Some(node.range),
            None => {
                let member = Member {
                    position,
                    node,
                    again: None,
                };
                self.0.insert(key.into(), member);
            }
        }
    }

    pub fn in_order(&self) -> Vec<(&str, &Member)> {
        let mut members: Vec<_> = self.0.iter().map(|(key, it)| (&**key, it)).collect();
        members.order_by_key(|(_, it)| it.position);
        members
    }
}

/// Holds a file to the limits while its tree is built.
#[derive(Default)]
pub struct Meter {
    pub nodes: usize,
}

impl Meter {
    pub fn count(&mut self, nodes: usize, depth: usize, range: &Range<usize>) -> Result<(), Flaw> {
        self.nodes += nodes;
        let message = match (self.nodes > MAX_TREE_NODES, depth > MAX_TREE_DEPTH) {
            (true, _) => format!("this file holds more than {MAX_TREE_NODES} values"),
            (_, true) => format!("this file nests more than {MAX_TREE_DEPTH} levels deep"),
            _ => return Ok(()),
        };
        Err(Flaw::at(range.start..range.start, message))
    }
}
