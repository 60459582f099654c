//! Tests of the `addsup` command as authors use it. They share a binary, since each costs a link.

mod blocks;
mod changes;
mod commands;
mod commonmark;
mod counts;
mod csv;
mod editing;
mod equations;
mod errors;
mod files;
mod fixtures;
mod init;
mod layers;
mod library;
mod lsp;
mod output;
mod pins;
mod regressions;
mod scopes;
mod serve;
mod site;
mod support;
mod totals;
mod tutorial;
