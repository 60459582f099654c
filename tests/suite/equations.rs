//! `wrong-equation`: what it reads, what it leaves alone, and what it tells the author.

use crate::support::{Project, assert_prose, assert_silent};

/// Each text is right with its first ending, and wrong with its second.
fn assert_judged(cases: &[(&str, &str, &str)]) {
    let fill = |text: &str, with: &str| text.replace('@', with);
    let right: Vec<_> = cases.iter().map(|case| fill(case.0, case.1)).collect();
    let wrong: Vec<_> = cases.iter().map(|case| fill(case.0, case.2)).collect();
    let [right, wrong] =
        [&right, &wrong].map(|all| all.iter().map(String::as_str).collect::<Vec<_>>());
    assert_prose("wrong-equation", &right, &wrong);
}

fn assert_holds(texts: &[&str]) {
    assert_prose("wrong-equation", texts, &[]);
}

#[test]
fn operators_in_prose() {
    assert_judged(&[
        ("7 + 8 − 2 = @", "13", "14"),
        ("7*8*2 = @ and 2*2 = 4", "112", "121"),
        ("7 x 8 = @", "56", "54"),
        ("7x8=@", "56", "54"),
        ("4 x -3 = @", "-12", "12"),
        ("56 ÷ 8 == @", "7", "6"),
        ("7 times 8 plus 1 = @", "57", "63"),
        ("56 divided by 8 = @", "7", "9"),
        ("3(4 + 5) = @", "27", "17"),
        ("(1/2)(18) = @", "9", "8"),
        ("[(2 + 3) × 4] / 5 = @", "4", "5"),
        ("2^3^2 = @", "512", "64"),
        ("−2^2 = @", "−4", "4"),
        ("2**10 = @", "1024", "1042"),
        ("3² + 4² = @", "25", "14"),
        ("2<sup>10</sup> = @", "1,024", "1,000"),
        ("10^-2 = @", "0.01", "0.1"),
        ("√81 + 1 = @", "10", "9"),
        ("5! = @", "120", "25"),
        ("15% of 80 = @", "12", "15"),
        ("2/3 of 90 = @", "60", "30"),
        ("1.5e3 × 2 = @", "3,000", "300"),
        ("3 × 10⁸ × 2 = @", "6 × 10⁸", "6 × 10⁹"),
    ]);
}

#[test]
fn fractions_and_mixed_numbers() {
    assert_judged(&[
        ("1/2 + 1/3 = @", "5/6", "2/5"),
        ("6 / 3/4 = @", "8", "7"),
        ("2 1/2 + 1 1/4 = @", "3 3/4", "3 1/4"),
        ("2½ × 4 = @", "10", "8"),
        ("8 x 1 and 1/2 = @", "12", "9"),
        ("1/3 = @", "33 1/3%", "33 2/3%"),
        ("3/8 = @", "0.375", "0.357"),
        ("@ = 3/8", "0.375", "0.357"),
    ]);
}

#[test]
fn units_between_operands() {
    assert_judged(&[
        ("It takes 4 trays × 12 buns per tray = @ buns.", "48", "46"),
        ("$18/hour * 5 hours = @", "$90", "$80"),
        ("3 hours × 60 minutes/hour = @ minutes", "180", "190"),
        ("3 inches + 1 inch = @ inches", "4", "9"),
        ("Ana's 7 figs + Bo's 8 figs = @ figs", "15", "16"),
        ("A 4-person tent needs 2 x 6 = @ pegs.", "12", "14"),
        ("14 cats + 9 dogs = @ pets", "23", "24"),
        ("5 lb. + 3 lb. = @ lb.", "8", "9"),
        ("250g + 125g = @", "375g", "385g"),
        ("4 m × 3 m = @ m²", "12", "14"),
        ("5 (red) + 3 (blue) = @", "8", "9"),
        ("12 € + 9 € = @ €", "21", "22"),
        ("USD 12 + USD 9 = USD @", "21", "22"),
        ("40 balloons - the 12 that burst = @", "28", "38"),
        (
            "$2.4 million + $600,000 = @",
            "$3.0 million",
            "$3.2 million",
        ),
        ("She gets off at the 4 + 3 = @ floor.", "7th", "8th"),
        ("That is 60 / 15 = @ 15-minute slots.", "4", "5"),
        ("一共3个 + 4个 = @个。", "7", "8"),
    ]);
}

