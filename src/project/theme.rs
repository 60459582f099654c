//! The templates and their assets: the built-in ones, with the project's in their place.

use std::collections::BTreeMap;

use tera::{Context, Tera, Value};

use super::Body;
use super::budget::{self, Bounded};
use super::templates::Templates;
use crate::diagnostic::{Code, Diagnostic};
use crate::render::routes::NOT_FOUND;
use crate::source::{Files, Source};

const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/theme.rs"));
/// The scripts and styles as they are written, before they were joined and made compact.
const SOURCES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// Under this name each built-in template stays within reach of the one that overrides it.
const BUILT_IN_FOLDER: &str = "built-in/";

const BASE: &str = "base.html";
pub const PAGE: &str = "page.html";
pub const SECTION: &str = "section.html";

/// The built-in templates whose first line extends another, each with that parent.
const PARENTS: [(&str, &str); 3] = [(NOT_FOUND, BASE), (PAGE, BASE), (SECTION, PAGE)];

#[derive(Default)]
pub struct Theme {
    /// Nothing if a template could not be read.
    pub tera: Option<Tera>,
    pub(super) templates: Templates,
    /// By their paths in the site.
    pub assets: BTreeMap<String, Body>,
    pub symlinks: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

fn is_template(name: &str) -> bool {
    !name.starts_with("assets/") && (name.ends_with(".html") || name.ends_with(".tera"))
}

/// Whether a project's file is only a copy of a built-in source, whose smaller form then serves.
fn is_unchanged(name: &str, path: &str, files: &Files) -> bool {
    let source = SOURCES.iter().find(|it| it.0 == name);
    source.is_some_and(|it| {
        files
            .read_listed(path)
            .is_ok_and(|own| own.text.as_bytes() == it.1)
    })
}

impl Theme {
    pub fn load(files: &Files) -> Self {
        let mut theme = Self::default();
        let assets = BUILT_IN.iter().filter(|(name, _)| !is_template(name));
        (theme.assets)
            .extend(assets.map(|(name, bytes)| (name.to_string(), Body::Bytes((*bytes).into()))));
        let listing = files.list("templates");
        let (mut own, mut faults) = (BTreeMap::new(), listing.faults);
        theme.symlinks = listing.symlinks;
        for path in listing.paths {
            let name = path.strip_prefix("templates/").unwrap_or(&path).to_string();
            match is_template(&name).then(|| files.read_listed(&path)) {
                Some(Ok(source)) => _ = own.insert(name, source),
                Some(Err(fault)) => faults.push((path, fault)),
                None if is_unchanged(&name, &path, files) => {}
                None => _ = theme.assets.insert(name, Body::Copy(path)),
            }
        }
        theme.diagnostics = faults
            .iter()
            .map(|(path, fault)| Diagnostic::unreadable(Code::BadTemplate, path, fault))
            .collect();
        let mut compile = |kept: &[&str]| {
            theme.templates = built_in(kept);
            theme.templates.sources.extend(own.clone());
            theme.templates.compile()
        };
        // A project's own `page.html` or `base.html` may lack the blocks that a built-in template
        // fills, which Tera refuses. That one then keeps the built-in parent.
        let mut compiled = compile(&[]);
        if own.contains_key(PAGE) {
            for kept in [&[PAGE][..], &[BASE], &[BASE, PAGE]] {
                compiled = compiled.or_else(|_| compile(kept));
            }
        }
        match compiled {
            Ok(tera) => theme.tera = theme.diagnostics.is_empty().then_some(tera),
            Err(error) => theme.diagnostics.extend(theme.templates.faults(error)),
        }
        theme
    }

    /// Draws a page whose content has about `size` bytes. No faults come back for templates that
    /// could not be read, since [`Theme::diagnostics`] has those.
    pub fn fill(
        &self,
        name: &str,
        site: &Value,
        page: Value,
        size: usize,
    ) -> Result<Vec<u8>, Vec<Diagnostic>> {
        budget::start_page();
        let tera = self.tera.as_ref().ok_or_else(Vec::new)?;
        let mut context = Context::new();
        context.insert_value("site", site.clone());
        context.insert_value("page", page);
        let mut html = Bounded(Vec::with_capacity(size + 8_192));
        match tera.render_to(name, &context, &mut html) {
            Ok(()) => Ok(html.0),
            Err(error) => Err(self.templates.explain(&error, name)),
        }
    }

    /// Whether a template of the project's may use `site`. No built-in one reads `site.pages`,
    /// which is as large as the site.
    pub fn may_need_site_pages(&self) -> bool {
        self.tera.as_ref().is_some_and(|tera| {
            let only_uses_page = |name| {
                let used = tera.get_template_variables(name);
                used.is_ok_and(|used| used.iter().all(|it| *it == "page"))
            };
            tera.get_component_names().next().is_some() || !self.templates.own().all(only_uses_page)
        })
    }
}

/// Each built-in template under both of its names. Those whose parent is among `kept` extend the
/// built-in one, whatever the project has.
fn built_in(kept: &[&str]) -> Templates {
    let mut templates = Templates::default();
    for (name, bytes) in BUILT_IN.iter().filter(|(name, _)| is_template(name)) {
        let mut text = String::from_utf8_lossy(bytes).into_owned();
        if let Some((_, parent)) = PARENTS
            .iter()
            .find(|(child, parent)| child == name && kept.contains(parent))
        {
            let first_line = ..text.lines().next().map_or(0, str::len);
            text.replace_range(
                first_line,
                &format!("{{% extends \"{BUILT_IN_FOLDER}{parent}\" %}}"),
            );
        }
        let source = Source::new(format!("{BUILT_IN_FOLDER}{name}"), text);
        templates
            .sources
            .insert(source.path.clone(), source.clone());
        templates.sources.insert(name.to_string(), source);
    }
    templates
}
