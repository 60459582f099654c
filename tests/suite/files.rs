//! Files as people save them, and input past the limits.

use crate::support::Project;

const EXAMPLES: &str = "[\"café\"]\nlow = 80\n\"après\" = \"low * 1.2\"\n";
const PAGE: &str =
    "---\ntitle: Crème\n---\n# Été\n\n> L’été: [96 €](=café.après)\n\n| a |\n|---|\n| b |\n";

pub fn savings(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}")
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    vec![
        format!("\u{FEFF}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        encoding_rs::WINDOWS_1252
            .encode(&text.replace('\n', "\r\n"))
            .0
            .into(),
    ]
}

#[test]
fn every_encoding_and_line_end_gives_the_same_site() {
    let build = |examples: &[u8], page: &[u8]| {
        let project = Project::empty()
            .with("examples.toml", examples)
            .with("content/page.md", page);
        assert_eq!(project.faults(&["build"]), [""; 0]);
        project.read("site/page/index.html")
    };
    let clean = build(EXAMPLES.as_bytes(), PAGE.as_bytes());
    for (examples, page) in savings(EXAMPLES).iter().zip(savings(PAGE)) {
        assert_eq!(build(examples, &page), clean);
    }
    assert_eq!(
        build(
            EXAMPLES.as_bytes(),
            PAGE.replace('é', "e\u{301}").as_bytes()
        ),
        clean
    );
}

#[test]
fn every_encoding_and_line_end_gives_the_same_place() {
    for page in savings(&PAGE.replace("96", "95")) {
        let report = Project::new(EXAMPLES, "")
            .with("content/page.md", page)
            .json(&["check"]);
        let found = &report["diagnostics"][0];
        assert_eq!((&found["line"], &found["column"]), (&6.into(), &11.into()));
    }
}

#[test]
fn leftovers_are_ignored() {
    let project = Project::new("", "Text");
    for name in [
        "content/.page.md.swp",
        "content/page.md~",
        "content/#page.md#",
        "content/.hidden/a.md",
        "static/.DS_Store",
        "examples/a.toml~",
    ] {
        project.write(name, "[1](=2)");
    }
    assert_eq!(
        project.with("static/.nojekyll", "").faults(&["build"]),
        [""; 0]
    );
}

#[test]
fn front_matter_is_read_as_typed_or_refused() {
    let right = [
        "+++ \n\ntitle = \"A\"\n\n+++ \nText.",
        "\n---\ntitle: 12\ndate: 2031-03-01\n---",
        "---\n---",
        "---\nA rule, then text.",
        "Intro\n\n---\na: b: c\n\n---",
    ];
    let wrong = [
        "+++\ntitle = \"A\"\nText.",
        "---\ndate: 2031-02-30\n---",
        "---\ntitle: [\n---",
        "+++\nweight = \"first\"\n+++",
        "---\ntitle: A\ntitle: B\n---",
        "a\0b",
    ];
    Project::new("", "").assert_pages(&["check"], "", "bad-file", &right, &wrong);
}

#[test]
fn deep_and_long_input_ends_without_a_crash() {
    let pages = [
        "> ".repeat(20_000),
        "- ".repeat(5_000),
        "[".repeat(50_000),
        "![".repeat(20_000),
        "*a ".repeat(20_000),
        "<div>".repeat(20_000),
        "9".repeat(100_000),
        "$1 ".repeat(20_000),
        "\\(".repeat(20_000),
        "(".repeat(50_000) + "1 = 2",
        format!("${}x{}$", "{".repeat(5_000), "}".repeat(5_000)),
        format!("${}x$", "\\sqrt".repeat(3_900)),
        format!("${}x$", "\\sqrt".repeat(1_000)),
        format!("${}x$", "\\left(".repeat(3_000)),
        format!("[1](={}1)", "-".repeat(50_000)),
        format!("+++\na = {}\n+++", "[".repeat(50_000)),
        format!("---\na: {}\n---", "[".repeat(50_000)),
    ];
    let project = Project::new("", "");
    pages
        .iter()
        .enumerate()
        .for_each(|(n, page)| project.write(&format!("content/{n}.md"), page));
    assert_eq!(
        project.json(&["check"])["summary"]["pages"],
        pages.len() + 1
    );
}

#[test]
fn a_page_cannot_command_a_terminal_or_a_runner() {
    let project = Project::new(
        "[a]\nx = { text = \"\\u001b[2J\\n::error::b ##[error]c\" }",
        "[\u{1b}[31m ##[error]](=a.x)",
    );
    for format in ["human", "short", "github"] {
        let output = project
            .command(&["check", "--format", format])
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(
            text.contains("stale-figure")
                && !text.contains("\u{1b}[2J")
                && !text.contains("\n::error::")
                && !text.contains("##["),
            "{text}"
        );
    }
}
