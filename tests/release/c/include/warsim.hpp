// warsim for C++17: RAII, exceptions and standard types over warsim.h, which is the manual.
// Each member calls the C function of the same name. Licence: MIT OR Apache-2.0.
//
// Every class is a value: a copy is independent, and threads may share an object while none
// changes it. A failure throws warsim::Error, and a value that may be absent is a std::optional.

#ifndef WARSIM_HPP
#define WARSIM_HPP

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "warsim.h"

namespace warsim {

using BatchGame = warsim_batch_game;
using Bin = warsim_bin;
using Card = warsim_card;
using Estimate = warsim_estimate;
using GameRange = warsim_game_range;
using GameResult = warsim_result;
using Outcome = warsim_outcome;
using Outcomes = warsim_outcomes;
using Record = warsim_record;
using Row = warsim_row;
using Turn = warsim_turn;

class Error : public std::runtime_error {
public:
    Error(warsim_status status, const char *message) : runtime_error(message), status_(status) {}
    // A WARSIM_ERROR_ number.
    warsim_status status() const noexcept { return status_; }

private:
    warsim_status status_;
};

namespace detail {

template <class Function, class... Args> void call(Function function, Args... args) {
    warsim_error error;
    if (function(args..., &error) != WARSIM_OK) throw Error(error.status, error.message);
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
    throw Error(status, error.message);
}

template <class T, class Function, class... Args>
std::vector<T> list(Function function, Args... args) {
    std::vector<T> items(get<std::size_t>(function, args..., nullptr, std::size_t{0}));
    get<std::size_t>(function, args..., items.data(), items.size());
    return items;
}

template <class Function, class... Args> std::string text(Function function, Args... args) {
    const std::unique_ptr<char, void (*)(char *)> owned(get<char *>(function, args...),
                                                        warsim_text_free);
    return owned.get();
}

// C would stop reading at a NUL, and misread the rest in silence.
inline const char *c_text(const std::string &text) {
    if (text.find('\0') != std::string::npos) throw Error(WARSIM_ERROR_SYNTAX, "a NUL in the text");
    return text.c_str();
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
inline Card parse_card(const std::string &text) {
    return detail::get<Card>(warsim_card_parse, detail::c_text(text));
}
inline std::string to_string(Card card) { return detail::text(warsim_card_to_text, card); }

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
    bool has_chance() const {
        return detail::get<std::int32_t>(warsim_rules_has_chance, handle()) != 0;
    }
    std::string to_string() const { return detail::text(warsim_rules_to_text, handle()); }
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
    std::string to_string() const { return detail::text(warsim_deck_to_text, handle()); }
};

class Game : public detail::Owned<warsim_game, warsim_game_free, warsim_game_clone> {
public:
    using Owned::Owned;
    Game(const Rules &rules, const Deal &deal, std::uint64_t seed = 0, std::uint64_t game = 0)
        : Owned(detail::get<warsim_game *>(warsim_game_new, rules.handle(), deal.handle(), seed,
                                           game)) {}

