//! JSON, TOML and YAML files. Each is read into one kind of tree, whose numbers keep their digits
//! and whose nodes keep their place, and JSONPath picks from that.

mod json;
mod node;
mod pick;
mod toml;
mod yaml;

use super::Flaw;
pub use pick::{Query, Tree};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    Json,
    Toml,
    Yaml,
}

pub fn parse(text: &str, format: Format) -> Result<Tree, Flaw> {
    Ok(Tree::new(match format {
        Format::Json => vec![json::parse(text)?],
        Format::Toml => vec![toml::parse(text)?],
        Format::Yaml => yaml::parse(text)?,
    }))
}
