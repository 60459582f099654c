//! The unit that is written after a figure, in prose or in TeX, and the words that name units.

use std::sync::Arc;

use super::text::{BARRIER, is_currency_sign, last_word};
use super::{Figure, Form, Reader};
use crate::core::units::{Meanings, Names, Spelled, meanings};
use crate::core::{Measure, Number};

/// No unit in TeX is longer.
const LONGEST_TEX: usize = 120;
/// In words.
const LONGEST_HEADER: usize = 12;
const UPRIGHT: [&str; 7] = [
    "\\text{",
    "\\mathrm{",
    "\\textrm{",
    "\\mbox{",
    "\\operatorname{",
    "\\unit{",
    "{\\rm ",
];
#[rustfmt::skip]
const TEX_MARKS: [(&str, &str); 22] = [
    ("^{\\circ}", "°"), ("^\\circ", "°"), ("\\degree", "°"), ("\\cdot", "·"), ("\\mu", "µ"), ("\\Omega", "Ω"), ("\\AA", "Å"),
    ("\\,", " "), ("\\;", " "), ("\\:", " "), ("\\ ", " "), ("~", " "), ("\\!", ""), ("{}", ""),
    ("/", "/"), ("°", "°"), ("^{-", "^{-"), ("^{", "^{"), ("^", "^"), ("\\frac{", ""), ("\\tfrac{", ""), ("\\dfrac{", ""),
];

/// The units that one English word names, unless it is as likely to be no unit.
pub fn measures(word: &str) -> &'static [Measure] {
    meanings(word)
        .filter(|it| !it.is_weak)
        .map_or(&[], |it| &it.units)
}

pub fn is_known(word: &str) -> bool {
    word.len() > 1 && !measures(word).is_empty()
}

/// Whether one letter may be a unit as well as a variable.
pub fn is_letter(word: &str) -> bool {
    word.chars().nth(1).is_none()
        && word.starts_with(char::is_alphabetic)
        && !measures(word).is_empty()
}

/// How many things a pair or a dozen holds. They are no units: three pairs at $5 cost $15.
pub fn pack_size(word: &str) -> Option<Number> {
    match word.strip_suffix('s').unwrap_or(word) {
        "pair" | "couple" => Some(2.into()),
        "dozen" => Some(12.into()),
        _ => None,
    }
}

/// Whether a unit's name is also an ordinary noun, as hours and dollars are.
pub fn is_everyday(unit: &Measure) -> bool {
    match unit.dimension().as_base() {
        Some("time") => *unit.size() > 60.into(),
        base => matches!(base, Some("calendar" | "angle")) || unit.dimension().is_money(),
    }
}

/// The units that the first word of a written unit names, unless it is as likely to be no unit.
pub fn first_of(unit: Option<&Spelled>) -> &'static [Measure] {
    unit.and_then(Spelled::first)
        .filter(|it| !it.is_weak)
        .map_or(&[], |it| &it.units)
}

impl Figure {
    /// What the unit after it may be. A currency before it is not among these.
    pub fn measures(&self) -> &'static [Measure] {
        first_of(self.unit.as_deref().filter(|_| !self.has_currency()))
    }

    pub(super) fn currency_meanings(&self) -> Option<&'static Meanings> {
        let found = self.has_currency().then(|| meanings(self.currency()))??;
        found.units[0].dimension().is_money().then_some(found)
    }

    /// All of its unit: its currency, and what follows it.
    pub fn spelled(&self) -> Option<Arc<Spelled>> {
        (self.unit.clone()).or_else(|| Some(Spelled::of(self.currency_meanings()?).into()))
    }

    /// The likeliest reading of all of its unit.
    pub fn measure(&self) -> Option<Measure> {
        self.spelled()?.likeliest()
    }

    /// Where it ends with its unit.
    pub fn end(&self) -> usize {
        self.range.end + self.unit.as_ref().map_or(0, |it| it.length)
    }
}

impl Reader {
    /// The unit that the text `after` a figure opens with.
    pub fn unit_after(self, figure: &Figure, after: &str) -> Option<Arc<Spelled>> {
        let is_closed = after
            .as_bytes()
            .first()
            .is_none_or(|next| b".,;:)".contains(next));
        (!is_closed).then(|| self.spelled(figure, after, false))?
    }

    /// The unit that a currency's code gives the figure after it: `EUR 80`.
    pub fn unit_before(self, figure: &Figure, text: &str) -> Option<Arc<Spelled>> {
        let before = text[..figure.range.start]
            .strip_suffix(' ')
            .filter(|it| it.ends_with(char::is_uppercase))?;
        let (code, rest) = last_word(before);
        let is_own = !figure.is_rate() && !rest.trim_end().ends_with(|c: char| c.is_ascii_digit());
        let currency = meanings(code).filter(|_| is_own && super::is_currency_code(code))?;
        let priced = Spelled::opening(&text[figure.range.end..], Some(currency), None);
        Some(priced.unwrap_or_else(|| Spelled::of(currency)).into())
    }

    /// The unit where all of `after` is known to belong to the figure, so that in TeX a letter is
    /// no variable.
    pub fn unit_within(self, figure: &Figure, after: &str) -> Option<Arc<Spelled>> {
        self.spelled(figure, after, true)
    }

