//! A column of numbers. Whether a comma is a decimal mark is decided for the column as a whole.

use super::words::{CURRENCIES, MISSING, SCALES};
use super::{Cell, Flaw, brief};
use crate::core::{Number, Value};
use crate::figure::text::{is_currency_sign, is_minus, zero_of};

/// The decimal mark; the other one groups digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mark {
    Point,
    Comma,
}

/// A cell taken apart.
struct Written {
    negative: bool,
    /// The digits with their points and commas, and `_` for any other mark between them.
    digits: String,
    /// The power of ten from an exponent, a scale or a percent sign.
    exponent: i32,
    percent: bool,
    /// The currency or other unit.
    unit: String,
}

pub fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

pub fn is_number(cell: &str) -> bool {
    Written::read(cell).is_some_and(|it| it.has_known_unit() && it.readings() != [None, None])
}

/// The only decimal mark with which this cell is a number, if there is just one.
pub fn mark_shown_by(cell: &str) -> Option<Mark> {
    Written::read(cell)
        .filter(Written::has_known_unit)?
        .only_mark()
}

impl Written {
    fn read(cell: &str) -> Option<Self> {
        let plain = |c: char| match (c, zero_of(c)) {
            (_, Some(zero)) => char::from(b'0' + (c as u32 - zero as u32) as u8),
            ('！'..='～', _) => char::from((c as u32 - '！' as u32) as u8 + b'!'),
            _ if is_minus(c) => '-',
            _ if c.is_whitespace() => ' ',
            _ => c,
        };
        let text: String = cell.chars().map(plain).collect();
        let mut start = text.find(|c: char| c.is_ascii_digit())?;
        let end = text.rfind(|c: char| c.is_ascii_digit())? + 1;
        // The point of `.5` is part of the number, and that of `Fr.5` is not.
        if text[..start]
            .strip_suffix(['.', ','])
            .is_some_and(|it| !it.ends_with(char::is_alphabetic))
        {
            start -= 1;
        }
        let (digits, mut exponent) = match text[start..end].split_once(['e', 'E']) {
            Some((digits, exponent)) => (digits, i32::from(exponent.parse::<i16>().ok()?)),
            None => (&text[start..end], 0),
        };
        let (before, after) = (&text[..start], &text[end..]);
        let bracketed = before.contains('(') && after.contains(')');
        let minuses = before.matches('-').count() + after.matches('-').count();
        // `1.234,-` is a whole amount, not a negative one.
        let minuses = minuses - usize::from(after.starts_with(",-") || after.starts_with(".-"));
        let around = format!("{before} {after}").replace('%', " % ");
        let is_mark = |c: char| " +-.,'".contains(c) || (bracketed && "()".contains(c));
        let (mut unit, mut scales) = (String::new(), Vec::new());
        for word in around.split(is_mark) {
            let scale = SCALES
                .iter()
                .find(|(name, _)| *name == word && (word == "%" || after.contains(word)));
            match scale {
                Some((_, power)) => scales.push(*power),
                None => unit += word,
            }
        }
        exponent += scales.iter().sum::<i32>();
        (minuses + usize::from(bracketed) <= 1 && scales.len() <= 1).then(|| Self {
            negative: minuses == 1 || bracketed,
            digits: digits.replace([' ', '\'', '’'], "_"),
            exponent,
            percent: scales.iter().any(|power| *power < 0),
            unit,
        })
    }

    fn has_known_unit(&self) -> bool {
        let letters = self.unit.trim_matches(is_currency_sign);
        let is_prefix = letters.len() <= 3
            && self.unit.ends_with('$')
            && letters.bytes().all(|it| it.is_ascii_uppercase());
        letters.is_empty() || is_prefix || CURRENCIES.contains(&letters)
    }

    fn number(&self, mark: Mark) -> Option<Number> {
        let (decimal, group) = if mark == Mark::Point {
            ('.', ',')
        } else {
            (',', '.')
        };
        let (whole, fraction) = self
            .digits
            .split_once(decimal)
            .unwrap_or((&self.digits, ""));
        let groups: Vec<&str> = whole.split([group, '_']).collect();
        if let [first, middle @ .., last] = &groups[..] {
            let all_of = |length| middle.iter().all(|it| it.len() == length);
            let is_grouped =
                (1..=3).contains(&first.len()) && !first.starts_with('0') && last.len() == 3;
            (is_grouped && (all_of(3) || all_of(2))).then_some(())?;
        }
        let sign = if self.negative { "-" } else { "" };
        let digits = groups.concat();
        digits.bytes().all(|it| it.is_ascii_digit()).then_some(())?;
        Number::parse(&format!("{sign}{digits}.{fraction}e{}", self.exponent))
    }

