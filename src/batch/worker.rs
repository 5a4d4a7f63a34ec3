//! The worker of a batch, which steps the games for their course or for the caller's code, and
//! otherwise leaves them to the fast engines.
//!
//! Stepping proves no cycles. So where a game may be one, the fast engines play it first, and it is
//! then stepped for just the turns of that result.

use std::marker::PhantomData;
use std::sync::Arc;

use super::callbacks::{BatchGame, Listed};
use super::chunk::{FEWEST_GAMES, Games, InOrder, MAX_LISTED_GAMES, Worker};
use super::fast::FastWorker;
use super::suited::SuitedDeals;
use crate::cards::card::MAX_CARDS;
use crate::cards::seat::BySeat;
use crate::dealing::strength::Strength;
use crate::engine::cancel::{CancelCheck, Cancelled, Stop};
use crate::engine::played::Played;
use crate::game::course::{TURNS_AT_A_TIME, Tracker};
use crate::statistics::tally::Tally;
use crate::{Card, Course, Error, Game, GameResult, Kernel, Statistics, Turn};

/// The caller's code may be slow, so a turn with it counts as this many in deciding when to poll.
const TURNS_PER_CALL: u64 = 64;

pub(crate) trait OnTurn<S>:
    Fn(&mut S, Turn, &mut [Card]) -> Result<(), Stop> + Send + Sync + 'static
{
}

impl<S, F: Fn(&mut S, Turn, &mut [Card]) -> Result<(), Stop> + Send + Sync + 'static> OnTurn<S>
    for F
{
}

pub(super) struct BatchWorker<S, T> {
    /// It plays the games first if they may be cycles, and then has a list for its results.
    pub fast: FastWorker,
    ahead: Option<InOrder<Listed<()>>>,
    follower: Option<Follower<S, T>>,
}

/// Steps one game at a time.
struct Follower<S, T> {
    game: Box<Game>,
    deals: SuitedDeals,
    top_rank: u8,
    is_steered: bool,
    wants_course: bool,
    on_turn: Option<Arc<T>>,
    states: PhantomData<S>,
}

impl<S: Default, T: OnTurn<S>> BatchWorker<S, T> {
    /// For the games that `stats` are to count. The fast engines use the buffers of `old`.
    pub fn new(
        stats: &Statistics,
        kernel: Kernel,
        on_turn: Option<Arc<T>>,
        old: Option<FastWorker>,
    ) -> Self {
        let fast = FastWorker::new(stats, kernel, old);
        if on_turn.is_none() && stats.courses().is_none() {
            return Self::without_stepping(fast);
        }
        let (rules, dealer, seed) = (stats.rules(), stats.dealer(), stats.ranges[0].seed);
        let is_steered = stats.strategy().is_some();
        let ahead = || {
            let mut results = InOrder::new();
            results.clear(if on_turn.is_some() { FEWEST_GAMES } else { MAX_LISTED_GAMES });
            results
        };
        // Stepping takes short cuts, so the reference kernel goes ahead of any game that is not steered.
        let goes_ahead = rules.can_cycle() || kernel == Kernel::Reference;
        let ahead = (goes_ahead && !is_steered).then(ahead);
        let follower = Follower {
            game: Box::new(Game::starting(rules, &dealer.unshuffled, seed, 0)),
            deals: SuitedDeals::new(dealer, rules, seed, kernel),
            top_rank: dealer.unshuffled.extremes()[1],
            is_steered,
            wants_course: stats.courses().is_some(),
            on_turn,
            states: PhantomData,
        };
        Self { fast, ahead, follower: Some(follower) }
    }

    pub fn without_stepping(fast: FastWorker) -> Self {
        Self { fast, ahead: None, follower: None }
    }
}

impl<S: Default + Send + 'static, T: OnTurn<S>> Worker for BatchWorker<S, T> {
    type Load = Option<Box<Tally>>;
    type Item = Listed<S>;

    fn play(
        &mut self,
        games: Games,
        tally: &mut Self::Load,
        list: &InOrder<Listed<S>>,
        cancel: &mut CancelCheck,
    ) -> Result<(), Cancelled> {
        let Self { fast, ahead, follower } = self;
        let Some(follower) = follower else {
            return fast.play(games, tally.as_deref_mut(), list, cancel);
        };
        list.start(games);
        follower.deals.start(games);
        let Some(results) = ahead else {
            let mut numbers = (0..games.count).map(|done| games.first + done);
            return numbers.try_for_each(|number| follower.play(number, None, list, cancel));
        };
        // Each poll of the fast engines steps the games that they have finished. So a long game
        // holds back none before it.
        let mut catch_up = || {
            results.take(|ready| {
                ready.iter().flatten().flatten().try_for_each(|(known, _)| {
                    follower.play(known.game(), Some(known.result()), list, cancel)
                })
            })?;
            cancel.poll()
        };
        fast.play(games, None, results, &mut CancelCheck::new(&mut catch_up))?;
        catch_up()
    }
}

impl<S: Default, T: OnTurn<S>> Follower<S, T> {
    /// Deals, steps and lists the next game.
    fn play(
        &mut self,
        number: u64,
        known: Option<&GameResult>,
        list: &InOrder<Listed<S>>,
        cancel: &mut CancelCheck,
    ) -> Result<(), Cancelled> {
        let (start, mut strengths) = (self.deals.next(number), BySeat::default());
        for seat in start.seats() {
            let cards = &start.cards()[start.sizes.places(seat)];
            strengths[seat.index()] = Strength::of_cards(cards, self.top_rank);
        }
        self.game.restart(start, number);
        let turns = known.map_or(self.game.rules().limit(), GameResult::turns);
        match self.step(turns, cancel)? {
            Ok((course, state)) => {
                let (seed, strength) = (self.game.seed(), strengths[0]);
                let result = known.copied().unwrap_or_else(|| self.game.result_so_far());
                let played = Played { seed, game: number, strength, result };
                list.put(number, Ok((BatchGame { played, strengths, course }, Some(state))));
                Ok(())
            }
            Err(stop) => {
                list.put(number, Err(stop));
                cancel.poll()
            }
        }
    }

    /// Steps the game for at most this many turns. It fails at once if the batch is cancelled, but
    /// a [`Stop`] has to wait until the games before this one have been delivered.
    #[inline(never)]
    fn step(
        &mut self,
        turns: u64,
        cancel: &mut CancelCheck,
    ) -> Result<Result<(Option<Course>, S), Stop>, Cancelled> {
        let (game, mut state) = (&mut *self.game, S::default());
        let Some(on_turn) = self.on_turn.as_deref() else {
            return Ok(Ok((Some(game.follow_course(turns, cancel)?), state)));
        };
        let mut tracker = self.wants_course.then(|| Tracker::new(game));
        let mut order = [Card::BLANK; MAX_CARDS];
        let is_steered = self.is_steered;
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
                    if differ(order, won) {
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
        Ok(Ok((tracker.map(|tracker| tracker.course(game)), state)))
    }
}

#[inline(always)]
fn differ(order: &[Card], won: &[Card]) -> bool {
    order.iter().zip(won).any(|(new, old)| new.bits() != old.bits())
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
