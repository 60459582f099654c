//! The one figure that a regular expression finds in any text file. Matching takes time in step
//! with the file, whatever the pattern.

use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};

use super::constant::{self, Wanted};
use super::{Cell, Flaw, Reading, brief};

/// The most bytes that a compiled pattern may take.
const MAX_COMPILED_BYTES: usize = 1 << 20;

/// What carries a number on after its end, and what leads into it before its start.
static EDGES: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [
        r"(?-u)^(?:[0-9]|[._'][0-9]|,[0-9]{3}\b|[eE][-+]?[0-9]|[xob][0-9a-fA-F]|%|[kKMG]\b|\s*(?:[+*/^]|<<|>>|\*\*)[ \t]*[0-9(]|[ \t]*(?:[-+*/^]|<<|>>|\*\*)[ \t]*[0-9A-Z(])",
        r"(?-u)(?:[0-9]|[0-9][_',]|[0-9 =(][.]|[ =(]-)$",
    ]
    .map(|it| Regex::new(it).expect("a test uses the edges"))
});

pub fn read(text: &str, pattern: &str, wanted: Wanted) -> Result<Reading, Flaw> {
    let refusal = |message: String| Flaw::in_setting("pattern", message);
    let regex = RegexBuilder::new(pattern)
        .multi_line(true)
        .size_limit(MAX_COMPILED_BYTES)
        .build();
    let regex = regex.map_err(|error| {
        let error = error.to_string();
        let reason = error
            .lines()
            .last()
            .unwrap_or_default()
            .trim_start_matches("error: ");
        refusal(format!("this pattern cannot be used: {reason}"))
    })?;
    let mut matches = regex.captures_iter(text);
    let Some(found) = matches.next() else {
        return Err(refusal("this pattern matches nothing in the file".into()));
    };
    let whole = found.get_match();
    if let Some(second) = matches.next() {
        return Err(Flaw::at(
            second.get_match().range(),
            "the pattern matches more than once",
        )
        .related(whole.range(), "the first match")
        .help("make it match once: `^` is the start of a line, and `\\b` that of a word"));
    }
    let mut groups = found.iter().skip(1).flatten();
    let figure = match (groups.next(), groups.next()) {
        (Some(only), None) => only,
        (None, _) if regex.captures_len() == 1 => whole,
        _ => {
            return Err(refusal("exactly one group must hold the figure".into())
                .help("write the others as `(?:…)`"));
        }
    };
    let cell = Cell {
        text: figure.as_str().trim().into(),
        range: figure.range(),
    };
    let value = constant::read(&cell, wanted)?;
    // Where the pattern says what stands beside the figure, its author has seen that.
    let [after, before] = &*EDGES;
    let near = text.floor_char_boundary(figure.start().saturating_sub(2));
    let is_cut = (whole.end() == figure.end() && after.is_match(&text[figure.end()..]))
        || (whole.start() == figure.start() && before.is_match(&text[near..figure.start()]));
    // A greedy `.*` before the group leaves it only the last digit.
    let is_cut = is_cut || text[..figure.start()].ends_with(|c: char| c.is_ascii_digit());
    if is_cut && wanted != Wanted::Text {
        let message = format!("`{}` is only a part of what stands here", brief(&cell.text));
        return Err(Flaw::at(cell.range, message)
            .help("let the group take all of it, as `(.+);` does, or let the pattern go on past the group"));
    }
    Ok(Reading::at(cell.range, value).with_unit_of(&cell.text))
}
