//! The files whose pages decide whether they are published: a draft's own are not, and one in a
//! hidden folder is if a page links to it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Body;
use super::page::Page;
use crate::render::routes::{is_in_hidden_folder, parent};
use crate::source::Files;

#[derive(Default)]
pub(super) struct Attachments {
    /// Every file that goes into the site as it is, by its path there.
    pub copied: Arc<BTreeMap<String, Body>>,
    /// Where a hidden file that a page links to may lie.
    pub hidden_sources: Vec<String>,
}

fn linked(pages: &[Arc<Page>], are_drafts: bool) -> impl Iterator<Item = &str> {
    let pages = pages
        .iter()
        .filter(move |page| page.is_left_out == are_drafts);
    let links = pages.flat_map(|page| &page.content.links);
    links.filter_map(|link| link.destination.path.as_deref())
}

impl Attachments {
    /// `stock` is the files that were listed, of which the theme needs `stylesheet`.
    pub fn settle(
        stock: &Arc<BTreeMap<String, Body>>,
        stylesheet: Option<&str>,
        pages: &[Arc<Page>],
        files: &Files,
    ) -> Self {
        let mut settled = Self {
            copied: Arc::clone(stock),
            hidden_sources: Vec::new(),
        };
        for path in of_drafts(stock, pages)
            .into_iter()
            .filter(|it| Some(*it) != stylesheet)
        {
            Arc::make_mut(&mut settled.copied).remove(path);
        }
        let hidden =
            linked(pages, false).filter(|it| is_in_hidden_folder(it) && !stock.contains_key(*it));
        for path in hidden.collect::<BTreeSet<_>>() {
            let sources = ["content", "static"].map(|folder| format!("{folder}/{path}"));
            let is_file = |source: &&String| {
                (files.open_confined(source))
                    .is_ok_and(|it| it.metadata().is_ok_and(|it| it.is_file()))
            };
            if let Some(source) = sources.iter().find(is_file) {
                Arc::make_mut(&mut settled.copied).insert(path.into(), Body::Copy(source.clone()));
            }
            settled.hidden_sources.extend(sources);
        }
        settled
    }
}

/// The files of content/ that no published page links to, and that a draft links to or lies beside.
fn of_drafts<'s>(stock: &'s BTreeMap<String, Body>, pages: &[Arc<Page>]) -> Vec<&'s str> {
    if !pages.iter().any(|page| page.is_left_out) {
        return Vec::new();
    }
    // For each folder that has a page of its own or holds pages, whether it is the drafts'.
    let mut folders: FxHashMap<&str, bool> = FxHashMap::default();
    for page in pages {
        if let Some(folder) = parent(&page.path).filter(|_| !page.is_section) {
            *folders.entry(folder).or_insert(true) &= page.is_left_out;
        }
    }
    folders.extend(
        pages
            .iter()
            .map(|page| (page.path.as_str(), page.is_left_out)),
    );
    folders.remove("");
    let [shown, drafted] = [false, true].map(|it| linked(pages, it).collect::<FxHashSet<_>>());
    let is_a_drafts = |(path, body): &(&String, &Body)| {
        let mut above = std::iter::successors(parent(path), |it| parent(it));
        matches!(body, Body::Copy(source) if source.starts_with("content/"))
            && !shown.contains(path.as_str())
            && (drafted.contains(path.as_str())
                || above.find_map(|it| folders.get(it)) == Some(&true))
    };
    stock
        .iter()
        .filter(is_a_drafts)
        .map(|(path, _)| path.as_str())
        .collect()
}
