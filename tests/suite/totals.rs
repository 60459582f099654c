//! `wrong-total`.

use crate::claims::table;
use crate::support::{Project, assert_prose, assert_silent};

fn assert_tables(right: &[&str], wrong: &[&str]) {
    let [right, wrong] =
        [right, wrong].map(|side| side.iter().map(|rows| table(rows)).collect::<Vec<_>>());
    let [right, wrong] =
        [&right, &wrong].map(|side| side.iter().map(String::as_str).collect::<Vec<_>>());
    assert_prose("wrong-total", &right, &wrong);
}

#[test]
fn a_total_is_the_sum_of_its_column() {
    assert_tables(
        &[
            "Tree, Count; Oak, 12; Ash, 7; Elm, —; **Total**, **19**",
            "Item, Cost; Tent, $1,200; Stove, $300; Grand total:, $1.5k",
            "Item, Cost; Sales, $90; Returns, ($20); Tips, $40; Total, $110",
        ],
        &[
            "Tree, Count; Oak, 12; Ash, 7; Elm, —; **Total**, **20**",
            "Tree, 2020, 2021; Oak, 12, 14; Ash, 7, 8; TOTAL, 19, 23",
            "No, Tree, Count; 1, Oak, 12; 2, Ash, 7; , Total, 91",
            "Leg, Length; Out, 12 km; Back, 17 km; Total, 39 km",
            "Item, Cost; Tent, $120; Stove, $30; Total cost, $160",
            "Item, Cost; Rent, $900; Food, $300; Total expenses, $1,250",
            "Item, Cost; Sales, $90; Returns, ($20); Tips, $40; Total, $150",
            "Fund, Share; A, 50%; B, 30%; C, 10%; Total, 100%",
        ],
    );
}

#[test]
fn each_rounded_row_gets_half_a_digit() {
    assert_tables(
        &[
            "Part, Share; A, 17%; B, 17%; C, 67%; Total, 100%",
            "Part, Mass; A, 1.2; B, 1.2; C, 1.2; Total, 3.7",
            "Part, Sales (millions); A, 12; B, 7; Total, 20",
        ],
        &["Part, Mass; A, 1.2; B, 1.2; C, 1.2; Total, 3.9"],
    );
}

#[test]
fn a_subtotal_counts_once() {
    assert_tables(
        &[
            "Item, Cost; A, 5; B, 6; Subtotal, 11; C, 7; D, 8; Subtotal, 15; Total, 26",
            "Item, Cost; A, 5; B, 6; Total north, 11; C, 7; D, 8; Total south, 15; Total, 26",
            "Item, Cost; North, 11; A, 5; B, 6; South, 15; C, 7; D, 8; Total, 26",
            "Item, Cost; A, 50; B, 60; Subtotal, 110; Discount, 10; Shipping, 25; Total, 125",
            "Item, Cost; A, 50; B, 60; Subtotal, 110; Discount, 10; Tax, 25; Total, 125",
        ],
        &[
            "Item, Cost; A, 5; B, 6; Subtotal, 12; C, 7; Total, 19",
            "Item, Cost; A, 5; B, 6; Subtotal, 11; C, 7; Total, 29",
            "Item, Cost; A, 5; B, 6; Subtotal, 11; C, 7; D, 8; Subtotal, 15; Total, 28",
        ],
    );
}

#[test]
fn what_need_not_be_a_sum_is_left_alone() {
    assert_silent(
        "not-a-sum",
        &[
            "Class, Score; A, 70; B, 90; Total, 82",
            "Site, Unique visitors; A, 70; B, 90; Total, 120",
            "Field, Value; Threads, 4; Queues, 8; Total requests, 500",
        ]
        .map(table),
    );
    assert_silent(
        "product",
        &[
            "Year, Change; First, 10%; Second, 20%; Total, 32%",
            "Field, Value; Price, 5; Boxes, 3; Total, 15",
        ]
        .map(table),
    );
    assert_silent(
        "unlike-things",
        &[
            "Field, Value; Nights, 3; Room, $50; Total, $170",
            "Step, Time; Load, 900 ms; Run, 2 s; Total, 2.9 s",
        ]
        .map(table),
    );
    assert_silent(
        "some-rows",
        &[
            "Tree, Count; Oak, 12; Ash, 7; …, ; Total, 40",
            "Tree, Count; Oak, 12; of which young, 4; Ash, 7; Total, 19",
        ]
        .map(table),
    );
    assert_silent(
        "read-in-part",
        &[
            "Tree, Count; Oak, 12; Ash, many; Elm, 3; Total, 40",
            "Tree, Count; Oak, 10–12; Ash, 7; Total, 19",
        ]
        .map(table),
    );
}

#[test]
fn a_fault_gives_the_sum_and_names_the_row_left_out() {
    let page = table("Tree, Count; Oak, 12; Ash, 7; Elm, 3; Total, 19");
    let project = Project::empty().with("a.md", page);
    let fault = &project.json(&["check", "a.md"])["diagnostics"][0];
    assert_eq!([&fault["found"], &fault["expected"]], ["19", "22"]);
    let run = project.run(&["check", "a.md"]);
    assert!((run.stdout + &run.stderr).contains("leaves out the row `Elm`"));
}
