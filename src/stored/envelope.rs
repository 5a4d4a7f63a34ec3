//! The header and the checksum around the sections, and the wording of refusals.

use crate::{Error, ErrorKind};

const VERSION: u32 = 1;
/// Magic, version, the length of the body, and a checksum of those three.
const HEADER_BYTES: usize = 24;
const CHECKSUM_BYTES: usize = 4;

/// What the bytes hold.
#[derive(Clone, Copy)]
pub(crate) enum Format {
    Statistics,
    Game,
}

impl Format {
    /// The line ends show up a transfer in text mode.
    fn magic(self) -> &'static [u8; 8] {
        match self {
            Self::Statistics => b"warsim\r\n",
            Self::Game => b"warpos\r\n",
        }
    }

    fn is(self, state: &str) -> String {
        match self {
            Self::Statistics => format!("the stored statistics are {state}"),
            Self::Game => format!("the saved game is {state}"),
        }
    }

    pub fn damaged(self, cause: &str) -> Error {
        Error::new(ErrorKind::Damaged, self.is(&format!("damaged: {cause}")))
    }

    pub fn newer(self, cause: &str) -> Error {
        let needs = match self {
            Self::Statistics => "the stored statistics need",
            Self::Game => "the saved game needs",
        };
        Error::new(ErrorKind::Newer, format!("{needs} a newer warsim: {cause}"))
    }

    fn something_else(self, bytes: &[u8]) -> Error {
        let message = match self {
            Self::Statistics if bytes.starts_with(Self::Game.magic()) => {
                "these are not stored warsim statistics, but a saved game"
            }
            Self::Game if bytes.starts_with(Self::Statistics.magic()) => {
                "this is not a saved warsim game, but stored statistics"
            }
            Self::Statistics => "these are not stored warsim statistics",
            Self::Game => "this is not a saved warsim game",
        };
        Error::new(ErrorKind::Damaged, message)
    }

    pub fn seal(self, body: &[u8]) -> Vec<u8> {
        let length = (body.len() as u64).to_le_bytes();
        let header = [&self.magic()[..], &VERSION.to_le_bytes(), &length].concat();
        [&header[..], &checksum(&header), body, &checksum(body)].concat()
    }

    /// The body, if the envelope is whole.
    pub fn open(self, bytes: &[u8]) -> Result<&[u8], Error> {
        let cut_off = |needed: u128| {
            let state = format!("cut off after {} of {needed} or more bytes", bytes.len());
            Error::new(ErrorKind::Truncated, self.is(&state))
        };
        if bytes.iter().zip(self.magic()).any(|(byte, magic)| byte != magic) {
            return Err(self.something_else(bytes));
        }
        let (header, rest) =
            bytes.split_at_checked(HEADER_BYTES).ok_or_else(|| cut_off(HEADER_BYTES as u128))?;
        let header =
            checked(header).ok_or_else(|| self.damaged("the header's checksum is wrong"))?;
        let little_endian =
            |bytes: &[u8]| bytes.iter().rfold(0, |number, &byte| number << 8 | u128::from(byte));
        match little_endian(&header[8..12]) {
            0 => return Err(self.damaged("there is no format version 0")),
            version if version > VERSION.into() => {
                return Err(self.newer(&format!(
                    "the format is version {version}, and this release reads up to {VERSION}"
                )));
            }
            _ => {}
        }
        let needed = little_endian(&header[12..]) + (HEADER_BYTES + CHECKSUM_BYTES) as u128;
        match bytes.len() as u128 {
            length if length < needed => Err(cut_off(needed)),
            length if length > needed => Err(self.damaged("other bytes follow the end")),
            _ => checked(rest).ok_or_else(|| self.damaged("the checksum is wrong")),
        }
    }
}

/// CRC-32 as in zlib and PNG.
fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let shift = |crc: u32, _| (crc >> 1) ^ (0xedb8_8320 * (crc & 1));
    (!bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))).to_le_bytes()
}

/// The bytes before a checksum, if it is right.
fn checked(bytes: &[u8]) -> Option<&[u8]> {
    bytes.split_last_chunk().filter(|&(data, sum)| checksum(data) == *sum).map(|(data, _)| data)
}
