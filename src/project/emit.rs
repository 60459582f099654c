//! The files of the site, from an analysis.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use super::page::Page;
use super::theme::{PAGE, SECTION};
use super::variables::Variables;
use super::{Analysis, Body, Timings, budget, sitemap};
use crate::diagnostic::{Code, Diagnostic};
use crate::parallel;
use crate::render::routes::NOT_FOUND;
use crate::render::search;
use crate::report::Report;
use crate::source::{Files, Source};

/// Takes each file of the site with its path, from many threads.
pub type Sink<'a> = &'a (dyn Fn(&str, Body) -> io::Result<()> + Sync);

impl Analysis {
    /// The report with every template filled, as a build would.
    pub fn full_report(&self, files: &Files, timings: &Timings) -> Report {
        self.report.clone().with(
            self.emit(files, timings, &|_, _| Ok(()))
                .unwrap_or_default(),
        )
    }

    /// Hands every file to `sink`, and gives the templates' faults, each once.
    pub fn emit(
        &self,
        files: &Files,
        timings: &Timings,
        sink: Sink,
    ) -> io::Result<Vec<Diagnostic>> {
        let variables = self.variables();
        // A template that runs away on one page is likely to on each.
        let has_run_away = AtomicBool::new(false);
        let page = |position: usize| {
            timings.step();
            if has_run_away.load(Ordering::Relaxed) {
                return Ok(Vec::new());
            }
            let path = format!("{}index.html", self.outline.entries[position].page.path);
            match self.draw(&variables, Some(position), files) {
                // A folder's list gives way to a file that the author put there.
                Ok(_) if self.routes.files.contains(&path) => Ok(Vec::new()),
                Ok(html) => sink(&path, html).map(|()| Vec::new()),
                Err(faults) => {
                    has_run_away.fetch_or(budget::is_spent(), Ordering::Relaxed);
                    Ok(faults)
                }
            }
        };
        let (faults, mut others) = parallel::join(
            || parallel::try_map(0..self.outline.entries.len(), page),
            || self.other_files(&variables),
        );
        let mut faults = faults?.concat();
        let not_found = self
            .draw(&variables, None, files)
            .map_err(|more| faults.extend(more))
            .ok();
        others.extend(not_found.map(|html| (NOT_FOUND.to_string(), html)));
        others.retain(|(path, _)| !self.attachments.copied.contains_key(path));
        others.extend(
            self.attachments
                .copied
                .iter()
                .map(|(path, body)| (path.clone(), body.clone())),
        );
        parallel::try_map(others, |(path, body)| sink(&path, body))?;
        crate::diagnostic::sort(&mut faults);
        faults.dedup_by(|a, b| {
            a.span.source.path == b.span.source.path && a.span.range == b.span.range
        });
        Ok(faults)
    }

    /// One file of the site, made on demand; `a/b/` stands for `a/b/index.html`.
    pub fn file(&self, path: &str, files: &Files) -> Result<Option<Body>, Vec<Diagnostic>> {
        let is_folder = path.is_empty() || path.ends_with('/');
        let path = if is_folder {
            format!("{path}index.html")
        } else {
            path.into()
        };
        if let Some(body) = self.attachments.copied.get(&path) {
            return Ok(Some(body.clone()));
        }
        let variables = self.variables();
        let position = path
            .strip_suffix("index.html")
            .and_then(|page| self.outline.position(page));
        if position.is_some() || path == NOT_FOUND {
            return self.draw(&variables, position, files).map(Some);
        }
        let may_be_made = path.starts_with("sitemap") || path.starts_with(search::FOLDER);
        let others = if may_be_made {
            self.other_files(&variables)
        } else {
            Vec::new()
        };
        Ok(others
            .into_iter()
            .find(|(own, _)| *own == path)
            .map(|(_, body)| body))
    }

    fn variables(&self) -> Variables<'_> {
        Variables::new(&self.settings, &self.words, &self.outline, &self.theme)
    }

    /// Fills the template of the page at `position`, or of the 404 page. No faults come back for
    /// templates that could not be read, since the analysis has those.
    fn draw(
        &self,
        variables: &Variables,
        position: Option<usize>,
        files: &Files,
    ) -> Result<Body, Vec<Diagnostic>> {
        let tera = self.theme.tera.as_ref().ok_or_else(Vec::new)?;
        let not_found;
        let (page, default): (&Page, _) = match position.map(|at| &self.outline.entries[at].page) {
            Some(page) => (page, if page.is_section { SECTION } else { PAGE }),
            None if let Some(own) = &self.outline.not_found => (own, NOT_FOUND),
            None => {
                not_found = Page::not_found(self.words.of(&self.settings.language));
                (&not_found, NOT_FOUND)
            }
        };
        if let Some((name, range)) = page
            .front
            .template
            .as_ref()
            .filter(|(name, _)| !tera.contains_template(name))
        {
            let source = files
                .read_listed(&page.source)
                .unwrap_or_else(|_| Source::new(&page.source, ""));
            let fault = Diagnostic::error(
                Code::BadTemplate,
                source.span(range.clone()),
                format!("there is no `{name}` in templates/"),
            );
            return Err(vec![fault.suggest(name, tera.get_template_names())]);
        }
        let name = page
            .front
            .template
            .as_ref()
            .map_or(default, |(name, _)| name);
        let fill = |wanted| {
            let (own, size) = (
                variables.page(page, position, wanted),
                page.content.html.len(),
            );
            self.theme.fill(name, variables.site(page), own, size)
        };
        // An error about a misspelt field lists all that there are.
        let html = match self.theme.templates.page_fields.get(name) {
            Some(wanted) => fill(Some(wanted)).or_else(|faults| {
                if budget::is_spent() {
                    Err(faults)
                } else {
                    fill(None)
                }
            }),
            None => fill(None),
        }?;
        Ok(Body::Bytes(html.into()))
    }

    /// The search index and the sitemap.
    fn other_files(&self, variables: &Variables) -> Vec<(String, Body)> {
        let pages = || self.outline.entries.iter().map(|entry| &entry.page);
        let mut made = Vec::new();
        if self.settings.search {
            let paths: Vec<_> = pages()
                .map(|page| crate::render::routes::encoded(&page.path))
                .collect();
            let searched = pages().zip(&paths).filter_map(|(page, path)| {
                let description = page.front.description.as_deref().unwrap_or_default();
                Some(search::Page {
                    title: &page.title,
                    path,
                    description,
                    entry: page.search.as_ref()?,
                })
            });
            made = search::index(&searched.collect::<Vec<_>>());
        }
        if !self.settings.base_url.origin.is_empty() {
            let urls: Vec<String> = pages()
                .map(|page| variables.permalink(&page.path))
                .collect();
            made.extend(sitemap::files(&urls, |name| variables.permalink(name)));
        }
        made.into_iter()
            .map(|(path, bytes)| (path, Body::Bytes(bytes.into())))
            .collect()
    }
}
