//! Reading a `table` block.

use super::block::{Stretch, Table, Term};
use super::keys::Keys;
use super::reader::{Reader, Word};
use super::shapes::is_numbers;
use crate::core::units::Level;

pub const MOST_TABLE_ROWS: usize = 10_000;

impl Reader<'_> {
    pub fn table(&mut self, keys: &Keys) -> Option<Table> {
        let columns = self.terms(keys, "columns")?;
        let most = keys.get("rows").map_or(MOST_TABLE_ROWS, |_| usize::MAX);
        let count = self.side_by_side(&columns, most)?;
        let mut table = Table {
            totals: vec![None; columns.len()],
            rows: vec![Stretch::default()],
            columns,
        };
        if let Some(setting) = keys.get("rows") {
            let rows = setting.words.iter().map(|word| self.stretch(word, count));
            table.rows = rows.collect::<Option<_>>()?;
            if table.shown().len() > MOST_TABLE_ROWS {
                let message = format!("a table shows at most {MOST_TABLE_ROWS} rows");
                return self.refuse(&setting.range, message, "name fewer");
            }
        }
        for word in keys.get("totals").iter().flat_map(|it| &it.words) {
            let at = self.column(word, &table.columns)?;
            table.totals[at] = Some(self.total(word, &table.columns[at])?);
        }
        Some(table)
    }

    fn stretch(&mut self, word: &Word, count: usize) -> Option<Stretch> {
        let position = |text: &str| {
            text.trim()
                .replace('−', "-")
                .parse::<i32>()
                .ok()
                .map(i64::from)
        };
        let bound = |text: &str| match text.trim() {
            "" => Some(None),
            text => position(text).map(Some),
        };
        let stretch = match word.text.split_once(':') {
            Some((from, to)) => bound(from)
                .zip(bound(to))
                .map(|(from, to)| Stretch(from, to)),
            None => position(&word.text).map(|at| Stretch(Some(at), (at != -1).then_some(at + 1))),
        };
        let message = match stretch {
            Some(stretch) if !stretch.of(count).is_empty() => return Some(stretch),
            Some(_) => format!("`{}` names none of the {count} rows", word.text),
            None => format!("`{}` is neither a position nor a slice", word.text),
        };
        let help = r#"rows count from 0: `rows = [":3", "59", "-2:"]` shows the first three, the 60th and the last two"#;
        self.refuse(&word.range, message, help)
    }

    /// The one column with that label or that formula.
    fn column(&mut self, word: &Word, columns: &[Term]) -> Option<usize> {
        let names = |it: &Term| [&*it.label, it.formula.text()].contains(&&*word.text);
        let mut found = (0..columns.len()).filter(|at| names(&columns[*at]));
        let how_many = match (found.next(), found.next()) {
            (Some(at), None) => return Some(at),
            (None, _) => "no column is",
            _ => "several columns are",
        };
        let labels: Vec<_> = columns.iter().map(|it| &*it.label).collect();
        let help = format!("the columns are `{}`", labels.join("`, `"));
        self.refuse(
            &word.range,
            format!("{how_many} called `{}`", word.text),
            help,
        )
    }

    fn total(&mut self, word: &Word, column: &Term) -> Option<Term> {
        let is_on_a_scale = column.unit.is_shifted() && column.unit.level() == Level::Point;
        let holds = match is_numbers(&column.value) {
            false => "something other than numbers",
            true if is_on_a_scale => "temperatures",
            true => return self.derived("sum", &[column]),
        };
        let message = format!("`{}` holds {holds}, which have no total", word.text);
        self.refuse(&word.range, message, "leave it out of `totals`")
    }
}
