//! `wrong-count`: `three steps:` above a list of four.

use std::ops::Range;

use super::{Findings, Grade, Reason, Status};
use crate::core::Number;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Document, List, PassageKind};
use crate::figure::text::BARRIER;
use crate::figure::{Figure, Form, units};
use crate::prose::{Kind, Prose, Tag, Text, Tokens, Word};

/// A larger number is seldom the length of a list.
const LARGEST_COUNT: i64 = 20;
/// As in `three very simple steps`.
const MOST_ADJECTIVES: usize = 2;
/// How many passages after a list another may start and still carry it on.
const REACH: usize = 12;

pub fn check(prose: &Prose, findings: &mut Findings) {
    let document = prose.document;
    for list in &document.lists {
        let Some((lead, count)) = list
            .lead
            .and_then(|lead| Some((lead, announced(&prose.texts[lead])?)))
        else {
            continue;
        };
        let place = (lead, count.range.clone());
        let length = Number::from(list.items.len() as i64);
        if count.value == length {
            findings.judged(place, Status::Total);
        } else if let Some(reason) = why_not_whole(prose, list, count.value > length) {
            findings.unjudged(place, reason);
        } else {
            findings.judged(place.clone(), Status::Total);
            let found = &document.passages[lead].text[count.range.clone()];
            let expected = count.style.write(&length, prose.rounding);
            let message = format!("the text says {found}, but the list below has {length} items");
            let diagnostic =
                Diagnostic::warning(Code::WrongCount, prose.span(lead, count.range), message)
                    .label(format!("should be {expected}"))
                    .found(found)
                    .expected(expected);
            findings.fault(diagnostic, vec![place], Grade::Plain);
        }
    }
}

/// The number of items that a passage, in a sentence that ends in a colon, says will follow it.
fn announced(lead: &Text) -> Option<Figure> {
    lead.as_str().trim_end().strip_suffix(':')?;
    let tokens = lead.tokens();
    let (last, colon) = (tokens.sentences().last()?, tokens.len() - 1);
    let opening = (last.start..colon).rfind(|at| tokens.spells(*at, &[":", ";"]));
    let clause = opening.map_or(last.start, |at| at + 1)..colon;
    let bytes = tokens.get(clause.start).range.start..tokens.get(colon).range.start;
    let is_one_of_them = |figure: &Figure| {
        figure.value == Number::ONE && tokens.word(tokens.within(&figure.range).end) == Word::Of
    };
    let numbers = lead
        .figures_within(&bytes)
        .cloned()
        .chain(lead.number_words(&bytes));
    let mut numbers = numbers.filter(|figure| !is_one_of_them(figure));
    let (count, None) = (numbers.next()?, numbers.next()) else {
        return None;
    };
    let is_plain = count.digits == count.range
        && !count.hedged
        && count.style.places == 0
        && matches!(count.style.form, Form::Decimal | Form::Words { .. })
        && (count.value.to_i64()).is_some_and(|count| (2..=LARGEST_COUNT).contains(&count));
    let own = tokens.within(&count.range);
    let (before, after) = (clause.start..own.start, own.end..clause.end);
    let stands_alone = tokens.bytes(own.clone()) == count.range
        && !tokens.is_tight(own.end)
        && !tokens.spells(own.start.wrapping_sub(1), &["-", "("])
        && !after.clone().any(|at| tokens.spells(at, &[",", "(", "—"]));
    (is_plain && stands_alone && counts_the_list(tokens, before, after)).then_some(count)
}

/// Whether a number with these tokens around it counts what is listed below.
fn counts_the_list(tokens: &Tokens, before: Range<usize>, after: Range<usize>) -> bool {
    let is_noun = |at: &usize| tokens.has(*at, Tag::Item) || tokens.is_plural(*at);
    let Some(noun) = after.clone().take(MOST_ADJECTIVES + 1).find(is_noun) else {
        return false;
    };
    let back = |steps: usize| {
        before
            .end
            .checked_sub(steps)
            .filter(|at| *at >= before.start)
    };
    let [previous, earlier] = [1, 2].map(|steps| back(steps).unwrap_or(usize::MAX));
    // `three kinds of fruit` is one name.
    let is_kind = tokens.spells(
        noun,
        &["kinds", "types", "sorts", "forms", "categories", "modes"],
    ) && tokens.word(noun + 1) == Word::Of
        && after.end <= noun + 4;
    let opens_clause = |at| {
        matches!(tokens.word(at), Word::Of | Word::And | Word::Or)
            || tokens.spells(
                at,
                &[
                    "is", "was", "has", "as", "its", "this", "more", "with", "which", "does",
                ],
            )
    };
    let is_pointed_at = tokens.spells(previous, &["following", "these"])
        || (noun..after.end).any(|at| tokens.spells(at, &["below"]));
    let is_reason = tokens.spells(previous, &["for"]) && tokens.spells(noun, &["reasons"]);
    let is_limited = (tokens.has(previous, Tag::Limiter) && !is_reason)
        || (tokens.has(earlier, Tag::Limiter) && tokens.spells(previous, &["the", "these"]));
    if is_limited
        || tokens.mentions(before.start..after.end, Tag::Loosener)
        || (after.start..if is_kind { noun } else { after.end }).any(opens_clause)
        || tokens.has(noun, Tag::Extent)
        || units::is_known(tokens.spelling(noun))
    {
        return false;
    }
    let names_items = tokens.has(noun, Tag::Item);
    // `To compare two files:` is followed by steps.
    let is_purpose = tokens.word(before.start) == Word::To && before.len() <= 3;
    match noun + 1 == after.end || is_kind {
        true => {
            !is_purpose && (names_items || is_pointed_at || tokens.has(previous, Tag::Introducer))
        }
        false => {
            let points = |at: &usize| tokens.spells(*at, &["there", "here"]);
            let is_announced = before.is_empty() || [previous, earlier].iter().any(points);
            tokens.spells(previous, &["following"])
                || (names_items && (is_pointed_at || is_announced))
        }
    }
}

/// Why the list's items may not be all that was counted, one thing to an item.
fn why_not_whole(prose: &Prose, list: &List, seems_short: bool) -> Option<Reason> {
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
