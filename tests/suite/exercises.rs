//! Blanks and variants as they are built, before any script runs.

use serde_json::Value;

use crate::support::Project;

const EXAMPLES: &str = r#"
[quiz]
start = { value = "$60", min = 20, max = 200, step = 10 }
loss = { value = "25%", min = "10%", max = "60%", step = "5%" }
low = "grow(start, -loss)"
needed = { value = "recovery_gain(start, low)", mistakes = { loss = "That is the loss." } }
ends = "[low, start]"

[walk]
before = 50
after = { value = 40, min = 30, max = 70, step = 5 }
change = "percent_change(before, after)"
days = { value = 2, min = 1, max = 3 }
third = "after / 3"
whole = "third * 3000"
fixed = 7
vast = { value = "days * 1234567", significant = 2 }
"#;
const QUIZ: &str = "<!-- example: quiz -->\n\n";
const WALK: &str = "<!-- example: walk -->\n<!-- addsup: vary -->\n\n";

fn built(page: &str) -> String {
    let project = Project::new(EXAMPLES, page);
    let run = project.run(&["build"]);
    assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
    project.read("site/page/index.html")
}

fn without_tags(html: &str) -> String {
    html.split('<')
        .map(|it| it.split_once('>').map_or(it, |it| it.1))
        .collect()
}

/// The pieces that differ from the page's own in each variant of its first scope, sorted.
fn variants(page: &str) -> Vec<String> {
    let html = built(page);
    let data = html.split_once("data-exercises>").unwrap().1;
    let data: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    let text = |pieces: &Value| {
        let pieces = pieces.as_array().unwrap().iter().filter_map(Value::as_str);
        let pieces =
            pieces.map(|it| without_tags(it.split(" <span class=\"steps").next().unwrap()));
        pieces.collect::<Vec<_>>().join("|")
    };
    let mut all: Vec<_> = data["scopes"][0]["variants"]
        .as_array()
        .unwrap()
        .iter()
        .map(text)
        .collect();
    all.sort();
    all
}

#[test]
fn a_key_is_checked_and_fixed_like_any_pin() {
    let project = Project::new(EXAMPLES, &format!("{QUIZ}It takes [20.0%](=?needed).\n"));
    assert_eq!(
        project.faults(&["check"])[0],
        "stale-figure@content/page.md:3"
    );
    project.run(&["fix"]);
    assert!(
        project
            .read("content/page.md")
            .ends_with("[33.3%](=?needed).\n")
    );
}

#[test]
fn a_blank_is_a_field_whose_answer_follows_its_block_and_no_working_tells_it() {
    let html = built(&format!(
        "{QUIZ}- From [$45](=low) it takes a [gain of 33.3%](=?needed).\n\n## Later\n\n[$45](=low)\n"
    ));
    let (question, rest) = html.split_once("<div class=\"answers\">").unwrap();
    assert!(
        question.contains("gain of <span class=\"blank\"")
            && question.contains("placeholder=\"%\"")
    );
    assert!(!question.contains("33.3") && !question.contains("data-working"));
    let (answer, later) = rest.split_once("</li>").unwrap();
    assert!(
        without_tags(answer).contains("gain of 33.3% $60 / $45 − 1 ≈ 33.33%"),
        "{answer}"
    );
    assert!(later.contains("data-working"));
}

#[test]
fn a_blank_that_could_not_be_answered_is_refused() {
    let wrong = [
        "$\\pin{?low}{45}$",
        "## It takes [33.3%](=?needed)",
        "![It takes [33.3%](=?needed)](https://example.org/a.png)",
        "[57](=?literal)",
        "[57](=?)",
        "[$45–$60](=?ends)",
        "[more than 30%](=?needed)",
        "<!-- addsup: live -->\n\n[33.3%](=?needed)",
        "<!-- addsup: skip -->\n\n[20%](=?needed)",
    ];
    let right = [
        "[about 30%](=?needed)",
        "[$33.3\\%$](=?needed)",
        "[1/3](=?needed)",
    ];
    Project::new(EXAMPLES, "").assert_pages(&["check"], QUIZ, "bad-pin", &right, &wrong);
}

