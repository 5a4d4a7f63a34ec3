// The GPU kernel: `deal`, `play` and `count` each go once over a slice of games for two players.
//
// `play` follows game/referee.rs, and the random numbers follow docs/seeds.md. layout.rs sets the
// `override` constants, so that the driver drops whatever a run does not use, and has the host's
// side of every buffer. Players are called 0 and 1, and a `vec2u` has a number for each.

override CARDS: u32;
override RING: u32;         // the next power of two
override IS_CENSUS: bool;
override DOWN: u32;         // or BY_RANK
override STACKING_0: u32;   // how player 0 picks up the table,
override LEADER_0: u32;     // and whose stack that starts with
override STACKING_1: u32;
override LEADER_1: u32;
override WON: u32;
override SHORT: u32;
override UPSET_GAP: u32;    // the gap in rank at which the lower card wins, or 0
override FIGHTS: bool;      // false under `war=none`
override COUNTS_AT_LIMIT: bool;
override SEEKS_CYCLES: bool;
override MOST_LAID: u32;    // a game in which a player lays more cards is left to the CPU
override GAMES_EACH: u32;   // the most games that a thread takes

const BY_RANK = 0xffffu;
const STACKS = 0u; const LAYERS = 1u; const NEWEST_LAYERS = 2u;
const SORTED = 3u; const ASCENDING = 4u; const SHUFFLED = 5u;
const UNDER = 0u; const SHUFFLED_PILE = 1u; const ASIDE = 2u;
const LOSE = 0u; const SHORT_DRAWS = 1u; const LAST_CARD = 2u; const SHORTEN = 3u; const REUSE = 4u;
// The first five are the columns of the statistics' tables.
const DRAW = 0u; const CYCLE = 1u; const UNFINISHED = 2u; const WINS = 3u; const COLUMNS = 5u;
const LEFT_TO_CPU = 5u; const NOT_OVER = 6u;

override TOSSES_COINS = STACKING_0 == SHUFFLED || STACKING_1 == SHUFFLED;
override DEAL_WORDS = (CARDS + 3u) / 4u;

// Threads side by side wait for each other at every branch. So each plays a run of ordinary turns
// and then one war, and takes a new game or makes random words only every few such steps.
const THREADS = 32u;
const RUN = 8u;
const STEPS = 4u;

struct Slice {
    seed: vec2u,
    // The first game's number. In a census: its number among the orders of the cards that are not
    // `fixed`, and how many such orders there are.
    first: vec2u,
    games: u32,
    fixed: u32,
    first_hand: u32,
    top_rank: u32,
    limit: u32,
    by_sum: u32,            // where these tables start in `counts`
    by_turns: u32,
    first_cycles: u32,      // 1 while that list of records has room
    // What a game has to beat to enter the other lists.
    most_turns: u32,
    most_cards: u32,
    fewest_turns: u32,
    longest_period: u32,
    // For each word of a shuffle: the end of its draws, their ways to fall, and its threshold.
    groups: array<vec4u, 20>,
    // Each card's rank, and the places at which the cards of that rank start and end.
    deck: array<vec4u, 64>,
}

struct Result {
    outcome: u32,
    turns: u32,             // or the period of a cycle
    cards: u32,
    strength: u32,          // player 0's sum of ranks, and top cards in the high half
    wars: vec4u,            // 16 bits for each of the first DEPTHS ties of a turn
}
const DEPTHS = 8u;

// The totals of cards and of wars by depth, each as two counters; then the tables.
const BY_TOP_CARDS = 2u * (1u + DEPTHS);
const MOST_LISTED = 8192u;

struct Output {
    games_taken: atomic<u32>,
    listed: atomic<u32>,
    // Each game's place in the slice, outcome, turns and cards.
    list: array<vec4u, MOST_LISTED>,
    counts: array<atomic<u32>>,
}

