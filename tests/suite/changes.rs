//! `wrong-change` and `points-not-percent`.

use crate::claims::{self, only_fault};
use crate::support::{Project, assert_prose, assert_silent};

fn assert_pairs(sentences: &[&str]) {
    claims::assert_pairs("wrong-change", sentences);
}

#[test]
fn plain_sentences_in_any_order() {
    assert_pairs(&[
        "A slide from 200 to 150 is a {25|33}% loss.",
        "Getting from 150 to 200 takes a {33|25}% gain.",
        "Rent rose {10|11}%, from $1,000 to $1,100.",
        "Rent rose from $1,000 to $1,100, a {10|9}% increase.",
        "Rent went from $1,000 to $1,100, an increase of {10|12} percent.",
        "Rent went up by {10|15}% from $1,000 to $1,100.",
        "Rent rose from $1,000 to $1,100, or by {10|20}%.",
        "Rent rose from $1,000 to $1,100, or {10|20}%.",
        "Rent is $1,100, up {10|20}% from $1,000 a year ago.",
        "Rent is $1,100, up from $1,000, a rise of {10|20}%.",
        "From $1,000, it climbed {10|20}% to $1,100.",
        "Rent rose {10|20}% (from $1,000 to $1,100).",
        "Rent rose from $1,000 to $1,100 (a {10|20}% rise).",
        "Visits dropped from 640 in May to 480 in June, down {25|33}%.",
        "We cut the bundle size by {40|60}%, from 500 KB to 300 KB.",
        "The patch reduces memory use from 500 MB to 300 MB, a {40|67}% reduction.",
        "There was a {20|25}% drop in orders, from 50 to 40.",
        "A {20|25}% gain takes it from 80 to 96.",
        "A price of 100 drops {20|25}% to 80.",
        "A price of 100 drops to 80, a {20|25}% loss.",
        "She bought at $40 and sold at $50, a {25|20}% gain.",
        "The index opened at 4,000 and closed at 4,400, up {10|9}%.",
        "The drop from 50 to 40 is {20|25}%.",
        "The percent change from 40 to 50 is {25|20}%.",
        "A {20|25}% gain takes the price from 80 to 96.",
        "It took 30 seconds, down from 40 seconds ({25|33}% drop).",
        "Sales were $300, up {50|33}% on last year's $200.",
        "Sales were 100 last year and 150 this year, a rise of {50|33}%.",
        "96 is {20|16}% more than 80.",
        "80 is {20|25}% below 100.",
        "Size: 120 kB → 90 kB ({−25|−33}%)",
        "From 80 to 84 is {+5|+4}%.",
        "The change from 80 to 60 is a {25|33}% decrease.",
        "If a share falls from $50 to $40, that is a {20|25}% loss.",
        "If a share falls from $50 to $40, it has lost {20|25}%.",
        "The fund grew {20|25}%, from $10,000 to $12,000.",
        "The town grew {50|33}%, from 2.0 to 3.0 million.",
        "It fell from $100$ to $80$, a drop of ${20|25}\\%$.",
        "Fares **rose {25|20}%**,\nfrom 4 € to 5 €.",
        "Members rose by about {30|50}%, from 310 to 410.",
        "Members rose by more than {30|40}%, from 310 to 410.",
        "The price rose from $80 to $84. That is a {5|4}% gain.",
    ]);
}

