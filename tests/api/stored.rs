//! Statistics to and from bytes.

use std::fmt::Debug;

use warsim::*;

use crate::support::*;

const VERSION_1: &[u8] = include_bytes!("../data/version-1.warsim");

fn version_1_batches() -> [Batch; 2] {
    let batch = Batch::new(1000).rules(parse("codingame,limit=2000"));
    [batch.clone().seed(7), batch.seed(u64::MAX).first_game(u64::MAX - 999)]
}

fn merged(mut stats: Statistics, other: &Statistics) -> Statistics {
    stats.merge(other).unwrap();
    stats
}

/// The sections, without the envelope around them.
pub fn body(bytes: &[u8]) -> &[u8] {
    &bytes[24..bytes.len() - 4]
}

/// The sections after the rules, which may be in any text that means them.
pub fn numbers(bytes: &[u8]) -> &[u8] {
    &body(bytes)[16 + usize::from(body(bytes)[8])..]
}

#[test]
fn a_version_1_file_opens_whole_and_writes_back_the_same_bytes() {
    let [first, second] = version_1_batches().map(|batch| run(&batch));
    let (played, opened) = (merged(first, &second), Statistics::from_bytes(VERSION_1).unwrap());
    let all = played.outcomes();
    assert!(all.draws() > 0 && all.cycles() > 10 && all.unfinished() > 0);
    assert_eq!(opened.to_bytes(), VERSION_1);
    assert!(body(&played.to_bytes()).starts_with(body(VERSION_1)));
    // Were they equal, then so would be two runs that differ only in the list that the file lacks.
    assert_ne!(opened, played);
}

#[test]
fn a_list_that_an_old_file_lacks_stays_absent_when_the_run_goes_on() {
    let old = Statistics::from_bytes(VERSION_1).unwrap();
    let [first, second] = version_1_batches();
    let more = run(&first.clone().first_game(1000));
    let whole = merged(run(&first.games(2000)), &run(&second));
    assert_eq!(whole.records(RecordKind::LongestPeriods).len(), 10);
    for resumed in [merged(old.clone(), &more), merged(more.clone(), &old)] {
        assert!(body(&whole.to_bytes()).starts_with(body(&resumed.to_bytes())));
        for stats in [&old, &resumed, &Statistics::from_bytes(&resumed.to_bytes()).unwrap()] {
            assert!(stats.has_records(RecordKind::FirstCycles));
            assert!(!stats.has_records(RecordKind::LongestPeriods));
            assert_eq!(stats.records(RecordKind::LongestPeriods), []);
            assert!(stats.to_string().contains("longest periods\n  not known"));
        }
    }
}

#[test]
fn ten_cycles_or_fewer_need_no_section_for_their_longest_periods() {
    let batch = Batch::new(0).seed(1).rules(Rules::BATAILLE).deck(&parse("7x1"));
    let mut cycles_seen = Vec::new();
    for games in 0..60 {
        let stats = run(&batch.clone().games(games));
        let (bytes, cycles) = (stats.to_bytes(), stats.outcomes().cycles());
        let list_of_ten = [10u64, 10 * 7 * 8].map(u64::to_le_bytes).concat();
        assert_eq!(bytes.windows(16).any(|it| it == list_of_ten), cycles > 10);
        let kind = RecordKind::LongestPeriods;
        assert_eq!(Statistics::from_bytes(&bytes).unwrap().records(kind), stats.records(kind));
        cycles_seen.push(cycles);
    }
    assert!(cycles_seen.contains(&10) && cycles_seen.contains(&11), "{cycles_seen:?}");
}

/// Each way of dealing and each section that was added after 1.0.0.
#[test]
fn the_samples_of_later_sections_and_dealers_open_whole() {
    let batch = |rules: &str| Batch::new(100).seed(7).rules(parse(rules));
    let continuing = |rules: &str, known| {
        let position = parse("9 2 A + 5 5 / - / 3 7 Q 5 + 3");
        let game = Game::from_position(&parse(rules), &position, 0, 0).unwrap();
        batch(rules).continuing(&game, known).unwrap()
    };
    let (deck, census) = (Dealer::shuffled(&parse("9x1")), Dealer::census(&parse("3x2")).unwrap());
    let partly_known =
        Dealer::parse_hands_split("9 2 rest / 5 / rest", Some(&deck.deck()), &[5, 1, 3]);
    for (name, batch) in [
        ("three-players", batch("pickup3=seat").dealer(deck.clone().with_players(3).unwrap())),
        (
            "course-pairs",
            batch("classic").dealer(deck.clone().with_players(3).unwrap()).course(true),
        ),
        ("split-deck", batch("classic").dealer(deck.with_split(&[7, 2]).unwrap())),
        ("split-census", batch("down=0").dealer(census.with_split(&[2, 4]).unwrap()).games(90)),
        ("partly-known", batch("pickup=ascending").dealer(partly_known.unwrap())),
        ("known-order", continuing("won=shuffled-pile,war=all", Known::Order)),
        ("known-holders", continuing("won=shuffled-pile,limit=9,at-limit=count", Known::Holders)),
    ] {
        let played = run(&batch);
        let path = format!("{}/tests/data/{name}.warsim", env!("CARGO_MANIFEST_DIR"));
        let bytes = std::fs::read(path).unwrap();
        assert_eq!(numbers(&played.to_bytes()), numbers(&bytes), "{name}");
        assert_eq!(Statistics::from_bytes(&bytes).unwrap(), played);
        let more = batch.clone().first_game(batch.get_games()).seed(8);
        if more.check().is_ok() {
            let opened = Statistics::from_bytes(&bytes).unwrap();
            assert_eq!(merged(opened, &run(&more)), merged(played, &run(&more)));
        }
    }
}

#[test]
fn any_statistics_come_back_equal() {
    let mut random = Random::new(1);
    for _ in 0..400 {
        let batch = random.any_batch(60);
        for stats in [run(&batch), run(&batch.games(0))] {
            let opened = Statistics::from_bytes(&stats.to_bytes()).unwrap();
            assert_eq!((opened.to_string(), opened), (stats.to_string(), stats));
        }
    }
}

/// Tries every shorter start of the bytes, and a flipped bit in each of them.
pub fn assert_refuses_harm<T: Debug>(bytes: &[u8], open: fn(&[u8]) -> Result<T, Error>) {
    let refusal = |bytes: &[u8]| open(bytes).unwrap_err().kind();
    for place in 0..bytes.len() {
        assert_eq!(refusal(&bytes[..place]), ErrorKind::Truncated);
        let mut altered = bytes.to_vec();
        altered[place] ^= 1 << (place % 8);
        assert_eq!(refusal(&altered), ErrorKind::Damaged);
    }
    assert_eq!(refusal(&bytes.repeat(2)), ErrorKind::Damaged);
}

#[test]
fn cut_off_damaged_and_newer_data_are_told_apart() {
    assert_refuses_harm(&run(&Batch::new(3).seed(1)).to_bytes(), Statistics::from_bytes);
    let refusal = |bytes: &[u8]| Statistics::from_bytes(bytes).unwrap_err().kind();
    assert_eq!(refusal(b"seed,game\n"), ErrorKind::Damaged);
    assert_eq!(refusal(b"warsim\r\n\x02\0\0\0\0\0\0\0\0\0\0\0\x2a\x2a\x3b\x5d"), ErrorKind::Newer);
}
