//! Pages as other generators' authors bring them.

use crate::support::Project;

const BARE: &str = "{{ page.content | safe }}";

fn with_template(page: &str, template: &str) -> Project {
    Project::new("", page).with("templates/page.html", template)
}

fn built(project: &Project, path: &str) -> String {
    let run = project.run(&["build"]);
    assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
    project.read(&format!("site/{path}"))
}

fn drawn(page: &str, template: &str) -> String {
    built(&with_template(page, template), "page/index.html")
}

#[test]
fn no_generators_draft_is_published() {
    let drafts = [
        "---\nms.date: 1\ndraft: true\n---\n",
        "---\nthe first of many: 1\ndraft: true\n---\n",
        "---\npublished: false\ndraft: false\n---\n",
        "---\n{\n  \"draft\": true\n}\n---\n",
        "---toml\ndraft = true\n---\n",
        "+++\nDraft = true\n+++\n",
        "{\n  \"title\": \"A\",\n  \"draft\": true\n}\n",
        "\u{FEFF}{ \"Draft\": true }\r\n",
    ];
    let project = Project::new("", "---\npublished: 2024-01-15\n---\nOpen");
    for (index, draft) in drafts.iter().enumerate() {
        project.write(&format!("content/d{index}.md"), format!("{draft}Secret"));
    }
    project.write("content/_drafts/d.md", "Secret");
    built(&project, "page/index.html");
    let manifest = project.read("site/.addsup-manifest.json");
    assert!(
        !manifest.contains("\"d") && !manifest.contains("_drafts"),
        "{manifest}"
    );
    for unclear in ["+++\nDraft = 'yes'\n+++", "{\n\"draft\": true,\n}"] {
        let faults = Project::new("", unclear).faults(&["check"]);
        assert!(
            faults[0].starts_with("bad-file@content/page.md:"),
            "{unclear}"
        );
    }
}

#[test]
fn a_drafts_files_wait_with_it() {
    let draft = "+++\ndraft = true\n+++\n![a](/own.png) ![b](/shared.png) ![c](/logo.png)";
    let project = Project::new("", "![a](shared.png) ![b](post/used.png)")
        .with("content/post/index.md", draft)
        .with("content/notes/only.md", draft)
        .with("static/logo.png", "");
    let withheld = ["own.png", "post/data/a.csv", "notes/b.pdf"];
    let published = ["shared.png", "post/used.png", "loose.pdf", "files/c.pdf"];
    (withheld.iter().chain(&published)).for_each(|it| project.write(&format!("content/{it}"), ""));
    let exists = |path: &&str| project.path(&format!("site/{path}")).exists();
    assert_eq!(project.run(&["build", "--drafts"]).status, 0);
    assert!(withheld.iter().all(exists));
    built(&project, "logo.png");
    assert!(published.iter().all(exists));
    assert_eq!(withheld.into_iter().find(exists), None);
}

#[test]
fn front_matter_is_read_as_its_generator_reads_it() {
    let template = "{{ page.title }}|{{ page.date }}|{{ page.written_date }}";
    for (front, fields) in [
        (
            "---\ntitle: 1.10 # the version\n# more\ndate: 2024-01-15 10:00:00 -0500\n---",
            "1.10|2024-01-15T10:00:00-05:00|15 January 2024, 10:00",
        ),
        (
            "+++\nTitle = 'A'\nDate = 2024-03-01\n+++",
            "A|2024-03-01|1 March 2024",
        ),
        (
            "{\n\"title\": 2024,\n\"date\": \"2024-03-01T00:00:00Z\"\n}\n",
            "2024|2024-03-01T00:00:00Z|1 March 2024",
        ),
        ("---\nDate: soon\n---", "Page||"),
        (
            "---\nlanguage: de\ndate: 2024-03-01 9:30\n---",
            "Page|2024-03-01T09:30|2024-03-01, 09:30",
        ),
        ("{\"a\": 1} is an object.", "Page||"),
    ] {
        assert_eq!(drawn(front, template), fields);
    }
    let unreal = Project::new("", "---\ndate: 2023-02-29 10:00:00 -0500\n---");
    assert_eq!(unreal.faults(&["check"]), ["bad-file@content/page.md:2"]);
}

