//! TeX that prints nothing between two digits. `4\color{red}0` is forty to a reader, and so to the
//! checks.

use std::ops::Range;

use crate::figure::text::run;
use crate::order::Order;

/// Commands that set a size or a style, or a line's number, and print nothing where they stand.
#[rustfmt::skip]
pub const TEX_SWITCHES: &[&str] = &[
    "displaystyle", "textstyle", "!", "nonumber", "notag", "small", "normalsize", "large", "Large",
    "relax",
];
/// Commands that print their argument as it is.
pub const TEX_FONTS: &[&str] = &["boxed", "fbox", "mathbf", "boldsymbol", "bm"];
/// Commands whose argument is prose.
#[rustfmt::skip]
pub const TEX_TEXTS: &[&str] = &[
    "text", "textrm", "textbf", "textit", "mathrm", "mbox", "hbox", "textnormal",
];

/// What may stand within a number.
const MARKS: [&str; 4] = [".", "{,}", "{.}", "\\,"];
/// How far an argument that prints nothing is looked for, which keeps the scan linear.
const LONGEST_ARGUMENT: usize = 200;

/// Whether TeX would take only the first character after this text, as it does after `^`.
pub fn takes_one_digit(tex: &str) -> bool {
    let tex = tex.trim_end();
    let command = tex
        .strip_suffix(|c: char| c.is_ascii_digit())
        .unwrap_or(tex);
    tex.ends_with(['^', '_']) || tex.ends_with("\\sqrt") || command.ends_with("frac")
}

enum Step {
    Digit,
    Mark,
    Space,
    Silent,
    /// A brace, with the font or the colour that it is the argument of.
    Open {
        is_text: bool,
    },
    Close,
    Command,
    Other,
}

struct Group {
    /// The bytes that open it and close it, unless it is the argument of something that shows.
    ends: Option<[Range<usize>; 2]>,
    is_text: bool,
    /// Whether one of its ends lies within a number. The other must go with it.
    is_dropped: bool,
}

/// What has come since the last digit.
#[derive(Default)]
struct Gap {
    silent: Vec<Range<usize>>,
    groups: Vec<usize>,
    /// Bare spaces are shown, so they alone join nothing.
    has_markup: bool,
    has_mark: bool,
}

/// The bytes to leave out so that each number stands in one piece, in order and apart.
pub(super) fn find(tex: &str) -> Vec<Range<usize>> {
    if !tex.contains(['\\', '{']) {
        return Vec::new();
    }
    let (mut seams, mut groups, mut open) = (Vec::new(), Vec::<Group>::new(), Vec::<usize>::new());
    let (mut gap, mut at, mut wants_argument) = (None::<Gap>, 0, false);
    while at < tex.len() {
        let (step, length) = step(&tex[at..]);
        let (before, range) = (&tex[..at], at..at + length);
        let in_text = open.last().is_some_and(|it| groups[*it].is_text);
        let mut silent_end = None;
        match (&step, &mut gap) {
            (Step::Digit, _) => {
                if let Some(done) = gap.take().filter(|it| it.has_markup) {
                    seams.extend(done.silent);
                    (done.groups.iter()).for_each(|it| groups[*it].is_dropped = true);
                }
                gap = (!takes_one_digit(before)).then(Gap::default);
            }
            (Step::Mark, Some(gap)) if !gap.has_mark => gap.has_mark = true,
            (Step::Space, Some(gap)) if !in_text => gap.silent.push(range.clone()),
            (Step::Silent, Some(gap)) => {
                gap.silent.push(range.clone());
                gap.has_markup = true;
            }
            (Step::Open { is_text }, _) => {
                let is_argument = (wants_argument && length == 1) || takes_one_digit(before);
                silent_end = Some((!is_argument).then_some(groups.len()));
                open.push(groups.len());
                groups.push(Group {
                    ends: (!is_argument).then(|| [range.clone(), 0..0]),
                    is_text: *is_text || in_text,
                    is_dropped: false,
                });
            }
            (Step::Close, _) => {
                silent_end = Some(open.pop().filter(|it| {
                    let ends = groups[*it].ends.as_mut();
                    ends.map(|it| it[1] = range.clone()).is_some()
                }));
            }
            // These make a fraction of their whole group, whose braces then count.
            (Step::Command, _) if matches!(&tex[at + 1..range.end], "over" | "atop" | "choose") => {
                return Vec::new();
            }
            _ => gap = None,
        }
        match (silent_end, &mut gap) {
            (Some(Some(group)), Some(gap)) => {
                gap.groups.push(group);
                gap.has_markup = true;
            }
            (Some(None), _) => gap = None,
            _ => {}
        }
        wants_argument = match step {
            Step::Space => wants_argument,
            Step::Command => true,
            Step::Close => silent_end == Some(None),
            _ => tex[at..].starts_with(']'),
        };
        at = range.end;
    }
    let dropped = groups.into_iter().filter(|it| it.is_dropped);
    seams.extend(dropped.filter_map(|it| it.ends).flatten());
    seams.retain(|it| !it.is_empty());
    seams.order_by_key(|it| it.start);
    seams
}

/// What `tex` opens with, and its length.
fn step(tex: &str) -> (Step, usize) {
    if let Some(mark) = MARKS.iter().find(|it| tex.starts_with(**it)) {
        return (Step::Mark, mark.len());
    }
    match tex.as_bytes()[0] {
        b'0'..=b'9' => (Step::Digit, 1),
        b' ' | b'\t' | b'\r' | b'\n' => (Step::Space, 1),
        b'{' => (Step::Open { is_text: false }, 1),
        b'}' => (Step::Close, 1),
        b'\\' => command(tex),
        _ => (Step::Other, tex.ceil_char_boundary(1)),
    }
}

fn command(tex: &str) -> (Step, usize) {
    let letters = run(&tex[1..], |c| c.is_ascii_alphabetic());
    let (name, after) = tex[1..].split_at(tex[1..].ceil_char_boundary(letters.max(1)));
    let rest = match name {
        "color" | "textcolor" | "label" | "tag" | "pin" => {
            past(past(after, '[', ']').unwrap_or(after), '{', '}')
        }
        _ => Some(after),
    };
    let is_text = TEX_TEXTS.contains(&name);
    let is_font = is_text || TEX_FONTS.contains(&name) || matches!(name, "textcolor" | "pin");
    let is_silent = TEX_SWITCHES.contains(&name) || matches!(name, "color" | "label" | "tag");
    let (step, rest) = match rest {
        Some(rest) if is_font && let Some(inner) = rest.trim_start().strip_prefix('{') => {
            (Step::Open { is_text }, inner)
        }
        Some(rest) if is_font || is_silent => (Step::Silent, rest),
        _ if letters == 0 => (Step::Other, after),
        _ => (Step::Command, after),
    };
    (step, tex.len() - rest.len())
}

/// What follows the argument that `tex` opens with.
fn past(tex: &str, open: char, close: char) -> Option<&str> {
    let inner = tex.trim_start().strip_prefix(open)?;
    let length = inner[..inner.floor_char_boundary(LONGEST_ARGUMENT)].find(close)?;
    Some(&inner[length + 1..])
}
