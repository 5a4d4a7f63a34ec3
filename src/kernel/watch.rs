//! Lets long play be cancelled.

/// About a millisecond of play.
const TURNS_BETWEEN_POLLS: u64 = 1 << 18;

pub(crate) struct Cancelled;

/// Asked now and then during long games whether to go on.
pub(crate) type Poll<'a> = &'a mut dyn FnMut() -> Result<(), Cancelled>;

/// Polls for cancelling once enough turns have been played.
pub(super) struct Watch<'a> {
    poll: Poll<'a>,
    turns: u64,
}

impl<'a> Watch<'a> {
    pub fn new(poll: Poll<'a>) -> Self {
        Self { poll, turns: 0 }
    }

    #[inline]
    pub fn spend(&mut self, turns: u64) -> Result<(), Cancelled> {
        self.turns += turns;
        if self.turns < TURNS_BETWEEN_POLLS {
            return Ok(());
        }
        self.turns = 0;
        (self.poll)()
    }
}
