//! `wrong-equation` in inline code and in brackets, and beside shares and scores.

use crate::claims::{assert_pairs, only_fault, printed};
use crate::support::{Project, assert_prose, assert_silent};

#[test]
fn inline_code_that_is_only_an_equation() {
    assert_pairs(
        "wrong-equation",
        &[
            "It holds `24 * 350 / 40 = {210|120}` jars.",
            "The result `6 x 7 = {42|48}` is used below.",
            "`1.05^10 = {1.629|1.692}`",
            "So `2**10 == {1024|1042}`, as $x$ and `y` show.",
            "Wait `{86400|84600} = 60 * 60 * 24` seconds.",
            "Wait `{86400|84600} (60 * 60 * 24)` seconds.",
            "Wait {86400|84600} seconds (`60 * 60 * 24`).",
            "| Sum |\n|-|\n| ``17 + 25 = {42|32}`` |",
        ],
    );
    let fault = only_fault("A line.\n\nSo `17 + 25 = 32` here.");
    assert_eq!([&fault["line"], &fault["column"]], [3, 15]);
}

#[test]
fn code_that_a_program_could_make_true_is_left_alone() {
    let pages = [
        "`7 / 2 = 3`",
        "`-7 / 2 = -4`",
        "`7 / 2 * 2 = 6`",
        "`(1 + 8) / 2 + 1 = 5`",
        "`12^10 == 6`",
        "`2^3 + 1 = 6`",
        "`200 + 100 = 44`",
        "`127 + 1 = -128`",
        "`250 + 10 = 255`",
        "`3 - 5 = 0`",
        "`0 - 1 = 4294967295`",
        "`0.1 + 0.2 = 0.30000000000000004`",
        "`7 % 4 = 3`",
        "`-2^2 = 4`",
        "`16777216 + 1 = 16777216`",
        "`2/3 = 0.666666`",
        "`5 + 3 = 53` when they are strings.",
        "`x = 3 + 4 = 8`",
        "`2 + 2 == 5` is `false`.",
        "The assertion `2 + 2 == 5` stops the test.",
        "Is `6 * 7 = 48`?",
        "```\n6 * 7 = 48\n```",
        "<!-- addsup: skip -->\n`6 * 7 = 48`",
        "<!-- addsup: wrong -->\n`6 * 7 = 48`",
    ];
    assert_prose("wrong-equation", &pages, &[]);
}

#[test]
fn a_formula_in_brackets_after_its_result() {
    assert_pairs(
        "wrong-equation",
        &[
            "It holds {210|240} jars (24 × 350 / 40).",
            "The bill is ${54|56} (3 × $18).",
            "We are {19|18} (12 + 7) in all.",
            "That leaves {35|45} (= 60 − 25).",
            "There are {1,024|1,042} (2^10) of them.",
            "It has {64|60} GB (2 × 32 GB).",
        ],
    );
    assert_silent(
        "other-quantity",
        &[
            "Order 8 prints (4 × 6).",
            "Room 101 (10 × 12).",
            "It has 2 screens (1920 × 1080).",
        ],
    );
    assert_silent("rounded-on-purpose", &["It takes 4,000 hours (52 × 77)."]);
    assert_silent(
        "no-claim",
        &[
            "They won 4 games (3-1).",
            "Open 5 days (9 - 17).",
            "Add 1 cup (3/4).",
            "The slope was −0.5 (−0.7 to −0.2).",
        ],
    );
}

#[test]
fn a_share_in_brackets_is_no_factor() {
    assert_pairs(
        "wrong-equation",
        &[
            "15 (25%) + 45 (75%) = {60|61}",
            "15 men (25%) + 45 women (75%) = {60|61} people",
            "15 (25%) + 45 (75%) = {60|61} (100%)",
            "80 (25%) + 5 = {25|26}",
            "80 × (25%) = {20|80}",
        ],
    );
}

#[test]
fn scores_and_splits_are_no_arithmetic() {
    let pages = [
        "He shot 70-72-69=211.",
        "He shot 70–72–69–68 = 280.",
        "He shot 72-69=141.",
        "A 70/30 = 70% bonds mix.",
    ];
    assert_silent("range-or-score", &pages);
    assert_pairs(
        "wrong-equation",
        &["70-12-9={49|48}", "8-3={5|11}", "30/60 = {50|33}%"],
    );
}

#[test]
fn a_message_has_the_digits_that_the_page_has() {
    assert_eq!(only_fault("So $80 + 20% = $100.")["expected"], "$96");
    assert!(printed("So 52e8 × 3.2 = 16e9.").contains("is 1.664e10"));
    assert_eq!(only_fault("So 52e8 × 3.2 = 16e9.")["expected"], "1.7e10");
    assert!(printed("So 1/3 + 1/7 = 4761/10000 + 9/100000.").contains("0.4761905"));
}

#[test]
fn code_is_reported_on_a_site_too() {
    let project = Project::new("", "So `6 * 7 = 48`.\n");
    assert_eq!(
        project.faults(&["build"]),
        ["wrong-equation@content/page.md:1"]
    );
}
