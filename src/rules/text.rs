//! Rules as text: a preset, then any settings.

use std::fmt;
use std::str::FromStr;

use super::{AtLimit, Down, Pickup, Rules, Short, Upset, War, Won};
use crate::cards::seat::MAX_SEATS;
use crate::text::{
    around, check_size, count, expected, has_char, is_same_word, split_at, trim_at, trimmed,
};
use crate::{Error, Seat};

type Names<T> = [(&'static str, T)];

/// Lists, prints and reads a setting whose values are words. Printing is a `match`, so that a value
/// without a name does not compile.
macro_rules! names {
    ($setting:ident, $what:literal: $($name:literal => $value:ident),* $(,)?) => {
        impl $setting {
            /// Every value, in the order declared. Each prints as its name in the text of
            /// [`Rules`], and parses from it.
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
    "shuffled" => Shuffled,
    "ascending" => Ascending,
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

/// Reads a setting's value, and gives the rules with it.
type Setter = fn(Rules, &str) -> Result<Rules, Error>;

const SETTINGS: &Names<Setter> = &[
    ("down", |rules, word| Ok(rules.with_down(word.parse()?))),
    ("pickup", |rules, word| Ok(rules.with_pickup(word.parse()?))),
    ("pickup1", with_pickup_of::<1>),
    ("pickup2", with_pickup_of::<2>),
    ("pickup3", with_pickup_of::<3>),
    ("pickup4", with_pickup_of::<4>),
    ("pickup5", with_pickup_of::<5>),
    ("pickup6", with_pickup_of::<6>),
    ("pickup7", with_pickup_of::<7>),
    ("pickup8", with_pickup_of::<8>),
    ("won", |rules, word| Ok(rules.with_won(word.parse()?))),
    ("short", |rules, word| Ok(rules.with_short(word.parse()?))),
    ("upset", |rules, word| Ok(rules.with_upset(word.parse()?))),
    ("war", |rules, word| Ok(rules.with_war(word.parse()?))),
    ("limit", |rules, word| {
        rules.with_limit(count(word).ok_or_else(|| expected("a count of turns", word))?)
    }),
    ("at-limit", |rules, word| Ok(rules.with_at_limit(word.parse()?))),
];

fn with_pickup_of<const PLAYER: usize>(rules: Rules, word: &str) -> Result<Rules, Error> {
    Ok(rules.with_pickup_for(Seat::at(PLAYER - 1), word.parse()?))
}

fn list<T>(names: &Names<T>) -> String {
    names.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
}

fn look_up<T: Copy>(names: &Names<T>, what: &str, word: &str) -> Result<T, Error> {
    let found = names.iter().find(|(name, _)| is_same_word(name, word));
    found
        .map(|&(_, value)| value)
        .ok_or_else(|| expected(&format!("{what} ({})", list(names)), word))
}

fn word_in(text: &str) -> Result<&str, Error> {
    check_size(text).map(|()| trimmed(text))
}

impl FromStr for Down {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = word_in(text)?;
        if is_same_word(word, "rank") {
            return Ok(Self::Rank);
        }
        let count = count(word).ok_or_else(|| expected("a count of cards or `rank`", word))?;
        let too_many = |_| Error::limit(format!("down must be at most {}", u32::MAX));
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

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        check_size(text)?;
        let (mut rules, mut own_pickups) = (Self::default(), Vec::new());
        for (index, (part, offset)) in split_at(text, ',').enumerate() {
            let here = |error: Error| error.at(text, offset);
            if let Some((name, value)) = around(part, "=") {
                let (value, value_offset) = trim_at(value, offset + name.len() + 1);
                let name = trimmed(name);
                let wanted =
                    if has_char(name, ' ') { "a comma before each setting" } else { "a setting" };
                let set = look_up(SETTINGS, wanted, name).map_err(here)?;
                rules = set(rules, value).map_err(|error| error.at(text, value_offset))?;
                if name.ends_with(|last: char| last.is_ascii_digit()) {
                    own_pickups.push((set, value));
                }
                continue;
            }
            if index > 0 {
                let wanted = format!(
                    "name=value for a setting ({}), since a preset comes first",
                    list(SETTINGS)
                );
                return Err(here(expected(&wanted, part)));
            }
            rules = look_up(Self::PRESETS, "a setting as name=value, or a preset", part)
                .map_err(here)?;
        }
        // One player's pick-up overrides `pickup` wherever it stands, so it is set once more.
        own_pickups.into_iter().try_fold(rules, |rules, (set, value)| set(rules, value))
    }
}

/// `,name=value`, unless the value is the preset's.
fn changed<T: PartialEq + fmt::Display>(name: &str, value: T, preset: T) -> Option<String> {
    (value != preset).then(|| format!(",{name}={value}"))
}

impl Rules {
    /// The rules as a preset, and the settings that differ from it.
    fn text_from(&self, &(name, preset): &(&str, Self)) -> String {
        let (mut text, common) = (name.to_string(), self.pickups[MAX_SEATS - 1]);
        text.extend(changed("down", self.down, preset.down));
        text.extend(changed("pickup", common, preset.pickup(Seat::FIRST)));
        for seat in Seat::up_to(MAX_SEATS).filter(|&seat| self.pickup(seat) != common) {
            text += &format!(",pickup{seat}={}", self.pickup(seat));
        }
        text.extend(changed("won", self.won, preset.won));
        text.extend(changed("short", self.short, preset.short));
        text.extend(changed("upset", self.upset, preset.upset));
        text.extend(changed("war", self.war, preset.war));
        text.extend(changed("limit", self.limit, preset.limit));
        text.extend(changed("at-limit", self.at_limit, preset.at_limit));
        text
    }
}

/// Prints from the preset that needs the fewest settings, and of those from the one that gives the
/// shortest text: `classic,down=3`, and not `krig,pickup=shuffled`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts = Self::PRESETS.iter().map(|preset| self.text_from(preset));
        f.pad(&texts.min_by_key(|text| (text.matches(',').count(), text.len())).unwrap_or_default())
    }
}
