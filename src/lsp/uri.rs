//! The name of a file in the protocol.

use std::cmp::Ordering;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

const ENCODED: &AsciiSet = &(NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b':')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~'));

/// Editors differ in what they escape and in the case of the digits, so two are equal if they
/// name the same file. Each is sent back as it was spelt.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Uri {
    spelt: String,
    /// Nothing if its scheme is not `file`.
    file: Option<PathBuf>,
}

impl Uri {
    /// For an absolute path.
    pub fn of_file(path: &Path) -> Option<Self> {
        let path = path.to_str()?.replace(MAIN_SEPARATOR, "/");
        let path = match path.strip_prefix("//?/") {
            Some(verbatim) => verbatim
                .strip_prefix("UNC/")
                .map_or(verbatim.into(), |it| format!("//{it}")),
            None => path,
        };
        let lead = match path.as_bytes() {
            [b'/', b'/', ..] => "",
            [b'/', ..] => "//",
            _ => "///",
        };
        Some(format!("file:{lead}{}", utf8_percent_encode(&path, ENCODED)).into())
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Whatever the scheme, it ends in the file's name.
    pub fn name(&self) -> &Path {
        Path::new(self.spelt.split(['?', '#']).next().unwrap_or_default())
    }

    fn identity(&self) -> Result<&Path, &str> {
        self.file().ok_or(&self.spelt)
    }
}

fn file_of(uri: &str) -> Option<PathBuf> {
    let (_, rest) =
        (uri.split_once(':')).filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let rest = percent_decode_str(rest).decode_utf8().ok()?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", &*rest),
    };
    let path = PathBuf::from(match (host, path.as_bytes()) {
        ("" | "localhost", [b'/', _, b':', ..]) if cfg!(windows) => path[1..].into(),
        ("" | "localhost", _) => path.into(),
        _ if cfg!(windows) => format!("//{host}{path}"),
        _ => return None,
    });
    path.is_absolute().then_some(path)
}

impl From<String> for Uri {
    fn from(spelt: String) -> Self {
        let file = file_of(&spelt);
        Self { spelt, file }
    }
}

impl From<Uri> for String {
    fn from(uri: Uri) -> Self {
        uri.spelt
    }
}

impl Ord for Uri {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl PartialOrd for Uri {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Uri {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Uri {}
