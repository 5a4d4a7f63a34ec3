//! The games in flight: starting one in a lane, counting for it, and reading its result.

use std::ops::ControlFlow::{Break, Continue};

use super::arena::{Arena, LANES, SECOND, room_for, start_of};
use super::columns::{Columns, MAX_DEPTH, Plan};
use super::openings::Openings;
use super::set::LaneSet;
use crate::dealing::strength::Strength;
use crate::engine::cancel::{CancelCheck, Cancelled};
use crate::engine::played::{Dealt, Played};
use crate::game::chance::Chance;
use crate::game::referee::upset_gap;
use crate::game::result::{Counters, Ending, GameResult};
use crate::game::snapshot::Snapshot;
use crate::kernel::bytes::{at, at_mut};
use crate::kernel::choice::Kernel;
use crate::kernel::crowd;
use crate::kernel::pair::{Moment, NO_PILE, Pair, Seating};
use crate::kernel::recipe::Recipe;
use crate::kernel::results::Results;
use crate::kernel::simd::{Native, Simd, WIDTH};
use crate::kernel::solo::{Solo, play_alone};
use crate::kernel::supply::Source;
use crate::kernel::turns::Stop;
use crate::kernel::watch::Watch;
use crate::{Outcome, Rules, Seat, Short};

/// Everything about the lanes apart from their cards.
pub(super) struct Games {
    pub cpu: Native,
    /// The lanes that have a game. The others idle with empty hands.
    pub busy: LaneSet,
    pub columns: Columns,
    pub plan: Plan,
    pub recipe: Recipe,
    /// The rules for any number of players.
    rules: Rules,
    /// Whether a deal for two is played by the recipe, which may be one for more players.
    fits_two: bool,
    seed: u64,
    /// What `turns_left` starts from.
    first_turns: u16,
    /// The turn at which `turns_left` comes to zero. Only coins need it.
    pub deadlines: [u64; LANES],
    numbers: [u64; LANES],
    strengths: [Strength; LANES],
    /// The sizes of the hands that were dealt.
    dealt: [[u16; 2]; LANES],
    /// Whether the lane's history belongs to its present game. Most games never need one.
    pub has_history: [bool; LANES],
    pub histories: Vec<History>,
    pub chances: Vec<Option<Chance>>,
    openings: Openings,
    /// A game on its way to a lane, and where it is played until then.
    joining: Snapshot,
    crowd: crowd::Buffers,
}

/// What is known of a long or unusual game beyond the lane's 16-bit columns.
pub(super) struct History {
    /// The counters up to when the lane had the head and the turns left below.
    pub counters: Counters,
    pub head: usize,
    pub turns_left: u16,
    pub watch: Watch,
}

/// A lane counts down no further than this at a time. It is rewound long before.
fn turns_to_grant(turns: u64) -> u16 {
    turns.min(i16::MAX as u64) as u16
}

impl Games {
    pub fn new(
        cpu: Native,
        rules: &Rules,
        recipe: Recipe,
        seed: u64,
        old: Option<Box<Self>>,
    ) -> Option<Box<Self>> {
        let (mut histories, mut chances) = match old {
            Some(old) => (old.histories, old.chances),
            None => (room_for(LANES)?, room_for(LANES)?),
        };
        chances.clear();
        histories.clear();
        histories.resize_with(LANES, || {
            let blank = Moment { head: 0, tails: [0; 2], counters: Counters::ZERO };
            let watch = Watch::new(Seating::OF_TWO, blank);
            History { counters: Counters::ZERO, head: 0, turns_left: 0, watch }
        });
        chances.resize(LANES, Chance::new(&recipe.rules, seed, 0));
        Some(Box::new(Self {
            cpu,
            columns: Columns { piles: [[NO_PILE as u16; LANES]; 2], ..Columns::default() },
            busy: LaneSet::default(),
            plan: Plan::default(),
            recipe,
            rules: *rules,
            fits_two: recipe.fits(&rules.for_players(2), Seat::BOTH),
            seed,
            first_turns: turns_to_grant(rules.limit()),
            numbers: [0; LANES],
            strengths: [Strength::default(); LANES],
            dealt: [[0; 2]; LANES],
            has_history: [false; LANES],
            histories,
            chances,
            openings: Openings::new(seed, recipe.swaps.has_coins()),
            joining: Snapshot::BLANK,
            crowd: crowd::blank_buffers(),
            deadlines: [0; LANES],
        }))
    }

