//! Lists side by side. `live/table.js` writes the same markup.

use super::look::Look;
use super::{Page, escape};
use crate::blocks::Term;
use crate::core::Date;

pub struct Column {
    pub label: String,
    pub cells: Vec<String>,
    pub is_numeric: bool,
}

impl Column {
    pub fn of_term(page: &Page, term: &Term) -> Self {
        let items = term.value.items();
        Self {
            label: term.label.clone(),
            cells: Look::of_term(page, term).cells(page, items),
            is_numeric: items.iter().all(|item| item.as_number().is_some()),
        }
    }

    pub fn of_words(label: &str, cells: Vec<String>) -> Self {
        Self {
            label: label.into(),
            cells,
            is_numeric: false,
        }
    }

    pub fn of_dates(page: &Page, dates: &[Date]) -> Self {
        Self::of_words(
            page.word("date"),
            dates.iter().map(Date::to_string).collect(),
        )
    }
}

/// The days of the first of these lists that has any.
pub fn dates(terms: &[Term]) -> Option<&[Date]> {
    terms
        .iter()
        .find_map(|term| term.value.as_list()?.dates.as_deref())
}

pub fn block(page: &Page, terms: &[Term]) -> String {
    let days = dates(terms).map(|dates| Column::of_dates(page, dates));
    let columns: Vec<_> = days
        .into_iter()
        .chain(terms.iter().map(|term| Column::of_term(page, term)))
        .collect();
    markup(&columns, 0..columns[0].cells.len())
}

/// Of several columns, the first heads its rows. The frame scrolls, and so takes the focus.
pub fn markup(columns: &[Column], rows: impl Iterator<Item = usize>) -> String {
    let align = |column: &Column| {
        if column.is_numeric {
            " class=\"align-right\""
        } else {
            ""
        }
    };
    let mut html = String::from("<div class=\"table\" tabindex=\"0\"><table><thead><tr>");
    for column in columns {
        html += &format!(
            "<th scope=\"col\"{}>{}</th>",
            align(column),
            escape(&column.label)
        );
    }
    html += "</tr></thead><tbody>";
    for row in rows {
        html += "<tr>";
        for (position, column) in columns.iter().enumerate() {
            let (open, close) = match position == 0 && columns.len() > 1 {
                true => ("th scope=\"row\"", "th"),
                false => ("td", "td"),
            };
            html += &format!(
                "<{open}{}>{}</{close}>",
                align(column),
                escape(&column.cells[row])
            );
        }
        html += "</tr>";
    }
    html + "</tbody></table></div>"
}
