//! Pages that ask for a check which nobody makes.

use std::path::Path;
use std::sync::Arc;

use super::walk::{is_markdown, markdown_under};
use super::{Analysis, find_marked_root};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{self, Dialect, PinForm};
use crate::parallel;
use crate::source::{Files, Source, is_leftover, slashed};

impl Analysis {
    /// The Markdown that has pins or scopes and is not listed. That is an error where there is no
    /// page at all, or where an entry has lost its pages, since these may be they.
    pub fn unlisted_pages(&self, files: &Files) -> Vec<Diagnostic> {
        let Some(root) = files.root().filter(|_| self.has_settings) else {
            return Vec::new();
        };
        let name = |path: &Path| slashed(path.strip_prefix(root).unwrap_or(path));
        let look = |path: &Path| {
            let own = name(&path.canonicalize().ok()?);
            let is_known = self.listed.claims(&own) || self.listed.leaves_out(&own);
            if is_known || path.is_symlink() || find_marked_root(path.parent()?)? != root {
                return None;
            }
            let source = files.read(&own).ok()?;
            let span = source.span(self.first_mark(&source)?);
            let message = "this page asks for a check, but is not one of the project's pages";
            let fault = match self.report.pages == 0 || self.found.has_empty_entry {
                true => Diagnostic::error(Code::BadFile, span, message),
                false => Diagnostic::warning(Code::BadFile, span, message),
            };
            Some(fault.help(format!(
                "add \"{own}\" to `pages` under `[check]` in addsup.toml, or \"!{own}\" to leave it out"
            )))
        };
        // A site may be large, and it is a README that gets forgotten beside one.
        let paths = match self.has_no_site() {
            true => markdown_under(root, root, name, &mut Vec::new()),
            false => {
                let top = root.read_dir().into_iter().flatten().flatten();
                let kept = top.filter(|it| !is_leftover(&it.file_name().to_string_lossy()));
                kept.map(|it| it.path())
                    .filter(|it| is_markdown(it))
                    .collect()
            }
        };
        parallel::flat_map(&paths, |path| look(path))
    }

    fn first_mark(&self, source: &Arc<Source>) -> Option<std::ops::Range<usize>> {
        let dialect = Dialect::Foreign { has_examples: true };
        let document = document::parse(source, dialect, self.settings.locale());
        let pins = document.passages.iter().flat_map(|it| &it.pins);
        if !self.has_no_site() {
            // There, links and scopes may be meant for `check PATH`.
            let mut unseen = pins.filter(|pin| pin.form != PinForm::Link);
            return unseen.next().map(|pin| pin.source.clone());
        }
        let names = document.scopes.iter().flat_map(|it| &it.names);
        let refused = (document.diagnostics.iter()).filter(|it| it.code == Code::BadPin);
        (pins.map(|pin| pin.source.clone()))
            .chain(names.map(|(_, range)| range.clone()))
            .chain(refused.map(|it| it.span.range.clone()))
            .min_by_key(|range| range.start)
    }
}
