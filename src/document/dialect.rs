//! The kinds of Markdown that are read.

/// Whose Markdown a file is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// A page of an addsup site.
    Page,
    /// Perhaps another generator's page, with its own shortcodes, fences and front matter.
    Foreign {
        /// Without examples, a comment that only resembles a directive is just a comment.
        has_examples: bool,
    },
}

pub(super) fn is_mdx(path: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, ending)| ending.eq_ignore_ascii_case("mdx"))
}
