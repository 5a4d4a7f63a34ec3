//! Short cuts for stepping: the turns between two players after which both still have a card in
//! hand. Each does just what [`Referee::play_turn`] would, or else leaves the turn to that.

use std::hint::select_unpredictable;

use super::referee::{Referee, Verdict};
use super::seats::Seats;
use super::state::State;
use super::table::{Ranked, Weave};
use super::war::cards_owed;
use crate::{Seat, War, Won};

impl<C: Ranked> Referee<C> {
    /// A turn without a tie or an upset, as most are. Who wins it is a coin toss, which a CPU
    /// cannot predict, so nothing here branches on the winner. Gives the cards won too.
    #[inline(always)]
    pub fn play_common_turn(&mut self, game: &mut State<C>) -> Option<(Verdict, [C; 2])> {
        // The first two seats get a copy of the code in which every address is a constant.
        match game.in_game {
            seats if seats == Seats::first(2) => self.play_between(Seat::BOTH, game),
            seats => self.play_between(seats.pair()?, game),
        }
    }

    #[inline(always)]
    fn play_between(
        &mut self,
        [one, other]: [Seat; 2],
        game: &mut State<C>,
    ) -> Option<(Verdict, [C; 2])> {
        let (ours, theirs) = (game.rings[one.index()].top(), game.rings[other.index()].top());
        let gap = ours.rank().abs_diff(theirs.rank());
        if gap == 0 || gap == self.upset_gap || game.in_hand(one) < 2 || game.in_hand(other) < 2 {
            return None;
        }
        let taker = select_unpredictable(ours.rank() > theirs.rank(), one, other);
        let is_swapped = match (self.weaves[taker.index()], &mut game.chance) {
            ((Weave::Shuffled, _), Some(chance)) => chance.coins(game.counters.turns) & 1 == 1,
            ((_, start), _) => (one.index() < start) & (start <= other.index()),
        };
        let won = [
            select_unpredictable(is_swapped, theirs, ours),
            select_unpredictable(is_swapped, ours, theirs),
        ];
        for seat in [one, other] {
            let gained = 2 * usize::from(seat == taker);
            game.rings[seat.index()].trade(won, gained);
            if self.rules.won() != Won::Under {
                game.piled[seat.index()] += gained as u16;
            }
        }
        self.table.place(one, 0, ours, true);
        self.table.place(other, 0, theirs, true);
        self.table.set_laid([one, other], 1);
        self.table.gathered_mut().copy_from_slice(&won);
        game.counters.turns += 1;
        game.counters.cards += 1;
        Some((Verdict { taker: Some(taker), ties: 0 }, won))
    }

    /// A turn with wars or an upset. Its cards leave the hands only once they are known to suffice.
    #[inline]
    pub fn play_common_war(&mut self, game: &mut State<C>) -> Option<Verdict> {
        let seats @ [one, other] = game.in_game.pair().filter(|_| self.rules.war() != War::None)?;
        let in_hand = game.in_hand(one).min(game.in_hand(other));
        let (mut laid, mut owed, mut ties) = (0, 1, 0);
        let [ours, theirs] = loop {
            if owed >= in_hand - laid {
                return None;
            }
            let card = |seat: Seat, place| game.rings[seat.index()].below_top(place);
            let last = laid + owed - 1;
            for place in laid..laid + owed {
                self.table.place(one, place, card(one, place), place == last);
                self.table.place(other, place, card(other, place), place == last);
            }
            let up @ [ours, theirs] = [card(one, last).rank(), card(other, last).rank()];
            laid += owed;
            if ours != theirs {
                break up;
            }
            (owed, ties) = (cards_owed(&self.rules, ours), ties + 1);
        };
        seats.into_iter().for_each(|seat| game.rings[seat.index()].skip(laid));
        self.table.set_laid(seats, laid);
        game.counters.turns += 1;
        game.counters.cards += laid as u64;
        (0..ties).for_each(|earlier| game.counters.count_tie(earlier));
        let is_upset = ours.abs_diff(theirs) == self.upset_gap;
        let taker = select_unpredictable((ours > theirs) != is_upset, one, other);
        self.pick_up(game, taker);
        Some(Verdict { taker: Some(taker), ties })
    }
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
                assert_eq!(game.table().gathered(), plain.table().gathered(), "{rules}");
            }
        }
    }
}
