//! Games give the results that they gave in each release.

mod cases;
mod v1_0_0;
mod v1_1_0;

use warsim::{Rules, Seat};

const ENVELOPE_HEAD: usize = 24;
const ENVELOPE_TAIL: usize = 4;

/// The sections of a stored form that a release had. Later ones have higher tags, and follow them.
/// The first is the rules, which are put in the text that the checksums cover.
fn sections_up_to(last_tag: u64, stored: &[u8]) -> Vec<u8> {
    let body = &stored[ENVELOPE_HEAD..stored.len() - ENVELOPE_TAIL];
    let number = |place: usize| u64::from_le_bytes(body[place..][..8].try_into().unwrap());
    let after_rules = 16 + number(8) as usize;
    let mut end = after_rules;
    while end < body.len() && number(end) <= last_tag {
        end += 16 + number(end + 8) as usize;
    }
    let rules = checksummed_text(str::from_utf8(&body[16..after_rules]).unwrap().parse().unwrap());
    let length = (rules.len() as u64).to_le_bytes();
    [&body[..8], &length, rules.as_bytes(), &body[after_rules..end]].concat()
}

/// The rules as the releases stored them: from `krig`, unless they are a preset but for their limit.
fn checksummed_text(rules: Rules) -> String {
    let seat = |number| Seat::new(number).unwrap();
    let settings = |it: &Rules| {
        let own = |number| {
            let (order, common) = (it.pickup(seat(number)), it.pickup(seat(8)));
            let are_later_alike = (3..8).all(|later| it.pickup(seat(later)) == common);
            let marks_more_players = number == 3 && are_later_alike && *it != it.for_players(2);
            (order != common || marks_more_players).then(|| format!(",pickup{number}={order}"))
        };
        [
            format!(",down={}", it.down()),
            format!(",pickup={}", it.pickup(seat(8))),
            (1..8).filter_map(own).collect(),
            format!(",won={}", it.won()),
            format!(",short={}", it.short()),
            format!(",upset={}", it.upset()),
            format!(",war={}", it.war()),
            format!(",limit={}", it.limit()),
            format!(",at-limit={}", it.at_limit()),
        ]
    };
    let is_meant = |(_, preset): &&(&str, Rules)| settings(preset)[..7] == settings(&rules)[..7];
    let (name, preset) = Rules::PRESETS.iter().find(is_meant).unwrap_or(&Rules::PRESETS[0]);
    let changed = settings(&rules).into_iter().zip(settings(preset)).filter(|(a, b)| a != b);
    changed.fold(name.to_string(), |text, (setting, _)| text + &setting)
}

fn fnv1a(bytes: &[u8]) -> u64 {
    let mix = |state: u64, &byte: &u8| (state ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}
