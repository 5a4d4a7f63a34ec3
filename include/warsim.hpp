// warsim for C++17: RAII, exceptions and standard types over warsim.h, which is the manual.
// Most members call the C function of the same name. Licence: MIT OR Apache-2.0.
//
// Every class but Simulator is a value: a copy is independent, and threads may share an object while
// none changes it. A failure throws warsim::Error, and a value that may be absent is a std::optional.

#ifndef WARSIM_HPP
#define WARSIM_HPP

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <mutex>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "warsim.h"

// X11 defines None as a macro.
#pragma push_macro("None")
#undef None

namespace warsim {

using BatchGame = warsim_batch_game;
using Bin = warsim_bin;
using Card = warsim_card;
using Course = warsim_course;
using Estimate = warsim_estimate;
using GameRange = warsim_game_range;
using GameResult = warsim_result;
using HeldRow = warsim_held_row;
using Interval = warsim_interval;
using Outcome = warsim_outcome;
using Outcomes = warsim_outcomes;
using Record = warsim_record;
using Row = warsim_row;
using Solution = warsim_solution;
using Turn = warsim_turn;

// The constants of warsim.h, which says what each means, with a type for each family.
enum class ErrorKind {
    Null = WARSIM_ERROR_NULL,
    Syntax = WARSIM_ERROR_SYNTAX,
    Limit = WARSIM_ERROR_LIMIT,
    Invalid = WARSIM_ERROR_INVALID,
    Mismatch = WARSIM_ERROR_MISMATCH,
    Overlap = WARSIM_ERROR_OVERLAP,
    Truncated = WARSIM_ERROR_TRUNCATED,
    Damaged = WARSIM_ERROR_DAMAGED,
    Newer = WARSIM_ERROR_NEWER,
    System = WARSIM_ERROR_SYSTEM,
    Buffer = WARSIM_ERROR_BUFFER,
    Absent = WARSIM_ERROR_ABSENT,
    Internal = WARSIM_ERROR_INTERNAL,
};
enum class Kernel {
    Auto = WARSIM_KERNEL_AUTO,
    Portable = WARSIM_KERNEL_PORTABLE,
    Reference = WARSIM_KERNEL_REFERENCE,
    Gpu = WARSIM_KERNEL_GPU,
};
enum class Suit {
    None = WARSIM_SUIT_NONE,
    Clubs = WARSIM_SUIT_CLUBS,
    Diamonds = WARSIM_SUIT_DIAMONDS,
    Hearts = WARSIM_SUIT_HEARTS,
    Spades = WARSIM_SUIT_SPADES,
};
enum class Down { Rank = WARSIM_DOWN_RANK };
enum class Pickup {
    Winner = WARSIM_PICKUP_WINNER,
    Loser = WARSIM_PICKUP_LOSER,
    Seat = WARSIM_PICKUP_SEAT,
    WinnerPairs = WARSIM_PICKUP_WINNER_PAIRS,
    LoserPairs = WARSIM_PICKUP_LOSER_PAIRS,
    SeatPairs = WARSIM_PICKUP_SEAT_PAIRS,
    Natural = WARSIM_PICKUP_NATURAL,
    Sorted = WARSIM_PICKUP_SORTED,
    Shuffled = WARSIM_PICKUP_SHUFFLED,
    Ascending = WARSIM_PICKUP_ASCENDING,
};
enum class Won {
    Under = WARSIM_WON_UNDER,
    ShuffledPile = WARSIM_WON_SHUFFLED_PILE,
    Aside = WARSIM_WON_ASIDE,
};
enum class Short {
    Lose = WARSIM_SHORT_LOSE,
    Draw = WARSIM_SHORT_DRAW,
    LastCard = WARSIM_SHORT_LAST_CARD,
    Shorten = WARSIM_SHORT_SHORTEN,
    Reuse = WARSIM_SHORT_REUSE,
};
enum class Upset { None = WARSIM_UPSET_NONE, Lowest = WARSIM_UPSET_LOWEST };
enum class War { Tied = WARSIM_WAR_TIED, All = WARSIM_WAR_ALL, None = WARSIM_WAR_NONE };
enum class AtLimit { Unfinished = WARSIM_AT_LIMIT_UNFINISHED, Count = WARSIM_AT_LIMIT_COUNT };
enum class OutcomeKind {
    None = WARSIM_OUTCOME_NONE,
    Win = WARSIM_OUTCOME_WIN,
    Draw = WARSIM_OUTCOME_DRAW,
    Cycle = WARSIM_OUTCOME_CYCLE,
    Unfinished = WARSIM_OUTCOME_UNFINISHED,
};
enum class Known { Order = WARSIM_KNOWN_ORDER, Holders = WARSIM_KNOWN_HOLDERS };
enum class RecordKind {
    MostTurns = WARSIM_RECORD_MOST_TURNS,
    MostCards = WARSIM_RECORD_MOST_CARDS,
    FewestTurns = WARSIM_RECORD_FEWEST_TURNS,
    FirstCycles = WARSIM_RECORD_FIRST_CYCLES,
    LongestPeriods = WARSIM_RECORD_LONGEST_PERIODS,
};

class Error : public std::runtime_error {
public:
    Error(warsim_status status, const char *message) : runtime_error(message), status_(status) {}
    explicit Error(const warsim_error &error) : Error(error.status, error.message) {
        if (error.line != 0) line_ = error.line;
        if (error.column != 0) column_ = error.column;
        if (error.deal_index >= 0) deal_index_ = error.deal_index;
    }
    // A WARSIM_ERROR_ number.
    warsim_status status() const noexcept { return status_; }
    ErrorKind kind() const noexcept { return static_cast<ErrorKind>(status_); }
    std::optional<std::uint64_t> line() const noexcept { return line_; }
    std::optional<std::uint64_t> column() const noexcept { return column_; }
    std::optional<std::uint64_t> deal_index() const noexcept { return deal_index_; }

private:
    warsim_status status_;
    std::optional<std::uint64_t> line_, column_, deal_index_;
};

namespace detail {

template <bool Condition> using If = std::enable_if_t<Condition, int>;

template <class Enum> constexpr std::int32_t number(Enum value) {
    return static_cast<std::int32_t>(value);
}

template <class Function, class... Args> void call(Function function, Args... args) {
    warsim_error error;
    if (function(args..., &error) != WARSIM_OK) throw Error(error);
}

template <class T, class Function, class... Args> T get(Function function, Args... args) {
    T out{};
    call(function, args..., &out);
    return out;
}

template <class T, class Function, class... Args>
std::optional<T> get_if_present(Function function, Args... args) {
    T out{};
    warsim_error error;
    const warsim_status status = function(args..., &out, &error);
    if (status == WARSIM_OK) return out;
    if (status == WARSIM_ERROR_ABSENT) return std::nullopt;
    throw Error(error);
}

template <class T, class Function, class... Args>
std::vector<T> list(Function function, Args... args) {
    std::vector<T> items(get<std::size_t>(function, args..., nullptr, std::size_t{0}));
    get<std::size_t>(function, args..., items.data(), items.size());
    return items;
}

inline std::string take_text(char *text) {
    return std::unique_ptr<char, void (*)(char *)>(text, warsim_text_free).get();
}

template <class Function, class... Args> std::string text(Function function, Args... args) {
    return take_text(get<char *>(function, args...));
}

// C would stop reading at a NUL, and misread the rest in silence.
inline const char *c_text(const std::string &text) {
    if (text.find('\0') != std::string::npos) throw Error(WARSIM_ERROR_SYNTAX, "a NUL in the text");
    return text.c_str();
}

inline std::int32_t seat_index(std::uint32_t seat, std::uint32_t seats) {
    if (seat >= 1 && seat <= seats) return static_cast<std::int32_t>(seat - 1);
    throw Error(WARSIM_ERROR_INVALID, ("there is no seat " + std::to_string(seat)).c_str());
}

// To C, NULL can mean a default, which would hide the mistake.
template <class T> T *checked(T *handle) {
    if (!handle) throw Error(WARSIM_ERROR_NULL, "the object has been moved from");
    return handle;
}

// A handle that never changes, so copies can share it.
template <class T, void (*Free)(T *)> class Shared {
public:
    // Takes over a handle from the C API.
    explicit Shared(T *handle) : handle_(handle, Free) {}
    const T *handle() const { return checked(handle_.get()); }

private:
    std::shared_ptr<T> handle_;
};

// A handle that can change, so copies clone it.
template <class T, void (*Free)(T *), warsim_status (*Clone)(const T *, T **, warsim_error *)>
class Owned {
public:
    // Takes over a handle from the C API.
    explicit Owned(T *handle) noexcept : handle_(handle) {}
    Owned(const Owned &other) : handle_(get<T *>(Clone, other.handle())) {}
    Owned(Owned &&other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Owned &operator=(Owned other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owned() { Free(handle_); }
    const T *handle() const { return checked(handle_); }
    T *handle() { return checked(handle_); }

private:
    T *handle_;
};

} // namespace detail

inline std::string version() { return warsim_version(); }
inline std::uint64_t fresh_seed() { return detail::get<std::uint64_t>(warsim_fresh_seed); }
inline std::string kernel_name(Kernel kernel = Kernel::Auto) {
    return detail::text(warsim_kernel_name, detail::number(kernel));
}

constexpr Card make_card(std::uint32_t rank, Suit suit = Suit::None) {
    return {rank, detail::number(suit)};
}
constexpr Suit suit_of(Card card) { return static_cast<Suit>(card.suit); }
inline std::vector<Card> parse_cards(const std::string &text) {
    return detail::list<Card>(warsim_parse_cards, detail::c_text(text));
}
inline std::string to_string(Card card) { return detail::text(warsim_card_to_text, card); }

constexpr OutcomeKind kind_of(const Outcome &outcome) {
    return static_cast<OutcomeKind>(outcome.kind);
}
// These are templates so that to_string({rank, suit}) can only mean a card.
template <class T, detail::If<std::is_same_v<T, Estimate>> = 0> std::string to_string(const T &it) {
    return detail::text(warsim_estimate_to_text, &it, -1);
}
template <class T, detail::If<std::is_same_v<T, Outcome>> = 0> std::string to_string(const T &it) {
    return detail::text(warsim_outcome_to_text, &it);
}
template <class T, detail::If<std::is_same_v<T, GameResult>> = 0>
std::string to_string(const T &it) {
    return detail::text(warsim_result_to_text, &it);
}

class Rules : public detail::Owned<warsim_rules, warsim_rules_free, warsim_rules_clone> {
public:
    using Owned::Owned;
    Rules() : Rules("krig") {}
    explicit Rules(const std::string &text)
        : Owned(detail::get<warsim_rules *>(warsim_rules_parse, detail::c_text(text))) {}

