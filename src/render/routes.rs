//! Where sources end up in the site, and where a link in one of them leads.
//!
//! A *path* here starts at the site's root and is not percent-encoded: `a/b/` for a page,
//! `a/pie.svg` for a file, and nothing for the home page.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use rustc_hash::FxHashSet;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::scan::non_ascii_runs;
use crate::source::{is_leftover, normalise};

pub const NOT_FOUND: &str = "404.html";
const NOT_FOUND_AS_PAGE: &str = "404/";

const ENCODED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');

/// Accents are composed, since file systems and editors differ in how they store them.
pub fn composed(text: &str) -> Cow<'_, str> {
    match is_composed(text) {
        true => text.into(),
        false => text.nfc().collect::<String>().into(),
    }
}

/// Nothing joins an ASCII character to the one before it, so only the other runs are looked at.
fn is_composed(text: &str) -> bool {
    non_ascii_runs(text).all(|run| is_nfc(&text[run.start.saturating_sub(1)..run.end]))
}

pub fn encoded(path: &str) -> Cow<'_, str> {
    utf8_percent_encode(path, ENCODED).into()
}

pub fn decoded(path: &str) -> String {
    composed(&percent_decode_str(path).decode_utf8_lossy()).into_owned()
}

/// Whether a path names a file that is itself in plain sight, in a folder that is not.
pub fn is_in_hidden_folder(path: &str) -> bool {
    let (folders, name) = path.rsplit_once('/').unwrap_or_default();
    name.contains('.')
        && name != "index.html"
        && !is_leftover(name)
        && folders.split('/').any(|folder| folder.starts_with('.'))
}

/// The page that a Markdown file gives, from its place under `content/`, and whether it is its
/// folder's page. Nothing for any other file.
pub fn page_path(source: &str) -> Option<(String, bool)> {
    let (stem, ending) = source.rsplit_once('.')?;
    if !["md", "markdown"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(ending))
    {
        return None;
    }
    let (folder, name) = stem.split_at(stem.rfind('/').map_or(0, |at| at + 1));
    let is_index = ["_index", "index", "readme"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(name));
    let path = if is_index {
        folder.into()
    } else if stem == "404" {
        NOT_FOUND.into()
    } else {
        format!("{stem}/")
    };
    Some((
        if path.is_ascii() {
            path
        } else {
            composed(&path).into_owned()
        },
        is_index,
    ))
}

/// The page above this one; nothing for the home page.
pub fn parent(path: &str) -> Option<&str> {
    let trimmed = path
        .strip_suffix('/')
        .or((!path.is_empty()).then_some(path))?;
    Some(&path[..trimmed.rfind('/').map_or(0, |at| at + 1)])
}

/// The way from a page up to the site's root.
pub fn root_from(page: &str) -> String {
    match page.matches('/').count() {
        0 => "./".into(),
        depth => "../".repeat(depth),
    }
}

/// Where a link leads within the site.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Destination {
    /// Nothing if it leaves the site's folders.
    pub path: Option<String>,
    /// For a link to a Markdown file: that file, in the project.
    pub source: Option<String>,
    pub anchor: String,
}

/// What the site has, where that changes the meaning of a link.
#[derive(Debug, Default, PartialEq)]
pub struct Routes {
    /// The paths of the files that are not pages, which tell `a/LICENSE` from the page `a/b`.
    pub files: FxHashSet<String>,
    /// The base URL's path, decoded.
    base_path: String,
    /// The pages and folders whose own paths start as the base path does.
    like_the_base: FxHashSet<String>,
    /// Whether a link to `404/` means `404.md`, as it would for a page of any other name.
    has_own_not_found: bool,
}

