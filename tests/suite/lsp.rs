//! `addsup lsp`, over its real protocol.

mod editor;

use serde_json::{Value, json};

use crate::support::Project;
use editor::Editor;

const PAGE: &str = "content/page.md";
const EXAMPLES: &str = "\
[even]
start = 100
low = 80
drop = \"percent_change(start, low)\"
recovery = \"recovery_gain(start, low)\"
lost = \"gap(start, low)\"
prices = [100, 80]

[other]
twice = \"even.low * 2\"

[functions]
\"gap(a, b)\" = \"a - b\"
";
const SCOPE: &str = "<!-- example: even -->\n\n";

/// An editor with a page open that starts with [`SCOPE`].
fn editing(text: &str) -> Editor {
    let mut editor = Editor::of(Project::new(EXAMPLES, "[160](=other.twice)"));
    editor.open(PAGE, &format!("{SCOPE}{text}"));
    editor
}

#[test]
fn follows_the_life_cycle() {
    let mut editor = Editor::spawn(Project::empty());
    let code = |response: Value| response["error"]["code"].as_i64().unwrap();
    assert_eq!(code(editor.ask("shutdown", Value::Null)), -32002);
    let started = editor.ask("initialize", json!({"capabilities": {}}));
    assert_eq!(started["result"]["capabilities"]["hoverProvider"], true);
    editor.send_text("{ not JSON");
    editor.tell("textDocument/didOpen", json!(7));
    assert_eq!(code(editor.ask("textDocument/hover", json!({}))), -32602);
    assert_eq!(code(editor.ask("nothing", Value::Null)), -32601);
    assert!(editor.ask("shutdown", Value::Null).get("error").is_none());
    assert_eq!(code(editor.ask("shutdown", Value::Null)), -32600);
    assert_eq!(editor.exit(), 0);
    assert_eq!(Editor::of(Project::empty()).exit(), 1);
}

#[test]
fn reports_as_you_type_in_utf16_columns() {
    let mut editor = editing("Été 📉\r\n📈 é [25%](=recovery)\r\n");
    assert_eq!(editor.faults(PAGE), [""; 0]);
    editor.replace(PAGE, "25%", "20%");
    assert_eq!(editor.faults(PAGE), ["stale-figure 20%"]);
    let fault = editor.diagnostics(PAGE).remove(0);
    assert_eq!(fault["range"]["start"], json!({"line": 3, "character": 6}));
    let definition = &fault["relatedInformation"][0]["location"];
    assert_eq!(definition["uri"], editor.uri("examples.toml"));
    editor.replace(PAGE, "20%", "25%");
    assert_eq!(editor.faults(PAGE), [""; 0]);
}

#[test]
fn counts_a_byte_order_mark_if_the_editor_does() {
    let mut editor = Editor::of(Project::new(EXAMPLES, ""));
    editor.open(PAGE, "\u{FEFF}# At [80](=even.low)");
    editor.replace(PAGE, "80", "81");
    assert_eq!(editor.faults(PAGE), ["stale-figure 81"]);
}

#[test]
fn an_unsaved_example_makes_closed_pages_stale() {
    let page = "content/à la 50%.md";
    let project = Project::new(EXAMPLES, "").with(page, "[160](=other.twice)");
    let mut editor = Editor::of(project);
    editor.open("examples.toml", EXAMPLES);
    editor.replace("examples.toml", "low = 80", "low = 70");
    assert_eq!(editor.faults(page), ["stale-figure 160"]);
    assert_eq!(editor.project.read("examples.toml"), EXAMPLES);
    editor.close("examples.toml");
    assert_eq!(editor.faults(page), [""; 0]);
}

#[test]
fn sees_changes_on_disk() {
    let mut editor = editing("[80](=low) [160](=other.twice)");
    assert_eq!(editor.faults(PAGE), [""; 0]);
    let changed = EXAMPLES.replace("* 2", "* 3");
    editor.project.write("examples.toml", changed);
    while editor.faults(PAGE) != ["stale-figure 160"] {
        editor.receive();
    }
}

#[test]
fn checks_drafts_and_markdown_beside_the_site() {
    let project = Project::new(EXAMPLES, "").with("addsup.toml", "[check]\nstrict = true");
    let mut editor = Editor::of(project);
    editor.open("README.md", "It has 57 parts, at [81](=even.low).");
    assert_eq!(editor.faults("README.md"), ["stale-figure 81"]);
    editor.open(PAGE, "+++\ndraft = true\n+++\nIt has 57 parts.");
    assert_eq!(editor.faults(PAGE), ["unpinned-figure 57"]);
    editor.close("README.md");
    assert_eq!(editor.faults("README.md"), [""; 0]);
}

