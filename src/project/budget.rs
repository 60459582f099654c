//! Stops a template that runs away. Tera cannot be interrupted, so the project's templates are
//! compiled with a filter added wherever they loop, store a value or call another template.

use std::cell::Cell;
use std::io;
use std::ops::Range;

use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

use crate::figure::text::run;
use crate::order::Order;

/// For one page. A turn of a loop is a step, and so is a call, or storing a kilobyte.
const MOST_STEPS: usize = 5_000_000;
const MOST_TEXT_BYTES: usize = 128 << 20;
const MOST_ITEMS: usize = 1_000_000;

/// The largest page that a template may give.
const MAX_PAGE_BYTES: usize = 512 << 20;

const LOOPED: &str = ") | addsup_looped ";
const STORED: &str = ") | addsup_stored ";

thread_local! {
    /// A page is drawn on one thread from start to end.
    static STEPS: Cell<usize> = const { Cell::new(0) };
}

pub(super) fn register(tera: &mut Tera) {
    tera.register_filter("addsup_looped", |value: Value, _: Kwargs, _: &State| {
        spend(value.len().unwrap_or(0)).map(|()| value)
    });
    tera.register_filter("addsup_stored", |value: Value, _: Kwargs, _: &State| {
        store(&value).map(|()| value)
    });
}

pub(super) fn start_page() {
    STEPS.set(0);
}

/// Whether the last page on this thread was stopped.
pub(super) fn is_spent() -> bool {
    STEPS.get() > MOST_STEPS
}

fn spend(steps: usize) -> TeraResult<()> {
    STEPS.set(STEPS.get().saturating_add(steps + 1));
    if is_spent() {
        let millions = MOST_STEPS / 1_000_000;
        return refuse(format!(
            "this takes more than {millions} million steps for one page"
        ));
    }
    Ok(())
}

fn store(value: &Value) -> TeraResult<()> {
    match value.as_str().map(str::len) {
        Some(bytes) if bytes > MOST_TEXT_BYTES => refuse(format!(
            "this text is larger than {} MiB",
            MOST_TEXT_BYTES >> 20
        )),
        Some(bytes) => spend(bytes >> 10),
        None if value.len() > Some(MOST_ITEMS) => refuse(format!(
            "this list has more than {} million items",
            MOST_ITEMS / 1_000_000
        )),
        None => spend(0),
    }
}

fn refuse(message: String) -> TeraResult<()> {
    STEPS.set(usize::MAX);
    Err(Error::message(message))
}

/// Stops a template whose loops would fill the memory.
pub(super) struct Bounded(pub Vec<u8>);

impl io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_PAGE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What is added to one template, by the offsets of its own text, in order.
#[derive(Default)]
pub(super) struct Additions(Vec<(usize, String)>);

/// A word or a mark within a tag, with its offset.
type Token<'t> = (usize, &'t str);

impl Additions {
    /// For a template that Tera can read.
    pub fn of(text: &str) -> Self {
        let mut additions = Self::default();
        let (mut captures, mut at) = (Vec::new(), 0);
        while let Some(found) = text[at..].find('{') {
            at += found + 1;
            match text.as_bytes().get(at) {
                Some(b'#') => at += text[at..].find("#}").unwrap_or(0),
                Some(mark @ (b'%' | b'{')) => {
                    let (tokens, end) = tokens(text, at + 1);
                    at = end;
                    additions.meter_loops(&tokens, end);
                    match tokens.first() {
                        _ if *mark == b'{' => {}
                        Some((_, "raw")) => at += raw_length(&text[at..]),
                        _ => additions.meter_statement(&tokens, end, &mut captures),
                    }
                }
                _ => {}
            }
        }
        additions.0.order_by_key(|(at, _)| *at);
        additions
    }

    /// A loop's list runs to the end of its tag; a comprehension's, to its `if` or its bracket.
    fn meter_loops(&mut self, tokens: &[Token], end: usize) {
        for (index, _) in tokens.iter().enumerate().filter(|(_, it)| it.1 == "for") {
            let mut rest = tokens[index..].iter();
            let Some((word, _)) = rest.by_ref().take(5).find(|(_, it)| *it == "in") else {
                continue;
            };
            let mut depth = 0;
            let last = rest.find(|(_, token)| {
                depth += nesting(token);
                depth < 0 || (depth == 0 && index > 0 && *token == "if")
            });
            self.wrap(word + "in".len()..last.map_or(end, |(at, _)| *at), LOOPED);
        }
    }

    /// `captures` holds the name of each `set` block that is open.
    fn meter_statement<'t>(
        &mut self,
        tokens: &[Token<'t>],
        end: usize,
        captures: &mut Vec<&'t str>,
    ) {
        let test = |value: &str| format!("if ({value}{STORED}%}}{{% endif ");
        match tokens {
            [(_, "set" | "set_global"), _, (at, "="), ..] => self.wrap(at + 1..end, STORED),
            [(_, "set" | "set_global"), (_, name), ..] => captures.push(name),
            [(_, "endset"), ..] => {
                let test = test(captures.pop().unwrap_or("0"));
                self.0.push((end, format!(" %}}{{% {test}")));
            }
            [(_, "component"), ..] => self.0.push((end, format!(" %}}{{% {}", test("0")))),
            [(at, "include"), ..] => self.0.push((*at, format!("{}%}}{{% ", test("0")))),
            _ => {}
        }
    }

    fn wrap(&mut self, range: Range<usize>, filter: &str) {
        self.0
            .extend([(range.start, " (".into()), (range.end, filter.into())]);
    }

    pub fn apply(&self, text: &str) -> String {
        let (mut metered, mut copied) = (String::new(), 0);
        for (at, added) in &self.0 {
            metered.extend([&text[copied..*at], added]);
            copied = *at;
        }
        metered + &text[copied..]
    }

    /// Where an offset of the metered text lies in the author's.
    pub fn original(&self, mut offset: usize) -> usize {
        for (at, added) in &self.0 {
            offset -= offset.saturating_sub(*at).min(added.len());
        }
        offset
    }
}

/// The tokens of the tag whose content starts at `at`, and where that content ends.
fn tokens(text: &str, mut at: usize) -> (Vec<Token<'_>>, usize) {
    let (mut tokens, mut depth) = (Vec::new(), 0);
    at += usize::from(text[at..].starts_with('-'));
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let untrimmed = rest.strip_prefix('-').unwrap_or(rest);
        if depth <= 0 && (untrimmed.starts_with("%}") || untrimmed.starts_with("}}")) {
            break;
        }
        let length = match first {
            '"' | '\'' | '`' => string_length(rest, first),
            _ => run(rest, |c| c.is_alphanumeric() || c == '_' || c == '.').max(first.len_utf8()),
        };
        if !first.is_whitespace() {
            depth += nesting(&rest[..length]);
            tokens.push((at, &rest[..length]));
        }
        at += length;
    }
    (tokens, at)
}

fn raw_length(text: &str) -> usize {
    let ends_raw = |at: &usize| {
        text[at + 2..]
            .trim_start_matches('-')
            .trim_start()
            .starts_with("endraw")
    };
    let mut tags = text.match_indices("{%").map(|(at, _)| at);
    tags.find(ends_raw).unwrap_or(0)
}

fn string_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let end = text[1..].find(|c| {
        let closes = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        closes
    });
    end.map_or(text.len(), |end| end + 2)
}

fn nesting(token: &str) -> i32 {
    i32::from(matches!(token, "(" | "[" | "{")) - i32::from(matches!(token, ")" | "]" | "}"))
}
