//! One turn under any rules, for any number of players. This is the definition that every fast
//! path is held to.

use std::array;

use super::result::Ending;
use super::seats::Seats;
use super::snapshot::Cards;
use super::state::State;
use super::table::{Ranked, Stacking, Table, stacking_of};
use super::war::{Round, cards_owed, next_round};
use crate::cards::seat::BySeat;
use crate::{Rules, Seat, Upset, War};

#[derive(Clone, Copy)]
pub(crate) struct Verdict {
    /// Who took the table, if anyone did.
    pub taker: Option<Seat>,
    pub ties: u32,
}

/// The gap in rank at which the lower card wins: that from the game's lowest rank to its highest,
/// or 0 under rules without upsets.
#[inline]
pub(crate) fn upset_gap(rules: &Rules, (cards, sizes): Cards<impl Ranked>) -> u8 {
    match rules.upset() {
        Upset::None => 0,
        Upset::Lowest => {
            let [lowest, highest] = extremes(cards[..sizes.cards()].iter().map(|card| card.rank()));
            highest - lowest
        }
    }
}

/// The lowest and the highest of some ranks.
#[inline]
fn extremes(ranks: impl IntoIterator<Item = u8>) -> [u8; 2] {
    ranks.into_iter().fold([u8::MAX, 0], |[low, high], rank| [low.min(rank), high.max(rank)])
}

#[derive(Clone)]
pub(crate) struct Referee<C> {
    pub rules: Rules,
    pub upset_gap: u8,
    pub table: Table<C>,
    /// What each player's pick-up order means.
    pub stackings: BySeat<(Stacking, usize)>,
}

impl<C: Ranked> Referee<C> {
    pub fn new(rules: &Rules, upset_gap: u8) -> Self {
        let stackings =
            array::from_fn(|index| stacking_of(rules.pickup(Seat::at(index)), Seat::at(index)));
        Self { rules: *rules, upset_gap, table: Table::new(), stackings }
    }

    /// Plays one turn of a game that has not ended.
    pub fn play_turn(&mut self, game: &mut State<C>) -> Verdict {
        self.play_turn_with(game, |_, _, _| {})
    }

    /// As [`play_turn`](Self::play_turn), and calls `before_laying` whenever a seat is about to lay
    /// so many cards. That lets the solver leave their order open until then.
    #[inline(always)]
    pub fn play_turn_with(
        &mut self,
        game: &mut State<C>,
        mut before_laying: impl FnMut(&mut State<C>, Seat, usize),
    ) -> Verdict {
        game.counters.turns += 1;
        self.table.clear();
        let (mut round, mut ties) = (Round { staying: game.in_game, cards: 1 }, 0);
        let taker = loop {
            self.lay(game, &round, &mut before_laying);
            let (rank, leaders) = self.leaders(round.staying);
            if let Some(taker) = leaders.only() {
                break taker;
            }
            game.counters.count_tie(ties);
            ties += 1;
            let fighters = match self.rules.war() {
                War::Tied => leaders,
                War::All => round.staying,
                War::None => {
                    self.take_back(game);
                    return Verdict { taker: None, ties };
                }
            };
            match self.call_war(game, fighters, cards_owed(&self.rules, rank), &mut before_laying) {
                Ok(next) => round = next,
                Err(end) => {
                    game.end = Some(end);
                    return Verdict { taker: None, ties };
                }
            }
            if let Some(taker) = round.staying.only() {
                break taker;
            }
        };
        let (_, start) = self.stackings[taker.index()];
        self.pick_up(game, taker, game.in_game.clockwise_from(start));
        game.close_turn(&self.rules);
        Verdict { taker: Some(taker), ties }
    }

    /// Lays a round seat by seat, with each player's last card face up.
    #[inline]
    fn lay(
        &mut self,
        game: &mut State<C>,
        round: &Round,
        before_laying: &mut impl FnMut(&mut State<C>, Seat, usize),
    ) {
        let mut most = 0;
        for seat in round.staying {
            let count = round.cards.min(game.count(seat));
            before_laying(game, seat, count);
            (1..=count).for_each(|nth| self.table.lay(seat, game.draw(seat), nth == count));
            most = most.max(count);
        }
        game.counters.cards += most as u64;
    }

    /// The winning rank among the cards that are up, and who has it.
    #[inline]
    fn leaders(&self, seats: Seats) -> (u8, Seats) {
        let [lowest, highest] = extremes(seats.map(|seat| self.table.rank_up(seat)));
        let best = if highest - lowest == self.upset_gap { lowest } else { highest };
        (best, seats.those(|seat| self.table.rank_up(seat) == best))
    }

    /// Finds who fights the next round of a war, or else how the game ends.
    fn call_war(
        &mut self,
        game: &mut State<C>,
        mut fighters: Seats,
        owed: usize,
        before_laying: &mut impl FnMut(&mut State<C>, Seat, usize),
    ) -> Result<Round, Ending> {
        while !fighters.is_empty() {
            let round =
                next_round(&self.rules, owed, fighters, |it| game.playable(&self.rules, it))
                    .ok_or_else(|| Ending::broken_off(&self.rules, game.held()))?;
            // Between two players this ends the game, and the cards are left where they lie.
            if game.players == 2 && round.staying != fighters {
                let cards = fighters.map(|it| game.count(it) + self.table.stack(it).len()).sum();
                return Err(Ending::walkover(round.staying.only(), cards));
            }
            for seat in fighters.without(round.staying) {
                before_laying(game, seat, game.count(seat));
                self.give_up(game, seat);
            }
            if !round.staying.is_empty() {
                return Ok(round);
            }
            fighters = game.in_game.those(|seat| game.count(seat) > 0);
        }
        Err(Ending::walkover(None, 0))
    }

    /// Adds the player's hand and then side pile to the stack, as they are.
    fn give_up(&mut self, game: &mut State<C>, seat: Seat) {
        game.piled[seat.index()] = 0;
        (0..game.count(seat)).for_each(|_| self.table.lay(seat, game.draw(seat), false));
    }

    fn take_back(&self, game: &mut State<C>) {
        game.in_game.for_each(|seat| game.put(&self.rules, seat, self.table.stack(seat)));
        game.close_turn(&self.rules);
    }

    /// Gives the taker the stacks of these seats, which are in the order of picking up.
    #[inline(always)]
    pub(super) fn pick_up(
        &mut self,
        game: &mut State<C>,
        taker: Seat,
        seats: impl Iterator<Item = Seat> + Clone,
    ) {
        let (stacking, _) = self.stackings[taker.index()];
        let cards = self.table.gather(seats, stacking);
        if let (Stacking::Shuffled, Some(chance)) = (stacking, &mut game.chance) {
            chance.shuffle_won(cards, game.counters.turns - 1);
        }
        game.put(&self.rules, taker, cards);
    }
}