#[test]
fn sentences_from_accounts() {
    assert_pairs(&[
        "Freight costs increased $1.9 million, or {4.6|5.6}%, to $43.1 million for the year ended June 30, 2021 from $41.2 million for the year ended June 30, 2020.",
        "Freight costs increased ${1.9|2.9} million, or 4.6%, to $43.1 million from $41.2 million.",
        "Tolls were $7,412 in 2021, compared to tolls of $6,950 in 2020, an increase of $462 ({7|8}%).",
        "Tolls were $6,950 in 2020, compared with $7,412 in 2021, an increase of {6.6|6.2}%.",
        "Tolls were $912,000, a decrease of $88,000, or {8.8|9.6}%, from $1,000,000 in the prior year.",
        "Tolls were $30.0 million and $24.0 million in 2021 and 2020, respectively, an increase of {25|20}%.",
        "Dues rose {25|20}% to $50.0 million (9% of sales) from $40.0 million (8% of sales), mainly due to a $3 million levy.",
        "Profit fell {20|25}% to $8.0 million, or $0.80 per share, from $10.0 million, or $1.00 per share.",
        "It reflects a $6.0 million, or {12|14}%, increase in the average balance of loans to $56.0 million from $50.0 million.",
        "Tolls were $60 million, an increase of $10 million, or {20|25}% over $50 million.",
        "We had 600 members worldwide, up {20|25}% from 500 members.",
        "In 2021 and 2020, tolls were $40 and $50, a fall in 2021 of $10, or {20|25}%.",
        "The yield rose {45|54} basis points to 3.65% from 3.20%.",
        "The margin was 31.0%, up {2.5|3.5} points from 28.5%.",
        "Cargo rose {10|12}% to 440 tons from 400 tons, and fuel fell 5% to 95 tons from 100 tons.",
    ]);
}

#[test]
fn any_words_may_describe_a_level_where_every_figure_is_accounted_for() {
    assert_pairs(&[
        "We shipped 545 crates, an increase of {9|19}% over the 500 of last year.",
        "We pressed 545 casks, up {9|19}% from the 500 casks we pressed in 2020.",
        "Tolls of $545 rose {9|19}% from the $500 earned in 2020.",
        "We had $545 of loans outstanding at June 30, 2021, a rise of {9|19}% from $500 at June 30, 2020.",
        "The $545 of tolls taken by our north gate in 2021 rose {9|19}% from $500 in 2020.",
        "Income attributable to owners rose {9|19}% to $545, compared to income attributable to owners of $500.",
        "Gross profit rose {9|19}% to $545, compared to gross profit of $500.",
        "Tolls rose {9|19}% in 2021 as compared to 2020, to $545 from $500.",
        "Tolls rose {9|19}% to $545 from $500 on higher traffic.",
        "Tolls rose {9|19}% to $545 (2020: $500).",
        "Tolls improved {9|19}% to $545 from $500.",
        "Compared to $500 in 2020, the toll rose {9|19}% to $545.",
        "Tolls were $545 in 2021 versus $500 in 2020, resulting in an increase of {9|19}%.",
        "Tolls were $545 in 2021 versus $500 in 2020; an increase of {9|19}%.",
        "In 2021 we had debts of $545, while in 2020 we had debts of $500, an increase of {9|19}%.",
        "We have 545 staff, a {9|19}% increase from 2020, when we had 500.",
        "Rents are {20|30}% higher: $120 against $100.",
    ]);
    assert_prose(
        "wrong-change",
        &[
            "Tolls were $545 in 2021 compared to $500 in 2020, reflecting price increases of 3%.",
            "Tolls were $545 in 2021 compared to $500 in 2020, resulting in a rise of 3% in margins.",
            "Tolls were $545, up 3% from the $500 expected in 2020.",
            "The $20 of new orders increased tolls by 19% from $500 in 2020.",
            "We raised $20 in funding as tolls rose 19% from $500 in 2020.",
            "After a $20 charge in 2021, costs rose 19% from $500 in 2020.",
        ],
        &[],
    );
}

#[test]
fn any_order_will_do_where_every_figure_is_accounted_for() {
    assert_pairs(&[
        "Tolls rose to $545, or {9|19}%, in 2021 from $500 in 2020.",
        "Tolls were up {9|19}% at $545, compared to $500 last year.",
        "Tolls were $545 in 2021 and $500 in 2020, and rose {9|19}%.",
        "Tolls were $500 in 2020 and rose to $545 in 2021, a {9|19}% rise.",
        "We saw a {9|19}% rise in road and bridge tolls, which grew from $500 to $545.",
        "We paid $545 and $500 in road and bridge tolls for 2021 and 2020, respectively, a {9|19}% rise.",
        "Tolls were $545, $500 and $380 in 2021, 2020 and 2019, a rise of $45, or {9|19}%, in 2021.",
    ]);
    assert_prose(
        "wrong-change",
        &[
            "Tolls per car rose 5%, and tolls were $120 compared to $100 in 2020.",
            "Fees rose $20, or 10%, reflecting dues of $50 compared to $30.",
            "We spent $600 on ads and tolls rose 19% from $500 in 2020.",
            "Tolls were $100 in 2020 and $120 in 2021, and will rise 6%.",
            "Tolls were $100 in 2020 and $120 in 2021, and rose 6% in the first quarter.",
            "Tolls rose from $100 to $120, against a 6% rise in 2019.",
            "Fees rose $20, or 10%, in 2021 compared to 2020, and dues were $50 and $30.",
        ],
        &[],
    );
    assert_silent(
        "second-base",
        &[
            "Tolls rose 6% in 2021 to $120, compared with $100 in 2018.",
            "Tolls rose from $100 in 2017 to $120 in 2021, a 6% rise over 2020.",
        ],
    );
    assert_silent(
        "rounded-on-purpose",
        &["Tolls rose about 8%, from $1,000 to $1,087."],
    );
}

