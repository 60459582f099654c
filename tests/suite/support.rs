//! A project in a temporary folder, and the command run in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub struct Project(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A project with `examples.toml` and `content/page.md`.
    pub fn new(examples: &str, page: &str) -> Self {
        Self::empty()
            .with("examples.toml", examples)
            .with("content/page.md", page)
    }

    pub fn with(self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.write(path, bytes);
        self
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_addsup"));
        command
            .args(arguments)
            .current_dir(self.root())
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        let output = self.command(arguments).output().unwrap();
        let run = Run {
            status: output.status.code().expect("the command was killed"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        };
        assert!(run.status <= 2, "{}", run.stderr);
        run
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        let run = self.run(&[arguments, &["--format", "json"]].concat());
        serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{}{}", run.stdout, run.stderr))
    }

    /// Each diagnostic of a command as `code@file:line`.
    pub fn faults(&self, arguments: &[&str]) -> Vec<String> {
        let report = self.json(arguments);
        let show = |found: &Value| {
            format!(
                "{}@{}:{}",
                text(&found["code"]),
                text(&found["file"]),
                found["line"]
            )
        };
        report["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(show)
            .collect()
    }

    /// Checks each text as a page of its own after `prefix`: the `right` ones must raise nothing,
    /// and the `wrong` ones `code` alone.
    pub fn assert_pages(
        &self,
        command: &[&str],
        prefix: &str,
        code: &str,
        right: &[&str],
        wrong: &[&str],
    ) {
        let texts = || right.iter().chain(wrong).enumerate();
        let name = |index: usize| format!("content/case-{index}.md");
        texts().for_each(|(index, text)| self.write(&name(index), format!("{prefix}{text}\n")));
        let report = self.json(command);
        let diagnostics = report["diagnostics"].as_array().unwrap();
        let mut failures = Vec::new();
        for (index, page) in texts() {
            let own = diagnostics
                .iter()
                .filter(|found| found["file"] == name(index));
            let own: Vec<_> = own
                .map(|found| (text(&found["code"]), text(&found["message"])))
                .collect();
            let holds = match index < right.len() {
                true => own.is_empty(),
                false => !own.is_empty() && own.iter().all(|(found, _)| *found == code),
            };
            if !holds {
                failures.push(format!("{page:?} gave {own:?}"));
            }
        }
        assert!(failures.is_empty(), "\n{}", failures.join("\n"));
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// [`Project::assert_pages`] for `addsup check PATH` outside any project.
pub fn assert_prose(code: &str, right: &[&str], wrong: &[&str]) {
    let project = Project::empty();
    project.assert_pages(&["check", "content"], "", code, right, wrong);
}

/// Each text raises nothing, and `coverage` gives this reason for leaving it alone.
pub fn assert_silent(reason: &str, texts: &[impl AsRef<str>]) {
    let project = Project::empty();
    for (index, text) in texts.iter().enumerate() {
        project.write(&format!("{index:03}.md"), format!("{}\n", text.as_ref()));
    }
    let report = project.json(&["coverage", "."]);
    assert_eq!(report["diagnostics"], Value::Array(Vec::new()));
    let pages = report["pages"].as_array().unwrap();
    assert_eq!(pages.len(), texts.len());
    let differs = |(page, text): (&Value, &str)| {
        let reasons = page["figures"].as_array().unwrap().iter();
        let mut reasons = reasons.filter_map(|figure| figure["reason"].as_str());
        let found = reasons.find(|it| *it != "no-claim").unwrap_or("no-claim");
        (found != reason).then(|| format!("{text:?} is left alone as {found}"))
    };
    let texts = texts.iter().map(AsRef::as_ref);
    let failures: Vec<_> = pages.iter().zip(texts).filter_map(differs).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}
