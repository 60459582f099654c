//! Input that could crash a parser, keep it busy for ever, or be misread without a word.

use crate::support::Project;

#[test]
fn a_template_that_runs_away_is_stopped_on_its_line() {
    let many = "range(end=100000)";
    let doubled = |set: &str| format!("{{% for i in range(end=99) %}}{set}{{% endfor %}}");
    for runaway in [
        "{% for a in long %}{% for b in long %}{% break %}{% endfor %}{% endfor %}".into(),
        format!("{{{{ [[1 for a in long if true] for b in {many}] | length }}}}"),
        doubled("{% set_global text = text ~ text %}"),
        doubled("{% set_global text %}{{ text | safe }}{{ text | safe }}{% endset %}"),
        doubled("{% set_global long = [...long, ...long] %}"),
    ] {
        let template = format!("{{% set long = {many} %}}{{% set text = 'a' %}}\n{runaway}");
        let project = Project::new("", "").with("templates/page.html", template);
        let faults = project.faults(&["check"]);
        assert_eq!(faults, ["bad-template@templates/page.html:2"], "{runaway}");
    }
}

#[test]
fn counting_a_templates_steps_changes_neither_its_output_nor_its_places() {
    let template = "{% component twice(n) -%} {{ n * 2 }} {%- endcomponent -%}\n\
        {%- set tag = '<b>%} for a in b' | safe -%} {# {% set a = ( #}\
        {%- set both -%} {{ tag }} {%- endset -%} {{ both }}|\
        {%- for key, n in {'k': 1} -%} {{ key }}{{ <twice n={n} /> }} {%- endfor %}|\
        {{ [n for n in [1, 2, 3] if n > 1] }}| {%- include 'part.html' -%} |\
        {% raw %}endraw {% set a = 1 %}{% endraw %}";
    let project = Project::new("", "")
        .with("templates/page.html", template)
        .with("templates/part.html", "part");
    assert_eq!(project.faults(&["build"]), [""; 0]);
    assert_eq!(
        project.read("site/page/index.html"),
        "<b>%} for a in b|k2|[2, 3]|part|endraw {% set a = 1 %}"
    );
    project.write(
        "templates/part.html",
        "{% set a = 1 %}{% set b = 2 %}{{ nothing }}",
    );
    let report = project.json(&["check"]);
    assert_eq!(report["diagnostics"][0]["column"], 34);
}

#[test]
fn what_would_be_misread_in_an_example_is_refused() {
    for line in [
        "asserts = [\"x > 2\"]",
        "y = \"3 dozen\"",
        "y = \"$2 Q\"",
        "y = { value = 1, format = \"%.2f\" }",
        "y = { value = 1, format = \".1%\" }",
    ] {
        let project = Project::new(&format!("[e]\nx = 1\n{line}"), "[1](=e.x)");
        let faults = project.faults(&["check"]);
        assert!(
            faults.len() == 1 && faults[0].ends_with("examples.toml:3"),
            "{line}: {faults:?}"
        );
    }
}

#[test]
fn a_chart_of_single_values_writes_each_truly() {
    let examples = "[e]\na = \"$100\"\nb = \"80 €\"\nr = \"5%\"\n\
        c = { value = \"2/1\", format = \"0\" }\nd = { value = \"1/3\", format = \"0.000\" }";
    let chart = |fence: &str, keys: &str| format!("```{fence}\nkind = \"bar\"\n{keys}\n```");
    let years = "series = [\"c\", \"d\"]\nlabels = [\"2021\", \"2022\"]";
    let wrong = [
        chart("chart", "series = [\"a\", \"b\"]"),
        chart("chart", "series = [\"a\", \"r\"]"),
        chart("Chart", years),
        chart("chart title=x", years),
    ];
    let scope = "<!-- example: e -->\n\n";
    let project = Project::new(examples, &(scope.to_owned() + &chart("chart", years)));
    assert_eq!(project.faults(&["build"]), [""; 0]);
    assert!(project.read("site/page/index.html").contains(">0.333<"));
    let wrong = wrong.each_ref().map(String::as_str);
    project.assert_pages(&["check"], scope, "bad-block", &[], &wrong);
}

#[test]
fn each_source_of_an_image_is_rewritten_in_its_place() {
    let image = "<img alt=\"\" srcset=\"a.png 1x, b.png 2x\" src=\"a.png\">";
    let project = Project::new("", image).with("content/a.png", "");
    assert_eq!(
        project.faults(&["build"]),
        ["broken-link@content/page.md:1"]
    );
    project.write("content/b.png", "");
    assert_eq!(project.faults(&["build"]), [""; 0]);
    let rewritten = image
        .replace("a.png", "../a.png")
        .replace("b.png", "../b.png");
    assert!(project.read("site/page/index.html").contains(&rewritten));
}

#[test]
fn a_subtotal_in_a_csv_file_is_no_value() {
    let project = Project::new(
        "[e]\nxs = { csv = \"a.csv\", column = \"n\" }",
        "[7](=sum(e.xs))",
    )
    .with("a.csv", "item,n\na,1\nb,2\nSubtotal,3\nc,4\nTotal,7\n");
    assert_eq!(project.faults(&["check"]), [""; 0]);
}

#[test]
fn an_amount_may_be_a_fraction_in_one_character() {
    crate::support::assert_prose(
        "wrong-equation",
        &["¢¼ = ", "£½ + £½ = £1"],
        &["£½ + £½ = £2"],
    );
}

#[test]
fn a_bad_line_of_a_lock_is_shown_whole_though_it_is_indented() {
    for lock in [" é", "version = 1\n é", "version = 1\n a.x = é"] {
        let project = Project::new("[a]\nx = 96", "[96](=a.x)").with("addsup.lock", lock);
        let place = format!("addsup.lock:{}:2\n", lock.lines().count());
        let run = project.run(&["check"]);
        assert_eq!(run.status, 1, "{}", run.stderr);
        assert!((run.stdout + &run.stderr).contains(&place), "{lock}");
    }
}

#[test]
fn a_bad_amount_in_a_formula_is_marked_with_its_currency_sign() {
    let run = Project::new("[a]\nx = '1 + €007'", "").run(&["check"]);
    let said = run.stdout + &run.stderr;
    assert!(said.contains("leading zero"), "{said}");
    assert!(said.contains("|          ^^^^\n"), "{said}");
}