#[test]
fn pages_follow_by_the_moment_and_not_the_clock() {
    let project = Project::new("", "---\ndate: 2024-01-15 09:00:00 -0500\n---")
        .with("content/z.md", "---\ndate: 2024-01-15T12:00:00Z\n---")
        .with(
            "templates/section.html",
            "{% for it in page.pages %}{{ it.title }},{% endfor %}",
        );
    assert_eq!(built(&project, "index.html"), "Z,Page,");
}

#[test]
fn a_link_from_the_root_means_the_same_under_any_base() {
    let page = "[a](/course/intro/) [b](/course/intro.md) [c](/course/) [d](/course/a.png)";
    let project = with_template(page, BARE)
        .with("content/course/intro.md", "")
        .with("content/intro.md", "")
        .with("static/course/a.png", "");
    let at_the_root = built(&project, "page/index.html");
    project.write("addsup.toml", "base_url = 'https://example.org/course/'");
    assert_eq!(built(&project, "page/index.html"), at_the_root);
    project.write("content/page.md", "[a](/course/page/)");
    assert!(built(&project, "page/index.html").contains("href=\"./\""));
}

#[test]
fn the_sitemap_escapes_its_base() {
    let project = Project::new("", "[a](/r&d/été/page/)")
        .with("addsup.toml", "base_url = 'https://example.org/r&d/été'");
    let sitemap = built(&project, "sitemap.xml");
    assert!(sitemap.contains("<loc>https://example.org/r&amp;d/%C3%A9t%C3%A9/page/</loc>"));
}

#[test]
fn a_hidden_folder_gives_only_what_a_page_links_to() {
    let project = with_template("![a](.gitbook/a.svg) <img src='/.gitbook/b.svg'>", BARE)
        .with("content/.gitbook/a.svg", "A")
        .with("static/.gitbook/b.svg", "B")
        .with("content/.gitbook/unused.svg", "")
        .with("content/.gitbook/.env", "")
        .with("content/.git/packed.txt", "");
    assert!(built(&project, "page/index.html").contains("\"../.gitbook/a.svg\""));
    assert_eq!(
        project.read("site/.gitbook/a.svg") + &project.read("site/.gitbook/b.svg"),
        "AB"
    );
    assert!(!project.path("site/.gitbook/unused.svg").exists());
    let wrong = [
        "![a](.gitbook/c.svg)",
        "[a](.gitbook/.env)",
        "[a](.git/packed.txt)",
    ];
    project.assert_pages(&["check"], "", "broken-link", &[], &wrong);
}

#[test]
fn links_and_math_can_be_lowered_to_warnings() {
    let project = with_template("[a](gone.md) [b](../x.txt) $\\frax{<b>}$ $x^10$", BARE).with(
        "addsup.toml",
        "[check.rules]\nbroken-link = 'warn'\nbad-math = 'warn'",
    );
    let page = "<p><a href=\"../gone/\">a</a> <a href=\"../x.txt\">b</a> \
                <code class=\"tex\">\\frax{&lt;b&gt;}</code> <code class=\"tex\">x^10</code></p>\n";
    assert_eq!(built(&project, "page/index.html"), page);
    assert_eq!(project.faults(&["check"]).len(), 4);
    assert_eq!(project.run(&["check", "--deny-warnings"]).status, 1);
}

