//! What plays chunks on one thread.
//!
//! Stepping proves no cycles. So where a game that is to be stepped may be one, the fast engines play
//! it first, and it is then stepped for just the turns of that result.

use std::sync::Arc;

use super::chunk::{Chunk, Games, MAX_LISTED_GAMES};
use super::follower::{Follower, Step};
use crate::dealing::strength::Strength;
use crate::engine::cancel::{CancelCheck, Cancelled};
use crate::engine::list::InOrder;
use crate::kernel::{Engines, Results, Source, Supply};
use crate::{Kernel, Statistics};

pub(super) struct Worker {
    pub engines: Engines,
    /// None for the caller's own deals. What is large is boxed, since a worker is moved through
    /// several frames of a caller's stack, which may be small.
    dealer: Option<(Box<Supply>, Strengths)>,
    follower: Option<Box<Follower>>,
    /// For the results of the fast engines, if they go ahead of the follower.
    ahead: Option<InOrder>,
}

/// The strength of a whole deck, and its top rank.
type Strengths = (Strength, u8);

impl Worker {
    pub fn of_own_deals(engines: Engines) -> Self {
        Self { engines, dealer: None, follower: None, ahead: None }
    }

    /// For the games that `stats` are to count, on the buffers of `old`.
    pub fn of_batch(
        stats: &Statistics,
        kernel: Kernel,
        step: Option<Arc<Step>>,
        old: Option<Engines>,
    ) -> Self {
        let (rules, dealer, seed) = (stats.rules(), stats.dealer(), stats.ranges[0].seed);
        let strengths = (Strength::total(&dealer.unshuffled), dealer.unshuffled.top_rank());
        // Stepping takes short cuts, so the reference kernel goes ahead of any game that is not steered.
        let goes_ahead = rules.can_cycle() || kernel == Kernel::Reference;
        let mut ahead =
            (step.is_some() && goes_ahead && stats.strategy().is_none()).then(InOrder::default);
        ahead.iter_mut().for_each(|ahead| ahead.make_room(MAX_LISTED_GAMES));
        Self {
            engines: Engines::new(rules, dealer.seats().len(), seed, kernel, old),
            dealer: Some((Box::new(Supply::new(dealer, seed, kernel)), strengths)),
            follower: step.map(|step| Box::new(Follower::new(stats, kernel, step))),
            ahead,
        }
    }

    /// `poll` is called now and then, and may take the results that are ready from the list.
    pub fn play(
        &mut self,
        chunk: &mut Chunk,
        poll: &mut dyn FnMut(&InOrder) -> Result<(), Cancelled>,
    ) -> Result<(), Cancelled> {
        let (Self { engines, dealer, follower, ahead }, games) = (self, chunk.games);
        let (list, tally) = (&chunk.list, chunk.tally.as_mut().filter(|_| chunk.is_counted));
        let mut poll = || poll(list);
        let cancel = &mut CancelCheck::new(&mut poll);
        let (source, strengths) = &mut match dealer {
            Some((supply, strengths)) => {
                supply.start(games.first, games.count);
                (Source::Dealer(supply), Some(*strengths))
            }
            None => (Source::List(chunk.deals.games(games.first, games.count)), None),
        };
        let mut play_into = |list: &InOrder, cancel: &mut CancelCheck| {
            list.start(games.first, games.count);
            engines.play(source, &mut Results::Listed(list, *strengths), cancel)
        };
        match (tally, follower, ahead) {
            (Some(tally), ..) => {
                tally.clear();
                engines.play(source, &mut Results::Counted(tally), cancel)?;
            }
            (None, None, _) => play_into(list, cancel)?,
            (None, Some(follower), None) => {
                follower.start(games, list);
                let Games { first, count } = games;
                (0..count).try_for_each(|done| follower.play(first + done, None, list, cancel))?;
            }
            (None, Some(follower), Some(results)) => {
                follower.start(games, list);
                // Each poll of the fast engines steps the games that they have finished. So a long
                // game holds back none before it.
                let mut catch_up = || {
                    results.take(|ready| {
                        ready.iter().map(|it| &it.game).try_for_each(|known| {
                            follower.play(known.game(), Some(known.result()), list, cancel)
                        })
                    })?;
                    cancel.poll()
                };
                play_into(results, &mut CancelCheck::new(&mut catch_up))?;
                catch_up()?;
            }
        }
        chunk.turns = cancel.turns();
        Ok(())
    }
}
