//! The preview server. It draws each page from memory when it is asked for, and writes nothing.

mod connection;
mod copied;
mod http;
mod moves;
mod overlay;
mod site;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crate::project::Live;
use connection::Current;
use site::Site;

/// Accepting fails while the process has no file to spare, until other connections end.
const RETRY: Duration = Duration::from_millis(100);

pub struct Server {
    port: u16,
    site: Arc<Current>,
}

/// Takes a port on loopback.
pub fn listen(port: u16) -> io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        let why = match error.kind() {
            io::ErrorKind::AddrInUse => format!("port {port} is already in use"),
            _ => format!("cannot listen on port {port}: {error}"),
        };
        io::Error::other(format!("{why}; choose another with `--port`"))
    })
}

impl Server {
    /// Answers requests on other threads, whose stacks get `stack_bytes`.
    pub fn start(
        listener: TcpListener,
        live: &Live,
        passes: bool,
        stack_bytes: usize,
    ) -> io::Result<Self> {
        let port = listener.local_addr()?.port();
        let site = Arc::new(Current::new(Site::new(live, passes, None)));
        let shared = Arc::clone(&site);
        thread::Builder::new().spawn(move || {
            for stream in listener.incoming() {
                let site = Arc::clone(&shared);
                let started = stream.and_then(|stream| {
                    let thread = thread::Builder::new().stack_size(stack_bytes);
                    thread.spawn(move || connection::serve(&stream, &site))
                });
                if started.is_err() {
                    thread::sleep(RETRY);
                }
            }
        })?;
        Ok(Self { port, site })
    }

    /// Serves the project as it now stands, and has the open pages reload.
    pub fn show(&self, live: &Live, passes: bool) {
        self.site
            .set(Site::new(live, passes, Some(&self.site.get())));
    }

    /// The home page's address.
    pub fn url(&self) -> String {
        let site = self.site.get();
        format!("http://127.0.0.1:{}{}", self.port, site.base_path())
    }
}
