//! A formula in the converter's own TeX, and what to put into the MathML that comes back.
//!
//! Where the converter cannot say a thing, the draft holds a numbered mark in `\text{…}`, which
//! passes through unharmed and is then replaced.

use std::fmt::Write;
use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use super::fault::Fault;
use super::numbering::Numbering;
use super::tokens::Place;
use crate::order::Order;
use crate::render::escape;
use crate::render::routes::encoded;
use crate::suggest::closest;

/// A private-use character.
pub(super) const MARK: char = '\u{E000}';

/// The converter takes only ASCII in a tag, so each is this until it is replaced.
const TAG: (&str, &str) = ("\\tag{@}", "<mtext>(@)</mtext>");

/// Mends of the converter's output.
#[rustfmt::skip]
const MENDS: [(&str, &str); 3] = [
    // A grouped number becomes one number again, so that it is read aloud as one.
    ("</mn><mo rspace=\"0\">,</mo><mn>", ","),
    // A stretched glyph may fall short of its digits, where a border cannot.
    ("<mo stretchy=\"true\">\u{332}</mo></mover>", "<mo style=\"position:absolute;inset:0 0 auto;border-top:1px solid;font-size:0\">‾</mo></mover>"),
    ("<mo stretchy=\"true\">\u{332}</mo></munder>", "<mo style=\"position:absolute;inset:auto 0 0;border-top:1px solid;font-size:0\">_</mo></munder>"),
];

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    let config = MathCoreConfig {
        allow_unreliable_rendering: true,
        ..MathCoreConfig::default()
    };
    LatexToMathML::new(config).expect("there are no macros to refuse")
});

pub(super) fn converter_takes(tex: &str) -> bool {
    (CONVERTER.convert_with_local_state(tex, MathDisplay::Inline)).is_ok()
}

pub(super) enum Insert {
    Text(String),
    /// CSS for the group that the mark opens.
    Style(String),
    Reference {
        label: String,
        has_brackets: bool,
        place: Place,
    },
}

#[derive(Default)]
pub(super) struct Draft {
    pub tex: String,
    /// From each offset of `tex` on, the place that it was written for.
    places: Vec<(usize, Place)>,
    inserts: Vec<Insert>,
    /// MathML, in order.
    tags: Vec<String>,
}

impl Draft {
    pub fn blame(&mut self, place: Place) {
        self.places.push((self.tex.len(), place));
    }

    pub fn push(&mut self, tex: &str) {
        self.tex.push_str(tex);
    }

    /// Writes a mark in the innermost of these commands.
    pub fn insert(&mut self, fonts: &[&str], insert: Insert) {
        (fonts.iter()).for_each(|font| _ = write!(self.tex, "\\{font}{{"));
        _ = write!(self.tex, "{MARK}{}{MARK}", self.inserts.len());
        self.tex.extend(fonts.iter().map(|_| '}'));
        self.inserts.push(insert);
    }

    /// Ends a line with the text in its margin, and the ids that lead there.
    pub fn tag<'l>(&mut self, text: &str, ids: impl Iterator<Item = &'l str>) {
        let mut mathml = format!("<mtext>{}</mtext>", escape(text));
        for id in ids {
            mathml = format!("<mrow id=\"{}\">{mathml}</mrow>", escape(id));
        }
        self.push(TAG.0);
        self.tags.push(mathml);
    }

    pub fn to_mathml(&self, display: bool, numbering: &Numbering) -> Result<String, Fault> {
        let mode = match display {
            true => MathDisplay::Block,
            false => MathDisplay::Inline,
        };
        let mut mathml = match CONVERTER.convert_with_local_state(&self.tex, mode) {
            Ok(done) => done.mathml,
            Err(error) => return Err(self.fault(error.0.start, &error.error_message())),
        };
        let mends = &MENDS[..if mathml.contains("accent") {
            MENDS.len()
        } else {
            1
        }];
        for (old, new) in mends {
            mathml = mathml.replace(old, new);
        }
        if !self.tags.is_empty() {
            let tags = self.tags.iter().map(String::as_str).chain([""]);
            let parts = mathml.split(TAG.1).zip(tags);
            mathml = parts.flat_map(<[_; 2]>::from).collect();
        }
        match self.inserts.is_empty() {
            true => Ok(mathml),
            false => self.fill(&mathml, numbering),
        }
    }

    fn fault(&self, at: usize, why: &str) -> Fault {
        let before = &self.places[..self.places.partition_point(|it| it.0 <= at)];
        let fault = Fault::unreadable(before.last().map(|it| it.1).unwrap_or_default(), why);
        match self.tex.get(at..).and_then(|it| it.split(' ').next()) {
            Some("\\ce" | "\\pu") => fault.help("mhchem is not supported; write `\\mathrm{H_2O}`"),
            _ if why.starts_with("Unknown command") => {
                fault.help("define it with `\\newcommand`, or under `[macros]` in addsup.toml")
            }
            _ => fault,
        }
    }

    fn fill(&self, mathml: &str, numbering: &Numbering) -> Result<String, Fault> {
        let mut parts = mathml.split(MARK);
        let mut out = parts.next().unwrap_or_default().to_string();
        while let (Some(number), Some(mut after)) = (parts.next(), parts.next()) {
            let insert = number
                .parse()
                .ok()
                .and_then(|at: usize| self.inserts.get(at));
            match insert {
                Some(Insert::Text(text)) => out += &escape(text),
                Some(Insert::Style(style)) => {
                    out.truncate(out.strip_suffix("><mtext>").map_or(out.len(), str::len));
                    _ = write!(out, " style=\"{}\">", escape(style));
                    after = after.strip_prefix("</mtext>").unwrap_or(after);
                }
                Some(Insert::Reference {
                    label,
                    has_brackets,
                    place,
                }) => {
                    let number = escape(number_of(label, *place, numbering)?);
                    let (open, close) = if *has_brackets { ("(", ")") } else { ("", "") };
                    let id = encoded(label);
                    _ = write!(out, "<a href=\"#{id}\">{open}{number}{close}</a>");
                }
                None => return Err(Fault::unreadable(0..0, "text cannot stand here")),
            }
            out += after;
        }
        Ok(out)
    }
}

fn number_of<'n>(label: &str, place: Place, numbering: &'n Numbering) -> Result<&'n str, Fault> {
    match numbering.labels.get(label) {
        Some(Some(number)) => Ok(number),
        Some(None) => Err(Fault::new(
            place,
            format!("the equation `{label}` has no number"),
        )),
        None => {
            let mut known: Vec<_> = numbering.labels.keys().take(200).collect();
            known.order();
            let help = match closest(label, known.into_iter().map(String::as_str)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("put `\\label{{{label}}}` in one"),
            };
            let message = format!("no equation of this page has the label `{label}`");
            Err(Fault::new(place, message).help(help))
        }
    }
}