    // The next turn, or nothing once the game has been won or drawn.
    std::optional<Turn> step() { return detail::get_if_present<Turn>(warsim_game_step, handle()); }
    std::vector<Card> laid(std::uint32_t seat) const {
        return detail::list<Card>(warsim_game_laid, handle(), seat);
    }
    std::vector<std::uint8_t> face_up(std::uint32_t seat) const {
        return detail::list<std::uint8_t>(warsim_game_face_up, handle(), seat);
    }
    std::vector<Card> hand(std::uint32_t seat) const {
        return detail::list<Card>(warsim_game_hand, handle(), seat);
    }
    std::vector<Card> pile(std::uint32_t seat) const {
        return detail::list<Card>(warsim_game_pile, handle(), seat);
    }
    GameResult result() const { return detail::get<GameResult>(warsim_game_result, handle()); }
    Deal deal() const { return Deal(detail::get<warsim_deal *>(warsim_game_deal, handle())); }
    Rules rules() const { return Rules(detail::get<warsim_rules *>(warsim_game_rules, handle())); }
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
    Deck deck() const { return Deck(detail::get<warsim_deck *>(warsim_dealer_deck, handle())); }
    std::optional<Deal> hands() const {
        const auto hands = detail::get_if_present<warsim_deal *>(warsim_dealer_hands, handle());
        return hands ? std::optional<Deal>(Deal(*hands)) : std::nullopt;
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
    std::uint64_t higher_sum_won() const { return count(WARSIM_COUNT_HIGHER_SUM_WON); }
    std::uint64_t lower_sum_won() const { return count(WARSIM_COUNT_LOWER_SUM_WON); }
    std::uint64_t equal_sums() const { return count(WARSIM_COUNT_EQUAL_SUMS); }
    std::optional<std::uint64_t> min_turns() const { return length(WARSIM_COUNT_MIN_TURNS); }
    std::optional<std::uint64_t> max_turns() const { return length(WARSIM_COUNT_MAX_TURNS); }
    std::optional<std::uint64_t> median_turns() const { return length(WARSIM_COUNT_MEDIAN_TURNS); }
    std::optional<std::uint64_t> mode_turns() const { return length(WARSIM_COUNT_MODE_TURNS); }
    std::optional<std::uint64_t> turns_quantile(double share) const {
        return if_present<std::uint64_t>(warsim_statistics_turns_quantile, share);
    }
    std::optional<Estimate> mean_turns() const {
        return if_present<Estimate>(warsim_statistics_mean_turns);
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
    std::vector<Row> by_top_cards() const { return list<Row>(warsim_statistics_by_top_cards); }
    std::vector<Row> by_sum_difference() const {
        return list<Row>(warsim_statistics_by_sum_difference);
    }
    std::vector<Record> records(std::int32_t kind) const {
        return detail::list<Record>(warsim_statistics_records, handle(), kind);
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
    std::optional<std::uint64_t> length(std::int32_t which) const {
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
    // On a temporary they give a value, so that a reference to the result does not dangle.
    Batch games(std::uint64_t value) && { return std::move(games(value)); }
    Batch first_game(std::uint64_t value) && { return std::move(first_game(value)); }
    Batch seed(std::uint64_t value) && { return std::move(seed(value)); }
    Batch rules(const Rules &value) && { return std::move(rules(value)); }
    Batch deck(const Deck &value) && { return std::move(deck(value)); }
    Batch dealer(const Dealer &value) && { return std::move(dealer(value)); }
    Batch threads(std::size_t value) && { return std::move(threads(value)); }
    Batch kernel(std::int32_t value) && { return std::move(kernel(value)); }
    void check() const { detail::call(warsim_batch_check, handle()); }

private:
    // No constructor takes a handle, because Batch(0) would then be ambiguous.
    explicit Batch(const Deck &deck)
        : Owned(detail::get<warsim_batch *>(warsim_batch_census, deck.handle())) {}
    template <class Function, class Value> Batch &set(Function function, Value value) {
        detail::call(function, handle(), value);
        return *this;
    }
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

namespace detail {

// Carries callbacks into C, and their exceptions back out.
struct Relay {
    const Callbacks &callbacks;
    std::exception_ptr thrown;

    template <class Callback, class Argument>
    std::int32_t run(const Callback &callback, const Argument &argument) noexcept {
        try {
            return callback(argument) == Flow::Cancel ? 1 : 0;
        } catch (...) {
            thrown = std::current_exception();
            return 1;
        }
    }
    static std::int32_t on_progress(void *context, std::uint64_t done, std::uint64_t total,
                                    const warsim_statistics *so_far) {
        auto *relay = static_cast<Relay *>(context);
        return relay->run(relay->callbacks.on_progress, Progress(done, total, so_far));
    }
    static std::int32_t on_game(void *context, const BatchGame *game) {
        auto *relay = static_cast<Relay *>(context);
        return relay->run(relay->callbacks.on_game, *game);
    }
};

} // namespace detail

inline GameResult simulate_game(const Rules &rules, const Deal &deal) {
    return detail::get<GameResult>(warsim_simulate_game, rules.handle(), deal.handle());
}

inline Statistics simulate_batch(const Batch &batch, const Callbacks &callbacks = {}) {
    detail::Relay relay{callbacks, nullptr};
    Statistics statistics(detail::get<warsim_statistics *>(
        warsim_simulate_batch_with, batch.handle(),
        callbacks.on_progress ? &detail::Relay::on_progress : nullptr,
        callbacks.on_game ? &detail::Relay::on_game : nullptr, &relay));
    if (relay.thrown) std::rethrow_exception(relay.thrown);
    return statistics;
}

inline std::ostream &operator<<(std::ostream &to, const Rules &it) { return to << it.to_string(); }
inline std::ostream &operator<<(std::ostream &to, const Deal &it) { return to << it.to_string(); }
inline std::ostream &operator<<(std::ostream &to, const Deck &it) { return to << it.to_string(); }
inline std::ostream &operator<<(std::ostream &to, const Dealer &it) { return to << it.to_string(); }
inline std::ostream &operator<<(std::ostream &to, const Statistics &it) {
    return to << it.to_string();
}

} // namespace warsim

#endif // WARSIM_HPP
