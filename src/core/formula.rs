//! A formula: its text and its tree.

use std::sync::Arc;

use super::{Expr, FormulaError, Name, Node};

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

    /// Whether a name stands for a constant, unless the author gives it a value.
    pub fn is_constant(name: &str) -> bool {
        matches!(name, "pi" | "π")
    }

    /// With the constants in place of their names, but for a name that `is_taken`.
    pub fn with_constants(&self, is_taken: &dyn Fn(&str) -> bool) -> Self {
        let is_free = |name: &str| Self::is_constant(name) && !is_taken(name);
        let names_one =
            |node: &Node| matches!(node, Node::Name(Name { example: None, name }) if is_free(name));
        match self.root().any(&names_one) {
            true => self.with_root(self.root().renamed(&|it| is_free(it).then_some(Node::Pi))),
            false => self.clone(),
        }
    }

    pub fn text(&self) -> &str {
        &self.0.0
    }

    pub fn root(&self) -> &Expr {
        &self.0.1
    }
}
