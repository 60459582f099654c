//! The first release's starter and course still build, and say all that they said then. That
//! release wrote each `expected/` in `tests/released/`, which is therefore never updated.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::Project;

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");
const STARTER: &str = "site";
const COURSE: &str = "course";

fn project(name: &str) -> Project {
    let root = Path::new(RELEASED).join(name);
    let files = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap);
    files
        .filter(|it| it.file_type().is_file())
        .fold(Project::empty(), |project, file| {
            let path = file.path().strip_prefix(&root).unwrap();
            project.with(path.to_str().unwrap(), fs::read(file.path()).unwrap())
        })
}

fn kept(project: &str, path: &str) -> String {
    fs::read_to_string(Path::new(RELEASED).join(project).join(path)).unwrap()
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
fn their_json_has_the_same_keys_and_values() {
    for name in [STARTER, COURSE] {
        let project = project(name);
        for command in ["values", "check", "coverage"] {
            let then = kept(name, &format!("expected/{command}.json"));
            let then = serde_json::from_str(&then).unwrap();
            assert_kept(&then, &project.json(&[command]), command);
        }
    }
}

#[test]
fn the_course_builds_with_the_built_in_theme() {
    assert_eq!(project(COURSE).faults(&["build"]), [""; 0]);
}

#[test]
fn an_old_manifest_still_says_what_to_delete() {
    let project = project(STARTER)
        .with(
            "site/.addsup-manifest.json",
            kept(STARTER, "expected/manifest.json"),
        )
        .with("site/savings/index.html", "Old.");
    fs::remove_file(project.path("content/savings.md")).unwrap();
    project.write("content/_index.md", "# Home\n");
    assert_eq!(project.run(&["build"]).status, 0);
    assert!(!project.path("site/savings/index.html").exists());
}

#[test]
fn their_templates_get_the_same_variables() {
    for (name, page) in [(STARTER, "sale"), (COURSE, "back-to-even")] {
        let lister = kept(STARTER, "templates/page.html");
        let project = project(name).with("templates/page.html", lister);
        assert_eq!(project.faults(&["build"]), [""; 0]);
        let then = kept(name, "expected/variables.txt");
        let now = project.read(&format!("site/{page}/index.html"));
        let lost = then
            .lines()
            .filter(|line| !now.lines().any(|it| it == *line));
        assert_eq!(lost.collect::<Vec<_>>(), [""; 0]);
    }
}
