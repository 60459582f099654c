//! Picking one node of a tree, or a list of them, by JSONPath.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde_json::Value as Json;
use serde_json_path::{JsonPath, NormalizedPath, PathElement};

use super::node::{Content, Node};
use crate::core::limits::MAX_ITEMS;
use crate::core::{Value, canonical};
use crate::data::constant::{self, Wanted};
use crate::data::{Cell, Flaw, Reading, brief};
use crate::figure::text::is_currency_sign;
use crate::order::Order;
use crate::suggest::closest;

/// The longest JSONPath, in bytes.
const MAX_PATH_BYTES: usize = 500;
/// How deep its brackets may nest. The parser's time doubles with each level.
const MAX_PATH_NESTING: usize = 6;
/// The lengths of its listings, multiplied. Each may repeat all that the last one picked.
const MAX_PATH_CHOICES: usize = 1_000;
/// The most values that its filters may visit by searching from `$` again for each item.
const MAX_PATH_VISITS: usize = 100_000_000;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Query {
    pub path: String,
    /// Whether it gives a list.
    pub each: bool,
    pub wanted: Wanted,
}

/// The list of a file's documents, and the same as JSONPath reads it.
pub struct Tree {
    documents: Node,
    json: Json,
}

/// A node, and the position of each step on the way to it.
type Picked<'t> = (Vec<usize>, &'t Node);

impl Tree {
    pub(super) fn new(documents: Vec<Node>) -> Self {
        let documents = Node {
            content: Content::List(documents),
            range: 0..0,
        };
        let json = for_filters(&documents);
        Self { documents, json }
    }

    pub fn read(&self, query: &Query) -> Result<Reading, Flaw> {
        let key = if query.each { "each" } else { "path" };
        let mut picked = self.pick(&query.path, key)?;
        if query.each && !picked.is_empty() {
            self.refuse_gaps(&query.path, &picked)?;
        }
        // JSONPath leaves the order of a table's members open. An author expects the file's.
        if !Outline::of(&query.path).sets_order {
            picked.order_by(|a, b| a.0.cmp(&b.0));
        }
        let mut nodes: Vec<&Node> = picked.into_iter().map(|it| it.1).collect();
        match &nodes[..] {
            [] => return Err(self.nothing(&query.path, key)),
            [first, second, ..] if !query.each => {
                let message = format!(
                    "`{}` picks {} values, where one is meant",
                    query.path,
                    nodes.len()
                );
                return Err(Flaw::at(start(second), message)
                    .related(start(first), "it picks this too")
                    .help("narrow it with a filter, as in `$.results[?@.name == 'ours'].mean`; for a list, write `each` in place of `path`"));
            }
            [
                Node {
                    content: Content::List(items),
                    ..
                },
            ] if !items.is_empty() => nodes = items.iter().collect(),
            [one] if !query.each => return Ok(reading(one, value(one, query.wanted)?)),
            _ => {}
        }
        if nodes.len() > MAX_ITEMS {
            return Err(Flaw::in_setting(
                key,
                format!("a list holds at most {MAX_ITEMS} values"),
            ));
        }
        let items = nodes
            .iter()
            .map(|it| value(it, query.wanted))
            .collect::<Result<Vec<_>, _>>()?;
        let kind = |at: usize| {
            let currency = match (&nodes[at].content, &items[at]) {
                (Content::Text(text), Value::Number { .. }) => {
                    text.chars().find(|c| is_currency_sign(*c))
                }
                _ => None,
            };
            (std::mem::discriminant(&items[at]), currency)
        };
        if let Some(odd) = (0..items.len()).find(|at| kind(*at) != kind(0)) {
            return Err(Flaw::at(
                start(nodes[odd]),
                "this is of another kind than the list's first value",
            )
            .related(start(nodes[0]), "the first value")
            .help("leave it out with a filter, or read them all as words with `text = true`"));
        }
        Ok(reading(nodes[0], items.into()))
    }

