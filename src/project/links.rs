//! Whether each link leads to a page, a file or an anchor.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Body;
use super::inventory::Inventory;
use super::outline::Outline;
use super::page::Page;
use crate::diagnostic::{Code, Diagnostic};
use crate::render::Link;
use crate::render::routes::{Routes, composed, parent};
use crate::source::{Files, Source};
use crate::suggest::closest;

/// All that a link may lead to.
pub(super) struct Targets<'a> {
    pub copied: &'a BTreeMap<String, Body>,
    pub routes: &'a Routes,
    pub outline: &'a Outline,
    pub inventory: &'a Inventory,
    /// One for each page of the inventory.
    pub pages: &'a [Arc<Page>],
}

impl Targets<'_> {
    pub fn broken_links(&self, page: &Page, files: &Files) -> Vec<Diagnostic> {
        // Pages let go of their text, and few need it back.
        let mut source: Option<Arc<Source>> = None;
        let fault = |link: &Link| {
            let (message, help) = self.why_broken(link)?;
            let source = source.get_or_insert_with(|| {
                files
                    .read_listed(&page.source)
                    .unwrap_or_else(|_| Source::new(&page.source, ""))
            });
            Some(
                Diagnostic::error(Code::BrokenLink, source.span(link.range.clone()), message)
                    .maybe_help(help),
            )
        };
        let links = page.content.links.iter().filter(|_| !page.is_left_out);
        links.filter_map(fault).collect()
    }

    fn why_broken(&self, link: &Link) -> Option<(String, Option<String>)> {
        let (target, anchor) = (&link.target, link.destination.anchor.as_str());
        let Some(path) = &link.destination.path else {
            let help = "only content/ and static/ are published; move the file there, or link to it by its full URL";
            return Some((
                format!("`{target}` leads out of the site"),
                Some(help.into()),
            ));
        };
        if self.routes.files.contains(path) || self.copied.contains_key(path) {
            return None;
        }
        let page = self
            .outline
            .position(path)
            .map(|at| &self.outline.entries[at].page);
        let is_named = |page: &&Arc<Page>| {
            link.destination
                .source
                .as_ref()
                .is_none_or(|source| *source == composed(&page.source))
        };
        let Some(page) = page.filter(is_named) else {
            let is_static_page = link.destination.source.is_none()
                && self.routes.files.contains(&format!("{path}index.html"));
            return (!is_static_page).then(|| self.why_missing(link, path));
        };
        let anchors = &page.content.anchors;
        let is_unread = page
            .diagnostics
            .iter()
            .any(|fault| fault.code == Code::BadFile);
        if matches!(anchor, "" | "top")
            || anchor.starts_with(":~:")
            || is_unread
            || anchors
                .binary_search_by(|it| it.as_str().cmp(anchor))
                .is_ok()
        {
            return None;
        }
        let help = closest(anchor, anchors.iter().map(String::as_str))
            .map(|near| format!("did you mean `#{near}`?"));
        Some((
            format!("`/{path}` has no heading or anchor `#{anchor}`"),
            help,
        ))
    }

    fn why_missing(&self, link: &Link, path: &str) -> (String, Option<String>) {
        let target = &link.target;
        let pages = &self.inventory.pages;
        let named = link
            .destination
            .source
            .as_ref()
            .and_then(|source| pages.binary_search_by(|it| it.source.cmp(source)).ok());
        if named.is_some_and(|at| self.pages[at].is_left_out) {
            return (
                format!("`{target}` is a draft"),
                Some("publish it, or build with `--drafts`".into()),
            );
        }
        let folder = parent(path).unwrap_or_default();
        let section = self
            .outline
            .position(folder)
            .map(|at| &self.outline.entries[at].children);
        let siblings = section
            .into_iter()
            .flatten()
            .take(200)
            .map(|at| self.outline.entries[*at].page.source.as_str());
        let files = self
            .inventory
            .copies
            .iter()
            .take(200)
            .filter(|(path, _)| parent(path) == Some(folder));
        let name = |path: &'_ str| path.rsplit('/').next().unwrap_or_default().to_string();
        let names: Vec<String> = siblings
            .chain(files.map(|(_, source)| source.as_str()))
            .map(name)
            .collect();
        let typed = name(target.split('#').next().unwrap_or_default());
        let help =
            match closest(&typed, names.iter().map(String::as_str)).filter(|near| *near != typed) {
                Some(near) => Some(format!("did you mean `{near}`?")),
                None if !target.contains(['.', '/']) => Some(format!(
                    "if this is a pin, its target starts with `=`: `(={target})`"
                )),
                None => None,
            };
        (format!("there is no page or file `{target}`"), help)
    }
}
