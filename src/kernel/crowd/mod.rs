//! One game of three or more players, for as long as that many have cards.
//!
//! As between two players, the turns up to the next tie are a *run*, and can be compared at once.
//! The next eight cards of a hand fit in a `u64`, so this takes no special instructions:
//!
//! ```text
//! turn          1    2    3    4    5    6    7    8
//! player 1      9    4    K    7    2    Q    8    3
//! player 2      6    A    3    5    J    5    8    T
//! player 3      2    9    Q    7    4    K    6    A
//! best          9    A    K    7    J    K    8    A
//! who has it    1    2    1   1,3   2    3   1,2   3
//! the run       ^^^^^^^^^^^
//!
//! player 1 gets 9 6 2 and K 3 Q, and player 2 gets A 9 4. Then players 1 and 3 fight a war.
//! ```
//!
//! `run` plays those turns, and `war` the turn that stops them. They keep their cards in `hands`.

mod hands;
mod run;
mod war;

pub(super) use hands::{Buffers, blank_buffers};

use super::simd::Native;
use crate::engine::cancel::{CancelCheck, Cancelled};
use crate::game::chance::Chance;
use crate::game::proof::{Engine, Halt};
use crate::game::result::Ending;
use crate::game::seats::Seats;
use crate::game::snapshot::Snapshot;
use crate::{Rules, Won};
use hands::{Hands, Play, span};
use run::Circle;

pub(super) struct Crowd<'a, 'p> {
    pub cpu: Option<Native>,
    pub rules: &'a Rules,
    pub upset_gap: u8,
    pub chance: Option<&'a mut Chance>,
    pub cancel: &'a mut CancelCheck<'p>,
    pub buffers: &'a mut Buffers,
}

impl Engine for Crowd<'_, '_> {
    #[inline(never)]
    fn play_to(
        &mut self,
        game: &mut Snapshot,
        turns: u64,
        mark: Option<&Snapshot>,
    ) -> Result<Halt, Cancelled> {
        let (first_turn, span) = (game.turns(), span(game.sizes.cards()));
        let mut play = Play {
            cpu: self.cpu,
            rules: self.rules,
            upset_gap: self.upset_gap,
            chance: self.chance.as_deref_mut(),
            hands: Hands::new(self.buffers, self.rules),
            rewind_at: game.counters.cards + span,
            counters: &mut game.counters,
            end: None,
            last_turn: turns,
            mark,
        };
        play.hands.load(&game.ranks, &game.sizes);
        let halt = loop {
            if play.counters.cards >= play.rewind_at {
                play.hands.rewind();
                play.rewind_at = play.counters.cards + span;
                self.cancel.count(span)?;
            }
            let is_at_mark = match play.hands.players {
                ..3 => break Halt::HandedOver,
                _ if play.counters.turns >= turns => break Halt::Done,
                3 => play.while_all_can::<3>(),
                4 => play.while_all_can::<4>(),
                5 => play.while_all_can::<5>(),
                6 => play.while_all_can::<6>(),
                7 => play.while_all_can::<7>(),
                _ => play.while_all_can::<8>(),
            };
            if play.end.is_some() {
                break Halt::Done;
            } else if is_at_mark {
                break Halt::AtMark;
            }
        };
        match play.end {
            Some(end) => game.end = Some(end),
            None => play.hands.save(&mut game.ranks, &mut game.sizes),
        }
        self.cancel.count((game.turns() - first_turn).min(span)).map(|()| halt)
    }
}

impl Play<'_> {
    /// Plays until one of the `N` players cannot, or up to the last turn, a rewind or the mark. Says
    /// whether it is the mark.
    ///
    /// It is compiled for each number of players, so that no loop over them is left.
    #[inline(never)]
    fn while_all_can<const N: usize>(&mut self) -> bool {
        let (circle, mut is_at_mark) = (Circle::<N>::of(self), false);
        while !is_at_mark && self.counters.turns < self.last_turn {
            let most = (0..N).map(|place| self.hands.in_hand(place)).fold(usize::MAX, usize::min);
            if self.counters.cards >= self.rewind_at || (most == 0 && !self.refill::<N>()) {
                break;
            } else if most == 0 {
                continue;
            }
            let most = (self.last_turn - self.counters.turns).min(most as u64) as usize;
            if let Some((tied, rank)) = self.run(&circle, most)
                && !self.fight(&circle, tied, rank)
            {
                return false;
            }
            is_at_mark = self.mark.is_some_and(|mark| self.hands.are_at::<N>(mark));
        }
        self.close_turn::<N>();
        is_at_mark
    }

    /// Shuffles the side piles of those whose hands are empty, and says whether all can play on.
    #[inline(always)]
    fn refill<const N: usize>(&mut self) -> bool {
        let (hands, all) = (&mut self.hands, Seats::first(N));
        let Some(chance) = self.chance.as_mut().filter(|_| hands.with_cards(N) == all) else {
            return false;
        };
        let empty = all.those(|place| hands.in_hand(place.index()) == 0);
        empty.for_each(|place| hands.refill(self.cpu, chance, place.index(), 1));
        true
    }

    /// Notes who went out in the turn just played, and whether that ends the game.
    #[inline(always)]
    fn close_turn<const N: usize>(&mut self) {
        let is_over = match self.rules.won() {
            Won::Under | Won::ShuffledPile => !self.hands.with_cards(N).are_several(),
            Won::Aside => (0..N).any(|place| self.hands.in_hand(place) == 0),
        };
        if is_over {
            self.end = Some(Ending::by_count(self.hands.held()));
            return;
        }
        let gone = self.hands.close_up::<N>();
        if !gone.is_empty() {
            self.counters.count_out(gone);
        }
    }
}
