//! Reading a comment as a directive, and noticing one, or a fence, that just misses.

use std::ops::Range;

use super::fence_kind::{BLOCKS, FenceKind};
use super::pin_form::target_of;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;
use crate::suggest::closest;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Directive {
    /// No names for `example: none`. Ranges count from the start of the comment's text.
    Example(Vec<(String, Range<usize>)>),
    Skip,
    Wrong,
    Live,
    Vary,
    Code,
}

/// Why a comment that looks like a directive is none.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Miss {
    pub message: String,
    pub help: String,
    /// Whether it might be an ordinary comment on a page that was not written for addsup.
    pub may_be_innocent: bool,
}

/// Nothing for an ordinary comment.
pub(super) fn read(comment: &str) -> Option<Result<Directive, Miss>> {
    let is_padding = |c: char| c.is_whitespace() || c == '-';
    let text = comment.trim_matches(is_padding);
    let (key, rest) = text.split_at(
        text.find(|c: char| !c.is_alphanumeric())
            .unwrap_or(text.len()),
    );
    const KEYS: [&str; 2] = ["example", "addsup"];
    let meant = (KEYS.into_iter().find(|it| *it == key)).or_else(|| closest(key, KEYS))?;
    let after_colon = rest.trim_start().strip_prefix(':');
    let value = after_colon
        .unwrap_or(rest)
        .trim_start_matches([' ', '=', ';', '-', '：'])
        .trim();
    let offset = comment.trim_end_matches(is_padding).len() - value.len();
    let directive = match meant {
        "example" => names(value, offset).map(Directive::Example),
        _ => verb(value),
    };
    if meant == "addsup"
        && let Some(names) = value.strip_prefix("example")
    {
        return Some(Err(Miss {
            message: "a scope is set without `addsup`".into(),
            help: format!(
                "write `<!-- example: {} -->`",
                names.trim_start_matches([':', ' '])
            ),
            may_be_innocent: after_colon.is_none(),
        }));
    }
    if key != meant || after_colon.is_none() {
        let is_word = ["sample", "samples", "examine"].contains(&key.to_lowercase().as_str());
        let resembles = directive.is_some() || (meant == "addsup" && after_colon.is_some());
        return (resembles && !is_word).then(|| {
            Err(Miss {
                message: "this comment looks like a directive, but is not one".into(),
                help: format!("write `<!-- {meant}: {value} -->`, or reword the comment"),
                may_be_innocent: true,
            })
        });
    }
    Some(directive.ok_or_else(|| match meant {
        "example" => Miss {
            message: "`example:` must be followed by names of examples".into(),
            help: "write `<!-- example: a -->`, `<!-- example: a, b -->` or `<!-- example: none -->`".into(),
            may_be_innocent: true,
        },
        _ => Miss {
            message: format!("there is no directive `{value}`"),
            help: match closest(value, ["skip", "wrong", "live", "vary", "code"]) {
                Some(verb) => format!("did you mean `{verb}`?"),
                None => "the directives are `skip`, `wrong`, `live`, `vary` and `code`".into(),
            },
            may_be_innocent: false,
        },
    }))
}

/// Where prose holds a directive or a pin whose `--` an editor has turned into a dash, or a pin
/// whose `<!--` is mistyped, so that it is no comment.
pub(super) fn with_dashes(text: &str) -> Option<Range<usize>> {
    const DASHES: [char; 2] = ['–', '—'];
    memchr::memchr_iter(b'<', text.as_bytes()).find_map(|start| {
        let dashed = text[start..]
            .strip_prefix("<!")
            .and_then(|it| it.strip_prefix(DASHES));
        let Some(inner) = dashed else {
            return Some(start..start + misopened_pin(&text[start..])?);
        };
        let length = inner.find(['<', '>'])?;
        let end = text.len() - inner.len() + length + 1;
        let comment = inner[..length].trim_end_matches(DASHES);
        let is_ours = target_of(comment).is_some() || matches!(read(comment), Some(Ok(_)));
        is_ours.then_some(start..end)
    })
}

/// The length of the `<!=after-->` or `<--=after-->` that `text` opens with.
fn misopened_pin(text: &str) -> Option<usize> {
    let rest = text[1..].trim_start_matches(['!', '-', ' ']);
    let formula = rest
        .strip_prefix('=')
        .filter(|_| !text.starts_with("<!--"))?;
    let length = formula.find(['<', '>', '\n'])?;
    let is_pin = formula.starts_with(char::is_alphabetic)
        && formula[..length].ends_with("--")
        && formula[length..].starts_with('>');
    is_pin.then_some(text.len() - formula.len() + length + 1)
}

/// A fence that is nearly a block's, and holds that block's keys, would be shown as code.
pub(super) fn missed_fence(info: &str, fence: Span) -> Option<Diagnostic> {
    let word = info.split([' ', ',', '{']).next()?;
    let meant = closest(word, BLOCKS.iter().map(|it| it.name))?;
    let key = FenceKind::named(meant)?.syntax().needed.last()?;
    let sets_key = |line: &str| {
        line.split_once('=')
            .is_some_and(|(name, _)| name.trim().ends_with(key))
    };
    fence.text().lines().any(sets_key).then(|| {
        let message = format!("this looks like a `{meant}` block, but would be shown as code");
        let opening = fence.range.start..fence.range.start + fence.text().find('\n').unwrap_or(0);
        Diagnostic::error(Code::BadBlock, fence.source.span(opening), message)
            .help(format!("write only `{meant}` after the backticks"))
    })
}

fn verb(text: &str) -> Option<Directive> {
    match text {
        "skip" => Some(Directive::Skip),
        "wrong" => Some(Directive::Wrong),
        "live" => Some(Directive::Live),
        "vary" => Some(Directive::Vary),
        "code" => Some(Directive::Code),
        _ => None,
    }
}

/// The names of `a, b`, with ranges that start at `offset`; none for `none`.
pub(super) fn names(text: &str, mut offset: usize) -> Option<Vec<(String, Range<usize>)>> {
    if text == "none" {
        return Some(Vec::new());
    }
    let in_name = |c: char| c.is_alphanumeric() || c == '_' || crate::figure::text::is_letter(c);
    let is_name = |name: &str| !name.is_empty() && name.chars().all(in_name);
    let read = |part: &str| {
        let (name, start) = (part.trim(), offset + part.len() - part.trim_start().len());
        offset += part.len() + 1;
        is_name(name).then(|| (name.to_string(), start..start + name.len()))
    };
    text.split(',').map(read).collect()
}
