//! A page's passages, each read once for every check to share.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use super::ignored::Ignored;
use super::lexer::Lexer;
use super::lexicon::Tag;
use super::token::{Gap, Tokens};
use crate::core::Rounding;
use crate::core::units::Spelled;
use crate::document::{Document, Passage, PassageKind};
use crate::figure::text::{BARRIER, first_word, is_one_of, is_space, looks_plural};
use crate::figure::{Figure, Locale, NotFigure, Numeral, Reader, Unit, units};
use crate::order::Order;
use crate::scan::{Needle, one_line};
use crate::source::Span;

/// A bare number that opens a heading is its section's only up to here.
const LAST_SECTION: u32 = 20;

pub struct Prose<'a> {
    pub document: &'a Document<'a>,
    pub rounding: Rounding,
    /// The document's passages, and then the captions of its blocks.
    pub texts: Vec<Text<'a>>,
    /// All of them with a line's end after each, since one long search is quicker than many.
    joined: String,
    /// Where each ends there.
    ends: Vec<usize>,
}

impl<'a> Prose<'a> {
    /// The digits of the phrases in `ignore` are not figures.
    pub fn read(
        document: &'a Document<'a>,
        captions: &'a [Passage],
        ignore: &Ignored,
        rounding: Rounding,
    ) -> Self {
        let passages = document.passages.iter().chain(captions);
        let count = document.passages.len() + captions.len();
        let mut prose = Self {
            document,
            rounding,
            texts: Vec::with_capacity(count),
            joined: String::with_capacity(document.source.text.len()),
            ends: Vec::with_capacity(count),
        };
        for passage in passages {
            prose
                .texts
                .push(Text::read(passage, document.locale, ignore));
            prose.joined.push_str(&passage.text);
            prose.joined.push('\n');
            prose.ends.push(prose.joined.len());
        }
        prose
    }

    /// The passages that hold any of these, in order.
    pub fn holding(&self, needles: &[Needle]) -> Vec<usize> {
        let mut found = Vec::new();
        for needle in needles {
            let mut from = 0;
            while let Some(at) = needle.find(&self.joined[from..]) {
                let passage = self.ends.partition_point(|end| *end <= from + at);
                found.push(passage);
                from = self.ends[passage];
            }
        }
        found.order();
        found.dedup();
        found
    }

    pub fn is_front_matter(&self, passage: usize) -> bool {
        let start = self.texts[passage].passage.source_range(0..0).start;
        (self.document.nodes.first()).is_none_or(|(_, first)| start < first.start)
    }

    /// Where a stretch of a passage is in its file.
    pub fn span(&self, passage: usize, range: Range<usize>) -> Span {
        self.span_in(&self.texts[passage], range)
    }

    pub fn span_in(&self, text: &Text, range: Range<usize>) -> Span {
        (self.document.source).span(text.passage.source_range(range))
    }
}

/// One passage with its numbers. Its words are read only if a check asks.
pub struct Text<'a> {
    pub passage: &'a Passage,
    pub locale: Locale,
    /// In prose and in math, in order.
    pub numerals: Vec<Numeral>,
    tokens: OnceCell<Tokens>,
}

impl<'a> Text<'a> {
    pub fn read(passage: &'a Passage, locale: Locale, ignore: &Ignored) -> Self {
        Self {
            passage,
            locale,
            numerals: numerals(passage, locale, ignore),
            tokens: OnceCell::new(),
        }
    }

