//! How soon `addsup lsp` answers an edit in a large site.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

/// The times from each edit of `file` to the page's diagnostics. The edits put `stale` in the
/// place of `right`, and take it out again.
pub fn answers(root: &Path, file: &str, page: &str, right: &str, stale: &str) -> Vec<Duration> {
    let mut server = Command::new(super::ADDSUP)
        .arg("lsp")
        .current_dir(root)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) = (
        server.stdin.take().unwrap(),
        BufReader::new(server.stdout.take().unwrap()),
    );
    let uri = |path: &str| format!("file://{}", root.join(path).display());
    let mut send = |message: Message| {
        message.write(&mut input).unwrap();
        input.flush().unwrap();
    };
    let note = |method: &str, params: Value| {
        Message::Notification(Notification::new(method.into(), params))
    };
    let mut await_faults = |has_faults: bool| loop {
        if let Message::Notification(note) = Message::read(&mut output).unwrap().unwrap()
            && note.params["uri"] == uri(page)
            && note.params["diagnostics"]
                .as_array()
                .is_some_and(|faults| faults.is_empty() != has_faults)
        {
            break;
        }
    };
    let text = std::fs::read_to_string(root.join(file)).unwrap();
    let texts = [text.replacen(right, stale, 1), text];
    send(
        Request::new(
            1.into(),
            "initialize".into(),
            json!({"rootUri": uri(""), "capabilities": {}}),
        )
        .into(),
    );
    send(note("initialized", json!({})));
    send(note(
        "textDocument/didOpen",
        json!({"textDocument": {"uri": uri(file), "languageId": "", "version": 0, "text": texts[0]}}),
    ));
    await_faults(true);
    let edit = |version: usize| {
        let change = json!({"textDocument": {"uri": uri(file), "version": version}, "contentChanges": [{"text": texts[version % 2]}]});
        std::thread::sleep(Duration::from_millis(200));
        let start = Instant::now();
        send(note("textDocument/didChange", change));
        await_faults(version.is_multiple_of(2));
        start.elapsed()
    };
    let times = (1..=11).map(edit).collect();
    server.kill().unwrap();
    server.wait().unwrap();
    times
}