    fn readings(&self) -> [Option<Number>; 2] {
        [Mark::Point, Mark::Comma].map(|mark| self.number(mark))
    }

    fn only_mark(&self) -> Option<Mark> {
        match self.readings() {
            [Some(_), None] => Some(Mark::Point),
            [None, Some(_)] => Some(Mark::Comma),
            _ => None,
        }
    }
}

/// Reads cells that are not missing. `customary` gives the decimal mark for a cell such as
/// `1,234` where no cell of the column shows which it is.
pub fn read(
    cells: &[&Cell],
    chosen: Option<Mark>,
    customary: impl FnOnce(&str) -> Option<Mark>,
) -> Result<Vec<Value>, Flaw> {
    let written: Vec<Option<Written>> =
        cells.iter().map(|cell| Written::read(&cell.text)).collect();
    let mark = match chosen.or_else(|| commonest_mark(&written)) {
        Some(mark) => mark,
        None => {
            let differs = |it: &Option<Written>| {
                it.as_ref()
                    .is_some_and(|it| matches!(it.readings(), [a, b] if a != b))
            };
            match written.iter().position(differs).map(|at| cells[at]) {
                Some(cell) => customary(&cell.text).ok_or_else(|| undecided(cell))?,
                None => Mark::Point,
            }
        }
    };
    // Any word is a unit if every cell has it; on one cell it is a slip or a note.
    let first_unit = written.first().and_then(Option::as_ref).map(|it| &it.unit);
    let shared_unit = cells.len() > 1
        && first_unit.is_some_and(|unit| unit.chars().all(char::is_alphabetic))
        && written
            .iter()
            .all(|it| it.as_ref().map(|it| &it.unit) == first_unit);
    let mut values = Vec::with_capacity(cells.len());
    let (mut with_unit, mut not_zero) = (None, None);
    for (cell, written) in cells.iter().zip(&written) {
        let written = written
            .as_ref()
            .filter(|it| shared_unit || it.has_known_unit());
        let Some((written, number)) = written.and_then(|it| Some((it, it.number(mark)?))) else {
            return Err(no_number(
                cell,
                written.is_some_and(|it| it.only_mark().is_some()),
                mark,
            ));
        };
        if !written.unit.is_empty() {
            agree(
                &mut with_unit,
                &written.unit,
                cell,
                "are in different units",
            )?;
        }
        if !number.is_zero() {
            agree(
                &mut not_zero,
                written.percent,
                cell,
                "are not both percentages",
            )?;
        }
        values.push(Value::Number {
            number,
            percent: written.percent,
        });
    }
    Ok(values)
}

/// The first cells decide, so that the odd one out is the one that is reported.
fn commonest_mark(written: &[Option<Written>]) -> Option<Mark> {
    let shown: Vec<Mark> = written
        .iter()
        .flatten()
        .filter_map(Written::only_mark)
        .take(99)
        .collect();
    let count = |mark: &&Mark| shown.iter().filter(|it| it == mark).count();
    shown.iter().rev().max_by_key(count).copied()
}

/// Refuses a cell whose `quality` is not that of the first cell seen.
fn agree<'a, T: PartialEq>(
    first: &mut Option<(T, &'a Cell)>,
    quality: T,
    cell: &'a Cell,
    how: &str,
) -> Result<(), Flaw> {
    match first {
        Some((expected, earlier)) if *expected != quality => {
            let message = format!(
                "`{}` and `{}` {how}",
                brief(&cell.text),
                brief(&earlier.text)
            );
            Err(Flaw::at(cell.range.clone(), message)
                .related(earlier.range.clone(), "earlier in the column"))
        }
        Some(_) => Ok(()),
        None => {
            *first = Some((quality, cell));
            Ok(())
        }
    }
}

fn undecided(cell: &Cell) -> Flaw {
    let message = format!(
        "the mark in `{}` may group thousands or start the decimals",
        brief(&cell.text)
    );
    Flaw::at(cell.range.clone(), message)
        .help("name the decimal mark beside `csv`: `decimal = \".\"` or `decimal = \",\"`")
}

fn no_number(cell: &Cell, has_other_mark: bool, mark: Mark) -> Flaw {
    let flaw = Flaw::at(
        cell.range.clone(),
        format!("`{}` is not a number", brief(&cell.text)),
    );
    flaw.help(match (has_other_mark, mark) {
        (true, Mark::Point) => {
            "this column is read with a decimal point; `decimal = \",\"` changes that"
        }
        (true, Mark::Comma) => {
            "this column is read with a decimal comma; `decimal = \".\"` changes that"
        }
        (false, _) => "correct the cell, or empty it to leave its row out",
    })
}
