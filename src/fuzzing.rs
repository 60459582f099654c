//! The entry points of the targets in `fuzz/`. Each takes any bytes, and panics on a broken promise.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use crate::check::Checks;
use crate::core::Rounding;
use crate::edit;
use crate::examples::{Arithmetic, Examples, LOCK_FILE};
use crate::figure::{self, Locale, Reader};
use crate::project::{Analysis, Options, SETTINGS_FILE, Timings};
use crate::report::{Format, Report};
use crate::source::{Files, Source, splice};

const LANGUAGES: [&str; 5] = ["en", "de", "fr", "de-CH", "en-IN"];
const PAGE: &str = "content/page.md";
const WITH_UNITS: &str = "[check]\nunits = true\n";

/// What may stand beside `csv` in an example.
const CSV_SETTINGS: [&str; 13] = [
    "",
    ", column = 2",
    ", column = \"Close\", date = \"Date\"",
    ", date = false",
    ", decimal = \",\", duplicates = \"last\"",
    ", decimal = \".\", duplicates = \"first\"",
    ", date_format = \"%d/%m/%Y\"",
    ", column = 3, date = [1, 2], frequency = \"month\"",
    ", column = 2, header = 2, ragged = true",
    ", column = 2, header = false, skip = [\"Total\"], with = [1]",
    ", column = 1, text = true",
    ", column = 2, where = { Name = \"A\" }",
    ", row = { Name = \"A\" }",
];

/// A formula, and a whole `examples.toml`. Its length says whether units are checked.
pub fn formulas(bytes: &[u8]) {
    on_command_stack(|| {
        _ = crate::evaluate(&String::from_utf8_lossy(bytes));
        load_examples(&[("examples.toml", bytes)]);
    });
}

/// A file of data as JSON, TOML, YAML and source code. Its first line is the path or the pattern.
pub fn trees(bytes: &[u8]) {
    let at = memchr::memchr(b'\n', bytes).unwrap_or(0);
    let query = toml::Value::from(&*String::from_utf8_lossy(&bytes[..at]));
    let key = pick(&["path", "each"], bytes);
    let keys = [
        ("json", key),
        ("toml", key),
        ("yaml", key),
        ("file", "pattern"),
    ];
    let values = keys.map(|(kind, key)| format!("{kind} = {{ {kind} = 'a', {key} = {query} }}\n"));
    let toml = format!("[a]\n{}", values.concat());
    load_examples(&[("examples.toml", toml.as_bytes()), ("a", &bytes[at..])]);
}

/// A lock, beside a page whose plain figures are behind.
pub fn locks(bytes: &[u8]) {
    on_command_stack(|| {
        let mut files = Files::default();
        files.insert("examples.toml", include_str!("../fuzz/examples.toml"));
        files.insert(
            PAGE,
            "<!-- example: sale, trip -->\n\n$90 less 20% is $72, or 45 km in 30 min.\n",
        );
        files.insert(SETTINGS_FILE, WITH_UNITS);
        files.insert(LOCK_FILE, bytes);
        print_nowhere(&Analysis::run(&files, &Options::default(), &Timings::default()).report);
    });
}

/// A CSV file. Its length picks the settings.
pub fn csv(bytes: &[u8]) {
    let settings = pick(&CSV_SETTINGS, bytes);
    let toml = format!("[a]\nseries = {{ csv = \"a.csv\"{settings} }}\n");
    load_examples(&[("examples.toml", toml.as_bytes()), ("a.csv", bytes)]);
}

/// Figures in text, read and written back. Its length picks the language.
pub fn figures(bytes: &[u8]) {
    let (text, locale) = (String::from_utf8_lossy(bytes), locale_for(bytes));
    let mut found = Vec::from_iter(figure::read_words(&text, 0));
    found.extend(figure::read_one(&text, locale));
    found.extend(Reader::prose(locale).figures(&text));
    found.extend(Reader::tex(locale).figures(&text));
    for (figure, other) in found.iter().zip(found.iter().cycle().skip(1)) {
        assert_within(&text, &figure.range);
        assert_within(&text, &figure.digits);
        assert!(!figure.digits.is_empty());
        figure.parts(&text, locale);
        for exact in [true, false] {
            let rounding = Rounding::default();
            assert!(figure.agrees(&figure.value, exact, rounding));
            figure.agrees(&other.value, exact, rounding);
            figure.style.write_agreeing(&other.value, exact, rounding);
        }
    }
}

