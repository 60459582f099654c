//! What the tests of the rules share.

use serde_json::Value;

use crate::support::{Project, assert_prose};

/// Each text holds with the first of its `{right|wrong}` pair, and raises `code` with the second.
pub fn assert_pairs(code: &str, texts: &[impl AsRef<str>]) {
    let fill = |side: usize| -> Vec<String> {
        let filled = |text: &str| {
            let (before, rest) = text.split_once('{').unwrap();
            let (pair, after) = rest.split_once('}').unwrap();
            format!("{before}{}{after}", pair.split('|').nth(side).unwrap())
        };
        texts.iter().map(|text| filled(text.as_ref())).collect()
    };
    let (right, wrong) = (fill(0), fill(1));
    let [right, wrong] =
        [&right, &wrong].map(|side| side.iter().map(String::as_str).collect::<Vec<_>>());
    assert_prose(code, &right, &wrong);
}

pub fn only_fault(page: &str) -> Value {
    let report = Project::empty().with("a.md", page).json(&["check", "a.md"]);
    let faults = report["diagnostics"].as_array().unwrap();
    assert_eq!(faults.len(), 1, "{report}");
    faults[0].clone()
}

/// What `check` prints for a page.
pub fn printed(page: &str) -> String {
    let run = Project::empty().with("a.md", page).run(&["check", "a.md"]);
    run.stdout + &run.stderr
}

/// A table from `header; row; row`, with commas and a space between the cells.
pub fn table(rows: &str) -> String {
    let mut lines: Vec<_> = rows
        .split("; ")
        .map(|row| format!("| {} |", row.replace(", ", " | ")))
        .collect();
    lines.insert(1, "|---".repeat(lines[0].matches('|').count() - 1) + "|");
    lines.join("\n")
}
