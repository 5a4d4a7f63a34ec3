//! Reading the values of options.

use std::path::PathBuf;
use std::str::FromStr;

use warsim::{Error, Rules, Seat, parse_count};

const MAX_PACE_SECONDS: f64 = 86_400.0;

/// The size of each hand. Under its own name, clap takes the list for one value and not for many.
pub type Split = Vec<usize>;

pub fn split(text: &str) -> Result<Split, &'static str> {
    let sizes = text.split(',').map(|size| size.trim().parse().ok()).collect::<Option<Split>>();
    sizes
        .filter(|sizes| sizes.len() > 1)
        .ok_or("expected the number of cards in each hand, with commas between, such as 30,22")
}

/// A value of an option that takes several. Commas and spaces belong to rules and to decks, so
/// `krig,classic` is not two values, though it is easy to think so.
pub fn one_of_several<T: FromStr<Err = Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: Error| {
        let parts: Vec<_> = text.split([',', ' ']).filter(|part| !part.is_empty()).collect();
        if parts.len() > 1 && parts.iter().all(|part| part.parse::<T>().is_ok()) {
            format!("{error}; to compare several, give each as an argument of its own")
        } else {
            error.to_string()
        }
    })
}

pub fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_svg = text.to_ascii_lowercase().ends_with(".svg");
    is_svg.then(|| text.into()).ok_or("plots are SVG, so the name must end in .svg")
}

pub fn named_rules(text: &str) -> Result<(String, Rules), String> {
    Ok((text.into(), one_of_several(text)?))
}

pub fn threads(text: &str) -> Result<usize, Error> {
    Ok(parse_count(text)?.try_into().unwrap_or(usize::MAX))
}

pub fn players(text: &str) -> Result<usize, &'static str> {
    let is_allowed = |&players: &usize| players >= 2 && Seat::new(players).is_some();
    text.trim().parse().ok().filter(is_allowed).ok_or("a game has 2 to 8 players")
}

pub fn pace(text: &str) -> Result<f64, String> {
    let is_allowed = |&seconds: &f64| seconds > 0.0 && seconds <= MAX_PACE_SECONDS;
    text.trim().parse().ok().filter(is_allowed).ok_or_else(|| {
        format!("expected seconds above 0 and up to {MAX_PACE_SECONDS}, such as 4 or 2.5")
    })
}