@group(0) @binding(0) var<storage> slice: Slice;
@group(0) @binding(1) var<storage, read_write> deals: array<u32>;  // four ranks to a word
@group(0) @binding(2) var<storage, read_write> results: array<Result>;
@group(0) @binding(3) var<storage, read_write> output: Output;

// A ring for each thread and player. The threads' places alternate, so they never share a bank.
var<workgroup> rings: array<u32, 2u * RING * THREADS>;
var<private> thread: u32;
var<private> game: u32;

fn at(player: u32, place: u32) -> u32 {
    return (player * RING + place % RING) * THREADS + thread;
}

fn swap(player: u32, one: u32, other: u32) {
    let card = rings[at(player, one)];
    rings[at(player, one)] = rings[at(player, other)];
    rings[at(player, other)] = card;
}

// Random numbers

const FOR_DEALS = 0u; const FOR_SHUFFLES = 1u; const FOR_COINS = 2u;
alias Block = array<vec4u, 4>;

fn rotated(words: vec4u, bits: u32) -> vec4u {
    return (words << vec4(bits)) | (words >> vec4(32u - bits));
}

fn chacha_round(rows: Block) -> Block {
    var a = rows[0] + rows[1];  var d = rotated(rows[3] ^ a, 16u);
    var c = rows[2] + d;        var b = rotated(rows[1] ^ c, 12u);
    a += b;                     d = rotated(d ^ a, 8u);
    c += d;                     b = rotated(b ^ c, 7u);
    return Block(a, b, c, d);
}

fn double_round(rows: Block) -> Block {
    let columns = chacha_round(rows);
    let diagonals = chacha_round(Block(columns[0], columns[1].yzwx, columns[2].zwxy, columns[3].wxyz));
    return Block(diagonals[0], diagonals[1].wxyz, diagonals[2].zwxy, diagonals[3].yzwx);
}

// Block `index` of one of this game's three sequences of words.
fn block(purpose: u32, index: u32) -> Block {
    let low = slice.first.x + game;
    let number = vec2(low, slice.first.y + u32(low < game));
    let place = select(vec4(index, 0u, number), vec4(number, index, 0u), purpose == FOR_DEALS);
    let constants = vec4(0x61707865u, 0x3320646eu, 0x79622d32u, 0x6b206574u);
    let input = Block(constants, vec4(slice.seed, purpose, 0u), vec4(0u), place);
    let mixed = double_round(double_round(double_round(double_round(input))));
    return Block(input[0] + mixed[0], input[1] + mixed[1], input[2] + mixed[2], input[3] + mixed[3]);
}

var<private> words: array<Block, 2>;
var<private> words_made: u32;
var<private> words_used: u32;
var<private> coin_words: Block;

fn make_words(purpose: u32) {
    words[words_made / 16u % 2u] = block(purpose, words_made / 16u);
    words_made += 16u;
}

// The high half of `word * bound`, for a bound below 2^16.
fn high_half(word: u32, bound: u32) -> u32 {
    return ((word >> 16u) * bound + (((word & 0xffffu) * bound) >> 16u)) >> 16u;
}

// Makes the draws for the `cards` cards from `start`. A shuffle in play swaps by them, and a deal
// only writes them to the ring.
fn shuffle(purpose: u32, player: u32, start: u32, cards: u32) {
    var place = 1u;
    var group = 0u;
    while place < cards {
        if words_used == words_made { make_words(purpose); }
        var word = words[words_used / 16u % 2u][words_used / 4u % 4u][words_used % 4u];
        words_used++;
        let draws = slice.groups[group];
        if word * draws.y >= draws.z {
            for (; place < min(draws.x, cards); place++) {
                let draw = high_half(word, place + 1u);
                word *= place + 1u;
                if purpose == FOR_DEALS {
                    rings[at(player, place)] = draw;
                } else {
                    swap(player, start + place, start + draw);
                }
            }
            group++;
        }
    }
}

