//! The words that say how many items will follow.

use std::ops::Range;

use crate::core::Number;
use crate::document::PassageKind;
use crate::figure::{Figure, Form, SMALL_NUMBERS, units};
use crate::prose::{Kind, Tag, Text, Tokens, Word};

/// A larger number is seldom the length of a list.
const LARGEST_COUNT: i64 = 20;
/// As in `three very simple steps`.
const MOST_ADJECTIVES: usize = 2;
/// A longer clause announces nothing.
const LONGEST_CLAUSE: usize = 40;
const LONGEST_TITLE: usize = 14;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// `It takes three steps:`
    Colon,
    /// `There are three ways to do it.`
    Sentence,
    /// `Four ways to save`, `Coast walks (4 routes)`
    Title,
}

/// A passage that says how many items will follow it.
pub struct Lead {
    pub count: Figure,
    pub shape: Shape,
}

impl Lead {
    pub fn of(text: &Text) -> Option<Self> {
        let is_heading = text.passage.kind == PassageKind::Heading;
        let lead = |shape| move |count| Self { count, shape };
        let last = || text.tokens().len() - 1;
        match text.as_str().trim_end().chars().next_back()? {
            ':' => (before(text, last()).map(lead(Shape::Colon)))
                .or_else(|| in_brackets(text, last()).map(lead(Shape::Title))),
            ')' => in_brackets(text, last() + 1).map(lead(Shape::Title)),
            '.' if text.as_str().contains("here are ") => {
                before(text, last()).map(lead(Shape::Sentence))
            }
            _ => is_heading.then(|| opening(text))?.map(lead(Shape::Title)),
        }
    }

    /// Without a colon, a count that is far from the items' number is likelier of something else.
    pub fn is_near(&self, count: usize, length: usize) -> bool {
        count.abs_diff(length)
            <= 1 + usize::from(length > 2 || self.shape == Shape::Colon) + length / 8
    }
}

/// A quick test that spares most passages the reading.
pub fn may_count(text: &Text) -> bool {
    let is_small = |figure: &Figure| figure.range == figure.digits && figure.digits.len() <= 2;
    let is_count = |word: &[u8]| {
        let mut counts = SMALL_NUMBERS[2..].iter().chain(&["twenty"]);
        word.len() > 2
            && matches!(word[0] | 0x20, b't' | b'f' | b's' | b'e' | b'n')
            && counts.any(|it| it.as_bytes().eq_ignore_ascii_case(word))
    };
    let mut words = text
        .as_str()
        .as_bytes()
        .split(|it| matches!(it, b' ' | b'\n' | b'('));
    text.passage.kind != PassageKind::Cell && (text.figures().any(is_small) || words.any(is_count))
}

/// The number that the clause before this token announces.
pub fn before(lead: &Text, opener: usize) -> Option<Figure> {
    let tokens = lead.tokens();
    let start = tokens.sentence_around(&(opener..opener + 1)).start;
    let opening = (start..opener).rfind(|at| tokens.spells(*at, &[":", ";"]));
    let clause = opening.map_or(start, |at| at + 1)..opener;
    // Straight after a noun, a verb or a bracket gives what it names.
    let is_direct = tokens.spells(opener, &["(", "are", "were"]);
    (clause.len() <= LONGEST_CLAUSE && (!is_direct || tokens.is_plural(opener.wrapping_sub(1))))
        .then_some(())?;
    let count = only_count(lead, clause.clone())?;
    let own = tokens.within(&count.range);
    let (before, after) = (clause.start..own.start, own.end..clause.end);
    let stands_alone = !tokens.spells(own.start.wrapping_sub(1), &["("])
        && !after.clone().any(|at| tokens.spells(at, &[",", "(", "—"]));
    let is_announced = match tokens.spelling(opener) {
        "." => {
            tokens.spells(clause.start, &["there", "here"])
                && before.len() == 2
                && counts_the_list(tokens, before, after)
        }
        _ if is_direct => {
            let is_subject = before.len() == 1 && tokens.spells(before.start, &["the"]);
            after.len() <= MOST_ADJECTIVES + 1
                && after.clone().all(|at| !tokens.word(at).ends_phrase())
                && is_countable(tokens, opener - 1)
                && !tokens.has(own.start.wrapping_sub(1), Tag::Limiter)
                && (is_subject || tokens.spelling(opener) == "(")
        }
        _ => counts_the_list(tokens, before, after),
    };
    (stands_alone && is_announced).then_some(count)
}

/// Whether a plural may name items, and is no measure.
fn is_countable(tokens: &Tokens, noun: usize) -> bool {
    tokens.is_plural(noun)
        && ![Tag::Worth, Tag::Extent, Tag::Axis]
            .iter()
            .any(|tag| tokens.has(noun, *tag))
        && !units::is_known(&tokens.spelling(noun).to_lowercase())
}

/// The number in a title such as `Coast walks (4 routes)`, which ends before this token.
fn in_brackets(title: &Text, end: usize) -> Option<Figure> {
    let tokens = title.tokens();
    (end <= LONGEST_TITLE && tokens.kind(end.checked_sub(1)?) == Kind::Close('(')).then_some(())?;
    let open = (0..end).rfind(|at| tokens.kind(*at) == Kind::Open('('))?;
    let (inside, noun) = (open + 1..end - 1, end - 2);
    let count = only_count(title, inside.clone())?;
    let is_plain = tokens.within(&count.range).start == inside.start
        && inside.len() <= MOST_ADJECTIVES + 1
        && !inside.clone().any(|at| tokens.word(at).ends_phrase());
    (open > 0 && is_plain && is_countable(tokens, noun)).then_some(count)
}

/// The number in a heading such as `Four ways to save`.
fn opening(heading: &Text) -> Option<Figure> {
    let (tokens, end) = (heading.tokens(), heading.tokens().len());
    let count = only_count(heading, 0..end)?;
    let own = tokens.within(&count.range);
    let opens = own.start == usize::from(tokens.spells(0, &["the"]));
    let noun = (own.end..end)
        .take(MOST_ADJECTIVES + 1)
        .find(|at| tokens.is_plural(*at))?;
    let is_one_thing =
        !(noun..end).any(|at| tokens.word(at) == Word::And || tokens.spells(at, &[",", "&", "+"]));
    (opens && is_one_thing && tokens.has(noun, Tag::Item)).then_some(count)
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
        && !tokens.before(own.start).kind.is_operator();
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
