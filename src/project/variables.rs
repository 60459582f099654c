//! The `site` and `page` variables that templates get.

use std::sync::OnceLock;

use tera::value::Key;
use tera::{Map, Value};

use super::Analysis;
use super::page::Page;
use crate::render::routes::{encoded, root_from};

/// A variable that takes time to work out, and how.
type Costly = (&'static str, fn(&Variables, &Page, Option<usize>) -> Value);

#[rustfmt::skip]
const COSTLY: [Costly; 9] = [
    ("toc", |_, page, _| Value::from_serializable(&page.content.toc)),
    ("extra", |_, page, _| Value::from_serializable(&page.front.extra)),
    ("styles", |_, page, _| page.content.needs.styles.clone().into()),
    ("scripts", |_, page, _| page.content.needs.scripts.clone().into()),
    ("pages", |all, _, at| all.links(at.map_or(&[], |at| &all.analysis.outline.entries[at].children))),
    ("ancestors", |all, _, at| all.links(&at.map(|at| all.analysis.outline.ancestors(at)).unwrap_or_default())),
    ("previous", |all, _, at| at.and_then(|at| all.link(at.checked_sub(1)?)).into()),
    ("next", |all, _, at| at.and_then(|at| all.link(at + 1)).into()),
    ("outline", |all, _, at| at.map(|at| all.outline(at)).unwrap_or_default().into()),
];

/// What pages share is made once, when first asked for.
pub(super) struct Variables<'a> {
    analysis: &'a Analysis,
    pub site: Value,
    wanted: Vec<Costly>,
    links: Vec<OnceLock<Value>>,
    lines: Vec<OnceLock<Value>>,
}

fn object(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    fields
        .into_iter()
        .map(|(name, value)| (Key::Str(name), value))
        .collect::<Map>()
        .into()
}

impl<'a> Variables<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let cells = || {
            analysis
                .outline
                .entries
                .iter()
                .map(|_| OnceLock::new())
                .collect()
        };
        let wanted = COSTLY
            .into_iter()
            .filter(|(name, _)| analysis.theme.may_read(name))
            .collect();
        let mut variables = Self {
            analysis,
            site: Value::none(),
            wanted,
            links: cells(),
            lines: cells(),
        };
        variables.site = variables.site();
        variables
    }

    fn site(&self) -> Value {
        let (settings, outline) = (&self.analysis.settings, &self.analysis.outline);
        let home = outline.entries.first();
        let title = settings
            .title
            .as_ref()
            .or(home.map(|home| &home.page.title));
        let top = home.filter(|_| self.analysis.theme.may_read_site_pages());
        object([
            ("title", title.map_or("", String::as_str).into()),
            (
                "description",
                settings.description.as_deref().unwrap_or_default().into(),
            ),
            ("language", settings.language.as_str().into()),
            ("base_url", self.permalink("").into()),
            ("base_path", settings.base_url.path.as_str().into()),
            ("search", settings.search.into()),
            ("strings", Value::from_serializable(&self.analysis.strings)),
            ("extra", Value::from_serializable(&settings.extra)),
            ("pages", self.tree(top.map_or(&[], |home| &home.children))),
        ])
    }

    fn tree(&self, positions: &[usize]) -> Value {
        let branch = |at: &usize| {
            let entry = &self.analysis.outline.entries[*at];
            object(
                self.link_fields(&entry.page)
                    .into_iter()
                    .chain([("pages", self.tree(&entry.children))]),
            )
        };
        positions.iter().map(branch).collect::<Vec<_>>().into()
    }

    pub fn permalink(&self, path: &str) -> String {
        let base = &self.analysis.settings.base_url;
        if base.origin.is_empty() {
            String::new()
        } else {
            format!("{}{}{}", base.origin, base.path, encoded(path))
        }
    }

    fn link_fields(&self, page: &Page) -> [(&'static str, Value); 5] {
        let path = encoded(&page.path);
        [
            ("title", page.title.as_str().into()),
            (
                "description",
                page.front.description.as_deref().unwrap_or_default().into(),
            ),
            (
                "date",
                page.front.date.as_deref().unwrap_or_default().into(),
            ),
            (
                "url",
                format!("{}{path}", self.analysis.settings.base_url.path).into(),
            ),
            ("path", path.into()),
        ]
    }

    fn link(&self, position: usize) -> Option<Value> {
        let page = &self.analysis.outline.entries.get(position)?.page;
        let more = || {
            [
                ("weight", page.front.weight.into()),
                ("extra", Value::from_serializable(&page.front.extra)),
            ]
        };
        Some(
            self.links[position]
                .get_or_init(|| object(self.link_fields(page).into_iter().chain(more())))
                .clone(),
        )
    }

    fn links(&self, positions: &[usize]) -> Value {
        positions
            .iter()
            .filter_map(|at| self.link(*at))
            .collect::<Vec<_>>()
            .into()
    }

    fn outline(&self, position: usize) -> Vec<Value> {
        let outline = &self.analysis.outline;
        let line = |line: super::outline::Line| {
            let (page, is_current) = (
                &outline.entries[line.entry].page,
                line.entry == position && !line.is_gap,
            );
            let make = || {
                object([
                    ("title", page.title.as_str().into()),
                    ("path", encoded(&page.path).into()),
                    ("depth", line.depth.into()),
                    ("current", is_current.into()),
                    ("gap", line.is_gap.into()),
                ])
            };
            if is_current || line.is_gap {
                make()
            } else {
                self.lines[line.entry].get_or_init(make).clone()
            }
        };
        outline.window(position).into_iter().map(line).collect()
    }

    /// The 404 page has no position, and is served at any depth.
    pub fn page(&self, page: &Page, position: Option<usize>) -> Value {
        let settings = &self.analysis.settings;
        let root =
            position.map_or_else(|| settings.base_url.path.clone(), |_| root_from(&page.path));
        let own = [
            ("root", root.into()),
            ("permalink", self.permalink(&page.path).into()),
            (
                "language",
                page.front
                    .language
                    .as_ref()
                    .unwrap_or(&settings.language)
                    .as_str()
                    .into(),
            ),
            ("weight", page.front.weight.into()),
            ("draft", page.front.draft.into()),
            ("content", Value::safe_string(&page.content.html)),
            ("has_heading", page.content.has_heading.into()),
            ("has_math", page.content.needs.has_math.into()),
            ("has_code", page.content.has_code.into()),
        ];
        let wanted = if position.is_some() {
            &self.wanted[..]
        } else {
            &COSTLY
        };
        let costly = wanted
            .iter()
            .map(|(name, make)| (*name, make(self, page, position)));
        object(self.link_fields(page).into_iter().chain(own).chain(costly))
    }
}
