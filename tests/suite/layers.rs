//! The imports agree with the table in docs/architecture.md.

use std::fs;
use std::path::{Path, PathBuf};

#[test]
fn a_module_imports_only_from_the_rows_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows = page
        .lines()
        .take_while(|line| !line.starts_with("## "))
        .filter(|line| line.starts_with("| `"));
    let rows: Vec<Vec<&str>> = rows
        .map(|row| {
            row.split('|')
                .nth(1)
                .unwrap()
                .split('`')
                .skip(1)
                .step_by(2)
                .collect()
        })
        .collect();
    let row_of = |module: &str| rows.iter().position(|row| row.contains(&module));
    for file in walkdir::WalkDir::new(root.join("src"))
        .into_iter()
        .flatten()
    {
        let path = file
            .path()
            .strip_prefix(root.join("src"))
            .unwrap()
            .with_extension("");
        let Some(own) = path.iter().next().and_then(|name| name.to_str()) else {
            continue;
        };
        if file.path().extension().is_none_or(|ending| ending != "rs")
            || ["lib", "main", "fuzzing"].contains(&own)
        {
            continue;
        }
        let own_row = row_of(own).unwrap_or_else(|| panic!("the table lacks `{own}`"));
        for rest in fs::read_to_string(file.path())
            .unwrap()
            .split("crate::")
            .skip(1)
        {
            let used = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(
                used == own || row_of(used).is_some_and(|row| row < own_row),
                "{} uses `{used}`",
                path.display()
            );
        }
    }
}

/// A file's code without its comments, its tests, and what it only declares or passes on.
fn code_of(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    let lines: Vec<_> = lines.filter(|it| !it.trim().starts_with("//")).collect();
    let code = lines.join("\n");
    let kept = code.split_inclusive(';');
    kept.filter(|it| !it.trim().starts_with("pub use "))
        .collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty())
}

/// Whether `code` names an item that the file at `path` defines.
fn imports(code: &str, (path, other): &(PathBuf, String)) -> bool {
    let module = match path.ends_with("mod.rs") {
        true => path.parent().unwrap(),
        false => path,
    };
    let module = module.file_stem().unwrap().to_str().unwrap();
    let kinds = ["struct", "enum", "type", "trait", "fn", "const", "static"];
    let defined = other.lines().filter(|line| !line.starts_with(' '));
    let mut defined =
        defined.filter_map(|it| words(it).skip_while(|it| !kinds.contains(it)).nth(1));
    let named_after = |path: &str| -> Vec<_> {
        let starts = code.match_indices(path).map(|(at, _)| at + path.len());
        let items = starts.map(|at| code[at..].split([';', '(']).next().unwrap());
        items
            .filter(|it| !it.contains("::"))
            .flat_map(words)
            .collect()
    };
    let used = [named_after("super::"), named_after(&format!("{module}::"))].concat();
    defined.any(|item| used.contains(&item))
}

#[test]
fn no_two_files_import_each_other() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = walkdir::WalkDir::new(&source).into_iter().flatten();
    let paths = paths.map(|entry| entry.into_path());
    let paths = paths.filter(|path| path.extension().is_some_and(|ending| ending == "rs"));
    let files: Vec<_> = paths.map(|path| (path.clone(), code_of(&path))).collect();
    let mut pairs = Vec::new();
    for (at, one) in files.iter().enumerate() {
        for other in &files[..at] {
            // The table orders files that are further apart.
            let [a, b] = [one, other].map(|file| file.0.parent().unwrap());
            let are_near = a == b || a.parent() == Some(b) || b.parent() == Some(a);
            if are_near && imports(&one.1, other) && imports(&other.1, one) {
                pairs.push([one, other].map(|file| file.0.strip_prefix(&source).unwrap()));
            }
        }
    }
    assert!(pairs.is_empty(), "{pairs:?}");
}
