//! Prose that is pinned to a date or an ordinal.

use crate::support::Project;

const EXAMPLES: &str = r#"[a]
start = 2026-03-10
end = "add_days(start, 14)"
next = "add_months(start, 10)"
first = 2026-05-01
n = 12
k = 22
half = 30
share = "1/3"
"#;
const SCOPE: &str = "<!-- example: a -->\n\n";

fn in_language(language: &str) -> Project {
    let settings = format!("language = \"{language}\"\n");
    Project::empty()
        .with("examples.toml", EXAMPLES)
        .with("addsup.toml", settings)
}

/// What `fix` makes of each text.
#[track_caller]
fn assert_fixes(language: &str, cases: &[(&str, &str)]) {
    let page = |texts: Vec<&str>| format!("{SCOPE}{}\n", texts.join("\n\n"));
    let project = in_language(language).with(
        "content/page.md",
        page(cases.iter().map(|it| it.0).collect()),
    );
    project.run(&["fix"]);
    let expected = cases
        .iter()
        .map(|it| if it.1.is_empty() { it.0 } else { it.1 });
    assert_eq!(project.read("content/page.md"), page(expected.collect()));
}

#[test]
fn a_date_holds_in_any_usual_spelling() {
    #[rustfmt::skip]
    let right = [
        "[March 24, 2026](=end)", "[24 March](=end)", "[2026-03-24](=end)", "[Mar. 24th](=end)", "[the 24th of March](=end)",
        "[Tuesday, 24 Mar ’26](=end)", "[24-Mar-26](=end)", "[3/24/2026](=end)", "[24/03/26](=end)", "[10.03.2026](=start)",
        "[March 2026](=end)", "[2026](=end)", "[Tuesday](=end)", "[March twenty-fourth](=end)", "[the first of May](=first)",
        "[24<sup>th</sup> March](=end)", "Tuesday, [March 24](=end), 2026", "March [24](=end)", "it [may](=first) be late",
        "[March 24](=end) may be late", "[March 24](=end). Monday came", "the [24th](=end) of March 2026",
    ];
    #[rustfmt::skip]
    let wrong = [
        "[March 23, 2026](=end)", "[24 May](=end)", "[March 24, 2025](=end)", "[Monday, March 24](=end)", "[2026-24-03](=end)",
        "[March 24](=end), 2025", "Monday, [March 24](=end)", "April [24](=end)", "[24](=end) April 2026", "[before March 24](=end)",
        "the [24th](=end) of April", "Monday the [24th](=end) of March", "[March](=end) 25", "[March 24](=end) (Monday)",
        "23 [March 2026](=end)", "[March 24–25](=end)", "[March 2](=end)4", "[03.10.2026](=start)", "[24 ago](=end)", "[March twenty-third](=end)",
    ];
    in_language("en").assert_pages(&["check"], SCOPE, "stale-figure", &right, &wrong);
}

#[test]
fn the_language_says_which_number_is_the_month() {
    let (month_first, day_first) = ("[3/10/2026](=start)", "[10/3/2026](=start)");
    let check = |language, code, right: &[&str], wrong: &[&str]| {
        in_language(language).assert_pages(&["check"], SCOPE, code, right, wrong);
    };
    check("en", "bad-pin", &[], &[month_first, day_first]);
    check("en-US", "stale-figure", &[month_first], &[day_first]);
    check("en-GB", "stale-figure", &[day_first], &[month_first]);
    check(
        "de",
        "stale-figure",
        &["[Dienstag, den 24. März 2026](=end)", "[24.3.](=end)"],
        &["[24. Mai](=end)"],
    );
    check(
        "fr",
        "stale-figure",
        &["[le 1er mai 2026](=first)"],
        &["[lundi 24 mars](=end)"],
    );
    check(
        "ja",
        "stale-figure",
        &["[2026年3月24日](=end)", "[3月10日](=start)"],
        &["[10月3日](=start)"],
    );
}

#[test]
fn fix_keeps_the_spelling_of_a_date_or_leaves_it() {
    assert_fixes(
        "en",
        &[
            (
                "[Monday, March 23rd, 2026](=end)",
                "[Tuesday, March 24th, 2026](=end)",
            ),
            ("[Dec 30](=next), 2026", "[Jan 10](=next), 2027"),
            ("[2026-11-24](=first)", "[2026-05-01](=first)"),
            (
                "[**June** twenty-second](=first)",
                "[**May** first](=first)",
            ),
            ("[3/23/26](=end)", "[3/24/26](=end)"),
            ("[3/23/2026](=first)", ""),
            ("[before March 23](=end)", ""),
            (
                "the [24th](=first) of March 2026",
                "the [1st](=first) of May 2026",
            ),
            ("[the fourth Tuesday of March](=end)", ""),
            ("[Sept. 3](=first)", ""),
        ],
    );
    assert_fixes(
        "de",
        &[
            ("[3. April 2026](=end)", "[24. März 2026](=end)"),
            ("[3. Okt.](=end)", ""),
        ],
    );
    assert_fixes("fr", &[("[2 mai](=first)", ""), ("[1er mars](=end)", "")]);
}

#[test]
fn an_ordinal_is_a_figure_in_a_pin() {
    #[rustfmt::skip]
    let right = [
        "the [12th](=n) payment", "[the twelfth payment](=n)", "[Twenty-second](=k)", "[22nd](=k)", "[thirtieth](=half)",
        "[one hundred and first](=101)", "[one third](=share)", "[a third](=share)", "a [thirty-second](=half) film",
        "[the first 12](=n)", "[the first twelve](=n)", "[1,000th](=1000)",
    ];
    let wrong = [
        "the [11th](=n) payment",
        "[twenty-first](=20)",
        "[third](=share)",
        "[twentieth](=n)",
    ];
    in_language("en").assert_pages(&["check"], SCOPE, "stale-figure", &right, &wrong);
    assert_fixes(
        "en",
        &[
            ("the [1st](=n) payment", "the [12th](=n) payment"),
            ("an [11th](=k) payment", "a [22nd](=k) payment"),
            ("[Ninth](=k) place", "[Twenty-second](=k) place"),
            ("a [third](=share)", ""),
            ("the [11th](=10.1+0)", ""),
            ("the [12](=k)th", ""),
            ("the [hundred and eleventh](=111)", ""),
        ],
    );
    assert_fixes("fr", &[("le [1er](=n) mois", "")]);
}
