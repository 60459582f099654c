//! A table whose columns are all pinned, and whose lists have grown or shrunk: the rows that `fix`
//! writes for it.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::checker::{Checker, Column, Site};
use super::claim::{Claim, Statement, plain_text, reads_as};
use super::pin_text;
use super::plan::{Left, Mend};
use super::rewrite::{TURNS, Why};
use crate::core::{Number, Value};
use crate::document::Table;
use crate::figure::Unit;
use crate::order::Order;
use crate::rules::Status;
use crate::source::Edit;

const UNREAD: Why = "a cell holds something else than its figure";

/// The rows that stand for items, and what their cells are read with.
struct Body<'b> {
    columns: &'b [Column<'b>],
    rows: &'b [Vec<usize>],
    /// The source's line for the first of them.
    line: usize,
    /// What each column's header gives its cells.
    units: Vec<Option<(Unit, i32)>>,
    /// For each column, whether some cell of it holds, which shows that it is read rightly.
    proven: Vec<bool>,
}

impl Checker<'_> {
    /// Reports the table and plans its rows, if it is such a table and is not as long as its lists.
    /// One whose names have only moved gets a plan too, and is reported cell by cell.
    pub(super) fn resize(&mut self, table: &Table, columns: &[Column], is_markdown: bool) -> bool {
        let Some(first) = columns.first().filter(|_| is_markdown) else {
            return false;
        };
        let count = first.list.items.len();
        let is_whole = columns.iter().map(|it| it.at).eq(0..table.header.len())
            && columns.iter().all(|it| it.list.items.len() == count);
        let is_item = |row: &Vec<usize>| {
            let name = self.prose.texts[row[0]].as_str().trim();
            !self.is_total(row)
                || first
                    .list
                    .items
                    .iter()
                    .any(|it| it.as_number().is_none() && reads_as(name, it))
        };
        let length = table.rows.len() - usize::from(!table.rows.last().is_none_or(is_item));
        let (rows, total) = table.rows.split_at(length);
        // Subtotals belong to rows that we could not tell.
        if !is_whole || !rows.iter().all(is_item) {
            return false;
        }
        let is_in_place = |names: &Column| {
            let mut pairs = rows.iter().zip(&names.list.items);
            pairs.all(|(row, name)| reads_as(self.prose.texts[row[names.at]].as_str(), name))
        };
        if length == count && names(columns).is_none_or(is_in_place) {
            return false;
        }
        let source = self.prose.document.source;
        let unit = |it: &Column| {
            let cells: Vec<_> = rows.iter().map(|row| row[it.at]).collect();
            self.unit_of_column(table.header[it.at], &cells, it.list)
        };
        let mut body = Body {
            columns,
            rows,
            line: source.line_of(first.pinned.pin.source.start) + 2,
            units: columns.iter().map(unit).collect(),
            proven: Vec::new(),
        };
        let edit = self.new_rows(&mut body);
        let place = first.pinned.pin.source.clone();
        let help = match edit {
            _ if self.prose.texts[first.pinned.passage]
                .passage
                .exemption
                .is_some() =>
            {
                "take the directive out, and run `addsup fix`"
            }
            Ok(edit) => {
                let title = format!(
                    "Write this table's {count} row{}",
                    if count == 1 { "" } else { "s" }
                );
                let (edits, figures) = (vec![edit], count.abs_diff(length).max(1) * columns.len());
                self.outcome.plan.mends.push(Mend {
                    place,
                    title,
                    edits,
                    figures,
                });
                total
                    .iter()
                    .filter(|_| length != count)
                    .for_each(|row| self.follow_rows(&body, row));
                "`addsup fix` gives the table a row for each value"
            }
            Err(why) => {
                let (span, choices) = (source.span(place), Vec::new());
                let why = format!("this table's rows must change, but {why}");
                self.outcome.plan.left.push(Left { span, why, choices });
                "each row takes the list's next value"
            }
        };
        if length == count {
            self.notes.redrawn.extend(rows.iter().flatten());
            return false;
        }
        for cell in rows.iter().flatten() {
            self.outcome
                .accounted
                .add((*cell, 0..usize::MAX), Status::Unchecked);
        }
        self.wrong_length(&first.pinned, count, length, help);
        true
    }

    /// Has each figure of the total row follow its list.
    fn follow_rows(&mut self, body: &Body, row: &[usize]) {
        for column in body.columns {
            let items = &column.list.items;
            if let Some(sum) = items
                .iter()
                .try_fold(Number::ZERO, |sum, it| Some(&sum + it.as_number()?))
            {
                self.note_total(&column.pinned, row[column.at], body.units[column.at], sum);
            }
        }
    }

    /// What a row's cell would say of an item.
    fn try_cell(
        &self,
        body: &Body,
        column: &Column,
        row: usize,
        item: usize,
    ) -> Result<Claim, Why> {
        let (passage, pinned) = (body.rows[row][column.at], &column.pinned);
        let (text, value) = (self.prose.texts[passage].as_str(), &column.list.items[item]);
        let range = text.len() - text.trim_start().len()..text.trim_end().len();
        let site = Site {
            passage,
            range: range.clone(),
            item: Some(item),
        };
        if range.is_empty() {
            return Err("a cell is empty");
        } else if value.as_number().is_none() {
            let holds = reads_as(text.trim(), value);
            return Ok(Claim {
                holds,
                ..pinned.claim(&site, Statement::Text(range), value)
            });
        }
        let own = &pinned.resolution.unit;
        let stated = pin_text::stated(self, passage, &range, 1, false, own).ok();
        let mut stated = stated.and_then(|mut it| it.pop()).ok_or(UNREAD)?;
        if let Some((unit, exponent)) =
            body.units[column.at].filter(|_| stated.figure.style.exponent == 0)
        {
            stated.figure = stated.figure.in_unit(unit, exponent);
        }
        self.find_unit(passage, &mut stated.figure, &range, own);
        self.judge(pinned, &site, stated, value)
            .map_err(|_| "a cell's unit does not fit")
    }

    /// For each item, the row that stands for it today: by its name, or else by its place.
    fn pair(&self, body: &Body) -> Vec<Option<usize>> {
        let items = 0..body.columns[0].list.items.len();
        let Some(names) = names(body.columns) else {
            return items
                .map(|item| (item < body.rows.len()).then_some(item))
                .collect();
        };
        let mut rows: FxHashMap<String, VecDeque<usize>> = FxHashMap::default();
        for (at, row) in body.rows.iter().enumerate() {
            let name = plain_text(self.prose.texts[row[names.at]].as_str());
            rows.entry(name).or_default().push_back(at);
        }
        let row = |item: &Value| match item {
            Value::Text(name) => rows.get_mut(&plain_text(name))?.pop_front(),
            _ => None,
        };
        names.list.items.iter().map(row).collect()
    }

    /// What a row has beside its values: bars, emphasis, links and remarks.
    fn frame(&self, body: &Body, row: usize) -> Result<String, Why> {
        let source = self.prose.document.source;
        let line = source.line_range(body.line + row);
        let (mut frame, mut from) = (String::new(), line.start);
        for column in body.columns {
            let claim = self.try_cell(body, column, row, 0)?;
            let mut range = claim.range();
            if let Statement::Number(stated) = &claim.statement {
                range.end = stated.figure.end();
            }
            let place = self.prose.span(claim.passage, range).range;
            frame += source.text.get(from..place.start).ok_or(UNREAD)?;
            from = place.end;
        }
        frame += source.text.get(from..line.end).ok_or(UNREAD)?;
        frame.retain(|c| !c.is_whitespace());
        Ok(frame)
    }

    /// The edit that replaces the rows which differ.
    fn new_rows(&self, body: &mut Body) -> Result<Edit, Why> {
        let pairs = self.pair(body);
        let holds = |column: &Column| {
            let mut paired = pairs
                .iter()
                .enumerate()
                .filter_map(|(item, row)| Some((item, (*row)?)));
            paired.any(|(item, row)| {
                self.try_cell(body, column, row, item)
                    .is_ok_and(|it| it.holds)
            })
        };
        body.proven = body.columns.iter().map(holds).collect();
        let lines = match pairs.is_empty() {
            true => Vec::new(),
            false => self.lines(body, &pairs)?,
        };
        let source = self.prose.document.source;
        let old = |row: usize| source.line_range(body.line + row);
        let is_same = |(row, line): &(usize, &String)| source.text[old(*row)] == **line;
        let rows = 0..body.rows.len();
        let above = rows.clone().zip(&lines).take_while(is_same).count();
        let below = rows
            .skip(above)
            .rev()
            .zip(lines[above..].iter().rev())
            .take_while(is_same)
            .count();
        // From the end of the line above, since the last may have no line end.
        let end_before = |row: usize| source.line_range(body.line + row - 1).end;
        Ok(Edit {
            range: end_before(above)..end_before(body.rows.len() - below),
            text: lines[above..lines.len() - below]
                .iter()
                .flat_map(|it| ["\n", it])
                .collect(),
        })
    }

    /// A row that is new is a copy of the plainest, and of those the last.
    fn lines(&self, body: &Body, pairs: &[Option<usize>]) -> Result<Vec<String>, Why> {
        let frames: Vec<_> = (0..body.rows.len())
            .map(|row| self.frame(body, row))
            .collect();
        let readable = frames
            .iter()
            .enumerate()
            .filter_map(|(row, it)| Some((row, it.as_ref().ok()?)));
        let plainest = readable.rev().min_by_key(|(_, frame)| frame.len());
        let are_alike = frames.len() > 1 && frames.iter().all(|it| *it == frames[0]);
        let is_plain = |frame: &str| are_alike || !frame.contains(char::is_alphanumeric);
        if names(body.columns).is_none()
            && !frames
                .iter()
                .all(|it| it.as_ref().is_ok_and(|it| is_plain(it)))
        {
            return Err("no column names its rows, so a remark could land on another value");
        }
        let model = match plainest {
            Some((row, frame)) if is_plain(frame) => Ok(row),
            _ if frames.is_empty() => Err("it has no row yet to show their style"),
            _ => Err("each row has a link or a remark of its own"),
        };
        let line =
            |(item, row): (usize, &Option<usize>)| self.line(body, row.map_or(model, Ok)?, item);
        pairs.iter().enumerate().map(line).collect()
    }

    /// A row's line with an item's values. Where the bars line up, they still do if there is room.
    fn line(&self, body: &Body, row: usize, item: usize) -> Result<String, Why> {
        let source = self.prose.document.source;
        let place = source.line_range(body.line + row);
        let old = &source.text[place.clone()];
        let mut edits = Vec::new();
        for column in body.columns {
            edits.extend(self.cell_edits(body, column, self.try_cell(body, column, row, item)?)?);
        }
        edits.order_by_key(|edit| std::cmp::Reverse(edit.range.start));
        let mut line = old.to_string();
        for Edit { range, text } in edits {
            let start = range.start.checked_sub(place.start).ok_or(UNREAD)?;
            line.get(start..start + range.len()).ok_or(UNREAD)?;
            line.replace_range(start..start + range.len(), &text);
        }
        let ruler = &source.text[source.line_range(body.line - 1)];
        let lines_up = bars(old)
            .map(|it| old[..it.end].chars().count())
            .eq(bars(ruler).map(|it| it.end));
        Ok(if lines_up && line != old {
            padded(&line, ruler)
        } else {
            line
        })
    }

    fn cell_edits(&self, body: &Body, column: &Column, claim: Claim) -> Result<Vec<Edit>, Why> {
        let changes = match (&claim.statement, &claim.value) {
            _ if claim.holds => return Ok(Vec::new()),
            (Statement::Text(range), Value::Text(word)) => vec![(range.clone(), word.to_string())],
            (Statement::Text(range), value) => {
                let old = plain_text(&self.prose.texts[claim.passage].as_str()[range.clone()]);
                let words = [["no", "yes"], ["false", "true"]]
                    .into_iter()
                    .find(|it| it.contains(&old.as_str()));
                let word = words.ok_or(UNREAD)?[usize::from(matches!(value, Value::Bool(true)))];
                vec![(range.clone(), word.into())]
            }
            (Statement::Number(stated), value) => {
                let mut target = self.target_of(&column.pinned, &claim);
                target.is_proven |= body.proven[column.at];
                match self.reword(claim.passage, stated, &target) {
                    // A cell has no sentence that a sign could belie.
                    Err(TURNS)
                        if stated.wording.way.is_none()
                            && stated.wording.bound.is_none()
                            && target.is_proven =>
                    {
                        let number = value.as_number().ok_or(UNREAD)?;
                        let text = stated.corrected(number, claim.exact, self.prose.rounding);
                        vec![(stated.figure.range.clone(), text.ok_or(UNREAD)?)]
                    }
                    other => other?,
                }
            }
        };
        Ok(self.mend(claim.passage, &claim.range(), &changes)?.edits)
    }
}

