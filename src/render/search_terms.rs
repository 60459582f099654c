//! Cuts text into the terms that search looks up. `assets/search/terms.js` cuts a query to match.
//!
//! A term is a word without case or accents, a number without its grouping, or two neighbouring
//! characters of a script that has no spaces between its words.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::figure::Locale;
use crate::figure::text::zero_of;
use crate::scan::{Eight, find_byte, run};

/// A longer term is cut to this many characters.
const MAX_CHARS: usize = 32;

/// Lower case, compatibility forms and ASCII digits, without the marks that people omit in typing.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    let mut rest = text;
    while !rest.is_empty() {
        let plain = find_byte(rest.as_bytes(), Eight::non_ascii);
        let (ascii, after) = rest.split_at(plain.unwrap_or(rest.len()));
        let (other, after) = after.split_at(run(after, |c| !c.is_ascii()));
        folded.push_str(ascii);
        for c in other.nfkd().flat_map(char::to_lowercase) {
            match (c, zero_of(c)) {
                (_, Some(zero)) => folded.extend(char::from_digit(c as u32 - zero as u32, 10)),
                ('\u{AD}' | '\u{300}'..='\u{36F}' | '\u{5B0}'..='\u{5BD}', _) => {}
                ('\u{64B}'..='\u{65F}', _) => {}
                ('ß', _) => folded.push_str("ss"),
                ('ς', _) => folded.push('σ'),
                ('ı', _) => folded.push('i'),
                _ => folded.push(c),
            }
        }
        rest = after;
    }
    folded.make_ascii_lowercase();
    folded
}

/// Calls `found` with each term of a folded text, repeats included.
pub fn each_term(folded: &str, locale: Locale, mut found: impl FnMut(&str)) {
    let mut found = |term: &str| found(first_chars(term, MAX_CHARS));
    let mut number = String::new();
    let mut rest = folded;
    while let Some(first) = rest.chars().next() {
        let length = if first == ' ' {
            1
        } else if first.is_ascii_digit() {
            let length = read_number(rest, locale, &mut number);
            found(&number);
            // `80 100` may be two numbers as well as one.
            if rest[..length].contains(' ') {
                rest[..length].split([' ', '.', ',']).for_each(&mut found);
            }
            length
        } else if is_unspaced(first) {
            let letters = &rest[..run(rest, is_unspaced)];
            for (start, _) in letters.char_indices() {
                found(first_chars(&letters[start..], 2));
            }
            letters.len()
        } else if is_word(first) {
            let length = run(rest, |c| {
                c.is_ascii_alphanumeric() || (!c.is_ascii() && is_word(c) && !is_unspaced(c))
            });
            found(&rest[..length]);
            length
        } else {
            first.len_utf8()
        };
        rest = &rest[length..];
    }
}

/// Writes the number that `text` starts with as `4400.5`, and returns its length in `text`.
fn read_number(text: &str, locale: Locale, number: &mut String) -> usize {
    let digits = |text: &str| run(text, |c| c.is_ascii_digit());
    let (whole, mut rest) = text.split_at(digits(text));
    number.clear();
    number.push_str(whole);
    while whole.len() <= 3
        && let Some(group) = rest.strip_prefix([locale.group, ' ', '\'', '’'])
        && let size = digits(group)
        && (size == 3 || (size == 2 && locale.indian && group[size..].starts_with(',')))
    {
        number.push_str(&group[..size]);
        rest = &group[size..];
    }
    if let Some(decimals) = rest.strip_prefix(locale.decimal)
        && let size @ 1.. = digits(decimals)
    {
        let significant = decimals[..size].trim_end_matches('0');
        if !significant.is_empty() {
            number.extend([".", significant]);
        }
        rest = &decimals[size..];
    }
    text.len() - rest.len()
}

fn first_chars(text: &str, count: usize) -> &str {
    if text.len() <= count {
        return text;
    }
    let end = text.char_indices().nth(count);
    end.map_or(text, |(end, _)| &text[..end])
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || (!c.is_ascii() && is_combining_mark(c))
}

/// Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han.
fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{E00}'..='\u{109F}' | '\u{1780}'..='\u{17FF}' | '\u{3005}'..='\u{30FF}'
        | '\u{3400}'..='\u{9FFF}' | '\u{20000}'..='\u{3FFFF}'
    ) && is_word(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(text: &str, language: &str) -> String {
        let mut terms = Vec::new();
        each_term(&fold(text), Locale::of(language), |term| {
            terms.push(term.to_owned());
        });
        terms.join(" ")
    }

    #[test]
    fn words_lose_case_and_accents() {
        assert_eq!(terms("Café, STRAßE; Q4!", "en"), "cafe strasse q4");
        assert_eq!(terms("Цена ΟΔΟΣ οδός", "ru"), "цена οδοσ οδοσ");
        assert_eq!(terms("मूल्य वृद्धि", "hi"), "मूल्य वृद्धि");
    }

    #[test]
    fn numbers_lose_their_style() {
        assert_eq!(terms("3,960, $84.00, −33.30%.", "en"), "3960 84 33.3");
        assert_eq!(terms("4.400,50 €", "de"), "4400.5");
        assert_eq!(terms("3\u{202F}960", "fr"), "3960 3 960");
        assert_eq!(terms("1,00,000", "en-IN"), "100000");
        assert_eq!(terms("1,2 ٣٩٦٠ 250g", "en"), "1 2 3960 250 g");
    }

    #[test]
    fn unspaced_scripts_go_in_pairs() {
        assert_eq!(terms("收益率是5%。ok", "zh"), "收益 益率 率是 是 5 ok");
    }

    #[test]
    fn long_terms_are_cut() {
        assert_eq!(terms(&"я".repeat(99), "ru"), "я".repeat(MAX_CHARS));
    }
}
