//! A page's math: typeset together, then written where each formula stands.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use super::{escape, math, wide_tables};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{self, Dialect, Document, Node, without_pins};
use crate::exercises::Tie;
use crate::figure::Locale;
use crate::source::Source;

/// MathML does not wrap. A wider formula in a line is cut where TeX would break it, and a stretch
/// that is still wider can scroll.
const WIDEST_FIXED: usize = 20;

#[derive(Default)]
pub(super) struct Formulas {
    /// Each one's MathML by where it starts in the source. One that is refused has none.
    mathml: BTreeMap<usize, String>,
    pub labels: Vec<String>,
    /// Those that do not stand alone, by where they start.
    pub ties: Vec<(usize, Tie)>,
    pub diagnostics: Vec<Diagnostic>,
}

fn each<'d>(document: &'d Document) -> impl Iterator<Item = (&'d str, bool, &'d Range<usize>)> {
    document
        .nodes
        .iter()
        .filter_map(|(node, range)| match node {
            Node::Math { tex, display } => Some((&**tex, *display, range)),
            _ => None,
        })
}

impl Formulas {
    pub fn of(document: &Document, macros: &BTreeMap<String, String>) -> Self {
        let all = each(document).map(|(tex, display, _)| (tex, display));
        let typeset = math::typeset(all, macros, document.locale);
        let mut formulas = Self {
            labels: typeset.labels,
            ..Self::default()
        };
        let mut ties = typeset.ties.into_iter().peekable();
        for (at, ((tex, _, range), outcome)) in each(document).zip(typeset.formulas).enumerate() {
            let tie = ties.next_if(|it| it.0 == at);
            formulas.ties.extend(tie.map(|it| (range.start, it.1)));
            match outcome {
                Ok(mathml) => _ = formulas.mathml.insert(range.start, mathml),
                // A pin inside math has been reported as that.
                Err(_) if tex.contains("](=") => {}
                Err(fault) => {
                    let place = range.start + fault.range.start..range.start + fault.range.end;
                    let span = document.source.span(place);
                    let error = Diagnostic::error(Code::BadMath, span, fault.message);
                    formulas.diagnostics.push(error.maybe_help(fault.help));
                }
            }
        }
        formulas
    }

    pub fn is_empty(&self) -> bool {
        self.mathml.is_empty()
    }

    /// One that was refused shows its source, for where `bad-math` is only a warning.
    pub fn write(&self, tex: &str, display: bool, at: usize, out: &mut String) {
        let Some(mathml) = self.mathml.get(&at) else {
            let source = without_pins(tex);
            _ = write!(out, "<code class=\"tex\">{}</code>", escape(source.trim()));
            return;
        };
        match display {
            _ if mathml.is_empty() => {}
            true => {
                let least = mathml.split("<mtr>").map(width).max().unwrap_or(0) * 3 / 5;
                let attribute = wide_tables::attribute(least).unwrap_or_default();
                _ = write!(
                    out,
                    "<span class=\"math-display\" tabindex=\"0\"{attribute}>{mathml}</span>"
                );
            }
            false if width(mathml) <= WIDEST_FIXED => *out += mathml,
            false => {
                let pieces = (stretches(mathml).into_iter()).map(|it| format!("<math>{it}</math>"));
                let fitted = pieces.map(|it| match width(&it) > WIDEST_FIXED {
                    true => format!("<span class=\"math-long\" tabindex=\"0\">{it}</span>"),
                    false => it,
                });
                *out += &fitted.collect::<Vec<_>>().join("<wbr>");
            }
        }
    }

    pub fn plain_text(&self, tex: &str, at: usize) -> String {
        match self.mathml.get(&at) {
            Some(mathml) => math::plain_text(mathml),
            None => without_pins(tex).into(),
        }
    }
}

/// What is in a formula, cut after relations, sums and commas that are in no other element.
fn stretches(mathml: &str) -> Vec<&str> {
    const BREAKS: &str = "=≠≈≡<>≤≥→⇒⟹+−×⋅,";
    let inner = &mathml["<math>".len()..mathml.len() - "</math>".len()];
    let (mut stretches, mut start, mut depth, mut opened) = (Vec::new(), 0, 0, 0);
    for (at, _) in inner.match_indices('<') {
        let tag = &inner[at..];
        if !tag.starts_with("</") {
            depth += i32::from(!tag.split('>').next().is_some_and(|it| it.ends_with('/')));
            opened = at;
            continue;
        }
        depth -= 1;
        let end = at + "</mo>".len();
        let sign = inner[opened..at].strip_prefix("<mo>");
        let is_break = sign.is_some_and(|it| BREAKS.contains(it) || it.starts_with('&'));
        if depth == 0
            && is_break
            && end < inner.len()
            && width(&inner[start..end]) >= WIDEST_FIXED / 3
        {
            stretches.push(&inner[start..end]);
            start = end;
        }
    }
    stretches.push(&inner[start..]);
    stretches
}

/// About how many digits wide it is. An operator has space around it.
fn width(mathml: &str) -> usize {
    let pieces = mathml.split('<').filter_map(|it| it.split_once('>'));
    let width = |(tag, text): (&str, &str)| match tag.split(' ').next() {
        Some("mo") => 1 + text.chars().count(),
        Some("mspace") => 2,
        _ => text.chars().count(),
    };
    pieces.map(width).sum()
}

/// A title or a description from the front matter, with its math as plain text.
pub fn with_plain_math(text: &str, macros: &BTreeMap<String, String>, locale: Locale) -> String {
    if !text.contains(['$', '\\']) {
        return text.into();
    }
    let source = Source::new("", text);
    let document = document::parse(&source, Dialect::Page, locale);
    let formulas = Formulas::of(&document, macros);
    let (text, mut from, mut plain) = (&source.text, 0, String::new());
    for (tex, _, range) in each(&document).filter(|it| formulas.mathml.contains_key(&it.2.start)) {
        let before = &text[from..range.start];
        let marks = ["$$", "$`", "\\(", "\\[", "$", ""];
        let mark = marks
            .into_iter()
            .find(|it| before.ends_with(it))
            .unwrap_or_default();
        plain += &before[..before.len() - mark.len()];
        plain += &formulas.plain_text(tex, range.start);
        from = text.floor_char_boundary(range.end + mark.len());
    }
    plain + &text[from..]
}
