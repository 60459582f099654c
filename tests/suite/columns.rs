//! `wrong-column`.
