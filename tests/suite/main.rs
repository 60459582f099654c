//! Tests of the `addsup` command as authors use it. They share a binary, since each costs a link.

mod library;
mod support;
