//! The hands that a dealer gives in every game, such as `A A A A / rest` or `K K rest / rest`.

use std::array;

use super::deck::take;
use super::lenient::cards::Reader;
use super::lenient::hands_of;
use super::lenient::tokens::without_comments;
use crate::text::counted;
use crate::{Card, Deal, Dealer, Deck, Error, Position};

impl Dealer {
    /// Fixed or partly known hands from text, in which `rest` stands for the rest of the deck.
    ///
    /// With `rest` in one hand or none, the hands are [fixed](Self::fixed_hands). Several hands with
    /// `rest` share it at random, and every deal that fits is equally likely.
    /// [Notation](crate::manual::notation#fixed-and-partly-known-hands) has the details.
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
        read(text, deck, None, None)
    }

    /// As [`parse_hands`](Self::parse_hands), for a known number of players. Three or more hands
    /// may then be plain lines.
    ///
    /// # Errors
    /// As for `parse_hands`, or the text has another number of hands.
    pub fn parse_hands_for(text: &str, deck: Option<&Deck>, players: usize) -> Result<Self, Error> {
        read(text, deck, Some(players), None)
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
        read(text, deck, Some(sizes.len()), Some(sizes))
    }
}

fn read(
    text: &str,
    deck: Option<&Deck>,
    players: Option<usize>,
    sizes: Option<&[usize]>,
) -> Result<Dealer, Error> {
    let text = &without_comments(text)?;
    let mut reader = Reader::new(text);
    let (mut hands, mut with_rest) = (Vec::new(), Vec::new());
    for mut hand in hands_of(text, players)? {
        for rest in hand.words.extract_if(.., |word| word.is_in("rest")) {
            if with_rest.contains(&hands.len()) {
                return Err(rest.refuse("`rest` can stand only once in a hand"));
            }
            with_rest.push(hands.len());
        }
        hands.push(reader.hand(&hand.words)?);
    }
    let mut rest = match deck {
        None if with_rest.is_empty() => Vec::new(),
        _ => rest_of(&deck.cloned().unwrap_or_default(), &mut hands)?,
    };
    if let [only] = with_rest[..] {
        hands[only].append(&mut rest);
    } else if with_rest.is_empty() && !rest.is_empty() {
        let message =
            format!("{} of the deck's cards are in no hand: add `rest` to one", rest.len());
        return Err(Error::invalid(message));
    }
    let cards = [rest, hands.concat()].concat();
    if with_rest.len() > 1 {
        let sizes = cut(&cards, &hands, &with_rest, sizes)?.unshuffled.sizes;
        let named = array::from_fn(|at| hands.get(at).map_or(0, |hand| hand.len() as u16));
        return Dealer::partly_known(Position::from_valid(&cards, sizes), named);
    }
    sizes.map(|_| cut(&cards, &hands, &with_rest, sizes)).transpose()?;
    Ok(Dealer::fixed_hands(&Deal::from_hands(&hands)?))
}

/// The cards of the deck that are in no hand. Those in the hands get their suits.
fn rest_of(deck: &Deck, hands: &mut [Vec<Card>]) -> Result<Vec<Card>, Error> {
    let mut rest = deck.cards().to_vec();
    let (lowest, highest) = (rest[0].rank(), rest[rest.len() - 1].rank());
    take(&mut rest, hands.iter_mut().flatten()).map_err(|card| {
        Error::invalid(format!(
            "the hands hold more of the card {card} (rank {}) than the deck has; its ranks are {lowest} to {highest}",
            card.rank()
        ))
    })?;
    Ok(rest)
}

/// The cards cut into these sizes or evenly, if the hands without `rest` have their sizes.
fn cut(
    cards: &[Card],
    hands: &[Vec<Card>],
    with_rest: &[usize],
    sizes: Option<&[usize]>,
) -> Result<Dealer, Error> {
    let shuffled = Dealer::shuffled(&Deck::new(cards)?);
    let cut = match sizes {
        Some(sizes) => shuffled.with_split(sizes)?,
        None => shuffled.with_players(hands.len())?,
    };
    for (seat, hand) in cut.seats().zip(hands) {
        let (cards, size) = (hand.len() as u64, cut.held(seat));
        if cards != u64::from(size) && !with_rest.contains(&seat.index()) {
            let cards = counted(cards, "card");
            return Err(Error::invalid(format!(
                "player {seat} has {cards} and no `rest`, but the split of the deck gives that hand {size}: add `rest` to it, or give other sizes"
            )));
        }
    }
    Ok(cut)
}
