//! `addsup values`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use serde_json::{Map, Value as Json, json};

use super::{Common, Outcome, print};
use crate::core::{Number, Rounding, Value, is_rounded, show_in};
use crate::examples::{Entry, Example, Origin};
use crate::figure::Locale;
use crate::project::{Listed, Settings};
use crate::report::{Format, Report, counted, printable, to_json};
use crate::suggest::closest;

/// An exact value that is longer than this is shown by its first digits.
const LONGEST_EXACT: usize = 48;
/// The significant digits of a decimal that does not end.
const DIGITS: i32 = 40;
/// Up to so many rows that are left out for one reason are quoted, each up to so many bytes.
const MOST_QUOTED: usize = 12;
const LONGEST_QUOTE: usize = 60;

pub(super) fn run(only: Option<&str>, common: &Common) -> Outcome {
    let files = common.project_files()?;
    let root = files.root().unwrap_or(Path::new("."));
    let settings = match Settings::load(&files) {
        Ok(settings) => settings,
        Err(fault) => return common.conclude(&Report::default().with(vec![*fault]), root, ""),
    };
    let (examples, rounding) = (
        Listed::load(&files, &settings).load_examples(&files, &settings, None),
        settings.check.rounding,
    );
    let chosen: Vec<&Example> = match only.map(|name| (name, examples.get(name))) {
        None => examples.iter().map(AsRef::as_ref).collect(),
        Some((_, Some(example))) => vec![example],
        Some(_) if examples.is_unreadable() => Vec::new(),
        Some((name, None)) => {
            let help =
                closest(name, examples.names()).map(|near| format!("; did you mean `{near}`?"));
            return Err(format!("there is no example `{name}`{}", help.unwrap_or_default()).into());
        }
    };
    let report = Report::default().with(examples.diagnostics().to_vec());
    print(|out| match common.format {
        Format::Json => {
            let mut object = to_json(&report);
            object["examples"] = chosen
                .iter()
                .map(|example| (example.name.clone(), example_json(example, rounding)))
                .collect();
            writeln!(out, "{object}")
        }
        Format::Human | Format::Short => {
            chosen
                .iter()
                .try_for_each(|example| write_example(example, rounding, out))?;
            common.named(&report, root).write(common.format, out)
        }
        other => common.named(&report, root).write(other, out),
    })?;
    let values = chosen
        .iter()
        .flat_map(|example| &example.entries)
        .filter(|entry| entry.value.is_some())
        .count();
    let errors = if report.errors() > 0 {
        format!("; {}", counted(report.errors(), "error"))
    } else {
        String::new()
    };
    common.close(
        common.passes(&report),
        &format!(
            "{} in {}{errors}",
            counted(values, "value"),
            counted(chosen.len(), "example")
        ),
    );
    Ok(common.passes(&report))
}

/// In the value's own `format`, if it has one.
fn rounded(entry: &Entry, rounding: Rounding) -> Option<String> {
    Some(
        match (
            entry.value.as_ref()?,
            entry.style.as_ref().or(entry.written_style.as_ref()),
        ) {
            (Value::Number { number, .. }, Some(style)) => style
                .clone()
                .in_unit(&entry.unit, Locale::ENGLISH)
                .0
                .write(number, rounding)
                .replace('\u{A0}', " "),
            (value, _) => show_in(value, &entry.unit),
        },
    )
}

fn decimal(number: &Number, rounding: Rounding) -> String {
    let enough = (DIGITS - 1 - number.magnitude()).max(0) as u32;
    number.to_fixed(
        number
            .exact_places()
            .map_or(enough, |places| places.min(enough)),
        rounding,
    )
}

fn write_example(example: &Example, rounding: Rounding, out: &mut dyn Write) -> io::Result<()> {
    let row = |entry: &Entry| {
        let shown = rounded(entry, rounding).unwrap_or_else(|| "no value".into());
        let exact = entry.value.as_ref().and_then(|value| {
            let (number, is_plain) = (
                value.as_number()?,
                !value.is_percent() && !is_rounded(value) && entry.style.is_none(),
            );
            let exact = number.to_string();
            (!is_plain).then(|| {
                if exact.len() > LONGEST_EXACT {
                    decimal(number, rounding) + "…"
                } else {
                    exact
                }
            })
        });
        let formula = entry
            .formula
            .as_ref()
            .map(|formula| format!("= {}", formula.text()));
        [
            entry.name.to_string(),
            shown,
            exact.unwrap_or_default(),
            formula.unwrap_or_default(),
        ]
        .map(|cell| printable(&cell).into_owned())
    };
    let rows: Vec<_> = example.entries.iter().map(row).collect();
    // One long list or decimal must not push every formula off the screen.
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .filter(|it| *it <= 24)
            .max()
            .unwrap_or(0)
    };
    let (names, shown, exact) = (width(0), width(1), width(2));
    writeln!(out, "\x1b[1m[{}]\x1b[0m", printable(&example.name))?;
    for ([name, value, full, formula], entry) in rows.iter().zip(&example.entries) {
        writeln!(
            out,
            "{}",
            format!("  {name:names$}  {value:>shown$}  {full:exact$}  {formula}").trim_end()
        )?;
        entry
            .origin
            .iter()
            .try_for_each(|origin| write_origin(origin, out))?;
    }
    writeln!(out)
}

