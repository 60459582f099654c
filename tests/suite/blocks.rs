//! Blocks and pins as they are built, before any script runs.

use crate::support::Project;

const EXAMPLES: &str = r#"
[holding]
start = { value = "$100", label = "Starting price", min = 0 }
end = { value = 80, label = "Ending <b>price</b>" }
cash = -4
third = "start / 3"
whole = "third * 3"
net = "end - cash"
recovery = { value = "recovery_gain(start, end)", label = "Gain to recover", format = "+0.0%" }
late = { value = 7, label = "After 55 days" }
prices = ["$110", "$99", "$118.80"]
doubled = "prices * 2"
years = [2021, 2022, 2023]
names = ["a", "b", "c"]
"#;

const SCOPE: &str = "<!-- example: holding -->\n\n";

fn fence(kind: &str, body: &str) -> String {
    format!("```{kind}\n{body}\n```\n")
}

fn built(page: &str) -> String {
    let project = Project::new(EXAMPLES, &format!("{SCOPE}{page}"));
    let run = project.run(&["build"]);
    assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
    project.read("site/page/index.html")
}

/// The text of the page's first block, with one space wherever tags stood.
fn shown(page: &str) -> String {
    let html = built(page);
    let block = &html[html.find("<figure").unwrap()..html.find("</figure>").unwrap()];
    let texts = block
        .split('<')
        .filter_map(|part| Some(part.split_once('>')?.1));
    texts
        .flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" ")
}

fn assert_refused(code: &str, right: &[String], wrong: &[String]) {
    let [right, wrong] =
        [right, wrong].map(|pages| pages.iter().map(String::as_str).collect::<Vec<_>>());
    Project::new(EXAMPLES, "").assert_pages(&["check"], SCOPE, code, &right, &wrong);
}

#[test]
fn a_calculator_is_filled_in_and_its_labels_stay_text() {
    let html = built(&fence(
        "calculator",
        "inputs = ['start', 'end']\noutputs = ['recovery']",
    ));
    assert!(
        html.contains("$<input name=\"start\" value=\"100\""),
        "{html}"
    );
    assert!(html.contains("<output name=\"recovery\">+25.0%</output>"));
    assert!(!html.contains("<b>"));
}

#[test]
fn only_what_an_input_can_change_is_exported() {
    let html = built(&fence(
        "calculator",
        "inputs = ['cash']\noutputs = ['net', 'recovery']",
    ));
    assert!(html.contains("live/calculator.js") && html.contains("\"1/4%\""));
    assert!(!html.contains("recovery_gain") && !html.contains("live/lists.js"));
    assert!(!built(&fence("table", "columns = ['prices']")).contains("assets/live"));
}

#[test]
fn working_says_equals_only_where_its_digits_give_its_result() {
    let working = |name: &str| shown(&fence("working", &format!("values = ['{name}']")));
    assert!(working("recovery").ends_with("= $100 80 − 1 = +25.0%"));
    assert_eq!(
        working("third"),
        "third = Starting price 3 = $100 3 ≈ 33.33"
    );
    assert_eq!(working("whole"), "whole = third × 3 ≈ 33.33 × 3 ≈ 100");
    assert!(working("net").ends_with("= 80 − (−4) = 84"));
}

#[test]
fn a_pins_working_is_arithmetic_or_a_sentence_or_is_left_out() {
    for (pin, expected) in [
        (
            "[$109.27](=mean(prices))",
            Some("($110 + $99 + $118.80) / 3 ≈ $109.27"),
        ),
        (
            "[2](=sum(if(prices/3>34,1,0)))",
            Some("how many of 36.67, 33.00, 39.60 are above 34 → 2"),
        ),
        (
            "[2](=count(prices[prices>100]))",
            Some("how many of $110.00, $99.00, $118.80 are above 100 → 2"),
        ),
        ("[33](=floor(third))", Some("33.33, rounded down → 33")),
        ("[66](=floor(third)*2)", Some("33 × 2 = 66")),
        ("[27](=ceil(end/3))", Some("80 / 3, rounded up → 27")),
        (
            "[100](=max(start,end))",
            Some("the highest of $100, 80 → 100"),
        ),
        ("[160](=if(cash<0,end*2,end))", Some("80 × 2 = 160")),
        ("[9](=sqrt(end+1))", Some("√(80 + 1) = 9")),
        (
            "[b](=band(end,[50,90],names))",
            Some("80, on a scale with limits at 50, 90 → “b”"),
        ),
        ("[237.6](=doubled[-1])", Some("$118.80 × 2 = 237.6")),
        (
            "[$110](=median(prices))",
            Some("the median of $110.00, $99.00, $118.80 → $110"),
        ),
        ("[1.1](=121/median(prices))", Some("121 / 110 = 1.1")),
        ("[99](=sort(prices)[0])", None),
        ("[20](=count(range(1,20)))", None),
        ("[0.5](=normal_cdf(end,80,2))", None),
    ] {
        let html = built(pin);
        let working = html
            .split_once("data-working=\"")
            .map(|it| it.1.split('"').next().unwrap());
        assert_eq!(working, expected, "{pin}");
    }
}

