//! A page's exercises as GIFT, Moodle's text format for questions. A question has one answer, so
//! each blank of each variant becomes one, and the variants of a blank share a category.

use std::fmt::Write;

use pulldown_cmark::{Event, Tag};

use super::formulas::Formulas;
use super::keys::{in_words, message};
use super::{Surroundings, escape, html};
use crate::check::{Checked, Checks};
use crate::core::{Number, Rounding};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Document, Node};
use crate::exercises::{Blank, Excerpts, Key, blanks, variants};
use crate::order::Order;

/// Opens a blank, before its number.
const FIELD: &str = "<span class=\"blank\" data-number=\"";
/// Stands for the other blanks of a question.
const OTHER_BLANK: &str = "(…)";
/// A tolerance is given to so many more decimals than its answer.
const SPARE_PLACES: i32 = 4;
/// Each question repeats its section, so their size grows with the square of their number.
const MOST_IN_SECTION: usize = 500;
/// The elements that may be open where a question ends.
const CONTAINERS: [&str; 5] = ["li", "ol", "ul", "blockquote", "details"];

/// The text, and how many questions it holds.
pub fn gift(
    document: &Document,
    checked: &Checked,
    checks: Checks,
    around: &Surroundings,
    title: &str,
) -> Result<(String, usize), Box<Diagnostic>> {
    let checks = Checks {
        locale: document.locale,
        ..checks
    };
    let all = blanks(document, checked, checks.examples, around.rounding);
    if all.is_empty() {
        return Ok(Default::default());
    }
    refuse_crowded(document, checked, &all)?;
    let mut scopes: Vec<_> = all.iter().map(|it| it.scope).collect();
    let mut seen = rustc_hash::FxHashSet::default();
    scopes.retain(|it| seen.insert(*it));
    let ties = Formulas::of(document, around.macros).ties;
    let (excerpts, mut sets) = (Excerpts::new(document, &ties), Vec::new());
    for scope in scopes {
        let excerpt = excerpts.of(scope);
        let first = checks.inspect(&excerpt.source, |document, checked| {
            questions(document, checked, around, excerpt.scope(document))
        });
        let mut own: Vec<_> = first.into_iter().map(|it| vec![it]).collect();
        if scope.is_some_and(|at| checked.scopes[at].varies) {
            // The build has reported a scope that cannot vary.
            _ = variants(&excerpt, checks, |document, checked, checks, scope| {
                let around = Surroundings {
                    examples: checks.examples,
                    ..*around
                };
                let others = questions(document, checked, &around, Some(scope));
                own.iter_mut()
                    .zip(others)
                    .for_each(|(set, it)| set.push(it));
                Ok(())
            });
        }
        sets.append(&mut own);
    }
    let (mut text, title) = (String::new(), title.replace(['\n', '\r'], " "));
    let category = Some(around.path.trim_matches('/')).filter(|it| !it.is_empty());
    let category = category.unwrap_or("index");
    for (set, number) in sets.iter().zip(1..) {
        _ = writeln!(text, "$CATEGORY: {category}/{number}\n");
        for (question, variant) in set.iter().zip(1..) {
            _ = writeln!(
                text,
                "::{} {number}.{variant}::[html]{question}\n",
                escaped(&title)
            );
        }
    }
    Ok((text, sets.iter().map(Vec::len).sum()))
}

fn refuse_crowded(
    document: &Document,
    checked: &Checked,
    blanks: &[Blank],
) -> Result<(), Box<Diagnostic>> {
    let is_heading =
        |node: &Node| matches!(node, Node::Markdown(Event::Start(Tag::Heading { .. })));
    let headings = document.nodes.iter().filter(|it| is_heading(&it.0));
    let headings: Vec<_> = headings.map(|it| it.1.start).collect();
    let mut counts = rustc_hash::FxHashMap::<_, usize>::default();
    for blank in blanks {
        let claim = &checked.claims[blank.claim];
        let range = document.passages[claim.passage].source_range(claim.range());
        let section = headings.partition_point(|at| *at < range.start);
        let count = counts.entry((blank.scope, section)).or_default();
        *count += 1;
        if *count > MOST_IN_SECTION {
            let message =
                format!("a quiz takes at most {MOST_IN_SECTION} blanks from under one heading");
            let fault = Diagnostic::error(Code::BadPin, document.source.span(range), message);
            return Err(fault
                .help("each question repeats the text from its heading on, so add more headings")
                .into());
        }
    }
    Ok(())
}

