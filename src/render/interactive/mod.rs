//! The parts of a page that come from its examples: pins and blocks.

use super::Surroundings;
use crate::check::Checked;
use crate::document::Document;

pub struct Interactive<'a> {
    document: &'a Document<'a>,
    checked: &'a Checked,
    around: &'a Surroundings<'a>,
}

/// Paths from the site's root that a page must load.
#[derive(Debug, Default)]
pub struct Needs {
    pub styles: Vec<&'static str>,
    pub scripts: Vec<&'static str>,
    pub has_math: bool,
}

impl<'a> Interactive<'a> {
    pub fn new(
        document: &'a Document<'a>,
        checked: &'a Checked,
        around: &'a Surroundings<'a>,
    ) -> Self {
        Self {
            document,
            checked,
            around,
        }
    }

    pub fn pin_start(&mut self, _id: usize, _in_link: bool, out: &mut String) {
        out.push_str("<span class=\"pin\">");
    }

    pub fn pin_end(&mut self, out: &mut String) {
        out.push_str("</span>");
    }

    pub fn cell_start(&mut self, _passage: usize, _out: &mut String) {}

    pub fn cell_end(&mut self, _out: &mut String) {}

    pub fn fence(&mut self, _index: usize, _out: &mut String) {}

    pub fn finish(self, _out: &mut String) -> Needs {
        Needs::default()
    }
}
