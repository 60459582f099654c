//! The `site` and `page` variables that templates get.

use std::sync::OnceLock;

use tera::value::Key;
use tera::{Map, Value};

use super::Settings;
use super::outline::Outline;
use super::page::Page;
use super::theme::{PAGE, SECTION, Theme};
use super::words::{Table, Words};
use crate::render::is_right_to_left;
use crate::render::routes::{encoded, root_from};

/// A variable of `page`, and how it is worked out. The 404 page has no position.
type Field = (&'static str, fn(&Variables, &Page, Option<usize>) -> Value);

/// How many of the first fields a page has in a list.
const IN_LIST: usize = 8;

#[rustfmt::skip]
const FIELDS: [Field; 26] = [
    ("title", |_, page, _| page.title.as_str().into()),
    ("description", |_, page, _| page.front.description.as_deref().unwrap_or_default().into()),
    ("date", |_, page, _| page.front.date.as_ref().map_or("", |it| &it.iso).into()),
    ("written_date", |all, page, _| page.front.date.as_ref().map(|it| all.words.date(it.local, all.language(page))).unwrap_or_default().into()),
    ("url", |all, page, _| format!("{}{}", all.base_path(), encoded(&page.path)).into()),
    ("path", |_, page, _| encoded(&page.path).into()),
    ("weight", |_, page, _| page.front.weight.into()),
    ("extra", |_, page, _| Value::from_serializable(&page.front.extra)),
    // The 404 page is served at any depth.
    ("root", |all, page, at| at.map_or_else(|| all.base_path().into(), |_| root_from(&page.path)).into()),
    ("permalink", |all, page, _| all.permalink(&page.path).into()),
    ("language", |all, page, _| all.language(page).into()),
    ("direction", |all, page, _| if is_right_to_left(all.language(page)) { "rtl" } else { "ltr" }.into()),
    ("draft", |_, page, _| page.front.draft.into()),
    ("content", |_, page, _| Value::safe_string(&page.content.html)),
    ("has_heading", |_, page, _| page.content.has_heading().into()),
    ("titled_content", |_, page, _| Value::safe_string(&page.content.title.promoted(&page.content.html).unwrap_or_default())),
    ("has_math", |_, page, _| page.content.needs.has_math.into()),
    ("has_code", |_, page, _| page.content.has_code.into()),
    ("toc", |_, page, _| Value::from_serializable(&page.content.toc)),
    ("styles", |_, page, _| page.content.needs.styles.clone().into()),
    ("scripts", |_, page, _| page.content.needs.scripts.clone().into()),
    ("pages", |all, _, at| all.links(at.map_or(&[], |at| &all.outline.entries[at].children))),
    ("ancestors", |all, _, at| all.links(&at.map(|at| all.outline.ancestors(at)).unwrap_or_default())),
    ("previous", |all, _, at| at.and_then(|at| all.link(at.checked_sub(1)?)).into()),
    ("next", |all, _, at| at.and_then(|at| all.link(at + 1)).into()),
    ("outline", |all, _, at| at.map(|at| all.outline(at)).unwrap_or_default().into()),
];

/// What pages share is made once, when first asked for.
pub(super) struct Variables<'a> {
    settings: &'a Settings,
    outline: &'a Outline,
    words: &'a Words,
    /// One for each table of words.
    sites: Vec<Value>,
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
    pub fn new(
        settings: &'a Settings,
        words: &'a Words,
        outline: &'a Outline,
        theme: &Theme,
    ) -> Self {
        let cells = || vec![OnceLock::new(); outline.entries.len()];
        let mut variables = Self {
            settings,
            outline,
            words,
            sites: Vec::new(),
            links: cells(),
            lines: cells(),
        };
        let top = (outline.entries.first()).filter(|_| theme.may_need_site_pages());
        let pages = variables.tree(top.map_or(&[], |home| &home.children));
        let site = |strings| variables.make_site(strings, pages.clone());
        variables.sites = words.tables().map(site).collect();
        variables
    }

    /// With the words of this page's language.
    pub fn site(&self, page: &Page) -> &Value {
        &self.sites[self.words.position(self.language(page))]
    }

    fn language<'p>(&'p self, page: &'p Page) -> &'p str {
        (page.front.language.as_ref()).unwrap_or(&self.settings.language)
    }

    fn make_site(&self, strings: &Table, pages: Value) -> Value {
        let (settings, outline) = (self.settings, self.outline);
        let home = outline.entries.first();
        let title = settings
            .title
            .as_ref()
            .or(home.map(|home| &home.page.title));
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
            ("strings", Value::from_serializable(strings)),
            ("extra", Value::from_serializable(&settings.extra)),
            ("pages", pages),
        ])
    }

    fn tree(&self, positions: &[usize]) -> Value {
        let branch = |at: &usize| {
            let entry = &self.outline.entries[*at];
            let own = self.fill(&FIELDS[..IN_LIST], &entry.page, Some(*at));
            object(own.chain([("pages", self.tree(&entry.children))]))
        };
        positions.iter().map(branch).collect::<Vec<_>>().into()
    }

    pub fn permalink(&self, path: &str) -> String {
        let base = &self.settings.base_url;
        if base.origin.is_empty() {
            String::new()
        } else {
            format!("{}{}{}", base.origin, base.path, encoded(path))
        }
    }

    fn base_path(&self) -> &str {
        &self.settings.base_url.path
    }

    fn fill(
        &self,
        fields: &[Field],
        page: &Page,
        position: Option<usize>,
    ) -> impl Iterator<Item = (&'static str, Value)> {
        (fields.iter()).map(move |(name, make)| (*name, make(self, page, position)))
    }

    fn link(&self, position: usize) -> Option<Value> {
        let page = &self.outline.entries.get(position)?.page;
        let make = || object(self.fill(&FIELDS[..IN_LIST], page, Some(position)));
        Some(self.links[position].get_or_init(make).clone())
    }

    fn links(&self, positions: &[usize]) -> Value {
        positions
            .iter()
            .filter_map(|at| self.link(*at))
            .collect::<Vec<_>>()
            .into()
    }

    fn outline(&self, position: usize) -> Vec<Value> {
        let outline = self.outline;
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

    /// With only the `wanted` fields, if those are known.
    pub fn page(&self, page: &Page, position: Option<usize>, wanted: Option<&[String]>) -> Value {
        let is_wanted =
            |field: &&Field| wanted.is_none_or(|all| all.iter().any(|it| it == field.0));
        let fields = FIELDS.iter().filter(is_wanted);
        object(fields.map(|(name, make)| (*name, make(self, page, position))))
    }
}

/// Whether any page's template links the stylesheets of `page.styles`, found by drawing a blank
/// page with each. One that cannot draw it is taken to.
pub(super) fn loads_styles(settings: &Settings, words: &Words, theme: &Theme) -> bool {
    const STYLE: &str = "addsup-probe.css";
    let mut blank = Page::default();
    blank.content.needs.styles.push(STYLE);
    let outline = Outline::default();
    let variables = Variables::new(settings, words, &outline, theme);
    let mut names = [PAGE, SECTION].into_iter().chain(theme.templates.own());
    names.any(|name| {
        let html = theme.fill(
            name,
            variables.site(&blank),
            variables.page(&blank, None, None),
            0,
        );
        html.map_or(true, |html| {
            memchr::memmem::find(&html, STYLE.as_bytes()).is_some()
        })
    })
}
