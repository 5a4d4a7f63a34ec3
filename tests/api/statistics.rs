//! Each statistic against the same figure worked out from the games one by one.

use std::collections::BTreeMap;

use warsim::*;

use crate::support::*;

fn histogram<K: Ord>(keys: impl Iterator<Item = K>) -> Vec<(K, u64)> {
    let mut counts = BTreeMap::new();
    keys.for_each(|key| *counts.entry(key).or_insert(0) += 1);
    counts.into_iter().collect()
}

fn is_finished(game: &&BatchGame) -> bool {
    matches!(game.result().outcome(), Outcome::Win(_) | Outcome::Draw)
}

fn period(game: &BatchGame) -> Option<u64> {
    match game.result().outcome() {
        Outcome::Cycle { period, .. } => Some(period),
        _ => None,
    }
}

fn lead(game: &BatchGame) -> i64 {
    i64::from(game.hand_sum(Seat::FIRST)) - i64::from(game.hand_sum(Seat::SECOND))
}

fn assert_outcomes<'a>(outcomes: Outcomes, games: impl Iterator<Item = &'a BatchGame> + Clone) {
    let count =
        |outcome| games.clone().filter(|game| game.result().outcome() == outcome).count() as u64;
    for seat in (1..=8).filter_map(Seat::new) {
        assert_eq!(outcomes.wins(seat), count(Outcome::Win(seat)));
    }
    assert_eq!(
        [outcomes.draws(), outcomes.unfinished()],
        [Outcome::Draw, Outcome::Unfinished].map(count)
    );
    assert_eq!(outcomes.games(), games.count() as u64);
}

fn assert_lengths(stats: &Statistics, finished: &[&GameResult]) {
    let mut turns: Vec<_> = finished.iter().map(|result| result.turns()).collect();
    turns.sort();
    let lengths = histogram(turns.iter().copied());
    assert_eq!(stats.lengths().collect::<Vec<_>>(), lengths);
    assert_eq!(
        (stats.min_turns(), stats.max_turns()),
        (turns.first().copied(), turns.last().copied())
    );
    assert_eq!(
        stats.mode_turns(),
        lengths.iter().min_by_key(|&&(turns, games)| (!games, turns)).map(|bin| bin.0)
    );
    for percent in 0..=100 {
        let place = (turns.len() * percent).div_ceil(100).saturating_sub(1);
        assert_eq!(stats.turns_quantile(percent as f64 / 100.0), turns.get(place).copied());
    }
    assert_eq!(stats.total_turns(), turns.iter().sum::<u64>());
    if turns.len() > 1 && stats.dealer().census_size().is_none() {
        let (count, mean) = (turns.len() as f64, stats.mean_turns().unwrap());
        let variance =
            turns.iter().map(|&turns| (turns as f64 - mean.value()).powi(2)).sum::<f64>()
                / (count - 1.0);
        assert_eq!(mean.value(), stats.total_turns() as f64 / count);
        assert!((stats.turns_deviation().unwrap() - variance.sqrt()).abs() < 1e-6);
        assert!((mean.standard_error().unwrap() - (variance / count).sqrt()).abs() < 1e-6);
    }
}

fn assert_records(stats: &Statistics, games: &[BatchGame]) {
    use RecordKind::*;
    for kind in RECORD_KINDS {
        let mut ranked: Vec<_> = match kind {
            FirstCycles | LongestPeriods => {
                games.iter().filter(|it| period(it).is_some()).collect()
            }
            _ => games.iter().filter(is_finished).collect(),
        };
        ranked.sort_by_key(|game| match kind {
            MostTurns => !game.result().turns(),
            MostCards => !game.result().cards(),
            FewestTurns => game.result().turns(),
            LongestPeriods => !period(game).unwrap(),
            _ => 0,
        });
        let expected = ranked
            .iter()
            .take(10)
            .map(|game| (game.seed(), game.game(), game.result().outcome(), game.result().cards()));
        assert!(
            stats
                .records(kind)
                .iter()
                .map(|it| (it.seed(), it.game(), it.outcome(), it.cards()))
                .eq(expected)
        );
    }
}

