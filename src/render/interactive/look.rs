//! How a generated figure is written. `live/style.js` does the same in the browser.

use compact_str::CompactString;
use serde::Serialize;

use super::Page;
use crate::blocks::Term;
use crate::core::{Measure, Number, Value};
use crate::examples::Entry;
use crate::figure::{Form, Style, Unit};
use crate::pins::{Claim, Stated, Statement};

/// A longer list shows only its ends.
pub const MOST_ITEMS: usize = 24;

/// How many decimals a figure gets, beyond its style's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Digits {
    Fixed,
    /// All of them if they are few, else about four significant digits.
    Fitting,
    Exact,
}

#[derive(Debug, Clone, Serialize)]
pub struct Look {
    #[serde(flatten)]
    pub style: Style,
    pub digits: Digits,
    /// Whether the author gave no style, so that a rate takes a percent sign.
    pub adapts: bool,
    /// The suffix for exactly 1, where that is another: ` day` for ` days`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub singular: Option<CompactString>,
}

impl Look {
    pub fn new(page: &Page, entry: Option<&Entry>, exact: bool) -> Self {
        let mut look = Self::bare(page, entry, exact);
        look.style = look.style.with_percent_placed();
        look
    }

    /// Before it has a unit.
    fn bare(page: &Page, entry: Option<&Entry>, exact: bool) -> Self {
        let unrounded = if exact {
            Digits::Exact
        } else {
            Digits::Fitting
        };
        let localised = |style: &Style| Style {
            minus: '−',
            ..style.clone().localised(page.locale)
        };
        let (style, digits, adapts) = match entry.map(|it| (&it.style, &it.written_style)) {
            Some((Some(format), _)) if exact && format.form == Form::Decimal => {
                (localised(format), unrounded, false)
            }
            Some((Some(format), _)) => (localised(format), Digits::Fixed, false),
            Some((_, Some(typed))) => (
                Style {
                    form: Form::Decimal,
                    ..localised(typed)
                },
                unrounded,
                false,
            ),
            _ => (Style::plain(page.locale), unrounded, true),
        };
        Self {
            style,
            digits,
            adapts,
            singular: None,
        }
    }

    /// For a value in a unit, which need not be its definition's.
    pub fn measured(
        page: &Page,
        entry: Option<&Entry>,
        exact: bool,
        unit: &Measure,
        is_percent: bool,
    ) -> Self {
        let entry = entry.filter(|it| it.unit.is_bare() || it.unit.is_same(unit));
        let mut look = Self::bare(page, entry, exact);
        if !unit.is_bare() {
            if std::mem::take(&mut look.adapts) && is_percent {
                look.style = look.style.into_percent();
            }
            (look.style, look.singular) = look.style.in_unit(unit, page.locale);
        }
        look.style = look.style.with_percent_placed();
        look
    }

    pub fn of_entry(page: &Page, entry: &Entry) -> Self {
        let is_percent = entry.value.iter().any(Value::has_percent);
        Self::measured(page, Some(entry), entry.is_exact(), &entry.unit, is_percent)
    }

    pub fn of_term(page: &Page, term: &Term) -> Self {
        let mut look = Self::measured(
            page,
            term.format.as_deref().or(term.entry()),
            term.exact && term.format.is_none(),
            &term.unit,
            term.value.has_percent(),
        );
        if term.format.is_none()
            && term.unit.is_bare()
            && look.style.prefix.is_empty()
            && are_years(term.value.items())
        {
            look.style.group = "";
        }
        look
    }

    /// With no style of its own, it takes the currency or the percent sign that prose gives it.
    pub fn or_as_written(self, written: Option<Style>) -> Self {
        let has_unit = |style: &Style| !(style.prefix.is_empty() && style.suffix.is_empty());
        match written.filter(|style| self.adapts && has_unit(style)) {
            Some(style) => Self {
                style: Style {
                    minus: '−',
                    ..style
                },
                adapts: false,
                ..self
            }
            .for_arithmetic(),
            None => self,
        }
    }

    /// In plain decimals, with no plus and no fewer digits than fit.
    pub fn for_arithmetic(mut self) -> Self {
        (self.style.form, self.style.plus, self.style.parentheses) = (Form::Decimal, false, false);
        if self.digits == Digits::Fixed {
            self.digits = Digits::Fitting;
        }
        self
    }

