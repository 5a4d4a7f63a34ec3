//! The library's one error type.

use std::fmt;

/// Why a call failed: a [kind](Self::kind) for programs, and a message for people.
///
/// ```
/// let error = "A X / 2".parse::<warsim::Deal>().unwrap_err();
/// assert_eq!(error.kind(), warsim::ErrorKind::Syntax);
/// assert_eq!((error.line(), error.column()), (Some(1), Some(3)));
/// assert!(error.to_string().starts_with("line 1, column 3: "));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    deal_index: Option<u64>,
    place: Option<Place>,
    remedies: &'static [Remedy],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place {
    line: u64,
    column: u64,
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
    /// Stored statistics or a saved game that ends too early.
    Truncated,
    /// Bytes that are not stored statistics or a saved game, or that have been altered.
    Damaged,
    /// Stored statistics or a saved game that needs a later version of the library.
    Newer,
    /// The operating system gave no fresh seed, or could not read a file of deals.
    System,
}

/// What a program could do about a text that has two readings, besides having it changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Read it again with the number of players.
    GivePlayers,
    /// Read it with [`read_deals`](crate::read_deals).
    ReadManyDeals,
    /// Read it as CSV with a header row, and parse only the cells that hold cards.
    ReadTable,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), deal_index: None, place: None, remedies: &[] }
    }

    #[cold]
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    #[cold]
    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// Says that the fault lies at byte `offset` of `text`.
    #[cold]
    pub(crate) fn at(self, text: &str, offset: usize) -> Self {
        let (mut line, mut column, mut last) = (1, 1, ' ');
        for letter in text[..offset].chars().filter(|&letter| letter != '\u{feff}') {
            (line, column) = match (std::mem::replace(&mut last, letter), letter) {
                ('\r', '\n') => (line, column),
                (_, '\r' | '\n') => (line + 1, 1),
                _ => (line, column + 1),
            };
        }
        self.at_place(line, column)
    }

    pub(crate) fn at_place(self, line: u64, column: u64) -> Self {
        Self { place: Some(Place { line, column }), ..self }
    }

    /// Adds advice to the end of the message.
    pub(crate) fn with_hint(self, hint: &str) -> Self {
        Self { message: format!("{}; {hint}", self.message), ..self }
    }

    pub(crate) fn with_remedies(self, remedies: &'static [Remedy]) -> Self {
        Self { remedies, ..self }
    }

    /// What might get past this error, so that a program can name its own options for that.
    pub fn remedies(&self) -> &[Remedy] {
        self.remedies
    }

    /// Says that the fault lies in one of a caller's own deals.
    pub(crate) fn in_deal(self, index: u64) -> Self {
        Self { deal_index: Some(index), ..self }
    }

    /// Which of a caller's own deals is bad, counted from 0, if that is the cause.
    pub fn deal_index(&self) -> Option<u64> {
        self.deal_index
    }

    /// The line of the text where the fault lies, counted from 1, if it lies in one place.
    pub fn line(&self) -> Option<u64> {
        self.place.map(|place| place.line)
    }

    /// The column on that [line](Self::line), counted from 1 in characters (not in bytes).
    pub fn column(&self) -> Option<u64> {
        self.place.map(|place| place.column)
    }

    /// What went wrong. The wording of the message may change between releases; this does not.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(index) = self.deal_index {
            write!(f, "deal {index}: ")?;
        }
        if let Some(Place { line, column }) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
