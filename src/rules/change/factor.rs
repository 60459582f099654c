//! The size of a change, given as a factor or a fraction: `doubled`, `12× faster`, `by a third`.
//!
//! Each is read as one figure, which the grammar takes wherever it takes a percentage.

use std::ops::Range;

use crate::core::Number;
use crate::figure::{Figure, Form, Interval, Unit, read_words};
use crate::prose::{Bound, Direction, Kind, Mention, Tag, Tokens, Word};

/// Words that hold their own number.
const MULTIPLES: [(Tag, &str); 3] = [
    (Tag::Twofold, "two"),
    (Tag::Threefold, "three"),
    (Tag::Fourfold, "four"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// `doubled`, which gives the direction too.
    Verb(Direction),
    /// `12× faster`, `twice the`
    Comparison,
    /// `threefold`, `a factor of 3`
    Multiple,
    /// `by a third`
    Fraction,
}

#[derive(Debug, Clone)]
pub struct Factor {
    pub shape: Shape,
    /// Whether it may be what was added, as in `3× more`, and not in `3× as much`.
    pub may_add: bool,
    /// Its number as it is written.
    pub number: Figure,
    /// All of its words, in the guise of a percentage.
    pub figure: Figure,
}

impl Factor {
    /// The ratios, or for a fraction the relative changes, that it stands for. Words and round
    /// numbers are loose: 2.3 times as much has doubled, and 1.5 times has not.
    pub fn sizes(&self, bound: Option<Bound>) -> Interval {
        let (number, value) = (&self.number, &self.number.value);
        let percent = |percent: i64| value * &Number::decimal(percent, -2);
        let is_loose =
            number.style.form != Form::Decimal || number.hedged || number.loosest_precision() < 0;
        let Interval { low, high } = match self.shape {
            Shape::Fraction => Interval {
                low: percent(85),
                high: percent(115),
            },
            _ if is_loose => Interval {
                low: percent(90),
                high: percent(124).max(value + &Number::decimal(49, -2)),
            },
            _ => number.interval(),
        };
        let (low, high) = match bound {
            None => (low, high),
            Some(Bound::Above | Bound::AtLeast) => (low.max(percent(99)), high.shift(3)),
            Some(Bound::Below | Bound::AtMost | Bound::Within) => {
                (Number::ZERO, high.min(percent(101)))
            }
            Some(Bound::Nearly) => (percent(80), percent(105)),
        };
        Interval { low, high }
    }
}

/// Those of a passage, in order.
pub fn all(tokens: &Tokens) -> Vec<Factor> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let Some((shape, number, own)) = may_start(tokens, at).then(|| read(tokens, at)).flatten()
        else {
            at += 1;
            continue;
        };
        let mut figure = number.clone();
        figure.range = tokens.bytes(own.clone());
        (figure.style.unit, figure.unit) = (Unit::Percent, None);
        let is_ratio = |at| tokens.spells(at, &["as", "twice", "factor", "speedup", "speed-up"]);
        let may_add =
            matches!(shape, Shape::Comparison | Shape::Multiple) && !own.clone().any(is_ratio);
        found.push(Factor {
            shape,
            may_add,
            number,
            figure,
        });
        at = own.end;
    }
    found
}

/// A quick test that spares most words the reading.
fn may_start(tokens: &Tokens, at: usize) -> bool {
    tokens.may_start_number(at)
        || MULTIPLES.iter().any(|(tag, _)| tokens.has(at, *tag))
        || tokens.spells(at + 1, &["factor"])
        || tokens.text.as_bytes()[..tokens.get(at).range.end].ends_with(b"fold")
}