    /// With just the digits that its numbers have.
    pub fn for_axis(self) -> Self {
        let mut look = self.for_arithmetic();
        (look.digits, look.style.places) = (Digits::Exact, 0);
        look
    }

    /// The one style that suits all of these values.
    pub fn settle(&self, values: &[Value]) -> Style {
        let mut style = self.style.clone();
        if self.adapts && values.iter().any(Value::is_percent) {
            style = style.into_percent().with_percent_placed();
        }
        let numbers = values.iter().filter_map(Value::as_number);
        for number in numbers.filter(|_| self.digits != Digits::Fixed) {
            let written = number.shift(-style.exponent);
            let places = match written.exact_places() {
                Some(places) if places <= 4 || self.digits == Digits::Exact => places,
                exact => {
                    let enough = (3 - written.magnitude()).max(2) as u32;
                    exact
                        .filter(|places| *places <= enough + 2)
                        .unwrap_or(enough)
                }
            };
            style.places = style.places.max(places);
        }
        // $118.80, and not $118.8.
        if style.places == 1
            && self.style.places == 0
            && style.exponent == 0
            && !style.prefix.is_empty()
        {
            style.places = 2;
        }
        style
    }

    /// The text of each value.
    pub fn cells(&self, page: &Page, values: &[Value]) -> Vec<String> {
        let style = self.settle(values);
        values
            .iter()
            .map(|value| self.cell(page, &style, value))
            .collect()
    }

    /// A value or a list as one text, and whether that drops any digits.
    pub fn write(&self, page: &Page, value: &Value) -> (String, bool) {
        let items = value.items();
        let style = self.settle(items);
        let is_rounded = (items.iter().filter_map(Value::as_number))
            .any(|number| drops_digits(page, &style, number));
        let join = |items: &[Value]| {
            let cells: Vec<_> = items
                .iter()
                .map(|item| self.cell(page, &style, item))
                .collect();
            cells.join(page.separator())
        };
        let text = match items {
            [only] => self.cell(page, &style, only),
            _ if items.len() <= MOST_ITEMS => join(items),
            _ => format!(
                "{} … {}",
                join(&items[..3]),
                join(&items[items.len() - 2..])
            ),
        };
        (text, is_rounded)
    }

    fn cell(&self, page: &Page, style: &Style, value: &Value) -> String {
        match value {
            Value::Number { number, .. }
                if let Some(suffix) = &self.singular
                    && style.places == 0
                    && number.abs() == Number::ONE =>
            {
                Style {
                    suffix: suffix.clone(),
                    ..style.clone()
                }
                .write(number, page.rounding)
            }
            Value::Number { number, .. } => style.write(number, page.rounding),
            Value::Text(text) => text.to_string(),
            Value::Bool(true) => page.word("yes").into(),
            _ => page.word("no").into(),
        }
    }
}

fn drops_digits(page: &Page, style: &Style, number: &Number) -> bool {
    let places = style.places as i32 - style.exponent;
    let is_scientific = matches!(style.form, Form::Scientific { .. });
    let power = if is_scientific {
        number.magnitude() - style.exponent
    } else {
        0
    };
    !(number.is_integer() && places >= power)
        && number.round(places - power, page.rounding) != *number
}

fn are_years(values: &[Value]) -> bool {
    let digits = |value: &Value| value.as_number().map(Number::to_string).unwrap_or_default();
    let are_whole = |value: &&Value| value.as_number().is_some_and(|it| it.to_i64().is_some());
    let all: Vec<String> = values.iter().take_while(are_whole).map(digits).collect();
    all.len() == values.len() && crate::figure::are_years(all.iter().map(String::as_str))
}

/// The style of a claim's figure, where that holds its whole unit and no TeX.
pub fn written_style(claim: &Claim) -> Option<Style> {
    let Statement::Number(Stated { figure, .. }) = &claim.statement else {
        return None;
    };
    let mut style = figure.style.clone();
    if style.unit == Unit::Percent && style.suffix.is_empty() && !style.leads {
        style.suffix = "%".into();
    }
    let marks = [&*style.prefix, &*style.suffix, style.group, style.decimal];
    let is_whole = style.exponent == 0 || style.leads || !style.suffix.is_empty();
    (is_whole && !marks.iter().any(|mark| mark.contains(['\\', '{', '~']))).then(|| style.copy())
}
