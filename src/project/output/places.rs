//! What the output and its manifest share.

use std::io;
use std::path::Path;

pub(super) const STAGING: &str = ".addsup-staging";

/// Says which file an error is about.
pub(super) fn about<T>(path: &Path, result: io::Result<T>) -> io::Result<T> {
    result.map_err(|error| {
        io::Error::new(
            error.kind(),
            format!("cannot write `{}`: {error}", path.display()),
        )
    })
}
