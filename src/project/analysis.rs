//! The one analysis that `build`, `check`, `serve` and `lsp` share: everything up to the templates.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::attachments::Attachments;
use super::inventory::Inventory;
use super::links::Targets;
use super::listed::{Found, Listed};
use super::outline::Outline;
use super::page::{Builder, Page};
use super::sitemap::SITEMAP;
use super::theme::Theme;
use super::words::Words;
use super::{BaseUrl, Body, Settings, Timings, idle_settings, variables};
use crate::check::Checks;
use crate::diagnostic::{Code, Diagnostic};
use crate::examples::{Examples, Lock};
use crate::parallel;
use crate::render::Surroundings;
use crate::render::routes::{NOT_FOUND, Routes};
use crate::report::Report;
use crate::source::Files;

#[derive(Debug, Clone, Default)]
pub struct Options {
    pub drafts: bool,
    /// In place of the one in `addsup.toml`.
    pub base_url: Option<BaseUrl>,
    /// Whether the report leaves out the pages of `check.pages`, where the project is a site.
    pub site_only: bool,
}

/// A checked project. Read-only; a change gives a new one that shares what still holds.
#[derive(Clone, Default)]
pub struct Analysis {
    pub settings: Arc<Settings>,
    pub examples: Arc<Examples>,
    pub lock: Arc<Lock>,
    /// All but the faults that show only when a template is filled.
    pub report: Report,
    options: Options,
    /// Whether `addsup.toml` could be read. Without it, figures cannot be judged.
    pub has_settings: bool,
    pub listed: Arc<Listed>,
    pub(super) found: Arc<Found>,
    /// One for each file that was found.
    listed_pages: Vec<Arc<Page>>,
    pub(super) words: Arc<Words>,
    pub(super) inventory: Arc<Inventory>,
    pub(super) theme: Arc<Theme>,
    /// The files that were listed to go into the site as they are, by their paths there.
    stock: Arc<BTreeMap<String, Body>>,
    pub(super) attachments: Arc<Attachments>,
    pub(super) routes: Arc<Routes>,
    /// One for each page of the inventory.
    pub(super) pages: Vec<Arc<Page>>,
    pub(super) outline: Arc<Outline>,
    /// Sources that need the same place in the site.
    clashes: Vec<Diagnostic>,
}

impl Analysis {
    pub fn run(files: &Files, options: &Options, timings: &Timings) -> Self {
        let mut analysis = Self {
            options: options.clone(),
            ..Self::default()
        };
        let mut settings = match Settings::load(files) {
            Ok(settings) => settings,
            Err(fault) => {
                let examples = Examples::load(files, Default::default(), None);
                analysis.report = Report::new(
                    [&[*fault], examples.diagnostics()].concat(),
                    0,
                    Default::default(),
                );
                return analysis;
            }
        };
        settings.base_url = options.base_url.clone().unwrap_or(settings.base_url);
        analysis.words = Arc::new(Words::new(&settings.strings));
        let listed = Listed::load(files, &settings);
        let (examples, (inventory, theme)) = timings.time("examples, files and templates", || {
            parallel::join(
                || listed.load_examples(files, &settings, None),
                || {
                    // With no site, templates/ is another generator's.
                    let theme = (!listed.is_everything).then(|| Theme::load(files));
                    (Inventory::take(files, &listed), theme.unwrap_or_default())
                },
            )
        });
        analysis.lock = Arc::new(timings.time("lock", || Lock::load(files, &examples)));
        (analysis.examples, analysis.theme) = (Arc::new(examples), Arc::new(theme));
        (analysis.settings, analysis.has_settings) = (Arc::new(settings), true);
        (analysis.found, analysis.listed) = (Arc::new(listed.find(files)), Arc::new(listed));
        analysis.take_stock(inventory);
        // Each page is checked, and later drawn.
        timings.expect(2 * analysis.inventory.pages.len());
        timings.time("read, check and render pages", || {
            analysis.build_pages(files, timings, |_| None);
            analysis.check_listed(files, |_| None);
        });
        timings.time("outline and links", || {
            analysis.arrange_pages();
            analysis.join_pages(files)
        });
        analysis
    }

