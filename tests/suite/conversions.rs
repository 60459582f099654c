//! One quantity in two units, and equations that have units, with no markup.

use crate::support::{Project, assert_prose, assert_silent};

#[test]
fn a_quantity_in_brackets_is_the_same_quantity() {
    #[rustfmt::skip]
    assert_prose("wrong-conversion", &[
        "The walk is 5 km (3 miles).", "Bake at 180 °C (350 °F).", "It warmed by 5 °C (9 °F).",
        "The peak is 4,000 m (13,000 ft) high.", "He is 5 ft 11 in (180 cm) tall.", "Take 1 cup (240 ml) of milk.",
        "The loop is 5 km (30 minutes).", "It has 55.2 square miles (143 km2) of land.", "Plant them 5–10 cm (2–4 in) apart.",
        "It weighs 2 tons (2,000 kg).", "A page is 4 KB (4,096 bytes).", "It costs $100 (135 CAD).", "Rates rose 25 basis points (0.25%).",
        "It sails at 20 knots (37 km/h; 23 mph).", "It was −40 °C (−40 °F).", "The room is 6 by 4 ft (1.8 by 1.2 m).",
        "Run for half an hour (30 minutes).", "We saw it twice a day (12 hours).", "It fell to 5 km (8 km).", "Use 8 oz (237 ml).",
        "It was minus 5 °C (23 °F).", "Use 1 cup plus 2 tbsp (270 ml).", "Bake at 170 °C (325 °F).",
    ], &[
        "The walk is 5 km (8 miles).", "Bake at 180 °C (250 °F).", "The lease lasts two hours (72,000 seconds).",
        "Each tag takes 128 bits (8 bytes).", "He is 5 ft 11 in (160 cm) tall.", "It has 55.2 sq mi (89 km²) of land.",
        "Plant them 5–10 cm (2–8 in) apart.", "It sails at 20 knots (37 km/h; 33 mph).", "It is 12 miles long (about 30 km).",
        "Rates rose 25 basis points (2.5%).", "They cut by 0.5 percentage points (25 basis points).", "A 5-km (8 mi) run.",
        "Wait 90 minutes (or 2.5 hours).", "It holds 300 people per square mile (780/km2).", "It was −10 °C (−14 °F).",
    ]);
}

#[test]
fn a_quantity_that_equals_another() {
    #[rustfmt::skip]
    assert_prose("wrong-conversion", &[
        "90 km/h = 25 m/s", "1 KB = 1,024 bytes", "1 kg = 2.2 lb", "24 in = 60 cm", "An hour has 3,600 seconds.", "A year has 365 days.",
        "There are 1,440 minutes in a day.", "Half of 2 km is 1,000 m.", "On Mars, a year has 687 days.", "Each day has 3 hours of lessons.",
        r"$90\,\mathrm{km/h} = 25\,\mathrm{m/s}$", "100 °C = 212 °F", "90 minutes = 1 hour 30 minutes", "1 hour = 60 miles",
    ], &[
        "90 km/h = 35 m/s", "1 hour = 80 minutes", "An hour has 360 seconds.", "Since a day has 1,240 minutes, we are done.",
        "There are 100 ounces in a pound.", r"$90\,\mathrm{km/h} = 324\,\mathrm{m/s}$", "100 °C = 100 °F", "1 GB = 1,000 bytes",
        "90 minutes = 1 hour 50 minutes", "2.5 km is 250 m.", "1 m² = 100 cm²",
    ]);
}

#[test]
fn silence_on_a_conversion_has_a_reason() {
    assert_silent(
        "working-time",
        &["The course takes 5 days (40 hours).", "A week has 5 days."],
    );
    assert_silent("definition", &["1 cm = 5 km"]);
    assert_silent(
        "other-quantity",
        &[
            "It took 2 s (30 ms).",
            "Rates rose to 5.25% (25 basis points).",
        ],
    );
    assert_silent("read-in-part", &["We ran 3 × 1 + 5 km (12 mi)."]);
    assert_silent("currencies", &["100 USD × 2 = 180 EUR"]);
    assert_silent("asked", &["Is it 5 km (8 miles)?"]);
}

#[test]
fn an_equation_is_judged_with_its_units() {
    #[rustfmt::skip]
    assert_prose("wrong-equation", &[
        "3 ft + 4 in = 40 in", "1 hour − 20 minutes = 40 minutes", "2 × 45 minutes = 1.5 hours", "30 mph × 20 minutes = 10 miles",
        "2 m × 50 cm = 1 m²", "100 kg × 2 = 440 lb", "8 × 25 cents = $2", "500 W × 4 h = 2 kWh",
        "2 km + 500 m = 2.5 km", "2 km + 500 m = 2,500 m", "2 kW × 3 h = 6 kWh", "2 GB / 4 KB = 500,000", "2 GB / 4 KB = 524,288",
        "90 km/h × 30 min = 45 km", "2 feet × 12 = 24 inches", "3 hours × 60 minutes = 180 minutes", "$3 / 4 = 75 cents",
        "5 days × 8 = 40 hours", "35 °C − 20 °C = 15 °C", "100 m/100 s = 1 m/s", "3 m × 4 m = 120,000 cm²",
        r"$600\,\text{kg} \times 9.81\,\text{m/s}^2 = 5.886\,\text{kN}$", "$0.30 per kWh × 6 kWh = $1.80",
        "45 min + 45 min = 1 h 30 min", "1 h 30 min + 45 min = 2 h 15 min", "$1,000 × 5% × 6 months = $25",
    ], &[
        "2 km + 500 m = 9 km", "2 km + 500 m = 502 km", "2 kW × 3 h = 7 kWh", "2 GB / 4 KB = 50,000", "2 GB / 4 KB = 0.5",
        "90 km/h × 30 min = 2,700 km", "2 × 30 min = 5 hours", "$500/month + $25/month = $528/month", "$5 + 50 cents = $55",
        r"$600\,\text{kg} \times 9.81\,\text{m/s}^2 = 5886\,\text{kN}$",
    ]);
}

#[test]
fn a_message_keeps_the_units() {
    for (page, message) in [
        (
            "2 GB / 4 KB = 50,000",
            "the page says 50,000, but `2 GB / 4 KB` is 500,000",
        ),
        (
            "2 km + 500 m = 9 km",
            "the page says 9 km, but `2 km + 500 m` is 2.5 km",
        ),
        (
            "It is 5 km (8 miles).",
            "the page says 8 miles, but 5 km is about 3.11 miles",
        ),
        (
            "An hour has 360 seconds.",
            "the page says 360 seconds, but An hour is 3,600 seconds",
        ),
    ] {
        let report = Project::new("", page).json(&["check"]);
        assert_eq!(report["diagnostics"][0]["message"], message);
    }
}

#[test]
fn the_words_before_a_bracket_are_read_from_the_start_of_one() {
    let pages: Vec<_> = (45..60)
        .map(|n| format!("`a` {} (3 km)", "o".repeat(n + 1)))
        .collect();
    assert_prose(
        "wrong-conversion",
        &pages.iter().map(String::as_str).collect::<Vec<_>>(),
        &[],
    );
}
