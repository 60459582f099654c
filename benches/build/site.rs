//! One site, written for each generator. Only addsup's copy has pins and examples.

use std::fmt::Write;
use std::fs;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Generator {
    Addsup,
    Hugo,
    Zola,
    Blades,
    MdBook,
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub pages: usize,
    pub pages_per_section: usize,
    /// How many times a page repeats its body.
    pub length: usize,
    /// Whether each page has a stale figure.
    pub stale: bool,
    /// Whether addsup uses its own theme and search, and not a bare template.
    pub themed: bool,
}

impl Shape {
    pub fn of(pages: usize) -> Self {
        Self {
            pages,
            pages_per_section: 100,
            length: 1,
            stale: false,
            themed: false,
        }
    }
}

#[rustfmt::skip]
const WORDS: [&str; 24] = [
    "shop", "stock", "season", "margin", "basket", "shelf", "supplier", "ledger", "receipt", "order",
    "the", "a", "of", "and", "with", "before", "every", "usually", "counts", "sells", "keeps", "shows",
    "fresh", "weekly",
];

/// The same stream for the same page, whichever generator it is written for.
struct Dice(u64);

impl Dice {
    fn roll(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        low + (self.0 >> 33) as i64 % (high - low + 1)
    }

    fn sentences(&mut self, count: usize) -> String {
        let mut sentence = |_| {
            let words: Vec<_> = (0..self.roll(8, 16))
                .map(|_| WORDS[self.roll(0, 23) as usize])
                .collect();
            format!("The {}.", words.join(" "))
        };
        (0..count).map(&mut sentence).collect::<Vec<_>>().join(" ")
    }
}

/// A positive fraction to two decimals, ties up.
fn decimal(above: i64, below: i64) -> String {
    let hundredths = (200 * above + below) / (2 * below);
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}

/// A page's example, and its Markdown.
pub fn lesson(n: usize, shape: Shape, generator: Generator) -> (String, String) {
    let mut dice = Dice(n as u64);
    let list = dice.roll(300, 999);
    let (sale, tax, fee) = (
        list * dice.roll(45, 80) / 100,
        dice.roll(4, 22),
        dice.roll(2, 9),
    );
    let example = format!(
        "[sale_{n}]\nlist = {list}\nsale = {sale}\ntax = \"{tax}%\"\nfee = {fee}\n\
         cut = \"percent_change(list, sale)\"\nlevy = \"sale * tax\"\npaid = \"grow(sale, tax)\"\n\
         saved = \"percent_change(list, paid)\"\nmarkup = \"recovery_gain(list, sale)\"\n\
         shipped = \"total_return(list, sale, fee)\"\n\n"
    );
    let figures = [
        ("list", list.to_string()),
        ("sale", sale.to_string()),
        ("tax", format!("{tax}%")),
        ("fee", format!("${}.00", fee + i64::from(shape.stale))),
        ("cut", format!("-{}%", decimal(100 * (list - sale), list))),
        ("levy", decimal(sale * tax, 100)),
        ("paid", decimal(sale * (100 + tax), 100)),
        (
            "saved",
            format!("-{}%", decimal(100 * list - sale * (100 + tax), list)),
        ),
        (
            "markup",
            format!("+{}%", decimal(100 * (list - sale), sale)),
        ),
        (
            "shipped",
            format!("-{}%", decimal(100 * (list - sale - fee), list)),
        ),
    ];
    let equation = format!("({sale} − {list}) / {list} × 100 = {}", figures[4].1);
    let pinned = |(name, text): (&str, String)| match generator {
        Generator::Addsup => format!("[{text}](={name})"),
        _ => text,
    };
    let [
        list,
        sale,
        tax,
        fee,
        cut,
        levy,
        paid,
        saved,
        markup,
        shipped,
    ] = figures.map(pinned);
    let (section, first) = (n / shape.pages_per_section, n - n % shape.pages_per_section);
    let folder = if generator == Generator::Zola {
        format!("@/part-{section}/")
    } else {
        String::new()
    };
    let scope = if generator == Generator::Addsup {
        format!("<!-- example: sale_{n} -->")
    } else {
        String::new()
    };
    let mut page = match generator {
        Generator::MdBook => format!("# Sale {n}\n\n"),
        _ => format!("+++\ntitle = \"Sale {n}\"\nweight = {n}\n+++\n\n"),
    };
    for _ in 0..shape.length {
        let [a, b, c, d] = [7; 4].map(|count| dice.sentences(count));
        let [e, f, g, h] = [1; 4].map(|count| dice.sentences(count));
        _ = write!(
            page,
            "{a}\n\n## Reading a price tag\n\n{b} Start with [the first sale]({folder}sale-{first}.md).\n\n\
             - {e}\n- **{f}**\n- *{g}*\n\n## In figures\n{scope}\n\n\
             A coat listed at {list} goes on sale for {sale}, a change of {cut}.\n\
             Tax of {tax} adds {levy} and makes it {paid}, which is {saved}\n\
             against the {list} on the tag. Undoing the cut takes {markup}. With {fee} for\n\
             delivery on top of {sale}, the change is {shipped}.\n\n\
             | Stage | Price | Change |\n| --- | ---: | ---: |\n| Listed | {list} | |\n\
             | On sale | {sale} | {cut} |\n| Taxed | {paid} | {tax} |\n\n\
             As a check: {equation}\n\n## What follows\n\n{c}\n\n> {h}\n\n{d}\n\n"
        );
    }
    (example, page)
}

