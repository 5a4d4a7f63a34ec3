//! The yardstick: `krig` as a good programmer writes it in an hour. It has ring buffers, a cheap
//! generator and few statistics, and it does not look for cycles.

/// The games in one run: a few milliseconds, and too many for the CPU to learn their branches.
pub const GAMES: u64 = 5_000;

#[derive(Default)]
pub struct Totals {
    pub turns: u64,
    wars: [u64; 8],
    higher_sum_won: u64,
    lower_sum_won: u64,
}

/// Steele, Lea and Flood's SplitMix64.
fn next_random(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

pub fn play(games: u64, mut random: u64) -> Totals {
    let mut totals = Totals::default();
    for _ in 0..games {
        let mut deck: [u8; 52] = std::array::from_fn(|card| card as u8 / 4 + 2);
        for card in (1..52).rev() {
            deck.swap(
                card,
                ((u128::from(next_random(&mut random)) * (card as u128 + 1)) >> 64) as usize,
            );
        }
        let (mut first, mut second) = ([0; 64], [0; 64]);
        first[..26].copy_from_slice(&deck[..26]);
        second[..26].copy_from_slice(&deck[26..]);
        let advantage: i64 =
            (0..26).map(|card| i64::from(first[card]) - i64::from(second[card])).sum();
        let lead = play_one(&mut first, &mut second, &mut totals);
        totals.higher_sum_won += u64::from(lead * advantage > 0);
        totals.lower_sum_won += u64::from(lead * advantage < 0);
    }
    totals
}

/// Returns player 1's lead in cards at the end.
fn play_one(first: &mut [u8; 64], second: &mut [u8; 64], totals: &mut Totals) -> i64 {
    let (mut head, mut first_tail, mut second_tail) = (0, 26, 26);
    'game: while head != first_tail && head != second_tail {
        totals.turns += 1;
        let (mut a, mut b) = (first[head % 64], second[head % 64]);
        if a > b {
            take(first, second, head, &mut first_tail, 1);
            head += 1;
        } else if a < b {
            take(second, first, head, &mut second_tail, 1);
            head += 1;
        } else {
            let mut laid = 1;
            while a == b {
                totals.wars[laid / 4 % 8] += 1;
                laid += 4;
                if first_tail.min(second_tail) - head < laid {
                    break 'game;
                }
                (a, b) = (first[(head + laid - 1) % 64], second[(head + laid - 1) % 64]);
            }
            if a > b {
                take(first, second, head, &mut first_tail, laid);
            } else {
                take(second, first, head, &mut second_tail, laid);
            }
            head += laid;
        }
    }
    first_tail as i64 - second_tail as i64
}

#[inline(always)]
fn take(winner: &mut [u8; 64], loser: &[u8; 64], head: usize, tail: &mut usize, laid: usize) {
    for card in 0..laid {
        winner[(*tail + card) % 64] = winner[(head + card) % 64];
    }
    for card in 0..laid {
        winner[(*tail + laid + card) % 64] = loser[(head + card) % 64];
    }
    *tail += 2 * laid;
}
