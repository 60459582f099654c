//! A pin holds the digits that are typed in it, so no macro may make another number of them.

use std::ops::Range;

use super::fault::Fault;
use super::macros::Macros;
use super::tokens::{Kind, Token};
use crate::document::{TEX_FONTS, TEX_SWITCHES, TEX_TEXTS, pinned_texts};

/// The digits since the last thing that parts two numbers.
#[derive(Default)]
struct Digits {
    is_pinned: bool,
    /// The call of a macro that gave one of them.
    call: Option<Range<usize>>,
}

/// `tex` still has its pins, and `tokens` are what it expands to.
pub(super) fn refuse_given_digits(
    tex: &str,
    tokens: &[Token],
    macros: &Macros,
) -> Result<(), Fault> {
    let pins = pinned_texts(tex);
    if pins.is_empty() {
        return Ok(());
    }
    let shown: Vec<_> = tokens.iter().filter(|it| it.kind != Kind::Space).collect();
    // For each open brace, whether it is the argument of something that shows.
    let (mut groups, mut arguments) = (Vec::new(), 0);
    let (mut digits, mut wants_argument, mut is_script) = (Digits::default(), false, false);
    for (at, token) in shown.iter().enumerate() {
        let place = Range::from(token.place);
        let is_given =
            (tex[place.clone()].strip_prefix('\\')).is_some_and(|it| macros.is_authors(it));
        // With its braces.
        let pin = pins.get(pins.partition_point(|it| it.end < place.start));
        let is_in_pin = pin.is_some_and(|it| it.start <= place.start + 1);
        let mut closes_argument = false;
        let goes_on = match token.kind {
            Kind::Char('0'..='9') if is_script => false,
            Kind::Char(c @ ('0'..='9' | '-')) if c != '-' || is_given && is_in_pin => {
                digits.is_pinned |= is_in_pin && (!is_given || arguments == 0);
                digits.call = digits.call.take().or(is_given.then_some(place));
                true
            }
            Kind::Char('{') => {
                let is_argument =
                    wants_argument && (is_given || pin.is_none_or(|it| it.start != place.end));
                groups.push(is_argument);
                arguments += usize::from(is_argument);
                !is_argument
            }
            Kind::Char('}') => {
                closes_argument = groups.pop().unwrap_or_default();
                arguments -= usize::from(closes_argument);
                !closes_argument
            }
            Kind::Char(',') => {
                is_given
                    || shown
                        .get(at + 1)
                        .is_some_and(|it| it.kind == Kind::Char('}'))
            }
            Kind::Char('.') | Kind::Separator | Kind::Command(",") => true,
            Kind::Command(name) => [TEX_FONTS, TEX_SWITCHES, TEX_TEXTS]
                .iter()
                .any(|it| it.contains(&name)),
            _ => false,
        };
        if let (true, Some(call)) = (digits.is_pinned, &digits.call) {
            let message =
                "this macro changes a pinned number, and the pin cannot check what it gives";
            return Err(Fault::new(call.clone(), message).help("type the whole number in the pin"));
        }
        is_script = matches!(token.kind, Kind::Char('^' | '_'));
        let is_command = matches!(token.kind, Kind::Command(_) | Kind::Primitive(_));
        wants_argument = is_script || closes_argument || is_command && !goes_on;
        if !goes_on {
            digits = Digits::default();
        }
    }
    Ok(())
}
