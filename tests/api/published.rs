//! Other people's results, each with its credit.

use warsim::*;

use crate::support::*;

/// Two honest samples differ by more than this many standard errors once in 16,000 comparisons.
const TOLERANCE: f64 = 4.0;

/// Compares with a figure that was printed to a multiple of `step`, from `their_games` games.
#[track_caller]
fn assert_close(
    (value, error): (f64, f64),
    our_games: u64,
    published: f64,
    step: f64,
    their_games: f64,
) {
    let both = error * (1.0 + our_games as f64 / their_games).sqrt();
    assert!(
        (value - published).abs() <= TOLERANCE * both + step / 2.0,
        "{value} ± {error}, published {published}"
    );
}

fn parts(estimate: Option<Estimate>) -> (f64, f64) {
    (estimate.unwrap().value(), estimate.unwrap().standard_error().unwrap())
}

#[track_caller]
fn assert_mean(stats: &Statistics, published: f64, step: f64, their_games: f64) {
    assert_close(parts(stats.mean_turns()), stats.games(), published, step, their_games);
}

/// Morten Helmstedt's blog post, and beside it plain C programs written to check it.
#[test]
fn the_blog_post() {
    const GAMES: u64 = 4_000_000;
    let mut squares = [0.0; 7];
    let stats = for_each_game(&Batch::new(GAMES).seed(2019), |game| {
        squares
            .iter_mut()
            .zip(game.result().wars())
            .for_each(|(sum, &wars)| *sum += (wars * wars) as f64);
    });
    assert_mean(&stats, 177.0, 1.0, 1e6);
    assert_mean(&stats, 177.432, 0.001, 1e9);
    for (games, post, check) in [
        (stats.higher_sum_won().unwrap(), 0.573_405, 0.5735),
        (stats.lower_sum_won().unwrap(), 0.397_602, 0.3974),
    ] {
        assert_close(parts(stats.outcomes().share(games)), GAMES, post, 0.0, 1e6);
        assert_close(parts(stats.outcomes().share(games)), GAMES, check, 0.0001, 1e8);
    }
    let post = [12_366_762.0, 888_024.0, 60_727.0, 3852.0, 206.0, 10.0];
    let check = [12_361_885.0, 888_415.0, 60_992.0, 3914.0, 229.6, 11.6, 0.27];
    for (depth, check) in check.into_iter().enumerate() {
        let mean = stats.wars().get(depth).map_or(0.0, |&wars| wars as f64 / GAMES as f64);
        // The rarest depth may not occur at all, and then its variance is that of a Poisson count.
        let variance = (squares[depth] / GAMES as f64 - mean * mean).max(check / 1e6);
        let ours = (mean, (variance / GAMES as f64).sqrt());
        assert_close(ours, GAMES, check / 1e6, 0.0, 1e8);
        if let Some(post) = post.get(depth) {
            assert_close(ours, GAMES, post / 1e6, 0.0, 1e6);
        }
    }
    assert_eq!(stats.outcomes().cycles(), 0);

    // Extremes have no standard error. The post's were 4 and 1,825 in a million games, so games
    // as extreme must be neither common nor absent: 10^9 games gave 1 and 2,830.
    let count = |lengths: std::ops::RangeInclusive<u64>| -> u64 {
        stats.lengths().filter(|(turns, _)| lengths.contains(turns)).map(|(_, games)| games).sum()
    };
    for games in [count(1..=4), count(1825..=u64::MAX)] {
        assert!((1..40).contains(&games), "{games}");
    }
    assert!(stats.max_turns() <= Some(2830));
}

#[test]
fn single_deals() {
    let [first, second] = SEATS.map(Outcome::Win);
    let cycle = |lead_in, period| Outcome::Cycle { lead_in, period };
    for (rules, deal, outcome, turns) in [
        ("krig", "5 / 5", Outcome::Draw, 1),
        ("krig", "5 2 3 / 5 4 6", Outcome::Draw, 1),
        ("krig", "5 2 3 / 5 4", first, 1),
        ("krig", "A Q / 2 K J", cycle(0, 6), 6),
        ("pickup=seat", "10 2 / 3 9", cycle(0, 4), 4),
        // Codeforces 546C
        ("pickup=loser", "1 3 / 4 2", second, 6),
        // CodinGame
        ("codingame", "A456QJ827JJ6KQ925968A42278 / T463KJTA5KT9985A34K73QT37Q", second, 1262),
        // informatics.mccme.ru
        ("pyanitsa", "1 7 3 9 4 / 5 8 0 2 6", second, 23),
        // Courbet
        (
            "bataille",
            "1 3 4 9 4 9 6 5 10 7 6 10 5 7 10 11 11 2 8 7 9 5 / 8 1 4 1 4 8 2 11 6 3 7 2 8 3 9 1 2 3 10 5 6 11",
            cycle(165, 1152),
            1317,
        ),
        // Spivey, "Cycles in War", renumbered so that 52 is high
        (
            "krig",
            "27 7 52 46 45 26 44 25 24 6 51 43 42 23 41 22 21 5 50 40 39 20 38 19 18 4 / \
             37 17 36 16 15 3 49 35 34 14 33 13 12 2 48 32 31 11 30 10 9 1 47 29 28 8",
            cycle(0, 31_920),
            31_920,
        ),
    ] {
        let result = simulate_game(&parse(rules), &parse(deal));
        assert_eq!((result.outcome(), result.turns()), (outcome, turns), "{rules} {deal}");
    }
}

