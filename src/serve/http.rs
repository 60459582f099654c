//! As much of HTTP as a preview needs: one request on each connection.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;

/// Cookies are shared between the ports of localhost, so a browser's headers can be long.
const MOST_HEAD_BYTES: u64 = 400 << 10;
const MOST_HEADERS: usize = 100;

pub(super) const HTML: &str = "text/html; charset=utf-8";

pub(super) struct Request {
    pub method: String,
    pub path: String,
    /// With its `?`, or empty.
    pub query: String,
    pub host: Option<String>,
    pub range: Option<String>,
}

impl Request {
    /// Nothing if what arrives is not HTTP.
    pub fn read(stream: &TcpStream) -> io::Result<Option<Self>> {
        let (mut input, mut head) = (BufReader::new(stream.take(MOST_HEAD_BYTES)), Vec::new());
        while input.read_until(b'\n', &mut head)? > "\r\n".len() {}
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        if !parsed.parse(&head).is_ok_and(|it| it.is_complete()) {
            return Ok(None);
        }
        let header = |name: &str| {
            let found = (parsed.headers.iter()).find(|it| it.name.eq_ignore_ascii_case(name))?;
            Some(String::from_utf8_lossy(found.value).into_owned())
        };
        let target = parsed.path.unwrap_or_default();
        let (path, query) = target.split_at(target.find('?').unwrap_or(target.len()));
        Ok(Some(Self {
            method: parsed.method.unwrap_or_default().into(),
            path: path.into(),
            query: query.into(),
            host: header("host"),
            range: header("range"),
        }))
    }
}

pub(super) struct Response {
    /// The code and its phrase.
    status: &'static str,
    headers: String,
    /// Nothing if it is written later, and ends with the connection.
    body: Option<Vec<u8>>,
}

impl Response {
    pub fn new(body: impl Into<Vec<u8>>) -> Self {
        Self {
            body: Some(body.into()),
            ..Self::open_ended()
        }
    }

    pub fn open_ended() -> Self {
        Self {
            status: "200 OK",
            headers: String::new(),
            body: None,
        }
    }

    pub fn status(self, status: &'static str) -> Self {
        Self { status, ..self }
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.extend([name, ": ", value, "\r\n"]);
        self
    }

    pub fn of_type(self, kind: &str) -> Self {
        self.header("content-type", kind)
    }

    pub fn write(mut self, mut stream: &TcpStream, with_body: bool) -> io::Result<()> {
        if let Some(length) = self.body.as_ref().map(Vec::len) {
            self = self.header("content-length", &length.to_string());
        }
        let Self {
            status,
            headers,
            body,
        } = self
            .header("cache-control", "no-store")
            .header("x-content-type-options", "nosniff")
            .header("connection", "close");
        stream.write_all(format!("HTTP/1.1 {status}\r\n{headers}\r\n").as_bytes())?;
        stream.write_all(&body.filter(|_| with_body).unwrap_or_default())
    }
}
