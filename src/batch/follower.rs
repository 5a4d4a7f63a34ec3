//! Stepping a batch's games one at a time, for their course or for the caller's code.

use std::sync::Arc;

use super::chunk::Games;
use super::suited::SuitedDeals;
use crate::cards::card::MAX_CARDS;
use crate::dealing::strength::Strength;
use crate::engine::cancel::{CancelCheck, Cancelled, Stop};
use crate::engine::list::{InOrder, Listed, State};
use crate::engine::played::{BatchGame, Played};
use crate::game::course::{TURNS_AT_A_TIME, Tracker};
use crate::{Card, Course, Error, Game, GameResult, Kernel, Statistics, Turn};

/// The caller's code may be slow, so a turn with it counts as this many in deciding when to poll.
const TURNS_PER_CALL: u64 = 64;

/// Steps a game for at most so many turns.
pub(super) type Step = dyn Fn(&mut Game, u64, &mut CancelCheck) -> Stepped + Send + Sync;

/// It fails at once if the batch is cancelled, but a [`Stop`] has to wait until the games before
/// this one have been delivered.
type Stepped = Result<Result<(Option<Course>, State), Stop>, Cancelled>;

pub(super) struct Follower {
    game: Game,
    deals: SuitedDeals,
    top_rank: u8,
    step: Arc<Step>,
}

impl Follower {
    /// For the games that `stats` are to count.
    pub fn new(stats: &Statistics, kernel: Kernel, step: Arc<Step>) -> Self {
        let (rules, dealer, seed) = (stats.rules(), stats.dealer(), stats.ranges[0].seed);
        Self {
            game: Game::starting(rules, &dealer.unshuffled, seed, 0),
            deals: SuitedDeals::new(dealer, seed, kernel),
            top_rank: dealer.unshuffled.top_rank(),
            step,
        }
    }

    pub fn start(&mut self, games: Games, list: &InOrder) {
        list.start(games.first, games.count);
        self.deals.start(games);
    }

    /// Deals, steps and lists the next game.
    pub fn play(
        &mut self,
        number: u64,
        known: Option<&GameResult>,
        list: &InOrder,
        cancel: &mut CancelCheck,
    ) -> Result<(), Cancelled> {
        let (game, start) = (&mut self.game, self.deals.next(number));
        let strengths = Strength::by_seat(&start.ranks(), &start.sizes, self.top_rank);
        game.restart(start, number);
        let stepped =
            (self.step)(game, known.map_or(game.rules().limit(), GameResult::turns), cancel)?;
        let (course, state) = match stepped {
            Ok(stepped) => stepped,
            Err(stop) => {
                list.place_of(number).end = Some(Err(stop));
                return cancel.poll();
            }
        };
        let result = known.copied().unwrap_or_else(|| game.result_so_far());
        let played = Played { seed: game.seed(), game: number, strength: strengths[0], result };
        let game = BatchGame { played, strengths, course };
        *list.place_of(number) = Listed { game, end: Some(Ok(state)) };
        Ok(())
    }
}

pub(super) fn for_course() -> Arc<Step> {
    Arc::new(|game, turns, cancel| Ok(Ok((Some(game.follow_course(turns, cancel)?), Box::new(())))))
}

/// This is all of a batch that is compiled anew for the caller's code.
pub(super) fn for_code<S: Default + Send + 'static>(
    stats: &Statistics,
    on_turn: impl Fn(&mut S, Turn, &mut [Card]) -> Result<(), Stop> + Send + Sync + 'static,
) -> Arc<Step> {
    let (wants_course, is_steered) = (stats.courses().is_some(), stats.strategy().is_some());
    Arc::new(move |game, turns, cancel| {
        let mut tracker = wants_course.then(|| Tracker::new(game));
        let (mut state, mut order) = (S::default(), [Card::BLANK; MAX_CARDS]);
        while game.goes_on(turns) {
            let before = game.turns();
            let stepped = game.step_until(
                turns.min(before + TURNS_AT_A_TIME),
                #[inline(always)]
                |game, count| {
                    let Some(turn) = game.last_turn() else { return Ok(()) };
                    let (order, won) = (&mut order[..count], &turn.won()[..count]);
                    order.copy_from_slice(won);
                    on_turn(&mut state, turn, order)?;
                    if order.iter().zip(won).any(|(new, old)| new.bits() != old.bits()) {
                        steer(game, order, is_steered)?;
                    }
                    if let Some(tracker) = &mut tracker {
                        tracker.note_turn(game);
                    }
                    Ok(())
                },
            );
            if let Err(stop) = stepped {
                return Ok(Err(in_last_turn(stop, game)));
            }
            cancel.count((game.turns() - before) * TURNS_PER_CALL)?;
        }
        Ok(Ok((tracker.map(|tracker| tracker.course(game)), Box::new(state))))
    })
}

fn steer(game: &mut Game, order: &[Card], is_steered: bool) -> Result<(), Stop> {
    if !is_steered {
        return Err(Error::invalid("only a batch that names its strategy may change `won`").into());
    }
    Ok(game.order_won(order)?)
}

fn in_last_turn(stop: Stop, game: &Game) -> Stop {
    let Stop::Failed(cause) = stop else { return stop };
    Error::invalid(format!("game {}, turn {}: {cause}", game.number(), game.turns())).into()
}
