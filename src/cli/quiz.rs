//! `addsup quiz`.

use std::path::{Path, PathBuf};

use super::{Common, Outcome, print};
use crate::project::{Analysis, Options, Timings};
use crate::report::counted;

pub(super) fn run(paths: &[PathBuf], drafts: bool, common: &Common) -> Outcome {
    let files = common.project_files()?;
    let root = files.root().unwrap_or(Path::new(".")).canonicalize()?;
    let find = |path: &PathBuf| {
        path.canonicalize()
            .map_err(|error| format!("cannot read `{}`: {error}", path.display()))
    };
    let paths = paths.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    let options = Options {
        drafts,
        site_only: true,
        ..Options::default()
    };
    let analysis = Analysis::run(&files, &options, &Timings::default());
    if !common.passes(&analysis.report) {
        return common.conclude(&analysis.report, &root, "; no quiz was printed");
    }
    let is_wanted =
        |source: &str| paths.is_empty() || paths.iter().any(|it| root.join(source).starts_with(it));
    let (mut pages, mut faults) = (Vec::new(), Vec::new());
    for page in analysis.quiz(&files, is_wanted) {
        match page {
            Ok(page) => pages.push(page),
            Err(fault) => faults.push(*fault),
        }
    }
    if !faults.is_empty() {
        return common.conclude(
            &analysis.report.with(faults),
            &root,
            "; no quiz was printed",
        );
    }
    let count: usize = pages.iter().map(|it| it.1).sum();
    if count == 0 {
        return Err(
            "there are no exercises here; make a blank of a pin, as in `[33.3%](=?needed)`".into(),
        );
    }
    print(|out| {
        pages
            .iter()
            .try_for_each(|it| out.write_all(it.0.as_bytes()))
    })?;
    common.close(true, &counted(count, "question"));
    Ok(true)
}
