//! Values with units: in formulas, in pins, in scopes, in the lock and in what is generated.

use crate::support::Project;

const EXAMPLES: &str = r#"[t]
out = "5 km"
back = "500 m"
time = "30 min"
speed = "90 km/h"
whole = "out + back"
pace = "out / time"
reach = "speed * time"
metric = { value = "speed", unit = "m/s" }
power = "2 kW"
energy = "power * 3 h"
tariff = "$0.30 per kWh"
bill = "energy * tariff"
area = "16 m²"
side = "sqrt(area)"
warm = "20 °C"
hot = "35 °C"
gap = "hot - warm"
m = "600 kg"
g = "9.81 m/s²"
h = "10 m"
weight = { value = "m * g", significant = 2 }
downtime = "30 days * 0.1%"
disk = "2 GiB"
price = "$80"
fee = "$20 per month"
tokens = "$3 per million tokens"
fuel = "6 L/100 km"
legs = ["1 km", "500 m", "2.5 km"]
tall = "5 ft 11 in"
rate = "6% per year"
turn = "90°"
"#;
const SCOPE: &str = "<!-- example: t -->\n\n";

fn project(examples: &str, page: &str) -> Project {
    Project::empty()
        .with("examples.toml", examples)
        .with("content/index.md", page)
        .with("addsup.toml", "[check]\nunits = true\n")
}

fn assert_pages(code: &str, right: &[&str], wrong: &[&str]) {
    project(EXAMPLES, "").assert_pages(&["check"], SCOPE, code, right, wrong);
}

/// What `values` shows for each formula, or its error's code.
fn assert_values(pairs: &[(&str, &str)]) {
    let lines: String = (pairs.iter().zip(0..))
        .map(|((formula, _), at)| format!("v{at} = {formula}\n"))
        .collect();
    let functions =
        "[functions]\n\"total(a, b)\" = \"a + b\"\n\"covered(v, t, x)\" = \"total(x, v * t)\"\n";
    let report = project(&format!("{EXAMPLES}{lines}{functions}"), "").json(&["values"]);
    for ((formula, expected), at) in pairs.iter().zip(0..) {
        let line = EXAMPLES.lines().count() + at + 1;
        let fault =
            (report["diagnostics"].as_array().unwrap().iter()).find(|it| it["line"] == line);
        let found = fault.map_or(
            &report["examples"]["t"][format!("v{at}")]["rounded"],
            |it| &it["code"],
        );
        assert_eq!(found, expected, "{formula}: {fault:?}");
    }
}