    Rules set(std::int32_t setting, std::int64_t value) && {
        return std::move(set(setting, value));
    }
    Rules &set(std::int32_t setting, std::int64_t value) & {
        detail::call(warsim_rules_set, handle(), setting, value);
        return *this;
    }

    // Each of these gives a changed copy.
    [[nodiscard]] Rules with_down(std::uint32_t value) const {
        return with(WARSIM_SETTING_DOWN, value);
    }
    [[nodiscard]] Rules with_down(Down value) const { return with(WARSIM_SETTING_DOWN, value); }
    [[nodiscard]] Rules with_pickup(Pickup value) const {
        return with(WARSIM_SETTING_PICKUP, value);
    }
    [[nodiscard]] Rules with_pickup_for(std::uint32_t seat, Pickup value) const {
        return with(WARSIM_SETTING_PICKUP1 + detail::seat_index(seat, WARSIM_SEAT_SLOTS), value);
    }
    [[nodiscard]] Rules with_won(Won value) const { return with(WARSIM_SETTING_WON, value); }
    [[nodiscard]] Rules with_short(Short value) const { return with(WARSIM_SETTING_SHORT, value); }
    [[nodiscard]] Rules with_upset(Upset value) const { return with(WARSIM_SETTING_UPSET, value); }
    [[nodiscard]] Rules with_war(War value) const { return with(WARSIM_SETTING_WAR, value); }
    [[nodiscard]] Rules with_at_limit(AtLimit value) const {
        return with(WARSIM_SETTING_AT_LIMIT, value);
    }
    [[nodiscard]] Rules with_limit(std::uint64_t value) const {
        return with(WARSIM_SETTING_LIMIT, value);
    }

    bool has_chance() const {
        return detail::get<std::int32_t>(warsim_rules_has_chance, handle()) != 0;
    }
    std::string to_string() const { return detail::text(warsim_rules_to_text, handle()); }

private:
    template <class Value> Rules with(std::int32_t which, Value value) const {
        return Rules(*this).set(which, static_cast<std::int64_t>(value));
    }
};

class Deal : public detail::Shared<warsim_deal, warsim_deal_free> {
public:
    using Shared::Shared;
    explicit Deal(const std::string &text)
        : Shared(detail::get<warsim_deal *>(warsim_deal_parse, detail::c_text(text))) {}

