//! Prints the notices of all that the binary embeds on this system: the font, the tables of
//! languages, the grammars that highlight code, and each crate.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Each text, with all that it covers.
type Notices = BTreeMap<String, BTreeSet<String>>;

const OWN_FILES: [(&str, &str); 2] = [
    ("STIX Two Math", "templates/assets/fonts/OFL.txt"),
    ("Unicode CLDR", "LICENSE-UNICODE"),
];

const FILE_NAMES: [&str; 5] = ["licen", "copying", "copyright", "notice", "unlicense"];

fn main() -> Outcome<()> {
    let mut notices = Notices::new();
    for (name, path) in OWN_FILES {
        add(&mut notices, name.into(), &std::fs::read_to_string(path)?);
    }
    for licence in two_face::acknowledgement::listing().for_syntaxes() {
        let name = format!("grammar {}", licence.rel_path.display());
        add(&mut notices, name, &licence.text);
    }
    add_crates(&mut notices)?;
    println!("addsup holds the works below, each under the terms that follow its name.");
    let mut notices: Vec<_> = notices.into_iter().collect();
    notices.sort_by(|a, b| a.1.cmp(&b.1));
    for (text, names) in notices {
        let names = Vec::from_iter(names).join("\n");
        println!("\n{}\n{names}\n\n{text}", "=".repeat(80));
    }
    Ok(())
}

fn add(notices: &mut Notices, name: String, text: &str) {
    let text = text.replace("\r\n", "\n").trim_matches('\n').into();
    notices.entry(text).or_default().insert(name);
}

fn add_crates(notices: &mut Notices) -> Outcome<()> {
    let linked = cargo("tree --locked --edges normal,no-proc-macro --prefix none")?;
    let metadata = cargo("metadata --locked --format-version 1 --filter-platform host-tuple")?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    for package in metadata["packages"].as_array().ok_or("no packages")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        let is_linked = |line: &str| line.trim_end_matches(" (*)") == name;
        if !linked.lines().any(is_linked) {
            continue;
        }
        let mut texts = licence_texts(&Path::new(field("manifest_path")).with_file_name(""))?;
        if texts.is_empty() {
            let (terms, home) = (field("license"), field("repository"));
            if terms.is_empty() {
                return Err(format!("{name} states no licence").into());
            }
            texts.push(format!(
                "Copyright its authors, at {home}. The crate has no licence file, and states \
                 these terms: {terms}."
            ));
        }
        for text in texts {
            add(notices, format!("{name} ({})", field("license")), &text);
        }
    }
    Ok(())
}

/// At any depth, since a crate may hold another's code with its own terms.
fn licence_texts(folder: &Path) -> Outcome<Vec<String>> {
    let mut texts = Vec::new();
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_notice = FILE_NAMES.iter().any(|start| name.starts_with(start));
        if is_notice && entry.file_type().is_file() && !name.ends_with(".rs") {
            texts.push(String::from_utf8_lossy(&std::fs::read(entry.path())?).into());
        }
    }
    Ok(texts)
}

fn cargo(arguments: &str) -> Outcome<String> {
    let output = (Command::new(env!("CARGO")).args(arguments.split(' '))).output()?;
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout)?),
        false => Err(String::from_utf8_lossy(&output.stderr).into()),
    }
}
