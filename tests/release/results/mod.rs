//! Games give the results that they gave in each release.

mod cases;
mod v1_0_0;
mod v1_1_0;

const ENVELOPE_HEAD: usize = 24;
const ENVELOPE_TAIL: usize = 4;

/// The sections of a stored form that a release had. Later ones have higher tags, and follow them.
fn sections_up_to(last_tag: u64, stored: &[u8]) -> &[u8] {
    let body = &stored[ENVELOPE_HEAD..stored.len() - ENVELOPE_TAIL];
    let number = |place: usize| u64::from_le_bytes(body[place..][..8].try_into().unwrap());
    let mut end = 0;
    while end < body.len() && number(end) <= last_tag {
        end += 16 + number(end + 8) as usize;
    }
    &body[..end]
}

fn fnv1a(bytes: &[u8]) -> u64 {
    let mix = |state: u64, &byte: &u8| (state ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}
