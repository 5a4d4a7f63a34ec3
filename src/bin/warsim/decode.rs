//! Text as editors and spreadsheets save it, turned into UTF-8 while it streams.

use std::io::{self, BufRead, Read};

const READ_BYTES: usize = 1 << 16;
/// Enough to tell the encoding, and no more than the shortest deal has.
const TELLING_BYTES: usize = 3;

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, with Latin-1 for the bytes that are not.
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

/// Reads UTF-8, UTF-16 or Latin-1. It never waits for more input while it has text to give.
pub struct Decoded<R> {
    source: R,
    encoding: Option<Encoding>,
    /// Bytes that have been read, but do not yet make a whole character.
    raw: Vec<u8>,
    text: String,
    consumed: usize,
    is_at_end: bool,
}

impl<R: Read> Decoded<R> {
    pub fn new(source: R) -> Self {
        let (encoding, raw, text, consumed, is_at_end) = Default::default();
        Self { source, encoding, raw, text, consumed, is_at_end }
    }

    fn decode_more(&mut self) -> io::Result<()> {
        let mut bytes = [0; READ_BYTES];
        let read = self.source.read(&mut bytes)?;
        self.raw.extend(&bytes[..read]);
        self.is_at_end = read == 0;
        if self.encoding.is_none() && (self.is_at_end || self.raw.len() >= TELLING_BYTES) {
            self.encoding = Some(encoding_of(&self.raw)?);
        }
        let used = match self.encoding {
            None => 0,
            Some(Encoding::Bytes) => self.decode_bytes(),
            Some(Encoding::Utf16(unit)) => self.decode_utf16(unit),
        };
        self.raw.drain(..used);
        if self.is_at_end && !self.raw.is_empty() {
            return Err(io::Error::other("it looks like UTF-16, but ends in half a character"));
        }
        Ok(())
    }

    fn decode_bytes(&mut self) -> usize {
        let mut used = 0;
        for chunk in self.raw.utf8_chunks() {
            self.text += chunk.valid();
            used += chunk.valid().len();
            let may_go_on = !self.is_at_end && used + chunk.invalid().len() == self.raw.len();
            if !may_go_on {
                self.text.extend(chunk.invalid().iter().copied().map(char::from));
                used += chunk.invalid().len();
            }
        }
        used
    }

    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16) -> usize {
        let mut units: Vec<_> = self.raw.as_chunks().0.iter().copied().map(unit).collect();
        units.pop_if(|last| !self.is_at_end && (0xd800..0xdc00).contains(last));
        self.text += &String::from_utf16_lossy(&units);
        2 * units.len()
    }
}

fn encoding_of(start: &[u8]) -> io::Result<Encoding> {
    match start {
        [b'P', b'K', 3, ..] | [0xd0, 0xcf, 0x11, ..] => {
            Err(io::Error::other("it is a workbook or an archive: save it as CSV or text"))
        }
        [0xff, 0xfe, ..] | [_, 0, ..] => Ok(Encoding::Utf16(u16::from_le_bytes)),
        [0xfe, 0xff, ..] | [0, ..] => Ok(Encoding::Utf16(u16::from_be_bytes)),
        _ => Ok(Encoding::Bytes),
    }
}

impl<R: Read> BufRead for Decoded<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.consumed == self.text.len() && !self.is_at_end {
            self.text.clear();
            self.consumed = 0;
            self.decode_more()?;
        }
        Ok(&self.text.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, to: &mut [u8]) -> io::Result<usize> {
        let read = self.fill_buf()?.read(to)?;
        self.consume(read);
        Ok(read)
    }
}

#[test]
fn a_character_may_be_split_between_two_reads() {
    let text = "\u{feff}A♠ 🂡\u{a0}\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    for (bytes, expected) in [
        (Vec::from(text), text),
        (utf16(u16::to_le_bytes), text),
        (utf16(u16::to_be_bytes), text),
        (Vec::from(b"A\xa0K # p\xe5"), "A\u{a0}K # på"),
    ] {
        for cut in 1..bytes.len() {
            let decoded = io::read_to_string(Decoded::new(bytes[..cut].chain(&bytes[cut..])));
            assert_eq!(decoded.unwrap(), expected);
        }
    }
}
