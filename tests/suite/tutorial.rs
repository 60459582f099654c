//! docs/tutorial.md, followed step by step.

use crate::support::Project;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

fn blocks(language: &str) -> Vec<&'static str> {
    TUTORIAL
        .split("```")
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

#[test]
fn each_step_does_what_it_says() {
    let project = Project::empty();
    let (pages, outputs) = (blocks("markdown"), blocks("console"));
    let assert_shows = |console: &str| {
        let (command, output) = console.split_once('\n').unwrap();
        assert_eq!(
            project
                .run(&command.split(' ').skip(2).collect::<Vec<_>>())
                .stdout,
            output
        );
    };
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
