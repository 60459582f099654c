//! What `addsup init --existing` writes for pages that another tool publishes.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::examples::MAIN_FILE;
use crate::order::Order;
use crate::project::{SETTINGS_FILE, find_marked_root, markdown_under};
use crate::source::{repository_of, slashed};

const WORKFLOW: &str = ".github/workflows/numbers.yml";

/// Folders at the top whose Markdown is generated, borrowed or test data.
#[rustfmt::skip]
const NOT_PAGES: [&str; 16] = [
    "site", "_site", "public", "build", "_build", "dist", "target", "vendor", "_vendor",
    "third_party", "themes", "archetypes", "venv", "test", "tests", "testdata",
];

/// One of these makes such a folder a site's source after all.
#[rustfmt::skip]
const GENERATORS: [&str; 9] = [
    "hugo.toml", "hugo.yaml", "config.toml", "mkdocs.yml", "book.toml", "docusaurus.config.js",
    "docusaurus.config.ts", "_config.yml", "_quarto.yml",
];

const EXAMPLES: &str = "\
# The values that pages are held against. Write `3<!--=limits.retries-->` on a page, and here:
#
# [limits]
# retries = { file = \"src/config.rs\", pattern = 'MAX_RETRIES: u32 = (.+);' }
";

/// Each file to write, with its text.
pub fn files(folder: &Path) -> io::Result<Vec<(PathBuf, String)>> {
    let root = Path::new(".")
        .join(folder)
        .canonicalize()
        .map_err(|_| io::Error::other(format!("there is no folder `{}`", folder.display())))?;
    let pages = pages(&root);
    if pages.is_empty() {
        let advice = "`addsup init` starts a site of its own";
        return Err(io::Error::other(format!(
            "there is no Markdown to check; {advice}"
        )));
    }
    let quote = |page: &String| format!("  {},\n", toml::Value::from(page.as_str()));
    let settings = format!(
        "[check]\n# Files, folders or globs. One that starts with `!` is left out.\n\
         pages = [\n{}]\nunits = true\n",
        pages.iter().map(quote).collect::<String>()
    );
    // GitHub reads workflows only at the top of a repository.
    let below = repository_of(&root).and_then(|top| root.strip_prefix(top).ok());
    let (mut top, mut workflow) = (
        folder.to_path_buf(),
        include_str!("numbers.yml").to_string(),
    );
    if let Some(below) = below.filter(|it| !it.as_os_str().is_empty()) {
        below.iter().for_each(|_| match top.file_name() {
            Some(_) if !top.is_symlink() => _ = top.pop(),
            _ => top.push(".."),
        });
        let quoted = serde_json::Value::from(slashed(below));
        workflow += &format!("        working-directory: {quoted}\n");
    }
    Ok(vec![
        (top.join(WORKFLOW), workflow),
        (folder.join(SETTINGS_FILE), settings),
        (folder.join(MAIN_FILE), EXAMPLES.into()),
    ])
}

/// Each Markdown file at the top, and for each folder there the deepest one that holds all of its
/// pages. A project within this one is left out.
fn pages(root: &Path) -> Vec<String> {
    let (mut places, mut nested) = (BTreeMap::<_, PathBuf>::new(), Vec::new());
    let found = markdown_under(root, root, slashed, &mut Vec::new());
    for file in &found {
        let page = file.strip_prefix(root).unwrap_or(file);
        let first = page.iter().next().unwrap_or_default();
        let owner = file.parent().and_then(find_marked_root);
        let is_source = || {
            GENERATORS
                .iter()
                .any(|it| root.join(first).join(it).exists())
        };
        if NOT_PAGES.iter().any(|it| first == *it) && !is_source() {
            continue;
        } else if let Some(own) = owner.filter(|it| it != root && it.starts_with(root)) {
            nested.push(own.strip_prefix(root).unwrap_or(&own).to_path_buf());
            continue;
        }
        // All of content/ must be named, or the rest would be taken for addsup's own.
        let folder = match first == "content" {
            true => Some(Path::new(first)),
            false => page.parent().filter(|_| first != page),
        };
        let place = places.entry(first).or_insert(folder.unwrap_or(page).into());
        while !page.starts_with(&*place) && place.pop() {}
    }
    nested.retain(|own| places.values().any(|place| own.starts_with(place)));
    nested.order();
    nested.dedup();
    let left_out = nested.iter().map(|it| format!("!{}", slashed(it)));
    places
        .values()
        .map(|it| slashed(it))
        .chain(left_out)
        .collect()
}
