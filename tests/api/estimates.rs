//! The interval of an estimate, and how an estimate prints.

use warsim::*;

use crate::support::*;

fn sample_of(games: u64) -> Statistics {
    run(&Batch::new(games).seed(1).deck(&parse("3x2")))
}

/// Wilson's own lower end for 1 of 29 is 0.0061, where this one is 0.0513 / 29.
#[test]
fn a_share_has_wilsons_interval() {
    for (part, whole, expected) in [
        (81, 263, "0.2553 0.3662"),
        (15, 148, "0.0624 0.1605"),
        (0, 20, "0.0000 0.1611"),
        (1, 29, "0.0018 0.1718"),
    ] {
        let (low, high) = sample_of(whole).outcomes().share(part).unwrap().interval().unwrap();
        assert_eq!(format!("{low:.4} {high:.4}"), expected);
    }
}

#[test]
fn the_interval_of_a_share_holds_the_truth_about_19_times_in_20() {
    for games in [1, 2, 5, 30, 200] {
        let all = sample_of(games).outcomes();
        let intervals: Vec<_> =
            (0..=games).map(|wins| all.share(wins).unwrap().interval().unwrap()).collect();
        assert_eq!((intervals[0].0, intervals[games as usize].1), (0.0, 1.0));
        let coverage = |chance: f64| {
            let (mut ways, mut covered) = (1.0, 0.0);
            for (wins, (low, high)) in (0..).zip(&intervals) {
                let losses = games as i32 - wins;
                if (low..=high).contains(&&chance) {
                    covered += ways * chance.powi(wins) * (1.0 - chance).powi(losses);
                }
                ways *= f64::from(losses) / f64::from(wins + 1);
            }
            covered
        };
        let coverages: Vec<_> = (1..5000).map(|step| coverage(f64::from(step) / 5000.0)).collect();
        let mean = coverages.iter().sum::<f64>() / 4999.0;
        let least = coverages.into_iter().fold(1.0, f64::min);
        assert!(mean > 0.949 && least > 0.79 + 0.12 * f64::from(games >= 30), "{games}: {least}");
    }
}

#[test]
fn a_mean_has_a_normal_interval_and_a_census_has_none() {
    let mean = sample_of(1000).mean_turns().unwrap();
    let (low, high) = mean.interval().unwrap();
    assert!(((low + high) / 2.0 - mean.value()).abs() < 1e-9);
    assert!(((high - low) / mean.standard_error().unwrap() - 2.0 * 1.96).abs() < 1e-3);
    assert_eq!(sample_of(1).mean_turns().unwrap().interval(), None);
    let census = run(&Batch::census(&parse("3x2")).unwrap());
    for exact in [census.mean_turns(), census.outcomes().share(0), census.outcomes().share(9)] {
        assert_eq!(exact.unwrap().interval(), None);
    }
}

#[test]
fn none_or_all_of_the_games_print_their_interval() {
    let all = sample_of(1000).outcomes();
    assert_eq!(all.share(0).unwrap().to_string(), "0.000 (95 %: 0 to 0.0038)");
    assert_eq!(format!("{:.1}", all.share(1000).unwrap()), "1.0 (95 %: 0.9962 to 1)");
    let aces = Dealer::parse_hands("A A A A rest / rest", None).unwrap();
    let report = run(&Batch::new(1000).seed(1).rules(Rules::BATAILLE).dealer(aces)).to_string();
    assert_eq!(report.matches(" 1,000  100.000 % (95 %: 99.62 to 100)\n").count(), 2, "{report}");
}

#[test]
fn an_estimate_respects_width_fill_and_alignment() {
    let half = sample_of(100).outcomes().share(50).unwrap();
    assert_eq!(format!("{half:14.2}|{half:<14.2}|"), "   0.50 ± 0.05|0.50 ± 0.05   |");
    assert_eq!(format!("{half:*^16}|{half:3}"), "*0.500 ± 0.050**|0.500 ± 0.050");
}
