// Every member that 1.1.0 added to warsim.hpp, with its exact type. It only has to compile.
#include <array>

#include "members.hpp"

HAS(GameResult::held, std::uint16_t[8]);
HAS(GameResult::went_out, std::uint8_t[8]);
HAS(GameResult::first_out, uint64_t);
static_assert(offsetof(GameResult, held) == 176 && offsetof(GameResult, went_out) == 192);
static_assert(offsetof(GameResult, first_out) == 200);

VALUE(ErrorKind::Null, WARSIM_ERROR_NULL);
VALUE(ErrorKind::Syntax, WARSIM_ERROR_SYNTAX);
VALUE(ErrorKind::Limit, WARSIM_ERROR_LIMIT);
VALUE(ErrorKind::Invalid, WARSIM_ERROR_INVALID);
VALUE(ErrorKind::Mismatch, WARSIM_ERROR_MISMATCH);
VALUE(ErrorKind::Overlap, WARSIM_ERROR_OVERLAP);
VALUE(ErrorKind::Truncated, WARSIM_ERROR_TRUNCATED);
VALUE(ErrorKind::Damaged, WARSIM_ERROR_DAMAGED);
VALUE(ErrorKind::Newer, WARSIM_ERROR_NEWER);
VALUE(ErrorKind::System, WARSIM_ERROR_SYSTEM);
VALUE(ErrorKind::Buffer, WARSIM_ERROR_BUFFER);
VALUE(ErrorKind::Absent, WARSIM_ERROR_ABSENT);
VALUE(ErrorKind::Internal, WARSIM_ERROR_INTERNAL);
VALUE(Kernel::Auto, WARSIM_KERNEL_AUTO);
VALUE(Kernel::Portable, WARSIM_KERNEL_PORTABLE);
VALUE(Suit::None, WARSIM_SUIT_NONE);
VALUE(Suit::Clubs, WARSIM_SUIT_CLUBS);
VALUE(Suit::Diamonds, WARSIM_SUIT_DIAMONDS);
VALUE(Suit::Hearts, WARSIM_SUIT_HEARTS);
VALUE(Suit::Spades, WARSIM_SUIT_SPADES);
VALUE(Down::Rank, WARSIM_DOWN_RANK);
VALUE(Pickup::Winner, WARSIM_PICKUP_WINNER);
VALUE(Pickup::Loser, WARSIM_PICKUP_LOSER);
VALUE(Pickup::Seat, WARSIM_PICKUP_SEAT);
VALUE(Pickup::WinnerPairs, WARSIM_PICKUP_WINNER_PAIRS);
VALUE(Pickup::LoserPairs, WARSIM_PICKUP_LOSER_PAIRS);
VALUE(Pickup::SeatPairs, WARSIM_PICKUP_SEAT_PAIRS);
VALUE(Pickup::Natural, WARSIM_PICKUP_NATURAL);
VALUE(Pickup::Sorted, WARSIM_PICKUP_SORTED);
VALUE(Pickup::Shuffled, WARSIM_PICKUP_SHUFFLED);
VALUE(Won::Under, WARSIM_WON_UNDER);
VALUE(Won::ShuffledPile, WARSIM_WON_SHUFFLED_PILE);
VALUE(Won::Aside, WARSIM_WON_ASIDE);
VALUE(Short::Lose, WARSIM_SHORT_LOSE);
VALUE(Short::Draw, WARSIM_SHORT_DRAW);
VALUE(Short::LastCard, WARSIM_SHORT_LAST_CARD);
VALUE(Short::Shorten, WARSIM_SHORT_SHORTEN);
VALUE(Short::Reuse, WARSIM_SHORT_REUSE);
VALUE(Upset::None, WARSIM_UPSET_NONE);
VALUE(Upset::Lowest, WARSIM_UPSET_LOWEST);
VALUE(War::Tied, WARSIM_WAR_TIED);
VALUE(War::All, WARSIM_WAR_ALL);
VALUE(War::None, WARSIM_WAR_NONE);
VALUE(AtLimit::Unfinished, WARSIM_AT_LIMIT_UNFINISHED);
VALUE(AtLimit::Count, WARSIM_AT_LIMIT_COUNT);
VALUE(OutcomeKind::None, WARSIM_OUTCOME_NONE);
VALUE(OutcomeKind::Win, WARSIM_OUTCOME_WIN);
VALUE(OutcomeKind::Draw, WARSIM_OUTCOME_DRAW);
VALUE(OutcomeKind::Cycle, WARSIM_OUTCOME_CYCLE);
VALUE(OutcomeKind::Unfinished, WARSIM_OUTCOME_UNFINISHED);
VALUE(Known::Order, WARSIM_KNOWN_ORDER);
VALUE(Known::Holders, WARSIM_KNOWN_HOLDERS);
VALUE(RecordKind::MostTurns, WARSIM_RECORD_MOST_TURNS);
VALUE(RecordKind::MostCards, WARSIM_RECORD_MOST_CARDS);
VALUE(RecordKind::FewestTurns, WARSIM_RECORD_FEWEST_TURNS);
VALUE(RecordKind::FirstCycles, WARSIM_RECORD_FIRST_CYCLES);
VALUE(RecordKind::LongestPeriods, WARSIM_RECORD_LONGEST_PERIODS);

static_assert(std::is_constructible_v<Error, const warsim_error &>);
HAS(Error::kind, ErrorKind() const noexcept);
HAS(Error::line, optional<uint64_t>() const noexcept);
HAS(Error::column, optional<uint64_t>() const noexcept);
HAS(Error::deal_index, optional<uint64_t>() const noexcept);

