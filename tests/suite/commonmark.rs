//! Ordinary Markdown beside the rules that guard prices, stars and math.

use crate::support::Project;

/// The HTML of each text, as a page of its own.
fn html_of<const N: usize>(texts: [&str; N]) -> [String; N] {
    let project = Project::new("", "").with("templates/page.html", "{{ page.content | safe }}");
    for (index, text) in texts.iter().enumerate() {
        project.write(&format!("content/{index}.md"), text);
    }
    assert_eq!(project.faults(&["build"]), [""; 0]);
    std::array::from_fn(|index| project.read(&format!("site/{index}/index.html")))
}

fn assert_paragraphs<const N: usize>(cases: [(&str, &str); N]) {
    let wanted = cases.map(|(_, html)| format!("<p>{html}</p>\n"));
    assert_eq!(html_of(cases.map(|(text, _)| text)), wanted);
}

#[test]
fn stars_emphasise_unless_they_multiply() {
    assert_paragraphs([
        ("3*7*2 and 2**3**2", "3*7*2 and 2**3**2"),
        ("un*believ*able", "un<em>believ</em>able"),
        ("*7* and **$8**", "<em>7</em> and <strong>$8</strong>"),
        ("**9**5", "<strong>9</strong>5"),
        ("*take 3*7*", "<em>take 3*7</em>"),
        (
            "about ~40 or ~50~, ~~60~~",
            "about ~40 or ~50~, <del>60</del>",
        ),
    ]);
}

#[test]
fn prices_and_escaped_brackets_are_not_math() {
    assert_paragraphs([
        ("$5-$10", "$5-$10"),
        ("5$ or 6$", "5$ or 6$"),
        ("$5 and $ 6", "$5 and $ 6"),
        ("$5 in US$", "$5 in US$"),
        ("$5/$x", "$5/$x"),
        ("$5 *or* `$x`", "$5 <em>or</em> <code>$x</code>"),
        (r"\$x\$ \[1\] \(a\)", "$x$ [1] (a)"),
    ]);
}

#[test]
fn math_ends_at_the_mark_that_pairs_with_its_start() {
    let [priced, bracketed, nested] = html_of([
        "$5-$10, where $P_t$ is the price",
        r"\[ opens, then \[x^2\]",
        r"\begin{matrix} \begin{matrix} a \end{matrix} & b \end{matrix}",
    ]);
    assert!(priced.starts_with("<p>$5-$10, where <math"), "{priced}");
    assert!(
        bracketed.starts_with("<p>[ opens, then <span"),
        "{bracketed}"
    );
    assert_eq!(nested.matches("<mtable").count(), 2, "{nested}");
}

#[test]
fn a_no_break_space_may_follow_a_headings_marks() {
    let [heading, code] = html_of(["Text\n##\u{A0}Even", "```\n##\u{A0}Even\n```"]);
    assert!(
        heading.ends_with("<h2 id=\"even\">Even</h2>\n"),
        "{heading}"
    );
    assert!(code.contains("##\u{A0}Even"), "{code}");
}
