//! Batches, own deals, single games, stepping and continuations of two to eight players give what
//! they gave in 1.1.0.
//!
//! The test leaves the table that it computes in `target/tmp`. `checksums-1.1.0.txt` is that file
//! as it came from the source of 1.1.0.

use std::fs;

use warsim::{
    Batch, Deal, DealBatch, Game, GameResult, Kernel, Known, Outcome, Rules, simulate_batch,
    simulate_deals, simulate_game_seeded,
};

use super::cases::{Case, cases};
use super::{fnv1a, sections_up_to};

const LAST_TAG_OF_STATISTICS: u64 = 11;
const LAST_TAG_OF_GAMES: u64 = 5;
const KERNELS: [Kernel; 2] = [Kernel::Auto, Kernel::Portable];

fn numbers_of(result: &GameResult) -> Vec<u64> {
    let mut numbers = match result.outcome() {
        Outcome::Win(seat) => vec![0, seat.number() as u64],
        Outcome::Draw => vec![1],
        Outcome::Cycle { lead_in, period } => vec![2, lead_in, period],
        _ => vec![3],
    };
    numbers.extend([result.turns(), result.cards(), result.deepest_war().into()]);
    numbers.extend(result.wars());
    numbers.push(result.first_out().unwrap_or(u64::MAX));
    for seat in result.seats() {
        numbers.extend([result.held(seat), result.went_out(seat).unwrap_or(0)].map(u64::from));
    }
    numbers
}

fn of_results(results: impl IntoIterator<Item = GameResult>) -> Vec<u8> {
    results.into_iter().flat_map(|it| numbers_of(&it)).flat_map(u64::to_le_bytes).collect()
}

fn of_batch(batch: &Batch) -> Vec<u8> {
    let stored = KERNELS
        .map(|kernel| simulate_batch(&batch.clone().threads(1).kernel(kernel)).unwrap().to_bytes());
    stored.iter().flat_map(|it| sections_up_to(LAST_TAG_OF_STATISTICS, it)).collect()
}

impl Case {
    fn rules(&self) -> Rules {
        self.rules.parse().unwrap()
    }

    fn batch(&self) -> Vec<u8> {
        let batch = Batch::new(self.games).first_game(self.first_game).seed(self.seed);
        of_batch(&batch.rules(self.rules()).dealer(self.dealer.clone()))
    }

    fn deals(&self, count: u64) -> Vec<Deal> {
        (0..count).map(|game| self.dealer.deal(!self.seed, game * 7).unwrap()).collect()
    }

    /// Every fifth deal goes to another number of players, since one list can mix them.
    fn own_deals(&self) -> Vec<u8> {
        let mut deals = self.deals(60);
        for (index, deal) in deals.iter_mut().step_by(5).enumerate() {
            let cards: Vec<_> = deal.seats().flat_map(|seat| deal.hand(seat)).copied().collect();
            *deal = Deal::deal_out(&cards, 2 + index % 7).unwrap();
        }
        let batch = DealBatch::new(self.rules()).seed(self.seed).first_game(self.first_game);
        let play = |kernel| simulate_deals(&batch.threads(1).kernel(kernel), &deals).unwrap();
        of_results(KERNELS.into_iter().flat_map(play))
    }

    fn single_games(&self) -> Vec<u8> {
        of_results(
            self.deals(60).iter().map(|deal| simulate_game_seeded(&self.rules(), deal, 0, 0)),
        )
    }

    /// A game that is some way in, and not over. The cards of its third turn were put in order.
    fn begun(&self, turns: u64) -> Game {
        let mut game = self.dealer.replay(&self.rules(), self.seed, self.first_game).unwrap();
        while game.turns() < turns.min(game.rules().limit() - 1) {
            let mut next = game.clone();
            let mut won = next.step().unwrap().won().to_vec();
            if next.outcome().is_some() {
                break;
            }
            if next.turns() == 3 && !won.is_empty() {
                won.sort();
                next.order_won(&won).unwrap();
            }
            game = next;
        }
        game
    }

    fn stepping(&self) -> Vec<u8> {
        let saved = |game: Game| {
            [sections_up_to(LAST_TAG_OF_GAMES, &game.to_bytes()), of_results([game.result()])]
                .concat()
        };
        [0, 2, 25, 150].map(|turns| saved(self.begun(turns))).concat()
    }

    fn continuations(&self) -> Vec<u8> {
        let game = self.begun(40);
        let odds = |(known, games)| {
            of_batch(&Batch::new(games).seed(self.seed).continuing(&game, known).unwrap())
        };
        [(Known::Order, 8), (Known::Holders, 50)].map(odds).concat()
    }

    fn line(&self) -> String {
        let parts = [
            self.batch(),
            self.own_deals(),
            self.single_games(),
            self.stepping(),
            self.continuations(),
        ];
        let checksums = parts.map(|bytes| format!("{:08x}", fnv1a(&bytes) >> 32)).join(" ");
        let (players, cards) = (self.dealer.seats().len(), self.dealer.deck().cards().len());
        format!("{checksums} {players} {cards:3} {}\n", self.rules)
    }
}

#[test]
fn every_way_of_playing_gives_the_released_results() {
    const HEADING: &str = "batch    own      single   stepping odds     players, cards and rules\n";
    let today = HEADING.to_string() + &cases().iter().map(Case::line).collect::<String>();
    fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/checksums-1.1.0.txt"), &today).unwrap();

    let released = include_str!("../checksums-1.1.0.txt");
    assert_eq!(today.lines().count(), released.lines().count());
    let changed = released.lines().zip(today.lines()).filter(|(then, now)| then != now);
    let changed: Vec<_> = changed.map(|(then, now)| format!("{then}\n{now}\n\n")).collect();
    let first = changed[..changed.len().min(12)].concat();
    assert!(changed.is_empty(), "{} cases differ from 1.1.0:\n{HEADING}{first}", changed.len());
}
