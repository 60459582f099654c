//! The imports agree with the table in docs/architecture.md.

use std::fs;
use std::path::Path;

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
