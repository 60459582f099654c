//! A pin is read whole, and no number of a strict page is invisible.

use crate::support::{Project, assert_prose};

const EXAMPLES: &str = r#"[e]
start = "$100"
low = "$80"
gain = "20%"
after = "grow(low, gain)"
drop = "percent_change(start, low)"
net = "percent_change(start, after)"
back = "recovery_gain(start, low)"
sales = "$2.5 million"
rates = ["-20%", "20%"]
amounts = [2500000, 40000]
millions = [2.5, 0.04]
walk = "5 km"
half = "start / 2"
"#;
const SCOPE: &str = "<!-- example: e -->\n\n";

fn assert_pages(strict: bool, prefix: &str, code: &str, right: &[&str], wrong: &[&str]) {
    let project = Project::empty().with("examples.toml", EXAMPLES);
    project.write("addsup.toml", format!("[check]\nstrict = {strict}\n"));
    project.assert_pages(&["check"], prefix, code, right, wrong);
}

#[test]
fn a_sign_or_a_scale_counts_however_it_is_spaced() {
    #[rustfmt::skip]
    assert_pages(true, SCOPE, "stale-figure", &[
        "[− 20%](=drop)", "[$2.5 M](=sales)", "[2.5 M](=sales)", "[USD 2.5 mln](=sales)",
        "[$2.5$ million](=sales)", "[$96$](=after) million", "[25 hundred](=sales/1000)",
        "[96 shares](=after)", "[5 p.p.](=back-gain)", "[Price – 96](=after)", "[$96 T-shirts](=after)",
    ], &[
        "[− 20%](=gain)", "[−CHF 96](=after)", r"[$-\,96$](=after)", "[−$96$](=after)", "[- $ 96](=after)",
        "[$96 M](=after)", "[96 k](=after)", "[$96 bln](=after)", "[₹96 Cr](=after)", "[96 hundred](=after)",
        "[$96$ million](=after)", "[96 thousand million](=after*1000)",
    ]);
    let operations = [
        r"[$\sqrt{96}$](=after)",
        "[96²](=after)",
        "[twice 96](=after)",
        r"[$\ln 96$](=after)",
    ];
    assert_pages(
        true,
        SCOPE,
        "bad-pin",
        &["[96 m²](=after)", "[96!](=after)"],
        &operations,
    );
    let units = ["[80 cents](=low)", "[5 miles](=walk)", "[5](=walk) miles"];
    assert_pages(
        true,
        SCOPE,
        "wrong-unit",
        &["[5 kilometres](=walk)", "[80 dollars](=low)"],
        &units,
    );
}

#[test]
fn a_change_must_fit_the_words_that_govern_it() {
    #[rustfmt::skip]
    assert_pages(true, SCOPE, "stale-figure", &[
        "It fell [20%](=gain).", "It fell [20%](=drop).", "It is −[4%](=net).", "It is −[4%](=-net).",
        "It fell to [$80](=low).", "After the fall, it takes [25%](=back).", "It did not fall [25%](=back).",
        "You undo the loss by [25%](=back).", "[25%](=back) recovers losses.",
    ], &[
        "It fell [25%](=back).", "It is −[25%](=back).", "A [25%](=back) loss.", "It ends [25%](=back) lower.",
        "A drop of [25%](=back).", "It rose [20%](=drop).", "They cut prices by [25%](=back).",
    ]);
    assert_pages(
        false,
        SCOPE,
        "unmatched-figure",
        &["It rose 25%.", "It fell 20%."],
        &["It fell 25%.", "It is 25% lower.", "5 miles"],
    );
}

#[test]
fn each_language_has_its_own_marks_and_words() {
    let page = |(language, text, formula)| {
        format!("---\nlanguage: {language}\nexample: e\n---\n[{text}](={formula})")
    };
    #[rustfmt::skip]
    let right = [
        ("fr", "2,5 M€", "sales+0"), ("ar", "٢٠٪", "gain"), ("fa", "۲٫۵ میلیون", "sales"), ("tr", "%20", "gain"),
        ("tr", "yüzde 20", "gain"), ("ru", "2,5 млн", "sales"), ("sw", "milioni 2.5", "sales"), ("en-ZA", "2,5 million", "sales"),
        ("ko", "250만", "sales"), ("de-AT", "2.500.000", "sales"), ("my", "၉၆", "after"), ("pl", "20 procent", "gain"),
        ("en-IN", "₹25L", "sales+0"), ("en-IN", "96 L", "after"), ("th", "96 ลูก", "after"), ("id", "2,5 juta", "sales"),
    ].map(page);
    #[rustfmt::skip]
    let wrong = [
        ("de", "96 Tsd. €", "after"), ("fr", "96 Md€", "after"), ("ar", "0.2٪", "gain"), ("zh", "96万亿", "after*10000"),
        ("pl", "96 tys.", "after"), ("sw", "elfu 96", "after"), ("tr", "%96", "after"), ("hi", "96 लाख", "after"),
    ].map(page);
    let [right, wrong] =
        [&right[..], &wrong].map(|it| it.iter().map(String::as_str).collect::<Vec<_>>());
    assert_pages(true, "", "stale-figure", &right, &wrong);
}