#[test]
fn the_text_around_an_equation() {
    assert_judged(&[
        ("The total (7 + 8 = @) is small.", "15", "16"),
        ("Cost: 7 + 8 = **@**!", "15", "16"),
        ("n = 7 + 8 = @", "15", "16"),
        ("Day 2:20+5=@", "25", "26"),
        ("First 2 + 3 = 5,\nthen 7 +\n8 = @.", "15", "16"),
        ("2 + 3 = 5\n7 + 8 = @", "15", "16"),
        ("| sum |\n|---|\n| 7 + 8 = @ |", "15", "16"),
        ("## Why 7 + 8 = @", "15", "16"),
        ("The barn holds @ = 300 + 45.", "345", "354"),
        ("Row 4 = 6 × 7 = @", "42", "48"),
        (
            "He got 4 answers wrong, and lost 4 × 2 = @ marks.",
            "8",
            "9",
        ),
        ("Working modulo 50, first note that 20 + 9 = @.", "29", "28"),
    ]);
}

#[test]
fn chains() {
    assert_judged(&[
        ("2 × (3 + 4) = 2 × 7 = @", "14", "12"),
        ("2 × (3 + 4) = 2 × @ = 14", "7", "8"),
        ("2 + 3 = 5 + 4 = @", "9", "10"),
        ("2 + 3 = @ + 4 = 9", "5", "6"),
        ("80 × (1 + 0.2) = @ × 1.2 = 96", "80", "82"),
        ("100/3 × 300 = 33.33 × 300 = @", "10,000", "10,010"),
        ("6/80 = 0.075 = @", "7.5%", "7.0%"),
        ("100/3 × 30 = 33.33 × 30 = @", "1,000", "1,010"),
        ("4/80 × 100 = 0.05 × 100 = @", "5%", "6%"),
    ]);
}

#[test]
fn precision_and_labels() {
    assert_judged(&[
        ("2/3 = @", "0.67", "0.66"),
        ("2/3 = @", "0.666…", "0.665…"),
        ("1/12 = @", "8.33...%", "8.43...%"),
        ("52 × 77 = @", "4,004", "4,000"),
        ("52 × 77 ≈ @", "4,000", "5,000"),
        ("52 × 77 = about @", "4,000", "3,000"),
        ("0.1667 × 60,000 = @", "10,000", "10,020"),
        ("0.17 × 60,000 = @", "10,200", "10,000"),
        ("9 / 60 × 100 = @", "15%", "16%"),
        ("1 / 400 × 100 = @", "0.25%", "2.5%"),
        ("9 / 60 = @", "15%", "0.15%"),
        ("9 / 60 × 100% = @", "15", "16"),
        ("100 − 35 = @", "65%", "75%"),
        ("30% of 50 = @", "15", "15%"),
        ("$60 + 10% = @", "$66", "$67"),
        ("12 + 7 = @", "$19 million", "$18 million"),
        ("500 + (120) = @", "380", "390"),
    ]);
}

