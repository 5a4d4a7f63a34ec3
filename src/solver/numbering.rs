//! Numbers keys of one size in the order in which they are met. A `HashMap` would need an
//! allocation for each, and several times the memory.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::repeat_n;

use super::budget::{Budget, extend};
use crate::engine::cancel::Stop;

const FREE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Numbering {
    pub count: usize,
    key_size: usize,
    keys: Vec<u8>,
    /// Each number lies at its key's hash, or in the first slot after it that was free.
    slots: Vec<u32>,
}

impl Numbering {
    pub fn key(&self, number: usize) -> &[u8] {
        &self.keys[number * self.key_size..][..self.key_size]
    }

    pub fn number(&mut self, key: &[u8], budget: &mut Budget) -> Result<usize, Stop> {
        if 2 * self.count >= self.slots.len() {
            (self.key_size, self.slots) = (key.len(), Vec::new());
            extend(&mut self.slots, repeat_n(FREE, (4 * self.count).max(4)))?;
            for number in 0..self.count {
                let slot = self.find_slot(self.key(number));
                self.slots[slot] = number as u32;
                budget.spend(key.len())?;
            }
        }
        let slot = self.find_slot(key);
        if self.slots[slot] == FREE {
            extend(&mut self.keys, key.iter().copied())?;
            (self.slots[slot], self.count) = (self.count as u32, self.count + 1);
        }
        Ok(self.slots[slot] as usize)
    }

    fn find_slot(&self, key: &[u8]) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = BuildHasherDefault::<DefaultHasher>::new().hash_one(key) as usize & mask;
        while self.slots[slot] != FREE && self.key(self.slots[slot] as usize) != key {
            slot = (slot + 1) & mask;
        }
        slot
    }
}
