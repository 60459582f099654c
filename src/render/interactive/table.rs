//! Lists side by side. `live/table.js` writes the same markup.

use super::look::Look;
use super::{Page, escape};
use crate::blocks::{Table, Term};
use crate::core::{Date, Value};

pub struct Column {
    pub label: String,
    pub cells: Vec<String>,
    pub is_numeric: bool,
}

impl Column {
    pub fn of_term(page: &Page, term: &Term) -> Self {
        Self::of_items(page, term, term.value.items())
    }

    fn of_items(page: &Page, term: &Term, items: &[Value]) -> Self {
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

pub fn block(page: &Page, table: &Table) -> String {
    let shown = table.shown();
    let days =
        dates(&table.columns).map(|all| shown.iter().map(|row| all[*row]).collect::<Vec<_>>());
    let mut columns = Vec::from_iter(days.map(|days| Column::of_dates(page, &days)));
    let mut totals = vec![String::new(); columns.len()];
    for (term, total) in table.columns.iter().zip(&table.totals) {
        let items = shown.iter().map(|row| &term.value.items()[*row]);
        let items: Vec<_> = items
            .chain(total.iter().map(|it| &it.value))
            .cloned()
            .collect();
        let mut column = Column::of_items(page, term, &items);
        totals.push(column.cells.split_off(shown.len()).concat());
        columns.push(column);
    }
    let gap = format!(
        "<tr class=\"gap\"><td colspan=\"{}\">…</td></tr>",
        columns.len()
    );
    let (mut body, mut next) = (String::new(), 0);
    for (at, row) in shown.iter().enumerate() {
        body += if *row > next { &gap } else { "" };
        body += &line(&columns, columns.iter().map(|it| &it.cells[at]));
        next = row + 1;
    }
    body += if next < table.count() { &gap } else { "" };
    let mut foot = String::new();
    if table.totals.iter().any(Option::is_some) {
        totals[0] = format!("{} {}", page.word("total"), totals[0])
            .trim_end()
            .into();
        foot = format!("<tfoot>{}</tfoot>", line(&columns, totals.iter()));
    }
    framed(&columns, &body, &foot)
}

pub fn markup(columns: &[Column], rows: impl Iterator<Item = usize>) -> String {
    let lines = rows.map(|row| line(columns, columns.iter().map(|it| &it.cells[row])));
    framed(columns, &lines.collect::<String>(), "")
}

fn cell(tag: &str, scope: &str, column: &Column, text: &str) -> String {
    let align = if column.is_numeric {
        " class=\"align-right\""
    } else {
        ""
    };
    format!("<{tag}{scope}{align}>{}</{tag}>", escape(text))
}

/// Of several columns, the first heads its rows.
fn line<'a>(columns: &[Column], texts: impl Iterator<Item = &'a String>) -> String {
    let cells = (columns.iter().zip(texts).enumerate()).map(|(at, (column, text))| {
        match at == 0 && columns.len() > 1 {
            true => cell("th", " scope=\"row\"", column, text),
            false => cell("td", "", column, text),
        }
    });
    format!("<tr>{}</tr>", cells.collect::<String>())
}

/// The frame scrolls, and so takes the focus.
fn framed(columns: &[Column], body: &str, foot: &str) -> String {
    let heads = columns
        .iter()
        .map(|it| cell("th", " scope=\"col\"", it, &it.label));
    format!(
        "<div class=\"table\" tabindex=\"0\"><table><thead><tr>{}</tr></thead><tbody>{body}</tbody>{foot}</table></div>",
        heads.collect::<String>()
    )
}
