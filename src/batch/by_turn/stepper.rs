//! The worker that steps a batch's games on the referee.
//!
//! Stepping proves no cycles. So where a game may be one, the fast engines play it first, and it is
//! then stepped for just the turns of that result.

use std::collections::VecDeque;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::ahead::{Deals, Results};
use crate::batch::chunk::{Games, InOrder, Worker};
use crate::cards::card::MAX_CARDS;
use crate::dealing::strength::Strength;
use crate::engine::cancel::{Cancelled, Pulse};
use crate::engine::played::Played;
use crate::game::course::Tracker;
use crate::{BatchGame, Card, Course, Error, Game, Kernel, Statistics, Turn};

/// The caller's code may be slow, so a turn with it counts as this many in deciding when to poll.
const TURNS_PER_CALL: u64 = 64;
const TURNS_AT_A_TIME: u64 = 1024;

/// Why the caller's code ended a batch.
pub(crate) enum Stop {
    Cancelled,
    Failed(Box<Error>),
}

impl Stop {
    fn in_last_turn(self, game: &Game) -> Self {
        let Self::Failed(cause) = self else { return self };
        Error::invalid(format!("game {}, turn {}: {cause}", game.number(), game.turns())).into()
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

pub(crate) trait OnTurn<S>:
    Fn(&mut S, Turn, &mut [Card]) -> Result<(), Stop> + Send + Sync + 'static
{
}

impl<S, F: Fn(&mut S, Turn, &mut [Card]) -> Result<(), Stop> + Send + Sync + 'static> OnTurn<S>
    for F
{
}

/// What goes with each game that a chunk lists: its state, or why play stopped at it.
///
/// The caller's thread shares it, since games are delivered before their chunk is finished.
pub(super) struct States<S>(Mutex<VecDeque<Result<S, Stop>>>);

impl<S> States<S> {
    pub fn new(games: u64) -> Self {
        Self(VecDeque::with_capacity(games as usize).into())
    }

    pub fn lock(&self) -> MutexGuard<'_, VecDeque<Result<S, Stop>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Stepper<S, T> {
    game: Box<Game>,
    deals: Deals,
    results: Option<Results>,
    top_rank: u8,
    is_steered: bool,
    wants_course: bool,
    on_turn: Option<Arc<T>>,
    states: PhantomData<S>,
}

impl<S: Default, T: OnTurn<S>> Stepper<S, T> {
    /// For the games that `stats` are to count.
    pub fn new(stats: &Statistics, kernel: Kernel, on_turn: Option<Arc<T>>) -> Self {
        let (rules, dealer, seed) = (stats.rules(), stats.dealer(), stats.ranges[0].seed);
        let is_steered = stats.strategy().is_some();
        let may_cycle = rules.can_cycle() && !is_steered;
        Self {
            game: Box::new(Game::starting(rules, &dealer.unshuffled, seed, 0)),
            deals: Deals::new(dealer, rules, seed, kernel),
            results: may_cycle.then(|| Results::new(dealer, rules, seed, kernel)),
            top_rank: dealer.unshuffled.extremes()[1],
            is_steered,
            wants_course: stats.courses().is_some(),
            on_turn,
            states: PhantomData,
        }
    }

    /// Steps the game for at most this many turns. It fails at once if the batch is cancelled, but
    /// a [`Stop`] has to wait until the games before this one have been delivered.
    #[inline(never)]
    fn follow(
        &mut self,
        turns: u64,
        course: &mut Option<Course>,
        pulse: &mut Pulse,
    ) -> Result<Result<S, Stop>, Cancelled> {
        let (game, mut state) = (&mut *self.game, S::default());
        let Some(on_turn) = self.on_turn.as_deref() else {
            *course = Some(game.follow_course(turns, pulse)?);
            return Ok(Ok(state));
        };
        let mut tracker = self.wants_course.then(|| Tracker::new(game));
        let mut order = [Card::BLANK; MAX_CARDS];
        let is_steered = self.is_steered;
        let mut play_turn = |game: &mut Game| -> Result<(), Stop> {
            // The usual two cards come by value, so that they are copied and compared in registers.
            if let Some((turn, won)) = game.play_common_turn() {
                let mut order = won;
                on_turn(&mut state, turn, &mut order)?;
                if differ(&order, &won) {
                    steer(game, &{ order }, is_steered)?;
                }
            } else {
                let turn = game.play_any_turn();
                let order = &mut order[..turn.won().len()];
                order.copy_from_slice(turn.won());
                on_turn(&mut state, turn, order)?;
                if differ(order, turn.won()) {
                    steer(game, order, is_steered)?;
                }
            }
            tracker.iter_mut().for_each(|tracker| tracker.note_turn(game));
            Ok(())
        };
        while game.goes_on(turns) {
            let (before, pause) = (game.turns(), turns.min(game.turns() + TURNS_AT_A_TIME));
            while game.goes_on(pause) {
                if let Err(stop) = play_turn(game) {
                    return Ok(Err(stop.in_last_turn(game)));
                }
            }
            pulse.spend((game.turns() - before) * TURNS_PER_CALL)?;
        }
        *course = tracker.map(|tracker| tracker.course);
        Ok(Ok(state))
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

impl<S: Default + Send + 'static, T: OnTurn<S>> Worker for Stepper<S, T> {
    type Load = Arc<States<S>>;

    fn play(
        &mut self,
        games: Games,
        states: &mut Self::Load,
        list: &InOrder,
        pulse: &mut Pulse,
    ) -> Result<(), Cancelled> {
        list.start(games);
        self.deals.start(games);
        for done in 0..games.count {
            let (game, mut listed) = (games.first + done, BatchGame::BLANK);
            let start = self.deals.next(game);
            for seat in start.seats() {
                let cards = &start.cards()[start.sizes.places(seat)];
                listed.strengths[seat.index()] = Strength::of_cards(cards, self.top_rank);
            }
            self.game.restart(start, game);

            let rest = Games { first: game, count: games.count - done };
            let known = self.results.as_mut().map(|it| it.first_of(rest, pulse)).transpose()?;
            let turns = known.map_or(self.game.rules().limit(), |result| result.turns());
            let state = self.follow(turns, &mut listed.course, pulse)?;
            let (result, is_last) =
                (known.unwrap_or_else(|| self.game.result_so_far()), state.is_err());
            listed.played =
                Played { seed: self.game.seed(), game, strength: listed.strengths[0], result };
            states.lock().push_back(state);
            list.change(game, |place| *place = listed);
            if is_last {
                break;
            }
        }
        Ok(())
    }
}
