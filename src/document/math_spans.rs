//! Telling math from prices: where a span of TeX that opens at a given byte closes, if it does.

use std::borrow::Cow;
use std::ops::Range;

/// The longest span of math, in bytes.
const LONGEST: usize = 20_000;
/// How deep environments may nest. It bounds how many searches pass over one byte.
const MOST_ENVIRONMENTS: usize = 20;
const LONGEST_LABEL: usize = 200;
const MOST_INNER_DOLLARS: usize = 8;

pub(super) struct MathSpan {
    pub whole: Range<usize>,
    pub tex: Range<usize>,
    pub display: bool,
}

pub(super) struct MathFinder<'a> {
    pub text: &'a str,
}

impl MathFinder<'_> {
    /// `$$…$$`, `\[…\]`, `\(…\)` or an environment. These may hold lines that Markdown would
    /// take for a list or a heading, so only a blank line ends the search.
    pub fn fenced(&self, at: usize) -> Option<MathSpan> {
        let rest = &self.text[at..];
        if let Some(name) = rest.strip_prefix("\\begin{") {
            let length = name.bytes().take(20).position(|byte| byte == b'}')?;
            let close = format!("\\end{{{}}}", &name[..length]);
            let end = self.find(("\\begin{", "\\end{"), at + 2, MOST_ENVIRONMENTS)?;
            let whole = (self.text[end..].starts_with(&close)).then(|| at..end + close.len())?;
            return Some(MathSpan {
                tex: whole.clone(),
                whole,
                display: true,
            });
        }
        let marks = [("$$", "$$"), ("\\[", "\\]"), ("\\(", "\\)")];
        let (open, close) = marks.into_iter().find(|(open, _)| rest.starts_with(open))?;
        let end = self.find((open, close), at + 2, 1)?;
        let tex = &self.text[at + 2..end];
        // In plain Markdown `\[1\]` is a pair of escaped brackets.
        let is_math = if open == "$$" {
            !tex.trim().is_empty()
        } else {
            has_tex(tex) || tex.contains('=')
        };
        is_math.then(|| MathSpan {
            whole: at..end + 2,
            tex: at + 2..end,
            display: open != "\\(",
        })
    }

    /// `\eqref{…}` or `\ref{…}` with no delimiters, as LaTeX and MathJax take it.
    pub fn reference(&self, at: usize) -> Option<MathSpan> {
        let rest = &self.text[at..];
        let label = rest
            .strip_prefix("\\eqref{")
            .or(rest.strip_prefix("\\ref{"))?;
        let mut line = label
            .bytes()
            .take(LONGEST_LABEL)
            .take_while(|it| *it != b'\n');
        let end = self.text.len() - label.len() + line.position(|it| it == b'}')? + 1;
        Some(MathSpan {
            whole: at..end,
            tex: at..end,
            display: false,
        })
    }

    /// The closing mark that pairs with the opening one before `from`.
    fn find(&self, (open, close): (&str, &str), from: usize, most_depth: usize) -> Option<usize> {
        let window = &self.text[from..self.text.floor_char_boundary(from + LONGEST)];
        let bytes = window.as_bytes();
        let (mut at, mut depth) = (0, 1);
        while at < bytes.len() && depth <= most_depth {
            if bytes[at..].starts_with(close.as_bytes()) {
                depth -= 1;
            } else if bytes[at..].starts_with(open.as_bytes()) {
                depth += 1;
            }
            if depth == 0 {
                return Some(from + at);
            }
            if bytes[at] == b'\n' && ends_block(&window[at + 1..]) {
                break;
            }
            at += if bytes[at] == b'\\' && bytes.get(at + 1) != Some(&b'\n') {
                2
            } else {
                1
            };
        }
        None
    }

    /// `$…$`, where `later` is the dollar signs that are not escaped or in code. The first closes
    /// it, unless that opens math within text: `$\text{if $x$}$`.
    pub fn inline(&self, open: usize, mut later: impl Iterator<Item = usize>) -> Option<MathSpan> {
        let is_open = |close: &usize| {
            let tex = &self.text[open..*close];
            (tex.contains("\\text") || tex.contains("\\mbox"))
                && tex.matches('{').count() > tex.matches('}').count()
        };
        let first = later.next()?;
        let outer = is_open(&first).then(|| later.take(MOST_INNER_DOLLARS).find(|it| !is_open(it)));
        let close = outer.flatten().unwrap_or(first);
        let (before, tex, after) = (
            &self.text[..open],
            &self.text[open + 1..close],
            &self.text[close + 1..],
        );
        let quoted = tex.len() > 2 && tex.starts_with('`') && tex.ends_with('`');
        let opens_price = starts_with_amount(tex.trim_start());
        let padded = tex.starts_with(char::is_whitespace) || tex.ends_with(char::is_whitespace);
        let dangles = tex
            .trim_end()
            .ends_with(['(', '[', '/', '–', '—', '_', '=', '×', '~', ','])
            || tex.ends_with("**")
            || (tex.ends_with('|') && opens_price)
            || (tex.ends_with(['-', '+', '*']) && !tex[..tex.len() - 1].ends_with(['^', '_']));
        let is_price = tex.trim().is_empty()
            || tex.len() > LONGEST
            || before.ends_with(|c: char| c.is_ascii_digit()) && !has_tex(tex)
            || after.starts_with(|c: char| c.is_ascii_digit()) && (padded || !has_tex(tex))
            || ["](=", "<!--", "data-is=", "</span>"]
                .iter()
                .any(|it| tex.contains(it))
            || (!quoted && tex.contains('`'))
            || (padded && (!has_tex(tex) || has_prose(tex) || starts_with_amount(after)))
            || (dangles && (starts_with_amount(after) || after.starts_with(char::is_alphabetic)))
            || (opens_price
                && !has_tex(tex)
                && (has_prose(tex) || tex.contains("](") || tex.contains("**")));
        let trim = usize::from(quoted);
        (!is_price).then(|| MathSpan {
            whole: open..close + 1,
            tex: open + 1 + trim..close - trim,
            display: false,
        })
    }
}

