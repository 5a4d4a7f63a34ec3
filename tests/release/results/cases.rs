//! The rules and dealers whose results are locked for 1.1.0. Any change here outdates the table.

use warsim::Dealer;

const PRESETS: [&str; 5] = ["krig", "classic", "bataille", "codingame", "pyanitsa"];
const PICKUPS: [&str; 9] = [
    "winner",
    "loser",
    "seat",
    "winner-pairs",
    "loser-pairs",
    "seat-pairs",
    "natural",
    "sorted",
    "shuffled",
];
const SHORTS: [&str; 5] = ["lose", "draw", "last-card", "shorten", "reuse"];
/// Small decks for cycles, few ranks for deep wars and short hands, and the largest deck.
const DECKS: [&str; 12] = [
    "standard",
    "standard",
    "standard + 2 jokers",
    "8x4",
    "4x4",
    "3x4",
    "9x1",
    "13x1",
    "5x2",
    "2x9",
    "3x20",
    "32x8",
];

pub struct Case {
    pub rules: String,
    pub dealer: Dealer,
    pub seed: u64,
    pub first_game: u64,
    pub games: u64,
}

/// SplitMix64, which unlike a library's generator can never change.
struct Dice(u64);

impl Dice {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn below(&mut self, end: usize) -> usize {
        (self.next() % end as u64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn rules(&mut self, players: usize) -> String {
        let mut rules = format!(
            "down={},pickup={},short={},limit={}",
            self.pick(&["0", "0", "1", "1", "2", "3", "3", "5", "20", "rank"]),
            self.pick(&PICKUPS),
            self.pick(&SHORTS),
            self.pick(&[7, 50, 400, 400, 3000, 20_000]),
        );
        let own = format!("pickup{}={}", 1 + self.below(players + 1).min(7), self.pick(&PICKUPS));
        let both = format!("pickup1={0},pickup2={0}", self.pick(&PICKUPS));
        for choices in [
            [own.as_str(), &both],
            ["won=shuffled-pile", "won=aside"],
            ["war=all", "war=none"],
            ["upset=lowest"; 2],
            ["at-limit=count"; 2],
        ] {
            if let Some(setting) = choices.get(self.below(7)) {
                rules = format!("{rules},{setting}");
            }
        }
        rules
    }

    fn dealer(&mut self, players: usize) -> Dealer {
        let deck = self.pick(&DECKS).parse().unwrap();
        let dealer = Dealer::shuffled(&deck).with_players(players).unwrap();
        match self.below(6) {
            0 => {
                let mut sizes = vec![1; players];
                for _ in players..deck.cards().len() {
                    sizes[self.below(players).min(self.below(players))] += 1;
                }
                dealer.with_split(&sizes).unwrap()
            }
            1 => Dealer::fixed_hands(&dealer.deal(self.next(), 0).unwrap()),
            _ => dealer,
        }
    }
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |rules: &str, dealer: &Dealer, seed, first_game, games| {
        cases.push(Case { rules: rules.into(), dealer: dealer.clone(), seed, first_game, games });
    };
    let deck = |text: &str| text.parse().unwrap();
    for players in 2..=8 {
        let standard = Dealer::default().with_players(players).unwrap();
        let common =
            ["war=all", "won=shuffled-pile", "won=aside", "classic,pickup1=seat,pickup2=seat"];
        for rules in PRESETS.iter().chain(&common) {
            add(&format!("{rules},limit=5000"), &standard, 7, 0, 200);
        }
        let small = Dealer::shuffled(&deck("4x4")).with_players(players).unwrap();
        add("classic", &small, u64::MAX, u64::MAX - 299, 300);
        for (rules, cards) in [("krig", "9x1"), ("pyanitsa", "10x1"), ("bataille", "3x4")] {
            let census = Dealer::census(&deck(cards)).unwrap().with_players(players).unwrap();
            add(rules, &census, 0, 20_000, 2000);
        }
    }
    let mut dice = Dice(1);
    for players in [2, 2, 3, 3, 4, 5, 6, 7, 8].repeat(40) {
        add(&dice.rules(players), &dice.dealer(players), dice.next(), dice.next() >> 24, 200);
    }
    cases
}
