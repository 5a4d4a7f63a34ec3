//! What every parser and printer shares: the size limit, and the wording of errors and numbers.

use crate::{Error, ErrorKind};

const MAX_TEXT_BYTES: usize = 65_536;
const MAX_QUOTED_CHARS: usize = 24;

pub(crate) fn check_size(text: &str) -> Result<(), Error> {
    if text.len() <= MAX_TEXT_BYTES {
        return Ok(());
    }
    let message = format!("the text has {} bytes, and the limit is {MAX_TEXT_BYTES}", text.len());
    Err(Error::new(ErrorKind::Limit, message))
}

pub(crate) fn is_blank(c: char) -> bool {
    // Byte order marks and zero-width spaces come along unseen when text is pasted.
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// Trims `part`, which starts at byte `offset` of a text, and says where it now starts.
pub(crate) fn trim_at(part: &str, offset: usize) -> (&str, usize) {
    let rest = part.trim_start_matches(is_blank);
    (rest.trim_end_matches(is_blank), offset + part.len() - rest.len())
}

/// The trimmed parts of `text` between separators, each with its byte offset.
pub(crate) fn split_at(text: &str, separator: char) -> impl Iterator<Item = (&str, usize)> {
    text.split(separator).scan(0, move |offset, part| {
        let trimmed = trim_at(part, *offset);
        *offset += part.len() + separator.len_utf8();
        Some(trimmed)
    })
}

/// A user's text, made short and printable.
pub(crate) fn quoted(text: &str) -> String {
    if text.is_empty() {
        return "nothing".into();
    }
    let shown: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", shown.escape_debug())
}

pub(crate) fn expected(wanted: &str, found: &str) -> Error {
    Error::new(ErrorKind::Syntax, format!("expected {wanted}, found {}", quoted(found)))
}

/// Plain decimal digits. A number too large for the type saturates, to fail its range check.
pub(crate) fn number(digits: &str) -> Option<u64> {
    let plain = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    plain.then(|| digits.parse().unwrap_or(u64::MAX))
}

/// A whole number with commas between the thousands.
pub(crate) fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 turn`, `1,200 turns`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
