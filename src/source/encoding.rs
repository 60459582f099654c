//! Between a file's bytes and its text: encodings and line ends, in both directions.

use std::borrow::Cow;
use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::error::FileError;

/// The detector takes its expectation as a top-level domain. A Western one keeps a lone `£` or
/// `½` from being taken for another alphabet's letter.
const WESTERN: &[u8] = b"fr";

/// The encodings that are read. Any other is a guess, and a wrong guess would change figures.
const ACCEPTED: [&Encoding; 4] = [UTF_8, UTF_16LE, UTF_16BE, WINDOWS_1252];

/// New text for a stretch of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

pub(super) fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, &'static Encoding), FileError> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // It says UTF-8 of all that is, so it is spared that part: weighing it is a fifth of a build.
    let is_plain = Encoding::utf8_valid_up_to(bytes) == bytes.len();
    detector.feed(if is_plain { &[] } else { bytes }, true);
    let (text, encoding, is_damaged) = detector
        .guess(Some(WESTERN), Utf8Detection::Allow)
        .decode(bytes);

    let (reason, at) = if let Some(at) = memchr::memchr(0, text.as_bytes()) {
        (
            "it holds zero bytes, as a binary file, UTF-32 or UTF-16 with no byte-order mark does"
                .into(),
            Some(at),
        )
    } else if !ACCEPTED.contains(&encoding) {
        (
            format!("it looks like {}", encoding.name()),
            text.find(|c: char| !c.is_ascii()),
        )
    } else if is_damaged {
        (
            format!("it is not valid {}", encoding.name()),
            text.find('\u{FFFD}'),
        )
    } else {
        return Ok((text, encoding));
    };
    let line = text[..at.unwrap_or(0)].matches('\n').count() + 1;
    Err(FileError::Encoding { reason, line })
}

pub(super) fn unify_line_ends(text: String) -> String {
    match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").replace('\r', "\n"),
        None => text,
    }
}

/// A file's bytes with `edits` made and every other byte kept. The edits count in the decoded
/// text, are in order and do not overlap. Lines that they add end as the file's first does.
pub fn splice(original: &[u8], edits: &[Edit]) -> Result<Vec<u8>, FileError> {
    let (raw, encoding) = decode(original)?;
    let (mut raw_at, mut unified_at) = (0, 0);
    let mut raw_offset = |offset: usize| {
        while unified_at < offset && raw_at < raw.len() {
            raw_at += 1 + usize::from(raw.as_bytes()[raw_at..].starts_with(b"\r\n"));
            unified_at += 1;
        }
        raw_at
    };
    let mut edited = String::with_capacity(raw.len());
    let mut kept_from = 0;
    let line_end = match raw.find(['\r', '\n']).map(|at| &raw[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) => &rest[..1],
        None => "\n",
    };
    for edit in edits {
        edited.push_str(&raw[kept_from..raw_offset(edit.range.start)]);
        edited.push_str(&edit.text.replace('\n', line_end));
        kept_from = raw_offset(edit.range.end);
    }
    edited.push_str(&raw[kept_from..]);

    let mark = Encoding::for_bom(original).map_or(0, |(_, length)| length);
    let mut bytes = original[..mark].to_vec();
    if encoding == UTF_16LE {
        bytes.extend(edited.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(edited.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        // A character that Windows-1252 lacks becomes `&#8722;`, which Markdown reads back.
        bytes.extend_from_slice(&encoding.encode(&edited).0);
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_keeps_the_encoding_and_mixed_line_ends() {
        let edit = Edit {
            range: 7..9,
            text: "100".into(),
        };
        let spliced = splice(b"\xe9\r\nb\nc\r96\r\n", &[edit]).unwrap();
        assert_eq!(spliced, b"\xe9\r\nb\nc\r100\r\n");
    }

    #[test]
    fn short_western_files_keep_their_characters() {
        let signs = "£ € × ÷ ½ ¼ ¾ ¥ ¢ ° ± ² ³ µ · – — ‰ § é É ü ß ñ ø å œ « » ’ …";
        let frames = [
            "_",
            "_5",
            "5_",
            "5 _\n",
            "2 _ 3 = 6",
            "a,b\n_1,_2\n",
            "It is _96 now.",
            "CAFÉ\u{A0}: 5 _",
        ];
        for sign in signs.split(' ') {
            for text in frames.map(|frame| frame.replace('_', sign)) {
                let bytes = WINDOWS_1252.encode(&text).0;
                assert_eq!(decode(&bytes), Ok((text.as_str().into(), WINDOWS_1252)));
            }
        }
    }

    #[test]
    fn what_is_not_read_is_refused_at_its_line() {
        let utf32 = |order: fn(u32) -> [u8; 4]| {
            "\u{FEFF}96".chars().flat_map(|c| order(c.into())).collect()
        };
        let russian = encoding_rs::WINDOWS_1251.encode("96\nЦена выросла на десять процентов");
        let files: [(Vec<u8>, usize); 5] = [
            (utf32(u32::to_le_bytes), 1),
            (utf32(u32::to_be_bytes), 1),
            (b"\x89PNG\r\n\x1a\n\0\0".into(), 3),
            (b"\xef\xbb\xbfa\n\xff".into(), 2),
            (russian.0.into(), 2),
        ];
        for (bytes, at) in files {
            assert!(
                matches!(decode(&bytes), Err(FileError::Encoding { line, .. }) if line == at),
                "{bytes:?}"
            );
        }
    }
}
