//! The lines that open a block in MkDocs, MyST, Quarto, Docusaurus, mdBook and Hugo.

use std::ops::Range;

/// MyST's directives whose body is Markdown, or whose name opens with one of these and `-` or `:`.
#[rustfmt::skip]
const PROSE: [&str; 39] = [
    "admonition", "aside", "attention", "blockquote", "card", "caution", "container", "danger",
    "deprecated", "div", "dropdown", "epigraph", "error", "exercise", "figure", "glossary", "grid",
    "highlights", "hint", "important", "list", "margin", "note", "only", "prf", "pull", "seealso",
    "sidebar", "solution", "tab", "table", "tip", "todo", "toggle", "topic", "versionadded",
    "versionchanged", "versionremoved", "warning",
];

/// Those whose body is code, even between colons.
#[rustfmt::skip]
const CODE: [&str; 8] = ["code", "csv", "eval", "literalinclude", "mermaid", "raw", "sourcecode", "toctree"];

/// Those whose argument is no title.
#[rustfmt::skip]
const UNTITLED: [&str; 10] = [
    "container", "deprecated", "div", "figure", "grid", "image", "only", "versionadded",
    "versionchanged", "versionremoved",
];

pub(super) struct Opener<'a> {
    pub body: Body<'a>,
    /// In the line.
    pub title: Option<Range<usize>>,
    /// Whether MyST's options may follow.
    pub takes_options: bool,
}

/// With the marker that closes it.
#[derive(Clone, Copy)]
pub(super) enum Body<'a> {
    Indented,
    Prose(&'a str),
    Code(&'a str),
    Math(&'a str),
}

/// Three or more of one of `marks`, which open the line.
fn marker<'a>(line: &'a str, marks: &str) -> Option<&'a str> {
    let first = line.chars().next().filter(|it| marks.contains(*it))?;
    let length = line.len() - line.trim_start_matches(first).len();
    (length >= 3).then(|| &line[..length])
}

pub(super) fn fence(line: &str) -> Option<&str> {
    marker(line, "`~").filter(|it| !line[it.len()..].contains('`'))
}

pub(super) fn closes(line: &str, marker: &str) -> bool {
    line.starts_with(marker) && line.trim_start_matches(&marker[..1]).is_empty()
}

/// A line past the markers of its quotes, list items and footnote.
pub(super) fn without_markers(mut line: &str) -> &str {
    loop {
        let digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let item = match digits.len() < line.len() {
            true => digits.strip_prefix(['.', ')']),
            false if line.starts_with("[^") => line.split_once("]:").map(|it| it.1),
            false => line.strip_prefix(['-', '*', '+']),
        };
        let item = item.filter(|rest| rest.starts_with([' ', '\t']));
        match item.or(line.strip_prefix('>')) {
            Some(rest) => line = rest.trim_start(),
            None => return line,
        }
    }
}

pub(super) fn read(line: &str) -> Option<Opener<'_>> {
    let marker = marker(line, "!?=:/`~")?;
    let rest = line[marker.len()..]
        .trim_start_matches(['+', '!'])
        .trim_start();
    // Each title is a part of `rest` that ends so many bytes before the line does.
    let ending = |title: &str, short: usize| {
        let end = line.len() - short;
        (!title.trim().is_empty()).then(|| end - title.trim_start().len()..end)
    };
    let between = |open: &str, close: char| {
        let inner = rest.split_once(open)?.1;
        let title = match open {
            "title=\"" => inner.split_once(close)?.0,
            _ => inner.rsplit_once(close)?.0,
        };
        ending(title, inner.len() - title.len())
    };
    let has_name = rest.starts_with(char::is_alphabetic);
    let directive = (rest.strip_prefix('{').and_then(|it| it.split_once('}')))
        .filter(|(name, _)| name.starts_with(char::is_alphabetic) && !name.contains([' ', '=']));
    let prose = Body::Prose(marker);
    let (body, title) = match (marker, marker.as_bytes()[0], directive) {
        ("!!!" | "???", ..) if has_name => (Body::Indented, between("\"", '"')),
        ("===", ..) if rest.starts_with('"') => (Body::Indented, between("\"", '"')),
        (_, b'/', _) if has_name => (prose, ending(rest.split_once('|').unwrap_or_default().1, 0)),
        (_, b':' | b'`' | b'~', Some((name, argument))) => {
            let family = name.split(['-', ':']).next()?;
            let is_untitled = UNTITLED.contains(&name);
            match family {
                "math" => (Body::Math(marker), None),
                _ if CODE.contains(&family) => (Body::Code(marker), None),
                _ if marker.starts_with(':') || PROSE.contains(&family) => {
                    (prose, ending(argument, 0).filter(|_| !is_untitled))
                }
                _ => return None,
            }
        }
        (_, b':', _) if rest.starts_with('{') => (prose, between("title=\"", '"')),
        (_, b':', _) if has_name => match rest.trim_start_matches(|c| c != ' ' && c != '[') {
            title if title.starts_with('[') => (prose, between("[", ']')),
            title => (prose, ending(title, 0).filter(|_| !title.contains('{'))),
        },
        (_, b'`' | b'~', _) if matches!(rest.split(' ').next()?, "admonish" | "mdx-code-block") => {
            (prose, between("title=\"", '"'))
        }
        _ => return None,
    };
    let takes_options = directive.is_some();
    Some(Opener {
        body,
        title,
        takes_options,
    })
}

/// How many bytes MyST's options take, in a text that opens with the line end of their directive.
pub(super) fn options(text: &str) -> usize {
    const MOST: usize = 100;
    let lines = || text.split('\n').skip(1).take(MOST);
    let is_option = |line: &&str| {
        let name = line.trim_start().strip_prefix(':');
        name.is_some_and(|it| it.starts_with(char::is_alphabetic) && it.contains(':'))
    };
    let is_rule = |line: &str| line.trim() == "---";
    let count = match lines().next().is_some_and(is_rule) {
        true => lines().skip(1).position(is_rule).map_or(0, |it| it + 2),
        false => lines().take_while(is_option).count(),
    };
    lines().take(count).map(|line| line.len() + 1).sum()
}

/// The name in a line that is one of Hugo's shortcodes and no more, and whether it closes a pair.
pub(super) fn shortcode(line: &str) -> Option<(&str, bool)> {
    let inner = line.strip_prefix("{{")?.strip_suffix("}}")?;
    let inner = inner
        .strip_prefix(['<', '%'])?
        .strip_suffix(['>', '%'])?
        .trim();
    let name = inner.trim_start_matches(['/', ' ']).split(' ').next()?;
    (!inner.contains("}}") && !inner.ends_with('/')).then_some((name, inner.starts_with('/')))
}

/// MyST's `(label)=`, and MkDocs's `--8<-- "file"`, which stands for text that is not known.
pub(super) fn is_unseen(line: &str) -> bool {
    let label = line.strip_prefix('(').and_then(|it| it.strip_suffix(")="));
    let is_label = |it: &str| it.starts_with(char::is_alphabetic) && !it.contains([' ', '+', '*']);
    label.is_some_and(is_label) || line.starts_with("--8<--")
}

/// The length of Quarto's `@fig-2`, if the text opens with such a reference.
pub(super) fn reference(text: &str) -> Option<usize> {
    let name = text
        .strip_prefix('@')
        .filter(|it| it.starts_with(char::is_alphabetic))?;
    let rest = name.trim_start_matches(|c: char| c.is_alphanumeric() || "-_".contains(c));
    Some(text.len() - rest.len())
}
