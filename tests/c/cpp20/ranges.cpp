// What C++20 adds: the algorithms of std::ranges on cards, and std::hash.
#include <algorithm>
#include <iostream>
#include <unordered_set>

#include "../check.hpp"

using namespace warsim;

// A program's own specialisation is chosen over the header's.
template <> struct std::hash<Deck> {
    std::size_t operator()(const Deck &deck) const { return deck.cards().size(); }
};

int main() try {
    std::vector<Card> cards = parse_cards("QS 3 QH 2C Q");
    std::ranges::sort(cards);
    CHECK(cards == parse_cards("2C 3 Q QH QS") && std::ranges::max(cards) == parse_card("QS"));
    std::ranges::sort(cards, std::ranges::greater());
    CHECK(cards == parse_cards("QS QH Q 3 2C"));
    CHECK(cards[0] > cards[1] && cards[0] >= cards[1] && !(cards[0] <= cards[1]));

    const std::unordered_set<Position> positions = {Position("A + 2 / K"), Position("A 2 / K"),
                                                    Position("14 + 2 / 13")};
    CHECK(positions.size() == 2 && std::unordered_set<Card>(cards.begin(), cards.end()).size() == 5);
    CHECK(std::hash<Deck>()(Deck()) == 52);
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
