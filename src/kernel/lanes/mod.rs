//! The vector kernel: 32 games in flight, each in a lane that takes a new deal when its game ends.
//!
//! `step` is the hot loop, `tables` fits it to the rules, `chance` tosses and shuffles for it, and
//! `rare` has what it cannot do.

mod arena;
mod chance;
mod hands;
mod history;
mod rare;
mod step;
mod tables;

use super::scalar::Scalar;
use super::simd::{Simd, Vector, WIDTH};
use super::supply::Supply;
use super::{Cancelled, Job, Played, Sink};
use crate::dealing::strength::Strength;
use crate::game::chance::Chance;
use crate::game::referee::{Referee, short_outcome};
use crate::game::result::{Counters, GameResult};
use crate::{Outcome, Rules, Seat};
use arena::{Arena, HAND_BYTES, SECOND, Storage, at, at_mut};
use history::History;
use step::{Columns, MAX_DEPTH, Plan, WINDOW};
use tables::Shape;

const LANES: usize = 32;
/// A game with fewer turns than this left before the limit is for the scalar engine.
const MIN_TURNS_LEFT: u64 = 4 * WINDOW as u64;

/// The start of a side pile under rules that have none.
const NO_PILE: u16 = i16::MAX as u16;

pub(super) struct Lanes {
    storage: Storage,
    games: Games,
}

/// The games in flight, apart from their cards.
struct Games {
    columns: Columns,
    plan: Plan,
    shape: Shape,
    rules: Rules,
    seed: u64,
    has_chance: bool,
    hand_sizes: [usize; 2],
    /// How far a head may go from the start of its lane.
    span: usize,
    numbers: [u64; LANES],
    strengths: [Strength; LANES],
    /// Whether the lane's history belongs to its present game. Most games never need one.
    has_history: [bool; LANES],
    histories: [History; LANES],
    chances: [Option<Chance>; LANES],
}

fn start_of(lane: usize) -> usize {
    lane * HAND_BYTES
}

impl Lanes {
    /// `None` where the scalar engine is the one to use.
    pub fn new(job: Job) -> Option<Box<Self>> {
        let (rules, deal) = (job.rules, &crate::Deal(job.dealer.unshuffled.clone()));
        if rules.limit() < MIN_TURNS_LEFT {
            return None;
        }
        let (shape, mut storage) =
            (Shape::new(rules, Referee::<u8>::new(rules, deal).upset_gap), Storage::new());
        tables::write_run_table(storage.arena(), rules);
        tables::write_war_table(storage.arena(), rules, shape);
        // Past the span come a step, a war of the whole deck, a whole deck in hand, and stray stores.
        let cards = deal.cards().len();
        let room = HAND_BYTES - (WINDOW + 2 * cards + 2 * WIDTH);
        let games = Games {
            columns: Columns { pile_starts: [[NO_PILE; LANES]; 2], ..Columns::default() },
            seed: job.seed,
            has_chance: rules.has_chance(),
            chances: [const { None }; LANES],
            plan: Plan::default(),
            shape,
            rules: *rules,
            hand_sizes: Seat::BOTH.map(|seat| deal.hand(seat).len()),
            // Small decks have short games, so their cycles are worth looking for sooner.
            span: room.min(WINDOW * cards),
            numbers: [0; LANES],
            strengths: [Strength::default(); LANES],
            has_history: [false; LANES],
            histories: [History::BLANK; LANES],
        };
        Some(Box::new(Self { storage, games }))
    }

    /// Plays all that `supply` has.
    pub fn play<S: Simd>(
        &mut self,
        cpu: S,
        supply: &mut Supply,
        scalar: &mut Scalar,
        sink: &mut impl Sink,
    ) -> Result<(), Cancelled> {
        let (arena, games) = (self.storage.arena(), &mut self.games);
        if games.has_chance || games.shape.upset_gap > 0 {
            cpu.enter(
                #[inline(always)]
                || games.play::<S, true>(cpu, arena, supply, scalar, sink),
            )
        } else {
            cpu.enter(
                #[inline(always)]
                || games.play::<S, false>(cpu, arena, supply, scalar, sink),
            )
        }
    }
}

