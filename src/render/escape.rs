//! An author's text stays text.

use std::borrow::Cow;

use pulldown_cmark_escape::escape_html;

/// Text that is safe between tags and in a quoted attribute.
pub fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(['&', '<', '>', '"', '\'']) {
        return text.into();
    }
    let mut escaped = String::new();
    _ = escape_html(&mut escaped, text);
    escaped.into()
}
