//! `fix` and `pin`.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::files::savings;
use crate::support::Project;

fn examples(start: u32, low: u32, gain: u32) -> String {
    format!(
        "[even]\nstart = {start}\nlow = {low}\ngain = \"{gain}%\"\nfee = 2.125\ndrop = \"percent_change(start, low)\"\n\
         after = \"grow(low, gain)\"\nnet = \"percent_change(start, after)\"\nrecovery = \"recovery_gain(start, low)\"\n\
         path = \"[start, low, after]\"\nsize = 'band(abs(drop), [10%, 22%], [\"small\", \"large\", \"huge\"])'\n"
    )
}

fn after(command: &str, page: &str) -> String {
    let project = Project::new(
        &examples(5000, 3750, 30),
        &format!("<!-- example: even -->\n{page}"),
    );
    project.run(&[command]);
    let once = project.read("content/page.md");
    project.run(&[command]);
    assert_eq!(
        project.read("content/page.md"),
        once,
        "a second run changed the page"
    );
    once.split_once('\n').unwrap().1.into()
}

#[test]
fn fix_keeps_each_figures_style() {
    for (old, new) in [
        (
            "[$4,000.00](=low) [4000](=low) [4&nbsp;000](=low) [800](=low)",
            "[$3,750.00](=low) [3750](=low) [3&nbsp;750](=low) [3,750](=low)",
        ),
        (
            "[&minus;**20**%](=drop) [+25.0%](=recovery) [4% below](=net)  \n*  kept",
            "[&minus;**25**%](=drop) [+33.3%](=recovery) [2.5% below](=net)  \n*  kept",
        ),
        (
            "[$4.0k](=low) [2](=fee) [about 3,000](=after) [1/4](=recovery)",
            "[$3.75k](=low) [2.125](=fee) [about 5,000](=after) [1/3](=recovery)",
        ),
        (
            "[Twenty percent](=gain) [Large](=size) [(20%)](=drop)",
            "[Thirty percent](=gain) [Huge](=size) [(25%)](=drop)",
        ),
        (
            "| [Level](=path) |\n|-|\n| 5,000 |\n| $4,000 |\n| 4,800.0 |",
            "| [Level](=path) |\n|-|\n| 5,000 |\n| $3,750 |\n| 4,875.0 |",
        ),
    ] {
        assert_eq!(after("fix", old), new);
    }
}

#[test]
fn fix_follows_pins_into_equations_only_where_they_then_hold() {
    let pins = (
        "[4,000](=low), [20%](=gain), [4,800](=after): ",
        "[3,750](=low), [30%](=gain), [4,875](=after): ",
    );
    for (old, new) in [
        (
            "$4{,}000 \\times 1.2 = 4{,}800$",
            "$3{,}750 \\times 1.3 = 4{,}875$",
        ),
        ("4,000 × (1 + 20%) = 4,800", "3,750 × (1 + 30%) = 4,875"),
        ("4,000 + 800 = 4,800", "4,000 + 800 = 4,800"),
    ] {
        assert_eq!(
            after("fix", &format!("{}{old}", pins.0)),
            format!("{}{new}", pins.1)
        );
    }
}

#[test]
fn fix_leaves_what_is_the_authors_to_decide() {
    for page in [
        "[4% above](=net)",
        "[+4%](=net)",
        "[more than 40%](=recovery)",
        "[4,875%](=after)",
        "[**4**,800](=after)",
        "535 + 875 = 1420",
        "<!-- addsup: wrong -->\n[1](=low)",
    ] {
        assert_eq!(after("fix", page), page);
    }
}

#[test]
fn pin_wraps_a_figure_that_fits_one_value() {
    let examples = "[a]\nstart = 100\nend = 100\ncash = 4\nfall = \"-10%\"\n";
    let page = "<!-- example: a -->\nAt 100 it pays **$4**, 10% less! `4` $x = 4$\n\n<p>4</p>\n";
    let project = Project::new(examples, page);
    assert!(
        project
            .run(&["pin"])
            .stdout
            .contains("2:4: 100 fits `start` or `end`")
    );
    assert_eq!(
        project.read("content/page.md"),
        page.replace("**$4**, 10%", "**[$4](=cash)**, [10%](=-fall)")
    );
}

#[test]
fn a_dry_run_shows_the_diff_and_changes_nothing() {
    let page = "It is [4,000](=even.low), [4% above](=even.net).\n";
    let project = Project::new(&examples(5000, 3750, 20), page);
    let run = project.run(&["fix", "--dry-run", "--format", "short"]);
    insta::assert_snapshot!(run.stdout + &run.stderr);
    assert_eq!(
        (run.status, project.read("content/page.md")),
        (1, page.into())
    );
}

