//! `addsup lock`, and moving the lock on for `fix`.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value as Json, json};

use super::common::{Outcome, print};
use super::{Common, build};
use crate::diagnostic::{Code, Diagnostic};
use crate::edit;
use crate::examples::{LOCK_FILE, Lock};
use crate::project::{Analysis, Options, Timings};
use crate::report::{Format, counted, printable, to_json};
use crate::source::{Edit, Files, Source};

/// Puts `text` in place of the lock that was read, in one step.
pub(super) fn save(root: &Path, read: Option<&Source>, text: &str) -> io::Result<()> {
    let path = root.join(LOCK_FILE);
    match read {
        Some(read) if read.text == text => Ok(()),
        Some(read) => {
            let (range, text) = (0..read.text.len(), text.into());
            edit::save(&path, read, &[Edit { range, text }])
        }
        None => {
            let draft = root.join(".addsup-lock.tmp");
            _ = fs::remove_file(&draft);
            let mut file = fs::File::create_new(&draft)?;
            file.write_all(text.as_bytes())?;
            file.sync_all()?;
            fs::rename(draft, path)
        }
    }
    .map_err(|error| io::Error::other(format!("cannot write `{LOCK_FILE}`: {error}")))
}

/// The project with its drafts, which the lock guards too.
pub(super) fn analyse(files: &Files) -> Analysis {
    let options = Options {
        drafts: true,
        ..Options::default()
    };
    Analysis::run(files, &options, &Timings::default())
}

pub(super) fn run(common: &Common) -> Outcome {
    let mut files = common.project_files()?;
    let root = files.root().unwrap_or(Path::new(".")).to_path_buf();
    let before = analyse(&files);
    let text = Lock::text_for(&before.examples);
    if !before.lock.is_unreadable() {
        files.insert(LOCK_FILE, &text);
    }
    let after = before.update(&files, &[LOCK_FILE.into()]);
    let report = build::check_published(&after, &files);
    if report.errors() > 0 {
        return common.conclude(
            &report,
            &root,
            "; the lock is written only when these are mended",
        );
    }
    save(&root, before.lock.source().map(|it| &**it), &text)?;
    let place = |it: &Diagnostic| (it.span.source.path.clone(), it.span.range.start);
    let remaining: Vec<_> = after.report.diagnostics.iter().map(place).collect();
    let accepted = before
        .report
        .diagnostics
        .iter()
        .filter(|it| it.code == Code::StaleFigure);
    let accepted: Vec<_> = accepted
        .filter(|it| remaining.binary_search(&place(it)).is_err())
        .collect();
    print(|out| match common.format {
        Format::Json => {
            let entry = |it: &&Diagnostic| {
                let at = it.span.start();
                json!({"file": it.span.source.path, "line": at.line, "column": at.column, "message": it.message})
            };
            let mut object = to_json(&report);
            object["accepted"] = accepted.iter().map(entry).collect::<Json>();
            writeln!(out, "{object}")
        }
        Format::Human | Format::Short => {
            for it in &accepted {
                let path = common.name(&root, &it.span.source.path);
                let (path, at) = (printable(&path), it.span.start());
                writeln!(
                    out,
                    "{path}:{}:{}: accepted as right: {}",
                    at.line,
                    at.column,
                    printable(&it.message)
                )?;
            }
            common.named(&report, &root).write(common.format, out)
        }
        other => common.named(&report, &root).write(other, out),
    })?;
    let values = before
        .examples
        .iter()
        .map(|it| it.numbers().iter().count())
        .sum();
    let mut line = format!("locked {}", counted(values, "number"));
    line.extend(
        (!accepted.is_empty())
            .then(|| format!(", and accepted {}", counted(accepted.len(), "figure"))),
    );
    common.close(common.passes(&report), &line);
    Ok(common.passes(&report))
}
