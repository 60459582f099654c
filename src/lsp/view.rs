//! One open file, with everything that it is checked against.

use super::buffer::{Buffer, Buffers};
use super::project::Project;
use super::protocol::Location;
use super::uri::Uri;
use crate::check::{Checked, Checks};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::edit::Planner;
use crate::pins::Plan;
use crate::project::{Analysis, SETTINGS_FILE};
use crate::source::Span;

pub struct View<'a> {
    pub buffers: &'a Buffers,
    pub project: Option<&'a Project>,
    pub analysis: &'a Analysis,
    pub uri: &'a Uri,
    pub buffer: &'a Buffer,
}

impl View<'_> {
    pub fn text(&self) -> &str {
        &self.buffer.source.text
    }

    fn path(&self) -> &str {
        &self.buffer.source.path
    }

    pub fn is_examples_file(&self) -> bool {
        let path = self.path();
        path == "examples.toml" || (path.starts_with("examples/") && path.ends_with(".toml"))
    }

    /// Those of `build` for a page, and those of `check PATH` for other Markdown.
    fn checks(&self) -> Option<Checks<'_>> {
        let (analysis, path) = (self.analysis, self.path());
        let is_page = self.buffer.is_markdown
            || analysis.listed.is_own_page(path)
            || analysis.page_sources().any(|page| page == path);
        is_page.then(|| analysis.checks_for(path))
    }

    /// Parses and checks the file, if it is Markdown.
    pub fn inspect<T>(&self, look: impl FnOnce(&Document, &Checked) -> T) -> Option<T> {
        Some(self.checks()?.inspect(&self.buffer.source, look))
    }

    pub fn inspect_plan(&self, planner: Planner) -> Plan {
        (self.checks()).map_or_else(Plan::default, |checks| planner(&self.buffer.source, checks))
    }

    /// The faults of Markdown that the site leaves out, such as a draft or a README.
    pub fn own_faults(&self) -> Vec<Diagnostic> {
        // Without its settings a project has no pages, and no figure can be judged.
        let lacks_settings = !self.reported(SETTINGS_FILE).is_empty();
        if lacks_settings || self.analysis.page_sources().any(|page| page == self.path()) {
            return Vec::new();
        }
        let faults = self.inspect(|_, checked| checked.diagnostics.clone());
        faults.unwrap_or_default()
    }

    pub fn faults(&self) -> Vec<Diagnostic> {
        [self.reported(self.path()), &self.own_faults()].concat()
    }

    fn reported(&self, path: &str) -> &[Diagnostic] {
        let all = self.project.map(|it| &it.live.report.diagnostics[..]);
        let all = all.unwrap_or_default();
        let start = all.partition_point(|it| it.span.source.path.as_str() < path);
        &all[start..all.partition_point(|it| it.span.source.path.as_str() <= path)]
    }

    pub fn locate(&self, span: &Span) -> Option<Location> {
        match span.source.path == self.path() {
            true => Some(Location {
                uri: self.uri.clone(),
                range: self.buffer.range(&span.range),
            }),
            false => self.project?.locate(self.buffers, span),
        }
    }
}
