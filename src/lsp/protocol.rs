//! The parts of the protocol that are read or kept, and the way to the editor. What is only sent
//! is written as JSON where it is made.

use std::io;

use lsp_server::{Message, Notification};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::uri::Uri;

/// Counts lines and UTF-16 units from 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub character: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Location {
    pub uri: Uri,
    pub range: Range,
}

/// With no range, the whole text is new.
#[derive(Deserialize)]
pub struct Change {
    pub range: Option<Range>,
    pub text: String,
}

/// The field at `pointer` of a message's parameters, such as `/textDocument/uri`.
pub fn field<'a, T: Deserialize<'a>>(
    params: &'a serde_json::Value,
    pointer: &str,
) -> Result<T, String> {
    T::deserialize(params.pointer(pointer).unwrap_or_default())
        .map_err(|error| format!("`{}`: {error}", &pointer[1..]))
}

pub fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

pub fn log(message: &str) -> io::Result<()> {
    let params = json!({"type": 1, "message": message});
    send(Notification::new("window/logMessage".into(), params))
}
