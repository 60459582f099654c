//! Projects whose pages another tool publishes: `check.pages`, paths, and `init --existing`.

use crate::support::Project;

const EXAMPLES: &str = "[e]\nlow = 80\nafter = 'grow(low, 20%)'\n";
const STALE: &str = "It ends at [95](=e.after).\n";
const RIGHT: &str = "It ends at [96](=e.after).\n";

fn listing(pages: &str) -> Project {
    Project::empty()
        .with("examples.toml", EXAMPLES)
        .with("addsup.toml", format!("[check]\npages = [{pages}]\n"))
}

#[test]
fn files_folders_and_globs_are_covered() {
    let project = listing("'README.md', './docs/', 'crates/*/README.md', '!docs/old', 'a/[id].md'");
    let covered = [
        "README.md",
        "a/[id].md",
        "crates/x/README.md",
        "docs/a/b.mdx",
    ];
    let others = ["docs/old/a.md", "docs/a.txt", "docs/.a.md", "docs/made.md"];
    for page in covered.iter().chain(&others) {
        project.write(page, STALE);
    }
    project.write(".gitignore", "made.md");
    let stale = covered.map(|page| format!("stale-figure@{page}:1"));
    assert_eq!(project.faults(&["check"]), stale);
    assert_eq!(
        project.json(&["coverage"])["pages"]
            .as_array()
            .unwrap()
            .len(),
        4
    );
    assert_eq!(project.run(&["fix", "--deny-warnings"]).status, 0);
    assert_eq!(covered.map(|page| project.read(page)), [RIGHT; 4]);
    assert_eq!(others.map(|page| project.read(page)), [STALE; 4]);
}

#[test]
fn an_entry_that_names_nothing_is_reported() {
    for entry in ["doc", "*.mdx", "../README.md", "/README.md", "a{b", "empty"] {
        let project = listing(&format!("'README.md',\n'{entry}'"))
            .with("README.md", RIGHT)
            .with("empty/a.txt", "");
        assert_eq!(
            project.faults(&["check"]),
            ["bad-file@addsup.toml:3"],
            "{entry}"
        );
        project.write("moved.md", RIGHT);
        assert_eq!(project.run(&["check"]).status, 1);
    }
}

#[test]
fn a_page_with_pins_that_nothing_covers_is_reported() {
    let project = listing("").with("README.md", STALE);
    assert_eq!(project.faults(&["check"])[0], "bad-file@README.md:1");
    assert_eq!(project.run(&["check"]).status, 1);
    let project = listing("'README.md', '!old.md'")
        .with("README.md", RIGHT)
        .with("old.md", STALE)
        .with("plain.md", "`[95](=e.after)`")
        .with("other/examples.toml", "")
        .with("other/a.md", STALE)
        .with("new.md", STALE);
    assert_eq!(project.faults(&["check"]), ["bad-file@new.md:1"]);
    let site = Project::new(EXAMPLES, RIGHT)
        .with("a.md", STALE)
        .with("b.md", "95<!--=e.after-->");
    assert_eq!(site.faults(&["check"]), ["bad-file@b.md:1"]);
    assert_eq!(project.run(&["check"]).status, 0);
}

#[test]
fn a_site_publishes_only_its_own_pages() {
    let project = listing("'**/*.md', 'content/notes'")
        .with("README.md", STALE)
        .with("content/notes/a.md", "[gone](/gone/)")
        .with("content/page.md", "Text");
    assert_eq!(project.faults(&["check"]), ["stale-figure@README.md:1"]);
    assert_eq!(project.run(&["build", "--deny-warnings"]).status, 0);
    assert!(project.path("site/page/index.html").exists());
    assert!(!project.path("site/notes").exists() && !project.path("site/README").exists());
}

#[test]
fn strict_covers_the_listed_pages() {
    let project = Project::empty()
        .with("addsup.toml", "[check]\npages = ['a.md']\nstrict = true")
        .with("a.md", "It is 96.")
        .with("b.md", "It is 96.");
    for command in [&["check"][..], &["check", "."]] {
        assert_eq!(project.faults(command), ["unpinned-figure@a.md:1"]);
    }
    project.write(
        "addsup.toml",
        project.read("addsup.toml") + "\nstrict_pages = false",
    );
    assert_eq!(project.faults(&["check"]), [""; 0]);
}

#[test]
fn fix_on_a_path_keeps_the_other_pages_guarded() {
    let page = "<!-- example: e -->\n\nIt ends at 96.\n";
    let project = listing("'*.md'").with("a.md", page).with("b.md", page);
    assert_eq!(project.run(&["lock"]).status, 0);
    project.write("examples.toml", EXAMPLES.replace("80", "50\nother = 96"));
    project.write(
        "a.md",
        format!("{page}\nIt starts at 80.\n").replace("It ends at 96.", ""),
    );
    assert_eq!(project.run(&["fix", "a.md"]).status, 0);
    assert!(project.read("a.md").contains("starts at 50."));
    assert_eq!(project.read("b.md"), page);
    assert!(
        project
            .faults(&["check"])
            .contains(&"stale-figure@b.md:3".into())
    );
    project.write("b.md", "");
    assert_eq!(project.run(&["fix", "a.md"]).status, 0);
    assert_eq!(project.run(&["check", "--deny-warnings"]).status, 0);
}

