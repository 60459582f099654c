//! A page with its numbers read once, for every check to share.

use std::ops::Range;

use super::CheckSettings;
use crate::core::Rounding;
use crate::document::{Document, Passage, PassageKind};
use crate::equation::{self, Equation};
use crate::figure::text::{is_digit, is_space};
use crate::figure::{Figure, Locale, NotFigure, Numeral, Reader};
use crate::source::Span;

/// A bare number that opens a heading is its section's only up to here.
const LAST_SECTION: u32 = 20;

pub struct Prose<'a> {
    pub document: &'a Document<'a>,
    pub rounding: Rounding,
    /// For each passage, its numbers in prose and in math, in order.
    pub numerals: Vec<Vec<Numeral>>,
    /// For each passage, the equations that were read whole.
    pub equations: Vec<Vec<Equation>>,
}

impl<'a> Prose<'a> {
    pub(super) fn read(document: &'a Document<'a>, settings: &CheckSettings) -> Self {
        let read = |passage| numerals(passage, document.locale, &settings.ignore);
        Self {
            document,
            rounding: settings.rounding,
            numerals: document.passages.iter().map(read).collect(),
            equations: document
                .passages
                .iter()
                .map(|passage| equation::find(passage, document.locale, settings.rounding))
                .collect(),
        }
    }

    pub fn figures(&self, passage: usize) -> impl Iterator<Item = &Figure> {
        self.numerals[passage].iter().filter_map(Numeral::figure)
    }

    /// The figures whose digits reach into a stretch of a passage.
    pub fn figures_within(
        &self,
        passage: usize,
        range: &Range<usize>,
    ) -> impl Iterator<Item = &Figure> {
        let (all, end) = (&self.numerals[passage], range.end);
        let first = all.partition_point(|numeral| numeral.digits().end <= range.start);
        all[first..]
            .iter()
            .take_while(move |numeral| numeral.digits().start < end)
            .filter_map(Numeral::figure)
    }

    pub(super) fn equation_at(&self, passage: usize, offset: usize) -> Option<&Equation> {
        let all = &self.equations[passage];
        all.get(all.partition_point(|it| it.range.end <= offset))
            .filter(|it| it.range.start <= offset)
    }

    /// The equations that lie wholly in a stretch of a passage.
    pub(super) fn equations_within(&self, passage: usize, range: &Range<usize>) -> &[Equation] {
        let all = &self.equations[passage];
        let rest = &all[all.partition_point(|it| it.range.start < range.start)..];
        &rest[..rest.partition_point(|it| it.range.end <= range.end)]
    }

    pub(super) fn is_front_matter(&self, passage: usize) -> bool {
        let start = self.document.passages[passage].source_range(0..0).start;
        self.document
            .nodes
            .first()
            .is_none_or(|(_, first)| start < first.start)
    }

    /// Where a stretch of a passage is in its file.
    pub fn span(&self, passage: usize, range: Range<usize>) -> Span {
        self.document
            .source
            .span(self.document.passages[passage].source_range(range))
    }
}

pub(super) fn numerals(passage: &Passage, locale: Locale, ignore: &[String]) -> Vec<Numeral> {
    let text = &passage.text;
    let read = |(part, is_math): (Range<usize>, bool)| {
        let found = Reader::of(locale, is_math).numerals(&text[part.clone()]);
        found.into_iter().map(move |it| it.moved(part.start))
    };
    let mut numerals = match passage.maths.is_empty() {
        true => Reader::prose(locale).numerals(text),
        false => passage.parts(0..text.len()).flat_map(read).collect(),
    };
    for numeral in &mut numerals {
        let Numeral::Figure(figure) = numeral else {
            continue;
        };
        if passage.kind == PassageKind::Heading && is_section_number(text, figure) {
            *numeral = Numeral::Other(NotFigure::Label, figure.range.clone());
        } else if ignore
            .iter()
            .any(|phrase| is_in_phrase(text, figure, phrase))
        {
            *numeral = Numeral::Other(NotFigure::Name, figure.digits.clone());
        }
    }
    numerals
}

fn is_section_number(heading: &str, figure: &Figure) -> bool {
    if figure.digits.start > 0 || figure.digits != figure.range {
        return false;
    }
    let (number, rest) = heading.split_at(figure.digits.end);
    let chapter = number
        .split('.')
        .next()
        .and_then(|first| first.parse::<u32>().ok());
    let is_marked = [". ", ") ", ": ", " – ", " — ", " - "]
        .iter()
        .any(|mark| rest.starts_with(mark));
    let opens_title = rest
        .strip_prefix(is_space)
        .is_some_and(|title| title.starts_with(char::is_uppercase));
    chapter.is_some_and(|chapter| {
        (is_marked && chapter < 100) || (opens_title && chapter <= LAST_SECTION)
    })
}

/// Whether the figure's digits are those of `phrase`, with any kind of space between its words.
pub(super) fn is_in_phrase(text: &str, figure: &Figure, phrase: &str) -> bool {
    let same = |a: char, b: char| a == b || (is_space(a) && is_space(b));
    let digits = &text[figure.digits.clone()];
    phrase.match_indices(digits).any(|(at, _)| {
        let (mut before, mut after) = (
            text[..figure.digits.start].chars().rev(),
            text[figure.digits.end..].chars(),
        );
        phrase[..at]
            .chars()
            .rev()
            .all(|wanted| before.next().is_some_and(|c| same(c, wanted)))
            && phrase[at + digits.len()..]
                .chars()
                .all(|wanted| after.next().is_some_and(|c| same(c, wanted)))
            && !before.next().is_some_and(is_digit)
            && !after.next().is_some_and(is_digit)
    })
}
