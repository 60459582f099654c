//! From a project's files to its evaluated examples, keeping what an edit has not touched.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::chunks::{self, Chunk, defined_twice};
use super::collection::Placed;
use super::evaluate::{Budget, Group, trace_reads};
use super::functions::{Declared, Defined};
use super::read::Draft;
use super::reader::{Formulas, Reader};
use super::{Arithmetic, Example, Examples};
use crate::data::Data;
use crate::diagnostic::{self, Code, Diagnostic};
use crate::order::Order;
use crate::parallel;
use crate::source::{FileError, Files};

pub const MAIN_FILE: &str = "examples.toml";
const FOLDER: &str = "examples";
/// So many chunks are parsed together, sharing their formulas.
const BATCH: usize = 256;

/// What one chunk holds.
#[derive(Default)]
struct Parsed {
    drafts: Vec<Draft>,
    functions: Vec<Declared>,
    diagnostics: Vec<Diagnostic>,
    unreadable: bool,
}

impl Examples {
    /// Reads and evaluates `examples.toml` and `examples/*.toml`. An example of `previous` that
    /// has no error, and whose text, functions, data and dependencies are unchanged, comes back as
    /// the same `Arc`.
    pub fn load(files: &Files, arithmetic: Arithmetic, previous: Option<&Self>) -> Self {
        Self::load_from(files, true, arithmetic, previous)
    }

    /// The same, with or without `examples/`.
    pub fn load_from(
        files: &Files,
        has_folder: bool,
        arithmetic: Arithmetic,
        previous: Option<&Self>,
    ) -> Self {
        let mut examples = Self {
            arithmetic,
            ..Self::default()
        };
        let chunks = examples.read_files(files, has_folder);
        let data = Data::new(files);
        let previous = previous.filter(|previous| previous.arithmetic == arithmetic);
        let mut kept = previous
            .map(|it| it.unchanged(&chunks, &data))
            .unwrap_or_default();
        kept.resize(chunks.len(), None);

        let mut parsed = parse(&chunks, |at| kept[at].is_none(), &data, arithmetic.units);
        examples.defined = Defined::new(
            std::mem::take(&mut parsed.functions),
            &mut examples.diagnostics,
        )
        .into();
        if previous.is_some_and(|it| it.defined.fingerprint != examples.defined.fingerprint) {
            return Self::load_from(files, has_folder, arithmetic, None);
        }
        examples.diagnostics.append(&mut parsed.diagnostics);
        examples.unreadable |= parsed.unreadable;

        let kept = chunks.into_iter().zip(kept).filter_map(|(chunk, example)| {
            Some(Placed {
                example: example?,
                chunk,
                is_sound: true,
            })
        });
        if !examples.add(kept.collect(), parsed.drafts) && previous.is_some() {
            return Self::load_from(files, has_folder, arithmetic, None);
        }
        examples.named_data = data.into_paths();
        diagnostic::sort(&mut examples.diagnostics);
        // Several columns of one file meet the same bad line.
        (examples.diagnostics).dedup_by(|a, b| {
            a.span.source.path == b.span.source.path
                && a.span.range == b.span.range
                && a.message == b.message
        });
        examples
    }

    fn read_files(&mut self, files: &Files, has_folder: bool) -> Vec<Chunk> {
        let is_ours = |path: &str| {
            let name = &path[FOLDER.len()..];
            name.ends_with(".toml")
                && !name.ends_with("/Cargo.toml")
                && name.matches('/').count() == 1
        };
        let listing = match has_folder {
            true => files.list(FOLDER),
            false => Default::default(),
        };
        let listed = listing.paths.iter().filter(|path| is_ours(path));
        let faults = listing.faults.iter().filter(|(path, _)| is_ours(path));
        let main = Some(files.read(MAIN_FILE)).filter(|it| !matches!(it, Err(FileError::Missing)));
        let reads = (main.map(|read| (MAIN_FILE, read)).into_iter())
            .chain(listed.map(|path| (path.as_str(), files.read_listed(path))))
            .chain(faults.map(|(path, fault)| (path.as_str(), Err(fault.clone()))));
        let mut chunks = Vec::new();
        for (path, read) in reads {
            self.exists = true;
            match read {
                Ok(source) => chunks.extend(chunks::split(&source)),
                Err(error) => {
                    self.unreadable = true;
                    self.diagnostics
                        .push(Diagnostic::unreadable(Code::BadFile, path, &error));
                }
            }
        }
        chunks
    }

