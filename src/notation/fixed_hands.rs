//! The hands that a dealer gives in every game, such as `A A A A / rest` or `K K rest / rest`.

use super::deal::deal_of;
use super::deck::take;
use super::lenient::cards::Reader;
use super::lenient::hands_of;
use super::lenient::tokens::prepared;
use crate::cards::seat::{MAX_SEATS, check_players};
use crate::text::{counted, unclear};
use crate::{Card, Dealer, Deck, Error, Position};

impl Dealer {
    /// Fixed or partly known hands from text, in which `rest` stands for the rest of the deck.
    ///
    /// With `rest` in one hand or none, the hands are [fixed](Self::fixed_hands). With `rest` in
    /// several, they are partly known: the cards that are not named are dealt at random to those
    /// hands, up to the sizes that a shuffled deck would give. Every deal that fits is equally
    /// likely. [`parse_hands_split`](Self::parse_hands_split) takes other sizes.
    ///
    /// With a `deck`, the hands must use exactly its cards. Without one they may hold any cards,
    /// and `rest` draws on the standard deck.
    ///
    /// ```
    /// use warsim::{Dealer, Seat};
    ///
    /// assert_eq!(Dealer::parse_hands("A A A A / rest", None)?.held(Seat::FIRST), 4);
    /// assert_eq!(Dealer::parse_hands("A A A A rest / rest", None)?.held(Seat::FIRST), 26);
    /// # Ok::<(), warsim::Error>(())
    /// ```
    ///
    /// # Errors
    /// The text cannot be read, or the hands do not fit the deck or their sizes.
    pub fn parse_hands(text: &str, deck: Option<&Deck>) -> Result<Self, Error> {
        Hands::read(text, None)?.dealer(deck, None)
    }

    /// As [`parse_hands`](Self::parse_hands), for a known number of players. Three or more hands
    /// may then be plain lines.
    ///
    /// # Errors
    /// As for `parse_hands`, or the text has another number of hands.
    pub fn parse_hands_for(text: &str, deck: Option<&Deck>, players: usize) -> Result<Self, Error> {
        Hands::read(text, Some(players))?.dealer(deck, None)
    }

    /// As [`parse_hands_for`](Self::parse_hands_for), with a size for each hand.
    ///
    /// ```
    /// let dealer = warsim::Dealer::parse_hands_split("A A / K rest / rest", None, &[2, 30, 20])?;
    /// assert_eq!(dealer.deal(1, 0)?.hand(warsim::Seat::SECOND).len(), 30);
    /// # Ok::<(), warsim::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `parse_hands_for` and [`with_split`](Self::with_split), or a hand without `rest` has
    /// another size.
    pub fn parse_hands_split(
        text: &str,
        deck: Option<&Deck>,
        sizes: &[usize],
    ) -> Result<Self, Error> {
        check_players(sizes.len())?;
        Hands::read(text, Some(sizes.len()))?.dealer(deck, Some(sizes))
    }
}

/// What the text says.
struct Hands {
    named: Vec<Vec<Card>>,
    /// The indices of the hands that hold the word `rest`.
    with_rest: Vec<usize>,
}

impl Hands {
    fn read(text: &str, players: Option<usize>) -> Result<Self, Error> {
        let text = &prepared(text)?;
        let mut reader = Reader::new(text);
        let (mut named, mut with_rest) = (Vec::new(), Vec::new());
        for mut hand in hands_of(text, players)? {
            for rest in hand.words.extract_if(.., |word| word.is_in("rest")) {
                if with_rest.contains(&named.len()) {
                    return Err(rest.blame(unclear("`rest` can stand only once in a hand")));
                }
                with_rest.push(named.len());
            }
            named.push(reader.hand(&hand.words)?);
        }
        Ok(Self { named, with_rest })
    }

    fn dealer(mut self, deck: Option<&Deck>, sizes: Option<&[usize]>) -> Result<Dealer, Error> {
        let rest = match deck {
            None if self.with_rest.is_empty() => Vec::new(),
            _ => self.take_from(&deck.cloned().unwrap_or_default())?,
        };
        match self.with_rest[..] {
            [] if rest.is_empty() => {}
            [] => {
                let message =
                    format!("{} of the deck's cards are in no hand: add `rest` to one", rest.len());
                return Err(Error::invalid(message));
            }
            [index] => self.named[index].extend(rest),
            _ => return self.partly_known(rest, sizes),
        }
        let dealer = Dealer::fixed_hands(&deal_of(&self.named)?);
        if sizes.is_some() {
            self.cut(&dealer.deck(), sizes)?;
        }
        Ok(dealer)
    }

    /// Returns the cards that are left.
    fn take_from(&mut self, deck: &Deck) -> Result<Vec<Card>, Error> {
        let mut rest = deck.cards().to_vec();
        let (lowest, highest) = (rest[0].rank(), rest[rest.len() - 1].rank());
        take(&mut rest, self.named.iter_mut().flatten()).map_err(|card| {
            Error::invalid(format!(
                "the hands hold more of the card {card} (rank {}) than the deck has; its ranks are {lowest} to {highest}",
                card.rank()
            ))
        })?;
        Ok(rest)
    }

    fn partly_known(&self, rest: Vec<Card>, sizes: Option<&[usize]>) -> Result<Dealer, Error> {
        let cards = [rest, self.named.concat()].concat();
        let sizes = self.cut(&Deck::new(&cards)?, sizes)?.unshuffled.sizes;
        let mut named = [0; MAX_SEATS];
        named.iter_mut().zip(&self.named).for_each(|(count, hand)| *count = hand.len() as u16);
        Dealer::partly_known(Position::from_valid(cards, sizes), named)
    }

    /// The deck cut into these sizes or evenly, if the hands without `rest` have their sizes.
    fn cut(&self, deck: &Deck, sizes: Option<&[usize]>) -> Result<Dealer, Error> {
        let cut = match sizes {
            Some(sizes) => Dealer::shuffled(deck).with_split(sizes)?,
            None => Dealer::shuffled(deck).with_players(self.named.len())?,
        };
        for (seat, hand) in cut.seats().zip(&self.named) {
            let (cards, size) = (hand.len() as u64, cut.held(seat));
            if cards != u64::from(size) && !self.with_rest.contains(&seat.index()) {
                let cards = counted(cards, "card");
                return Err(Error::invalid(format!(
                    "player {seat} has {cards} and no `rest`, but the split of the deck gives that hand {size}: add `rest` to it, or give other sizes"
                )));
            }
        }
        Ok(cut)
    }
}
