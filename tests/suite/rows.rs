//! `fix` keeps a table whose columns are all pinned as long as its data.

use crate::support::Project;

const HEAD: &str = "| Tool<!--=e.tools--> | Time<!--=e.times--> |\n|-|-|\n";

fn project(tools: &str, times: &str, page: &str) -> Project {
    let examples = "[e]\ntools = { json = 'r.json', each = '$[*].tool' }\n\
                    times = { json = 'r.json', each = '$[*].time' }";
    let row = |(tool, time)| format!("{{\"tool\": \"{tool}\", \"time\": {time}}}");
    let rows: Vec<_> = tools.split(' ').zip(times.split(' ')).map(row).collect();
    let json = rows.join(",");
    Project::empty()
        .with("examples.toml", examples)
        .with("r.json", format!("[{json}]"))
        .with("README.md", page)
}

/// The rows after a `fix` that leaves no error.
fn fixed(tools: &str, times: &str, rows: &str) -> String {
    let project = project(tools, times, &format!("{HEAD}{rows}"));
    assert_eq!(
        project.faults(&["check", "README.md"]),
        ["bad-pin@README.md:1"]
    );
    let run = project.run(&["fix", "README.md"]);
    assert_eq!(run.status, 0, "{}", run.stdout);
    project.read("README.md")[HEAD.len()..].into()
}

#[test]
fn rows_follow_their_names() {
    let rows = "| [a](a.md) | **1.0 s** |\n| `b` | 2.0 s |";
    assert_eq!(
        fixed("c_1 a b", "30.04 1.26 2", rows),
        "| `c_1` | 30.0 s |\n| [a](a.md) | **1.3 s** |\n| `b` | 2.0 s |"
    );
    assert_eq!(fixed("b", "2", rows), "| `b` | 2.0 s |");
    assert_eq!(
        fixed("a x|y", "1 -2.5", "| a | 1.0 |\n\nText"),
        "| a | 1.0 |\n| x\\|y | −2.5 |\n\nText"
    );
}

#[test]
fn a_row_that_moves_takes_its_link_along() {
    let (a, b) = ("| [a](a.md) | 1 |\n", "| [b](b.md) | 2 |\n");
    let project = project("b a", "2 3", &format!("{HEAD}{a}{b}"));
    assert_eq!(
        project.faults(&["check", "README.md"])[0],
        "stale-figure@README.md:3"
    );
    assert_eq!(project.run(&["fix", "README.md"]).status, 0);
    assert_eq!(
        project.read("README.md"),
        format!("{HEAD}{b}{}", a.replace('1', "3"))
    );
}

#[test]
fn a_total_stays_last_and_follows() {
    let rows = "| a | 1 |\n| b | 2 |\n| Total | 3 |\n";
    assert_eq!(
        fixed("a b c", "1 2 4", rows),
        "| a | 1 |\n| b | 2 |\n| c | 4 |\n| Total | 7 |\n"
    );
}

#[test]
fn new_rows_keep_the_layout_and_the_line_ends() {
    let page = "> | Tool<!--=e.tools--> | Time<!--=e.times--> |\r\n\
                > | ------------------- | ------------------: |\r\n\
                > | a                   |                 1.0 |\r\n";
    let project = project("a long", "1 12", page);
    assert_eq!(project.run(&["fix", "README.md"]).status, 0);
    let row = "> | long                |                12.0 |\r\n";
    assert_eq!(project.read("README.md"), format!("{page}{row}"));
}

#[test]
fn rows_that_cannot_be_proven_are_left() {
    for page in [
        HEAD.to_string(),
        format!("{HEAD}| [a](a.md) | 1 |\n"),
        format!("{HEAD}| a | 1 (the best) |\n"),
        format!("{HEAD}| a | under 2 |\n"),
        format!("{HEAD}| a | 1,000 ms |\n"),
        "| Time<!--=e.times--> | Note |\n|-|-|\n| 1 | fast |\n".into(),
    ] {
        let project = project("a b", "1 3", &page);
        assert_eq!(project.run(&["fix", "README.md"]).status, 1, "{page}");
        assert_eq!(project.read("README.md"), page);
    }
}