#[test]
fn fix_finds_the_project_of_its_paths() {
    let project = Project::empty()
        .with("a/examples.toml", EXAMPLES)
        .with("a/page.md", STALE)
        .with("b/examples.toml", EXAMPLES)
        .with("b/page.md", STALE)
        .with("README.md", STALE);
    for paths in [&["fix", "a", "b"][..], &["fix", "README.md"], &["pin", "c"]] {
        assert_eq!(project.run(paths).status, 2);
    }
    let dry = project.run(&["fix", "--dry-run", "a/page.md"]);
    assert!(
        dry.status == 1 && dry.stdout.starts_with("--- a/page.md\n"),
        "{}",
        dry.stdout
    );
    assert_eq!(project.read("a/page.md"), STALE);
    assert_eq!(project.run(&["fix", "a"]).status, 0);
    assert_eq!(project.run(&["fix", "--root", "b", "README.md"]).status, 0);
    let pages = ["a/page.md", "README.md", "b/page.md"].map(|it| project.read(it));
    assert_eq!(pages, [RIGHT, RIGHT, STALE]);
}

#[cfg(unix)]
#[test]
fn a_page_under_two_names_is_one_page() {
    let project = listing("'README.md', 'docs'").with("docs/index.md", STALE);
    std::os::unix::fs::symlink("docs/index.md", project.path("README.md")).unwrap();
    assert_eq!(project.faults(&["check"]), ["stale-figure@docs/index.md:1"]);
    assert_eq!(project.run(&["fix"]).status, 0);
}

#[test]
fn reports_name_files_as_their_readers_find_them() {
    let project = Project::empty()
        .with(".git/HEAD", "")
        .with("course/examples.toml", format!("{EXAMPLES}bad = '1 / 0'"))
        .with("course/content/p.md", STALE);
    let whole = project.path("course/content");
    for way in [
        &["course/content"][..],
        &[whole.to_str().unwrap()],
        &["--root", "course"],
    ] {
        let run = |format| {
            project
                .run(&[&["check", "--format", format], way].concat())
                .stdout
        };
        let (github, sarif) = (run("github"), run("sarif"));
        for file in ["course/examples.toml", "course/content/p.md"] {
            assert!(github.contains(&format!("file={file},")), "{github}");
            assert!(sarif.contains(&format!("\"uri\":\"{file}\"")), "{sarif}");
        }
        assert!(!sarif.contains("\"uri\":\"examples.toml"), "{sarif}");
        assert!(
            github.contains("::course/content/p.md:1: the page"),
            "{github}"
        );
        assert!(
            run("short")
                .lines()
                .any(|it| it.starts_with("course/examples.toml:4:"))
        );
    }
}

#[test]
fn sarif_has_what_github_requires() {
    let project = listing("'a.md'").with("a.md", "$\\pin{e.after}$");
    let log = project.run(&["check", "--format", "sarif"]).stdout;
    let run = &serde_json::from_str::<serde_json::Value>(&log).unwrap()["runs"][0];
    for rule in run["tool"]["driver"]["rules"].as_array().unwrap() {
        for key in ["shortDescription", "fullDescription", "help"] {
            assert!(rule[key]["text"].as_str().unwrap().ends_with('.'));
        }
    }
    let message = run["results"][0]["message"]["text"].as_str().unwrap();
    assert!(message.contains("\\pin{{after}}{{96}}"), "{message}");
}

#[test]
fn init_adopts_another_generators_repository() {
    let project = Project::empty()
        .with("README.md", "So 2 + 2 = 5.")
        .with("content/posts/a.md", "{{< ref \"b\" >}} [b](/b/)")
        .with("website/docs/a.mdx", "")
        .with("website/docs/deep/b.md", "")
        .with("website/docs/demo/addsup.toml", "")
        .with("website/docs/demo/c.md", "")
        .with("examples/config.toml", "port = 80\n[server]\nhost = 'a b'")
        .with("templates/page.html", "{{ unclosed")
        .with("site/index.html", "theirs")
        .with("site/copy.md", "So 2 + 2 = 5.");
    assert_eq!(project.run(&["init", "--existing"]).status, 0);
    let settings: toml::Table = project.read("addsup.toml").parse().unwrap();
    let pages = ["README.md", "content", "website/docs", "!website/docs/demo"];
    assert_eq!(
        settings["check"]["pages"],
        toml::Value::from(pages.to_vec())
    );
    assert!(
        !project
            .read(".github/workflows/numbers.yml")
            .contains("addsup build")
    );
    for command in [&["check"][..], &["build"], &["check", "README.md"]] {
        assert_eq!(project.faults(command), ["wrong-equation@README.md:1"]);
    }
    project.write("README.md", "");
    for command in ["build", "values", "lock", "fix", "coverage"] {
        assert_eq!(
            project.run(&[command, "--deny-warnings"]).status,
            0,
            "{command}"
        );
    }
    assert_eq!(project.read("site/index.html"), "theirs");
    assert_eq!(project.run(&["init", "--existing"]).status, 2);
}

#[test]
fn init_tells_a_sites_source_from_its_output() {
    let project = Project::empty()
        .with("site/hugo.toml", "")
        .with("site/content/a.md", "2 + 2 = 5");
    assert_eq!(project.run(&["init", "--existing"]).status, 0);
    assert_eq!(
        project.faults(&["check"]),
        ["wrong-equation@site/content/a.md:1"]
    );
}

#[test]
fn init_puts_the_workflow_where_github_reads_it() {
    let project = Project::empty()
        .with(".git/HEAD", "")
        .with("a/b/README.md", "");
    assert_eq!(project.run(&["init", "--existing", "a/b"]).status, 0);
    let workflow = project.read(".github/workflows/numbers.yml");
    assert!(workflow.ends_with("github\n        working-directory: \"a/b\"\n"));
    assert_eq!(Project::empty().run(&["init", "--existing"]).status, 2);
}