    static Deal of(const std::vector<std::vector<Card>> &hands) {
        std::vector<Card> cards;
        std::vector<std::size_t> sizes;
        for (const auto &hand : hands) {
            cards.insert(cards.end(), hand.begin(), hand.end());
            sizes.push_back(hand.size());
        }
        return Deal(
            detail::get<warsim_deal *>(warsim_deal_new, cards.data(), sizes.data(), sizes.size()));
    }
    std::uint32_t seats() const { return detail::get<std::uint32_t>(warsim_deal_seats, handle()); }
    std::vector<Card> hand(std::uint32_t seat) const {
        return detail::list<Card>(warsim_deal_hand, handle(), seat);
    }
    std::string to_string() const { return detail::text(warsim_deal_to_text, handle()); }
};

class Deck : public detail::Shared<warsim_deck, warsim_deck_free> {
public:
    using Shared::Shared;
    Deck() : Deck("standard") {}
    explicit Deck(const std::string &text)
        : Shared(detail::get<warsim_deck *>(warsim_deck_parse, detail::c_text(text))) {}

    std::string to_string() const { return detail::text(warsim_deck_to_text, handle()); }
};

class Position : public detail::Shared<warsim_position, warsim_position_free> {
public:
    using Shared::Shared;
    explicit Position(const std::string &text)
        : Shared(detail::get<warsim_position *>(warsim_position_parse, detail::c_text(text))) {}

    std::string to_string() const { return detail::text(warsim_position_to_text, handle()); }
};

class Game : public detail::Owned<warsim_game, warsim_game_free, warsim_game_clone> {
public:
    using Owned::Owned;
    // Without a seed, any chance in the game is fresh.
    Game(const Rules &rules, const Deal &deal) : Game(rules, deal, fresh_seed_for(rules)) {}
    Game(const Rules &rules, const Deal &deal, std::uint64_t seed, std::uint64_t game = 0)
        : Owned(detail::get<warsim_game *>(warsim_game_new, rules.handle(), deal.handle(), seed,
                                           game)) {}

    static Game from_position(const Rules &rules, const Position &position) {
        return from_position(rules, position, fresh_seed_for(rules));
    }
    static Game from_position(const Rules &rules, const Position &position, std::uint64_t seed,
                              std::uint64_t game = 0) {
        return Game(detail::get<warsim_game *>(warsim_game_from_position, rules.handle(),
                                               position.handle(), seed, game));
    }
    static Game from_bytes(const std::vector<std::uint8_t> &bytes) {
        return Game(detail::get<warsim_game *>(warsim_game_from_bytes, bytes.data(), bytes.size()));
    }
    std::vector<std::uint8_t> to_bytes() const {
        return detail::list<std::uint8_t>(warsim_game_to_bytes, handle());
    }

    // The next turn, or nothing once the game has been won or drawn.
    std::optional<Turn> step() { return detail::get_if_present<Turn>(warsim_game_step, handle()); }
    std::optional<Turn> last_turn() const {
        return detail::get_if_present<Turn>(warsim_game_last_turn, handle());
    }
    std::vector<Card> laid(std::uint32_t seat) const {
        return detail::list<Card>(warsim_game_laid, handle(), seat);
    }
    std::vector<std::uint8_t> face_up(std::uint32_t seat) const {
        return detail::list<std::uint8_t>(warsim_game_face_up, handle(), seat);
    }
    std::vector<Card> won() const { return detail::list<Card>(warsim_game_won, handle()); }
    void order_won(const std::vector<Card> &cards) {
        detail::call(warsim_game_order_won, handle(), cards.data(), cards.size());
    }

    std::uint32_t seats() const { return info().seats; }
    std::vector<Card> hand(std::uint32_t seat) const {
        return detail::list<Card>(warsim_game_hand, handle(), seat);
    }
    std::vector<Card> pile(std::uint32_t seat) const {
        return detail::list<Card>(warsim_game_pile, handle(), seat);
    }
    std::uint32_t held(std::uint32_t seat) const {
        const warsim_game_info now = info();
        return now.held[detail::seat_index(seat, now.seats)];
    }
    Position position() const {
        return Position(detail::get<warsim_position *>(warsim_game_position, handle()));
    }
    std::uint64_t turns() const { return info().turns; }
    std::optional<Outcome> outcome() const {
        const Outcome outcome = info().outcome;
        return outcome.kind == WARSIM_OUTCOME_NONE ? std::nullopt : std::optional(outcome);
    }
    GameResult result() const { return detail::get<GameResult>(warsim_game_result, handle()); }
    Position start() const {
        return Position(detail::get<warsim_position *>(warsim_game_start, handle()));
    }
    Rules rules() const { return Rules(detail::get<warsim_rules *>(warsim_game_rules, handle())); }
    Course course() const { return detail::get<Course>(warsim_game_course, handle()); }
    std::uint64_t seed() const { return info().seed; }
    std::uint64_t number() const { return info().number; }

private:
    static std::uint64_t fresh_seed_for(const Rules &rules) {
        return rules.has_chance() ? fresh_seed() : 0;
    }
    warsim_game_info info() const {
        return detail::get<warsim_game_info>(warsim_game_get_info, handle());
    }
};

class Dealer : public detail::Shared<warsim_dealer, warsim_dealer_free> {
public:
    using Shared::Shared;
    Dealer() : Dealer(shuffled(Deck())) {}

    static Dealer shuffled(const Deck &deck) { return make(warsim_dealer_shuffled, deck.handle()); }
    static Dealer census(const Deck &deck) { return make(warsim_dealer_census, deck.handle()); }
    static Dealer from_position(const Position &position, Known known) {
        return make(warsim_dealer_from_position, position.handle(), detail::number(known));
    }
    static Dealer parse_hands(const std::string &text, const std::optional<Deck> &deck = {}) {
        return make(warsim_dealer_parse_hands, detail::c_text(text),
                    deck ? deck->handle() : nullptr);
    }
    static Dealer parse_hands_split(const std::string &text, const std::optional<Deck> &deck,
                                    const std::vector<std::size_t> &sizes) {
        return make(warsim_dealer_parse_hands_split, detail::c_text(text),
                    deck ? deck->handle() : nullptr, sizes.data(), sizes.size());
    }
    [[nodiscard]] Dealer with_players(std::size_t players) const {
        return make(warsim_dealer_with_players, handle(), players);
    }
    [[nodiscard]] Dealer with_split(const std::vector<std::size_t> &sizes) const {
        return make(warsim_dealer_with_split, handle(), sizes.data(), sizes.size());
    }

