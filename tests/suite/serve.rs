//! `addsup serve`, over HTTP. What happens in the browser is in `tests/browser/serve.test.js`.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::support::Project;

const EXAMPLES: &str = "[a]\nx = 80\ny = \"x * 2\"\n";
const PAGE: &str = "# Page\n\nTwice is [160](=a.y).\n";
const ERRORS: &str = "addsup-errors";

struct Preview {
    project: Project,
    child: Child,
    port: u16,
}

impl Preview {
    fn of(project: Project, options: &[&str]) -> Self {
        let mut command =
            project.command(&[&["serve", "--quiet", "--port", "0"], options].concat());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        // The pipe closes here, and the server must go on without it.
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let port = lines.map_while(Result::ok).find_map(|line| {
            let rest = line.strip_prefix("Serving at http://127.0.0.1:")?;
            rest.split('/').next()?.parse().ok()
        });
        Self {
            project,
            child,
            port: port.unwrap(),
        }
    }

    fn new() -> Self {
        Self::of(Project::new(EXAMPLES, PAGE), &[])
    }

    /// The whole response, headers and all.
    fn ask(&self, path: &str, headers: &str) -> String {
        self.send(&format!(
            "GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n"
        ))
    }

    fn send(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn get(&self, path: &str) -> String {
        self.ask(path, &format!("Host: localhost:{}", self.port))
    }

    fn status(&self, path: &str) -> u16 {
        self.get(path)[9..12].parse().unwrap()
    }

    #[track_caller]
    fn wait_until(&self, path: &str, holds: impl Fn(&str) -> bool) -> String {
        let start = Instant::now();
        loop {
            let response = self.get(path);
            if holds(&response) {
                return response;
            }
            assert!(start.elapsed().as_secs() < 30, "still: {response}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    fn wait_for(&self, path: &str, text: &str) -> String {
        self.wait_until(path, |response| response.contains(text))
    }

    #[track_caller]
    fn wait_until_mended(&self, path: &str) -> String {
        self.wait_until(path, |response| !response.contains(ERRORS))
    }

    fn save_by_renaming(&self, path: &str, text: &str) {
        let new = format!("{path}.tmp");
        self.project.write(&new, text);
        self.rename(&new, path);
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.project.path(from), self.project.path(to)).unwrap();
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn serves_under_the_sub_path_and_writes_nothing() {
    let project = Project::new(EXAMPLES, PAGE)
        .with("addsup.toml", "base_url = 'https://example.org/été/'")
        .with("content/a b.md", "# Spaced");
    let preview = Preview::of(project, &[]);
    let base = "/%C3%A9t%C3%A9/";
    let at = |path: &str| preview.get(&format!("{base}{path}"));
    assert!(preview.get("/").contains(&format!("location: {base}\r")));
    assert!(at("page?q=1").contains(&format!("location: {base}page/?q=1\r")));
    assert!(at("page/").contains(">160<"));
    assert!(at("page/index.html").contains(">160<"));
    assert!(at("a%20b/").contains("Spaced"));
    assert!(at("assets/theme.css").contains("content-type: text/css"));
    assert!(at("sitemap.xml").contains("<urlset"));
    assert!(at("nothing/").starts_with("HTTP/1.1 404"));
    assert_eq!(preview.status("/page/"), 404);
    assert!(!preview.project.path("site").exists());
}

#[test]
fn serves_only_the_site() {
    let project = Project::new(EXAMPLES, PAGE).with("static/a.txt", "public");
    let preview = Preview::of(project.with("notes.txt", "private"), &[]);
    assert_eq!(preview.status("/a.txt"), 200);
    let whole_path = format!("/{}", preview.project.path("notes.txt").display());
    for path in [
        "/examples.toml",
        "/page.md",
        "/content/page.md",
        "/../notes.txt",
        "/%2e%2e/notes.txt",
        "/assets/..%2f..%2fnotes.txt",
        "/%00",
        "/%ff",
        "//page",
        &whole_path,
    ] {
        assert_eq!(preview.status(path), 404, "{path}");
    }
}

#[cfg(unix)]
#[test]
fn the_last_good_site_does_not_follow_a_new_symlink_out() {
    let outside = Project::empty().with("notes.txt", "private");
    let project = Project::new(EXAMPLES, PAGE).with("static/a.txt", "public");
    let preview = Preview::of(project, &[]);
    std::os::unix::fs::symlink(outside.path("notes.txt"), preview.project.path("link")).unwrap();
    preview.rename("link", "static/a.txt");
    preview.wait_for("/page/", "outside the project");
    assert_eq!(preview.status("/a.txt"), 404);
}

#[test]
fn answers_only_to_local_names() {
    let preview = Preview::new();
    for (host, status) in [
        ("localhost", "200"),
        ("127.0.0.1:9", "200"),
        ("[::1]:9", "200"),
        ("other.example", "403"),
        ("localhost.other.example:9", "403"),
    ] {
        let response = preview.ask("/page/", &format!("Host: {host}"));
        assert_eq!(&response[9..12], status, "{host}");
    }
    let events = preview.ask("/.addsup/versions", "Host: other.example");
    assert!(events.starts_with("HTTP/1.1 403"));
}

#[test]
fn answers_other_requests_while_a_connection_stays_silent() {
    let preview = Preview::new();
    let _silent = TcpStream::connect(("127.0.0.1", preview.port)).unwrap();
    let ask = |method| {
        preview.send(&format!(
            "{method} /page/ HTTP/1.1\r\nHost: localhost\r\n\r\n"
        ))
    };
    assert!(ask("HEAD").starts_with("HTTP/1.1 200") && ask("HEAD").ends_with("\r\n\r\n"));
    assert!(ask("GET").starts_with(&ask("HEAD")));
    assert!(ask("PUT").starts_with("HTTP/1.1 405"));
    assert!(
        preview
            .send("Good morning\r\n\r\n")
            .starts_with("HTTP/1.1 400")
    );
}

#[test]
fn says_when_the_port_is_taken() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let run = Project::new(EXAMPLES, PAGE).run(&["serve", "--port", &port]);
    assert_eq!(run.status, 2);
    assert!(
        run.stderr
            .contains(&format!("port {port} is already in use"))
    );
}

#[test]
fn sends_the_part_of_a_file_that_is_asked_for() {
    let project = Project::new(EXAMPLES, PAGE).with("static/a.mp4", "0123456789");
    let preview = Preview::of(project, &[]);
    let part = |range| {
        preview.ask(
            "/a.mp4",
            &format!("Host: localhost\r\nRange: bytes={range}"),
        )
    };
    assert!(part("2-4").contains("bytes 2-4/10") && part("2-4").ends_with("\n234"));
    assert!(part("8-").ends_with("\n89"));
    assert!(part("20-5").ends_with("\n0123456789"));
}

#[test]
fn an_error_stands_over_the_last_good_page_until_it_is_mended() {
    for options in [&[][..], &["--poll"]] {
        let preview = Preview::of(Project::new(EXAMPLES, PAGE), options);
        preview.save_by_renaming("content/page.md", "# Page\n\nNow <b>[170](=a.y)</b>.\n");
        let broken = preview.wait_for("/page/", "stale-figure");
        assert!(broken.contains("Twice is") && broken.contains("Now &lt;b&gt;[170]"));
        preview.save_by_renaming("examples.toml", &EXAMPLES.replace("80", "85"));
        assert!(preview.wait_until_mended("/page/").contains(">170<"));
    }
}

#[test]
fn starts_with_errors() {
    let preview = Preview::of(Project::new(EXAMPLES, &PAGE.replace("160", "161")), &[]);
    let page = preview.get("/page/");
    assert!(page.contains(">161<") && page.contains("stale-figure"));
    let preview = Preview::of(Project::new(EXAMPLES, PAGE).with("addsup.toml", "["), &[]);
    assert!(preview.get("/page/").contains("bad-file"));
    preview.project.write("addsup.toml", "title = 'Mended'");
    assert!(!preview.wait_for("/page/", "Mended").contains(ERRORS));
}

#[test]
fn sees_templates_and_their_faults() {
    let preview = Preview::new();
    let write = |path, text: &str| preview.project.write(path, text);
    write("templates/page.html", "Own {{ page.title }}");
    preview.wait_for("/page/", "Own Page");
    write("templates/page.html", "{{ page.nothing }}");
    assert!(
        preview
            .wait_for("/page/", "bad-template")
            .contains("Own Page")
    );
    write("templates/page.html", "New {{ page.title }}");
    preview.wait_for("/page/", "New Page");
    write(
        "content/page.md",
        &format!("+++\ntemplate = 'no.html'\n+++\n{PAGE}"),
    );
    assert!(
        preview
            .wait_for("/page/", "bad-template")
            .contains("New Page")
    );
    write("content/page.md", PAGE);
    preview.wait_until_mended("/page/");
}

#[test]
fn sees_pages_and_folders_come_and_go() {
    let preview = Preview::new();
    preview.project.write("content/new/deep/one.md", "# One");
    preview.wait_for("/new/deep/one/", "One");
    preview.rename("content/new", "content/moved");
    preview.wait_for("/new/deep/one/", "HTTP/1.1 404");
    preview
        .project
        .write("content/moved/deep/one.md", "# Second");
    preview.wait_for("/moved/deep/one/", "Second");
    preview.rename("content", "old");
    preview.project.write("content/page.md", "# Third");
    preview.wait_for("/page/", "Third");
    preview.project.write("content/page.md", "# Fourth");
    preview.wait_for("/page/", "Fourth");
    preview.project.write("static/.well-known/a.txt", "Fifth");
    preview.wait_for("/.well-known/a.txt", "Fifth");
}

#[test]
fn sees_a_csv_file_that_was_missing() {
    let examples = "[a]\nxs = { csv = 'data/2024/a.csv' }\ny = 'sum(xs)'\n";
    let preview = Preview::of(Project::new(examples, PAGE), &[]);
    assert!(preview.get("/page/").contains("bad-data"));
    preview.project.write("data/2024/a.csv", "x\n100\n60\n");
    preview.wait_until_mended("/page/");
    preview.save_by_renaming("data/2024/a.csv", "x\n100\n70\n");
    preview.wait_for("/page/", "stale-figure");
}

#[cfg(unix)]
#[test]
fn sees_the_file_behind_a_symlink() {
    let project = Project::new(EXAMPLES, PAGE).with("notes/about.md", "# First");
    std::os::unix::fs::symlink("../notes/about.md", project.path("content/about.md")).unwrap();
    let preview = Preview::of(project, &[]);
    preview.project.write("notes/about.md", "# Second");
    preview.wait_for("/about/", "Second");
}

#[test]
fn shows_drafts_only_when_asked() {
    let project = || Project::new(EXAMPLES, PAGE).with("content/d.md", "+++\ndraft = true\n+++\n");
    assert_eq!(Preview::of(project(), &[]).status("/d/"), 404);
    assert_eq!(Preview::of(project(), &["--drafts"]).status("/d/"), 200);
}