/// For each blank of a scope, its section up to the end of its block.
fn questions(
    document: &Document,
    checked: &Checked,
    around: &Surroundings,
    scope: Option<usize>,
) -> Vec<String> {
    let around = &Surroundings {
        loads_styles: false,
        ..*around
    };
    let content = html::content(document, checked, around).0;
    let (html, sheet) = (&content.html, content.sheet.unwrap_or_default());
    let ends = (1..=6).flat_map(|level| {
        let tag = format!("</h{level}>");
        Vec::from_iter(html.match_indices(&tag).map(|it| it.0 + tag.len()))
    });
    let mut sections: Vec<_> = ends.chain([0]).collect();
    sections.order();
    let mut fields = rustc_hash::FxHashMap::default();
    for (at, _) in html.match_indices(FIELD) {
        let number = html[at + FIELD.len()..].split('"').next();
        fields
            .entry(number.and_then(|it| it.parse::<usize>().ok()))
            .or_insert(at);
    }
    let question = |((at, answer), number): (&(usize, String), usize)| {
        let blank = Some(&sheet.blanks[*at]).filter(|it| it.scope == scope)?;
        let field = *fields.get(&Some(number))?;
        let after = field + html[field..].find("</span>")? + "</span>".len();
        let end = after + html[after..].find("<div class=\"answers")?;
        let start = sections[sections.partition_point(|at| *at <= field) - 1];
        let (before, after) = (
            for_moodle(&html[start..field]),
            for_moodle(&html[after..end]),
        );
        let hint = match blank.hint.as_str() {
            "" => String::new(),
            hint => format!(" ({})", escape(hint)),
        };
        let closing = closing_tags(&[&*before, &after].concat());
        let after = escaped(&[hint, after, closing].concat());
        Some(format!(
            "{}{{{}####{}}}{after}",
            escaped(from_first_text(&before)),
            answers(blank, around),
            escaped(&for_moodle(answer))
        ))
    };
    sheet.order.iter().zip(1..).filter_map(question).collect()
}

/// A formula that only defines macros leaves an empty paragraph.
fn from_first_text(mut html: &str) -> &str {
    while let Some(rest) = html.trim_start().strip_prefix("<p></p>") {
        html = rest;
    }
    html.trim_start()
}

fn answers(blank: &Blank, around: &Surroundings) -> String {
    let said = |text: &str| escaped(&escape(text));
    let Key::Number(key) = &blank.key else {
        let (right, wrong) = in_words(&blank.key, around);
        // In a short answer a star stands for any text, and an arrow would make a pair to match.
        let word = |it: &str| escaped(&it.replace('*', "\\*").replace("->", "-*"));
        let right = right.iter().map(|it| format!("=%100%{} ", word(it)));
        let wrong = wrong
            .iter()
            .map(|(it, advice)| format!("=%0%{}#{} ", word(it), said(advice)));
        return right.chain(wrong).collect();
    };
    let mut text = String::from("#");
    // A rate may be given as a fraction of one, and an amount in full.
    let shifts = [Some(0), Some(key.exponent).filter(|it| *it != 0)];
    for shift in shifts.into_iter().flatten() {
        let right = range(&key.value.shift(shift), key.places - shift);
        _ = write!(text, "=%100%{right}#{} ", said(around.word("answer_right")));
        if key.value.round(key.places, around.rounding) != key.shown {
            _ = write!(
                text,
                "=%100%{}#{} ",
                range(&key.shown.shift(shift), key.places - shift + 1),
                said(around.word("answer_right"))
            );
        }
    }
    for slip in key
        .slips
        .iter()
        .filter(|it| it.value != key.value.shift(key.exponent))
    {
        let advice = said(&message(&slip.why, around));
        _ = write!(
            text,
            "=%0%{}#{advice} ",
            range(&slip.value, slip.places.max(key.places))
        );
    }
    let short = key.value.round(key.places - 1, around.rounding);
    if !key.takes(&short, around.rounding) && !short.is_zero() {
        let close = said(around.word("answer_close"));
        _ = write!(text, "=%0%{}:0#{close} ", decimal(&short, key.places));
    }
    text
}

/// A value with a tolerance of half its last digit, which every finer rounding of it is within.
fn range(value: &Number, places: i32) -> String {
    let half = Number::decimal(5, -places - 1);
    format!(
        "{}:{}",
        decimal(value, places + SPARE_PLACES),
        decimal(&half, places + 1)
    )
}

fn decimal(number: &Number, places: i32) -> String {
    let rounded = number.round(places, Rounding::HalfUp);
    rounded.to_fixed(rounded.exact_places().unwrap_or(0), Rounding::HalfUp)
}

/// Without what needs the site's styles or scripts. A chart leaves its table of data.
fn for_moodle(html: &str) -> String {
    let cuts = [
        ("<!--", "-->", ""),
        ("<div class=\"answers", "</div>", ""),
        ("<span class=\"blank\"", "</span>", OTHER_BLANK),
        ("<div class=\"plot\"", "</div>", ""),
        ("<p class=\"key", "</p>", ""),
        (" data-piece=\"", "\"", ""),
        (" class=\"pin", "\"", ""),
    ];
    cuts.iter()
        .fold(html.into(), |html: String, (open, close, stand_in)| {
            let mut parts = html.split(open);
            let first = parts.next().unwrap_or_default().to_string();
            parts.fold(first, |kept, part| {
                kept + stand_in + part.split_once(close).map_or("", |it| it.1)
            })
        })
}

fn closing_tags(html: &str) -> String {
    let mut open = Vec::new();
    for tag in html.split('<').skip(1) {
        let name = tag.split([' ', '>']).next().unwrap_or_default();
        match name.strip_prefix('/') {
            Some(name) => _ = open.pop_if(|it| *it == name),
            None => open.extend(CONTAINERS.into_iter().find(|it| *it == name)),
        }
    }
    open.iter().rev().map(|name| format!("</{name}>")).collect()
}

/// On one line, since an empty one would end the question.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '~' | '=' | '#' | '{' | '}' | ':' | '\\' => escaped.extend(['\\', c]),
            '\n' | '\r' => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped
}