/// Blanks the comments of TeX that has several lines, so that they are neither shown nor checked:
/// a `%` that starts a line, follows `\\`, or ends a line after a brace. Any other may be a
/// percent sign that lacks its backslash.
pub(super) fn without_comments(tex: Cow<'_, str>) -> Cow<'_, str> {
    if !(tex.contains('%') && tex.contains('\n')) {
        return tex;
    }
    let blanked = tex
        .split_inclusive('\n')
        .map(|line| match line.split_once('%') {
            Some((before, comment))
                if before.trim().is_empty()
                    || before.trim_end().ends_with("\\\\")
                    || (before.ends_with('{') && comment.trim().is_empty()) =>
            {
                let length = comment.trim_end_matches('\n').len();
                format!("{before}{}{}", " ".repeat(length + 1), &comment[length..])
            }
            _ => line.into(),
        });
    blanked.collect()
}

/// Whether the line that `text` starts with is blank, or opens or closes fenced code.
fn ends_block(text: &str) -> bool {
    let line = text.trim_start_matches([' ', '\t', '>']);
    line.starts_with('\n') || line.starts_with("```") || line.starts_with("~~~")
}

fn starts_with_amount(text: &str) -> bool {
    let unsigned = text.strip_prefix(['-', '−', '+', '(']).unwrap_or(text);
    unsigned
        .strip_prefix('.')
        .unwrap_or(unsigned)
        .starts_with(|c: char| c.is_ascii_digit())
}

fn has_tex(text: &str) -> bool {
    let is_command = |pair: &[u8]| pair[0] == b'\\' && pair[1].is_ascii_alphabetic();
    text.as_bytes().windows(2).any(is_command)
        || text.contains("^{")
        || text.contains("_{")
        || text.contains("{,}")
        || (text.contains('^') && !has_prose(text))
}

/// Whether a word of three letters or more stands alone, outside any braces.
fn has_prose(text: &str) -> bool {
    let mut depth = 0_usize;
    text.split_whitespace().any(|word| {
        let bare = word.trim_matches(|c: char| ",.;:!?()".contains(c));
        let is_prose = depth == 0
            && bare.chars().all(char::is_alphabetic)
            && (bare.chars().count() >= 3 || matches!(bare, "or" | "to" | "in" | "of" | "is"));
        depth = (depth + word.matches('{').count()).saturating_sub(word.matches('}').count());
        is_prose
    })
}