    fn spelled(self, figure: &Figure, after: &str, takes_letters: bool) -> Option<Arc<Spelled>> {
        let names = self.locale.unit_names();
        let names = names.as_ref().map(|it| it as &dyn Names);
        let mut currency = figure.currency_meanings();
        // In `$80 CAD` the code says which dollar it is.
        let code = after
            .strip_prefix(' ')
            .and_then(|it| it.get(..3))
            .filter(|it| super::is_currency_code(it));
        currency.take_if(|_| code.is_some());
        if !self.tex {
            // In `half an hour` and `3/4 of a mile` the article is no `per`.
            let is_share = matches!(figure.style.form, Form::Fraction { .. }) && currency.is_none();
            let rest = [" of an", " of a", " an", " a"]
                .iter()
                .find_map(|it| after.strip_prefix(it));
            let rest = rest
                .filter(|it| is_share && it.starts_with(' '))
                .unwrap_or(after);
            let mut found = Spelled::opening(rest, currency, names)?;
            found.length += after.len() - rest.len();
            return Some(found.into());
        }
        let (plain, ends) = without_tex(after, takes_letters);
        let mut found = Spelled::opening(&plain, currency, names)?;
        let mut each = Some(&mut found);
        while let Some(spelled) = each {
            spelled.length = ends[..spelled.length].last().copied().unwrap_or(0);
            each = spelled.shorter.as_deref_mut();
        }
        Some(found.into())
    }
}

/// What a table's header says of the units of its cells.
pub struct Header {
    /// From `Distance (km)`, `Speed in m/s` or `Hours`.
    pub unit: Option<Arc<Spelled>>,
    /// Whether that stands in brackets, and so can be nothing but a unit.
    pub is_marked: bool,
    /// The words that would follow a price: ` per year`, from `Rent per year` or `Annual rent`.
    pub per: Option<String>,
}

impl Header {
    pub fn read(reader: Reader, text: &str) -> Option<Self> {
        let whole = text.replace(BARRIER, "");
        let text = whole.trim().trim_end_matches([')', ']']);
        let names = reader.locale.unit_names();
        let opening =
            |text: &str| Spelled::opening(text, None, names.as_ref().map(|it| it as &dyn Names));
        let marks = [" (", " [", ", ", " in ", " / "]
            .into_iter()
            .filter(|it| text.contains(it))
            .filter_map(|it| Some(text.rfind(it)? + it.len()));
        let named = marks.chain([0]).find_map(|start| {
            let rest = text[start..].trim_start_matches("in ");
            let found =
                opening(rest).filter(|it| it.length == rest.len() && it.first().is_some())?;
            Some((found, text[..start].ends_with(['(', '['])))
        });
        let sign = || {
            Some((
                Spelled::of(meanings(text.matches(is_currency_sign).next()?)?),
                false,
            ))
        };
        let (unit, is_marked) = named
            .or_else(sign)
            .map(|(it, is_marked)| (Arc::new(it.unwritten()), is_marked))
            .unzip();
        let lower = format!(" {}", text.to_lowercase());
        let mut starts = lower
            .match_indices([' ', '/'])
            .map(|(at, _)| &lower[at..])
            .take(LONGEST_HEADER);
        let per = starts
            .find(|it| Spelled::opening(it, meanings("$"), None).is_some_and(|it| !it.is_simple()))
            .map(String::from);
        (unit.is_some() || per.is_some()).then(|| Self {
            unit,
            is_marked: is_marked == Some(true),
            per,
        })
    }
}

/// The start of some TeX as plain text, as far as it may be a unit; and for each byte of that,
/// where its source ends.
fn without_tex(tex: &str, takes_letters: bool) -> (String, Vec<usize>) {
    let (mut plain, mut ends, mut at) = (String::new(), Vec::new(), 0);
    // For each open brace, whether letters are upright in it, and what closing it writes.
    let mut open: Vec<(bool, &str)> = Vec::new();
    while let Some(c) = tex[at..].chars().next().filter(|_| at < LONGEST_TEX) {
        let (rest, is_upright) = (
            &tex[at..],
            takes_letters || open.last().is_some_and(|it| it.0),
        );
        let (length, text) = if let Some(command) = UPRIGHT.iter().find(|it| rest.starts_with(**it))
        {
            open.push((true, ""));
            (command.len(), "")
        } else if let Some((mark, text)) = TEX_MARKS.iter().find(|it| rest.starts_with(it.0)) {
            open.extend(mark.ends_with("frac{").then_some((is_upright, "/")));
            open.extend(
                mark.starts_with("^{")
                    .then_some((true, "}"))
                    .filter(|_| !mark.ends_with('}')),
            );
            (mark.len(), *text)
        } else if c == '{' {
            open.push((is_upright, ""));
            (1, "")
        } else if c == '}'
            && let Some((_, text)) = open.pop()
        {
            ends.last_mut().into_iter().for_each(|end| *end = at + 1);
            (1, text)
        } else if c == ' ' && (!is_upright || plain.ends_with(['µ', '·'])) {
            (1, "")
        } else if c != '\\' && (is_upright || plain.ends_with(['^', '°'])) {
            (c.len_utf8(), &rest[..c.len_utf8()])
        } else {
            break;
        };
        at += length;
        if text == "·" {
            plain.truncate(plain.trim_end().len());
            ends.truncate(plain.len());
        }
        if text != " " || !plain.ends_with([' ', '·']) {
            plain += text;
            ends.resize(plain.len(), at);
        }
    }
    (plain, ends)
}
