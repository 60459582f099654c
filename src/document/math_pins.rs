//! `\pin{name}{0.8}`: a pin inside TeX.

use std::borrow::Cow;
use std::ops::Range;

const COMMAND: &str = "\\pin";

/// Bytes of the TeX.
pub struct MathPin {
    pub whole: Range<usize>,
    pub formula: Range<usize>,
    pub text: Range<usize>,
}

/// Each `\pin`, or the bytes of the first that lacks an argument.
pub fn find(tex: &str) -> impl Iterator<Item = Result<MathPin, Range<usize>>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let is_whole = |(at, _): &(usize, _)| {
            !tex[from + at + COMMAND.len()..].starts_with(char::is_alphabetic)
        };
        let start = from + tex[from..].match_indices(COMMAND).find(is_whole)?.0;
        let read = || {
            let formula = argument(tex, start + COMMAND.len())?;
            let text =
                argument(tex, formula.end + 1).filter(|it| !tex[it.clone()].contains(COMMAND))?;
            let whole = start..text.end + 1;
            Some(MathPin {
                whole,
                formula,
                text,
            })
        };
        let pin = read();
        from = pin.as_ref().map_or(tex.len(), |it| it.whole.end);
        Some(pin.ok_or(start..start + COMMAND.len()))
    })
}

/// The bytes of each pin's figure, in order.
pub fn pinned_texts(tex: &str) -> Vec<Range<usize>> {
    find(tex).flatten().map(|pin| pin.text).collect()
}

/// What stands in the braces that open at `at`.
fn argument(tex: &str, at: usize) -> Option<Range<usize>> {
    let inner = tex[at..].trim_start().strip_prefix('{')?;
    let mut depth = 1;
    let length = inner.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some(tex.len() - inner.len()..tex.len() - inner.len() + length)
}

/// The TeX that a reader sees. Every other byte keeps its place, for the sake of errors.
pub fn without_pins(tex: &str) -> Cow<'_, str> {
    let mut shown = Cow::Borrowed(tex);
    for pin in find(tex) {
        let hidden = pin.map_or_else(|command| command, |it| it.whole.start..it.text.start - 1);
        shown
            .to_mut()
            .replace_range(hidden.clone(), &" ".repeat(hidden.len()));
    }
    shown
}