#[test]
fn a_scope_that_varies_needs_every_figure_pinned() {
    let right = [
        "After [25%](=loss) it takes [33.3%](=?needed).",
        "$\\pin{low}{45}$ needs [33.3%](=?needed).",
    ];
    let wrong = [
        "After 25% it takes [33.3%](=?needed).",
        "[25%](=loss) leaves $45$.",
    ];
    let prefix = format!("{QUIZ}<!-- addsup: vary -->\n\n");
    Project::new(EXAMPLES, "").assert_pages(&["check"], &prefix, "unpinned-figure", &right, &wrong);
}

#[test]
fn a_scope_that_cannot_vary_says_why() {
    for (text, why) in [
        (
            "[7](=fixed) gives [−20%](=?change).",
            "no figure in sight depends",
        ),
        ("### At [40](=after)", "heading"),
        (
            "[−20%](=?change), since it is [−20%](=change).",
            "no figure in sight depends",
        ),
        ("<!-- addsup: live -->\n\n[40](=after)", "the reader sets"),
    ] {
        let run = Project::new(EXAMPLES, &format!("## A\n{WALK}{text}\n")).run(&["check"]);
        assert!(
            run.status == 1 && run.stdout.contains("bad-directive") && run.stdout.contains(why),
            "{}",
            run.stdout
        );
    }
}

#[test]
fn words_inside_a_pin_turn_and_a_draw_that_would_turn_others_is_dropped() {
    let inside = variants(&format!(
        "{WALK}At [40](=after) it is a [fall of 20%](=?change).\n"
    ));
    assert_eq!(
        inside.len(),
        7,
        "of nine draws, one is the page's own and one gives zero"
    );
    assert!(
        inside.contains(&"60|rise of 20%|rise of ".into()),
        "{inside:?}"
    );
    let outside = variants(&format!(
        "{WALK}At [40](=after) it fell by [20%](=?change).\n"
    ));
    assert_eq!(outside, ["30|40%", "35|30%", "45|10%"]);
    assert_eq!(
        variants(&format!("{WALK}It takes [2 days](=days).\n")),
        ["1 day", "3 days"]
    );
    assert_eq!(
        variants(&format!("{WALK}It takes [2](=days) days.\n")),
        ["3"]
    );
}

#[test]
fn a_figure_that_was_exact_stays_exact() {
    let page =
        format!("{QUIZ}<!-- addsup: vary -->\n\n[$60](=start), [25%](=loss), [$45](=low).\n");
    assert!(variants(&page).iter().any(|it| it.ends_with(".50")));
    let examples = EXAMPLES.replace("value = 40,", "value = 45,");
    let project = Project::new(
        &examples,
        &format!("{WALK}[15](=third) gives [45,000](=?whole).\n"),
    );
    let quiz = project.run(&["quiz"]).stdout;
    assert_eq!(
        quiz.matches("::[html]").count(),
        3,
        "only 30, 45 and 60 have a whole third: {quiz}"
    );
}

#[test]
fn a_figure_keeps_its_significant_digits() {
    let all = variants(&format!("{WALK}[2](=days) gives [2,500,000](=?vast).\n"));
    assert_eq!(all, ["1|1,200,000", "3|3,700,000"]);
}

#[test]
fn a_draw_whose_rounded_figures_lead_to_another_answer_is_dropped() {
    let examples = "[a]\nx = { value = 1.2, min = 0.96, max = 1.2, step = 0.08 }\ny = \"x / 1.0001\"\nside = 'if(y > 1, \"over\", \"within\")'\n";
    let page = "<!-- example: a -->\n<!-- addsup: vary -->\n\n[1.2](=y) is [over](=?side).\n";
    let quiz = Project::new(examples, page).run(&["quiz"]).stdout;
    let questions: Vec<_> = quiz
        .lines()
        .filter(|it| it.starts_with("::"))
        .map(without_tags)
        .collect();
    assert!(
        questions
            .iter()
            .any(|it| it.contains("1.0 is {=%100%within")),
        "{quiz}"
    );
    assert!(
        !questions.iter().any(|it| it.contains("1.0 is {=%100%over")),
        "{quiz}"
    );
}

#[test]
fn variants_are_the_same_wherever_their_scope_stands() {
    let text = "At [40](=after) it is [−20%](=?change).\n";
    let alone = variants(&format!("{WALK}{text}"));
    let listed = format!(
        "# T\n{QUIZ}1. [$45](=low)\n2. <!-- example: walk --><!-- addsup: vary -->\n   \n   {text}\n# U\n\n57\n"
    );
    let in_front = format!(
        "+++\nexample = \"walk\"\ntitle = \"T\"\n+++\n{text}\n## B\n{QUIZ}$45\n\n## C\n<!-- addsup: vary -->\n"
    );
    let unseen = format!("Text.\n\n[//]: # (example: walk)\n[//]: # (addsup: vary)\n\n{text}");
    for page in [
        unseen,
        listed,
        in_front,
        format!("{WALK}{text}").replace('\n', "\r\n"),
    ] {
        assert_eq!(variants(&page), alone, "{page}");
    }
}

