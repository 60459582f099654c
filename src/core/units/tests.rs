use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::core::{Evaluator, Formula, Functions, Name, Number, Rounding, Value};

fn unit(text: &str) -> Measure {
    Measure::parse(text).unwrap_or_else(|| panic!("no unit `{text}`"))
}

#[test]
fn factors_are_exact() {
    #[rustfmt::skip]
    let factors = [
        ("mi", "m", "1609.344"), ("lb", "kg", "0.45359237"), ("gal", "L", "3.785411784"), ("acre", "m²", "4046.8564224"),
        ("kWh", "MJ", "3.6"), ("hp", "W", "745.69987158227022"), ("atm", "kPa", "101.325"), ("lbf", "N", "4.4482216152605"),
        ("GiB", "MB", "1073.741824"), ("Mbps", "kB/s", "125"), ("mAh", "C", "3.6"), ("km/h", "m/s", "5/18"), ("kcal", "J", "4184"),
        ("imperial pints", "ml", "568.26125"), ("fl oz", "tbsp", "2"), ("ozt", "g", "31.1034768"), ("years", "months", "12"),
        ("kΩ·mA", "V", "1"), ("J/(kg·K)", "J kg^-1 K^-1", "1"), ("sq ft", "in^2", "144"), ("knots", "km/h", "1.852"), ("rpm", "°/s", "6"),
    ];
    for (from, to, factor) in factors {
        let conversion = unit(from).conversion_to(&unit(to));
        assert_eq!(
            conversion.map(|it| it.factor.to_string()).as_deref(),
            Some(factor),
            "{from} in {to}"
        );
    }
}

/// The lock depends on it.
#[test]
fn every_unit_reads_back_as_it_is_shown() {
    let compound = [
        "$/kWh",
        "kg·m²/s³",
        "L/100 km",
        "/h",
        "Δ°F",
        "m^(1/2)",
        "$/1000000",
        "W/(m²·K)",
        "€/$",
    ]
    .map(unit);
    for own in all().iter().chain(&compound) {
        assert_eq!(
            Measure::parse(&own.to_string()).as_ref(),
            Some(own),
            "{own}"
        );
    }
}

/// Units of one kind, in which one input may be written.
fn alike(first: &str, pick: Index) -> Measure {
    let first = unit(first);
    let others: Vec<_> = relatives(&first).collect();
    (*pick.get(&others)).clone()
}

proptest! {
    #![proptest_config(crate::core::seeded())]

    #[test]
    fn there_and_back_is_exact(from: Index, to: Index, digits: i32, places in -6..6) {
        let from = from.get(all());
        let to = *to.get(&relatives(from).chain([from]).collect::<Vec<_>>());
        let number = Number::decimal(digits.into(), places);
        let there = from.conversion_to(to).unwrap().apply(&number);
        prop_assert_eq!(to.conversion_to(from).unwrap().apply(&there), number);
    }

    #[test]
    fn a_result_does_not_depend_on_the_units_of_its_inputs(picks: [Index; 7], digits in prop::array::uniform7(1..5_000_i64), formula: Index) {
        let names = [("a", "m"), ("b", "m"), ("t", "s"), ("u", "s"), ("mass", "kg"), ("warm", "K"), ("hot", "K")];
        let formula = Formula::parse(formula.get::<&str>(&[
            "a + b", "(a - b) / (t + u)", "a / t * u + b", "mass * a / t^2 * b", "max(a, b, 3 ft) / min(t, u)", "sum([a, b, a * t / u])",
            "percent_change(a, b)", "if(a / t > b / u, a, b)", "mean([a * b, b^2]) / a", "median([t, u, 1 h])", "grow(a, t / u)",
            "(hot - warm) / t", "mean([warm, hot])", "a * hot / warm", "max_drawdown([a, b, a + b])", "magnitude(a / t, \"mph\")",
        ])).unwrap();
        let result = |unit_of: &dyn Fn(usize) -> Measure| {
            let position = |name: &Name| names.iter().position(|it| it.0 == &*name.name).unwrap();
            let value = |name: &Name| {
                let (at, own) = (position(name), unit_of(position(name)));
                Ok(unit(names[at].1).conversion_to(&own).unwrap().apply(&digits[at].into()).into())
            };
            let (own, root) = check(formula.root(), Functions::built_in(), &|name| Ok((unit_of(position(name)), None))).unwrap();
            let mut evaluator = Evaluator::new(Functions::built_in(), Rounding::HalfUp, &value);
            (evaluator.evaluate(root.as_ref().unwrap_or(formula.root())).unwrap(), own)
        };
        let (expected, base): (Value, Measure) = result(&|at| unit(names[at].1));
        let (found, other) = result(&|at| alike(names[at].1, picks[at]));
        let found = found.converted(&other.conversion_to(&base).unwrap());
        prop_assert_eq!(found.as_number(), expected.as_number(), "{} in {}", formula.text(), other);
    }
}
