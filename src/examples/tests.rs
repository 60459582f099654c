use std::sync::Arc;

use super::*;
use crate::core::show;
use crate::diagnostic::Diagnostic;
use crate::source::Files;

const EVEN: &str = r#"
[even]
start = 100
low = { value = "$80.00", label = "Low", min = 0 }
gain = "20%"
recovery = "recovery_gain(start, low)"
after = "grow(low, gain)"
net = "percent_change(start, after)"
third = "1/3"
same = "low"
prices = [100, 120, 90]
assert = ["after < start"]
"#;

fn files(texts: &[(&str, &str)]) -> Files {
    let mut files = Files::default();
    texts
        .iter()
        .for_each(|(path, text)| files.insert(path, text));
    files
}

fn load(toml: &str) -> Examples {
    Examples::load(&files(&[("examples.toml", toml)]), Default::default(), None)
}

/// Each diagnostic as `code@line`.
fn faults(toml: &str) -> Vec<String> {
    let place = |it: &Diagnostic| format!("{}@{}", it.code.name(), it.span.start().line);
    load(toml).diagnostics().iter().map(place).collect()
}

fn shown(examples: &Examples, formula: &str) -> String {
    show(&examples.resolve(formula, &[]).result.unwrap())
}

#[test]
fn inputs_are_exact_and_formulas_are_not() {
    let examples = load(EVEN);
    assert!(
        examples.diagnostics().is_empty(),
        "{:?}",
        examples.diagnostics()
    );
    let scope = [Arc::clone(examples.get("even").unwrap())];
    for formula in [
        "low",
        "even.gain",
        "same",
        "-low",
        "prices[1]",
        "[start, low]",
    ] {
        assert!(examples.resolve(formula, &scope).exact, "{formula}");
    }
    for formula in ["third", "after", "low + 0", "[low, after]"] {
        assert!(!examples.resolve(formula, &scope).exact, "{formula}");
    }
    assert_eq!(shown(&examples, "even.net"), "−4%");
    assert_eq!(shown(&examples, "even.third"), "≈ 0.3333");
    let low = scope[0].get("low").unwrap();
    assert_eq!(
        examples.definition_span(&scope[0], low).text(),
        "\"$80.00\""
    );
}

#[test]
fn a_unit_is_style_unless_it_names_a_value() {
    let examples = load(
        "[a]\nflour = '250g'\nmonths = '12 months'\nbig = '$3.5bn'\n12m = 1\nsame = '12m'\n\
         sizes = ['1 kg', '2 kg']\nterms = ['1 month', '2 years']",
    );
    let values = ["flour", "months", "big", "same", "sizes", "terms"]
        .map(|it| shown(&examples, &format!("a.{it}")));
    assert_eq!(
        values,
        [
            "250",
            "12",
            "3500000000",
            "1",
            "[1, 2]",
            r#"["1 month", "2 years"]"#
        ]
    );
    assert_eq!(
        faults("[a]\nx = 1\ny = '2x'\nz = '2 x'"),
        ["unknown-name@3", "bad-formula@4"]
    );
}

#[test]
fn working_opens_short_functions() {
    let examples = load(EVEN);
    let scope = [Arc::clone(examples.get("even").unwrap())];
    for (formula, working) in [
        ("recovery", "100 / 80 − 1 = 25%"),
        ("net", "(96 − 100) / 100 = −4%"),
        ("grow(start, net)", "100 × (1 + (−4%)) = 96"),
        ("third", "1 / 3 ≈ 0.3333"),
        ("change_over(prices, 2)", "(90 − 100) / 100 = −10%"),
        (
            "max_drawdown(prices)",
            "max_drawdown([100, 120, 90]) = −25%",
        ),
        ("after < start", "96 < 100 is true"),
    ] {
        assert_eq!(examples.working(formula, &scope).unwrap(), working);
    }
    assert_eq!(examples.working("low", &scope), None);
}

