//! The exercises of a site's pages, as GIFT.

use std::sync::Arc;

use super::Analysis;
use super::page::Page;
use crate::diagnostic::Diagnostic;
use crate::parallel;
use crate::render::{self, Surroundings};
use crate::source::Files;

impl Analysis {
    /// For each page that is `wanted` by its file, its questions and how many they are.
    pub fn quiz(
        &self,
        files: &Files,
        wanted: impl Fn(&str) -> bool + Sync,
    ) -> Vec<Result<(String, usize), Box<Diagnostic>>> {
        let (checks, around) = (self.checks(), self.surroundings());
        let export = |page: &Arc<Page>| {
            let language = page.front.language.as_deref().unwrap_or(around.language);
            let around = Surroundings {
                path: &page.path,
                language,
                strings: self.words.of(language),
                ..around
            };
            let source = files.read_listed(&page.source).ok()?;
            Some(checks.inspect(&source, |document, checked| {
                render::gift(document, checked, checks, &around, &page.title)
            }))
        };
        let pages = self
            .pages
            .iter()
            .filter(|it| !it.is_left_out && wanted(&it.source));
        parallel::flat_map(pages, export)
    }
}