#[test]
fn what_would_show_nothing_gets_a_warning() {
    let settings = "[strings]\nprevius = 'A'\nmine = 'B'\n[strings.de]\nnxet = 'C'\n[strings.german]\n\
                    [extra]\nstylesheet = 'custom.css'";
    let page = "A[^gone] b[^here] \\[^text] [^a-z] `[^code]`\n\n[^here]: Note";
    let project = with_template(page, "{{ site.strings.mine }}").with("addsup.toml", settings);
    let warnings = [
        "bad-file@addsup.toml:2",
        "bad-file@addsup.toml:5",
        "bad-file@addsup.toml:6",
        "broken-link@addsup.toml:8",
        "broken-link@content/page.md:1",
    ];
    assert_eq!(project.faults(&["check"]), warnings);
    let run = project.run(&["build"]);
    assert_eq!(run.status, 0);
    assert!(run.stdout.contains("did you mean `previous`?"));
    project.write("static/custom.css", "");
    assert_eq!(project.faults(&["check"]).len(), 4);
}

#[test]
fn a_page_gets_the_words_of_its_language() {
    let settings = "[strings]\nnext = 'On'\nnote = 'NB'\n[strings.de]\nnext = 'Weiter'\nnote = 'Hinweis'\n\
                    written_date = '{day}. {month} {year}'\nmonths = 'Januar, Februar'\n\
                    [strings.de-AT]\nmonths = 'Jänner, Februar'";
    let template = "{{ site.strings.next }}|{{ page.written_date }}|{{ page.direction }}|\
                    {{ page.content | split(pat='title\">') | last | split(pat='<') | first }}";
    for (language, words) in [
        ("de", "Weiter|5. Januar 2024|ltr|Hinweis"),
        ("de-at", "Weiter|5. Jänner 2024|ltr|Hinweis"),
        ("del", "On|2024-01-05|ltr|NB"),
        ("az-Arab", "On|2024-01-05|rtl|NB"),
    ] {
        let page = format!("---\nlanguage: {language}\ndate: 2024-01-05\n---\n> [!NOTE]\n> a");
        let project = with_template(&page, template).with("addsup.toml", settings);
        assert_eq!(built(&project, "page/index.html"), words);
    }
}

#[test]
fn the_authors_404_page_works_at_any_depth() {
    let project = Project::new("", "[lost](404.md)")
        .with("addsup.toml", "base_url = 'https://example.org/learn/'")
        .with("content/404.md", "# Nowhere\n\nTry [this](page.md).");
    let page = built(&project, "404.html");
    assert!(page.contains("<title>Nowhere") && page.contains("noindex"));
    assert!(page.contains("<a href=\"/learn/page/\">this</a>"));
    assert_eq!(page.matches("<h1").count(), 1);
    assert!(!project.path("site/404").exists());
    for listing in ["index.html", "sitemap.xml", "assets/search/pages-0.json"] {
        assert!(!project.read(&format!("site/{listing}")).contains("404"));
    }
    assert_eq!(
        built(&project.with("static/404.html", "Mine"), "404.html"),
        "Mine"
    );
}

