//! The ordinary words that the reader knows, in lower case and with spaces between.

/// From two to ace, and then the joker.
pub const RANK_NAMES: &str =
    "two three four five six seven eight nine ten jack queen king ace joker";
/// What starts a line about the game.
pub const HEADINGS: &str = "case date deal decks example exported game generated hands match \
    note notes players round seed source test title war";
/// What says where a card lies and not whose it is, and may have a number after it.
pub const PLACES: &str = "board card cards col column count deal deck game hand id index name no number \
    pile player position rank round row seat suit table team turn";
/// What else a title may count, as in `Cup 2`, where an unknown word could be a player's name.
pub const OCCASIONS: &str = "attempt class cup day exercise experiment lesson level part problem \
    run sample session task trial version week year";
/// What names a number that is no card.
pub const FIGURES: &str = "count expected game id len length limit number players points \
    result round rounds score scores seed size sizes total turns wars winner wins";
pub const COMPASS: &str = "north east south west";
/// The small words of a title, some of which could be read as cards: `at` is an ace and a ten.
pub const LINKS: &str = "as at for from in of on";
/// Functions that hold a list and do nothing to it.
pub const HOLDERS: &str = "& array arraylist arrayof asarray aslist bytes c deck deque hand int \
    integer list listof of tensor tuple vec! vector";

#[inline(never)]
pub fn has(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