    std::uint32_t seats() const {
        return detail::get<std::uint32_t>(warsim_dealer_seats, handle());
    }
    std::optional<std::uint64_t> census_size() const {
        return detail::get_if_present<std::uint64_t>(warsim_dealer_census_size, handle());
    }
    Deal deal(std::uint64_t seed, std::uint64_t game) const {
        return Deal(detail::get<warsim_deal *>(warsim_dealer_deal, handle(), seed, game));
    }
    Game replay(const Rules &rules, std::uint64_t seed, std::uint64_t game) const {
        return Game(
            detail::get<warsim_game *>(warsim_dealer_replay, handle(), rules.handle(), seed, game));
    }
    std::string to_string() const { return detail::text(warsim_dealer_to_text, handle()); }

private:
    template <class Function, class... Args> static Dealer make(Function function, Args... args) {
        return Dealer(detail::get<warsim_dealer *>(function, args...));
    }
};

class Statistics
    : public detail::Owned<warsim_statistics, warsim_statistics_free, warsim_statistics_clone> {
public:
    using Owned::Owned;

    static Statistics from_bytes(const std::vector<std::uint8_t> &bytes) {
        return Statistics(detail::get<warsim_statistics *>(warsim_statistics_from_bytes,
                                                           bytes.data(), bytes.size()));
    }
    std::vector<std::uint8_t> to_bytes() const {
        return list<std::uint8_t>(warsim_statistics_to_bytes);
    }
    std::string to_string() const { return detail::text(warsim_statistics_to_text, handle()); }
    void merge(const Statistics &other) {
        detail::call(warsim_statistics_merge, handle(), other.handle());
    }

    Rules rules() const { return Rules(get<warsim_rules *>(warsim_statistics_rules)); }
    Dealer dealer() const { return Dealer(get<warsim_dealer *>(warsim_statistics_dealer)); }
    std::vector<GameRange> ranges() const { return list<GameRange>(warsim_statistics_ranges); }
    Outcomes outcomes() const { return get<Outcomes>(warsim_statistics_outcomes); }

    std::uint64_t games() const { return count(WARSIM_COUNT_GAMES); }
    std::uint64_t total_turns() const { return count(WARSIM_COUNT_TOTAL_TURNS); }
    std::uint64_t total_cards() const { return count(WARSIM_COUNT_TOTAL_CARDS); }
    std::uint64_t deepest_war() const { return count(WARSIM_COUNT_DEEPEST_WAR); }
    // Only a game of two players does. Otherwise the next three and by_sum_difference throw ABSENT.
    bool compares_sums() const { return count_if_present(WARSIM_COUNT_EQUAL_SUMS).has_value(); }
    std::uint64_t higher_sum_won() const { return count(WARSIM_COUNT_HIGHER_SUM_WON); }
    std::uint64_t lower_sum_won() const { return count(WARSIM_COUNT_LOWER_SUM_WON); }
    std::uint64_t equal_sums() const { return count(WARSIM_COUNT_EQUAL_SUMS); }
    std::optional<std::uint64_t> min_turns() const {
        return count_if_present(WARSIM_COUNT_MIN_TURNS);
    }
    std::optional<std::uint64_t> max_turns() const {
        return count_if_present(WARSIM_COUNT_MAX_TURNS);
    }
    std::optional<std::uint64_t> median_turns() const {
        return count_if_present(WARSIM_COUNT_MEDIAN_TURNS);
    }
    std::optional<std::uint64_t> mode_turns() const {
        return count_if_present(WARSIM_COUNT_MODE_TURNS);
    }
    std::optional<std::uint64_t> turns_quantile(double share) const {
        return if_present<std::uint64_t>(warsim_statistics_turns_quantile, share);
    }
    std::optional<Estimate> mean_turns() const { return mean(WARSIM_MEASURE_TURNS); }
    std::optional<Estimate> mean_first_out() const { return mean(WARSIM_MEASURE_FIRST_OUT); }
    std::optional<double> turns_deviation() const {
        return if_present<double>(warsim_statistics_turns_deviation);
    }
    std::optional<Estimate> share(std::uint64_t games) const {
        return if_present<Estimate>(warsim_statistics_share, games);
    }

    std::vector<std::uint64_t> wars() const { return list<std::uint64_t>(warsim_statistics_wars); }
    std::vector<Bin> lengths() const { return histogram(WARSIM_MEASURE_TURNS); }
    std::vector<Bin> periods() const { return histogram(WARSIM_MEASURE_PERIOD); }
    std::vector<Bin> first_outs() const { return histogram(WARSIM_MEASURE_FIRST_OUT); }
    std::vector<Row> by_top_cards() const { return list<Row>(warsim_statistics_by_top_cards); }
    std::vector<Row> by_sum_difference() const {
        return list<Row>(warsim_statistics_by_sum_difference);
    }
    std::vector<Record> records(RecordKind kind) const {
        return detail::list<Record>(warsim_statistics_records, handle(), detail::number(kind));
    }
    // If not, records throws ABSENT.
    bool has_records(RecordKind kind) const {
        return if_present<std::size_t>(warsim_statistics_records, detail::number(kind), nullptr,
                                       std::size_t{0})
            .has_value();
    }

    // Whether the batch followed the course. If not, the next four throw ABSENT.
    bool has_course() const {
        return if_present<std::size_t>(warsim_statistics_by_most_held, nullptr, std::size_t{0})
            .has_value();
    }
    std::vector<Bin> lead_changes() const { return histogram(WARSIM_MEASURE_LEAD_CHANGES); }
    std::vector<Bin> last_lead_changes() const { return histogram(WARSIM_MEASURE_LAST_LEAD_CHANGE); }
    std::vector<HeldRow> by_fewest_held() const {
        return list<HeldRow>(warsim_statistics_by_fewest_held);
    }
    std::vector<HeldRow> by_most_held() const {
        return list<HeldRow>(warsim_statistics_by_most_held);
    }
    std::optional<Estimate> mean_lead_changes() const { return mean(WARSIM_MEASURE_LEAD_CHANGES); }
    std::optional<Estimate> mean_last_lead_change() const {
        return mean(WARSIM_MEASURE_LAST_LEAD_CHANGE);
    }

private:
    template <class T, class Function> T get(Function function) const {
        return detail::get<T>(function, handle());
    }
    template <class T, class Function> std::vector<T> list(Function function) const {
        return detail::list<T>(function, handle());
    }
    template <class T, class Function, class... Args>
    std::optional<T> if_present(Function function, Args... args) const {
        return detail::get_if_present<T>(function, handle(), args...);
    }
    std::vector<Bin> histogram(std::int32_t measure) const {
        return detail::list<Bin>(warsim_statistics_histogram, handle(), measure);
    }
    std::optional<Estimate> mean(std::int32_t measure) const {
        return if_present<Estimate>(warsim_statistics_mean, measure);
    }
    std::uint64_t count(std::int32_t which) const {
        return detail::get<std::uint64_t>(warsim_statistics_count, handle(), which);
    }
    std::optional<std::uint64_t> count_if_present(std::int32_t which) const {
        return if_present<std::uint64_t>(warsim_statistics_count, which);
    }
};

class Batch : public detail::Owned<warsim_batch, warsim_batch_free, warsim_batch_clone> {
public:
    explicit Batch(std::uint64_t games)
        : Owned(detail::get<warsim_batch *>(warsim_batch_new, games)) {}