#[test]
fn tex() {
    assert_judged(&[
        (
            r"$\frac{3}{4} + \frac12 = @$",
            r"\frac{5}{4}",
            r"\frac{4}{6}",
        ),
        (r"$2\frac{1}{2} \cdot 4 = @$", "10", "9"),
        (
            r"$\left(1 + 0.1\right)^{2} \times 1{,}000 = @$",
            "1{,}210",
            "1{,}200",
        ),
        (r"$\sqrt[3]{64} = \boxed{@}$", "4", "8"),
        (r"$\sqrt{50} = @$", r"5\sqrt{2}", r"2\sqrt{5}"),
        (r"$\sqrt{2} \approx @$", "1.414", "1.441"),
        (r"$\binom{6}{2} \cdot 3! = @$", "90", "45"),
        (r"$3(-2) - 4 = @.$", "-10", "-2"),
        (r"$(-3)^2 + 4 \cdot (-1) = @$", "5", "13"),
        (r"$180^\circ - 70^\circ = @^\circ$", "110", "120"),
        (
            r"$3 \text{ cm} \times 4 \text{ cm} = @ \text{ cm}^2$",
            "12",
            "14",
        ),
        (r"$\$40 \times 3 = \$@$", "120", "130"),
        (r"$\frac{3}{60} = \boxed{@}\%$", "5", "6"),
        (r"$6 \times 7$ = @", "42", "48"),
        (r"\(6 \times 7 = @\)", "42", "48"),
        (r"$$9 - 4 = 5$$ $$-7 + 1 = @$$", "-6", "-8"),
        (r"$$1 + 2 = 3 \qquad 4 + 5 = @ \tag{2}$$", "9", "8"),
        (
            r"$$\begin{aligned} s &= 3 + 4 \\ &\quad + 5 \\[2pt] &= @ \end{aligned}$$",
            "12",
            "7",
        ),
        (
            r"$$\begin{aligned} 1 + 2 &= 3 \\ -4 + 9 &= @ \end{aligned}$$",
            "5",
            "6",
        ),
    ]);
}

#[test]
fn algebra_and_fragments_are_left_alone() {
    assert_silent(
        "read-in-part",
        &[
            "4y + 2 = 30",
            "2xy + 1 = 13",
            "2 AB + 3 = 11",
            "3x - 1 = 8",
            "a × 2 + 3 = 11",
            "price x 2 + 3 = 11",
            "`n` + 2 + 3 = 11",
            "$n$ + 2 + 3 = 11",
            "f(2 + 3) = 25",
            "2 + 3 = 1 + n",
            "3 + 9 = 4 y",
            "1 + 2 + … + 9 + 10 = 55",
            "1 + 2 + ... + 10 = 55",
            "3 bags of 4 + 2 = 14",
            "5 more than 3 × 4 = 17",
            "3 cats + all 2 dogs + 4 = 9",
            "10 + (20 × (1/2) = 20",
            "17 % 5 + 1 = 3",
            "1 << 3 + 1 = 16",
            "7 // 2 + 1 = 4",
            "|3 − 5| = 2",
            "⌊7/2⌋ + 1 = 4",
            "2 + 3 ± 1 = 6",
            "2^{2^{2005}} = 4",
            "1/3 = 0.(3)",
            "1,5 + 2 = 3,5",
            r"$\sum_{i=1}^{3} 2 + 3 = 9$",
            r"$\log_2 4 + 4 = 6$",
            r"$\sin 30 + 1 = 1.5$",
            r"$x^2 - 3 + 1 = 2$",
            r"$\frac{1}{3} = 0.\overline{3}$",
            r"$3 + 4 = 12_5$",
            r"$2 \cdot 3 = 2\pi$",
            r"$\lfloor 7/2 \rfloor + 1 = 4$",
            r"$5!! = 15$",
        ],
    );
    assert_silent(
        "algebra",
        &[
            "2m + 3 = 11",
            "2k + 1 = 7",
            "30m + 50 = 200",
            "2W + 2L = 30 m",
            "4M = 30 - 12",
        ],
    );
    assert_silent(
        "ambiguous-notation",
        &[
            "2x(3 + 4) = 28",
            "6/2(1 + 2) = 1",
            "8^1/3 = 2",
            "√4 × 10^2 = 200",
            "2 × 10^2^2 = 20000",
            "1/2 million × 2 = 1,000,000",
            "1-1/2 + 2 = 3.5",
            "3 × 2 × 1 = 3!",
            r"$2^23^2 = 36$",
        ],
    );
    assert_silent(
        "words-operate",
        &[
            "log 10 × 10 = 2",
            "log (10 × 10) = 2",
            "twice 3 + 4 = 10",
            "half of 10 + 2 = 7",
            "3 squared + 1 = 10",
            "2 times her age + 3 = 15",
            "1/2 of the rest + 3 = 10",
        ],
    );
    assert_silent("label", &["8 on day 1 + 20 = 28"]);
    assert_silent("definition", &["50 = 80 - the rest"]);
    assert_silent("share-of-a-whole", &["15/20 = 3 out of 4"]);
    assert_silent("no-value", &["1/0 = 0", r"$2^{2^{2005}} = 4$"]);
    assert_silent(
        "no-claim",
        &[
            r"$2 + 2 = 2x$",
            r"$$\begin{array}{cc} 1 + 1 & = 3 \end{array}$$",
        ],
    );
}