fn assert_sums(stats: &Statistics, games: &[BatchGame]) {
    assert_eq!(
        stats.by_sum_difference().map(|(key, games)| (key, games.games())).collect::<Vec<_>>(),
        histogram(games.iter().map(lead))
    );
    for (difference, outcomes) in stats.by_sum_difference() {
        assert_outcomes(outcomes, games.iter().filter(|game| lead(game) == difference));
    }
    let won_by = |sign: i64| {
        let won = |game: &&BatchGame| {
            SEATS.iter().zip([1, -1]).any(|(&seat, side)| {
                game.result().outcome() == Outcome::Win(seat) && lead(game) * side * sign > 0
            })
        };
        games.iter().filter(won).count() as u64
    };
    let equal = games.iter().filter(|game| lead(game) == 0).count() as u64;
    assert_eq!(
        [stats.higher_sum_won(), stats.lower_sum_won(), stats.equal_sums()],
        [won_by(1), won_by(-1), equal].map(|games| stats.compares_sums().then_some(games))
    );
}

fn assert_first_outs(stats: &Statistics, games: &[BatchGame]) {
    let is_counted = stats.dealer().seats().len() > 2;
    let turns = games.iter().filter_map(|game| game.result().first_out()).filter(|_| is_counted);
    assert_eq!(stats.first_outs().collect::<Vec<_>>(), histogram(turns.clone()));
    let (count, sum) = (turns.clone().count() as f64, turns.sum::<u64>() as f64);
    assert_eq!(stats.mean_first_out().map(|mean| mean.value()), (count > 0.0).then(|| sum / count));
}

#[test]
fn statistics_follow_from_the_games() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let batch = random.any_batch(200);
        let (stats, games) = (run(&batch), games_of(&batch));
        let finished: Vec<_> = games.iter().filter(is_finished).map(BatchGame::result).collect();
        assert_outcomes(stats.outcomes(), games.iter());
        assert_lengths(&stats, &finished);
        assert_records(&stats, &games);

        assert_eq!(stats.total_cards(), finished.iter().map(|result| result.cards()).sum::<u64>());
        let deepest = finished.iter().map(|result| result.deepest_war()).max().unwrap_or(0);
        let wars =
            |depth| finished.iter().filter_map(|result| result.wars().get(depth)).sum::<u64>();
        assert_eq!(
            (stats.deepest_war(), stats.wars()),
            (deepest, &(0..deepest.min(16) as usize).map(wars).collect::<Vec<_>>()[..])
        );
        let periods = games.iter().filter_map(period);
        assert_eq!(stats.periods().collect::<Vec<_>>(), histogram(periods));

        for (cards, outcomes) in stats.by_top_cards() {
            assert_outcomes(
                outcomes,
                games.iter().filter(|game| game.top_cards(Seat::FIRST) == cards),
            );
        }
        assert_first_outs(&stats, &games);
        assert_eq!(stats.compares_sums(), stats.dealer().seats().len() == 2);
        assert_sums(&stats, if stats.compares_sums() { &games } else { &[] });
    }
}

#[test]
fn no_report_has_a_nan() {
    let mut random = Random::new(2);
    for most_games in [1, 2, 50].repeat(200) {
        let report = run(&random.any_batch(most_games).threads(1)).to_string();
        assert!(!report.contains("NaN") && !report.contains(" inf"), "{report}");
    }
}

#[test]
fn a_report_says_which_games_its_lengths_leave_out() {
    let stats = Statistics::from_bytes(include_bytes!("../data/version-1.warsim")).unwrap();
    let (cycles, unfinished) = (stats.outcomes().cycles(), stats.outcomes().unfinished());
    let note = format!("(leaving out {cycles} cycles and {unfinished} unfinished games)");
    assert_eq!(stats.to_string().matches(&note).count(), 2, "{stats}");
    assert!(!run(&Batch::new(100).seed(7)).to_string().contains("leaving out"));
    let endless = run(&Batch::new(5).seed(7).rules(parse("limit=1")));
    assert!(endless.to_string().contains("No game was won or drawn"));
}

