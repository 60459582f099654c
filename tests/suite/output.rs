//! A build loses nothing, whatever happens to it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::support::Project;

/// Every file under a folder, with its bytes.
pub fn snapshot(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| {
        path.strip_prefix(folder)
            .unwrap()
            .to_string_lossy()
            .into_owned()
    };
    files
        .map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap()))
        .collect()
}

fn write_pages(project: &Project, version: &str) {
    _ = fs::remove_dir_all(project.path("content"));
    for n in 0..60 {
        project.write(
            &format!("content/{}/p{n}.md", n % 4),
            format!("# {version}\n\n2 + 2 = 4"),
        );
        project.write(&format!("content/{version}/p{n}.md"), "Text");
    }
}

fn clean_build(project: &Project) -> BTreeMap<String, Vec<u8>> {
    let out = tempfile::tempdir().unwrap();
    assert_eq!(
        project
            .run(&["build", "--out", out.path().to_str().unwrap()])
            .status,
        0
    );
    snapshot(out.path())
}

fn site() -> Project {
    let project = Project::new("", "Text");
    assert_eq!(project.run(&["build"]).status, 0);
    project
}

#[test]
fn a_failed_build_changes_nothing() {
    let project = site();
    let before = snapshot(&project.path("site"));
    project.write("content/new.md", "2 + 2 = 5");
    assert_eq!(project.run(&["build"]).status, 1);
    project.write("content/new.md", "+++\ntemplate = \"none.html\"\n+++");
    assert_eq!(project.run(&["build"]).status, 1);
    assert_eq!(snapshot(&project.path("site")), before);
}

#[test]
fn a_build_removes_only_what_a_build_wrote() {
    let project = site()
        .with("site/CNAME", "mine")
        .with("site/page/notes.txt", "mine");
    fs::rename(
        project.path("content/page.md"),
        project.path("content/moved.md"),
    )
    .unwrap();
    assert_eq!(project.run(&["build"]).status, 0);
    assert!(!project.path("site/page/index.html").exists());
    assert_eq!(
        project.read("site/CNAME") + &project.read("site/page/notes.txt"),
        "minemine"
    );
}

#[test]
fn a_manifest_cannot_name_files_outside_the_site() {
    let manifest = r#"{"version": 1, "files": ["../examples.toml", "/examples.toml", "a/../../examples.toml"]}"#;
    let project = site().with("site/.addsup-manifest.json", manifest);
    assert_eq!(project.run(&["build"]).status, 0);
    assert!(project.path("examples.toml").exists());
}

#[test]
fn a_rebuild_with_no_change_writes_nothing() {
    let project = site().with("static/a.bin", [7; 5000]);
    project.run(&["build"]);
    let times = || {
        let entries = walkdir::WalkDir::new(project.path("site"))
            .sort_by_file_name()
            .into_iter()
            .flatten();
        entries
            .map(|entry| entry.metadata().unwrap().modified().unwrap())
            .collect::<Vec<_>>()
    };
    let before = times();
    assert!(project.run(&["build"]).stderr.contains("up to date"));
    assert_eq!(times(), before);
}

#[test]
fn a_build_mends_a_site_that_was_tampered_with() {
    let project = site().with("site/page/index.html", "tampered");
    fs::remove_file(project.path("site/404.html")).unwrap();
    project.run(&["build"]);
    assert_eq!(snapshot(&project.path("site")), clean_build(&project));
}

#[test]
fn a_file_can_become_a_folder_and_back() {
    let project = site().with("static/a", "file");
    project.run(&["build"]);
    fs::remove_file(project.path("static/a")).unwrap();
    project.write("static/a/b", "in a folder");
    project.run(&["build"]);
    assert_eq!(project.read("site/a/b"), "in a folder");
    fs::remove_dir_all(project.path("static/a")).unwrap();
    project.write("static/a", "file");
    project.run(&["build"]);
    assert_eq!(project.read("site/a"), "file");
}

