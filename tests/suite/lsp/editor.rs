//! The editor's side of the protocol. It shares no code with the server.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};

use crate::support::Project;

pub struct Editor {
    pub project: Project,
    server: Child,
    messages: Receiver<Value>,
    texts: HashMap<String, String>,
    /// By URI.
    published: HashMap<String, Vec<Value>>,
}

fn read_message(input: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    input.read_line(&mut header).ok()?;
    let length = header.strip_prefix("Content-Length: ")?.trim();
    let mut body = vec![0; "\r\n".len() + length.parse::<usize>().ok()?];
    Read::read_exact(input, &mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({"line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count()})
}

fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |wanted: &Value| {
        let mut offsets = (0..=text.len()).filter(|at| text.is_char_boundary(*at));
        offsets.find(|at| position(text, *at) == *wanted).unwrap()
    };
    offset(&range["start"])..offset(&range["end"])
}

impl Editor {
    pub fn spawn(project: Project) -> Self {
        let mut command = project.command(&["lsp"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|it| sender.send(it))
        });
        Self {
            project,
            server,
            messages,
            texts: HashMap::new(),
            published: HashMap::new(),
        }
    }

    pub fn of(project: Project) -> Self {
        let mut editor = Self::spawn(project);
        let params = json!({"rootUri": editor.uri(""), "capabilities": {}});
        editor.ask("initialize", params);
        editor.tell("initialized", json!({}));
        editor
    }

    pub fn uri(&self, file: &str) -> String {
        const ENCODED: &AsciiSet = &CONTROLS.add(b' ').add(b'%');
        let path = self.project.path(file).display().to_string();
        format!("file://{}", utf8_percent_encode(&path, ENCODED))
    }

    pub fn send_text(&mut self, body: &str) {
        let input = self.server.stdin.as_mut().unwrap();
        write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send_text(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    pub fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(Duration::from_secs(30));
        let message = message.expect("the server stays silent");
        if let Some(diagnostics) = message["params"]["diagnostics"].as_array() {
            let uri = message["params"]["uri"].as_str().unwrap();
            self.published.insert(uri.into(), diagnostics.clone());
        }
        message
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        self.send_text(&request.to_string());
        let mut messages = std::iter::repeat_with(|| self.receive());
        messages.find(|message| message["id"] == 1).unwrap()
    }

    pub fn open(&mut self, file: &str, text: &str) {
        self.texts.insert(file.into(), text.into());
        let item = json!({"uri": self.uri(file), "languageId": "", "version": 1, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": item}));
    }

    pub fn replace(&mut self, file: &str, old: &str, new: &str) {
        let text = self.texts.get_mut(file).unwrap();
        let at = text.find(old).unwrap();
        let range = json!({"start": position(text, at), "end": position(text, at + old.len())});
        text.replace_range(at..at + old.len(), new);
        let params = json!({
            "textDocument": {"uri": self.uri(file), "version": 2},
            "contentChanges": [{"range": range, "text": new}],
        });
        self.tell("textDocument/didChange", params);
    }

    pub fn close(&mut self, file: &str) {
        self.texts.remove(file);
        let params = json!({"textDocument": {"uri": self.uri(file)}});
        self.tell("textDocument/didClose", params);
    }

    /// Asks at the `|` of `cursor`, a stretch of the file.
    pub fn at(&mut self, method: &str, file: &str, cursor: &str) -> Value {
        let text = &self.texts[file];
        let start = text.find(&cursor.replace('|', "")).unwrap();
        let at = position(text, start + cursor.find('|').unwrap());
        let params = json!({
            "textDocument": {"uri": self.uri(file)}, "position": at,
            "range": {"start": at, "end": at}, "context": {"diagnostics": []},
        });
        self.ask(&format!("textDocument/{method}"), params)["result"].take()
    }

    pub fn diagnostics(&mut self, file: &str) -> Vec<Value> {
        // The server publishes what is due before it answers anything.
        self.ask("nothing", Value::Null);
        let published = self.published.get(&self.uri(file));
        published.cloned().unwrap_or_default()
    }

    /// Each diagnostic's code, and the text that it underlines.
    pub fn faults(&mut self, file: &str) -> Vec<String> {
        let text = self.texts.get(file).cloned();
        let text = text.or_else(|| std::fs::read_to_string(self.project.path(file)).ok());
        let text = text.unwrap_or_default();
        let show = |fault: &Value| {
            let code = fault["code"].as_str().unwrap();
            format!("{code} {}", &text[bytes(&text, &fault["range"])])
        };
        self.diagnostics(file).iter().map(show).collect()
    }

    /// The file's text after a code action.
    pub fn applied(&self, file: &str, action: &Value) -> String {
        let mut text = self.texts[file].clone();
        let edits = action["edit"]["changes"][self.uri(file)].as_array();
        for edit in edits.into_iter().flatten().rev() {
            let range = bytes(&text, &edit["range"]);
            text.replace_range(range, edit["newText"].as_str().unwrap());
        }
        text
    }

    pub fn exit(mut self) -> i32 {
        self.tell("exit", Value::Null);
        self.server.wait().unwrap().code().unwrap()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
