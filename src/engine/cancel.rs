//! Lets long play be cancelled.

/// About a millisecond of play.
const TURNS_BETWEEN_POLLS: u64 = 1 << 18;

pub(crate) struct Cancelled;

/// Counts the turns that an engine plays, roughly, and asks now and then whether to go on.
pub(crate) struct Pulse<'a> {
    poll: &'a mut dyn FnMut() -> Result<(), Cancelled>,
    turns: u64,
    next_poll: u64,
}

impl<'a> Pulse<'a> {
    pub fn new(poll: &'a mut dyn FnMut() -> Result<(), Cancelled>) -> Self {
        Self { poll, turns: 0, next_poll: TURNS_BETWEEN_POLLS }
    }

    #[inline(always)]
    pub fn spend(&mut self, turns: u64) -> Result<(), Cancelled> {
        self.turns += turns;
        if self.turns < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.turns + TURNS_BETWEEN_POLLS;
        (self.poll)()
    }

    pub fn spent(&self) -> u64 {
        self.turns
    }
}

/// Runs `play` with a pulse that never cancels.
#[inline(always)]
pub(crate) fn to_the_end<T>(play: impl FnOnce(&mut Pulse) -> Result<T, Cancelled>) -> T {
    play(&mut Pulse::new(&mut || Ok(()))).unwrap_or_else(|Cancelled| unreachable!("nobody asked"))
}