    Batch &games(std::uint64_t games) & { return set(warsim_batch_set_games, games); }
    Batch &first_game(std::uint64_t game) & { return set(warsim_batch_set_first_game, game); }
    Batch &seed(std::uint64_t seed) & { return set(warsim_batch_set_seed, seed); }
    Batch &rules(const Rules &rules) & { return set(warsim_batch_set_rules, rules.handle()); }
    Batch &deck(const Deck &deck) & { return set(warsim_batch_set_deck, deck.handle()); }
    Batch &dealer(const Dealer &dealer) & { return set(warsim_batch_set_dealer, dealer.handle()); }
    Batch &threads(std::size_t threads) & { return set(warsim_batch_set_threads, threads); }
    Batch &kernel(Kernel kernel) & { return set(warsim_batch_set_kernel, detail::number(kernel)); }
    Batch &course(bool course) & { return set(warsim_batch_set_course, course ? 1 : 0); }
    Batch &continuing(const Game &game, Known known) & {
        detail::call(warsim_batch_set_continuing, handle(), game.handle(), detail::number(known));
        return *this;
    }
    // On a temporary they give a value, so that a reference to the result does not dangle.
    Batch games(std::uint64_t value) && { return std::move(games(value)); }
    Batch first_game(std::uint64_t value) && { return std::move(first_game(value)); }
    Batch seed(std::uint64_t value) && { return std::move(seed(value)); }
    Batch rules(const Rules &value) && { return std::move(rules(value)); }
    Batch deck(const Deck &value) && { return std::move(deck(value)); }
    Batch dealer(const Dealer &value) && { return std::move(dealer(value)); }
    Batch threads(std::size_t value) && { return std::move(threads(value)); }
    Batch kernel(Kernel value) && { return std::move(kernel(value)); }
    Batch course(bool value) && { return std::move(course(value)); }
    Batch continuing(const Game &game, Known known) && {
        return std::move(continuing(game, known));
    }

    // Every distinct deal of the deck, exactly once.
    static Batch census(const Deck &deck) {
        const Dealer dealer = Dealer::census(deck);
        return Batch(dealer.census_size().value_or(0)).dealer(dealer);
    }

private:
    template <class Function, class Value> Batch &set(Function function, Value value) {
        detail::call(function, handle(), value);
        return *this;
    }
};

// How to play your own deals with simulate_deals. Each setter gives a changed copy.
class DealBatch {
public:
    explicit DealBatch(Rules rules) : rules_(std::move(rules)) {}

    [[nodiscard]] DealBatch seed(std::uint64_t seed) const {
        return with(&warsim_deal_batch::seed, seed).with(&warsim_deal_batch::has_seed, 1);
    }
    [[nodiscard]] DealBatch first_game(std::uint64_t game) const {
        return with(&warsim_deal_batch::first_game, game);
    }
    [[nodiscard]] DealBatch threads(std::size_t threads) const {
        return with(&warsim_deal_batch::threads, threads);
    }
    [[nodiscard]] DealBatch kernel(Kernel kernel) const {
        return with(&warsim_deal_batch::kernel, detail::number(kernel));
    }
    // For the C API. It points into this object.
    warsim_deal_batch settings() const {
        warsim_deal_batch settings = settings_;
        settings.rules = rules_.handle();
        return settings;
    }

private:
    template <class Field, class Value>
    DealBatch with(Field warsim_deal_batch::*field, Value value) const {
        DealBatch changed = *this;
        changed.settings_.*field = value;
        return changed;
    }

