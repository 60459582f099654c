//! Tests of the `addsup` command as authors use it. They share a binary, since each costs a link.

mod blocks;
mod changes;
mod counts;
mod equations;
mod init;
mod library;
mod serve;
mod support;
mod totals;
