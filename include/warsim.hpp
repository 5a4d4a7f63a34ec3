// warsim for C++17: RAII, exceptions and standard types over warsim.h, which is the manual.
// Each member calls the C function of the same name. Licence: MIT OR Apache-2.0.
//
// Every class is a value: a copy is independent, and threads may share an object while none
// changes it. A failure throws warsim::Error, and a value that may be absent is a std::optional.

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
enum class Kernel { Auto = WARSIM_KERNEL_AUTO, Portable = WARSIM_KERNEL_PORTABLE };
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
        if (const auto line = warsim_error_line(&error)) line_ = line;
        if (const auto column = warsim_error_column(&error)) column_ = column;
        if (const auto index = warsim_error_deal_index(&error); index >= 0) deal_index_ = index;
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

// Adds a hand or a side pile to a flat list of cards.
inline void append(const std::vector<Card> &part, std::vector<Card> &cards,
                   std::vector<std::size_t> &sizes) {
    cards.insert(cards.end(), part.begin(), part.end());
    sizes.push_back(part.size());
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
inline std::string kernel_name(std::int32_t kernel = WARSIM_KERNEL_AUTO) {
    return detail::text(warsim_kernel_name, kernel);
}
inline std::string kernel_name(Kernel kernel) { return kernel_name(detail::number(kernel)); }

constexpr Card make_card(std::uint32_t rank, Suit suit = Suit::None) {
    return {rank, detail::number(suit)};
}
constexpr Suit suit_of(Card card) { return static_cast<Suit>(card.suit); }
inline Card parse_card(const std::string &text) {
    return detail::get<Card>(warsim_card_parse, detail::c_text(text));
}
inline std::vector<Card> parse_cards(const std::string &text) {
    return detail::list<Card>(warsim_parse_cards, detail::c_text(text));
}
inline std::string to_string(Card card) { return detail::text(warsim_card_to_text, card); }

constexpr OutcomeKind kind_of(const Outcome &outcome) {
    return static_cast<OutcomeKind>(outcome.kind);
}
// These are templates so that to_string({rank, suit}) can only mean a card.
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
    std::optional<std::int64_t> get(std::int32_t setting) const {
        return detail::get_if_present<std::int64_t>(warsim_rules_get, handle(), setting);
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
        return with(own_pickup(seat), value);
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
    [[nodiscard]] Rules for_players(std::size_t players) const {
        return Rules(detail::get<warsim_rules *>(warsim_rules_for_players, handle(), players));
    }

    // The cards laid face down, or nothing for Down::Rank.
    std::optional<std::uint32_t> down() const {
        if (get(WARSIM_SETTING_DOWN) == WARSIM_DOWN_RANK) return std::nullopt;
        return setting<std::uint32_t>(WARSIM_SETTING_DOWN);
    }
    Pickup pickup(std::uint32_t seat) const { return setting<Pickup>(own_pickup(seat)); }
    Won won() const { return setting<Won>(WARSIM_SETTING_WON); }
    // The plain name is a keyword.
    Short short_() const { return setting<Short>(WARSIM_SETTING_SHORT); }
    Upset upset() const { return setting<Upset>(WARSIM_SETTING_UPSET); }
    War war() const { return setting<War>(WARSIM_SETTING_WAR); }
    AtLimit at_limit() const { return setting<AtLimit>(WARSIM_SETTING_AT_LIMIT); }
    std::uint64_t limit() const { return setting<std::uint64_t>(WARSIM_SETTING_LIMIT); }
    bool has_chance() const {
        return detail::get<std::int32_t>(warsim_rules_has_chance, handle()) != 0;
    }
    std::string to_string() const { return detail::text(warsim_rules_to_text, handle()); }

private:
    template <class Value> Rules with(std::int32_t which, Value value) const {
        return Rules(*this).set(which, static_cast<std::int64_t>(value));
    }
    template <class Value> Value setting(std::int32_t which) const {
        return static_cast<Value>(detail::get<std::int64_t>(warsim_rules_get, handle(), which));
    }
    static std::int32_t own_pickup(std::uint32_t seat) {
        if (seat < 1 || seat > WARSIM_SEAT_SLOTS) {
            throw Error(WARSIM_ERROR_INVALID, "there is no such seat: the seats are 1 to 8");
        }
        const auto it = static_cast<std::int32_t>(seat);
        return it <= 2 ? WARSIM_SETTING_PICKUP1 + (it - 1) : WARSIM_SETTING_PICKUP3 + (it - 3);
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
        for (const auto &hand : hands) detail::append(hand, cards, sizes);
        return Deal(
            detail::get<warsim_deal *>(warsim_deal_new, cards.data(), sizes.data(), sizes.size()));
    }
    static Deal parse_for(const std::string &text, std::size_t players) {
        return Deal(
            detail::get<warsim_deal *>(warsim_deal_parse_for, detail::c_text(text), players));
    }
    static Deal deal_out(const std::vector<Card> &cards, std::size_t players) {
        return Deal(
            detail::get<warsim_deal *>(warsim_deal_out, cards.data(), cards.size(), players));
    }
    std::uint32_t seats() const { return detail::get<std::uint32_t>(warsim_deal_seats, handle()); }
    std::vector<Card> hand(std::uint32_t seat) const {
        return detail::list<Card>(warsim_deal_hand, handle(), seat);
    }
    std::string label(Card card) const { return detail::text(warsim_deal_label, handle(), card); }
    std::string to_string() const { return detail::text(warsim_deal_to_text, handle()); }
};

class Deck : public detail::Shared<warsim_deck, warsim_deck_free> {
public:
    using Shared::Shared;
    Deck() : Deck("standard") {}
    explicit Deck(const std::string &text)
        : Shared(detail::get<warsim_deck *>(warsim_deck_parse, detail::c_text(text))) {}

    static Deck of(const std::vector<Card> &cards) {
        return Deck(detail::get<warsim_deck *>(warsim_deck_new, cards.data(), cards.size()));
    }
    std::vector<Card> cards() const { return detail::list<Card>(warsim_deck_cards, handle()); }
    std::string top_rank_name() const { return detail::text(warsim_deck_top_rank_name, handle()); }
    std::string to_string() const { return detail::text(warsim_deck_to_text, handle()); }
};

class Position : public detail::Shared<warsim_position, warsim_position_free> {
public:
    using Shared::Shared;
    explicit Position(const std::string &text)
        : Shared(detail::get<warsim_position *>(warsim_position_parse, detail::c_text(text))) {}
    explicit Position(const Deal &deal)
        : Shared(detail::get<warsim_position *>(warsim_position_from_deal, deal.handle())) {}

    // There is a side pile for each hand, or none at all.
    static Position of(const std::vector<std::vector<Card>> &hands,
                       const std::vector<std::vector<Card>> &piles = {}) {
        if (!piles.empty() && piles.size() != hands.size()) {
            throw Error(WARSIM_ERROR_INVALID, "there must be a side pile for each hand, or none");
        }
        std::vector<Card> cards;
        std::vector<std::size_t> hand_sizes, pile_sizes;
        for (std::size_t index = 0; index < hands.size(); ++index) {
            detail::append(hands[index], cards, hand_sizes);
            detail::append(piles.empty() ? std::vector<Card>() : piles[index], cards, pile_sizes);
        }
        return Position(detail::get<warsim_position *>(
            warsim_position_new, cards.data(), hand_sizes.data(), pile_sizes.data(), hands.size()));
    }
    std::uint32_t seats() const {
        return detail::get<std::uint32_t>(warsim_position_seats, handle());
    }
    std::vector<Card> hand(std::uint32_t seat) const {
        return detail::list<Card>(warsim_position_hand, handle(), seat);
    }
    std::vector<Card> pile(std::uint32_t seat) const {
        return detail::list<Card>(warsim_position_pile, handle(), seat);
    }
    std::string to_string() const { return detail::text(warsim_position_to_text, handle()); }
};

class Game : public detail::Owned<warsim_game, warsim_game_free, warsim_game_clone> {
public:
    using Owned::Owned;
    Game(const Rules &rules, const Deal &deal, std::uint64_t seed = 0, std::uint64_t game = 0)
        : Owned(detail::get<warsim_game *>(warsim_game_new, rules.handle(), deal.handle(), seed,
                                           game)) {}

    static Game from_position(const Rules &rules, const Position &position, std::uint64_t seed = 0,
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

    std::uint32_t seats() const { return detail::get<std::uint32_t>(warsim_game_seats, handle()); }
    std::vector<Card> hand(std::uint32_t seat) const {
        return detail::list<Card>(warsim_game_hand, handle(), seat);
    }
    std::vector<Card> pile(std::uint32_t seat) const {
        return detail::list<Card>(warsim_game_pile, handle(), seat);
    }
    std::uint32_t held(std::uint32_t seat) const {
        return detail::get<std::uint32_t>(warsim_game_held, handle(), seat);
    }
    Position position() const {
        return Position(detail::get<warsim_position *>(warsim_game_position, handle()));
    }
    std::uint64_t turns() const { return detail::get<std::uint64_t>(warsim_game_turns, handle()); }
    std::optional<Outcome> outcome() const {
        return detail::get_if_present<Outcome>(warsim_game_outcome, handle());
    }
    GameResult result() const { return detail::get<GameResult>(warsim_game_result, handle()); }
    Position start() const {
        return Position(detail::get<warsim_position *>(warsim_game_start, handle()));
    }
    Course course() const { return detail::get<Course>(warsim_game_course, handle()); }
    Deal deal() const { return Deal(detail::get<warsim_deal *>(warsim_game_deal, handle())); }
    Rules rules() const { return Rules(detail::get<warsim_rules *>(warsim_game_rules, handle())); }
    std::uint64_t seed() const { return detail::get<std::uint64_t>(warsim_game_seed, handle()); }
    std::uint64_t number() const {
        return detail::get<std::uint64_t>(warsim_game_number, handle());
    }
};

class Dealer : public detail::Shared<warsim_dealer, warsim_dealer_free> {
public:
    using Shared::Shared;
    Dealer() : Dealer(shuffled(Deck())) {}

    static Dealer shuffled(const Deck &deck) { return make(warsim_dealer_shuffled, deck.handle()); }
    static Dealer census(const Deck &deck) { return make(warsim_dealer_census, deck.handle()); }
    static Dealer fixed_hands(const Deal &hands) {
        return make(warsim_dealer_fixed_hands, hands.handle());
    }
    static Dealer parse_hands(const std::string &text, const std::optional<Deck> &deck = {}) {
        return make(warsim_dealer_parse_hands, detail::c_text(text),
                    deck ? deck->handle() : nullptr);
    }
    static Dealer parse_hands_for(const std::string &text, const std::optional<Deck> &deck,
                                  std::size_t players) {
        return make(warsim_dealer_parse_hands_for, detail::c_text(text),
                    deck ? deck->handle() : nullptr, players);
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
    std::uint32_t held(std::uint32_t seat) const {
        return detail::get<std::uint32_t>(warsim_dealer_held, handle(), seat);
    }
    Deck deck() const { return Deck(detail::get<warsim_deck *>(warsim_dealer_deck, handle())); }
    std::optional<Deal> hands() const {
        const auto hands = detail::get_if_present<warsim_deal *>(warsim_dealer_hands, handle());
        return hands ? std::optional<Deal>(Deal(*hands)) : std::nullopt;
    }
    std::optional<std::pair<Position, Known>> continues() const {
        std::int32_t known = 0;
        const auto position =
            detail::get_if_present<warsim_position *>(warsim_dealer_continues, handle(), &known);
        if (!position) return std::nullopt;
        return std::pair(Position(*position), static_cast<Known>(known));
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
    std::optional<std::string> strategy() const {
        const auto name = if_present<char *>(warsim_statistics_strategy);
        return name ? std::optional(detail::take_text(*name)) : std::nullopt;
    }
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
    std::optional<Estimate> mean_turns() const {
        return if_present<Estimate>(warsim_statistics_mean_turns);
    }
    std::optional<Estimate> mean_first_out() const {
        return if_present<Estimate>(warsim_statistics_mean_first_out);
    }
    std::optional<double> turns_deviation() const {
        return if_present<double>(warsim_statistics_turns_deviation);
    }
    std::optional<Estimate> share(std::uint64_t games) const {
        return if_present<Estimate>(warsim_statistics_share, games);
    }

    std::vector<std::uint64_t> wars() const { return list<std::uint64_t>(warsim_statistics_wars); }
    std::vector<Bin> lengths() const { return list<Bin>(warsim_statistics_lengths); }
    std::vector<Bin> periods() const { return list<Bin>(warsim_statistics_periods); }
    std::vector<Bin> first_outs() const { return list<Bin>(warsim_statistics_first_outs); }
    std::vector<Row> by_top_cards() const { return list<Row>(warsim_statistics_by_top_cards); }
    std::vector<Row> by_sum_difference() const {
        return list<Row>(warsim_statistics_by_sum_difference);
    }
    std::vector<Record> records(std::int32_t kind) const {
        return detail::list<Record>(warsim_statistics_records, handle(), kind);
    }
    std::vector<Record> records(RecordKind kind) const { return records(detail::number(kind)); }
    // If not, records throws ABSENT.
    bool has_records(RecordKind kind) const {
        return if_present<std::size_t>(warsim_statistics_records, detail::number(kind), nullptr,
                                       std::size_t{0})
            .has_value();
    }

    // Whether the batch followed the course. If not, the next four throw ABSENT.
    bool has_course() const {
        return if_present<std::size_t>(warsim_statistics_lead_changes, nullptr, std::size_t{0})
            .has_value();
    }
    std::vector<Bin> lead_changes() const { return list<Bin>(warsim_statistics_lead_changes); }
    std::vector<Bin> last_lead_changes() const {
        return list<Bin>(warsim_statistics_last_lead_changes);
    }
    std::vector<HeldRow> by_fewest_held() const {
        return list<HeldRow>(warsim_statistics_by_fewest_held);
    }
    std::vector<HeldRow> by_most_held() const {
        return list<HeldRow>(warsim_statistics_by_most_held);
    }
    std::optional<Estimate> mean_lead_changes() const {
        return if_present<Estimate>(warsim_statistics_mean_lead_changes);
    }
    std::optional<Estimate> mean_last_lead_change() const {
        return if_present<Estimate>(warsim_statistics_mean_last_lead_change);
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

    static Batch census(const Deck &deck) { return Batch(deck); }
    Batch &games(std::uint64_t games) & { return set(warsim_batch_set_games, games); }
    Batch &first_game(std::uint64_t game) & { return set(warsim_batch_set_first_game, game); }
    Batch &seed(std::uint64_t seed) & { return set(warsim_batch_set_seed, seed); }
    Batch &rules(const Rules &rules) & { return set(warsim_batch_set_rules, rules.handle()); }
    Batch &deck(const Deck &deck) & { return set(warsim_batch_set_deck, deck.handle()); }
    Batch &dealer(const Dealer &dealer) & { return set(warsim_batch_set_dealer, dealer.handle()); }
    Batch &threads(std::size_t threads) & { return set(warsim_batch_set_threads, threads); }
    Batch &kernel(std::int32_t kernel) & { return set(warsim_batch_set_kernel, kernel); }
    Batch &kernel(Kernel value) & { return kernel(detail::number(value)); }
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
    Batch kernel(std::int32_t value) && { return std::move(kernel(value)); }
    Batch kernel(Kernel value) && { return std::move(kernel(value)); }
    Batch course(bool value) && { return std::move(course(value)); }
    Batch continuing(const Game &game, Known known) && {
        return std::move(continuing(game, known));
    }

    std::uint64_t get_games() const { return get<std::uint64_t>(warsim_batch_get_games); }
    std::uint64_t get_first_game() const { return get<std::uint64_t>(warsim_batch_get_first_game); }
    std::optional<std::uint64_t> get_seed() const {
        return detail::get_if_present<std::uint64_t>(warsim_batch_get_seed, handle());
    }
    Rules get_rules() const { return Rules(get<warsim_rules *>(warsim_batch_get_rules)); }
    Dealer get_dealer() const { return Dealer(get<warsim_dealer *>(warsim_batch_get_dealer)); }
    std::size_t get_threads() const { return get<std::size_t>(warsim_batch_get_threads); }
    Kernel get_kernel() const {
        return static_cast<Kernel>(get<std::int32_t>(warsim_batch_get_kernel));
    }
    bool get_course() const { return get<std::int32_t>(warsim_batch_get_course) != 0; }
    void check() const { detail::call(warsim_batch_check, handle()); }

private:
    // No constructor takes a handle, because Batch(0) would then be ambiguous.
    explicit Batch(const Deck &deck)
        : Owned(detail::get<warsim_batch *>(warsim_batch_census, deck.handle())) {}
    template <class T, class Function> T get(Function function) const {
        return detail::get<T>(function, handle());
    }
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

struct DealCallbacks {
    const std::function<Flow(std::uint64_t, const GameResult &)> &on_result;
    const std::function<Flow(std::uint64_t)> &on_progress;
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
    return relay->run(relay->callbacks.on_result, index, *result);
}
inline std::int32_t on_deal_progress(void *context, std::uint64_t done) {
    auto *relay = static_cast<Relay<DealCallbacks> *>(context);
    return relay->run(relay->callbacks.on_progress, done);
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

template <class T, class... Types> constexpr bool is_one_of = (std::is_same_v<T, Types> || ...);
template <class T> constexpr bool is_plain = is_one_of<T, Card, Outcome, GameResult>;
template <class T> constexpr bool is_comparable = is_one_of<T, Deal, Position, Deck, Rules, Game>;
template <class T> constexpr bool is_hashable = is_one_of<T, Card, Deal, Position, Deck, Rules>;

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
inline std::string name(Kernel it) { return name(it, Kernel::Auto, {"auto", "portable"}); }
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

inline GameResult simulate_game(const Rules &rules, const Deal &deal) {
    return detail::get<GameResult>(warsim_simulate_game, rules.handle(), deal.handle());
}

inline Statistics simulate_batch(const Batch &batch, const Callbacks &callbacks = {}) {
    detail::Relay<Callbacks> relay{callbacks, nullptr};
    Statistics statistics(detail::get<warsim_statistics *>(
        warsim_simulate_batch_with, batch.handle(),
        callbacks.on_progress ? &detail::on_progress : nullptr,
        callbacks.on_game ? &detail::on_game : nullptr, &relay));
    if (relay.thrown) std::rethrow_exception(relay.thrown);
    return statistics;
}

// Calls on_turn(State &, const Game &, const Turn &, WonCards), which returns a Flow, after every
// turn, on several threads at once. Each game has its own State, which on_game then gets in order
// of game number. With the name of a strategy, on_turn may reorder the cards. An exception from any
// callback cancels the batch. It is rethrown unless an earlier game has cancelled or thrown too.
template <class State = NoState, class OnTurn>
Statistics simulate_batch_by_turn(const Batch &batch, const std::optional<std::string> &strategy,
                                  const OnTurn &on_turn,
                                  const typename detail::OnGame<State>::Type &on_game = {},
                                  const std::function<Flow(const Progress &)> &on_progress = {}) {
    using Relay = detail::TurnRelay<State, OnTurn>;
    const Callbacks callbacks{on_progress, {}};
    Relay relay{{callbacks, nullptr}, on_turn, on_game};
    Statistics statistics(detail::get<warsim_statistics *>(
        warsim_simulate_batch_by_turn, batch.handle(),
        strategy ? detail::c_text(*strategy) : nullptr, &Relay::on_turn,
        on_game ? &Relay::on_game : nullptr, &Relay::free_state,
        on_progress ? &detail::on_progress : nullptr,
        static_cast<detail::Relay<Callbacks> *>(&relay)));
    if (relay.thrown) std::rethrow_exception(relay.thrown);
    if (relay.thrown_in_turn) std::rethrow_exception(relay.thrown_in_turn);
    return statistics;
}

// Plays your own deals, laid out as for warsim_simulate_deals. `ranks` (of std::uint8_t) and
// `hand_sizes` (of std::size_t) may be vectors, arrays or spans, and are read where they lie.
template <class Ranks = std::vector<std::uint8_t>, class Sizes = std::vector<std::size_t>>
std::vector<GameResult> simulate_deals(const DealBatch &batch, const Ranks &ranks,
                                       const Sizes &hand_sizes, std::size_t seats = 2) {
    const warsim_deal_batch settings = batch.settings();
    std::vector<GameResult> results(detail::count_deals(std::size(hand_sizes), seats));
    detail::call(warsim_simulate_deals, &settings, std::data(ranks), std::size(ranks),
                 std::data(hand_sizes), seats, results.size(), results.data());
    return results;
}

// Gives each deal's index and result to a callback instead, and returns how many it gave. Either
// callback may be empty. An exception from one cancels the rest, and is rethrown.
template <class Ranks = std::vector<std::uint8_t>, class Sizes = std::vector<std::size_t>>
std::uint64_t
simulate_deals_with(const DealBatch &batch, const Ranks &ranks, const Sizes &hand_sizes,
                    std::size_t seats,
                    const std::function<Flow(std::uint64_t, const GameResult &)> &on_result,
                    const std::function<Flow(std::uint64_t)> &on_progress = {}) {
    const warsim_deal_batch settings = batch.settings();
    const detail::DealCallbacks callbacks{on_result, on_progress};
    detail::Relay<detail::DealCallbacks> relay{callbacks, nullptr};
    const auto done = detail::get<std::uint64_t>(
        warsim_simulate_deals_with, &settings, std::data(ranks), std::size(ranks),
        std::data(hand_sizes), seats, detail::count_deals(std::size(hand_sizes), seats),
        on_result ? &detail::on_result : nullptr, on_progress ? &detail::on_deal_progress : nullptr,
        &relay);
    if (relay.thrown) std::rethrow_exception(relay.thrown);
    return done;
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

// The operators from here on are templates, so that one which a program has defined for itself is
// chosen instead, and does not clash.
template <class T, detail::IfNamed<T> = 0> std::string to_string(T it) { return detail::name(it); }
template <class T, detail::IfNamed<T> = 0> std::ostream &operator<<(std::ostream &to, T it) {
    return to << detail::name(it);
}
template <class T, detail::If<std::is_same_v<T, Estimate>> = 0> std::string to_string(const T &it) {
    return detail::text(warsim_estimate_to_text, &it, -1);
}
template <class T, detail::If<detail::is_comparable<T>> = 0>
bool operator==(const T &left, const T &right) {
    if constexpr (std::is_same_v<T, Deal>) {
        return detail::get<std::int32_t>(warsim_deal_equal, left.handle(), right.handle()) != 0;
    } else if constexpr (std::is_same_v<T, Position>) {
        return detail::get<std::int32_t>(warsim_position_equal, left.handle(), right.handle()) != 0;
    } else if constexpr (std::is_same_v<T, Game>) {
        return left.to_bytes() == right.to_bytes();
    } else {
        // Equal decks, and equal rules, print alike.
        return left.to_string() == right.to_string();
    }
}
template <class T, detail::If<detail::is_comparable<T>> = 0>
bool operator!=(const T &left, const T &right) {
    return !(left == right);
}

// Hashes a Card, Deal, Position, Deck or Rules, as in std::unordered_set<Position, warsim::Hash>.
// From C++20 on std::hash does so too. Before that it could only do so in a way that would clash
// with a program's own specialisation.
struct Hash {
    template <class T, detail::If<detail::is_hashable<T>> = 0>
    std::size_t operator()(const T &it) const {
        if constexpr (std::is_same_v<T, Card>) {
            return std::size_t{it.rank} * 8 + static_cast<std::size_t>(it.suit);
        } else {
            return std::hash<std::string>()(it.to_string());
        }
    }
};

} // namespace warsim

#if defined(__cpp_concepts) && __cpp_concepts >= 201907L
template <class T>
    requires warsim::detail::is_hashable<T>
struct std::hash<T> : warsim::Hash {};
#endif

// Cards, outcomes, results and estimates are C structs, so their operators must be global.
template <class T, warsim::detail::If<warsim::detail::is_plain<T>> = 0>
bool operator==(const T &left, const T &right) {
    static_assert(std::has_unique_object_representations_v<T>);
    return std::memcmp(&left, &right, sizeof(T)) == 0;
}
template <class T, warsim::detail::If<warsim::detail::is_plain<T>> = 0>
bool operator!=(const T &left, const T &right) {
    return !(left == right);
}
template <class T, warsim::detail::If<warsim::detail::is_plain<T>> = 0>
std::ostream &operator<<(std::ostream &to, const T &it) {
    return to << warsim::to_string(it);
}
// After std::fixed, the stream's precision gives the number of decimals.
template <class T, warsim::detail::If<std::is_same_v<T, warsim::Estimate>> = 0>
std::ostream &operator<<(std::ostream &to, const T &it) {
    const bool is_fixed = (to.flags() & std::ios::floatfield) == std::ios::fixed;
    const auto decimals = static_cast<std::int32_t>(is_fixed ? to.precision() : -1);
    return to << warsim::detail::text(warsim_estimate_to_text, &it, decimals);
}
// For sorting cards: by rank and then by suit. In play only the rank counts.
template <class T, warsim::detail::If<std::is_same_v<T, warsim::Card>> = 0>
bool operator<(const T &left, const T &right) {
    return std::pair(left.rank, left.suit) < std::pair(right.rank, right.suit);
}
template <class T, warsim::detail::If<std::is_same_v<T, warsim::Card>> = 0>
bool operator>(const T &left, const T &right) {
    return right < left;
}
template <class T, warsim::detail::If<std::is_same_v<T, warsim::Card>> = 0>
bool operator<=(const T &left, const T &right) {
    return !(right < left);
}
template <class T, warsim::detail::If<std::is_same_v<T, warsim::Card>> = 0>
bool operator>=(const T &left, const T &right) {
    return !(left < right);
}

#pragma pop_macro("None")

#endif // WARSIM_HPP
