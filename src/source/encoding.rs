//! Between a file's bytes and its text: encodings and line ends, in both directions.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Edit, FileError};

/// The file's encoding and the length of its byte-order mark.
fn detect(bytes: &[u8]) -> Result<(&'static Encoding, usize), FileError> {
    if let Some(marked) = Encoding::for_bom(bytes) {
        return Ok(marked);
    }
    let line_of = |at: usize| memchr::memchr_iter(b'\n', &bytes[..at]).count() + 1;
    if let Some(at) = memchr::memchr(0, bytes) {
        let reason = "it holds zero bytes, as a binary file or UTF-16 with no byte-order mark does";
        return Err(FileError::encoding(reason, line_of(at)));
    }
    let Err(error) = std::str::from_utf8(bytes) else {
        return Ok((UTF_8, 0));
    };
    let line = line_of(error.valid_up_to());
    // Read as Windows-1252, a damaged UTF-8 file would turn each `−` into letters.
    let sound: usize = (bytes.utf8_chunks())
        .map(|chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count())
        .sum();
    let damaged = bytes
        .utf8_chunks()
        .filter(|chunk| !chunk.invalid().is_empty());
    if sound >= damaged.count() {
        return Err(FileError::encoding("it mixes UTF-8 with other bytes", line));
    }
    match foreign_script(bytes) {
        Some(name) => Err(FileError::encoding(format!("it looks like {name}"), line)),
        None => Ok((WINDOWS_1252, 0)),
    }
}

/// Western text has its accents among plain letters; whole words of high bytes are another script.
fn foreign_script(bytes: &[u8]) -> Option<&'static str> {
    let words = bytes.split(u8::is_ascii).filter(|run| run.len() >= 4);
    if words.count() < 2 {
        return None;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(None, Utf8Detection::Deny);
    (guess != WINDOWS_1252).then(|| guess.name())
}

fn decode_as(encoding: &'static Encoding, body: &[u8]) -> Result<String, FileError> {
    let (text, damaged) = encoding.decode_without_bom_handling(body);
    if damaged {
        let before = text.split('\u{FFFD}').next().unwrap_or_default();
        let reason = format!("it is not valid {}", encoding.name());
        return Err(FileError::encoding(
            reason,
            before.matches('\n').count() + 1,
        ));
    }
    Ok(text.into_owned())
}

pub(super) fn decode(bytes: Vec<u8>) -> Result<String, FileError> {
    match detect(&bytes)? {
        (encoding, 0) if encoding == UTF_8 => {
            String::from_utf8(bytes).map_err(|error| FileError::encoding(error.to_string(), 1))
        }
        (encoding, mark) => decode_as(encoding, &bytes[mark..]),
    }
}

pub(super) fn unify_line_ends(text: String) -> String {
    match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").replace('\r', "\n"),
        None => text,
    }
}

/// A file's bytes with `edits` made and every other byte kept. The edits count in the decoded
/// text, are in order and do not overlap.
pub fn splice(original: &[u8], edits: &[Edit]) -> Result<Vec<u8>, FileError> {
    let (encoding, mark) = detect(original)?;
    let raw = decode_as(encoding, &original[mark..])?;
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
    for edit in edits {
        edited.push_str(&raw[kept_from..raw_offset(edit.range.start)]);
        edited.push_str(&edit.text);
        kept_from = raw_offset(edit.range.end);
    }
    edited.push_str(&raw[kept_from..]);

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
    fn damaged_utf8_and_other_scripts_are_refused() {
        assert!(decode(["−4 − 2\n".as_bytes(), b"\xff"].concat()).is_err());
        let russian = encoding_rs::WINDOWS_1251.encode("Цена выросла на десять процентов");
        assert!(decode(russian.0.into_owned()).is_err());
        assert_eq!(decode(b"cr\xe8me 96 \x80".to_vec()).unwrap(), "crème 96 €");
    }
}