    /// For each chunk, the example of ours that it would give again.
    fn unchanged(&self, chunks: &[Chunk], data: &Data) -> Vec<Option<Arc<Example>>> {
        let same = |chunk: &Chunk| {
            let old = &self.placed[*self.positions.get(chunk.name()?)?];
            let is_same = old.is_sound
                && old.chunk.text() == chunk.text()
                && old
                    .example
                    .data
                    .iter()
                    .all(|source| data.is_unchanged(source));
            is_same.then(|| Arc::clone(&old.example))
        };
        let mut kept: Vec<_> = chunks.iter().map(same).collect();
        let mut readers: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        let olds = kept.clone();
        for (at, example) in olds.iter().enumerate() {
            for read in example.iter().flat_map(|example| &example.reads) {
                readers.entry(read).or_default().push(at);
            }
        }
        if readers.is_empty() {
            return kept;
        }
        let names: FxHashSet<&str> = olds.iter().flatten().map(|it| it.name.as_str()).collect();
        let mut changed: Vec<&str> = readers
            .keys()
            .copied()
            .filter(|it| !names.contains(it))
            .collect();
        while let Some(name) = changed.pop() {
            for at in readers.remove(name).unwrap_or_default() {
                kept[at] = None;
                changed.extend(olds[at].as_ref().map(|example| example.name.as_str()));
            }
        }
        kept
    }

    /// Evaluates the drafts and places them among those `kept`. False if a name came twice.
    fn add(&mut self, kept: Vec<Placed>, mut drafts: Vec<Draft>) -> bool {
        let count = kept.len() + drafts.len();
        self.placed = kept;
        self.index();
        let mut firsts: FxHashMap<&str, &Draft> = FxHashMap::default();
        firsts.reserve(drafts.len());
        let mut is_first = Vec::with_capacity(drafts.len());
        for draft in &drafts {
            let name = &draft.example.name;
            let first = *firsts.entry(name).or_insert(draft);
            is_first.push(std::ptr::eq(first, draft));
            if !std::ptr::eq(first, draft) {
                let [again, first] = [draft, first].map(|it| it.chunk.span(&it.example.header));
                self.diagnostics.push(defined_twice(name, again, first));
            }
        }
        let mut is_first = is_first.into_iter();
        drafts.retain(|_| is_first.next() == Some(true));

        let budget = Budget::default();
        parallel::map(&mut drafts, |draft| {
            trace_reads(&mut draft.example, &self.defined);
            if draft.example.reads.is_empty() {
                Group::evaluate(std::slice::from_mut(draft), self, &budget);
            }
        });
        let mut linked: Vec<Draft> = drafts
            .extract_if(.., |it| !it.example.reads.is_empty())
            .collect();
        self.place(drafts);
        Group::evaluate(&mut linked, self, &budget);
        self.place(linked);
        self.positions.len() == count
    }

    pub(super) fn place(&mut self, drafts: Vec<Draft>) {
        if drafts.is_empty() {
            return;
        }
        for Draft {
            example,
            chunk,
            mut diagnostics,
        } in drafts
        {
            let is_sound =
                diagnostics.is_empty() && example.entries.iter().all(|it| it.value.is_some());
            self.diagnostics.append(&mut diagnostics);
            self.placed.push(Placed {
                example: example.into(),
                chunk,
                is_sound,
            });
        }
        self.placed
            .order_by(|a, b| a.file_order().cmp(&b.file_order()));
        self.index();
    }

    pub(super) fn index(&mut self) {
        self.positions = self.names().map(Into::into).zip(0..).collect();
    }
}

fn parse(chunks: &[Chunk], is_wanted: impl Fn(usize) -> bool, data: &Data, units: bool) -> Parsed {
    let wanted: Vec<&Chunk> = (0..chunks.len())
        .filter(|at| is_wanted(*at))
        .map(|at| &chunks[at])
        .collect();
    let batches = parallel::map(wanted.chunks(BATCH), |batch| {
        let (mut parsed, mut formulas) = (Parsed::default(), Formulas::default());
        for chunk in batch {
            let formulas = &mut formulas;
            parsed.read(Reader {
                chunk,
                formulas,
                data,
                units,
            });
        }
        parsed
    });
    let mut all = Parsed::default();
    all.drafts.reserve(wanted.len());
    for mut batch in batches {
        all.drafts.append(&mut batch.drafts);
        all.functions.append(&mut batch.functions);
        all.diagnostics.append(&mut batch.diagnostics);
        all.unreadable |= batch.unreadable;
    }
    all
}

impl Parsed {
    fn read(&mut self, mut reader: Reader) {
        let tables = match reader.chunk.parse() {
            Ok(tables) => tables,
            Err(diagnostic) => {
                self.unreadable = true;
                return self.diagnostics.push(*diagnostic);
            }
        };
        for (name, toml) in &tables {
            match toml.get_ref().as_table() {
                Some(table) if name.get_ref() == "functions" => {
                    self.functions
                        .extend(reader.functions(table, &mut self.diagnostics));
                }
                Some(table) => self.drafts.push(reader.example(name, table)),
                None => {
                    self.unreadable = true;
                    let message = format!("`{name}` is not an example, and belongs to none");
                    let error = reader.error(Code::BadFile, name.span(), message);
                    self.diagnostics
                        .push(error.help("an example starts with a line such as `[back_to_even]`"));
                }
            }
        }
    }
}