#[test]
fn units_go_through_operators_and_functions() {
    #[rustfmt::skip]
    assert_values(&[
        ("'whole'", "5.5 km"), ("'back + out'", "5500 m"), ("'reach'", "45 km"), ("'time * speed'", "45 km"), ("'metric'", "25 m/s"),
        ("'energy'", "6 kWh"), ("'bill'", "$1.80"), ("'energy / 2 h'", "3 kW"), ("'weight'", "5886 N"), ("'m * g * h'", "58860 J"),
        ("'m * speed^2 / 2'", "187500 J"), ("'sqrt(2 * g * 20 m / 9.81)'", "≈ 6.3246 m/s"), ("'sqrt(1 ha)'", "100 m"), ("'out / back'", "10"),
        ("'disk / 4 KiB'", "524288"), ("'12 V / 4 Ω'", "3 A"), ("'12 V * 2 A'", "24 W"), ("'100 kJ / 50 W'", "2000 s"),
        ("'fuel * 250 km'", "15 L"), ("'tokens * 2000'", "$0.006"), ("'fee * 2 years'", "$480"), ("'price * rate * 6 months'", "$2.40"),
        ("'sum(legs)'", "4 km"), ("'mean([out, back])'", "2.75 km"), ("'max(back, out)'", "5000 m"), ("'median(legs)'", "1 km"),
        ("'legs / time'", "≈ [0.03333 km/min, 0.01667 km/min, 0.08333 km/min]"), ("'product([2 m, 300 cm])'", "6 m²"),
        ("'percent_change(out, back)'", "−90%"), ("'grow(price, 20%)'", "$96"), ("'annualize(21%, 24 months)'", "10%"),
        ("'if(back > out, out, 0)'", "0 km"), ("'band(back, [0.1 km, 1 km], [\"near\", \"far\"])'", "\"far\""), ("'round(pace, 2)'", "0.17 km/min"),
        ("'range(0, 1 km, 500 m)'", "[0 km, 0.5 km, 1 km]"), ("'count(legs)'", "3"), ("'magnitude(speed, \"m/s\")'", "25"),
        ("'covered(speed, time, back)'", "45500 m"), ("'price - $5'", "$75"), ("'tall'", "71 in"), ("'1 * 4 m^2'", "4 m²"),
        ("{ value = '60 rpm', unit = 'Hz' }", "1 Hz"), ("{ value = 5, unit = 'km' }", "5 km"), ("'1/2 cup'", "1/2 cup"),
        ("{ value = 'speed', format = '0.0 m/s' }", "25.0 m/s"), ("{ value = 'tariff * 2', format = '$0.00' }", "$0.60/kWh"),
        ("{ value = 'turn / 2', unit = 'rev' }", "0.125 rev"), ("'30 pages per hour'", "30 pages per hour"), ("'6 L/100 km'", "6 L/100 km"), ("'5/day'", "5/day"),
        ("{ value = '1 GB / (50 MB / 1 s)', unit = 's' }", "20 s"), ("{ value = '50 MBps', unit = 'Mbps' }", "400 Mbps"),
        ("{ value = '250 Calories', unit = 'kJ' }", "1046 kJ"), ("{ value = '250 mM * 2 L', unit = 'mol' }", "0.5 mol"), ("'20 ppm * 1 kg'", "0.00002 kg"),
        ("{ value = '4.18 J/g°C', unit = 'J/kgK' }", "4180 J/(kg·K)"), ("{ value = '0.3 W/m²K', unit = 'mW/(m²·K)' }", "300 mW/(m²·K)"),
        ("{ value = '$3/MTok', unit = '$ per 1,000 tokens' }", "$0.003/1000"), ("{ value = '$0.02 per GB-month', unit = '$/(TB·year)' }", "$240/(TB·year)"),
        ("{ value = '$1 per vCPU hour', unit = '$/day' }", "$24/day"), ("{ value = '$24 per annum', unit = '$/month' }", "$2/month"), ("'25 mm * 100 m²'", "2.5 m³"),
        ("{ value = '2 * 3 rad * 50 Hz', unit = 'rad/s' }", "300 rad/s"), ("{ value = '10 rad / 1 s * 2 m', unit = 'm/s' }", "20 m/s"),
    ]);
}

#[test]
fn a_temperature_is_not_a_difference() {
    #[rustfmt::skip]
    assert_values(&[
        ("'gap'", "15 °C"), ("'warm + gap'", "35 °C"), ("'warm + 5 K'", "25 °C"), ("'warm - 9 Δ°F'", "15 °C"), ("'(warm + hot) / 2'", "27.5 °C"),
        ("'mean([warm, 86 °F])'", "25 °C"), ("'hot - 293.15 K'", "15 °C"), ("'300 K - warm'", "6.85 K"), ("'warm < 70 °F'", "true"),
        ("{ value = 'gap', unit = '°F' }", "27 °F"), ("{ value = 'warm', unit = '°F' }", "68 °F"), ("'warm * 2 J / 1 K'", "586.3 J"),
        ("'0.25 * hot + 0.75 * warm'", "23.75 °C"),
        ("'warm + hot'", "wrong-unit"), ("'warm * 2'", "wrong-unit"), ("'sum([warm, hot])'", "wrong-unit"), ("'warm > 0'", "wrong-unit"),
        ("'max(warm, gap)'", "wrong-unit"), ("'gap - warm'", "wrong-unit"), ("'percent_change(warm, hot)'", "wrong-unit"),
    ]);
}