pub fn settings(has_search: bool) -> String {
    format!("base_url = \"https://example.org/\"\nsearch = {has_search}\n")
}

pub fn write(root: &Path, shape: Shape, generator: Generator) {
    _ = fs::remove_dir_all(root);
    let put = |path: &str, text: &str| {
        let path = root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    let bare = |title: &str, content: &str| {
        format!("<!doctype html><title>{{{{ {title} }}}}</title>{{{{ {content} }}}}\n")
    };
    let content = if generator == Generator::MdBook {
        "src"
    } else {
        "content"
    };
    let (mut examples, mut summary) = (String::new(), String::new());
    for n in 0..shape.pages {
        let section = format!("part-{}", n / shape.pages_per_section);
        let (example, page) = lesson(n, shape, generator);
        put(&format!("{content}/{section}/sale-{n}.md"), &page);
        if n % shape.pages_per_section == 0 && generator != Generator::MdBook {
            let index = if generator == Generator::Blades {
                "index"
            } else {
                "_index"
            };
            put(
                &format!("content/{section}/{index}.md"),
                "+++\ntitle = \"A part\"\n+++\n",
            );
        }
        examples += &example;
        _ = writeln!(summary, "- [Sale {n}]({section}/sale-{n}.md)");
    }
    match generator {
        Generator::Addsup => {
            put("examples.toml", &examples);
            put("addsup.toml", &settings(shape.themed));
            for name in ["page", "section"].into_iter().filter(|_| !shape.themed) {
                put(
                    &format!("templates/{name}.html"),
                    &bare("page.title", "page.content | safe"),
                );
            }
        }
        Generator::Hugo => {
            put(
                "hugo.toml",
                "baseURL = \"https://example.org/\"\ndisableKinds = [\"taxonomy\", \"term\", \"rss\"]\n",
            );
            for name in ["single", "list"] {
                put(
                    &format!("layouts/_default/{name}.html"),
                    &bare(".Title", ".Content"),
                );
            }
        }
        Generator::Zola => {
            put("config.toml", "base_url = \"https://example.org/\"\n");
            for (name, item) in [
                ("page", "page"),
                ("section", "section"),
                ("index", "section"),
            ] {
                put(
                    &format!("templates/{name}.html"),
                    &bare(&format!("{item}.title"), &format!("{item}.content | safe")),
                );
            }
        }
        Generator::Blades => {
            let settings =
                "url = \"https://example.org\"\noutput_dir = \"out\"\natom = false\nrss = false\n";
            put("Blades.toml", settings);
            put("content/index.md", "+++\ntitle = \"Sales\"\n+++\n");
            for name in ["page", "section"] {
                put(&format!("templates/{name}.html"), &bare("title", "content"));
            }
        }
        Generator::MdBook => {
            put("src/SUMMARY.md", &summary);
            put(
                "book.toml",
                "[output.html.search]\nenable = false\n[output.html.print]\nenable = false\n",
            );
        }
    }
}
