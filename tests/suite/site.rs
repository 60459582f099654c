//! What the reader gets.

mod imported;
mod math;

use crate::support::Project;

const BARE: &str = "{{ page.content | safe }}";

fn bare(page: &str) -> Project {
    Project::new("", page).with("templates/page.html", BARE)
}

fn built(project: &Project, path: &str) -> String {
    let run = project.run(&["build"]);
    assert_eq!(run.status, 0, "{}", run.stdout);
    project.read(&format!("site/{path}"))
}

fn html(page: &str) -> String {
    built(&bare(page), "page/index.html")
}

#[test]
fn prices_stars_and_tildes_survive_beside_math() {
    let page =
        html("$5-$10, so $P_t$ varies; 4*6*2 jars (~40 g, ~200 ml), *not* ~~tea~~ {{ braces }}");
    assert!(page.starts_with("<p>$5-$10, so <math><msub>"), "{page}");
    assert!(
        page.ends_with(
            "4*6*2 jars (~40 g, ~200 ml), <em>not</em> <del>tea</del> {{ braces }}</p>\n"
        )
    );
}

#[test]
fn extensions_are_rendered() {
    insta::assert_snapshot!(html(
        "# Set {1, 2}\n\n## Net pay {#net}\n\n## Twice\n\n## Twice\n\n> [!TIP]\n> Look.[^b]\n\n- [x] done\n\n\
         | a | b |\n|:-:|--:|\n| [c](#net) | d |\n\n$$\\boxed{4,400\\text{ is 5\\% up}}$$\n\n[^b]: A note."
    ));
}

#[test]
fn math_that_would_display_wrongly_is_refused() {
    let wrong = [
        "$$x = 12% + y$$",
        "$$\\frac{a}{$$",
        "$\\frax{a}$",
        "$x^10$",
        "$x^-1$",
    ];
    bare("").assert_pages(
        &["check"],
        "",
        "bad-math",
        &["$x^{10} + 12\\%$", "```math\nx^2\n```"],
        &wrong,
    );
}

#[test]
fn links_resolve_from_the_source_and_work_under_any_path() {
    let page = "[a](<b/why crème.md#скидка>) [b](b/) [c](/logo.svg) ![d](b/pie.svg?v=2) [e](README.md) <a href='b/pie.svg'>f</a>";
    let project = bare(page)
        .with("content/b/why cre\u{300}me.md", "## Скидка")
        .with("content/b/pie.svg", "")
        .with("static/logo.svg", "");
    let page = built(
        &project.with("content/README.md", "Home"),
        "page/index.html",
    );
    for target in [
        "\"../b/why%20cr%C3%A8me/#%D1%81",
        "\"../b/\"",
        "\"../logo.svg\"",
        "\"../b/pie.svg?v=2\"",
        "\"../\"",
        "'../b/pie.svg'",
    ] {
        assert!(page.contains(target), "{target} in {page}");
    }
}

#[test]
fn broken_links_are_refused() {
    let project = bare("<a id=\"here\"></a>").with("content/draft.md", "+++\ndraft = true\n+++");
    let right = [
        "[a](page.md#here)",
        "[a](page/)",
        "[a](mailto:a@example.org)",
        "[a](#)",
        "[a](//example.org/x)",
    ];
    let wrong = [
        "[a](Page.md)",
        "[a](page.md#there)",
        "![a](tart.svg)",
        "[a](draft.md)",
        "[a](../examples.toml)",
        "<img src=\"x.png\">",
    ];
    project.assert_pages(&["check"], "", "broken-link", &right, &wrong);
}

#[test]
fn two_sources_for_one_url_clash() {
    for other in [
        "content/page/index.md",
        "static/page/index.html",
        "content/PAGE.md",
        "static/page",
    ] {
        let faults = bare("One").with(other, "Two").faults(&["check"]);
        assert!(
            matches!(&faults[..], [only] if only.starts_with("url-clash")),
            "{other}: {faults:?}"
        );
    }
}

