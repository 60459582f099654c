//! Series from CSV files.

use std::sync::Arc;

use toml::de::DeTable;

use super::Example;
use super::read::{Checked, Reader, Toml};
use crate::core::Value;
use crate::diagnostic::Code;
use crate::source::{Files, Source};

pub struct Data<'a>(&'a Files);

impl<'a> Data<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self(files)
    }

    pub fn is_unchanged(&self, source: &Arc<Source>) -> bool {
        self.0
            .read(&source.path)
            .is_ok_and(|now| now.text == source.text)
    }
}

impl Reader<'_> {
    pub fn series(&self, path: &Toml, _: &DeTable, _: &mut Example) -> Checked<Value> {
        Err(self
            .error(Code::BadData, path.span(), "CSV files cannot be read yet")
            .into())
    }
}
