//! The templates and their assets: the built-in ones, with the project's in their place.

use std::collections::BTreeMap;
use std::sync::Arc;

use tera::{ErrorKind, Tera};

use super::Body;
use super::budget::{self, Additions};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Files, Source, Span};

const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/theme.rs"));

/// Under this name each built-in template stays within reach of the one that overrides it.
const BUILT_IN_FOLDER: &str = "built-in/";

pub const NOT_FOUND: &str = "404.html";

#[derive(Default)]
pub struct Theme {
    /// Nothing if a template could not be read.
    pub tera: Option<Tera>,
    sources: BTreeMap<String, Arc<Source>>,
    /// For each of the project's templates, what was added to count its steps.
    additions: BTreeMap<String, Additions>,
    /// By their paths in the site.
    pub assets: BTreeMap<String, Body>,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether any page may be drawn with a built-in template.
    draws_built_in: bool,
}

fn is_template(name: &str) -> bool {
    !name.starts_with("assets/") && (name.ends_with(".html") || name.ends_with(".tera"))
}

impl Theme {
    pub fn load(files: &Files) -> Self {
        let mut theme = Self::default();
        for (name, bytes) in BUILT_IN {
            if is_template(name) {
                let source = Source::new(
                    format!("{BUILT_IN_FOLDER}{name}"),
                    String::from_utf8_lossy(bytes),
                );
                theme
                    .sources
                    .insert(format!("{BUILT_IN_FOLDER}{name}"), Arc::clone(&source));
                theme.sources.insert(name.to_string(), source);
            } else {
                theme
                    .assets
                    .insert(name.to_string(), Body::Bytes((*bytes).into()));
            }
        }
        let listing = files.list("templates");
        let mut faults = listing.faults;
        for path in listing.paths {
            let name = path.strip_prefix("templates/").unwrap_or(&path).to_string();
            match is_template(&name).then(|| files.read_listed(&path)) {
                Some(Ok(source)) => _ = theme.sources.insert(name, source),
                Some(Err(fault)) => faults.push((path, fault)),
                None => _ = theme.assets.insert(name, Body::Copy(path)),
            }
        }
        theme.diagnostics = faults
            .iter()
            .map(|(path, fault)| Diagnostic::unreadable(Code::BadTemplate, path, fault))
            .collect();
        let is_own = |name: &str| {
            theme
                .sources
                .get(name)
                .is_some_and(|source| source.path.starts_with("templates/"))
        };
        let borrows = |source: &Arc<Source>| {
            ["extends", "include"]
                .iter()
                .any(|word| source.text.contains(word))
        };
        theme.draws_built_in =
            !is_own("page.html") || !is_own("section.html") || theme.own().any(borrows);
        theme.keep_parents();
        theme.compile();
        theme
    }

    fn own(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.sources
            .values()
            .filter(|source| source.path.starts_with("templates/"))
    }

