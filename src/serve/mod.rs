//! The preview server. It draws each page from memory when it is asked for, and writes nothing.

mod copied;
mod http;
mod overlay;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use tokio::sync::watch;

use crate::project::{Analysis, Live};
use crate::source::Files;

/// What is served at one moment.
struct Site {
    /// Differs from that of every earlier moment, and of an earlier run.
    version: u128,
    files: Files,
    latest: Arc<Analysis>,
    /// The last analysis that had no errors.
    good: Option<Arc<Analysis>>,
    /// The errors, as HTML.
    overlay: Option<String>,
}

pub struct Server {
    port: u16,
    site: watch::Sender<Arc<Site>>,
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
        let (site, sites) = watch::channel(Arc::new(Site::new(live, passes, None)));
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(stack_bytes)
            .build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let serving = axum::serve(listener, http::router(sites)).into_future();
        std::thread::Builder::new().spawn(move || runtime.block_on(serving))?;
        Ok(Self { port, site })
    }

    /// Serves the project as it now stands, and has the open pages reload.
    pub fn show(&self, live: &Live, passes: bool) {
        let next = Site::new(live, passes, Some(&self.site.borrow()));
        self.site.send_replace(Arc::new(next));
    }

    /// The home page's address.
    pub fn url(&self) -> String {
        let site = self.site.borrow();
        format!("http://127.0.0.1:{}{}", self.port, site.base_path())
    }
}

impl Site {
    fn new(live: &Live, passes: bool, before: Option<&Self>) -> Self {
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        Self {
            version: before.map_or(now.unwrap_or_default().as_micros(), |it| it.version + 1),
            files: live.files.clone(),
            latest: Arc::clone(&live.analysis),
            good: match passes {
                true => Some(Arc::clone(&live.analysis)),
                false => before.and_then(|it| it.good.clone()),
            },
            overlay: (!passes).then(|| overlay::errors(&live.report.diagnostics)),
        }
    }

    /// Where to look for a file, in order. A page that has never been good is shown as it is.
    fn analyses(&self) -> impl Iterator<Item = &Arc<Analysis>> {
        let latest = self.overlay.as_ref().map(|_| &self.latest);
        self.good.iter().chain(latest)
    }

    fn base_path(&self) -> &str {
        let shown = self.good.as_ref().unwrap_or(&self.latest);
        &shown.settings.base_url.path
    }
}
