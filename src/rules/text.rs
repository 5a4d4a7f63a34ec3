//! Rules as text: a preset, then any settings.

use std::fmt;
use std::str::FromStr;

use super::{AtLimit, Down, Pickup, Rules, Short, Upset, War, Won};
use crate::cards::seat::{BySeat, MAX_SEATS};
use crate::text::{check_size, count, expected, split_at, trim_at};
use crate::{Error, ErrorKind, Seat};

type Names<T> = [(&'static str, T)];

/// Lists, prints and reads a setting whose values are words. Printing is a `match`, so that a value
/// without a name does not compile.
macro_rules! names {
    ($setting:ident, $what:literal: $($name:literal => $value:ident),* $(,)?) => {
        impl $setting {
            /// Every value. Each prints as its name in the text of [`Rules`], and parses from it.
            pub const ALL: &[Self] = &[$(Self::$value),*];
        }

        impl fmt::Display for $setting {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$value => $name),*
                })
            }
        }

        impl FromStr for $setting {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                look_up(&[$(($name, Self::$value)),*], $what, word_in(text)?)
            }
        }
    };
}

names!(Pickup, "a pick-up order":
    "winner" => Winner,
    "loser" => Loser,
    "seat" => Seat,
    "winner-pairs" => WinnerPairs,
    "loser-pairs" => LoserPairs,
    "seat-pairs" => SeatPairs,
    "natural" => Natural,
    "sorted" => Sorted,
    "ascending" => Ascending,
    "shuffled" => Shuffled,
);
names!(Won, "a place for won cards":
    "under" => Under,
    "shuffled-pile" => ShuffledPile,
    "aside" => Aside,
);
names!(Short, "a rule for short hands":
    "lose" => Lose,
    "draw" => Draw,
    "last-card" => LastCard,
    "shorten" => Shorten,
    "reuse" => Reuse,
);
names!(Upset, "an upset rule": "none" => None, "lowest" => Lowest);
names!(War, "who fights a war": "tied" => Tied, "all" => All, "none" => None);
names!(AtLimit, "an ending": "unfinished" => Unfinished, "count" => Count);

#[derive(Clone, Copy)]
enum Setting {
    Down,
    Pickup,
    PickupFor(Seat),
    Won,
    Short,
    Upset,
    War,
    Limit,
    AtLimit,
}

const SETTINGS: &Names<Setting> = &[
    ("down", Setting::Down),
    ("pickup", Setting::Pickup),
    ("pickup1", Setting::PickupFor(Seat::FIRST)),
    ("pickup2", Setting::PickupFor(Seat::SECOND)),
    ("pickup3", Setting::PickupFor(Seat::at(2))),
    ("pickup4", Setting::PickupFor(Seat::at(3))),
    ("pickup5", Setting::PickupFor(Seat::at(4))),
    ("pickup6", Setting::PickupFor(Seat::at(5))),
    ("pickup7", Setting::PickupFor(Seat::at(6))),
    ("pickup8", Setting::PickupFor(Seat::at(7))),
    ("won", Setting::Won),
    ("short", Setting::Short),
    ("upset", Setting::Upset),
    ("war", Setting::War),
    ("limit", Setting::Limit),
    ("at-limit", Setting::AtLimit),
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

fn word_in(text: &str) -> Result<&str, Error> {
    check_size(text).map(|()| trim_at(text, 0).0)
}

impl FromStr for Down {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = word_in(text)?;
        if word.eq_ignore_ascii_case("rank") {
            return Ok(Self::Rank);
        }
        let count = count(word).ok_or_else(|| expected("a count of cards or `rank`", word))?;
        let too_many =
            |_| Error::new(ErrorKind::Limit, format!("down must be at most {}", u32::MAX));
        u32::try_from(count).map(Self::Count).map_err(too_many)
    }
}

impl fmt::Display for Down {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => f.pad(&count.to_string()),
            Self::Rank => f.pad("rank"),
        }
    }
}

/// Rules being read. One player's pick-up overrides `pickup` wherever it stands, so it waits.
#[derive(Default)]
struct Draft {
    rules: Rules,
    own_pickups: BySeat<Option<Pickup>>,
}

impl Draft {
    fn set(&mut self, setting: Setting, word: &str) -> Result<(), Error> {
        let rules = self.rules;
        self.rules = match setting {
            Setting::Down => rules.with_down(word.parse()?),
            Setting::Pickup => rules.with_pickup(word.parse()?),
            Setting::PickupFor(seat) => {
                self.own_pickups[seat.index()] = Some(word.parse()?);
                rules
            }
            Setting::Won => rules.with_won(word.parse()?),
            Setting::Short => rules.with_short(word.parse()?),
            Setting::Upset => rules.with_upset(word.parse()?),
            Setting::War => rules.with_war(word.parse()?),
            Setting::AtLimit => rules.with_at_limit(word.parse()?),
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
            draft.rules = look_up(Self::PRESETS, "a setting as name=value, or a preset", part)
                .map_err(here)?;
        }
        let own_pickups = Seat::up_to(MAX_SEATS).zip(draft.own_pickups);
        Ok(own_pickups.fold(draft.rules, |rules, (seat, pickup)| {
            pickup.map_or(rules, |pickup| rules.with_pickup_for(seat, pickup))
        }))
    }
}

/// `,name=value`, unless the value is the preset's.
fn changed<T: PartialEq + fmt::Display>(name: &str, value: T, preset: T) -> Option<String> {
    (value != preset).then(|| format!(",{name}={value}"))
}

impl Rules {
    /// The seats that the text names, after `pickup` has given all of them the order of the last.
    fn named_seats(&self) -> Vec<Seat> {
        let differs = |seat: &Seat| self.pickup(*seat) != self.pickups[MAX_SEATS - 1];
        let mut seats: Vec<_> = Seat::up_to(MAX_SEATS).filter(differs).collect();
        // Release 1.1.0 takes a text that names no later seat for rules for two. This one is not,
        // so it names seat 3, and stored runs hold it in that form.
        if *self != self.for_players(2) && seats.iter().all(|seat| seat.number() <= 2) {
            seats.push(Seat::at(2));
        }
        seats
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let matches = |(_, preset): &&(&str, Self)| {
            Self { limit: preset.limit, at_limit: preset.at_limit, ..*self } == *preset
        };
        let &(name, preset) = Self::PRESETS.iter().find(matches).unwrap_or(&Self::PRESETS[0]);
        let mut text = name.to_string();
        text.extend(changed("down", self.down, preset.down));
        text.extend(changed("pickup", self.pickups[MAX_SEATS - 1], preset.pickup(Seat::FIRST)));
        for seat in self.named_seats() {
            text += &format!(",pickup{seat}={}", self.pickup(seat));
        }
        text.extend(changed("won", self.won, preset.won));
        text.extend(changed("short", self.short, preset.short));
        text.extend(changed("upset", self.upset, preset.upset));
        text.extend(changed("war", self.war, preset.war));
        text.extend(changed("limit", self.limit, preset.limit));
        text.extend(changed("at-limit", self.at_limit, preset.at_limit));
        f.pad(&text)
    }
}
