//! `addsup coverage`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Tag, TagEnd};
use serde_json::{Value as Json, json};

use super::{Common, Outcome, print};
use crate::check::Checked;
use crate::core::{Number, Rounding};
use crate::document::{Document, Node, Passage};
use crate::figure::{Locale, Reader};
use crate::order::Order;
use crate::parallel;
use crate::project::{Analysis, Options, Timings, loose};
use crate::report::{Format, counted, printable, tally_json, to_json};
use crate::rules::{Reason, Status, Tally};
use crate::source::Position;

struct PageCoverage {
    file: String,
    tally: Tally,
    figures: Vec<(Position, String, Status, Option<Reason>)>,
    /// The numbers that are not figures.
    unread: Vec<(Position, String, Reason)>,
}

fn cover(document: &Document, checked: &Checked) -> PageCoverage {
    let place = |(passage, range, status, reason): (&Passage, std::ops::Range<usize>, _, _)| {
        (
            document
                .source
                .position(passage.source_range(range.clone()).start),
            passage.text[range].to_string(),
            status,
            reason,
        )
    };
    let mut figures: Vec<_> = checked.statuses(document).map(place).collect();
    figures.order_by_key(|(position, ..)| *position);
    let in_prose = checked.unread.iter().map(|((passage, range), reason)| {
        let passage = checked.passage(document, *passage);
        (
            passage.source_range(range.clone()).start,
            passage.text[range.clone()].to_string(),
            *reason,
        )
    });
    // Code that is pinned or checked has been read.
    let mut read: Vec<_> = (checked
        .statuses(document)
        .map(|(passage, range, ..)| passage.source_range(range)))
    .chain(
        checked
            .unread
            .iter()
            .map(|((at, range), _)| checked.passage(document, *at).source_range(range.clone())),
    )
    .collect();
    read.order_by_key(|it| it.end);
    let is_unread = |digits: &std::ops::Range<usize>| {
        let next = read.get(read.partition_point(|it| it.end <= digits.start));
        next.is_none_or(|it| digits.end <= it.start)
    };
    let in_code = numbers_in_code(document)
        .filter(is_unread)
        .map(|range| (range.start, document.source.text[range].to_string(), "code"));
    let unread = in_prose
        .chain(in_code)
        .map(|(at, text, reason)| (document.source.position(at), text, reason));
    let mut unread: Vec<_> = unread.collect();
    unread.order();
    PageCoverage {
        unread,
        file: document.source.path.clone(),
        tally: checked.tally(document),
        figures,
    }
}

/// The bytes of each number in inline code and in code blocks.
fn numbers_in_code<'a>(
    document: &'a Document,
) -> impl Iterator<Item = std::ops::Range<usize>> + 'a {
    let mut in_block = false;
    let code = document.nodes.iter().filter(move |(node, _)| {
        match node {
            Node::Markdown(Event::Start(Tag::CodeBlock(_))) => in_block = true,
            Node::Markdown(Event::End(TagEnd::CodeBlock)) => in_block = false,
            _ => {}
        }
        matches!(node, Node::Markdown(Event::Code(_)))
            || (in_block && matches!(node, Node::Markdown(Event::Text(_))))
    });
    code.flat_map(|(_, range)| {
        let numerals =
            Reader::prose(Locale::ENGLISH).numerals(&document.source.text[range.clone()]);
        numerals
            .into_iter()
            .map(|it| it.moved(range.start).digits().clone())
    })
}

/// The percentage that is checked or exempted, cut off so that only all of them make 100.
fn covered(tally: &Tally) -> Number {
    let share = Number::from(100 * (tally.total() - tally.of(Status::Unchecked)) as i64);
    share
        .checked_div(&(tally.total() as i64).into())
        .unwrap_or_else(|| 100.into())
}

fn shown(tally: &Tally) -> String {
    covered(tally).truncate(1).to_fixed(1, Rounding::HalfUp)
}

