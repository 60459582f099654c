//! Embeds the files of `templates/` in the binary. Scripts and styles lose their comments and
//! spaces, and modules that are always loaded together are joined, since each file compresses alone.
//! `tests/browser/assets.test.js` shows that neither changes what they say.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A folder under `assets/`, the module that it gets, and the modules joined in that, each after
/// those that it imports. They share one scope, so no two may declare the same name.
#[rustfmt::skip]
const BUNDLES: [(&str, &str, &[&str]); 2] = [
    ("live", "core", &["page", "ratio", "values", "evaluate", "model", "style", "field"]),
    ("exercise", "start", &["read", "mark", "start"]),
];

type Files = BTreeMap<String, Vec<u8>>;
type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    println!("cargo::rerun-if-changed=templates");
    let mut sources = Files::new();
    read(Path::new("templates"), "", &mut sources)?;
    let mut served = sources.clone();
    served.retain(|name, _| !name.ends_with("/types.js"));
    for (folder, bundle, members) in BUNDLES {
        join(&mut served, &format!("assets/{folder}/"), bundle, members)?;
    }
    for (name, bytes) in &mut served {
        let compact = match name.rsplit_once('.') {
            Some((_, "js")) => script(str::from_utf8(bytes)?),
            Some((_, "css")) => style(str::from_utf8(bytes)?),
            _ => continue,
        };
        *bytes = compact.into();
    }
    sources.retain(|name, bytes| served.get(name) != Some(bytes));
    embed("theme", &served)?;
    embed("sources", &sources)
}

fn read(folder: &Path, prefix: &str, files: &mut Files) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if path.is_dir() {
            read(&path, &format!("{prefix}{name}/"), files)?;
        } else if !name.starts_with('.') && !name.ends_with('~') {
            files.insert(format!("{prefix}{name}"), fs::read(&path)?);
        }
    }
    Ok(())
}

/// Among the members, each import stands on one line and keeps its names.
fn join(files: &mut Files, folder: &str, bundle: &str, members: &[&str]) -> Outcome {
    let address = |module: &str| format!("\"./{module}.js\"");
    let is_inner = |line: &str| {
        line.starts_with("import {") && members.iter().any(|it| line.contains(&address(it)))
    };
    let mut joined = String::new();
    for member in members {
        let bytes = files
            .remove(&format!("{folder}{member}.js"))
            .ok_or(*member)?;
        joined.extend(
            str::from_utf8(&bytes)?
                .split_inclusive('\n')
                .filter(|it| !is_inner(it)),
        );
    }
    files.insert(format!("{folder}{bundle}.js"), joined.into());
    for (_, bytes) in files.iter_mut().filter(|it| it.0.starts_with(folder)) {
        let redirect =
            |text: String, member: &&str| text.replace(&address(member), &address(bundle));
        *bytes = members
            .iter()
            .fold(String::from_utf8(bytes.clone())?, redirect)
            .into();
    }
    Ok(())
}

fn style(text: &str) -> String {
    let mut parts = text.split("/*");
    let first = parts.next().into_iter();
    let code: String = first
        .chain(parts.filter_map(|it| Some(it.split_once("*/")?.1)))
        .collect();
    let code = code.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    let pairs = [
        (" {", "{"),
        ("{ ", "{"),
        ("; ", ";"),
        (";}", "}"),
        ("} ", "}"),
        (": ", ":"),
        (", ", ","),
    ];
    pairs
        .iter()
        .fold(code, |code, (old, new)| code.replace(old, new))
}

/// Every statement of these scripts ends in a semicolon, so no line's end matters. The `minifier`
/// crate would not do: it drops spaces from the patterns that read a reader's answer.
fn script(mut rest: &str) -> String {
    let is_word = |c: char| c.is_alphanumeric() || "_$".contains(c);
    // For each open brace, whether a template goes on after it.
    let (mut out, mut braces, mut is_spaced) = (String::new(), Vec::new(), false);
    while let Some(c) = rest.chars().next() {
        let past = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let skipped = match c {
            '/' if rest.starts_with("//") => past("\n"),
            '/' if rest.starts_with("/*") => past("*/"),
            _ => usize::from(c.is_ascii_whitespace()),
        };
        if skipped > 0 {
            (rest, is_spaced) = (&rest[skipped..], true);
            continue;
        }
        let last = out.chars().last().unwrap_or(';');
        let is_operand = !(is_word(last) || ")]\"`".contains(last)) || out.ends_with("return");
        let length = match c {
            '"' | '\'' => literal(rest, c),
            '/' if is_operand => literal(rest, c),
            '`' => literal(rest, c),
            '}' if braces.pop() == Some(true) => literal(rest, '`'),
            _ => c.len_utf8(),
        };
        let token = &rest[..length];
        braces.extend(token.ends_with('{').then_some(length > 1));
        let would_merge = (is_word(last) && is_word(c)) || (last == c && "+-/".contains(c));
        out.extend((std::mem::take(&mut is_spaced) && would_merge).then_some(' '));
        out += token;
        rest = &rest[length..];
    }
    out
}

/// The length of the string or pattern that opens `text`, or of a template up to its next `${`.
fn literal(text: &str, close: char) -> usize {
    let (mut letters, mut in_class) = (text.char_indices().skip(1), false);
    while let Some((at, c)) = letters.next() {
        match c {
            '\\' => _ = letters.next(),
            '[' | ']' if close == '/' => in_class = c == '[',
            '$' if close == '`' && text[at..].starts_with("${") => return at + 2,
            _ if c == close && !in_class => return at + 1,
            _ => {}
        }
    }
    text.len()
}

/// Writes `NAME.rs`, a slice of each file's name and bytes.
fn embed(list: &str, files: &Files) -> Outcome {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let mut rows = String::new();
    for (number, (name, bytes)) in files.iter().enumerate() {
        fs::write(out.join(format!("{list}-{number}")), bytes)?;
        rows += &format!("({name:?}, include_bytes!(\"{list}-{number}\")),");
    }
    Ok(fs::write(
        out.join(format!("{list}.rs")),
        format!("&[{rows}]"),
    )?)
}