/// What was left out of a file. Where a reason has many rows, their lines stand for them.
fn write_origin(Origin { source, reading }: &Origin, out: &mut dyn Write) -> io::Result<()> {
    let header = reading.header.as_ref().map(|it| source.line_of(it.start));
    let place = match header {
        Some(line) => format!("header on line {line}"),
        None if reading.has_rows => "no header".into(),
        None => format!("line {}", source.line_of(reading.place.start)),
    };
    writeln!(out, "    from {}, {place}", printable(&source.path))?;
    let mut by_reason: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (range, reason) in reading.left_out(&source.text) {
        by_reason.entry(reason).or_default().push(range);
    }
    for (reason, rows) in by_reason {
        let (_, why) = reason.words();
        let mut lines: Vec<usize> = rows.iter().map(|it| source.line_of(it.start)).collect();
        if rows.len() <= MOST_QUOTED {
            for (line, range) in lines.iter().zip(rows) {
                let text = printable(source.text[range].lines().next().unwrap_or_default());
                let start = &text[..text.floor_char_boundary(LONGEST_QUOTE)];
                let more = if start.len() < text.len() { "…" } else { "" };
                writeln!(out, "    left out line {line} ({why}): {start}{more}")?;
            }
            continue;
        }
        lines.dedup();
        let runs = lines.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        let runs = runs.collect::<Vec<_>>().join(", ");
        writeln!(out, "    left out {} ({why}): lines {runs}", rows.len())?;
    }
    Ok(())
}

fn origin_json(Origin { source, reading }: &Origin, object: &mut Json) {
    let rows = reading.left_out(&source.text).map(|(range, reason)| {
        json!({"line": source.line_of(range.start), "reason": reason.words().0, "text": source.text[range]})
    });
    object["file"] = source.path.as_str().into();
    object["line"] = source.line_of(reading.place.start).into();
    object["header_line"] = reading
        .header
        .as_ref()
        .map(|it| source.line_of(it.start))
        .into();
    object["left_out"] = rows.collect();
}

fn example_json(example: &Example, rounding: Rounding) -> Json {
    let entry_json = |entry: &Entry| {
        let mut object = entry
            .value
            .as_ref()
            .map_or(json!({"type": null}), |value| value_json(value, rounding));
        object["rounded"] = rounded(entry, rounding).into();
        object["formula"] = entry.formula.as_ref().map(|formula| formula.text()).into();
        object["label"] = entry.for_readers().label.clone().into();
        if !entry.unit.is_bare() {
            object["unit"] = entry.unit.to_string().into();
        }
        if let Some(origin) = &entry.origin {
            origin_json(origin, &mut object);
        }
        (entry.name.to_string(), object)
    };
    example
        .entries
        .iter()
        .map(entry_json)
        .collect::<Map<_, _>>()
        .into()
}

/// Numbers are strings, since a JSON reader would make floats of them.
fn value_json(value: &Value, rounding: Rounding) -> Json {
    match value {
        Value::Number { number, percent } => {
            json!({"type": "number", "value": decimal(number, rounding), "exact": number.to_string(), "percent": percent})
        }
        Value::Text(text) => json!({"type": "text", "value": text}),
        Value::Bool(truth) => json!({"type": "boolean", "value": truth}),
        Value::List(list) => {
            let items: Vec<_> = list
                .items
                .iter()
                .map(|item| value_json(item, rounding)["value"].take())
                .collect();
            let dates = list
                .dates
                .as_ref()
                .map(|dates| dates.iter().map(ToString::to_string).collect::<Vec<_>>());
            json!({"type": "list", "value": items, "dates": dates, "percent": list.items.first().is_some_and(Value::is_percent)})
        }
    }
}
