//! Comprehensions, `scan`, `solve`, and the functions of money, statistics, chance and angles.

use crate::support::Project;

/// The value in full, or else the error's message and the part of the formula that it points at.
fn result(formula: &str) -> String {
    fn written(value: &addsup::Value) -> String {
        match value {
            addsup::Value::Number { number, .. } => number.to_string(),
            addsup::Value::List(list) => {
                list.items.iter().map(written).collect::<Vec<_>>().join(" ")
            }
            other => format!("{other:?}"),
        }
    }
    match addsup::evaluate(formula) {
        Ok(value) => written(&value),
        Err(error) => format!("{} @ {}", error.message, &formula[error.range.clone()]),
    }
}

#[track_caller]
fn assert_results(cases: &[(&str, &str)]) {
    for (formula, expected) in cases {
        assert_eq!(result(formula), *expected, "{formula}");
    }
}

#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (formula, expected) in cases {
        let found = result(formula);
        assert!(
            found.contains(" @ ") && found.contains(expected),
            "{formula}: {found}"
        );
    }
}

#[test]
fn lists_are_made_and_filtered() {
    assert_results(&[
        ("[k^2 for k in range(1, 5) if k != 3]", "1 4 16 25"),
        ("[1 / k for k in [0, 2] if k > 0]", "0.5"),
        (
            "count([a for a in range(1, 6) for b in range(1, 6) if a + b == 7])",
            "6",
        ),
        ("[sum([k for k in range(1, k)]) for k in [2, 3]]", "3 6"),
        ("[for + in for for in [1] for in in [2]]", "3"),
        ("[pi for pi in [3]]", "3"),
        ("[5, 6, 7][[1, 2, 3] != 2]", "5 7"),
        ("scan([1, 2, 3], 10, (s, x) -> s * x)", "10 20 60"),
        ("count(scan([], 1, (s, x) -> s))", "0"),
    ]);
    assert_refused(&[
        (
            "[1 / k for k in [1, 0]]",
            "divides by zero (where k is 0) @ 1 / k",
        ),
        (
            "[k for k in 3]",
            "expected a list, but found the number 3 @ 3",
        ),
        ("[[k] for k in [1]]", "expected one value"),
        ("[k for k in [1] if k]", "expected a comparison"),
        ("[k for k in [1]][0] + k", "no value `k`"),
        ("[1, 2][[true]]", "differ in length"),
        ("scan([1], 0, x -> x)", "`(state, item) -> …` @ x -> x"),
        ("sum(x -> x)", "@ x -> x"),
        ("_normal(1)", "no function"),
        (
            "[0 for a in range(1, 2000) for b in range(1, 2000)]",
            "at most 1000000 values",
        ),
    ]);
}

#[test]
fn solve_finds_one_zero_or_says_why_not() {
    assert_results(&[
        (
            "solve(x -> x^2 - 2, 2, 0)",
            "1.41421356237309504880168872420969807857",
        ),
        ("solve(x -> 7 * x - 100, 0, 1000)", "100/7"),
        ("solve(x -> exp(x) - 2, 0, 9) == ln(2)", "Bool(true)"),
        ("solve(x -> x^2, -1, 3)", "0"),
        ("solve(x -> (x - 1/3)^3, 0, 1)", "1/3"),
        ("solve(x -> x^2 - 9, -10, 10, -1)", "-3"),
        ("solve(x -> x - 1e-30, 0, 1e9) * 1e30", "1"),
    ]);
    assert_refused(&[
        ("solve(x -> x^2 + 1, -1, 1)", "above zero at both bounds"),
        ("solve(x -> sin(x), 1, 10)", "more than once"),
        ("solve(x -> 1 / (x - 0.3), 0, 1)", "zero"),
        ("solve(x -> tan(x), 1, 2)", "jumps over zero"),
        ("solve(x -> if(x > 0, 1, -1), -1, 1)", "jumps over zero"),
        (
            "solve(x -> round(x, 2) - 5.005, 0, 1e12)",
            "jumps over zero",
        ),
        ("solve(x -> round(x, 2) - 5.01, 0, 9)", "zero all around"),
        ("solve(x -> ln(x), 0, 2)", "(where x is 0) @ ln(x)"),
    ]);
}

