//! The site as a tree, in reading order.

use std::cmp::Ordering;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Settings;
use super::page::Page;
use crate::order::Order;
use crate::render::routes::{NOT_FOUND, parent};

/// The outline shows the whole of a section that has at most so many pages.
const WHOLE_SECTION: usize = 25;
/// Of a longer one, it shows so many on each side of the page, and so many beside a section above.
const REACH: usize = 7;
const REACH_ABOVE: usize = 2;

/// Entries are in reading order, the home page first.
#[derive(Debug, Clone, Default)]
pub struct Outline {
    pub entries: Vec<Entry>,
    /// The author's own 404 page, which is no part of the tree.
    pub not_found: Option<Arc<Page>>,
    positions: Arc<FxHashMap<String, usize>>,
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub page: Arc<Page>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

/// One line of the outline that a page shows.
pub struct Line {
    /// For a gap, the section whose other pages are left out.
    pub entry: usize,
    pub depth: usize,
    pub is_gap: bool,
}

impl Outline {
    pub fn arrange(pages: &[Arc<Page>], settings: &Settings) -> Self {
        let mut known: FxHashSet<&str> =
            FxHashSet::with_capacity_and_hasher(pages.len(), Default::default());
        let published: Vec<&Arc<Page>> = pages
            .iter()
            .filter(|page| !page.is_left_out && page.path != NOT_FOUND && known.insert(&page.path))
            .collect();
        let mut folders = Vec::new();
        for page in &published {
            let above = std::iter::successors(parent(&page.path), |path| parent(path));
            folders.extend(
                above
                    .take_while(|path| known.insert(path))
                    .map(|path| Arc::new(Page::of_folder(path, settings))),
            );
        }
        let mut children: FxHashMap<Option<&str>, Vec<&Arc<Page>>> = FxHashMap::default();
        for page in published.into_iter().chain(&folders) {
            children.entry(parent(&page.path)).or_default().push(page);
        }
        let mut outline = Self {
            not_found: (pages
                .iter()
                .find(|it| it.path == NOT_FOUND && !it.is_left_out))
            .cloned(),
            ..Self::default()
        };
        let mut positions = FxHashMap::with_capacity_and_hasher(pages.len(), Default::default());
        let mut waiting: Vec<_> = children
            .remove(&None)
            .into_iter()
            .flatten()
            .map(|home| (home, None))
            .collect();
        while let Some((page, parent)) = waiting.pop() {
            let position = outline.entries.len();
            positions.insert(page.path.clone(), position);
            outline.entries.push(Entry {
                page: Arc::clone(page),
                parent,
                children: Vec::new(),
            });
            parent
                .into_iter()
                .for_each(|parent: usize| outline.entries[parent].children.push(position));
            let mut own = children.remove(&Some(&page.path)).unwrap_or_default();
            own.order_by(|a, b| reading_order(b, a));
            waiting.extend(own.into_iter().map(|child| (child, Some(position))));
        }
        outline.positions = positions.into();
        outline
    }

    /// The same tree with the `new` version of each of its `old` pages, unless one would move.
    pub fn with_versions(&self, old: &[Arc<Page>], new: &[Arc<Page>]) -> Option<Self> {
        let mut outline = self.clone();
        for (old, new) in old.iter().zip(new).filter(|(a, b)| !Arc::ptr_eq(a, b)) {
            let entry = &mut outline.entries[self.position(&old.path)?];
            let stays = Arc::ptr_eq(&entry.page, old)
                && !new.is_left_out
                && reading_order(old, new).is_eq();
            entry.page = stays.then(|| Arc::clone(new))?;
        }
        Some(outline)
    }

    pub fn position(&self, path: &str) -> Option<usize> {
        self.positions.get(path).copied()
    }

    /// The home page first.
    pub fn ancestors(&self, position: usize) -> Vec<usize> {
        let mut above: Vec<_> =
            std::iter::successors(self.entries[position].parent, |at| self.entries[*at].parent)
                .collect();
        above.reverse();
        above
    }

    /// The page, its children, and the neighbours of it and of its ancestors. It does not grow
    /// with the site.
    pub fn window(&self, position: usize) -> Vec<Line> {
        let mut trail = self.ancestors(position);
        trail.push(position);
        let mut lines = Vec::new();
        self.open(&trail, 0, &mut lines);
        lines
    }

    fn open(&self, trail: &[usize], depth: usize, lines: &mut Vec<Line>) {
        let (section, next) = (trail[depth], trail.get(depth + 1));
        let children = &self.entries[section].children;
        let centre = next
            .and_then(|next| children.binary_search(next).ok())
            .unwrap_or(0);
        let reach = match children.len() {
            ..=WHOLE_SECTION => WHOLE_SECTION,
            _ if depth + 2 < trail.len() => REACH_ABOVE,
            _ => REACH,
        };
        let end = (centre.saturating_sub(reach) + 2 * reach + 1).min(children.len());
        let start = end.saturating_sub(2 * reach + 1);
        let gap = || Line {
            entry: section,
            depth,
            is_gap: true,
        };
        lines.extend((start > 0).then(gap));
        for child in &children[start..end] {
            lines.push(Line {
                entry: *child,
                depth,
                is_gap: false,
            });
            if next == Some(child) {
                self.open(trail, depth + 1, lines);
            }
        }
        lines.extend((end < children.len()).then(gap));
    }
}

/// By weight, then by date, then by name with `2` before `10`. What lacks a key comes after.
fn reading_order(a: &Page, b: &Page) -> Ordering {
    fn key(page: &Page) -> (bool, Option<i64>, bool, Option<jiff::SignedDuration>) {
        (
            page.front.weight.is_none(),
            page.front.weight,
            page.front.date.is_none(),
            page.front.date.as_ref().map(|it| it.elapsed),
        )
    }
    fn runs(path: &str) -> impl Iterator<Item = (usize, &[u8])> {
        let runs = path
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| match run[0].is_ascii_digit() {
            true => {
                let digits = &run[run.iter().take_while(|digit| **digit == b'0').count()..];
                (digits.len() + 1, digits)
            }
            false => (if run[0] == b'/' { 0 } else { usize::MAX }, run),
        })
    }
    key(a)
        .cmp(&key(b))
        .then_with(|| runs(&a.path).cmp(runs(&b.path)))
        .then_with(|| a.path.cmp(&b.path))
}
