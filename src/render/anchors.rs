//! Headings' ids, made as GitHub makes them, and the table of contents.

use rustc_hash::FxHashMap;
use serde::Serialize;
use unicode_normalization::char::is_combining_mark;

use super::routes::composed;
use crate::document::Heading;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TocEntry {
    pub level: u8,
    pub id: String,
    pub title: String,
    pub children: Vec<TocEntry>,
}

/// One id for each heading, all different unless the author set two alike.
pub(super) fn ids(headings: &[Heading]) -> Vec<String> {
    let set = headings.iter().filter_map(|heading| heading.id.as_deref());
    let mut uses: FxHashMap<String, usize> = set.map(|id| (composed(id).into_owned(), 0)).collect();
    let id_of = |heading: &Heading| {
        if let Some(id) = &heading.id {
            return composed(id).into_owned();
        }
        let slug = slug(&heading.text);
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

fn slug(title: &str) -> String {
    let is_kept = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_') || is_combining_mark(c);
    let mut slug = composed(title).to_lowercase().replace(' ', "-");
    slug.retain(is_kept);
    slug
}

/// The headings as a tree, without the first `skipped`.
pub(super) fn toc(headings: &[Heading], ids: &[String], skipped: usize) -> Vec<TocEntry> {
    let mut top: Vec<TocEntry> = Vec::new();
    for (heading, id) in headings.iter().zip(ids).skip(skipped) {
        let mut siblings = &mut top;
        while let Some(last) = siblings
            .len()
            .checked_sub(1)
            .filter(|last| siblings[*last].level < heading.level)
        {
            siblings = &mut siblings[last].children;
        }
        let title = composed(&heading.text).into_owned();
        siblings.push(TocEntry {
            level: heading.level,
            id: id.clone(),
            title,
            children: Vec::new(),
        });
    }
    top
}
