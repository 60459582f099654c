//! Code as HTML, with a class on each token that the theme colours.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use pulldown_cmark_escape::escape_html_body_text;
use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

/// A grammar's regular expressions can backtrack, so their input is kept short.
const MAX_BYTES: usize = 64 * 1024;
const MAX_LINE_BYTES: usize = 500;
/// A last resort, far above what real code takes, so that builds stay reproducible.
const MAX_TIME: Duration = Duration::from_secs(5);

/// Fences that mean "no language". They do not load the grammars.
const PLAIN: [&str; 6] = ["", "text", "txt", "plain", "plaintext", "console"];

/// Names in common use that the grammars do not answer to.
const ALIASES: [(&str, &str); 6] = [
    ("shell", "sh"),
    ("jsonc", "json"),
    ("jsx", "tsx"),
    ("csharp", "cs"),
    ("golang", "go"),
    ("python3", "py"),
];

/// Scope prefixes and their classes. The first that fits wins; an empty class is plain text.
const CLASSES: &[(&str, &str)] = &[
    ("comment", "hl-comment"),
    ("string", "hl-string"),
    ("constant", "hl-constant"),
    ("keyword.operator", ""),
    ("keyword", "hl-keyword"),
    ("storage", "hl-keyword"),
    ("entity.name", "hl-name"),
    ("entity.other.attribute-name", "hl-constant"),
    ("support", "hl-name"),
    ("variable.function", "hl-name"),
    ("markup.heading", "hl-name"),
    ("markup.underline.link", "hl-string"),
    ("markup.inserted", "hl-inserted"),
    ("markup.deleted", "hl-deleted"),
];

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);
static SCOPES: LazyLock<Vec<(Scope, &str)>> = LazyLock::new(|| {
    CLASSES
        .iter()
        .filter_map(|(prefix, class)| Some((Scope::new(prefix).ok()?, *class)))
        .collect()
});

/// What goes inside `<code>`, or `None` if the language is unknown or the code is past a limit.
pub fn to_html(code: &str, language: &str) -> Option<String> {
    let language = language.to_ascii_lowercase();
    if PLAIN.contains(&language.as_str())
        || code.len() > MAX_BYTES
        || code.lines().any(|line| line.len() > MAX_LINE_BYTES)
    {
        return None;
    }
    let alias = ALIASES.iter().find(|alias| alias.0 == language);
    let syntax = SYNTAXES.find_syntax_by_token(alias.map_or(&language, |alias| alias.1))?;

    let started = Instant::now();
    let mut parser = ParseState::new(syntax);
    let mut stack = ScopeStack::new();
    let mut html = String::with_capacity(code.len() * 2);
    let mut open = "";
    for line in code.split_inclusive('\n') {
        let changes = parser.parse_line(line, &SYNTAXES).ok()?;
        for (text, change) in ScopeRegionIterator::new(&changes, line) {
            stack.apply(change).ok()?;
            if !text.is_empty() {
                switch_class(&mut html, &mut open, class_of(&stack));
                escape_html_body_text(&mut html, text).ok()?;
            }
        }
        if started.elapsed() > MAX_TIME {
            return None;
        }
    }
    switch_class(&mut html, &mut open, "");
    Some(html)
}

/// The class of the innermost scope that has one.
fn class_of(stack: &ScopeStack) -> &'static str {
    let mut scopes = stack.as_slice().iter().rev();
    scopes
        .find_map(|scope| SCOPES.iter().find(|row| row.0.is_prefix_of(*scope)))
        .map_or("", |row| row.1)
}

fn switch_class(html: &mut String, open: &mut &'static str, class: &'static str) {
    if *open == class {
        return;
    }
    if !open.is_empty() {
        html.push_str("</span>");
    }
    if !class.is_empty() {
        html.extend(["<span class=\"", class, "\">"]);
    }
    *open = class;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_get_classes_and_text_stays_text() {
        let html = to_html("low = 80 # <b>\nside = \"a & b\"", "TOML").unwrap();
        assert!(html.contains(r#"<span class="hl-constant">80</span>"#));
        assert!(html.contains(r#"<span class="hl-comment"># &lt;b&gt;"#));
        assert!(html.ends_with(r#"<span class="hl-string">"a &amp; b"</span>"#));
    }

    #[test]
    fn every_alias_names_a_grammar() {
        for (alias, name) in ALIASES {
            assert!(SYNTAXES.find_syntax_by_token(name).is_some(), "{alias}");
        }
    }

    #[test]
    fn unknown_languages_and_oversized_code_are_left_plain() {
        assert_eq!(to_html("x", "no-such-language"), None);
        assert_eq!(to_html(&"1,".repeat(MAX_LINE_BYTES), "json"), None);
        assert_eq!(to_html(&"1\n".repeat(MAX_BYTES), "json"), None);
    }
}
