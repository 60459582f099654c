//! One page's own work: read, parse, check and render. It needs no other page.

use std::sync::Arc;

use super::Settings;
use super::inventory::PageFile;
use crate::check::{self, Tally};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{self, Dialect, Document, FrontMatter};
use crate::examples::{Example, Examples};
use crate::figure::text::BARRIER;
use crate::render::routes::composed;
use crate::render::{self, Content, Surroundings, search};
use crate::source::Files;

#[derive(Debug, Default)]
pub struct Page {
    /// Its file in the project; empty for a folder that has no page of its own.
    pub source: String,
    pub path: String,
    pub is_section: bool,
    pub title: String,
    pub front: FrontMatter,
    /// Whether it is a draft that this build leaves out. Such a page is not judged.
    pub is_left_out: bool,
    pub content: Content,
    pub search: Option<search::Entry>,
    pub figures: Tally,
    pub diagnostics: Vec<Diagnostic>,
    pub reads: Vec<Arc<Example>>,
    /// Whether it would come out the same for as long as its file and `reads` do.
    is_settled: bool,
}

impl Page {
    pub fn build(
        file: &PageFile,
        files: &Files,
        settings: &Settings,
        drafts: bool,
        around: &Surroundings,
    ) -> Self {
        let mut page = Self {
            source: file.source.clone(),
            path: file.path.clone(),
            is_section: file.is_section,
            ..Self::default()
        };
        let source = match files.read_listed(&file.source) {
            Ok(source) => source,
            Err(error) => {
                page.diagnostics
                    .push(Diagnostic::unreadable(Code::BadFile, &file.source, &error));
                return page;
            }
        };
        let mut document = document::parse(&source, Dialect::Page, settings.locale());
        let checked = check::page(&mut document, around.examples, &settings.check);
        page.is_left_out = document.front.draft && !drafts;
        page.is_settled =
            checked.diagnostics.is_empty() && around.examples.diagnostics().is_empty();
        if !page.is_left_out {
            (page.content, page.diagnostics) = render::content(&document, &checked, around);
            page.figures = checked.tally(&document);
            page.diagnostics.extend(checked.diagnostics);
            page.search = settings
                .search
                .then(|| search::Entry::new(&plain_text(&document), document.locale));
        }
        let heading = document
            .headings
            .first()
            .map(|heading| heading.text.as_str());
        page.title = match document.front.title.as_deref().or(heading) {
            Some(title) => composed(title).into_owned(),
            None => title_of(&file.path, settings),
        };
        (page.front, page.reads) = (document.front, checked.reads);
        page
    }

    /// The page of a folder that has none, which lists what is in it.
    pub fn of_folder(path: &str, settings: &Settings) -> Self {
        Self {
            path: path.into(),
            is_section: true,
            title: title_of(path, settings),
            ..Self::default()
        }
    }

    pub fn not_found(title: String) -> Self {
        Self {
            title,
            ..Self::default()
        }
    }

    pub fn still_holds(&self, examples: &Examples) -> bool {
        let is_current = |read: &Arc<Example>| {
            examples
                .get(&read.name)
                .is_some_and(|now| Arc::ptr_eq(now, read))
        };
        self.is_settled && self.reads.iter().all(is_current)
    }
}

fn title_of(path: &str, settings: &Settings) -> String {
    let name = path
        .trim_end_matches('/')
        .rsplit('/')
        .next()
        .unwrap_or_default()
        .replace(['-', '_'], " ");
    let mut letters = name.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => settings.title.clone().unwrap_or_else(|| "Home".into()),
    }
}

fn plain_text(document: &Document) -> String {
    let mut text = String::with_capacity(document.source.text.len());
    for passage in &document.passages {
        for (part, _) in passage
            .parts(0..passage.text.len())
            .filter(|(_, is_math)| !is_math)
        {
            text.push_str(passage.text[part].trim_matches(BARRIER));
            text.push('\n');
        }
    }
    text
}