#[test]
fn a_header_may_hold_the_scale_of_its_column() {
    let table = |(header, first, second)| format!("| {header} |\n|---|\n| {first} |\n| {second} |");
    let right = [
        ("[Move (%)](=rates)", "-20", "20"),
        ("[Move (%)](=rates)", "-20%", "20%"),
        ("[Sales ($m)](=amounts)", "2.5", "0.04"),
        ("[Sales ($m)](=millions)", "2.5", "0.04"),
        ("[Sales](=amounts), in thousands", "2,500", "40"),
        ("[Sales ($000)](=amounts)", "2,500", "40"),
    ]
    .map(table);
    let wrong = [
        ("[Move (%)](=rates)", "-0.2", "0.2"),
        ("[Sales ($m)](=amounts)", "2,500,000", "40,000"),
        ("[Sales (m)](=amounts)", "2.5", "0.04"),
        ("[Sales ($k)](=amounts)", "2,500", "40,000"),
    ]
    .map(table);
    let [right, wrong] =
        [&right[..], &wrong].map(|it| it.iter().map(String::as_str).collect::<Vec<_>>());
    assert_pages(true, SCOPE, "stale-figure", &right, &wrong);
}

#[test]
fn a_quantity_is_no_label_year_or_section() {
    #[rustfmt::skip]
    assert_pages(true, "", "unpinned-figure", &[
        "See Steps 2 and 3, from March 2008.", "In 2008 prices fell.", "in 2000 dollars", "## 2. Ending well",
        "## 2 Methods", "Two years later", "$a^2 + b^2 = c^2$", "page 45 shows it", "a million reasons", "AMD64",
    ], &[
        "In recent years 250 banks failed.", "In most cases 95 is enough.", "We invested in 1200 shares.",
        "On a typical day 300 people come.", "It is 1200–1400 dollars.", "It costs PLN95.", "## 15 Years to Double",
        "<div><span>Gain</span><span>35</span></div>", "$A = P e^{0.07t}$", "It gains thirty percent.",
        "It costs two million.", "It costs ten dollars.", "---\nlanguage: de\n---\nZum Beispiel 95 Aktien.",
    ]);
}

#[test]
fn math_has_pins_and_the_constants_of_its_formulas() {
    let right = [
        r"$100 / 2 = 50$",
        r"$\frac12 \times 100 = 50$",
        r"$100 \times (1-20\%) = 80$",
        r"$p < \pin{literal}{0.05}$",
    ];
    assert_pages(true, SCOPE, "unmatched-figure", &right, &["$240 / 3 = 80$"]);
    let right = [
        r"$r = \pin{gain}{20}\%$",
        r"$x^\pin{low}{80}$",
        r"$\pin{low}{80} + \pin{after-low}{16} = 96$",
    ];
    assert_pages(
        true,
        SCOPE,
        "stale-figure",
        &right,
        &[r"$b = \pin{low}{96}$"],
    );
    let unreadable = [
        r"$\pin{low}$",
        r"$\pin{low}{8}0$",
        "<!-- addsup: live -->\n\n$\\pin{low}{80}$",
    ];
    assert_pages(true, SCOPE, "bad-pin", &[], &unreadable);
    let project = Project::new(EXAMPLES, r"# $P = \pin{e.low}{80}$");
    assert_eq!(project.run(&["build"]).status, 0);
    let html = project.read("site/page/index.html");
    assert!(html.contains("<mn>80</mn>") && !html.contains("e.low"));
}

#[test]
fn a_scope_that_covers_nothing_is_refused() {
    let wrong = [
        "## A\n\n<!-- example: e -->\n## B\n\n95",
        "95\n\n<!-- example: e -->",
    ];
    assert_pages(
        false,
        "",
        "bad-directive",
        &["<!-- example: e -->\n# A\n\n96", "96 <!-- example: e -->"],
        &wrong,
    );
}

#[test]
fn money_is_no_label_and_a_short_rate_is_not_rounded() {
    let wrong = [
        "$80 + 20% = $100",
        "$2 million + $3 million = $5",
        "$10,000 × 1.005^360 = $70,000",
    ];
    assert_prose(
        "wrong-equation",
        &["$80 + 20% = $96", "100 − 15% = 85%", "2 × 3 hundred = 600"],
        &wrong,
    );
}

#[test]
fn coverage_lists_what_is_not_a_figure() {
    let project =
        Project::empty().with("a.md", "Step 2 of `x = 5`, on 2024-01-31, has $y = 2x$.\n");
    let report = project.json(&["coverage", "a.md", "--min", "100"]);
    let unread = report["pages"][0]["unread"].as_array().unwrap().iter();
    let unread: Vec<_> = unread
        .map(|it| format!("{} {}", it["text"], it["reason"]).replace('"', ""))
        .collect();
    assert_eq!(
        unread,
        ["2 label", "5 code", "2024-01-31 date", "2 formula"]
    );
    assert_eq!(report["summary"]["covered"], 100.0);
}
