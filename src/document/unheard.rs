//! Pins and directives that stand where nothing reads them. None may be passed over.

use std::ops::Range;

use super::marks::{Becomes, Leaves};
use super::{Dialect, Document, directive, pin_form};
use crate::diagnostic::{Code, Diagnostic};
use crate::figure::Locale;
use crate::order::Order;
use crate::scan::Needle;

/// How much of a mark is quoted, and how far back its tag is looked for, in bytes.
const REACH: usize = 200;

#[derive(PartialEq)]
enum Kind {
    Comment,
    Span,
    /// A link or `\pin`, which the checks find by themselves in any text.
    Plain,
    Directive,
    /// A comment that just misses being a pin.
    Mistyped,
}

/// `parsed` is the text that the nodes came from. `heard` is the comments and the tags that were read, in any order.
pub(super) fn refuse(
    document: &mut Document,
    parsed: &str,
    mut heard: Vec<Range<usize>>,
    dialect: Dialect,
) {
    let (source, is_own) = (document.source, dialect == Dialect::Page);
    let text = source.text.as_str();
    let is_in = |ranges: &[Range<usize>], at: usize| {
        let next = ranges.get(ranges.partition_point(|it| it.end <= at));
        next.is_some_and(|it| it.start <= at)
    };
    heard.order_by_key(|it| it.start);
    let mut found = candidates(text, is_own);
    found.retain(|(at, kind)| {
        let is_unread = match kind {
            Kind::Mistyped => {
                dialect
                    != (Dialect::Foreign {
                        has_examples: false,
                    })
                    && follows_figure(text, *at, document.locale)
            }
            _ => !is_in(&heard, *at),
        };
        is_unread && !text[..*at].ends_with('\\')
    });
    if found.is_empty() {
        return;
    }
    let pins = document.passages.iter().flat_map(|it| &it.pins);
    let mut pins: Vec<_> = pins.map(|pin| pin.source.clone()).collect();
    pins.order_by_key(|it| it.start);
    let leaves = Leaves::of(&document.nodes);
    for (at, kind) in found {
        let is_titled = || {
            document
                .front
                .prose
                .iter()
                .any(|(_, range)| range.contains(&at))
        };
        let becomes = match parsed.as_bytes()[at] == text.as_bytes()[at] {
            true => leaves.at(at),
            false => Becomes::Nothing,
        };
        let help = match (becomes, &kind) {
            (Becomes::Code, _) => continue,
            (Becomes::MaybeCode, _) if is_own => continue,
            (_, Kind::Mistyped) => {
                "a pin has one `=`, right after the comment opens, as in `96<!--=after-->`; or reword the comment"
            }
            (Becomes::Text | Becomes::Html | Becomes::Math, Kind::Plain) => continue,
            (_, Kind::Plain) if is_in(&pins, at) || is_titled() => continue,
            (Becomes::MaybeCode, _) => {
                "this block is read as code; take the indentation out, or use a plain fence if it is only an example"
            }
            (Becomes::Math, _) => "put it after the math, or write `\\pin{after}{96}`",
            (Becomes::Html, Kind::Span) => {
                "write `<span data-is=\"after\">96</span>`, outside any code"
            }
            (Becomes::Text, _) => {
                "it would be shown as text; is it closed, and in a table free of `|`?"
            }
            _ => {
                "move it into the prose: front matter, attributes, expressions and shortcodes hold none"
            }
        };
        let (code, message) = match kind {
            Kind::Directive => (
                Code::BadDirective,
                "this directive stands where it is not read",
            ),
            Kind::Mistyped => (
                Code::BadPin,
                "this comment looks like a pin, but is not one",
            ),
            _ => (Code::BadPin, "this pin stands where it is not read"),
        };
        let near = &text[at..text.floor_char_boundary(at + REACH)];
        let last = near.find(['>', ')', '}', '\n']).unwrap_or(0);
        let span = source.span(at..at + last + usize::from(!near[last..].starts_with('\n')));
        document
            .diagnostics
            .push(Diagnostic::error(code, span, message).help(help));
    }
}

/// Whether the comment at `at` stands as a pin would. With a space on each side of its opening, it
/// is a remark on the line.
fn follows_figure(text: &str, at: usize, locale: Locale) -> bool {
    let (before, inner) = (
        &text[..at],
        text[at..].trim_start_matches(['<', '!', '-', '{', '/', '*']),
    );
    let figure = before.trim_end_matches([' ', '*', '_', '`', '$']);
    !(before.ends_with(' ') && inner.starts_with(' '))
        && pin_form::last_figure(figure, 0, locale, !before.ends_with(' ')).is_some()
}

fn candidates(text: &str, is_own: bool) -> Vec<(usize, Kind)> {
    static COMMENTS: [Needle; 2] = [Needle::new("<!--"), Needle::new("{/*")];
    static ATTRIBUTE: Needle = Needle::new("data-is");
    static PLAIN: [Needle; 3] = [
        Needle::new("](="),
        Needle::new("](<="),
        Needle::new("\\pin{"),
    ];
    let all = |mark: &'static Needle| mark.all(text);
    let comments = COMMENTS.iter().flat_map(all).filter_map(|at| {
        let comment = pin_form::comment_at(&text[at..])?;
        match pin_form::target_of(comment) {
            Some(_) => Some((at, Kind::Comment)),
            None if pin_form::missed_target(comment).is_some() => Some((at, Kind::Mistyped)),
            None if is_own => None,
            None => directive::read(comment)?
                .ok()
                .map(|_| (at, Kind::Directive)),
        }
    });
    let is_attribute = |at: &usize| {
        let before = &text[text.ceil_char_boundary(at.saturating_sub(REACH))..*at];
        let tag = before
            .rfind('<')
            .filter(|open| !before[..*open].ends_with('\\'));
        tag > before.rfind('>')
            && before.ends_with(char::is_whitespace)
            && text[at + "data-is".len()..]
                .trim_start()
                .starts_with(['=', '>'])
    };
    let spans = all(&ATTRIBUTE)
        .filter(is_attribute)
        .map(|at| (at, Kind::Span));
    let plain = PLAIN.iter().filter(|_| !is_own).flat_map(all);
    comments
        .chain(spans)
        .chain(plain.map(|at| (at, Kind::Plain)))
        .collect()
}