    /// In each document, or else in the list of them, if there are several.
    fn pick(&self, path: &str, key: &'static str) -> Result<Vec<Picked<'_>>, Flaw> {
        let outline = Outline::of(path);
        if path.len() > MAX_PATH_BYTES || outline.nesting > MAX_PATH_NESTING || outline.descents > 2
        {
            let message = format!(
                "a path has at most {MAX_PATH_BYTES} bytes, {MAX_PATH_NESTING} levels of brackets, and `..` twice"
            );
            return Err(Flaw::in_setting(key, message));
        }
        if outline.counts_back {
            // The library finds nothing there, and the comparison would quietly pick other items.
            let flaw = Flaw::in_setting(key, "a filter cannot count a position from the end");
            return Err(flaw.help("use a slice, as in `value(@.times[-1:])`"));
        }
        self.refuse_slow(path, &outline, key)?;
        let path = JsonPath::parse(&canonical(path.trim())).map_err(|error| {
            Flaw::in_setting(key, format!("this is no JSONPath: {error}")).help(
                "write it as `$.results[0].mean`, or `$['a key']` where a key is not one word",
            )
        })?;
        let (Content::List(documents), Json::Array(jsons)) = (&self.documents.content, &self.json)
        else {
            return Ok(Vec::new());
        };
        let within = |at: usize, node, json| {
            let found = path.query_located(json);
            let picked = found.locations().map(|it| follow(node, at, it));
            picked.collect::<Result<Vec<_>, _>>()
        };
        let mut picked = Vec::new();
        for (at, (node, json)) in documents.iter().zip(jsons).enumerate() {
            picked.extend(within(at, node, json)?);
        }
        match picked.is_empty() && documents.len() > 1 {
            true => within(0, &self.documents, &self.json),
            false => Ok(picked),
        }
    }

    /// A query cannot be stopped once it runs, so its work is bounded beforehand.
    fn refuse_slow(&self, path: &str, outline: &Outline, key: &'static str) -> Result<(), Flaw> {
        if outline.choices > MAX_PATH_CHOICES {
            let message =
                format!("the listings of a path give at most {MAX_PATH_CHOICES} combinations");
            return Err(Flaw::in_setting(key, message));
        }
        if outline.searches.len() < 2 {
            return Ok(());
        }
        // A start that cannot be picked is reported with the whole path.
        let below = |start: &Range<usize>| {
            let picked = self.pick(&path[start.clone()], key).unwrap_or_default();
            picked.iter().map(|it| it.1.size()).sum::<usize>().max(1)
        };
        if outline
            .searches
            .iter()
            .map(below)
            .fold(1, usize::saturating_mul)
            > MAX_PATH_VISITS
        {
            let message = format!(
                "this filter searches from `$` again for each item, which may visit more than {MAX_PATH_VISITS} values"
            );
            return Err(Flaw::in_setting(key, message).help(
                "pick each list by itself, and filter in a formula, as in `means[sizes > 5]`",
            ));
        }
        Ok(())
    }

    /// `$.runs[*].mean` passes over a run with no `mean`, and the list would then be one short.
    fn refuse_gaps(&self, path: &str, picked: &[Picked]) -> Result<(), Flaw> {
        let outline = Outline::of(path);
        let Some(end) = outline.last_choice.filter(|_| outline.descents == 0) else {
            return Ok(());
        };
        let (items, rest) = (self.pick(&path[..end], "each")?, path[end..].trim());
        let depth = items.first().map_or(0, |it| it.0.len());
        let reached: FxHashSet<_> = picked.iter().filter_map(|it| it.0.get(..depth)).collect();
        let is_gap = |it: &&Picked| {
            matches!(it.1.content, Content::Table(_)) && !reached.contains(&it.0[..])
        };
        match items.iter().find(is_gap) {
            Some((_, item)) => Err(Flaw::at(
                start(item),
                format!("this item has no `{rest}`, so the list would lack it"),
            )
            .help(format!(
                "to leave such items out, pick them with a filter: `[?@{rest}]{rest}`"
            ))),
            None => Ok(()),
        }
    }

    /// Names the longest start of the path that picks something, and what that holds.
    fn nothing(&self, path: &str, key: &'static str) -> Flaw {
        let flaw = Flaw::in_setting(key, format!("`{path}` picks nothing in this file"));
        let last = path.rmatch_indices(['.', '[']).find_map(|(end, _)| {
            let (_, node) = self.pick(&path[..end], key).ok()?.into_iter().next()?;
            Some((path.split_at(end), node))
        });
        let Some(((start, rest), node)) = last else {
            return flaw;
        };
        flaw.help(match &node.content {
            Content::Table(table) => {
                let keys: Vec<&str> = table.in_order().into_iter().map(|it| it.0).collect();
                let typed = rest[1..].split(['.', '[', ']']).next().unwrap_or_default();
                match closest(typed.trim_matches(['\'', '"']), keys.iter().copied()) {
                    Some(meant) => format!("`{start}` has a key `{meant}`"),
                    None => format!(
                        "`{start}` has the keys `{}`",
                        Vec::from_iter(keys.into_iter().take(12).map(brief)).join("`, `")
                    ),
                }
            }
            Content::List(items) => {
                format!("`{start}` is a list of {}, counted from 0", items.len())
            }
            _ => format!("`{start}` is a single value"),
        })
    }
}

/// What a path's marks say, outside its quotes.
#[derive(Default)]
struct Outline {
    nesting: usize,
    descents: usize,
    /// Whether it lists or slices, and so gives an order of its own.
    sets_order: bool,
    /// Where its last wildcard, filter, slice or listing ends.
    last_choice: Option<usize>,
    /// Whether a filter has a position such as `[-1]`.
    counts_back: bool,
    /// The lengths of its listings, multiplied.
    choices: usize,
    /// For each query from `$` that may pick many nodes, its start, which picks one.
    searches: Vec<Range<usize>>,
}

impl Outline {
    fn of(path: &str) -> Self {
        let (mut outline, mut open, mut quote, mut last) = (Self::default(), Vec::new(), None, ' ');
        let mut chooses = false;
        // The query from `$` that has picked one node so far, and the brackets that are open at it.
        let mut single: Option<(Range<usize>, usize)> = None;
        // How many selectors each open bracket has had.
        let mut listed = Vec::new();
        outline.choices = 1;
        for (at, c) in path.char_indices() {
            if quote.is_none() {
                match (c, &mut single) {
                    ('$', _) => single = Some((at..at + 1, open.len())),
                    ('.' | '[', Some((start, depth))) if open.len() == *depth && last != '.' => {
                        start.end = at
                    }
                    ('@' | '(' | '&' | '|' | '=' | '<' | '>', _) => single = None,
                    (',' | ']' | ')', Some((_, depth))) if open.len() == *depth => single = None,
                    ('*' | '?' | ':' | ',' | '.', Some((start, _))) if c != '.' || last == '.' => {
                        outline.searches.push(start.clone());
                        single = None;
                    }
                    _ => {}
                }
                match c {
                    '[' => listed.push(1),
                    ',' if let (Some('['), Some(count)) = (open.last(), listed.last_mut()) => {
                        *count += 1
                    }
                    ']' => {
                        outline.choices = outline.choices.saturating_mul(listed.pop().unwrap_or(1))
                    }
                    _ => {}
                }
            }
            match c {
                _ if quote.is_some() => quote = quote.filter(|it| *it != c || last == '\\'),
                '\'' | '"' => quote = Some(c),
                '[' | '(' => {
                    let inside = path[at + 1..].split(']').next().unwrap_or_default();
                    let is_negative = inside.trim().parse().is_ok_and(|it: i64| it < 0);
                    outline.counts_back |= c == '[' && !open.is_empty() && is_negative;
                    open.push(c)
                }
                ']' | ')' => _ = open.pop(),
                ',' | ':' => outline.sets_order |= open == ['['],
                '.' => outline.descents += usize::from(last == '.'),
                _ => {}
            }
            chooses |= quote.is_none() && matches!(c, '*' | '?' | ':' | ',');
            if open.is_empty() && std::mem::take(&mut chooses) {
                outline.last_choice = Some(at + 1);
            }
            last = if last == '\\' { ' ' } else { c };
            outline.nesting = outline.nesting.max(open.len());
        }
        outline
    }
}

/// Its numbers are floats, and serve only for a filter's comparisons.
fn for_filters(node: &Node) -> Json {
    match &node.content {
        Content::Nothing => Json::Null,
        Content::Truth(truth) => (*truth).into(),
        Content::Text(text) => canonical(text).into(),
        Content::Number(text) => (text.parse().ok())
            .or_else(|| constant::literal(text)?.to_string().parse().ok())
            .map_or(Json::Null, Json::Number),
        Content::List(items) => items.iter().map(for_filters).collect(),
        Content::Table(table) => (table.0.iter())
            .map(|(key, it)| (&**key, for_filters(&it.node)))
            .collect(),
    }
}

fn follow<'t>(
    mut node: &'t Node,
    document: usize,
    path: &NormalizedPath,
) -> Result<Picked<'t>, Flaw> {
    let mut positions = vec![document];
    for step in path.iter() {
        let (position, next) = match (step, &node.content) {
            (PathElement::Index(at), Content::List(items)) => (*at, &items[*at]),
            (PathElement::Name(key), Content::Table(table)) => {
                let member = &table.0[*key];
                if let Some(again) = &member.again {
                    return Err(Flaw::at(
                        again.start..again.start,
                        format!("the key `{}` comes twice", brief(key)),
                    )
                    .related(start(&member.node), "first here"));
                }
                (member.position, &member.node)
            }
            _ => break,
        };
        positions.push(position);
        node = next;
    }
    Ok((positions, node))
}

