//! The `serde` feature. `docs/serde.md` gives every form.
//!
//! Types with nothing to check derive their forms where they are defined. The others are read
//! through the checks that they have already: a parser, or `from_bytes`.

mod results;
pub(crate) mod wide;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    AtLimit, Card, Deal, Dealer, Deck, Down, Game, Kernel, Pickup, Position, Rules, Seat, Short,
    Statistics, Suit, Upset, War, Won,
};

/// Gives types the form of another type, `$form`, by a way there and a checked way back.
macro_rules! by_way_of {
    ($form:ty, $write:expr, $read:expr; $($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                let write: fn(&Self) -> $form = $write;
                write(self).serialize(to)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let read: fn($form) -> Result<Self, _> = $read;
                read(<$form>::deserialize(from)?).map_err(D::Error::custom)
            }
        }
    )*};
}
use by_way_of;

by_way_of!(String, Self::to_string, |text| text.parse();
    Card, Suit, Deal, Position, Deck, Dealer, Kernel,
    Rules, Down, Pickup, Won, Short, Upset, War, AtLimit);

by_way_of!(String, |it| BASE64_STANDARD.encode(it.to_bytes()), |text| {
    let bytes = BASE64_STANDARD.decode(text).map_err(|error| format!("expected base64: {error}"))?;
    Self::from_bytes(&bytes).map_err(|error| error.to_string())
}; Game, Statistics);

by_way_of!(u8, |seat| seat.number() as u8, |number| {
    Self::new(number.into()).ok_or("a seat's number is from 1 to 8")
}; Seat);
