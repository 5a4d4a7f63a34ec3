//! Numbers keys of one size in the order in which they are met. A `HashMap` would need an
//! allocation for each, and three times the memory.

use std::hash::{DefaultHasher, Hasher};

use super::budget::{Budget, Stop, filled, reserve};

const FREE: u32 = u32::MAX;

pub(super) fn hash(key: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(key);
    hasher.finish()
}

pub(super) struct Numbering {
    key_size: usize,
    keys: Vec<u8>,
    pub count: usize,
    /// Each number lies at its key's hash, or in the first slot after it that was free.
    slots: Vec<u32>,
}

impl Numbering {
    pub fn new(key_size: usize) -> Self {
        Self { key_size, keys: Vec::new(), count: 0, slots: vec![FREE; 16] }
    }

    pub fn key(&self, number: usize) -> &[u8] {
        &self.keys[number * self.key_size..][..self.key_size]
    }

    pub fn number(&mut self, key: &[u8], budget: &mut Budget) -> Result<usize, Stop> {
        if 2 * self.count >= self.slots.len() {
            self.grow(budget)?;
        }
        let slot = self.find_slot(key, |number| self.key(number) == key);
        if self.slots[slot] == FREE {
            reserve(&mut self.keys, key.len())?;
            self.keys.extend_from_slice(key);
            self.slots[slot] = self.count as u32;
            self.count += 1;
        }
        Ok(self.slots[slot] as usize)
    }

    fn find_slot(&self, key: &[u8], is_match: impl Fn(usize) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = hash(key) as usize & mask;
        while self.slots[slot] != FREE && !is_match(self.slots[slot] as usize) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    fn grow(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let size = 2 * std::mem::take(&mut self.slots).len();
        self.slots = filled(FREE, size)?;
        for number in 0..self.count {
            let slot = self.find_slot(self.key(number), |_| false);
            self.slots[slot] = number as u32;
            budget.spend_sums(4)?;
        }
        Ok(())
    }
}
