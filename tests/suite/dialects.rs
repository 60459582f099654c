//! Other generators' Markdown, read as their readers see it.

use crate::support::Project;
use crate::unseen::EXAMPLES;

/// The codes that a page raises.
fn codes(name: &str, page: &str) -> Vec<String> {
    let project = Project::empty()
        .with("examples.toml", EXAMPLES)
        .with(name, page);
    let faults = project.faults(&["check", name]);
    faults
        .iter()
        .map(|it| it.split('@').next().unwrap().into())
        .collect()
}

const SPAN: &str = "<span data-is=\"e.after\">95</span>";

/// Places where the reader sees prose, which goes in place of `@`.
const PROSE: &[(&str, &str)] = &[
    ("a.md", "!!! note\n\n    @\n"),
    ("a.md", "!!! note \"Part one\"\n    @\n"),
    ("a.md", "!!! note \"@\"\n    Text\n"),
    ("a.md", "???+ tip\n\n\t@\n"),
    (
        "a.md",
        "=== \"A\"\n\n    !!! note\n\n        - a\n\n            @\n\n=== \"B\"\n\n    Text\n",
    ),
    ("a.md", "1. Item\n\n    !!! note \"Title\"\n\n        @\n"),
    (
        "a.md",
        "!!! note\n\n    ```\n    7 + 7 = 1\n    ```\n\n    | A |\n    |---|\n    | @ |\n",
    ),
    (
        "a.md",
        "!!! note\n\n    Text\n\n        7 + 7 = 1\n\n@\n\n    7 + 7 = 1\n",
    ),
    ("a.md", "/// note | Title\n@\n///\n"),
    ("a.md", "Term\n\n:   One\n\n    @\n"),
    ("a.md", "```{note}\n:width: 300\n\n@\n```\n"),
    (
        "a.md",
        "````{admonition} @\n---\nwidth: 300\n---\n```{code-cell}\n7 + 7 = 1\n```\n````\n",
    ),
    (
        "a.md",
        "::::{grid} 7\n:::{card}\n@\n:::\n:::{code-block} py\n7 + 7 = 1\n:::\n::::\n% 7 + 7 = 1\n",
    ),
    ("a.md", "(part-7)=\n@\n\n--8<-- \"a.md:1:7\"\n"),
    ("a.md", "```admonish info\n@\n```\n"),
    ("a.md", ":::tip[@]\nText\n:::\n"),
    (
        "a.qmd",
        "::: {.column width=\"47%\"}\n@\n:::\n\n```{r}\n7 + 7 = 1\n```\n",
    ),
    (
        "a.qmd",
        "![A](a.png){#fig-a width=300} and ![B](b.png){ width=\"47%\" } @\n",
    ),
    (
        "a.md",
        "{{< tabs 7 >}}\n  {{% tab n=7 %}}\n\n    @\n\n  {{% /tab %}}\n{{< /tabs >}}\n",
    ),
    ("a.md", "{{< note >}}@{{< /note >}} {{< param 7 >}}\n"),
    (
        "a.md",
        "import T from '@theme/T7';\n\n<Tabs>\n  <TabItem n={7}>\n\n    @\n\n  </TabItem>\n</Tabs>\n",
    ),
    (
        "a.mdx",
        "export const a = {\n  b: 7,\n\n  c: '} 7',\n};\n\n@\n",
    ),
    (
        "a.mdx",
        "<Tabs values={[\n  {n: 7, s: \"it's >\"},\n\n]}>\n<TabItem>\n- **@**\n</TabItem>\n</Tabs>\n",
    ),
    (
        "a.mdx",
        "<div style={{width: 7}}>\n    <>\n        @\n    </>\n</div>\n",
    ),
    ("a.mdx", "Text\n\n    @\n"),
    (
        "a.mdx",
        "A {7 * 7} and <Badge n={7} {...rest} /> and `{` and \\{ @ {/* 7 */}\n",
    ),
    (
        "a.mdx",
        "{items.map(it => (\n\n  <li>It's 7</li>\n))}\n\n{/*\n7\n\n7\n*/}\n\n@\n",
    ),
    (
        "a.mdx",
        "<Card.Body title=\"Été\">\n    ## Title\n\n    @\n</Card.Body>\n",
    ),
    (
        "a.mdx",
        "<table style={{width: 7}}>\n  <tr>\n\n    <td>@</td>\n  </tr>\n</table>\n",
    ),
];

