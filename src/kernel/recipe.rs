//! The rules as the engines for two players read them.
//!
//! Every `match` here names all the values of its setting. So a new value does not compile until
//! somebody has decided how the kernels play it.

use super::runs::WINDOW;
use super::simd::Native;
use super::spoils::{Orders, orders};
use crate::cards::card::MAX_CARDS;
use crate::game::table::{Stacking, stacking_of};
use crate::{Down, Rules, Seat, Short, Upset, War, Won};

/// How one game of two is played.
#[derive(Clone, Copy)]
pub(super) struct Duel<'a> {
    pub cpu: Option<Native>,
    pub recipe: &'a Recipe,
    pub upset_gap: u8,
}

/// The two players are called 0 and 1, in seat order, wherever they sit.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    pub rules: Rules,
    /// By winner: how the table is picked up.
    pub stackings: [Stacking; 2],
    /// By winner: whose stack that starts with.
    pub leaders: [usize; 2],
    /// By winner: the stacking's byte shuffles.
    pub orders: [&'static Orders; 2],
    /// Whether a war's cards may have to be sorted or shuffled once they are gathered.
    pub reorders: bool,
    /// The cards that each player lays after a tie, or 0 if that varies or there are no wars.
    pub stride: u16,
    /// After a tie at the top of the window, a bit for each pair that a war can turn up within it.
    pub face_up: u16,
    pub has_chance: bool,
    pub can_cycle: bool,
    pub has_upsets: bool,
    pub swaps: Swaps,
    /// Whether won cards go to a side pile, which the turns must stop short of.
    pub has_piles: bool,
    /// Whether that pile stays out of play, so that reaching it ends the game.
    pub piles_stay_aside: bool,
    /// Whether a tie starts a war. Otherwise both players take their card back.
    pub fights: bool,
    /// Whether the game always ends when a player has too few cards for a war.
    pub short_is_fatal: bool,
}

impl Recipe {
    /// `rules` are those [for the game's players](Rules::for_players), of whom `seats` are left.
    #[inline]
    pub fn new(rules: &Rules, seats: [Seat; 2]) -> Self {
        let (first, first_start) = stacking_of(rules.pickup(seats[0]), Seat::FIRST);
        let (second, second_start) = stacking_of(rules.pickup(seats[1]), Seat::SECOND);
        let (has_piles, piles_stay_aside) = match rules.won() {
            Won::Under => (false, false),
            Won::ShuffledPile => (true, false),
            Won::Aside => (true, true),
        };
        let fights = match rules.war() {
            War::Tied | War::All => true,
            War::None => false,
        };
        let has_upsets = match rules.upset() {
            Upset::None => false,
            Upset::Lowest => true,
        };
        let stride = match rules.down() {
            Down::Count(down) if fights => down.min(MAX_CARDS as u32) as usize + 1,
            Down::Count(_) | Down::Rank => 0,
        };
        let face_up = (stride..WINDOW).step_by(stride.max(1)).fold(0, |bits, it| bits | 1 << it);
        let has_chance = rules.has_chance();
        let tosses = |stacking| has_chance && stacking == Stacking::Shuffled;
        let by_winner =
            |first: bool, second: bool| [first, second].map(|it| u32::from(it) * u32::MAX);
        Self {
            rules: *rules,
            stackings: [first, second],
            leaders: [first_start % 2, second_start % 2],
            orders: [orders(first), orders(second)],
            reorders: fights && [first, second].into_iter().any(|it| it.sorts() || tosses(it)),
            stride: stride as u16,
            face_up: if stride == 0 { 0 } else { face_up },
            has_chance,
            can_cycle: rules.can_cycle(),
            has_upsets,
            swaps: Swaps {
                for_coins: by_winner(tosses(first), tosses(second)),
                for_upsets: by_winner(has_upsets && first.sorts(), has_upsets && second.sorts()),
            },
            has_piles,
            piles_stay_aside,
            fights,
            short_is_fatal: match rules.short() {
                Short::Lose | Short::Draw => fights && !piles_stay_aside,
                Short::LastCard | Short::Shorten | Short::Reuse => false,
            },
        }
    }

    /// Whether turns without a war need more than comparing two cards and moving them in a fixed
    /// order. The loops are compiled twice, and are shorter without these extras.
    #[inline]
    pub fn has_extras(&self) -> bool {
        self.has_chance || self.has_upsets || self.has_piles
    }

    /// The orders in which the taker gathers a war's cards, and whose stack those start with.
    #[inline(always)]
    pub fn pickup(&self, taker: usize) -> (&'static Orders, usize) {
        (self.orders[taker], self.leaders[taker])
    }

    /// Whether the rank of each tie says how many cards are laid after it.
    #[inline(always)]
    pub fn lays_by_rank(&self) -> bool {
        self.fights && self.stride == 0
    }

    /// Whether the players in `seats` play in this way, under the same settings for their game.
    #[inline]
    pub fn fits(&self, rules: &Rules, seats: [Seat; 2]) -> bool {
        let is_same = |side: usize| {
            let (stacking, start) = stacking_of(rules.pickup(seats[side]), Seat::at(side));
            (stacking, start % 2) == (self.stackings[side], self.leaders[side])
        };
        is_same(0) && is_same(1) && rules.has_chance() == self.has_chance
    }
}

/// When the two cards of a turn without a war go under in the other order than the leader's first.
#[derive(Clone, Copy)]
pub(super) struct Swaps {
    /// By winner: all ones if a coin decides.
    pub for_coins: [u32; 2],
    /// By winner: all ones if they do after an upset. The winner's card is the lower one then.
    pub for_upsets: [u32; 2],
}

impl Swaps {
    #[inline(always)]
    pub fn has_coins(self) -> bool {
        self.for_coins != [0; 2]
    }

    #[inline(always)]
    pub fn are_possible(self) -> bool {
        self.has_coins() || self.for_upsets != [0; 2]
    }

    /// The turns to swap. The result and each argument have a bit for each turn.
    #[inline(always)]
    pub fn of(self, first_wins: u32, coins: u32, upsets: u32) -> u32 {
        let by_winner = |[first, second]: [u32; 2]| (first & first_wins) | (second & !first_wins);
        (coins & by_winner(self.for_coins)) | (upsets & by_winner(self.for_upsets))
    }
}
