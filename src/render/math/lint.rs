//! TeX that is valid, and would display as something other than what was checked.

use super::fault::Fault;
use super::tokens::verbatim;
use crate::figure::text::run;

pub(super) fn lint(tex: &str) -> Result<(), Fault> {
    let (bytes, mut at) = (tex.as_bytes(), 0);
    while at < bytes.len() {
        match bytes[at] {
            b'\\' => at += verbatim(&tex[at..]).map_or(1, |(_, length)| length - 1),
            b'%' => {
                let message = "in TeX a bare `%` hides the rest of the line";
                return Err(Fault::new(at..at + 1, message)
                    .help("write `\\%`, or give a comment a line of its own"));
            }
            b'^' | b'_' => whole_script(tex, at)?,
            _ => {}
        }
        at += 1;
    }
    Ok(())
}

/// Refuses `x^10`, which is x¹0.
fn whole_script(tex: &str, at: usize) -> Result<(), Fault> {
    let digits = |text: &str| run(text, |c| c.is_ascii_digit());
    let rest = tex[at + 1..].trim_start();
    let sign = usize::from(rest.starts_with('-'));
    let whole = digits(&rest[sign..]);
    let decimals = rest[sign + whole..].strip_prefix('.').map_or(0, digits);
    let number = &rest[..sign + whole + decimals + decimals.min(1)];
    if whole == 0 || number.len() == 1 {
        return Ok(());
    }
    let mark = &tex[at..=at];
    let moved = if mark == "^" { "raised" } else { "lowered" };
    let message = format!("only the first character of {number} would be {moved}");
    let end = tex.len() - rest.len() + number.len();
    Err(Fault::new(at..end, message).help(format!("write `{mark}{{{number}}}`")))
}
