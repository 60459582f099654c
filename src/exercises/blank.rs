//! The blanks of a checked page, each with its key.

use std::ops::Range;

use super::key::{Key, Numeric, Why};
use super::others::Others;
use super::slips::Asked;
use crate::check::Checked;
use crate::core::{Measure, Number, Rounding, Value};
use crate::document::{Document, Passage, Pin};
use crate::examples::Examples;
use crate::figure::text::{first_word, is_digit};
use crate::figure::{Figure, Form, Reader};
use crate::order::Order;
use crate::pins::{Claim, Stated, Statement};
use crate::scan::one_line;

/// An answer that its author gives as a fraction needs so many digits as a decimal.
const FRACTION_DIGITS: i32 = 3;

#[derive(Debug, Clone)]
pub struct Blank {
    /// An index of the page's claims.
    pub claim: usize,
    pub scope: Option<usize>,
    /// The words of its pin that stay in sight, before and after the field.
    pub around: [String; 2],
    /// The unit in which a bare number is read.
    pub hint: String,
    pub key: Key,
    /// The mistakes that give the right answer, and so would pass unseen.
    pub masked: Vec<Why>,
}

/// Each pin of a page, with its passage.
fn pins<'a>(document: &'a Document) -> impl Iterator<Item = (&'a Passage, &'a Pin)> {
    (document.passages.iter())
        .flat_map(|passage| passage.pins.iter().map(move |pin| (passage, pin)))
}

/// A claim's index, the passage of its pin, the pin, and the pin's text or the cell of its column.
pub(super) type Pinned<'a> = (usize, &'a Passage, &'a Pin, Range<usize>);

pub(super) fn pins_of_claims<'a>(
    document: &'a Document,
    checked: &'a Checked,
) -> impl Iterator<Item = Pinned<'a>> {
    let mut by_id = vec![None; document.pin_count];
    for (passage, pin) in pins(document).filter(|(_, pin)| pin.id != Pin::IN_MATH) {
        by_id[pin.id] = Some((passage, pin));
    }
    checked
        .claims
        .iter()
        .enumerate()
        .filter_map(move |(at, claim)| {
            let (passage, pin) = by_id.get(claim.pin).copied().flatten().or_else(|| {
                let passage = document.passages.get(claim.passage)?;
                let own = claim.range();
                let meets = |pin: &&Pin| pin.range.start < own.end && own.start < pin.range.end;
                Some((passage, passage.pins.iter().find(meets)?))
            })?;
            let own = document.passages.get(claim.passage)?;
            let within = match std::ptr::eq(own, passage) {
                true => pin.range.clone(),
                false => 0..own.text.len(),
            };
            Some((at, passage, pin, within))
        })
}

/// The stretches of text that a reader is asked for, each with its passage.
pub fn answers(document: &Document, checked: &Checked) -> Vec<(usize, Range<usize>)> {
    let mut all: Vec<_> = asked(document, checked)
        .map(|it| (checked.claims[it.0].passage, it.3))
        .collect();
    all.order_by_key(|it| (it.0, it.1.start));
    all
}

/// Each claim of a blank, as [`pins_of_claims`] gives it. A page that has none is not searched.
fn asked<'a>(document: &'a Document, checked: &'a Checked) -> impl Iterator<Item = Pinned<'a>> {
    let has_blank = pins(document).any(|(_, pin)| pin.is_blank);
    let all = has_blank.then(|| pins_of_claims(document, checked));
    all.into_iter().flatten().filter(|it| it.2.is_blank)
}

pub fn blanks(
    document: &Document,
    checked: &Checked,
    examples: &Examples,
    rounding: Rounding,
) -> Vec<Blank> {
    let (mut others, mut latest) = (Others::default(), None);
    let read = |(at, home, pin, within): Pinned| {
        let claim = Some(&checked.claims[at]).filter(|it| it.holds)?;
        let passage = &document.passages[claim.passage];
        let scope = home
            .scope
            .map_or(&[][..], |at| &checked.scopes[at].examples);
        // The cells of a column come together, and share their pin.
        latest.take_if(|(own, _)| *own != std::ptr::from_ref(pin));
        let ask = || {
            (
                std::ptr::from_ref(pin),
                Asked::new(examples, scope, &pin.formula, rounding),
            )
        };
        let asked = latest
            .get_or_insert_with(ask)
            .1
            .as_mut()?
            .turn_to(claim.item)?;
        let mut blank = Blank {
            claim: at,
            scope: home.scope,
            around: Default::default(),
            hint: String::new(),
            key: in_words(asked, &passage.text[claim.range()]),
            masked: Vec::new(),
        };
        if let Statement::Number(stated) = &claim.statement {
            let figure = &stated.figure;
            let mut key = numeric(asked, claim, stated)?;
            blank.masked =
                asked.add_slips(&mut key, &mut others, |it| as_written(claim, stated, it));
            blank.around = around(passage, &within, figure, Reader::prose(document.locale));
            blank.hint = hint(passage, figure, &within);
            let after = passage.text.get(figure.end()..).unwrap_or_default();
            let noun = first_word(after).0.into();
            let is_spelled = matches!(figure.style.form, Form::Words { .. } | Form::Ordinal { .. });
            key.spelled = is_spelled.then(|| passage.text[figure.range.clone()].into());
            key.labels = blank
                .hint
                .split(' ')
                .map(String::from)
                .chain([noun])
                .collect();
            // The parts of `L/100 km` are read as a unit.
            let is_label = |it: &str| key.unit.is_bare() || it.chars().all(char::is_alphabetic);
            key.labels.retain(|it| !it.is_empty() && is_label(it));
            blank.key = Key::Number(key);
        }
        Some(blank)
    };
    asked(document, checked).filter_map(read).collect()
}

