//! The header and the checksum around the sections.

use super::{damaged, newer};
use crate::{Error, ErrorKind};

/// The line ends show up a transfer in text mode.
const MAGIC: [u8; 8] = *b"warsim\r\n";
const VERSION: u32 = 1;
/// Magic, version, the length of the body, and a checksum of those three.
const HEADER_BYTES: usize = 24;
const CHECKSUM_BYTES: usize = 4;

/// CRC-32 as in zlib and PNG.
fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let shift = |crc: u32, _| (crc >> 1) ^ (0xedb8_8320 * (crc & 1));
    (!bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))).to_le_bytes()
}

pub(super) fn seal(body: &[u8]) -> Vec<u8> {
    let header = [&MAGIC[..], &VERSION.to_le_bytes(), &(body.len() as u64).to_le_bytes()].concat();
    [&header[..], &checksum(&header), body, &checksum(body)].concat()
}

pub(super) fn open(bytes: &[u8]) -> Result<&[u8], Error> {
    let cut_off = |needed: u128| {
        let message = format!(
            "the stored statistics are cut off after {} of {needed} or more bytes",
            bytes.len()
        );
        Error::new(ErrorKind::Truncated, message)
    };
    if bytes.iter().zip(MAGIC).any(|(&byte, magic)| byte != magic) {
        return Err(Error::new(ErrorKind::Damaged, "these are not stored warsim statistics"));
    }
    let (header, rest) =
        bytes.split_at_checked(HEADER_BYTES).ok_or_else(|| cut_off(HEADER_BYTES as u128))?;
    let header = checked(header).ok_or_else(|| damaged("the header's checksum is wrong"))?;
    let little_endian =
        |bytes: &[u8]| bytes.iter().rfold(0, |number, &byte| number << 8 | u128::from(byte));
    match little_endian(&header[8..12]) {
        0 => return Err(damaged("there is no format version 0")),
        version if version > VERSION.into() => {
            return Err(newer(&format!(
                "their format is version {version}, and this release reads up to {VERSION}"
            )));
        }
        _ => {}
    }
    let needed = little_endian(&header[12..]) + (HEADER_BYTES + CHECKSUM_BYTES) as u128;
    match bytes.len() as u128 {
        length if length < needed => Err(cut_off(needed)),
        length if length > needed => Err(damaged("other bytes follow them")),
        _ => checked(rest).ok_or_else(|| damaged("the checksum is wrong")),
    }
}

/// The bytes before a checksum, if it is right.
fn checked(bytes: &[u8]) -> Option<&[u8]> {
    bytes.split_last_chunk().filter(|&(data, sum)| checksum(data) == *sum).map(|(data, _)| data)
}

#[test]
fn the_checksum_gives_the_published_check_value() {
    assert_eq!(checksum(b"123456789"), 0xcbf4_3926_u32.to_le_bytes());
}
