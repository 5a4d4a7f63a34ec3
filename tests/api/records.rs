//! Replays every deal in docs/records.md. tests/model/check_records.py does the same with the model.

use std::collections::BTreeSet;

use warsim::{Card, Deal, Deck, Game, Outcome, Rules, Seat, simulate_game};

fn number(cell: &str) -> u64 {
    cell.split(' ').next().unwrap().replace(',', "").parse().unwrap()
}

fn sorted_ranks(cards: &[Card]) -> Vec<u32> {
    let mut ranks: Vec<u32> = cards.iter().map(|card| card.rank()).collect();
    ranks.sort_unstable();
    ranks
}

/// The rules, the deal and the two figures of each row, once the deal has proved even and whole.
fn rows(text: &str) -> Vec<(Rules, Deal, [&str; 2])> {
    let mut rows = Vec::new();
    for line in text.lines().filter(|line| line.starts_with('|') && line.contains(" / ")) {
        let cells: Vec<_> = line.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect();
        let ["", rules, deck, first, second, deal, ""] = cells[..] else { panic!("{line}") };
        let (deck, deal): (Deck, Deal) = (deck.parse().unwrap(), deal.parse().unwrap());
        let hands = [Seat::FIRST, Seat::SECOND].map(|seat| deal.hand(seat));
        assert_eq!(hands[0].len(), hands[1].len(), "{line}");
        assert_eq!(sorted_ranks(&hands.concat()), sorted_ranks(deck.cards()), "{line}");
        rows.push((rules.parse().unwrap(), deal, [first, second]));
    }
    assert!(rows.len() >= 3, "the tables have changed their form");
    rows
}

#[test]
fn the_page_of_records_shows_real_games_from_even_deals() {
    let page = include_str!("../../docs/records.md");
    let (endless, finished) = page.split_once("## The longest games that end").unwrap();
    for (rules, deal, [lead_in, period]) in rows(endless) {
        let cycle = Outcome::Cycle { lead_in: number(lead_in), period: number(period) };
        assert_eq!(simulate_game(&rules, &deal).outcome(), cycle, "{deal}");
    }
    for (rules, deal, [_published, ours]) in rows(finished) {
        let result = simulate_game(&rules, &deal);
        assert!(matches!(result.outcome(), Outcome::Win(_) | Outcome::Draw), "{deal}");
        assert_eq!(result.turns(), number(ours), "{deal}");
    }
}

#[test]
fn the_cycle_of_32_different_cards_refutes_both_conjectures() {
    let rows = rows(include_str!("../../docs/records.md"));
    let (_, deal, figures) = rows.iter().find(|row| row.1.hand(Seat::FIRST).len() == 16).unwrap();
    let [lead_in, period] = figures.map(number);
    assert_eq!(simulate_game(&Rules::KRIG, deal).outcome(), Outcome::Cycle { lead_in, period });
    assert_ne!(period % 64, 0);
    let mut game = Game::new(&Rules::KRIG, deal);
    let takers: Vec<_> = (0..lead_in + 2 * period).map(|_| game.step().unwrap().taker()).collect();
    let runs: Vec<_> = takers[lead_in as usize..].chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    let whole_runs = BTreeSet::from_iter(runs[1..runs.len() - 1].iter().copied());
    assert_eq!(whole_runs, [1, 3, 4, 8].into());
}
