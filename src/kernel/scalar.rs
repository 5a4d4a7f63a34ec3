//! One game at a time: turns without a war in a loop with no branch to guess, and the rest by the
//! referee.

use std::hint::select_unpredictable;

use super::{Cancelled, Job, Poll};
use crate::game::proof::{Engine, play_out};
use crate::game::referee::Referee;
use crate::game::state::{Position, State};
use crate::game::table::leader;
use crate::{GameResult, Outcome, Pickup, Seat, Upset};

/// About a millisecond of play.
const TURNS_BETWEEN_POLLS: u64 = 1 << 18;
/// As many turns as one word has coins for.
const LONGEST_RUN: u64 = 64;

/// Polls for cancelling once enough turns have been played.
pub(super) struct Watch<'a> {
    poll: Poll<'a>,
    turns: u64,
}

impl<'a> Watch<'a> {
    pub fn new(poll: Poll<'a>) -> Self {
        Self { poll, turns: 0 }
    }

    #[inline]
    pub fn spend(&mut self, turns: u64) -> Result<(), Cancelled> {
        self.turns += turns;
        if self.turns < TURNS_BETWEEN_POLLS {
            return Ok(());
        }
        self.turns = 0;
        (self.poll)()
    }
}

pub(super) struct Scalar<'a, 'p> {
    pub job: Job<'a>,
    pub referee: Referee<u8>,
    pub watch: Watch<'p>,
    /// By winner: all ones if player 2's card goes under first in a turn without a war.
    second_leads: [u64; 2],
    /// By winner: all ones if a coin decides that.
    tosses: [u64; 2],
    /// The gap in rank at which the lower card wins, or 0.
    upset_gap: u8,
    /// Whether the referee must play upsets, because sorting puts the loser's card first in them.
    refers_upsets: bool,
}

/// What a run compares with the marked position: the top cards, and the size of the first hand.
#[inline(always)]
fn glance(first: u8, second: u8, first_count: usize) -> usize {
    (first_count << 16) | usize::from(second) << 8 | usize::from(first)
}

impl<'a, 'p> Scalar<'a, 'p> {
    pub fn new(job: Job<'a>, watch: Watch<'p>) -> Self {
        let (rules, extremes) = (job.rules, job.dealer.unshuffled.extremes());
        let mask = |set: bool| u64::from(set).wrapping_neg();
        let upsets = rules.upset() == Upset::Lowest;
        Self {
            job,
            referee: Referee::new(rules, extremes),
            watch,
            second_leads: Seat::BOTH
                .map(|seat| mask(leader(rules.pickup(seat), seat) == Seat::SECOND)),
            tosses: Seat::BOTH.map(|seat| mask(rules.pickup(seat) == Pickup::Shuffled)),
            upset_gap: if upsets { extremes[1] - extremes[0] } else { 0 },
            refers_upsets: upsets && rules.picks_up(Pickup::Sorted),
        }
    }

    pub fn play(&mut self, game: u64, hands: [&[u8]; 2]) -> Result<GameResult, Cancelled> {
        self.referee.begin(self.job.seed, game);
        let start = State::new(self.job.rules, hands);
        play_out(self, self.job.rules, &start, start.clone())
    }

    /// Plays up to `most` turns, and says how many. It stops short at a tie, at an empty hand, and
    /// at a position that is like `watched` at a glance.
    #[inline(always)]
    fn run<const UPSETS: bool, const PILES: bool>(
        &self,
        position: &mut Position<u8>,
        most: u64,
        coins: u64,
        watched: usize,
    ) -> u64 {
        let [first_won_leads, second_won_leads] =
            [0, 1].map(|seat| self.second_leads[seat] ^ (coins & self.tosses[seat]));
        let [first, second] = &mut position.rings;
        let (mut heads, mut tails) = ([first.head, second.head], [first.tail, second.tail]);
        let mut turns = 0;
        while turns < most {
            let (a, b) = (first.at(heads[0]), second.at(heads[1]));
            let upset = UPSETS && a.abs_diff(b) == self.upset_gap;
            if a == b || (UPSETS && self.refers_upsets && upset) {
                break;
            }
            if !PILES && glance(a, b, tails[0].wrapping_sub(heads[0])) == watched && turns > 0 {
                break;
            }
            let second_won = (b > a) != upset;
            let second_leads =
                select_unpredictable(second_won, second_won_leads, first_won_leads) >> turns & 1
                    == 1;
            let pair = select_unpredictable(second_leads, [b, a], [a, b]);
            let (ring, tail) =
                select_unpredictable(second_won, (&mut *second, tails[1]), (&mut *first, tails[0]));
            ring.set(tail, pair[0]);
            ring.set(tail.wrapping_add(1), pair[1]);
            let gain = 2 * usize::from(second_won);
            tails = [tails[0].wrapping_add(2 - gain), tails[1].wrapping_add(gain)];
            heads = heads.map(|head| head.wrapping_add(1));
            turns += 1;
            if !PILES && (heads[0] == tails[0] || heads[1] == tails[1]) {
                break;
            }
        }
        [first.head, second.head] = heads;
        [first.tail, second.tail] = tails;
        turns
    }

    fn play_runs<const UPSETS: bool, const PILES: bool>(
        &mut self,
        state: &mut State<u8>,
        turns: u64,
        mark: Option<&State<u8>>,
    ) -> Result<bool, Cancelled> {
        let watched = mark.map_or(0, |mark| {
            let [first, second] = &mark.position.rings;
            glance(first.at(first.head), second.at(second.head), first.len())
        });
        while state.end.is_none() && state.counters.turns < turns {
            let earlier = state.counters.turns;
            let mut most = (turns - earlier).min(LONGEST_RUN - earlier % LONGEST_RUN);
            if PILES {
                for seat in Seat::BOTH {
                    state.position.refill(seat, &mut self.referee.chance);
                    most = most.min(state.position.in_hand(seat) as u64);
                }
            }
            let coins = match &mut self.referee.chance {
                Some(chance) if self.tosses != [0; 2] => chance.coins(earlier),
                _ => 0,
            };
            let run = self.run::<UPSETS, PILES>(&mut state.position, most, coins, watched);
            state.counters.turns += run;
            state.counters.cards += run;
            let [first, second] = [0, 1].map(|seat| state.position.rings[seat].len());
            if run == 0 {
                state.step(&mut self.referee);
            } else if first == 0 || second == 0 {
                state.end = Some(Outcome::Win(Seat::second_if(first == 0)));
            }
            if mark.is_some_and(|mark| state.position.has_same_ranks(&mark.position)) {
                return Ok(true);
            }
            self.watch.spend(run + 1)?;
        }
        Ok(false)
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
        match (self.upset_gap > 0, state.position.pile_starts.is_some()) {
            (false, false) => self.play_runs::<false, false>(state, turns, mark),
            (false, true) => self.play_runs::<false, true>(state, turns, mark),
            (true, false) => self.play_runs::<true, false>(state, turns, mark),
            (true, true) => self.play_runs::<true, true>(state, turns, mark),
        }
    }
}
