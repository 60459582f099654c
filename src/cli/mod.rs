//! The command line.

mod arguments;
mod build;
mod chosen;
mod common;
mod coverage;
mod init;
mod lock;
mod progress;
mod quiz;
mod rewrite;
mod serve;
mod values;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::report::printable;
use arguments::{Arguments, Command, Common};
pub use common::STACK_BYTES;
use common::{Outcome, print};
use rewrite::Job;

/// Runs the `addsup` command with this process's arguments.
pub fn run() -> ExitCode {
    let Arguments { command, common } = Arguments::parse();
    // Failing here means that the host program has set up the pool, which is as good.
    _ = rayon::ThreadPoolBuilder::new()
        .stack_size(STACK_BYTES)
        .build_global();
    let worker = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || dispatch(command, &common));
    let outcome = worker.map_err(Into::into).and_then(|worker| {
        worker
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    match outcome {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) => {
            _ = writeln!(
                anstream::stderr(),
                "\x1b[1;31merror\x1b[0m: {}",
                printable(&error.to_string())
            );
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Command, common: &Common) -> Outcome {
    match command {
        Command::Build(arguments) => build::build(&arguments, common),
        Command::Check { paths, drafts } if paths.is_empty() => build::check(drafts, common),
        Command::Check { paths, .. } => build::check_paths(&paths, common),
        Command::Values { example } => values::run(example.as_deref(), common),
        Command::Coverage { paths, min } => coverage::run(&paths, min.as_ref(), common),
        Command::Fix(arguments) => rewrite::run(Job::Fix, &arguments, common),
        Command::Pin { rewrite, style } => rewrite::run(Job::Pin(style), &rewrite, common),
        Command::Quiz { paths, drafts } => quiz::run(&paths, drafts, common),
        Command::Lock => lock::run(common),
        Command::Init { folder, existing } => init::run(folder.as_deref(), existing, common),
        Command::Serve(arguments) => serve::run(&arguments, common),
        Command::Lsp { .. } => Ok(crate::lsp::run(common.root.as_deref())?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "addsup", &mut script);
            print(|out| out.write_all(&script))?;
            Ok(true)
        }
    }
}
