//! Stepping many turns, with short cuts for those between two players after which both still have a
//! card in hand. Each does just what the referee would, or else leaves the turn to it.

use std::hint::select_unpredictable;

use super::moment::count_at_limit;
use super::referee::Verdict;
use super::seats::Seats;
use super::table::Stacking;
use super::war::cards_owed;
use crate::{AtLimit, Game, Seat, War, Won};

impl Game {
    /// Steps until the game ends or has this many turns, and calls `after` with each. That is told how
    /// many cards were won, so that the compiler knows it for the common turns.
    #[inline(always)]
    pub(crate) fn step_until<E>(
        &mut self,
        turns: u64,
        mut after: impl FnMut(&mut Self, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let rules = self.rules();
        let is_counted = rules.at_limit() == AtLimit::Count;
        let last_common = if is_counted { turns.min(rules.limit() - 1) } else { turns };
        while self.goes_on(turns) {
            // The first two seats get a copy of the code in which every address is a constant.
            if self.state.in_game == Seats::first(2) {
                self.play_common_turns(Seat::BOTH, last_common, &mut after)?;
            } else if let Some(seats) = self.state.in_game.pair() {
                self.play_common_turns(seats, last_common, &mut after)?;
            }
            if self.turns() < turns {
                self.play_any_turn();
                after(self, self.last_turn().map_or(0, |turn| turn.won().len()))?;
            }
        }
        Ok(())
    }

    /// Plays turns without a tie or an upset, as most are. Who wins one is a coin toss, which a CPU
    /// cannot predict, so nothing here branches on the winner.
    #[inline(always)]
    fn play_common_turns<E>(
        &mut self,
        seats @ [one, other]: [Seat; 2],
        mut turns: u64,
        after: &mut impl FnMut(&mut Self, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let has_piles = self.rules().won() != Won::Under;
        let upset_square = i32::from(self.referee.upset_gap).pow(2);
        let [ours, theirs] = [one, other].map(|seat| self.referee.stackings[seat.index()]);
        // Bit 0 is for a turn that `one` wins, and bit 1 for a turn that `other` does.
        let bits = |ours: bool, theirs: bool| u64::from(ours) | u64::from(theirs) << 1;
        let swaps = bits(starts_with_second(seats, ours.1), starts_with_second(seats, theirs.1));
        let shuffles = bits(ours.0 == Stacking::Shuffled, theirs.0 == Stacking::Shuffled);
        if has_piles {
            let in_hand = self.state.in_hand(one).min(self.state.in_hand(other));
            turns = turns.min(self.turns() + in_hand.saturating_sub(1) as u64);
        }
        // While `one` has so many cards, each player has two or more.
        let safe = 2..self.state.count(one) + self.state.count(other) - 1;
        self.referee.table.set_laid(seats, 1);
        while self.turns() < turns && safe.contains(&self.state.count(one)) {
            let (table, game) = (&mut self.referee.table, &mut self.state);
            let lead =
                i32::from(game.top(one).rank_byte()) - i32::from(game.top(other).rank_byte());
            if lead == 0 || lead * lead == upset_square {
                break;
            }
            let winner = usize::from(lead < 0);
            let taker = Seat::at(one.index() + winner * (other.index() - one.index()));
            let mut swaps = swaps;
            if shuffles != 0
                && let Some(chance) = &mut game.chance
            {
                swaps |= shuffles * (chance.coins(game.counters.turns) & 1);
            }
            let (ours, theirs) = (game.top(one), game.top(other));
            (table.stacks[one.index()][0], table.stacks[other.index()][0]) = (ours, theirs);
            let won =
                select_unpredictable(swaps >> winner & 1 == 1, [theirs, ours], [ours, theirs]);
            game.rings[one.index()].trade(won, 2 - 2 * winner);
            game.rings[other.index()].trade(won, 2 * winner);
            if has_piles {
                game.piled[taker.index()] += 2;
            }
            table.gathered[..2].copy_from_slice(&won);
            game.counters.turns += 1;
            game.counters.cards += 1;
            self.last = Some(Verdict { taker: Some(taker), ties: 0 });
            after(self, 2)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn play_any_turn(&mut self) {
        let verdict = match self.state.in_game {
            seats if seats == Seats::first(2) => self.play_common_war(Seat::BOTH),
            seats => seats.pair().and_then(|seats| self.play_common_war(seats)),
        };
        self.last = Some(verdict.unwrap_or_else(|| self.referee.play_turn(&mut self.state)));
        count_at_limit(&self.referee.rules, &mut self.state);
    }

    /// A turn with wars or an upset. Its cards leave the hands only once they are known to suffice.
    #[inline(always)]
    fn play_common_war(&mut self, seats @ [one, other]: [Seat; 2]) -> Option<Verdict> {
        let Self { referee, state: game, .. } = self;
        let rules = &referee.rules;
        let in_hand = game.in_hand(one).min(game.in_hand(other));
        let (mut laid, mut owed, mut ties) = (0, 1, 0);
        let [ours, theirs] = loop {
            if owed >= in_hand - laid || rules.war() == War::None {
                return None;
            }
            let card = |seat: Seat, place| game.rings[seat.index()].below_top(place);
            let last = laid + owed - 1;
            while laid <= last {
                referee.table.place(one, laid, card(one, laid), laid == last);
                referee.table.place(other, laid, card(other, laid), laid == last);
                laid += 1;
            }
            let up @ [ours, theirs] = [card(one, last).rank_byte(), card(other, last).rank_byte()];
            if ours != theirs {
                break up;
            }
            (owed, ties) = (cards_owed(rules, ours), ties + 1);
        };
        seats.iter().for_each(|seat| game.rings[seat.index()].skip(laid));
        referee.table.set_laid(seats, laid);
        game.counters.turns += 1;
        game.counters.cards += laid as u64;
        game.counters.count_ties(ties);
        let is_upset = ours.abs_diff(theirs) == referee.upset_gap;
        let taker = select_unpredictable((ours > theirs) != is_upset, one, other);
        let is_swapped = starts_with_second(seats, referee.stackings[taker.index()].1);
        let order = [seats[usize::from(is_swapped)], seats[usize::from(!is_swapped)]];
        referee.pick_up(game, taker, order.iter().copied());
        Some(Verdict { taker: Some(taker), ties })
    }
}

/// Whether going clockwise from the index `start` comes to the second of these seats first.
#[inline(always)]
fn starts_with_second([one, other]: [Seat; 2], start: usize) -> bool {
    (one.index() < start) & (start <= other.index())
}

#[test]
fn stepping_does_just_what_the_referee_does() {
    use crate::{Dealer, Game, Pickup};

    let others = ["krig", "down=0,upset=lowest", "down=rank", "won=shuffled-pile", "won=aside"];
    let orders = ["winner", "loser", "seat", "loser-pairs", "natural", "sorted", "ascending"];
    for (number, order) in (0..).zip(orders.into_iter().chain(["shuffled"])) {
        for (other, players) in others.into_iter().flat_map(|other| [(other, 2), (other, 4)]) {
            let rules: crate::Rules = format!("{other},pickup={order}").parse().unwrap();
            let rules = rules.with_pickup_for(Seat::at(number as usize % 2), Pickup::SeatPairs);
            let dealer = Dealer::default().with_players(players).unwrap();
            let mut game = dealer.replay(&rules, 1, number).unwrap();
            let mut plain: Game = game.clone();
            while game.step().is_some_and(|turn| turn.number() < 400) {
                plain.last = Some(plain.referee.play_turn(&mut plain.state));
                assert_eq!(game.to_bytes(), plain.to_bytes(), "{rules}");
                assert_eq!(
                    game.referee.table.gathered(),
                    plain.referee.table.gathered(),
                    "{rules}"
                );
            }
        }
    }
}