// Dealing

// A bit for each card of the sorted deck that is still to be dealt.
var<private> undealt: vec2u;

fn first_cards(count: u32) -> vec2u {
    let low = min(count, 32u);
    return vec2(extractBits(~0u, 0u, low), extractBits(~0u, 0u, count - low));
}

fn undealt_before(card: u32) -> u32 {
    let counts = countOneBits(undealt & first_cards(card));
    return counts.x + counts.y;
}

// Takes the card with `earlier` undealt ones before it, and gives its place in the sorted deck.
fn take_card(earlier: u32) -> u32 {
    let in_low = countOneBits(undealt.x);
    let is_high = earlier >= in_low;
    let bits = select(undealt.x, undealt.y, is_high);
    var left = earlier - select(0u, in_low, is_high);
    var card = 0u;
    for (var width = 16u; width > 0u; width /= 2u) {
        let passed = countOneBits((bits >> card) & ((1u << width) - 1u));
        if left >= passed { left -= passed; card += width; }
    }
    undealt ^= select(vec2(1u << card, 0u), vec2(0u, 1u << card), is_high);
    return card + select(0u, 32u, is_high);
}

fn deal_shuffled() {
    undealt = first_cards(CARDS);
    rings[at(0u, 0u)] = 0u;
    shuffle(FOR_DEALS, 0u, 0u, CARDS);
    for (var left = CARDS; left > 0u; left--) {
        let place = at(0u, left - 1u);
        rings[place] = slice.deck[take_card(rings[place])].x;
    }
}

// Each card starts an equal share of the orders. Of the 12 orders of 2 3 3 4, numbers 3 to 8 start
// with a 3. So number 7 does, and goes on as number 4 of the 6 orders of 2 3 4.
fn deal_numbered() {
    undealt = first_cards(CARDS) & ~first_cards(slice.fixed);
    var number = slice.first.x + game;
    var orders = slice.first.y;
    for (var place = 0u; place < CARDS; place++) {
        var card = slice.deck[place];
        if place >= slice.fixed {
            let left = CARDS - place;
            card = slice.deck[take_card(number * left / orders)];
            let lower = undealt_before(card.y);
            number -= orders * lower / left;
            orders = orders * (undealt_before(card.z) + 1u - lower) / left;
        }
        rings[at(0u, place)] = card.x;
    }
}

@compute @workgroup_size(THREADS)
fn deal(
    @builtin(global_invocation_id) id: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) index: u32,
) {
    thread = index;
    game = id.x + id.y * groups.x * THREADS;
    if game >= slice.games { return; }
    if IS_CENSUS { deal_numbered(); } else { deal_shuffled(); }
    var strength = 0u;
    var four = 0u;
    for (var place = 0u; place < CARDS; place++) {
        let rank = rings[at(0u, place)];
        if place < slice.first_hand { strength += rank + (u32(rank == slice.top_rank) << 16u); }
        four |= rank << (8u * (place % 4u));
        if place % 4u == 3u || place == CARDS - 1u {
            deals[game * DEAL_WORDS + place / 4u] = four;
            four = 0u;
        }
    }
    results[game] = Result(NOT_OVER, 0u, 0u, strength, vec4(0u));
}

// Playing
//
// Both players lay cards at the same pace, so they share one head, which counts the cards laid.
// A player's hand runs from the head to the side pile, and that runs to the tail.

var<private> head: u32;
var<private> piles: vec2u;
var<private> tails: vec2u;
var<private> turns: u32;
var<private> wars: vec4u;
var<private> outcome: u32;
// The turn that play must stop at.
var<private> deadline: u32;

fn of_player(both: vec2u, player: u32) -> u32 {
    return select(both.x, both.y, player == 1u);
}

fn only_for(player: u32, amount: u32) -> vec2u {
    return select(vec2(amount, 0u), vec2(0u, amount), player == 1u);
}