pub(super) fn run(paths: &[PathBuf], min: Option<&Number>, common: &Common) -> Outcome {
    let mut unchecked_units = 0;
    let (report, mut pages, folder) = if paths.is_empty() {
        let files = common.project_files()?;
        let analysis = Analysis::run(&files, &Options::default(), &Timings::default());
        let sources: Vec<&str> = analysis.page_sources().collect();
        let page = |path: &&str| {
            Some(
                analysis
                    .checks_for(path)
                    .inspect(&files.read(path).ok()?, cover),
            )
        };
        let pages = parallel::flat_map(&sources, page);
        unchecked_units = analysis.examples.unchecked_units();
        let unlisted = analysis.unlisted_pages(&files);
        (
            analysis.report.with(unlisted),
            pages,
            files.root().unwrap_or(Path::new(".")).to_path_buf(),
        )
    } else {
        let (report, pages) = loose::check(paths, &common.home_of(paths)?, cover);
        (report, pages, "".into())
    };
    let report = common.named(&report, &folder);
    for page in &mut pages {
        page.file = common.name(&folder, &page.file);
    }
    let total = &report.figures;
    print(|out| match common.format {
        Format::Json => {
            let mut object = to_json(&report);
            object["pages"] = pages.iter().map(page_json).collect();
            object["summary"]["unchecked_units"] = unchecked_units.into();
            object["summary"]["covered"] = serde_json::from_str(&shown(total))?;
            writeln!(out, "{object}")
        }
        Format::Human | Format::Short => {
            write_table(&pages, total, out)?;
            if unchecked_units > 0 {
                let inputs = if unchecked_units == 1 {
                    "1 input has a unit that is".into()
                } else {
                    format!("{unchecked_units} inputs have units that are")
                };
                writeln!(
                    out,
                    "{inputs} not checked: set `units = true` under `[check]` in addsup.toml"
                )?;
            }
            report.write(Format::Short, out)
        }
        other => report.write(other, out),
    })?;
    let missed = min.filter(|min| covered(total) < **min);
    let passed = missed.is_none() && common.passes(&report);
    let mut line = format!(
        "{}% of {} covered",
        shown(total),
        counted(total.total(), "figure")
    );
    line.extend(missed.map(|min| format!(", which is below the minimum of {min}%")));
    line.extend((report.errors() > 0).then(|| format!("; {}", counted(report.errors(), "error"))));
    common.close(passed, &line);
    Ok(passed)
}

fn write_table(pages: &[PageCoverage], total: &Tally, out: &mut dyn Write) -> io::Result<()> {
    let width = pages
        .iter()
        .map(|page| page.file.chars().count())
        .max()
        .unwrap_or(0)
        .max("total".len());
    let names: String = Status::ALL
        .iter()
        .map(|(_, name)| format!("  {name}"))
        .collect();
    writeln!(out, "\x1b[1m{:width$}{names}  covered\x1b[0m", "page")?;
    for (name, tally) in pages
        .iter()
        .map(|page| (page.file.as_str(), &page.tally))
        .chain([("total", total)])
    {
        let counts: String = Status::ALL
            .iter()
            .map(|(status, name)| format!("  {:>1$}", tally.of(*status), name.len()))
            .collect();
        writeln!(
            out,
            "{:width$}{counts}  {:>6}%",
            printable(name),
            shown(tally)
        )?;
    }
    writeln!(out)?;
    for page in pages {
        for (at, text, _, reason) in &page.figures {
            let Some(reason) = reason else { continue };
            writeln!(
                out,
                "{}:{}:{}: unchecked: {} ({reason})",
                printable(&page.file),
                at.line,
                at.column,
                printable(text)
            )?;
        }
    }
    for page in pages {
        for (at, text, reason) in &page.unread {
            let (file, text) = (printable(&page.file), printable(text));
            writeln!(
                out,
                "{file}:{}:{}: not a figure: {text} ({reason})",
                at.line, at.column
            )?;
        }
    }
    Ok(())
}

fn page_json(page: &PageCoverage) -> Json {
    let figure = |(at, text, status, reason): &(Position, String, Status, Option<Reason>)| json!({"line": at.line, "column": at.column, "text": text, "status": status.name(), "reason": reason});
    let unread = |(at, text, reason): &(Position, String, Reason)| json!({"line": at.line, "column": at.column, "text": text, "reason": reason});
    json!({
        "file": page.file,
        "counts": tally_json(&page.tally),
        "figures": page.figures.iter().map(figure).collect::<Json>(),
        "unread": page.unread.iter().map(unread).collect::<Json>(),
    })
}