#[test]
fn a_rational_result_is_exact() {
    assert_results(&[
        (
            "[sin(pi), cos(pi / 3), sin(-7 * pi / 6), tan(3 * pi / 4), cos(1e9 * pi)]",
            "0 0.5 0.5 -1 1",
        ),
        (
            "[asin(0.5), acos(-0.5), atan(-1), acos(1)] / pi",
            "1/6 2/3 -0.25 0",
        ),
        ("[log10(0.001), log(2, 8), log(1, 5)]", "-3 1/3 0"),
        (
            "[binomial_pmf(2, 3, 1/6), binomial_cdf(1.5, 3, 1/6), binomial_pmf(4, 3, 0.5)]",
            "5/72 25/27 0",
        ),
        ("sum(binomial_pmf(range(0, 60), 60, 1/6))", "1"),
        (
            "[t_cdf(-1, 1), t_inv(0.5, 4), normal_cdf(3, 3, 2), normal_inv(0.5, 7, 2)]",
            "0.25 0 0.5 7",
        ),
        ("rate(360, pmt(0.5%, 360, 1000), 1000)", "0.005"),
        ("nper(1/3, pmt(1/3, 7, 1000, 50, 1), 1000, 50, 1)", "7"),
        ("sum(ppmt(1%, range(1, 12), 12, 1000))", "-1000"),
        (
            "[geometric_mean([2/3, 3, 4]), correlation([1, 2, 4], [7, 5, 1])]",
            "2 -1",
        ),
        (
            "[mod(7.8, -2.3), gcd(0, -12), lcm([4, 6]), lcm(0, 3), choose(3, 5), factorial(0)]",
            "-1.4 12 12 0 0 1",
        ),
        (
            "[mode([3]), mode([1, 2, 2, 3]), percentile([4, 1], 0), percentile([4, 1], 1)]",
            "3 2 1 4",
        ),
        ("histogram([0, 1, 2, 2, 9], [1, 2, 3])", "1 2"),
    ]);
}

#[test]
fn the_fortieth_digit_decides_nothing() {
    assert_results(&[
        (
            "[ceil(ln(32) / ln(2)), 1 / 2 * cos(pi / 6)^2, sqrt(2)^2 - 2]",
            "5 0.375 0",
        ),
        ("sin(1)^2 + cos(1)^2 == 1", "Bool(true)"),
        ("round((1 - normal_cdf(13.2)) * 1e40, 2)", "4.39"),
        ("round(2 * (1 - t_cdf(30, 200)) * 1e76, 2)", "5.72"),
        (
            "solve(x -> (x - 1.1) * (x - 2.3) * (x - 3.7), 0, 1000, 3.5)",
            "3.7",
        ),
    ]);
}

/// The digits come from mpmath, at 150 digits.
#[test]
fn an_irrational_result_has_forty_right_digits() {
    assert_results(&[
        ("sin(1e15)", "0.8582727931702358355238863908484066466002"),
        (
            "tan(1.5707963)",
            "37320539.58671654132004064246540849411207",
        ),
        (
            "acos(0.999999)",
            "0.001414213680224251763071795772655648464026",
        ),
        ("atan(-7)", "-1.428899272190732696418470074537198359091"),
        ("log10(2)", "0.3010299956639811952137388947244930267682"),
        (
            "normal_cdf(1.96)",
            "0.9750021048517795658634157309591628099775",
        ),
        (
            "normal_cdf(-12) * 1e33",
            "1.776482112077678997696171001845557092393",
        ),
        (
            "normal_pdf(42, 40, 1.5)",
            "0.1093400497839957465252457598753299474597",
        ),
        (
            "normal_inv(1e-9)",
            "-5.997807015007686871562310204911537419595",
        ),
        (
            "t_cdf(-2.1, 7.5)",
            "0.03561853572903908470542345502259479213729",
        ),
        (
            "t_inv(97.5%, 29)",
            "2.045229642132704298193772221507074957687",
        ),
        (
            "binomial_cdf(1000, 10000, 0.1)",
            "0.508421039265265847063744634928010156965",
        ),
        (
            "poisson_cdf(100, 100)",
            "0.5265621985299984703766063928951095816614",
        ),
        (
            "pmt(3%, 12.2, 100)",
            "-9.909025974823748261013816035660500602691",
        ),
        (
            "rate(48, -200, 8000)",
            "0.007701472488202043815969130104399992149132",
        ),
        (
            r#"xirr([-1000, 200, 950], ["2024-01-01", "2024-07-01", "2025-03-01"])"#,
            "0.1432084593965290127892124489203420588201",
        ),
    ]);
}

