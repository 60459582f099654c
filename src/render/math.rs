//! TeX to MathML, refusing what would display as something other than what was checked.

use std::ops::Range;
use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use crate::document::without_pins;
use crate::figure::{Locale, Reader};

/// The converter recurses once for each level of braces and each command in a row.
const MOST_NESTING: usize = 100;
const MOST_COMMANDS: usize = 1_000;

/// Commands that authors use and the converter lacks.
const MACROS: [(&str, &str); 3] = [
    ("boxed", "{\\text{\u{E000}}{#1}}"),
    ("euro", r"\text{€}"),
    ("mbox", r"\text{#1}"),
];

/// Mends the converter's output: the mark that `\boxed` leaves becomes a frame, and a grouped
/// number becomes one number again, so that it is read aloud as one.
const MENDS: [(&str, &str); 2] = [
    (
        "<mrow><mtext>\u{E000}</mtext>",
        "<mrow style=\"border:1px solid;padding:.2em\">",
    ),
    ("</mn><mo rspace=\"0\">,</mo><mn>", ","),
];

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    let macros = MACROS
        .iter()
        .map(|(name, body)| (name.to_string(), body.to_string()))
        .collect();
    LatexToMathML::new(MathCoreConfig {
        macros,
        ..MathCoreConfig::default()
    })
    .expect("the macros are valid TeX")
});

pub(super) struct Fault {
    /// Bytes of the TeX.
    pub range: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

pub(super) fn to_mathml(tex: &str, display: bool, locale: Locale) -> Result<String, Fault> {
    let tex = &*without_pins(tex);
    lint(tex)?;
    let mode = if display {
        MathDisplay::Block
    } else {
        MathDisplay::Inline
    };
    let convert = |tex: &str| {
        CONVERTER.convert_with_local_state(tex, mode).map(|done| {
            MENDS
                .iter()
                .fold(done.mathml, |mathml, (old, new)| mathml.replace(old, new))
        })
    };
    // The author's own text is tried second, so that an error has its place.
    convert(&prepared(tex, locale))
        .or_else(|_| convert(tex))
        .map_err(|error| Fault {
            range: tex.floor_char_boundary(error.0.start)..tex.floor_char_boundary(error.0.end),
            message: format!("this math cannot be read: {}", error.error_message()),
            help: None,
        })
}

fn lint(tex: &str) -> Result<(), Fault> {
    let fault = |range, message: &str, help: String| {
        Err(Fault {
            range,
            message: message.into(),
            help: Some(help),
        })
    };
    if tex.matches('\\').count() > MOST_COMMANDS {
        return fault(
            0..0,
            "this math is too long",
            format!("the limit is {MOST_COMMANDS} commands"),
        );
    }
    let (bytes, mut at, mut depth) = (tex.as_bytes(), 0, 0_usize);
    while at < bytes.len() {
        match bytes[at] {
            b'\\' => at += 1,
            b'%' => {
                return fault(
                    at..at + 1,
                    "in TeX a bare `%` hides the rest of the line",
                    "write `\\%`".into(),
                );
            }
            b'{' if depth == MOST_NESTING => {
                return fault(
                    at..at + 1,
                    "this math is nested too deeply",
                    format!("the limit is {MOST_NESTING} levels"),
                );
            }
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            mark @ (b'^' | b'_') => {
                let rest = tex[at + 1..].trim_start();
                let unsigned = rest.strip_prefix('-').unwrap_or(rest);
                let digits = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
                let end = digits
                    .strip_prefix('.')
                    .filter(|it| it.starts_with(|c: char| c.is_ascii_digit()));
                let number = &rest[..rest.len()
                    - end
                        .map_or(digits, |it| {
                            it.trim_start_matches(|c: char| c.is_ascii_digit())
                        })
                        .len()];
                if number.len() > 1 && digits.len() < unsigned.len() {
                    let end = tex.len() - rest.len() + number.len();
                    let message = format!(
                        "only the first character of {number} would be {}",
                        if mark == b'^' { "raised" } else { "lowered" }
                    );
                    return fault(
                        at..end,
                        &message,
                        format!("write `{}{{{number}}}`", mark as char),
                    );
                }
            }
            _ => {}
        }
        at += 1;
    }
    Ok(())
}

/// Keeps the comma of `4,400` from being spaced as a list's, and the space after `\%` in text.
fn prepared(tex: &str, locale: Locale) -> String {
    let mut prepared = String::with_capacity(tex.len());
    let mut from = 0;
    for figure in Reader::tex(locale).figures(tex) {
        if figure.style.group == "," || figure.style.decimal == "," {
            prepared.push_str(&tex[from..figure.digits.start]);
            prepared.push_str(&tex[figure.digits.clone()].replace(',', "{,}"));
            from = figure.digits.end;
        }
    }
    prepared.push_str(&tex[from..]);
    let mut parts = prepared.split("\\text{");
    let mut spaced = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let (text, rest) = part.split_at(part.find('}').unwrap_or(0));
        spaced += &format!(
            "\\text{{{}{rest}",
            text.replace("\\% ", "\\%\\ ").replace("\\$ ", "\\$\\ ")
        );
    }
    spaced
}
