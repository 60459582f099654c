//! Rows by name: those that an author picks, skips or keeps, and those that are plainly no data.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::rows::Row;
use super::settings::{Column, Key};
use super::shape::{Shape, check_quotes};
use super::table::Table;
use crate::data::words::folded;
use crate::data::{Flaw, Reason, brief, date, numbers, quoted};

/// Advice names so many labels; the next error names the rest.
const MOST_ADVISED: usize = 60;

pub type LeftOut = Vec<(Range<usize>, Reason)>;

/// The labels of `skip` or `keep`.
pub struct Labels(FxHashSet<String>);

/// A row answers to its first cell, and to any other that is no number.
fn labels_of(row: &Row) -> impl Iterator<Item = String> {
    let cells = row.cells.iter().enumerate();
    cells
        .filter(|(at, cell)| *at == 0 || !(cell.is_empty() || numbers::is_number(cell)))
        .map(|(_, cell)| folded(cell))
}

impl Labels {
    fn new<'a>(labels: impl IntoIterator<Item = &'a str>) -> Self {
        Self(labels.into_iter().map(folded).collect())
    }

    /// Each label of a setting must name a row.
    pub fn checked(table: &Table, labels: &[String], key: &'static str) -> Result<Self, Flaw> {
        let this = Self::new(labels.iter().map(String::as_str));
        let mut unseen = this.0.clone();
        for row in table.below {
            if unseen.is_empty() {
                break;
            }
            labels_of(row).for_each(|label| _ = unseen.remove(&label));
        }
        match labels.iter().find(|it| unseen.contains(&folded(it))) {
            Some(label) => Err(Flaw::in_setting(
                key,
                format!("no row below the header is labelled `{label}`"),
            )),
            None => Ok(this),
        }
    }

    pub fn name(&self, row: &Row) -> bool {
        !self.0.is_empty() && labels_of(row).any(|label| self.0.contains(&label))
    }
}

/// The error for rows that may or may not be data, each with the cell that labels it. It offers
/// `skip` only where that would leave out no other row.
pub fn in_doubt(table: &Table, rows: &[(&Row, usize)], problem: &str) -> Flaw {
    let mut seen = FxHashSet::default();
    let labels = rows.iter().map(|(row, at)| row.cell(*at));
    let labels: Vec<&str> = labels
        .filter(|it| seen.insert(*it))
        .take(MOST_ADVISED)
        .collect();
    let with = |earlier: &[String]| {
        let all = earlier
            .iter()
            .map(String::as_str)
            .chain(labels.iter().copied());
        all.map(quoted).collect::<Vec<_>>().join(", ")
    };
    let (advised, doubted) = (
        Labels::new(labels.iter().copied()),
        rows.iter()
            .map(|(row, _)| row.range.start)
            .collect::<FxHashSet<_>>(),
    );
    let is_bystander =
        |row: &Row| advised.name(row) && !doubted.contains(&row.range.start) && row.has_data();
    let them = if rows.len() == 1 { "it" } else { "them" };
    let leave = match table.below.iter().any(is_bystander) {
        true => "delete the row to leave it out, or add".into(),
        false => format!(
            "add `skip = [{}]` to leave {them} out, or",
            with(&table.settings.skip)
        ),
    };
    let (row, _) = rows[0];
    let others = match rows.len() {
        1 => String::new(),
        count => format!("; {count} rows are in doubt"),
    };
    Flaw::at(
        row.range.clone(),
        format!("this row may be data, or {problem}{others}"),
    )
    .help(format!(
        "{leave} `keep = [{}]` beside `csv` to read {them} as data",
        with(&table.settings.keep)
    ))
}

/// The column of a condition, and which part of it. Eurostat packs its keys into the first, under a
/// header such as `freq,unit,geo\TIME_PERIOD`.
fn find_key(
    table: &Table,
    column: &Column,
    key: &'static str,
) -> Result<(usize, Option<usize>), Flaw> {
    let part = || {
        let (Column::Named(name), Some((keys, _))) =
            (column, table.header.cell(0).split_once('\\'))
        else {
            return None;
        };
        keys.split(',').position(|it| folded(it) == folded(name))
    };
    match table.find(column, key) {
        Ok(column) => Ok((column, None)),
        Err(flaw) => part().map(|at| (0, Some(at))).ok_or(flaw),
    }
}

