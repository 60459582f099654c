//! The pins, scopes and directives that no reader sees.

use crate::support::Project;

pub const EXAMPLES: &str = r#"
[e]
start = 100
low = 80
after = "grow(low, 20%)"
net = "percent_change(start, after)"
speedup = "1.6 / 0.5"
prices = [100, 80, 96]
months = 12
limit = 20000
run = "5 km"
time = "2592 s"
loss = -4
day = 2020-03-23
tool = { text = "gzip" }
version = { text = "1.2.3" }
city = { text = "New York" }
"#;

fn project() -> Project {
    Project::empty()
        .with("examples.toml", EXAMPLES)
        .with("addsup.toml", "[check]\nunits = true")
}

/// As addsup's own pages, and as another tool's.
fn assert_both(prefix: &str, code: &str, right: &[&str], wrong: &[&str]) {
    project().assert_pages(&["check"], prefix, code, right, wrong);
    project().assert_pages(&["check", "content"], prefix, code, right, wrong);
}

#[test]
fn each_form_is_judged_and_fixed() {
    // With the right text and the wrong one in place of `@`.
    let pages = [
        ("It ends at @<!--=e.after-->.", "96", "95"),
        ("It ends at **$@**<!-- =e.after -->.", "96.00", "95.00"),
        ("It ends at _@_ <!-- = e.after -->.", "96", "95"),
        ("It was ~~@~~<!--=e.after-->.", "96", "95"),
        ("It is @×<!--=e.speedup--> faster.", "3.2", "3.1"),
        ("It adds @<!--=e.after - e.low-->.", "16", "15"),
        ("From 96 to @<!--=e.after-->.", "96", "57"),
        ("From $80<!--=e.low--> to $@<!--=e.after-->.", "96", "95"),
        ("80<!--=e.low-->/@<!--=e.start-->", "100", "90"),
        ("80<!--=e.low-->-@<!--=e.start-->", "100", "90"),
        ("It has @ shares<!--=e.after-->.", "96", "95"),
        ("It is @% below<!--=e.net--> par.", "4", "5"),
        ("It is @ m<!--=e.run--> away.", "5,000", "4,000"),
        ("It takes 43 min @ s<!--=e.time-->.", "12", "13"),
        ("It is 80–@<!--=[e.low, e.after]-->.", "96", "95"),
        ("They are @, 80 and 96<!--=e.prices-->.", "100", "101"),
        ("It takes @<!--=e.months--> months.", "twelve", "eleven"),
        ("Set it to `@`<!--=e.low-->.", "80", "81"),
        ("Pass **`-j 4 --low=@`**<!--=e.low-->.", "80", "81"),
        ("Set it to <code>@</code><!--=e.low-->.", "80", "81"),
        ("It is minus @<!--=e.loss-->.", "4", "5"),
        ("It is 100 minus @<!--=e.low-->.", "80", "81"),
        (
            "Call [`f(@)`](https://example.org)<!--=e.low-->.",
            "80",
            "81",
        ),
        ("Go `@` km<!--- =e.run --->.", "5", "6"),
        ("On Monday, @ March 2020<!--=e.day-->.", "23", "24"),
        ("On March @, 2020<!--=e.day-->.", "23", "32"),
        ("It is the @<!--=e.months--> month.", "twelfth", "tenth"),
        ("Use `@`<!--=e.tool-->.", "gzip", "x_z"),
        ("Get @<!--=e.version--> today.", "1.2.3", "1.2.2"),
        ("So $x = @$<!--=e.after-->.", "96", "95"),
        ("## Up to @<!--=e.after-->", "96", "95"),
        ("- [see @<!--=e.after-->](https://example.org)", "96", "95"),
        (
            "![At @<!--=e.after-->](https://example.org/a.png)",
            "96",
            "95",
        ),
        ("It ends at @{/*=e.after*/}.", "96", "95"),
        (
            "<p align=\"center\">\n  <b>@</b><!--=e.after--> now\n</p>",
            "96",
            "95",
        ),
        (
            "It is <span data-is=\"e.net\">@% below</span> par.",
            "4",
            "5",
        ),
        (
            "<span class='a' data-is='e.after'><span>**@**</span></span> it is.",
            "96",
            "95",
        ),
        ("In <span data-is=\"e.city\">@</span>.", "New York", "Paris"),
        ("Set <span data-is=\"e.low\">`@`</span>.", "80", "81"),
        ("<div><span data-is=\"e.after\">@</span></div>", "96", "95"),
        ("| A | B |\n|-|-|\n| x | (@)<!--=e.loss--> |", "4", "5"),
        (
            "| Price<!--=e.prices--> |\n|-|\n| 100 |\n| `@` |\n| 96 |",
            "80",
            "81",
        ),
        (
            "| <span data-is=\"e.prices\">Price</span> |\n|-|\n| 100 |\n| @ |\n| 96 |",
            "80",
            "81",
        ),
        (
            "<table><tr><th>Price<!--=e.prices--></th></tr>\n<tr><td>100<tr><td>@<tr><td>96</table>",
            "80",
            "81",
        ),
    ];
    let [right, wrong] = [0, 1].map(|at| pages.map(|it| it.0.replace('@', [it.1, it.2][at])));
    let [rights, wrongs] = [&right, &wrong].map(|all| all.each_ref().map(String::as_str));
    assert_both("", "stale-figure", &rights, &wrongs);
    let project = project();
    let name = |at: usize| format!("docs/{at}.md");
    wrong
        .iter()
        .enumerate()
        .for_each(|(at, page)| project.write(&name(at), page));
    project.run(&["fix", "docs"]);
    let fixed: Vec<_> = (0..pages.len()).map(|at| project.read(&name(at))).collect();
    assert_eq!(fixed, right);
}

