//! Diagnostics as the protocol has them.

use serde_json::{Value as Json, json};

use super::protocol::Location;
use crate::diagnostic::{Diagnostic, Related};
use crate::source::Span;

/// Editors slow down with more in one file, and they are sent again at each keystroke.
pub const MOST_IN_A_FILE: usize = 1_000;

const ERROR: u8 = 1;
const WARNING: u8 = 2;

pub type Locate<'a> = &'a dyn Fn(&Span) -> Option<Location>;

pub fn convert_all(faults: &[Diagnostic], locate: Locate) -> Vec<Json> {
    let shown = faults.iter().take(MOST_IN_A_FILE);
    shown.filter_map(|fault| convert(fault, locate)).collect()
}

pub fn convert(fault: &Diagnostic, locate: Locate) -> Option<Json> {
    let related = |related: &Related| {
        Some(json!({"location": locate(&related.span)?, "message": related.label}))
    };
    let mut message = fault.message.clone();
    for help in &fault.help {
        message += &format!("\nhelp: {help}");
    }
    Some(json!({
        "range": locate(&fault.span)?.range,
        "severity": if fault.is_error() { ERROR } else { WARNING },
        "code": fault.code.name(),
        "source": "addsup",
        "message": message,
        "relatedInformation": fault.related.iter().filter_map(related).collect::<Json>(),
    }))
}