/// The rows that may be data, and the columns that picked them.
pub fn rows<'a>(
    table: &'a Table,
    keep: &Labels,
    left_out: &mut LeftOut,
) -> Result<(Vec<&'a Row>, Vec<usize>), Flaw> {
    let skip = Labels::checked(table, &table.settings.skip, "skip")?;
    let is_marked = |row: &Row| row.cell(0).starts_with('#') && !numbers::is_missing(row.cell(0));
    let marked = table
        .below
        .iter()
        .filter(|row| is_marked(row) && row.has_data())
        .count();
    let plain = table
        .below
        .iter()
        .filter(|row| marked > 0 && !is_marked(row) && row.has_data())
        .count();
    let (mut rows, mut doubted) = (Vec::with_capacity(table.below.len()), Vec::new());
    for row in table.below {
        check_quotes(table, row)?;
        let reason = if skip.name(row) {
            Reason::Skipped
        } else if row.cells == table.header.cells {
            Reason::RepeatedHeader
        } else if !is_marked(row) || keep.name(row) {
            rows.push(row);
            continue;
        } else {
            // `#` also starts labels: `#1`, `#ff0000`, `# of orders`.
            let rest = &row.cell(0)[1..];
            let is_spaced = rest.starts_with([' ', '#']) && !rest.starts_with(" of ");
            if row.has_data() && !date::is_date(rest) && !(is_spaced && marked <= plain) {
                match plain == 0 || (marked > plain && !is_spaced) {
                    true => rows.push(row),
                    false => doubted.push((row, 0)),
                }
                continue;
            }
            Reason::Comment
        };
        left_out.push((row.range.clone(), reason));
    }
    if !doubted.is_empty() {
        return Err(in_doubt(table, &doubted, "a comment"));
    }
    let (shape, mut columns) = (Shape::of(table), Vec::new());
    let key = if table.settings.one_row {
        "row"
    } else {
        "where"
    };
    // Each must be judged on the rows that all the conditions leave.
    let mut exact = Vec::new();
    for (column, wanted) in &table.settings.conditions {
        let (column, part) = find_key(table, column, key)?;
        let key_of = move |row: &'a Row| match part {
            Some(at) => row.cell(column).split(',').nth(at).unwrap_or_default(),
            None => row.cell(column),
        };
        let plain = match wanted {
            Key::Like(text) => {
                if table.below.iter().any(|row| key_of(row) == text) {
                    exact.push((text, key_of));
                }
                Some(folded(text))
            }
            Key::OneOf(_) => None,
        };
        let is = |cell: &str, text: &str| {
            cell == text || plain.as_ref().is_some_and(|it| folds_to(cell, it))
        };
        let matches = |cell: &str| wanted.texts().iter().any(|text| is(cell, text));
        let others: Vec<&Row> = rows.extract_if(.., |row| !matches(key_of(row))).collect();
        for row in &others {
            if row.cells.len() != table.width
                && let Some(at) = row.cells.iter().position(|it| matches(it))
            {
                shape.check(row, at)?;
            }
            left_out.push((row.range.clone(), Reason::NotPicked));
        }
        let is_absent = |text: &&String| !rows.iter().any(|row| is(key_of(row), text));
        if let Some(text) = wanted.texts().iter().find(is_absent) {
            let message = format!("no row has `{}` in {}", brief(text), table.title(column));
            let mut flaw = Flaw::in_setting(key, message);
            let close =
                crate::suggest::closest(text, others.iter().take(10_000).map(|row| key_of(row)));
            flaw.help = close.map(|it| format!("did you mean `{it}`?"));
            return Err(flaw);
        }
        columns.push(column);
    }
    for (text, key_of) in exact {
        if let Some(row) = rows.iter().find(|row| key_of(row) != text) {
            return Err(spelt_otherwise(row, key_of(row), text, key));
        }
    }
    if let ([first, again, ..], true) = (&rows[..], table.settings.one_row) {
        return Err(Flaw::at(
            again.range.clone(),
            format!("`row` picks {} rows", rows.len()),
        )
        .related(first.range.clone(), "the first of them")
        .help("name another column in `row`; `where` picks several rows"));
    }
    Ok((rows, columns))
}

/// Most cells differ in their first letter, and need not be folded.
fn folds_to(cell: &str, plain: &str) -> bool {
    let first = cell.bytes().next().filter(u8::is_ascii_alphanumeric);
    first.is_none_or(|it| plain.bytes().next() == Some(it.to_ascii_lowercase()))
        && folded(cell) == plain
}

/// `Old` may be `old` mistyped, but `MW` is no `mW`.
fn spelt_otherwise(row: &Row, cell: &str, wanted: &str, key: &str) -> Flaw {
    let message = format!(
        "this row has `{}`, which may or may not be the `{}` of `{key}`",
        brief(cell),
        brief(wanted)
    );
    let (own, other) = (quoted(wanted), quoted(cell));
    let both = match key {
        "where" => format!(", or `[{own}, {other}]` to take both"),
        _ => String::new(),
    };
    Flaw::at(row.range.clone(), message).help(format!(
        "in `{key}`, write `[{own}]` to take that spelling alone{both}"
    ))
}
