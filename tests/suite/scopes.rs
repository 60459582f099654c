use crate::fixtures::{EVEN, IN_BAKERY, IN_EVEN};
use crate::support::Project;

fn errors(page: &str) -> Vec<String> {
    let faults = Project::new(EVEN, page).faults(&["check"]);
    faults
        .into_iter()
        .filter(|fault| !fault.starts_with("unused"))
        .map(|fault| fault.replace("content/page.md:", ""))
        .collect()
}

#[test]
fn every_figure_in_a_scope_agrees_with_a_value() {
    let right = [
        "From 100 to 80, then 4% short at $96.00, or 80/100 of it.",
        "Step 2, on 2024-03-01 at 09:30, `57`.",
        "## 2. Ending at 96",
        "| a |\n|-|\n| (4%) |",
        "$P_{t-3} \\times 100$ and (end − start) ÷ start × 100 and start / end − 1",
        "Gains of 20 to 25%.",
        "C = 2πr, P = 2(w + h), ½mv², x > 0, $\\tfrac12 m v^2$ and $2 m v$",
        "100 × 0.8^2 + 16 = 80",
    ];
    let wrong = [
        "It ends at 95.",
        "It ends at +4%.",
        "It ends at **9**5.",
        "### Ending at 95",
        "## 95 Is Not Even",
        "| a |\n|-|\n| (96) |",
        "<div>It ends at 95.</div>",
        "<img alt=\"At 95\" src=\"https://example.org/a.png\">",
        "![At 95](https://example.org/a.png)",
        "[a](https://example.org/ \"At 95\")",
        "$P = 95$",
        "$V = 90(1 + r)^n$",
        "It holds 2 - a big loss.",
        "It weighs 95g.",
        "It is 2× faster.",
        "Take 1/day.",
        "Flour · 2 kg",
        "$2\\,\\mathrm{kg}$",
        "$w = 2\\,\\text{kg}$",
        "> # A quoted heading\n\nIt ends at 95.",
    ];
    Project::new(EVEN, "").assert_pages(&["check"], IN_EVEN, "unmatched-figure", &right, &wrong);
}

#[test]
fn short_lists_match_and_long_ones_need_pins() {
    Project::new(EVEN, "").assert_pages(
        &["check"],
        IN_BAKERY,
        "unmatched-figure",
        &["55 on one day"],
        &["56 on one day"],
    );
    let project = Project::new("[a]\nxs = \"range(1, 25)\"", "");
    project.assert_pages(
        &["check"],
        "<!-- example: a -->\n",
        "unmatched-figure",
        &["[7](=xs[6])"],
        &["7"],
    );
}

#[test]
fn an_equation_starts_from_values_and_ends_at_one() {
    let right = [
        "80 × 1.2 = 96",
        "96 = 80 + 16",
        "(96 − 100) / 100 × 100 = −4%",
        "80 × (1 + 0.2) = 64 + 32 = 96",
        "$100 \\times 0.8 = 80$",
    ];
    let wrong = [
        "75 × 1.28 = 96",
        "100 + 20% × 100 = 120",
        "100 + 100 = 150 + 50",
    ];
    Project::new(EVEN, "").assert_pages(&["check"], IN_EVEN, "unmatched-figure", &right, &wrong);
}

#[test]
fn one_cause_gives_one_error() {
    assert_eq!(
        errors(&format!("{IN_EVEN}80 × 1.2 = 95")),
        ["wrong-equation@3"]
    );
    assert_eq!(
        errors(&format!("{IN_EVEN}80 × 1.2 = [95](=after)")),
        ["stale-figure@3"]
    );
    assert_eq!(
        errors(&format!("{IN_EVEN}It fell [30%](=-drop), from 100 to 80.")),
        ["stale-figure@3"]
    );
    let project = Project::new(
        "[a]\nlow = 0\nneed = \"100 / low\"",
        "<!-- example: a -->\n[25](=need) or 25",
    );
    assert_eq!(
        project.faults(&["check"]),
        ["undefined-value@examples.toml:3"]
    );
}