#[test]
fn pages_follow_by_weight_then_name_through_sections() {
    let template = "{{ page.previous.title if page.previous else '' }}|{{ page.title }}|{{ page.next.url if page.next else '' }}|\
                    {% for child in page.pages %}{{ child.title }},{% endfor %}{{ page.extra.tag | default(value='') }}";
    let project = Project::new("", "+++\nweight = 1\ntag = \"<b>\"\n+++\n# First")
        .with("addsup.toml", "base_url = \"https://example.org/learn\"")
        .with("content/part/10.md", "# Ten")
        .with("content/part/9.md", "# Nine")
        .with("content/part/hidden.md", "---\ndraft: true\n---\n[1](=2)")
        .with("templates/page.html", template)
        .with("templates/section.html", template);
    assert_eq!(
        built(&project, "page/index.html"),
        "Home|First|/learn/part/|&lt;b&gt;"
    );
    assert_eq!(
        project.read("site/part/index.html"),
        "First|Part|/learn/part/9/|Nine,Ten,"
    );
    assert!(
        project
            .read("site/sitemap.xml")
            .contains("<loc>https://example.org/learn/part/10/</loc>")
    );
    assert_eq!(
        project.faults(&["build", "--drafts"]),
        ["stale-figure@content/part/hidden.md:4"]
    );
}

#[test]
fn a_page_does_not_grow_with_its_section() {
    let size_among = |count: usize| {
        let project = Project::new("", "Text");
        (0..count).for_each(|n| project.write(&format!("content/a/p{n:03}.md"), "Text"));
        built(&project, "a/p020/index.html").len()
    };
    assert_eq!(size_among(50), size_among(300));
}

#[test]
fn a_template_fault_has_a_place_and_is_reported_once() {
    for template in [
        "{{ page.titel }}",
        "{% if %}",
        "{{ page.title | shout }}",
        "{% include \"../addsup.toml\" %}",
    ] {
        let project = bare("A")
            .with("content/b.md", "B")
            .with("templates/page.html", format!("<main>\n{template}"));
        assert_eq!(
            project.faults(&["build"]),
            ["bad-template@templates/page.html:2"],
            "{template}"
        );
        assert!(!project.path("site").exists());
    }
    assert_eq!(
        bare("+++\ntemplate = \"wide.html\"\n+++").faults(&["check"]),
        ["bad-template@content/page.md:2"]
    );
}

#[test]
fn a_template_can_extend_the_one_that_it_overrides() {
    let template =
        "{% extends \"built-in/base.html\" %}{% block footer %}Mine{% endblock footer %}";
    let page = built(
        &Project::new("", "Text").with("templates/base.html", template),
        "page/index.html",
    );
    assert!(page.contains("Mine") && page.contains("<p>Text</p>"));
}

#[test]
fn variables_do_not_depend_on_how_a_template_names_them() {
    let template = "{% set all = site %}{% set top = all['pa' ~ 'ges'] %}{{ top[0].weight }}";
    let project = bare("+++\nweight = 7\n+++").with("templates/page.html", template);
    assert_eq!(built(&project, "page/index.html"), "7");
}

#[test]
fn a_pin_has_its_working_only_where_a_template_loads_the_styles() {
    let has_working = |template: &str| {
        let project = Project::new("[a]\nx = 2\ny = 'x * 3'", "[6](=a.y)")
            .with(
                "templates/page.html",
                format!("{template}{{{{ page.content | safe }}}}"),
            )
            .with("templates/section.html", "");
        built(&project, "page/index.html").contains("data-working")
    };
    assert!(has_working(
        "{% for it in page['sty' ~ 'les'] %}{{ it }}{% endfor %}"
    ));
    assert!(!has_working("This page includes no styles. {{ page.url }}"));
}

#[test]
fn built_in_templates_still_draw_beside_parents_that_lack_their_blocks() {
    let project = Project::new("", "Text")
        .with(
            "templates/base.html",
            "Mine {% block body %}{% endblock body %}",
        )
        .with(
            "templates/page.html",
            "{% extends 'base.html' %}{% block body %}page{% endblock body %}",
        );
    assert_eq!(built(&project, "page/index.html"), "Mine page");
    assert!(
        project
            .read("site/index.html")
            .contains("class=\"children\"")
    );
    assert!(project.read("site/404.html").contains("noindex"));
}

#[test]
fn titles_stay_text() {
    let project = Project::new(
        "",
        "---\ntitle: \"<script>x</script>\"\ndescription: '\"><b>'\n---\n## <i>a</i> &lt;u&gt;",
    );
    let pages = built(&project, "page/index.html") + &project.read("site/index.html");
    assert!(!pages.contains("<script>x") && !pages.contains("\"><b>") && !pages.contains("<u>"));
}

#[test]
fn an_unknown_setting_is_an_error() {
    for (settings, line) in [
        ("[check]\nstrcit = true", 2),
        ("strict = true", 1),
        ("\nlanguage = \"German\"", 2),
        ("[check.rules]\nwrong-sum = \"off\"", 2),
    ] {
        assert_eq!(
            bare("").with("addsup.toml", settings).faults(&["check"]),
            [format!("bad-file@addsup.toml:{line}")]
        );
    }
}