    pub fn as_str(&self) -> &'a str {
        &self.passage.text
    }

    #[inline]
    pub fn tokens(&self) -> &Tokens {
        self.tokens.get().unwrap_or_else(|| self.read_tokens())
    }

    fn read_tokens(&self) -> &Tokens {
        self.tokens.get_or_init(|| {
            let (text, mark) = (self.as_str(), BARRIER.len_utf8());
            let mut lexer = Lexer::new(text, &self.numerals, self.locale);
            let mut from = 0;
            for math in &self.passage.maths {
                lexer.read_prose(from..math.range.start.saturating_sub(mark).max(from));
                lexer.widen_gap(Gap::Break);
                lexer.tex = true;
                lexer.read_tex(math.range.clone());
                lexer.tex = false;
                lexer.widen_gap(if math.display { Gap::Break } else { Gap::Space });
                from = math.range.end + mark;
            }
            lexer.read_prose(from.min(text.len())..text.len());
            lexer.tokens
        })
    }

    pub fn mentions(&self, tag: Tag) -> bool {
        self.tokens().mentions(0..self.tokens().len(), tag)
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.numerals.iter().filter_map(Numeral::figure)
    }

    /// The figures whose digits reach into a stretch of the passage.
    pub fn figures_within(&self, range: &Range<usize>) -> impl Iterator<Item = &Figure> {
        let (all, end) = (&self.numerals, range.end);
        let first = all.partition_point(|numeral| numeral.digits().end <= range.start);
        all[first..]
            .iter()
            .take_while(move |numeral| numeral.digits().start < end)
            .filter_map(Numeral::figure)
    }

    /// The unit after a figure, in its math or after that.
    pub fn unit_after(&self, figure: &Figure) -> Option<Arc<Spelled>> {
        unit_after(self.passage, self.locale, figure)
    }

    /// What follows a figure's digits to give its unit, for a message: as the page has it, if that
    /// is plain text.
    pub fn unit_text(&self, figure: &Figure) -> String {
        let written = self
            .as_str()
            .get(figure.range.end..figure.end())
            .unwrap_or_default();
        let text = match figure.unit.as_ref().and_then(|it| it.likeliest()) {
            Some(unit) if written.is_empty() || written.contains(['\\', '{', BARRIER]) => {
                unit.affixes(false, &|_, _| None).1
            }
            _ => written.into(),
        };
        text.replace(is_space, " ")
    }

    /// A stretch of it on one line, for a message.
    pub fn quote(&self, range: Range<usize>) -> String {
        one_line(&self.as_str()[range].replace(BARRIER, " "))
    }

    /// The numeral that a token is a part of.
    pub fn numeral_at(&self, token: &Range<usize>) -> Option<&Numeral> {
        let next = (self.numerals).partition_point(|it| it.range().end <= token.start);
        (self.numerals.get(next)).filter(|it| it.range().start < token.end)
    }

    /// The numbers in English words, in order.
    pub fn number_words(&self, within: &Range<usize>) -> Vec<Figure> {
        let (tokens, text) = (self.tokens(), &self.as_str()[..within.end]);
        let mut found: Vec<Figure> = Vec::new();
        // A stretch may cut a word, and so make a number of it.
        let is_cut = |it: &Range<usize>| it.start < within.start || within.end < it.end;
        let may_start = |at: usize| tokens.may_start_number(at) || is_cut(&tokens.get(at).range);
        for at in (tokens.within(within)).filter(|at| tokens.is_word(*at) && may_start(*at)) {
            let start = tokens.get(at).range.start.max(within.start);
            if found.last().is_none_or(|last| last.range.end <= start) && !tokens.get(at).tex {
                found.extend(crate::figure::read_words(text, start));
            }
        }
        found
    }
}

fn numerals(passage: &Passage, locale: Locale, ignore: &Ignored) -> Vec<Numeral> {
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
        take_unit_after_math(passage, locale, figure);
        if figure.unit.is_none() && passage.math_at(figure.digits.start).is_some() {
            figure.unit = unit_after(passage, locale, figure);
        }
        if passage.kind == PassageKind::Heading && is_section_number(text, figure) {
            *numeral = Numeral::Other(NotFigure::Label, figure.range.clone());
        } else if ignore.covers(text, figure) {
            *numeral = Numeral::Other(NotFigure::Ignored, figure.digits.clone());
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
        .is_some_and(|title| title.starts_with(char::is_uppercase) && !is_counted(title));
    chapter.is_some_and(|chapter| {
        (is_marked && chapter < 100) || (opens_title && chapter <= LAST_SECTION)
    })
}

/// `15 Years to Double` and `5 Ways to Save` count, where `2 Methods` is a section.
fn is_counted(title: &str) -> bool {
    let (noun, rest) = first_word(title);
    let goes_on = is_one_of(first_word(rest).0, &["to", "that", "you", "later", "ago"]);
    looks_plural(noun) && (goes_on || units::is_known(noun))
}

fn unit_after(passage: &Passage, locale: Locale, figure: &Figure) -> Option<Arc<Spelled>> {
    let (text, from) = (&passage.text, figure.range.end);
    let Some(math) = passage.math_at(figure.digits.start) else {
        return Reader::prose(locale).unit_after(figure, &text[from..]);
    };
    let rest = text.get(from..math.range.end)?;
    if !rest.trim().is_empty() {
        return Reader::tex(locale).unit_after(figure, rest);
    }
    let after = text[math.range.end..].strip_prefix(BARRIER)?;
    let mut unit = Arc::unwrap_or_clone(Reader::prose(locale).unit_after(figure, after)?);
    unit.length += text.len() - after.len() - from;
    Some(unit.into())
}

/// In `$2.5$ million` the scale follows the formula.
fn take_unit_after_math(passage: &Passage, locale: Locale, figure: &mut Figure) -> Option<()> {
    let end = passage.math_at(figure.digits.start)?.range.end;
    let is_last =
        figure.style.exponent == 0 && passage.text.get(figure.range.end..end)?.trim().is_empty();
    let after = passage.text[end..]
        .strip_prefix(BARRIER)
        .filter(|_| is_last)?;
    let reader = Reader::prose(locale);
    let scale = reader
        .scale(after)
        .filter(|it| it.is_sure || figure.has_currency());
    let rate = || reader.rate(after).map(|(_, unit)| (unit, unit.exponent()));
    let (unit, exponent) = scale.map(|it| (Unit::Plain, it.power)).or_else(rate)?;
    *figure = figure.in_unit(unit, exponent);
    Some(())
}
