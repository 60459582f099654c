//! `addsup fix` and `addsup pin`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::arguments::Rewrite;
use super::chosen::Chosen;
use super::{Common, Outcome, lock, print};
use crate::check::Checks;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::PinForm;
use crate::edit::{self, Planner};
use crate::examples::{LOCK_FILE, Lock};
use crate::order::Order;
use crate::parallel;
use crate::pins::Plan;
use crate::project::Analysis;
use crate::report::{Format, Report, counted, printable, to_json};
use crate::source::{Files, Source, Span};

type Planned = (Arc<Source>, Plan);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Job {
    Fix,
    Pin(Option<PinForm>),
}

pub(super) fn run(job: Job, arguments: &Rewrite, common: &Common) -> Outcome {
    let (mut files, chosen) = Chosen::find(&arguments.paths, common)?;
    let untouched = files.clone();
    let root = files.root().unwrap_or(Path::new(".")).to_path_buf();
    let analysis = lock::analyse(&files);
    if !analysis.has_settings {
        return common.conclude(&analysis.report, &root, "");
    }
    let (planner, pin_form, verb): (Planner, _, _) = match job {
        Job::Fix => (edit::fix, None, "fixed"),
        Job::Pin(form) => (edit::pin, form, "pinned"),
    };
    let mut plans = plan(&analysis, &files, &chosen, |source, checks| {
        planner(source, Checks { pin_form, ..checks })
    });
    let has_edits = plans.iter().any(|(_, plan)| !plan.mends.is_empty());
    let moves_lock = job == Job::Fix
        && analysis.lock.exists()
        && analysis
            .lock
            .diagnostic
            .as_ref()
            .is_some_and(|it| !it.is_error());
    let set_lock = |files: &mut Files, text: &str| -> io::Result<()> {
        if !arguments.dry_run {
            files.forget(LOCK_FILE);
            lock::save(&root, files.read(LOCK_FILE).ok().as_deref(), text)?;
        }
        files.insert(LOCK_FILE, text);
        Ok(())
    };
    // From the first edit on, the prose holds old and new figures, and the lock must know both.
    let both = analysis.lock.text_with(&analysis.examples);
    if moves_lock && has_edits {
        set_lock(&mut files, &both)?;
    }
    let mut unsaved = Vec::new();
    for (source, plan) in plans.iter_mut().filter(|(_, plan)| !plan.mends.is_empty()) {
        if arguments.dry_run {
            files.insert(&source.path, &edit::apply(source, &plan.edits()).text);
        } else if let Err(error) = edit::save(&root.join(&source.path), source, &plan.edits()) {
            let message = format!("this file was left as it is: {error}");
            unsaved.push(Diagnostic::error(
                Code::BadFile,
                Span::of_path(&source.path),
                message,
            ));
            plan.mends.clear();
        }
    }
    // With the lock among them the examples are read again, and a page may be their data.
    let edited = plans.iter().map(|(source, _)| source.path.clone());
    let changed: Vec<_> = edited.chain([LOCK_FILE.into()]).collect();
    let analyse_again = |files: &Files| match has_edits || moves_lock {
        true => analysis.update(files, &changed),
        false => analysis.clone(),
    };
    let mut moved = None;
    if moves_lock
        && unsaved.is_empty()
        && plans.iter().all(|(_, plan)| plan.left.is_empty())
        && chosen.leaves_nothing_stale(|| analyse_again(&files))
    {
        let (earlier, text) = (files.read(LOCK_FILE), Lock::text_for(&analysis.examples));
        files.insert(LOCK_FILE, &text);
        moved = Some(chosen.check(&analyse_again(&files), &files)).filter(|it| it.errors() == 0);
        match (&moved, earlier) {
            (Some(_), _) => set_lock(&mut files, &text)?,
            (None, Ok(earlier)) => files.insert(LOCK_FILE, &earlier.text),
            (None, Err(_)) => files.forget(LOCK_FILE),
        }
    }
    let remark = if moved.is_some() {
        " and moved the lock on"
    } else {
        ""
    };
    let report = moved
        .unwrap_or_else(|| chosen.check(&analyse_again(&files), &files))
        .with(unsaved);
    print(|out| match common.format {
        Format::Json => writeln!(out, "{}", plans_json(&plans, &report)),
        Format::Human | Format::Short => {
            write_plans(&plans, |path| common.name(&root, path), out)?;
            common.named(&report, &root).write(common.format, out)
        }
        other => common.named(&report, &root).write(other, out),
    })?;
    let edits: usize = plans
        .iter()
        .flat_map(|(_, plan)| &plan.mends)
        .map(|it| it.figures)
        .sum();
    let pages = plans
        .iter()
        .filter(|(_, plan)| !plan.mends.is_empty())
        .count();
    let done = format!(
        "{verb} {} in {}{remark}",
        counted(edits, "figure"),
        counted(pages, "file")
    );
    let done = match arguments.dry_run {
        true => format!("would have {done}; after that,"),
        false => format!("{done};"),
    };
    // After a dry run, what `fix` would have mended is still wrong on disk.
    let passed = common.passes(&report)
        && !(arguments.dry_run
            && (edits > 0 || moves_lock)
            && !common.passes(&chosen.check(&analysis, &untouched)));
    common.close(passed, &format!("{done} {}", report.summary()));
    Ok(passed)
}

