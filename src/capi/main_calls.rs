//! The calls that the header opens with.

use super::library::kernel_of;
use super::loader::stay_loaded;
use super::prelude::*;
use super::result::warsim_result;
use super::rules::or_krig;
use super::statistics::{warsim_estimate, warsim_outcomes};
use crate::cards::card::MAX_CARDS;
use crate::{Batch, Card, Deal, Dealer, simulate_batch, simulate_game, simulate_game_seeded};

/// Which games `warsim_run_batch` plays. A field that is zero or NULL has its default.
#[repr(C)]
pub struct warsim_batch_options {
    /// A million by default.
    pub games: u64,
    /// A fresh seed by default.
    pub seed: u64,
    /// As for `warsim_rules_parse`, and krig by default.
    pub rules: *const c_char,
    /// As for `warsim_deck_parse`, and the standard 52 cards by default.
    pub deck: *const c_char,
    /// From 2, which is the default, to 8.
    pub players: u32,
    /// The most threads to play on, and one for each core by default.
    pub threads: u32,
    /// A `WARSIM_KERNEL_`, and the CPU's fastest by default.
    pub kernel: i32,
    /// Set this to 1 for a `seed` of 0 to mean seed 0.
    pub has_seed: i32,
    pub reserved: [u64; 8],
}

/// What came of the games of `warsim_run_batch`.
#[repr(C)]
pub struct warsim_summary {
    pub games: u64,
    /// The seed that gives these games again.
    pub seed: u64,
    pub wins: [u64; 8],
    pub draws: u64,
    /// The games that are proven endless.
    pub cycles: u64,
    /// The games that reached the rules' limit of turns.
    pub unfinished: u64,
    /// Each player's wins over all the games.
    pub win_chance: [warsim_estimate; 8],
    /// The length of the won and drawn games. If there are none, its value is NaN and the next two
    /// are 0.
    pub mean_turns: warsim_estimate,
    pub median_turns: u64,
    pub max_turns: u64,
    pub reserved: [u64; 16],
}

/// The game that `warsim_run_game` plays. A field that is zero or NULL has its default.
#[repr(C)]
pub struct warsim_game_options {
    /// The ranks in each player's hand, top card first. Jack, queen, king and ace are 11 to 14.
    pub hands: [*const u8; 8],
    /// How many cards each hand has. The seats after the last player have none.
    pub hand_sizes: [usize; 8],
    /// Any chance is that of game number `game` of this seed, and fresh by default.
    pub seed: u64,
    pub game: u64,
    /// As for `warsim_rules_parse`, and krig by default.
    pub rules: *const c_char,
    /// Set this to 1 for a `seed` of 0 to mean seed 0.
    pub has_seed: i32,
    pub reserved: [u64; 8],
}

/// ==== FUNCTIONS ====
///
/// ---- The main calls ----
///
/// Shuffles, deals and plays many games, and leaves nothing to free. Fails with SYNTAX, LIMIT or
/// INVALID for an option that the message names, or as `warsim_simulate_batch` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_run_batch(
    options: Option<&warsim_batch_options>,
    out: Option<&mut MaybeUninit<warsim_summary>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let it = required(options, "options")?;
        check_reserved(&it.reserved)?;
        // SAFETY: the caller passes strings as the conventions say.
        let (rules, deck) =
            unsafe { (parse_or_default(it.rules, "rules")?, parse_or_default(it.deck, "deck")?) };
        let players = if it.players == 0 { 2 } else { it.players as usize };
        let seed = seed_of(it.seed, it.has_seed).map_or_else(crate::fresh_seed, Ok)?;
        let batch = Batch::new(if it.games == 0 { 1_000_000 } else { it.games })
            .seed(seed)
            .rules(rules)
            .dealer(Dealer::shuffled(&deck).with_players(players)?)
            .threads(it.threads as usize)
            .kernel(kernel_of(it.kernel)?);
        stay_loaded();
        let stats = simulate_batch(&batch)?;
        let all = warsim_outcomes::new(stats.outcomes(), &stats);
        Ok(warsim_summary {
            games: all.games,
            seed,
            wins: all.wins,
            draws: all.draws,
            cycles: all.cycles,
            unfinished: all.unfinished,
            win_chance: all.win_chance,
            mean_turns: stats.mean_turns().into(),
            median_turns: stats.median_turns().unwrap_or(0),
            max_turns: stats.max_turns().unwrap_or(0),
            reserved: [0; 16],
        })
    })
}

/// Plays one game from arrays of ranks, and leaves nothing to free. Fails with SYNTAX or LIMIT for
/// the rules, with LIMIT for over 256 cards or a rank above 127, and with INVALID for an empty hand
/// or for a `game` without a seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_run_game(
    options: Option<&warsim_game_options>,
    out: Option<&mut MaybeUninit<warsim_result>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let it = required(options, "options")?;
        check_reserved(&it.reserved)?;
        // SAFETY: the caller passes a string as the conventions say.
        let rules = unsafe { parse_or_default(it.rules, "rules") }?;
        // A hand that was given no size still plays, so that it is named as the fault.
        let is_given = |&index: &usize| it.hand_sizes[index] > 0 || !it.hands[index].is_null();
        let mut hands = Vec::<Vec<_>>::new();
        for index in 0..=(2..WARSIM_SEAT_SLOTS).rfind(is_given).unwrap_or(1) {
            // SAFETY: the caller passes as many ranks as each size says.
            let ranks =
                unsafe { read_array(it.hands[index], it.hand_sizes[index], MAX_CARDS, "hands") }?;
            hands.push(ranks.iter().map(|&rank| Card::new(rank.into())).collect::<Result<_, _>>()?);
        }
        let deal = Deal::from_hands(&hands)?;
        Ok(match seed_of(it.seed, it.has_seed) {
            Some(seed) => (&simulate_game_seeded(&rules, &deal, seed, it.game)).into(),
            None if it.game > 0 => {
                return Err(crate::Error::invalid("`game` needs a `seed`").into());
            }
            None => (&simulate_game(&rules, &deal)).into(),
        })
    })
}

/// Plays one deal to its outcome, without allocating. NULL rules are krig. Any chance in the rules is
/// fresh in each call.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_simulate_game(
    rules: Option<&warsim_rules>,
    deal: Option<&warsim_deal>,
    out: Option<&mut MaybeUninit<warsim_result>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok((&simulate_game(&or_krig(rules), required(deal, "deal")?)).into()))
}

/// As `warsim_simulate_game`, with the chance that this seed and game number have in a batch.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_simulate_game_seeded(
    rules: Option<&warsim_rules>,
    deal: Option<&warsim_deal>,
    seed: u64,
    game: u64,
    out: Option<&mut MaybeUninit<warsim_result>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        Ok((&simulate_game_seeded(&or_krig(rules), required(deal, "deal")?, seed, game)).into())
    })
}

/// Plays a batch, and gives all its statistics. Fails with INVALID for settings that do not go
/// together, such as a census under rules with chance. Fails with LIMIT if the range runs past the
/// last game number or a total past 64 bits, and with SYSTEM if there is no fresh seed or no GPU.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_simulate_batch(
    batch: Option<&warsim_batch>,
    out: Option<&mut MaybeUninit<Box<warsim_statistics>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    stay_loaded();
    new_handle(out, error, || Ok(simulate_batch(required(batch, "batch")?)?))
}
