//! A page's finished HTML cut into text and what is not, for the passes that set its type.

use std::ops::Range;

/// Elements whose content is not set as prose.
const VERBATIM: [&str; 10] = [
    "code", "kbd", "math", "option", "pre", "samp", "script", "style", "svg", "textarea",
];

#[rustfmt::skip]
const INLINE: [&str; 14] = [
    "a", "abbr", "b", "del", "em", "i", "ins", "mark", "s", "small", "span", "strong", "sub", "sup",
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Piece<'h> {
    Text,
    Open(&'h str),
    Close(&'h str),
    /// A whole element whose content is not prose.
    Verbatim(&'h str),
    Comment,
}

impl Piece<'_> {
    /// Whether a run of text goes on through it.
    pub fn is_inline(self) -> bool {
        match self {
            Self::Open(name) | Self::Close(name) => INLINE.contains(&name),
            Self::Verbatim(_) => false,
            Self::Text | Self::Comment => true,
        }
    }
}

pub(super) fn pieces(html: &str) -> impl Iterator<Item = (Piece<'_>, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (piece, length) = first_piece(Some(&html[at..]).filter(|it| !it.is_empty())?);
        at += length;
        Some((piece, at - length..at))
    })
}

fn first_piece(html: &str) -> (Piece<'_>, usize) {
    let past = |mark: &str| html.find(mark).map_or(html.len(), |at| at + mark.len());
    let Some(tag) = html.strip_prefix('<') else {
        return (Piece::Text, html.find('<').unwrap_or(html.len()));
    };
    let (is_close, tag) = tag.strip_prefix('/').map_or((false, tag), |it| (true, it));
    let name = &tag[..tag.bytes().take_while(u8::is_ascii_alphanumeric).count()];
    match name {
        "" if tag.starts_with("!--") => (Piece::Comment, past("-->")),
        "" => (Piece::Text, 1),
        _ if is_close => (Piece::Close(name), past(">")),
        _ if VERBATIM.iter().any(|it| it.eq_ignore_ascii_case(name)) => {
            (Piece::Verbatim(name), past(&format!("</{name}>")))
        }
        _ => {
            let mut quote = None;
            let end = html.bytes().position(|byte| {
                match (quote, byte) {
                    (None, b'"' | b'\'') => quote = Some(byte),
                    (Some(open), _) if open == byte => quote = None,
                    _ => {}
                }
                quote.is_none() && byte == b'>'
            });
            (Piece::Open(name), end.map_or(html.len(), |at| at + 1))
        }
    }
}

/// A range of HTML, and what takes its place.
pub(super) type Change = (Range<usize>, String);

/// Makes changes that are in order and apart.
pub(super) fn apply(html: String, changes: Vec<Change>) -> String {
    if changes.is_empty() {
        return html;
    }
    let (mut out, mut from) = (String::with_capacity(html.len() + 16 * changes.len()), 0);
    for (range, text) in changes {
        out.extend([&html[from..range.start], &text]);
        from = range.end;
    }
    out + &html[from..]
}
