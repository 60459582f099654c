//! The command line: finding the project, exit statuses and formats.

use std::process::Stdio;

use serde_json::json;

use crate::fixtures::{EVEN, IN_EVEN};
use crate::support::Project;

fn stale() -> Project {
    Project::new("[a]\nx = 96", "Été\n\né: [95](=a.x), 50%")
}

#[test]
fn the_status_tells_errors_from_a_command_that_could_not_run() {
    assert_eq!(stale().run(&["check"]).status, 1);
    for arguments in [
        &["build"][..],
        &["check", "missing.md"],
        &["check", "--root", "missing"],
        &["frobnicate"],
    ] {
        assert_eq!(Project::empty().run(arguments).status, 2, "{arguments:?}");
    }
    let unused = Project::new("[a]\nx = 1", "Text");
    assert_eq!(unused.run(&["build", "--deny-warnings"]).status, 1);
    assert!(!unused.path("site").exists());
    assert_eq!(unused.run(&["build"]).status, 0);
}

#[test]
fn the_project_is_found_from_below_or_by_root() {
    let project = stale().with("content/deep/a.md", "");
    let output = project
        .command(&["check", "--format", "short"])
        .current_dir(project.path("content/deep"))
        .output()
        .unwrap();
    assert!(
        output
            .stdout
            .starts_with(b"content/page.md:3:5: error[stale-figure]")
    );
    assert_eq!(
        Project::empty().faults(&["check", "--root", project.root().to_str().unwrap()]),
        ["stale-figure@content/page.md:3"]
    );
}

#[test]
fn ci_formats_name_files_from_the_repository() {
    let project = Project::empty()
        .with(".git/HEAD", "")
        .with("a, b/examples.toml", "")
        .with("a, b/content/p.md", "é [5%](=6%)");
    let annotation = project
        .run(&["check", "--root", "a, b", "--format", "github"])
        .stdout;
    assert!(annotation.starts_with("::error file=a%2C b/content/p.md,line=1,col=4,endColumn=6,title=stale-figure::a, b/content/p.md:1: the page says 5%25"), "{annotation}");
    let log: serde_json::Value = serde_json::from_str(
        &project
            .run(&["check", "--root", "a, b", "--format", "sarif"])
            .stdout,
    )
    .unwrap();
    let place = &log["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "a%2C%20b/content/p.md");
}

#[test]
fn json_gives_what_was_found_and_expected() {
    let report = stale().json(&["build"]);
    let found = &report["diagnostics"][0];
    assert_eq!(
        [&found["found"], &found["expected"], &found["column"]],
        [&json!("95"), &json!("96"), &json!(5)]
    );
    assert_eq!(report["summary"]["errors"], 1);
}

#[test]
fn colour_and_the_closing_line_come_only_when_wanted() {
    let run = stale().run(&["check"]);
    assert!(!run.stdout.contains('\x1b'));
    assert_eq!(
        run.stderr,
        "failed: 1 page: 1 figure checked, 1 unchecked; 1 error\n"
    );
    assert_eq!(stale().run(&["check", "--quiet"]).stderr, "");
}

#[test]
fn a_closed_pipe_is_no_crash() {
    let project = Project::new("", &"2 + 2 = 5\n\n".repeat(2_000));
    let mut child = project
        .command(&["check", "-q"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn any_markdown_is_checked_but_what_git_ignores() {
    let project = Project::empty()
        .with(".gitignore", "public/")
        .with("docs/a.mdx", "2 + 2 = 5")
        .with("docs/b.qmd", "[a](gone.md) 3 + 3 = 7");
    let project = project
        .with("docs/public/c.md", "2 + 2 = 5")
        .with("docs/node_modules/d.md", "2 + 2 = 5")
        .with("docs/e.txt", "2 + 2 = 5");
    assert_eq!(
        project.faults(&["check", "docs"]),
        ["wrong-equation@docs/a.mdx:1", "wrong-equation@docs/b.qmd:1"]
    );
}

#[test]
fn a_file_beside_the_site_can_use_its_examples_but_is_not_strict() {
    let project = Project::new(EVEN, "57")
        .with("addsup.toml", "[check]\nstrict = true")
        .with("README.md", "57\n[95](=even.after)");
    assert_eq!(
        project.faults(&["check", "."]),
        [
            "stale-figure@README.md:2",
            "unpinned-figure@content/page.md:1"
        ]
    );
}

#[test]
fn values_are_shown_exact_and_rounded() {
    let project = Project::new(
        "[a]\nthird = { value = \"1/3\", format = \"0.0%\" }\nxs = \"range(1, 100)\"\nroot = \"sqrt(2)\"",
        "",
    );
    insta::assert_snapshot!(project.run(&["values"]).stdout);
    let third = &project.json(&["values", "a"])["examples"]["a"]["third"];
    assert_eq!([&third["exact"], &third["rounded"]], ["1/3", "33.3%"]);
    assert_eq!(project.run(&["values", "b"]).status, 2);
}

#[test]
fn coverage_counts_each_figure_once() {
    let page = format!(
        "57, [1](=literal), 2 + 2 = 4\n\nIt fell 20%, from 100 to 80.\n\n{IN_EVEN}96, [80](=low)\n\n<!-- addsup: skip -->\n58"
    );
    let project = Project::new(EVEN, &page);
    let counts = json!({"pinned": 1, "matched": 1, "equation": 3, "change": 3, "total": 0, "literal": 1, "skipped": 1, "unchecked": 1});
    assert_eq!(project.json(&["coverage"])["summary"]["figures"], counts);
    assert!(
        project
            .run(&["coverage"])
            .stdout
            .contains("content/page.md:1:1: unchecked: 57")
    );
    assert_eq!(
        [90, 91].map(|min| project.run(&["coverage", "--min", &min.to_string()]).status),
        [0, 1]
    );
}

#[test]
fn completions_name_the_commands() {
    assert!(
        Project::empty()
            .run(&["completions", "bash"])
            .stdout
            .contains("coverage")
    );
}
