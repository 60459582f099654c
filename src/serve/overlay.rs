//! What the preview adds to a page: the script that reloads it, and the errors.

use crate::diagnostic::Diagnostic;
use crate::render::escape;
use crate::report::{Report, counted, grouped};

/// The terminal has the rest.
const MOST_SHOWN: usize = 50;

/// A panel of errors that the reader can fold away.
pub(super) fn errors(diagnostics: &[Diagnostic]) -> String {
    // Warnings stop a page only under `--deny-warnings`, and would hide the errors.
    let has_errors = diagnostics.iter().any(Diagnostic::is_error);
    let faults = || diagnostics.iter().filter(|it| it.is_error() == has_errors);
    let count = faults().count();
    let shown = Report::default().with(faults().take(MOST_SHOWN).cloned().collect());
    let mut text = shown.to_plain_text();
    if count > MOST_SHOWN {
        text += &format!("… and {} more", grouped(count - MOST_SHOWN));
    }
    format!(
        "<link rel=\"stylesheet\" href=\"/.addsup/overlay.css\">\
         <div id=\"addsup-errors\" role=\"alert\" lang=\"en\" dir=\"ltr\"><details open>\
         <summary>The site would not build: {}</summary>\
         <pre tabindex=\"0\">{}</pre></details></div>",
        counted(count, if has_errors { "error" } else { "warning" }),
        escape(text.trim_end()),
    )
}

/// A page to show where the site has none.
pub(super) fn notice(title: &str, home: &str) -> String {
    format!(
        "<!doctype html><html lang=\"en\"><meta name=\"color-scheme\" content=\"light dark\">\
         <title>{title}</title><body><h1>{title}</h1><p><a href=\"{}\">Home</a></p></body></html>",
        escape(home)
    )
}

pub(super) fn add(mut html: Vec<u8>, version: u128, errors: Option<&str>) -> Vec<u8> {
    let script = format!("<script type=\"module\" src=\"/.addsup/reload.js?{version}\"></script>");
    let end = memchr::memmem::rfind(&html, b"</body>").unwrap_or(html.len());
    let added = errors.unwrap_or_default().bytes().chain(script.bytes());
    html.splice(end..end, added);
    html
}
