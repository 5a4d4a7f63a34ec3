//! A run of consecutive games: the unit in which a batch is shared out and counted.

use std::time::{Duration, Instant};

use crate::game::result::{Counters, GameResult};
use crate::kernel::{Cancelled, Job, Played, Player, Poll, Sink};
use crate::statistics::tally::Tally;

/// Chunks grow until they take this long, which makes the cost of each one's start and end small.
const TARGET_TIME: Duration = Duration::from_millis(20);
const MAX_COUNTED_GAMES: u64 = 1 << 18;
/// Keeps a chunk of results within the second-level cache.
const MAX_LISTED_GAMES: u64 = 1 << 11;

pub(super) enum Output {
    Counted(Box<Tally>),
    Listed(Vec<Played>),
}

/// A chunk's buffers are used again and again, so a batch's memory does not grow with its games.
pub(super) struct Chunk {
    pub first_game: u64,
    pub games: u64,
    pub output: Output,
}

impl Chunk {
    pub fn new(job: Job, lists_games: bool) -> Self {
        let output = match lists_games {
            true => Output::Listed(Vec::with_capacity(MAX_LISTED_GAMES as usize)),
            false => Output::Counted(Box::new(Tally::new(job.dealer))),
        };
        Self { first_game: 0, games: 0, output }
    }
}

/// Puts games in order, as a kernel finishes them in any.
struct InOrder<'a> {
    first_game: u64,
    games: &'a mut [Played],
}

impl Sink for InOrder<'_> {
    #[inline(always)]
    fn record(&mut self, played: Played) {
        self.games[(played.game - self.first_game) as usize] = played;
    }
}

/// Plays chunks, and learns how large they should be.
pub(super) struct Worker<'a> {
    player: Player<'a>,
    /// Starts at one, since a single game may be a thread's fair share.
    pub appetite: u64,
}

impl<'a> Worker<'a> {
    pub fn new(job: Job<'a>) -> Self {
        Self { player: Player::new(job), appetite: 1 }
    }

    pub fn play(&mut self, chunk: &mut Chunk, poll: Poll) -> Result<(), Cancelled> {
        let (started, first_game, games) = (Instant::now(), chunk.first_game, chunk.games);
        let most = match &mut chunk.output {
            Output::Counted(tally) => {
                tally.clear();
                self.player.play(first_game, games, &mut **tally, poll)?;
                MAX_COUNTED_GAMES
            }
            Output::Listed(list) => {
                let result = GameResult {
                    outcome: crate::Outcome::Draw,
                    counters: Counters::ZERO,
                    players: 2,
                    held: [0; 8],
                };
                list.resize(
                    games as usize,
                    Played { seed: 0, game: 0, strength: Default::default(), result },
                );
                self.player.play(
                    first_game,
                    games,
                    &mut InOrder { first_game, games: list },
                    poll,
                )?;
                MAX_LISTED_GAMES
            }
        };
        let growth = TARGET_TIME.div_duration_f64(started.elapsed()).min(16.0);
        self.appetite = ((games as f64 * growth) as u64).clamp(1, most);
        Ok(())
    }
}
