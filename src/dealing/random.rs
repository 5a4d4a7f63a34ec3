//! From a seed to exactly uniform draws. All of it is frozen: see `docs/seeds.md`.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use crate::cards::card::MAX_CARDS;
use crate::{Error, ErrorKind};

/// A new seed from the operating system.
///
/// Any `u64` is a seed, but a fresh one has at most 15 digits, which a spreadsheet keeps exactly.
///
/// # Errors
/// The operating system has no randomness to give. On `wasm32-unknown-unknown` there is no operating
/// system, so this always fails: take a seed from the page, such as from `crypto.getRandomValues`.
pub fn fresh_seed() -> Result<u64, Error> {
    system_bits().map(|bits| bits % 10u64.pow(15)).map_err(|cause| {
        Error::new(
            ErrorKind::System,
            format!("no fresh seed from the system ({cause}): give a seed"),
        )
    })
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn system_bits() -> Result<u64, rand::rngs::SysError> {
    rand::TryRng::try_next_u64(&mut rand::rngs::SysRng)
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn system_bits() -> Result<u64, &'static str> {
    Err("WebAssembly has no source of randomness")
}

/// Each use of a seed has a key of its own, so that none can overlap another.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Deals = 0,
    Shuffles = 1,
    Coins = 2,
}

pub(crate) fn key(seed: u64, purpose: Purpose) -> [u8; 32] {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8] = purpose as u8;
    key
}

pub(crate) fn generator(seed: u64, purpose: Purpose, stream: u64) -> ChaCha8Rng {
    let mut generator = ChaCha8Rng::from_seed(key(seed, purpose));
    generator.set_stream(stream);
    generator
}

/// The draws `first..end`, which come out of one 32-bit word. Draw `i` is uniform on `0..=i`.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub first: usize,
    pub end: usize,
    /// The number of ways that the draws can fall.
    pub ways: u32,
    /// A word is rejected if what the draws leave of it is below this.
    pub threshold: u32,
}

impl Group {
    #[inline(always)]
    pub fn rejects(&self, word: u32) -> bool {
        word.wrapping_mul(self.ways) < self.threshold
    }
}

/// Leaving 12 bits of each word spare keeps rejections to one standard deal in 3,000.
const MAX_WAYS: u64 = 1 << 20;
/// The last group of a shuffle may run past its last card.
pub(crate) const MAX_DRAWS: usize = MAX_CARDS + 2;

const fn group_from(first: usize) -> Group {
    let (mut end, mut ways) = (first, 1);
    while ways * (end as u64 + 1) <= MAX_WAYS {
        end += 1;
        ways *= end as u64;
    }
    Group { first, end, ways: ways as u32, threshold: ((1 << 32) % ways) as u32 }
}

/// Every group holds at least two draws, so this many cover any shuffle.
pub(crate) const GROUPS: [Group; MAX_CARDS / 2] = {
    let mut groups = [group_from(1); MAX_CARDS / 2];
    let mut index = 1;
    while index < groups.len() {
        groups[index] = group_from(groups[index - 1].end);
        index += 1;
    }
    groups
};

/// The groups that a shuffle of `cards` cards uses.
#[inline]
pub(crate) fn groups(cards: usize) -> impl Iterator<Item = &'static Group> {
    GROUPS.iter().take_while(move |group| group.first < cards)
}

/// Passes `use_draw` each `i` in `1..cards`, with a number that is uniform on `0..=i`.
///
/// This is the batched method of Brackett-Rozinsky and Lemire. It leaves out the draws of the first
/// `groups_done` groups.
#[inline(always)]
pub(crate) fn draws(
    (cards, groups_done): (usize, usize),
    mut next_word: impl FnMut() -> u32,
    mut use_draw: impl FnMut(usize, u8),
) {
    // Spelled out for the groups of a standard deck, so that their bounds become constants.
    macro_rules! unrolled {
        ($($index:literal)*) => {{
            $(if groups_done <= $index && !draw_group(&GROUPS[$index], cards, &mut next_word, &mut use_draw) {
                return;
            })*
            [$($index),*].len()
        }};
    }
    let done = unrolled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13);
    for group in groups(cards).skip(done) {
        draw_group(group, cards, &mut next_word, &mut use_draw);
    }
}

/// Says whether the shuffle may need more groups.
#[inline(always)]
pub(crate) fn draw_group(
    group: &Group,
    cards: usize,
    next_word: &mut impl FnMut() -> u32,
    use_draw: &mut impl FnMut(usize, u8),
) -> bool {
    if group.first >= cards {
        return false;
    }
    let mut word = next_word();
    while group.rejects(word) {
        word = next_word();
    }
    for i in group.first..group.end {
        if i >= cards {
            return false;
        }
        let product = u64::from(word) * (i as u64 + 1);
        use_draw(i, (product >> 32) as u8);
        word = product as u32;
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_cover_every_draw_once_and_accept_a_whole_multiple_of_their_ways() {
        let mut next = 1;
        for group in groups(MAX_CARDS) {
            assert_eq!(group.first, next);
            assert_eq!((group.first as u32 + 1..=group.end as u32).product::<u32>(), group.ways);
            assert_eq!(((1 << 32) - u64::from(group.threshold)) % u64::from(group.ways), 0);
            next = group.end;
        }
        assert!((MAX_CARDS..=MAX_DRAWS).contains(&next));
        assert_eq!(groups(52).count(), 14);
    }

    #[test]
    fn a_rejected_word_is_replaced_by_the_next() {
        let mut words = [0, u32::MAX].into_iter();
        let mut drawn = Vec::new();
        draws((4, 0), || words.next().unwrap(), |_, draw| drawn.push(draw));
        assert_eq!(drawn, [1, 2, 3]);
    }
}