#[test]
fn a_pin_that_cannot_be_judged_is_refused() {
    let notes = [
        "96 <!-- ==== Part 2 ==== -->",
        "95 <!-- = 80 × 1.2 -->",
        "95 <!-- => later -->",
        "`95<!--=e.after-->` and \\<!--=e.after-->",
        "```md\n95<!--=e.after--> <span data-is=\"e.after\">95</span>\n```",
        "<!-- once: <span data-is=\"e.after\">95</span> -->",
        "The data-is= attribute.",
        "`20_000`<!--=e.limit--> and 2<sup>96<!--=e.after--></sup>",
    ];
    let refused = [
        "It ends at <!--=e.after-->96.",
        "From 96 to <!--=e.after-->57.",
        "From 96 to<!--=e.after-->57.",
        "From 96 <!--=e.after-->57.",
        "<!--=e.after-->96 is where it ends.",
        "It ends at 96\n<!--=e.after-->",
        "It ends well<!--=e.after-->.",
        "In 96 cases it ends well<!--=e.after-->.",
        "96 ![a](https://example.org/a.png)<!--=e.after-->",
        "96<!--=e.after-->5",
        "`0x96`<!--=e.after-->",
        "`2 * 48`<!--=e.after-->",
        "2<sup>96</sup><!--=e.after-->",
        "96<!--=e.after--><!--=e.after-->",
        "[96<!--=e.after-->](=e.after)",
        "95<!--=e.after",
        "Get Python 3.11<!--=e.city-->.",
        "It is <span data-is=\"e.after\">96.\n\nMore</span>",
        "It is <span data-is=\"\">95</span>.",
        "It is <b data-is=\"e.after\">95</b>.",
        "<pre>95<!--=e.after--></pre>",
        "<img alt=\"95<!--=e.after-->\">",
        "[a](https://example.org \"95<!--=e.after-->\")",
        "| A |\n|-|\n| x | 95<!--=e.after--> |",
        "---\nsummary: 95<!--=e.after-->\n---",
    ];
    assert_both("", "bad-pin", &notes, &refused);
}

#[test]
fn scopes_and_directives_hide_in_link_definitions() {
    let scopes = [
        "[//]: # (example: e)\n\n",
        "[//]: # \"example: e\"\n\n",
        "[//]: # (a note)\n[//]: # 'example: e'\n",
        "# Title\n[comment]: <> (example: e)\n\n",
        "- a\n\n[//]: # (example: e)\n\n",
        "> [//]: # (example: e)\n>\n> ",
        "{/* example: e */}\n\n",
    ];
    for scope in scopes {
        let right = ["It ends at 96.", "[//]: # (addsup: skip)\n\nIt ends at 95."];
        assert_both(scope, "unmatched-figure", &right, &["It ends at 95."]);
    }
    let wrong = [
        "Text\n[//]: # (example: e)\n\n95",
        "[//]: #(example: e)\n\n95",
        "[//]: # (exmaple: e)\n\n95",
        "Text\n\n[//]: # (addsup: skip)",
    ];
    assert_both(
        "",
        "bad-directive",
        &["```\n[//]: # (example: e)\n```\n\n95"],
        &wrong,
    );
}

