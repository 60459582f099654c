//! `wrong-share`.
