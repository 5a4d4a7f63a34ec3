//! Statistics to and from bytes.

use warsim::*;

use crate::support::*;

const VERSION_1: &[u8] = include_bytes!("../data/version-1.warsim");

#[test]
fn a_version_1_file_opens_whole() {
    let batch = Batch::new(1000).rules(parse("codingame,limit=2000"));
    let mut played = run(&batch.clone().seed(7));
    played.merge(&run(&batch.seed(u64::MAX).first_game(u64::MAX - 999))).unwrap();
    let all = played.outcomes();
    assert!(all.draws() > 0 && all.cycles() > 0 && all.unfinished() > 0);
    assert_eq!(Statistics::from_bytes(VERSION_1).unwrap(), played);
    assert_eq!(played.to_bytes(), VERSION_1);
}

#[test]
fn any_statistics_come_back_equal() {
    let mut random = Random::new(1);
    for _ in 0..400 {
        let batch = random.batch(60);
        for stats in [run(&batch), run(&batch.games(0))] {
            assert_eq!(Statistics::from_bytes(&stats.to_bytes()).unwrap(), stats);
        }
    }
}

#[test]
fn cut_off_damaged_and_newer_data_are_told_apart() {
    let bytes = run(&Batch::new(3).seed(1)).to_bytes();
    let refusal = |bytes: &[u8]| Statistics::from_bytes(bytes).unwrap_err().kind();
    for place in 0..bytes.len() {
        assert_eq!(refusal(&bytes[..place]), ErrorKind::Truncated);
        let mut altered = bytes.clone();
        altered[place] ^= 1 << (place % 8);
        assert_eq!(refusal(&altered), ErrorKind::Damaged);
    }
    assert_eq!(refusal(&bytes.repeat(2)), ErrorKind::Damaged);
    assert_eq!(refusal(b"seed,game\n"), ErrorKind::Damaged);
    assert_eq!(refusal(b"warsim\r\n\x02\0\0\0\0\0\0\0\0\0\0\0\x2a\x2a\x3b\x5d"), ErrorKind::Newer);
}
