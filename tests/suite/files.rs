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

const PRICES: &str = "[a]\nlarge = \"1.2 million\"\ndrop = \"-25%\"\n";
const PROSE: &str = "<!-- example: a -->\n\n\
    Café 21 sold 1.2 million in March 2020, or [25 percent lower](=drop).\n\n\
    <!-- example: none -->\n\nSales fell 25%, from 100 to 80.\n";

#[test]
fn odd_spaces_and_accents_read_as_plain_ones() {
    let mut pages = [
        "\u{A0}",
        "\u{2003}",
        "\u{3000}",
        "\t",
        "  ",
        "\u{200B} ",
        " \u{200E}",
    ]
    .map(|space| PROSE.replace(' ', space))
    .to_vec();
    pages.push(PROSE.replace("million", "mil\u{AD}li&shy;on"));
    pages.push(PROSE.replace('é', "e\u{301}"));
    pages.push(PROSE.replace("in March 2020", "on 2020–03–04"));
    for (page, name) in pages
        .iter()
        .zip(["Café 21", "Cafe\u{301} 21"].iter().cycle())
    {
        // The spaces of a directive are not prose.
        let lines = page.lines().zip(PROSE.lines());
        let lines = lines.map(|(odd, plain)| if plain.starts_with('<') { plain } else { odd });
        let project = Project::new(PRICES, &lines.collect::<Vec<_>>().join("\n"))
            .with("addsup.toml", format!("[check]\nignore = [\"{name}\"]"));
        let faults = project.faults(&["check"]);
        assert_eq!(faults, ["wrong-change@content/page.md:7"], "{page:?}");
    }
}

#[test]
fn fix_keeps_the_unseen_characters_around_a_figure() {
    let page = "E\u{301}te\u{301}  \u{200E}[a\u{AD}b  1.3 million](=a.large)\u{200B}";
    let project = Project::new(PRICES, page);
    assert_eq!(project.run(&["fix"]).status, 0);
    assert_eq!(project.read("content/page.md"), page.replace("1.3", "1.2"));
}

#[test]
fn a_second_byte_order_mark_hides_no_front_matter() {
    let project = Project::new(PRICES, "\u{FEFF}\u{FEFF}---\nexample: a\n---\nIt is 7.");
    assert_eq!(
        project.faults(&["check"]),
        ["unmatched-figure@content/page.md:4"]
    );
}

#[test]
fn a_directive_with_smart_dashes_is_an_error() {
    let right = [
        "`<!– example: a –>`",
        "<!– a remark –>",
        r"\<!-- addsup: skip -->",
    ];
    let wrong = ["<!– example: a –>", "<!—addsup: skip—>\n\nText."];
    Project::new("", "").assert_pages(&["check"], "", "bad-directive", &right, &wrong);
}

#[test]
fn a_syntax_error_names_a_space_that_cannot_be_seen() {
    for (path, text) in [
        ("addsup.toml", "title =\u{A0}\"A\""),
        ("examples.toml", "[a]\nx\u{A0}= 1"),
        ("content/page.md", "+++\ntitle\u{A0}= \"A\"\n+++"),
        ("templates/page.html", "{{\u{A0}page.title }}"),
    ] {
        let shown = Project::new("", "").with(path, text).run(&["check"]).stdout;
        assert!(shown.contains("U+00A0"), "{shown}");
    }
}

#[test]
fn a_zero_byte_is_reported_on_its_line() {
    let faults = Project::new("", "a\n\nb\0").faults(&["check"]);
    assert_eq!(faults, ["bad-file@content/page.md:3"]);
}

#[test]
fn names_and_the_machines_settings_change_nothing() {
    let build = |locale: &str, zone: &str| {
        let page = "+++\ndate = 2031-03-01T23:30:00Z\n+++\n# TITLE I\n\n[1.2 million](=a.large)";
        let project = Project::new(PRICES, "[a](<My notes/价格 e\u{301}.md#title-i>)")
            .with("content/My notes/价格 é.md", page);
        let mut command = project.command(&["build"]);
        let output = command.env("LC_ALL", locale).env("TZ", zone).output();
        assert!(output.unwrap().status.success());
        project.read("site/My notes/价格 é/index.html")
    };
    assert_eq!(
        build("C", "UTC"),
        build("tr_TR.UTF-8", "Pacific/Kiritimati")
    );
}
