//! `wrong-share`.

use crate::claims::{assert_pairs, only_fault, printed};
use crate::support::{Project, assert_prose, assert_silent};

#[test]
fn a_percentage_that_restates_a_pair() {
    assert_pairs(
        "wrong-share",
        &[
            "Only 9 of 36 hives ({25|35}%) lasted the winter.",
            "Only 9 of the 36 older hives ({25|26}%) lasted.",
            "We lost 9 out of 36 ({25.0|25.3} %).",
            "We lost nine of thirty-six hives ({25|28}%).",
            "We lost 9 hives out of 36 ({25|28}%).",
            "We lost 9 of 36, or {25|28}%.",
            "Lost: 9/36 ({25|75}%).",
            "Lost: 1,250/4,000 [{31.3|31.5}%].",
            "Few were lost (9/36, {25|28}%).",
            "Few were lost (9 of 36 hives; {25|28}%).",
            "Few were lost ({25|28}%, n = 9/36).",
            "{25|35}% (9/36) were lost.",
            "{25|35}% of the hives (9 of 36) were lost.",
            "We lost 9 ({25|28}%) of the 36 hives.",
            "We lost 9 hives ({25|28}% of 36).",
            "Of the 36 hives that we moved, 9 ({25|28}%) were lost.",
            "We lost 9 of 36 ({25|28}%; 95% CI 12% to 42%).",
            "We lost 9 of 36 (about {25|40}%).",
            "Of the 36 hives, 9 (25%) were lost and 27 ({75|65}%) lived.",
            "Tests passed 18/72 ({25|55}%)",
            "We lost 1 of 500 ({0|2}%).",
            "One in eight ({12.5|20}%) is lost.",
            "We spent $45 of $180 ({25|20}%).",
            "We spent $1.2 million of the $4.9 million ({25|30}%).",
            "North lost 9/36 (25%) and south 7/35 ({20|25}%).",
            "North lost 25% (9/36) and south {20|25}% (7/35).",
            "| Site | Lost |\n|-|-|\n| North | 9/36 ({25|28}%) |",
            "We lost $9/36$ (${25|28}\\%$).",
        ],
    );
}

#[test]
fn a_sentence_that_does_the_sum() {
    assert_pairs(
        "wrong-share",
        &[
            "15% of 60 is {9|8}.",
            "So 15% of $60 is ${9|51}, and that is the tip.",
            "15% of 60 seats is {9|12} seats.",
            "Note that 7% of 45 is about {3|4}.",
            "0.5% of 2 million is {10,000|100,000}.",
            "A third of 90 is {30|20}.",
            "3/4 of 80 is {60|50}.",
            "The tip is 15% of $60, which is ${9|8}.",
            "10% of 60 is 6 and 15% of 60 is {9|8}.",
            "Half of 90 is {45|40}.",
            "9 is {15|18}% of 60.",
            "9 out of 60 is {15|18}%.",
        ],
    );
}

#[test]
fn what_may_be_something_else_is_left_alone() {
    for (reason, texts) in [
        (
            "no-claim",
            &[
                "It read 130/85 (4% below May).",
                "We lost 9 of 36 hives (95% CI 12% to 42%).",
                "We lost 9 of 36 hives (up 10%).",
                "We lost 9 of 36 hives (+10%).",
                "We lost 9 of 36 hives (10% of the county's losses).",
                "We sold 5 boxes of 12 (3%).",
                "It rose 5 in 2020 (3%).",
                "15% of 60 pupils are 12 years old.",
            ][..],
        ),
        (
            "read-in-part",
            &[
                "We lost 2 or 3 of 20 (10%).",
                "We lost 52,5% (21/40).",
                "We lost 9 of 36 (12%, 42%).",
                "Just 3 of 5 funds beat the index (7%).",
                "Five more than 15% of 60 is 14.",
                "15% of 60 is 0.15 × 60.",
                "15% of 60 is 1 less than 10.",
                "The rest after 15% of 60 is 51.",
                "15% of 60 plus tax is 10.",
            ],
        ),
        (
            "unlike-things",
            &[
                "10% of 3 km is 300 m.",
                "10% of $3 is 30 cents.",
                "It was a fall in 2021 of $4 million, or 9%.",
                "It helped 53% (20/30 mg).",
            ],
        ),
        ("scale-left-out", &["We reached 3 of 12 million (25%)."]),
        (
            "label",
            &[
                "Some had grade 3/4 (12%).",
                "Some had grade 3/4 rashes (12%).",
                "Quiz 2 of 4 (15%)",
                "Final exam, 12/14 (40%)",
                "The classic 60/40 (7%) did well.",
                "It fell on 5/12 (3%).",
            ],
        ),
        (
            "not-a-share",
            &[
                "It was 130/85 (4%).",
                "Odds of 4/6 (60%).",
                "All but 2 of 40 (95%) passed.",
                "It scored 95% (2/40 errors).",
            ],
        ),
        (
            "rounded-on-purpose",
            &[
                "Seven out of ten cooks (68%) agree.",
                "They must attend at least 11 of 15 (70%).",
                "Just under 40% (18/46) left.",
                "33% of 900 is 300.",
            ],
        ),
        (
            "second-subject",
            &[
                "Sales rose 5% (3 of 10 stores).",
                "It was 18/72 vs 21/70 (5%).",
            ],
        ),
        (
            "second-base",
            &["Of 40 pupils, 12 (50%) walk, as 24 live near."],
        ),
        ("asked", &["Do you think 15% of 60 is 8?"]),
        (
            "no-value",
            &["We lost 0/0 (0%).", "We lost 1 of 0.0 (25%)."],
        ),
    ] {
        assert_silent(reason, texts);
    }
}

#[test]
fn a_fault_shows_its_working_and_names_the_slip() {
    let page = "We lost 9 of 36 hives (75%).";
    let fault = only_fault(page);
    assert_eq!([&fault["found"], &fault["expected"]], ["75%", "25%"]);
    for part in [
        "9 of 36 is 25%, not 75%",
        "9 / 36 = 25%",
        "the share of the rest",
    ] {
        assert!(printed(page).contains(part), "{part}");
    }
    assert!(printed("15% of 60 is 51.").contains("what is left of 60"));
}

#[test]
fn a_share_that_is_cut_off_follows_the_setting() {
    let page = "We lost 2 of 3 (66%), and then 1 of 4 (20%).\n";
    let project = Project::new("", page).with("addsup.toml", "[check]\ncut_off = \"off\"\n");
    assert_eq!(
        project.faults(&["check"]),
        ["wrong-share@content/page.md:1"]
    );
    assert!(printed(page).contains("`cut_off`"));
}

#[test]
fn long_and_odd_text_is_passed_over() {
    let pages = [
        "1 of 2 (50%), ".repeat(5_000),
        "5% of ( / of 3 is , 4 (".repeat(2_000),
    ];
    assert_prose("wrong-share", &pages.each_ref().map(String::as_str), &[]);
}

#[test]
fn pinned_figures_may_be_rounded() {
    let examples = "[a]\nrate = \"1 / 3.04\"\nbill = 912\ntip = \"bill * rate\"\n";
    let page = "So [33%](=a.rate) of [912](=a.bill) is [300](=a.tip).\n\n\
                It is [300](=a.tip) ([33%](=a.rate) × [912](=a.bill)).\n";
    assert_eq!(Project::new(examples, page).faults(&["check"]), [""; 0]);
    assert_eq!(only_fault("So 33% of 912 is 300.")["expected"], "300.96");
}
