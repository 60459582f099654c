//! Digits that measure nothing: addresses, versions, names, ordinals, labels, and [`super::dates`].
//!
//! Each test is as narrow as it can be, since what it takes is never checked.

use std::ops::Range;

use super::dates::{as_year, numeric_date, time, year_span};
use super::place::{Place, after_plural};
use super::text::*;
use super::vocabulary::{DETERMINERS, IDIOMS, LOOSE_LABELS, ORDINAL_ENDINGS, SHORT_LABELS};
use super::{Figure, Form, NotFigure, Numeral, Reader};

/// How far back the words before a number are read, which keeps the scan linear.
const LOOK_BACK: usize = 80;

const LAST_LOOSE_LABEL: i64 = 12;

const FILE_ENDINGS: [&str; 14] = [
    ".md", ".csv", ".pdf", ".html", ".png", ".jpg", ".svg", ".txt", ".toml", ".json", ".xlsx",
    ".com", ".org", ".net",
];

pub(super) struct Classifier<'a> {
    text: &'a str,
    reader: Reader,
    /// The last run of non-blank text that was found to be no address.
    plain_until: usize,
    /// The next number of an inline list `(1) … (2) …`.
    next_marker: u32,
    has_second_marker: Option<bool>,
    /// Where a label in the plural last ended: `Steps 2`, then `and 3`.
    plural_label_end: Option<usize>,
}

impl<'a> Classifier<'a> {
    pub fn new(text: &'a str, reader: Reader) -> Self {
        Self {
            text,
            reader,
            plain_until: 0,
            next_marker: 1,
            has_second_marker: None,
            plural_label_end: None,
        }
    }

    pub fn classify(&mut self, figure: Figure) -> Numeral {
        let at = figure.digits.start;
        if self.reader.tex {
            return match tex_length(&self.text[figure.digits.end..], &self.text[..at]) {
                true => Numeral::Other(NotFigure::Label, figure.digits),
                false => Numeral::Figure(figure),
            };
        }
        if is_plainly_figure(self.text, &figure) {
            return Numeral::Figure(figure);
        }
        if let Some(address) = self.address(at) {
            return Numeral::Other(NotFigure::Address, at..address.end);
        }
        let rest = &self.text[at..];
        let (whole, after) = rest.split_at(run(rest, |c| c.is_ascii_digit()));
        let before = &self.text[self.text.floor_char_boundary(at.saturating_sub(LOOK_BACK))..at];
        let place = Place {
            locale: self.reader.locale,
            before,
            rest,
            whole,
            after,
        };
        match self.kind(&place, &figure) {
            Some((kind, length)) => Numeral::Other(kind, at..at + length),
            None => Numeral::Figure(figure),
        }
    }

    fn kind(&mut self, place: &Place, figure: &Figure) -> Option<(NotFigure, usize)> {
        let as_kind = |kind| move |length| (kind, length);
        // `($000)` heads a column of thousands.
        if place.whole == "000" && place.after.starts_with([')', 's']) {
            return Some((NotFigure::Label, place.whole.len()));
        }
        if !figure.style.prefix.is_empty() || place.whole.is_empty() {
            return None;
        }
        let by_shape = (name(place)
            .filter(|_| !figure.is_rate())
            .map(as_kind(NotFigure::Name)))
        .or_else(|| numeric_date(place).map(as_kind(NotFigure::Date)))
        .or_else(|| time(place).map(as_kind(NotFigure::Time)))
        .or_else(|| version(place, figure).map(as_kind(NotFigure::Version)))
        .or_else(|| ordinal(place).map(as_kind(NotFigure::Ordinal)));
        if by_shape.is_some() || figure.signed || !figure.style.suffix.is_empty() {
            return by_shape;
        }
        let label = self.label(place, figure).map(as_kind(NotFigure::Label));
        if label.is_some() || figure.digits.len() != place.whole.len() {
            return label.or_else(|| year_span(place).map(as_kind(NotFigure::Year)));
        }
        (place.year().map(as_kind(NotFigure::Year)))
            .or_else(|| place.day().map(as_kind(NotFigure::Date)))
            .or_else(|| self.marker(place).map(as_kind(NotFigure::Marker)))
    }