HAS(kernel_name, string(Kernel));
HAS(parse_cards, Cards(const string &));
static_assert(suit_of(make_card(12, Suit::Hearts)) == Suit::Hearts && make_card(3).rank == 3);
static_assert(kind_of(Outcome{}) == OutcomeKind::None);
GIVES(string, to_string(any<Outcome>()));
GIVES(string, to_string(any<GameResult>()));
GIVES(string, to_string({11, WARSIM_SUIT_NONE}));

HAS(Rules::with_down, Rules(uint32_t) const);
HAS(Rules::with_down, Rules(Down) const);
HAS(Rules::with_pickup, Rules(Pickup) const);
HAS(Rules::with_pickup_for, Rules(uint32_t, Pickup) const);
HAS(Rules::with_won, Rules(Won) const);
HAS(Rules::with_short, Rules(Short) const);
HAS(Rules::with_upset, Rules(Upset) const);
HAS(Rules::with_war, Rules(War) const);
HAS(Rules::with_at_limit, Rules(AtLimit) const);
HAS(Rules::with_limit, Rules(uint64_t) const);
HAS(Rules::for_players, Rules(size_t) const);
HAS(Rules::down, optional<uint32_t>() const);
HAS(Rules::pickup, Pickup(uint32_t) const);
HAS(Rules::won, Won() const);
HAS(Rules::short_, Short() const);
HAS(Rules::upset, Upset() const);
HAS(Rules::war, War() const);
HAS(Rules::at_limit, AtLimit() const);
HAS(Rules::limit, uint64_t() const);

HAS(Deal::parse_for, Deal(const string &, size_t));
HAS(Deal::deal_out, Deal(const Cards &, size_t));
HAS(Deck::top_rank_name, string() const);

static_assert(std::is_constructible_v<Position, string> && std::is_constructible_v<Position, Deal>);
static_assert(std::is_constructible_v<Position, warsim_position *>);
static_assert(std::is_copy_assignable_v<Position> && std::is_copy_assignable_v<DealBatch>);
GIVES(const warsim_position *, any<Position>().handle());
GIVES(Position, Position::of(any<vector<Cards>>()));
HAS(Position::of, Position(const vector<Cards> &, const vector<Cards> &));
HAS(Position::seats, uint32_t() const);
HAS(Position::hand, Cards(uint32_t) const);
HAS(Position::pile, Cards(uint32_t) const);
HAS(Position::to_string, string() const);

GIVES(Game, Game::from_position(any<Rules>(), any<Position>()));
HAS(Game::from_position, Game(const Rules &, const Position &, uint64_t, uint64_t));
HAS(Game::from_bytes, Game(const Bytes &));
HAS(Game::to_bytes, Bytes() const);
HAS(Game::last_turn, optional<Turn>() const);
HAS(Game::won, Cards() const);
HAS(Game::order_won, void(const Cards &));
HAS(Game::seats, uint32_t() const);
HAS(Game::position, Position() const);
HAS(Game::turns, uint64_t() const);
HAS(Game::outcome, optional<Outcome>() const);
HAS(Game::seed, uint64_t() const);
HAS(Game::number, uint64_t() const);

HAS(Dealer::parse_hands_for, Dealer(const string &, const optional<Deck> &, size_t));
HAS(Dealer::with_players, Dealer(size_t) const);
HAS(Dealer::with_split, Dealer(const Sizes &) const);
HAS(Dealer::seats, uint32_t() const);
HAS(Dealer::held, uint32_t(uint32_t) const);
HAS(Dealer::continues, optional<std::pair<Position, Known>>() const);

HAS(Statistics::compares_sums, bool() const);
HAS(Statistics::mean_first_out, optional<Estimate>() const);
HAS(Statistics::first_outs, vector<Bin>() const);
HAS(Statistics::records, vector<Record>(RecordKind) const);
HAS(Statistics::has_records, bool(RecordKind) const);

HAS(Batch::kernel, Batch &(Kernel) &);
HAS(Batch::kernel, Batch(Kernel) &&);
HAS(Batch::continuing, Batch &(const Game &, Known) &);
HAS(Batch::continuing, Batch(const Game &, Known) &&);
HAS(Batch::get_games, uint64_t() const);
HAS(Batch::get_first_game, uint64_t() const);
HAS(Batch::get_seed, optional<uint64_t>() const);
HAS(Batch::get_rules, Rules() const);
HAS(Batch::get_dealer, Dealer() const);
HAS(Batch::get_threads, size_t() const);
HAS(Batch::get_kernel, Kernel() const);

static_assert(std::is_constructible_v<DealBatch, Rules>);
HAS(DealBatch::seed, DealBatch(uint64_t) const);
HAS(DealBatch::first_game, DealBatch(uint64_t) const);
HAS(DealBatch::threads, DealBatch(size_t) const);
HAS(DealBatch::kernel, DealBatch(Kernel) const);
HAS(DealBatch::settings, warsim_deal_batch() const);

using OnResult = std::function<Flow(uint64_t, const GameResult &)>;
using OnProgress = std::function<Flow(uint64_t)>;
using Results = vector<GameResult>;
GIVES(Results, simulate_deals(any<DealBatch>(), {2, 3}, {1, 1}));
GIVES(Results, simulate_deals(any<DealBatch>(), std::array<std::uint8_t, 3>(), any<size_t[3]>(), 3));
GIVES(uint64_t, simulate_deals_with(any<DealBatch>(), Bytes(), Sizes(), 2, OnResult()));
GIVES(uint64_t, simulate_deals_with(any<DealBatch>(), Bytes(), Sizes(), 2, {}, OnProgress()));

static_assert(compare<Card, Outcome, GameResult, Deal, Position, Deck, Rules>);
static_assert(print<Card, Outcome, GameResult, Deal, Position, Deck, Rules, Dealer, Statistics>);
GIVES(bool, any<Card>() < any<Card>());