    /// The analysis after the files at `changed` were edited, made or removed. Only what depends
    /// on them is done again.
    pub fn update(&self, files: &Files, changed: &[String]) -> Self {
        let timings = Timings::default();
        let is_under = |path: &str, folder: &str| {
            path.strip_prefix(folder)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        if !self.has_settings
            || changed.iter().any(|path| {
                path == super::SETTINGS_FILE || path.is_empty() || is_under(path, "templates")
            })
        {
            return Self::run(files, &self.options, &timings);
        }
        let mut next = Self {
            report: Report::default(),
            pages: Vec::new(),
            ..self.clone()
        };
        let is_edit = |path: &String| self.page_at(path).is_some() && files.read(path).is_ok();
        let others: Vec<_> = changed.iter().filter(|path| !is_edit(path)).collect();
        if !others.is_empty() {
            let previous = Some(&*self.examples);
            next.examples = Arc::new(self.listed.load_examples(files, &self.settings, previous));
            next.lock = Arc::new(Lock::load(files, &next.examples));
        }
        if (others.iter()).any(|path| self.listed_at(path).is_none() || files.read(path).is_err()) {
            if Listed::load(files, &self.settings).is_everything != self.listed.is_everything {
                return Self::run(files, &self.options, &timings);
            }
            next.found = Arc::new(self.listed.find(files));
        }
        if others
            .iter()
            .any(|path| is_under(path, "content") || is_under(path, "static"))
        {
            next.take_stock(Inventory::take(files, &self.listed));
        }
        let may_keep = next.routes == self.routes
            && next.lock.is_same_file(&self.lock)
            && next.examples.has_functions_of(&self.examples);
        let (examples, same_pages) = (
            Arc::clone(&next.examples),
            Arc::ptr_eq(&next.inventory, &self.inventory),
        );
        let (inventory, same_examples) = (
            Arc::clone(&next.inventory),
            Arc::ptr_eq(&examples, &self.examples),
        );
        let keep = |page: &Arc<Page>| {
            let is_changed = changed.iter().any(|path| is_under(&page.source, path));
            (may_keep && !is_changed && (same_examples || page.still_holds(&examples)))
                .then(|| Arc::clone(page))
        };
        next.build_pages(files, &timings, |position| match same_pages {
            true => keep(&self.pages[position]),
            false => keep(self.page_at(&inventory.pages[position].source)?),
        });
        next.check_listed(files, |path| keep(self.listed_at(path)?));
        let outline = same_pages.then(|| self.outline.with_versions(&self.pages, &next.pages));
        match outline.flatten() {
            Some(outline) => next.outline = Arc::new(outline),
            None => next.arrange_pages(),
        }
        next.join_pages(files);
        next
    }

    /// The same project as it is published. Only its drafts are done again.
    pub fn without_drafts(&self, files: &Files) -> Self {
        let drafts = self.pages.iter().filter(|page| page.front.draft);
        let drafts: Vec<_> = drafts.map(|page| page.source.clone()).collect();
        let mut next = self.clone();
        next.options.drafts = false;
        match drafts.is_empty() {
            true => next,
            false => next.update(files, &drafts),
        }
    }

    fn page_at(&self, source: &str) -> Option<&Arc<Page>> {
        let position = self
            .inventory
            .pages
            .binary_search_by(|page| page.source.as_str().cmp(source));
        self.pages.get(position.ok()?)
    }

    fn listed_at(&self, source: &str) -> Option<&Arc<Page>> {
        let position = (self.listed_pages).binary_search_by(|it| it.source.as_str().cmp(source));
        self.listed_pages.get(position.ok()?)
    }

    /// Whether there is nothing for addsup itself to publish.
    pub fn has_no_site(&self) -> bool {
        self.has_settings && self.inventory.pages.is_empty()
    }

    fn reports_listed(&self) -> bool {
        !self.options.site_only || self.listed.is_everything
    }

    fn reported_listed(&self) -> impl Iterator<Item = &Arc<Page>> {
        self.listed_pages.iter().filter(|_| self.reports_listed())
    }

    /// The files of the pages that the report covers.
    pub fn page_sources(&self) -> impl Iterator<Item = &str> {
        (self.pages.iter().chain(self.reported_listed()))
            .filter(|page| !page.is_left_out)
            .map(|page| page.source.as_str())
    }

    /// What a Markdown file is checked with, by its path in the project.
    pub fn checks_for(&self, path: &str) -> Checks<'_> {
        self.listed.checks_for(path, self.checks())
    }

