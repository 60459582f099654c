//! `addsup init`, and the tour that its home page describes.

mod installer;

use std::path::Path;

use crate::support::Project;

fn started() -> Project {
    let project = Project::empty();
    assert_eq!(project.run(&["init"]).status, 0);
    project
}

#[test]
fn writes_every_file_of_the_starter() {
    let project = started();
    let starter = Path::new(env!("CARGO_MANIFEST_DIR")).join("starter");
    let walk = walkdir::WalkDir::new(&starter).into_iter();
    let entries = walk.filter_entry(|entry| entry.path() != starter.join("site"));
    for file in entries.flatten().filter(|it| it.file_type().is_file()) {
        let name = file.path().strip_prefix(&starter).unwrap();
        let text = std::fs::read_to_string(file.path()).unwrap();
        assert_eq!(project.read(name.to_str().unwrap()), text);
    }
}

#[test]
fn the_starter_builds_with_every_figure_checked() {
    let project = started();
    let build = project.run(&["build", "--deny-warnings"]);
    assert_eq!(build.status, 0, "{}", build.stdout);
    assert!(build.stderr.contains(" 0 unchecked"), "{}", build.stderr);
    assert!(project.read("site/sale/index.html").contains("$60"));
}

#[test]
fn the_tour_works_as_written() {
    let project = started();
    let examples = project.read("examples.toml");
    project.write("examples.toml", examples.replace("$80", "$120"));
    assert_eq!(project.run(&["check"]).status, 1);
    let fix = project.run(&["fix"]);
    assert_eq!(fix.status, 0, "{}", fix.stdout);
    assert!(project.read("content/sale.md").contains("$120 − $30 = $90"));
    assert_eq!(project.run(&["build"]).status, 0);
}

#[test]
fn makes_the_folder_that_is_named() {
    let project = Project::empty();
    assert_eq!(project.run(&["init", "a/my course"]).status, 0);
    assert_eq!(project.run(&["check", "--root", "a/my course"]).status, 0);
    assert_eq!(project.run(&["init", "--root", "b"]).status, 0);
    assert!(project.path("b/addsup.toml").exists());
}

#[test]
fn keeps_a_file_that_is_there() {
    let project = Project::empty().with(".gitignore", "mine\n");
    let init = project.run(&["init"]);
    assert!(init.stdout.contains("kept  .gitignore"), "{}", init.stdout);
    assert_eq!(project.read(".gitignore"), "mine\n");
    assert_eq!(project.run(&["build"]).status, 0);
}

#[test]
fn adds_nothing_to_a_project() {
    for own in ["addsup.toml", "examples.toml", "content/index.md"] {
        let project = Project::empty().with(own, "# mine\n");
        let init = project.run(&["init"]);
        assert_eq!(init.status, 2);
        assert!(init.stderr.contains("a project already"), "{}", init.stderr);
        assert_eq!(project.read(own), "# mine\n");
        assert_eq!(project.root().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn says_what_it_cannot_write() {
    let init = Project::empty().with("file", "").run(&["init", "file"]);
    assert_eq!(init.status, 2);
    assert!(
        init.stderr.contains("cannot write `file"),
        "{}",
        init.stderr
    );
}
