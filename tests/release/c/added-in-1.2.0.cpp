// Every member that 1.2.0 added to warsim.hpp, with its exact type. It only has to compile.
// tests/c/cpp20/ranges.cpp has std::hash.
#include "members.hpp"

static_assert(std::is_same_v<Course, warsim_course> && std::is_same_v<HeldRow, warsim_held_row>);
static_assert(std::is_same_v<Interval, warsim_interval>);
VALUE(Pickup::Ascending, WARSIM_PICKUP_ASCENDING);

HAS(Game::held, uint32_t(uint32_t) const);
HAS(Game::start, Position() const);
HAS(Game::course, Course() const);
HAS(Dealer::parse_hands_split, Dealer(const string &, const optional<Deck> &, const Sizes &));

HAS(Batch::course, Batch &(bool) &);
HAS(Batch::course, Batch(bool) &&);
HAS(Batch::get_course, bool() const);

HAS(Statistics::strategy, optional<string>() const);
HAS(Statistics::has_course, bool() const);
HAS(Statistics::lead_changes, vector<Bin>() const);
HAS(Statistics::last_lead_changes, vector<Bin>() const);
HAS(Statistics::by_fewest_held, vector<HeldRow>() const);
HAS(Statistics::by_most_held, vector<HeldRow>() const);
HAS(Statistics::mean_lead_changes, optional<Estimate>() const);
HAS(Statistics::mean_last_lead_change, optional<Estimate>() const);
HAS(interval_of, optional<Interval>(const Estimate &));

static_assert(std::is_constructible_v<WonCards, Card *, size_t>);
HAS(WonCards::begin, Card *() const noexcept);
HAS(WonCards::end, Card *() const noexcept);
HAS(WonCards::size, size_t() const noexcept);
HAS(WonCards::operator[], Card &(size_t) const noexcept);

template <class State> Flow on_turn(State &, const Game &, const Turn &, WonCards);
using OnGame = std::function<Flow(const BatchGame &, int &)>;
using OnProgress = std::function<Flow(const Progress &)>;
GIVES(Statistics, simulate_batch_by_turn(any<Batch>(), {}, on_turn<NoState>));
GIVES(Statistics, simulate_batch_by_turn<int>(any<Batch>(), "name", on_turn<int>, OnGame()));
GIVES(Statistics, simulate_batch_by_turn<int>(any<Batch>(), string(), on_turn<int>, {}, OnProgress()));

template <class... T> constexpr bool have_text =
    print<T...> && (... && std::is_same_v<decltype(to_string(any<T>())), string>);
template <class... T> constexpr bool have_hashes =
    (... && std::is_same_v<decltype(any<Hash>()(any<T>())), size_t>);
static_assert(have_text<ErrorKind, Kernel, Suit, Down, Pickup, Won, Short, Upset, War, AtLimit>);
static_assert(have_text<OutcomeKind, Known, RecordKind, Flow>);
static_assert(print<Estimate> && compare<Game>);
GIVES(string, to_string(any<Estimate>()));
static_assert(have_hashes<Card, Deal, Position, Deck, Rules>);
GIVES(bool, any<Card>() > any<Card>());
GIVES(bool, any<Card>() <= any<Card>());
GIVES(bool, any<Card>() >= any<Card>());
