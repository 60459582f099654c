//! Lists the files of `templates/`, so that the binary embeds the theme whole.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=templates");
    let mut names = Vec::new();
    list(Path::new("templates"), "", &mut names)?;
    names.sort();
    let row = |name: &String| {
        let path = format!("/templates/{name}");
        format!("({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),")
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(
        out.join("theme.rs"),
        format!("&[{}]", names.iter().map(row).collect::<String>()),
    )
}

fn list(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if path.is_dir() {
            list(&path, &format!("{prefix}{name}/"), names)?;
        } else if !name.starts_with('.') && !name.ends_with('~') {
            names.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
