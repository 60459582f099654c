//! The language server: the protocol's life cycle, and which module answers what.

mod actions;
mod buffer;
mod completion;
mod cursor;
mod diagnostics;
mod hover;
mod project;
mod protocol;
mod uri;
mod view;
mod workspace;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value as Json, json};

use protocol::{field, log, send};
use uri::Uri;
use workspace::Workspace;

const DOCUMENT: &str = "/textDocument/uri";
const VERSION: &str = "/textDocument/version";

enum Event {
    Client(Message),
    /// A batch of paths from the watch of the project at this root.
    Disk(PathBuf, Vec<String>),
    Closed,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Running,
    ShutDown,
}

struct Server {
    stage: Stage,
    workspace: Workspace,
}

/// Serves one editor until it leaves, and says whether it shut the server down first. `root` is a
/// project to open besides the editor's own folders.
pub fn run(root: Option<&Path>) -> io::Result<bool> {
    let (sender, events) = mpsc::channel();
    let disk = sender.clone();
    let on_disk = move |root, batch| _ = disk.send(Event::Disk(root, batch));
    let mut server = Server {
        stage: Stage::Waiting,
        workspace: Workspace::new(Arc::new(on_disk)),
    };
    if let Some(root) = root {
        server.workspace.open_folder(&std::path::absolute(root)?);
    }
    std::thread::Builder::new().spawn(move || read_messages(&sender))?;
    loop {
        // Edits that queue up while a project is checked are then checked together.
        let event = match events.try_recv() {
            Ok(event) => event,
            Err(_) => {
                server.publish()?;
                events.recv().unwrap_or(Event::Closed)
            }
        };
        match event {
            Event::Client(Message::Request(request)) => {
                server.publish()?;
                send(server.answer(request))?;
            }
            Event::Client(Message::Notification(note)) if note.method == "exit" => break,
            Event::Client(Message::Notification(note)) => {
                if let Err(error) = server.take(note) {
                    log(&format!("a notification could not be read: {error}"))?;
                }
            }
            Event::Client(Message::Response(_)) => {}
            Event::Disk(root, batch) => server.workspace.note_disk(&root, &batch),
            Event::Closed => break,
        }
    }
    Ok(server.stage == Stage::ShutDown)
}

fn read_messages(events: &Sender<Event>) {
    let mut input = io::stdin().lock();
    loop {
        match Message::read(&mut input) {
            Ok(Some(message)) => _ = events.send(Event::Client(message)),
            Err(error) if error.kind() == ErrorKind::InvalidData => _ = log(&error.to_string()),
            Ok(None) | Err(_) => break,
        }
    }
    _ = events.send(Event::Closed);
}

impl Server {
    fn publish(&mut self) -> io::Result<()> {
        if self.stage == Stage::Running {
            for params in self.workspace.refresh() {
                let method = "textDocument/publishDiagnostics";
                send(Notification::new(method.into(), params))?;
            }
        }
        Ok(())
    }

    fn take(&mut self, Notification { method, params }: Notification) -> Result<(), String> {
        match method.as_str() {
            _ if self.stage != Stage::Running => {}
            "textDocument/didOpen" => self.workspace.open(
                field(&params, DOCUMENT)?,
                field(&params, VERSION)?,
                field(&params, "/textDocument/languageId")?,
                field(&params, "/textDocument/text")?,
            ),
            "textDocument/didChange" => self.workspace.change(
                field(&params, DOCUMENT)?,
                field(&params, VERSION)?,
                field(&params, "/contentChanges")?,
            ),
            "textDocument/didSave" => self.workspace.place_buffers(),
            "textDocument/didClose" => self.workspace.close(&field(&params, DOCUMENT)?),
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let refuse = |code, why: String| Response::new_err(id.clone(), code as i32, why);
        let result = match (self.stage, method.as_str()) {
            (Stage::Waiting, "initialize") => Ok(self.initialize(&params)),
            (Stage::Waiting, _) => {
                let why = "`initialize` must come first";
                return refuse(ErrorCode::ServerNotInitialized, why.into());
            }
            (Stage::ShutDown, _) | (_, "initialize") => {
                let why = format!("it is too late for `{method}`");
                return refuse(ErrorCode::InvalidRequest, why);
            }
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Json::Null)
            }
            (_, "textDocument/hover") => self.at_cursor(params, hover::hover),
            (_, "textDocument/definition") => self.at_cursor(params, hover::definition),
            (_, "textDocument/completion") => self.at_cursor(params, completion::complete),
            (_, "textDocument/codeAction") => self.actions(&params),
            _ => return refuse(ErrorCode::MethodNotFound, format!("there is no `{method}`")),
        };
        match result {
            Ok(result) => Response::new_ok(id, result),
            Err(error) => refuse(ErrorCode::InvalidParams, error),
        }
    }

    fn at_cursor<T: serde::Serialize>(
        &self,
        params: Json,
        answer: fn(&view::View, usize) -> Option<T>,
    ) -> Result<Json, String> {
        let position = field(&params, "/position")?;
        let view = self.workspace.view(&field(&params, DOCUMENT)?);
        Ok(json!(view.and_then(|view| answer(
            &view,
            view.buffer.offset(position)
        ))))
    }

    fn actions(&self, params: &Json) -> Result<Json, String> {
        let only: Option<Vec<&str>> = field(params, "/context/only")?;
        let range = field(params, "/range")?;
        let view = self.workspace.view(&field(params, DOCUMENT)?);
        Ok(json!(view.map(|view| actions::offer(
            &view,
            range,
            only.as_deref()
        ))))
    }

    /// Only the folders are read, so that no capability of an old or a new editor can get in the way.
    fn initialize(&mut self, params: &Json) -> Json {
        self.stage = Stage::Running;
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let uris = folders.map(|it| &it["uri"]).chain([&params["rootUri"]]);
        for uri in uris.filter_map(|uri| Some(Uri::from(uri.as_str()?.to_string()))) {
            uri.file()
                .and_then(|folder| self.workspace.open_folder(folder));
        }
        const INCREMENTAL: u8 = 2;
        json!({
            "serverInfo": {"name": "addsup", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": {"openClose": true, "change": INCREMENTAL, "save": true},
                "hoverProvider": true,
                "definitionProvider": true,
                "completionProvider": {"triggerCharacters": ["=", ".", ":", "\""]},
                "codeActionProvider": {
                    "codeActionKinds": ["quickfix", "refactor.rewrite", "source.fixAll"],
                },
            },
        })
    }
}
