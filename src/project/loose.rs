//! The number checks on any Markdown files, in a project or not.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::batches;
use super::listed::Listed;
use super::walk::{keep_each_once, markdown_under};
use super::{Settings, find_marked_root, find_root};
use crate::check::{Checked, Checks};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Dialect, Document};
use crate::examples::{Examples, Lock};
use crate::order::Order;
use crate::report::{Renamer, Report};
use crate::source::{Files, Source, from_here, resolved_folder, slashed};

pub use super::walk::is_markdown;

/// Which project the files that are named belong to.
pub enum Home {
    /// This one, wherever they lie.
    Named(PathBuf),
    /// The one that each lies in, or else this.
    Nearest(Option<PathBuf>),
}

/// Markdown files by the project that they are checked against.
pub type Groups = BTreeMap<Option<PathBuf>, Vec<PathBuf>>;

/// What a file is checked with: its project's settings and examples, if it has a project.
#[derive(Default)]
struct Context {
    files: Files,
    settings: Settings,
    listed: Listed,
    examples: Examples,
    lock: Lock,
}

impl Context {
    fn load(root: &Path) -> Result<Self, Box<Diagnostic>> {
        let files = Files::on_disk(root)
            .map_err(|error| Diagnostic::unreadable(Code::BadFile, ".", &error.into()))?;
        let settings = Settings::load(&files)?;
        let listed = Listed::load(&files, &settings);
        let examples = listed.load_examples(&files, &settings, None);
        Ok(Self {
            lock: Lock::load(&files, &examples),
            files,
            examples,
            listed,
            settings,
        })
    }

    /// Only the numbers are judged, and `strict` covers only the project's pages.
    fn checks_for(&self, path: &Path) -> Checks<'_> {
        let (settings, inside) = (&self.settings, inside(&self.files, path));
        let own = Checks::new(
            &self.examples,
            &self.lock,
            &settings.check,
            settings.locale(),
        );
        match self.listed.checks_for(&inside.unwrap_or_default(), own) {
            checks if checks.dialect == Dialect::Page => Checks {
                strict: checks.strict,
                ..checks.beside_the_site()
            },
            checks => checks,
        }
    }
}

/// The path that a file on disk has in the project, if it lies there.
pub fn inside(files: &Files, path: &Path) -> Option<String> {
    let path = resolved_folder(path);
    Some(slashed(path.strip_prefix(files.root()?).ok()?))
}

/// Finds the Markdown at `paths`.
pub fn gather(paths: &[PathBuf], home: &Home, faults: &mut Vec<Diagnostic>) -> Groups {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    let under = |path: &PathBuf| markdown_under(path, &here, shown, faults);
    let mut found: Vec<PathBuf> = paths.iter().flat_map(under).collect();
    keep_each_once(&mut found);
    found.order_by_cached_key(|path| shown(path));
    let mut groups = Groups::new();
    let mut projects: BTreeMap<PathBuf, Option<PathBuf>> = BTreeMap::new();
    for file in found {
        let folder = file.parent().unwrap_or(&file).to_path_buf();
        let project = projects.entry(folder).or_insert_with(|| {
            let whole = resolved_folder(&file);
            let folder = whole.parent()?;
            let root = match home {
                Home::Named(root) => root.clone(),
                Home::Nearest(other) => (find_marked_root(folder))
                    .filter(|own| !other.as_ref().is_some_and(|it| is_between(own, it, folder)))
                    .or_else(|| other.clone())
                    .or_else(|| find_root(folder))?,
            };
            root.canonicalize().ok()
        });
        groups.entry(project.clone()).or_default().push(file);
    }
    groups
}

fn is_between(above: &Path, folder: &Path, below: &Path) -> bool {
    folder.starts_with(above) && below.starts_with(folder)
}

/// A file that was named, under that name.
pub fn read(path: &Path) -> Result<Arc<Source>, Box<Diagnostic>> {
    let name = shown(path);
    let source = Files::read_bounded(path).and_then(|bytes| Source::decode(&name, bytes));
    source.map_err(|error| Diagnostic::unreadable(Code::BadFile, &name, &error).into())
}

/// Names the files of the project at `root` from the current folder, as the pages are named.
pub fn renamer(root: Option<&Path>) -> Renamer<impl Fn(&str) -> String + use<>> {
    let root = root.map(Path::to_path_buf).unwrap_or_default();
    Renamer::new(move |path: &str| from_here(&root.join(path), &root))
}

/// Checks the Markdown at `paths`, and hands each checked file to `inspect`.
pub fn check<T: Send>(
    paths: &[PathBuf],
    home: &Home,
    inspect: impl Fn(&Document, &Checked) -> T + Sync,
) -> (Report, Vec<T>) {
    let (mut diagnostics, mut tallies, mut inspected) = (Vec::new(), Vec::new(), Vec::new());
    for (root, files) in gather(paths, home, &mut diagnostics) {
        let mut renamer = renamer(root.as_deref());
        let context = match root.map_or_else(|| Ok(Context::default()), |it| Context::load(&it)) {
            Ok(context) => context,
            Err(fault) => {
                diagnostics.push(renamer.rename(*fault, None));
                continue;
            }
        };
        let open = |path: &PathBuf| Ok((context.checks_for(path), read(path)?));
        let outcomes =
            batches::check_all(&files, open, |_, outcome| -> Result<_, Box<Diagnostic>> {
                let (document, checked) = outcome.map_err(Box::clone)?;
                let (tally, seen) = (checked.tally(&document), inspect(&document, &checked));
                Ok((
                    Arc::clone(document.source),
                    tally,
                    seen,
                    checked.diagnostics,
                ))
            });
        for outcome in outcomes {
            match outcome {
                Ok((source, tally, seen, faults)) => {
                    tallies.push(tally);
                    inspected.push(seen);
                    let faults = faults.into_iter();
                    diagnostics.extend(faults.map(|it| renamer.rename(it, Some(&source))));
                }
                Err(fault) => diagnostics.push(*fault),
            }
        }
        let shared = shared_faults(&context.examples, &context.lock);
        diagnostics.extend(shared.into_iter().map(|it| renamer.rename(it, None)));
    }
    (
        Report::new(diagnostics, tallies.len(), tallies.into_iter().sum()),
        inspected,
    )
}

/// What is wrong with a project for any one page. That its lock is behind is for a check of the
/// whole to say.
pub fn shared_faults(examples: &Examples, lock: &Lock) -> Vec<Diagnostic> {
    let lock = lock.diagnostic.iter().filter(|it| it.is_error());
    examples.diagnostics().iter().chain(lock).cloned().collect()
}

fn shown(path: &Path) -> String {
    path.strip_prefix(".")
        .unwrap_or(path)
        .to_string_lossy()
        .into_owned()
}
