//! Which phrases make a statement.
//!
//! A statement is an unbroken run of phrases in one of the `ORDERS`, so no figure inside it goes
//! unexplained. A change may follow it: `…, a rise of 5%`.

use super::factor::Shape;
use super::phrases::{Change, Level, Part, Phrase, Role};
use super::reading::Reading;
use super::sentence::{Kind, Sentence};
use super::statement::{Quantity, Statement};
use crate::figure::{Figure, Unit};
use crate::prose::{Direction, Way, Word};

/// `c` is a change; `F`, `T`, `V`, `A` and `S` are levels, by their [`Role`]. The first order
/// that fits is taken.
const ORDERS: &[&str] = &[
    "cTcF", // rose 5% to 105, up from 100
    "cFT",  // rose 5% from 100 to 105
    "cTF",  // rose 5% to 105 from 100
    "cTV",  // rose 5% to 105, compared with 100
    "cSV",  // 5% more: 105 against 100
    "VcT",  // compared with 100, it rose 5% to 105
    "FcT",  // from 100, it rose 5% to 105
    "FT",   // from 100 to 105
    "TF",   // to 105 from 100
    "TV",   // came to 105, compared with 100
    "ScF",  // was 105, up 5% from 100
    "TcF",  // came to 105, up 5% from 100
    "ScV",  // was 105, up 5% compared with 100
    "SV",   // was 105, compared with 100
    "SA",   // was 100 in 2020 and 105 in 2021
    "ScT",  // a price of 100 rises 5% to 105
];

fn letter(phrase: &Phrase) -> u8 {
    match &phrase.part {
        Part::Change(_) => b'c',
        Part::Level(level) => match level.role {
            Role::From => b'F',
            Role::To => b'T',
            Role::Versus => b'V',
            Role::And => b'A',
            Role::Stated => b'S',
        },
    }
}

pub fn statements(
    sentence: &Sentence,
    phrases: &[Phrase],
    mut visit: impl FnMut(&Reading, &Statement),
) {
    let letters: Vec<u8> = phrases.iter().map(letter).collect();
    let joined = |at: usize| are_joined(sentence, &phrases[at - 1], &phrases[at]);
    let fits = |at: usize, order: &str| {
        letters[at..].iter().take(order.len()).eq(order.as_bytes())
            && (at + 1..at + order.len()).all(joined)
    };
    let (mut at, mut explained) = (0, 0);
    while at < phrases.len() {
        // A change with two levels of its own does not take the figure before it.
        let yields = |order: &str| {
            order == "cSV" && !opens_pair(sentence, &phrases[at], &phrases[at + 1])
                || order == "VcT" && at > 0
                || order == "ScF" && fits(at + 1, "cFT")
                || order == "ScT" && (fits(at + 1, "cTF") || fits(at + 1, "cTV"))
        };
        let order = ORDERS
            .iter()
            .find(|order| fits(at, order) && !yields(order));
        let Some(order) = order else {
            at += 1;
            continue;
        };
        let mut end = at + order.len();
        let reading = |end| Reading {
            sentence,
            order,
            before: &phrases[explained..at],
            phrases: &phrases[at..end],
            after: &phrases[end..],
        };
        let opens_another = |at| ORDERS.iter().any(|order| fits(at, order));
        if letters.get(end) == Some(&b'c')
            && joined(end)
            && !opens_another(end)
            && adds_size(&phrases[at..=end])
        {
            end += 1;
        }
        match statement(&reading(end)) {
            Some(statement) => {
                visit(&reading(end), &statement);
                (at, explained) = (end, end);
            }
            // Its levels are not read again without the change that led them.
            None => at += 1 + usize::from(order.starts_with('c')),
        }
    }
}

/// Whether punctuation sets the levels after a change off as its terms.
fn opens_pair(sentence: &Sentence, change: &Phrase, level: &Phrase) -> bool {
    let mut gap = change.tokens.end..level.tokens.start;
    let is_sized = |it: &Change| it.sizes.iter().any(is_percent);
    change.change().is_some_and(is_sized)
        && gap.any(|at| matches!(sentence.kind(at), Kind::Comma | Kind::Open))
}

/// Whether two phrases are in one clause.
fn are_joined(sentence: &Sentence, first: &Phrase, second: &Phrase) -> bool {
    let is_sale = matches!(
        sentence.kind(second.tokens.start),
        Kind::Word(Word::End | Word::Filler)
    ) && second.level().is_some_and(|level| level.role == Role::To);
    (first.tokens.end..second.tokens.start).all(|at| match sentence.kind(at) {
        Kind::Opaque | Kind::Word(Word::Break) => false,
        // `in general and administrative costs`
        Kind::Word(Word::And) => {
            is_sale
                || (sentence.joins_words(at)
                    && (first.change().is_some() || sentence.repeats(at + 1, first.tokens.start)))
        }
        _ => true,
    })
}

/// Whether the last phrase gives a size of a kind that those before it do not.
fn adds_size(phrases: &[Phrase]) -> bool {
    let mut changes = phrases.iter().filter_map(Phrase::change).rev();
    let added = changes.next().map_or(&[][..], |change| &change.sizes);
    let kind = |size: &Quantity| (is_percent(size), size.factor.is_some());
    let repeats = |size: &Quantity| added.iter().any(|new| kind(new) == kind(size));
    !added.is_empty() && !changes.flat_map(|change| &change.sizes).any(repeats)
}

pub fn is_percent(size: &Quantity) -> bool {
    size.figure.style.unit == Unit::Percent && !size.unit.starts_with("point")
}

