//! From the options about cards to a way of dealing, or to a position.

use anyhow::{Context, Result, ensure};
use warsim::{Dealer, Deck, Known, Position, Rules};

use crate::args::{Cards, Seating};
use crate::exit::Exit;
use crate::output::complain;

impl Cards {
    pub fn dealer(&self) -> Result<Dealer> {
        self.hands.iter().for_each(|hands| warn_of_sizes_as_hands(hands));
        match self.position()? {
            Some(position) => Dealer::from_position(&position, Known::Order).context("--deal"),
            None => self.seating.dealer(self.deck.as_ref(), self.hands.as_deref()),
        }
    }

    /// What `--deal` gives.
    pub fn position(&self) -> Result<Option<Position>> {
        let read = |text| read_position(text, self.seating.players);
        self.deal.as_deref().map(read).transpose().context(Exit::Unreadable("--deal"))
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
        let dealer = match self.players {
            Some(players) => Dealer::parse_hands_for(text, deck, players),
            None => Dealer::parse_hands(text, deck),
        };
        // Hands with side piles, or with a player who is out, come from a game in progress.
        let in_progress = read_position(text, self.players).ok().filter(|_| deck.is_none());
        let continued = |error| Dealer::from_position(&in_progress.ok_or(error)?, Known::Holders);
        dealer.or_else(continued).context("--hands")
    }

    pub fn census(&self, deck: &Deck, rules: &Rules) -> Result<Dealer> {
        let dealer = self.cut(Dealer::census(deck)?)?;
        let has_chance = rules.for_players(dealer.seats().len()).has_chance();
        ensure!(!has_chance, "a census needs rules without chance: use `warsim solve` for these");
        Ok(dealer)
    }

    /// Has the dealer cut its deck into the hands that these options ask for.
    fn cut(&self, dealer: Dealer) -> Result<Dealer> {
        let Some(split) = &self.split else {
            return dealer.with_players(self.players.unwrap_or(2)).context("--players");
        };
        let (hands, players) = (split.len(), self.players.unwrap_or(split.len()));
        ensure!(hands == players, "--split gives {hands} sizes, and --players asks for {players}");
        dealer.with_split(split).context("--split")
    }
}

/// A deal, or else a position with side piles or with players who are out.
pub fn read_position(text: &str, players: Option<usize>) -> Result<Position, warsim::Error> {
    players.map_or_else(|| text.parse(), |players| Position::parse_for(text, players))
}

/// `--hands "30 / 22"` is two hands of one card each, which is seldom what was meant.
pub fn warn_of_sizes_as_hands(hands: &str) {
    let sizes: Vec<_> = hands.split(['/', '|']).map(str::trim).collect();
    if sizes.len() > 1 && sizes.iter().all(|size| size.parse::<u8>().is_ok()) {
        complain(format_args!(
            "warning: --hands takes each number as one card. For hands of those sizes, use --split {}",
            sizes.join(",")
        ));
    }
}
