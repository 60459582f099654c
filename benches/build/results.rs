//! `benches/results.json`, which the figures of the README and of docs/speed.md are pinned to.

use std::fs;

use serde_json::Value;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/results.json");

/// Replaces one part's results, and keeps the others'.
pub fn record(part: &str, results: Value) {
    if cfg!(debug_assertions) {
        return println!("A debug build's results are not recorded.");
    }
    let mut all: Value = serde_json::from_str(&fs::read_to_string(FILE).unwrap()).unwrap();
    all[part] = results;
    fs::write(FILE, format!("{all:#}\n")).unwrap();
    println!("Wrote `{part}` to benches/results.json; `addsup fix` brings the docs up to date.");
}

/// Without the digits that are only noise.
pub fn rounded(measure: f64) -> f64 {
    (measure * 1e4).round() / 1e4
}