    /// Starts the next game in a lane, if there is one. Otherwise the lane is emptied.
    #[inline(always)]
    pub fn take_deal<const EXTRAS: bool>(
        &mut self,
        arena: &mut Arena,
        lane: usize,
        (source, sink): (&mut Source, &mut Results),
        cancel: &mut CancelCheck,
    ) -> Result<bool, Cancelled> {
        self.busy.set(lane, true);
        while let Some(dealt) = source.next() {
            sink.begin(&dealt);
            (self.numbers[lane], self.strengths[lane]) = (dealt.game, dealt.strength);
            if EXTRAS && self.recipe.has_upsets {
                self.columns.upset_gaps[lane]
                    .fill(upset_gap(&self.rules, (dealt.row, dealt.sizes)));
            }
            if let Some(sizes) = dealt.sizes.as_two_hands().filter(|_| self.fits_two) {
                self.start::<EXTRAS>(arena, lane, dealt.row, sizes);
                if EXTRAS && let Some(chance) = &mut self.chances[lane] {
                    self.openings.start(self.cpu, chance, dealt.game);
                }
                return Ok(true);
            }
            let joined = match cancel.unless_long(|cancel| self.join(arena, lane, dealt, cancel))? {
                Some(joined) => joined,
                // The lanes stand still while a game is played alone, so the older games go first.
                None => {
                    self.busy.set(lane, false);
                    self.finish_all(arena, sink, cancel)?;
                    self.busy.set(lane, true);
                    self.join(arena, lane, dealt, cancel)?
                }
            };
            match joined {
                Some(result) => sink.record(self.played(lane, result)),
                None => return Ok(true),
            }
        }
        self.empty(arena, lane);
        Ok(false)
    }

    #[inline(always)]
    fn empty(&mut self, arena: &mut Arena, lane: usize) {
        self.busy.set(lane, false);
        self.columns.set_pair(lane, &Pair::empty(arena, SECOND, start_of(lane)));
    }

    /// Plays the games in the lanes one by one. The oldest goes first, so that a long game does not
    /// hold back the results before it.
    #[inline(never)]
    pub fn finish_all(
        &mut self,
        arena: &mut Arena,
        sink: &mut Results,
        cancel: &mut CancelCheck,
    ) -> Result<(), Cancelled> {
        while let Some(lane) = self.busy.lanes().min_by_key(|&lane| self.numbers[lane]) {
            let result = self.finish_alone(arena, lane, cancel)?;
            sink.record(self.played(lane, result));
            self.empty(arena, lane);
        }
        Ok(())
    }

    /// Starts a deal of two hands.
    #[inline(always)]
    fn start<const EXTRAS: bool>(
        &mut self,
        arena: &mut Arena,
        lane: usize,
        row: &[u8],
        sizes: [u16; 2],
    ) {
        let (start, [first, second]) = (start_of(lane), sizes.map(usize::from));
        for (from, to, size) in [(0, start, first), (first, SECOND + start, second)] {
            *at_mut::<WIDTH>(arena, to) = *at(row, from);
            if size > WIDTH {
                arena[to..][WIDTH..size].copy_from_slice(&row[from..][WIDTH..size]);
            }
        }
        let columns = &mut self.columns;
        columns.head[lane] = start as u16;
        columns.last_head[lane] = Stop::first(&self.recipe, start, first + second).last_head as u16;
        columns.turns_left[lane] = self.first_turns;
        columns.wars.iter_mut().for_each(|wars| wars[lane] = 0);
        for (side, size) in sizes.into_iter().enumerate() {
            columns.tails[side][lane] = start as u16 + size;
            if EXTRAS && self.recipe.has_piles {
                columns.piles[side][lane] = start as u16 + size;
            }
        }
        if EXTRAS {
            self.deadlines[lane] = self.first_turns.into();
        }
        (self.dealt[lane], self.has_history[lane]) = (sizes, false);
    }

    /// Starts any other game: one with more players or with side piles. It is played alone until
    /// two players are left, and then joins the lane. Returns the result if it never does.
    #[inline(never)]
    fn join(
        &mut self,
        arena: &mut Arena,
        lane: usize,
        dealt: Dealt,
        cancel: &mut CancelCheck,
    ) -> Result<Option<GameResult>, Cancelled> {
        // With vector instructions, a game and its counters are copied without a call.
        self.cpu.enter(
            #[inline(always)]
            || self.thin_out_into(arena, lane, dealt, cancel),
        )
    }

