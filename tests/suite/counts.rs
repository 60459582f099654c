//! `wrong-count`.

use crate::support::{Project, assert_prose, assert_silent};

const LIST: &str = "\n\n- wash\n- dry\n- fold\n";

fn assert_leads(right: &[&str], wrong: &[&str]) {
    let [right, wrong] = [right, wrong].map(|side| {
        side.iter()
            .map(|lead| format!("{lead}{LIST}"))
            .collect::<Vec<_>>()
    });
    let [right, wrong] =
        [&right, &wrong].map(|side| side.iter().map(String::as_str).collect::<Vec<_>>());
    assert_prose("wrong-count", &right, &wrong);
}

#[test]
fn a_count_that_announces_a_list_is_its_length() {
    assert_leads(
        &["It takes three steps:", "There are 3 ways to help:"],
        &[
            "It takes four steps:",
            "Two simple rules:",
            "It is easy. There are 4 ways to help:",
            "The machine has two programs:",
            "Run the following two commands in order:",
            "Do one of two things:",
            "It is good for two reasons:",
            "It knows four kinds of work:",
            "**Follow these five steps:**",
        ],
    );
}

#[test]
fn a_count_of_something_else_is_left_alone() {
    assert_silent(
        "no-claim",
        &[
            "To merge two piles:",
            "Given two baskets:",
            "Do this for the next two weeks:",
            "There are at least two ways:",
            "Pick any two options:",
            "There are ten steps, including:",
            "There are two baskets. Then:",
            "Each of the two machines has these steps:",
            "The first two steps:",
            "Step 2 options:",
            "There are two or three ways:",
        ]
        .map(|lead| format!("{lead}{LIST}")),
    );
}

#[test]
fn a_list_that_may_not_be_whole_is_left_alone() {
    let pages = [
        "Three steps:\n\n1. wash\n2. dry\n\n```\nwait\n```\n\n3. fold",
        "Three things:\n\n- soap and water\n- a towel",
        "Five things:\n\n- soap\n- water\n- …",
        "Two things:\n\n- soap\n  - mild\n  - plain\n- water",
    ];
    assert_prose("wrong-count", &pages, &[]);
}

#[test]
fn the_right_count_is_written_like_the_wrong_one() {
    let project = Project::empty().with("a.md", format!("Four steps:{LIST}"));
    let fault = &project.json(&["check", "a.md"])["diagnostics"][0];
    assert_eq!(
        [&fault["found"], &fault["expected"], &fault["severity"]],
        ["Four", "Three", "warning"]
    );
}
