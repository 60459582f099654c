//! `addsup.lock`: the values for which the prose is right.
//!
//! A name may stand on several lines. Then the prose holds figures for any of them, as it does
//! while `fix` has mended some and left others.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::numbers::ends;
use super::{Example, Examples, Held, Numbers};
use crate::core::{Measure, Number, Rounding, is_name};
use crate::diagnostic::{Code, Diagnostic};
use crate::order::Order;
use crate::parallel;
use crate::source::{FileError, Files, Source};

pub const LOCK_FILE: &str = "addsup.lock";

const VERSION: &str = "version = 1";
const HEADER: &str =
    "# The values for which the prose is right. `addsup fix` and `addsup lock` write this file.";

const SIGNIFICANT: &str = " significant ";
/// A number that takes more is rounded to so many.
const DIGITS: i32 = 30;

#[derive(Debug, Default)]
pub struct Lock {
    /// Nothing where the project has no lock.
    source: Option<Arc<Source>>,
    /// The locked numbers of each example in which one has changed. A new value counts as locked.
    behind: FxHashMap<String, Numbers>,
    /// An error if it cannot be read, or a warning if it is behind.
    pub diagnostic: Option<Diagnostic>,
}

/// The lines of each example, and where each starts in the file.
type Sections<'a> = FxHashMap<&'a str, Vec<(usize, &'a str)>>;

impl Lock {
    pub fn load(files: &Files, examples: &Examples) -> Self {
        let (source, read) = match files.read(LOCK_FILE) {
            Ok(source) => (Some(Arc::clone(&source)), Self::compare(&source, examples)),
            Err(FileError::Missing) => return Self::default(),
            Err(error) => (
                None,
                Err(Diagnostic::unreadable(Code::BadFile, LOCK_FILE, &error).into()),
            ),
        };
        let unread = |fault: Box<Diagnostic>| Self {
            diagnostic: Some(*fault),
            ..Self::default()
        };
        Self {
            source,
            ..read.unwrap_or_else(unread)
        }
    }

    fn compare(source: &Arc<Source>, examples: &Examples) -> Result<Self, Box<Diagnostic>> {
        let mut sections = sections(source)?;
        let differs = |example: &Arc<Example>| {
            let locked = sections.get(example.name.as_str()).into_iter().flatten();
            !locked.map(|(_, line)| *line).eq(lines_of(example).lines())
        };
        let differing = parallel::flat_map(examples.iter(), |it| differs(it).then_some(it));
        let (mut lock, mut changes) = (Self::default(), Vec::new());
        for example in differing {
            let lines = sections.remove(example.name.as_str()).unwrap_or_default();
            let now = lines_of(example);
            let now: FxHashMap<_, _> = now.lines().filter_map(|it| it.split_once(" = ")).collect();
            let (mut locked, earlier) = (FxHashSet::default(), changes.len());
            let mut numbers = Vec::new();
            for (at, line) in lines {
                let (key, was) = read(line).ok_or_else(|| unreadable(source, at, line))?;
                let is_same = line
                    .split_once(" = ")
                    .is_some_and(|(key, it)| now.get(key) == Some(&it));
                // An unchanged value keeps the digits that the file had no room for.
                let current = example.held(&was);
                numbers.push(
                    current
                        .clone()
                        .filter(|_| is_same)
                        .unwrap_or_else(|| was.clone()),
                );
                locked.insert(key);
                if !is_same && current.as_ref() != Some(&was) {
                    let is = current.map_or("gone".into(), |it| it.shown());
                    changes.push((at, format!("`{key}` was {}, and is now {is}", was.shown())));
                }
            }
            let is_new = |it: &Held| !locked.contains(&*format!("{}.{}", example.name, it.title()));
            let new: Vec<Held> = example
                .numbers()
                .iter()
                .filter(|it| is_new(it))
                .cloned()
                .collect();
            let new = Numbers::from(new);
            // A value that has only been renamed has not changed.
            numbers.retain(|was| {
                example.held(was).is_some() || new.around(&was.number, &Number::ZERO).is_empty()
            });
            if changes.len() > earlier || new.iter().any(|it| it.item.is_some()) {
                let ends = ends(&numbers);
                numbers.extend(new.iter().cloned());
                let mut all = Numbers::from(numbers);
                all.ends = ends;
                lock.behind.insert(example.name.clone(), all);
            }
            let name = |it: &Held| format!("`{}.{}` is new", example.name, it.title());
            changes.extend(new.iter().map(|it| (usize::MAX, name(it))));
        }
        for (name, lines) in sections
            .iter()
            .filter(|(name, _)| examples.get(name).is_none())
        {
            let (at, line) = lines[0];
            read(line).ok_or_else(|| unreadable(source, at, line))?;
            changes.push((at, format!("the example `{name}` is gone")));
        }
        let is_sound = !examples.diagnostics().iter().any(Diagnostic::is_error);
        lock.diagnostic = changes
            .iter()
            .min()
            .filter(|_| is_sound)
            .map(|(at, change)| {
                let at = if *at == usize::MAX { 0 } else { *at };
                let more = match changes.len() - 1 {
                    0 => String::new(),
                    more => format!(", and {more} more"),
                };
                let span = source.span(source.line_range(source.line_of(at)));
                Diagnostic::warning(
                    Code::StaleLock,
                    span,
                    format!("the lock is behind: {change}{more}"),
                )
                .help("run `addsup fix`, which mends the prose and then moves the lock on")
            });
        Ok(lock)
    }

    pub fn exists(&self) -> bool {
        self.source.is_some() || self.diagnostic.is_some()
    }

    pub fn source(&self) -> Option<&Arc<Source>> {
        self.source.as_ref()
    }

    pub fn is_same_file(&self, other: &Self) -> bool {
        self.source().map(|it| &it.text) == other.source().map(|it| &it.text)
    }

    pub fn is_unreadable(&self) -> bool {
        self.diagnostic.as_ref().is_some_and(Diagnostic::is_error)
    }

    /// An example's locked numbers, unless they are its numbers now.
    pub fn former(&self, example: &Example) -> Option<&Numbers> {
        self.behind.get(&example.name)
    }

    /// The file for prose that is right for these examples.
    pub fn text_for(examples: &Examples) -> String {
        Self::default().text_with(examples)
    }

    /// The file for prose that holds figures of these examples, and of what is locked too.
    pub fn text_with(&self, examples: &Examples) -> String {
        let mut all: Vec<_> = examples.iter().collect();
        all.order_by_key(|example| &example.name);
        let lines = |example: &&Arc<Example>| match self.former(example) {
            Some(former) => write_all(
                example,
                former.iter().chain(example.numbers().iter()).collect(),
            ),
            None => lines_of(example),
        };
        format!(
            "{HEADER}\n{VERSION}\n{}",
            parallel::map(&all, lines).concat()
        )
    }
}

impl Example {
    /// What a locked number is now.
    pub fn held(&self, was: &Held) -> Option<Held> {
        self.get(&was.name)?
            .numbers()
            .find(|it| it.item == was.item)
    }
}

fn sections(source: &Arc<Source>) -> Result<Sections<'_>, Box<Diagnostic>> {
    let lines = source.text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.trim_start().len(), line.trim()))
    });
    let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let (at, first) = lines.next().unwrap_or_default();
    if first != VERSION {
        let span = source.span(at..at + first.len());
        return Err(Box::new(match first.starts_with("version") {
            true => Diagnostic::error(
                Code::BadFile,
                span,
                "this lock is of a version that this addsup cannot read",
            )
            .help("install a later addsup"),
            false => Diagnostic::error(
                Code::BadFile,
                span,
                format!("a lock starts with `{VERSION}`"),
            )
            .help(RESTORE),
        }));
    }
    let mut sections = Sections::default();
    for (at, line) in lines {
        let (name, _) = line
            .split_once('.')
            .ok_or_else(|| unreadable(source, at, line))?;
        sections.entry(name).or_default().push((at, line));
    }
    Ok(sections)
}