#[test]
fn one_cause_gives_one_error() {
    for (toml, expected) in [
        (
            "[a]\nx = 'y + 1'\ny = 'x + 1'\nz = 'x + y'",
            "bad-formula@2",
        ),
        ("[a]\nx = 'b.y'\n[b]\ny = 'a.x'", "bad-formula@2"),
        ("[a]\nx = 'y + z'\ny = 'x'\nz = 'x'", "bad-formula@2"),
        (
            "[a]\nx = '1 / 0'\ny = 'x * 2'\nassert = ['y > 0']",
            "undefined-value@2",
        ),
        ("[a]\nx = 1,000\n[b]\ny = 'a.x'", "bad-file@2"),
        ("[a]\nnet-gain = 1\ny = 'net-gain * 2'", "bad-formula@2"),
        ("[a]\nx = 1\n[a]\nx = 2", "bad-file@3"),
        ("[a]\nx = 1\nx = 2", "bad-file@3"),
        ("[a]\nx = [4,400, 3,600]", "bad-formula@2"),
        ("[a]\nx = '2020-11-23'", "bad-formula@2"),
        ("[a]\nx = '2020-11'\ny = '1-20%'", "bad-formula@2"),
        ("[a]\nx = '3-5%'", "bad-formula@2"),
        ("[b-c]\nx = 1\n[a]\ny = 'b-c.x'", "bad-formula@1"),
        ("[a]\nx = nan", "bad-formula@2"),
        ("[a]\nx = 'if(1 > 0, 1, y)'", "unknown-name@2"),
        ("[a]\nx = { valeu = 1 }", "bad-file@2"),
        ("[a]\nliteral = 1", "bad-formula@2"),
        (
            "[a]\nx = 1\nassert = ['x > 0', 'x > 1']",
            "failed-assertion@3",
        ),
        ("[a]\nassert = ['1 + 1']", "bad-formula@2"),
        (
            "[functions]\n'f(x)' = 'g(x)'\n'g(x)' = 'f(x)'\n[a]\ny = 'f(1) + g(1)'",
            "bad-formula@2",
        ),
        (
            "[functions]\n'f(x)' = 'x + y'\n[a]\ny = 'f(1)'",
            "unknown-name@2",
        ),
        (
            "[functions]\n'f(x)' = '1 / x'\n[a]\ny = 'f(0)'",
            "undefined-value@4",
        ),
    ] {
        assert_eq!(faults(toml), [expected], "{toml}");
    }
}

#[test]
fn a_shadowed_function_leaves_the_library_alone() {
    let examples = load(
        "[a]\nx = 'mean([2, 4]) + taxed(sum(1))'\n[tax]\nrate = '10%'\n\
         [functions]\n'sum(x)' = '100'\n'taxed(x)' = 'x * (1 - tax.rate)'",
    );
    assert_eq!(shown(&examples, "a.x"), "93");
    assert_eq!(examples.get("a").unwrap().reads, ["tax"]);
}

#[test]
fn headers_in_strings_and_scattered_tables_are_read_as_toml_reads_them() {
    let in_string = load("[a]\nx = { text = '''\n[b]\n''' }\ny = 1");
    assert_eq!(in_string.names().collect::<Vec<_>>(), ["a"]);
    let scattered = load("[a]\nx = 1\n[b]\ny = 'a.z'\n[a.z]\nvalue = 'x + 1'");
    assert_eq!(shown(&scattered, "b.y"), "2");
}

#[test]
fn long_chains_need_no_stack() {
    let values = (1..10_000)
        .rev()
        .map(|n| format!("v{n} = 'v{} + 1'\n", n - 1));
    let examples = load(&format!("[a]\n{}v0 = 1", values.collect::<String>()));
    assert_eq!(shown(&examples, "a.v9999"), "10000");
    let tables = (1..10_000)
        .rev()
        .map(|n| format!("[e{n}]\nv = 'e{}.v + 1'\n", n - 1));
    let examples = load(&format!("{}[e0]\nv = 1", tables.collect::<String>()));
    assert_eq!(shown(&examples, "e9999.v"), "10000");
}