fn read(tokens: &Tokens, at: usize) -> Option<(Shape, Figure, Range<usize>)> {
    let last = at.wrapping_sub(1);
    let in_words = |word: &str| {
        let mut number = read_words(word, 0).filter(|it| it.range.end == word.len())?;
        (number.range, number.digits) = (tokens.bytes(at..at + 1), tokens.bytes(at..at + 1));
        Some(number)
    };
    // `double-digit` has the tag of its first part.
    if let Some((_, word)) = MULTIPLES.iter().find(|(tag, _)| tokens.has(at, *tag))
        && tokens.spelling(at).chars().all(char::is_alphabetic)
    {
        let goes_on = matches!(tokens.word(at + 1), Word::From | Word::To);
        let is_verb = match tokens.spelling(at) {
            _ if tokens.spells(at, &["twice", "thrice"]) => false,
            // `a double room`, and `Doubling the dose gives…`
            form if form.ends_with(['e', 'g']) => {
                (goes_on && tokens.word(last) != Word::Article)
                    || tokens.spells(last, &["will", "would", "could", "to"])
            }
            _ => true,
        };
        let (shape, end) = match is_verb {
            true if tokens.spelling(at).starts_with(['h', 'H']) => {
                (Shape::Verb(Direction::Down), at + 1)
            }
            true => (Shape::Verb(Direction::Up), at + 1),
            false => (Shape::Comparison, comparison(tokens, at + 1)?),
        };
        return Some((shape, in_words(word)?, at..end));
    }
    if let Some(number) = tokens
        .spelling(at)
        .strip_suffix("fold")
        .and_then(|it| in_words(it.trim_end_matches('-')))
    {
        return Some(multiple(tokens, number, at..at + 1));
    }
    if let Some(start) = tokens.phrase(at, "a factor of") {
        let Mention {
            figure,
            tokens: own,
            ..
        } = tokens.mention(start + usize::from(tokens.has(start, Tag::Hedge)))?;
        return is_bare(&figure).then_some((Shape::Multiple, figure, at..own.end));
    }
    // Digits are a factor only with a word or a mark after them that says so.
    let is_marked = || tokens.spells(at + 1, &["/", "-", "fold", "×", "x", "times"]);
    let is_fraction = |it: &Figure| matches!(it.style.form, Form::Fraction { .. });
    match tokens.figure(at) {
        Some(figure) => is_fraction(figure) || is_marked(),
        None => tokens.may_start_number(at),
    }
    .then_some(())?;
    let Mention {
        mut figure,
        tokens: mut own,
        not_figure,
    } = tokens.mention(at)?;
    if let Some(below) = tokens
        .figure(at + 2)
        .filter(|_| tokens.kind(own.end) == Kind::Slash)
    {
        figure.value = figure
            .value
            .checked_div(&below.value)
            .filter(|_| is_bare(below))?;
        (figure.style.form, own.end) = (Form::Fraction { mixed: false }, at + 3);
    }
    (is_bare(&figure) && not_figure.is_none() && !tokens.kind(last).is_operator()).then_some(())?;
    if figure.value < Number::ONE && matches!(figure.style.form, Form::Fraction { .. }) {
        let lead = (at.saturating_sub(3)..at).rfind(|at| {
            !tokens.has(*at, Tag::Padding) && !tokens.spells(*at, &["more", "less", "than", "over"])
                || tokens.word(*at) == Word::By
        });
        let follows_by =
            lead.is_some_and(|at| tokens.word(at) == Word::By || tokens.word(at) == Word::Noun);
        let is_size = (follows_by && !matches!(tokens.word(own.end), Word::Of | Word::Article))
            || tokens.word(own.end) == Word::Comparative
            || (tokens.spells(last, &["in"])
                && tokens.spells(at, &["half"])
                && tokens.word(own.end) != Word::Article);
        return is_size.then_some((Shape::Fraction, figure, own));
    }
    let end = tokens
        .phrase(own.end, "- fold")
        .or_else(|| tokens.phrase(own.end, "fold"));
    let is_sign = tokens.spells(own.end, &["×", "x"]) && !tokens.kind(own.end + 1).is_number();
    match end.or(is_sign.then_some(own.end + 1)) {
        Some(end) if tokens.is_tight(own.end) || comparison(tokens, end).is_some() => {
            Some(multiple(tokens, figure, at..end))
        }
        // `Prices rose 3 times` may count the rises.
        _ => {
            let end = comparison(tokens, tokens.phrase(own.end, "times")?)?;
            Some((Shape::Comparison, figure, at..end))
        }
    }
}

fn is_bare(figure: &Figure) -> bool {
    figure.range == figure.digits && figure.value.is_positive()
}

fn multiple(tokens: &Tokens, number: Figure, own: Range<usize>) -> (Shape, Figure, Range<usize>) {
    match comparison(tokens, own.end) {
        Some(end) => (Shape::Comparison, number, own.start..end),
        None => (Shape::Multiple, number, own),
    }
}

/// Where `faster`, `as large` or `speedup` ends, if it starts at this token.
fn comparison(tokens: &Tokens, at: usize) -> Option<usize> {
    let is_comparative =
        tokens.word(at) == Word::Comparative && !tokens.spells(at, &["above", "below"]);
    if is_comparative || tokens.has(at, Tag::Pace) {
        Some(at + 1)
    } else if tokens.spells(at, &["as"])
        && tokens.is_word(at + 1)
        && !tokens.word(at + 1).ends_phrase()
    {
        Some(at + 2 + usize::from(tokens.spells(at + 2, &["as"])))
    } else {
        (tokens.spells(at, &["the"]) && tokens.kind(at + 1).is_number()).then_some(at)
    }
}