fn start_game() {
    for (var word = 0u; word < DEAL_WORDS; word++) {
        let four = deals[game * DEAL_WORDS + word];
        for (var byte = 0u; byte < 4u; byte++) {
            let place = 4u * word + byte;
            let player = u32(place >= slice.first_hand);
            rings[at(player, place - player * slice.first_hand)] = extractBits(four, 8u * byte, 8u);
        }
    }
    tails = vec2(slice.first_hand, CARDS - slice.first_hand);
    piles = tails;
    head = 0u; turns = 0u; wars = vec4(0u); outcome = NOT_OVER;
    words_made = 0u; words_used = 0u;
}

// The card that each player turns up last, of so many.
fn face_up(laid: vec2u) -> vec2u {
    return vec2(rings[at(0u, head + laid.x - 1u)], rings[at(1u, head + laid.y - 1u)]);
}

fn hand_ends() -> vec2u {
    return select(piles, tails, WON == UNDER);
}

// The cards that each player can still lay.
fn playable() -> vec2u {
    return select(tails, piles, WON == ASIDE) - head;
}

// The most cards win, and a tie is a draw.
fn by_count(held: vec2u) -> u32 {
    return select(WINS + u32(held.y > held.x), DRAW, held.x == held.y);
}

fn winner_of(up: vec2u) -> u32 {
    let is_upset = UPSET_GAP > 0u && max(up.x, up.y) - min(up.x, up.y) == UPSET_GAP;
    return u32((up.y > up.x) != is_upset);
}

// Shuffles into its hand each side pile that the turn's first `laid` cards reach into.
fn refill(laid: vec2u) {
    while WON == SHUFFLED_PILE && any(piles < head + laid) {
        let player = u32(piles.x >= head + laid.x);
        let cards = of_player(tails - piles, player);
        shuffle(FOR_SHUFFLES, player, of_player(piles, player), cards);
        piles += only_for(player, cards);
    }
}

fn take_two(up: vec2u, coin: u32) {
    let taker = winner_of(up);
    let stacking = of_player(vec2(STACKING_0, STACKING_1), taker);
    var leader = of_player(vec2(LEADER_0, LEADER_1), taker);
    if stacking == SHUFFLED { leader = coin; }
    if stacking == SORTED { leader = u32(up.y > up.x); }
    if stacking == ASCENDING { leader = u32(up.y < up.x); }
    let tail = of_player(tails, taker);
    rings[at(taker, tail)] = of_player(up, leader);
    rings[at(taker, tail + 1u)] = of_player(up, 1u - leader);
    tails += only_for(taker, 2u);
}

// Where card `nth` of a stack of `own` cards goes among the won cards, beside a stack of `others`.
fn place_in_spoils(stacking: u32, leads: bool, nth: u32, own: u32, others: u32) -> u32 {
    if stacking == LAYERS || stacking == NEWEST_LAYERS {
        let layer = select(nth, own - 1u - nth, stacking == NEWEST_LAYERS);
        return layer + min(layer + u32(!leads), others);
    }
    return nth + select(others, 0u, leads);
}

fn sort(player: u32, start: u32, cards: u32, is_rising: bool) {
    for (var sorted = 1u; sorted < cards; sorted++) {
        let card = rings[at(player, start + sorted)];
        var place = start + sorted;
        for (; place > start; place--) {
            let earlier = rings[at(player, place - 1u)];
            if earlier == card || (earlier < card) == is_rising { break; }
            rings[at(player, place)] = earlier;
        }
        rings[at(player, place)] = card;
    }
}