    #[inline(always)]
    fn thin_out_into(
        &mut self,
        arena: &mut Arena,
        lane: usize,
        dealt: Dealt,
        cancel: &mut CancelCheck,
    ) -> Result<Option<GameResult>, Cancelled> {
        let (cpu, rules) = (self.cpu, &self.rules.for_players(dealt.sizes.players));
        let cards = (dealt.row, dealt.sizes);
        // The lane's own chance is there just if the recipe has any.
        if rules.has_chance() != self.recipe.has_chance {
            return play_alone(Kernel::Auto, rules, cards, (self.seed, dealt.game), cancel)
                .map(Some);
        }
        let mut chance = self.chances[lane].as_mut();
        if let Some(chance) = &mut chance {
            self.openings.start(cpu, chance, dealt.game);
        }
        let (game, start) = (&mut self.joining, start_of(lane));
        game.start(cards);
        let mut solo =
            Solo { cpu: Some(cpu), rules, upset_gap: self.columns.upset_gaps[lane][0], chance };
        let seating = match solo.thin_out(game, &mut self.crowd, cancel)? {
            Break(result) => return Ok(Some(result)),
            Continue(seating) => seating,
        };
        if !self.recipe.fits(rules, seating.seats) {
            return solo
                .duel((&game.ranks, &game.sizes), &mut game.counters, seating, cancel)
                .map(Some);
        }
        let pair = Pair::empty(arena, SECOND, start).load(
            &self.recipe,
            (&game.ranks, &game.sizes),
            seating,
        );
        self.columns.set_pair(lane, &pair);
        self.columns.wars.iter_mut().for_each(|wars| wars[lane] = 0);
        self.histories[lane].restart(seating, pair.moment(&game.counters), 0);
        self.has_history[lane] = true;
        let stop = Stop::first(&self.recipe, start, game.sizes.cards());
        self.play_until(lane, stop);
        Ok(None)
    }

    /// Lets a lane whose counters are settled play on until it comes to `stop`.
    #[inline]
    pub fn play_until(&mut self, lane: usize, stop: Stop) {
        let history = &mut self.histories[lane];
        history.head = self.columns.head[lane].into();
        history.turns_left = turns_to_grant(stop.turns - history.counters.turns);
        self.columns.last_head[lane] = stop.last_head as u16;
        self.columns.turns_left[lane] = history.turns_left;
        self.deadlines[lane] = history.counters.turns + u64::from(history.turns_left);
    }

    /// Moves the columns' counts into the lane's history, and returns that.
    #[inline]
    pub fn settle(&mut self, lane: usize) -> &mut History {
        let (history, columns) = (&mut self.histories[lane], &mut self.columns);
        if !std::mem::replace(&mut self.has_history[lane], true) {
            let head = start_of(lane);
            let tails = self.dealt[lane].map(|size| head + usize::from(size));
            let dealt = Moment { head, tails, counters: Counters::ZERO };
            history.restart(Seating::OF_TWO, dealt, self.first_turns);
        }
        add_counts(&mut history.counters, columns, lane, (history.head, history.turns_left));
        (history.head, history.turns_left) = (columns.head[lane].into(), columns.turns_left[lane]);
        columns.wars.iter_mut().for_each(|wars| wars[lane] = 0);
        history
    }

    #[inline(always)]
    pub fn played(&self, lane: usize, result: GameResult) -> Played {
        Played { seed: self.seed, game: self.numbers[lane], strength: self.strengths[lane], result }
    }

    /// The result of a game without a history, with or without one more turn that is a tie.
    #[inline(always)]
    pub fn plain_result(&self, lane: usize, end: Ending, fatal_tie: bool) -> GameResult {
        let extra = u64::from(fatal_tie);
        let mut counters = Counters { turns: extra, cards: extra, ..Counters::ZERO };
        counters.wars[0] = extra;
        add_counts(&mut counters, &self.columns, lane, (start_of(lane), self.first_turns));
        end.result(2, counters)
    }

    /// How a game ended in the last step, and whether that was at a tie that is still to be counted,
    /// because a player was too short to fight it.
    #[inline(always)]
    pub fn ending(&self, lane: usize) -> (Ending, bool) {
        let [first, second] = [0, 1]
            .map(|side| usize::from(self.columns.tails[side][lane] - self.columns.head[lane]));
        let fatal_tie = first.min(second) > 0;
        let (outcome, held) = if fatal_tie & (self.rules.short() == Short::Draw) {
            (Outcome::Draw, [first - 1, second - 1])
        } else if first == second {
            (Outcome::Draw, [0, 0])
        } else {
            let seconds = usize::from(second > first) * (first + second);
            (Outcome::Win(Seat::second_if(second > first)), [first + second - seconds, seconds])
        };
        (Ending { outcome, held: Seating::OF_TWO.spread(held) }, fatal_tie)
    }
}

impl History {
    #[inline(always)]
    fn restart(&mut self, seating: Seating, start: Moment, turns_left: u16) {
        (self.counters, self.head, self.turns_left) = (start.counters, start.head, turns_left);
        self.watch.restart(seating, start);
    }
}

/// Adds what the columns have counted since the lane had this head and these turns left.
#[inline(always)]
fn add_counts(to: &mut Counters, columns: &Columns, lane: usize, (head, turns_left): (usize, u16)) {
    to.turns += u64::from(turns_left - columns.turns_left[lane]);
    to.cards += u64::from(columns.head[lane]) - head as u64;
    let mut deepest = 0;
    for depth in 0..MAX_DEPTH {
        to.wars[depth] += u64::from(columns.wars[depth][lane]);
        deepest += u32::from(to.wars[depth] > 0);
    }
    to.deepest_war = to.deepest_war.max(deepest);
}
