//! The first release's starter still builds, and says all that it said then. That release wrote
//! `tests/released/site/expected/`, which is therefore never updated.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::Project;

const SITE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/site");

fn project() -> Project {
    let files = walkdir::WalkDir::new(SITE).into_iter().map(Result::unwrap);
    files
        .filter(|it| it.file_type().is_file())
        .fold(Project::empty(), |project, file| {
            let path = file.path().strip_prefix(SITE).unwrap();
            project.with(path.to_str().unwrap(), fs::read(file.path()).unwrap())
        })
}

fn expected(name: &str) -> String {
    fs::read_to_string(Path::new(SITE).join("expected").join(name)).unwrap()
}

/// An object may have gained keys.
fn assert_kept(then: &Value, now: &Value, place: &str) {
    match (then, now) {
        (Value::Object(then), Value::Object(_)) => {
            (then.iter())
                .for_each(|(key, it)| assert_kept(it, &now[key], &format!("{place}.{key}")));
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            (then.iter().zip(now)).for_each(|(then, now)| assert_kept(then, now, place));
        }
        _ => assert_eq!(then, now, "{place}"),
    }
}

#[test]
fn its_json_has_the_same_keys_and_values() {
    let project = project();
    for command in ["values", "check", "coverage"] {
        let then = serde_json::from_str(&expected(&format!("{command}.json"))).unwrap();
        assert_kept(&then, &project.json(&[command]), command);
    }
}

#[test]
fn its_manifest_still_says_what_to_delete() {
    let project = project()
        .with("site/.addsup-manifest.json", expected("manifest.json"))
        .with("site/savings/index.html", "Old.");
    fs::remove_file(project.path("content/savings.md")).unwrap();
    project.write("content/_index.md", "# Home\n");
    assert_eq!(project.run(&["build"]).status, 0);
    assert!(!project.path("site/savings/index.html").exists());
}

#[test]
fn its_templates_get_the_same_variables() {
    let project = project();
    assert_eq!(project.faults(&["build"]), [""; 0]);
    let (then, now) = (
        expected("variables.txt"),
        project.read("site/sale/index.html"),
    );
    let lost = then
        .lines()
        .filter(|line| !now.lines().any(|it| it == *line));
    assert_eq!(lost.collect::<Vec<_>>(), [""; 0]);
}
