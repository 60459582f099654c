//! An analysis that is kept up to date while its files change, for `serve` and `lsp`.

use std::io;
use std::sync::Arc;

use super::{Analysis, Options, SETTINGS_FILE, Timings, Watch};
use crate::render::routes::page_path;
use crate::report::Report;
use crate::source::Files;

pub struct Live {
    pub files: Files,
    pub analysis: Arc<Analysis>,
    /// The analysis's report, with the faults of the templates that have been filled.
    pub report: Report,
}

impl Live {
    pub fn new(files: Files, options: &Options) -> Self {
        let timings = Timings::default();
        let analysis = Arc::new(Analysis::run(&files, options, &timings));
        Self {
            report: analysis.full_report(&files, &timings),
            analysis,
            files,
        }
    }

    /// Filling every template costs half a build, so after an edit to a page only its own is
    /// filled, unless some template is at fault.
    pub fn update(&mut self, changed: &[String]) {
        let had_faults = self.report.diagnostics.len() > self.analysis.report.diagnostics.len();
        let analysis = Arc::new(self.analysis.update(&self.files, changed));
        let is_local = |path: &String| match path.split('/').next() {
            Some("" | "templates" | SETTINGS_FILE) => false,
            Some("content") => page_of(path).is_some(),
            _ => true,
        };
        let mut pages = changed.iter().filter_map(|source| page_of(source));
        let is_sound = !had_faults
            && changed.iter().all(is_local)
            && pages.all(|page| analysis.file(&page, &self.files).is_ok());
        self.report = match is_sound {
            true => analysis.report.clone(),
            false => analysis.full_report(&self.files, &Timings::default()),
        };
        self.analysis = analysis;
    }

    /// Has `watch` look after the data files that the examples now name.
    pub fn follow_data(&mut self, watch: &mut Watch) -> io::Result<()> {
        let unwatched = watch.follow(&self.analysis.other_sources())?;
        if !unwatched.is_empty() {
            self.update(&unwatched);
        }
        Ok(())
    }
}

fn page_of(source: &str) -> Option<String> {
    Some(page_path(source.strip_prefix("content/")?)?.0)
}