#[test]
fn every_other_byte_is_kept() {
    let page = "+++\nlanguage = \"de\"\n+++\nÉté\n\n[4.800,0 €](=even.after)\nEnd";
    for (old, new) in savings(page)
        .into_iter()
        .zip(savings(&page.replace("4.800", "4.500")))
    {
        let project = Project::new(&examples(5000, 3750, 20), "").with("content/page.md", old);
        assert_eq!(project.run(&["fix"]).status, 0);
        assert_eq!(fs::read(project.path("content/page.md")).unwrap(), new);
    }
}

#[cfg(unix)]
#[test]
fn permissions_and_symlinks_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::new("", "").with("real.md", "[1](=2)");
    fs::set_permissions(project.path("real.md"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("../real.md", project.path("content/link.md")).unwrap();
    assert_eq!(project.run(&["fix"]).status, 0);
    assert_eq!(project.read("real.md"), "[2](=2)");
    assert_eq!(
        fs::metadata(project.path("real.md"))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
}

#[test]
fn runs_at_once_leave_every_page_whole() {
    let project = Project::new("", "");
    (0..30).for_each(|n| project.write(&format!("content/{n}.md"), "[1](=200)"));
    let run = |_| {
        project
            .command(&["fix", "-q"])
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap()
    };
    (0..3)
        .map(run)
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|mut run| _ = run.wait().unwrap());
    (0..30).for_each(|n| assert_eq!(project.read(&format!("content/{n}.md")), "[200](=200)"));
}

const LESSON: &str = "<!-- example: even -->\n\
    [$100.00](=start)\n\n[80](=low)\n\n[twenty percent](=gain)\n\n[about 100](=after)\n\n[4.0% below](=net)\n\n\
    [−20%](=drop)\n\n[+25.00%](=recovery)\n\n[2,500 bp](=recovery)\n\n[large](=size)\n\n[0.096k](=after)\n\n\
    | [Level](=path) |\n|-|\n| 100 |\n| 80.0 |\n| 96 |\n";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(96), cases: 40, ..Default::default() })]

    #[test]
    fn after_any_change_only_what_fix_left_is_wrong(start in 1..200_000_u32, low in 1..200_000_u32, gain in 0..300_u32) {
        let project = Project::new(&examples(start, low, gain), LESSON);
        let lines = |list: &serde_json::Value| list.as_array().unwrap().iter().map(|it| it["line"].clone()).collect::<Vec<_>>();
        let left = lines(&project.json(&["fix"])["left"]);
        prop_assert_eq!(lines(&project.json(&["check"])["diagnostics"]), left);
    }
}

#[test]
fn fix_reads_a_scale_or_a_percent_sign_as_the_reader_does() {
    assert_eq!(
        after("fix", "[3.5](=low) thousand"),
        "[3.75](=low) thousand"
    );
    assert_eq!(after("fix", "[20](=recovery)"), "[20](=recovery)");
}

#[test]
fn pin_keeps_a_link_whose_text_is_its_label() {
    let page = "[3750 units][] or [5000]\n\n[3750 units]: https://example.org/\n[5000]: https://example.org/";
    assert_eq!(after("pin", page), page);
}

#[test]
fn a_killed_fix_leaves_each_page_old_or_new() {
    let project = Project::new("", "");
    let pages = || (0..200).map(|n| format!("content/{n}.md"));
    pages().for_each(|page| project.write(&page, "[1](=200)"));
    let mut command = project.command(&["fix", "-q"]);
    let mut run = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    while project.read("content/0.md") == "[1](=200)" && run.try_wait().unwrap().is_none() {}
    run.kill().unwrap();
    run.wait().unwrap();
    for page in pages() {
        assert!(matches!(&*project.read(&page), "[1](=200)" | "[200](=200)"));
    }
    assert_eq!(project.run(&["fix"]).status, 0);
    assert_eq!(fs::read_dir(project.path("content")).unwrap().count(), 201);
}

#[test]
fn neither_command_settles_a_sign_for_the_author() {
    assert_eq!(
        after("fix", "It gained [0%](=drop)."),
        "It gained [0%](=drop)."
    );
    assert_eq!(after("pin", "It ends 25% above."), "It ends 25% above.");
    assert_eq!(after("pin", "It fell 25%."), "It fell [25%](=-drop).");
}