#[test]
fn levels_given_respectively() {
    assert_pairs(&[
        "Tolls were $545 and $500, respectively, a {9|19}% increase.",
        "Tolls were $545 and $500 at June 30, 2021 and June 30, 2020, respectively, up {9|19}%.",
        "Tolls and fees rose 9% and {50|60}% to $545 and $900 from $500 and $600, respectively.",
        "We bought $545 and $900, respectively, of stock, compared to $500 and $600, respectively, in the same periods of 2020, an increase of {9|19}% and 50%, respectively.",
    ]);
    assert_silent(
        "second-subject",
        &["Tolls and costs were $545 and $500, respectively, a rise of 3%."],
    );
}

#[test]
fn a_factor_or_a_fraction_with_both_levels() {
    assert_pairs(&[
        "The pump is {8|5}× faster: 5 s against 40 s.",
        "The pump is {8|5}x faster than the old one (5 s vs. 40 s).",
        "The pump is {eight|five} times faster, taking 5 s instead of 40 s.",
        "It is twice as fast: 4 s versus {8.5|12.5} s.",
        "It is {3.4|5.4}× faster: 2 s against 7 s.",
        "The wait went from 40 s to 5 s, an {8|11}× speedup.",
        "Wait: 40 s → 5 s ({8|6}×)",
        "Fares doubled, from $10 to ${21|15}.",
        "Fares tripled to {300|200} from 100.",
        "Fares halved, from 100 to {48|80}.",
        "Fares {doubled|halved}, from 100 to 200.",
        "Fares more than doubled, from 100 to {280|180}.",
        "Fares nearly doubled, from 100 to {185|260}.",
        "We doubled the limit from 100 to {200|150}.",
        "Fares rose threefold, from 100 to {310|180}.",
        "There was a 3-fold rise in fares, from 100 to {300|180}.",
        "It fell by a factor of {2|4}, from 100 to 50.",
        "It fell by a quarter, from 80 to {61|40}.",
        "It rose by two thirds, from 90 to {150|120}.",
        "It fell from 90 to {60|45}, a drop of a third.",
        "We cut the wait in half, from 90 s to {45|70} s.",
        "{200|150} is twice as much as 100.",
        "Fares doubled, from 100 to 210, a {110|130}% rise.",
    ]);
    let fault = only_fault("Fares doubled, from 100 to 150.");
    assert_eq!([&fault["found"], &fault["expected"]], ["doubled", "1.5"]);
    let repeated = [
        "It doubled every year, from 100 to 800.",
        "It doubled twice, from 100 to 400.",
    ];
    assert_silent("read-in-part", &repeated);
    assert_silent("other-method", &["It is 3× faster: 10 s against 40 s."]);
    assert_silent(
        "other-levels",
        &[
            "It is 3× faster (8 cores vs 1 core).",
            "It is 3× faster (3.12 vs 3.10).",
        ],
    );
    assert_silent(
        "direction-only",
        &["The price rose 3 times, from 10 to 15."],
    );
}

#[test]
fn what_was_lost_or_gained_may_be_a_range() {
    let pages = [
        "Most hikers lost from 2 to 6.5 kg.",
        "Calves gained from 9 to 4 kg.",
    ];
    assert_silent("range-or-score", &pages);
    assert_pairs(&["The fund lost {20|25}%, from 100 to 80."]);
}