#[test]
fn other_arithmetics_are_left_alone() {
    assert_silent(
        "other-base",
        &[
            "101 + 11 = 1000",
            "In octal, 7 + 1 = 10.",
            "In base 5, 4 + 3 = 12.",
            "In base twelve 6 × 2 = 10.",
            "In hex, 8 + 8 = 10.",
        ],
    );
    assert_silent(
        "read-in-part",
        &[
            "0110 + 0011 = 1001",
            "0x10 + 1 = 17",
            r"$5 \cdot 3 = 1 \pmod{7}$",
            "9:45 + 30 = 10:15",
            "3:4 = 6:8",
            "12 : 3 + 1 = 5",
        ],
    );
    assert_silent(
        "machine-arithmetic",
        &[
            "1 + 1 = 0",
            "5 ^ 3 = 6",
            "On a clock, 9 + 5 = 2.",
            "The counter wraps: 255 + 1 = 0.",
            "With saturating addition 250 + 10 = 255.",
            "0.1 + 0.2 = 0.30000000000000004",
            "1/3 = 0.33333334",
        ],
    );
    assert_silent(
        "modular",
        &[
            "9 + 5 = 2 (mod 12)",
            "We work modulo seven. Then 5 + 4 = 2.",
            r"In $\mathbb{Z}_6$, $2 \cdot 3 = 0$.",
        ],
    );
    assert_silent("own-operator", &[r"With this operation, $2 * 3 = 13$."]);
    assert_silent(
        "rounded-on-purpose",
        &[
            "7 / 2 = 3",
            "23 / 5 = 4 r 3",
            "23 ÷ 5 = 4 R3",
            "They need 50 / 12 = 5 vans.",
            "Rounded up, $50 / 12 = $5.",
        ],
    );
    assert_holds(&["-7 / 2 = -4"]);
    assert_silent("words-operate", &["11 pm + 3 = 2 am"]);
}

#[test]
fn a_conversion_whose_units_are_not_all_written_is_left_alone() {
    assert_silent(
        "conversion",
        &[
            "4 × 1024 = 4 KB",
            "3 quarters + 2 dimes = 95 cents",
            "2 dozen + 3 = 27",
            "1920 × 1080 = 2 megapixels",
            "20 °C + 5 °C = 77 °F",
            "60 * 60 * 24 = 1 day",
            "15 * 60 * 1000 = 15 min",
        ],
    );
    assert_silent(
        "read-in-part",
        &[
            "5' + 3\" = 63\"",
            "2 × 45 = 1 hour 30 minutes",
            "1 hour 20 minutes + 10 minutes = 90 minutes",
            "2 H2 + 1 O2 = 2 H2O",
            "2 Na + 1 Cl = 2 NaCl",
            "2^30 = 1 Gi",
        ],
    );
    assert_silent("share-of-a-whole", &["3/4 = 45 minutes"]);
    assert_silent("algebra", &["64K × 2 = 131,072"]);
    assert_silent("currencies", &["$10 + €10 = $21"]);
    assert_silent("definition", &["1/2 cup = 8 spoons", "2^32 = 32 bits"]);
    assert_silent(
        "unlike-things",
        &[
            "2 × 3 boxes = 72 eggs",
            "1 box + 20 eggs = 32 eggs",
            "2 adults + 3 children = $40",
            "2 cars + 3 bikes = 14 wheels",
            "2 eggs + 3 apples = 1 cake",
        ],
    );
    assert_silent(
        "other-separators",
        &[
            "Each costs 4 thousand, so 4 × 3 = $12,000.",
            "1.000 + 500 = 1.500",
        ],
    );
    assert_silent("sign-in-words", &["80 − 100 = $20 loss", "110/100 = +10%"]);
    assert_silent("rough-step", &["80 / 3 × 2 = 80 × 0.67"]);
}