/// The first column of words.
fn names<'c>(columns: &'c [Column<'c>]) -> Option<&'c Column<'c>> {
    columns
        .iter()
        .find(|it| matches!(it.list.items.first(), Some(Value::Text(_))))
}

/// What stands before each `|` of a line, back to the one before.
fn bars(line: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    let own = line
        .match_indices('|')
        .filter(|(at, _)| !line[..*at].ends_with('\\'));
    own.map(move |(at, _)| std::mem::replace(&mut from, at + 1)..at)
}

/// The line with each cell as wide as the ruler's, and to the right if that is.
fn padded(line: &str, ruler: &str) -> String {
    let (mut out, mut end) = (String::new(), 0);
    for (cell, rule) in bars(line).zip(bars(ruler)) {
        let (text, dashes) = (&line[cell.clone()], ruler[rule.clone()].trim());
        let (content, width) = (text.trim(), rule.len().saturating_sub(2));
        out += &match (dashes.starts_with(':'), dashes.ends_with(':')) {
            _ if !dashes.contains('-') || cell.start == 0 || !text.starts_with(' ') => {
                format!("{text}|")
            }
            (false, true) => format!(" {content:>width$} |"),
            (true, true) => format!(" {content:^width$} |"),
            _ => format!(" {content:width$} |"),
        };
        end = cell.end + 1;
    }
    out + &line[end..]
}
