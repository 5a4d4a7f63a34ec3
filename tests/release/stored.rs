//! What 1.2.0 stored, in every way in which it printed rules and dealers, opens whole and goes on.

use serde::Deserialize;
use warsim::{Batch, Game, GameResult, Statistics, simulate_batch};

/// A batch with its statistics, and one of its games after a turn, with that game's result.
#[derive(Deserialize)]
struct Sample {
    batch: Option<Batch>,
    statistics: Option<Statistics>,
    game: Game,
    result: GameResult,
}

/// The statistics without the pairs of players of a course, which are the last section.
#[track_caller]
fn assert_same(opened: &Statistics, played: &Statistics) {
    let body =
        |stats: &Statistics| stats.to_bytes()[24..].split_last_chunk::<4>().unwrap().0.to_vec();
    assert!(body(played).starts_with(&body(opened)), "{played:?}");
    assert_eq!(opened == played, played.courses().is_none(), "{played:?}");
    assert_eq!(opened.courses().is_some(), played.courses().is_some());
}

#[test]
fn every_sample_opens_resumes_and_merges() {
    let lines = include_str!("stored-1.2.0.jsonl").lines();
    assert_eq!(lines.clone().count(), 52);
    for line in lines {
        let Sample { batch, statistics, game, result } = serde_json::from_str(line).unwrap();
        assert_eq!((game.result(), Game::from_bytes(&game.to_bytes())), (result, Ok(game.clone())));
        let (Some(batch), Some(mut opened)) = (batch, statistics) else { continue };
        let (run, games) = (|batch: Batch| simulate_batch(&batch).unwrap(), batch.get_games());
        assert_same(&opened, &run(batch.clone()));

        opened.merge(&run(batch.clone().first_game(games))).unwrap();
        assert_same(&opened, &run(batch.clone().games(2 * games)));

        let mut later = run(batch.clone().first_game(2 * games));
        later.merge(&opened).unwrap();
        assert_same(&later, &run(batch.clone().games(3 * games)));

        let mut replayed = batch.get_dealer().replay(batch.get_rules(), 7, 1).unwrap();
        replayed.step();
        assert_eq!(game, replayed);
    }
}