#[test]
fn names_keys_and_scores_are_left_alone() {
    assert_silent(
        "read-in-part",
        &[
            "Use n = 5, k = 2.",
            "1 = never, 2 = 1-2 times, 3 = 3-5 times",
            "2024-03-01 = 45352",
            "1920x1080 = 16:9",
            "x = 5\nwidth + 3 = 10",
            "COVID-19 + 1 = 20",
            "2 × 2 trials per block n = 40",
            "It is 17 bags of type2 - 3 = 17",
        ],
    );
    assert_silent(
        "range-or-score",
        &[
            "90-100 = 4.0",
            "A 3–1 win = 3 points.",
            "24/7 = 168 hours",
            "4/4 = 4 beats",
            "50/50 = 50%",
            "version 1.2-3 = 4",
            "1990 - 2000 = 10 years",
        ],
    );
    assert_silent("definition", &["Plan 20 = 3 × 40", "5 apples = 5 × $2"]);
    assert_silent("share-of-a-whole", &["1/4 = 5 pupils", "10% + 20% = $60"]);
    assert_holds(&[
        "She took 4 tops - 20/4 = $5 each.",
        "Step 2 - 5 × 4 = 20",
        "2 + 3 = 5 - 4 × 2 = 8",
        "(2) 3 + 4 = 7",
        "3 × 4 = 12 (2 boxes)",
        "100% − 8% = 92% of 150",
        "16/9 = 1920/1080",
    ]);
    assert_silent("no-claim", &["https://example.org/?a=1+2=5"]);
    assert_silent("assignment", &["Use a 3x3 kernel with stride = 2."]);
    assert_silent("references", &["(1) + (2) = (4)"]);
}

#[test]
fn claims_that_the_author_disowns_are_left_alone() {
    assert_silent(
        "denied",
        &[
            "It is not true that 6 × 7 = 48.",
            "6 × 7 = 48 is false.",
            "A common mistake is 1/2 + 1/3 = 2/5.",
            "❌ 6 × 7 = 48",
            "Wrong: 6 × 7 = 48",
            "Write 6 × 7 = 42, not 6 × 7 = 48.",
        ],
    );
    assert_silent("reported", &["Some claim that 6 × 7 = 48."]);
    assert_silent("quoted", &["The poster said “2 + 2 = 5”."]);
    assert_silent("asked", &["Is 6 × 7 = 48?"]);
    assert_silent("supposed", &["If 2 + 2 = 5, anything follows."]);
    assert_silent("read-in-part", &["~~6 × 7 = 48~~"]);
}

#[test]
fn the_page_s_language_decides_the_separators() {
    let german = |text| format!("---\nlanguage: de\n---\n{text}");
    let (right, wrong) = (german("1.200,5 + 0,5 = 1.201"), german("1,5 × 3 = 4,6"));
    assert_prose("wrong-equation", &[&right], &[&wrong]);
}

