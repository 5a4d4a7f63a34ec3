//! From the options about cards to a way of dealing, or to a position.

use std::fmt;

use anyhow::{Context, Result, ensure};
use warsim::{Dealer, Deck, Known, Position};

use crate::advice;
use crate::args::{Cards, Seating};
use crate::output::complain;

/// Marks the error of an option's text, which gets the exit status of clap's own errors.
#[derive(Debug)]
pub struct Unreadable(pub &'static str);

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl Cards {
    pub fn dealer(&self) -> Result<Dealer> {
        match self.position()? {
            Some(position) => Dealer::from_position(&position, Known::Order).context("--deal"),
            None => self.seating.dealer(self.deck.as_ref(), self.hands.as_deref()),
        }
    }

    /// What `--deal` gives.
    pub fn position(&self) -> Result<Option<Position>> {
        let read = |text| read_position(text, self.seating.players);
        self.deal.as_deref().map(read).transpose().context(Unreadable("--deal"))
    }
}

impl Seating {
    pub fn dealer(&self, deck: Option<&Deck>, hands: Option<&str>) -> Result<Dealer> {
        let Some(text) = hands else {
            return self.cut(Dealer::shuffled(&deck.cloned().unwrap_or_default()));
        };
        if let Some(split) = &self.split {
            return self.cut(Dealer::parse_hands_split(text, deck, split).context("--hands")?);
        }
        let read = |players: Option<usize>| {
            let dealer = match players {
                Some(players) => Dealer::parse_hands_for(text, deck, players),
                None => Dealer::parse_hands(text, deck),
            };
            // Hands with side piles, or with a player who is out, come from a game in progress.
            let in_progress = || position(text, players).ok().filter(|_| deck.is_none());
            dealer.or_else(|error| {
                Dealer::from_position(&in_progress().ok_or(error)?, Known::Holders)
            })
        };
        advice::with_players(read, self.players).context("--hands")
    }

    /// Has the dealer cut its deck into the hands that these options ask for.
    pub fn cut(&self, dealer: Dealer) -> Result<Dealer> {
        let Some(split) = &self.split else {
            return dealer.with_players(self.players.unwrap_or(2)).context("--players");
        };
        let (hands, players) = (split.len(), self.players.unwrap_or(split.len()));
        ensure!(hands == players, "--split gives {hands} sizes, and --players asks for {players}");
        dealer.with_split(split).context("--split")
    }
}

/// A deal, or else a position with side piles or with players who are out.
pub fn read_position(text: &str, players: Option<usize>) -> Result<Position> {
    advice::with_players(|players| position(text, players), players)
}

fn position(text: &str, players: Option<usize>) -> Result<Position, warsim::Error> {
    players.map_or_else(|| text.parse(), |players| Position::parse_for(text, players))
}

/// `--hands "30 / 22"` is two hands of one card each, which is seldom what was meant.
pub fn warn_of_sizes_as_hands(hands: Option<&str>) {
    let sizes = |text: &str| -> Option<Vec<_>> {
        let size = |hand: &str| hand.trim().parse::<u8>().ok().map(|size| size.to_string());
        text.split(['/', '|']).map(size).collect()
    };
    if let Some(sizes) = hands.and_then(sizes).filter(|sizes| sizes.len() > 1) {
        complain(format_args!(
            "warning: --hands takes each number as one card. For hands of those sizes, use --split {}",
            sizes.join(",")
        ));
    }
}
