//! What a project's folders hold, and where each thing goes in the site.

use rustc_hash::FxHashMap;

use super::listed::Listed;
use crate::diagnostic::{Code, Diagnostic};
use crate::render::routes::{NOT_FOUND, composed, page_path, parent};
use crate::source::{Files, Span, is_leftover};

#[derive(Debug, Default)]
pub struct Inventory {
    /// In the order of their sources' paths.
    pub pages: Vec<PageFile>,
    /// Files that are copied: the path in the site, and the source.
    pub copies: Vec<(String, String)>,
    pub symlinks: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct PageFile {
    pub source: String,
    pub path: String,
    /// Whether it is its folder's page.
    pub is_section: bool,
}

impl Inventory {
    pub fn take(files: &Files, listed: &Listed) -> Self {
        let mut inventory = Self::default();
        if listed.is_everything {
            return inventory;
        }
        // Hosts read `.nojekyll`, `.htaccess` and `.well-known`, so in static/ a dot hides nothing.
        let is_static = |name: &str| {
            !is_leftover(name.trim_start_matches('.'))
                && ![".#", "._", ".git", ".DS_Store", ".addsup"]
                    .iter()
                    .any(|it| name.starts_with(it))
        };
        for (folder, listing) in [
            ("content/", files.list("content")),
            ("static/", files.list_where("static", is_static)),
        ] {
            let unreadable = listing
                .faults
                .iter()
                .map(|(path, fault)| Diagnostic::unreadable(Code::BadFile, path, fault));
            inventory.diagnostics.extend(unreadable);
            inventory.symlinks.extend(listing.symlinks);
            for source in listing.paths {
                let Some(inside) = source.strip_prefix(folder) else {
                    continue;
                };
                match page_path(inside).filter(|_| folder == "content/") {
                    _ if folder == "content/" && listed.claims(&source) => {}
                    Some((path, is_section)) => inventory.pages.push(PageFile {
                        source,
                        path,
                        is_section,
                    }),
                    None => match files.open_listed(&source) {
                        Ok(_) => inventory
                            .copies
                            .push((composed(inside).into_owned(), source)),
                        Err(fault) => inventory.diagnostics.push(Diagnostic::unreadable(
                            Code::BadFile,
                            &source,
                            &fault,
                        )),
                    },
                }
            }
        }
        inventory
    }

    /// Two sources for one file, and a file where a folder is needed. Letter case is ignored,
    /// since the site must also work from a disk that ignores it.
    pub fn clashes(&self, is_published: impl Fn(usize) -> bool) -> Vec<Diagnostic> {
        let pages = self
            .pages
            .iter()
            .enumerate()
            .filter(|(at, page)| is_published(*at) && page.path != NOT_FOUND);
        let pages = pages.map(|(_, page)| (page.path.as_str(), &page.source));
        let copies = self
            .copies
            .iter()
            .map(|(path, source)| (path.as_str(), source));
        let claims: Vec<(&str, &String)> = pages.chain(copies).collect();
        let key = |path: &str| {
            let folder = path
                .strip_suffix("index.html")
                .filter(|folder| folder.is_empty() || folder.ends_with('/'));
            folder.unwrap_or(path).to_lowercase()
        };
        let clash = |path: &str, source: &str, other: &str, why: &str| {
            let message = format!("`{source}` and `{other}` both need `/{path}`{why}");
            Diagnostic::error(Code::UrlClash, Span::of_path(source), message)
                .help("rename or remove one of them")
        };
        let mut owners = FxHashMap::with_capacity_and_hasher(claims.len(), Default::default());
        let mut faults = Vec::new();
        for (path, source) in &claims {
            if let Some((other_path, other)) = owners.insert(key(path), (*path, *source)) {
                let differ_in_case =
                    other_path != *path && other_path.to_lowercase() == path.to_lowercase();
                faults.push(clash(
                    path,
                    source,
                    other,
                    if differ_in_case {
                        ", if letter case is ignored"
                    } else {
                        ""
                    },
                ));
            }
        }
        if !self.copies.is_empty() {
            for (path, source) in &claims {
                let folders = std::iter::successors(Some(*path), |path| parent(path))
                    .filter_map(|path| path.strip_suffix('/'));
                if let Some((file, other)) = folders
                    .filter_map(|folder| owners.get(&folder.to_lowercase()))
                    .next()
                {
                    faults.push(clash(file, source, other, ", as a folder and as a file"));
                }
            }
        }
        faults
    }
}
