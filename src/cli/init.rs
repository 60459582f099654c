//! `addsup init`: writes the starter project, which is `starter/` in this repository.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::{Common, Outcome, print};
use crate::project::SETTINGS_FILE;
use crate::report::{counted, printable};

macro_rules! starter {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../../starter/", $path))),)*]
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

pub(super) fn run(folder: Option<&Path>, common: &Common) -> Outcome {
    let named = folder.or(common.root.as_deref());
    let folder = named.unwrap_or(Path::new(""));
    let is_taken = |path: &Path| {
        let is_empty_folder = path.read_dir().is_ok_and(|mut it| it.next().is_none());
        path.symlink_metadata().is_ok() && !is_empty_folder
    };
    let mut signs = SIGNS_OF_A_PROJECT.iter().map(|name| folder.join(name));
    if let Some(taken) = signs.find(|path| is_taken(path)) {
        let advice = "run `addsup build` on it, or name a new folder: `addsup init NAME`";
        let taken = taken.display();
        return Err(format!("`{taken}` exists, so this is a project already; {advice}").into());
    }
    let (mut lines, mut written) = (String::new(), 0);
    for (name, text) in STARTER {
        let path = folder.join(name);
        let shown = printable(&path.to_string_lossy()).into_owned();
        let is_new = create(&path, text).map_err(|why| format!("cannot write `{shown}`: {why}"))?;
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
    common.close(true, &format!("wrote {done}; run `addsup serve` {place}"));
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