// Gives the taker the stacks, which are the first `laid` cards from the head.
fn pick_up(taker: u32, laid: vec2u) {
    let loser = 1u - taker;
    let own = of_player(laid, taker);
    let others = of_player(laid, loser);
    // A player who laid fewer cards has none left, and carries on from the other's head.
    let next_head = vec2(head + max(own, others));
    let spoils = of_player(max(tails, next_head), taker);
    // The spoils may come round the ring to the taker's stack. The loser's ring has room for that.
    var stack = vec2(taker, head);
    if spoils + own + others > head + RING {
        stack = vec2(loser, of_player(tails, loser));
        for (var nth = 0u; nth < own; nth++) {
            rings[at(loser, stack.y + nth)] = rings[at(taker, head + nth)];
        }
    }
    let stacking = of_player(vec2(STACKING_0, STACKING_1), taker);
    let leads = of_player(vec2(LEADER_0, LEADER_1), taker) == taker;
    for (var nth = 0u; nth < max(own, others); nth++) {
        if nth < own {
            let place = spoils + place_in_spoils(stacking, leads, nth, own, others);
            rings[at(taker, place)] = rings[at(stack.x, stack.y + nth)];
        }
        if nth < others {
            let place = spoils + place_in_spoils(stacking, !leads, nth, others, own);
            rings[at(taker, place)] = rings[at(loser, head + nth)];
        }
    }
    if stacking == SHUFFLED { shuffle(FOR_SHUFFLES, taker, spoils, own + others); }
    if stacking == SORTED || stacking == ASCENDING { sort(taker, spoils, own + others, stacking == ASCENDING); }
    tails = max(tails, next_head) + only_for(taker, own + others);
    piles = max(piles, next_head);
}

// How the game ends when a player cannot lay a full war, if it does. `laid` are on the table.
fn when_short(laid: vec2u) -> u32 {
    let left = playable() - laid;
    if WON == ASIDE { return by_count(tails - laid); }
    if SHORT == SHORT_DRAWS { return DRAW; }
    let is_out = left == vec2(0u);
    let is_over = SHORT == LOSE || select(any(is_out), all(is_out), SHORT == REUSE);
    return select(NOT_OVER, by_count(left), is_over);
}

// Plays a turn that starts with a tie.
fn fight(tied: vec2u) {
    var up = tied;
    var laid = vec2(1u);
    for (var ties = 0u; up.x == up.y && outcome == NOT_OVER; ties++) {
        wars += select(vec4(0u), vec4(1u << (16u * (ties % 2u))), vec4(ties / 2u) == vec4(0u, 1u, 2u, 3u));
        let owed = select(DOWN + 1u, max(up.x, 1u), DOWN == BY_RANK);
        var cards = min(vec2(owed), playable() - laid);
        if any(cards < vec2(owed)) { outcome = when_short(laid); }
        if SHORT == SHORTEN { cards = min(cards, cards.yx); }
        if ties == DEPTHS { outcome = LEFT_TO_CPU; }
        if outcome == NOT_OVER {
            laid += cards;
            refill(laid);
            up = face_up(laid);
        }
    }
    if outcome == NOT_OVER { pick_up(winner_of(up), laid); }
    head += max(laid.x, laid.y);
}

fn take_back(tied: vec2u) {
    rings[at(0u, tails.x)] = tied.x;
    rings[at(1u, tails.y)] = tied.y;
    tails += 1u;
    wars.x++;
    head++;
}

// Plays a run of ordinary turns, and the tie that stops it. It stops too where the mark may be.
fn play_step() {
    refill(vec2(1u));
    var last_turn = min(turns + RUN, deadline);
    var coins = 0u;
    if TOSSES_COINS {
        // No run passes the end of a word of coins, so one starts at each new block.
        if turns % 512u == 0u { coin_words = block(FOR_COINS, turns / 512u); }
        coins = coin_words[turns / 128u % 4u][turns / 32u % 4u] >> (turns % 32u);
        last_turn = min(last_turn, (turns | 31u) + 1u);
    }
    var up = face_up(vec2(1u));
    var goes_on = true;
    while goes_on && up.x != up.y {
        take_two(up, coins & 1u);
        coins >>= 1u; head++; turns++;
        up = face_up(vec2(1u));
        goes_on = turns < last_turn && all(hand_ends() != vec2(head)) && !may_be_at_mark(up);
    }
    if goes_on {
        turns++;
        if FIGHTS { fight(up); } else { take_back(up); }
    }
}

