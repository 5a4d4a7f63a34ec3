//! The numbers that stand for sections and for ways of dealing.

// Section 1 is the rules. The first nine are always there.
pub const DEALER: u64 = 2;
pub const RANGES: u64 = 3;
pub const TOTALS: u64 = 4;
pub const LENGTHS: u64 = 5;
pub const PERIODS: u64 = 6;
pub const BY_SUM: u64 = 7;
pub const BY_TOP_CARDS: u64 = 8;
pub const RECORDS: u64 = 9;
// These are left out if they would be empty.
pub const LONGEST_PERIODS: u64 = 10;
pub const FIRST_OUTS: u64 = 11;
pub const COURSES: u64 = 12;
pub const STRATEGY: u64 = 13;
pub const COURSE_PAIRS: u64 = 14;
pub const LAST_TAG: u64 = COURSE_PAIRS;

pub const SHUFFLED: u64 = 0;
pub const FIXED_HANDS: u64 = 1;
pub const CENSUS: u64 = 2;
pub const SHUFFLED_AND_SPLIT: u64 = 3;
pub const CENSUS_AND_SPLIT: u64 = 4;
pub const KNOWN_ORDER: u64 = 5;
pub const KNOWN_HOLDERS: u64 = 6;
pub const PARTLY_KNOWN: u64 = 7;
