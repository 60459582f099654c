//! Sending a file of the project as it is: whole, or the part that a video player asks for.

use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

use super::http::Response;
use crate::source::{FileError, Files};

/// The most that is sent of a range with no end. Players ask again for the rest.
const LONGEST_PART: u64 = 8 << 20;

pub(super) fn respond(
    files: &Files,
    source: &str,
    range: Option<&str>,
) -> Result<Response, FileError> {
    let mut file = files.open_confined(source)?;
    let length = file.metadata()?.len();
    let part = range.and_then(|range| part_of(range, length));
    let sent = part.clone().unwrap_or(0..length);
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(sent.start))?;
    file.take(sent.end - sent.start).read_to_end(&mut bytes)?;
    Ok(match part {
        None => Response::new(bytes).header("accept-ranges", "bytes"),
        Some(Range { start, end }) => {
            let place = format!("bytes {start}-{}/{length}", end - 1);
            Response::new(bytes)
                .status("206 Partial Content")
                .header("content-range", &place)
        }
    })
}

/// Reads `bytes=5-9` or `bytes=5-`. HTTP lets a server answer any other range with the whole file.
fn part_of(range: &str, length: u64) -> Option<Range<u64>> {
    let (first, last) = range.strip_prefix("bytes=")?.split_once('-')?;
    let start: u64 = first.parse().ok()?;
    let end = match last {
        "" => start.saturating_add(LONGEST_PART),
        _ => last.parse::<u64>().ok()?.saturating_add(1),
    };
    Some(start..end.min(length)).filter(|part| !part.is_empty())
}
