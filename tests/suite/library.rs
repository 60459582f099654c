//! The formula language and its functions, through the public API.

use addsup::{Fault, Number, Rounding, Value, evaluate};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn value(formula: &str) -> Value {
    evaluate(formula).unwrap_or_else(|error| panic!("{formula}: {error}"))
}

fn number(formula: &str) -> Number {
    value(formula).as_number().unwrap().clone()
}

fn holds(formula: &str) -> bool {
    value(formula) == Value::Bool(true)
}

fn refuses(kind: Fault, formulas: &[&str]) {
    for formula in formulas {
        let outcome = evaluate(formula).map_err(|error| error.kind);
        assert_eq!(outcome, Err(kind), "{formula:.80}");
    }
}

#[test]
fn operators_bind_as_in_mathematics() {
    for formula in [
        "-2^2 == -4",
        "2^3^2 == 512",
        "2^-1 * 4 == 2",
        "8 / 4 / 2 == 1",
        "8 − 4 − 2 == 2 × 3 ÷ 3",
        "4^50% == 2",
        "0.1 + .2 == 0.3",
        "not 1 > 2 and (1 > 2 or 2 > 1)",
        "1 > 0 or 1 / 0 > 0",
        "[100,120,90][-1] == 90",
        "sum([100, 120, 90][1:] * 2) == 420",
        "count([1, 2, 3][2:1]) == 0",
        "sum(if([1, -2, 3] > 0, [1, 2, 3], 0)) == 4",
        "sum(percent_change(100, [110, 120])) == 30%",
        "1_000 == 1e3",
        "2020 - 11 - 23 == 1986",
    ] {
        assert!(holds(formula), "{formula}");
    }
}

/// The expected digits come from Python's decimal module, pandas and numpy-financial.
#[test]
fn long_results_agree_with_other_tools() {
    for (formula, digits) in [
        ("sqrt(2)", "1.4142135623730950488016887242"),
        ("ln(1.05)", "0.0487901641694320030653744042"),
        ("annualize(100%, 10)", "0.0717734625362931642130063250"),
        ("1000 * 1.07^30", "7612.255042662029206648128983778"),
        ("irr([-1000, -500, 200, 1600])", "0.073822042986"),
        ("volatility([2%, -3%, 5%, 1%])", "0.033040379336"),
        (
            "beta([2%, -3%, 5%, 1%], [1%, -2%, 3%, 0.5%])",
            "1.605911330049",
        ),
    ] {
        let places = digits.split_once('.').unwrap().1.len() as u32;
        assert_eq!(number(formula).to_fixed(places, Rounding::HalfUp), digits);
    }
}

#[test]
fn irr_is_exact_where_it_can_be_and_counts_its_roots() {
    for formula in [
        "irr([-100, 0, 121]) == 10%",
        "irr([0, -3, 4, 0]) == 1/3",
        "irr([-100, 50]) == -50%",
        "irr([-100, 200]) == 100%",
        "irr([-100, 40, 60]) == 0",
        "irr([-100, 200, -100]) == 0",
        "irr([-100, 220, -121]) == 10%",
        "irr([-100, 400, -400]) == 100%",
        "irr([-100, 110, -100, 110]) == 10%",
        "abs(irr([-1, 0, 2]) - (sqrt(2) - 1)) < 1e-39",
    ] {
        assert!(holds(formula), "{formula}");
    }
    let several = evaluate("irr([-100, 230, -132])").unwrap_err();
    assert!(several.message.ends_with("[10%, 20%]"), "{several}");
    refuses(
        Fault::Undefined,
        &["irr([100, 100])", "irr([])", "irr([-100, 100, -100])"],
    );
}

#[test]
fn what_has_no_answer_is_undefined() {
    refuses(
        Fault::Undefined,
        &[
            "1 / 0",
            "0^-1",
            "sqrt(-1)",
            "ln(0)",
            "mean([])",
            "min([])",
            "[1][1]",
            "range(1, 2, 0)",
            "percent_change(0, 5)",
            "percent_change(-5, 5)",
            "recovery_gain(100, 0)",
            "returns([1])",
            "returns([1, 0, 1])",
            "volatility([5%])",
            "beta([1%, 2%], [1%, 1%])",
            "change_over([1, 2], 2)",
            "moving_average([1, 2], 3)",
            "annualize(-150%, 3)",
            "reinvested_return([1, 2], [0, 0])",
        ],
    );
}

#[test]
fn an_error_inside_a_function_is_worded_and_placed_at_the_call() {
    let error = evaluate("1 + change_over([0, 5], 1)").unwrap_err();
    assert_eq!(error.range, 4..26);
    assert_eq!(
        error.message,
        "`change_over([0, 5], 1)` has no value: a percent change needs a starting value above zero"
    );
}

