//! `wrong-count`.

use crate::claims::assert_pairs;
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
            "It has these HTTP/2 options:",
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

#[test]
fn items_in_the_sentence() {
    assert_pairs(
        "wrong-count",
        &[
            "The kit has {three|four} parts: a peg, a pole and a sheet.",
            "There are {3|2} modes: `fast`, `safe`, and `slow`. Pick one.",
            "The {three|four} steps are wash, dry and fold.",
            "We tried {three|two} trees (Oak, Ash, and Elm) last year.",
            "There are {four|three} states — solid, liquid, gas, and plasma.",
            "It has {four|three} parts: the peg, pole, rope and sheet.",
            "It offers {two|three} options: tea or coffee.",
            "It has {four|three} colours: red, green, blue, black.",
            "It has {two|three} parts: a peg (steel, or wood) and a pole.",
            "It has {three|two} stages: wash, rinse; dry; and fold.",
        ],
    );
    assert_silent(
        "read-in-part",
        &[
            "It has 2 parts: a long, thin peg and a pole.",
            "It has 2 parts: a peg, which is steel, and a pole.",
            "It has 5 parts: a peg, a pole, and more.",
            "The 2 tents are light, cheap and new.",
            "We took 2 tents (light, cheap and new).",
            "It has 2 modes: red, for errors, and green.",
        ],
    );
    assert_silent(
        "several-in-an-item",
        &[
            "It has 3 parts: two pegs and a pole.",
            "It has 3 parts: pegs and poles, and a sheet.",
        ],
    );
}

#[test]
fn items_in_subsections_and_under_labels() {
    let sections = "\n\n### Oak\n\nTall.\n\n#### Bark\n\n### Ash\n\nPale.\n\n### Elm\n\nRare.";
    let labels = "\n\n**Oak.** Tall.\n\n**Ash.** Pale.\n\n**Elm.** Rare.";
    assert_pairs(
        "wrong-count",
        &[
            format!("## Trees ({{3|4}} kinds){sections}\n\n## Next\n\n### Yew"),
            format!("## {{Three|Two}} ways to plant{sections}\n\n### Summary"),
            format!("## Trees\n\nThere are {{three|four}} options:{sections}"),
            format!("There are {{three|two}} options:{labels}\n\n**Note:** all are slow."),
            format!("There are {{three|two}} ways to deal with shade:{labels}"),
            format!("**Chores ({{3|4}} daily jobs)**{LIST}"),
            format!("There are {{three|four}} ways to help.{LIST}"),
            format!("## {{Three|Two}} ways to plant{sections}\n\n### Which is best?"),
            format!("There are {{six|seven}} jobs:\n\n**Monday**{LIST}\n**Friday**{LIST}"),
            format!("## {{Three|Four}} tips{LIST}"),
            "It takes {two|four} steps:\n\n**Step 1.** Dig.\n\nDeep.\n\n**Step 2.** Fill.\n\n**Then** rest.".into(),
        ],
    );
    assert_silent(
        "other-quantity",
        &[format!("## Trees (12 kinds){sections}")],
    );
    assert_silent(
        "no-claim",
        &[
            format!("## Trees (4 points){sections}"),
            format!("## Trees (4 hours){sections}"),
        ],
    );
    assert_silent(
        "list-goes-on",
        &[format!("## Trees\n\nThere are 2 options:{sections}")],
    );
}