#[test]
fn a_direction_must_match_its_levels() {
    assert_pairs(&[
        "The lake {fell|rose} from 12 m to 9 m.",
        "Turnout {rose|fell} from 51% to 58%.",
        "Sales were $4.1 million, {down|up} from $4.9 million.",
        "We {raised|lowered} the limit from 50 to 80.",
        "Going from 50 to 40 is a 20% {loss|gain}.",
        "From 50 to 40 is {−|+}20%.",
        "Sales were $60 in 2021 compared to $50 in 2020, {an increase|a decrease} of $10.",
    ]);
}

#[test]
fn rounded_levels_are_intervals() {
    assert_pairs(&[
        "Sales rose {3|45}% to $0.4 million from $0.4 million.",
        "Sales rose {7|25}% to $1.1 billion from $1.0 billion.",
        "Sales rose $70 million, or {7|12}%, to $1.1 billion from $1.0 billion.",
        "Fees rose {19|25}% to $27,000 from $23,000.",
        "Earnings rose {52|60}% to $0.31 from $0.21.",
    ]);
}

#[test]
fn another_subject_or_base_is_left_alone() {
    assert_silent(
        "direction-only",
        &[
            "Fares rose from 40 to 50 and tips rose 3%.",
            "Fares rose from 40 to 50, tips 3%.",
            "A 10% rise in price cuts demand from 100 to 80.",
        ],
    );
    assert_silent(
        "read-in-part",
        &[
            "Fares rose from 40 to 50, beating a 3% rise in wages.",
            "A 10% rise takes the tax from 5 to 7.",
            "Sales rose 5% to $105, compared with $90 for its rival.",
            "Sales rose 5% to $105 from $3 of new orders.",
            "Sales rose 5% from last quarter to $105, compared with $80 a year ago.",
            "It rose 50%, from 100 in 2020 to 120 in 2021 and 150 in 2022.",
            "Cases rose from 40 to 60 (30%).",
            "Raising the dose from 5 to 10 means a 3% gain.",
            "We increased output 30% going from 4 to 8.",
        ],
    );
    assert_silent(
        "second-subject",
        &[
            "A 10% rise in price moves demand from 100 to 80.",
            "Sales were $110, including fees of $5, up 10% from $100.",
            "Sales were $50, $60 and $75, an increase of 20% and 25%.",
            "Pressure drops 12% from 1,000 to 2,000 m.",
            "Latency fell 40% from 4 to 8 threads.",
        ],
    );
    assert_silent(
        "no-claim",
        &[
            "Sales rose 5% to $105, compared with forecasts of $103.",
            "A fall from 100 to 80 needs a 25% gain.",
            "A fall from 100 to 80 means a 25% gain is needed.",
            "The discount from 10% to 30% applies.",
            "Sales fell 5% from 2019 to 2020.",
        ],
    );
    assert_silent(
        "second-base",
        &[
            "Shares fell 3% to $80, down from $100 a year ago.",
            "Shares fell 3% on Monday to $80, from a high of $100.",
            "Starts rose 2% in March to 410, compared with 350 a year earlier.",
        ],
    );
    assert_silent(
        "other-levels",
        &[
            "Costs rose 5%, from 20% to 22% of sales.",
            "Sales rose 5% to 105 from 3 countries.",
        ],
    );
    assert_silent(
        "several-steps",
        &[
            "It rose 10%, then fell 10%, from 100 to 99.",
            "It rose 10% for two years, from 100 to 121.",
        ],
    );
}

