//! What every parser and printer shares: the size limit, and the wording of errors and numbers.

use crate::{Error, ErrorKind};

pub(crate) const MAX_TEXT_BYTES: usize = 65_536;
const MAX_QUOTED_CHARS: usize = 24;

pub(crate) fn check_size(text: &str) -> Result<(), Error> {
    if text.len() <= MAX_TEXT_BYTES {
        return Ok(());
    }
    let message = format!("the text has {} bytes, and the limit is {MAX_TEXT_BYTES}", text.len());
    Err(Error::limit(message))
}

pub(crate) fn is_blank(c: char) -> bool {
    // Byte order marks and zero-width spaces come along unseen when text is pasted.
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// An accent in an old encoding arrives as the replacement character, and is still a letter.
pub(crate) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER
}

// These four are the only copies of loops that would otherwise be compiled for each use.
#[inline(never)]
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(is_blank)
}

#[inline(never)]
pub(crate) fn is_same_word(one: &str, other: &str) -> bool {
    one.eq_ignore_ascii_case(other)
}

#[inline(never)]
pub(crate) fn has_char(text: &str, wanted: char) -> bool {
    text.chars().any(|c| c == wanted)
}

/// The text before and after the first `mark`.
#[inline(never)]
pub(crate) fn around<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    text.split_once(mark)
}

/// Trims `part`, which starts at byte `offset` of a text, and says where it now starts.
pub(crate) fn trim_at(part: &str, offset: usize) -> (&str, usize) {
    (trimmed(part), offset + part.find(|c| !is_blank(c)).unwrap_or(part.len()))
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
#[cold]
pub(crate) fn quoted(text: &str) -> String {
    if text.is_empty() {
        return "nothing".into();
    }
    let shown: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", shown.escape_debug())
}

#[cold]
pub(crate) fn unclear(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, message)
}

#[cold]
pub(crate) fn expected(wanted: &str, found: &str) -> Error {
    unclear(format!("expected {wanted}, found {}", quoted(found)))
}

/// Plain decimal digits. A number too large for the type saturates, to fail its range check.
#[inline(never)]
pub(crate) fn number(digits: &str) -> Option<u64> {
    let plain = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    plain.then(|| digits.parse().unwrap_or(u64::MAX))
}

/// Reads a count as people write large numbers: `1000000`, `1_000_000`, `1,000,000` or `1e6`.
///
/// It is exact for every `u64`, which reading a float would not be.
///
/// ```
/// assert_eq!(warsim::parse_count("2.5e6")?, 2_500_000);
/// assert!(warsim::parse_count("1.000").is_err()); // A thousand to some people, and one to others.
/// # Ok::<(), warsim::Error>(())
/// ```
///
/// # Errors
/// The text is not such a number, or the number is above `u64::MAX`.
pub fn parse_count(text: &str) -> Result<u64, Error> {
    let wanted = "a whole number from 0 to 18446744073709551615, such as 1000000, 1_000_000 or 1e6";
    let count = wide_count(text).ok_or_else(|| expected(wanted, text))?;
    u64::try_from(count).map_err(|_| Error::limit(expected(wanted, text).to_string()))
}

/// As [`parse_count`], but a count too large for the type saturates, to fail its range check.
pub(crate) fn count(text: &str) -> Option<u64> {
    wide_count(text).map(|count| u64::try_from(count).unwrap_or(u64::MAX))
}

fn wide_count(text: &str) -> Option<u128> {
    let whole_number = |digits: &str| {
        let digits = digits.strip_prefix('+').unwrap_or(digits);
        number(digits).map(|_| digits.parse().unwrap_or(u128::MAX))
    };
    let text = trimmed(text);
    // Any other comma may be a decimal point, as in `1,5e6`.
    let in_thousands =
        text.split(',').skip(1).all(|group| group.len() == 3 && number(group).is_some());
    let plain = text.replace(|c| c == '_' || (c == ',' && in_thousands), "");
    let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let zeros = whole_number(exponent)?.checked_sub(fraction.len() as u128)?;
    let digits = whole_number(&format!("{whole}{fraction}"))?;
    Some(digits.saturating_mul(10u128.pow(zeros.min(20) as u32)))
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
