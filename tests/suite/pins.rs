use crate::fixtures::{EVEN, IN_BAKERY, IN_EVEN};
use crate::support::Project;

fn assert_pins(prefix: &str, code: &str, right: &[&str], wrong: &[&str]) {
    Project::new(EVEN, "").assert_pages(&["check"], prefix, code, right, wrong);
}

#[test]
fn a_pin_holds_in_any_style_and_place() {
    let right = [
        "[$96.00](=after), [96 €](=after), [**96**](=after), [&minus;4.0%](=net), [($4)](=after-start)",
        "[16](<=after - low>), [500 bp](=recovery-gain), [sixteen](=added), [Below](=side)",
        "Wow![96](=after) [see [96](=after)](https://example.org/) ![at [96](=after)](https://example.org/a.png)",
        "[$80 \\times 1.2 = 96$](=after), [$P_{t-1} = 80$](=low), [$\\frac{1}{4}$](=recovery)",
        "[20](=gain)% and [80](=low)/[100](=start) and [80](=low) [100](=start)",
        "[96][a]\n\n[a]: =after",
        "[$\\frac14$](=recovery), [$1\\frac{1}{4}$](=1+recovery), [half a million](=start*5000)",
        "[1200–1400](=[start*12,start*14]), [in 2019](=bakery.year)",
    ];
    let wrong = [
        "[95](=after)",
        "[96%](=after)",
        "[4%](=net)",
        "[25](=recovery)",
        "[above](=side)",
        "[fifteen](=added)",
        "[0.25](=recovery)%",
        "Wow![95](=after)",
        "[see [95](=after)](https://example.org/)",
        "> - [69](=after)",
        "A note.[^n]\n\n[^n]: [95](=after)",
        "[$100 \\times 0.8 = 80$](=after)",
        "[$\\frac{1}{5}$](=recovery)",
        "[$\\frac15$](=recovery)",
        "[in 2018](=bakery.year)",
    ];
    assert_pins(IN_EVEN, "stale-figure", &right, &wrong);
}

#[test]
fn words_in_a_pin_give_its_sign_or_make_it_a_bound() {
    let right = [
        "[4% below](=net)",
        "[a loss of about 20%](=drop)",
        "[fell sharply by 20%](=drop)",
        "[falls to 80](=low)",
        "[80 after the fall](=low)",
        "[more than 20%](=recovery)",
        "[fell more than 10%](=drop)",
        "[25% or more](=recovery)",
        "[falls below 90](=low)",
        "[nearly 100](=after)",
        "[25% over the whole year](=recovery)",
        "[cuts the risk by 20%](=drop), [loss: 20%](=drop), [minus 4%](=net)",
        "[4 °C below](=after-start), [4–20% lower](=[net,drop])",
        "[16 drops](=added), [a 20% down payment](=gain), [16 negative tests](=added)",
        "[no higher than 96](=after), [does not exceed 96](=after), [never falls below 80](=low)",
        "[smaller than 97](=after), [90 kg or more](=after), [90+](=after), [$x \\lt 97$](=after)",
        "[falls under 90](=low), [within 5%](=net), [roughly a 30% gain](=recovery+0.04)",
    ];
    let wrong = [
        "[4% above](=net)",
        "[gain of 20%](=drop)",
        "[25% loss](=recovery)",
        "[+4% below](=net)",
        "[more than 25%](=recovery)",
        "[fell more than 30%](=drop)",
        "[fell less than 5%](=drop)",
        "[under 25%](=recovery)",
        "[up to 97](=after)",
        "[nearly 90](=after)",
        "[cuts the risk by 20%](=gain)",
        "[minus 20%](=gain)",
        "[16 °C below](=added)",
        "[20–25% lower](=[gain,recovery])",
        "[not above 90](=after)",
        "[isn't more than 90](=after)",
        "[larger than 96](=after)",
        "[exceeding 96](=after)",
        "[97 kg or more](=after)",
        "[$x \\gt 96$](=after)",
        "[within 1%](=drop)",
    ];
    assert_pins(IN_EVEN, "stale-figure", &right, &wrong);
}

#[test]
fn inputs_are_exact_and_results_round() {
    let right = [
        "[0.750](=weight)",
        "[about 0.8](=weight)",
        "roughly [900](=flour)",
        "[33.3%](=third)",
        "[a third](=third)",
        "[$2,400k](=sales)",
        "[2.4](=sales) million",
        "[3–5%](=band)",
        "[3 to 5 percent](=band)",
        "in [2019](=year)",
    ];
    let wrong = [
        "[0.8](=weight)",
        "[900](=flour)",
        "[0](=third)",
        "[$2 million](=sales)",
        "[3–6%](=band)",
        "in [2018](=year)",
    ];
    assert_pins(IN_BAKERY, "stale-figure", &right, &wrong);
}

#[test]
fn a_header_pins_its_column() {
    let table = |rows: &str| {
        format!("| [Day](=days) | [Loaves](=batches) |\n|-|-|\n| Mon | 40 |\n| Tue | 55 |\n{rows}")
    };
    let right = [
        table("| Wed | 35 |"),
        table("| Wed | 35 |\n| **Total** | [130](=sum(batches)) |"),
    ];
    let wrong = [
        table("| Wed | 40 |"),
        table("| Thu | 35 |"),
        table("| Wed | 36 |\n| Total | [130](=sum(batches)) |"),
    ];
    assert_pins(
        IN_BAKERY,
        "stale-figure",
        &right.each_ref().map(String::as_str),
        &wrong.each_ref().map(String::as_str),
    );
    assert_pins(
        IN_BAKERY,
        "bad-pin",
        &[],
        &[&table(""), &table("| Wed | n/a |"), &table("| Wed | |")],
    );
}

#[test]
fn what_was_meant_as_a_pin_is_never_plain_text() {
    let right = [
        "`[16](=a - b)`",
        "\\[96\\](=after) is a pin",
        "[96](=literal)",
    ];
    let wrong = [
        "[16](=after - low)",
        "[lots](=after)",
        "[96 or 80](=after)",
        "[96](=)",
        "<div>\n[96](=after)\n</div>",
        "[96] (=after)",
        "[96](=after",
        "[9](=after)6",
        "[96](=after).5",
        "[3](=bakery.band)",
    ];
    assert_pins(IN_EVEN, "bad-pin", &right, &wrong);
}

#[test]
fn an_unknown_name_is_reported_once() {
    let wrong = ["[96](=after)", "[96](=even.aftr)", "[96](=grwo(80,0.2))"];
    assert_pins("", "unknown-name", &[], &wrong);
    let project = Project::new(EVEN, "<!-- example: evn -->\n\n[96](=after) and 57");
    assert_eq!(
        project.faults(&["check"]),
        ["unknown-name@content/page.md:1"]
    );
}

#[test]
fn the_message_names_a_direction_word_outside_the_pin() {
    let page = "It fell [25%](=a.recovery).\n";
    let project = Project::new("[a]\nrecovery = 'recovery_gain(100, 80)'\n", page);
    assert_eq!(
        project.json(&["check"])["diagnostics"][0]["message"],
        "the page says 25%, which “fell” makes negative, but `a.recovery` is 25%"
    );
}
