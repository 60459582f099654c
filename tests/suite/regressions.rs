//! Input that once crashed a parser, or kept it busy for ever.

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