    fn address(&mut self, at: usize) -> Option<Range<usize>> {
        if at < self.plain_until {
            return None;
        }
        let in_word = |c: char| c.is_ascii_graphic() || is_letter(c);
        let start = trim_end(&self.text[..at], in_word).len();
        let end = at + run(&self.text[at..], in_word);
        self.plain_until = end;
        if !self.text[start..end]
            .bytes()
            .any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
        {
            return None;
        }
        let word = self.text[start..end].trim_matches(|c: char| c.is_ascii_punctuation());
        let is_mail = |(_, host): (&str, &str)| host.starts_with(is_letter) && host.contains('.');
        let is_address = word.contains(is_letter)
            && (word.contains("://")
                || word.starts_with("www.")
                || word.split_once('@').is_some_and(is_mail)
                || word
                    .split('/')
                    .any(|part| FILE_ENDINGS.iter().any(|e| part.ends_with(e))));
        is_address.then_some(start..end)
    }

    fn label(&mut self, place: &Place, figure: &Figure) -> Option<usize> {
        let at = figure.digits.start;
        let length = dotted(place.rest).0;
        let spaced = figure.style.group.starts_with(is_space);
        if (figure.digits.len() > length && !spaced) || figure.style.form != Form::Decimal {
            return None;
        }
        // `Equation (3)` has its number in brackets.
        let bracketed =
            (place.before.strip_suffix('(')).filter(|_| place.rest[length..].starts_with(')'));
        let before = trim_end(bracketed.unwrap_or(place.before), is_space);
        let abbreviated = before.strip_suffix('.');
        let (word, rest) = last_word(abbreviated.unwrap_or(before));
        let is_plural = match abbreviated {
            Some(_) => word == "pp" || word.ends_with('s'),
            None => (word.strip_suffix('s')).is_some_and(|word| place.knows(word, |v| v.labels)),
        };
        let between = self.plural_label_end.and_then(|end| self.text.get(end..at));
        let continues = between.is_some_and(|text| {
            text.len() < 12
                && matches!(
                    text.trim(),
                    "and" | "," | ", and" | "to" | "or" | "through" | "&" | "–" | "-"
                )
        });
        let capital = word.starts_with(char::is_uppercase);
        // `Lesson 1024` is a label, but `page 4000` may be a count.
        if place.whole.len() > 3 && !(capital && place.knows(word, |words| words.labels)) {
            return None;
        }
        let is_label = if before.ends_with(['#', '§', '№']) {
            true
        } else if bracketed.is_some() {
            is_one_of(
                word,
                &["equation", "equations", "eq", "eqs", "eqn", "formula"],
            )
        } else if abbreviated.is_some() {
            matches!(word, "No" | "p" | "pp") || is_one_of(word, SHORT_LABELS)
        } else if capital && is_one_of(word, LOOSE_LABELS) {
            figure.style.places == 0 && figure.value <= LAST_LOOSE_LABEL.into()
        } else {
            // `Figure 3.2` is a label, but `line 3.25` may be a measure.
            let after = &place.rest[length..];
            let is_small = figure.value <= LAST_LOOSE_LABEL.into();
            let is_idiom = || {
                IDIOMS.iter().any(|it| {
                    let start = before.len().saturating_sub(it.len());
                    before
                        .get(start..)
                        .is_some_and(|end| end.eq_ignore_ascii_case(it))
                })
            };
            ((is_plural && opens_list(after)) || place.knows(word, |words| words.labels))
                && (is_small || !is_idiom())
                && (capital || is_small || after_plural(after).is_none())
                && (capital
                    || length == place.whole.len()
                    || is_one_of(word, &["version", "section"]))
                && (capital || !is_noun_phrase(rest))
        };
        self.plural_label_end = (continues || (is_label && is_plural)).then_some(at + length);
        (is_label || continues).then_some(length)
    }

    fn marker(&mut self, place: &Place) -> Option<usize> {
        let cited = place
            .before
            .strip_suffix('[')
            .is_some_and(|before| before.ends_with(|c: char| is_letter(c) || ".,]".contains(c)));
        if (cited || place.before.ends_with("[^")) && place.after.starts_with(']') {
            return Some(place.whole.len());
        }
        let listed = place.before.ends_with('(')
            && place.after.starts_with(") ")
            && place.whole.parse() == Ok(self.next_marker)
            && *self
                .has_second_marker
                .get_or_insert_with(|| self.text.contains("(2) "));
        self.next_marker += u32::from(listed);
        listed.then_some(place.whole.len())
    }
}