#[test]
fn what_does_not_fit_is_refused() {
    #[rustfmt::skip]
    assert_values(&[
        ("'out + time'", "wrong-unit"), ("'out + 5'", "wrong-unit"), ("'price + €5'", "wrong-unit"), ("'ln(out)'", "wrong-unit"),
        ("'2 ^ time'", "wrong-unit"), ("'out ^ count(legs)'", "wrong-unit"), ("'[out, time]'", "wrong-unit"), ("'out < time'", "wrong-unit"),
        ("'1 month + 1 day'", "wrong-unit"), ("'legs[out]'", "wrong-unit"), ("'total(out, time)'", "wrong-unit"), ("'out ^ 1000'", "wrong-unit"),
        ("'annualize(5%, time)'", "wrong-unit"), ("'volatility(legs)'", "wrong-unit"), ("'magnitude(out, \"kg\")'", "wrong-unit"),
        ("{ value = 'out', unit = 'kg' }", "wrong-unit"), ("{ value = 'out', unit = 'kilometr' }", "wrong-unit"), ("['$5', '€5']", "wrong-unit"),
        ("{ value = 'out', format = '$0' }", "wrong-unit"), ("{ value = '5 km', max = '2 h' }", "wrong-unit"),
        ("{ value = '5 km', max = '400 m' }", "failed-assertion"), ("'2 * 90 km/h'", "bad-formula"), ("'1/2 cup * 3'", "bad-formula"),
        ("{ value = '6.28 * 50 Hz', unit = 'rad/s' }", "wrong-unit"), ("{ value = '6.28 * 3000 rpm * 1 m', unit = 'm/s' }", "wrong-unit"),
        ("{ value = '300K', unit = '°C' }", "wrong-unit"), ("{ value = '2 leagues', unit = 'km' }", "wrong-unit"), ("'80 kg/h^2'", "bad-formula"),
    ]);
}

#[test]
fn a_pin_may_be_in_any_unit_of_its_kind() {
    #[rustfmt::skip]
    assert_pages("stale-figure", &[
        "[5,500 metres](=whole)", "[3.42 miles](=whole)", "[25](=speed) m/s", "[90](=speed)", "[25 metres per second](=speed)",
        "[25 m s⁻¹](=speed)", "[56 miles an hour](=speed)", "[21.6 MJ](=energy)", "[6 kilowatt-hours](=energy)", "[68 °F](=warm)",
        "[68 degrees Fahrenheit](=warm)", "[20 degrees](=warm)", "[27 °F](=gap)", "[5,900 N](=weight)", "[5,890 N](=weight)",
        "[43 min 12 s](=downtime)", "[43m 12s](=downtime)", "[43 minutes and 12 seconds](=downtime)", "[5′11″](=tall)", "[180 cm](=tall)",
        "[3.1 miles](=out)", "[16,000 ft](=out)", "[8,000 cents](=price)", "[80 USD](=price)", "[US$80](=price)", "[160,000 cm^2](=area)",
        r"[$25\ \mathrm{m/s}$](=speed)", r"[$25\,\frac{\text{m}}{\text{s}}$](=speed)", "[$25$](=speed) m/s", r"$\pin{speed}{25}\,\text{m/s}$",
        r"[$68^\circ\text{F}$](=warm)", "[$0.30](=tariff)", "[30 cents](=tariff) a unit", "[$300 per MWh](=tariff)", "[$240](=fee) a year",
        "[$80](=price) a month", "[5 km](=out) a day", "[0.5% a month](=rate)", "[6%](=rate)", "[$0.003 per 1,000 tokens](=tokens)",
        "[6 L/100 km](=fuel)", "[0.31](=back) to [3.1](=out) miles", "[0.31–3.1 miles](<=[back, out]>)", "a [5-km](=out) run",
        "[5](=out) in all", "[half an hour](=time)", "[30m](=time)", "[1h30](=3*time)", "[$5$](=out) km", "[$0.000003](=tokens) per token",
        "[$240](=fee) per annum", "[$240](=fee) p.a.", "[$240](=fee) in a year", "[5,000](=out) (m)", "[6 KWH](=energy)", "[0.006 MWH](=energy)",
        "| | A |\n|-|-|\n| Length (m) | [5,000](=out) |", "| Annual fee |\n|-|\n| [$240](=fee) |",
        "[5 apples](=2+3)", "[1.57 rad](=turn)", "[0.005 million m](=out)",
    ], &[
        "[505 km](=whole)", "[5.5 m](=whole)", "[90](=speed) m/s", "[90 mph](=speed)", "[59 °F](=gap)", "[20 °F](=warm)", "[20 K](=warm)",
        "[6,000 N](=weight)", "[2,000 MiB](=disk)", "[2,048 MB](=disk)", "[3 miles](=out)", "[5 miles](=out)", "[43 min 50 s](=downtime)",
        "[80 cents](=price)", r"[$90\ m/s$](=speed)", "[$90$](=speed) m/s", r"$\pin{speed}{90}\,\text{m/s}$", "[$20](=fee) a year",
        "[$20](=fee)/yr", "[$20](=fee) annually", "[6% a month](=rate)", "[71 cm](=tall)", "[5 in](=out) tall", "[5](=out) **miles**",
        "[$3 per 1,000 tokens](=tokens)", "[5](=out)\nmiles", "[5](=out)&nbsp;mi", "[five miles](=out)", "[5](=out) thousand km", "[30 s](=time)",
        "[$3 per token](=tokens)", "[$20](=fee) per annum", "[5](=out) more miles", "[5](=out) (miles)", "[1h45](=3*time)", "| Fee per year |\n|-|\n| [$20](=fee) |",
    ]);
    #[rustfmt::skip]
    assert_pages("wrong-unit", &[], &[
        "[5 kg](=out)", "[€80](=price)", "[80 euros](=price)", "[$80 CAD](=price)", "[6 kW](=energy)", "[90 km](=speed)", "[80](=price)%",
        "[5 km/h](=out)", "[5](=out) km/h", "[$20](=fee) a day", "[16 m](=area)", "[4 m²](=side)", "[$5](=out)", "[30 m](=time)",
        "[$1.80 per kWh](=bill)", "[5 t](=out)", "€[80](=price)", "EUR [80](=price)", "| Price (€) |\n|-|\n| [80](=price) |",
        "[7](=out+time)", "| [Leg (kg)](=legs) |\n|-|\n| 1 |\n| 0.5 |\n| 2.5 |",
    ]);
    let cut = project(EXAMPLES, "[43 min](=t.downtime) 50 s");
    assert_eq!(cut.faults(&["check"]), ["bad-pin@content/index.md:1"]);
}