#[test]
fn a_code_block_may_ask_to_be_checked() {
    let scope = "<!-- example: e -->\n\n";
    let right = [
        "<!-- addsup: code -->\n```text\nbefore   $80.00\nafter    $96.00\n```",
        "[//]: # (addsup: code)\n\n```toml\nlimit = 20_000\nrange 80 100\n```",
        "<!-- addsup: skip -->\n<!-- addsup: code -->\n```\n95\n```",
        "<!-- addsup: code -->\n```\n96\n```\n\n```\n95\n```",
    ];
    let wrong = [
        "<!-- addsup: code -->\n```text\nbefore   $80.00\nafter    $95.00\n```",
        "> <!-- addsup: code -->\n> ```\n> limit = 80_000\n> ```",
    ];
    assert_both(scope, "unmatched-figure", &right, &wrong);
    let misplaced = [
        "<!-- addsup: code -->\n```\n95\n```",
        "<!-- example: e -->\n<!-- addsup: code -->\nText\n\n```\n95\n```",
        "<!-- example: e -->\nText\n\n<!-- addsup: code -->",
    ];
    assert_both("", "bad-directive", &[], &misplaced);
    let page = format!("{scope}<!-- addsup: code -->\n```\nafter $96.00\n```\n");
    let project = Project::new(EXAMPLES, &page);
    let covered = &project.json(&["coverage"])["pages"][0];
    assert_eq!(covered["figures"][0]["status"], "matched");
    assert_eq!(covered["unread"], serde_json::json!([]));
    assert_eq!(project.run(&["lock"]).status, 0);
    project.write(
        "examples.toml",
        EXAMPLES.replace("20%", "10%").replace("96", "88"),
    );
    assert_eq!(project.run(&["fix"]).status, 0);
    assert_eq!(project.read("content/page.md"), page.replace("96", "88"));
}

#[test]
fn pin_writes_the_form_that_suits_the_file() {
    let scope = "[//]: # (example: e)\n\n";
    let page = format!("{scope}It is **3.2×** faster, at \\$20,000.\n");
    let link = "It is **[3.2](=speedup)×** faster, at [\\$20,000](=limit).\n";
    let comment = "It is **3.2×<!--=speedup-->** faster, at \\$20,000<!--=limit-->.\n";
    let span = "It is **<span data-is=\"speedup\">3.2×</span>** faster, at <span data-is=\"limit\">\\$20,000</span>.\n";
    for (path, style, pinned) in [
        ("content/a.md", &[][..], link),
        ("README.md", &[], comment),
        ("docs/a.mdx", &[], span),
        ("content/a.md", &["--style", "comment"], comment),
        ("README.md", &["--style", "link"], link),
        (
            "a.mdx",
            &["--style", "comment"],
            &comment.replace("<!--", "{/*").replace("-->", "*/}"),
        ),
    ] {
        let project = project().with(path, &page);
        assert_eq!(project.run(&[&["pin", path], style].concat()).status, 0);
        assert_eq!(project.read(path), format!("{scope}{pinned}"));
    }
}

#[test]
fn addsup_renders_each_form_as_it_does_a_link() {
    let html = |text: &str| {
        let project = Project::new(
            EXAMPLES,
            &format!("<!-- example: e -->\n<!-- addsup: live -->\n\n{text}"),
        );
        let run = project.run(&["build"]);
        assert_eq!(run.status, 0, "{}", run.stdout);
        project.read("site/page/index.html")
    };
    assert_eq!(
        html(
            "## At 96<!--=after-->\n\nFrom *80*<!--=low--> to [96](=after), or [at 96<!--=after-->](/)."
        ),
        html("## At [96](=after)\n\nFrom *[80](=low)* to [96](=after), or [at [96](=after)](/)."),
    );
    let raw = html(
        "<p>From 80<!--=low--> to <b>96</b> shares<!--=after--></p>\n\n| <!--=prices--> |\n|-|\n|100|\n|80|\n|96|",
    );
    assert!(
        !raw.contains("<!--=") && raw.contains("96</span></span></b> shares</p>"),
        "{}",
        &raw[raw.find("<p>From").unwrap()..]
    );
}

#[test]
fn a_comment_that_just_misses_being_a_pin_is_refused() {
    #[rustfmt::skip]
    let notes = [
        "96<!--=====-->", "96<!--TODO-->", "96<!-- = 8 boxes × 12 -->", "96<!-- width=3 -->",
        "96<!--== Part two ==-->", "96<!--==Results==-->", "96 <!-- == Results -->",
        "<!--after=-->", "Text<!--==after-->", "`96<!--after=-->`", "96<!-- =e.after-->",
        "If x <= y --> z", "96\n\n<!--after=-->",
    ];
    #[rustfmt::skip]
    let refused = [
        "96<!--e.after=-->", "96<!--==e.after-->", "96<!-- == e.after -->", "96<!--=e.after=-->",
        "**96**<!--:=e.after-->", "96 shares<!--?=e.after-->", "96 <!--(=e.after)-->",
        "96<!--pin=e.after-->", "96<!-- = -e.loss -->", "96<!-- = 2 * e.after -->",
    ];
    assert_both("", "bad-pin", &notes, &refused);
    let misopened = ["96<!=e.after-->", "96<!-=e.after-->", "96<--=e.after-->"];
    assert_both("", "bad-directive", &[], &misopened);
}
