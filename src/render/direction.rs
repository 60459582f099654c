//! Keeps figures and equations in their order within right-to-left text.
//!
//! A browser orders signs and spaces by the text around them, so it shows `-5` as `5-`, and
//! `5 − 3 = 2` as `2 = 3 − 5`. Each such run is set apart as left-to-right. Arabic-Indic digits
//! are not, since sums in them are written from the right.

use std::ops::Range;

use super::markup::{Change, Piece, pieces};
use crate::figure::text::{is_currency_sign, is_minus, is_space};

#[rustfmt::skip]
const LANGUAGES: [&str; 16] = [
    "ar", "arz", "ary", "ckb", "dv", "fa", "he", "iw", "ks", "nqo", "ps", "sd", "syr", "ug", "ur", "yi",
];
const SCRIPTS: [&str; 7] = ["adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"];

pub fn is_right_to_left(language: &str) -> bool {
    let mut parts = language.split(['-', '_']);
    let is_among = |all: &[&str], it: &str| all.iter().any(|own| own.eq_ignore_ascii_case(it));
    match (parts.next(), parts.next()) {
        (_, Some(script)) if script.len() == 4 => is_among(&SCRIPTS, script),
        (language, _) => is_among(&LANGUAGES, language.unwrap_or_default()),
    }
}

fn is_digit(c: char) -> bool {
    matches!(c, '0'..='9' | '۰'..='۹')
}

fn is_operand(c: char) -> bool {
    is_digit(c)
        || is_currency_sign(c)
        || (c < '\u{400}' && c.is_alphanumeric())
        || matches!(c, '%' | '‰' | '٪' | '°' | '√' | '⁰'..='₎')
}

fn is_operator(c: char) -> bool {
    is_minus(c) || "+±×*·/÷^=≈≠<>≤≥→".contains(c)
}

/// A character of the text, its bytes in the HTML, and the innermost element that holds it.
struct Letter {
    c: char,
    range: Range<usize>,
    element: usize,
}

/// An inline element's bytes, and the element that holds it. The first stands for the block.
struct Element {
    range: Range<usize>,
    parent: usize,
}

pub(super) fn isolate(html: &str) -> Vec<Change> {
    let block = || Element {
        range: 0..0,
        parent: 0,
    };
    let (mut letters, mut elements, mut open) = (Vec::new(), vec![block()], 0);
    let mut changes = Vec::new();
    for (piece, range) in pieces(html).chain([(Piece::Close("p"), 0..0)]) {
        match piece {
            Piece::Text => read(html, range, open, &mut letters),
            Piece::Open(_) if piece.is_inline() => {
                let parent = std::mem::replace(&mut open, elements.len());
                let range = range.start..0;
                elements.push(Element { range, parent });
            }
            Piece::Close(_) if piece.is_inline() && open > 0 => {
                elements[open].range.end = range.end;
                open = elements[open].parent;
            }
            Piece::Comment => {}
            _ => {
                let mut done = 0;
                for run in runs(&letters) {
                    if let Some(whole) = enclose(&letters, run, &elements)
                        && whole.start >= done
                    {
                        changes.push((whole.start..whole.start, "<bdi dir=\"ltr\">".into()));
                        changes.push((whole.end..whole.end, "</bdi>".into()));
                        done = whole.end;
                    }
                }
                (letters, elements, open) = (Vec::new(), vec![block()], 0);
            }
        }
    }
    changes
}

fn read(html: &str, range: Range<usize>, element: usize, letters: &mut Vec<Letter>) {
    let mut at = range.start;
    while let Some(first) = html[at..range.end].chars().next() {
        let rest = &html[at..range.end];
        let end = (first == '&').then(|| rest.bytes().take(12).position(|it| it == b';'));
        let (c, length) = match end.flatten().map(|end| &rest[..=end]) {
            Some("&lt;") => ('<', 4),
            Some("&gt;") => ('>', 4),
            Some(other) => ('&', other.len()),
            None => (first, first.len_utf8()),
        };
        let range = at..at + length;
        letters.push(Letter { c, range, element });
        at += length;
    }
}

/// The runs of operands and operators that have a digit, and a sign that could be misplaced.
fn runs(letters: &[Letter]) -> Vec<Range<usize>> {
    let at = |index: usize| letters.get(index).map_or('\0', |it| it.c);
    let (mut runs, mut next) = (Vec::new(), 0);
    while let Some(first) = (next..letters.len()).find(|it| is_operand(at(*it))) {
        let (mut end, mut unclosed, mut unopened) = (first, 0_usize, 0);
        loop {
            while is_operand(at(end)) {
                end += 1;
            }
            let is_between = |c: char| is_operator(c) || is_space(c) || "()\n".contains(c);
            let length = (end..).take_while(|it| is_between(at(*it))).count();
            let between = || (end..end + length).map(at);
            if (".,:٫٬".contains(at(end)) && is_digit(at(end + 1)))
                || (length == 1 && is_space(at(end)) && is_one_figure(&letters[end - 1..]))
            {
                end += 1;
            } else if between().any(is_operator) && is_operand(at(end + length)) {
                for c in between() {
                    unopened += usize::from(c == ')' && unclosed == 0);
                    unclosed =
                        (unclosed + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
                }
                end += length;
            } else {
                break;
            }
        }
        end += (end..)
            .take(unclosed)
            .take_while(|it| at(*it) == ')')
            .count();
        let before = |start: usize| if start > next { at(start - 1) } else { '\0' };
        let mut start = first;
        loop {
            let c = before(start);
            // The hyphen of ב-5 joins a word to its number, and is no sign.
            let is_sign = (is_minus(c) || "+±".contains(c)) && !before(start - 1).is_alphabetic();
            if !(is_sign || (c == '(' && unopened > 0)) {
                break;
            }
            unopened -= usize::from(c == '(');
            start -= 1;
        }
        let all = || (start..end).map(at);
        if all().any(is_digit) && !all().all(|c| c.is_alphanumeric() || ".,:٫٬".contains(c)) {
            runs.push(start..end);
        }
        next = end;
    }
    runs
}

/// Whether the space after the first letter parts a figure's groups, or its digits from its `%`.
fn is_one_figure(letters: &[Letter]) -> bool {
    let digits = letters[2.min(letters.len())..]
        .iter()
        .take_while(|it| is_digit(it.c));
    let is_sign = |it: &Letter| "%‰٪".contains(it.c);
    is_digit(letters[0].c) && (digits.count() == 3 || letters.get(2).is_some_and(is_sign))
}

/// The bytes to wrap, which hold each element whole. Nothing if that would take in other text.
fn enclose(letters: &[Letter], run: Range<usize>, elements: &[Element]) -> Option<Range<usize>> {
    let (first, last) = (&letters[run.start], &letters[run.end - 1]);
    let (mut left, mut right) = (first.element, last.element);
    let mut whole = first.range.start..last.range.end;
    while left != right {
        // The one that opened later cannot hold the other.
        if left > right {
            (whole.start, left) = (elements[left].range.start, elements[left].parent);
        } else {
            (whole.end, right) = (elements[right].range.end, elements[right].parent);
        }
    }
    let is_outside = |index: Option<usize>| {
        (index.and_then(|it| letters.get(it))).is_none_or(|it| !whole.contains(&it.range.start))
    };
    (whole.end >= last.range.end
        && is_outside(run.start.checked_sub(1))
        && is_outside(Some(run.end)))
    .then_some(whole)
}