#[test]
fn the_output_may_not_overlap_the_sources() {
    let project = Project::new(
        "[a]\nx = { csv = \"data/a.csv\", column = \"x\" }",
        "[1](=a.x[0])",
    )
    .with("data/a.csv", "x\n1\n2\n");
    let before = snapshot(project.root());
    for out in [
        ".",
        "..",
        "content",
        "content/out",
        "static",
        "templates/x",
        "data",
        "new/../content",
    ] {
        assert_eq!(project.run(&["build", "--out", out]).status, 2, "{out}");
    }
    assert_eq!(snapshot(project.root()), before);
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads() {
    let project = Project::empty();
    write_pages(&project, "a");
    assert!(
        project
            .command(&["build", "-q"])
            .env("RAYON_NUM_THREADS", "1")
            .status()
            .unwrap()
            .success()
    );
    assert!(
        project
            .command(&["build", "-q", "--out", "many"])
            .env("RAYON_NUM_THREADS", "7")
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(
        snapshot(&project.path("site")),
        snapshot(&project.path("many"))
    );
}

#[test]
fn builds_at_once_give_a_clean_site() {
    let project = Project::empty();
    write_pages(&project, "a");
    let builds: Vec<_> = (0..4)
        .map(|_| project.command(&["build", "-q"]).spawn().unwrap())
        .collect();
    builds
        .into_iter()
        .for_each(|mut build| assert!(build.wait().unwrap().success()));
    assert_eq!(snapshot(&project.path("site")), clean_build(&project));
}

#[test]
fn a_killed_build_leaves_whole_files_and_the_next_is_clean() {
    let project = Project::empty();
    // Each round is killed as soon as another stage shows on disk.
    for (round, sign) in [
        ".addsup-staging",
        ".addsup-staging/v1/p30",
        ".addsup-staging/assets",
        "v3",
    ]
    .into_iter()
    .enumerate()
    {
        write_pages(&project, &format!("v{round}"));
        let (old, new) = (snapshot(&project.path("site")), clean_build(&project));
        let mut build = project
            .command(&["build"])
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while !project.path("site").join(sign).exists() && build.try_wait().unwrap().is_none() {}
        _ = build.kill();
        build.wait().unwrap();
        for (path, bytes) in snapshot(&project.path("site"))
            .iter()
            .filter(|(path, _)| !path.starts_with(".addsup"))
        {
            assert!(
                old.get(path) == Some(bytes) || new.get(path) == Some(bytes),
                "{path} is half written"
            );
        }
        write_pages(&project, "other");
        assert_eq!(project.run(&["build"]).status, 0);
        assert_eq!(snapshot(&project.path("site")), clean_build(&project));
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;
    use std::process::Command;

    use super::*;

    /// Runs the command where no file may grow past a few kilobytes, as on a full disk.
    fn with_no_room(project: &Project, command: &str) -> Option<i32> {
        let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {command} -q >/dev/null 2>&1");
        Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_addsup")])
            .current_dir(project.root())
            .status()
            .unwrap()
            .code()
    }

    #[test]
    fn a_full_disk_changes_nothing() {
        let project = site().with("content/long.md", "Text. ".repeat(5_000) + "[1](=1)");
        let before = snapshot(project.root());
        assert_eq!(with_no_room(&project, "build"), Some(2));
        assert_eq!(snapshot(project.root()), before);
        project.write("content/long.md", "Text. ".repeat(5_000) + "[1](=2)");
        let before = snapshot(project.root());
        assert_eq!(with_no_room(&project, "fix"), Some(1));
        assert_eq!(snapshot(project.root()), before);
    }

    #[test]
    fn nothing_is_written_or_deleted_through_a_symlink() {
        let (project, elsewhere) = (site(), Project::empty().with("index.html", "theirs"));
        fs::remove_dir_all(project.path("site/page")).unwrap();
        symlink(elsewhere.root(), project.path("site/page")).unwrap();
        assert_eq!(project.run(&["build"]).status, 2);
        fs::rename(
            project.path("content/page.md"),
            project.path("content/moved.md"),
        )
        .unwrap();
        assert_eq!(project.run(&["build"]).status, 0);
        fs::remove_dir_all(project.path("site")).unwrap();
        symlink(elsewhere.root(), project.path("site")).unwrap();
        assert_eq!(project.run(&["build"]).status, 2);
        assert_eq!(
            snapshot(elsewhere.root()),
            [("index.html".into(), b"theirs".into())].into()
        );
    }

    #[test]
    fn a_symlink_that_leads_out_round_or_nowhere_is_named() {
        let elsewhere = Project::empty().with("private.md", "private 2 + 2 = 5");
        for (link, target) in [
            ("content/out.md", elsewhere.path("private.md")),
            ("static/out", elsewhere.root().into()),
            ("templates/page.html", elsewhere.path("private.md")),
            ("content/gone.md", "missing.md".into()),
            ("content/round", ".".into()),
            ("content/itself.md", "itself.md".into()),
        ] {
            let project = Project::new("", "Text")
                .with("static/a", "")
                .with("templates/a.css", "");
            symlink(target, project.path(link)).unwrap();
            let run = project.run(&["build"]);
            assert!(
                run.status == 1 && run.stdout.contains(link) && !run.stdout.contains("private 2"),
                "{link}: {}",
                run.stdout
            );
        }
    }
}