#[test]
fn outside_its_domain_a_function_says_why() {
    assert_refused(&[
        ("tan(pi / 2)", "a right angle has no tangent"),
        ("sin(1e20)", "smaller than 10^20"),
        ("asin(1.1)", "between −1 and 1"),
        ("log(2, 1)", "not 1"),
        ("gcd(1.5, 3)", "whole number"),
        ("choose(5, 2.5)", "whole"),
        ("binomial_pmf(1, 3, 30)", "between 0% and 100%"),
        ("normal_inv(1, 0, 1)", "below 100%"),
        ("percentile([1], 90)", "as in `90%`"),
        ("mode([1, 1, 2, 2])", "no one value"),
        ("stdev([1])", "at least two"),
        ("slope([1, 2], [3, 3])", "never vary"),
        ("pmt(1%, 0, 5)", "`pmt(1%, 0, 5)` has no value"),
        ("nper(10%, -5, 100)", "cover the interest"),
        ("rate(10, 5, 100)", "both money paid out"),
        (
            r#"xirr([-1, 2.3, -1.32], ["2021-01-01", "2022-01-01", "2023-01-01"])"#,
            "more than one",
        ),
        (r#"add_days("9999-12-31", 1)"#, "the calendar"),
        (r#"add_days("2026-02-30", 1)"#, "a day of the calendar"),
    ]);
}

const WITH_UNITS: &str = r#"[a]
angle = "30°"
speed = "20 m/s"
g = "9.8 m/s²"
legs = ["1 km", "500 m"]
warm = ["10 °C", "20 °C", "30 °C"]
loan = "$1,000"
start = 2026-01-31
steep = { value = "asin(0.5)", unit = "°" }
lands = "solve(t -> speed * sin(angle) * t - g * t^2 / 2, 1 s, 1 min)"
walked = "scan(legs, 0, (so_far, leg) -> so_far + leg + 100 m)"
metres = "scan(legs, 1 m, (so_far, leg) -> leg + so_far)"
long = "[leg for leg in legs if leg > 600 m]"
"#;

#[test]
fn units_go_through_the_new_forms() {
    let project = Project::empty()
        .with("examples.toml", WITH_UNITS)
        .with("addsup.toml", "[check]\nunits = true\n");
    let check = |code, right: &[&str], wrong: &[&str]| {
        project.assert_pages(&["check"], "<!-- example: a -->\n\n", code, right, wrong);
    };
    #[rustfmt::skip]
    let right = [
        "[524 m](=2*pi*legs[0]*angle/360°)", "[2 m](<=slope([1 m, 2 m, 3 m], warm) * (20 °C - 0 °C)>)",
        "[0.5](=sin(angle))", "[30°](=steep)", "[0.52 rad](=steep)", "[2.04 s](=lands)", "[1.7 km](=walked[-1])", "[1,501 m](=metres[-1])",
        "[1 km](=sum(long))", "[18 °F](=stdev(warm))", "[68 °F](=percentile(warm,50%))", "[−$88.85](=pmt(1%,12,loan))",
        "[1%](<=rate(12, -$88.85, loan)>)", "[0.84](<=normal_cdf(1100 m, 1 km, 100 m)>)", "[30 min](<=mod(90 min, 1 h)>)",
        "[February 14](<=add_days(start, 2 weeks)>)", "[31 January 2027](<=add_months(start, 1 year)>)",
        "[4 weeks](=days_between(start,add_months(start,1)))", "[1](<=histogram(legs, [0 m, 600 m])[0]>)",
    ];
    check(
        "stale-figure",
        &right,
        &[
            "[28 weeks](=days_between(start,add_months(start,1)))",
            "[0.52°](=asin(0.5))",
        ],
    );
    #[rustfmt::skip]
    check("wrong-unit", &[], &[
        "[1](=2*pi*legs[0]*angle/360)", "[1](=legs[0]*angle/180)", "[1](<=sin(2 * pi * 60 rpm * 1 s)>)",
        "[1](<=slope([1 m, 2 m, 3 m], warm) * 20 °C>)", "[1](=sin(speed))", "[0.5](=sin(angle*pi/180))", "[30](=asin(0.5)*180/pi)", "[1](<=scan(legs, 1 s, (s, x) → x)[0]>)",
        "[1](<=solve(t -\\> g * t - speed, 0, 9)>)", "[1](<=normal_cdf(1 m, 1 s, 1 m)>)", "[1](<=pmt(1%, 1 year, loan)>)",
    ]);
}

#[test]
fn without_units_degrees_are_not_taken_for_radians() {
    let project = Project::new("[a]\nangle = '30°'\nx = 'sin(angle)'\n", "Text.\n");
    assert_eq!(project.faults(&["check"]), ["bad-formula@examples.toml:3"]);
}

#[test]
fn pi_is_a_constant_unless_the_author_has_one() {
    let examples = "[a]\nhalf = '1/pi'\n[b]\npi = 3\nown = 'pi + area(1)'\n[functions]\n'area(r)' = 'pi * r^2'\n";
    let project = Project::new(
        examples,
        "[0.318](=a.half), [6.14](=b.own), [3.1416](=π)\n\n<!-- example: b -->\n\n[3](=pi)\n",
    );
    assert_eq!(project.faults(&["check"]), [""; 0]);
}

const LOAN: &str = "[a]\nmonth = 'range(1, 12)'\npaid = 'month * 1.25'\nnames = ['x', 'y']\nwarm = ['1 °C', '2 °C']\nfar = ['1 km', '2 km']\n";

fn with_block(kind: &str, body: &str) -> Project {
    let page = format!("<!-- example: a -->\n\n```{kind}\n{body}\n```\n");
    Project::new(LOAN, &page).with("addsup.toml", "[check]\nunits = true\n")
}

/// The text of each row of the page's table.
fn rows(project: &Project) -> Vec<String> {
    assert_eq!(project.faults(&["build"]), [""; 0]);
    let html = project.read("site/page/index.html");
    let table = &html[html.find("<thead>").unwrap()..html.find("</table>").unwrap()];
    let text = |row: &str| {
        let cells = row.split('<').filter_map(|it| Some(it.split_once('>')?.1));
        cells
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join("|")
    };
    table.split("<tr").skip(1).map(text).collect()
}

#[test]
fn a_table_shows_some_rows_and_the_total_of_all() {
    let body = "columns = ['month', { value = 'paid', label = 'Paid', format = '$0.00' }]\nrows = ['1:3', 2, '-2']\ntotals = ['Paid']";
    assert_eq!(
        rows(&with_block("table", body)),
        [
            "month|Paid",
            "…",
            "2|$2.50",
            "3|$3.75",
            "…",
            "11|$13.75",
            "…",
            "Total|$97.50"
        ]
    );
    let body = "columns = [{ value = 'far', format = '0,000 m' }]\ntotals = ['far']";
    assert_eq!(
        rows(&with_block("table", body)),
        ["far", "1,000 m", "2,000 m", "Total 3,000 m"]
    );
}

#[test]
fn a_histogram_counts_every_value_once() {
    assert_eq!(
        rows(&with_block(
            "chart",
            "kind = 'histogram'\nseries = ['month']\nedges = [0, 6, 12]"
        )),
        ["month|Count", "0 to under 6|5", "6 to 12|7"]
    );
    let counted = rows(&with_block("chart", "kind = 'histogram'\nseries = ['far']"));
    assert_eq!(
        counted[1..],
        [
            "1.0 km to under 1.5 km|1",
            "1.5 km to under 2.0 km|0",
            "2.0 km to 2.5 km|1"
        ]
    );
}

#[test]
fn a_block_that_would_mislead_is_refused() {
    for (kind, body, code) in [
        ("table", "columns = ['month']\nrows = ['12']", "bad-block"),
        ("table", "columns = ['month']\nrows = ['1-3']", "bad-block"),
        (
            "table",
            "columns = ['month']\ntotals = ['paid']",
            "bad-block",
        ),
        (
            "table",
            "columns = ['names']\ntotals = ['names']",
            "bad-block",
        ),
        (
            "table",
            "columns = ['warm']\ntotals = ['warm']",
            "bad-block",
        ),
        (
            "table",
            "title = 'A'\ncolumns = [{ value = 'far', format = '0 kg' }]",
            "wrong-unit",
        ),
        (
            "table",
            "title = 'A'\ncolumns = [{ value = 'far', lable = 'x' }]",
            "bad-block",
        ),
        (
            "table",
            "title = 'A'\ncolumns = [{ value = 'far', label = 'After 77 km' }]",
            "unmatched-figure",
        ),
        ("chart", "series = ['month']\nkind = 'scatter'", "bad-block"),
        ("chart", "series = ['month']\nlines = ['paid']", "bad-block"),
        (
            "chart",
            "kind = 'histogram'\nseries = ['month']\nedges = [0, 5, 10]",
            "bad-block",
        ),
        (
            "chart",
            "kind = 'histogram'\nseries = ['month']\nedges = [0, 5, 20]",
            "bad-block",
        ),
    ] {
        let faults = with_block(kind, body).faults(&["check"]);
        assert_eq!(faults, [format!("{code}@content/page.md:5")], "{body}");
    }
}
