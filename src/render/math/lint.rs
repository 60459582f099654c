//! TeX that is valid, and would display as something other than what was checked.

use super::fault::Fault;
use super::tokens::verbatim;
use super::tree::{Item, Shape, spelling};

/// Refuses a `%` that is left once the comments have gone.
pub(super) fn percent_signs(tex: &str) -> Result<(), Fault> {
    let (bytes, mut at) = (tex.as_bytes(), 0);
    while at < bytes.len() {
        match bytes[at] {
            b'\\' => at += verbatim(&tex[at..]).map_or(1, |(_, length)| length - 1),
            b'%' => {
                let message = "in TeX a bare `%` hides the rest of the line";
                return Err(Fault::new(at..at + 1, message)
                    .help("write `\\%`, or give a comment a line of its own"));
            }
            _ => {}
        }
        at += 1;
    }
    Ok(())
}

/// Refuses `x^10`, which is x¹0. `after` is what follows the `^` or `_`.
pub(super) fn whole_script(mark: &Item, after: &[Item]) -> Result<(), Fault> {
    let is_digit = |it: &&Item| matches!(it.shape, Shape::Char('0'..='9'));
    let rest = &after[after.iter().take_while(|it| it.is_space()).count()..];
    let digits = |from: usize| rest.iter().skip(from).take_while(is_digit).count();
    let is_at = |at: usize, c| rest.get(at).is_some_and(|it| it.is_char(c));
    let sign = usize::from(is_at(0, '-'));
    let whole = sign + digits(sign);
    let decimals = if is_at(whole, '.') {
        digits(whole + 1)
    } else {
        0
    };
    let items = &rest[..whole + decimals + decimals.min(1)];
    let ([_, .., last], true) = (items, whole > sign) else {
        return Ok(());
    };
    let (number, is_raised) = (spelling(items), mark.is_char('^'));
    let (sign, moved) = if is_raised {
        ('^', "raised")
    } else {
        ('_', "lowered")
    };
    let message = format!("only the first character of {number} would be {moved}");
    let range = mark.place.0..last.place.1.max(mark.place.1);
    Err(Fault::new(range, message).help(format!("write `{sign}{{{number}}}`")))
}
