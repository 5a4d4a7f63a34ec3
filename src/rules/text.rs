//! Rules as text: a preset, then any settings.

use std::fmt;
use std::str::FromStr;

use super::{AtLimit, Down, Pickup, Rules, Short, Upset, War, Won};
use crate::cards::seat::{BySeat, MAX_SEATS};
use crate::text::{check_size, count, expected, split_at, trim_at};
use crate::{Error, ErrorKind, Seat};

type Names<T> = [(&'static str, T)];

const PRESETS: &Names<Rules> = &[
    ("krig", Rules::KRIG),
    ("classic", Rules::CLASSIC),
    ("bataille", Rules::BATAILLE),
    ("codingame", Rules::CODINGAME),
    ("pyanitsa", Rules::PYANITSA),
];

/// A setting whose values are words.
trait Named: Copy + PartialEq + 'static {
    const NAMES: &Names<Self>;
    fn name(self) -> &'static str;
}

/// Makes the list for reading and the `match` for printing, so that a value without a name does
/// not compile.
macro_rules! names {
    ($setting:ident: $($name:literal => $value:ident),* $(,)?) => {
        impl Named for $setting {
            const NAMES: &Names<Self> = &[$(($name, Self::$value)),*];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $name),*
                }
            }
        }
    };
}

names!(Pickup:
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
names!(Won: "under" => Under, "shuffled-pile" => ShuffledPile, "aside" => Aside);
names!(Short:
    "lose" => Lose,
    "draw" => Draw,
    "last-card" => LastCard,
    "shorten" => Shorten,
    "reuse" => Reuse,
);
names!(Upset: "none" => None, "lowest" => Lowest);
names!(War: "tied" => Tied, "all" => All, "none" => None);
names!(AtLimit: "unfinished" => Unfinished, "count" => Count);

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
    own_pickups: BySeat<Option<Pickup>>,
}

impl Draft {
    fn set(&mut self, setting: Setting, word: &str) -> Result<(), Error> {
        let rules = self.rules;
        let pickup = || look_up(Pickup::NAMES, "a pick-up order", word);
        self.rules = match setting {
            Setting::Down => rules.with_down(down(word)?),
            Setting::Pickup => rules.with_pickup(pickup()?),
            Setting::PickupFor(seat) => {
                self.own_pickups[seat.index()] = Some(pickup()?);
                rules
            }
            Setting::Won => rules.with_won(look_up(Won::NAMES, "a place for won cards", word)?),
            Setting::Short => {
                rules.with_short(look_up(Short::NAMES, "a rule for short hands", word)?)
            }
            Setting::Upset => rules.with_upset(look_up(Upset::NAMES, "an upset rule", word)?),
            Setting::War => rules.with_war(look_up(War::NAMES, "who fights a war", word)?),
            Setting::AtLimit => rules.with_at_limit(look_up(AtLimit::NAMES, "an ending", word)?),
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
        let own_pickups = Seat::up_to(MAX_SEATS).zip(draft.own_pickups);
        Ok(own_pickups.fold(draft.rules, |rules, (seat, pickup)| {
            pickup.map_or(rules, |pickup| rules.with_pickup_for(seat, pickup))
        }))
    }
}

/// `,name=value`, unless the value is the preset's.
fn changed<T: Named>(name: &str, value: T, preset: T) -> Option<String> {
    (value != preset).then(|| format!(",{name}={}", value.name()))
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let matches = |(_, preset): &&(&str, Self)| {
            Self { limit: preset.limit, at_limit: preset.at_limit, ..*self } == *preset
        };
        let &(name, preset) = PRESETS.iter().find(matches).unwrap_or(&PRESETS[0]);
        let mut text = name.to_string();
        match self.down {
            down if down == preset.down => {}
            Down::Count(count) => text += &format!(",down={count}"),
            Down::Rank => text += ",down=rank",
        }
        let (common, own) = self.pickups.as_settings();
        text.extend(changed("pickup", common, preset.pickup(Seat::FIRST)));
        text.extend(own.iter().map(|(seat, order)| format!(",pickup{seat}={}", order.name())));
        text.extend(changed("won", self.won, preset.won));
        text.extend(changed("short", self.short, preset.short));
        text.extend(changed("upset", self.upset, preset.upset));
        text.extend(changed("war", self.war, preset.war));
        if self.limit != preset.limit {
            text += &format!(",limit={}", self.limit);
        }
        text.extend(changed("at-limit", self.at_limit, preset.at_limit));
        f.pad(&text)
    }
}