#[test]
fn codingames_double_war_takes_all_the_cards() {
    let mut game = Game::new(&Rules::CODINGAME, &parse("8 K A Q 3 K A Q 6 / 8 2 3 4 3 2 3 4 7"));
    game.step();
    assert_eq!(
        (game.outcome(), game.hand(Seat::SECOND).len()),
        (Some(Outcome::Win(Seat::SECOND)), 18)
    );
}

#[test]
fn courbets_record_for_52_cards() {
    let deal = "7 4 10 12 11 9 8 1 2 6 13 2 6 2 11 6 1 13 1 11 5 12 5 12 4 7 / \
                9 9 10 7 8 4 9 6 10 10 3 3 5 3 8 13 3 11 7 2 4 12 1 8 5 13";
    let result = simulate_game(&Rules::BATAILLE, &parse(deal));
    assert_eq!(
        (result.outcome(), result.turns(), result.cards()),
        (Outcome::Win(Seat::FIRST), 5610, 6038)
    );
}

/// OEIS A400411 and A400868, by Daniel Okwor.
#[test]
fn every_deal_of_three_to_nine_different_cards() {
    for (rules, cycles, longest) in [
        ("pickup=winner", [0, 0, 30, 0, 2304, 0, 218_680], [3, 6, 8, 15, 15, 26, 28]),
        ("pickup=loser", [2, 0, 64, 72, 3363, 0, 273_156], [2, 6, 6, 17, 12, 38, 22]),
    ] {
        for (cards, expected) in (3..).zip(cycles.into_iter().zip(longest)) {
            let stats =
                run(&Batch::census(&Deck::ranks(cards, 1).unwrap()).unwrap().rules(parse(rules)));
            assert_eq!(
                (stats.outcomes().cycles(), stats.max_turns().unwrap()),
                expected,
                "{rules} {cards}"
            );
        }
    }
}

/// The same two entries, and the periods in Okwor's repository `endless-games-of-war`.
#[track_caller]
fn assert_census(deck: &str, periods: &[(u64, u64)], longest: u64, cycles_with_loser_first: u64) {
    let census = Batch::census(&parse(deck)).unwrap();
    let stats = run(&census.clone().rules(Rules::BATAILLE));
    assert_eq!(stats.periods().collect::<Vec<_>>(), periods);
    assert_eq!(stats.max_turns(), Some(longest));
    let stats = run(&census.rules(parse("pickup=loser")));
    assert_eq!(stats.outcomes().cycles(), cycles_with_loser_first);
}

#[test]
fn every_deal_of_nine_and_ten_different_cards() {
    assert_census("9x1", &[(20, 98_503), (30, 120_177)], 28, 273_156);
    assert_census("10x1", &[(60, 395_940)], 49, 322_940);
}

#[test]
fn every_deal_of_eleven_different_cards() {
    assert_census("11x1", &[(12, 19_702_562), (24, 8_521_208)], 41, 32_668_555);
}

/// Delahaye and Mathieu, with the counts of ordered deals from Daniel Okwor.
#[test]
fn every_deal_of_bataille_with_two_to_four_ranks() {
    for (deck, deals, won, drawn, periods, longest) in [
        ("2x4", 70, 54, 16, vec![], 5),
        ("3x4", 34_650, 33_158, 772, vec![(19, 720)], 37),
        ("4x4", 63_063_000, 62_934_764, 111_146, vec![(24, 17_090)], 145),
    ] {
        let stats = run(&Batch::census(&parse(deck)).unwrap().rules(Rules::BATAILLE));
        let outcomes = stats.outcomes();
        let wins = outcomes.wins(Seat::FIRST) + outcomes.wins(Seat::SECOND);
        assert_eq!(
            (stats.games(), wins, outcomes.draws(), stats.max_turns()),
            (deals, won, drawn, Some(longest))
        );
        assert_eq!(stats.periods().collect::<Vec<_>>(), periods);
    }
}