    /// A project's own `page.html` or `base.html` may lack the blocks that a built-in template
    /// fills. That one then extends the built-in parent, so that it still draws its page.
    fn keep_parents(&mut self) {
        let blocks = |text: &'_ str| -> Vec<String> {
            let names = text
                .split("{%")
                .filter_map(|tag| tag.trim_start_matches(['-', ' ']).strip_prefix("block "));
            names
                .filter_map(|rest| Some(rest.split([' ', '%', '-']).next()?.to_string()))
                .collect()
        };
        let has_own_page = self
            .own()
            .any(|source| source.path == "templates/page.html");
        for parent in ["base.html", "page.html"]
            .into_iter()
            .filter(|_| has_own_page)
        {
            let texts = [parent, &format!("{BUILT_IN_FOLDER}{parent}")]
                .map(|name| self.sources[name].text.clone());
            let (own, built_in) = (blocks(&texts[0]), blocks(&texts[1]));
            if texts[0].contains(BUILT_IN_FOLDER)
                || built_in.iter().all(|block| own.contains(block))
            {
                continue;
            }
            for source in self
                .sources
                .values_mut()
                .filter(|source| source.path.starts_with(BUILT_IN_FOLDER))
            {
                let text = source.text.replace(
                    &format!("extends \"{parent}"),
                    &format!("extends \"{BUILT_IN_FOLDER}{parent}"),
                );
                *source = Source::new(&source.path, text);
            }
        }
    }

    fn compile(&mut self) {
        let mut tera = Tera::new();
        tera.autoescape_on([""]);
        budget::register(&mut tera);
        let texts = (self.sources.iter()).map(|(name, source)| (name, &source.text));
        let Err(error) = tera
            .add_raw_templates(texts)
            .and_then(|()| self.meter(&mut tera))
        else {
            return self.tera = self.diagnostics.is_empty().then_some(tera);
        };
        // Tera stops at the first syntax error, so each template is also read alone.
        let alone = self
            .sources
            .iter()
            .filter_map(|(name, source)| Tera::new().add_raw_template(name, &source.text).err());
        let mut errors: Vec<_> = alone
            .filter(|error| matches!(error.kind(), ErrorKind::SyntaxError(_)))
            .collect();
        if errors.is_empty() {
            errors.push(error);
        }
        let faults: Vec<_> = errors
            .iter()
            .flat_map(|error| self.explain(error, "page.html"))
            .collect();
        self.diagnostics.extend(faults);
    }

    /// Puts metered templates in place of the project's own.
    fn meter(&mut self, tera: &mut Tera) -> tera::TeraResult<()> {
        let mut texts = Vec::new();
        for (name, source) in &self.sources {
            if source.path.starts_with("templates/") {
                let additions = Additions::of(&source.text);
                texts.push((name, additions.apply(&source.text)));
                self.additions.insert(name.clone(), additions);
            }
        }
        tera.add_raw_templates(texts)
    }

    /// Whether a page's template may read this variable. What none reads is not worked out.
    pub fn may_read(&self, variable: &str) -> bool {
        // Anything but `page.name` may hand on the whole of it.
        let reads_any = |text: &str| {
            let mut uses = text
                .match_indices("page")
                .map(|(at, word)| &text[at + word.len()..]);
            uses.any(|after| {
                !after.starts_with(|c: char| c == '.' || c == '_' || c.is_alphanumeric())
            }) || text.contains("__tera_context")
        };
        self.draws_built_in
            || self
                .own()
                .any(|source| source.text.contains(variable) || reads_any(&source.text))
    }

    /// No built-in template reads `site.pages`, which is as large as the site.
    pub fn may_read_site_pages(&self) -> bool {
        self.own()
            .any(|source| source.text.contains("site") && source.text.contains("pages"))
    }

    /// Tera's error with its place. `entry` is the template to blame where it has none.
    pub fn explain(&self, error: &tera::Error, entry: &str) -> Vec<Diagnostic> {
        let fault = |span, message: &str| Diagnostic::error(Code::BadTemplate, span, message);
        let at_word = |name: &str, word: &str| {
            let start = self
                .sources
                .get(name)
                .and_then(|source| source.text.find(word))
                .unwrap_or(0);
            self.span(name, |_| start..start + word.len())
        };
        vec![match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
                let (name, range) = (report.filename(), &report.span().range);
                let original = |at| self.additions.get(name).map_or(at, |it| it.original(at));
                let span = self.span(name, |_| original(range.start)..original(range.end));
                fault(span, report.message()).name_odd_space()
            }
            ErrorKind::MissingParent { current, parent } => fault(
                at_word(current, parent),
                &format!("there is no template `{parent}`"),
            ),
            ErrorKind::CircularExtend { tpl, .. } => {
                fault(at_word(tpl, "extends"), &format!("`{tpl}` extends itself"))
            }
            ErrorKind::CircularInclude { tpl, .. } => {
                fault(at_word(tpl, "include"), &format!("`{tpl}` includes itself"))
            }
            other => {
                let text = other.to_string();
                let placed: Vec<_> = text
                    .split("error: ")
                    .filter_map(|report| self.placed(report))
                    .map(|(span, message)| fault(span, message))
                    .collect();
                if !placed.is_empty() {
                    return placed;
                }
                let named = self
                    .sources
                    .keys()
                    .find(|name| text.contains(&format!("`{name}`")));
                fault(at_word(named.map_or(entry, String::as_str), ""), &text)
            }
        }]
    }

    /// Tera gives some errors only as text, with `--> name:line:column` on the second line.
    fn placed<'t>(&self, report: &'t str) -> Option<(Span, &'t str)> {
        let (message, rest) = report.split_once("--> ")?;
        let mut place = rest.lines().next()?.rsplitn(3, ':').skip(1);
        let (line, name) = (place.next()?.parse().ok()?, place.next()?);
        Some((
            self.span(name, |source| source.line_range(line)),
            message.trim(),
        ))
    }

    fn span(&self, name: &str, range: impl Fn(&Source) -> std::ops::Range<usize>) -> Span {
        match self.sources.get(name) {
            Some(source) => source.span(range(source)),
            None => Span::of_path(format!("templates/{name}")),
        }
    }
}