#[test]
fn a_scope_ends_with_its_section() {
    assert_eq!(
        errors("## A\n<!-- example: even -->\n\n### Deeper\n\n95\n\n## B\n\n57"),
        ["unmatched-figure@6"]
    );
    let nested = "<!-- example: even -->\n## A\n<!-- example: bakery -->\n1,200\n## B\n96, 1,200\n<!-- example: none -->\n57";
    assert_eq!(errors(nested), ["unmatched-figure@6"]);
    assert_eq!(
        errors("---\ntitle: A\ndescription: >\n  Why 95\nexample: [even, bakery]\n---\n96, 1,200"),
        ["unmatched-figure@3"]
    );
}

#[test]
fn strict_prose_needs_pins_where_they_can_go() {
    let project = Project::new(EVEN, "").with(
        "addsup.toml",
        "[check]\nstrict = true\nignore = [\"Route 66\"]",
    );
    let in_even = |text| format!("{IN_EVEN}{text}");
    let right = [
        "Route\u{A0}66",
        "2 + 2 = 4",
        "[57](=literal)",
        "(End − start) ÷ start × 100",
        &in_even("<p>96</p>\n\n$P = 96$ in two steps"),
    ];
    let wrong = [
        "57",
        "Route 666",
        "$P = 96$",
        &in_even("It is 96."),
        &in_even("It adds sixteen."),
    ];
    project.assert_pages(&["check"], "", "unpinned-figure", &right, &wrong);
}

#[test]
fn live_prose_needs_pins_even_in_equations() {
    let right = ["[80](=low) + [16](=added) = [96](=after)"];
    let prefix = format!("{IN_EVEN}<!-- addsup: live -->\n\n");
    Project::new(EVEN, "").assert_pages(
        &["check"],
        &prefix,
        "unpinned-figure",
        &right,
        &["It is 96.", "80 + 16 = [96](=after)"],
    );
}

#[test]
fn an_exemption_covers_one_block() {
    let skip = |text: &str| errors(&format!("{IN_EVEN}<!-- addsup: skip -->\n{text}"));
    assert_eq!(
        skip("- 57\n- 2 + 2 = 5\n\n  [1](=low)\n\n58"),
        ["unmatched-figure@9"]
    );
    assert_eq!(skip("```\n57\n```\n58"), ["unmatched-figure@7"]);
    assert_eq!(skip("<div>57</div>\n\n58"), ["unmatched-figure@6"]);
    assert_eq!(
        errors(&format!(
            "{IN_EVEN}<!-- addsup: wrong -->\nYou might expect 104."
        )),
        [""; 0]
    );
}

#[test]
fn a_directive_that_cannot_hold_is_an_error() {
    let right = [
        "<!-- an ordinary comment -->",
        "<!-- examples are welcome here! -->",
        "<!-- sample: rate -->",
    ];
    let wrong = [
        "<!-- addsup: skpi -->\nText.",
        "<!-- addsup: wrong -->\n2 + 2 = 4",
        "<!-- exmaple: even -->\n[96](=after)",
        "<!-- example even -->",
        "<!-- addsup: skip -->",
        "57 <!-- addsup: skip -->\n\n58",
        "<!-- addsup: live -->",
        "+++\nexmaple = \"even\"\n+++",
        "<!-- example: a b -->",
    ];
    Project::new(EVEN, "").assert_pages(&["check"], "", "bad-directive", &right, &wrong);
}

#[test]
fn a_rule_that_is_off_does_not_let_a_scope_pass() {
    let settings = "[check]\nrules = { wrong-equation = \"off\" }";
    let project = Project::new(
        EVEN,
        "2 + 2 = 5\n\n<!-- example: even, bakery -->\n80 + 16 = 95",
    )
    .with("addsup.toml", settings);
    assert_eq!(
        project.faults(&["check"]),
        ["unmatched-figure@content/page.md:4"]
    );
}

#[test]
fn a_scope_that_was_meant_but_not_set_is_an_error() {
    let wrong = [
        "<!-- addsup example: even -->",
        "---\nexample:\n---",
        "+++\n[extra]\nexample = \"even\"\n+++",
    ];
    Project::new(EVEN, "").assert_pages(&["check"], "", "bad-directive", &[], &wrong);
}
