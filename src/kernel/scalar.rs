//! One game at a time: runs of turns without a war in a loop with no winner to guess, single wars
//! from a table, and everything else by the referee.

use super::simd::Simd;
use super::supply::Supply;
use super::watch::Watch;
use super::{Cancelled, Job, Played, Sink};
use crate::game::chance::{COINS_AT_ONCE, Chance};
use crate::game::proof::{Engine, play_out};
use crate::game::referee::Referee;
use crate::game::state::State;
use crate::game::table::{Table, leader};
use crate::{Down, Outcome, Pickup, Seat};

/// The most cards that a player lays in a war that is played from the table.
const WAR_CARDS: usize = 8;
/// The most turns in a run. A ring has room for the cards that they can win.
const RUN_TURNS: usize = COINS_AT_ONCE as usize;

pub(super) struct Scalar<'a, 'p> {
    pub job: Job<'a>,
    pub referee: Referee<u8>,
    pub watch: Watch<'p>,
    /// By winner: all ones if player 2's card goes under first in a turn without a war.
    second_leads: [u16; 2],
    /// By winner: all ones if a coin decides that.
    tosses: [u16; 2],
    /// The gap in rank at which the lower card wins, or 0.
    upset_gap: u8,
    /// Whether the referee must play upsets, because sorting puts the loser's card first in them.
    refers_upsets: bool,
    /// The cards that each player lays in a turn with one tie, or 0 where the referee must play it.
    war_cards: usize,
    /// By winner: the order of that turn's pick-up, as places in both hands' top cards.
    war_orders: [[u8; 2 * WAR_CARDS]; 2],
}

/// Both top cards and the size of the first hand: enough to tell most positions apart.
fn glance(tops: u16, first_count: usize) -> usize {
    first_count << 16 | usize::from(tops)
}

impl<'a, 'p> Scalar<'a, 'p> {
    pub fn new(job: Job<'a>, watch: Watch<'p>) -> Self {
        let (rules, referee) =
            (job.rules, Referee::new(job.rules, &crate::Deal(job.dealer.unshuffled.clone())));
        let sorts = rules.picks_up(Pickup::Sorted);
        let war_cards = match rules.down() {
            Down::Count(down) if !sorts && down <= WAR_CARDS as u32 - 2 => down as usize + 2,
            _ => 0,
        };
        let mask = |set: bool| u16::from(set) * u16::MAX;
        let war_order = |taker| {
            Table::order_of_places(rules.pickup(taker), taker, [0, WAR_CARDS as u8], war_cards)
        };
        Self {
            job,
            watch,
            second_leads: Seat::BOTH
                .map(|seat| mask(leader(rules.pickup(seat), seat) == Seat::SECOND)),
            tosses: Seat::BOTH.map(|seat| mask(rules.pickup(seat) == Pickup::Shuffled)),
            upset_gap: referee.upset_gap,
            refers_upsets: sorts && referee.upset_gap > 0,
            war_cards,
            war_orders: Seat::BOTH.map(war_order),
            referee,
        }
    }

    /// Plays all that `supply` has.
    pub fn play(
        &mut self,
        cpu: Option<impl Simd>,
        supply: &mut Supply,
        sink: &mut impl Sink,
    ) -> Result<(), Cancelled> {
        let Job { rules, seed, .. } = self.job;
        let mut state = State::new(rules, [&[], &[]], None);
        while let Some(dealt) = supply.next(cpu) {
            let (game, hands) = (dealt.game, dealt.hands());
            state.restart(hands);
            if rules.has_chance() {
                state.position.chance = Chance::new(rules, seed, game);
            }
            // Only the proof of a cycle goes back to the deal, so there is no chance to go with it.
            let result = play_out(self, rules, &mut state, || State::new(rules, hands, None))?;
            sink.record(Played { seed, game, strength: dealt.strength, result });
        }
        Ok(())
    }

    /// Plays up to `most` turns. It stops short at a tie, at an empty hand, and after a turn that
    /// leaves a position like `watched`.
    ///
    /// Without `FULL` it knows of no upsets, coins or watching, and bit `seat` of `LEADS` stands
    /// for `second_leads`. That is the common case, and a shorter loop.
    #[inline(always)]
    fn play_run<const FULL: bool, const LEADS: u8>(
        &self,
        state: &mut State<u8>,
        most: usize,
        watched: usize,
    ) {
        let mut coins = match &mut state.position.chance {
            Some(chance) if FULL && self.tosses != [0; 2] => chance.coins(state.counters.turns),
            _ => 0,
        };
        let [first, second] = &mut state.position.rings;
        let (mut heads, mut tails) = ([first.head, second.head], [first.tail, second.tail]);
        let (start, end) = (heads[0], heads[0] + most);
        loop {
            let (a, b) = (first.cards[heads[0]], second.cards[heads[1]]);
            let (tops, upset) =
                (u16::from_le_bytes([a, b]), FULL && a.abs_diff(b) == self.upset_gap);
            if a == b || (FULL && self.refers_upsets && upset) {
                break;
            }
            if FULL && glance(tops, tails[0] - heads[0]) == watched && heads[0] > start {
                break;
            }
            // Both players get the pair, and only the winner's tail moves past it.
            let (swap, coin) = (tops ^ tops.swap_bytes(), (coins as u16 & 1).wrapping_neg());
            for (seat, cards) in [&mut first.cards, &mut second.cards].into_iter().enumerate() {
                let pair = &mut cards[tails[seat]..tails[seat] + 2];
                if FULL {
                    let swap = swap & (self.second_leads[seat] ^ (coin & self.tosses[seat]));
                    pair.copy_from_slice(&(tops ^ swap).to_le_bytes());
                } else {
                    let lead = usize::from(LEADS >> seat & 1);
                    (pair[lead], pair[1 - lead]) = (a, b);
                }
            }
            let first_gains = 2 * usize::from((a > b) != upset);
            tails = [tails[0] + first_gains, tails[1] + 2 - first_gains];
            (heads, coins) = ([heads[0] + 1, heads[1] + 1], coins >> 1);
            if heads[0] == end || heads[0] == tails[0] || heads[1] == tails[1] {
                break;
            }
        }
        [first.tail, second.tail] = tails;
        count(state, heads[0] - start, heads[0] - start);
    }