#[test]
fn follows_the_listed_pages_though_they_are_not_open() {
    let project = Project::empty()
        .with("examples.toml", EXAMPLES)
        .with("addsup.toml", "[check]\npages = ['docs']\nstrict = true")
        .with("docs/a.md", "At 80<!--=even.low-->.");
    let mut editor = Editor::of(project);
    editor.open("examples.toml", &EXAMPLES.replace("80", "75"));
    assert_eq!(editor.faults("docs/a.md"), ["stale-figure 80"]);
    editor
        .project
        .write("docs/b.mdx", "It has {7} and 57 parts.");
    while editor.faults("docs/b.mdx") != ["unpinned-figure 57"] {
        editor.receive();
    }
    editor.open("docs/a.md", "At 75<!--=even.low-->.");
    assert_eq!(editor.faults("docs/a.md"), [""; 0]);
    let hover = editor.at("hover", "docs/a.md", "At 7|5<!--=even.low-->.");
    assert!(hover.to_string().contains("low"), "{hover}");
}

#[test]
fn checks_markdown_outside_any_project_until_one_is_made() {
    let mut editor = Editor::of(Project::empty().with(PAGE, ""));
    editor.open(PAGE, "So 12 × 3 = 37. [Gone](gone.md)");
    assert_eq!(editor.faults(PAGE), ["wrong-equation 37"]);
    editor.project.write("addsup.toml", "");
    let saved = json!({"textDocument": {"uri": editor.uri("addsup.toml")}});
    editor.tell("textDocument/didSave", saved);
    assert_eq!(editor.faults(PAGE).len(), 2);
}

#[test]
fn hover_shows_the_working() {
    let table = "| [Price](=prices) |\n|-|\n| 100 |\n| 80.0 |";
    let block = "```working\nexample = \"other\"\nvalues = [\"twice\"]\n```";
    let mut editor = editing(&format!(
        "📉 A [25% gain](=recovery), [20](<=gap(start, low)>), 20% less.\n\n{table}\n\n{block}\n"
    ));
    for (cursor, shown) in [
        (
            "2|5% gain",
            "recovery_gain(start, low)\n  = 100 / 80 − 1 = 25%",
        ),
        ("[2|0]", "100 − 80 = 20"),
        ("(st|art,", "even.start = 100"),
        ("=g|ap", "gap(a, b) = a - b"),
        ("2|0% less", "even.drop"),
        ("8|0.0", "prices[1]"),
        ("ev|en -->", "low = 80"),
        ("tw|ice", "80 × 2 = 160"),
    ] {
        let hover = editor.at("hover", PAGE, cursor);
        let text = hover["contents"]["value"].as_str().unwrap_or_default();
        assert!(text.contains(shown), "{cursor}: {hover}");
    }
    assert_eq!(editor.at("hover", PAGE, "le|ss"), Value::Null);
}

#[test]
fn goes_to_definitions() {
    let mut editor = editing("[25%](=recovery), [160](=other.twice)");
    editor.open("examples.toml", EXAMPLES);
    for (file, cursor, line) in [
        (PAGE, "2|5%", 4),
        (PAGE, "ev|en", 0),
        (PAGE, "ot|her.twice", 8),
        (PAGE, "other.tw|ice", 9),
        ("examples.toml", "even.l|ow", 2),
        ("examples.toml", "gap(st|art", 1),
        ("examples.toml", "g|ap(start", 12),
    ] {
        let place = editor.at("definition", file, cursor)[0].clone();
        assert_eq!(place["uri"], editor.uri("examples.toml"), "{cursor}");
        assert_eq!(place["range"]["start"]["line"], line, "{cursor}");
    }
}

#[test]
fn completes_names() {
    let mut editor = editing("");
    let mut first = |file, text: &str| {
        editor.open(file, &text.replace('|', ""));
        let list = editor.at("completion", file, text);
        list["items"][0]["label"].as_str().map(String::from)
    };
    for (text, name) in [
        ("<!-- example: even -->\n\n📉 [25%](=rec|", Some("recovery")),
        ("<!-- example: even -->\n\n[](=|)", Some("start")),
        (
            "<!-- example: even -->\n\n# A\n<!-- example: other -->\n\n[1](=|",
            Some("twice"),
        ),
        (
            "<!-- example: even -->\n\n[1](<=abs(low) - dr|>)",
            Some("drop"),
        ),
        (
            "<!-- example: even -->\n\n```table\ncolumns = [\"pr|\n```",
            Some("prices"),
        ),
        ("[1](=other.|)", Some("twice")),
        ("<!-- example: even -->\n\n25%<!--=rec|", Some("recovery")),
        ("<span data-is=\"other.|\">1</span>", Some("twice")),
        ("[//]: # (example: ot|)", Some("other")),
        ("{/* addsup: co|", Some("code")),
        ("[1](=lit|)", Some("literal")),
        ("<!-- example: |", Some("even")),
        ("<!-- example: even, ot| -->", Some("other")),
        ("<!-- addsup: sk| -->", Some("skip")),
        ("+++\nexample = \"ot|\"\n+++\n\nText", Some("other")),
        ("---\nexample: ot|\n---\n", Some("other")),
        ("[1](=even.low) and even.|", None),
        ("[a link](ev|", None),
    ] {
        assert_eq!(first(PAGE, text).as_deref(), name, "{text}");
    }
    for (text, name) in [
        ("[a]\nsize = 1\nb = \"2 * si|\"", Some("size")),
        ("[a]\nb = \"percent_c|\"", Some("percent_change")),
        ("[a]\nb = { value = 1, label = \"s|\" }", None),
    ] {
        assert_eq!(first("examples.toml", text).as_deref(), name, "{text}");
    }
}

