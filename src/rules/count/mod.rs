//! `wrong-count`: `three steps:` before four of them.
//!
//! A `lead` gives the count. The items are in a `list`, `inline` in its sentence, or `sections`.

mod inline;
mod lead;
mod list;
mod sections;

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::{Findings, Grade, Reason, Status};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{List, PassageKind};
use crate::figure::Figure;
use crate::prose::Prose;
use crate::scan::Needle;
use lead::{Lead, Shape};
use sections::Outline;

/// Outside a heading, a count announces its items with one of these.
#[rustfmt::skip]
static OPENERS: [Needle; 5] = [
    Needle::new(":"), Needle::new("—"), Needle::new("("), Needle::new(" are "), Needle::new(" were "),
];

/// A count in a passage, and how many items were found for it.
struct Claim {
    passage: usize,
    count: Figure,
    length: usize,
    /// Where they are, and what they are called, for a message.
    items: (&'static str, &'static str),
}

pub fn check(prose: &Prose, findings: &mut Findings) {
    let document = prose.document;
    let outline = LazyCell::new(|| Outline::of(prose));
    let lists = LazyCell::new(|| {
        let led = document.lists.iter().filter_map(|it| Some((it.lead?, it)));
        led.collect::<FxHashMap<_, _>>()
    });
    let announcing = prose.holding(&OPENERS);
    for (passage, text) in prose.texts.iter().enumerate() {
        let may_announce = announcing.binary_search(&passage).is_ok();
        if !((may_announce || text.passage.kind == PassageKind::Heading) && lead::may_count(text)) {
            continue;
        } else if may_announce {
            check_sentences(prose, passage, findings);
        }
        let Some(lead) = (passage < document.passages.len())
            .then(|| Lead::of(text))
            .flatten()
        else {
            continue;
        };
        if let Some(list) = lists.get(&passage) {
            check_list(prose, passage, lead, list, findings);
        } else if let Some(mut items) =
            (outline.labelled(prose, passage)).or_else(|| outline.subsections(prose, passage))
        {
            let count = lead.count.value.to_i64().map_or(0, |it| it as usize);
            let (length, called) = items.tally(prose, count, |name| lists.get(&name).copied());
            let claim = Claim {
                passage,
                count: lead.count.clone(),
                length,
                items: ("below it are", called),
            };
            claim.judge(prose, findings, |count| {
                items.why_not_whole(prose, count, length, &lead)
            });
        }
    }
}

fn check_list(prose: &Prose, passage: usize, lead: Lead, list: &List, findings: &mut Findings) {
    let length = list.items.len();
    let next = (list.items.last()).and_then(|it| prose.document.passages.get(it.end));
    // A heading speaks of its whole section.
    let is_heading = prose.texts[passage].passage.kind == PassageKind::Heading;
    let is_part = is_heading
        && lead.shape != Shape::Colon
        && next.is_some_and(|it| it.kind != PassageKind::Heading);
    let claim = Claim {
        passage,
        count: lead.count.clone(),
        length,
        items: ("the list below has", "items"),
    };
    claim.judge(prose, findings, |count| match lead.shape {
        _ if is_part => Some("list-goes-on"),
        Shape::Title | Shape::Sentence if !lead.is_near(count, length) => Some("other-quantity"),
        _ => list::why_not_whole(prose, list, count > length),
    });
}

fn check_sentences(prose: &Prose, passage: usize, findings: &mut Findings) {
    let text = &prose.texts[passage];
    if ![",", " and ", " or "]
        .iter()
        .any(|it| text.as_str().contains(it))
    {
        return;
    }
    let tokens = text.tokens();
    for opener in (0..tokens.len()).filter(|at| tokens.spells(*at, &[":", "—", "(", "are", "were"]))
    {
        if let Some(count) = lead::before(text, opener)
            && let Some(items) = inline::items(tokens, opener)
        {
            let length = items.len();
            let claim = Claim {
                passage,
                count,
                length,
                items: ("it goes on to name", "things"),
            };
            claim.judge(prose, findings, |count| {
                inline::why_not_whole(tokens, opener, &items, count > length)
            });
        }
    }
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