#[test]
fn an_error_points_at_the_wrong_side_and_gives_its_value() {
    for (text, column, found, expected) in [
        ("So 6 × $13 = $68.", 14, "$68", "$78"),
        ("So 1,420 = 535 + 875.", 4, "1,420", "1,410"),
        ("So 9 / 60 × 100 = +16.0%.", 19, "+16.0%", "+15.0%"),
        ("So 100 − 35 = 75%.", 15, "75%", "65%"),
        ("So 3 × 2.5 = 9.", 14, "9", "7.5"),
        ("So 2^200 = 400.", 12, "400", "1.607e60"),
        ("So 2 × 7 = 6 + 9 = 15.", 12, "15", "14"),
        ("So 1/2 + 1/3 = 2/5.", 16, "2/5", "5/6"),
        (r"So $\frac{3}{60} = 6\%$.", 20, r"6\%", r"5\%"),
    ] {
        let report = Project::empty().with("a.md", text).json(&["check", "a.md"]);
        let [error] = &report["diagnostics"].as_array().unwrap()[..] else {
            panic!("{text}: {report}");
        };
        assert_eq!(error["column"], column, "{text}");
        assert_eq!(error["found"], found, "{text}");
        assert_eq!(error["expected"], expected, "{text}");
    }
}

#[test]
fn an_error_names_the_slip() {
    for (text, slip) in [
        ("2 + 3 × 4 = 20", "from left to right"),
        ("(80 − 100) / 100 × 100 = −25%", "dividing by 80"),
        ("20 / 80 = 4.0", "the other way round"),
        ("12 + 30 + 7 = 42", "leaves out 7"),
        ("12 × 4 = 16", "the sum of"),
        ("4 / 80 = 0.05%", "factor of 100"),
        ("(80 − 100) / 100 = 20%", "sign"),
        ("130 × 24 = 3210", "swapped"),
        ("2 / 3 = 0.66", "cut off, not rounded"),
        ("1 / 3 = 0.34", "rounded the wrong way"),
    ] {
        let run = Project::empty().with("a.md", text).run(&["check", "a.md"]);
        let output = run.stdout + &run.stderr;
        assert!(output.contains(slip), "{text}: {output}");
    }
}

#[test]
fn long_and_deep_texts_are_passed_over_and_the_next_equation_is_judged() {
    let texts = [
        "(".repeat(20_000) + "1 + 1 = 3",
        "1 + ".repeat(20_000) + "1 = 3",
        "2^".repeat(20_000) + "2 = 3",
        "9 (an aside, 2 + (3 ".repeat(3_000) + "= 3",
        "9e999 × ".repeat(90) + "9 = 3",
        "9".repeat(20_000) + " + 1 = 3",
        format!("${} = 3$", r"\frac{\sqrt{".repeat(1_000)),
    ];
    for text in texts {
        let project = Project::empty().with("a.md", text + "\n\n6 × 7 = 48\n");
        assert_eq!(
            project.faults(&["check", "a.md"]),
            ["wrong-equation@a.md:3"]
        );
    }
}

#[test]
fn a_letter_after_the_result_may_be_its_unit() {
    let right = ["2 × 9.81 = 19.62 N", "5 × 400 J = 2 kJ", "2 × 3 = 7N"];
    let wrong = ["2 × 9.81 = 25 N", "3 × 40 = 130 J", "273 + 20 = 283 K"];
    crate::support::assert_prose("wrong-equation", &right, &wrong);
}

#[test]
fn only_an_equations_own_words_excuse_it() {
    assert_judged(&[
        ("The design is modular. We have 6 × 7 = @ rows.", "42", "48"),
        ("It was claimed the winner because 31 + 7 = @.", "38", "39"),
        ("Night 2:2(30)-2=@ pages", "58", "68"),
    ]);
    assert_silent("denied", &["It is untrue that 6 × 7 = 48."]);
}

#[test]
fn cut_off_excuses_no_other_result() {
    let project = Project::new("", "").with("addsup.toml", "[check]\ncut_off = 'off'\n");
    #[rustfmt::skip]
    let right = ["2 / 3 = 0.66", "2 / 3 = 0.70", "10 / 7 = 1.40", "$100 / 3 = $33.00", "10 / 7 = 1.42"];
    let wrong = [
        "10 / 7 = 1.00",
        "(84 − 80) / 84 × 100 = +5.0%",
        "1 / 7 = 0.10",
    ];
    project.assert_pages(&["check"], "", "wrong-equation", &right, &wrong);
    for page in wrong {
        assert!(!crate::claims::printed(page).contains("cut_off"), "{page}");
    }
}
