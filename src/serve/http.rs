//! Answering requests. A path is looked up among the site's files, and never on disk.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::sse::{Event, Sse};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use percent_encoding::percent_decode_str;
use tokio::sync::watch::Receiver;

use super::{Site, copied, overlay};
use crate::diagnostic::Diagnostic;
use crate::project::Body;
use crate::render::routes::{composed, encoded};

type Sites = Receiver<Arc<Site>>;

pub(super) fn router(sites: Sites) -> Router {
    let asset = |kind, text| get(move || async move { ([(header::CONTENT_TYPE, kind)], text) });
    let (script, style) = (include_str!("reload.js"), include_str!("overlay.css"));
    Router::new()
        .route("/.addsup/versions", get(versions))
        .route("/.addsup/reload.js", asset("text/javascript", script))
        .route("/.addsup/overlay.css", asset("text/css", style))
        .fallback_service(get(file).with_state(sites.clone()))
        .layer(middleware::from_fn(guard))
        .with_state(sites)
}

/// Another site can point its own name at 127.0.0.1 and then read what is here; its requests
/// carry that name.
async fn guard(request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST);
    if !host.is_some_and(|host| host.to_str().is_ok_and(is_local)) {
        let why = "This preview answers only as localhost or 127.0.0.1.\n";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        let value = HeaderValue::from_static(value);
        response.headers_mut().insert(name, value);
    }
    response
}

/// Any port will do, since a tunnel may change it.
fn is_local(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    name.eq_ignore_ascii_case("localhost") || name == "127.0.0.1" || name == "[::1]"
}

/// The site's version, now and after each change.
async fn versions(State(mut sites): State<Sites>) -> impl IntoResponse {
    sites.mark_changed();
    Sse::new(futures_util::stream::unfold(sites, |mut sites| async {
        sites.changed().await.ok()?;
        let version = sites.borrow_and_update().version.to_string();
        Some((Ok::<_, Infallible>(Event::default().data(version)), sites))
    }))
}

async fn file(State(sites): State<Sites>, request: Request) -> Response {
    let site = Arc::clone(&sites.borrow());
    let (parts, _) = request.into_parts();
    let answer = move || {
        let range = parts.headers.get(header::RANGE);
        site.answer(&parts.uri, range.and_then(|range| range.to_str().ok()))
    };
    let answered = tokio::task::spawn_blocking(answer).await;
    answered.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

fn decoded(path: &str) -> String {
    composed(&percent_decode_str(path).decode_utf8_lossy()).into_owned()
}

impl Site {
    fn answer(&self, uri: &Uri, range: Option<&str>) -> Response {
        let (asked, base) = (decoded(uri.path()), decoded(self.base_path()));
        let redirect = |to: &str| {
            let query = uri.query().map(|query| format!("?{query}"));
            let to = format!("{}{}", encoded(to), query.unwrap_or_default());
            Redirect::temporary(&to).into_response()
        };
        let Some(path) = asked.strip_prefix(&base) else {
            return match asked == "/" || format!("{asked}/") == base {
                true => redirect(&base),
                false => self.not_found(),
            };
        };
        match self.find(path) {
            Ok(Some(body)) => self.send(path, body, range),
            Ok(None) if !matches!(self.find(&format!("{path}/")), Ok(None)) => {
                redirect(&format!("{asked}/"))
            }
            Ok(None) => self.not_found(),
            Err(faults) => {
                let own = (!faults.is_empty()).then(|| overlay::errors(&faults));
                let errors = self.overlay.as_deref().or(own.as_deref());
                let blank = overlay::notice("This page cannot be drawn", self.base_path());
                let page = overlay::add(blank.into(), self.version, errors);
                (StatusCode::INTERNAL_SERVER_ERROR, Html(page)).into_response()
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
        let kind = [(header::CONTENT_TYPE, kind)];
        match body {
            Body::Bytes(bytes) => (kind, bytes).into_response(),
            Body::Copy(source) => match copied::respond(&self.files, &source, range) {
                Ok(response) => (kind, response).into_response(),
                Err(_) => self.not_found(),
            },
        }
    }

    /// Nothing if it is a copied file that can no longer be read.
    fn page(&self, body: Body) -> Option<Response> {
        let html = match body {
            Body::Bytes(bytes) => bytes.into_owned(),
            Body::Copy(source) => self.files.read(&source).ok()?.text.clone().into(),
        };
        let html = overlay::add(html, self.version, self.overlay.as_deref());
        Some(Html(html).into_response())
    }

    fn not_found(&self) -> Response {
        let own = self.find("404.html").ok().flatten();
        let page = own.and_then(|body| self.page(body)).or_else(|| {
            let blank = overlay::notice("There is no such page", self.base_path());
            self.page(Body::Bytes(blank.into_bytes().into()))
        });
        (StatusCode::NOT_FOUND, page.unwrap_or_default()).into_response()
    }
}
