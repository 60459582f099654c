//! The site at one moment. A path is looked up among its files, and never on disk.

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use super::http::{HTML, Request, Response};
use super::moves::Moves;
use super::{copied, overlay};
use crate::diagnostic::Diagnostic;
use crate::project::{Analysis, Body, Live};
use crate::render::routes::{decoded, encoded};
use crate::source::Files;

pub(super) struct Site {
    /// Differs from that of every earlier moment, and of an earlier run.
    pub version: u128,
    files: Files,
    latest: Arc<Analysis>,
    /// The last analysis that had no errors.
    good: Option<Arc<Analysis>>,
    /// The errors, as HTML.
    overlay: Option<String>,
    moves: Moves,
}

impl Site {
    pub fn new(live: &Live, passes: bool, before: Option<&Self>) -> Self {
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        Self {
            version: before.map_or(now.unwrap_or_default().as_micros(), |it| it.version + 1),
            files: live.files.clone(),
            latest: Arc::clone(&live.analysis),
            good: match passes {
                true => Some(Arc::clone(&live.analysis)),
                false => before.and_then(|it| it.good.clone()),
            },
            moves: before.map_or_else(Moves::default, |it| {
                it.moves.after(&it.latest, &live.analysis)
            }),
            overlay: (!passes).then(|| overlay::errors(&live.report.diagnostics)),
        }
    }

    /// Where to look for a file, in order. A page that has never been good is shown as it is.
    fn analyses(&self) -> impl Iterator<Item = &Arc<Analysis>> {
        let latest = self.overlay.as_ref().map(|_| &self.latest);
        self.good.iter().chain(latest)
    }

    pub fn base_path(&self) -> &str {
        let shown = self.good.as_ref().unwrap_or(&self.latest);
        &shown.settings.base_url.path
    }

    pub fn answer(&self, request: &Request) -> Response {
        let (asked, base) = (decoded(&request.path), decoded(self.base_path()));
        let redirect = |to: &str| {
            let to = format!("{}{}", encoded(to), request.query);
            Response::new("")
                .status("307 Temporary Redirect")
                .header("location", &to)
        };
        let Some(path) = asked.strip_prefix(&base) else {
            return match asked == "/" || format!("{asked}/") == base {
                true => redirect(&base),
                false => self.not_found(),
            };
        };
        if let Some(moved) = self.moves.destination(path) {
            // As in the built site, nothing is here; but a browser goes on.
            let to = format!("{}{}", self.base_path(), encoded(moved));
            return Response::new(overlay::notice("This page has moved", &to))
                .of_type(HTML)
                .status("404 Not Found")
                .header("refresh", &format!("0; url={to}"));
        }
        match self.find(path) {
            Ok(Some(body)) => self.send(path, body, request.range.as_deref()),
            Ok(None) if !matches!(self.find(&format!("{path}/")), Ok(None)) => {
                redirect(&format!("{asked}/"))
            }
            Ok(None) => self.not_found(),
            Err(faults) => {
                let own = (!faults.is_empty()).then(|| overlay::errors(&faults));
                let errors = self.overlay.as_deref().or(own.as_deref());
                let blank = overlay::notice("This page cannot be drawn", self.base_path());
                let page = overlay::add(blank.into(), self.version, errors);
                Response::new(page)
                    .of_type(HTML)
                    .status("500 Internal Server Error")
            }
        }
    }

    fn find(&self, path: &str) -> Result<Option<Body>, Vec<Diagnostic>> {
        let mut found = self.analyses().map(|it| it.file(path, &self.files));
        found.find(|it| !matches!(it, Ok(None))).unwrap_or(Ok(None))
    }

    fn send(&self, path: &str, body: Body, range: Option<&str>) -> Response {
        let kind = mime_guess::from_path(path).first_or_octet_stream();
        if path.is_empty() || path.ends_with('/') || kind == mime_guess::mime::TEXT_HTML {
            let page = self.page(body);
            return page.unwrap_or_else(|| self.not_found());
        }
        let kind = match kind.type_() == mime_guess::mime::TEXT {
            true => format!("{kind}; charset=utf-8"),
            false => kind.to_string(),
        };
        match body {
            Body::Bytes(bytes) => Response::new(bytes).of_type(&kind),
            Body::Copy(source) => match copied::respond(&self.files, &source, range) {
                Ok(response) => response.of_type(&kind),
                Err(_) => self.not_found(),
            },
        }
    }

    /// Nothing if it is a copied file that can no longer be read.
    fn page(&self, body: Body) -> Option<Response> {
        Some(self.overlaid(match body {
            Body::Bytes(bytes) => bytes.into_owned(),
            Body::Copy(source) => self.files.read(&source).ok()?.text.clone().into(),
        }))
    }

    fn overlaid(&self, html: Vec<u8>) -> Response {
        Response::new(overlay::add(html, self.version, self.overlay.as_deref())).of_type(HTML)
    }

    fn not_found(&self) -> Response {
        let own = self.find("404.html").ok().flatten();
        let page = own.and_then(|body| self.page(body)).unwrap_or_else(|| {
            self.overlaid(overlay::notice("There is no such page", self.base_path()).into())
        });
        page.status("404 Not Found")
    }
}