#[test]
fn what_would_be_misread_is_refused() {
    refuses(
        Fault::Syntax,
        &[
            "",
            "1 +",
            "(1",
            "max(4,000, 3)",
            "max(4,400, 3,600)",
            "4,400",
            "2020-11-23",
            "3/23/2020",
            "1 < 2 < 3",
            "2 ** 3",
            "$80 * 2",
            "2 (3)",
            "10 % 3",
            "\"open",
            "1 = 1",
        ],
    );
    refuses(
        Fault::Type,
        &[
            "sum(1, 2)",
            "sum(1)",
            "grow(1)",
            "[1, 2] + [1]",
            "[[1]]",
            "\"a\" + 1",
            "if(1, 2, 3)",
            "[1][0.5]",
            "monthly([1])",
            "\"a\" == 1",
        ],
    );
    refuses(Fault::UnknownName, &["x", "grwo(1, 2)", "if(true, 1, x)"]);
}

#[test]
fn limits_refuse_instead_of_overflowing_or_hanging() {
    refuses(
        Fault::Limit,
        &[
            "9^9^9^9",
            "10^999999999",
            "1e999999999",
            "round(1/3, 999999999)",
            "exp(1e100)",
            "range(1, 1e12)",
            "product(range(1, 10000))",
            "sum(1.7^range(1, 100000))",
            &format!("{}1{}", "(".repeat(10_000), ")".repeat(10_000)),
            &format!("{}1", "-".repeat(10_000)),
            &format!("1{}", "+1".repeat(10_000)),
            &format!("1{}", "%".repeat(10_000)),
            &format!("1{}", "^1".repeat(10_000)),
        ],
    );
    assert!(holds(&format!("0{} == 350", "+1".repeat(350))));
    assert!(holds(&format!(
        "{}1{} == 1",
        "abs(".repeat(190),
        ")".repeat(190)
    )));
}

#[test]
fn long_sums_keep_far_more_than_forty_digits() {
    // The sum of 1 / (n (n + 1)) telescopes, but taken in two halves it does not.
    let halves = "sum(1 / range(1, 3000)) - sum(1 / range(2, 3001))";
    assert!(holds(&format!("abs({halves} - 3000 / 3001) < 1e-54")));
}

#[test]
fn a_rate_remembers_that_it_is_a_percentage() {
    for formula in [
        "20%",
        "-20% + 5%",
        "mean([1%, 2%])",
        "4 / 80 * 100%",
        "recovery_gain(1, 2)",
    ] {
        assert!(value(formula).is_percent(), "{formula}");
    }
    for formula in ["80 * 20%", "1 + 20%", "20% / 10%", "grow(80, 20%)"] {
        assert!(!value(formula).is_percent(), "{formula}");
    }
}

fn prices() -> impl Strategy<Value = String> {
    prop::collection::vec(1..10_000_000_u32, 3..60).prop_map(|cents| format!("({cents:?} / 100)"))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn compounded_returns_are_the_change_from_first_to_last(s in prices()) {
        let whole = number(&format!("percent_change({s}[0], {s}[-1])"));
        prop_assert_eq!(number(&format!("compound(returns({s}))")), whole);
    }

    #[test]
    fn growing_by_the_recovery_gain_restores_the_start(low in 1..1_000_000, loss in 0..1_000_000) {
        let start = low + loss;
        let restored = number(&format!("grow({low}, recovery_gain({start}, {low}))"));
        prop_assert_eq!(restored, Number::from(i64::from(start)));
    }

    #[test]
    fn annualizing_undoes_compounding(points in -9_999..50_000, years in 1..40) {
        let rate = format!("({points} / 10000)");
        prop_assert_eq!(number(&format!("annualize((1 + {rate})^{years} - 1, {years})")), number(&rate));
    }

    #[test]
    fn discounting_at_the_irr_gives_zero(paid in 1..1_000_000_i64, back in prop::collection::vec(1..100_000_i64, 1..20)) {
        let flows = format!("{:?}", [vec![-paid], back.clone()].concat());
        let present = format!("sum({flows} / (1 + irr({flows}))^range(0, {}))", back.len());
        let is_zero = format!("abs({present}) < 1e-25");
        prop_assert!(holds(&is_zero));
    }

    #[test]
    fn any_text_gives_a_value_or_a_place(formula in r#"([-+*/^%()\[\],:.<="é− 019e]|sum|if|irr|not ){0,24}"#) {
        if let Err(error) = evaluate(&formula) {
            prop_assert!(formula.get(error.range).is_some());
        }
    }
}
