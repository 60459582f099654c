//! Keeps `docs/functions.md` equal to what the library says, and runs its examples.

use std::fmt::Write;

use super::show::operand;
use super::*;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/functions.md");
const CLOSE: [(&str, i64); 4] = [
    ("2024-01-30", 100),
    ("2024-01-31", 102),
    ("2024-02-01", 104),
    ("2024-02-05", 99),
];

const OPENING: &str = "\
<!-- Generated from src/core/library/ by `UPDATE_DOCS=1 cargo test reference`. -->

# Functions

The built-in functions of [the formula language](formulas.md). A rate is a fraction: `20%` is 0.2.

Where a function takes one value and gets a list, it gives a list: `percent_change(100, [80, 96])`
is `[−20%, −4%]`. Where it has no answer, the error says why.
";

/// What holds for a whole group.
const OPENINGS: [(&str, &str); 3] = [
    (
        "Money over time",
        "As in a spreadsheet, money paid out is negative, and money received is positive. `rate` is for one\n\
         period. The amount before `at_start` is 0 unless given. Payments fall at the end of each period, or at\n\
         its start where `at_start` is 1.",
    ),
    (
        "Chance",
        "A chance below about 10^−3900 is 0. `1 - normal_cdf(…)` and its like keep their digits, but for\n\
         `binomial_cdf` of more than 1,000 trials.",
    ),
    (
        "Dates",
        "A day is `2026-03-10` in `examples.toml`, and `\"2026-03-10\"` in a formula. Days compare with `<` and `==`,\n\
         and [prose can be pinned to them](figures.md#dates-and-ordinals).",
    ),
];

/// The formula without the checks before it, and the reasons that those give.
fn split_guards(mut expr: &Expr) -> (&Expr, Vec<&str>) {
    let mut reasons = Vec::new();
    while let Node::Call(_, choice, _) = &expr.node
        && let [_, refusal, rest] = &choice[..]
        && let Node::Call(name, reason, _) = &refusal.node
        && let ("undefined", Node::Literal(Value::Text(reason))) = (&**name, &reason[0].node)
    {
        reasons.push(&**reason);
        expr = rest;
    }
    (expr, reasons)
}

fn page() -> Result<String, std::fmt::Error> {
    let (mut page, mut group) = (OPENING.to_owned(), "");
    for function in Functions::built_in().iter() {
        if function.group != group {
            group = &function.group;
            writeln!(page, "\n## {group}")?;
            if let Some((_, text)) = OPENINGS.iter().find(|it| it.0 == group) {
                writeln!(page, "\n{text}")?;
            }
            if group == "Dated series" {
                let rows = CLOSE.map(|(day, close)| format!("| {day} | {close} |"));
                writeln!(
                    page,
                    "\nThese take a series from [a CSV file](csv.md). In the examples, `close` is:\n"
                )?;
                writeln!(page, "| Date | Close |\n| --- | --- |\n{}", rows.join("\n"))?;
            }
        }
        writeln!(
            page,
            "\n### `{}`\n\n{}\n",
            function.signature(),
            function.about
        )?;
        writeln!(page, "- Example: `{}`", function.example)?;
        if function.signed {
            writeln!(
                page,
                "- The result is [a change](figures.md#changes-carry-their-sign)."
            )?;
        }
        if let Some(formula) = function.formula() {
            let (core, reasons) = split_guards(formula.root());
            let is_internal =
                |it: &Node| matches!(it, Node::Call(name, ..) if name.starts_with('_'));
            if !core.any(&is_internal) {
                writeln!(page, "- Formula: `{core}`")?;
            }
            if !reasons.is_empty() {
                writeln!(page, "- Errors: {}", reasons.join("; "))?;
            }
        }
    }
    Ok(page)
}

#[test]
fn the_reference_is_up_to_date() {
    let page = page().unwrap();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, &page).unwrap();
    }
    let saved = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    assert!(
        saved == page,
        "docs/functions.md is stale; run `UPDATE_DOCS=1 cargo test reference`"
    );
}

#[test]
fn every_example_gives_what_it_says() {
    let items = CLOSE.map(|(_, close)| Number::from(close).into());
    let dates = CLOSE.map(|(day, _)| day.parse::<Date>().unwrap());
    let close = |_: &Name| Ok(List::new(items.to_vec(), Some(dates.into())).into());
    for function in Functions::built_in().iter() {
        let example = &function.example;
        let (call, _) = example.rsplit_once(['=', '≈']).unwrap();
        assert!(call.contains(&format!("{}(", function.name)), "{example}");
        let formula = Formula::parse(call).unwrap().with_constants(&|_| false);
        let mut evaluator = Evaluator::new(Functions::built_in(), Rounding::HalfUp, &close);
        let (_, checked) = units::check(formula.root(), Functions::built_in(), &|_| {
            Ok(Default::default())
        })
        .unwrap();
        let value = evaluator
            .evaluate(checked.as_ref().unwrap_or(formula.root()))
            .unwrap();
        let sign = if is_rounded(&value) { '≈' } else { '=' };
        assert_eq!(*example, format!("{call}{sign} {}", operand(&value)));
    }
}

#[test]
fn every_body_names_only_its_parameters_and_other_functions() {
    let library = Functions::built_in();
    for function in library.own() {
        let Some(body) = function.formula() else {
            continue;
        };
        body.root().walk(&mut |expr| match &expr.node {
            Node::Name(name) => assert!(function.position_of(name).is_some(), "{name}"),
            Node::Call(name, arguments, _) => _ = library.find(name, arguments.len()).unwrap(),
            _ => {}
        });
    }
}