    Rules rules_;
    warsim_deal_batch settings_{};
};

// How far a batch has come. It is valid only during the callback.
class Progress {
public:
    Progress(std::uint64_t done, std::uint64_t total, const warsim_statistics *so_far)
        : done_(done), total_(total), so_far_(so_far) {}
    std::uint64_t done() const noexcept { return done_; }
    std::uint64_t total() const noexcept { return total_; }
    // A copy of the statistics so far.
    Statistics statistics() const {
        return Statistics(detail::get<warsim_statistics *>(warsim_statistics_clone, so_far_));
    }

private:
    std::uint64_t done_, total_;
    const warsim_statistics *so_far_;
};

enum class Flow { Continue, Cancel };

// Either may be empty. An exception from one cancels the batch, and simulate_batch rethrows it.
struct Callbacks {
    std::function<Flow(const Progress &)> on_progress;
    std::function<Flow(const BatchGame &)> on_game;
};

// The cards of a turn, in the order of picking up. They are valid only during the callback.
class WonCards {
public:
    WonCards(Card *cards, std::size_t count) noexcept : cards_(cards), count_(count) {}
    Card *begin() const noexcept { return cards_; }
    Card *end() const noexcept { return cards_ + count_; }
    std::size_t size() const noexcept { return count_; }
    Card &operator[](std::size_t index) const noexcept { return cards_[index]; }

private:
    Card *cards_;
    std::size_t count_;
};

// The state of a game for a caller who keeps none.
struct NoState {};

namespace detail {

using OnResult = std::function<Flow(std::uint64_t, const GameResult &)>;
using OnDealProgress = std::function<Flow(std::uint64_t)>;

struct DealCallbacks {
    const OnResult &on_result;
    const OnDealProgress &on_progress;
    std::uint64_t &given;
};

// Carries callbacks into C, and their exceptions back out.
template <class Set> struct Relay {
    const Set &callbacks;
    std::exception_ptr thrown;

    template <class Callback, class... Args>
    std::int32_t run(const Callback &callback, const Args &...args) noexcept {
        try {
            return callback(args...) == Flow::Cancel ? 1 : 0;
        } catch (...) {
            thrown = std::current_exception();
            return 1;
        }
    }
};

inline std::int32_t on_progress(void *context, std::uint64_t done, std::uint64_t total,
                                const warsim_statistics *so_far) {
    auto *relay = static_cast<Relay<Callbacks> *>(context);
    return relay->run(relay->callbacks.on_progress, Progress(done, total, so_far));
}
inline std::int32_t on_game(void *context, const BatchGame *game) {
    auto *relay = static_cast<Relay<Callbacks> *>(context);
    return relay->run(relay->callbacks.on_game, *game);
}
inline std::int32_t on_result(void *context, std::uint64_t index, const GameResult *result) {
    auto *relay = static_cast<Relay<DealCallbacks> *>(context);
    relay->callbacks.given++;
    return relay->callbacks.on_result ? relay->run(relay->callbacks.on_result, index, *result) : 0;
}
inline std::int32_t on_deal_progress(void *context, std::uint64_t done, std::uint64_t,
                                     const warsim_statistics *) {
    auto *relay = static_cast<Relay<DealCallbacks> *>(context);
    return relay->run(relay->callbacks.on_progress, done);
}

using OnSolving = std::function<Flow(std::uint64_t positions, double error_bound)>;

inline std::int32_t on_solving(void *context, std::uint64_t positions, double error_bound) {
    auto *relay = static_cast<Relay<OnSolving> *>(context);
    return relay->run(relay->callbacks, positions, error_bound);
}

template <class State> struct OnGame {
    using Type = std::function<Flow(const BatchGame &, State &)>;
};

// Carries the callbacks of simulate_batch_by_turn into C, and their exceptions back out.
template <class State, class OnTurn> struct TurnRelay : Relay<Callbacks> {
    const OnTurn &after_turn;
    const typename OnGame<State>::Type &after_game;
    // Threads play ahead, so several games may stop the batch. Only the earliest counts, whether it
    // cancelled or threw, and that makes the ending the same on any number of threads.
    std::mutex mutex{};
    std::optional<std::uint64_t> stopped_in_game{};
    std::exception_ptr thrown_in_turn{};

    std::int32_t stop(std::uint64_t game, const std::exception_ptr &exception) {
        const std::lock_guard<std::mutex> lock(mutex);
        if (!stopped_in_game || game < *stopped_in_game) {
            stopped_in_game = game;
            thrown_in_turn = exception;
        }
        return 1;
    }
    static TurnRelay &of(void *context) {
        return *static_cast<TurnRelay *>(static_cast<Relay<Callbacks> *>(context));
    }
    static std::int32_t on_turn(void *context, void **state, const warsim_game *lent,
                                const Turn *turn, Card *won, std::size_t count) {
        TurnRelay &relay = of(context);
        // A member of a union is not destroyed, so this Game does not free its handle.
        const union Borrowed {
            Game game;
            ~Borrowed() {}
        } borrowed{Game(const_cast<warsim_game *>(lent))};
        try {
            if (!*state) *state = new State();
            State &own = *static_cast<State *>(*state);
            const Flow flow = relay.after_turn(own, borrowed.game, *turn, WonCards(won, count));
            return flow == Flow::Cancel ? relay.stop(borrowed.game.number(), nullptr) : 0;
        } catch (...) {
            return relay.stop(borrowed.game.number(), std::current_exception());
        }
    }
    // Every game has a turn, and so a state.
    static std::int32_t on_game(void *context, const BatchGame *game, void *state) {
        TurnRelay &relay = of(context);
        const auto give = [&] { return relay.after_game(*game, *static_cast<State *>(state)); };
        return relay.run(give) ? relay.stop(game->game, nullptr) : 0;
    }
    static void free_state(void *state) { delete static_cast<State *>(state); }
};

inline std::size_t count_deals(std::size_t hands, std::size_t seats) {
    if (seats == 0 || hands % seats != 0) {
        throw Error(WARSIM_ERROR_INVALID, "`hand_sizes` must have `seats` sizes for each deal");
    }
    return hands / seats;
}

// The names stand in the order of their numbers. A number from a later library prints as it is.
template <class Enum>
std::string name(Enum value, Enum first, std::initializer_list<const char *> names) {
    const auto index = static_cast<std::size_t>(std::int64_t{number(value)} - number(first));
    return index < names.size() ? names.begin()[index] : std::to_string(number(value));
}
inline std::string name(ErrorKind it) {
    return name(it, ErrorKind::Null,
                {"null", "syntax", "limit", "invalid", "mismatch", "overlap", "truncated",
                 "damaged", "newer", "system", "buffer", "absent", "internal"});
}
inline std::string name(Kernel it) {
    return name(it, Kernel::Auto, {"auto", "portable", "reference", "gpu"});
}
inline std::string name(Suit it) { return name(it, Suit::None, {"none", "C", "D", "H", "S"}); }
inline std::string name(Down it) { return name(it, Down::Rank, {"rank"}); }
inline std::string name(Pickup it) {
    return name(it, Pickup::Winner,
                {"winner", "loser", "seat", "winner-pairs", "loser-pairs", "seat-pairs", "natural",
                 "sorted", "shuffled", "ascending"});
}
inline std::string name(Won it) { return name(it, Won::Under, {"under", "shuffled-pile", "aside"}); }
inline std::string name(Short it) {
    return name(it, Short::Lose, {"lose", "draw", "last-card", "shorten", "reuse"});
}
inline std::string name(Upset it) { return name(it, Upset::None, {"none", "lowest"}); }
inline std::string name(War it) { return name(it, War::Tied, {"tied", "all", "none"}); }
inline std::string name(AtLimit it) {
    return name(it, AtLimit::Unfinished, {"unfinished", "count"});
}
inline std::string name(OutcomeKind it) {
    return name(it, OutcomeKind::None, {"none", "win", "draw", "cycle", "unfinished"});
}
inline std::string name(Known it) { return name(it, Known::Order, {"order", "holders"}); }
inline std::string name(RecordKind it) {
    return name(it, RecordKind::MostTurns,
                {"most-turns", "most-cards", "fewest-turns", "first-cycles", "longest-periods"});
}
inline std::string name(Flow it) { return name(it, Flow::Continue, {"continue", "cancel"}); }
template <class T> using IfNamed = decltype(detail::name(std::declval<T>()), 0);

} // namespace detail

// Any chance in the rules is fresh in each call.
inline GameResult simulate_game(const Rules &rules, const Deal &deal) {
    return detail::get<GameResult>(warsim_simulate_game, rules.handle(), deal.handle());
}

// With the chance that this seed and game number have in a batch.
inline GameResult simulate_game_seeded(const Rules &rules, const Deal &deal, std::uint64_t seed,
                                       std::uint64_t game) {
    return detail::get<GameResult>(warsim_simulate_game_seeded, rules.handle(), deal.handle(), seed,
                                   game);
}

// Plays batches and your own deals, and keeps its buffers from one call to the next. It can be moved
// but not copied, and plays one thing at a time.
class Simulator {
public:
    Simulator() : handle_(detail::get<warsim_simulator *>(warsim_simulator_new)) {}
    warsim_simulator *handle() { return detail::checked(handle_.get()); }

