#!/usr/bin/env python3
"""Prints tests/data/seed-vectors.jsonl from docs/seeds.md, sharing no code with the library."""

import json
import math
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, count, pairwise
from typing import NamedTuple

import model

WORD = 2**32
LAST = 2**64 - 1
DEALS, SHUFFLES, COINS = range(3)
SUITS = ["", "C", "D", "H", "S"]
NAMED_RANKS = {"J": 11, "Q": 12, "K": 13, "A": 14, "joker": 15}
CHOICES = {
    key: [*values, "shuffled"] if key.startswith("pickup") else values
    for key, values in model.CHOICES.items()
} | {"won": [*model.CHOICES["won"], "shuffled-pile"]}
COLUMNS = [(0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)]
DIAGONALS = [(0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)]


class Card(NamedTuple):
    """Cards sort by rank and then by suit."""

    rank: int
    suit: str = ""

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"


PACK = [Card(rank, suit) for rank in range(2, 15) for suit in SUITS[1:]]


def block(seed: int, purpose: int, stream: int, number: int) -> list[int]:
    """One block of ChaCha with 8 rounds."""
    start = [0x61707865, 0x3320646E, 0x79622D32, 0x6B206574]
    start += [seed % WORD, seed // WORD, purpose, 0, 0, 0, 0, 0]
    start += [number % WORD, number // WORD, stream % WORD, stream // WORD]
    x = list(start)
    for a, b, c, d in (COLUMNS + DIAGONALS) * 4:
        for total, addend, mixed, bits in [
            (a, b, d, 16),
            (c, d, b, 12),
            (a, b, d, 8),
            (c, d, b, 7),
        ]:
            x[total] = (x[total] + x[addend]) % WORD
            word = x[mixed] ^ x[total]
            x[mixed] = (word << bits | word >> (32 - bits)) % WORD
    return [(word + first) % WORD for word, first in zip(x, start, strict=True)]


def words(seed: int, purpose: int, game: int) -> Iterator[int]:
    for index in count():
        stream, number = (index, game) if purpose == DEALS else (game, index)
        yield from block(seed, purpose, stream, number)


def draws(cards: int, source: Iterator[int], first: int = 0) -> list[int]:
    """Item i is uniform on 0 to i, if it is at least `first`."""
    drawn = [0]
    while len(drawn) < cards:
        bounds = [len(drawn) + 1]
        while math.prod(bounds) * (bounds[-1] + 1) <= 2**20:
            bounds.append(bounds[-1] + 1)
        if bounds[-1] <= first:
            drawn += [0] * len(bounds)
            continue
        product = math.prod(bounds)
        x = next(word for word in source if word * product % WORD >= WORD % product)
        for bound in bounds:
            draw, x = divmod(x * bound, WORD)
            drawn.append(draw)
    return drawn[:cards]


def shuffled(cards: list[Card], source: Iterator[int]) -> list[Card]:
    left = sorted(cards)
    return [left.pop(draw) for draw in reversed(draws(len(cards), source))][::-1]


def census_order(cards: list[Card], number: int) -> list[Card]:
    """The order of the cards that has this number among all distinct orders of their ranks."""
    left, order = sorted(cards), []
    while left:
        copies = Counter(card.rank for card in left)
        orders = math.factorial(len(left)) // math.prod(map(math.factorial, copies.values()))
        # Each card left stands first in an equal share of the orders.
        rank = left[number * len(left) // orders].rank
        place = next(place for place, card in enumerate(left) if card.rank == rank)
        number -= orders * place // len(left)
        order.append(left.pop(place))
    return order


def cut(cards: list[Card], players: int, split: Sequence[int]) -> list[list[Card]]:
    even, spare = divmod(len(cards), players)
    sizes = split or [even + (seat < spare) for seat in range(players)]
    return [cards[start:end] for start, end in pairwise([0, *accumulate(sizes)])]


def parse_cards(text: str) -> list[Card]:
    """Reads as much of the notation as the vectors use."""
    cards = []
    for word in text.replace("+", " ").split():
        if word == "standard":
            cards += PACK
        elif "x" in word:
            ranks, copies = map(int, word.split("x"))
            cards += [Card(rank) for rank in range(1, ranks + 1) for _ in range(copies)]
        else:
            rank, suit = (word[:-1], word[-1]) if word[-1] in SUITS else (word, "")
            cards.append(Card(NAMED_RANKS.get(rank) or int(rank), suit))
    return cards


def position_text(hands: list[list[Card]], piles: Sequence[list[Card]] = ()) -> str:
    seats = [" ".join(map(str, hand)) or "-" for hand in hands]
    for seat, pile in enumerate(piles):
        if pile:
            seats[seat] += " + " + " ".join(map(str, pile))
    return " / ".join(seats)


class SeededGame(model.Game):
    """The model's game, with chance in play."""

    def __init__(
        self, rules: str, hands: list[list[int]], piles: list[list[int]], seed: int, game: int
    ) -> None:
        super().__init__(model.parse_rules(rules, CHOICES), [list(chain(*hands, *piles))])
        self.hands, self.aside = [deque(hand) for hand in hands], [0] * len(hands)
        self.can_cycle = not {"shuffled", "shuffled-pile"} & set(self.rules.values())
        self.piles: list[list[int]] = [[] for _ in hands]
        for seat, pile in enumerate(piles):
            self.give(seat, pile)
        self.seed, self.game = seed, game
        self.shuffle_words = words(seed, SHUFFLES, game)

    def shuffle(self, cards: list[int]) -> list[int]:
        for place, draw in enumerate(draws(len(cards), self.shuffle_words)):
            cards[place], cards[draw] = cards[draw], cards[place]
        return cards

    def coin(self) -> int:
        word, bit = divmod(self.turns - 1, 32)
        return block(self.seed, COINS, self.game, word // 16)[word % 16] >> bit & 1

    def playable(self, seat: int) -> int:
        return super().playable(seat) + len(self.piles[seat])

    def draw(self, seat: int) -> int:
        if not self.hands[seat]:
            self.hands[seat].extend(self.shuffle(self.piles[seat]))
            self.piles[seat] = []
        return super().draw(seat)

    def surrender(self, seat: int) -> list[int]:
        pile, self.piles[seat] = self.piles[seat], []
        return super().surrender(seat) + pile

    def gather(self, order: str, stacks: list[list[int]], taker: int) -> list[int]:
        if order != "shuffled":
            return super().gather(order, stacks, taker)
        cards = [card for stack in stacks for card in stack]
        if len(cards) > 2:
            return self.shuffle(cards)
        return cards[::-1] if self.coin() else cards

    def give(self, seat: int, cards: list[int]) -> None:
        if self.rules["won"] == "shuffled-pile":
            self.piles[seat] += cards
        else:
            super().give(seat, cards)


def dealt(
    dealing: str, cards: str, seed: int, game: int, players: int, split: Sequence[int]
) -> tuple[list[list[Card]], list[list[Card]]]:
    """The hands and the side piles that a game starts from."""
    source = words(seed, DEALS, game)
    if dealing in ("shuffled", "census", "dealt out"):
        deck = parse_cards(cards)
        if dealing == "dealt out":
            hands = [deck[seat::players] for seat in range(players)]
        else:
            order = shuffled(deck, source) if dealing == "shuffled" else census_order(deck, game)
            hands = cut(order, players, split)
        return hands, [[] for _ in hands]
    seats = [seat.replace("-", "").partition("+") for seat in cards.split("/")]
    hands, piles = ([parse_cards(seat[part]) for seat in seats] for part in (0, 2))
    if dealing == "known order":
        return hands, piles
    return [shuffled(hand, source) for hand in hands], [sorted(pile) for pile in piles]


def partly_known(
    text: str, deck: str, split: Sequence[int], source: Iterator[int]
) -> list[list[Card]]:
    named = [sorted(parse_cards(hand.replace("rest", ""))) for hand in text.split("/")]
    unnamed = list((Counter(parse_cards(deck)) - Counter(chain(*named))).elements())
    sizes = [size - len(cards) for size, cards in zip(split, named, strict=True)]
    hands = cut(shuffled(unnamed, source), len(sizes), sizes)
    for hand, cards in zip(hands, named, strict=True):
        share = len(hand)
        hand += cards
        if cards:
            for place, draw in list(enumerate(draws(len(hand), source, share)))[share:]:
                hand[place], hand[draw] = hand[draw], hand[place]
    return hands


def vector(
    dealing: str,
    cards: str,
    rules: str,
    seed: int,
    game: int,
    players: int = 2,
    split: Sequence[int] = (),
    deck: str = "",
) -> dict[str, object]:
    if dealing == "partly known":
        hands = partly_known(cards, deck, split, words(seed, DEALS, game))
        piles: list[list[Card]] = [[] for _ in hands]
    else:
        hands, piles = dealt(dealing, cards, seed, game, players, split)
    hand_ranks, pile_ranks = (
        [[card.rank for card in it] for it in part] for part in (hands, piles)
    )
    result = SeededGame(rules, hand_ranks, pile_ranks, seed, game).play()
    return {
        "dealing": dealing,
        "cards": cards,
        **({"deck": deck} if deck else {}),
        **({"players": players} if players > 2 else {}),
        **({"split": split} if split else {}),
        "rules": rules,
        # As text, since many readers of JSON keep only 53 bits of a number.
        "seed": str(seed),
        "game": str(game),
        "deal": position_text(hands, piles),
        "turns": result["turns"],
        "cards_laid": result["cards"],
    }


def vectors() -> Iterator[dict[str, object]]:
    """New vectors go at the end: the file only grows."""
    pile = "won=shuffled-pile,short=last-card"
    games = [(0, 0), (0, 1), (7, 0), (7, 3), (7, WORD - 1), (7, WORD)]
    games += [(0x0123456789ABCDEF, 2**63), (LAST, LAST - 1), (LAST, LAST)]
    for seed, game in games:
        for rules in ["krig", "classic", pile, "pickup2=shuffled,won=shuffled-pile"]:
            yield vector("shuffled", "standard", rules, seed, game)
    for game in [3164, 4469, 5549]:  # Each of these deals rejects a word.
        yield vector("shuffled", "standard", "krig", 7, game)
    for deck in ["2x1", "9x1", "10x1", "100x1", "standard + joker joker"]:
        yield vector("shuffled", deck, "classic", 7, 5)
    for deck in ["54x4", "32x8"]:
        for rules, game in [("krig", 0), ("classic", LAST), (pile, WORD)]:
            yield vector("shuffled", deck, rules, 7, game)
    fixed_hands = [
        ([PACK[48:], PACK[:48]], "classic"),
        ([[Card(9)], parse_cards("9x3")], "classic"),
        ([parse_cards("13x4")] * 2, "krig"),
    ]
    for game in [0, LAST]:
        for hands, rules in fixed_hands:
            yield vector("fixed hands", position_text(hands), rules, 7, game)
    censuses = [("3x4", game) for game in [0, 1, 20000, 34649]]
    censuses += [("6x4", 10**15), ("20x1", 2 * 10**18), ("2C 2D 9S KH KS", 17)]
    for deck, game in censuses:
        yield vector("census", deck, "limit=1", 0, game)
    yield from vectors_of_more_players()
    yield from vectors_of_continuations()
    yield from vectors_of_partly_known_hands()


def vectors_of_more_players() -> Iterator[dict[str, object]]:
    with_chance = ["classic", "pickup=shuffled,war=all,short=last-card", "won=shuffled-pile"]
    with_chance += ["won=shuffled-pile,pickup3=shuffled,short=reuse"]
    with_chance += ["classic,war=none,limit=300,at-limit=count"]
    for players in [3, 4, 8]:
        for game, rules in enumerate(["krig,limit=20000", *with_chance]):
            yield vector("shuffled", "standard", rules, 7, game, players)
            # Few ranks make many wars, and players who drop out of them.
            yield vector("shuffled", "4x8", rules, LAST, WORD + game, players)
    for split in [[30, 22], [1, 51], [5, 40, 7]]:
        yield vector("shuffled", "standard", "classic", 7, 3, split=split)
    for game in [0, 20000, 34649]:
        yield vector("census", "3x4", "limit=1", 0, game, 5)
        yield vector("census", "3x4", "limit=1", 0, game, split=[2, 9, 1])
    for hands in [[PACK[48:], PACK[:20], PACK[20:48]], [PACK[seat::8] for seat in range(8)]]:
        yield vector("fixed hands", position_text(hands), "classic", 7, LAST)
    for players in [2, 3]:
        yield vector("dealt out", "9 2 A 5 5 K 3 3 7 Q", "classic", 7, 1, players)


def vectors_of_continuations() -> Iterator[dict[str, object]]:
    positions = [
        ("9 2 A 5 5 K / 3 3 7 Q 5 2", "classic"),
        ("9 2 A 5 / - / 5 K 3 3 / 7 Q 5 2", "classic"),
        ("9 2 + A 5 5 K / - + 3 7 Q 3 5 2", "down=1,won=shuffled-pile"),
        ("- / 9 2 A + K 5 5 / 7 3 Q + 3 / 2 5", "classic,won=shuffled-pile"),
        ("9 2 5 K + A 5 / 3 7 5 Q 3 + 2", "down=0,won=aside"),
    ]
    for game, (position, rules) in enumerate(positions):
        for dealing in ["known order", "known holders"]:
            yield vector(dealing, position, rules, 7, game)


def vectors_of_partly_known_hands() -> Iterator[dict[str, object]]:
    hands = [
        ("KC KD KH KS rest / rest", "standard", [26, 26]),
        ("AH AC AD rest / AS rest", "standard", [30, 22]),
        ("rest / 9S 2C 5H / QD / 7C rest", "standard", [20, 3, 1, 28]),
        ("3 1 2 rest / 3 1 rest / 2 rest", "3x2", [3, 2, 1]),
        ("rest / 32 1 32 rest", "32x8", [1, 255]),
    ]
    for text, deck, split in hands:
        for seed, game, rules in [(7, 3, "krig,limit=20000"), (LAST, LAST, "classic")]:
            yield vector("partly known", text, rules, seed, game, split=split, deck=deck)
    text, deck, split = hands[0]
    for game in [3164, 25836]:  # A word is rejected for the unnamed cards, and for the hand.
        yield vector("partly known", text, "pickup=ascending", 7, game, split=split, deck=deck)


if __name__ == "__main__":
    for each in vectors():
        print(json.dumps(each))
