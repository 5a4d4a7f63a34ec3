// Typed constants, comparing, printing and the details of errors, from C++.
#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <unordered_set>

// As X11 has it.
#define None 0L
#include "check.hpp"
static_assert(None == 0L);
#undef None

using namespace warsim;

namespace {

template <class T> std::string printed(const T &value) {
    std::ostringstream text;
    text << value;
    return text.str();
}

void typed_rules() {
    const Rules krig;
    const Rules rules = krig.with_down(Down::Rank)
                            .with_pickup(Pickup::Natural)
                            .with_won(Won::Aside)
                            .with_short(Short::LastCard)
                            .with_upset(Upset::Lowest)
                            .with_war(War::None)
                            .with_at_limit(AtLimit::Count)
                            .with_limit(50);
    CHECK(rules == Rules("down=rank,pickup=natural,won=aside,short=last-card,upset=lowest,"
                         "war=none,at-limit=count,limit=50"));
    CHECK(krig != rules && krig.with_down(0) == Rules("down=0"));
    CHECK(krig.with_war(War::All) == Rules("war=all"));
    for (std::uint32_t seat = 1; seat <= 8; ++seat) {
        const Rules own = krig.with_pickup_for(seat, Pickup::Shuffled);
        CHECK(own == Rules("pickup" + std::to_string(seat) + "=shuffled") && own.has_chance());
    }
    for (const std::uint32_t seat : {0, 9}) {
        const auto change = [&] { return krig.with_pickup_for(seat, Pickup::Seat); };
        CHECK(status_of(change) == WARSIM_ERROR_INVALID);
    }
    CHECK(status_of([&] { return krig.with_limit(UINT64_MAX); }) == WARSIM_ERROR_LIMIT);
}

void cards_and_deals() {
    const Card queen = make_card(12, Suit::Hearts);
    CHECK(queen == parse_card("QH") && queen != make_card(12) && suit_of(queen) == Suit::Hearts);
    CHECK(printed(queen) == "QH" && to_string({11, WARSIM_SUIT_NONE}) == "J");
    std::vector<Card> cards = parse_cards("QS 3 QH 2C Q");
    std::sort(cards.begin(), cards.end());
    CHECK(cards == parse_cards("2C 3 Q QH QS"));

    CHECK(Deal("A / 2") == Deal("14 / 2") && Deal("A / 2") != Deal("AS / 2"));
    CHECK(Deal("A / K / Q 2").hand(3).size() == 2);
    CHECK(Deck("A K") == Deck("K A") && Deck("A K") != Deck("A Q"));
}

void positions() {
    const Position position("A Q + 3 4 / - / 2 K");
    CHECK(printed(position) == "A Q + 3 4 / - / 2 K" && position != Position("A Q 3 4 / - / 2 K"));
}

void results() {
    const GameResult win = simulate_game(Rules(), Deal("KS 3H / 9D 2C"));
    const GameResult cycle = simulate_game(Rules(), Deal("A Q / 2 K J"));
    CHECK(win == simulate_game(Rules(), Deal("K 3 / 9 2")) && win != cycle);
    CHECK(win.outcome != cycle.outcome && kind_of(cycle.outcome) == OutcomeKind::Cycle);
    CHECK(printed(win) == "player 1 wins: 2 turns, 2 cards, 0 wars");
    CHECK(printed(cycle.outcome) == "cycle (lead-in 0, period 6)");
    CHECK(win.held[0] == 4 && win.held[1] == 0 && win.first_out == 2 && cycle.first_out == 0);
    CHECK(win.went_out[0] == 0 && win.went_out[1] == 1 && win.went_out[2] == 0);
}

void dealers_and_batches() {
    const Dealer uneven = Dealer().with_split({30, 20, 2});
    CHECK(uneven.seats() == 3 && uneven.deal(1, 1).hand(3).size() == 2);
    const Dealer kings = Dealer::parse_hands("K K rest / rest").with_split({30, 22});
    CHECK(kings.to_string() == "shuffled deck standard, split 30,22, hands KC KD rest / rest");
    // More cards are named than an even split has room for.
    const Dealer most = Dealer::parse_hands_split("A A A A K rest / rest", Deck("AAAA KKKK"), {6, 2});
    CHECK(most.deal(1, 1).hand(1).size() == 6);

    const Dealer three = Dealer().with_players(3);
    const Batch batch = Batch(9).first_game(4).dealer(three).deck(Deck("3x4")).rules(Rules("bataille"));
    const Statistics stats = simulate_batch(batch);
    CHECK(stats.dealer().seats() == 3 && stats.dealer().deal(1, 1).hand(3).size() == 4);
    CHECK(stats.rules() == Rules("bataille") && stats.ranges().at(0).first_game == 4);
}

// Player 1 wins all of 20 games.
Outcomes one_sided() {
    return simulate_batch(Batch(20).dealer(Dealer::parse_hands("A K / 2 3"))).outcomes();
}

void intervals() {
    const Statistics stats = simulate_batch(Batch(20).seed(1));
    const Interval none = interval_of(one_sided().win_chance[1]).value();
    const Interval all = interval_of(one_sided().win_chance[0]).value();
    CHECK(none.high == one_sided().win_chance[1].high && all.low == one_sided().win_chance[0].low);
    CHECK(none.low == 0 && none.high > 0.1611 && none.high < 0.1612);
    CHECK(stats.share(0).value().high == none.high);
    CHECK(all.high == 1 && all.low > 0.8388 && all.low < 0.8389);
    const Estimate mean = stats.mean_turns().value();
    const double reach = (interval_of(mean).value().high - mean.value) / mean.standard_error;
    CHECK(reach > 1.959 && reach < 1.961);
    CHECK(!interval_of(stats.outcomes().win_chance[2]));
    const Estimate of_none = simulate_batch(Batch(0)).outcomes().win_chance[0];
    CHECK(std::isnan(of_none.value) && std::isnan(of_none.low) && !interval_of(of_none));
    const Estimate exact = simulate_batch(Batch::census(Deck("2x2"))).outcomes().win_chance[0];
    CHECK(exact.value > 0 && std::isnan(exact.low) && std::isnan(exact.high) && !interval_of(exact));
}

// Each value up to the last one that the library takes has the name that the library reads.
template <class Enum> void names_of(const std::string &name, std::int32_t setting) {
    Rules rules;
    std::int32_t value = 0;
    for (; status_of([&] { rules.set(setting, value); }) == WARSIM_OK; ++value) {
        CHECK(rules == Rules(name + "=" + printed(static_cast<Enum>(value))));
    }
    CHECK(value > 1 && to_string(static_cast<Enum>(value)) == std::to_string(value));
}

void enums_and_estimates() {
    names_of<Pickup>("pickup", WARSIM_SETTING_PICKUP);
    names_of<Won>("won", WARSIM_SETTING_WON);
    names_of<Short>("short", WARSIM_SETTING_SHORT);
    names_of<Upset>("upset", WARSIM_SETTING_UPSET);
    names_of<War>("war", WARSIM_SETTING_WAR);
    names_of<AtLimit>("at-limit", WARSIM_SETTING_AT_LIMIT);
    CHECK(printed(Down::Rank) == "rank" && printed(Suit::Spades) == "S");
    CHECK(printed(ErrorKind::Syntax) == "syntax" && printed(ErrorKind::Internal) == "internal");
    CHECK(printed(Kernel::Portable) == "portable" && printed(Known::Holders) == "holders");
    CHECK(printed(OutcomeKind::Unfinished) == "unfinished" && printed(Flow::Cancel) == "cancel");
    for (const Kernel kernel : {Kernel::Portable, Kernel::Reference, Kernel::Gpu}) {
        CHECK(printed(kernel) == kernel_name(kernel));
    }
    CHECK(printed(RecordKind::LongestPeriods) == "longest-periods");

    const Statistics sample = simulate_batch(Batch(3000).seed(7));
    const Estimate mean = sample.mean_turns().value();
    CHECK(printed(mean).find(" ± ") != std::string::npos && printed(mean) == to_string(mean));
    CHECK(printed(simulate_batch(Batch::census(Deck("2x1"))).mean_turns().value()) == "1.000");
    CHECK(printed(one_sided().win_chance[1]) == "0.000 (95 %: 0 to 0.16)");
    Estimate known = mean;
    known.value = 177.434;
    known.standard_error = 0.127;
    std::ostringstream text;
    text << known << ',' << std::fixed << std::setprecision(1) << std::setw(14) << known;
    CHECK(text.str() == "177.43 ± 0.13,  177.4 ± 0.1");
}

void hashes() {
    std::unordered_set<Position> seen;
    Game game(Rules(), Deal("A Q / 2 K J"));
    while (seen.insert(game.position()).second) CHECK(game.step());
    CHECK(game.turns() == 6);
    CHECK(Hash()(Deck("A K")) == Hash()(Deck("K A")) && Hash()(Rules("down=3")) == Hash()(Rules()));
    CHECK(Hash()(Deal("A / K")) != Hash()(Deal("K / A")));
    CHECK(Hash()(parse_card("QH")) != Hash()(parse_card("QS")));
}

void errors() {
    const Error text = error_of([] { Deal("A Q\n2 X"); });
    CHECK(text.kind() == ErrorKind::Syntax && text.line() == 2U && text.column() == 3U);
    const Error deal = error_of([] { simulate_deals(DealBatch(Rules()), {200, 1}, {1, 1}); });
    CHECK(deal.kind() == ErrorKind::Limit && deal.deal_index() == 0U);
    CHECK(!text.deal_index() && !deal.line() && !deal.column());
}

} // namespace

int main() try {
    typed_rules();
    cards_and_deals();
    positions();
    results();
    dealers_and_batches();
    intervals();
    enums_and_estimates();
    hashes();
    errors();
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
