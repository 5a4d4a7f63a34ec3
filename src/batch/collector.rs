//! A dealer's games as work: the collector hands out ranges of them, counts them in order and calls
//! the callbacks, and its workers deal and play.

use super::callbacks::{BatchGame, Callbacks, Progress, carry_on};
use super::chunk::{Chunk, FEWEST_GAMES, Games, InOrder, MAX_LISTED_GAMES, Worker};
use super::feed::Feed;
use crate::dealing::strength::Strength;
use crate::engine::cancel::{Cancelled, Pulse};
use crate::engine::played::{Dealt, Played, Sink};
use crate::kernel::{Engines, Supply};
use crate::statistics::tally::Tally;
use crate::{Error, ErrorKind, GameRange, Kernel, Statistics};

const MAX_COUNTED_GAMES: u64 = 1 << 18;

pub(super) struct Collector<'a> {
    pub statistics: Statistics,
    total: u64,
    handed_out: u64,
    pub kernel: Kernel,
    callbacks: Callbacks<'a>,
    /// Games that are counted at a limit of 10^12 turns can fill 64 bits in seconds.
    is_full: bool,
}

impl<'a> Collector<'a> {
    /// `empty` statistics say what is to be played, and from which game.
    pub fn new(empty: Statistics, total: u64, kernel: Kernel, callbacks: Callbacks<'a>) -> Self {
        Self { statistics: empty, total, handed_out: 0, kernel, callbacks, is_full: false }
    }

    pub fn into_statistics(self) -> Result<Statistics, Error> {
        if self.is_full {
            let message = format!(
                "the cards of all the games would total more than {}: play fewer, or lower the limit",
                u64::MAX
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(self.statistics)
    }

    fn range(&self) -> GameRange {
        self.statistics.ranges[0]
    }

    fn require_room(&mut self, has_room: bool) -> Result<(), Cancelled> {
        self.is_full = !has_room;
        has_room.then_some(()).ok_or(Cancelled)
    }
}

impl Feed for Collector<'_> {
    type Worker = DealingWorker;

    fn new_worker(&self) -> DealingWorker {
        let (rules, dealer) = (self.statistics.rules(), self.statistics.dealer());
        let GameRange { seed, .. } = self.range();
        DealingWorker {
            engines: Engines::new(rules, dealer.seats().len(), seed, self.kernel),
            supply: Supply::new(dealer, rules, seed, self.kernel),
            deck: Strength::total(&dealer.unshuffled),
            top_rank: dealer.unshuffled.extremes()[1],
        }
    }

    fn new_chunk(&self) -> Chunk<Option<Box<Tally>>> {
        match self.callbacks.on_game {
            Some(_) => Chunk::new(None, MAX_LISTED_GAMES),
            None => Chunk::new(Some(Box::new(Tally::new(self.statistics.dealer()))), FEWEST_GAMES),
        }
    }

    fn games_left(&self) -> u64 {
        self.total - self.handed_out
    }

    fn chunk_sizes(&self) -> (u64, u64) {
        let lists_games = self.callbacks.on_game.is_some();
        (FEWEST_GAMES, if lists_games { MAX_LISTED_GAMES } else { MAX_COUNTED_GAMES })
    }

    fn fill(&mut self, _: &mut Option<Box<Tally>>, most: u64) -> Games {
        // A long game takes many times longer beside others in the lanes. The first is played
        // alone, so that a run that is stopped and resumed always gets past the game it stopped at.
        let count = self.games_left().min(if self.handed_out == 0 { 1 } else { most });
        // It wraps once the last number has been handed out.
        let first = self.range().first_game.wrapping_add(self.handed_out);
        self.handed_out += count;
        Games { first, count }
    }

    fn deliver(&mut self, game: &BatchGame) -> Result<(), Cancelled> {
        self.require_room(self.statistics.tally.has_room_for(game.result()))?;
        self.statistics.tally.record(game.played);
        if let (Some(courses), Some(course)) = (&mut self.statistics.courses, &game.course) {
            courses.record(course, game.result());
        }
        self.statistics.ranges[0].games += 1;
        self.callbacks.on_game.as_mut().map_or(Ok(()), |on_game| carry_on(on_game(game)))
    }

    fn unload(&mut self, tally: &Option<Box<Tally>>, games: Games) -> Result<(), Cancelled> {
        if let Some(counted) = tally.as_ref().filter(|_| are_short(games)) {
            self.require_room(self.statistics.tally.can_take(counted))?;
            self.statistics.tally.merge(counted);
            self.statistics.ranges[0].games += games.count;
        }
        Ok(())
    }

    fn report(&mut self) -> Result<(), Cancelled> {
        let Some(on_progress) = &mut self.callbacks.on_progress else { return Ok(()) };
        carry_on(on_progress(&Progress { statistics: &self.statistics, total: self.total }))
    }
}

/// A chunk grows past the fewest games only once games have proved short. They are then counted as
/// they end, which is quickest. Other games are listed, so that a stop keeps those that are ready.
fn are_short(games: Games) -> bool {
    games.count > FEWEST_GAMES
}

pub(super) struct DealingWorker {
    engines: Engines,
    supply: Supply,
    deck: Strength,
    top_rank: u8,
}

impl Worker for DealingWorker {
    type Load = Option<Box<Tally>>;

    fn play(
        &mut self,
        games: Games,
        tally: &mut Self::Load,
        list: &InOrder,
        pulse: &mut Pulse,
    ) -> Result<(), Cancelled> {
        self.supply.start(games.first, games.count);
        if let Some(tally) = tally.as_mut().filter(|_| are_short(games)) {
            tally.clear();
            return self.engines.play(&mut self.supply, &mut **tally, pulse);
        }
        list.start(games);
        let mut sink = WithStrengths { list, deck: self.deck, top_rank: self.top_rank };
        self.engines.play(&mut self.supply, &mut sink, pulse)
    }
}

/// Lists each game along with the strength of every hand.
struct WithStrengths<'a> {
    list: &'a InOrder,
    deck: Strength,
    top_rank: u8,
}

impl Sink for WithStrengths<'_> {
    #[inline(always)]
    fn begin(&mut self, &Dealt { game, strength, row, sizes, .. }: &Dealt) {
        self.list.change(game, |BatchGame { strengths, .. }| {
            (strengths[0], strengths[1]) = (strength, self.deck.without(strength));
            if sizes.players > 2 {
                let of_seat =
                    |seat| Strength::of(row[sizes.places(seat)].iter().copied(), self.top_rank);
                sizes.seats().for_each(|seat| strengths[seat.index()] = of_seat(seat));
            }
        });
    }

    #[inline(always)]
    fn record(&mut self, played: Played) {
        self.list.record(played);
    }
}