/// A number in the value's own unit, as the digits of a claim's figure would give it.
pub(super) fn as_written(claim: &Claim, stated: &Stated, number: &Number) -> Number {
    let converted = claim.conversion.as_ref().map(|it| it.apply(number));
    (stated.as_written(converted.as_ref().unwrap_or(number))).shift(-stated.figure.style.exponent)
}

fn in_words(asked: &Asked, written: &str) -> Key {
    let mistakes = asked.mistakes().filter(|(value, _)| *value != asked.value);
    let mut mistakes = mistakes.map(|(value, advice)| match value {
        Value::Text(text) => (text.to_string(), advice),
        _ => (String::new(), advice),
    });
    let mut right = vec![written.to_string()];
    match &asked.value {
        Value::Bool(truth) => return Key::Truth(*truth, mistakes.next().map(|it| it.1)),
        Value::Text(text) if **text != *written => right.push(text.to_string()),
        _ => {}
    }
    // `March 13` is also `13 March`.
    let mut words: Vec<_> = written
        .split([' ', ','])
        .filter(|it| !it.is_empty())
        .collect();
    if asked.value.as_day().is_some() && words.len() > 1 && written.contains(char::is_alphabetic) {
        words.swap(0, 1);
        right.push(words.join(" "));
    }
    let wrong = mistakes.collect();
    Key::Words { right, wrong }
}

fn numeric(asked: &Asked, claim: &Claim, stated: &Stated) -> Option<Numeric> {
    let (figure, exponent) = (&stated.figure, stated.figure.style.exponent);
    let (value, shown) = (
        as_written(claim, stated, asked.value.as_number()?),
        figure.written(),
    );
    let (finest, loosest) = (
        figure.precision + exponent,
        figure.loosest_precision() + exponent,
    );
    // The zeros of `about 4,000` are no digits, and neither are those that `significant` allows.
    let gives_it = |places: &i32| value.round(*places, asked.rounding) == shown;
    let places = match figure.style.form {
        Form::Fraction { .. } => Some(FRACTION_DIGITS - 1 - value.magnitude()),
        _ if figure.hedged => (loosest..=finest).find(gives_it),
        _ => (loosest..=finest).rfind(gives_it),
    };
    let unit = match &claim.conversion {
        Some(conversion) => conversion.to.clone(),
        None if asked.unit.is_bare() => written_unit(figure),
        None => asked.unit.clone(),
    };
    Some(Numeric {
        value,
        shown,
        places: places.unwrap_or(finest),
        exponent,
        unit,
        spelled: None,
        labels: Vec::new(),
        slips: Vec::new(),
    })
}

/// A value with no unit is in the one that its figure has, if that is surely a unit.
fn written_unit(figure: &Figure) -> Measure {
    let is_sure = figure.has_currency() || !figure.measures().is_empty();
    figure.measure().filter(|_| is_sure).unwrap_or_default()
}

/// `a loss of` stays beside the field. Math, or the other figures of a sum, would tell the answer.
fn around(passage: &Passage, pin: &Range<usize>, figure: &Figure, reader: Reader) -> [String; 2] {
    let sides = [pin.start..figure.range.start, figure.end()..pin.end];
    let sides = sides.map(|side| passage.text.get(side).unwrap_or_default());
    let tells =
        |text: &&str| !reader.numerals(text).is_empty() || text.contains(['=', '≈', '(', ')']);
    let has_math = passage.parts(pin.clone()).any(|(_, is_math)| is_math);
    match has_math || sides.iter().any(tells) {
        true => Default::default(),
        false => sides.map(|it| it.replace(crate::figure::text::BARRIER, "")),
    }
}

/// What the field takes the place of, but for digits and signs.
fn hint(passage: &Passage, figure: &Figure, pin: &Range<usize>) -> String {
    let own = |range: Range<usize>| {
        let clipped = range.start.max(pin.start)..range.end.min(pin.end);
        passage.text.get(clipped).unwrap_or_default().to_string()
    };
    let unit = match (&figure.parts, passage.math_at(figure.digits.start)) {
        (Some(_), _) => own(figure.digits.start..figure.end())
            .replace(|c| is_digit(c) || c == '.' || c == ',', " "),
        (None, Some(_)) if !figure.has_currency() => written_unit(figure).to_string(),
        _ => own(figure.range.end..figure.end()),
    };
    let mark = |it: &str| match own(figure.range.clone()).contains(it) {
        true => it
            .replace("\\text", "")
            .replace("\\,", " ")
            .replace(['\\', '{', '}'], ""),
        false => String::new(),
    };
    let all = [mark(&figure.style.prefix), mark(&figure.style.suffix), unit].join(" ");
    one_line(&all)
}
