//! `addsup fix` and `addsup pin`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Value as Json, json};

use super::arguments::Rewrite;
use super::{Common, Outcome, build, print};
use crate::diagnostic::{Code, Diagnostic};
use crate::edit::{self, Plan, Planner};
use crate::project::{Analysis, Options, Timings};
use crate::report::{Format, Report, counted, printable, to_json};
use crate::source::{Source, Span};

type Planned = (Arc<Source>, Plan);

/// `verb` says what was done to the figures, as in "fixed".
pub(super) fn run(planner: Planner, verb: &str, arguments: &Rewrite, common: &Common) -> Outcome {
    let mut files = common.project_files()?;
    let root = files.root().unwrap_or(Path::new(".")).to_path_buf();
    let analysis = Analysis::run(
        &files,
        &Options {
            drafts: true,
            base_url: None,
        },
        &Timings::default(),
    );
    let plan = |path: &&str| {
        let source = files.read_listed(path).ok()?;
        let plan = planner(&source, analysis.checks());
        (!plan.edits.is_empty() || !plan.left.is_empty()).then_some((source, plan))
    };
    let mut plans: Vec<Planned> = analysis
        .page_sources()
        .collect::<Vec<_>>()
        .par_iter()
        .filter_map(plan)
        .collect();
    drop(analysis);
    let mut unsaved = Vec::new();
    for (source, plan) in plans.iter_mut().filter(|(_, plan)| !plan.edits.is_empty()) {
        if arguments.dry_run {
            files.insert(&source.path, &edit::apply(source, &plan.edits).text);
        } else if let Err(error) = edit::save(&root.join(&source.path), source, &plan.edits) {
            unsaved.push(Diagnostic::error(
                Code::BadFile,
                Span::of_path(&source.path),
                format!("this file was left as it is: {error}"),
            ));
            plan.edits.clear();
        }
    }
    let report = build::check_files(&files, false, common).with(unsaved);
    print(|out| match common.format {
        Format::Json => writeln!(out, "{}", plans_json(&plans, &report)),
        Format::Human | Format::Short => {
            write_plans(&plans, out)?;
            report.write(common.format, "", out)
        }
        other => report.write(other, &super::within_repository(&root), out),
    })?;
    let edits: usize = plans.iter().map(|(_, plan)| plan.edits.len()).sum();
    let pages = plans
        .iter()
        .filter(|(_, plan)| !plan.edits.is_empty())
        .count();
    let done = format!("{} in {}", counted(edits, "figure"), counted(pages, "file"));
    let done = if arguments.dry_run {
        format!("would have {verb} {done}; after that,")
    } else {
        format!("{verb} {done};")
    };
    // After a dry run, what `fix` would have mended is still wrong on disk.
    let passed = common.passes(&report)
        && !(arguments.dry_run
            && edits > 0
            && !common.passes(&build::check_files(&common.project_files()?, false, common)));
    common.close(passed, &format!("{done} {}", report.summary()));
    Ok(passed)
}

fn write_plans(plans: &[Planned], out: &mut dyn Write) -> io::Result<()> {
    let has_colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    for (source, plan) in plans.iter().filter(|(_, plan)| !plan.edits.is_empty()) {
        edit::write_diff(source, &plan.edits, has_colour, out)?;
    }
    let mut left = plans.iter().flat_map(|(_, plan)| &plan.left).peekable();
    if left.peek().is_some() {
        writeln!(out, "\x1b[1mLeft for you:\x1b[0m")?;
        for (span, why) in left {
            let at = span.start();
            writeln!(
                out,
                "  {}:{}:{}: {}",
                printable(&span.source.path),
                at.line,
                at.column,
                printable(why)
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn plans_json(plans: &[Planned], report: &Report) -> Json {
    let place = |span: &Span| json!({"file": span.source.path, "line": span.start().line, "column": span.start().column});
    let (mut edits, mut left) = (Vec::new(), Vec::new());
    for (source, plan) in plans {
        edits.extend(plan.edits.iter().map(|edit| {
            let span = source.span(edit.range.clone());
            let mut object = place(&span);
            (object["old"], object["new"]) = (span.text().into(), edit.text.as_str().into());
            object
        }));
        left.extend(plan.left.iter().map(|(span, why)| {
            let mut object = place(span);
            object["message"] = why.as_str().into();
            object
        }));
    }
    let mut object = to_json(report);
    (object["edits"], object["left"]) = (edits.into(), left.into());
    object
}
