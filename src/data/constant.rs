//! One value as a program or its settings write it: `1_000`, `0x400`, `64 << 20`, `"12.5%"`.

use super::{Cell, Flaw, Mark, brief, numbers};
use crate::core::{Number, Value, canonical};

/// What the author asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Wanted {
    /// With its decimal mark, if that was named.
    Number(Option<Mark>),
    Text,
}

/// What Rust, C and their kin write after a number to give its type. Longer ones come first.
#[rustfmt::skip]
const TYPES: [&str; 21] = [
    "usize", "isize", "u128", "i128", "u16", "u32", "u64", "i16", "i32", "i64", "f32", "f64", "ULL",
    "u8", "i8", "UL", "LL", "L", "U", "u", "f",
];

pub fn read(cell: &Cell, wanted: Wanted) -> Result<Value, Flaw> {
    let text = &cell.text;
    let value = match wanted {
        Wanted::Text => return Ok(Value::Text(canonical(text).into())),
        Wanted::Number(Some(mark)) if !text.contains(char::is_alphabetic) => {
            return Ok(numbers::read(&[cell], Some(mark), |_| None)?.remove(0));
        }
        _ if has_leading_zero(text) => {
            let message = format!("`{}` may be octal or decimal", brief(text));
            return Err(Flaw::at(cell.range.clone(), message)
                .help("drop the leading zero, or add `text = true` for words"));
        }
        _ => product(text).map(Value::from).or_else(|| in_string(cell)),
    };
    value.ok_or_else(|| {
        Flaw::at(
            cell.range.clone(),
            format!("`{}` is not a number", brief(text)),
        )
        .help("take the digits alone, and give their `unit`; for words, add `text = true`")
    })
}

/// A string that is plainly a number. A letter is no scale here: `500m` may be half a processor.
pub fn in_string(cell: &Cell) -> Option<Value> {
    let is_plain = !cell.text.contains(|c: char| c.is_alphabetic() || c == ' ')
        && !has_leading_zero(&cell.text);
    let plain = || {
        numbers::read(&[cell], Some(Mark::Point), |_| None)
            .ok()?
            .pop()
    };
    match Number::parse(&cell.text) {
        Some(number) => (!has_leading_zero(&cell.text)).then(|| number.into()),
        None => is_plain.then(plain)?,
    }
}

fn has_leading_zero(text: &str) -> bool {
    matches!(
        text.trim_start_matches(['-', '+']).as_bytes(),
        [b'0', b'0'..=b'9', ..]
    )
}

/// A number with no type after it.
pub fn literal(text: &str) -> Option<Number> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    unsigned
        .starts_with(|c: char| c.is_ascii_digit() || c == '.')
        .then_some(())?;
    let digits = unsigned.replace(['_', '\''], "");
    let radix = [("0x", 16), ("0X", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find(|it| digits.starts_with(it.0));
    let size = match radix {
        Some((_, radix)) => {
            Number::parse(&u128::from_str_radix(&digits[2..], radix).ok()?.to_string())?
        }
        None => Number::parse(&digits)?,
    };
    Some(if text.starts_with('-') { -size } else { size })
}

/// Literals joined by `*` and one `<<`, which mean the same in every language that has them.
fn product(text: &str) -> Option<Number> {
    let factor = |text: &str| {
        let text = Some(text.trim()).filter(|it| !has_leading_zero(it))?;
        literal(text).or_else(|| literal(TYPES.iter().find_map(|it| text.strip_suffix(it))?))
    };
    if let Some((whole, bits)) = text.split_once("<<") {
        let bits = factor(bits).filter(|it| matches!(it.to_i64(), Some(0..=128)))?;
        return Some(factor(whole)? * Number::from(2).checked_pow(&bits)?);
    }
    (text.split('*')).try_fold(Number::ONE, |total, it| {
        (total * factor(it)?).bounded().ok()
    })
}
