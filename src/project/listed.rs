//! `check.pages`: the Markdown that is checked here, and that another tool publishes.

use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashMap;

use super::settings::{SETTINGS_FILE, Settings};
use super::walk::{is_markdown, keep_each_once, markdown_under};
use crate::check::Checks;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::examples::{Examples, MAIN_FILE};
use crate::order::Order;
use crate::render::routes::page_path;
use crate::source::{Files, Span, normalise, slashed};

const GLOB_MARKS: [char; 4] = ['*', '?', '[', '{'];

/// What the setting names, read from its entries alone.
#[derive(Debug, Default)]
pub struct Listed {
    entries: Vec<Entry>,
    /// Their positions. An entry can match only what lies under its base.
    by_base: FxHashMap<PathBuf, Vec<usize>>,
    /// Whether it leaves addsup no page of its own, so that the project is no site.
    pub is_everything: bool,
    faults: Vec<Diagnostic>,
}

#[derive(Debug)]
struct Entry {
    /// The file or the folder; for a glob, the folder above its first wildcard.
    base: String,
    glob: Option<Gitignore>,
    /// Whether it starts with `!`.
    leaves_out: bool,
    span: Span,
}

/// The files that the setting names today.
#[derive(Debug, Default)]
pub struct Found {
    /// In order.
    pub paths: Vec<String>,
    pub has_empty_entry: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl Entry {
    fn read(text: &str, span: Span, root: &Path) -> Result<Self, Box<Diagnostic>> {
        let refuse = |why: String| Diagnostic::error(Code::BadFile, span.clone(), why);
        let (leaves_out, text) = text
            .strip_prefix('!')
            .map_or((false, text), |it| (true, it));
        let path = normalise(text).ok_or_else(|| {
            refuse(format!("`{text}` lies outside the project"))
                .help("paths start from the folder of addsup.toml; move that up to reach more")
        })?;
        // `docs/[id].md` may be a file's name.
        let wildcard = (path.find(GLOB_MARKS)).filter(|_| !root.join(&path).exists());
        let compile = |_| {
            let mut builder = GitignoreBuilder::new("");
            builder.add_line(None, &format!("/{path}"))?.build()
        };
        let glob = (wildcard.map(compile).transpose()).map_err(|why| refuse(why.to_string()))?;
        let end = wildcard.map_or(path.len(), |at| path[..at].rfind('/').unwrap_or(0));
        Ok(Self {
            base: path[..end].into(),
            glob,
            leaves_out,
            span,
        })
    }

    fn matches(&self, path: &str) -> bool {
        // A wide entry such as `**/*.md` must not take a site's own pages away from it.
        let is_too_wide = self.base.is_empty() && !self.leaves_out && path.starts_with("content/");
        !is_too_wide
            && match &self.glob {
                Some(glob) => glob.matched_path_or_any_parents(path, false).is_ignore(),
                None => Path::new(path).starts_with(&self.base),
            }
    }
}

impl Listed {
    pub fn load(files: &Files, settings: &Settings) -> Self {
        let mut listed = Self::default();
        if settings.check.pages.is_empty() {
            return listed;
        }
        let (Ok(source), Some(root)) = (files.read(SETTINGS_FILE), files.root()) else {
            return listed;
        };
        for text in &settings.check.pages {
            match Entry::read(text.get_ref(), source.span(text.span()), root) {
                Ok(entry) => listed.entries.push(entry),
                Err(fault) => listed.faults.push(*fault),
            }
        }
        for (at, entry) in listed.entries.iter().enumerate() {
            listed
                .by_base
                .entry(PathBuf::from(&entry.base))
                .or_default()
                .push(at);
        }
        let own = files.list("content").paths;
        listed.is_everything = !own.iter().any(|path| listed.is_own_page(path));
        listed
    }