#[test]
fn quick_fixes_mend_their_faults() {
    for (before, after) in [
        (
            "📉 é [2|0.0% gain](=recovery)",
            "📉 é [25.0% gain](=recovery)",
        ),
        ("[20%](=reco|very)", "[25%](=recovery)"),
        ("[25%](=recov|ry)", "[25%](=recovery)"),
        ("[160](=other.twi|se)", "[160](=other.twice)"),
        ("[160](=oth|r.twice)", "[160](=other.twice)"),
        ("So 100 − 80 = 3|0.", "So 100 − 80 = 20."),
        ("It takes 2|5%.", "It takes [25%](=recovery)."),
        (
            "<!-- addsup: live -->\n\nOf 2|5%.",
            "<!-- addsup: live -->\n\nOf [25%](=recovery).",
        ),
    ] {
        let mut editor = editing(&before.replace('|', ""));
        let actions = editor.at("codeAction", PAGE, before);
        assert_eq!(editor.applied(PAGE, &actions[0]), format!("{SCOPE}{after}"));
    }
}

#[test]
fn fixes_a_whole_page_but_no_change_of_direction() {
    let mut editor =
        editing("[90](=start) − [70](=low), so 90 − 70 = 20.\n\nIt [rose 20%](=drop).");
    let actions = editor.at("codeAction", PAGE, "rose 2|0%");
    assert_eq!(actions.as_array().unwrap().len(), 1);
    let fixed = "[100](=start) − [80](=low), so 100 − 80 = 20.\n\nIt [rose 20%](=drop).";
    assert_eq!(editor.applied(PAGE, &actions[0]), format!("{SCOPE}{fixed}"));
}

#[test]
fn answers_at_every_position() {
    let text = "---\nexample: even\n---\n# É[📉](=é.)\n\n![20](a.png) $2^2$ [](=) [1][r] <b>&amp;5</b>\n\n\
        | [a](=prices*2) |\n|-|\n| 1 |\n\n> ```chart\n> series = ['é\n\n[r]: =low\n<!-- example: é";
    let mut editor = Editor::of(Project::new(EXAMPLES, ""));
    editor.open(PAGE, text);
    let document = json!({"uri": editor.uri(PAGE)});
    for (line, own) in text.lines().chain([""]).enumerate() {
        for character in (0..=own.len()).chain([u32::MAX as usize]) {
            let at = json!({"line": line, "character": character});
            let params = json!({
                "textDocument": document, "position": at,
                "range": {"start": at, "end": at}, "context": {"diagnostics": []},
            });
            for method in ["hover", "definition", "completion", "codeAction"] {
                let response = editor.ask(&format!("textDocument/{method}"), params.clone());
                assert!(response.get("error").is_none(), "{response}");
            }
        }
    }
}

#[test]
fn a_file_is_the_same_however_its_uri_is_spelt() {
    const STALE: &str = "[81](=even.low)";
    for (file, spelt) in [
        ("content/a[1].md", "content/a%5B1%5D.md"),
        ("content/a[1].md", "content/a[1].md"),
        ("content/été.md", "content/%c3%a9t%c3%a9.md"),
        ("content/été.md", "content/été.md"),
        (
            "content/(b) [c]/a+b.md",
            "content/%28b%29%20%5bc%5D/a%2Bb.md",
        ),
    ] {
        let mut editor = Editor::of(Project::new(EXAMPLES, "").with(file, STALE));
        editor.ask("nothing", Value::Null);
        let uri = editor.uri("") + spelt;
        let item = json!({"uri": uri, "languageId": "markdown", "version": 1, "text": STALE});
        editor.tell("textDocument/didOpen", json!({"textDocument": item}));
        // Any second message would be for the same file, and the editor would keep only that.
        let published = editor.receive();
        assert_eq!(published["params"]["uri"], uri);
        assert_eq!(
            published["params"]["diagnostics"][0]["code"],
            "stale-figure"
        );
        editor.tell(
            "textDocument/didClose",
            json!({"textDocument": {"uri": uri}}),
        );
        assert_eq!(
            editor.receive()["params"]["diagnostics"][0]["code"],
            "stale-figure"
        );
        editor.send_text(r#"{"jsonrpc": "2.0", "id": 2, "method": "nothing"}"#);
        assert_eq!(editor.receive()["id"], 2, "{spelt}");
    }
}