#[test]
fn a_header_gives_its_column_a_unit() {
    let table =
        |header: &str, cells: [&str; 3]| format!("| {header} |\n|-|\n| {} |", cells.join(" |\n| "));
    let right = [
        table("[Leg (m)](=legs)", ["1,000", "500", "2,500"]),
        table("[Leg](=legs)", ["1", "500 m", "2.5 km"]),
    ];
    let wrong = [
        table("[Leg (m)](=legs)", ["1", "500", "2,500"]),
        table("[Leg in miles](=legs)", ["1", "0.31", "1.55"]),
    ];
    assert_pages(
        "stale-figure",
        &right.each_ref().map(String::as_str),
        &wrong.each_ref().map(String::as_str),
    );
}

#[test]
fn a_figure_in_a_scope_has_the_unit_of_its_value() {
    #[rustfmt::skip]
    assert_pages("unmatched-figure", &[
        "It covers 5,500 m at 25 m/s.", "That is 43 min 12 s, at 68 °F, for $80.", "It weighs 5,900 N.", "It burns 6 L/100 km.",
        "90 km/h × 30 min = 45 km", "5 km + 500 m = 5,500 m", "From 0.31 to 3.1 miles.", "We ran $5$ km.",
    ], &["It covers 5.5 m.", "It weighs 5.5 kg.", "It costs €80.", "That is 43 min 30 s.", "It is 20 °F."]);
}

#[test]
fn units_have_names_in_other_languages() {
    let project = project(EXAMPLES, "");
    for (language, right, wrong) in [
        (
            "de",
            "[0,5 Stunden](=time), in [0,03 Tagen](=downtime), [25 Meter je Sekunde](=speed), [1 Stunde und 30 Minuten](=3*time), [1800 Sek.](=time)",
            "[30 Stunden](=time)",
        ),
        (
            "fr",
            "[5 500 mètres](=whole), [90 kilomètres à l'heure](=speed)",
            "[5,5 mètres](=whole)",
        ),
        ("ru", "[5500 м](=whole)", "[30 секунд](=time)"),
        ("ja", "[0.5時間](=time)です", "[30秒](=time)です"),
    ] {
        project.write(
            "addsup.toml",
            format!("language = \"{language}\"\n[check]\nunits = true\n"),
        );
        project.assert_pages(&["check"], SCOPE, "stale-figure", &[right], &[wrong]);
    }
}

#[test]
fn an_error_names_both_units_and_the_slip() {
    let report = project(
        EXAMPLES,
        "[90 m/s](=t.speed)\n\n[7](=t.out+t.time)\n\n[59 °F](=t.gap)",
    )
    .json(&["check"])
    .to_string();
    for expected in [
        "the page says 90 m/s, but `t.speed` is 25 m/s",
        "this is the figure in km/h; in m/s it is 25",
        "this adds unlike things: `t.out` is in km (a length), and `t.time` is in min (a time)",
        "`time` is in min (a time)",
        "this converts it as a temperature",
    ] {
        assert!(report.contains(expected), "{expected}\n{report}");
    }
}

