//! What one file of the site holds.

use std::borrow::Cow;

#[derive(Debug, Clone, PartialEq)]
pub enum Body {
    Bytes(Cow<'static, [u8]>),
    /// The bytes of this file of the project.
    Copy(String),
}