/// Equations in prose and TeX. Its length picks the language.
pub fn equations(bytes: &[u8]) {
    check_prose(bytes, locale_for(bytes));
}

/// Sentences that state a change.
pub fn changes(bytes: &[u8]) {
    check_prose(bytes, Locale::ENGLISH);
}

/// A page, as `build`, `fix`, `pin` and `check FILE` treat it.
pub fn pages(bytes: &[u8]) {
    static PROJECT: LazyLock<(Files, Analysis)> = LazyLock::new(|| {
        let mut files = Files::default();
        files.insert("examples.toml", include_str!("../fuzz/examples.toml"));
        files.insert(PAGE, "");
        files.insert(SETTINGS_FILE, WITH_UNITS);
        // A lock that is behind, so that plain figures are mended too.
        files.insert(LOCK_FILE, include_str!("../fuzz/addsup.lock"));
        let analysis = Analysis::run(&files, &Options::default(), &Timings::default());
        (files, analysis)
    });
    on_command_stack(|| {
        let mut files = PROJECT.0.clone();
        files.insert(PAGE, bytes);
        let analysis = PROJECT.1.update(&files, &[PAGE.into()]);
        print_nowhere(&analysis.report);
        if let Ok(source) = files.read_listed(PAGE) {
            rewrite(bytes, &source, analysis.checks());
            let name = pick(&["README.md", "page.mdx", "page.qmd"], bytes);
            let foreign = Source::new(name, &*source.text);
            rewrite(
                foreign.text.as_bytes(),
                &foreign,
                analysis.checks().beside_the_site(),
            );
        }
    });
}

fn rewrite(bytes: &[u8], source: &Arc<Source>, checks: Checks) {
    for planner in [edit::fix, edit::pin] {
        let edits = planner(source, checks).edits();
        edit::apply(source, &edits);
        splice(bytes, &edits).expect("a file that was read can be edited");
    }
}

fn load_examples(contents: &[(&str, &[u8])]) {
    let mut files = Files::default();
    for (path, bytes) in contents {
        files.insert(path, bytes);
    }
    on_command_stack(|| {
        let units = contents[0].1.len() % 2 == 0;
        let examples = Examples::load(
            &files,
            Arithmetic {
                units,
                ..Default::default()
            },
            None,
        );
        print_nowhere(&Report::new(
            examples.diagnostics().to_vec(),
            0,
            Default::default(),
        ));
    });
}

fn check_prose(bytes: &[u8], locale: Locale) {
    on_command_stack(|| {
        let source = Source::new(PAGE, String::from_utf8_lossy(bytes));
        let (examples, lock, settings) = Default::default();
        let (document, checked) = Checks::new(&examples, &lock, &settings, locale).page(&source);
        for (passage, range, ..) in checked.statuses(&document) {
            assert_within(&passage.text, &range);
        }
        print_nowhere(&Report::new(checked.diagnostics, 0, Default::default()));
    });
}

fn print_nowhere(report: &Report) {
    for diagnostic in &report.diagnostics {
        assert_within(&diagnostic.span.source.text, &diagnostic.span.range);
    }
    for format in [Format::Human, Format::Json] {
        let written = report.write(format, &mut std::io::sink());
        written.expect("a sink takes everything");
    }
}

#[track_caller]
fn assert_within(text: &str, range: &Range<usize>) {
    assert!(text.get(range.clone()).is_some(), "{range:?} in {text:?}");
}

fn locale_for(bytes: &[u8]) -> Locale {
    Locale::of(pick(&LANGUAGES, bytes))
}

fn pick(choices: &[&'static str], bytes: &[u8]) -> &'static str {
    choices[bytes.len() % choices.len()]
}

/// One thread, so that the same input takes the same path.
fn on_command_stack(work: impl FnOnce() + Send) {
    static POOL: LazyLock<rayon::ThreadPool> = LazyLock::new(|| {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(1);
        let pool = builder.stack_size(crate::cli::STACK_BYTES).build();
        pool.expect("a thread can be started")
    });
    POOL.install(work);
}
