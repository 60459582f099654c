//! Cold builds of one site by addsup, by the floor, and by the other generators on the PATH.
//!
//! `cargo bench --bench build -- [peers] [scale] [edits] [gallery]` runs the parts named, or all. Set
//! `TMPDIR` to memory-backed storage. Peak memory needs GNU time. Each part records its results.

mod editor;
mod results;
mod site;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use rayon::prelude::*;
use results::{record, rounded};
use serde_json::{Value, json};
use site::{Generator, Shape};

const ADDSUP: &str = env!("CARGO_BIN_EXE_addsup");
const BUILD: &[&str] = &[ADDSUP, "build", "--out", "out"];
const GNU_TIME: &str = "/usr/bin/time";
const PAGES: usize = 10_000;
const RUNS: usize = 9;
/// After so long, a slow command is not run again.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    mebibytes: f64,
}

fn main() {
    let arguments: Vec<String> = env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    if arguments == ["floor"] {
        return floor();
    }
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().canonicalize().unwrap().join("site");
    for (name, part) in [
        ("peers", peers as fn(&Path)),
        ("scale", scale),
        ("edits", edits),
        ("gallery", gallery),
    ] {
        if arguments.is_empty() || arguments.iter().any(|argument| argument == name) {
            part(&root);
        }
    }
}

/// The least that any generator does: read each page, render its Markdown and write it.
fn floor() {
    let pages: Vec<_> = walkdir::WalkDir::new("content")
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .collect();
    pages.par_iter().for_each(|page| {
        let (text, mut html) = (fs::read_to_string(page.path()).unwrap(), String::new());
        pulldown_cmark::html::push_html(
            &mut html,
            pulldown_cmark::Parser::new_ext(&text, pulldown_cmark::Options::ENABLE_TABLES),
        );
        let folder = Path::new("out").join(page.path().with_extension(""));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("index.html"), html).unwrap();
    });
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// One cold run of a command that writes `out`.
fn run(root: &Path, command: &[&str], status: i32) -> Cost {
    let timed = [&[GNU_TIME, "-f", "%M", "-o", "../peak"], command].concat();
    let command = if Path::new(GNU_TIME).exists() {
        &timed
    } else {
        command
    };
    _ = fs::remove_dir_all(root.join("out"));
    let start = Instant::now();
    let ended = Command::new(command[0])
        .args(&command[1..])
        .current_dir(root)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    let seconds = start.elapsed().as_secs_f64();
    assert_eq!(ended.unwrap().code(), Some(status), "{command:?}");
    let peak = fs::read_to_string(root.join("../peak"))
        .ok()
        .and_then(|text| text.lines().last()?.parse().ok());
    let mebibytes = peak.unwrap_or(f64::NAN) / 1024.0;
    Cost { seconds, mebibytes }
}

fn medians(runs: &[Cost]) -> Cost {
    Cost {
        seconds: median(runs.iter().map(|it| it.seconds).collect()),
        mebibytes: median(runs.iter().map(|it| it.mebibytes).collect()),
    }
}

fn addsup(root: &Path, shape: Shape) -> Cost {
    site::write(root, shape, Generator::Addsup);
    let start = Instant::now();
    let runs = (0..RUNS).take_while(|_| start.elapsed() < PATIENCE);
    let runs = runs.map(|_| run(root, BUILD, i32::from(shape.stale)));
    medians(&runs.collect::<Vec<_>>())
}

fn show(name: &str, cost: Cost, base: Cost) {
    let (time, memory) = (cost.seconds / base.seconds, cost.mebibytes / base.mebibytes);
    println!(
        "{name:<44} {:>7.3} s {time:>6.2}x {:>6.0} MiB {memory:>6.2}x",
        cost.seconds, cost.mebibytes
    );
}

/// How many figures addsup checks in the site at `root`.
fn figures(root: &Path) -> u64 {
    let mut check = Command::new(ADDSUP);
    let run = check
        .args(["check", "--format", "json"])
        .current_dir(root)
        .output();
    let report: Value = serde_json::from_slice(&run.unwrap().stdout).unwrap();
    let counts = report["summary"]["figures"].as_object().unwrap().iter();
    let checked = counts
        .filter(|(status, _)| !["unchecked", "literal", "skipped"].contains(&status.as_str()));
    checked.filter_map(|(_, count)| count.as_u64()).sum()
}

/// A generator's name and version, if it is installed.
fn version(name: &str, program: &str, asked: &str) -> Option<String> {
    let said = String::from_utf8(Command::new(program).arg(asked).output().ok()?.stdout).ok()?;
    let mut numbers = said.split(|c: char| !c.is_ascii_digit() && c != '.');
    Some(format!("{name} {}", numbers.find(|it| it.contains('.'))?))
}

