//! Headings' ids, made as GitHub makes them, and the table of contents.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use unicode_normalization::char::is_combining_mark;

use super::routes::composed;
use crate::document::Heading;
use crate::figure::text::zero_of;

/// Unicode's connector punctuation beyond `_`.
const CONNECTORS: &str = "‿⁀⁔︳︴﹍﹎﹏＿";

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TocEntry {
    pub level: u8,
    pub id: String,
    pub title: String,
    pub children: Vec<TocEntry>,
}

/// One id for each heading, all different unless the author set two alike.
pub(super) fn ids(headings: &[Heading]) -> Vec<String> {
    ids_of(headings, |c| {
        is_word(c) || c.is_alphabetic() || zero_of(c).is_some() || CONNECTORS.contains(c)
    })
}

/// For each heading, its second id, if it has one: that which keeps signs such as `²` and `½`, so
/// that links which spell them out work too.
pub(super) fn aliases(headings: &[Heading], ids: &[String]) -> Vec<Option<String>> {
    if headings.iter().all(|heading| heading.text.is_ascii()) {
        return Vec::new();
    }
    let taken: FxHashSet<&String> = ids.iter().collect();
    let aliases = ids_of(headings, |c| is_word(c) || c.is_alphanumeric());
    let if_free = |alias| (!taken.contains(&alias)).then_some(alias);
    aliases.into_iter().map(if_free).collect()
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_') || is_combining_mark(c)
}

fn ids_of(headings: &[Heading], is_kept: impl Fn(char) -> bool) -> Vec<String> {
    let set = headings.iter().filter_map(|heading| heading.id.as_deref());
    let mut uses: FxHashMap<String, usize> = set.map(|id| (composed(id).into_owned(), 0)).collect();
    let id_of = |heading: &Heading| {
        if let Some(id) = &heading.id {
            return composed(id).into_owned();
        }
        let mut slug = String::with_capacity(heading.text.len());
        let lower = composed(&heading.text).to_lowercase();
        slug.extend(
            (lower.chars().map(|c| if c == ' ' { '-' } else { c })).filter(|c| is_kept(*c)),
        );
        let mut id = slug.clone();
        while id.is_empty() || uses.contains_key(&id) {
            let count = uses.entry(slug.clone()).or_default();
            *count += 1;
            id = format!("{slug}-{count}");
        }
        uses.insert(id.clone(), 0);
        id
    };
    headings.iter().map(id_of).collect()
}

/// The headings as a tree, without the first `skipped`.
pub(super) fn toc(
    headings: &[Heading],
    titles: &[Cow<str>],
    ids: &[String],
    skipped: usize,
) -> Vec<TocEntry> {
    let mut top: Vec<TocEntry> = Vec::with_capacity(headings.len().min(4));
    for ((heading, title), id) in headings.iter().zip(titles).zip(ids).skip(skipped) {
        let mut siblings = &mut top;
        while let Some(last) = siblings
            .len()
            .checked_sub(1)
            .filter(|last| siblings[*last].level < heading.level)
        {
            siblings = &mut siblings[last].children;
        }
        siblings.push(TocEntry {
            level: heading.level,
            id: id.clone(),
            title: title.to_string(),
            children: Vec::new(),
        });
    }
    top
}