    fn any(&self, leaves_out: bool, path: &str) -> bool {
        let own = Path::new(path);
        let bases = own
            .ancestors()
            .chain(own.has_root().then_some(Path::new("")));
        let near = bases.filter_map(|it| self.by_base.get(it)).flatten();
        !self.entries.is_empty()
            && near
                .map(|at| &self.entries[*at])
                .any(|it| it.leaves_out == leaves_out && it.matches(path))
    }

    /// Whether the file is another tool's, even if it is then left out of the checks.
    pub fn claims(&self, path: &str) -> bool {
        self.any(false, path)
    }

    pub fn leaves_out(&self, path: &str) -> bool {
        self.any(true, path)
    }

    pub fn is_own_page(&self, path: &str) -> bool {
        path.strip_prefix("content/").and_then(page_path).is_some() && !self.claims(path)
    }

    /// What a Markdown file of the project is checked with, given the checks of its own pages.
    pub fn checks_for<'a>(&self, path: &str, own: Checks<'a>) -> Checks<'a> {
        match self.is_own_page(path) {
            true => own,
            false => Checks {
                strict: own.settings.strict_pages.unwrap_or(own.strict)
                    && self.claims(path)
                    && !self.leaves_out(path),
                ..own.beside_the_site()
            },
        }
    }

    /// In a repository that is no site, `examples/` is likely to be somebody else's, so it is read
    /// only in place of `examples.toml`.
    pub fn load_examples(
        &self,
        files: &Files,
        settings: &Settings,
        previous: Option<&Examples>,
    ) -> Examples {
        let has_folder = !self.is_everything || files.read(MAIN_FILE).is_err();
        Examples::load_from(files, has_folder, settings.check.arithmetic(), previous)
    }

    /// The files and folders in which a page may appear, short of the whole project.
    pub fn places(&self) -> impl Iterator<Item = &String> {
        let taken = self.entries.iter().filter(|it| !it.leaves_out);
        taken.map(|it| &it.base).filter(|base| !base.is_empty())
    }

    pub fn find(&self, files: &Files) -> Found {
        let mut diagnostics = self.faults.clone();
        let root = files.root().unwrap_or(Path::new(""));
        let name = |path: &Path| slashed(path.strip_prefix(root).unwrap_or(path));
        let (mut all, mut empty) = (Vec::new(), Vec::new());
        for entry in self.entries.iter().filter(|it| !it.leaves_out) {
            let (base, mut faults) = (root.join(&entry.base), Vec::new());
            let mut own = match base.exists() {
                true => markdown_under(&base, root, name, &mut faults),
                false => Vec::new(),
            };
            own.retain(|path| {
                entry.matches(&name(path)) && (entry.glob.is_none() || is_markdown(path))
            });
            if own.is_empty() {
                let message = format!("{} names no Markdown file", entry.span.text());
                let fault = Diagnostic::warning(Code::BadFile, entry.span.clone(), message);
                empty.push(fault.help(match base.is_dir() {
                    true => "in a folder, hidden files and those that git ignores are left out",
                    false => "paths start from the folder of addsup.toml",
                }));
            }
            faults.retain(|it| !self.leaves_out(&it.span.source.path));
            diagnostics.append(&mut faults);
            all.extend(own.into_iter().filter(|path| !self.leaves_out(&name(path))));
        }
        keep_each_once(&mut all);
        // A symlink may also lead to one of the site's own pages.
        all.retain(|path| {
            !path
                .canonicalize()
                .is_ok_and(|it| self.is_own_page(&name(&it)))
        });
        let mut paths: Vec<String> = all.iter().map(|path| name(path)).collect();
        paths.order();
        let has_empty_entry = !empty.is_empty();
        // A folder may be named before it has pages, but a check of none would mean nothing.
        let severity = if paths.is_empty() {
            Severity::Error
        } else {
            Severity::Warning
        };
        diagnostics.extend(empty.into_iter().map(|it| Diagnostic { severity, ..it }));
        Found {
            paths,
            has_empty_entry,
            diagnostics,
        }
    }
}