    // Opens the GPU unless it is open, and gives the name of its adapter.
    std::string open_gpu() { return detail::text(warsim_simulator_open_gpu, handle()); }

    Statistics batch(const Batch &batch, const Callbacks &callbacks = {}) {
        detail::Relay<Callbacks> relay{callbacks, nullptr};
        return play(batch, relay, {});
    }

    // Calls on_turn(State &, const Game &, const Turn &, WonCards), which returns a Flow, after every
    // turn, on several threads at once. Each game has its own State, which on_game then gets in order
    // of game number. With the name of a strategy, on_turn may reorder the cards. An exception from
    // any callback cancels the batch. It is rethrown unless an earlier game has cancelled or thrown.
    template <class State = NoState, class OnTurn>
    Statistics batch_by_turn(const Batch &batch, const std::optional<std::string> &strategy,
                             const OnTurn &on_turn,
                             const typename detail::OnGame<State>::Type &on_game = {},
                             const std::function<Flow(const Progress &)> &on_progress = {}) {
        using Relay = detail::TurnRelay<State, OnTurn>;
        const Callbacks callbacks{on_progress, {}};
        Relay relay{{callbacks, nullptr}, on_turn, on_game};
        warsim_callbacks in_c{};
        in_c.on_turn = Relay::on_turn;
        in_c.free_state = Relay::free_state;
        if (strategy) in_c.strategy = detail::c_text(*strategy);
        if (on_game) in_c.on_state = Relay::on_game;
        Statistics statistics = play(batch, relay, in_c);
        if (relay.thrown_in_turn) std::rethrow_exception(relay.thrown_in_turn);
        return statistics;
    }

    // Plays your own deals, laid out as for warsim_simulate_deals. `ranks` (of std::uint8_t) and
    // `hand_sizes` (of std::size_t) may be vectors, arrays or spans, and are read where they lie.
    template <class Ranks = std::vector<std::uint8_t>, class Sizes = std::vector<std::size_t>>
    std::vector<GameResult> deals(const DealBatch &batch, const Ranks &ranks,
                                  const Sizes &hand_sizes, std::size_t seats = 2) {
        std::vector<GameResult> results(detail::count_deals(std::size(hand_sizes), seats));
        play_deals(batch, ranks, hand_sizes, seats, results.data(), nullptr);
        return results;
    }

    // Gives each deal's index and result to a callback instead, and returns how many it gave. Either
    // callback may be empty. An exception from one cancels the rest, and is rethrown.
    template <class Ranks = std::vector<std::uint8_t>, class Sizes = std::vector<std::size_t>>
    std::uint64_t deals_with(const DealBatch &batch, const Ranks &ranks, const Sizes &hand_sizes,
                             std::size_t seats, const detail::OnResult &on_result,
                             const detail::OnDealProgress &on_progress = {}) {
        std::uint64_t given = 0;
        const detail::DealCallbacks callbacks{on_result, on_progress, given};
        detail::Relay<detail::DealCallbacks> relay{callbacks, nullptr};
        warsim_callbacks in_c{};
        in_c.context = &relay;
        in_c.on_result = detail::on_result;
        if (on_progress) in_c.on_progress = detail::on_deal_progress;
        play_deals(batch, ranks, hand_sizes, seats, nullptr, &in_c);
        if (relay.thrown) std::rethrow_exception(relay.thrown);
        return given;
    }

private:
    Statistics play(const Batch &batch, detail::Relay<Callbacks> &relay, warsim_callbacks in_c) {
        in_c.context = &relay;
        if (relay.callbacks.on_progress) in_c.on_progress = detail::on_progress;
        if (relay.callbacks.on_game) in_c.on_game = detail::on_game;
        Statistics statistics(
            detail::get<warsim_statistics *>(warsim_simulator_batch, handle(), batch.handle(), &in_c));
        if (relay.thrown) std::rethrow_exception(relay.thrown);
        return statistics;
    }
    template <class Ranks, class Sizes>
    void play_deals(const DealBatch &batch, const Ranks &ranks, const Sizes &hand_sizes,
                    std::size_t seats, GameResult *results, const warsim_callbacks *callbacks) {
        const warsim_deal_batch settings = batch.settings();
        detail::call(warsim_simulator_deals, handle(), &settings, std::data(ranks), std::size(ranks),
                     std::data(hand_sizes), seats, detail::count_deals(std::size(hand_sizes), seats),
                     results, callbacks);
    }

