//! One connection, from its request to its last byte.

use std::io::{self, Write};
use std::net::TcpStream;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::http::{Request, Response};
use super::site::Site;

/// How long a connection may stay silent. Browsers open some that they never use.
const PATIENCE: Duration = Duration::from_secs(60);
/// A tab that has closed is noticed only by writing to it.
const HEARTBEAT: Duration = Duration::from_secs(15);

/// The site that is being served, and a way to wait for the next.
pub(super) struct Current {
    site: Mutex<Arc<Site>>,
    replaced: Condvar,
}

impl Current {
    pub fn new(site: Site) -> Self {
        Self {
            site: Mutex::new(Arc::new(site)),
            replaced: Condvar::new(),
        }
    }

    pub fn get(&self) -> Arc<Site> {
        Arc::clone(&self.lock())
    }

    pub fn set(&self, site: Site) {
        *self.lock() = Arc::new(site);
        self.replaced.notify_all();
    }

    /// The version once it is no longer `known`, or after a heartbeat.
    fn next_version(&self, known: Option<u128>) -> u128 {
        let is_known = |site: &mut Arc<Site>| Some(site.version) == known;
        let waited = (self.replaced).wait_timeout_while(self.lock(), HEARTBEAT, is_known);
        waited.unwrap_or_else(PoisonError::into_inner).0.version
    }

    fn lock(&self) -> MutexGuard<'_, Arc<Site>> {
        self.site.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn serve(stream: &TcpStream, current: &Current) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_nodelay(true)?;
    let Some(request) = Request::read(stream)? else {
        return Response::new("")
            .status("400 Bad Request")
            .write(stream, true);
    };
    let response = match (request.method.as_str(), request.path.as_str()) {
        // Another site can point its own name at 127.0.0.1 and then read what is here; its
        // requests carry that name.
        _ if !request.host.as_deref().is_some_and(is_local) => {
            Response::new("This preview answers only as localhost or 127.0.0.1.\n")
                .of_type("text/plain")
                .status("403 Forbidden")
        }
        ("GET", "/.addsup/versions") => return send_versions(stream, current),
        ("GET" | "HEAD", "/.addsup/reload.js") => {
            Response::new(include_str!("reload.js")).of_type("text/javascript")
        }
        ("GET" | "HEAD", "/.addsup/overlay.css") => {
            Response::new(include_str!("overlay.css")).of_type("text/css")
        }
        ("GET" | "HEAD", _) => current.get().answer(&request),
        _ => Response::new("")
            .status("405 Method Not Allowed")
            .header("allow", "GET,HEAD"),
    };
    response.write(stream, request.method != "HEAD")
}

/// The site's version as server-sent events: now, and after each change.
fn send_versions(mut stream: &TcpStream, current: &Current) -> io::Result<()> {
    Response::open_ended()
        .of_type("text/event-stream")
        .write(stream, false)?;
    let mut known = None;
    loop {
        let version = current.next_version(known);
        let event = match known.replace(version) == Some(version) {
            true => ":\n\n".into(),
            false => format!("data: {version}\n\n"),
        };
        stream.write_all(event.as_bytes())?;
    }
}

/// Any port will do, since a tunnel may change it.
fn is_local(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    name.eq_ignore_ascii_case("localhost") || name == "127.0.0.1" || name == "[::1]"
}
