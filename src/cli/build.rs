//! `addsup build` and `addsup check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::arguments::Build;
use super::{Common, Outcome, progress};
use crate::project::output::{self, Output, Written};
use crate::project::{Analysis, Options, Timings, loose};
use crate::report::{Report, counted};
use crate::source::Files;

pub(super) fn build(arguments: &Build, common: &Common) -> Outcome {
    let files = common.project_files()?;
    let root = files.root().unwrap_or(Path::new("."));
    let options = Options {
        drafts: arguments.drafts,
        base_url: arguments.base_url.clone(),
        site_only: true,
    };
    let timings = Timings::default();
    let mut has_no_site = false;
    let (report, written) = progress::show(
        &timings,
        common.quiet,
        || -> io::Result<(Report, Option<Written>)> {
            let analysis = Analysis::run(&files, &options, &timings);
            // Then site/ may well be another generator's.
            if analysis.listed.is_everything {
                has_no_site = true;
                return Ok((analysis.report, None));
            }
            let folder = output::choose(root, arguments.out.as_deref(), analysis.roving_sources())?;
            if !common.passes(&analysis.report) {
                return Ok((analysis.full_report(&files, &timings), None));
            }
            let output = Output::open(&folder, &files)?;
            let stage = |path: &str, body| output.stage(path, &body);
            let faults = timings.time("templates and staging", || {
                analysis.emit(&files, &timings, &stage)
            })?;
            let report = analysis.report.clone().with(faults);
            // The process is about to end, and freeing every page would only delay that.
            std::mem::forget(analysis);
            let written = common
                .passes(&report)
                .then(|| timings.time("moving into place", || output.commit()));
            Ok((report, written.transpose()?))
        },
    )?;
    if arguments.timings {
        for (stage, time) in timings.stages() {
            _ = writeln!(
                io::stderr(),
                "{:>8.1} ms  {stage}",
                time.as_secs_f64() * 1e3
            );
        }
    }
    let folder = arguments
        .out
        .as_deref()
        .unwrap_or(Path::new("site"))
        .display();
    let remark = match written {
        None if has_no_site => "; another tool publishes them, so nothing was written".into(),
        None => "; nothing was written".into(),
        Some(Written {
            changed: 0,
            removed: 0,
        }) => format!("; {folder} is up to date"),
        Some(Written {
            changed,
            removed: 0,
        }) => format!("; wrote {} to {folder}", counted(changed, "file")),
        Some(Written { changed, removed }) => format!(
            "; wrote {} to {folder} and removed {removed}",
            counted(changed, "file")
        ),
    };
    common.conclude(&report, root, &remark)
}

pub(super) fn check(drafts: bool, common: &Common) -> Outcome {
    let files = common.project_files()?;
    let timings = Timings::default();
    let options = Options {
        drafts,
        ..Options::default()
    };
    let report = progress::show(&timings, common.quiet, || {
        whole_report(&Analysis::run(&files, &options, &timings), &files, &timings)
    });
    common.conclude(&report, files.root().unwrap_or(Path::new(".")), "")
}

/// What `check` would say, from an analysis that may have drafts.
pub(super) fn check_published(analysis: &Analysis, files: &Files) -> Report {
    whole_report(&analysis.without_drafts(files), files, &Timings::default())
}

fn whole_report(analysis: &Analysis, files: &Files, timings: &Timings) -> Report {
    (analysis.full_report(files, timings)).with(analysis.unlisted_pages(files))
}

pub(super) fn check_paths(paths: &[PathBuf], common: &Common) -> Outcome {
    let (report, _) = loose::check(paths, &common.home_of(paths)?, |_, _| ());
    common.conclude(&report, Path::new(""), "")
}