impl Routes {
    pub fn new<'p>(
        files: impl Iterator<Item = &'p str>,
        pages: impl Iterator<Item = &'p str>,
        base_path: &str,
    ) -> Self {
        let base_path = decoded(base_path);
        let base = &base_path[1..];
        let (mut has_source, mut has_folder) = (false, false);
        let pages = pages.inspect(|path| {
            has_source |= *path == NOT_FOUND;
            has_folder |= path.starts_with(NOT_FOUND_AS_PAGE);
        });
        let pages = pages.filter(|path| !base.is_empty() && path.starts_with(base));
        let with_folders =
            pages.flat_map(|path| std::iter::successors(Some(path), |it| parent(it)));
        let like_the_base = with_folders.map(String::from).collect();
        let files: FxHashSet<_> = files.map(String::from).collect();
        has_folder |= files.contains(&format!("{NOT_FOUND_AS_PAGE}index.html"));
        Self {
            files,
            like_the_base,
            has_own_not_found: has_source && !has_folder,
            base_path,
        }
    }

    /// A link from the root means the same under any base. Only where that leads nowhere is the
    /// base path, if it starts with that, taken to be no part of it.
    fn within_site<'t>(&self, target: &'t str) -> Option<&'t str> {
        let whole = target.strip_prefix('/')?;
        let Some(without_base) = target.strip_prefix(&self.base_path) else {
            return Some(whole);
        };
        let page = page_path(whole).map_or_else(|| folder_path(whole), |(path, _)| path);
        let exists = self.like_the_base.contains(&page)
            || self.files.contains(whole)
            || self.files.contains(&format!("{page}index.html"));
        Some(if exists { whole } else { without_base })
    }

    /// The target as the page at `page` must write it, and where it leads. Nothing for a link to
    /// another site. `source` is the page's file in the project.
    pub fn resolve(&self, target: &str, source: &str, page: &str) -> Option<(String, Destination)> {
        let scheme = target.split_once(':').map(|(scheme, _)| scheme);
        let is_scheme = |name: &str| {
            !name.is_empty()
                && name
                    .bytes()
                    .all(|b| b.is_ascii_alphanumeric() || b"+-.".contains(&b))
        };
        if target.is_empty() || target.starts_with("//") || scheme.is_some_and(is_scheme) {
            return None;
        }
        let (file, ending) = target.split_at(target.find(['?', '#']).unwrap_or(target.len()));
        let (query, anchor) = ending.split_once('#').unwrap_or((ending, ""));
        let ending = if anchor.is_ascii() {
            ending.into()
        } else {
            format!("{query}#{}", composed(anchor))
        };
        let mut destination = Destination {
            path: None,
            source: None,
            anchor: decoded(anchor),
        };
        if file.is_empty() {
            destination.path = Some(page.into());
            return Some((ending, destination));
        }
        let file = decoded(file);
        let in_project = normalise(&match self.within_site(&file) {
            Some(from_root) => format!("content/{from_root}"),
            None => format!("{}{file}", composed(parent(source).unwrap_or_default())),
        });
        if let Some(in_project) = in_project {
            let (folder, inside) = in_project.split_once('/').unwrap_or((&in_project, ""));
            destination.path = match (folder, page_path(inside)) {
                ("content" | "static", _) if self.files.contains(inside) => Some(inside.into()),
                ("content", Some((path, _))) => {
                    destination.source = Some(in_project.clone());
                    Some(path)
                }
                ("content" | "static", None) if is_in_hidden_folder(inside) => Some(inside.into()),
                ("content", None) => Some(match folder_path(inside) {
                    path if self.has_own_not_found && path == NOT_FOUND_AS_PAGE => NOT_FOUND.into(),
                    path => path,
                }),
                _ => None,
            };
        }
        let href = match &destination.path {
            None => encoded(&file).into(),
            // It is served at any depth.
            Some(path) if page == NOT_FOUND => encoded(&format!("{}{path}", self.base_path)).into(),
            Some(path) => relative(page, path),
        };
        Some((href + &ending, destination))
    }
}

fn folder_path(path: &str) -> String {
    let folder = path.strip_suffix("index.html").unwrap_or(path);
    if folder.is_empty() || folder.ends_with('/') {
        folder.into()
    } else {
        format!("{folder}/")
    }
}

fn relative(from: &str, to: &str) -> String {
    let shared = from
        .split_inclusive('/')
        .zip(to.split_inclusive('/'))
        .take_while(|(a, b)| a == b);
    let shared: usize = shared.map(|(part, _)| part.len()).sum();
    let up = "../".repeat(from[shared..].matches('/').count());
    match (up.is_empty(), &to[shared..]) {
        (true, "") => "./".into(),
        (_, down) => up + &encoded(down),
    }
}
