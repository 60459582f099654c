//! Diagnostics as the protocol has them.

use gen_lsp_types::{self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, Location};

use crate::diagnostic::{Diagnostic, Related};
use crate::source::Span;

/// Editors slow down with more in one file, and they are sent again at each keystroke.
pub const MOST_IN_A_FILE: usize = 1_000;

pub type Locate<'a> = &'a dyn Fn(&Span) -> Option<Location>;

pub fn convert_all(faults: &[Diagnostic], locate: Locate) -> Vec<lsp::Diagnostic> {
    let shown = faults.iter().take(MOST_IN_A_FILE);
    shown.filter_map(|fault| convert(fault, locate)).collect()
}

pub fn convert(fault: &Diagnostic, locate: Locate) -> Option<lsp::Diagnostic> {
    let related = |related: &Related| {
        Some(DiagnosticRelatedInformation {
            location: locate(&related.span)?,
            message: related.label.clone(),
        })
    };
    let mut message = fault.message.clone();
    for help in &fault.help {
        message += &format!("\nhelp: {help}");
    }
    Some(lsp::Diagnostic {
        range: locate(&fault.span)?.range,
        severity: Some(match fault.is_error() {
            true => DiagnosticSeverity::Error,
            false => DiagnosticSeverity::Warning,
        }),
        code: Some(lsp::Code::String(fault.code.name().into())),
        source: Some("addsup".into()),
        message: lsp::Message::String(message),
        related_information: Some(fault.related.iter().filter_map(related).collect()),
        ..Default::default()
    })
}
