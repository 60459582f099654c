//! Text files as the rest of the crate sees them: decoded, with `\n` line ends, and able to say
//! where a byte offset is.

mod encoding;
mod error;
mod files;
mod paths;
mod text;

pub use encoding::{Edit, splice};
pub use error::FileError;
pub use files::{Files, is_leftover, normalise};
pub use paths::{from_here, repository_of, resolved_folder, slashed};
pub use text::{Position, Source, Span};