#[test]
fn a_name_in_two_files_shows_both_places() {
    let files = files(&[
        ("examples.toml", "[a]\nx = 1"),
        ("examples/more.toml", "[a]\nx = 2"),
    ]);
    let examples = Examples::load(&files, Default::default(), None);
    let [twice] = examples.diagnostics() else {
        panic!("{:?}", examples.diagnostics())
    };
    assert_eq!(twice.span.source.path, "examples/more.toml");
    assert_eq!(twice.related[0].span.source.path, "examples.toml");
}

#[test]
fn a_reload_keeps_exactly_what_the_edit_did_not_touch() {
    let toml =
        "[a]\nx = 1\n[b]\ny = 'a.x'\n[c]\nz = 'b.y'\n[d]\nw = 'f(1)'\n[functions]\n'f(x)' = 'x'\n";
    let before = load(toml);
    let kept = |edited: String| {
        let after = Examples::load(
            &files(&[("examples.toml", &edited)]),
            Default::default(),
            Some(&before),
        );
        let fresh = load(&edited);
        assert_eq!(after.diagnostics().len(), fresh.diagnostics().len());
        assert_eq!(
            format!("{:?}", Vec::from_iter(after.iter())),
            format!("{:?}", Vec::from_iter(fresh.iter()))
        );
        assert!(after.iter().all(|it| after.span_of(it).text() == it.name));
        let same =
            |it: &&Arc<Example>| before.get(&it.name).is_some_and(|old| Arc::ptr_eq(old, it));
        after
            .iter()
            .filter(same)
            .map(|it| it.name.clone())
            .collect::<String>()
    };
    assert_eq!(kept(format!("# A comment.\n{toml}")), "abcd");
    assert_eq!(kept(toml.replace("x = 1", "x = 22")), "d");
    assert_eq!(kept(toml.replace("'b.y'", "'b.y + 1'")), "abd");
    assert_eq!(kept(toml.replace("[a]\nx = 1\n", "")), "d");
    assert_eq!(kept(toml.replace("= 'x'", "= 'x + 1'")), "");
    assert_eq!(kept(format!("{toml}[a]\nx = 1\n")), "");
}

#[test]
fn unknown_names_in_pins_get_help() {
    let examples = load(&format!("{EVEN}[other]\nlow = 1"));
    let both: Vec<_> = examples.iter().cloned().collect();
    let help = |formula, scope| match examples.resolve(formula, scope).result {
        Err(ResolveError::Invalid {
            code: crate::diagnostic::Code::UnknownName,
            help,
            ..
        }) => help.unwrap(),
        other => panic!("{other:?}"),
    };
    assert_eq!(help("even.aftr", &[]), "did you mean `after`?");
    assert_eq!(help("evn.after", &[]), "did you mean `even`?");
    assert_eq!(help("grwo(1, 2)", &[]), "did you mean `grow`?");
    assert_eq!(help("low", &both), "write `even.low` or `other.low`");
    assert!(help("after", &[]).starts_with("write `even.after`"));
}

#[test]
fn calls_too_deep_for_the_stack_are_refused() {
    let chain = (1..1_000).map(|n| format!("'f{n}(x)' = 'f{}(x)'\n", n - 1));
    let functions = format!("[functions]\n'f0(x)' = 'x'\n{}", chain.collect::<String>());
    let toml = format!("[a]\nnear = 'f390(1)'\nfar = 'f999(1)'\n{functions}");
    assert_eq!(faults(&toml), ["bad-formula@3"]);
    assert_eq!(load(&toml).working("a.near", &[]).unwrap(), "f386(1) = 1");
}

#[test]
fn the_formulas_of_a_page_share_their_steps() {
    let examples = Examples::default();
    let mut steps = crate::core::limits::MAX_STEPS - 500;
    let mut is_computed = || {
        let resolution = examples.resolve_on_page("sum(range(1, 20))", &[], &mut steps);
        resolution.result.is_ok()
    };
    assert!(is_computed());
    assert!(!(0..500).all(|_| is_computed()));
}