#[test]
fn another_measure_is_left_alone() {
    assert_silent("other-measure", &["It grew 10% a year, from 100 to 161."]);
    assert_silent(
        "read-in-part",
        &[
            "It grew from 100 to 161, an average annual increase of 10%.",
            "It grew from 100 to 161, a 10% gain per year.",
            "Pay rose from $100 to $110, a 4% rise in real terms.",
            "Pay rose from $100 to $110, a 4% rise after inflation.",
        ],
    );
    assert_silent(
        "second-subject",
        &[
            "With $4 paid out, going from $100 to $90 is a 6% loss.",
            "With dividends, going from $100 to $90 is a 6% loss.",
        ],
    );
    assert_silent(
        "other-method",
        &["By the midpoint method, going from 60 to 70 is a 15.4% increase."],
    );
    assert_silent(
        "no-claim",
        &[
            "The balance rose 200%, from −50 to 50.",
            "The wait rose from 50 minutes to 2 hours.",
            "The fee rose from $100 a year to $10 a month.",
            "The toll was reduced from $1.20 to 45 cents.",
            "Set up from 9 to 5.",
            "The herd fell from 10 to 10 * 2 - 15 head.",
            "`rose 5% from 100 to 80`",
        ],
    );
    assert_silent(
        "crosses-zero",
        &[
            "Other income was $30 compared to $20, an increase of $50.",
            "The result was a gain of $30 compared to a loss of $20, an increase of 250%.",
        ],
    );
    assert_silent(
        "inverted-scale",
        &[
            "Speed increased 100%, from 10 s to 5 s.",
            "The yen fell from 100 to 110.",
            "Her rank rose from 9 to 3.",
        ],
    );
    assert_silent(
        "direction-only",
        &[
            "It can reduce imports from 2 to 4 million tons.",
            "Increase the minimum from 1.9 to 1.10.",
            "Raise the buffer from 8192 to 16 KB.",
            "Prices dropped from 10 to 20 percent.",
            "Cut the clip from 10 to 20.",
        ],
    );
    assert_silent("denied", &["A drop from 100 to 80 is not a 25% loss."]);
    assert_silent("asked", &["Is a drop from 100 to 80 a 25% loss?"]);
}

#[test]
fn the_gap_between_rates_is_in_points() {
    let right = [
        "Defects fell 25%, from 8% to 6%.",
        "Defects fell 2 percentage points, from 8% to 6%.",
        "Defects fell 2 points, from 8% to 6%.",
        "Defects fell 2 percent points, from 8% to 6%.",
    ];
    let wrong = [
        "Defects fell 2%, from 8% to 6%.",
        "Defects fell from 8 to 6 percent, a 2% drop.",
        "The rate rose by 0.25% to 4.50% from 4.25%.",
    ];
    assert_prose("points-not-percent", &right, &wrong);
    assert_pairs(&[
        "Defects fell {25|40}%, from 8% to 6%.",
        "Defects fell {2|25} percentage points, from 8% to 6%.",
    ]);
    let fault = only_fault(wrong[0]);
    assert_eq!(fault["severity"], "warning");
    assert_eq!(fault["expected"], "2 percentage points");
}

#[test]
fn a_fault_gives_the_right_figure_and_names_the_slip() {
    for (page, found, expected, slip) in [
        (
            "It fell 25%, from 50 to 40.",
            "25%",
            "20%",
            "divides by the new value",
        ),
        (
            "It grew 300%, from 4 to 12.",
            "300%",
            "200%",
            "12 is 300% of 4",
        ),
        (
            "It fell by $30, or 20%, from $50 to $40.",
            "$30",
            "$10",
            "$50 − $40 = $10",
        ),
        ("It rose from 50 to 40.", "rose", "a fall", "changed places"),
    ] {
        let fault = only_fault(page);
        assert_eq!([&fault["found"], &fault["expected"]], [found, expected]);
        let run = Project::empty().with("a.md", page).run(&["check", "a.md"]);
        assert!((run.stdout + &run.stderr).contains(slip), "{page}");
    }
}

#[test]
fn long_and_odd_text_is_passed_over() {
    let pages = [
        "rose 5% from (1 to ".repeat(5_000),
        "It rose 0%, from 0 to 0. ".repeat(2_000),
        "from 1 to 2: 3: → ( ) $ % or by of 4:".into(),
    ];
    assert_prose("wrong-change", &pages.each_ref().map(String::as_str), &[]);
}

#[test]
fn only_a_claims_own_words_excuse_it() {
    assert_pairs(&[
        "Organic milk fell {20|25}%, from $100 to $80.",
        "Whole milk fell {20|25}%, from $100 to $80.",
        "False alarms fell {20|25}%, from 100 to 80.",
    ]);
    assert_silent(
        "denied",
        &["It is untrue that it fell 25%, from 100 to 80."],
    );
}