fn statement(reading: &Reading) -> Option<Statement> {
    let (first, second) = reading.levels()?;
    let side_by_side = matches!(second.role, Role::Versus | Role::And);
    let years = reading.years();
    let first_is_old = match years {
        Some((first, second)) if side_by_side => first < second,
        _ => matches!(second.role, Role::To | Role::And),
    };
    let (old, new) = if first_is_old {
        (first, second)
    } else {
        (second, first)
    };
    let (old, new) = comparable(old, new)?;
    let bare = Statement {
        side_by_side,
        reversible: second.role == Role::And || (side_by_side && years.is_none()),
        ..Statement::between(old, new)
    };
    let mut statement = sized(bare, reading.changes(), reading)?;
    // `and` leaves it to the direction to say which level came first.
    if second.role == Role::And && years.is_none() && !statement.way_fits() {
        std::mem::swap(&mut statement.old, &mut statement.new);
    }
    let says_something = statement.way.is_some() || statement.figures().count() > 2;
    says_something.then_some(statement)
}

/// The levels with the direction and the sizes of these changes, if those go one way.
pub fn sized<'a>(
    mut statement: Statement,
    changes: impl IntoIterator<Item = &'a Change>,
    reading: &Reading,
) -> Option<Statement> {
    for change in changes {
        let word = change
            .word
            .filter(|(word, at)| word.is_directed() && reading.sentence.factor(*at).is_none());
        let word =
            word.and_then(|(_, at)| Way::at(reading.sentence.all, reading.sentence.index(at)));
        let signs = change.sizes.iter().filter_map(way_of);
        for way in word.into_iter().chain(signs) {
            // `A fall from 100 to 80 needs a 25% rise` speaks of two changes.
            let direction = way.direction;
            if statement.way.get_or_insert(way).direction != direction {
                return None;
            }
        }
        for size in &change.sizes {
            if is_percent(size) {
                // A percentage says more than a factor beside it.
                if size.factor.is_none() || statement.percent.is_none() {
                    statement.percent = Some(size.clone());
                }
            } else {
                statement.amount = amount(size, &statement, reading);
            }
        }
    }
    Some(statement)
}

/// The direction that a size gives by its sign, or by being a verb.
fn way_of(size: &Quantity) -> Option<Way> {
    let direction = match size.factor.as_ref().map(|it| it.shape) {
        Some(Shape::Verb(direction)) => direction,
        _ if !size.figure.signed => return None,
        _ if size.figure.value.is_negative() => Direction::Down,
        _ => Direction::Up,
    };
    Some(Way {
        direction,
        range: size.figure.range.clone(),
        opposite: "",
    })
}

/// The levels in one unit, if they measure the same thing and neither is below zero.
pub fn comparable(old: &Level, new: &Level) -> Option<(Quantity, Quantity)> {
    let (mut a, mut b) = (old.quantity.clone(), new.quantity.clone());
    match old.at < new.at {
        true => share_scale(&mut a.figure, &b.figure),
        false => share_scale(&mut b.figure, &a.figure),
    }
    let agree = |a: &str, b: &str| a.is_empty() || b.is_empty() || a == b;
    let is_level = |level: &Quantity| !level.figure.value.is_negative() && level.factor.is_none();
    // `from $1.30 to 49 cents`
    let is_other_money = |a: &Quantity, b: &Quantity| {
        a.figure.has_currency() && !b.figure.has_currency() && !b.unit.is_empty()
    };
    // `400 users worldwide` and `300 users`
    let extends = |long: &str, short: &str| {
        long.strip_prefix(short)
            .is_some_and(|rest| rest.starts_with(' ') && !rest.contains(" per"))
    };
    let same_unit =
        agree(&a.unit, &b.unit) || extends(&a.unit, &b.unit) || extends(&b.unit, &a.unit);
    (same_unit
        && !is_other_money(&a, &b)
        && !is_other_money(&b, &a)
        && agree(a.figure.currency(), b.figure.currency())
        && a.figure.style.unit == b.figure.style.unit
        && is_level(&a)
        && is_level(&b))
    .then_some((a, b))
}

/// `from 3 to 5 million` and `from 3 to 5%`, but not `from 800 to 1.2 million`.
fn share_scale(bare: &mut Figure, other: &Figure) {
    let is_near = || bare.value < other.written().shift(1) * 3.into();
    let shares = match other.is_rate() {
        true => !bare.has_currency(),
        false => other.is_scaled() && is_near(),
    };
    if shares && bare.style.exponent == 0 {
        bare.value = bare.value.shift(other.style.exponent);
        bare.precision -= other.style.exponent;
        bare.style.exponent = other.style.exponent;
        bare.style.unit = other.style.unit;
        bare.style.suffix = other.style.suffix.clone();
    }
}

/// A size as the difference of the levels, if it is in their unit.
fn amount(size: &Quantity, statement: &Statement, reading: &Reading) -> Option<Quantity> {
    let (old, new) = (&statement.old, &statement.new);
    let mut size = size.clone();
    let in_points = matches!(size.unit.as_str(), "point" | "pts" | "ppt");
    if old.figure.is_rate() {
        if in_points {
            share_scale(&mut size.figure, &old.figure);
            size.figure.style.suffix = reading.suffix_of(&size.figure).into();
        }
        return (size.figure.is_rate() && (in_points || size.unit.is_empty())).then_some(size);
    }
    let is_counted = old.unit.is_empty() && new.unit.is_empty() && !old.figure.has_currency();
    let same_unit = size.unit.is_empty()
        || size.unit == old.unit
        || size.unit == new.unit
        || (is_counted && (in_points || reading.names(&size.unit)));
    let same_currency = [old, new]
        .iter()
        .any(|level| level.figure.currency() == size.figure.currency());
    (same_unit && same_currency && !size.figure.is_rate()).then_some(size)
}
