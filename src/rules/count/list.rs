//! Items in a list.

use crate::document::{Document, List, PassageKind};
use crate::figure::text::BARRIER;
use crate::prose::{Kind, Prose, Text, Word};
use crate::rules::Reason;

/// How many passages after a list another may start and still carry it on.
const REACH: usize = 12;

/// Why the list's items may not be all that was counted, one thing to an item.
pub fn why_not_whole(prose: &Prose, list: &List, seems_short: bool) -> Option<Reason> {
    let items = list.items.iter().filter(|item| !item.is_empty());
    let mut items = items.map(|item| &prose.texts[item.start]);
    let trails_off = |item: &Text| {
        matches!(item.as_str().trim(), "…" | "..." | "etc")
            || item.as_str().trim().ends_with("etc.")
    };
    // Only the words before an item's explanation can name two things.
    let names_several = |item: &Text| {
        let tokens = item.tokens();
        let ends =
            |at: &usize| tokens.kind(*at) == Kind::Minus || tokens.spells(*at, &[":", "—", "."]);
        let name = (0..tokens.len())
            .take_while(|at| !ends(at))
            .filter(|at| tokens.is_word(*at));
        let codes = name
            .clone()
            .filter(|at| tokens.spelling(*at).contains(BARRIER));
        name.clone().count() <= 6
            && (codes.count() > 1
                || name
                    .clone()
                    .any(|at| matches!(tokens.word(at), Word::And | Word::Or)))
    };
    let is_part = list.items.len() < 2 || list.first_number.is_some_and(|first| first > 1);
    if is_part
        || items.clone().any(trails_off)
        || (seems_short && is_carried_on(prose.document, list))
    {
        Some("list-goes-on")
    } else {
        (seems_short && items.any(names_several)).then_some("several-in-an-item")
    }
}

/// Whether more items may follow: after a block that ended the list.
fn is_carried_on(document: &Document, list: &List) -> bool {
    let (Some(first), Some(last)) = (list.items.first(), list.items.last()) else {
        return false;
    };
    let rest = document.passages.get(last.end..).unwrap_or_default();
    let section = rest
        .iter()
        .take(REACH)
        .take_while(|passage| passage.kind != PassageKind::Heading);
    let reach = first.start + 1..last.end + section.count();
    // Lists are in the order in which they end.
    let from = document
        .lists
        .partition_point(|other| other.range.end <= list.range.start);
    let announces = |other: &List| {
        other
            .lead
            .is_some_and(|lead| document.passages[lead].text.trim_end().ends_with(':'))
    };
    (document.lists[from..].iter().take(REACH)).any(|other| {
        let carries_on = other.range.start >= list.range.end
            && other.first_number.is_some() == list.first_number.is_some();
        carries_on
            && !announces(other)
            && other
                .items
                .first()
                .is_some_and(|item| reach.contains(&item.start))
            || (carries_on && other.first_number == Some(list.items.len() as u64 + 1))
    })
}