#[test]
fn fix_keeps_the_unit_that_the_author_chose() {
    let page = "[2 hours](=time), [20 m/s](=speed), [12 miles](=out), [4,000 N](=weight), [1 h 5 min](=time*3), [50 °F](=warm), [7 kg](=out)";
    let project = project(EXAMPLES, &format!("{SCOPE}{page}\n"));
    project.run(&["fix"]);
    let after = "[0.5 hours](=time), [25 m/s](=speed), [3.1 miles](=out), [5,900 N](=weight), [1 h 30 min](=time*3), [68 °F](=warm), [7 kg](=out)";
    assert_eq!(
        project.read("content/index.md"),
        format!("{SCOPE}{after}\n")
    );
}

#[test]
fn fix_leaves_a_figure_that_may_be_right_in_a_unit_that_was_not_read() {
    let page = "[$240](=fee) for the year, [95°](=hot), [5k](=out), [an hour and a half](=3*time)";
    let project = project(EXAMPLES, &format!("{SCOPE}{page}\n"));
    project.run(&["fix"]);
    assert_eq!(project.read("content/index.md"), format!("{SCOPE}{page}\n"));
    assert_eq!(project.faults(&["check"]).len(), 4);
}

#[test]
fn the_lock_knows_each_unit() {
    let examples =
        |out: &str| format!("[t]\nout = '{out}'\nback = '500 m'\nwhole = 'out + back'\n");
    let page = |a: &str, b: &str, c: &str| {
        format!("{SCOPE}It is {a} km out, or {b} miles.\n\n{a} km + 500 m = {c} m\n")
    };
    let project = project(&examples("5 km"), &page("5", "3.1", "5,500"));
    project.run(&["lock"]);
    assert!(
        project
            .read("addsup.lock")
            .contains("t.out = 5 km typed\nt.whole = 5.5 km\n")
    );
    project.write("examples.toml", examples("5000 m"));
    assert_eq!(project.faults(&["check"]), ["stale-lock@addsup.lock:4"]);
    project.write("examples.toml", examples("8000 m"));
    project.run(&["fix"]);
    assert_eq!(
        project.read("content/index.md"),
        page("8", "5", "8,500").replace("5 miles", "5.0 miles")
    );
    assert_eq!(project.faults(&["check"]), [""; 0]);
}

#[test]
fn what_is_generated_carries_its_units() {
    let page = r#"[45 km](=reach), [3.1 miles](=out), [$1.80](=bill), [4 m](=side), [−90%](<=percent_change(out, back)>), [1.5 h](=3*reach/speed)

```calculator
inputs = ["power"]
outputs = ["energy", "bill", "downtime * 100 / 3", "fee * 12 months / 1 day"]
```

```chart
series = ["legs", "[back, back, back]"]
```
"#;
    let project = project(EXAMPLES, &format!("{SCOPE}{page}"));
    project.run(&["build"]);
    let html = project.read("site/index.html").replace('\u{A0}', " ");
    for expected in [
        "\"90 km/h × 30 min = 90 km/h × 0.5 h = 45 km\"",
        "\"5 km ≈ 3.107 mi\"",
        "\"6 kWh × $0.30 per kWh = $1.80\"",
        "\"(500 m − 5 km) / 5 km = (500 m − 5,000 m) / 5,000 m = −90%\"",
        "\"3 × 45 km / (90 km/h) = 1.5 h\"",
        ">6 kWh<",
        ">1 day<",
        ">$240/day<",
        ">0.5 km</td>",
        ">2.5 km</text>",
    ] {
        assert!(html.contains(expected), "{expected}\n{html}");
    }
}