#[cfg(unix)]
#[test]
fn a_symlink_into_the_output_is_refused() {
    for (link, target) in [
        ("static/old", "../site"),
        ("content/a.css", "../site/assets/theme.css"),
    ] {
        let project = Project::new("", "Text").with("static/a.txt", "");
        built(&project, "index.html");
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
        let run = project.run(&["build"]);
        assert!(
            run.status == 2 && run.stderr.contains(link),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn an_anchor_is_githubs_and_may_keep_its_signs() {
    let page = "## Area in m²\n\n## Area in m³\n\n## ½ of ٣\n\n\
                [a](#area-in-m) [b](#area-in-m-1) [c](#area-in-m²) [d](#-of-٣) [e](#½-of-٣)";
    assert!(
        drawn(page, BARE).starts_with("<h2 id=\"area-in-m\"><span id=\"area-in-m²\"></span>Area")
    );
}

#[test]
fn a_title_is_shown_once() {
    for (page, titles) in [
        ("---\ntitle: A\n---\nText\n\n# B", "AB"),
        (
            "---\ntitle: A\n---\n![x](//example.org/x.png)\n\n# Longer",
            "Longer",
        ),
        ("---\ntitle: A\n---\n## A\n\nText", "A"),
        ("---\ntitle: A\n---\n## B", "A"),
        ("Text\n\n# B", "B"),
        ("## B\n\n## C", "B"),
        ("<h1 align=center>A</h1>\n\n## B", "A"),
    ] {
        let html = built(&Project::new("", page), "page/index.html");
        let article = html
            .split("<article")
            .nth(1)
            .and_then(|it| it.split("</article>").next())
            .unwrap();
        let h1s = article
            .split("<h1")
            .skip(1)
            .map(|it| it.split(['>', '<']).nth(1).unwrap());
        assert_eq!(h1s.collect::<String>(), titles, "{page}");
        assert!(
            article.matches(">A<").count() <= 1 && article.matches(">B<").count() <= 1,
            "{page}"
        );
    }
}

#[test]
fn signs_and_sums_are_set_apart_in_right_to_left_text() {
    for (text, marked) in [
        ("א -5 ב", "א <-5> ב"),
        ("א 5 − 3 = 2.", "א <5 − 3 = 2>."),
        (
            "א (2 + 3) × 4 = **20** (ב 7%)",
            "א <(2 + 3) × 4 = <strong>20</strong>> (ב <7%>)",
        ),
        ("ב-5, 1,200.5 ו 6 7", "ב-5, 1,200.5 ו 6 7"),
        (
            "**א 5** + 3 `-1` ٥ − ٣",
            "<strong>א 5</strong> + 3 <code>-1</code> ٥ − ٣",
        ),
    ] {
        let html = drawn(&format!("+++\nlanguage = 'he'\n+++\n{text}"), BARE);
        let html = html
            .replace("<bdi dir=\"ltr\">", "<")
            .replace("</bdi>", ">");
        assert_eq!(html, format!("<p>{marked}</p>\n"));
    }
}

#[test]
fn a_percent_sign_stays_with_its_figure() {
    let html = drawn(
        "20 %, **5**\n‰, a % b, `7 % 2`, <i title='1 %'>$x$%</i>",
        BARE,
    );
    let bound = "<p>20\u{A0}%, <strong>5</strong>\u{A0}‰, a % b, <code>7 % 2</code>, <i title='1 %'>\
                 <span style=\"white-space:nowrap\"><math><mi>x</mi></math>%</span></i></p>\n";
    assert_eq!(html, bound);
}

#[test]
fn a_generated_figure_has_its_percent_sign_where_the_language_does() {
    let examples =
        "[a]\nrate = '20%'\nfall = '-rate / 8'\nshown = { value = 'rate', format = '0.0 %' }";
    let page =
        "<!-- example: a -->\n\n```calculator\ninputs = ['rate']\noutputs = ['fall', 'shown']\n```";
    for (language, figures) in [
        ("tr", [">−%2,5<", ">%20,0<"]),
        ("de", [">−2,5%<", ">20,0\u{A0}%<"]),
    ] {
        let project =
            Project::new(examples, page).with("addsup.toml", format!("language = '{language}'"));
        let html = built(&project, "page/index.html");
        assert!(figures.iter().all(|it| html.contains(it)), "{html}");
    }
}

#[test]
fn a_link_to_the_404_page_may_be_written_as_to_any_other() {
    let links = "[a](404.md) [b](/404/) [c](404) [d](/404/index.html) [e](/404/#help)";
    let project = Project::new("", links).with("content/404.md", "# Lost\n\n## Help\n");
    let page = built(&project, "page/index.html");
    assert_eq!(page.matches("href=\"../404.html").count(), 5);
    project.write("content/404/index.md", "# A status\n\n## Help\n");
    assert!(built(&project, "page/index.html").contains("href=\"../404/\">b"));
    let faults = Project::new("", "[a](/404/)").faults(&["check"]);
    assert_eq!(faults, ["broken-link@content/page.md:1"]);
}
