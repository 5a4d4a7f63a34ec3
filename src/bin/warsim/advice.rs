//! The options that would get past an error of the library, which knows nothing of them.

use anyhow::{Error, Result, anyhow};
use warsim::Seat;

/// Reads a text of hands. A number of players is advised only once it has been seen to work.
pub fn with_players<T>(
    read: impl Fn(Option<usize>) -> Result<T, warsim::Error>,
    players: Option<usize>,
) -> Result<T> {
    read(players).map_err(|error| {
        let mut counts = (2..).take_while(|&count| players.is_none() && Seat::new(count).is_some());
        let works = counts.find(|&count| read(Some(count)).is_ok());
        let players = works.map(|count| format!("for {count} players, add --players {count}"));
        let is_many = error.to_string().contains("many deals");
        advised(
            error,
            players.into_iter().chain(is_many.then(|| "for many deals, use play --deals".into())),
        )
    })
}

pub fn for_many_deals(error: warsim::Error) -> Error {
    let needs_players = error.to_string().contains("number of players");
    advised(error, needs_players.then(|| "--players gives that number".into()))
}

fn advised(error: warsim::Error, advice: impl IntoIterator<Item = String>) -> Error {
    match &Vec::from_iter(advice)[..] {
        [] => error.into(),
        advice => anyhow!("{error} ({})", advice.join("; ")),
    }
}