// Cycles
//
// This is Brent's method, as in game/proof.rs. A position is marked, anew each time that the turns
// have doubled, and the turns until the game comes back to it are the period.
//
// A cycle counts only if it closed within the limit. So a game that reaches the limit marks that
// position, and plays on for as long again. If it comes back after a period, it is replayed to see
// whether it stood there a period before the limit too.

const WITHIN_LIMIT = 0u; const PAST_LIMIT = 1u; const REPLAYING = 2u;
const NO_MARK = vec2(0xffu);

var<private> stage: u32;
var<private> mark: array<u32, 64>;
var<private> marked_tops: vec2u;
var<private> marked_held: u32;
var<private> marked_turns: u32;

// Card `nth` of both hands, player 0's first.
fn card_of_position(nth: u32) -> u32 {
    let player = u32(head + nth >= tails.x);
    return rings[at(player, head + nth - player * (tails.x - head))];
}

fn set_mark() {
    for (var nth = 0u; nth < CARDS; nth++) { mark[nth] = card_of_position(nth); }
    marked_tops = face_up(vec2(1u));
    marked_held = tails.x - head;
    marked_turns = turns;
}

fn may_be_at_mark(tops: vec2u) -> bool {
    return SEEKS_CYCLES && all(tops == marked_tops);
}

fn is_at_mark() -> bool {
    var is_same = tails.x - head == marked_held && may_be_at_mark(face_up(vec2(1u)));
    for (var nth = 0u; nth < CARDS && is_same; nth++) { is_same = mark[nth] == card_of_position(nth); }
    return is_same;
}

// Looks for a cycle and at the limit, between two steps of a game that both players are still in.
fn look_for_cycle() {
    if stage != REPLAYING && is_at_mark() {
        let period = turns - marked_turns;
        if stage == WITHIN_LIMIT {
            outcome = CYCLE; turns = period;
        } else {
            start_game();
            stage = REPLAYING; deadline = slice.limit - period;
        }
    } else if stage == WITHIN_LIMIT && (turns == deadline || turns >= 2u * marked_turns) {
        set_mark();
        if turns == deadline { stage = PAST_LIMIT; deadline *= 2u; }
    }
    if outcome == NOT_OVER && turns == deadline {
        outcome = select(UNFINISHED, CYCLE, stage == REPLAYING && is_at_mark());
        turns = slice.limit - deadline;
    }
}

// Gives the game its outcome, if the last step has decided that.
fn close_step() {
    if outcome == NOT_OVER && any(playable() == vec2(0u)) {
        outcome = by_count(tails);
    } else if outcome == NOT_OVER && SEEKS_CYCLES {
        look_for_cycle();
    } else if outcome == NOT_OVER && turns == deadline {
        outcome = select(UNFINISHED, by_count(tails), COUNTS_AT_LIMIT);
    }
    let has_ended = outcome == DRAW || outcome == WINS || outcome == WINS + 1u;
    if SEEKS_CYCLES && has_ended && stage == PAST_LIMIT { outcome = UNFINISHED; }
    if outcome == NOT_OVER && head > MOST_LAID { outcome = LEFT_TO_CPU; }
}

