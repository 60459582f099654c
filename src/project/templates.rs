//! A set of templates as Tera compiles them, and the places of their faults.

use std::collections::BTreeMap;
use std::sync::Arc;

use tera::{ErrorKind, Tera};

use super::budget::{self, Additions};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span};

#[derive(Default)]
pub(super) struct Templates {
    pub sources: BTreeMap<String, Arc<Source>>,
    /// The fields of `page` that a template reads, where its own text shows all of them.
    pub page_fields: BTreeMap<String, Vec<String>>,
    /// For each of the project's templates, what was added to count its steps.
    additions: BTreeMap<String, Additions>,
}

impl Templates {
    /// The names of those that the project wrote.
    pub fn own(&self) -> impl Iterator<Item = &str> {
        let own = self
            .sources
            .iter()
            .filter(|(_, source)| source.path.starts_with("templates/"));
        own.map(|(name, _)| name.as_str())
    }

    pub fn compile(&mut self) -> tera::TeraResult<Tera> {
        let mut tera = Tera::new();
        tera.autoescape_on([""]);
        budget::register(&mut tera);
        // As they were written first, so that a fault has its place.
        tera.add_raw_templates((self.sources.iter()).map(|(name, source)| (name, &source.text)))?;
        let additions = |name: &str| (name.to_string(), Additions::of(&self.sources[name].text));
        self.additions = self.own().map(additions).collect();
        let metered =
            (self.additions.iter()).map(|(name, it)| (name, it.apply(&self.sources[name].text)));
        tera.add_raw_templates(metered)?;
        let fields = |(name, source): (&String, &Arc<Source>)| {
            Some((name.clone(), page_fields(&source.text)?))
        };
        self.page_fields = self.sources.iter().filter_map(fields).collect();
        Ok(tera)
    }

    /// Why they did not compile. Tera stops at the first syntax error, so each is also read alone.
    pub fn faults(&self, error: tera::Error) -> Vec<Diagnostic> {
        let alone = (self.sources.iter())
            .filter_map(|(name, source)| Tera::new().add_raw_template(name, &source.text).err());
        let mut errors: Vec<_> = alone
            .filter(|error| matches!(error.kind(), ErrorKind::SyntaxError(_)))
            .collect();
        if errors.is_empty() {
            errors.push(error);
        }
        errors
            .iter()
            .flat_map(|error| self.explain(error, "page.html"))
            .collect()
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

/// Nothing where a template may hand `page` on, or draws on another.
fn page_fields(text: &str) -> Option<Vec<String>> {
    let hands_on = ["extends", "include", "import", "__tera"];
    (!hands_on.iter().any(|it| text.contains(it))).then_some(())?;
    let field = |(at, name): (usize, &str)| {
        let rest = text[at + name.len()..].strip_prefix('.')?;
        let field = rest
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .next()?;
        (!field.is_empty()).then(|| field.into())
    };
    text.match_indices("page").map(field).collect()
}
