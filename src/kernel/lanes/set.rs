//! A set of lanes.

/// Lane `l` is bit `2 * l`, which is where the mask of a 16-bit comparison has it.
#[derive(Clone, Copy, Default)]
pub(super) struct LaneSet(u64);

impl LaneSet {
    /// Adds a group of 16 lanes, from a mask with two equal bits for each.
    #[inline(always)]
    pub fn add_group(&mut self, group: usize, mask: u32) {
        self.0 |= u64::from(mask & 0x5555_5555) << (32 * group);
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, is_member: bool) {
        self.0 = (self.0 & !(1 << (2 * lane))) | u64::from(is_member) << (2 * lane);
    }

    #[inline(always)]
    pub fn has(self, lane: usize) -> bool {
        self.0 >> (2 * lane) & 1 != 0
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub fn others(self) -> Self {
        Self(self.0 ^ 0x5555_5555_5555_5555)
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn lanes(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let bit = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(bit / 2)
        })
    }
}