/// `4,400` or `5%` as a word of its own needs no further test.
fn is_plainly_figure(text: &str, figure: &Figure) -> bool {
    let bytes = text.as_bytes();
    let is_gap = |at: usize| bytes.get(at).is_none_or(u8::is_ascii_whitespace);
    let Range { start, end } = figure.range;
    let is_grouped = figure.style.group == "," && bytes[figure.digits.clone()].contains(&b',');
    (is_grouped || figure.is_rate())
        && figure.style.form == Form::Decimal
        && is_gap(start.wrapping_sub(1))
        && (is_gap(end) || (b".,;".contains(&bytes[end]) && is_gap(end + 1)))
}

/// `Steps 2 and 3` are labels, but `in recent years 250` is not.
fn opens_list(after: &str) -> bool {
    let rest = after.trim_start_matches(|c| is_space(c) || is_minus(c) || ",&".contains(c));
    let (word, beyond) = first_word(rest);
    let is_joint = matches!(word, "and" | "to" | "or" | "through");
    (if is_joint { beyond } else { rest })
        .trim_start()
        .starts_with(is_digit)
}

/// Whether the word after `before` is counted or pointed at, and so labels nothing.
fn is_noun_phrase(before: &str) -> bool {
    let (word, rest) = last_word(before);
    let counted = word.is_empty() && rest.trim_end_matches('-').ends_with(is_digit);
    counted || is_one_of(word, DETERMINERS) || super::spelling::is_number_word(word)
}

/// `\\[2pt]`, `\hspace{1em}`, `\tag{3}` and the like lay a formula out.
fn tex_length(after: &str, before: &str) -> bool {
    /// Their first argument is a name, a colour or a length.
    #[rustfmt::skip]
    const COMMANDS: [&str; 12] = [
        "tag", "label", "ref", "eqref", "color", "textcolor", "colorbox", "fcolorbox", "hspace",
        "vspace", "rule", "raisebox",
    ];
    const LENGTHS: [&str; 4] = ["kern", "mkern", "hskip", "mskip"];
    const LONGEST: usize = 40;
    let near = &before[before.floor_char_boundary(before.len().saturating_sub(LONGEST))..];
    let command = near.rsplit_once('\\').map_or("", |(_, command)| command);
    let (name, since) = command.split_at(run(command, |c| c.is_ascii_alphabetic()));
    let is_open = since.trim_start_matches(['*', ' ']).starts_with('{') && !since.contains('}');
    let units = ["pt]", "em]", "ex]", "mm]", "pt}", "em}", "ex}", "mu}"];
    (is_open && COMMANDS.contains(&name))
        || (LENGTHS.contains(&name) && since.trim_matches([' ', '-', '{']).is_empty())
        || (name == "begin"
            && (since.ends_with("*{") || since.ends_with("at}{") || since.ends_with("at*}{")))
        || command == "sqrt["
        || units.iter().any(|unit| after.starts_with(unit))
}

/// `Q4`, `v1.2`, `x_1` and `COVID-19`, but not the 12 of `4x12`.
fn name(place: &Place) -> Option<usize> {
    let is_times = |rest: &str| rest.ends_with(|c| is_digit(c) || c == ')');
    let touches = place.before.ends_with(is_letter)
        && !place.before.strip_suffix(['x', 'X']).is_some_and(is_times);
    let subscript = place
        .before
        .strip_suffix('_')
        .is_some_and(|rest| rest.ends_with(char::is_alphanumeric));
    let acronym = place.before.strip_suffix('-').is_some_and(|rest| {
        let word = last_word(rest).0;
        rest.ends_with(is_letter) && word.len() > 1 && word.chars().all(char::is_uppercase)
    });
    (touches || subscript || acronym).then(|| dotted(place.rest).0)
}

/// The length of digits joined by points, and how many parts they have.
fn dotted(text: &str) -> (usize, usize) {
    let (mut end, mut parts) = (run(text, |c| c.is_ascii_digit()), 1);
    while let Some(rest) = text[end..].strip_prefix('.')
        && let length @ 1.. = run(rest, |c| c.is_ascii_digit())
    {
        (end, parts) = (end + 1 + length, parts + 1);
    }
    (end, parts)
}

fn version(place: &Place, figure: &Figure) -> Option<usize> {
    let (length, parts) = dotted(place.rest);
    (parts > 2 && length > figure.digits.len()).then_some(length)
}

/// `3rd`, and the decade `1990s`.
fn ordinal(place: &Place) -> Option<usize> {
    let ending = Some(&place.after[..run(place.after, is_letter)]).filter(|it| !it.is_empty())?;
    let is_decade = ending == "s" && place.whole.ends_with('0') && as_year(place.whole).is_some();
    (is_decade || is_one_of(ending, ORDINAL_ENDINGS)).then(|| place.whole.len() + ending.len())
}
