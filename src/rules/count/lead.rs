//! The words that say how many items will follow.

use std::ops::Range;

use crate::core::Number;
use crate::figure::{Figure, Form, units};
use crate::prose::{Kind, Tag, Text, Tokens, Word};

/// A larger number is seldom the length of a list.
const LARGEST_COUNT: i64 = 20;
/// As in `three very simple steps`.
const MOST_ADJECTIVES: usize = 2;
/// A longer clause announces nothing.
const LONGEST_CLAUSE: usize = 40;

/// The number of items that a passage, in a sentence that ends in a colon, says will follow it.
pub fn closing(lead: &Text) -> Option<Figure> {
    lead.as_str().trim_end().strip_suffix(':')?;
    before(lead, lead.tokens().len() - 1)
}

/// The number that the clause before this colon announces.
pub fn before(lead: &Text, colon: usize) -> Option<Figure> {
    let tokens = lead.tokens();
    let start = tokens.sentence_around(&(colon..colon + 1)).start;
    let opening = (start..colon).rfind(|at| tokens.spells(*at, &[":", ";"]));
    let clause = opening.map_or(start, |at| at + 1)..colon;
    (clause.len() <= LONGEST_CLAUSE).then_some(())?;
    let count = only_count(lead, clause.clone())?;
    let own = tokens.within(&count.range);
    let (before, after) = (clause.start..own.start, own.end..clause.end);
    let stands_alone = !tokens.spells(own.start.wrapping_sub(1), &["("])
        && !after.clone().any(|at| tokens.spells(at, &[",", "(", "—"]));
    (stands_alone && counts_the_list(tokens, before, after)).then_some(count)
}

/// The number in `Four ways to save`, or in `Coast walks (4 routes)`, and whether its noun is known
/// to name items.
pub fn heading(heading: &Text) -> Option<(Figure, bool)> {
    let (tokens, end) = (heading.tokens(), heading.tokens().len());
    let is_bracketed = end > 4
        && tokens.kind(end - 4) == Kind::Open('(')
        && tokens.kind(end - 1) == Kind::Close('(');
    if is_bracketed {
        let noun = end - 2;
        let is_part = tokens.is_plural(noun)
            && !(tokens.has(noun, Tag::Worth) || tokens.has(noun, Tag::Extent))
            && !units::is_known(&tokens.spelling(noun).to_lowercase());
        let count = only_count(heading, end - 3..noun).filter(|_| is_part)?;
        return Some((count, tokens.has(noun, Tag::Item)));
    }
    let count = only_count(heading, 0..end)?;
    let own = tokens.within(&count.range);
    let opens = own.start == usize::from(tokens.spells(0, &["the"]));
    let noun = (own.end..end)
        .take(MOST_ADJECTIVES + 1)
        .find(|at| tokens.is_plural(*at))?;
    let is_one_thing =
        !(noun..end).any(|at| tokens.word(at) == Word::And || tokens.spells(at, &[",", "&", "+"]));
    (opens && is_one_thing && tokens.has(noun, Tag::Item)).then_some((count, true))
}

/// The one number among these tokens, if it is small and whole.
fn only_count(lead: &Text, within: Range<usize>) -> Option<Figure> {
    let tokens = lead.tokens();
    let bytes = Some(&within)
        .filter(|it| !it.is_empty())
        .map(|it| tokens.bytes(it.clone()))?;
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
    let stands_alone = tokens.bytes(own.clone()) == count.range
        && !tokens.is_tight(own.end)
        && !tokens.spells(own.start.wrapping_sub(1), &["-"]);
    (is_plain && stands_alone).then_some(count)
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
    let points = |at: &usize| tokens.spells(*at, &["there", "here"]);
    // In `There are two ways of dealing with it` all the rest describes the ways.
    let is_described = [previous, earlier].iter().any(points) && tokens.has(noun, Tag::Item);
    let opens_clause = |at| {
        if is_described {
            return matches!(tokens.word(at), Word::And | Word::Or)
                || tokens.spells(
                    at,
                    &["these", "following", "which", "whose", "is", "are", "more"],
                );
        }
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
            let is_announced = before.is_empty() || [previous, earlier].iter().any(points);
            tokens.spells(previous, &["following"])
                || (names_items && (is_pointed_at || is_announced))
        }
    }
}
