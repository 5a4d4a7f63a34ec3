//! Seeds and game numbers use all 64 bits, and many readers of JSON round a number above 2^53. So
//! formats for people get them as strings, though a number is read too.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) fn serialize<S: Serializer>(number: &u64, to: S) -> Result<S::Ok, S::Error> {
    if to.is_human_readable() { to.collect_str(number) } else { number.serialize(to) }
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a whole number below 2^64, or a string of one")]
    enum Either {
        Number(u64),
        Text(String),
    }

    if !from.is_human_readable() {
        return u64::deserialize(from);
    }
    match Either::deserialize(from)? {
        Either::Number(number) => Ok(number),
        Either::Text(text) => crate::parse_count(&text).map_err(D::Error::custom),
    }
}

pub(crate) mod optional {
    use super::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    #[serde(transparent)]
    struct Wide(#[serde(with = "super")] u64);

    pub(crate) fn serialize<S: Serializer>(number: &Option<u64>, to: S) -> Result<S::Ok, S::Error> {
        number.map(Wide).serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u64>, D::Error> {
        Ok(Option::deserialize(from)?.map(|Wide(number)| number))
    }
}
