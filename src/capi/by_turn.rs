//! Playing a batch with the caller's code after each turn.

use std::ptr;

use super::simulate::{flow, warsim_batch_game, warsim_on_progress, with_progress};
use super::turn::warsim_turn;
use super::*;
use crate::batch::{Stop, by_turn};
use crate::cards::card::MAX_CARDS;
use crate::{BatchGame, Callbacks, Card, Error, Turn};

/// Is called after each turn, on any thread, and for several games at once. `*state` is that game's
/// own: it is NULL at first, and keeps whatever is put there. `game` and `turn` are as stepping
/// shows them, and `won` has the `count` cards of `warsim_game_won`, which a strategy may reorder.
/// All three are lent only for the call. Return 0 to go on, or anything else to cancel: the
/// statistics then cover the games before this one.
pub type warsim_on_turn = Option<
    extern "C" fn(
        context: *mut c_void,
        state: *mut *mut c_void,
        game: &warsim_game,
        turn: &warsim_turn,
        won: *mut warsim_card,
        count: usize,
    ) -> i32,
>;

/// As `warsim_on_game`, with the state that `warsim_on_turn` left for that game.
pub type warsim_on_game_state = Option<
    extern "C" fn(context: *mut c_void, game: &warsim_batch_game, state: *mut c_void) -> i32,
>;

/// Is called on any thread, once for each state that is not NULL: after `on_game` has had it, or
/// without that if the batch ends first.
pub type warsim_free_state = Option<extern "C" fn(state: *mut c_void)>;

#[derive(Clone, Copy)]
struct Pointer(*mut c_void);

// SAFETY: it is only passed back to the caller, whom the header tells that any thread may do so.
unsafe impl Send for Pointer {}
// SAFETY: as above.
unsafe impl Sync for Pointer {}

struct State(Pointer, warsim_free_state);

impl Default for State {
    fn default() -> Self {
        Self(Pointer(ptr::null_mut()), None)
    }
}

impl Drop for State {
    fn drop(&mut self) {
        if let (Pointer(state), Some(free)) = (self.0, self.1)
            && !state.is_null()
        {
            free(state);
        }
    }
}

/// Lends `call` the cards as C has them, and takes back what it leaves.
#[inline(always)]
fn lend(won: &mut [Card], call: impl FnOnce(*mut warsim_card, usize) -> i32) -> Result<(), Stop> {
    let mut lent = [MaybeUninit::<warsim_card>::uninit(); MAX_CARDS];
    lent.iter_mut().zip(&*won).for_each(|(place, &card)| _ = place.write(card.into()));
    if call(lent.as_mut_ptr().cast(), won.len()) != 0 {
        return Err(Stop::Cancelled);
    }
    for (card, left) in won.iter_mut().zip(&lent) {
        // SAFETY: there is one written for each of `won`.
        let left = unsafe { left.assume_init() };
        if left != (*card).into() {
            *card = card_of(left).map_err(|failure| Error::invalid(failure.message))?;
        }
    }
    Ok(())
}

/// Plays a batch, and calls `on_turn` after every turn. The results are the same on any number of
/// threads if `on_turn` changes nothing but `*state` and `won`. The other callbacks may be NULL.
///
/// With a NULL `strategy` it only watches: the statistics are those of `warsim_simulate_batch`, and
/// of a cycle it sees the lead-in and one period. With a name of 1 to 100 characters it may steer.
/// The statistics then carry that name, merge only with others that do, and have no records. A
/// steered game that never ends is played to the limit.
///
/// Fails as `warsim_simulate_batch` does. Fails with INVALID, naming the game and the turn, if
/// `won` is left with other cards, or is reordered with no strategy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_simulate_batch_by_turn(
    batch: Option<&warsim_batch>,
    strategy: *const c_char,
    on_turn: warsim_on_turn,
    on_game: warsim_on_game_state,
    free_state: warsim_free_state,
    on_progress: warsim_on_progress,
    context: *mut c_void,
    out: *mut MaybeUninit<Box<warsim_statistics>>,
    error: *mut MaybeUninit<warsim_error>,
) -> warsim_status {
    let play = || {
        // SAFETY: the caller passes a string as the conventions say.
        let strategy = (!strategy.is_null()).then(|| unsafe { read_text(strategy) }).transpose()?;
        let (on_turn, shared) = (required(on_turn, "on_turn")?, Pointer(context));
        let on_turn = Some(
            #[inline(always)]
            move |state: &mut State, turn: Turn, won: &mut [Card]| {
                let (context, game) = (shared, turn.game());
                state.1 = free_state;
                lend(won, |won, count| {
                    on_turn(context.0, &mut state.0.0, game, &turn.into(), won, count)
                })
            },
        );
        let on_game = |game: &BatchGame, state: State| {
            flow(on_game.map_or(0, |on_game| on_game(context, &game.into(), state.0.0)))
        };
        let callbacks = with_progress(Callbacks::new(), on_progress, context);
        let stats = by_turn(required(batch, "batch")?, strategy, on_turn, on_game, callbacks)?;
        Ok(Box::new(stats))
    };
    // SAFETY: the caller passes an output and an error as the conventions say.
    unsafe { answer_after(out, error, play) }
}
