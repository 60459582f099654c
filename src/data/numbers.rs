//! A column of numbers. Whether a comma is a decimal mark is decided for the column as a whole.

use super::words::{CURRENCIES, FLAGS, MISSING, SCALES, without_note};
use super::{Cell, Flaw, brief, quoted};
use crate::core::{Number, Value};
use crate::figure::text::{is_currency_sign, is_letter, is_minus, zero_of};
use crate::figure::{Locale, is_currency_code, read_one};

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
    /// Whether a word or a letter multiplies it.
    scaled: bool,
    /// Whether a letter after it is taken for a flag.
    flagged: bool,
}

/// Whether a cell says that there is no value, perhaps with a flag for why: `: c`, `[x]`, `-(1)`.
pub fn is_missing(cell: &str) -> bool {
    let is_flag = |text: &str| text.len() <= 3 && text.bytes().all(|it| it.is_ascii_alphabetic());
    let is_mark = |text: &str| MISSING.iter().any(|word| word.eq_ignore_ascii_case(text));
    is_mark(cell)
        || match without_note(cell) {
            ("", Some(note)) => is_mark(note) || (note.len() == 1 && is_flag(note)),
            (rest, _) => {
                is_mark(rest) || rest.strip_prefix(':').is_some_and(|it| is_flag(it.trim()))
            }
        }
}

pub fn is_number(cell: &str) -> bool {
    Written::read(cell).is_some_and(|it| it.has_known_unit() && !it.flagged && it.has_reading())
}

/// The unit of a cell that is a number or may be meant for one, as `12 kg`, `12 p` and `1O` may.
pub fn unit_of(cell: &str) -> Option<String> {
    let written = Written::read(cell).filter(Written::has_reading)?;
    (written.has_known_unit() || !cell.starts_with(char::is_alphabetic)).then_some(written.unit)
}

/// The same if it has one, spelt as the table of units has it.
pub fn named_unit(cell: &str) -> Option<String> {
    let is_bare = |it: u8| it.is_ascii_digit() || b".,-+% ".contains(&it);
    (!cell.bytes().all(is_bare)).then_some(())?;
    let unit = unit_of(cell).filter(|it| !it.is_empty())?;
    let code = CURRENCIES.iter().find(|it| it.0 == unit);
    Some(code.map_or(unit, |it| it.1.into()))
}

/// The power of ten of a word after a number. Where languages differ, English decides.
fn scale_of(word: &str) -> Option<i32> {
    if let Some((_, power)) = SCALES.iter().find(|(name, _)| *name == word) {
        return Some(*power);
    }
    // `mil` is a thousand in Spanish, a million in English speech, and a length.
    let may_be_scale = word.len() > 1 && word != "mil" && word.chars().all(char::is_alphabetic);
    may_be_scale.then_some(())?;
    let space = if word.starts_with(is_letter) { " " } else { "" };
    let power_in = |language| {
        let texts = [word, word.trim_end_matches('s')].map(|it| format!("1{space}{it}"));
        let figure = texts
            .iter()
            .find_map(|it| read_one(it, Locale::of(language)))?;
        Some(figure.value.magnitude()).filter(|power| *power > 0)
    };
    ["en", "de", "fr", "es", "it", "pt", "nl"]
        .into_iter()
        .find_map(power_in)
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
        let is_note = |note: &str| FLAGS.contains(&note) || note.starts_with("note ");
        let cell = match without_note(cell) {
            (_, Some(note)) if !is_note(note) => cell,
            (rest, _) => rest,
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
        let (before, mut after) = (&text[..start], &text[end..]);
        // Against the digits, `1.2b` is a billion, `7d` a week and `50p` pence.
        let (rest, flag) = after.rsplit_once(' ').unwrap_or(("", after));
        let may_touch =
            matches!(flag, "e" | "E" | "r") || (flag == "p" && digits.contains(['.', ',']));
        let flagged = FLAGS.contains(&flag) && (may_touch || flag != after);
        if flagged {
            after = rest;
        }
        let bracketed = before.contains('(') && after.contains(')');
        let minuses = before.matches('-').count() + after.matches('-').count();
        // `1.234,-` is a whole amount, not a negative one.
        let minuses = minuses - usize::from(after.starts_with(",-") || after.starts_with(".-"));
        let around = format!("{before} {after}").replace('%', " % ");
        let is_mark = |c: char| " +-.,'".contains(c) || (bracketed && "()".contains(c));
        let (mut unit, mut scales) = (String::new(), Vec::new());
        for word in around.split(is_mark).filter(|word| !word.is_empty()) {
            match (word == "%" || after.contains(word))
                .then(|| scale_of(word))
                .flatten()
            {
                Some(power) => scales.push(power),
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
            scaled: scales.iter().any(|power| *power > 0),
            flagged,
        })
    }

    fn has_known_unit(&self) -> bool {
        let letters = self.unit.trim_matches(is_currency_sign);
        let is_prefix = letters.len() <= 3
            && self.unit.ends_with('$')
            && letters.bytes().all(|it| it.is_ascii_uppercase());
        letters.is_empty()
            || is_prefix
            || is_currency_code(letters)
            || CURRENCIES.iter().any(|it| it.0 == letters)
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

    fn has_reading(&self) -> bool {
        self.number(Mark::Point).is_some() || self.number(Mark::Comma).is_some()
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
    // Beside `900 M` or `$2`, the letter of `1.2 b` or `50 p` may be more than a flag.
    let has_letters = |it: &Written| it.scaled || !it.unit.is_empty();
    let takes_flags = !written.iter().flatten().any(has_letters);
    let mut values = Vec::with_capacity(cells.len());
    let (mut with_unit, mut not_zero) = (None, None);
    for (cell, written) in cells.iter().zip(&written) {
        let written = written
            .as_ref()
            .filter(|it| (shared_unit || it.has_known_unit()) && (takes_flags || !it.flagged));
        let Some((written, number)) = written.and_then(|it| Some((it, it.number(mark)?))) else {
            return Err(no_number(
                cell,
                written.is_some_and(|it| it.only_mark().is_some()),
                mark,
            ));
        };
        if written.scaled
            && mark == Mark::Comma
            && cell.text.to_lowercase().contains(" billion")
            && !cell.text.ends_with("en")
        {
            let message = format!("`{}` may count in 10^9 or in 10^12", brief(&cell.text));
            return Err(Flaw::at(cell.range.clone(), message).help("write the number in full"));
        }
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
    Flaw::at(cell.range.clone(), message).help(
        "name the decimal mark beside the file's name: `decimal = \".\"` or `decimal = \",\"`",
    )
}

fn no_number(cell: &Cell, has_other_mark: bool, mark: Mark) -> Flaw {
    let flaw = Flaw::at(
        cell.range.clone(),
        format!("`{}` is not a number", brief(&cell.text)),
    );
    let help = match (has_other_mark, mark) {
        (true, Mark::Point) => {
            "this column is read with a decimal point; `decimal = \",\"` changes that"
        }
        (true, Mark::Comma) => {
            "this column is read with a decimal comma; `decimal = \".\"` changes that"
        }
        // A cell with a digit holds a value, which must not be advised away.
        (false, _) if cell.text.contains(char::is_numeric) => "correct the cell",
        (false, _) => {
            return flaw.help(format!(
                "correct the cell; if it means that there is no value, add `missing = [{}]` beside `csv`",
                quoted(&cell.text)
            ));
        }
    };
    flaw.help(help)
}
