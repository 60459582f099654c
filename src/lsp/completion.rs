//! Completing names in pins, directives, blocks and formulas.
//!
//! What is being typed does not parse yet, so the place is told from the text before the cursor.

use serde_json::{Value as Json, json};

use super::cursor::{self, InScope, is_in_name};
use super::hover::shown_value;
use super::view::View;
use crate::examples::{Example, Examples};
use crate::order::Order;
use crate::report::counted;

/// A site may have 10,000 examples. The editor asks again as more is typed.
const MOST_ITEMS: usize = 200;

#[rustfmt::skip]
const DIRECTIVES: [(&str, &str); 5] = [
    ("skip", "exempt the next block from every check"),
    ("wrong", "the next block shows a mistake on purpose"),
    ("live", "let the reader change this scope's inputs"),
    ("vary", "offer this scope's exercises with other inputs"),
    ("code", "hold the next code block's figures against the scope"),
];
const COMMENTS: [(&str, &str); 4] = [
    ("<!--", "-->"),
    ("{/*", "*/}"),
    ("]: # (", ")"),
    ("]: # \"", "\""),
];
const LITERAL: (&str, &str) = ("literal", "this figure is not a result");
const NONE: (&str, &str) = ("none", "end the scope");

enum Place {
    Directive,
    /// In `<!-- example: … -->`.
    Scope,
    /// After the key `example`, in front matter or a block.
    ExampleKey,
    Pin(InScope),
    Formula(InScope),
}

/// With the protocol's numbers.
enum Kind {
    Function = 3,
    Variable = 6,
    Module = 9,
    Keyword = 14,
}

type Choice<'a> = (&'a str, Kind, String);

pub fn complete(view: &View, offset: usize) -> Option<Json> {
    let (text, examples) = (view.text(), &*view.analysis.examples);
    let start = text[..offset].trim_end_matches(is_in_name).len();
    let place = place(view, start)?;
    let (owner, typed) = match text[start..offset].rsplit_once('.') {
        Some((owner, typed)) => (Some(examples.get(owner)?), typed),
        None => (None, &text[start..offset]),
    };
    let range = view.buffer.range(&(offset - typed.len()..offset));
    let typed = typed.to_lowercase();
    let mut choices = match owner {
        Some(example) => values(example).collect(),
        None => choices(&place, examples),
    };
    choices.retain(|(name, ..)| name.to_lowercase().contains(&typed));
    choices.order_by_cached_key(|(name, ..)| !name.to_lowercase().starts_with(&typed));
    let is_incomplete = choices.len() > MOST_ITEMS;
    let item = |(rank, (name, kind, detail)): (usize, Choice)| {
        json!({
            "label": name,
            "kind": kind as u8,
            "detail": detail,
            "sortText": format!("{rank:03}"),
            "textEdit": {"range": range, "newText": name},
        })
    };
    let items = choices.into_iter().take(MOST_ITEMS).enumerate().map(item);
    Some(json!({"isIncomplete": is_incomplete, "items": items.collect::<Json>()}))
}

/// What may be written where a word starts at `start`.
fn place(view: &View, start: usize) -> Option<Place> {
    let line = view.text()[..start].rsplit('\n').next()?;
    if view.is_examples_file() {
        let scope = || Place::Formula(cursor::enclosing_example(view, start));
        return is_in_formula_string(line).then(scope);
    }
    let open = |(open, close): (&str, &str)| {
        let (_, rest) = line.rsplit_once(open)?;
        (!rest.contains(close)).then(|| rest.trim_start())
    };
    let comment = COMMENTS.into_iter().find_map(open);
    let is_example_key = (line.trim_start().strip_prefix("example"))
        .is_some_and(|rest| rest.trim_start().starts_with(['=', ':']));
    view.inspect(|document, checked| {
        let scope = || cursor::scope_at(view, document, checked, start);
        let is_in_block = cursor::fence_at(document, start).is_some();
        let body = document.nodes.first().map(|(_, range)| range.start);
        let is_in_front = body.is_none_or(|body| start < body);
        match comment {
            Some(rest) if rest.starts_with("example:") => Some(Place::Scope),
            Some(rest) if rest.trim_end() == "addsup:" => Some(Place::Directive),
            Some(rest) if rest.starts_with('=') => Some(Place::Pin(scope())),
            _ if open(("data-is=\"", "\"")).is_some() => Some(Place::Pin(scope())),
            _ if is_example_key && (is_in_block || is_in_front) => Some(Place::ExampleKey),
            _ if is_in_block && is_in_formula_string(line) => Some(Place::Formula(scope())),
            _ => is_in_pin(line).then(|| Place::Pin(scope())),
        }
    })?
}

/// Whether a line of TOML ends inside a string that is not known to be prose.
fn is_in_formula_string(line: &str) -> bool {
    const PROSE_KEYS: [&str; 7] = ["label", "text", "format", "csv", "column", "title", "kind"];
    let mut open = None;
    for (at, letter) in line.char_indices() {
        match (open, letter) {
            (None, '#') => return false,
            (None, '"' | '\'') => open = Some((at, letter)),
            (Some((_, quote)), _) if quote == letter => open = None,
            _ => {}
        }
    }
    open.is_some_and(|(at, _)| {
        let key = line[..at].trim_end_matches([' ', '=']);
        at > 0 && !PROSE_KEYS.contains(&&key[key.trim_end_matches(is_in_name).len()..])
    })
}

/// Whether a line ends inside the parentheses of `[…](=…`.
fn is_in_pin(line: &str) -> bool {
    let target = line.rsplit_once("](").map_or("", |(_, target)| target);
    let mut depths = target.chars().scan(1, |depth, letter| {
        *depth += i64::from(letter == '(') - i64::from(letter == ')');
        Some(*depth)
    });
    target.trim_start_matches('<').starts_with('=') && depths.all(|depth| depth > 0)
}

fn values(example: &Example) -> impl Iterator<Item = Choice<'_>> {
    let entries = example.entries.iter();
    entries.map(|entry| (entry.name.as_str(), Kind::Variable, shown_value(entry)))
}

/// The likeliest first.
fn choices<'a>(place: &'a Place, examples: &'a Examples) -> Vec<Choice<'a>> {
    let keyword = |(word, meaning): (&'static str, &str)| (word, Kind::Keyword, meaning.into());
    let names = examples.iter().map(|example| {
        let detail = counted(example.entries.len(), "value");
        (example.name.as_str(), Kind::Module, detail)
    });
    match place {
        Place::Directive => DIRECTIVES.map(keyword).into(),
        Place::Scope => names.chain([keyword(NONE)]).collect(),
        Place::ExampleKey => names.collect(),
        Place::Pin(scope) | Place::Formula(scope) => {
            let literal = matches!(place, Place::Pin(_)).then(|| keyword(LITERAL));
            let functions = (examples.functions().iter())
                .map(|it| (it.name.as_str(), Kind::Function, it.signature()));
            let own = scope.iter().flat_map(|example| values(example));
            own.chain(literal).chain(names).chain(functions).collect()
        }
    }
}
