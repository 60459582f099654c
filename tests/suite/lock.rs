//! The lock, and what `fix` and `pin` write or leave.

use crate::support::Project;

const SCOPE: &str = "<!-- example: e -->\n\n";

/// A page that was locked with the `old` values, after they became the `new` ones.
fn changed(old: &str, new: &str, page: &str) -> Project {
    let project = Project::new(&format!("[e]\n{old}\n"), &format!("{SCOPE}{page}\n"));
    let locked = project.run(&["lock"]);
    assert_eq!(locked.status, 0, "{page}: {}", locked.stdout);
    project.with("examples.toml", format!("[e]\n{new}\n"))
}

fn page(project: &Project) -> String {
    project
        .read("content/page.md")
        .replace(SCOPE, "")
        .trim_end()
        .into()
}

#[test]
fn fix_mends_plain_prose_and_moves_the_lock_on() {
    let grown = |low| format!("low = {low}\ngain = '20%'\nafter = 'grow(low, gain)'");
    for (old, new, before, after) in [
        (
            &*grown(80),
            &*grown(75),
            r"From $80.00 to **96**: $80 \times 1.2 = 96$.",
            r"From $75.00 to **90**: $75 \times 1.2 = 90$.",
        ),
        (
            "r = '20%'\nx = 'grow(50, r)'",
            "r = '30%'\nx = 'grow(50, r)'",
            "50 × 1.2 = 60",
            "50 × 1.3 = 65",
        ),
        (
            "n = 3\nx = '2^n'",
            "n = 10\nx = '2^n'",
            "$2^3 = 8$",
            "$2^{10} = 1024$",
        ),
        (
            "r = '8%'",
            "r = '9%'",
            "An 8% rise, or an **8%** one.",
            "A 9% rise, or a **9%** one.",
        ),
        ("fee = 15", "fee = 18", "a $15 fee", "an $18 fee"),
        (
            "years = 1",
            "years = 3",
            "There is 1 year left, on a 1-year loan.",
            "There are 3 years left, on a 3-year loan.",
        ),
        ("boxes = 4", "boxes = 1", "Take 4 boxes.", "Take 1 box."),
        (
            "years = 3",
            "years = 5",
            "Three years later",
            "Five years later",
        ),
        (
            "r = '30%'",
            "r = '45%'",
            "It gains thirty percent.",
            "It gains forty-five percent.",
        ),
        (
            "a = 2500000\nx = 'a'\ny = 'a + 0'",
            "a = 61000\nx = 'a'\ny = 'a + 0'",
            "[$2.5 million](=y)",
            "[$0.06 million](=y)",
        ),
        ("a = 400", "a = 4000", "400", "4000"),
        (
            "a = 400\nb = 1200",
            "a = 4000\nb = 1200",
            "400 of 1,200",
            "4,000 of 1,200",
        ),
        (
            "a = '3%'\nb = '5%'",
            "a = '4%'\nb = '5%'",
            "from 3 to 5%",
            "from 4 to 5%",
        ),
        ("wait = 1.5", "wait = 90", "1.5 hours", "90.0 hours"),
    ] {
        let project = changed(old, new, before);
        assert_eq!(project.run(&["check"]).status, 1, "{before}");
        let fixed = project.run(&["fix", "--deny-warnings"]);
        assert_eq!(
            (&*page(&project), fixed.status),
            (after, 0),
            "{}",
            fixed.stdout
        );
        assert_eq!(project.faults(&["check"]), [""; 0]);
    }
}

#[test]
fn what_is_in_doubt_is_stale_and_left_until_the_author_accepts_it() {
    for (old, new, text) in [
        (
            "fee = 40\nsaved = '20 * 2'",
            "fee = 20\nsaved = '20 * 2'",
            "Delivery costs 40.",
        ),
        ("p = 0.8\nq = 0.7", "p = 0.7\nq = 0.8", "$P(A) = 0.8$"),
        (
            "b = 2\nh = 7\na = 'b * h / 2'",
            "b = 4\nh = 7\na = 'b * h / 2'",
            "2 × 7 / 2 = 7",
        ),
        ("b = 2", "b = 4", "$y = 2x$"),
        ("years = 30", "years = 20", "After year 30, it is paid."),
        ("start = 2008", "start = 2010", "In 2008 it began."),
        (
            "a = 100\nb = 80\nr = 'b / a - 1'",
            "a = 100\nb = 120\nr = 'b / a - 1'",
            "It ends 20% lower.",
        ),
        ("xs = [10, 20]", "xs = [10, 20, 30]", "The latest is 20."),
        ("a = 40\nb = 40", "b = 40", "It costs 40."),
    ] {
        let project = changed(old, new, text);
        assert_eq!(project.run(&["fix"]).status, 1, "{text}");
        assert_eq!(page(&project), text);
        assert!(
            project
                .faults(&["check"])
                .contains(&"stale-figure@content/page.md:3".into()),
            "{text}"
        );
    }
    let project = changed(
        "fee = 40\nsaved = 40",
        "fee = 20\nsaved = 40",
        "You save 40.",
    );
    let left = &project.json(&["fix"])["left"][0];
    let titles: Vec<_> = left["choices"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["title"])
        .collect();
    assert_eq!(
        titles,
        [
            "Write [20](=fee)",
            "Write [40](=saved)",
            "Write [40](=literal)"
        ]
    );
    assert_eq!(project.json(&["lock"])["accepted"][0]["line"], 3);
    assert_eq!(project.faults(&["check"]), [""; 0]);
}