/// The pages that need edits, or that have something left for their author.
fn plan(
    analysis: &Analysis,
    files: &Files,
    chosen: &Chosen,
    planner: impl Fn(&Arc<Source>, Checks) -> Plan + Sync,
) -> Vec<Planned> {
    let plan = |path: &&str| {
        let source = chosen.read(files, path).ok()?;
        let mut plan = planner(&source, analysis.checks_for(path));
        plan.left.order_by_key(|it| it.span.range.start);
        (!plan.mends.is_empty() || !plan.left.is_empty()).then_some((source, plan))
    };
    parallel::flat_map(&chosen.paths(analysis), plan)
}

fn write_plans(
    plans: &[Planned],
    name: impl Fn(&str) -> String,
    out: &mut dyn Write,
) -> io::Result<()> {
    let has_colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    for (source, plan) in plans.iter().filter(|(_, plan)| !plan.mends.is_empty()) {
        edit::write_diff(&name(&source.path), source, &plan.edits(), has_colour, out)?;
    }
    let mut left = plans.iter().flat_map(|(_, plan)| &plan.left).peekable();
    if left.peek().is_some() {
        writeln!(out, "\x1b[1mLeft for you:\x1b[0m")?;
        for it in left {
            let path = name(&it.span.source.path);
            let (path, at) = (printable(&path), it.span.start());
            writeln!(
                out,
                "  {path}:{}:{}: {}",
                at.line,
                at.column,
                printable(&it.why)
            )?;
            for choice in &it.choices {
                writeln!(out, "    - {}", printable(&choice.title))?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

fn plans_json(plans: &[Planned], report: &Report) -> Json {
    let place = |span: &Span| json!({"file": span.source.path, "line": span.start().line, "column": span.start().column});
    let (mut edits, mut left) = (Vec::new(), Vec::new());
    for (source, plan) in plans {
        let edit_json = |edit: &crate::source::Edit| {
            let span = source.span(edit.range.clone());
            let mut object = place(&span);
            (object["old"], object["new"]) = (span.text().into(), edit.text.as_str().into());
            object
        };
        edits.extend(plan.edits().iter().map(edit_json));
        left.extend(plan.left.iter().map(|it| {
            let choices = it.choices.iter().map(|it| json!({"title": it.title, "edits": it.edits.iter().map(edit_json).collect::<Json>()}));
            let mut object = place(&it.span);
            (object["message"], object["choices"]) = (it.why.as_str().into(), choices.collect());
            object
        }));
    }
    let mut object = to_json(report);
    (object["edits"], object["left"]) = (edits.into(), left.into());
    object
}
