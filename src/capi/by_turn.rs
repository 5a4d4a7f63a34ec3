//! Playing a batch with the caller's code after each turn.

use super::callbacks::{flow, warsim_callbacks, warsim_free_state};
use super::card::{card_of, warsim_card};
use super::prelude::*;
use crate::cards::card::MAX_CARDS;
use crate::engine::cancel::Stop;
use crate::{Batch, Card, Error, Simulator, Statistics, Turn};

#[derive(Clone, Copy, Default)]
struct Pointer(*mut c_void);

// SAFETY: it is only passed back to the caller, whom the header tells that any thread may do so.
unsafe impl Send for Pointer {}
// SAFETY: as above.
unsafe impl Sync for Pointer {}

#[derive(Default)]
struct State(Pointer, warsim_free_state);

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

/// # Safety
/// The name of the strategy is NULL, or as for [`read_text`].
pub(super) unsafe fn play_by_turn(
    simulator: &mut Simulator,
    batch: &Batch,
    callbacks: warsim_callbacks,
) -> Result<Statistics, Failure> {
    let warsim_callbacks { context, strategy, on_turn, on_state, free_state, .. } = callbacks;
    // SAFETY: the caller's promise.
    let strategy = (!strategy.is_null()).then(|| unsafe { read_text(strategy) }).transpose()?;
    let (on_turn, shared) = (required(on_turn, "on_turn")?, Pointer(context));
    let callbacks = callbacks.of_batch().on_state(|game, state: State| {
        flow(on_state.map_or(0, |call| call(context, &game.into(), state.0.0)))
    });
    Ok(simulator.step_batch(
        batch,
        strategy,
        #[inline(always)]
        move |state: &mut State, turn: Turn, won: &mut [Card]| {
            let (context, game) = (shared, turn.game());
            state.1 = free_state;
            lend(won, |won, count| {
                on_turn(context.0, &mut state.0.0, game, &turn.into(), won, count)
            })
        },
        callbacks,
    )?)
}
