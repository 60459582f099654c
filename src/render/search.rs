//! The search index: JSON files small enough that a query loads only a few.
//!
//! | File | Holds |
//! | --- | --- |
//! | `index.json` | the first term of each shard, the number of pages, and a version |
//! | `terms-N.json` | a run of the sorted terms, each with its postings |
//! | `pages-N.json` | `[title, path, description]` for a run of pages |
//!
//! A posting is `gap * WEIGHTS + weight`, where the gap is from the page of the posting before.

use std::fmt::Write;
use std::hash::Hasher;

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHasher};
use serde_json::json;

use super::search_terms::{each_term, fold};
use crate::figure::Locale;
use crate::order::Order;

pub const FOLDER: &str = "assets/search";
const SHARD_BYTES: usize = 32 * 1024;
const PAGES_PER_FILE: usize = 64;
/// A weight says how often a page has a term, on a log scale; the highest means "in the title".
const WEIGHTS: usize = 8;
const TITLE_WEIGHT: usize = WEIGHTS - 1;

/// The distinct terms of one page.
#[derive(Debug, Clone)]
pub struct Entry {
    /// Each term as its weight's digit, itself and a space: a large site holds millions.
    packed: Box<str>,
    locale: Locale,
}

impl Entry {
    pub fn new(text: &str, locale: Locale) -> Self {
        let mut counts = FxHashMap::<CompactString, usize>::default();
        counts.reserve(text.len().min(1 << 14) / 16);
        each_term(&fold(text), locale, |term| match counts.get_mut(term) {
            Some(count) => *count += 1,
            None => drop(counts.insert(term.into(), 1)),
        });
        let mut packed = String::with_capacity(counts.keys().map(|term| term.len() + 2).sum());
        for (term, count) in &counts {
            let weight = (count.ilog2() as usize).min(TITLE_WEIGHT - 1);
            packed.push(char::from(b'0' + weight as u8));
            packed.extend([term.as_str(), " "]);
        }
        Self {
            packed: packed.into(),
            locale,
        }
    }

    fn terms(&self) -> impl Iterator<Item = (&str, usize)> {
        self.packed
            .split_terminator(' ')
            .map(|item| (&item[1..], usize::from(item.as_bytes()[0] - b'0')))
    }
}

pub struct Page<'a> {
    pub title: &'a str,
    /// From the site's root, as it goes in a link.
    pub path: &'a str,
    pub description: &'a str,
    pub entry: &'a Entry,
}

/// The pages that have one term.
#[derive(Default)]
struct Postings {
    last_page: usize,
    json: String,
}

impl Postings {
    /// Pages come in order, and only a page's first weight counts.
    fn add(&mut self, page: usize, weight: usize) {
        if !self.json.is_empty() {
            if page == self.last_page {
                return;
            }
            self.json.push(',');
        }
        let _ = write!(self.json, "{}", (page - self.last_page) * WEIGHTS + weight);
        self.last_page = page;
    }
}

/// The index's files: their paths from the site's root, and their bytes.
pub fn index(pages: &[Page]) -> Vec<(String, Vec<u8>)> {
    let shards = shards(pages);
    let mut files = Vec::new();
    let mut first_terms = Vec::new();
    for (number, (first_term, json)) in shards.into_iter().enumerate() {
        first_terms.push(first_term);
        files.push((format!("{FOLDER}/terms-{number}.json"), json.into_bytes()));
    }
    for (number, run) in pages.chunks(PAGES_PER_FILE).enumerate() {
        let rows = run
            .iter()
            .map(|page| [page.title, page.path, page.description]);
        let json = json!(rows.collect::<Vec<_>>()).to_string();
        files.push((format!("{FOLDER}/pages-{number}.json"), json.into_bytes()));
    }
    // The version goes in each request, so a cache cannot mix the files of two builds.
    let mut version = FxHasher::default();
    files.iter().for_each(|(_, bytes)| version.write(bytes));
    let manifest = json!({
        "version": format!("{:x}", version.finish()),
        "pages": pages.len(),
        "pagesPerFile": PAGES_PER_FILE,
        "shards": first_terms,
    });
    files.push((format!("{FOLDER}/index.json"), manifest.to_string().into()));
    files
}

/// Each shard's first term, and its JSON. No term has a character that JSON escapes.
fn shards(pages: &[Page]) -> Vec<(String, String)> {
    let headings: Vec<_> = pages
        .iter()
        .map(|page| [page.title, page.description].map(|text| Entry::new(text, page.entry.locale)))
        .collect();
    let mut postings = FxHashMap::<&str, Postings>::default();
    for (number, (page, [title, description])) in pages.iter().zip(&headings).enumerate() {
        let in_title = title.terms().map(|(term, _)| (term, TITLE_WEIGHT));
        let elsewhere = page.entry.terms().chain(description.terms());
        for (term, weight) in in_title.chain(elsewhere) {
            postings.entry(term).or_default().add(number, weight);
        }
    }
    let mut postings: Vec<_> = postings.into_iter().collect();
    // The order in which JavaScript compares strings.
    postings.order_by(|a, b| a.0.encode_utf16().cmp(b.0.encode_utf16()));

    let mut shards: Vec<(String, String)> = Vec::new();
    for (term, postings) in postings {
        let row = format!("\"{term}\":[{}]", postings.json);
        match shards.last_mut() {
            Some((_, json)) if json.len() + row.len() < SHARD_BYTES => json.extend([",", &row]),
            _ => shards.push((term.to_owned(), format!("{{{row}"))),
        }
    }
    shards.iter_mut().for_each(|(_, json)| json.push('}'));
    shards
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn files(pages: &[(&str, &str)]) -> FxHashMap<String, Value> {
        let entry = |page: &(&str, &str)| Entry::new(page.1, Locale::ENGLISH);
        let entries: Vec<_> = pages.iter().map(entry).collect();
        let pages: Vec<_> = (pages.iter().zip(&entries))
            .map(|((title, _), entry)| Page {
                title,
                path: "a/",
                description: "",
                entry,
            })
            .collect();
        let parse = |(path, bytes): (String, Vec<u8>)| {
            let name = path[FOLDER.len() + 1..].to_owned();
            (name, serde_json::from_slice(&bytes).unwrap())
        };
        index(&pages).into_iter().map(parse).collect()
    }

    #[test]
    fn postings_hold_gaps_and_weights() {
        let files = files(&[("Loss", "loss 3,960"), ("\"", ""), ("", "loss, loss")]);
        assert_eq!(files["terms-0.json"], json!({"3960": [0], "loss": [7, 17]}));
        assert_eq!(files["pages-0.json"][1], json!(["\"", "a/", ""]));
    }

    #[test]
    fn the_manifest_leads_to_each_shard() {
        let text: String = (0..20_000).map(|n| format!("w{n} ")).collect();
        let files = files(&[("", &text)]);
        let shards = files["index.json"]["shards"].as_array().unwrap();
        assert!(shards.len() > 3);
        let mut count = 0;
        for (number, first) in shards.iter().enumerate() {
            let shard = files[&format!("terms-{number}.json")].as_object().unwrap();
            assert_eq!(first, shard.keys().min().unwrap());
            count += shard.len();
        }
        assert_eq!(count, 20_000);
    }
}
