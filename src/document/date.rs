//! A page's date, as any generator's front matter writes it.

use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::{SignedDuration, tz::Offset};

#[derive(Debug, Clone)]
pub struct Date {
    /// As ISO 8601 writes it.
    pub iso: String,
    /// On the author's clock.
    pub local: DateTime,
    /// From a fixed moment, for putting pages in order. With no offset, it is taken to be in UTC.
    pub elapsed: SignedDuration,
}

impl Date {
    pub(super) fn read(text: &str) -> Option<Self> {
        // Jekyll writes `2024-01-15 10:00:00 -0500`, and Go may add the zone's name.
        let iso = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [whole] => whole.into(),
            [day, time] => format!("{day}T{time:0>5}"),
            [day, time, "Z" | "UTC" | "GMT"] => format!("{day}T{time}Z"),
            [day, time, offset] | [day, time, offset, _] if offset.starts_with(['+', '-']) => {
                match offset.split_at_checked(3) {
                    Some((hours, minutes)) if minutes.len() == 2 => {
                        format!("{day}T{time}{hours}:{minutes}")
                    }
                    _ => format!("{day}T{time}{offset}"),
                }
            }
            _ => return None,
        };
        let pieces = Pieces::parse(&iso).ok()?;
        let local = pieces.date().to_datetime(pieces.time().unwrap_or_default());
        let offset = pieces.to_numeric_offset().unwrap_or(Offset::UTC);
        let elapsed = local.duration_since(DateTime::ZERO) - offset.duration_since(Offset::UTC);
        Some(Self {
            iso,
            local,
            elapsed,
        })
    }
}
