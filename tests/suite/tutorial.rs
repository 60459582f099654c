//! docs/tutorial.md and docs/existing.md, followed step by step.

use crate::support::Project;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

fn blocks_of(page: &'static str, language: &str) -> Vec<&'static str> {
    page.split("```")
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

fn assert_shown(project: &Project, console: &str) {
    let (command, output) = console.split_once('\n').unwrap();
    let arguments: Vec<_> = command.split(' ').skip(2).collect();
    assert_eq!(project.run(&arguments).stdout, output);
}

#[test]
fn each_step_does_what_it_says() {
    let project = Project::empty();
    let blocks = |language| blocks_of(TUTORIAL, language);
    let (pages, outputs) = (blocks("markdown"), blocks("console"));
    let assert_shows = |console| assert_shown(&project, console);
    let assert_passes = |command: &str| assert_eq!(project.run(&[command]).status, 0, "{command}");
    assert_passes("init");
    let examples = project.read("examples.toml") + blocks("toml")[0];
    project.write("examples.toml", &examples);
    project.write("content/even.md", pages[0]);
    assert_shows(outputs[0]);
    let page = pages[0].replace("69", "96");
    project.write("content/even.md", page);
    assert_passes("lock");
    project.write("examples.toml", examples.replace("low = 80", "low = 75"));
    assert_passes("fix");
    let page = project.read("content/even.md");
    assert!(page.contains("drops to 75. Add 20% and it stands at 90."));
    project.write("content/even.md", page.clone() + pages[1]);
    assert_passes("build");
    project.write("content/even.md", page + pages[2]);
    assert_shows(outputs[1]);
    assert_passes("fix");
    assert_passes("pin");
    assert_eq!(project.faults(&["build"]), [""; 0]);
}

#[test]
fn a_stale_readme_goes_red_and_is_mended() {
    let blocks = |language| blocks_of(include_str!("../../docs/existing.md"), language);
    let pages = blocks("markdown");
    let project = Project::empty()
        .with("README.md", pages[0])
        .with("results.json", blocks("json")[0]);
    assert_eq!(project.run(&["init", "--existing"]).status, 0);
    assert_eq!(project.run(&["check", "--deny-warnings"]).status, 0);
    project.write("examples.toml", blocks("toml")[0]);
    project.write("README.md", pages[1]);
    assert_shown(&project, blocks("console")[0]);
    assert_eq!(project.run(&["fix", "--deny-warnings"]).status, 0);
    assert_eq!(project.read("README.md"), pages[2]);
}
