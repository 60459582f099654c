//! The commands and their options.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::core::Number;
use crate::document::PinForm;
use crate::project::BaseUrl;
use crate::report::Format;

const EXAMPLES: &str = "\
Examples:
  addsup init my-course      Start a project
  addsup init --existing     Check the README and docs that you have
  addsup serve               Preview it as you write
  addsup build               Check every number, then write site/
  addsup fix                 Rewrite the figures that a changed input made stale
  addsup check docs/         Find wrong arithmetic in any Markdown

Exit status: 0 passed, 1 the project has errors, 2 the command could not run.";

/// A static-site generator that refuses to publish a wrong number
#[derive(Parser)]
#[command(name = "addsup", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// The project's folder [default: the nearest at or above this one]
    #[arg(long, global = true, value_name = "DIR")]
    pub root: Option<PathBuf>,
    /// How to print what is found
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
    /// Fail on warnings too
    #[arg(long, global = true)]
    pub deny_warnings: bool,
    /// Print no progress and no closing line
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Check everything, and only then write the site
    #[command(
        after_help = "Examples:\n  addsup build\n  addsup build --out public --base-url https://example.org/learn/"
    )]
    Build(Build),
    /// Check the project, or the numbers of any Markdown files; write nothing
    #[command(
        after_help = "Examples:\n  addsup check\n  addsup check docs/ README.md --format github"
    )]
    Check {
        /// Markdown files or folders, in a project or not
        paths: Vec<PathBuf>,
        /// Check drafts too
        #[arg(long)]
        drafts: bool,
    },
    /// Show every value, exact and rounded, with its formula
    #[command(
        after_help = "Examples:\n  addsup values\n  addsup values back_to_even --format json"
    )]
    Values {
        /// Show only this example
        example: Option<String>,
    },
    /// Show what stands behind each figure, and list the unchecked ones
    #[command(after_help = "Examples:\n  addsup coverage\n  addsup coverage --min 95")]
    Coverage {
        /// Markdown files or folders, in place of the project's pages
        paths: Vec<PathBuf>,
        /// Fail unless this share of the figures is checked or exempted
        #[arg(long, value_name = "PERCENT", value_parser = percentage)]
        min: Option<Number>,
    },
    /// Rewrite stale figures in their own style, show the diff, and move the lock on
    #[command(
        after_help = "Examples:\n  addsup fix --dry-run\n  addsup fix\n  addsup fix README.md"
    )]
    Fix(Rewrite),
    /// Wrap each figure that fits one value in a pin, and show the diff
    #[command(
        after_help = "Examples:\n  addsup pin --dry-run\n  addsup pin README.md --style span"
    )]
    Pin {
        #[command(flatten)]
        rewrite: Rewrite,
        /// How to write the pins [default: the form that suits each file]
        #[arg(long, value_enum)]
        style: Option<PinForm>,
    },
    /// Record the values for which the prose is right, in addsup.lock
    #[command(after_help = "Example:\n  addsup lock")]
    Lock,
    /// Print the exercises as GIFT, for Moodle, with their variants and feedback
    #[command(
        after_help = "Examples:\n  addsup quiz > course.gift\n  addsup quiz content/savings.md"
    )]
    Quiz {
        /// Only these pages, or folders of pages
        paths: Vec<PathBuf>,
        /// Include drafts
        #[arg(long)]
        drafts: bool,
    },
    /// Start a project, with a workflow that publishes it; overwrite nothing
    #[command(after_help = "Examples:\n  addsup init my-course\n  addsup init --existing")]
    Init {
        /// Where to put it [default: this folder]
        #[arg(conflicts_with = "root")]
        folder: Option<PathBuf>,
        /// Check the pages that are there already, which another tool publishes
        #[arg(long)]
        existing: bool,
    },
    /// Preview the site on this computer, and reload it at each change
    #[command(after_help = "Examples:\n  addsup serve\n  addsup serve --port 8080 --drafts")]
    Serve(Serve),
    /// Run the language server, for an editor, on standard input and output
    #[command(
        after_help = "Example, in Neovim:\n  :lua vim.lsp.start({ name = 'addsup', cmd = { 'addsup', 'lsp' } })"
    )]
    Lsp {
        /// Changes nothing; some editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  addsup completions bash > ~/.local/share/bash-completion/completions/addsup"
    )]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Build {
    /// Where to write the site [default: site/ in the project]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Where the site will be published, in place of `base_url`
    #[arg(long, value_name = "URL", value_parser = |url: &str| BaseUrl::try_from(url.to_string()))]
    pub base_url: Option<BaseUrl>,
    /// Check and publish drafts too
    #[arg(long)]
    pub drafts: bool,
    /// Print how long each stage took
    #[arg(long)]
    pub timings: bool,
}

#[derive(Args)]
pub struct Serve {
    /// The port to listen on; 0 takes any free one
    #[arg(long, short, default_value_t = 4400)]
    pub port: u16,
    /// Where the site will be published, in place of `base_url`
    #[arg(long, value_name = "URL", value_parser = |url: &str| BaseUrl::try_from(url.to_string()))]
    pub base_url: Option<BaseUrl>,
    /// Check and show drafts too
    #[arg(long)]
    pub drafts: bool,
    /// Look for changes twice a second, for network drives and containers that report none
    #[arg(long)]
    pub poll: bool,
}

#[derive(Args)]
pub struct Rewrite {
    /// Markdown files or folders, in place of the project's pages
    pub paths: Vec<PathBuf>,
    /// Show the diff, and change no file
    #[arg(long)]
    pub dry_run: bool,
}

fn percentage(text: &str) -> Result<Number, &'static str> {
    let share = Number::parse(text.trim_end_matches('%'));
    share
        .filter(|share| !share.is_negative() && *share <= 100.into())
        .ok_or("give a percentage from 0 to 100")
}