impl Games {
    /// Without `FULL` the rules have neither chance nor upsets, and the loop has no code for them.
    #[inline(always)]
    fn play<S: Simd, const FULL: bool>(
        &mut self,
        cpu: S,
        arena: &mut Arena,
        supply: &mut Supply,
        scalar: &mut Scalar,
        sink: &mut impl Sink,
    ) -> Result<(), Cancelled> {
        let seed = self.seed;
        // Bit `2 * lane` is set while the lane has a game.
        let mut busy = 0;
        for lane in 0..LANES {
            busy |= u64::from(self.take_deal(cpu, arena, lane, supply)) << (2 * lane);
        }
        let shape = self.shape;
        while busy != 0 {
            if FULL && shape.shuffles != [0; 2] {
                self.toss_coins();
            }
            let mut to_serve =
                busy & step::step::<S, FULL>(cpu, &shape, arena, &mut self.columns, &mut self.plan);
            while to_serve != 0 {
                let lane = to_serve.trailing_zeros() as usize / 2;
                to_serve &= to_serve - 1;
                if FULL && self.shuffle(arena, lane) {
                    continue;
                }
                let (game, strength) = (self.numbers[lane], self.strengths[lane]);
                // Two calls, so that the compiler sees how few counters the common one has.
                if self.plan.ended[lane] != 0 && !self.has_history[lane] {
                    sink.record(Played { seed, game, strength, result: self.ending(lane) });
                } else if let Some(result) = self.serve(cpu, arena, lane, scalar)? {
                    sink.record(Played { seed, game, strength, result });
                } else {
                    continue;
                }
                if !self.take_deal(cpu, arena, lane, supply) {
                    busy &= !(1 << (2 * lane));
                }
            }
        }
        Ok(())
    }

    /// Starts the next game in a lane, if there is one. Otherwise the lane idles with empty hands.
    #[inline(always)]
    fn take_deal<S: Simd>(
        &mut self,
        cpu: S,
        arena: &mut Arena,
        lane: usize,
        supply: &mut Supply,
    ) -> bool {
        let (start, [first, second]) = (start_of(lane), self.hand_sizes);
        self.clear_counters(lane);
        let Some(dealt) = supply.next(Some(cpu)) else {
            self.place(lane, [0, 0], self.rules.limit());
            self.columns.pile_starts.iter_mut().for_each(|starts| starts[lane] = NO_PILE);
            return false;
        };
        for (from, to, size) in [(0, start, first), (first, SECOND + start, second)] {
            for offset in (0..size).step_by(WIDTH) {
                *at_mut(arena, to + offset) = cpu.load(at(dealt.row, from + offset)).bytes();
            }
        }
        (self.numbers[lane], self.strengths[lane], self.has_history[lane]) =
            (dealt.game, dealt.strength, false);
        self.place(lane, self.hand_sizes, self.rules.limit());
        if self.has_chance {
            self.begin_chance(lane);
        }
        true
    }

    /// Notes that hands of these sizes lie at the start of the lane.
    #[inline(always)]
    fn place(&mut self, lane: usize, sizes: [usize; 2], turns_left: u64) {
        let start = start_of(lane);
        self.columns.head[lane] = start as u16;
        self.columns.tails[0][lane] = (start + sizes[0]) as u16;
        self.columns.tails[1][lane] = (start + sizes[1]) as u16;
        // Every turn moves the head, so this also stops the lane a whole step short of the limit.
        let span = (turns_left - WINDOW as u64).min(self.span as u64);
        self.columns.last_head[lane] = start as u16 + span as u16;
    }

    #[inline(always)]
    fn clear_counters(&mut self, lane: usize) {
        self.columns.turns[lane] = 0;
        self.columns.wars.iter_mut().for_each(|wars| wars[lane] = 0);
    }

    /// What the columns have counted since the head was at `since`.
    #[inline(always)]
    fn counters(&self, lane: usize, since: usize, fatal_tie: bool) -> Counters {
        let extra = u64::from(fatal_tie);
        let mut counters = Counters {
            turns: u64::from(self.columns.turns[lane]) + extra,
            cards: u64::from(self.columns.head[lane]) - since as u64 + extra,
            ..Counters::ZERO
        };
        counters.wars[0] = extra;
        for depth in 0..MAX_DEPTH {
            counters.wars[depth] += u64::from(self.columns.wars[depth][lane]);
            counters.deepest_war += u32::from(counters.wars[depth] > 0);
        }
        counters
    }

    /// How a lane's game ended, and whether that was at a tie that a player was too short to fight.
    #[inline(always)]
    fn outcome(&self, lane: usize) -> (Outcome, bool) {
        let held = [0, 1]
            .map(|seat| usize::from(self.columns.tails[seat][lane] - self.columns.head[lane]));
        let fatal_tie = held[0].min(held[1]) > 0;
        let by_cards = Outcome::Win(Seat::second_if(held[1] > held[0]));
        (if fatal_tie { short_outcome(&self.rules, held) } else { by_cards }, fatal_tie)
    }

    #[inline(always)]
    fn ending(&self, lane: usize) -> GameResult {
        let (outcome, fatal_tie) = self.outcome(lane);
        GameResult {
            outcome,
            counters: self.counters(lane, start_of(lane), fatal_tie),
            players: 2,
            held: [0; 8],
        }
    }
}