#[test]
fn choices_and_mistakes_that_cannot_hold_are_refused() {
    for (value, code) in [
        (
            r#"{ text = "a", choices = ["b", "c"] }"#,
            "failed-assertion",
        ),
        (r#"{ text = "a", choices = ["a", "a"] }"#, "bad-file"),
        (r#"{ value = 1, choices = [1, 2], min = 0 }"#, "bad-file"),
        (r#"{ value = "1 + 1", choices = [1, 2] }"#, "bad-file"),
        (r#"{ value = 1, mistakes = ["x"] }"#, "bad-file"),
        (
            r#"{ value = 1, mistakes = { nothing = "No." } }"#,
            "unknown-name",
        ),
        (
            r#"{ value = 1, mistakes = { "[1, 2]" = "No." } }"#,
            "bad-formula",
        ),
    ] {
        let project = Project::new(
            &format!("[a]\nx = {value}\n"),
            "<!-- example: a -->\n\nText.\n",
        );
        assert_eq!(
            project.faults(&["check"]),
            [format!("{code}@examples.toml:2")],
            "{value}"
        );
    }
}

#[test]
fn quiz_prints_nothing_but_gift_and_only_from_a_sound_project() {
    let project = Project::new(EXAMPLES, &format!("{QUIZ}1. It takes [33.3%](=?needed).\n"))
        .with("content/b.md", "Text.\n");
    let quiz = project.run(&["quiz", "content/page.md"]).stdout;
    assert!(
        quiz.starts_with(
            "$CATEGORY: page/1\n\n::Page 1.1::[html]<ol> <li>It takes {#=%100%33.33333:0.05#"
        ),
        "{quiz}"
    );
    assert!(
        quiz.contains("=%0%25:0.05#That is the loss.") && quiz.ends_with("</li></ol>\n\n"),
        "{quiz}"
    );
    assert_eq!(project.run(&["quiz", "content/b.md"]).status, 2);
    project.write("content/b.md", "[1](=quiz.low)\n");
    let run = project.run(&["quiz"]);
    assert!(run.status == 1 && !run.stdout.contains("CATEGORY"));
}

#[test]
fn quiz_refuses_too_many_blanks_under_one_heading() {
    let blanks = |count| "[7](=?walk.fixed)\n".repeat(count);
    let project = Project::new(EXAMPLES, &blanks(501));
    let run = project.run(&["quiz", "--format", "short"]);
    assert!(run.status == 1 && !run.stdout.contains("CATEGORY"));
    assert!(
        run.stdout.contains("page.md:501:2: error[bad-pin]"),
        "{}",
        run.stdout
    );
    project.write(
        "content/page.md",
        format!("## A\n\n{}\n", blanks(3)).repeat(170),
    );
    assert_eq!(project.run(&["quiz"]).status, 0);
}

#[test]
fn math_that_varies_keeps_the_macros_and_numbers_of_its_page() {
    let numbered = "\\begin{equation} a \\label{a} \\end{equation}";
    for (above, tex, shown) in [
        ("$y$", "x", "x"),
        ("$\\def\\v{q}$", "\\v", "q"),
        ("> $$\n> \\def\\u{q}\n> $$\n\n$\\let\\v\\u$", "\\v", "q"),
        ("$\\def\\v{q} \\v$", "\\v", "q"),
        (numbered, "\\eqref{a} x", "(1)"),
        (numbered, "x \\label{b}", "(2)"),
    ] {
        let below = "## C\n\n$\\ref{b}$";
        let below = if tex.contains("{b}") { below } else { "" };
        let scope = format!("{WALK}$${tex} = \\pin{{after}}{{40}}$$\n\n[−20%](=?change)");
        let all = variants(&format!("{above}\n\n## B\n{scope}\n\n{below}\n"));
        assert!(
            all.len() > 1 && all.iter().all(|it| it.contains(shown)),
            "{above}: {all:?}"
        );
    }
}
