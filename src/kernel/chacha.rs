//! Eight blocks of ChaCha8 side by side, a word of each to a vector.
//!
//! `rand_chacha` gives the same words a block after another, and they would need transposing.

use std::hint::black_box;

use super::bytes::at_mut;
use super::simd::{HALF, Simd, Vector, WIDTH};
use crate::dealing::random::{self, Purpose};
use crate::dealing::shuffle::BLOCK_WORDS;
use crate::game::chance::Word;

const CONSTANTS: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];
const DOUBLE_ROUNDS: usize = 4;
const ROTATE_16: [u8; HALF] = [2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13];
const ROTATE_8: [u8; HALF] = [3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14];

/// The blocks in one call.
pub(super) const BLOCKS: usize = WIDTH / 4;

/// Writes the blocks at these places, each a number and a stream, one block after another.
#[inline(never)]
pub(super) fn write_blocks<S: Simd>(
    cpu: S,
    (seed, purpose): (u64, Purpose),
    places: [[u64; 2]; BLOCKS],
    made: &mut [Word],
) {
    cpu.enter(
        #[inline(always)]
        || {
            let mut lanes = [cpu.splat32(0); 4];
            for (index, lanes) in lanes.iter_mut().enumerate() {
                let mut halves = [0; WIDTH];
                for (half, place) in halves.as_chunks_mut().0.iter_mut().zip(places) {
                    *half = ((place[index / 2] >> (32 * (index % 2))) as u32).to_le_bytes();
                }
                *lanes = cpu.load(&halves);
            }
            let (mut words, made) =
                (blocks(cpu, &key(seed, purpose), lanes), made.as_flattened_mut());
            // Two perfect shuffles turn four words of four blocks, in each half, the other way.
            for (quarter, words) in words.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                for _ in 0..2 {
                    let [a, b, c, d] = *words;
                    *words = [a.zip_low32(c), a.zip_high32(c), b.zip_low32(d), b.zip_high32(d)];
                }
                for (block, words) in words.iter().enumerate() {
                    words.store_low(at_mut(made, (4 * block + quarter) * HALF));
                    words.store_high(at_mut(made, (4 * (block + 4) + quarter) * HALF));
                }
            }
        },
    );
}

#[inline]
pub(super) fn key(seed: u64, purpose: Purpose) -> [u32; 8] {
    let key = random::key(seed, purpose);
    std::array::from_fn(|word| u32::from_le_bytes(key.as_chunks().0[word]))
}

/// The blocks at these `places`: the low and high words of their numbers, and then of their streams.
#[inline(always)]
pub(super) fn blocks<S: Simd>(
    cpu: S,
    key: &[u32; 8],
    places: [S::Vector; 4],
) -> [S::Vector; BLOCK_WORDS] {
    let mut input = [cpu.splat32(0); BLOCK_WORDS];
    for index in 0..4 {
        input[index] = cpu.splat32(CONSTANTS[index]);
        input[4 + index] = cpu.splat32(key[index]);
        input[8 + index] = cpu.splat32(key[4 + index]);
        input[12 + index] = places[index];
    }
    // Hidden from the compiler, which would otherwise make two shuffles of the first.
    let rotations = black_box([cpu.load_twice(&ROTATE_16), cpu.load_twice(&ROTATE_8)]);
    let mut words = input;
    for _ in 0..DOUBLE_ROUNDS {
        quarter_round(rotations, &mut words, [0, 4, 8, 12]);
        quarter_round(rotations, &mut words, [1, 5, 9, 13]);
        quarter_round(rotations, &mut words, [2, 6, 10, 14]);
        quarter_round(rotations, &mut words, [3, 7, 11, 15]);
        quarter_round(rotations, &mut words, [0, 5, 10, 15]);
        quarter_round(rotations, &mut words, [1, 6, 11, 12]);
        quarter_round(rotations, &mut words, [2, 7, 8, 13]);
        quarter_round(rotations, &mut words, [3, 4, 9, 14]);
    }
    for index in 0..BLOCK_WORDS {
        words[index] = words[index].add32(input[index]);
    }
    words
}

#[inline(always)]
fn quarter_round<V: Vector>(rotations: [V; 2], x: &mut [V; BLOCK_WORDS], [a, b, c, d]: [usize; 4]) {
    for (whole_bytes, bits) in [(rotations[0], 12), (rotations[1], 7)] {
        x[a] = x[a].add32(x[b]);
        x[d] = (x[d] ^ x[a]).shuffle(whole_bytes);
        x[c] = x[c].add32(x[d]);
        let mixed = x[b] ^ x[c];
        x[b] = mixed.shl32(bits) | mixed.shr32(32 - bits);
    }
}