/// A single value's bytes, or where a list or a table starts.
fn start(node: &Node) -> Range<usize> {
    match node.content {
        Content::List(_) | Content::Table(_) => node.range.start..node.range.start,
        _ => node.range.clone(),
    }
}

/// The items of a list all have the currency of the `first`.
fn reading(first: &Node, value: Value) -> Reading {
    let reading = Reading::at(start(first), value);
    match &first.content {
        Content::Text(text) => reading.with_unit_of(text.trim()),
        _ => reading,
    }
}

fn value(node: &Node, wanted: Wanted) -> Result<Value, Flaw> {
    let refusal = |message| Err(Flaw::at(start(node), message));
    match &node.content {
        Content::Truth(truth) => Ok(Value::Bool(*truth)),
        Content::Number(text) | Content::Text(text) => {
            let cell = Cell { text: text.trim().into(), range: node.range.clone() };
            let is_text = matches!(node.content, Content::Text(_));
            match wanted {
                Wanted::Number(None) if is_text => Ok(constant::in_string(&cell).unwrap_or_else(|| Value::Text(canonical(&cell.text).into()))),
                // The format itself says what a number's point is.
                Wanted::Number(_) if !is_text => constant::read(&cell, Wanted::Number(None)),
                _ => constant::read(&cell, wanted),
            }
        }
        Content::Nothing => refusal("this has no value").map_err(|it: Flaw| it.help("in a list, leave such items out with a filter, as in `$.runs[?@.mean != null].mean`")),
        Content::List(items) if items.is_empty() => refusal("this list is empty"),
        Content::List(_) => refusal("this is a list, where a single value must stand"),
        Content::Table(table) => {
            let key = table.in_order().first().map_or("KEY".into(), |it| brief(it.0));
            refusal("this is a table, where a single value must stand").map_err(|it: Flaw| it.help(format!("end the path in one of its keys, such as `.{key}`")))
        }
    }
}
