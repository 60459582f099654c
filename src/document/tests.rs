use super::*;

/// The passages of a page, with math in «», pins in ⟨⟩ and barriers as ¦.
fn outline_in(dialect: Dialect, text: &str) -> String {
    let source = Source::new("page.md", text);
    let document = parse(&source, dialect, Locale::ENGLISH);
    let show = |passage: &Passage| {
        let mut marks: Vec<(usize, String)> = Vec::new();
        for math in &passage.maths {
            marks.extend([(math.range.start, "«".into()), (math.range.end, "»".into())]);
        }
        for pin in &passage.pins {
            marks.extend([
                (pin.range.start, "⟨".into()),
                (pin.range.end, format!("={}⟩", pin.formula)),
            ]);
        }
        marks.sort_by_key(|(at, _)| *at);
        let mut shown = passage.text.clone();
        marks
            .iter()
            .rev()
            .for_each(|(at, mark)| shown.insert_str(*at, mark));
        shown
            .replace('\u{FFFC}', "¦")
            .replace("¦«", "«")
            .replace("»¦", "»")
    };
    document
        .passages
        .iter()
        .map(show)
        .collect::<Vec<_>>()
        .join(" | ")
}

fn outline(text: &str) -> String {
    outline_in(Dialect::Page, text)
}

#[test]
fn prices_and_arithmetic_survive() {
    for text in [
        "$5-$10",
        "($84 - $80)/$80",
        "$80*2=$160",
        "$.50-$.75",
        "48*2 = 96 and 3*4 = 12",
        "~40 g and ~200 ml, 3~5 and 6~8",
        "5$ or 6$",
        "2**3 + 4**2",
        "$5 or so in US$",
        "$HOME/$USER",
    ] {
        assert_eq!(outline(text), text);
    }
    assert_eq!(outline("**$80**–**$84** and **9**5"), "$80–$84 and 95");
}

#[test]
fn math_is_told_from_prices() {
    assert_eq!(
        outline("$5 (**$x$**), $2a*b*c$ and `$y$`"),
        "$5 («x»), «2a*b*c» and ¦"
    );
    assert_eq!(outline("> $$\n> a\n> + b\n> $$"), "«\n  a\n  + b\n  »");
    assert_eq!(outline(r"\[1\] and \(a = b\)"), "[1] and «a = b»");
}

#[test]
fn pins_survive_prices_images_and_links() {
    assert_eq!(outline("[$80](=a) to [$84](=b)"), "⟨$80=a⟩ to ⟨$84=b⟩");
    assert_eq!(outline("Wow![96](=after)"), "Wow!⟨96=after⟩");
    assert_eq!(
        outline("[see [96](=after) here](b.md)"),
        "see ⟨96=after⟩ here"
    );
    assert_eq!(outline("![at [96](=after)](a.png)"), "at ⟨96=after⟩ | ¦");
}

#[test]
fn raw_html_gives_its_text_but_not_its_code() {
    let html = "<div title=\"7\">A &amp; <b>9</b>5<code>3</code><p>10<sup>2</sup></p><script>4</script></div>";
    assert_eq!(outline(html), "7 | A & 95¦ | 10^2");
}

#[test]
fn shortcodes_are_opaque_on_other_generators_pages() {
    let text = "a {{< x n=1 >}} b {{< highlight go >}}\n\n1 = 2\n\n{{< /highlight >}}";
    assert_eq!(
        outline_in(
            Dialect::Foreign {
                has_examples: false
            },
            text
        ),
        "a ¦ b ¦"
    );
}

#[test]
fn text_maps_back_through_references_and_markup() {
    let source = Source::new("page.md", "+++\n+++\n> a &minus; **96**\n\n<p>&lt; 95</p>");
    let document = parse(&source, Dialect::Page, Locale::ENGLISH);
    for (passage, digits) in document.passages.iter().zip(["96", "95"]) {
        let at = passage.text.find(digits).unwrap();
        assert_eq!(&source.text[passage.source_range(at..at + 2)], digits);
    }
    assert_eq!(document.passages.len(), 2);
}
