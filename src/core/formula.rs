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

    /// The same text, for a tree that has conversions written into it.
    pub fn with_root(&self, root: Expr) -> Self {
        Self(Arc::new((self.0.0.clone(), root)))
    }

    pub fn text(&self) -> &str {
        &self.0.0
    }

    pub fn root(&self) -> &Expr {
        &self.0.1
    }
}