    fn check_listed(&mut self, files: &Files, kept: impl Fn(&str) -> Option<Arc<Page>> + Sync) {
        let all = &self.found.paths;
        let kept = parallel::map(all, |path| kept(path));
        self.listed_pages = fill_in(all, kept, |wanted| {
            Page::listed(wanted, files, &self.examples, |path| self.checks_for(path))
        });
    }

    /// The files and folders that it reads, beside those that every project has.
    pub fn other_sources(&self) -> Vec<String> {
        let is_elsewhere = |path: &&String| {
            !(self.listed.places()).any(|place| std::path::Path::new(path).starts_with(place))
        };
        (self.examples.named_data().iter())
            .chain(self.listed.places())
            .chain(self.found.paths.iter().filter(is_elsewhere))
            .chain(&self.attachments.hidden_sources)
            .cloned()
            .collect()
    }

    /// The paths in the project that a build reads, and that may lead anywhere in it.
    pub fn roving_sources(&self) -> impl Iterator<Item = &str> {
        let links = self.inventory.symlinks.iter().chain(&self.theme.symlinks);
        let others = links.chain(&self.attachments.hidden_sources);
        self.examples.data_paths().chain(others.map(String::as_str))
    }

    /// The path and the fingerprint of each page whose path `other` lacks.
    pub fn pages_not_in<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a str, u64)> {
        let may_differ = !Arc::ptr_eq(&self.inventory, &other.inventory) && other.has_settings;
        let pages = self
            .outline
            .entries
            .iter()
            .take_while(move |_| may_differ)
            .map(|it| &it.page);
        let lacked =
            pages.filter(|it| !it.source.is_empty() && other.outline.position(&it.path).is_none());
        lacked.map(|page| (page.path.as_str(), page.fingerprint))
    }

    /// What a page of this project is checked with.
    pub fn checks(&self) -> Checks<'_> {
        Checks::new(
            &self.examples,
            &self.lock,
            &self.settings.check,
            self.settings.locale(),
        )
    }

    /// Those of any page, but for its path.
    pub(super) fn surroundings(&self) -> Surroundings<'_> {
        Surroundings {
            path: "",
            routes: &self.routes,
            examples: &self.examples,
            rounding: self.settings.check.rounding,
            language: &self.settings.language,
            strings: self.words.of(&self.settings.language),
            macros: &self.settings.macros,
            loads_styles: variables::loads_styles(&self.settings, &self.words, &self.theme),
        }
    }

    fn take_stock(&mut self, inventory: Inventory) {
        let mut copied = self.theme.assets.clone();
        copied.extend(
            inventory
                .copies
                .iter()
                .map(|(path, source)| (path.clone(), Body::Copy(source.clone()))),
        );
        let sitemap = (!self.settings.base_url.origin.is_empty()).then_some(SITEMAP);
        let files = copied
            .keys()
            .map(String::as_str)
            .chain([NOT_FOUND])
            .chain(sitemap);
        let pages = inventory.pages.iter().map(|page| page.path.as_str());
        self.routes = Arc::new(Routes::new(files, pages, &self.settings.base_url.path));
        (self.stock, self.inventory) = (Arc::new(copied), Arc::new(inventory));
    }

    fn build_pages(
        &mut self,
        files: &Files,
        timings: &Timings,
        kept: impl Fn(usize) -> Option<Arc<Page>> + Send + Sync,
    ) {
        let builder = Builder {
            files,
            checks: self.checks(),
            settings: &self.settings,
            words: &self.words,
            drafts: self.options.drafts,
            around: self.surroundings(),
        };
        let all = &self.inventory.pages;
        let kept = parallel::map(0..all.len(), kept);
        self.pages = fill_in(all, kept, |wanted| builder.build(wanted, timings));
    }

    fn arrange_pages(&mut self) {
        let (outline, clashes) = parallel::join(
            || Outline::arrange(&self.pages, &self.settings),
            || self.inventory.clashes(|at| !self.pages[at].is_left_out),
        );
        (self.outline, self.clashes) = (Arc::new(outline), clashes);
    }

    /// The checks that need every page.
    fn join_pages(&mut self, files: &Files) {
        let stylesheet = idle_settings::stylesheet_path(&self.settings);
        let attachments =
            Attachments::settle(&self.stock, stylesheet.as_deref(), &self.pages, files);
        self.attachments = Arc::new(attachments);
        let targets = Targets {
            copied: &self.attachments.copied,
            routes: &self.routes,
            outline: &self.outline,
            inventory: &self.inventory,
            pages: &self.pages,
        };
        let own = |page: &Arc<Page>| {
            page.diagnostics
                .iter()
                .cloned()
                .chain(targets.broken_links(page, files))
                .collect::<Vec<_>>()
        };
        let (mut diagnostics, unused) = parallel::join(
            || parallel::flat_map(&self.pages, own),
            || self.unused_examples(),
        );
        diagnostics.extend_from_slice(&self.clashes);
        diagnostics.extend(self.reported_listed().flat_map(|it| it.diagnostics.clone()));
        if self.reports_listed() {
            diagnostics.extend_from_slice(&self.found.diagnostics);
        }
        diagnostics.extend(
            [
                self.examples.diagnostics(),
                self.lock.diagnostic.as_slice(),
                &self.inventory.diagnostics,
                &self.theme.diagnostics,
            ]
            .concat(),
        );
        // A page or a name that could not be read may be what uses an example.
        let may_hide_use = |fault: &Diagnostic| {
            matches!(
                fault.code,
                Code::UnknownName
                    | Code::BadDirective
                    | Code::BadFile
                    | Code::BadPin
                    | Code::BadBlock
                    | Code::BadFormula
            )
        };
        if !diagnostics.iter().any(may_hide_use) {
            diagnostics.extend(unused);
        }
        if !self.listed.is_everything {
            let (settings, copied) = (&self.settings, &self.attachments.copied);
            diagnostics.extend(idle_settings::unused_words(settings, &self.theme, files));
            diagnostics.extend(idle_settings::stylesheet(settings, copied, files));
        }
        diagnostics.retain_mut(|fault| self.settings.check.lower(fault));
        let pages = self.pages.iter().chain(self.reported_listed());
        let figures = pages.map(|page| page.figures).sum();
        self.report = Report::new(diagnostics, self.page_sources().count(), figures);
    }

    fn unused_examples(&self) -> Vec<Diagnostic> {
        let pages = self.pages.iter().chain(&self.listed_pages);
        let mut waiting: Vec<_> = pages.flat_map(|page| &page.reads).collect();
        let mut used = FxHashSet::with_capacity_and_hasher(waiting.len(), Default::default());
        while let Some(example) = waiting.pop() {
            if used.insert(Arc::as_ptr(example)) {
                waiting.extend(
                    example
                        .reads
                        .iter()
                        .filter_map(|name| self.examples.get(name)),
                );
            }
        }
        let unused = self
            .examples
            .iter()
            .filter(|example| !used.contains(&Arc::as_ptr(example)));
        let warn = |example: &Arc<crate::examples::Example>| {
            let warning = Diagnostic::warning(
                Code::UnusedExample,
                self.examples.span_of(example),
                format!("no page uses `{}`", example.name),
            );
            warning.help(format!(
                "put `<!-- example: {} -->` on a page, or remove it",
                example.name
            ))
        };
        unused.map(warn).collect()
    }
}

/// A page for each file: the one that is kept, or else one that `build` makes.
fn fill_in<File>(
    files: &[File],
    kept: Vec<Option<Arc<Page>>>,
    build: impl FnOnce(&[&File]) -> Vec<Arc<Page>>,
) -> Vec<Arc<Page>> {
    let wanted = files.iter().zip(&kept).filter(|(_, kept)| kept.is_none());
    let mut built = build(&wanted.map(|(file, _)| file).collect::<Vec<_>>()).into_iter();
    let pages = kept
        .into_iter()
        .filter_map(|kept| kept.or_else(|| built.next()));
    pages.collect()
}
