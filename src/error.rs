//! The library's one error type.

use std::fmt;

/// Why a call failed: a [kind](Self::kind) for programs, and a message for people.
///
/// ```
/// let error = "A X / 2".parse::<warsim::Deal>().unwrap_err();
/// assert_eq!(error.kind(), warsim::ErrorKind::Syntax);
/// assert!(error.to_string().starts_with("line 1, column 3: "));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    deal_index: Option<u64>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Text that cannot be read, or that has more than one reading.
    Syntax,
    /// A size, count or number outside the limit that the message states.
    Limit,
    /// Values that do not go together, such as a census under rules with chance.
    Invalid,
    /// Statistics of different rules or ways of dealing were merged.
    Mismatch,
    /// Statistics that share games were merged.
    Overlap,
    /// Stored statistics that end too early.
    Truncated,
    /// Bytes that are not stored statistics, or that have been altered.
    Damaged,
    /// Stored statistics that need a later version of the library.
    Newer,
    /// The operating system gave no fresh seed.
    System,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), deal_index: None }
    }

    /// Says that the fault lies at byte `offset` of `text`.
    pub(crate) fn at(self, text: &str, offset: usize) -> Self {
        let before = text[..offset].replace("\r\n", "\n").replace('\u{feff}', "");
        let line = before.matches(['\n', '\r']).count() + 1;
        let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count() + 1;
        Self::new(self.kind, format!("line {line}, column {column}: {}", self.message))
    }

    /// Says that the fault lies in one of a caller's own deals.
    pub(crate) fn in_deal(self, index: u64) -> Self {
        Self { message: format!("deal {index}: {}", self.message), deal_index: Some(index), ..self }
    }

    /// Which of a caller's own deals is bad, counted from 0, if that is the cause.
    pub fn deal_index(&self) -> Option<u64> {
        self.deal_index
    }

    /// What went wrong. The wording of the message may change between releases; this does not.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
