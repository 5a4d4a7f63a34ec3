//! Replays every deal in docs/records.md. tools/check_records.py does the same with the model.

use warsim::{Card, Deal, Deck, Outcome, Seat, simulate_game};

fn number(cell: &str) -> u64 {
    cell.split(' ').next().unwrap().replace(',', "").parse().unwrap()
}

fn sorted_ranks(cards: &[Card]) -> Vec<u32> {
    let mut ranks: Vec<u32> = cards.iter().map(|card| card.rank()).collect();
    ranks.sort_unstable();
    ranks
}

#[test]
fn the_page_of_records_shows_real_games_from_even_deals() {
    let page = include_str!("../docs/records.md");
    let (mut finished, mut endless) = (0, 0);
    for line in page.lines().filter(|line| line.starts_with('|') && line.contains(" / ")) {
        let cells: Vec<_> = line.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect();
        let ["", rules, deck, ref figures @ .., deal, ""] = cells[..] else { panic!("{line}") };
        let (deck, deal): (Deck, Deal) = (deck.parse().unwrap(), deal.parse().unwrap());
        let hands = [Seat::FIRST, Seat::SECOND].map(|seat| deal.hand(seat));
        assert_eq!(hands[0].len(), hands[1].len(), "{line}");
        assert_eq!(sorted_ranks(&hands.concat()), sorted_ranks(deck.cards()), "{line}");

        let result = simulate_game(&rules.parse().unwrap(), &deal);
        match *figures {
            [lead_in, period] => {
                let cycle = Outcome::Cycle { lead_in: number(lead_in), period: number(period) };
                assert_eq!(result.outcome(), cycle, "{line}");
                endless += 1;
            }
            [_published, ours, _seconds, _games] => {
                assert!(matches!(result.outcome(), Outcome::Win(_) | Outcome::Draw), "{line}");
                assert_eq!(result.turns(), number(ours), "{line}");
                finished += 1;
            }
            _ => panic!("{line}"),
        }
    }
    assert!(finished >= 3 && endless >= 3, "the tables have changed their form");
}
