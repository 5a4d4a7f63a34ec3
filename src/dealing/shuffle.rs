//! From a seed and a game number to an order of the cards. It is frozen: see `docs/seeds.md`.

use std::ops::Range;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;

use crate::cards::card::MAX_CARDS;
use crate::cards::seat::BySeat;
use crate::dealing::named::NamedHand;
use crate::dealing::random::{Purpose, draw_group, draws, generator};

pub(crate) const BLOCK_WORDS: usize = 16;

/// How the places of a deal are mixed, in the order in which they use the random words.
pub(crate) struct Parts {
    /// The places that are shuffled separately: the deck without its named cards, or each hand.
    /// Unused parts are empty, and a place that is in no part keeps its card.
    pub shuffled: BySeat<Range<usize>>,
    /// The hands that named cards are then mixed into.
    pub named: BySeat<Option<NamedHand>>,
}

/// Shuffles consecutive games. Block `j` of game `g` is block `g` of ChaCha8's stream `j`.
pub(crate) struct Shuffler {
    seed: u64,
    game: u64,
    /// Stream 0, at the next game's block. It is all that most deals of 52 cards need.
    first_blocks: ChaCha8Rng,
}

fn stream_at(seed: u64, stream: u64, game: u64) -> ChaCha8Rng {
    let mut blocks = generator(seed, Purpose::Deals, stream);
    blocks.set_word_pos(u128::from(game) * BLOCK_WORDS as u128);
    blocks
}

fn next_block(blocks: &mut ChaCha8Rng) -> [u32; BLOCK_WORDS] {
    let mut bytes = [[0; 4]; BLOCK_WORDS];
    blocks.fill_bytes(bytes.as_flattened_mut());
    bytes.map(u32::from_le_bytes)
}

impl Shuffler {
    pub fn new(seed: u64, first_game: u64) -> Self {
        Self { seed, game: first_game, first_blocks: stream_at(seed, 0, first_game) }
    }

    /// Gives `code` the next game's draw for each place but the first of each part, and for the place
    /// of each named card but one that starts its hand.
    pub fn draw_next(&mut self, parts: &Parts, code: &mut [u8; MAX_CARDS]) {
        let mut words = Words {
            block: next_block(&mut self.first_blocks),
            used: 0,
            seed: self.seed,
            game: self.game,
        };
        for part in &parts.shuffled {
            draws(
                (part.len(), 0),
                #[inline(always)]
                || words.next(),
                #[inline(always)]
                |i, draw| code[(part.start + i) % MAX_CARDS] = draw,
            );
        }
        for hand in parts.named.iter().flatten() {
            words.draw_for_named(hand, code);
        }
        self.game = self.game.wrapping_add(1);
    }

    /// Shuffles the next game's cards, which are sorted within each part.
    pub fn shuffle_next<C>(&mut self, parts: &Parts, cards: &mut [C]) {
        let mut code = [0; MAX_CARDS];
        self.draw_next(parts, &mut code);
        // From the last place to the first, each takes the card that its draw names of those left.
        for part in &parts.shuffled {
            for place in part.clone().rev() {
                cards[part.start + usize::from(code[place])..=place].rotate_left(1);
            }
        }
        parts.named.iter().flatten().for_each(|hand| hand.mix_in(cards, |place| code[place]));
    }
}

/// One game's random words.
struct Words {
    block: [u32; BLOCK_WORDS],
    used: usize,
    seed: u64,
    game: u64,
}

impl Words {
    #[inline(always)]
    fn next(&mut self) -> u32 {
        if self.used > 0 && self.used.is_multiple_of(BLOCK_WORDS) {
            self.next_stream();
        }
        self.used += 1;
        self.block[(self.used - 1) % BLOCK_WORDS]
    }

    #[inline(never)]
    fn draw_for_named(&mut self, hand: &NamedHand, code: &mut [u8; MAX_CARDS]) {
        let mut use_if_named = |i: usize, draw| {
            if let Some(index) = i.checked_sub(hand.share()) {
                code[hand.named.start + index] = draw;
            }
        };
        for group in hand.groups() {
            draw_group(group, hand.places.len(), &mut || self.next(), &mut use_if_named);
        }
    }

    #[cold]
    fn next_stream(&mut self) {
        self.block =
            next_block(&mut stream_at(self.seed, (self.used / BLOCK_WORDS) as u64, self.game));
    }
}