const GAMES: u64 = 300_000;

fn sample(rules: &str) -> Batch {
    Batch::new(GAMES).seed(5).rules(parse(rules))
}

/// Louis Paternault.
#[test]
fn classic_war() {
    let stats = run(&sample("classic"));
    assert_mean(&stats, 441.4, 0.1, 1e6);
    // The median's place among the games has the standard error of a fair coin.
    let error = TOLERANCE * (0.25 / GAMES as f64 + 0.25 / 1e6).sqrt();
    assert!(
        (stats.turns_quantile(0.5 - error)..=stats.turns_quantile(0.5 + error))
            .contains(&Some(334))
    );
    assert_mean(&run(&sample("classic").deck(&parse("8x4"))), 126.5, 0.1, 1e6);
    assert_mean(&run(&sample("classic").deck(&parse("6x6"))), 118.9, 0.1, 1e6);
}

/// hectorpefo, for the Riddler.
#[test]
fn four_aces_against_the_rest() {
    let dealer = Dealer::parse_hands("A A A A / rest", None).unwrap();
    for (down, chance) in [(1, 0.809), (2, 0.717), (3, 0.655)] {
        let stats = run(&sample(&format!("pickup=shuffled,down={down}")).dealer(dealer.clone()));
        assert_close(parts(stats.outcomes().win_chance(Seat::FIRST)), GAMES, chance, 0.001, 1e7);
    }
}

/// kevinabrandon/kbWar.
#[test]
fn shuffled_pick_up_with_a_last_card() {
    assert_mean(&run(&sample("pickup=shuffled,short=last-card")), 270.6, 0.1, 1e6);
}

/// sambecker/rustwar, which leaves out a last turn that is not completed.
#[test]
fn shuffled_side_pile() {
    let stats = run(&sample("won=shuffled-pile"));
    let cut_short = |number| {
        let mut game = stats.dealer().replay(stats.rules(), 5, number).unwrap();
        std::iter::from_fn(|| game.step().map(|turn| turn.taker())).last() == Some(None)
    };
    let left_out = (0..5000).filter(|&number| cut_short(number)).count() as f64 / 5000.0;
    assert_mean(&stats, 233.0 + left_out, 1.0, 1e5);
}

/// steciuk/PBAD-cardgame-strategy, where each player has two cards of each rank.
#[test]
fn own_cards_first_or_last_against_a_random_pick_up() {
    let half = parse::<Deck>("13x2");
    let dealer = Dealer::fixed_hands(&Deal::new(&[half.cards(); 2]).unwrap());
    for (pickup, chance) in [("winner", 0.6603), ("loser", 0.5616)] {
        let stats = run(&sample(&format!("classic,pickup1={pickup}")).dealer(dealer.clone()));
        assert_close(parts(stats.outcomes().win_chance(Seat::FIRST)), GAMES, chance, 1e-4, 1e6);
    }
}

/// The figures, in whole percent, of trial programs that share no code with the library.
#[test]
fn fixed_orders_against_a_random_pick_up() {
    for (pickup, chance) in [("ascending", 0.54), ("winner", 0.64), ("sorted", 0.70)] {
        let stats = run(&sample(&format!("classic,pickup1={pickup}")).games(100_000));
        assert_close(parts(stats.outcomes().win_chance(Seat::FIRST)), 100_000, chance, 0.01, 1e5);
    }
}

/// "When can we quit a game of War?", Mathematics Stack Exchange, question 1752876, counts the games
/// in a million whose loser always had fewer than so many cards.
#[test]
fn the_most_cards_that_a_loser_ever_had() {
    let stats = run(&sample("krig").games(100_000).course(true));
    let table = [117_488, 396_849, 675_878, 867_215, 959_246, 999_968];
    for (cards, games) in [27, 31, 37, 43, 47, 51].into_iter().zip(table) {
        let rows = stats.courses().unwrap().by_most_held().take_while(|row| row.0 < cards);
        let share = rows.map(|(_, players, wins)| players - wins).sum::<u64>() as f64 / 1e5;
        let published = f64::from(games) / 1e6;
        let error = (published * (1.0 - published) / 1e5).sqrt();
        assert_close((share, error), 100_000, published, 0.0, 1e6);
    }
}
