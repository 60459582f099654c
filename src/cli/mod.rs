//! The command line.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::project::{Settings, loose};
use crate::report::Format;
use crate::source::Files;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[arg(long, global = true, value_enum, default_value_t)]
    format: Format,
}

#[derive(Subcommand)]
enum Command {
    Check { paths: Vec<PathBuf> },
}

/// Runs the `addsup` command with this process's arguments.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let Command::Check { paths } = arguments.command;
    let settings = Files::on_disk(".".as_ref())
        .ok()
        .and_then(|files| Settings::load(&files).ok());
    let report = loose::check(&paths, &settings.unwrap_or_default());
    _ = report.write(arguments.format, "", &mut anstream::stdout());
    eprintln!("{}", report.summary());
    ExitCode::from(u8::from(report.errors() > 0))
}