#[test]
fn without_the_setting_formulas_are_bare_and_coverage_says_so() {
    let examples = "[a]\nd = '5 km'\nt = '30 min'\nspeed = 'd / (t / 60)'\nprice = '$80'\n";
    let project =
        project(examples, "[10 km/h](=a.speed), [80 €](=a.price)\n").with("addsup.toml", "");
    assert_eq!(project.faults(&["check"]), [""; 0]);
    assert!(
        project
            .run(&["coverage"])
            .stdout
            .contains("3 inputs have units that are not checked")
    );
    assert_eq!(project.json(&["coverage"])["summary"]["unchecked_units"], 3);
    project.write("examples/b.toml", "[b]\nnames = ['50 km/h', '90 km/h']\n");
    assert_eq!(
        project.json(&["values"])["examples"]["b"]["names"]["value"][0],
        "50 km/h"
    );
    project.write("content/index.md", "[5](<=a.d + 2 km>)\n");
    assert!(
        project
            .json(&["check"])
            .to_string()
            .contains("needs `units = true`")
    );
}

#[test]
fn the_angles_of_a_product_cancel_in_any_order() {
    let examples = "[a]\nr = '5 km'\nangle = '90°'\nturned = '1.5 rad'\nspan = '111 km / 1°'\n";
    let project = Project::new(examples, "").with("addsup.toml", "[check]\nunits = true");
    #[rustfmt::skip]
    let right = [
        "[7.85](=2*pi*r*angle/360°)", "[7.85](=angle*r*pi/180°)", "[7.85](=r/360°*angle*2*pi)",
        "[7.85](=angle/360°*2*pi*r)", "[7.85](=r*angle)", "[19.63](=pi*r^2*angle/360°)",
        "[7.85](<=2 * pi * r * angle / 1 rev>)", "[7.5](=2*pi*r*turned/360°)",
        "[5.24](=r*angle/turned)", "[12.85](=r*angle/180°*pi+r)", "[0.8](=360°/(r*angle))",
        "[0.25](=r*angle/(2*pi*r))", "[1.96](=r*angle*angle/360°)", "[9,990](=span*angle)",
        "[−7.85](=-(2*pi*r*angle)/360°)", "[0.0873 km/°](=2*pi*r/360°)", "[7.85](=sum([2*pi*r*angle/360°]))",
    ];
    let wrong = ["[0.137](=2*pi*r*angle/360°)"];
    let scope = "<!-- example: a -->\n\n";
    project.assert_pages(&["check"], scope, "stale-figure", &right, &wrong);
}

#[test]
fn a_data_files_unit_must_fit_the_one_that_is_given() {
    let faults = |source: &str, text: &str, setting: &str| {
        let examples = format!("[a]\nx = {{ {source}, {setting} }}\n");
        Project::new(&examples, "<!-- example: a -->\n\nText.\n")
            .with("addsup.toml", "[check]\nunits = true")
            .with("f", text)
            .faults(&["check"])
    };
    let column = "csv = 'f', column = 'Cost'";
    for (source, text, line) in [
        (column, "Item,Cost\na,4\nb,$5\n", 3),
        (column, "Item,Cost\na,5 USD\n", 2),
        (column, "Item,Cost\na,5 Kč\n", 2),
        (
            "csv = 'f', column = 'Cost', row = { Item = 'b' }",
            "Item,Cost\na,€4\nb,$5\n",
            3,
        ),
        (
            "csv = 'f', row = { Item = 'a' }",
            "Item,2023,2024\na,$4,$5\n",
            2,
        ),
        ("json = 'f', path = '$.x'", "{\n\"x\": \"$5\"}", 2),
        ("yaml = 'f', each = '$.x[*]'", "x:\n- $5\n- $6\n", 2),
        ("file = 'f', pattern = 'is (.+)'", "\nIt is $5\n", 2),
    ] {
        for setting in ["unit = '€'", "unit = '€/kWh'", "format = '€0.00'"] {
            let expected = [format!("wrong-unit@f:{line}")];
            assert_eq!(faults(source, text, setting), expected, "{text}");
        }
    }
    for (cell, unit, fits) in [
        ("$5", "$", true),
        ("$5", "CAD", true),
        ("$5", "CLP", true),
        ("$5", "$/kWh", true),
        ("5 EUR", "€", true),
        ("5 Kč", "CZK", true),
        ("5", "€", true),
        ("5 kg", "kg", true),
        ("5 C", "°C", true),
        ("$5", "cents", false),
        ("$5", "kg", false),
        ("€5", "CLP", false),
        ("5 kg", "lb", false),
    ] {
        let text = format!("Item,Cost\na,{cell}\nb,{cell}\n");
        let found = faults(column, &text, &format!("unit = '{unit}'"));
        assert_eq!(found.is_empty(), fits, "{cell} as {unit}: {found:?}");
    }
}