const RESTORE: &str = "restore it from version control; or delete it, check the prose yourself, and run `addsup lock`";

fn unreadable(source: &Arc<Source>, at: usize, line: &str) -> Box<Diagnostic> {
    let span = source.span(at..at + line.len());
    Box::new(match line.starts_with(['<', '=', '>', '|']) {
        true => Diagnostic::error(Code::BadFile, span, "the lock holds a merge conflict")
            .help("delete only the marks, keep the lines of both sides, and run `addsup fix`"),
        false => Diagnostic::error(
            Code::BadFile,
            span,
            "this is no line of a lock, such as `sale.price = 80`",
        )
        .help(RESTORE),
    })
}

fn lines_of(example: &Example) -> String {
    write_all(example, example.numbers().iter().collect())
}

fn write_all(example: &Example, mut numbers: Vec<&Held>) -> String {
    numbers.order_by(|a, b| (&a.name, a.item, &a.number).cmp(&(&b.name, b.item, &b.number)));
    numbers.dedup();
    let mut text = String::with_capacity(numbers.len() * (example.name.len() + 32));
    for held in numbers {
        let number = held.number.shift(2 * i32::from(held.percent));
        let (above, below) = number.fraction();
        let digits = match above.magnitude() + below.magnitude() < DIGITS || held.exact {
            true => number,
            false => number.round(DIGITS - 1 - number.magnitude(), Rounding::HalfUp),
        };
        let (sign, kind) = (
            if held.percent { "%" } else { "" },
            if held.exact { " typed" } else { "" },
        );
        text.extend([&example.name, ".", &held.title(), " = "]);
        _ = write!(text, "{digits}");
        text.push_str(sign);
        if !held.unit.is_bare() {
            _ = write!(text, " {}", held.unit);
        }
        if let Some(digits) = held.significant {
            _ = write!(text, "{SIGNIFICANT}{digits}");
        }
        text.extend([kind, "\n"]);
    }
    text
}

/// A line's key and its number.
fn read(line: &str) -> Option<(&str, Held)> {
    let (key, value) = line
        .split_once('=')
        .map(|(key, it)| (key.trim(), it.trim()))?;
    let name = key.split_once('.')?.1;
    let (name, item) = match name.strip_suffix(']').and_then(|it| it.split_once('[')) {
        Some((name, item)) => (name, Some(item.parse().ok()?)),
        None => (name, None),
    };
    let (typed, value) = (value.ends_with(" typed"), value.trim_end_matches(" typed"));
    let (value, significant) = match value.split_once(SIGNIFICANT) {
        Some((value, digits)) => (value, Some(digits.parse().ok()?)),
        None => (value, None),
    };
    let (value, unit) = match value.split_once(' ') {
        Some((value, unit)) => (value, Measure::parse(unit)?),
        None => (value, Measure::default()),
    };
    let (percent, digits) = (value.ends_with('%'), value.trim_end_matches('%'));
    let (above, below) = digits.split_once('/').unwrap_or((digits, "1"));
    let number = Number::parse(above)?.checked_div(&Number::parse(below)?)?;
    let held = Held {
        name: name.into(),
        item,
        number: number.shift(-2 * i32::from(percent)),
        percent,
        exact: typed,
        unit,
        significant,
    };
    is_name(name).then_some((key, held))
}