#[test]
fn prose_is_found_and_syntax_is_no_figure() {
    let mut failures = Vec::new();
    for (name, page) in PROSE {
        let span = SPAN.replace('"', "'");
        for (text, code) in [
            ("It is 96.", None),
            ("It is 95.", Some("unmatched-figure")),
            (span.as_str(), Some("stale-figure")),
        ] {
            let page = format!(
                "[//]: # (example: e)\n\n{}",
                page.replace("@theme", "~").replace('@', text)
            );
            let found = codes(name, &page);
            if found != Vec::from_iter(code) {
                failures.push(format!("{page:?} gave {found:?}"));
            }
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn fix_changes_only_the_figure() {
    let project = Project::empty().with("examples.toml", EXAMPLES);
    let pages = || {
        let each = PROSE.iter().enumerate();
        each.map(|(at, (name, page))| {
            (
                format!("{at}{name}"),
                page.replace("@theme", "~").replace('@', SPAN),
            )
        })
    };
    pages().for_each(|(name, page)| project.write(&name, page));
    assert_eq!(project.run(&["fix", "."]).status, 0);
    for (name, page) in pages() {
        assert_eq!(project.read(&name), page.replace("95", "96"));
    }
}

#[test]
fn a_pin_where_no_prose_is_read_is_refused() {
    for (name, page) in [
        ("a.md", "Text\n\n    @\n"),
        ("a.md", "> !!! note\n>\n>     @\n"),
        ("a.md", "```{custom}\n@\n```\n"),
        ("a.md", "{{< figure caption=`@` >}}\n"),
        ("a.md", "{{< box title=`@` >}}\nText\n{{< /box >}}\n"),
        ("a.md", "{{< highlight md >}}\n@\n{{< /highlight >}}\n"),
        ("a.mdx", "export const a = <p>@</p>;\n"),
        ("a.mdx", "A {shown && <p>@</p>} b\n"),
        ("a.mdx", "<Card footer={<p>@</p>} />\n"),
    ] {
        for pin in [SPAN, "95<!--=e.after-->", "[95](=e.after)"] {
            let page = page.replace('@', pin);
            assert_eq!(codes(name, &page), ["bad-pin"], "{page}");
        }
    }
    assert_eq!(
        codes("a.mdx", "<span data-is={'e.after'}>95</span>"),
        ["bad-pin"]
    );
    assert_eq!(
        codes("a.md", "Text\n\n    <!-- example: e -->\n\n95"),
        ["bad-directive"]
    );
}

#[test]
fn a_directive_exempts_a_whole_container() {
    for (name, block) in [
        ("a.md", "!!! note \"A\"\n\n    Text\n\n    2 + 2 = 5\n"),
        ("a.md", ":::note\nText\n\n2 + 2 = 5\n:::\n"),
        (
            "a.mdx",
            "<Tabs>\n  <Tab>\n    Text\n  </Tab>\n  2 + 2 = 5\n</Tabs>\n",
        ),
    ] {
        let page = format!("{{/* addsup: wrong */}}\n\n{block}\nSo 3 + 3 = 7.\n");
        assert_eq!(codes(name, &page), ["wrong-equation"], "{page}");
    }
}

#[test]
fn myst_has_math_and_comments_of_its_own() {
    let math = "```{math}\n:label: sum\n2 + 2 = 5\n```\n";
    assert_eq!(codes("a.md", math), ["wrong-equation"]);
    assert_eq!(codes("a.md", &format!("% addsup: skip\n{math}")), [""; 0]);
    assert_eq!(
        codes("a.mdx", "So $\\frac{1}{2} = 0.6$."),
        ["wrong-equation"]
    );
}

#[test]
fn quartos_references_are_no_figures() {
    let page = "[//]: # (example: e)\n\nSee @fig-7 and @tbl-run_7, at 95.";
    assert_eq!(codes("a.qmd", page), ["unmatched-figure"]);
}

#[test]
fn lists_in_two_containers_stay_two() {
    let page = "<Tab>\nThere are two steps:\n\n- a\n- b\n</Tab>\n<Tab>\n- c\n</Tab>\n";
    assert_eq!(codes("a.mdx", page), [""; 0]);
}
