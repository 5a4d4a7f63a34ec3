//! Kahan's summation, whose error is two roundings however many positive terms there are.

#[derive(Clone, Copy, Default)]
pub(super) struct Sum {
    pub total: f64,
    /// What rounding has added to the total.
    excess: f64,
}

impl Sum {
    pub fn add(&mut self, term: f64) {
        let term = term - self.excess;
        let total = self.total + term;
        (self.total, self.excess) = (total, (total - self.total) - term);
    }
}
