//! Searches of text that are quick where it is ASCII, since they run on every page.

use std::ops::Range;
use std::sync::OnceLock;

use memchr::memmem::Finder;

/// The length in bytes of the start of `text` whose characters pass `test`.
#[inline]
pub fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    let passes = |byte: &&u8| byte.is_ascii() && test(char::from(**byte));
    let ascii = text.as_bytes().iter().take_while(passes).count();
    match text.as_bytes().get(ascii) {
        Some(0x80..) => text.len() - text[ascii..].trim_start_matches(test).len(),
        _ => ascii,
    }
}

/// `text` without the characters at its end that pass `test`.
#[inline]
pub fn trim_end(text: &str, test: impl Fn(char) -> bool) -> &str {
    let passes = |byte: &&u8| byte.is_ascii() && test(char::from(**byte));
    let rest = &text[..text.len() - text.as_bytes().iter().rev().take_while(passes).count()];
    match rest.as_bytes().last() {
        Some(0x80..) => rest.trim_end_matches(test),
        _ => rest,
    }
}

/// Eight bytes, which are tested at once. A test sets the top bit of each byte that passes it.
#[derive(Clone, Copy)]
pub struct Eight(u64);

impl Eight {
    const ONES: u64 = u64::MAX / 0xFF;
    const TOPS: u64 = Self::ONES << 7;

    #[inline]
    pub fn non_ascii(self) -> u64 {
        self.0 & Self::TOPS
    }

    /// For ASCII bytes above zero.
    #[inline]
    pub fn within(self, low: u8, high: u8) -> u64 {
        let at_least = |byte: u8| (self.0 & !Self::TOPS) + Self::ONES * u64::from(0x80 - byte);
        at_least(low) & !at_least(high + 1) & !self.0 & Self::TOPS
    }

    #[inline]
    pub fn equal(self, byte: u8) -> u64 {
        self.within(byte, byte)
    }
}

/// Where the first byte that passes `test` is.
#[inline]
pub fn find_byte(bytes: &[u8], test: impl Fn(Eight) -> u64) -> Option<usize> {
    let (whole, rest) = bytes.as_chunks();
    let place = |block: usize, passed: u64| 8 * block + passed.trailing_zeros() as usize / 8;
    for (block, bytes) in whole.iter().enumerate() {
        if let passed @ 1.. = test(Eight(u64::from_le_bytes(*bytes))) {
            return Some(place(block, passed));
        }
    }
    let last = (rest.iter().rev()).fold(0, |all, byte| all << 8 | u64::from(*byte));
    let passed = test(Eight(last));
    (passed != 0).then(|| place(whole.len(), passed))
}

/// The stretches of `text` that are not ASCII.
pub fn non_ascii_runs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + find_byte(&text.as_bytes()[end..], Eight::non_ascii)?;
        end = start + run(&text[start..], |c| !c.is_ascii());
        Some(start..end)
    })
}

/// `text` with one space between its words, and none around them.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A word's bytes in lower case as one number, for looking it up. Nothing for a long word.
pub fn key(word: &str) -> Option<u128> {
    let append = |key, byte: u8| key << 8 | u128::from(byte.to_ascii_lowercase());
    (word.len() <= size_of::<u128>()).then(|| word.bytes().fold(0, append))
}

/// A text to search for, as a `static`: preparing a search costs more than searching a page.
pub struct Needle {
    text: &'static str,
    finder: OnceLock<Finder<'static>>,
}

impl Needle {
    pub const fn new(text: &'static str) -> Self {
        let finder = OnceLock::new();
        Self { text, finder }
    }

    pub fn as_str(&self) -> &'static str {
        self.text
    }

    #[inline]
    pub fn find(&self, haystack: &str) -> Option<usize> {
        (self.finder.get_or_init(|| Finder::new(self.text))).find(haystack.as_bytes())
    }

    /// Where it starts, each time.
    #[inline]
    pub fn all(&self, haystack: &str) -> impl Iterator<Item = usize> {
        let mut from = 0;
        std::iter::from_fn(move || {
            let start = from + self.find(&haystack[from..])?;
            from = start + self.text.len();
            Some(start)
        })
    }
}

#[test]
fn eight_bytes_at_once_find_what_one_at_a_time_would() {
    for byte in 0..=u8::MAX {
        for (at, length) in [(0, 1), (7, 8), (8, 9), (12, 19), (18, 19)] {
            let mut bytes = vec![b':'; length];
            bytes[at] = byte;
            let found = |test: fn(Eight) -> u64| find_byte(&bytes, test);
            assert_eq!(found(Eight::non_ascii), (!byte.is_ascii()).then_some(at));
            assert_eq!(
                found(|it| it.within(b'0', b'9')),
                byte.is_ascii_digit().then_some(at)
            );
            assert_eq!(found(|it| it.equal(b'{')), (byte == b'{').then_some(at));
        }
    }
}
