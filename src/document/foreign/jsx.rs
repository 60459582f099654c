//! Where MDX's tags, expressions and module code end.

use std::ops::Range;

use rustc_hash::FxHashSet;

/// What never closes costs a search to the end of the page; so many are allowed.
const PASSES: usize = 20;

pub(super) struct Tag<'a> {
    pub range: Range<usize>,
    pub name: &'a str,
    pub closes: bool,
    /// Whether it ends in `/>`.
    pub is_empty: bool,
    /// The parts that HTML has no place for.
    pub script: Vec<Range<usize>>,
    /// The text of an attribute that the reader is likely to see.
    pub title: Option<Range<usize>>,
}

impl Tag<'_> {
    /// Whether nothing is lost if it is read as a break between blocks.
    pub fn is_wrapper(&self) -> bool {
        is_component(self.name) || matches!(self.name, "" | "div" | "details" | "section")
    }
}

pub(super) fn is_component(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

fn name(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "._-/".contains(c));
    text[..text.len() - rest.len()].trim_end_matches('/')
}

/// The name of the tag that may open or close at `at`.
pub(super) fn name_at(text: &str, at: usize) -> Option<&str> {
    let rest = text[at..].strip_prefix('<')?;
    let rest = rest.strip_prefix('/').unwrap_or(rest);
    rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '>')
        .then(|| name(rest))
}

/// The names after `</`, `{{< /` and `{{% /`.
pub(super) fn closed_names(text: &str) -> FxHashSet<&str> {
    let closes = |at: &usize| text[..*at].trim_end_matches(' ').ends_with(['<', '%']);
    let slashes = memchr::memchr_iter(b'/', text.as_bytes()).filter(closes);
    slashes
        .map(|at| name(text[at + 1..].trim_start_matches(' ')))
        .collect()
}

/// Outside MDX, a sentence may open with `import`.
pub(super) fn is_module_code(line: &str, is_mdx: bool) -> bool {
    match line.split_once(' ') {
        Some(("import" | "export", _)) if is_mdx => true,
        Some(("import", rest)) => {
            rest == "{" || [" from '", " from \""].iter().any(|it| rest.contains(it))
        }
        Some(("export", rest)) => rest.starts_with("const ") && rest.contains(" = "),
        _ => false,
    }
}

pub(super) struct Searcher<'a> {
    text: &'a str,
    /// How many more bytes may be searched.
    allowance: usize,
}

impl<'a> Searcher<'a> {
    pub fn new(text: &'a str) -> Self {
        let allowance = PASSES * text.len();
        Self { text, allowance }
    }

    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.allowance = self.allowance.saturating_sub(bytes);
        (self.allowance > 0).then_some(())
    }

    /// The end of the next `mark`.
    pub fn past(&mut self, at: usize, mark: &str) -> Option<usize> {
        self.spend(0)?;
        let found = self.text[at..].find(mark);
        self.spend(found.unwrap_or(self.text.len() - at));
        Some(at + found? + mark.len())
    }

    /// The end of the inline code at `at`, which may wrap once; or else of its backticks.
    pub fn code(&mut self, at: usize) -> usize {
        let bytes = self.text.as_bytes();
        let run = |from: usize| bytes[from..].iter().take_while(|it| **it == b'`').count();
        let (length, mut lines) = (run(at), 0);
        let mut next = at + length;
        while next < bytes.len() && lines < 2 && self.spend(1).is_some() {
            match run(next) {
                same if same == length => return next + length,
                other => {
                    lines += usize::from(bytes[next] == b'\n');
                    next += other.max(1);
                }
            }
        }
        at + length
    }

    /// The end of an element at `at` whose content is no Markdown.
    pub fn raw_element(&mut self, at: usize) -> Option<usize> {
        let name = name_at(self.text, at).filter(|_| !self.text[at..].starts_with("</"))?;
        matches!(name, "pre" | "script" | "style").then(|| self.past(at, &format!("</{name}>")))?
    }

    /// Past the string or the comment at `at`, or else past one byte. A quote that its line does
    /// not close is an apostrophe.
    fn step(&mut self, at: usize) -> Option<usize> {
        self.spend(1)?;
        let bytes = self.text.as_bytes();
        match (*bytes.get(at)?, bytes.get(at + 1)) {
            (b'/', Some(b'*')) => self.past(at + 2, "*/"),
            (quote @ (b'"' | b'\'' | b'`'), _)
                if !bytes[at.saturating_sub(1)].is_ascii_alphanumeric() || quote == b'`' =>
            {
                let mut end = at + 1;
                while let Some(byte) = bytes.get(end).filter(|it| **it != b'\n' || quote == b'`') {
                    self.spend(1)?;
                    end += 1 + usize::from(*byte == b'\\');
                    if *byte == quote {
                        return Some(end);
                    }
                }
                Some(at + 1)
            }
            _ => Some(at + 1),
        }
    }

    /// The end of the expression whose brace is at `at`.
    pub fn braces(&mut self, mut at: usize) -> Option<usize> {
        let mut depth = 0;
        loop {
            let byte = *self.text.as_bytes().get(at)?;
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            at = self.step(at)?;
            if depth == 0 {
                return Some(at);
            }
        }
    }

    /// The end of the last line of an `import` or `export`: before a blank one, outside brackets.
    pub fn module_code(&mut self, start: usize) -> usize {
        let (bytes, mut at, mut depth) = (self.text.as_bytes(), start, 0);
        let is_blank = |rest: &str| rest.trim_start_matches([' ', '\t']).starts_with('\n');
        while let Some(byte) = bytes.get(at) {
            depth += i32::from(b"{[(".contains(byte)) - i32::from(b"}])".contains(byte));
            if *byte == b'\n' && depth <= 0 && is_blank(&self.text[at + 1..]) {
                return at;
            }
            at = self.step(at).unwrap_or(usize::MAX);
        }
        // Brackets that never close must not hide the page.
        match depth > 0 || at == usize::MAX {
            true => self.text[start..]
                .find("\n\n")
                .map_or(bytes.len(), |it| start + it),
            false => bytes.len(),
        }
    }

    pub fn tag(&mut self, start: usize) -> Option<Tag<'a>> {
        let (text, name) = (self.text, name_at(self.text, start)?);
        let closes = text[start..].starts_with("</");
        let mut at = start + 1 + usize::from(closes) + name.len();
        let member = name.find('.').map(|dot| at - name.len() + dot..at);
        let (mut script, mut title) = (Vec::from_iter(member), None);
        let mut attribute = at;
        text[at..]
            .starts_with([' ', '\t', '\n', '/', '>'])
            .then_some(())?;
        loop {
            self.spend(1)?;
            let end = match *text.as_bytes().get(at)? {
                b'>' => break,
                b'<' => return None,
                b'{' => self
                    .braces(at)
                    .inspect(|end| script.push(attribute..*end))?,
                quote @ (b'"' | b'\'') => {
                    let end = self.past(at + 1, char::from(quote).encode_utf8(&mut [0; 1]))?;
                    let is_shown = matches!(&text[attribute..at], "title=" | "alt=" | "caption=");
                    title = title.or(is_shown.then_some(at + 1..end - 1));
                    end
                }
                byte => {
                    if byte.is_ascii_whitespace() {
                        attribute = at + 1;
                    }
                    at + 1
                }
            };
            at = end;
        }
        let (range, is_empty) = (start..at + 1, text[..at].ends_with('/'));
        Some(Tag {
            range,
            name,
            closes,
            is_empty,
            script,
            title,
        })
    }
}
