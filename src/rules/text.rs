//! Rules as text: a preset, then any settings.

use std::fmt;
use std::str::FromStr;

use super::{Down, Pickup, Rules, Short, Upset, Won};
use crate::text::{check_size, expected, number, split_at, trim_at};
use crate::{Error, ErrorKind, Seat};

type Names<T> = [(&'static str, T)];

const PRESETS: &Names<Rules> = &[
    ("krig", Rules::KRIG),
    ("classic", Rules::CLASSIC),
    ("bataille", Rules::BATAILLE),
    ("codingame", Rules::CODINGAME),
    ("pyanitsa", Rules::PYANITSA),
];
const PICKUPS: &Names<Pickup> = &[
    ("winner", Pickup::Winner),
    ("loser", Pickup::Loser),
    ("seat", Pickup::Seat),
    ("winner-pairs", Pickup::WinnerPairs),
    ("loser-pairs", Pickup::LoserPairs),
    ("seat-pairs", Pickup::SeatPairs),
    ("natural", Pickup::Natural),
    ("sorted", Pickup::Sorted),
    ("shuffled", Pickup::Shuffled),
];
const WONS: &Names<Won> = &[("under", Won::Under), ("shuffled-pile", Won::ShuffledPile)];
const SHORTS: &Names<Short> = &[
    ("lose", Short::Lose),
    ("draw", Short::Draw),
    ("last-card", Short::LastCard),
    ("shorten", Short::Shorten),
    ("reuse", Short::Reuse),
];
const UPSETS: &Names<Upset> = &[("none", Upset::None), ("lowest", Upset::Lowest)];

#[derive(Clone, Copy)]
enum Setting {
    Down,
    Pickup,
    PickupFor(Seat),
    Won,
    Short,
    Upset,
    Limit,
}

const SETTINGS: &Names<Setting> = &[
    ("down", Setting::Down),
    ("pickup", Setting::Pickup),
    ("pickup1", Setting::PickupFor(Seat::FIRST)),
    ("pickup2", Setting::PickupFor(Seat::SECOND)),
    ("won", Setting::Won),
    ("short", Setting::Short),
    ("upset", Setting::Upset),
    ("limit", Setting::Limit),
];

fn list<T>(names: &Names<T>) -> String {
    names.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
}

fn look_up<T: Copy>(names: &Names<T>, what: &str, word: &str) -> Result<T, Error> {
    let found = names.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found
        .map(|&(_, value)| value)
        .ok_or_else(|| expected(&format!("{what} ({})", list(names)), word))
}

fn name_of<T: PartialEq>(names: &Names<T>, value: T) -> Option<&'static str> {
    names.iter().find(|(_, named)| *named == value).map(|&(name, _)| name)
}

/// A count such as `1000000`, `1_000_000` or `2.5e6`.
fn count(word: &str) -> Option<u64> {
    let word = word.replace('_', "");
    let (digits, exponent) = word.split_once(['e', 'E']).unwrap_or((&word, "0"));
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let zeros = number(exponent)?.checked_sub(decimals as u64)?;
    Some(
        number(&digits.replacen('.', "", 1))?
            .saturating_mul(10u64.saturating_pow(zeros.min(20) as u32)),
    )
}

fn down(word: &str) -> Result<Down, Error> {
    if word.eq_ignore_ascii_case("rank") {
        return Ok(Down::Rank);
    }
    let count = count(word).ok_or_else(|| expected("a count of cards or `rank`", word))?;
    let too_many = |_| Error::new(ErrorKind::Limit, format!("down must be at most {}", u32::MAX));
    u32::try_from(count).map(Down::Count).map_err(too_many)
}

/// Rules being read. One player's pick-up overrides `pickup` wherever it stands, so it waits.
#[derive(Default)]
struct Draft {
    rules: Rules,
    own_pickups: [Option<Pickup>; 2],
}

impl Draft {
    fn set(&mut self, setting: Setting, word: &str) -> Result<(), Error> {
        let rules = self.rules;
        let pickup = || look_up(PICKUPS, "a pick-up order", word);
        self.rules = match setting {
            Setting::Down => rules.with_down(down(word)?),
            Setting::Pickup => rules.with_pickup(pickup()?),
            Setting::PickupFor(seat) => {
                self.own_pickups[seat.index()] = Some(pickup()?);
                rules
            }
            Setting::Won => rules.with_won(look_up(WONS, "a place for won cards", word)?),
            Setting::Short => rules.with_short(look_up(SHORTS, "a rule for short hands", word)?),
            Setting::Upset => rules.with_upset(look_up(UPSETS, "an upset rule", word)?),
            Setting::Limit => {
                rules.with_limit(count(word).ok_or_else(|| expected("a count of turns", word))?)?
            }
        };
        Ok(())
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        check_size(text)?;
        let mut draft = Draft::default();
        for (index, (part, offset)) in split_at(text, ',').enumerate() {
            let here = |error: Error| error.at(text, offset);
            if let Some((name, value)) = part.split_once('=') {
                let setting = look_up(
                    SETTINGS,
                    if name.trim().contains(' ') {
                        "a comma before each setting"
                    } else {
                        "a setting"
                    },
                    trim_at(name, 0).0,
                )
                .map_err(here)?;
                let (value, offset) = trim_at(value, offset + name.len() + 1);
                draft.set(setting, value).map_err(|error| error.at(text, offset))?;
                continue;
            }
            if index > 0 {
                let wanted = format!(
                    "name=value for a setting ({}), since a preset comes first",
                    list(SETTINGS)
                );
                return Err(here(expected(&wanted, part)));
            }
            draft.rules =
                look_up(PRESETS, "a setting as name=value, or a preset", part).map_err(here)?;
        }
        let own_pickups = Seat::BOTH.into_iter().zip(draft.own_pickups);
        Ok(own_pickups.fold(draft.rules, |rules, (seat, pickup)| {
            pickup.map_or(rules, |pickup| rules.with_pickup_for(seat, pickup))
        }))
    }
}

/// `,name=value`, unless the value is the preset's.
fn changed<T: PartialEq>(name: &str, names: &Names<T>, value: T, preset: T) -> Option<String> {
    (value != preset).then(|| name_of(names, value).map(|value| format!(",{name}={value}")))?
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let matches =
            |(_, preset): &&(&str, Self)| Self { limit: preset.limit, ..*self } == *preset;
        let &(name, preset) = PRESETS.iter().find(matches).unwrap_or(&PRESETS[0]);
        let mut text = name.to_string();
        match self.down {
            down if down == preset.down => {}
            Down::Count(count) => text += &format!(",down={count}"),
            Down::Rank => text += ",down=rank",
        }
        let shared = self.pickups[0] == self.pickups[1];
        let pickup_names: &[&str] = if shared { &["pickup"] } else { &["pickup1", "pickup2"] };
        for (name, pickup) in pickup_names.iter().zip(self.pickups) {
            text.extend(changed(name, PICKUPS, pickup, preset.pickups[0]));
        }
        text.extend(changed("won", WONS, self.won, preset.won));
        text.extend(changed("short", SHORTS, self.short, preset.short));
        text.extend(changed("upset", UPSETS, self.upset, preset.upset));
        if self.limit != preset.limit {
            text += &format!(",limit={}", self.limit);
        }
        f.pad(&text)
    }
}
