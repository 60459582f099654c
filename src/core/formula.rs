//! A formula: its text and its tree.

use std::sync::Arc;

use super::{Expr, FormulaError};

/// A parsed formula with its text. Cloning shares it.
#[derive(Debug, Clone)]
pub struct Formula(Arc<(Box<str>, Expr)>);

impl Formula {
    pub fn parse(text: &str) -> Result<Self, FormulaError> {
        Ok(Self(Arc::new((text.into(), super::parser::parse(text)?))))
    }

    pub fn text(&self) -> &str {
        &self.0.0
    }

    pub fn root(&self) -> &Expr {
        &self.0.1
    }
}
