//! `addsup init`: writes the starter project, which is `starter/` in this repository.

mod existing;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::cli::arguments::Common;
use crate::cli::common::{Outcome, print};
use crate::project::SETTINGS_FILE;
use crate::report::{counted, printable};

macro_rules! starter {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../../../starter/", $path))),)*]
    };
}

const STARTER: &[(&str, &str)] = starter![
    ".github/workflows/site.yml",
    ".gitignore",
    "addsup.lock",
    "addsup.toml",
    "content/_index.md",
    "content/sale.md",
    "content/savings.md",
    "examples.toml",
];

/// The starter's pages and examples need each other, and would clash with an author's own.
const SIGNS_OF_A_PROJECT: [&str; 3] = [SETTINGS_FILE, "examples.toml", "content"];

pub(super) fn run(folder: Option<&Path>, existing: bool, common: &Common) -> Outcome {
    let named = folder.or(common.root.as_deref());
    let folder = named.unwrap_or(Path::new(""));
    let is_taken = |path: &Path| {
        let is_empty_folder = path.read_dir().is_ok_and(|mut it| it.next().is_none());
        path.symlink_metadata().is_ok() && !is_empty_folder
    };
    let signs = match existing {
        true => &[SETTINGS_FILE][..],
        false => &SIGNS_OF_A_PROJECT,
    };
    let mut signs = signs.iter().map(|name| folder.join(name));
    if let Some(taken) = signs.find(|path| is_taken(path)) {
        let advice = match existing {
            true => "name its pages there, with `pages = [\"README.md\"]` under `[check]`",
            false => {
                "run `addsup build` on it, name a new folder with `addsup init NAME`, or have \
                 another generator's pages checked with `addsup init --existing`"
            }
        };
        let taken = taken.display();
        return Err(format!("`{taken}` exists, so this is a project already; {advice}").into());
    }
    let (mut lines, mut written) = (String::new(), 0);
    let starter = |(name, text): &(&str, &str)| (folder.join(name), text.to_string());
    let (files, next) = match existing {
        true => (existing::files(folder)?, "check"),
        false => (STARTER.iter().map(starter).collect(), "serve"),
    };
    for (path, text) in files {
        let shown = printable(&path.to_string_lossy()).into_owned();
        let is_new =
            create(&path, &text).map_err(|why| format!("cannot write `{shown}`: {why}"))?;
        written += usize::from(is_new);
        lines += &match is_new {
            true => format!("wrote {shown}\n"),
            false => format!("kept  {shown}, which was there already\n"),
        };
    }
    if !common.quiet {
        print(|out| out.write_all(lines.as_bytes()))?;
    }
    let place = named.map_or("here".into(), |it| format!("in `{}`", it.display()));
    let done = counted(written, "file");
    common.close(true, &format!("wrote {done}; run `addsup {next}` {place}"));
    Ok(true)
}

/// Whether the file is new. One that exists is left as it is, a symlink too.
fn create(path: &Path, text: &str) -> io::Result<bool> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    match File::create_new(path) {
        Ok(mut file) => file.write_all(text.as_bytes()).map(|()| true),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}
