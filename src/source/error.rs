//! Why a file gave no text.

use std::io;

/// The largest text file that is read.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// It displays as the end of "cannot read `x`: …".
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FileError {
    Missing,
    OutsideProject,
    TooLarge,
    Encoding { reason: String, line: usize },
    Unreadable(String),
}

impl std::fmt::Display for FileError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Missing => write!(out, "there is no such file"),
            Self::OutsideProject => write!(out, "it lies outside the project"),
            Self::TooLarge => write!(out, "it is larger than {} MiB", MAX_FILE_BYTES >> 20),
            Self::Encoding { reason, .. } => write!(out, "{reason}; save it as UTF-8"),
            Self::Unreadable(reason) => write!(out, "{reason}"),
        }
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(error.to_string()),
        }
    }
}
