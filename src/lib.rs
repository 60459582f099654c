//! A static-site generator that refuses to publish a wrong number.
#![allow(dead_code, unused_imports)]

mod core;
mod diagnostic;
mod document;
mod figure;
mod source;
mod suggest;
