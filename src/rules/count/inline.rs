//! Items in the sentence itself: `a lid, a pan and a rack`.

use std::ops::Range;

use crate::prose::{Kind, Tag, Tokens, Word};
use crate::rules::Reason;

/// A longer stretch between two commas may be a clause.
const LONGEST_ITEM: usize = 6;

/// The items from after this token to the end of its sentence or its bracket, each without its asides.
pub fn items(tokens: &Tokens, opener: usize) -> Option<Vec<Vec<usize>>> {
    let end = tokens.sentence_around(&(opener..opener + 1)).end;
    let end = match tokens.kind(opener) {
        Kind::Open(_) => (opener..end).find(|at| matches!(tokens.kind(*at), Kind::Close(_)))?,
        _ if tokens.spells(end - 1, &[".", "!"]) => end - 1,
        _ => Some(end).filter(|_| end == tokens.len())?,
    };
    let outer = outside_brackets(tokens, opener + 1..end)?;
    let has_semicolons = outer.iter().any(|at| tokens.spells(*at, &[";"]));
    let mark = if has_semicolons { ";" } else { "," };
    let parts = outer.split(|at| tokens.spells(*at, &[mark]));
    let mut items: Vec<Vec<usize>> = parts.map(<[usize]>::to_vec).collect();
    let last = items.pop()?;
    match last.iter().position(|at| joins(tokens, *at)) {
        Some(0) => items.push(last[1..].to_vec()),
        Some(at) => items.extend([last[..at].to_vec(), last[at + 1..].to_vec()]),
        // With no `and` before its last item, a list must be plainly one.
        None if items.len() > 1 && items.iter().chain([&last]).all(|it| it.len() <= 2) => {
            items.push(last)
        }
        None => return None,
    }
    (items.len() > 1 && items.iter().all(|it| !it.is_empty())).then_some(items)
}

fn outside_brackets(tokens: &Tokens, within: Range<usize>) -> Option<Vec<usize>> {
    let (mut outer, mut depth) = (Vec::new(), 0_usize);
    for at in within {
        match tokens.kind(at) {
            Kind::Open(_) => depth += 1,
            Kind::Close(_) => depth = depth.checked_sub(1)?,
            _ if depth == 0 && !tokens.spells(at, &["\"", "“", "”", "'", "‘", "’"]) => {
                outer.push(at)
            }
            _ => {}
        }
    }
    (depth == 0).then_some(outer)
}

fn joins(tokens: &Tokens, at: usize) -> bool {
    matches!(tokens.word(at), Word::And | Word::Or) || tokens.spells(at, &["&"])
}

/// Why the pieces may not be one thing each.
pub fn why_not_whole(
    tokens: &Tokens,
    opener: usize,
    items: &[Vec<usize>],
    seems_short: bool,
) -> Option<Reason> {
    let words = || items.iter().flatten().copied();
    let is_name = |item: &Vec<usize>| {
        let first = tokens.word(item[0]);
        item.len() <= LONGEST_ITEM && (first == Word::Article || !first.ends_phrase())
    };
    let is_clause = |at: usize| {
        !(tokens.is_word(at) || tokens.kind(at).is_number() || tokens.spells(at, &["/", ","]))
            || (tokens.has(at, Tag::Clause) && !joins(tokens, at))
            || tokens.has(at, Tag::Loosener)
            || matches!(tokens.word(at), Word::Link | Word::Break | Word::Versus)
            || tokens.spells(
                at,
                &["etc", "others", "more", "both", "all", "respectively"],
            )
    };
    let is_several = |at: usize| {
        joins(tokens, at)
            || tokens.spells(at, &["/", ","])
            || tokens
                .mention(at)
                .is_some_and(|it| it.figure.value > 1.into() && tokens.is_word(at + 1))
    };
    // In `Ann, the chair, and Bob` and `a big, heavy lid and a pan` a comma parts no items.
    let has_article = |item: &Vec<usize>| tokens.word(item[0]) == Word::Article;
    let shares_article = items[1..]
        .iter()
        .all(|it| it.len() == 1 && !tokens.spelling(it[0]).starts_with(char::is_uppercase));
    let is_mixed =
        items.iter().any(has_article) && !items.iter().all(has_article) && !shares_article;
    // In brackets or after `are`, plain words may describe the things: `(fast, cheap and new)`.
    let is_proper = |item: &Vec<usize>| {
        !tokens
            .spelling(item[item.len() - 1])
            .starts_with(char::is_lowercase)
    };
    let may_describe = match tokens.spelling(opener) {
        "(" => !items.iter().all(is_proper),
        ":" | "—" => false,
        _ => {
            items.len() < 3
                || !(items.iter().all(is_proper)
                    || items.iter().all(has_article)
                    || tokens.has(opener - 1, Tag::Item))
        }
    };
    // `the twins, Ann and Bob`
    let is_plural = |item: &Vec<usize>| has_article(item) && tokens.is_plural(item[item.len() - 1]);
    if may_describe
        || !items.iter().all(is_name)
        || words().any(is_clause)
        || (!seems_short && is_mixed)
    {
        Some("read-in-part")
    } else {
        let has_joint = words().any(|at| joins(tokens, at));
        (has_joint || (seems_short && (words().any(is_several) || items.iter().any(is_plural))))
            .then_some("several-in-an-item")
    }
}
