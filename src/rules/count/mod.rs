//! `wrong-count`: `three steps:` before four of them.
//!
//! A `lead` gives the count. The items are in a `list`, `inline` in its sentence, or `sections`.

mod inline;
mod lead;
mod list;
mod sections;

use rustc_hash::FxHashSet;

use super::{Findings, Grade, Reason, Status};
use crate::core::Number;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::PassageKind;
use crate::figure::Figure;
use crate::prose::Prose;
use sections::{Items, Outline};

/// A count in a passage, and how many items were found for it.
struct Claim {
    passage: usize,
    count: Figure,
    length: usize,
    /// Where they are, and what they are called, for a message.
    items: (&'static str, &'static str),
}

pub fn check(prose: &Prose, findings: &mut Findings) {
    let leads = check_lists(prose, findings);
    let outline = Outline::of(prose);
    for passage in outline.headings().filter(|it| !leads.contains(it)) {
        let items = outline
            .labelled(prose, passage)
            .or_else(|| outline.subsections(prose, passage));
        if let Some(items) = items
            && let Some((count, names_items)) = lead::heading(&prose.texts[passage])
        {
            check_sections(prose, passage, count, items, names_items, findings);
        }
    }
    for (passage, text) in prose.texts.iter().enumerate() {
        if text.as_str().contains(": ") || text.as_str().contains(":\n") {
            check_sentences(prose, passage, findings);
        }
        let is_lead = text.passage.kind == PassageKind::Paragraph && !leads.contains(&passage);
        if is_lead && passage < prose.document.passages.len() && text.as_str().ends_with(':') {
            let subsections = outline.subsections(prose, passage);
            let subsections = subsections.filter(|it| it.names[0] == passage + 1);
            if let Some(items) = subsections.or_else(|| outline.labelled(prose, passage))
                && let Some(count) = lead::closing(text)
            {
                check_sections(prose, passage, count, items, true, findings);
            }
        }
    }
}

/// Gives the passages that lead a list.
fn check_lists(prose: &Prose, findings: &mut Findings) -> FxHashSet<usize> {
    let lists = prose.document.lists.iter();
    for (passage, list) in lists.clone().filter_map(|it| Some((it.lead?, it))) {
        let (text, length) = (&prose.texts[passage], list.items.len());
        let is_heading = text.passage.kind == PassageKind::Heading;
        let count = (lead::closing(text).map(|it| (it, false))).or_else(|| {
            is_heading
                .then(|| lead::heading(text))?
                .map(|it| (it.0, true))
        });
        let Some((count, is_title)) = count else {
            continue;
        };
        // A heading speaks of its whole section.
        let next = list
            .items
            .last()
            .and_then(|it| prose.document.passages.get(it.end));
        let is_all = next.is_none_or(|it| it.kind == PassageKind::Heading);
        let claim = Claim {
            passage,
            count,
            length,
            items: ("the list below has", "items"),
        };
        claim.judge(prose, findings, |count| match is_title {
            true if !is_all => Some("list-goes-on"),
            true if count.abs_diff(length) > 1 + length / 6 => Some("other-quantity"),
            _ => list::why_not_whole(prose, list, count > length),
        });
    }
    lists.filter_map(|it| it.lead).collect()
}

fn check_sentences(prose: &Prose, passage: usize, findings: &mut Findings) {
    let text = &prose.texts[passage];
    let tokens = text.tokens();
    for colon in (0..tokens.len()).filter(|at| tokens.spelling(*at) == ":") {
        if let Some(count) = lead::before(text, colon)
            && let Some(items) = inline::items(tokens, colon)
        {
            let length = items.len();
            let claim = Claim {
                passage,
                count,
                length,
                items: ("it goes on to name", "things"),
            };
            claim.judge(prose, findings, |count| {
                inline::why_not_whole(tokens, &items, count > length)
            });
        }
    }
}

fn check_sections(
    prose: &Prose,
    passage: usize,
    count: Figure,
    mut items: Items,
    names_items: bool,
    findings: &mut Findings,
) {
    let is_heading = prose.texts[items.names[0]].passage.kind == PassageKind::Heading;
    if count.value != Number::from(items.names.len() as i64) {
        items.sift(prose);
    }
    let claim = Claim {
        passage,
        count,
        length: items.names.len(),
        items: (
            "below it are",
            if is_heading {
                "subsections"
            } else {
                "bold labels"
            },
        ),
    };
    claim.judge(prose, findings, |count| {
        items.why_not_whole(prose, count, names_items)
    });
}

impl Claim {
    /// `doubt` is given the count, if that differs from the length.
    fn judge(
        self,
        prose: &Prose,
        findings: &mut Findings,
        doubt: impl Fn(usize) -> Option<Reason>,
    ) {
        let (place, length) = ((self.passage, self.count.range.clone()), self.length);
        let count = self.count.value.to_i64().map_or(0, |it| it as usize);
        if count != length {
            if let Some(reason) = doubt(count) {
                return findings.unjudged(place, reason);
            }
            let found = prose.texts[self.passage].quote(place.1.clone());
            let expected = (self.count.style).write(&(length as i64).into(), prose.rounding);
            let (link, noun) = self.items;
            let message = format!("the text says {found}, but {link} {length} {noun}");
            let span = prose.span(self.passage, self.count.range);
            let diagnostic = Diagnostic::warning(Code::WrongCount, span, message)
                .label(format!("should be {expected}"))
                .found(found)
                .expected(expected);
            findings.fault(diagnostic, vec![place.clone()], Grade::Plain);
        }
        findings.judged(place, Status::Total);
    }
}
