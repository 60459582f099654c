//! The list of the site's pages for search engines.

use std::fmt::Write;

use crate::render::escape;

pub(super) const SITEMAP: &str = "sitemap.xml";

/// The protocol's limit for one file.
const MOST_URLS: usize = 50_000;

/// One file, or several and their index. `address` gives the URL of a file of the site.
pub(super) fn files(urls: &[String], address: impl Fn(&str) -> String) -> Vec<(String, Vec<u8>)> {
    if urls.len() <= MOST_URLS {
        return vec![(SITEMAP.into(), xml("urlset", "url", urls))];
    }
    let part = |(urls, n)| (format!("sitemap-{n}.xml"), xml("urlset", "url", urls));
    let mut files: Vec<_> = urls.chunks(MOST_URLS).zip(1..).map(part).collect();
    let parts: Vec<_> = files.iter().map(|(name, _)| address(name)).collect();
    files.push((SITEMAP.into(), xml("sitemapindex", "sitemap", &parts)));
    files
}

fn xml(root: &str, item: &str, urls: &[String]) -> Vec<u8> {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    _ = writeln!(
        xml,
        "<{root} xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">"
    );
    urls.iter()
        .for_each(|url| _ = writeln!(xml, "<{item}><loc>{}</loc></{item}>", escape(url)));
    _ = writeln!(xml, "</{root}>");
    xml.into_bytes()
}
