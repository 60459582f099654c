//! What a page's HTML depends on, beside the page.

use std::collections::BTreeMap;

use super::routes::Routes;
use crate::core::Rounding;
use crate::examples::Examples;

#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// The page's own path in the site.
    pub path: &'a str,
    /// Its language's tag.
    pub language: &'a str,
    pub routes: &'a Routes,
    pub examples: &'a Examples,
    pub rounding: Rounding,
    /// The theme's words, with the project's in place of the defaults.
    pub strings: &'a BTreeMap<String, String>,
    /// The site's TeX macros.
    pub macros: &'a BTreeMap<String, String>,
    /// Whether the templates load `page.styles`. If not, what needs them is left out.
    pub loads_styles: bool,
}

impl<'a> Surroundings<'a> {
    pub fn word(&self, key: &str) -> &'a str {
        self.strings.get(key).map_or("", String::as_str)
    }
}
