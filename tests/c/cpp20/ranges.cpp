// What C++20 adds: the algorithms of std::ranges on cards.
#include <algorithm>
#include <iostream>

#include "../check.hpp"

using namespace warsim;

int main() try {
    std::vector<Card> cards = parse_cards("QS 3 QH 2C Q");
    std::ranges::sort(cards);
    CHECK(cards == parse_cards("2C 3 Q QH QS") && std::ranges::max(cards) == parse_card("QS"));
    std::ranges::sort(cards, std::ranges::greater());
    CHECK(cards == parse_cards("QS QH Q 3 2C"));
    CHECK(cards[0] > cards[1] && cards[0] >= cards[1] && !(cards[0] <= cards[1]));
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
