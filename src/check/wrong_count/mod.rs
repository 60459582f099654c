//! `wrong-count`: `three steps:` above a list of four.

mod words;

use std::ops::Range;

use super::{Findings, Prose, Status};
use crate::core::Number;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Document, HARD_BREAK, List, PassageKind};
use crate::figure::text::{BARRIER, is_one_of};
use crate::figure::{Figure, Form, number_words};
use words::*;

/// A larger number is seldom the length of a list.
const LARGEST_COUNT: i64 = 20;
/// As in `three very simple steps`.
const MOST_ADJECTIVES: usize = 2;
/// How many passages after a list another may start and still carry it on.
const REACH: usize = 12;

pub(super) fn check(prose: &Prose, findings: &mut Findings) {
    let document = prose.document;
    for list in &document.lists {
        let Some((lead, count)) = list
            .lead
            .and_then(|lead| Some((lead, announced(prose, lead)?)))
        else {
            continue;
        };
        let place = (lead, count.range.clone());
        let length = Number::from(list.items.len() as i64);
        if count.value == length {
            findings.judged(place, Status::Total);
        } else if is_complete(document, list, count.value > length) {
            findings.judged(place.clone(), Status::Total);
            let found = &document.passages[lead].text[count.range.clone()];
            let expected = count.style.write(&length, prose.rounding);
            let message = format!("the text says {found}, but the list below has {length} items");
            let diagnostic =
                Diagnostic::warning(Code::WrongCount, prose.span(lead, count.range), message)
                    .label(format!("should be {expected}"))
                    .found(found)
                    .expected(expected);
            findings.fault(diagnostic, vec![place]);
        }
    }
}

fn words(text: &str) -> Vec<&str> {
    let in_word = |c: char| c.is_alphanumeric() || c == '-' || c == BARRIER;
    text.split(|c| !in_word(c))
        .filter(|word| !word.is_empty())
        .collect()
}

/// The sentence that ends in a colon, without the colon.
fn last_sentence(text: &str) -> Option<Range<usize>> {
    let text = text.trim_end().strip_suffix(':')?;
    let ends = [". ", ".\n", "! ", "!\n", "? ", "?\n", ": ", ":\n", "; "];
    let stop = ends.iter().filter_map(|end| text.rfind(end)).max();
    let line = text.rfind(HARD_BREAK).map(|at| at + HARD_BREAK.len_utf8());
    let is_abbreviation = |at: &usize| text[..*at].ends_with("e.g") || text[..*at].ends_with("i.e");
    let start = stop
        .filter(|at| !is_abbreviation(at))
        .map(|at| at + 2)
        .max(line);
    Some(start.unwrap_or(0)..text.len())
}

/// The number of items that a passage says will follow it.
fn announced(prose: &Prose, lead: usize) -> Option<Figure> {
    let text = &prose.document.passages[lead].text;
    let sentence = last_sentence(text)?;
    let in_digits = prose
        .figures(lead)
        .filter(|figure| sentence.contains(&figure.digits.start));
    let in_words = number_words(&text[sentence.clone()])
        .into_iter()
        .map(|figure| figure.moved(sentence.start));
    let is_one_of_them = |figure: &Figure| {
        figure.value == Number::ONE && text[figure.range.end..].starts_with(" of ")
    };
    let mut numbers = in_digits
        .cloned()
        .chain(in_words)
        .filter(|figure| !is_one_of_them(figure));
    let (count, None) = (numbers.next()?, numbers.next()) else {
        return None;
    };
    let is_plain = count.digits == count.range
        && !count.hedged
        && count.style.places == 0
        && matches!(count.style.form, Form::Decimal | Form::Words { .. })
        && count
            .value
            .to_i64()
            .is_some_and(|count| (2..=LARGEST_COUNT).contains(&count));
    let (before, after) = (
        text.get(sentence.start..count.range.start)?,
        text.get(count.range.end..sentence.end)?,
    );
    let stands_alone = after.starts_with(char::is_whitespace)
        && !before.ends_with(['-', '('])
        && !after.contains([',', '(', '—']);
    (is_plain && stands_alone && counts_the_list(&words(before), &words(after))).then_some(count)
}

/// Whether a number with these words around it counts what is listed below.
fn counts_the_list(before: &[&str], after: &[&str]) -> bool {
    let is_plural = |word: &&str| {
        is_one_of(word, ITEMS)
            || (word.len() > 3
                && word.ends_with('s')
                && !word.ends_with("ss")
                && !word.ends_with("us"))
    };
    let Some(noun) = after.iter().take(MOST_ADJECTIVES + 1).position(is_plural) else {
        return false;
    };
    let has = |words: &[&str], list| words.iter().any(|word| is_one_of(word, list));
    let near = &before[before.len().saturating_sub(2)..];
    let previous = &before[before.len().saturating_sub(1)..];
    // `three kinds of fruit` is one name.
    let is_kind = has(&after[noun..=noun], KINDS)
        && after.get(noun + 1) == Some(&"of")
        && after.len() <= noun + 4;
    let clause = if is_kind { &after[..noun] } else { after };
    let is_pointed_at = has(previous, POINTERS) || has(&after[noun + 1..], &["below"]);
    let is_reason = has(previous, &["for"]) && after[noun] == "reasons";
    let is_limited = (has(previous, LIMITS) && !is_reason)
        || (has(near, LIMITS) && has(previous, &["the", "these"]));
    if is_limited
        || has(before, LOOSENERS)
        || has(after, LOOSENERS)
        || has(clause, CLAUSE_WORDS)
        || has(&after[noun..=noun], MEASURES)
    {
        return false;
    }
    let names_items = has(&after[noun..=noun], ITEMS);
    // `To compare two files:` is followed by steps.
    let is_purpose = before
        .first()
        .is_some_and(|word| word.eq_ignore_ascii_case("to"))
        && before.len() <= 3;
    match noun + 1 == after.len() || is_kind {
        true => !is_purpose && (names_items || is_pointed_at || has(previous, INTRODUCERS)),
        false => {
            let is_announced = before.is_empty() || has(near, &["there", "here"]);
            has(previous, &["following"]) || (names_items && (is_pointed_at || is_announced))
        }
    }
}

/// Whether the list's items are all that was counted, one thing to an item.
fn is_complete(document: &Document, list: &List, seems_short: bool) -> bool {
    let texts = || {
        (list.items.iter().filter(|item| !item.is_empty()))
            .map(|item| document.passages[item.start].text.trim())
    };
    let trails_off =
        texts().any(|text| matches!(text, "…" | "..." | "etc." | "etc") || text.ends_with("etc."));
    if list.items.len() < 2 || trails_off || list.first_number.is_some_and(|first| first > 1) {
        return false;
    }
    if !seems_short {
        return true;
    }
    // Only the words before an item's explanation can name two things.
    let names_several = |text: &str| {
        let name = text.split([':', '–', '—', '.']).next().unwrap_or_default();
        let name = words(name.split(" - ").next().unwrap_or_default());
        let is_short = name.len() <= 6;
        is_short
            && (name.iter().any(|word| is_one_of(word, &["and", "or"]))
                || name.iter().filter(|w| w.contains(BARRIER)).count() > 1)
    };
    !texts().any(names_several) && !is_carried_on(document, list)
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