/// The generators take turns, so that a machine whose speed drifts slows them all alike.
fn peers(root: &Path) {
    let (bare, own) = (Shape::of(PAGES), env::current_exe().unwrap());
    let themed = Shape {
        themed: true,
        ..bare
    };
    let floor = [own.to_str().unwrap(), "floor"];
    let mut entrants = Vec::new();
    let mut enter = |id, name: &str, shape, generator, command| {
        site::write(&root.join(id), shape, generator);
        entrants.push((id, name.to_string(), command, Vec::new()));
    };
    enter("floor", "The floor", bare, Generator::Hugo, &floor[..]);
    for (id, name, shape) in [
        ("addsup", "addsup", bare),
        ("locked", "addsup, with units and a lock", bare),
        ("themed", "addsup, with its theme and search", themed),
    ] {
        enter(id, name, shape, Generator::Addsup, BUILD);
    }
    for (name, generator, asked, command) in [
        (
            "Hugo",
            Generator::Hugo,
            "version",
            &["hugo", "--destination", "out"][..],
        ),
        (
            "Zola",
            Generator::Zola,
            "--version",
            &["zola", "build", "--output-dir", "out"],
        ),
        ("Blades", Generator::Blades, "version", &["blades"]),
        (
            "mdBook",
            Generator::MdBook,
            "--version",
            &["mdbook", "build", "--dest-dir", "out"],
        ),
    ] {
        let Some(name) = version(name, command[0], asked) else {
            println!("{name} is not installed");
            continue;
        };
        enter(command[0], &name, bare, generator, command);
    }
    let with_units = site::settings(false) + "[check]\nunits = true\n";
    fs::write(root.join("locked/addsup.toml"), with_units).unwrap();
    run(&root.join("locked"), &[ADDSUP, "lock"], 0);
    for _ in 0..RUNS {
        for (id, _, command, runs) in &mut entrants {
            runs.push(run(&root.join(id), command, 0));
        }
    }
    let base = medians(&entrants[1].3);
    let mut builds = Vec::new();
    for (id, name, _, runs) in &entrants {
        let cost = medians(runs);
        show(name, cost, base);
        let (seconds, mebibytes) = (rounded(cost.seconds), rounded(cost.mebibytes));
        builds.push(json!({"id": id, "name": name, "seconds": seconds, "mebibytes": mebibytes}));
    }
    let figures = figures(&root.join("addsup"));
    record(
        "peers",
        json!({"pages": PAGES, "figures": figures, "runs": RUNS, "builds": builds}),
    );
}

fn scale(root: &Path) {
    type Sized = fn(usize) -> Shape;
    let shapes: [(&str, usize, Sized); 4] = [
        ("pages", PAGES, Shape::of),
        ("lessons on one page", 300, |length| Shape {
            length,
            ..Shape::of(1)
        }),
        ("pages in one section, with the theme", 2_000, |pages| {
            Shape {
                pages_per_section: usize::MAX,
                themed: true,
                ..Shape::of(pages)
            }
        }),
        ("errors, on pages that much longer", 1_200, |errors| Shape {
            stale: true,
            length: errors / 4,
            ..Shape::of(4)
        }),
    ];
    let results = shapes.map(|(name, from, shape)| {
        let (once, tenfold) = (addsup(root, shape(from)), addsup(root, shape(10 * from)));
        show(name, once, once);
        show("  ten times as many", tenfold, once);
        let (time, memory) = (
            tenfold.seconds / once.seconds,
            tenfold.mebibytes / once.mebibytes,
        );
        json!({"name": name, "from": from, "time": rounded(time), "memory": rounded(memory)})
    });
    record("scale", json!(results));
}

fn edits(root: &Path) {
    let cold = addsup(root, Shape::of(PAGES));
    let page = "content/part-0/sale-0.md";
    let mut results = json!({"pages": PAGES});
    for (name, file, right, stale) in [
        ("page", page, "](=list)", "1](=list)"),
        ("example", "examples.toml", "fee = ", "fee = 1"),
    ] {
        let times = editor::answers(root, file, page, right, stale);
        let seconds = median(times.iter().map(Duration::as_secs_f64).collect());
        println!(
            "an edit to one {name:<29} {seconds:>7.3} s {:>6.2}x of a cold build",
            seconds / cold.seconds
        );
        (results[name], results["count"]) = (rounded(seconds).into(), times.len().into());
    }
    record("edits", results);
}

/// The two sites of this repository.
fn gallery(root: &Path) {
    let seconds = |project: &str| {
        let build = |_| {
            _ = fs::remove_dir_all(root);
            let mut command = Command::new(ADDSUP);
            command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(project));
            let start = Instant::now();
            assert!(
                command
                    .args(["build", "--out"])
                    .arg(root)
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
            start.elapsed().as_secs_f64()
        };
        rounded(median((0..RUNS).map(build).collect()))
    };
    let (course, gallery) = (seconds("."), seconds("gallery"));
    println!("The course takes {course:.3} s, and the gallery {gallery:.3} s");
    record("sites", json!({"course": course, "gallery": gallery}));
}