    struct Free {
        void operator()(warsim_simulator *handle) const { warsim_simulator_free(handle); }
    };
    std::unique_ptr<warsim_simulator, Free> handle_;
};

// Each of these four makes a Simulator for one call.
inline Statistics simulate_batch(const Batch &batch, const Callbacks &callbacks = {}) {
    return Simulator().batch(batch, callbacks);
}

template <class State = NoState, class OnTurn>
Statistics simulate_batch_by_turn(const Batch &batch, const std::optional<std::string> &strategy,
                                  const OnTurn &on_turn,
                                  const typename detail::OnGame<State>::Type &on_game = {},
                                  const std::function<Flow(const Progress &)> &on_progress = {}) {
    return Simulator().batch_by_turn<State>(batch, strategy, on_turn, on_game, on_progress);
}

template <class Ranks = std::vector<std::uint8_t>, class Sizes = std::vector<std::size_t>>
std::vector<GameResult> simulate_deals(const DealBatch &batch, const Ranks &ranks,
                                       const Sizes &hand_sizes, std::size_t seats = 2) {
    return Simulator().deals(batch, ranks, hand_sizes, seats);
}

template <class Ranks = std::vector<std::uint8_t>, class Sizes = std::vector<std::size_t>>
std::uint64_t simulate_deals_with(const DealBatch &batch, const Ranks &ranks, const Sizes &hand_sizes,
                                  std::size_t seats, const detail::OnResult &on_result,
                                  const detail::OnDealProgress &on_progress = {}) {
    return Simulator().deals_with(batch, ranks, hand_sizes, seats, on_result, on_progress);
}

// The exact odds. A `max_positions` of 0 is the default limit.
inline Solution solve(const Rules &rules, const Dealer &dealer, std::uint64_t max_positions = 0) {
    return detail::get<Solution>(warsim_solve, rules.handle(), dealer.handle(), max_positions, nullptr,
                                 nullptr);
}

// Gives nothing if on_progress(positions, error_bound) cancels. An exception from it is rethrown.
inline std::optional<Solution> solve_with(const Rules &rules, const Dealer &dealer,
                                          std::uint64_t max_positions,
                                          const detail::OnSolving &on_progress) {
    detail::Relay<detail::OnSolving> relay{on_progress, nullptr};
    const auto solution =
        detail::get_if_present<Solution>(warsim_solve, rules.handle(), dealer.handle(), max_positions,
                                         on_progress ? &detail::on_solving : nullptr, &relay);
    if (relay.thrown) std::rethrow_exception(relay.thrown);
    return solution;
}

// The 95 % interval. A census has none, nor has the mean of one game.
inline std::optional<Interval> interval_of(const Estimate &estimate) {
    return detail::get_if_present<Interval>(warsim_estimate_interval, &estimate);
}

inline std::ostream &operator<<(std::ostream &to, const Rules &it) { return to << it.to_string(); }
inline std::ostream &operator<<(std::ostream &to, const Deal &it) { return to << it.to_string(); }
inline std::ostream &operator<<(std::ostream &to, const Deck &it) { return to << it.to_string(); }
inline std::ostream &operator<<(std::ostream &to, const Dealer &it) { return to << it.to_string(); }
inline std::ostream &operator<<(std::ostream &to, const Position &it) {
    return to << it.to_string();
}
inline std::ostream &operator<<(std::ostream &to, const Statistics &it) {
    return to << it.to_string();
}

// The typed constants print as the text of rules and cards has them.
template <class T, detail::IfNamed<T> = 0> std::string to_string(T it) { return detail::name(it); }
template <class T, detail::IfNamed<T> = 0> std::ostream &operator<<(std::ostream &to, T it) {
    return to << detail::name(it);
}

inline bool operator==(const Deal &left, const Deal &right) {
    return detail::get<std::int32_t>(warsim_deal_equal, left.handle(), right.handle()) != 0;
}
inline bool operator!=(const Deal &left, const Deal &right) { return !(left == right); }
inline bool operator==(const Position &left, const Position &right) {
    return detail::get<std::int32_t>(warsim_position_equal, left.handle(), right.handle()) != 0;
}
inline bool operator!=(const Position &left, const Position &right) { return !(left == right); }
inline bool operator==(const Game &left, const Game &right) {
    return left.to_bytes() == right.to_bytes();
}
inline bool operator!=(const Game &left, const Game &right) { return !(left == right); }
// Equal decks, and equal rules, print alike.
inline bool operator==(const Deck &left, const Deck &right) {
    return left.to_string() == right.to_string();
}
inline bool operator!=(const Deck &left, const Deck &right) { return !(left == right); }
inline bool operator==(const Rules &left, const Rules &right) {
    return left.to_string() == right.to_string();
}
inline bool operator!=(const Rules &left, const Rules &right) { return !(left == right); }

// Hashes a Card, Deal, Position, Deck or Rules, as std::hash does.
struct Hash {
    std::size_t operator()(Card it) const {
        return std::size_t{it.rank} * 8 + static_cast<std::size_t>(it.suit);
    }
    template <class T> std::size_t operator()(const T &it) const {
        return std::hash<std::string>()(it.to_string());
    }
};

} // namespace warsim

template <> struct std::hash<warsim::Card> : warsim::Hash {};
template <> struct std::hash<warsim::Deal> : warsim::Hash {};
template <> struct std::hash<warsim::Position> : warsim::Hash {};
template <> struct std::hash<warsim::Deck> : warsim::Hash {};
template <> struct std::hash<warsim::Rules> : warsim::Hash {};

// Cards, outcomes, results and estimates are C structs, so their operators must be global.
inline bool operator==(const warsim::Card &left, const warsim::Card &right) {
    return std::memcmp(&left, &right, sizeof left) == 0;
}
inline bool operator!=(const warsim::Card &left, const warsim::Card &right) {
    return !(left == right);
}
inline std::ostream &operator<<(std::ostream &to, const warsim::Card &it) {
    return to << warsim::to_string(it);
}
inline bool operator==(const warsim::Outcome &left, const warsim::Outcome &right) {
    return std::memcmp(&left, &right, sizeof left) == 0;
}
inline bool operator!=(const warsim::Outcome &left, const warsim::Outcome &right) {
    return !(left == right);
}
inline std::ostream &operator<<(std::ostream &to, const warsim::Outcome &it) {
    return to << warsim::to_string(it);
}
inline bool operator==(const warsim::GameResult &left, const warsim::GameResult &right) {
    return std::memcmp(&left, &right, sizeof left) == 0;
}
inline bool operator!=(const warsim::GameResult &left, const warsim::GameResult &right) {
    return !(left == right);
}
inline std::ostream &operator<<(std::ostream &to, const warsim::GameResult &it) {
    return to << warsim::to_string(it);
}
// After std::fixed, the stream's precision gives the number of decimals.
inline std::ostream &operator<<(std::ostream &to, const warsim::Estimate &it) {
    const bool is_fixed = (to.flags() & std::ios::floatfield) == std::ios::fixed;
    const auto decimals = static_cast<std::int32_t>(is_fixed ? to.precision() : -1);
    return to << warsim::detail::text(warsim_estimate_to_text, &it, decimals);
}
// For sorting cards: by rank and then by suit. In play only the rank counts.
inline bool operator<(warsim::Card left, warsim::Card right) {
    return std::pair(left.rank, left.suit) < std::pair(right.rank, right.suit);
}
inline bool operator>(warsim::Card left, warsim::Card right) { return right < left; }
inline bool operator<=(warsim::Card left, warsim::Card right) { return !(right < left); }
inline bool operator>=(warsim::Card left, warsim::Card right) { return !(left < right); }

#pragma pop_macro("None")

#endif // WARSIM_HPP
