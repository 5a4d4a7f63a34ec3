//! A stretch of one game of two: runs of [`turns`](super::turns) and the wars between them, up to a stop.

use super::pair::{Buffers, Pair, Seating, room};
use super::recipe::Duel;
use super::runs::WINDOW;
use super::simd::{Native, Simd};
use super::turns::{Run, Stop};
use crate::engine::cancel::{CancelCheck, Cancelled};
use crate::game::chance::Chance;
use crate::game::result::{Counters, Ending};
use crate::game::snapshot::Snapshot;

/// All that changes in a game.
pub(super) struct Play<'a, 'c> {
    pub pair: &'a mut Pair<'c>,
    pub counters: &'a mut Counters,
    pub chance: Option<&'a mut Chance>,
}

impl Duel<'_> {
    /// Plays a game without chance until it has `turns` turns in all, and looks for no cycle.
    pub fn replay(
        self,
        buffers: &mut Buffers,
        (game, seating): (&mut Snapshot, Seating),
        turns: u64,
        cancel: &mut CancelCheck,
    ) -> Result<(), Cancelled> {
        let mut pair = buffers.pair().load(self.recipe, (&game.ranks, &game.sizes), seating);
        let stop = Stop { last_head: room(game.sizes.cards()), turns };
        let mut play = Play { pair: &mut pair, counters: &mut game.counters, chance: None };
        loop {
            if let Some(end) = self.play(&mut play, stop, cancel)? {
                game.end = Some(seating.seated(end));
                return Ok(());
            } else if play.counters.turns >= turns {
                pair.save(seating, game);
                return Ok(());
            }
            play.pair.rewind();
        }
    }

    /// Plays up to `stop`, or to an ending between players 0 and 1.
    #[inline(never)]
    pub fn play(
        self,
        play: &mut Play,
        stop: Stop,
        cancel: &mut CancelCheck,
    ) -> Result<Option<Ending>, Cancelled> {
        let (head, has_extras) = (play.pair.head, self.recipe.has_extras());
        let end = match self.cpu {
            Some(cpu) if has_extras || self.recipe.reorders => cpu.enter(
                #[inline(always)]
                || self.play_with::<true>(Some(cpu), play, stop),
            ),
            Some(cpu) => cpu.enter(
                #[inline(always)]
                || self.play_with::<false>(Some(cpu), play, stop),
            ),
            None if has_extras => self.play_with::<true>(None, play, stop),
            None => self.play_with::<false>(None, play, stop),
        };
        let cards = (play.pair.head - head) as u64;
        play.counters.cards += cards;
        cancel.count(cards).map(|()| end)
    }

    #[inline(always)]
    fn play_with<const EXTRAS: bool>(
        self,
        cpu: Option<Native>,
        play: &mut Play,
        stop: Stop,
    ) -> Option<Ending> {
        let (duel, counters) = (Self { cpu, ..self }, &mut *play.counters);
        // A copy of its own can stay in registers.
        let (mut pair, mut turns) = (play.pair.reborrow(), counters.turns);
        let mut chance = play.chance.as_deref_mut().filter(|_| EXTRAS);
        let mut wars_by_ties = [0; WINDOW];
        let end = loop {
            let end = pair.ending(self.recipe);
            if end.is_some() || turns >= stop.turns || pair.head > stop.last_head {
                break end;
            }
            let mut run = Run { duel, stop, coins: 0, turns: &mut turns };
            let is_at_tie = match cpu {
                Some(cpu) => {
                    run.by_steps::<_, EXTRAS>(cpu, &mut pair, &mut chance, &mut wars_by_ties)
                }
                None => {
                    run.prepare(&mut pair, &mut chance);
                    match self.recipe.leaders {
                        // The usual orders get a loop each, in which they are constants.
                        [0, 1] if !EXTRAS => run.one_by_one::<EXTRAS>(&mut pair, [0, 1]),
                        [1, 0] if !EXTRAS => run.one_by_one::<EXTRAS>(&mut pair, [1, 0]),
                        [0, 0] if !EXTRAS => run.one_by_one::<EXTRAS>(&mut pair, [0, 0]),
                        leaders => run.one_by_one::<EXTRAS>(&mut pair, leaders),
                    }
                }
            };
            if is_at_tie {
                let (ties, end) = pair.fight::<true>(duel, chance.as_deref_mut());
                counters.count_ties(ties);
                turns += 1;
                if end.is_some() {
                    break end;
                }
            }
        };
        counters.turns = turns;
        counters.count_wars(&wars_by_ties[1..]);
        (play.pair.head, play.pair.tails, play.pair.piles) = (pair.head, pair.tails, pair.piles);
        end
    }
}
