//! TeX cut into commands and characters, each of which knows where the author wrote it.

use std::ops::Range;

use crate::figure::text::run;
use crate::figure::{Locale, Reader};

/// Bytes of the formula. What a macro gives has the place of its call.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Place(pub usize, pub usize);

impl From<Place> for Range<usize> {
    fn from(place: Place) -> Self {
        place.0..place.1
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Kind<'a> {
    /// Without its backslash.
    Command(&'a str),
    /// A command that no macro can replace: what `\let` kept of the converter's.
    Primitive(&'a str),
    Char(char),
    /// A character that is no syntax, as `\char` gives.
    Literal(char),
    /// The comma of `4,400`, which is not spaced as a list's.
    Separator,
    Space,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: Kind<'a>,
    pub place: Place,
}

pub(super) fn tokens(tex: &str, locale: Locale) -> Vec<Token<'_>> {
    let figures = (tex.contains(',')).then(|| Reader::tex(locale).figures(tex));
    let mut figures = (figures.iter().flatten())
        .filter(|it| it.style.group == "," || it.style.decimal == ",")
        .peekable();
    let mut tokens = Vec::with_capacity(tex.len());
    let mut at = 0;
    while let Some(first) = tex[at..].chars().next() {
        let rest = &tex[at + first.len_utf8()..];
        while figures.next_if(|it| it.digits.end <= at).is_some() {}
        if let Some((code, length)) = verbatim(&tex[at..]) {
            let place = Place(at, at + length);
            let kinds = [Kind::Command("texttt"), Kind::Char('{')].into_iter();
            let letters = code.chars().map(|c| {
                if c == ' ' {
                    Kind::Space
                } else {
                    Kind::Literal(c)
                }
            });
            tokens.extend(
                kinds
                    .chain(letters)
                    .chain([Kind::Char('}')])
                    .map(|kind| Token { kind, place }),
            );
            at = place.1;
            continue;
        }
        let (kind, length) = match first {
            '\\' => {
                let letters = run(rest, |c| c.is_ascii_alphabetic());
                let name = &rest[..rest.ceil_char_boundary(letters.max(1))];
                let is_space = name.trim().is_empty();
                (Kind::Command(if is_space { " " } else { name }), name.len())
            }
            ',' if figures.peek().is_some_and(|it| it.digits.contains(&at)) => (Kind::Separator, 0),
            _ if first.is_ascii_whitespace() => {
                (Kind::Space, run(rest, |c| c.is_ascii_whitespace()))
            }
            _ => (Kind::Char(first), 0),
        };
        let place = Place(at, at + first.len_utf8() + length);
        at = place.1;
        let ends_word = |last: &Token| matches!(last.kind, Kind::Command(name) if name.starts_with(char::is_alphabetic));
        if kind != Kind::Space || !tokens.last().is_some_and(ends_word) {
            tokens.push(Token { kind, place });
        }
    }
    tokens
}

/// The code of the `\verb|…|` that `tex` starts with, and the length of the whole.
pub(super) fn verbatim(tex: &str) -> Option<(&str, usize)> {
    let rest = tex.strip_prefix("\\verb")?;
    let fence = rest.chars().next().filter(char::is_ascii_punctuation)?;
    let (code, after) = rest[1..].split_once(fence)?;
    Some((code, tex.len() - after.len()))
}
