//! Telling math from prices: where a span of TeX that opens at a given byte closes, if it does.

use std::ops::Range;

/// The longest span of math. It bounds each search for a closing mark.
const LONGEST: usize = 20_000;

pub(super) struct MathSpan {
    pub whole: Range<usize>,
    pub tex: Range<usize>,
    pub display: bool,
}

pub(super) struct MathFinder<'a> {
    text: &'a str,
    /// For each closing mark, the byte before which it is known not to occur.
    absent_until: Vec<(String, usize)>,
}

impl<'a> MathFinder<'a> {
    pub fn new(text: &'a str) -> Self {
        let absent_until = Vec::new();
        Self { text, absent_until }
    }

    /// `$$…$$`, `\[…\]`, `\(…\)` or an environment. These may hold lines that Markdown would
    /// take for a list or a heading, so only a blank line ends the search.
    pub fn fenced(&mut self, at: usize) -> Option<MathSpan> {
        let rest = &self.text[at..];
        if let Some(name) = rest.strip_prefix("\\begin{") {
            let length = name.bytes().take(20).position(|byte| byte == b'}')?;
            let close = format!("\\end{{{}}}", &name[..length]);
            let whole = at..self.find(&close, at)? + close.len();
            return Some(MathSpan {
                tex: whole.clone(),
                whole,
                display: true,
            });
        }
        let marks = [("$$", "$$"), ("\\[", "\\]"), ("\\(", "\\)")];
        let (open, close) = marks.into_iter().find(|(open, _)| rest.starts_with(open))?;
        let end = self.find(close, at + 2)?;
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

    fn find(&mut self, mark: &str, from: usize) -> Option<usize> {
        if self
            .absent_until
            .iter()
            .any(|(known, until)| known == mark && from < *until)
        {
            return None;
        }
        let window = &self.text[from..self.text.floor_char_boundary(from + LONGEST)];
        let bytes = window.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            if bytes[at..].starts_with(mark.as_bytes()) {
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
        self.absent_until.retain(|(known, _)| known != mark);
        self.absent_until.truncate(8);
        self.absent_until.push((mark.into(), from + at));
        None
    }

    /// `$…$`, where `close` is the next dollar sign that is not escaped or in code.
    pub fn inline(&self, open: usize, close: usize) -> Option<MathSpan> {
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
            || (tex.ends_with(['-', '+', '*']) && !tex[..tex.len() - 1].ends_with(['^', '_']));
        let is_price = tex.trim().is_empty()
            || tex.len() > LONGEST
            || before.ends_with(|c: char| c.is_ascii_digit()) && !has_tex(tex)
            || after.starts_with(|c: char| c.is_ascii_digit()) && (padded || !has_tex(tex))
            || tex.contains("](=")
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