#[test]
fn a_report_has_only_the_labels_that_fit_its_rules_and_players() {
    for (rules, players, present, absent) in [
        ("krig", 2, &["Cards laid by each", "lead in sum"][..], &["Player 3", "first player"][..]),
        ("krig", 8, &["Player 8 won", "first player is out", "n/a"], &["by each", "Equal", "lead"]),
        ("war=none,limit=9,at-limit=count", 2, &["Turns with a tie"], &["a war", "Wars"]),
        ("limit=9,at-limit=count", 3, &["Played to the limit"], &["Cycles", "Unfinished"]),
        ("won=aside", 4, &["Player 4 won", "Turns with a war"], &["Player 5"]),
    ] {
        let dealer = Dealer::default().with_players(players).unwrap();
        let report = run(&Batch::new(200).seed(1).rules(parse(rules)).dealer(dealer)).to_string();
        assert!(present.iter().all(|label| report.contains(label)), "{report}");
        assert!(!absent.iter().any(|label| report.contains(label)), "{report}");
    }
}

#[test]
fn settings_for_empty_seats_do_not_keep_statistics_apart() {
    let batch = Batch::new(10).seed(1).dealer(Dealer::default().with_players(3).unwrap());
    let mut stats = run(&batch.clone().rules(parse("pickup4=shuffled")));
    assert_eq!(stats.merge(&run(&batch.clone().seed(2))), Ok(()));
    let other = run(&batch.seed(3).rules(parse("pickup3=seat")));
    assert_eq!(stats.merge(&other).unwrap_err().kind(), ErrorKind::Mismatch);
}

#[test]
fn the_top_rank_is_named_for_what_it_is() {
    for (deck, name) in [
        ("standard", "aces"),
        ("standard + 2 jokers", "jokers"),
        ("2 3 Q K", "kings"),
        ("2 J", "jacks"),
        ("2 10", "10s"),
        ("13x4", "13s"),
        ("15x4", "15s"),
        ("2 14 16", "16s"),
    ] {
        assert_eq!(parse::<Deck>(deck).top_rank_name(), name);
        let report = run(&Batch::new(1).seed(1).deck(&parse(deck))).to_string();
        assert!(report.contains(&format!("top cards ({name})")), "{report}");
    }
}

#[test]
fn a_quantile_needs_a_share_from_zero_to_one() {
    let stats = run(&Batch::new(10));
    assert_eq!([-0.1, 1.1, f64::NAN].map(|share| stats.turns_quantile(share)), [None; 3]);
}

#[test]
fn seeds_merge_in_any_order_and_records_name_theirs() {
    let [a, b, none] =
        [(1, 500), (2, 500), (3, 0)].map(|(seed, games)| run(&Batch::new(games).seed(seed)));
    let merged = |parts: [&Statistics; 3]| {
        let mut all = parts[0].clone();
        parts[1..].iter().for_each(|part| all.merge(part).unwrap());
        all
    };
    let all = merged([&a, &b, &none]);
    assert_eq!(all.to_bytes(), merged([&none, &b, &a]).to_bytes());
    assert_eq!(all.ranges().iter().map(GameRange::seed).collect::<Vec<_>>(), [1, 2]);
    for record in all.records(RecordKind::MostTurns) {
        assert_eq!(
            all.dealer()
                .replay(all.rules(), record.seed(), record.game())
                .unwrap()
                .result()
                .turns(),
            record.turns()
        );
    }
}

#[test]
fn other_settings_and_overlaps_are_refused_and_change_nothing() {
    let batch = Batch::new(100).seed(1);
    let (mut stats, later) = (run(&batch), batch.clone().first_game(100));
    for (other, kind) in [
        (later.clone().rules(parse("limit=999")), ErrorKind::Mismatch),
        (later.clone().deck(&parse("13x4")), ErrorKind::Mismatch),
        (later.clone().dealer(Dealer::parse_hands("A / rest", None).unwrap()), ErrorKind::Mismatch),
        (later.first_game(99), ErrorKind::Overlap),
        (batch.clone(), ErrorKind::Overlap),
    ] {
        assert_eq!(stats.merge(&run(&other)).unwrap_err().kind(), kind);
        assert_eq!(stats, run(&batch));
    }
}

#[test]
fn the_readme_shows_real_output() {
    let readme = include_str!("../../README.md").replace("\r\n", "\n");
    let shown = readme.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(run(&Batch::new(1_000_000).seed(7)).to_string().starts_with(shown));
}