#[test]
fn a_column_has_one_style_and_years_have_no_separator() {
    let table = shown(&fence("table", "columns = ['years', 'prices']"));
    assert_eq!(table, "years prices 2021 $110.00 2022 $99.00 2023 $118.80");
}

#[test]
fn a_waterfall_adds_its_total_and_gives_its_data_as_text() {
    let chart = shown(&fence(
        "chart",
        "kind = 'waterfall'\nseries = ['[end, cash, late]']\nlabels = 'names'",
    ));
    assert!(chart.ends_with("a 80 b −4 c +7 Total 83"), "{chart}");
}

#[test]
fn a_pin_carries_its_working_outside_its_text() {
    let html = built(
        "[25%](=recovery) from [80](=end), [$84](=net).\n\n| [Twice](=doubled) |\n|-|\n|220|\n|198|\n|237.6|\n",
    );
    assert!(
        html.contains("data-working=\"$100 / 80 − 1 = +25.0%\" tabindex=\"0\">25%</span>"),
        "{html}"
    );
    assert!(html.contains("data-working=\"80 − (−4) = $84\""));
    assert!(html.contains("<span class=\"pin\">80</span>"));
    assert!(html.contains("data-working=\"$99 × 2 = 198\""));
}

#[test]
fn blocks_that_cannot_hold_are_refused() {
    let right = [
        fence("chart", "series = 'prices'"),
        fence("chart", "kind = 'bar'\nseries = ['start', 'end']"),
        fence(
            "chart",
            "kind = 'waterfall'\nseries = ['prices']\nlabels = ['a', 'b', 'c', 'all']",
        ),
        fence(
            "calculator",
            "inputs = ['prices']\noutputs = ['sum(prices)']",
        ),
    ];
    let wrong = [
        fence(
            "calculator",
            "inputs = ['recovery']\noutputs = ['recovery']",
        ),
        fence("calculator", "inputs = ['names']\noutputs = ['recovery']"),
        fence(
            "calculator",
            "inputs = ['end', 'holding.end']\noutputs = ['recovery']",
        ),
        fence("calculator", "inputs = ['end']"),
        fence("working", "values = ["),
        fence("working", "values = []"),
        fence("working", "values = [4]"),
        fence("working", "value = ['net']"),
        fence("working", ""),
        fence("table", "columns = ['end']"),
        fence("table", "columns = ['prices', 'prices[1:]']"),
        fence("table", "columns = ['prices[:0]']"),
        fence("table", "columns = ['range(0, 10000)']"),
        fence("chart", "kind = 'pie'\nseries = ['prices']"),
        fence("chart", "series = ['names']"),
        fence("chart", "series = ['prices']\nlabels = ['a']"),
        fence(
            "chart",
            "kind = 'waterfall'\nseries = ['prices', 'doubled']",
        ),
    ];
    assert_refused("bad-block", &right, &wrong);
    let unknown = [
        fence("working", "values = ['recovry']"),
        fence("working", "example = 'holdin'\nvalues = ['net']"),
    ];
    assert_refused("unknown-name", &[], &unknown);
}

#[test]
fn titles_and_labels_must_agree_with_the_scope() {
    let chart = |key: &str| fence("chart", &format!("series = ['prices']\n{key}"));
    let right = [
        chart("title = 'A 25% gain'"),
        format!("<!-- addsup: skip -->\n{}", chart("title = 'A 26% gain'")),
    ];
    let wrong = [
        chart("title = 'A 26% gain'"),
        chart("labels = ['a', 'b', 'at 81']"),
        fence("working", "values = ['late']"),
    ];
    assert_refused("unmatched-figure", &right, &wrong);
}

#[test]
fn a_fault_is_placed_within_its_block_and_a_blocks_example_counts_as_used() {
    let page = "> ```working\n> example = 'holding'\n> values = ['net', 'nett']\n> ```\n";
    assert_eq!(
        Project::new(EXAMPLES, page).faults(&["check"]),
        ["unknown-name@content/page.md:3"]
    );
}

#[test]
fn a_working_names_a_statistic_and_does_not_open_it() {
    let examples = "[a]\nstart = 100\nprices = [80, 96, 120]\nratio = 'start / median(prices)'\n";
    let page = "<!-- example: a -->\n\n```working\nvalues = ['ratio']\n```\n";
    let project =
        Project::new(examples, page).with("templates/page.html", "{{ page.content | safe }}");
    assert_eq!(project.faults(&["build"]), [""; 0]);
    let html = project.read("site/page/index.html");
    assert!(html.contains("median") && !html.contains("sort"), "{html}");
}