@compute @workgroup_size(THREADS)
fn play(@builtin(local_invocation_index) index: u32) {
    thread = index;
    var games_taken = 0u;
    loop {
        // A driver may cut loops short, but it then ends this one too, and no result is written.
        if outcome != NOT_OVER {
            if games_taken > 0u {
                results[game] = Result(outcome, turns, head, results[game].strength, wars);
            }
            if games_taken == GAMES_EACH { break; }
            game = atomicAdd(&output.games_taken, 1u);
            if game >= slice.games { break; }
            games_taken++;
            start_game();
            stage = WITHIN_LIMIT; deadline = slice.limit;
            // A game's length grows with the square of its cards, and most end before the first mark.
            marked_tops = NO_MARK; marked_turns = 8u + CARDS * CARDS / 6u;
        }
        let shuffles = TOSSES_COINS || WON == SHUFFLED_PILE;
        if shuffles && words_made - words_used <= 16u { make_words(FOR_SHUFFLES); }
        for (var steps = 0u; steps < STEPS && outcome == NOT_OVER; steps++) {
            play_step();
            close_step();
        }
    }
}

// Counting

const COUNT_THREADS = 256u;
// The first of the counts, which most games add to, are kept for each workgroup.
const NEAR_COUNTS = 4096u;
// So many games of a slice, evenly spread, are listed for the CPU to check.
const SAMPLES = 4u;
var<workgroup> near_counts: array<atomic<u32>, NEAR_COUNTS>;

fn add(counter: u32, amount: u32) {
    if counter < NEAR_COUNTS {
        atomicAdd(&near_counts[counter], amount);
    } else {
        atomicAdd(&output.counts[counter], amount);
    }
}

// A slice's total can pass 32 bits, so the low bytes are added up apart from the rest.
fn add_total(total: u32, amount: u32) {
    add(2u * total, amount % 256u);
    add(2u * total + 1u, amount / 256u);
}

// Counts a game, and says whether it may enter a list of records.
fn count_game(result: Result) -> bool {
    add(BY_TOP_CARDS + COLUMNS * (result.strength >> 16u) + result.outcome, 1u);
    add(slice.by_sum + COLUMNS * (result.strength & 0xffffu) + result.outcome, 1u);
    if result.outcome == UNFINISHED { return false; }
    // Lengths and periods alternate.
    add(slice.by_turns + 2u * result.turns + u32(result.outcome == CYCLE), 1u);
    if result.outcome == CYCLE { return slice.first_cycles == 1u || result.turns > slice.longest_period; }
    return result.turns > slice.most_turns || result.cards > slice.most_cards || result.turns < slice.fewest_turns;
}

@compute @workgroup_size(COUNT_THREADS)
fn count(
    @builtin(global_invocation_id) id: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) index: u32,
) {
    for (var counter = index; counter < NEAR_COUNTS; counter += COUNT_THREADS) {
        atomicStore(&near_counts[counter], 0u);
    }
    workgroupBarrier();
    var cards = 0u;
    var even_depths = vec4(0u);
    var odd_depths = vec4(0u);
    for (game = id.x; game < slice.games; game += groups.x * COUNT_THREADS) {
        let result = results[game];
        var is_listed = result.outcome == LEFT_TO_CPU;
        if result.outcome < COLUMNS {
            let may_be_record = count_game(result);
            is_listed = may_be_record || game % (slice.games / SAMPLES + 1u) == 0u;
        }
        if is_listed {
            let place = atomicAdd(&output.listed, 1u);
            if place < MOST_LISTED { output.list[place] = vec4(game, result.outcome, result.turns, result.cards); }
        }
        if result.outcome == DRAW || result.outcome == WINS || result.outcome == WINS + 1u {
            cards += result.cards;
            even_depths += result.wars & vec4(0xffffu);
            odd_depths += result.wars >> vec4(16u);
        }
    }
    add_total(0u, cards);
    for (var pair = 0u; pair < DEPTHS / 2u; pair++) {
        add_total(1u + 2u * pair, even_depths[pair]);
        add_total(2u + 2u * pair, odd_depths[pair]);
    }
    workgroupBarrier();
    for (var counter = index; counter < NEAR_COUNTS; counter += COUNT_THREADS) {
        let amount = atomicLoad(&near_counts[counter]);
        if amount > 0u { atomicAdd(&output.counts[counter], amount); }
    }
}