    /// Plays the tie at the top if the next cards up settle it and both hands hold them.
    #[inline(always)]
    fn play_single_war(&self, state: &mut State<u8>) -> bool {
        let (laid, position) = (self.war_cards, &mut state.position);
        if laid == 0 || laid > position.in_hand(Seat::FIRST).min(position.in_hand(Seat::SECOND)) {
            return false;
        }
        let mut table = [[0; WAR_CARDS]; 2];
        for (stack, ring) in table.iter_mut().zip(&position.rings) {
            stack.copy_from_slice(&ring.cards[ring.head..][..WAR_CARDS]);
        }
        let (a, b) = (table[0][laid - 1], table[1][laid - 1]);
        if a == b {
            return false;
        }
        let taker = self.referee.winner(a, b).index();
        let ring = &mut position.rings[taker];
        let spoils = &mut ring.cards[ring.tail..][..2 * laid];
        for (card, &place) in spoils.iter_mut().zip(&self.war_orders[taker]) {
            *card = table.as_flattened()[usize::from(place) % (2 * WAR_CARDS)];
        }
        if let Some(chance) = position.chance.as_mut().filter(|_| self.tosses[taker] != 0) {
            chance.shuffle(spoils);
        }
        ring.tail += 2 * laid;
        state.counters.wars[0] += 1;
        state.counters.deepest_war = state.counters.deepest_war.max(1);
        count(state, 1, laid);
        true
    }

    #[inline(never)]
    fn play_turns<const FULL: bool, const LEADS: u8>(
        &mut self,
        state: &mut State<u8>,
        turns: u64,
        mark: Option<&State<u8>>,
    ) -> Result<bool, Cancelled> {
        let watched = mark.map_or(0, |mark| {
            let [first, second] = &mark.position.rings;
            glance(u16::from_le_bytes([first.top(), second.top()]), first.len())
        });
        while state.end.is_none() && state.counters.turns < turns {
            let mut most = (turns - state.counters.turns).min(RUN_TURNS as u64) as usize;
            for seat in Seat::BOTH {
                if FULL && state.position.before_pile.is_some() {
                    state.position.refill(seat);
                    most = most.min(state.position.in_hand(seat));
                }
                state.position.rings[seat.index()].straighten(2 * RUN_TURNS + 2);
            }
            let (a, b) = (state.position.rings[0].top(), state.position.rings[1].top());
            if a != b && !(FULL && self.refers_upsets && a.abs_diff(b) == self.upset_gap) {
                self.play_run::<FULL, LEADS>(state, most, watched);
            } else if !self.play_single_war(state) {
                state.step(&mut self.referee);
            }
            if FULL && mark.is_some_and(|mark| state.position.has_same_ranks(&mark.position)) {
                return Ok(true);
            }
            self.watch.spend(most as u64)?;
        }
        Ok(false)
    }
}

/// Takes `laid` cards off both hands, whose tails already have their winnings.
#[inline(always)]
fn count(state: &mut State<u8>, turns: usize, laid: usize) {
    state.counters.turns += turns as u64;
    state.counters.cards += laid as u64;
    let position = &mut state.position;
    position.rings.iter_mut().for_each(|ring| ring.head += laid);
    position.before_pile.iter_mut().flatten().for_each(|count| *count -= laid);
    let (first, second) = (position.rings[0].len(), position.rings[1].len());
    if first.min(second) == 0 {
        state.end = Some(Outcome::Win(Seat::second_if(first == 0)));
    }
}

impl Engine<u8> for Scalar<'_, '_> {
    type Stop = Cancelled;

    fn play_to(
        &mut self,
        state: &mut State<u8>,
        turns: u64,
        mark: Option<&State<u8>>,
    ) -> Result<bool, Cancelled> {
        if mark.is_some() || self.upset_gap > 0 || state.position.chance.is_some() {
            return self.play_turns::<true, 0>(state, turns, mark);
        }
        match self.second_leads.map(|mask| mask != 0) {
            [false, false] => self.play_turns::<false, 0b00>(state, turns, None),
            [true, false] => self.play_turns::<false, 0b01>(state, turns, None),
            [false, true] => self.play_turns::<false, 0b10>(state, turns, None),
            [true, true] => self.play_turns::<false, 0b11>(state, turns, None),
        }
    }
}
