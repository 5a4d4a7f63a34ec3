//! Plays five ways of picking up won cards against each other under `classic`, and ranks them.

use std::cmp::{Ordering, Reverse};
use std::collections::VecDeque;
use std::ops::ControlFlow::Continue;

use warsim::{Batch, Card, Error, Estimate, Rules, Seat, Turn, simulate_batch_by_turn};

const GAMES: u64 = 10_000;
/// Between two strategies without chance, a game may never end.
const LIMIT: u64 = 5000;

/// What a player has seen of the other's hand, top card first.
type Memory = VecDeque<Option<u32>>;
type Strategy = fn(&Memory, Seat, Turn, &mut [Card]);

const STRATEGIES: [(&str, Strategy); 5] = [
    // The rules have shuffled the cards already.
    ("random", |_, _, _, _| {}),
    ("ascending", |_, _, _, won| won.sort()),
    ("own first", |_, me, turn, won| won.sort_by_key(|card| !turn.laid(me).contains(card))),
    ("sorted", |_, _, _, won| won.sort_by_key(|&card| Reverse(card))),
    ("counting", counting),
];

/// Both players lay equally many cards, so the tenth of one hand will meet the tenth of the other.
/// This sorts, and then swaps two cards if they do better that way against those it remembers.
fn counting(theirs: &Memory, me: Seat, turn: Turn, won: &mut [Card]) {
    won.sort_by_key(|&card| Reverse(card));
    let place = turn.game().hand(me).len() - won.len();
    let worth = |rank: u32| i64::from(rank).pow(3);
    let gain = |card: Card, place: usize| match theirs.get(place) {
        Some(&Some(rank)) => match card.rank().cmp(&rank) {
            Ordering::Greater => worth(rank),
            Ordering::Equal => 0,
            Ordering::Less => -worth(card.rank()),
        },
        _ => 0,
    };
    if let [high, low] = *won
        && gain(low, place) + gain(high, place + 1) > gain(high, place) + gain(low, place + 1)
    {
        won.swap(0, 1);
    }
}

/// Follows the other's hand by eye: its size, and the order of two face-up cards going under it.
fn remember(theirs: &mut Memory, other: Seat, turn: Turn, won: &[Card]) {
    theirs.drain(..turn.laid(other).len().min(theirs.len()));
    theirs.resize(turn.game().hand(other).len(), None);
    if turn.taker() == Some(other) && turn.ties() == 0 {
        theirs.truncate(theirs.len() - won.len());
        theirs.extend(won.iter().map(|card| Some(card.rank())));
    }
}

/// The first strategy's chance of winning against the second.
fn duel(players: [(&str, Strategy); 2]) -> Result<Option<Estimate>, Error> {
    let batch = Batch::new(GAMES).seed(1).rules(Rules::CLASSIC.with_limit(LIMIT)?);
    let name = format!("{} against {}", players[0].0, players[1].0);
    let strategies = players.map(|(_, strategy)| strategy);
    let on_turn = move |memories: &mut [Memory; 2], turn: Turn, won: &mut [Card]| {
        if let Some(taker) = turn.taker() {
            let index = taker.index();
            // What the taker knows has to be up to date first, and the other then sees the order.
            let other = [Seat::SECOND, Seat::FIRST][index];
            remember(&mut memories[index], other, turn, won);
            strategies[index](&memories[index], taker, turn, won);
            remember(&mut memories[1 - index], taker, turn, won);
        }
        Continue(())
    };
    let stats = simulate_batch_by_turn(
        &batch,
        Some(&name),
        on_turn,
        |_, _| Continue(()),
        |_| Continue(()),
    )?;
    Ok(stats.outcomes().win_chance(Seat::FIRST))
}

fn main() -> Result<(), Error> {
    let mut rows = Vec::new();
    for ours in STRATEGIES {
        let chances = STRATEGIES.into_iter().filter_map(|theirs| duel([ours, theirs]).transpose());
        rows.push((ours.0, chances.collect::<Result<Vec<_>, _>>()?));
    }
    let total = |chances: &[Estimate]| chances.iter().map(Estimate::value).sum::<f64>();
    rows.sort_by(|a, b| total(&b.1).total_cmp(&total(&a.1)));

    println!("The chance of winning, best first, in {GAMES} games against each of:");
    println!("{:9}{}", "", STRATEGIES.map(|(name, _)| format!("{name:>15}")).concat());
    for (name, chances) in rows {
        let cells: Vec<_> = chances.iter().map(|chance| format!("{chance:>15.3}")).collect();
        println!("{name:9}{}", cells.concat());
    }
    println!("A game that is still going after {LIMIT} turns is won by neither.");
    Ok(())
}
