//! A formula's MathML as one line of text, for a title or a menu: `β`, `x²`, `(a + b)/2`.

use crate::core::units::RAISED_DIGITS;
use crate::document::html::{self, Piece};
use crate::scan::one_line;

const LOWERED_DIGITS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];

/// Each accent, and the mark that joins a letter.
#[rustfmt::skip]
const ACCENTS: [(&str, char); 7] = [
    ("^ˆ", '\u{302}'), ("~˜", '\u{303}'), ("¯‾ˉ", '\u{304}'), ("˙", '\u{307}'), ("¨", '\u{308}'),
    ("ˇ", '\u{30C}'), ("→", '\u{20D7}'),
];

struct Element {
    name: String,
    /// For an operator, whether it has space after it; for a fraction, whether it has no bar.
    is_apart: bool,
    /// An empty element that has some is a space.
    has_attributes: bool,
    children: Vec<String>,
}

pub(super) fn text(mathml: &str) -> String {
    let (mut open, mut done): (Vec<Element>, _) = (Vec::new(), String::new());
    for (piece, _) in html::tokens(mathml) {
        let text = match piece {
            Piece::Open(name) => {
                open.push(Element {
                    is_apart: name == "mo",
                    has_attributes: false,
                    name,
                    children: Vec::new(),
                });
                continue;
            }
            Piece::Attribute { name, value } => {
                if let Some(element) = open.last_mut() {
                    element.has_attributes = true;
                    if value == "0" && matches!(name.as_str(), "linethickness" | "rspace") {
                        element.is_apart = name == "linethickness";
                    }
                }
                continue;
            }
            Piece::SelfClose => match open.pop().is_some_and(|it| it.has_attributes) {
                true => " ".into(),
                false => String::new(),
            },
            Piece::Text(text) => text,
            Piece::Close(_) => open.pop().map(write).unwrap_or_default(),
            Piece::Comment(_) => continue,
        };
        match open.last_mut() {
            Some(parent) => parent.children.push(text),
            None => done += &text,
        }
    }
    one_line(&done)
}

fn write(element: Element) -> String {
    let children: Vec<_> = element.children.iter().map(|it| it.trim()).collect();
    let raised = |text| script(text, '^', &RAISED_DIGITS, '⁻');
    let lowered = |text| script(text, '_', &LOWERED_DIGITS, '₋');
    match (element.name.as_str(), &children[..]) {
        ("mphantom", _) => String::new(),
        ("mo", [sign @ ("," | ";")]) if element.is_apart => format!("{sign} "),
        ("mo", [sign])
            if element.is_apart && !sign.starts_with(|c| "()[]{}|‖⟨⟩/!.′″%".contains(c)) =>
        {
            format!(" {sign} ")
        }
        ("mover", [base, accent])
            if let Some((_, mark)) = (ACCENTS.iter())
                .find(|(marks, own)| accent.chars().all(|c| c == *own || marks.contains(c))) =>
        {
            base.chars().flat_map(|c| [c, *mark]).collect()
        }
        ("munder", [base, "_"]) => base.to_string(),
        ("msup" | "mover", [base, above]) => format!("{base}{}", raised(above)),
        ("msub" | "munder", [base, below]) => format!("{base}{}", lowered(below)),
        ("msubsup" | "munderover", [base, below, above]) => {
            format!("{base}{}{} ", lowered(below), raised(above))
        }
        ("mfrac", [above, below]) if element.is_apart => format!("{above}; {below}"),
        // The space keeps `1\frac12` from reading as 11/2.
        ("mfrac", [above, below]) => format!(" {}/{} ", enclosed(above), enclosed(below)),
        ("msqrt", _) => format!("√{}", enclosed(&children.concat())),
        ("mroot", [base, degree]) => format!(" {}√{}", raised(degree), enclosed(base)),
        ("mtr", _) => children.join(" ").trim().into(),
        ("mtable", _) => children.join("; "),
        _ => element.children.concat(),
    }
}

fn script(text: &str, mark: char, digits: &[char; 10], minus: char) -> String {
    let moved = |c: char| match c {
        '−' => Some(minus),
        '′' | '″' | '‴' | '∗' | '†' => Some(c),
        '∘' => Some('°'),
        _ => Some(digits[c.to_digit(10)? as usize]),
    };
    let all: Option<String> = text.chars().map(moved).collect();
    all.unwrap_or_else(|| format!("{mark}{}", enclosed(text)))
}

fn enclosed(text: &str) -> String {
    let is_one = text.chars().count() == 1 || text.chars().all(|c| c.is_ascii_digit() || c == '.');
    match is_one {
        true => text.into(),
        false => format!("({text})"),
    }
}
