//! Two players' wars without chance once more, as simply as they can be written, sharing no engine code.

use std::cmp::Ordering;
use std::collections::{HashMap, VecDeque};

use warsim::{AtLimit, Deal, Down, GameResult, Outcome, Pickup, Rules, Seat, Short, Upset};

use crate::support::SEATS;

#[derive(Debug, Default, PartialEq)]
pub struct Counters {
    turns: u64,
    cards: u64,
    wars: [u64; 16],
    deepest_war: u32,
}

impl Counters {
    pub fn of(result: &GameResult) -> Self {
        let mut wars = [0; 16];
        wars[..result.wars().len()].copy_from_slice(result.wars());
        let deepest_war = result.deepest_war();
        Self { turns: result.turns(), cards: result.cards(), wars, deepest_war }
    }
}

type Hands = [VecDeque<u32>; 2];

pub fn play(rules: &Rules, deal: &Deal) -> (Outcome, Counters) {
    let mut hands: Hands =
        SEATS.map(|seat| deal.hand(seat).iter().map(|card| card.rank()).collect());
    let mut counters = Counters::default();
    let mut seen = HashMap::new();
    let outcome = loop {
        if let Some(loser) = hands.iter().position(VecDeque::is_empty) {
            break Outcome::Win(SEATS[1 - loser]);
        }
        let ends_in_count = rules.at_limit() == AtLimit::Count;
        if ends_in_count && counters.turns == rules.limit() {
            break match hands[0].len().cmp(&hands[1].len()) {
                Ordering::Greater => Outcome::Win(Seat::FIRST),
                Ordering::Less => Outcome::Win(Seat::SECOND),
                Ordering::Equal => Outcome::Draw,
            };
        }
        if !ends_in_count && let Some(lead_in) = seen.insert(hands.clone(), counters.turns) {
            break Outcome::Cycle { lead_in, period: counters.turns - lead_in };
        }
        if counters.turns == rules.limit() {
            break Outcome::Unfinished;
        }
        if let Some(outcome) = turn(rules, &mut hands, &mut counters) {
            break outcome;
        }
    };
    (outcome, counters)
}

fn turn(rules: &Rules, hands: &mut Hands, counters: &mut Counters) -> Option<Outcome> {
    let all: Vec<u32> = hands.iter().flatten().copied().collect();
    let mut stacks = [vec![hands[0].pop_front()?], vec![hands[1].pop_front()?]];
    counters.turns += 1;
    counters.cards += 1;
    let mut ties = 0;
    while stacks[0].last() == stacks[1].last() {
        if ties < 16 {
            counters.wars[ties] += 1;
        }
        ties += 1;
        counters.deepest_war = counters.deepest_war.max(ties as u32);
        let mut need = match rules.down() {
            Down::Count(count) => count as usize + 1,
            Down::Rank => *stacks[0].last()?.max(&1) as usize,
            other => unreachable!("the naive rules lack {other:?}"),
        };
        let (first, second) = (hands[0].len(), hands[1].len());
        let over = match rules.short() {
            Short::Lose | Short::Draw => first < need || second < need,
            Short::LastCard | Short::Shorten => first == 0 || second == 0,
            Short::Reuse => first == 0 && second == 0,
            other => unreachable!("the naive rules lack {other:?}"),
        };
        if over && (first == second || rules.short() == Short::Draw) {
            return Some(Outcome::Draw);
        } else if over {
            return Some(Outcome::Win(if first > second { Seat::FIRST } else { Seat::SECOND }));
        }
        if rules.short() == Short::Shorten {
            need = need.min(first).min(second);
        }
        stacks[0].extend(hands[0].drain(..need.min(first)));
        stacks[1].extend(hands[1].drain(..need.min(second)));
        counters.cards += need.min(first.max(second)) as u64;
    }
    let beats = |a: Option<&u32>, b: Option<&u32>| {
        rules.upset() == Upset::Lowest && a == all.iter().min() && b == all.iter().max()
    };
    let (first, second) = (stacks[0].last(), stacks[1].last());
    let winner =
        if beats(first, second) || (first > second && !beats(second, first)) { 0 } else { 1 };
    hands[winner].extend(pick_up(rules.pickup(SEATS[winner]), &stacks, winner));
    None
}

fn pick_up(order: Pickup, stacks: &[Vec<u32>; 2], winner: usize) -> Vec<u32> {
    let mut cards: Vec<_> = (0..2)
        .flat_map(|seat| {
            stacks[seat].iter().enumerate().map(move |(place, &rank)| (seat, place, rank))
        })
        .collect();
    cards.sort_by_key(|&(seat, place, rank)| {
        let (lost, won) = (usize::from(seat != winner), usize::from(seat == winner));
        match order {
            Pickup::Winner => (lost, place),
            Pickup::Loser => (won, place),
            Pickup::Seat => (seat, place),
            Pickup::WinnerPairs => (place, lost),
            Pickup::LoserPairs => (place, won),
            Pickup::SeatPairs => (place, seat),
            Pickup::Natural => (stacks[seat].len() - place, lost),
            Pickup::Sorted => (1000 - rank as usize, 0),
            Pickup::Ascending => (rank as usize, 0),
            _ => unreachable!("the naive rules have no chance"),
        }
    });
    cards.into_iter().map(|(_, _, rank)| rank).collect()
}
