//! The one type for everything that addsup has to tell an author about their files.

use crate::order::Order;
use crate::source::{Edit, FileError, Source, Span};

macro_rules! codes {
    ($($variant:ident $name:literal $cause:literal,)*) => {
        /// What kind of fault a diagnostic reports.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Code {
            $(#[doc = $cause] $variant,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name,)* }
            }

            pub fn cause(self) -> &'static str {
                match self { $(Code::$variant => $cause,)* }
            }
        }
    };
}

codes! {
    StaleFigure "stale-figure" "A figure disagrees with its pin, or was right for a locked value that has changed.",
    UnmatchedFigure "unmatched-figure" "A figure in a scope agrees with no value.",
    UnpinnedFigure "unpinned-figure" "Strict or live prose needs a pin here.",
    WrongEquation "wrong-equation" "The sides of an equation differ.",
    WrongChange "wrong-change" "A stated change does not follow from its two levels.",
    WrongTotal "wrong-total" "A total is not the sum of its column.",
    WrongShare "wrong-share" "A percentage does not follow from its part and its whole.",
    WrongColumn "wrong-column" "A cell breaks the relation that its column has in the other rows.",
    PointsNotPercent "points-not-percent" "A gap between percentages is called a percentage.",
    WrongCount "wrong-count" "A count differs from the number of items that follow it.",
    WrongConversion "wrong-conversion" "One quantity is given in two units, and they disagree.",
    WrongUnit "wrong-unit" "A figure or a formula has a unit that does not fit.",
    BadPin "bad-pin" "A pin cannot be read, or cannot hold.",
    BadDirective "bad-directive" "A directive cannot be read, or cannot hold.",
    BadBlock "bad-block" "A block cannot be read, or cannot hold.",
    BadMath "bad-math" "TeX cannot be read, or would display wrongly.",
    UnknownName "unknown-name" "There is no such example, value or function.",
    BadFormula "bad-formula" "A formula has wrong syntax or arguments, a cycle, or is past a limit.",
    UndefinedValue "undefined-value" "A formula has no value, as after division by zero.",
    FailedAssertion "failed-assertion" "An assertion is false.",
    BadFile "bad-file" "A file's TOML, front matter, encoding or size is wrong.",
    BadData "bad-data" "A CSV file cannot be read as a series.",
    BadTemplate "bad-template" "A template cannot be read or filled.",
    BrokenLink "broken-link" "There is no such page, file or anchor.",
    UrlClash "url-clash" "Two sources give one URL.",
    StaleLock "stale-lock" "The lock differs from the values.",
    UnusedExample "unused-example" "No page uses an example.",
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// A second place that explains a diagnostic, such as a value's definition.
#[derive(Debug, Clone)]
pub struct Related {
    pub span: Span,
    pub label: String,
}

#[derive(Debug, Clone)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    pub message: String,
    pub span: Span,
    /// A few words under the span.
    pub label: Option<String>,
    pub related: Vec<Related>,
    pub help: Vec<String>,
    pub found: Option<String>,
    pub expected: Option<String>,
    /// A change to the span's file that mends the fault.
    pub edit: Option<Edit>,
}

impl Diagnostic {
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            code,
            severity: Severity::Error,
            message: message.into(),
            span,
            label: None,
            related: Vec::new(),
            help: Vec::new(),
            found: None,
            expected: None,
            edit: None,
        }
    }

    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(code, span, message)
        }
    }

    /// A file that gave no text.
    pub fn unreadable(code: Code, path: &str, error: &FileError) -> Self {
        let line = match error {
            FileError::Encoding { line, .. } => *line,
            _ => 1,
        };
        // Blank lines stand in for the text, so that the span has the right line number.
        let span = Source::new(path, "\n".repeat(line - 1)).span(line - 1..line - 1);
        Self::error(code, span, format!("cannot read `{path}`: {error}"))
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = Some(label.into());
        self
    }

    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        let label = label.into();
        self.related.push(Related { span, label });
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help.push(help.into());
        self
    }

    /// Each line is a hint of its own.
    pub fn help_lines(self, help: Option<&str>) -> Self {
        help.into_iter().flat_map(str::lines).fold(self, Self::help)
    }

    pub fn maybe_help(mut self, help: Option<String>) -> Self {
        self.help.extend(help);
        self
    }

    /// Adds "did you mean" if one of `known` is close to `typed`.
    pub fn suggest<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let name = crate::suggest::closest(typed, known);
        self.maybe_help(name.map(|name| format!("did you mean `{name}`?")))
    }

    /// For a syntax error: names a character at the span that looks like a space, or like nothing.
    pub fn name_odd_space(self) -> Self {
        let (text, range) = (&self.span.source.text, &self.span.range);
        let near = text.floor_char_boundary(range.start.saturating_sub(1))
            ..text.ceil_char_boundary(range.end + 1);
        let is_odd =
            |c: &char| (c.is_whitespace() && !c.is_ascii()) || matches!(c, '\u{200B}' | '\u{FEFF}');
        let odd = text[near].chars().find(is_odd).map(u32::from);
        self.maybe_help(odd.map(|code| {
            format!(
                "the character U+{code:04X} stands here unseen; type a plain space in its place"
            )
        }))
    }

    pub fn found(mut self, found: impl Into<String>) -> Self {
        self.found = Some(found.into());
        self
    }

    pub fn expected(mut self, expected: impl Into<String>) -> Self {
        self.expected = Some(expected.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Puts diagnostics in file order.
pub fn sort(diagnostics: &mut [Diagnostic]) {
    diagnostics.order_by(|a, b| {
        (a.span.source.path.cmp(&b.span.source.path))
            .then(a.span.range.start.cmp(&b.span.range.start))
    });
}
