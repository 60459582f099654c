//! `wrong-column`.

use crate::claims::{assert_pairs, only_fault, printed, table};
use crate::support::{Project, assert_prose, assert_silent};

const BILL: &str = "Part, Qty, Price, Amount; a, 3, $7, $21; b, 6, $4, $24; c, 5, $9, $45";

#[test]
fn each_relation_is_found_under_a_header_that_names_it() {
    let tables = [
        "Club, Home, Away, Cup, Total; a, 6, 3, 2, 11; b, 4, 4, 1, {9|8}; c, 2, 0, 5, 7; d, 1, 3, 1, 5",
        "Club, Total, Home, Away; a, 19, 12, 7; b, {14|15}, 9, 5; c, 23, 15, 8; d, 6, 6, —; e, 3, —, 3",
        "Year, Games, Goals, Games, Goals, Games, Goals, Total games; a, 30, 9, 4, 1, 6, 2, 40; b, 28, 7, 2, 0, 8, 3, {38|36}; c, 33, 12, 5, 2, 7, 1, 45; d, 19, 3, 1, 1, 4, 0, 24",
        "Shop, Sales, Costs, Profit; a, $90, $62, $28; b, $45, $57, {−$12|$12}; c, $73, $31, $42; d, $20, $26, −$6",
        "Part, Qty, Price, Amount; a, 3, $7.25, $21.75; b, 60, $4.10, ${246.00|246.20}; c, 5, $9.99, $49.95",
        "Bill, Net, Rate %, Amount; a, 200, 12, 24; b, 350, 8, {28|26}; c, 900, 5, 45; d, 150, 22, 33",
        "Task, Old, New, Speedup; a, 1.2 s, 300 ms, 4.0×; b, 2.7 s, 900 ms, {3.0|4.0}×; c, 840 ms, 120 ms, 7.0×; d, 650 ms, 260 ms, 2.5×",
        "Test, Passed, Run, Pass %; a, 45, 60, 75.0; b, 13, 52, {25.0|26.0}; c, 18, 45, 40.0; d, 7, 8, 87.5",
        "Crop, May, June, Change; a, 200, 250, +25%; b, 80, 68, {−15|+15}%; c, 40, 64, +60%; d, 50, 45, −10%",
        "File, Raw, Packed, Saving; a, 200 kB, 50 kB, 75%; b, 80 kB, 48 kB, {40|60}%; c, 400 kB, 52 kB, 87%; d, 500 kB, 390 kB, 22%",
        "Fruit, Crates, Share; a, 90, 45%; b, 54, {27|29}%; c, 38, 19%; d, 18, 9%",
        "Fruit, Crates, Share; a, 90, 45.0%; b, 54, {27.0|27.1}%; c, 38, 19.0%; d, 18, 9.0%; Total, 200, 100%",
        "Tool, Time, Relative; a, 40 ms, 1.00; b, 130 ms, 3.25; c, 220 ms, {5.50|6.50}; d, 500 ms, 12.50; e, 88 ms, 2.20",
        "Tool, Time, Speedup; a, 600 ms, baseline; b, 240 ms, 2.5x; c, 150 ms, {4.0|5.0}x; d, 50 ms, 12.0x; e, 75 ms, 8.0x",
        "Task, Old, New, Speedup; a, 90 ms, 30 ms, 3×; b, 48 ms, 24 ms, 2×; c, 60 ms, 12 ms, 5×; d, 84 ms, 21 ms, {4|6}×",
        "Task, Old, New, Change; a, 90, 30, ↓ 67%; b, 48, 24, ↓ 50%; c, 60, 72, ↑ 20%; d, 84, 21, ↓ {75|60}%",
        "Month, Sales, Cumulative; a, 10, 10; b, 15, 25; c, 22, 47; d, 18, 65; e, 30, 95; f, 12, {107|117}",
        "Year, Users, Growth; 2019, 400, —; 2020, 500, 25%; 2021, 700, {40|29}%; 2022, 784, 12%; 2023, 1176, 50%",
    ];
    // A bar in a pair would end its cell.
    let tables = tables.map(|rows| table(&rows.replace('|', "¦")).replace('¦', "|"));
    assert_pairs("wrong-column", &tables);
}

#[test]
fn a_fault_names_the_relation_and_shows_its_working() {
    let page = table(&format!("{BILL}; d, 8, $6, $84"));
    let fault = only_fault(&page);
    assert_eq!(
        [&fault["found"], &fault["expected"], &fault["severity"]],
        ["$84", "$48", "error"]
    );
    for part in [
        "`Amount` is `Qty` × `Price` in 3 other rows",
        "8 × $6 = $48",
        "swapped",
    ] {
        assert!(printed(&page).contains(part), "{part}");
    }
}