#[test]
fn a_count_of_something_else_is_neither_pinned_nor_rewritten() {
    let project = changed(
        "years = 3",
        "years = 20",
        "There are 3 things to check in 3 years.",
    );
    project.run(&["fix"]);
    assert_eq!(page(&project), "There are 3 things to check in 20 years.");
    let examples = "[e]\nyears = 3\nrise = 'percent_change(80, 100)'";
    let project = Project::new(
        examples,
        &format!("{SCOPE}It has 3 things. It fell 25% in 3 years."),
    );
    project.run(&["pin"]);
    assert_eq!(
        page(&project),
        "It has 3 things. It fell 25% in [3](=years) years."
    );
}

#[test]
fn with_no_lock_fix_writes_only_what_the_pins_prove() {
    let examples =
        "[e]\nb = 4\nh = 7\narea = 'b * h / 2'\nwait = '90 min'\nbig = 2500\nxs = [10, 25]";
    for (before, after) in [
        (
            "Base [2](=b): 2 × 7 / 2 = 7.",
            "Base [4](=b): 2 × 7 / 2 = 7.",
        ),
        ("[5 × 2 = 10](=area)", "[5 × 2 = 10](=area)"),
        ("4 × 7 / 2 = [15](=area)", "4 × 7 / 2 = [14](=area)"),
        (
            "[1.5 hours](=wait), [2.5 grand](=big/2), [95 cents](=1.9/2), [2 dozen](=24)",
            "[1.5 hours](=wait), [1.3 grand](=big/2), [95 cents](=1.9/2), [2 dozen](=24)",
        ),
        (r"$b = \pin{b}{6}$", r"$b = \pin{b}{4}$"),
        (
            "| | [N](=xs) |\n|-|-|\n| a | 10 |\n| b | 20 |\n| Total | 30 |",
            "| | [N](=xs) |\n|-|-|\n| a | 10 |\n| b | 25 |\n| Total | 35 |",
        ),
    ] {
        let project = Project::new(examples, &format!("{SCOPE}{before}"));
        project.run(&["fix"]);
        assert_eq!(page(&project), after);
    }
    let project = Project::new(
        examples,
        "---\ntitle: All 2000\nexample: e\n---\nIt is [2000](=big).",
    );
    assert_eq!(project.run(&["fix"]).status, 0);
    assert!(page(&project).contains("title: All 2500"));
}

#[test]
fn the_lock_is_sorted_and_warns_when_it_is_behind() {
    let project = changed(
        "low = '$80'\nb = '1 / 3'\nrs = ['2%']",
        "low = '$80'\nb = '1 / 4'\nrs = ['2%']",
        "It is 80.",
    );
    let lock = project.read("addsup.lock");
    assert!(
        lock.ends_with("version = 1\ne.b = 1/3\ne.low = 80 typed\ne.rs[0] = 2% typed\n"),
        "{lock}"
    );
    assert_eq!(project.faults(&["build"]), ["stale-lock@addsup.lock:3"]);
    project.run(&["fix", "--dry-run"]);
    assert_eq!(project.read("addsup.lock"), lock);
    project.write("content/other.md", "6 × 7 = 48\n");
    assert_eq!(project.run(&["lock"]).status, 1);
    assert_eq!(project.run(&["fix"]).status, 1);
    assert_eq!(project.read("addsup.lock"), lock);
}

#[test]
fn a_renamed_value_has_not_changed() {
    let project = changed("low = 80", "bottom = 80", "It is 80.");
    assert_eq!(project.run(&["check"]).status, 0);
}

#[test]
fn a_lock_opens_however_it_was_saved_and_a_broken_one_is_never_overwritten() {
    let project = changed("low = 80", "low = 80", "It is 80.");
    let lock = project.read("addsup.lock");
    project.write(
        "addsup.lock",
        format!("\u{FEFF}{}\r\n", lock.replace('\n', "  \r\n")),
    );
    assert_eq!(project.faults(&["check"]), [""; 0]);
    for (broken, line) in [
        (lock.replace("version = 1", "version = 2"), 2),
        (lock.replace("e.low", "<<<<<<< HEAD\ne.low"), 3),
        (lock.replace("80", "eighty"), 3),
        (String::new(), 1),
    ] {
        project.write("addsup.lock", &broken);
        for command in ["check", "fix", "lock"] {
            assert_eq!(
                project.faults(&[command]),
                [format!("bad-file@addsup.lock:{line}")]
            );
        }
        assert_eq!(project.read("addsup.lock"), broken);
    }
}
