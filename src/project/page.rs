//! One page's own work: read, parse, check and render. It needs no other page.

use std::hash::BuildHasher;
use std::sync::Arc;

use pulldown_cmark::{Event, Tag, TagEnd};
use rustc_hash::FxBuildHasher;

use super::inventory::PageFile;
use super::words::{Table, Words};
use super::{Settings, Timings, batches};
use crate::check::{Checked, Checks};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Document, FrontMatter, Node};
use crate::examples::{Example, Examples};
use crate::exercises;
use crate::figure::text::BARRIER;
use crate::render::routes::NOT_FOUND;
use crate::render::{self, Content, Surroundings, search};
use crate::rules::Tally;
use crate::source::{FileError, Files};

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
    /// Of its text, by which it is known under another name.
    pub fingerprint: u64,
    pub reads: Vec<Arc<Example>>,
    /// Whether it would come out the same for as long as its file and `reads` do.
    is_settled: bool,
}

/// What all pages are built with.
pub struct Builder<'a> {
    pub files: &'a Files,
    pub settings: &'a Settings,
    pub checks: Checks<'a>,
    pub words: &'a Words,
    pub drafts: bool,
    /// Those of any page, but for its path and its language.
    pub around: Surroundings<'a>,
}

impl Builder<'_> {
    pub fn build(&self, files: &[&PageFile], timings: &Timings) -> Vec<Arc<Page>> {
        let open = |file: &&PageFile| Ok((self.checks, self.files.read_listed(&file.source)?));
        batches::check_all(files, open, |file, outcome: Result<_, &FileError>| {
            let mut page = Page {
                source: file.source.clone(),
                path: file.path.clone(),
                is_section: file.is_section,
                ..Page::default()
            };
            match outcome {
                Ok((document, checked)) => self.render(&mut page, document, checked),
                Err(error) => page.refuse(error),
            }
            timings.step();
            Arc::new(page)
        })
    }

    fn render(&self, page: &mut Page, document: Document, checked: Checked) {
        let language = document.front.language.as_deref();
        let language = language.unwrap_or(self.around.language);
        let around = Surroundings {
            path: &page.path,
            language,
            strings: self.words.of(language),
            ..self.around
        };
        // Jekyll keeps its drafts in a folder.
        let is_draft = document.front.draft || page.source.contains("/_drafts/");
        page.is_left_out = is_draft && !self.drafts;
        page.is_settled = is_settled(&checked, around.examples);
        page.fingerprint = FxBuildHasher.hash_one(&document.source.text);
        // A draft's links say which files are its own.
        let (mut content, faults) = render::content(&document, &checked, self.checks, &around);
        page.title = match content.title.text.take() {
            Some(title) => title,
            None if page.path == NOT_FOUND => Page::not_found(around.strings).title,
            None => title_of(&page.path, self.settings),
        };
        if page.is_left_out {
            page.content.links = content.links;
        } else {
            (page.content, page.diagnostics) = (content, faults);
            page.figures = checked.tally(&document);
            page.search = (self.settings.search)
                .then(|| search::Entry::new(&plain_text(&document, &checked), document.locale));
            page.diagnostics.extend(checked.diagnostics);
        }
        let plain = |text: &str| render::with_plain_math(text, around.macros, document.locale);
        let description = document.front.description.as_deref().map(plain);
        (page.front, page.reads) = (document.front, checked.reads);
        (page.front.description, page.front.draft) = (description, is_draft);
    }
}

impl Page {
    /// Those that another tool publishes, and so are only checked.
    pub fn listed<'a>(
        paths: &[&String],
        files: &Files,
        examples: &Examples,
        checks_for: impl Fn(&str) -> Checks<'a> + Sync,
    ) -> Vec<Arc<Self>> {
        let open = |path: &&String| Ok((checks_for(path), files.read(path)?));
        batches::check_all(paths, open, |path, outcome: Result<_, &FileError>| {
            let mut page = Self {
                source: path.to_string(),
                ..Self::default()
            };
            match outcome {
                Ok((document, checked)) => {
                    page.is_settled = is_settled(&checked, examples);
                    page.figures = checked.tally(&document);
                    (page.diagnostics, page.reads) = (checked.diagnostics, checked.reads);
                }
                Err(error) => page.refuse(error),
            }
            Arc::new(page)
        })
    }

    fn refuse(&mut self, error: &FileError) {
        let fault = Diagnostic::unreadable(Code::BadFile, &self.source, error);
        self.diagnostics.push(fault);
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

    pub fn not_found(words: &Table) -> Self {
        Self {
            title: words.get("not_found").cloned().unwrap_or_default(),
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

fn is_settled(checked: &Checked, examples: &Examples) -> bool {
    checked.diagnostics.is_empty() && examples.diagnostics().is_empty()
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

/// Without the answers of blanks.
fn plain_text(document: &Document, checked: &Checked) -> String {
    let mut text = String::with_capacity(document.source.text.len());
    let mut answers = exercises::answers(document, checked).into_iter().peekable();
    for (index, passage) in document
        .passages
        .iter()
        .chain(&checked.captions)
        .enumerate()
    {
        let (end, mut from) = (passage.text.len(), 0);
        let own = std::iter::from_fn(|| answers.next_if(|it| it.0 == index).map(|it| it.1));
        let shown = own.chain(std::iter::once(end..end));
        let shown = shown.map(|it| std::mem::replace(&mut from, it.end).min(it.start)..it.start);
        for (part, _) in shown
            .flat_map(|it| passage.parts(it))
            .filter(|(_, is_math)| !is_math)
        {
            text.push_str(passage.text[part].trim_matches(BARRIER));
            text.push('\n');
        }
    }
    let mut in_block = false;
    for (node, _) in &document.nodes {
        match node {
            Node::Markdown(Event::Start(Tag::CodeBlock(_))) => in_block = true,
            Node::Markdown(Event::End(TagEnd::CodeBlock)) => in_block = false,
            Node::Markdown(Event::Text(code)) if in_block => text.extend([code, "\n"]),
            Node::Markdown(Event::Code(code)) => text.extend([code, "\n"]),
            _ => {}
        }
    }
    text
}