#[test]
fn a_relation_that_no_header_names_is_a_warning() {
    let page = table(
        "Town, People, Men, Women; a, 912, 450, 462; b, 340, 161, 179; c, 1288, 630, 658; \
         d, 705, 349, 365; e, 523, 270, 253",
    );
    assert_eq!(only_fault(&page)["severity"], "warning");
    let settings = "[check]\nrules = { wrong-column = \"error\" }\n";
    let project = Project::new("", &page).with("addsup.toml", settings);
    assert_eq!(project.run(&["check"]).status, 1);
}

#[test]
fn two_rows_may_be_wrong_but_not_three() {
    let rows = format!("{BILL}; d, 8, $6, $48; e, 7, $8, $65; f, 9, $3, $28");
    let project = Project::empty().with("a.md", table(&rows));
    assert_eq!(
        project.faults(&["check", "a.md"]),
        ["wrong-column@a.md:7", "wrong-column@a.md:8"]
    );
    assert_silent("no-claim", &[table(&format!("{rows}; g, 2, $6, $13"))]);
}

#[test]
fn one_wrong_cell_is_reported_once() {
    let rows =
        "Club, Home, Away, Total; a, 16, 13, 29; b, 14, 24, 38; c, 22, 10, 32; Total, 52, 47, 98";
    assert_eq!(only_fault(&table(rows))["code"], "wrong-total");
}

#[test]
fn an_html_table_is_read() {
    let row = |cells: &str| format!("<tr><td>{}</td></tr>\n", cells.replace(", ", "</td><td>"));
    let rows: String = format!("{BILL}; d, 8, $6, ${{48|46}}")
        .split("; ")
        .map(row)
        .collect();
    assert_pairs("wrong-column", &[format!("<table>\n{rows}</table>")]);
}

#[test]
fn a_row_that_may_differ_is_left_alone() {
    for (reason, rows) in [
        ("special-row", format!("{BILL}; d (one free), 8, $6, $42")),
        ("special-row", format!("{BILL}; Average, 4.7, $7, $30")),
        (
            "special-row",
            "Part, Qty, Price, Amount, Note; a, 3, $7, $21, ; b, 6, $4, $24, ; c, 5, $9, $45, ; d, 8, $6, $40, on offer".into(),
        ),
        ("unlike-things", "Item, May, June, Change; a, 200, 250, 25%; b, 80, 92, 15%; c, 40, 64, 60%; d, 20%, 25%, 5%".into()),
        (
            "inverted-scale",
            "Item, Old, New, Improvement; a, 200, 50, 4.0×; b, 90, 12, 7.5×; c, 64, 4, 16.0×; d, 30, 90, 3.0×".into(),
        ),
        ("read-in-part", "Club, Home, Away, Total; a, 16, 13, 29; b, 14, 24, 38; c, 22, 10, 32; d, 9, , 20".into()),
    ] {
        assert_silent(reason, &[table(&rows)]);
    }
    let wide = |name: &str| format!("{name}{}", ", 7".repeat(41));
    assert_silent(
        "too-wide",
        &[table(&["h", "a", "b", "c"].map(wide).join("; "))],
    );
}

#[test]
fn no_relation_is_found_by_chance() {
    let mut seed = 7_u64;
    let mut next = |below: u64| {
        seed = seed
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (seed >> 33) % below
    };
    let mut page = String::new();
    for _ in 0..400 {
        let (rows, columns, largest) = (3 + next(4), 3 + next(4), [4, 10, 30][next(3) as usize]);
        let mut text = format!("Name{}", ", Col".repeat(columns as usize));
        for _ in 0..rows {
            text += "; row";
            (0..columns).for_each(|_| text += &format!(", {}", next(largest)));
        }
        page += &(table(&text) + "\n\n");
    }
    assert_prose("wrong-column", &[&page], &[]);
}

#[test]
fn a_long_table_is_read_to_its_end() {
    let rows =
        (1..3_000).map(|n| format!("; r, {}, {}, {}, 0, 0", n % 97, n % 13, n % 97 + n % 13));
    let rows = format!(
        "Name, A, B, Total, X, Y{}; r, 5, 6, 12, 0, 0",
        rows.collect::<String>()
    );
    assert_eq!(only_fault(&table(&rows))["line"], 3_002);
}

#[test]
fn pinned_cells_may_be_rounded() {
    let rows = "Club, Home, Away, Total; a, 16, 13, 29; b, 14, 24, 38; c, 22, 10, 32; \
                d, [10](=a.x), [10](=a.x), [21](=a.sum)";
    let project = Project::new("[a]\nx = \"31 / 3\"\nsum = \"x + x\"\n", &table(rows));
    assert_eq!(project.faults(&["check"]), [""; 0]);
}
